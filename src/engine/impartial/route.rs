//! The back ends that a plan can hold.

use num_bigint::BigUint;

use super::Listed;
use crate::budget::Meter;
use crate::engine::journal::Journal;
use crate::kit::heap::{HeapGame, HeapTable};
use crate::{Budget, Convention, Moves, Nimber, Remoteness, Result, Ruleset};

/// The settings of a solver. They stay the same for as long as its routes live.
#[derive(Clone, Debug)]
pub(crate) struct Context {
    pub meter: Meter,
    pub convention: Convention,
    pub uses_theorems: bool,
    pub uses_plan: bool,
}

impl Context {
    /// Normal play, with plans, and with theorems if the budget allows them.
    pub fn new(budget: &Budget) -> Self {
        let meter = Meter::new(budget);
        let uses_theorems = budget.uses_theorems();
        Self { meter, convention: Convention::Normal, uses_theorems, uses_plan: true }
    }
}

/// A way to answer some questions about some positions. `None` passes the question on to the next
/// route, and at last to search. Answers are in the convention of the context.
pub(crate) trait Route<R: Ruleset>: Send {
    /// Lets the route keep its progress in a checkpoint, if it can.
    fn attach(&mut self, _: &Journal<R::Position>) {}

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

    /// As [`Impartial::known_moves_to`](crate::Impartial::known_moves_to).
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

    /// The rule that the table of single heaps follows, if this route is one.
    fn heap_game(&self) -> Option<&HeapGame> {
        None
    }

    /// The table of single heaps, if this route is one.
    fn heap_table(&mut self, _: &Context) -> Option<&mut HeapTable> {
        None
    }

    /// For positions that are rows of heaps, as [`Solver::p_count`](crate::Solver::p_count).
    fn p_count(&mut self, _: &R, _corner: &R::Position, _: &Context) -> Result<Option<BigUint>> {
        Ok(None)
    }
}
