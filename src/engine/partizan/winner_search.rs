//! Who wins a position, which one good move can decide.
//!
//! In normal play only the hardest part of a sum is searched. The others are replaced by their
//! value, the *rest*, in which the players may also move.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::Partizan;
use super::tables::{Contest, Context, STACK, Tables, list_moves};
use crate::budget::{Charge, MeteredVec};
use crate::engine::cycle::check_acyclic;
use crate::sort::StableSort;
use crate::values::Id;
use crate::{Convention, Known, Moves, Parts, Result, Side};

struct Frame<P> {
    contest: Contest<P>,
    steps_base: usize,
    opened: u64,
}

/// A move that is still to be tried.
enum Step<M> {
    Play(M),
    /// A move in the rest, to this value.
    Leave(Id),
}

struct Search<'a, R: Partizan> {
    game: &'a R,
    tables: &'a mut Tables<R>,
    cx: &'a mut Context,
    /// Whether the last player to move wins, so that sums split and theorems hold.
    is_normal: bool,
    frames: MeteredVec<Frame<R::Position>>,
    /// Each with its promise. Those of one frame are tried from the top down.
    steps: MeteredVec<(i64, Step<R::Move>)>,
    moves: Moves<R::Move>,
    parts: Parts<R::Position>,
    owned: Charge,
}

impl<R: Partizan> Tables<R> {
    /// Who wins `at` plus `rest` when `mover` starts. Outside normal play `rest` is zero.
    pub fn winner(
        &mut self,
        game: &R,
        at: R::Position,
        rest: Id,
        mover: Side,
        cx: &mut Context,
    ) -> Result<Side> {
        let is_normal = cx.settings.convention == Convention::Normal && game.ending().is_none();
        let meter = &cx.settings.meter;
        let (frames, steps) = (MeteredVec::new(meter, STACK), MeteredVec::new(meter, STACK));
        let (moves, parts, owned) = (Moves::new(meter), Parts::new(), meter.charge());
        let mut search =
            Search { game, tables: self, cx, is_normal, frames, steps, moves, parts, owned };
        search.run((at, rest, mover))
    }
}

impl<R: Partizan> Search<'_, R> {
    fn run(&mut self, start: Contest<R::Position>) -> Result<Side> {
        if let Some(winner) = self.by_theorem(&start)? {
            return Ok(winner);
        }
        let mut winner = self.enter(start)?;
        loop {
            let Some(Frame { contest: (at, rest, mover), steps_base, .. }) = self.frames.last()
            else {
                return Ok(winner.expect("a contest with no frame is decided"));
            };
            let is_done = winner == Some(*mover) || self.steps.len() == *steps_base;
            winner = match if is_done { None } else { self.steps.pop() } {
                Some((_, Step::Play(mv))) => {
                    self.enter((self.game.play(at, &mv), *rest, !*mover))?
                }
                Some((_, Step::Leave(rest))) => self.open((at.clone(), rest, !*mover))?,
                None => Some(self.close(winner.unwrap_or(!*mover))?),
            };
        }
    }

    /// Decides a contest at once, or opens a frame for its hardest part.
    #[inline]
    fn enter(&mut self, (at, rest, mover): Contest<R::Position>) -> Result<Option<Side>> {
        if !self.is_normal {
            return self.open((self.game.canonical(at), rest, mover));
        }
        let stars = self.cx.split(self.game, at, &mut self.parts)?;
        let mut rest = self.cx.arena.add(rest, stars)?;
        let Some(mut hardest) = self.parts.pop_above(0) else {
            return self.cx.arena.winner_of_difference(rest, Id::ZERO, mover).map(Some);
        };
        while let Some(mut part) = self.parts.pop_above(0) {
            if self.game.effort(&part) > self.game.effort(&hardest) {
                std::mem::swap(&mut part, &mut hardest);
            }
            let value = self.tables.value(self.game, self.game.canonical(part), self.cx)?;
            rest = self.cx.arena.add(rest, value)?;
        }
        self.open((self.game.canonical(hardest), rest, mover))
    }

    fn open(&mut self, contest: Contest<R::Position>) -> Result<Option<Side>> {
        if let Some(winner) = self.look_up(&contest)? {
            return Ok(Some(winner));
        }
        check_acyclic(&self.frames, &contest, |frame| &frame.contest)?;
        let steps_base = self.steps.len();
        if let Some(winner) = self.list_steps(&contest)? {
            self.steps.truncate(steps_base);
            return Ok(Some(winner));
        }
        self.owned.add(self.game.heap_bytes(&contest.0), STACK)?;
        self.frames.push(Frame { contest, steps_base, opened: self.cx.open() }).map(|()| None)
    }

    fn look_up(
        &mut self,
        contest @ (at, rest, mover): &Contest<R::Position>,
    ) -> Result<Option<Side>> {
        self.cx.settings.meter.tick(1 + self.game.heap_bytes(at) as u64 / 16)?;
        if let Some(&winner) = self.tables.winners.get(contest) {
            return Ok(Some(winner));
        }
        if let Some(&value) = self.tables.values.get(at) {
            return self.by_value(value, *rest, *mover).map(Some);
        }
        let known = self.by_theorem(contest)?;
        let mut routes = self.tables.plan.routes.iter_mut();
        let routed = || routes.find_map(|route| route.winner(at, *rest, *mover, self.cx));
        known.map(Ok).or_else(routed).transpose()
    }

    fn by_value(&mut self, value: Id, rest: Id, mover: Side) -> Result<Side> {
        let debt = self.cx.arena.negative(rest)?;
        self.cx.arena.winner_of_difference(value, debt, mover)
    }

    fn uses_theorems(&self) -> bool {
        self.is_normal && self.cx.settings.uses_theorems
    }

    fn by_theorem(
        &mut self,
        &(ref at, rest, mover): &Contest<R::Position>,
    ) -> Result<Option<Side>> {
        if !self.uses_theorems() {
            return Ok(None);
        }
        if let Some(value) = self.cx.known_value(self.game, at)? {
            return self.by_value(value, rest, mover).map(Some);
        }
        let known = (rest == Id::ZERO).then(|| self.game.known_winner(at, mover)).flatten();
        Ok(known.or_else(|| self.by_bounds(&self.game.known_bounds(at), rest, mover)))
    }

    /// A player wins who would win even with their worse bound in place of the position.
    #[inline]
    fn by_bounds(&self, bounds: &RangeInclusive<i64>, rest: Id, mover: Side) -> Option<Side> {
        let wins = |side: Side, bound: i64| {
            bound != i64::MIN
                && bound != i64::MAX
                && self.cx.arena.winner_against_number(rest, &(-bound).into(), mover) == side
        };
        if wins(Side::Left, *bounds.start()) {
            return Some(Side::Left);
        }
        wins(Side::Right, *bounds.end()).then_some(Side::Right)
    }

    /// Stacks the mover's moves, best on top, unless a look at them is enough to tell the winner.
    fn list_steps(
        &mut self,
        &(ref at, rest, mover): &Contest<R::Position>,
    ) -> Result<Option<Side>> {
        let (base, uses_theorems) = (self.steps.len(), self.uses_theorems());
        self.moves.truncate(0);
        list_moves(self.game, at, mover, uses_theorems, &mut self.moves)?;
        for mv in self.moves.as_slice().iter().filter(|mv| self.game.owner(at, mv) == mover) {
            let mut promise = 0;
            if uses_theorems {
                self.cx.settings.meter.tick(1)?;
                let bounds = self.game.known_bounds(&self.game.play(at, mv));
                match self.by_bounds(&bounds, rest, !mover) {
                    Some(winner) if winner == mover => return Ok(Some(mover)),
                    Some(_) => continue,
                    None => promise = bounds.start().saturating_add(*bounds.end()),
                }
            }
            let promise = if mover == Side::Left { promise } else { !promise };
            self.steps.push((promise, Step::Play(mv.clone())))?;
        }
        if !self.is_normal && self.steps.len() == base {
            let winner = self.game.ending().map_or(!mover, |ending| ending(self.game, at, mover));
            let is_misere = self.cx.settings.convention == Convention::Misere;
            return Ok(Some(if is_misere { !winner } else { winner }));
        }
        // A number is the last place to move, and anything else is likely to be urgent.
        let promise = if self.cx.arena.is_number(rest) { i64::MIN } else { i64::MAX };
        for option in self.cx.arena.options(rest, mover)? {
            self.steps.push((promise, Step::Leave(option)))?;
        }
        self.steps[base..].stable_sort_by_key(|&(promise, _)| Reverse(promise));
        self.steps[base..].reverse();
        Ok(None)
    }

    fn close(&mut self, winner: Side) -> Result<Side> {
        let Frame { contest, steps_base, opened } = self.frames.pop().expect("a frame is open");
        self.tables.record(self.game, &contest.0, opened, self.cx, |arena| {
            Ok(Known::Winner { beside: arena.freeze(contest.1)?, mover: contest.2, winner })
        })?;
        self.steps.truncate(steps_base);
        let bytes = self.game.heap_bytes(&contest.0);
        self.owned.remove(bytes);
        // A position that is its own negative then needs one search, and not one for each player.
        if self.frames.is_empty()
            && self.is_normal
            && let Some(mirror) = self.game.negative(&contest.0)
        {
            let rest = self.cx.arena.negative(contest.1)?;
            self.tables.winners.insert(
                (self.game.canonical(mirror), rest, !contest.2),
                !winner,
                bytes,
            )?;
        }
        self.tables.winners.insert(contest, winner, bytes).map(|()| winner)
    }
}
