//! An inner game with its tables, behind one type.

use crate::budget::Meter;
use crate::engine::impartial::{Context, Dispatch};
use crate::structures::Graph;
use crate::{Impartial, Nimber, Remoteness, Result};

/// A game that stands in for some parts of graphs. Questions are about the part last loaded.
pub(crate) trait Inner: Send {
    /// Takes up a part, given by its vertices in increasing order, or says that it cannot.
    fn load(&mut self, graph: &Graph, part: &[usize], meter: &Meter) -> Result<bool>;
    fn nimber(&mut self, cx: &Context) -> Result<Nimber>;
    fn has_nimber(&mut self, value: &Nimber, cx: &Context) -> Result<bool>;
    fn remoteness(&mut self, cx: &Context) -> Result<Remoteness>;
}

/// `place` gives the position of `game` that has the game tree of a part, if there is one.
pub(crate) fn embed<I, F>(game: I, place: F, cx: &Context) -> Box<dyn Inner>
where
    I: Impartial<Position: Default + Send> + Send + 'static,
    F: Fn(&Graph, &[usize], &Meter) -> Result<Option<I::Position>> + Send + 'static,
{
    Box::new(Embedded { dispatch: Dispatch::new(&game, cx), game, place, at: Default::default() })
}

struct Embedded<I: Impartial, F> {
    game: I,
    dispatch: Dispatch<I>,
    place: F,
    at: I::Position,
}

impl<I, F> Inner for Embedded<I, F>
where
    I: Impartial<Position: Send> + Send,
    F: Fn(&Graph, &[usize], &Meter) -> Result<Option<I::Position>> + Send,
{
    fn load(&mut self, graph: &Graph, part: &[usize], meter: &Meter) -> Result<bool> {
        Ok((self.place)(graph, part, meter)?.map(|at| self.at = at).is_some())
    }

    fn nimber(&mut self, cx: &Context) -> Result<Nimber> {
        self.dispatch.nimber(&self.game, &self.at, cx)
    }

    fn has_nimber(&mut self, value: &Nimber, cx: &Context) -> Result<bool> {
        self.dispatch.has_nimber(&self.game, &self.at, value, cx)
    }

    fn remoteness(&mut self, cx: &Context) -> Result<Remoteness> {
        self.dispatch.remoteness(&self.game, &self.at, cx)
    }
}
