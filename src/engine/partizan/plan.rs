//! How a partizan ruleset hands its positions to a faster one.

use std::fmt;
use std::sync::Arc;

use super::Partizan;
use super::tables::{Context, Tables};
use crate::engine::journal::Journal;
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
    /// `forth` gives a position of `inner` with the same game tree, or `None` where there is none.
    /// It is offered every part that the search meets, so a large position still gains. `back` does
    /// the same the other way. Only checkpoints use it, and what it does not translate they do not keep.
    pub fn via<I>(
        inner: I,
        forth: impl Fn(&I, &R::Position) -> Option<I::Position> + Send + Sync + 'static,
        back: impl Fn(&I, &I::Position) -> Option<R::Position> + Send + Sync + 'static,
    ) -> Self
    where
        R: 'static,
        I: Partizan<Position: Send> + Send + Sync + 'static,
    {
        let (inner, forth, back) = (Arc::new(inner), Arc::new(forth), Arc::new(back));
        Self { routes: vec![Box::new(Via { inner, forth, back, journal: None, tables: None })] }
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
    fn attach(&mut self, journal: &Journal<P>);
    fn value(&mut self, at: &P, cx: &mut Context) -> Option<Result<Id>>;
    fn winner(&mut self, at: &P, rest: Id, mover: Side, cx: &mut Context) -> Option<Result<Side>>;
}

type Map<I, From, To> = dyn Fn(&I, &From) -> Option<To> + Send + Sync;

struct Via<P, I: Partizan> {
    inner: Arc<I>,
    forth: Arc<Map<I, P, I::Position>>,
    back: Arc<Map<I, I::Position, P>>,
    journal: Option<Journal<I::Position>>,
    tables: Option<Tables<I>>,
}

impl<P, I: Partizan> Via<P, I> {
    fn engine(&mut self, cx: &mut Context) -> Result<(&mut Tables<I>, &I)> {
        let tables = match &mut self.tables {
            Some(tables) => tables,
            none => none.insert(Tables::resumed(&*self.inner, self.journal.clone(), cx)?),
        };
        Ok((tables, &self.inner))
    }
}

impl<P: 'static, I: Partizan<Position: Send> + Send + Sync + 'static> Route<P> for Via<P, I> {
    fn attach(&mut self, journal: &Journal<P>) {
        let (forth, back) = (Arc::clone(&self.forth), Arc::clone(&self.back));
        let (one, other) = (Arc::clone(&self.inner), Arc::clone(&self.inner));
        self.journal =
            Some(journal.through(move |at| Ok(forth(&one, at)), move |at| back(&other, at)));
    }

    fn value(&mut self, at: &P, cx: &mut Context) -> Option<Result<Id>> {
        let at = (self.forth)(&self.inner, at)?;
        Some(self.engine(cx).and_then(|(tables, inner)| tables.value(inner, at, cx)))
    }

    fn winner(&mut self, at: &P, rest: Id, mover: Side, cx: &mut Context) -> Option<Result<Side>> {
        let at = (self.forth)(&self.inner, at)?;
        Some(self.engine(cx).and_then(|(tables, inner)| tables.winner(inner, at, rest, mover, cx)))
    }
}
