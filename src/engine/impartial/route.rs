//! Routes for impartial games, which speak of nimbers of any size.

use std::any::Any;

use num_bigint::BigUint;

use super::Nimbers;
use crate::engine::journal::Journal;
use crate::engine::{Context, Route};
use crate::plan::Listed;
use crate::{Impartial, Moves, Nimber, Plan, Remoteness, Result, Ruleset};

/// A [`Route`] for impartial games, with the questions that only they have.
pub(crate) trait NimberRoute<R: Ruleset>: Send {
    /// Lets the route keep its progress in a checkpoint.
    fn attach(&mut self, journal: &Journal<R::Position>);

    /// As [`Route::takes_parts`].
    fn takes_parts(&self) -> bool {
        false
    }

    fn nimber(&mut self, game: &R, at: &R::Position, cx: &Context) -> Result<Option<Nimber>>;

    /// Whether the nimber is `value`. With 0, this is the outcome.
    fn has_nimber(
        &mut self,
        game: &R,
        at: &R::Position,
        value: &Nimber,
        cx: &Context,
    ) -> Result<Option<bool>> {
        Ok(self.nimber(game, at, cx)?.map(|nimber| nimber == *value))
    }

    fn remoteness(&mut self, _: &R, _: &R::Position, _: &Context) -> Result<Option<Remoteness>> {
        Ok(None)
    }

    /// As [`Impartial::known_moves_to`].
    fn moves_to(
        &mut self,
        _game: &R,
        _at: &R::Position,
        _value: &Nimber,
        _out: &mut Moves<R::Move>,
        _cx: &Context,
    ) -> Result<Listed> {
        Ok(Listed::Partly)
    }

    /// For positions that are rows of heaps, as [`Solver::p_count`](crate::Solver::p_count).
    fn p_count(&mut self, _: &R, _corner: &R::Position, _: &Context) -> Result<Option<BigUint>> {
        Ok(None)
    }

    /// The route itself, if its kit has further questions for it.
    fn as_any(&mut self) -> Option<&mut dyn Any> {
        None
    }
}

impl<R: Impartial> Plan<R> {
    pub(crate) fn route(route: impl NimberRoute<R> + 'static) -> Self {
        Self::through(InWords(route))
    }

    pub(crate) fn nimber_routes(&mut self) -> impl Iterator<Item = &mut dyn NimberRoute<R>> {
        self.routes.iter_mut().filter_map(|route| route.for_nimbers())
    }

    /// The first route of this type.
    pub(crate) fn find_route<N: Any>(&mut self) -> Option<&mut N> {
        self.nimber_routes().find_map(|route| route.as_any()?.downcast_mut())
    }
}

/// Puts nimbers into the words that the engine works with.
struct InWords<N>(N);

impl<R: Ruleset, N: NimberRoute<R>> Route<R, Nimbers> for InWords<N> {
    fn attach(&mut self, journal: &Journal<R::Position>) {
        self.0.attach(journal);
    }

    fn takes_parts(&self) -> bool {
        self.0.takes_parts()
    }

    fn value(
        &mut self,
        game: &R,
        at: &R::Position,
        theory: &mut Nimbers,
        cx: &Context,
    ) -> Result<Option<u64>> {
        self.0.nimber(game, at, cx)?.map(|nimber| theory.word(nimber)).transpose()
    }

    fn verdict(
        &mut self,
        game: &R,
        at: &R::Position,
        &stake: &u64,
        theory: &mut Nimbers,
        cx: &Context,
    ) -> Result<Option<bool>> {
        self.0.has_nimber(game, at, &theory.nimber(stake), cx)
    }

    fn remoteness(
        &mut self,
        game: &R,
        at: &R::Position,
        cx: &Context,
    ) -> Result<Option<Remoteness>> {
        self.0.remoteness(game, at, cx)
    }

    fn for_nimbers(&mut self) -> Option<&mut dyn NimberRoute<R>> {
        Some(&mut self.0)
    }
}
