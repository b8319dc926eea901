//! Solving a game as another one.

use super::{Context, Dispatch, Route};
use crate::{Impartial, Nimber, Remoteness, Result, Ruleset};

/// The route of [`Plan::via`](crate::Plan::via) and [`Plan::via_with`](crate::Plan::via_with).
pub(super) struct Via<I: Impartial, B, F> {
    inner: Option<Inner<I>>,
    build: B,
    map: F,
}

struct Inner<I: Impartial> {
    game: I,
    dispatch: Option<Dispatch<I>>,
}

impl<I: Impartial, B, F> Via<I, B, F> {
    pub fn new(game: Option<I>, build: B, map: F) -> Self {
        Self { inner: game.map(|game| Inner { game, dispatch: None }), build, map }
    }

    /// Puts a question to the inner game, which is built afresh if it does not cover `at`.
    fn ask<R: Ruleset, T>(
        &mut self,
        game: &R,
        at: &R::Position,
        cx: &Context,
        question: impl FnOnce(&mut Dispatch<I>, &I, &I::Position) -> Result<T>,
    ) -> Result<Option<T>>
    where
        B: Fn(&R, &R::Position) -> Option<I>,
        F: Fn(&I, &R::Position) -> Option<I::Position>,
    {
        let mut image = self.inner.as_ref().and_then(|inner| (self.map)(&inner.game, at));
        if image.is_none()
            && let Some(game) = (self.build)(game, at)
        {
            image = (self.map)(&game, at);
            self.inner = Some(Inner { game, dispatch: None });
        }
        let (Some(Inner { game, dispatch }), Some(image)) = (&mut self.inner, image) else {
            return Ok(None);
        };
        question(dispatch.get_or_insert_with(|| Dispatch::new(game, cx)), game, &image).map(Some)
    }
}

impl<R, I, B, F> Route<R> for Via<I, B, F>
where
    R: Ruleset,
    I: Impartial<Position: Send> + Send,
    B: Fn(&R, &R::Position) -> Option<I> + Send,
    F: Fn(&I, &R::Position) -> Option<I::Position> + Send,
{
    fn nimber(&mut self, game: &R, at: &R::Position, cx: &Context) -> Result<Option<Nimber>> {
        self.ask(game, at, cx, |dispatch, inner, at| dispatch.nimber(inner, at, cx))
    }

    fn has_nimber(
        &mut self,
        game: &R,
        at: &R::Position,
        value: &Nimber,
        cx: &Context,
    ) -> Result<Option<bool>> {
        self.ask(game, at, cx, |dispatch, inner, at| dispatch.has_nimber(inner, at, value, cx))
    }

    fn remoteness(
        &mut self,
        game: &R,
        at: &R::Position,
        cx: &Context,
    ) -> Result<Option<Remoteness>> {
        self.ask(game, at, cx, |dispatch, inner, at| dispatch.remoteness(inner, at, cx))
    }
}
