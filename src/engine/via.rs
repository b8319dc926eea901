//! Solving a game as another one.

use std::sync::Arc;

use super::theory::{Stakes, Theory};
use super::{Context, Engine, Route};
use crate::budget::Meter;
use crate::journal::Journal;
use crate::{Remoteness, Result, Ruleset};

type Build<R, I> = dyn Fn(&R, &<R as Ruleset>::Position, &Meter) -> Result<Option<I>> + Send;
type Choose<R> = dyn Fn(&<R as Ruleset>::Position) -> Option<usize> + Send;
type Map<I, From, To> = dyn Fn(&I, &From) -> Option<To> + Send + Sync;

/// The route of [`Plan::via`](crate::Plan::via) and [`Plan::via_with`](crate::Plan::via_with).
pub(super) struct Via<R: Ruleset, I: Ruleset, T: Stakes> {
    /// One, unless there is a choice.
    pub inners: Vec<Option<Inner<I, T>>>,
    pub choose: Option<Box<Choose<R>>>,
    pub build: Option<Box<Build<R, I>>>,
    pub forth: Arc<Map<I, R::Position, I::Position>>,
    pub back: Arc<Map<I, I::Position, R::Position>>,
    pub journal: Option<Journal<R::Position>>,
}

pub(super) struct Inner<I: Ruleset, T: Stakes> {
    game: Arc<I>,
    engine: Option<Engine<I, T>>,
}

impl<I: Ruleset, T: Stakes> Inner<I, T> {
    pub fn new(game: I) -> Self {
        Self { game: Arc::new(game), engine: None }
    }
}

impl<R: Ruleset + 'static, I: Ruleset + Send + Sync + 'static, T: Theory<I>> Via<R, I, T> {
    /// Puts a question to the inner game, which is built afresh if it does not cover `at`.
    fn ask<A>(
        &mut self,
        game: &R,
        at: &R::Position,
        cx: &Context,
        question: impl FnOnce(&mut Engine<I, T>, &I, &I::Position) -> Result<A>,
    ) -> Result<Option<A>> {
        let Some(place) = self.choose.as_ref().map_or(Some(0), |choose| choose(at)) else {
            return Ok(None);
        };
        self.inners.resize_with(self.inners.len().max(place + 1), || None);
        let inner = &mut self.inners[place];
        let mut image = inner.as_ref().and_then(|inner| (self.forth)(&inner.game, at));
        if image.is_none()
            && let Some(build) = &self.build
            && let Some(game) = build(game, at, &cx.meter)?
        {
            image = (self.forth)(&game, at);
            *inner = Some(Inner::new(game));
        }
        let (Some(Inner { game, engine }), Some(image)) = (inner, image) else {
            return Ok(None);
        };
        let engine = engine.get_or_insert_with(|| {
            let journal = self.journal.as_ref().map(|journal| {
                let (forth, back) = (Arc::clone(&self.forth), Arc::clone(&self.back));
                let (one, other) = (Arc::clone(game), Arc::clone(game));
                journal.through(move |at| Ok(forth(&one, at)), move |at| back(&other, at))
            });
            Engine::new(&**game, journal, cx)
        });
        question(engine, game, &image).map(Some)
    }
}

impl<R, I, T> Route<R, T> for Via<R, I, T>
where
    R: Ruleset + 'static,
    I: Ruleset<Position: Send> + Send + Sync + 'static,
    T: Theory<I>,
{
    fn attach(&mut self, journal: &Journal<R::Position>) {
        self.journal = Some(journal.clone());
    }

    fn takes_parts(&self) -> bool {
        self.build.is_none() || self.choose.is_some()
    }

    fn value(
        &mut self,
        game: &R,
        at: &R::Position,
        theory: &mut T,
        cx: &Context,
    ) -> Result<Option<T::Value>> {
        self.ask(game, at, cx, |engine, inner, at| engine.value(inner, at, theory, cx))
    }

    fn verdict(
        &mut self,
        game: &R,
        at: &R::Position,
        stake: &T::Stake,
        theory: &mut T,
        cx: &Context,
    ) -> Result<Option<T::Verdict>> {
        self.ask(game, at, cx, |engine, inner, at| engine.verdict(inner, at, stake, theory, cx))
    }

    fn remoteness(
        &mut self,
        game: &R,
        at: &R::Position,
        cx: &Context,
    ) -> Result<Option<Remoteness>> {
        self.ask(game, at, cx, |engine, inner, at| T::remoteness(engine, inner, at, cx))
            .map(Option::flatten)
    }
}
