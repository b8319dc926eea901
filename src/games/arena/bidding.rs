//! Richman's bidding games.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::graph::{Numbers, vertex_error};
use super::{Arena, Vertex, VertexLabel};
use crate::games::arena::token::{Owner, TokenGame};
use crate::plan::Meter;
use crate::{Budget, Citation, Error, Player, Result, Score};

const RANDOM_TURNS: Citation = Citation::new(
    "Thresholds are the values of the game in which a coin picks the mover",
    "Lazarus, Loeb, Propp, Stromquist and Ullman (1999); Avni, Henzinger and Chonev, arXiv:1705.01433",
);

/// A Richman bidding game. The players' funds sum to 1. In each turn both bid, and the higher
/// bidder pays the other and moves the token.
///
/// Max wins from a vertex with any funds above its *threshold*, and Min wins if he has less.
/// Lazarus, Loeb, Propp, Stromquist and Ullman (1999); Avni, Henzinger and Chonev,
/// "Infinite-Duration Bidding Games", arXiv:1705.01433. The conventions of the [`BiddingObjective`]s are
/// our own.
///
/// Thresholds are exact, and come from the game in which a coin picks the mover: a
/// [`StochasticGame`](super::StochasticGame) of three times the size. For an endless objective, the
/// winner of a bottom strongly connected component wins there with any positive funds. The bids
/// given here lead to such a component; those that win inside it are not computed.
///
/// ```
/// # use grundy::{Budget, arena::{BiddingGame, BiddingObjective}};
/// let game = BiddingGame::new(&"v:1,2 v:0,3 t z".parse()?, BiddingObjective::Reach)?;
/// let solution = game.solve(&Budget::new())?;
/// assert_eq!(solution.thresholds()[0].to_string(), "1/3");
/// assert_eq!(solution.bids()[0].to_string(), "1/3");
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "Richman game", alias = "random-turn game")]
#[derive(Clone, Debug)]
pub struct BiddingGame {
    arena: Arena,
    objective: BiddingObjective,
}

/// What Max wants in a [`BiddingGame`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BiddingObjective {
    /// The token reaches a target. The labels are `v`, `t` and `z`.
    Reach,
    /// The largest priority that is seen infinitely often is odd. The only label is `v`.
    Parity,
    /// The lower limit of the average weight is positive. The only label is `v`.
    MeanPayoff,
}

/// The solution of a [`BiddingGame`].
#[derive(Clone, Debug)]
pub struct BiddingSolution {
    thresholds: Vec<BigRational>,
    bids: Vec<BigRational>,
    /// Where Max and Min move from each vertex whose winner is still open.
    heads: Vec<Option<[usize; 2]>>,
}

impl BiddingGame {
    /// The game on an arena.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// // Play ends in one of two loops, and Max wants that of odd priority.
    /// let game = BiddingGame::new(&"v:1,2 v=1:1 v=2:2".parse()?, BiddingObjective::Parity)?;
    /// assert_eq!(game.threshold(&Budget::new())?.to_string(), "1/2");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(arena: &Arena, objective: BiddingObjective) -> Result<Self> {
        let arena = match objective {
            BiddingObjective::Reach => arena.require(&["v", "t", "z"], Numbers::None),
            BiddingObjective::Parity => arena.require(&["v"], Numbers::Priorities),
            BiddingObjective::MeanPayoff => arena.require(&["v"], Numbers::Weights),
        }?;
        Ok(Self { arena, objective })
    }

    /// The threshold of vertex 0.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// // Max must win two auctions in a row.
    /// let game = BiddingGame::new(&"v:1,3 v:2,3 t z".parse()?, BiddingObjective::Reach)?;
    /// assert_eq!(game.threshold(&Budget::new())?.to_string(), "3/4");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "Richman cost")]
    pub fn threshold(&self, budget: &Budget) -> Result<BigRational> {
        Ok(self.solve(budget)?.thresholds.swap_remove(0))
    }

    /// The thresholds, with bids and moves.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// // A tug of war.
    /// let game = BiddingGame::new(&"t v:0,2 v:1,3 z".parse()?, BiddingObjective::Reach)?;
    /// let solution = game.solve(&Budget::new())?;
    /// assert_eq!(Vec::from_iter(solution.thresholds().iter().map(ToString::to_string)), ["0", "1/3", "2/3", "1"]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn solve(&self, budget: &Budget) -> Result<BiddingSolution> {
        RANDOM_TURNS.cite();
        let (meter, vertices) = (Meter::new(budget), self.arena.vertices());
        let mut ends = vec![None; vertices.len()];
        for members in self.arena.arcs(&meter)?.bottom_components(&meter)? {
            let end = if self.is_won(&members, &meter)? { Owner::Target } else { Owner::Sink };
            members.into_iter().for_each(|member| ends[member] = Some(end));
        }
        let game = random_turns(vertices, &Vec::from_iter(0..vertices.len()), &ends, &meter)?;
        let reach = game.reach_by_values(&meter)?;
        let (tosses, _) = reach.values.as_chunks::<3>();
        let head = |copy| game.board.chosen_head(copy, &reach.choices) / 3;
        let heads = |at: usize| ends[at].is_none().then(|| [1, 2].map(|copy| head(3 * at + copy)));
        Ok(BiddingSolution {
            thresholds: tosses.iter().map(|[toss, ..]| BigRational::one() - toss).collect(),
            bids: tosses.iter().map(|[toss, max, _]| max - toss).collect(),
            heads: (0..vertices.len()).map(heads).collect(),
        })
    }

    /// For [`BiddingObjective::MeanPayoff`] on a strongly connected arena, the average weight to which
    /// each player can hold the other, within any margin and with any positive funds.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// let game = BiddingGame::new(&"v:0@5,0@-2".parse()?, BiddingObjective::MeanPayoff)?;
    /// assert_eq!(game.value(&Budget::new())?.to_string(), "3/2");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn value(&self, budget: &Budget) -> Result<BigRational> {
        RANDOM_TURNS.cite();
        if self.objective != BiddingObjective::MeanPayoff {
            return Err(Error::unsupported("only a bidding game for the mean payoff has a value"));
        }
        let meter = Meter::new(budget);
        let members = self.arena.arcs(&meter)?.bottom_components(&meter)?.swap_remove(0);
        match (0..self.arena.vertices().len()).find(|at| members.binary_search(at).is_err()) {
            None => self.mean_payoff(&members, &meter),
            Some(other) => {
                let problem =
                    format!("no path leads to {other}, expected a strongly connected arena");
                Err(vertex_error(members[0], problem))
            }
        }
    }

    /// Whether Max wins a bottom component.
    fn is_won(&self, members: &[usize], meter: &Meter) -> Result<bool> {
        let mut vertices = members.iter().map(|&member| &self.arena.vertices()[member]);
        Ok(match self.objective {
            BiddingObjective::Reach => vertices.any(|vertex| vertex.label == VertexLabel::Target),
            BiddingObjective::Parity => {
                vertices.map(Vertex::priority).max().is_some_and(|top| top % 2 == 1)
            }
            BiddingObjective::MeanPayoff => self.mean_payoff(members, meter)?.is_positive(),
        })
    }

    fn mean_payoff(&self, members: &[usize], meter: &Meter) -> Result<BigRational> {
        let series = random_turns(self.arena.vertices(), members, &[], meter)?.series(0, meter)?;
        // A toss and a move are two steps.
        Ok(series.leading(0).map_or_else(BigRational::zero, |(_, mean)| mean * BigInt::from(2)))
    }
}

/// Each member becomes three vertices: a toss, a move of Max and a move of Min. The members are in
/// increasing order and no arc leaves them. Play stops at those that have an end.
fn random_turns(
    vertices: &[Vertex],
    members: &[usize],
    ends: &[Option<Owner>],
    meter: &Meter,
) -> Result<TokenGame> {
    let (mut game, half) =
        (TokenGame::new(meter)?, Score::from(BigRational::new(1.into(), 2.into())));
    let toss_of = |vertex: usize| 3 * members.partition_point(|&member| member < vertex);
    for &member in members {
        meter.tick(1)?;
        if let Some(&Some(end)) = ends.get(member) {
            (0..3).try_for_each(|_| game.push(end, []))?;
            continue;
        }
        game.push(
            Owner::Chance,
            [1, 2].map(|copy| (toss_of(member) + copy, half.clone(), 0.into())),
        )?;
        let moves = vertices[member]
            .arcs
            .iter()
            .map(|arc| (toss_of(arc.head), 1.into(), arc.weight.clone()));
        game.push(Owner::Max, moves.clone())?;
        game.push(Owner::Min, moves)?;
    }
    Ok(game)
}

impl BiddingSolution {
    /// For each vertex, the funds that Max must exceed.
    pub fn thresholds(&self) -> &[BigRational] {
        &self.thresholds
    }

    /// For each vertex, the bid that keeps either player's lead over their threshold, whoever wins
    /// the auction. It is enough for Min; to make progress Max needs [`winning_bid`](Self::winning_bid).
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// let game = BiddingGame::new(&"v:1,3 v:2,3 t z".parse()?, BiddingObjective::Reach)?;
    /// let solution = game.solve(&Budget::new())?;
    /// assert_eq!(Vec::from_iter(solution.bids().iter().map(ToString::to_string)), ["1/4", "1/2", "0", "0"]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn bids(&self) -> &[BigRational] {
        &self.bids
    }

    /// Where a player moves after winning the auction. `None` in a bottom component, or off the arena.
    ///
    /// ```
    /// # use grundy::{Budget, Player, arena::*};
    /// let solution = BiddingGame::new(&"v:1,2 z t".parse()?, BiddingObjective::Reach)?.solve(&Budget::new())?;
    /// assert_eq!([Player::Max, Player::Min].map(|mover| solution.best_move(0, mover)), [Some(2), Some(1)]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn best_move(&self, vertex: usize, mover: Player) -> Option<usize> {
        self.heads.get(vertex)?.map(|[max, min]| if mover == Player::Max { max } else { min })
    }

    /// A bid with which Max, who has `funds`, reaches a target or a component that he wins, however
    /// ties are settled. `None` unless he has more than the threshold, and at most 1.
    ///
    /// ```
    /// # use grundy::{BigRational, Budget, arena::*};
    /// let p = |n: i32, d: i32| BigRational::new(n.into(), d.into());
    /// let solution = BiddingGame::new(&"v:1,2 t z".parse()?, BiddingObjective::Reach)?.solve(&Budget::new())?;
    /// assert_eq!(solution.winning_bid(0, &p(4, 5)), Some(p(3, 5)));
    /// assert_eq!(solution.winning_bid(0, &p(1, 2)), None);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn winning_bid(&self, vertex: usize, funds: &BigRational) -> Option<BigRational> {
        let lead = funds - self.thresholds.get(vertex)?;
        (lead.is_positive() && *funds <= BigRational::one()).then(|| {
            // He stakes three times more of his lead at each step, so that one lost auction repays
            // all that he won before it.
            let path = std::iter::successors(Some(vertex), |&at| self.best_move(at, Player::Max));
            &self.bids[vertex] + lead / BigInt::from(3).pow(path.count() as u32 - 1)
        })
    }
}
