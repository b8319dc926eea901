//! Fail-soft alpha-beta search, on a stack of its own.

use num_bigint::BigInt;
use num_rational::BigRational;

use super::table::{Record, Table, Window};
use super::{Player, Turn, TurnBased};
use crate::budget::{Charge, Meter, MeteredVec};
use crate::engine::cycle::check_acyclic;
use crate::engine::journal::{AsTurnBased, Cost, Journal};
use crate::{Error, Moves, Parts, Result, Score};

const STACK: &str = "the search stack";
/// Rewards shift the window, so one position can be asked about many. After this many searches it
/// is solved exactly, which keeps the whole within a constant factor of plain minimax.
const MOST_SEARCHES: u16 = 6;

/// How the results of the children of a position are combined.
#[derive(Clone, Copy)]
enum Node {
    Choice(Player),
    Chance,
    Sum,
}

struct Frame<P> {
    at: P,
    node: Node,
    record: Record,
    window: Window,
    /// The best result so far, or the weighted total, or the sum.
    result: Score,
    /// Where the moves of this position begin, or its parts if it is a sum.
    base: usize,
    /// How many moves have been started, and the index of the latest.
    started: usize,
    latest: usize,
    best: usize,
    reward: i64,
    /// How many frames the search had opened before this one.
    opened: u64,
}

/// One search. The table outlives it.
pub(crate) struct Search<'a, R: TurnBased> {
    game: &'a R,
    table: &'a mut Table<R::Position>,
    meter: &'a Meter,
    uses_theorems: bool,
    frames: MeteredVec<Frame<R::Position>>,
    moves: Moves<R::Move>,
    parts: Parts<R::Position>,
    owned: Charge,
    journal: Option<&'a Journal<R::Position>>,
    opened: u64,
}

impl<'a, R: TurnBased> Search<'a, R> {
    pub(super) fn new(
        game: &'a R,
        table: &'a mut Table<R::Position>,
        meter: &'a Meter,
        uses_theorems: bool,
        journal: Option<&'a Journal<R::Position>>,
    ) -> Self {
        let (frames, moves) = (MeteredVec::new(meter, STACK), Moves::new(meter));
        let (parts, owned) = (Parts::new(), meter.charge());
        Self { game, table, meter, uses_theorems, frames, moves, parts, owned, journal, opened: 0 }
    }

    /// Brings a new table up to date with the journal.
    pub(super) fn catch_up(&mut self) -> Result<()> {
        let Self { game, table, meter, .. } = self;
        let Some(journal) = self.journal.filter(|_| !table.has_records) else { return Ok(()) };
        journal.replay(Cost(0), meter, &mut |at, known, _| {
            let Some(bounds) = Window::from_known(known) else { return Ok(()) };
            game.check(&at)?;
            // The image of a canonical position need not be the position itself.
            let image = Some(game.canonical(at.clone())).filter(|image| *image != at);
            let mut put = |at| {
                let old = table.get(&at).map_or(Window::ALL, |old| old.bounds);
                let record = Record { bounds: old.within(&bounds), favorite: 0, searches: 0 };
                let bytes = game.heap_bytes(&at);
                table.put(at, record, bytes, meter)
            };
            image.map_or(Ok(()), &mut put)?;
            put(at)
        })?;
        table.has_records = true;
        Ok(())
    }

    pub fn game(&self) -> &'a R {
        self.game
    }

    pub fn meter(&self) -> &'a Meter {
        self.meter
    }

    /// The exact value, by bisection: a narrow window prunes far more than a wide one.
    pub fn value(&mut self, at: &R::Position) -> Result<Score> {
        let mut bounds = Window::ALL;
        let mut stride = 1i64;
        while bounds.low < bounds.high {
            let window = match bisect(&bounds, stride) {
                Some(guess) => Window { low: guess.into(), high: &Score::from(guess) + &1.into() },
                None => bounds.clone(),
            };
            let result = self.run(at.clone(), window.clone())?;
            bounds = refine(bounds, &window, result);
            stride = stride.saturating_mul(2);
        }
        Ok(bounds.low)
    }

    /// The value if it is strictly inside the window, and otherwise a bound on that side of it.
    pub fn run(&mut self, at: R::Position, window: Window) -> Result<Score> {
        let mut result = self.enter(at, window)?;
        loop {
            if let Some(result) = result {
                if self.frames.is_empty() {
                    return Ok(result);
                }
                self.absorb(result);
            }
            result = match self.next_child() {
                Some((child, window)) => self.enter(child, window)?,
                None => Some(self.leave()?),
            };
        }
    }

    /// Answers at once, or opens a frame.
    #[inline]
    fn enter(&mut self, at: R::Position, window: Window) -> Result<Option<Score>> {
        self.meter.tick(1)?;
        if let Turn::Over(payoff) = self.game.turn(&at) {
            return Ok(Some(payoff.into()));
        }
        let known =
            if self.uses_theorems { Window::of(self.game.known_bounds(&at)) } else { Window::ALL };
        if let Some(result) = known.settles(&window) {
            return Ok(Some(result));
        }
        let at = self.game.canonical(at);
        let record = match self.table.get(&at) {
            Some(record) => Record { bounds: record.bounds.within(&known), ..record },
            None => Record { bounds: known, favorite: 0, searches: 0 },
        };
        if let Some(result) = record.bounds.settles(&window) {
            return Ok(Some(result));
        }
        self.open(at, record, window)
    }

    fn open(&mut self, at: R::Position, record: Record, window: Window) -> Result<Option<Score>> {
        let parts_base = self.parts.len();
        let (node, result) = match self.game.turn(&at) {
            Turn::Over(payoff) => return Ok(Some(payoff.into())),
            _ if self.uses_theorems && self.split(&at) => (Node::Sum, Score::ZERO),
            Turn::Max => (Node::Choice(Player::Max), Score::BELOW_ALL),
            Turn::Min => (Node::Choice(Player::Min), Score::ABOVE_ALL),
            Turn::Chance => (Node::Chance, Score::ZERO),
        };
        check_acyclic(&self.frames, &at, |frame| &frame.at)?;
        self.owned.add(self.game.heap_bytes(&at), STACK)?;
        let base = match node {
            Node::Sum => parts_base,
            _ => self.list_moves(&at, node)?,
        };
        let window = match node {
            Node::Chance => Window::ALL,
            _ if record.searches >= MOST_SEARCHES => record.bounds.clone(),
            _ => window.within(&record.bounds),
        };
        let (started, latest, best, reward, opened) = (0, 0, 0, 0, self.opened);
        self.opened += 1;
        let frame =
            Frame { at, node, record, window, result, base, started, latest, best, reward, opened };
        self.frames.push(frame).map(|()| None)
    }

    /// Whether the position is a sum, in which case its parts are now on their stack.
    #[inline]
    fn split(&mut self, at: &R::Position) -> bool {
        let base = self.parts.len();
        self.game.split(at, &mut self.parts);
        if self.parts.len() == base + 1 {
            let only = self.parts.pop_above(base).map(|part| self.game.canonical(part));
            self.parts.extend(only.filter(|part| part != at));
        }
        self.parts.len() > base
    }

    /// Puts the moves on their stack, and returns where they begin.
    fn list_moves(&mut self, at: &R::Position, node: Node) -> Result<usize> {
        let base = self.moves.len();
        match node {
            Node::Choice(_) if self.uses_theorems => self.game.candidate_moves(at, &mut self.moves),
            _ => self.game.moves(at, &mut self.moves),
        }?;
        let is_possible = |mv| !matches!(node, Node::Chance) || self.game.weight(at, mv) > 0;
        if !self.moves.as_slice()[base..].iter().any(is_possible) {
            let turn = self.game.turn(at);
            return Err(Error::invalid_input(format!(
                "no move can be made from {at:?}, but its turn is {turn:?}, expected Over"
            )));
        }
        Ok(base)
    }

    /// The next position to search for the top frame, unless that frame is done.
    #[inline]
    fn next_child(&mut self) -> Option<(R::Position, Window)> {
        let top = self.frames.last_mut()?;
        let Window { low, high } = &top.window;
        let window = match top.node {
            Node::Sum => {
                let part = self.parts.pop_above(top.base)?;
                let is_last = self.parts.len() == top.base;
                return Some((
                    part,
                    if is_last { top.window.after(&top.result) } else { Window::ALL },
                ));
            }
            Node::Chance => Window::ALL,
            Node::Choice(Player::Max) => {
                Window { low: low.max(&top.result).clone(), high: high.clone() }
            }
            Node::Choice(Player::Min) => {
                Window { low: low.clone(), high: high.min(&top.result).clone() }
            }
        };
        let moves = &self.moves.as_slice()[top.base..];
        // The favorite goes first, and the others follow in order.
        let favorite = usize::from(top.record.favorite).min(moves.len() - 1);
        while window.low < window.high && top.started < moves.len() {
            top.latest = match top.started {
                0 => favorite,
                count => count - usize::from(count <= favorite),
            };
            top.started += 1;
            let mv = &moves[top.latest];
            if !matches!(top.node, Node::Chance) || self.game.weight(&top.at, mv) > 0 {
                top.reward = self.game.reward(&top.at, mv);
                return Some((self.game.play(&top.at, mv), window.after(&top.reward.into())));
            }
        }
        None
    }

    /// Gives the top frame the result of its latest child.
    #[inline]
    fn absorb(&mut self, child: Score) {
        let Some(top) = self.frames.last_mut() else { return };
        let total = &child + &top.reward.into();
        match top.node {
            Node::Sum => top.result = &top.result + &total,
            Node::Chance => {
                let weight =
                    self.game.weight(&top.at, &self.moves.as_slice()[top.base + top.latest]);
                top.result = &top.result + &scaled(&total, weight.into(), 1);
            }
            Node::Choice(Player::Max) if total <= top.result => {}
            Node::Choice(Player::Min) if total >= top.result => {}
            Node::Choice(_) => (top.result, top.best) = (total, top.latest),
        }
    }

    /// Closes the top frame, and stores what it found.
    fn leave(&mut self) -> Result<Score> {
        let Frame { at, node, record, window, mut result, base, best, opened, .. } =
            self.frames.pop().expect("a result with no frame ends the search");
        if let Node::Chance = node {
            let weights = self.moves.as_slice()[base..].iter().map(|mv| self.game.weight(&at, mv));
            result = scaled(&result, 1, weights.map(u128::from).sum());
            self.meter.tick(result.heap_bytes() as u64)?;
        }
        if !matches!(node, Node::Sum) {
            self.moves.truncate(base);
        }
        let record = Record {
            bounds: refine(record.bounds, &window, result.clone()),
            favorite: u16::try_from(best).unwrap_or(0),
            searches: record.searches.saturating_add(1),
        };
        let cost = Cost::of_positions(self.opened - opened);
        if let Some(journal) = self.journal.filter(|journal| journal.wants(cost)) {
            journal.record(&at, record.bounds.to_known(), cost)?;
            journal.fingerprint(&AsTurnBased(self.game));
        }
        let bytes = self.game.heap_bytes(&at);
        self.owned.remove(bytes);
        self.table.put(at, record, bytes, self.meter)?;
        Ok(result)
    }
}

/// The bounds on a value, after a search in `window` has given `result`.
#[inline]
fn refine(bounds: Window, window: &Window, result: Score) -> Window {
    Window {
        low: if result > window.low { result.clone() } else { bounds.low },
        high: if result < window.high { result } else { bounds.high },
    }
}

/// A word g such that asking "at most g, or above?" narrows the bounds. It is `stride` away from
/// the closed end if the other is open.
fn bisect(bounds: &Window, stride: i64) -> Option<i64> {
    let Window { low, high } = bounds;
    match (low.is_finite(), high.is_finite()) {
        (false, false) => Some(0),
        (true, false) => low.to_i64()?.checked_add(stride / 2 - 1),
        (false, true) => high.to_i64()?.checked_sub(stride / 2),
        (true, true) => Some(low.to_i64()?.midpoint(high.to_i64()? - 1)),
    }
}

fn scaled(score: &Score, times: u128, over: u128) -> Score {
    (score.to_rational() * BigRational::new(BigInt::from(times), BigInt::from(over))).into()
}
