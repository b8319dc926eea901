//! How a partizan ruleset hands its positions to a faster one.

use std::fmt;

use super::Partizan;
use super::tables::{Context, Tables};
use crate::values::Id;
use crate::{Result, Side};

/// The method by which a partizan game is solved: what [`Partizan::plan`] returns.
///
/// As with a [`Plan`](crate::Plan), it changes the cost of an answer and never the answer.
#[must_use]
pub struct PartizanPlan<R: Partizan> {
    pub(super) routes: Vec<Box<dyn Route<R::Position>>>,
}

impl<R: Partizan> PartizanPlan<R> {
    /// Search, with a hash table of canonical positions. It asks nothing of the game.
    pub fn hashed() -> Self {
        Self { routes: Vec::new() }
    }

    /// Solves another game in this one's place, such as the same game on one-word positions.
    ///
    /// `map` gives a position of `inner` with the same game tree, or `None` where there is none.
    /// It is offered every part that the search meets, so a large position still gains.
    pub fn via<I>(
        inner: I,
        map: impl Fn(&I, &R::Position) -> Option<I::Position> + Send + 'static,
    ) -> Self
    where
        I: Partizan<Position: Send> + Send + 'static,
    {
        Self { routes: vec![Box::new(Via { inner, map, tables: None })] }
    }

    /// Uses `fallback` for the positions that this plan does not cover.
    pub fn or(mut self, fallback: Self) -> Self {
        self.routes.extend(fallback.routes);
        self
    }
}

impl<R: Partizan> fmt::Debug for PartizanPlan<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PartizanPlan").finish_non_exhaustive()
    }
}

/// The questions of [`Tables`], for the positions that a route covers.
pub(super) trait Route<P>: Send {
    fn value(&mut self, at: &P, cx: &mut Context) -> Option<Result<Id>>;
    fn winner(&mut self, at: &P, rest: Id, mover: Side, cx: &mut Context) -> Option<Result<Side>>;
}

struct Via<I: Partizan, F> {
    inner: I,
    map: F,
    tables: Option<Tables<I>>,
}

impl<P, I, F> Route<P> for Via<I, F>
where
    I: Partizan<Position: Send> + Send,
    F: Fn(&I, &P) -> Option<I::Position> + Send,
{
    fn value(&mut self, at: &P, cx: &mut Context) -> Option<Result<Id>> {
        let at = (self.map)(&self.inner, at)?;
        let tables = self.tables.get_or_insert_with(|| Tables::new(&self.inner, &cx.settings));
        Some(tables.value(&self.inner, at, cx))
    }

    fn winner(&mut self, at: &P, rest: Id, mover: Side, cx: &mut Context) -> Option<Result<Side>> {
        let at = (self.map)(&self.inner, at)?;
        let tables = self.tables.get_or_insert_with(|| Tables::new(&self.inner, &cx.settings));
        Some(tables.winner(&self.inner, at, rest, mover, cx))
    }
}
