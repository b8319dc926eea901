//! The winning region of a pawn game, and strategies on it.

use num_bigint::BigUint;

use super::states::{Holding, States};
use super::{Grabbing, PawnGame, PawnPosition, max_if};
use crate::plan::Meter;
use crate::structures::digraph::Attractor;
use crate::{Player, Result};

/// Who wins a [`PawnGame`] from each position, and how.
///
/// With [`best_move`](Self::best_move) and [`best_exchange`](Self::best_exchange), Max hurries to a
/// target where he wins, and Min keeps away from them or stalls.
#[derive(Debug)]
pub struct PawnSolution {
    states: States,
    region: Attractor,
}

/// What a player does with the pawns after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PawnExchange {
    /// Nothing.
    Pass,
    /// Takes this pawn from the opponent.
    Take(usize),
    /// Gives this pawn to the opponent.
    Give(usize),
}

impl PawnSolution {
    pub(super) fn new(game: &PawnGame, meter: &Meter) -> Result<Self> {
        let states = States::new(game, meter)?;
        Ok(Self { region: Attractor::new(&states, |state| states.need(state), meter)?, states })
    }

    fn holding(&self, at: &PawnPosition) -> Result<Holding> {
        self.states.game.check(at).map(|()| self.states.holding(at))
    }

    fn is_won(&self, vertex: usize, holding: Holding) -> bool {
        self.region.contains(self.states.number(vertex, None, holding))
    }

    fn pick(&self, player: Player, states: impl Iterator<Item = usize>) -> usize {
        if player == Player::Max {
            self.region.nearest(states)
        } else {
            self.region.farthest(states)
        }
    }

    /// Who wins when the token is about to move.
    pub fn winner(&self, at: &PawnPosition) -> Result<Player> {
        Ok(max_if(self.is_won(at.vertex, self.holding(at)?)))
    }

    /// Where the player who controls the vertex should move, or `None` if the game is over.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// let solution = PawnGame::new(&"p0:1,2 t z".parse()?, Grabbing::Always)?.solve(&Budget::new())?;
    /// assert_eq!(solution.best_move(&PawnPosition::new(0, [0]))?, Some(1));
    /// assert_eq!(solution.best_move(&PawnPosition::new(0, []))?, Some(2));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn best_move(&self, at: &PawnPosition) -> Result<Option<usize>> {
        let (holding, game) = (self.holding(at)?, &self.states.game);
        let (here, mover) =
            (&game.arena.vertices()[at.vertex], self.states.mover(at.vertex, holding));
        let actor = Some(game.grabbing.actor_after(mover));
        let nth =
            self.pick(mover, here.heads().map(|head| self.states.number(head, actor, holding)));
        Ok(here.heads().nth(nth))
    }

    /// What should be done with the pawns, when `mover` has just brought the token to its vertex.
    /// It is `None` if nothing can be.
    ///
    /// ```
    /// # use grundy::{Budget, Player, arena::*};
    /// let solution = PawnGame::new(&"p0:1 p1:2,3 t z".parse()?, Grabbing::Optional)?.solve(&Budget::new())?;
    /// let exchange = solution.best_exchange(&PawnPosition::new(1, []), Player::Min)?;
    /// assert_eq!(exchange, Some(PawnExchange::Take(1)));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn best_exchange(&self, at: &PawnPosition, mover: Player) -> Result<Option<PawnExchange>> {
        let (holding, game) = (self.holding(at)?, &self.states.game);
        if game.arena.vertices()[at.vertex].arcs.is_empty() {
            return Ok(None);
        }
        let actor = game.grabbing.actor_after(mover);
        let pass = game.grabbing.may_pass().then_some((PawnExchange::Pass, holding));
        let transfers = (0..game.pawns).filter_map(|pawn| self.transfer(at, holding, actor, pawn));
        let options: Vec<_> = pass.into_iter().chain(transfers).collect();
        let states = options.iter().map(|&(_, after)| self.states.number(at.vertex, None, after));
        Ok(options.get(self.pick(actor, states)).map(|option| option.0))
    }

    /// The exchange of one pawn and the holding after it, if it is allowed and can matter.
    fn transfer(
        &self,
        at: &PawnPosition,
        holding: Holding,
        actor: Player,
        pawn: usize,
    ) -> Option<(PawnExchange, Holding)> {
        let States { game, owners, top, .. } = &self.states;
        let (receiver, unit) = (max_if(!at.holds(pawn)), 1 << owners.len());
        game.grabbing.allows(actor, receiver).then_some(())?;
        let after = match (owners.binary_search(&pawn), game.grabbing) {
            (Ok(bit), Grabbing::AtMost(_)) if holding / unit < *top => (holding | 1 << bit) + unit,
            (_, Grabbing::AtMost(_)) => return None,
            (Ok(bit), _) => holding ^ 1 << bit,
            (Err(_), _) if receiver == Player::Max => holding + unit,
            (Err(_), _) => holding - unit,
        };
        Some((
            if receiver == actor { PawnExchange::Take(pawn) } else { PawnExchange::Give(pawn) },
            after,
        ))
    }

    /// The sets of pawns with which Max wins from vertex 0, in colexicographic order. It looks at
    /// every set in turn.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// // Either owner of the vertex will do.
    /// let solution = PawnGame::new(&"p0+1:1,2 t z".parse()?, Grabbing::Optional)?.solve(&Budget::new())?;
    /// assert_eq!(Vec::from_iter(solution.winning_sets()), [vec![0], vec![1], vec![0, 1]]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn winning_sets(&self) -> impl Iterator<Item = Vec<usize>> {
        let sets = std::iter::successors(Some(PawnPosition::new(0, [])), |at| {
            let first = (0..self.states.game.pawns).find(|&pawn| !at.holds(pawn))?;
            Some(PawnPosition::new(0, at.held[first..].iter().copied().chain([first])))
        });
        sets.filter(|at| self.is_won(0, self.states.holding(at))).map(|at| at.held)
    }

    /// The number of [`winning_sets`](Self::winning_sets).
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// // Half of the sets of ten pawns hold the last.
    /// let solution = PawnGame::new(&"p9:1,2 t z".parse()?, Grabbing::Optional)?.solve(&Budget::new())?;
    /// assert_eq!(solution.winning_set_count(), 512u32.into());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn winning_set_count(&self) -> BigUint {
        let (bits, top) = (self.states.owners.len(), self.states.top);
        let wins =
            |above: usize| (0..1 << bits).filter(|low| self.is_won(0, above << bits | low)).count();
        if self.states.is_limited() {
            return BigUint::from(wins(0)) << (self.states.game.pawns - bits);
        }
        let (mut count, mut ways) = (BigUint::ZERO, BigUint::from(1u8));
        for idle in 0..=top {
            count += &ways * wins(idle);
            ways = ways * (top - idle) / (idle + 1);
        }
        count
    }
}
