//! Solving a game as another one.

use std::sync::Arc;

use super::{Context, Dispatch, Route};
use crate::engine::journal::Journal;
use crate::{Impartial, Nimber, Remoteness, Result, Ruleset};

type Build<R, I> = dyn Fn(&R, &<R as Ruleset>::Position) -> Option<I> + Send;
type Map<I, From, To> = dyn Fn(&I, &From) -> Option<To> + Send + Sync;

/// The route of [`Plan::via`](crate::Plan::via) and [`Plan::via_with`](crate::Plan::via_with).
pub(super) struct Via<R: Ruleset, I: Impartial> {
    pub inner: Option<Inner<I>>,
    pub build: Box<Build<R, I>>,
    pub forth: Arc<Map<I, R::Position, I::Position>>,
    pub back: Arc<Map<I, I::Position, R::Position>>,
    pub journal: Option<Journal<R::Position>>,
}

pub(super) struct Inner<I: Impartial> {
    game: Arc<I>,
    dispatch: Option<Dispatch<I>>,
}

impl<I: Impartial> Inner<I> {
    pub fn new(game: I) -> Self {
        Self { game: Arc::new(game), dispatch: None }
    }
}

impl<R: Ruleset + 'static, I: Impartial + Send + Sync + 'static> Via<R, I> {
    /// Puts a question to the inner game, which is built afresh if it does not cover `at`.
    fn ask<T>(
        &mut self,
        game: &R,
        at: &R::Position,
        cx: &Context,
        question: impl FnOnce(&mut Dispatch<I>, &I, &I::Position) -> Result<T>,
    ) -> Result<Option<T>> {
        let mut image = self.inner.as_ref().and_then(|inner| (self.forth)(&inner.game, at));
        if image.is_none()
            && let Some(game) = (self.build)(game, at)
        {
            image = (self.forth)(&game, at);
            self.inner = Some(Inner::new(game));
        }
        let (Some(Inner { game, dispatch }), Some(image)) = (&mut self.inner, image) else {
            return Ok(None);
        };
        let dispatch = dispatch.get_or_insert_with(|| {
            let mut dispatch = Dispatch::new(&**game, cx);
            if let Some(journal) = &self.journal {
                let (forth, back) = (Arc::clone(&self.forth), Arc::clone(&self.back));
                let (one, other) = (Arc::clone(game), Arc::clone(game));
                let forth = move |at: &R::Position| Ok(forth(&one, at));
                dispatch.attach(journal.through(forth, move |at| back(&other, at)));
            }
            dispatch
        });
        question(dispatch, game, &image).map(Some)
    }
}

impl<R, I> Route<R> for Via<R, I>
where
    R: Ruleset + 'static,
    I: Impartial<Position: Send> + Send + Sync + 'static,
{
    fn attach(&mut self, journal: &Journal<R::Position>) {
        self.journal = Some(journal.clone());
    }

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
