//! A positional game as a ruleset.

use std::fmt::{self, Debug};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::claims::{Layers, OFFERED, Seat, UNLIMITED};
use super::forcing::SetsThrough;
use super::live::{Live, Sets, held, with_live, with_words};
use super::symmetry::Symmetry;
use super::{
    Bias, ClaimedElements, Hypergraph, PositionalMove, PositionalRules, offering, theorems,
    unbounded,
};
use crate::games::positional::hypergraph::Shape;
use crate::plan::{Meter, Scores, Zones};
use crate::{
    Budget, Error, GameId, Minimax, Moves, Plan, Result, Ruleset, Turn, TurnBased, Verdict,
};

/// What a [`PositionalGame`] is played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PositionalAim {
    /// The value is 1, 0 or -1, as Max wins, draws or loses.
    Win,
    /// The value is 1 if Max wins within so many rounds, and otherwise -1. For Maker-Breaker,
    /// Maker-Maker and Waiter-Client.
    WinWithin(usize),
    /// Play fills the board, and Max scores each set that Client completes.
    Score,
}

/// [`PositionalRules`] on one board, as a ruleset for [`Minimax`](crate::Minimax).
///
/// [`PositionalRules::name_winner`] says who Max is. The search drops dead sets and dominated elements, follows
/// threats, applies the potential of Erdős and Selfridge at every position, and merges positions
/// that a symmetry of the board relates. On up to 128 elements, played fairly and to win, it also looks for
/// pairings and sequences of threats, with [`Zones`] in Maker-Breaker and
/// [proof numbers](Plan::by_proof_numbers) in Maker-Maker.
///
/// ```
/// # use grundy::{Budget, Minimax, positional::*};
/// let (rules, board) = (PositionalRules::MakerBreaker(Bias::FAIR), "5:0,2/1,2/3,4".parse()?);
/// let game = PositionalGame::new(rules, &board, PositionalAim::Win, &Budget::new())?;
/// let start = game.start();
/// assert_eq!(Minimax::new(game).winning_moves(&start)?[0], PositionalMove::Claim(2));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone)]
pub struct PositionalGame {
    pub(super) rules: PositionalRules,
    pub(super) aim: PositionalAim,
    pub(super) board: Arc<Board>,
    /// Whether Maker-Breaker is yet to be asked, before a search of Maker-Maker.
    pub(super) tries_breaking: bool,
}

pub(super) struct Board {
    hypergraph: Hypergraph,
    /// `usize::MAX` on the infinite complete graph.
    pub elements: usize,
    pub sets: Sets,
    pub sets_through: Option<SetsThrough>,
    symmetry: Symmetry,
    /// Whether disjoint pairs were found with one inside every set.
    is_paired: bool,
}

/// What the search of a game rests on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    /// Potentials, and the next move or two.
    Plain,
    /// Fair Maker-Breaker on words.
    Zones,
    /// Maker-Maker on words.
    Threats,
}

impl PositionalGame {
    /// The most elements of a finite board that is searched.
    pub const MAX_ELEMENTS: usize = 1 << 16;

    /// Lists the sets of the board, within the budget. It fails if the rules do not have that aim,
    /// or past [`MAX_ELEMENTS`](Self::MAX_ELEMENTS).
    ///
    /// The infinite complete graph needs [`PositionalAim::WinWithin`], a pattern of at most 10 vertices, and
    /// Maker-Maker or fair Maker-Breaker. Its moves take new vertices in increasing order.
    ///
    /// ```
    /// # use grundy::{Budget, Minimax, Verdict, positional::*};
    /// // Maker needs four claims for a line of tic-tac-toe.
    /// let (rules, board) = (PositionalRules::MakerBreaker(Bias::FAIR), Hypergraph::cube(3, 2)?);
    /// let game = PositionalGame::new(rules, &board, PositionalAim::WinWithin(3), &Budget::new())?;
    /// assert_eq!(Minimax::new(game.clone()).outcome(&game.start())?, Verdict::MinWins);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(
        rules: PositionalRules,
        board: &Hypergraph,
        aim: PositionalAim,
        budget: &Budget,
    ) -> Result<Self> {
        check_aim(rules, aim)?;
        let board = match (board.shape(), aim) {
            (Shape::Omega { pattern }, PositionalAim::WinWithin(_)) if unbounded::allows(rules) => {
                Board {
                    hypergraph: board.clone(),
                    elements: usize::MAX,
                    sets: Sets::Unbounded(unbounded::pattern(pattern)?),
                    sets_through: None,
                    symmetry: Symmetry::Vertices,
                    is_paired: false,
                }
            }
            _ => Board::finite(board, &Meter::new(budget))?,
        };
        Ok(Self { rules, aim, board: Arc::new(board), tries_breaking: true })
    }

    /// The position in which nothing is claimed.
    ///
    /// ```
    /// # use grundy::{Budget, Ruleset, positional::*};
    /// let (rules, board) = (PositionalRules::WaiterClient(1), Hypergraph::cube(3, 2)?);
    /// let game = PositionalGame::new(rules, &board, PositionalAim::Win, &Budget::new())?;
    /// let at = game.play(&game.start(), &PositionalMove::Offer(vec![0, 4]));
    /// assert_eq!(game.play(&at, &PositionalMove::Claim(0)).to_string(), "owned {0}, opposed {4}");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn start(&self) -> ClaimedElements {
        let is_offered = self.rules.waiter_bias().is_some();
        let mover = if is_offered { Seat::Rival } else { self.rules.bias().first };
        let turns = match self.aim {
            PositionalAim::WinWithin(rounds) => saturated(rounds).min(UNLIMITED - 1),
            _ => UNLIMITED,
        };
        ClaimedElements {
            layers: Layers::default(),
            mover,
            left: self.bias(mover),
            turns,
            finisher: None,
        }
    }

    pub(super) fn method(&self) -> Method {
        match self.rules {
            _ if self.aim != PositionalAim::Win || self.board.elements > 128 => Method::Plain,
            PositionalRules::MakerBreaker(Bias { claims: [1, 1], .. }) => Method::Zones,
            PositionalRules::MakerMaker => Method::Threats,
            _ => Method::Plain,
        }
    }

    /// Who wins, if a search of so many steps can tell.
    pub(super) fn brief_outcome(
        &self,
        at: &ClaimedElements,
        steps: u64,
        meter: &Meter,
    ) -> Result<Option<Verdict>> {
        let _sets = self.board.sets.charge(self.board.elements, meter)?;
        match Minimax::new(self.clone()).with_budget(meter.remaining_within(steps)).outcome(at) {
            Err(error) if error.is_budget() => meter.check().map(|()| None),
            result => result.map(Some),
        }
    }

    fn bias(&self, seat: Seat) -> u32 {
        saturated(self.rules.bias().claims[seat as usize])
    }

    pub(super) fn free_count(&self, at: &ClaimedElements) -> usize {
        self.board.elements - at.layers.claimed_count()
    }

    /// The payoff when nobody gets a set.
    pub(super) fn stalemate(&self) -> i64 {
        match self.aim {
            PositionalAim::Score => 0,
            PositionalAim::Win if self.rules.is_symmetric() => 0,
            _ => -1,
        }
    }

    /// The bounds that pairing, mirroring and strategy stealing put on the empty board.
    fn opening_bounds(&self) -> RangeInclusive<i64> {
        let (low, high, none) = (i64::MIN, i64::MAX, self.stalemate());
        match self.rules {
            PositionalRules::MakerBreaker(Bias { claims: [1, _], .. })
            | PositionalRules::MakerMaker
            | PositionalRules::ClientWaiter(1..)
                if self.board.is_paired =>
            {
                none..=none
            }
            PositionalRules::MakerMaker => theorems::STEALING.gives(none..=high),
            PositionalRules::Avoidance if self.board.symmetry.has_mirror() => low..=0,
            _ => low..=high,
        }
    }
}

impl Board {
    fn finite(board: &Hypergraph, meter: &Meter) -> Result<Self> {
        let (elements, most) = (board.element_count()?, PositionalGame::MAX_ELEMENTS);
        if elements > most {
            let problem =
                format!("a board of {elements} elements is past the search limit of {most}");
            return Err(Error::invalid_input(problem));
        }
        let list = board.list(meter)?;
        let (sets, symmetry) = (Sets::pack(&list, elements, meter)?, Symmetry::of(board, &list)?);
        Ok(Self {
            hypergraph: board.clone(),
            elements,
            sets,
            sets_through: SetsThrough::new(&list, elements),
            symmetry,
            is_paired: theorems::finds_pairing(&list, meter)?,
        })
    }
}

fn saturated(count: usize) -> u32 {
    u32::try_from(count).unwrap_or(u32::MAX)
}

pub(super) fn check_aim(rules: PositionalRules, aim: PositionalAim) -> Result<()> {
    let problem = match (aim, rules) {
        (PositionalAim::Win, _)
        | (
            PositionalAim::WinWithin(_),
            PositionalRules::MakerBreaker(_)
            | PositionalRules::MakerMaker
            | PositionalRules::WaiterClient(_),
        )
        | (
            PositionalAim::Score,
            PositionalRules::WaiterClient(_) | PositionalRules::ClientWaiter(_),
        ) => return Ok(()),
        (PositionalAim::Score, _) => "only Waiter-Client and Client-Waiter have a score",
        _ => "only Maker-Breaker, Maker-Maker and Waiter-Client count rounds",
    };
    Err(Error::unsupported(problem))
}

impl Ruleset for PositionalGame {
    type Position = ClaimedElements;
    type Move = PositionalMove;

    fn moves(&self, at: &ClaimedElements, out: &mut Moves<PositionalMove>) -> Result<()> {
        if let Turn::Over(_) = self.turn(at) {
            return Ok(());
        }
        if let Sets::Unbounded(_) = self.board.sets {
            return out.extend(unbounded::free_edges(at).map(PositionalMove::Claim));
        }
        let free = (0..self.board.elements).filter(|&element| at.layers.is_free(element));
        match (self.rules.waiter_bias(), at.mover) {
            (None, _) => out.extend(free.map(PositionalMove::Claim)),
            (Some(_), Seat::Owner) => out.extend(at.offered().map(PositionalMove::Claim)),
            (Some(_), Seat::Rival) => {
                offering::each_offer(self.rules, &Vec::from_iter(free), |offer| {
                    out.push(PositionalMove::Offer(offer))
                })
            }
        }
    }

    fn play(&self, at: &ClaimedElements, mv: &PositionalMove) -> ClaimedElements {
        let mut next = at.clone();
        match *mv {
            PositionalMove::Offer(ref offer) => {
                offer.iter().for_each(|&element| next.layers.insert(OFFERED, element));
            }
            PositionalMove::Claim(element) => {
                next.layers.insert(at.mover as usize, element);
                next.layers.close_offer();
                let counts = at.mover == Seat::Owner || self.rules.is_symmetric();
                if counts
                    && self.aim != PositionalAim::Score
                    && self.board.sets.completed(at, element) > 0
                {
                    next.finisher.get_or_insert(at.mover);
                }
            }
        }
        next.left -= 1;
        if next.left == 0 {
            (next.mover, next.left) = (!at.mover, self.bias(!at.mover));
            let is_counted = at.mover == Seat::Owner && at.turns != UNLIMITED;
            next.turns = at.turns.saturating_sub(is_counted.into());
        }
        next
    }

    fn check(&self, at: &ClaimedElements) -> Result<()> {
        let is_choosing = self.rules.waiter_bias().is_some() && at.mover == Seat::Owner;
        let fits = at.layers.end() <= self.board.elements
            && at.left <= self.bias(at.mover)
            && (at.turns == UNLIMITED) == (self.start().turns == UNLIMITED)
            && at.offered().next().is_some() == is_choosing;
        if fits {
            Ok(())
        } else {
            Err(Error::invalid_input(format!("{at:?} is from another game")))
        }
    }

    fn canonical(&self, mut at: ClaimedElements) -> ClaimedElements {
        let is_finite = !matches!(self.board.sets, Sets::Unbounded(_));
        if is_finite && at.finisher.is_none() && at.offered().next().is_none() {
            at.layers = with_live!(self, &at, live => live.without_dead_elements());
        }
        at.layers = self.board.symmetry.reduce(at.layers);
        at
    }

    fn heap_bytes(&self, at: &ClaimedElements) -> usize {
        at.layers.heap_bytes()
    }

    fn id(&self) -> Option<GameId> {
        let aim = match self.aim {
            PositionalAim::Win => "win".into(),
            PositionalAim::WinWithin(rounds) => format!("within({rounds})"),
            PositionalAim::Score => "score".into(),
        };
        Some(GameId::call(
            "positional",
            [self.rules.notation(), aim, self.board.hypergraph.notation()],
        ))
    }
}

impl TurnBased for PositionalGame {
    const CLAIMS_ARE_TESTED: bool = true;

    fn turn(&self, at: &ClaimedElements) -> Turn {
        let too_few = if let PositionalRules::WaiterClient(q) = self.rules { q } else { 0 };
        match at.finisher {
            Some(seat) if (seat == Seat::Owner) == (self.rules == PositionalRules::Avoidance) => {
                Turn::Over(-1)
            }
            Some(_) => Turn::Over(1),
            None if at.turns == 0 || self.free_count(at) <= too_few => Turn::Over(self.stalemate()),
            None => self.rules.player(at.mover).into(),
        }
    }

    fn reward(&self, at: &ClaimedElements, mv: &PositionalMove) -> i64 {
        match (self.aim, mv) {
            (PositionalAim::Score, &PositionalMove::Claim(kept)) => {
                self.board.sets.completed(at, kept) as i64
            }
            _ => 0,
        }
    }

    fn known_bounds(&self, at: &ClaimedElements) -> RangeInclusive<i64> {
        theorems::ELEMENTARY.cite();
        let bounds = match self.rules.waiter_bias() {
            None if self.method() == Method::Threats => self.strong_bounds(at),
            None => with_live!(self, at, live => live.claiming_bounds()),
            Some(_) if at.mover == Seat::Rival => {
                with_live!(self, at, live => live.offering_bounds())
            }
            Some(_) if self.aim == PositionalAim::Score => 0..=i64::MAX,
            Some(_) => -1..=1,
        };
        if at.layers.end() > 0 || *at != self.start() {
            return bounds;
        }
        let opening = self.opening_bounds();
        *bounds.start().max(opening.start())..=*bounds.end().min(opening.end())
    }

    fn candidate_moves(&self, at: &ClaimedElements, out: &mut Moves<PositionalMove>) -> Result<()> {
        let before = out.len();
        match self.rules.waiter_bias() {
            None => {
                let mut claims = match self.method() {
                    Method::Plain => with_live!(self, at, live => live.best_claims()),
                    Method::Zones => {
                        with_words!(self, sets => Live::ignoring_turns(self, at, sets).best_claims())
                            .unwrap_or_default()
                    }
                    Method::Threats => self.strong_claims(at),
                };
                if let Sets::Unbounded(_) = self.board.sets {
                    out.meter().check()?;
                    claims = unbounded::representatives(at, claims);
                }
                out.extend(claims.into_iter().map(PositionalMove::Claim))?;
            }
            Some(_) => with_live!(self, at, live => live.best_offers_or_choices(out))?,
        }
        if out.len() == before {
            // Nothing can change the result, so any one move will do.
            let any = Moves::first(1, self, at, out.meter())?;
            out.extend(any.into_vec())?;
        }
        Ok(())
    }

    fn zones(&self) -> Option<&dyn Zones<Self>> {
        (self.method() == Method::Zones).then_some(self)
    }

    #[inline]
    fn plan(&self) -> Plan<Self, Scores> {
        let plan = match self.method() {
            Method::Plain => Plan::hashed(),
            // Only the key is turned by symmetries, so that the elements of a zone keep their names.
            Method::Zones => Plan::packed(|game: &Self, at: &ClaimedElements| {
                let at = game.canonical(at.clone());
                let words = Seat::BOTH.map(|seat| held::<u128>(&at, seat).to_le_bytes());
                (words, at.mover, at.finisher)
            }),
            Method::Threats => Plan::scored_by(Self::draw_by_breaking)
                .or(Plan::by_proof_numbers())
                .or(Plan::hashed()),
        };
        plan.threads()
    }
}

impl Debug for PositionalGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("PositionalGame");
        fields.field("rules", &self.rules).field("aim", &self.aim).finish_non_exhaustive()
    }
}
