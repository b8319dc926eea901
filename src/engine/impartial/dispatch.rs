//! The tables of one game, and its plan behind a type that does not name the game.

use super::erased::Erased;
use super::inquiry::{Inquiry, Memory, Methods};
use super::plan::Search;
use super::{Context, Impartial, Listed, Plan, Route};
use crate::budget::MeteredMap;
use crate::engine::journal::Journal;
use crate::engine::search::Task;
use crate::engine::table::Fact;
use crate::{Moves, Nimber, Outcome, Remoteness, Result};

/// All the tables of one game. It does not own the game, and it trusts the positions it is given.
pub(crate) struct Dispatch<R: Impartial> {
    plan: Plan<R>,
    memory: Memory<R::Position>,
}

impl<R: Impartial> Dispatch<R> {
    pub fn new(game: &R, cx: &Context) -> Self {
        Self::with_plan(game.plan(), cx)
    }

    pub fn with_plan(plan: Plan<R>, cx: &Context) -> Self {
        Self { plan, memory: Memory::new(&cx.meter) }
    }

    /// Keeps a checkpoint from now on. What it holds is read when it is first needed.
    pub fn attach(&mut self, journal: Journal<R::Position>) {
        self.routes().iter_mut().for_each(|route| route.attach(&journal));
        self.memory.journal = Some(journal);
    }

    pub fn routes(&mut self) -> &mut [Box<dyn Route<R>>] {
        &mut self.plan.routes
    }

    fn ask<T>(
        &mut self,
        game: &R,
        cx: &Context,
        question: impl FnOnce(Inquiry<'_, R::Position, R::Move>) -> T,
    ) -> T {
        let (methods, memory) = (&mut Planned { game, plan: &mut self.plan, cx }, &mut self.memory);
        question(Inquiry { game: Erased::new(game), methods, memory, cx })
    }

    pub fn nimber(&mut self, game: &R, at: &R::Position, cx: &Context) -> Result<Nimber> {
        self.ask(game, cx, |mut inquiry| inquiry.nimber(at))
    }

    /// Whether the nimber is `value`, which is often far cheaper to decide than the nimber.
    pub fn has_nimber(
        &mut self,
        game: &R,
        at: &R::Position,
        value: &Nimber,
        cx: &Context,
    ) -> Result<bool> {
        self.ask(game, cx, |mut inquiry| inquiry.has_nimber(at, value))
    }

    pub fn outcome(&mut self, game: &R, at: &R::Position, cx: &Context) -> Result<Outcome> {
        self.has_nimber(game, at, &Nimber::ZERO, cx).map(Outcome::p_if)
    }

    pub fn remoteness(&mut self, game: &R, at: &R::Position, cx: &Context) -> Result<Remoteness> {
        self.ask(game, cx, |mut inquiry| inquiry.remoteness(at))
    }

    /// Up to `most` moves to positions with the nimber `value`. Which ones never depends on a table.
    pub fn moves_to(
        &mut self,
        game: &R,
        at: &R::Position,
        value: &Nimber,
        most: usize,
        cx: &Context,
    ) -> Result<Vec<R::Move>> {
        self.ask(game, cx, |mut inquiry| inquiry.moves_to(at, value, most))
    }
}

struct Planned<'a, R: Impartial> {
    game: &'a R,
    plan: &'a mut Plan<R>,
    cx: &'a Context,
}

impl<R: Impartial> Methods<R::Position, R::Move> for Planned<'_, R> {
    fn routes(&self) -> usize {
        self.plan.routes.len()
    }

    fn nimber(&mut self, route: usize, at: &R::Position) -> Result<Option<Nimber>> {
        self.plan.routes[route].nimber(self.game, at, self.cx)
    }

    fn has_nimber(
        &mut self,
        route: usize,
        at: &R::Position,
        value: &Nimber,
    ) -> Result<Option<bool>> {
        self.plan.routes[route].has_nimber(self.game, at, value, self.cx)
    }

    fn remoteness(&mut self, route: usize, at: &R::Position) -> Result<Option<Remoteness>> {
        self.plan.routes[route].remoteness(self.game, at, self.cx)
    }

    fn moves_to(
        &mut self,
        route: usize,
        at: &R::Position,
        value: &Nimber,
        out: &mut Moves<R::Move>,
    ) -> Result<Listed> {
        self.plan.routes[route].moves_to(self.game, at, value, out, self.cx)
    }

    fn search(
        &mut self,
        at: &R::Position,
        mut task: Task<'_, R::Position>,
        facts: &mut MeteredMap<R::Position, Fact>,
    ) -> Result<Fact> {
        let (Plan { search, spread, is_pruned, .. }, meter) = (&mut *self.plan, &self.cx.meter);
        task.is_pruned = *is_pruned;
        match search {
            Search::Keyed(keyed) => keyed.search(self.game, at, task, spread.as_ref(), meter),
            Search::Hashed(run) | Search::LastResort(run) => run(task, self.game, at, facts, meter),
        }
    }
}
