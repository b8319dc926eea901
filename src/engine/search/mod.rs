//! Depth-first search for nimbers, on a stack of its own.
//!
//! There are two searches over one table. [`mex`] visits every position once. [`prune`] asks only
//! "is the nimber k?", and so skips most positions of a hard game.

mod crew;
mod keyed;
mod memo;
mod mex;
mod prune;

pub(crate) use crew::Spread;
pub(crate) use keyed::{KeyedSearch, Searcher, Tight};
use memo::Memo;

use super::impartial::{Context, Parts};
use super::table::Fact;
use crate::budget::Meter;
use crate::budget::MeteredMap;
use crate::{Convention, Error, Impartial, Outcome, Result};

const STACK: &str = "the search stack";

/// What a search is to find out about the nimber of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Exact,
    /// Whether it is this value, which is below [`Fact::REFUTABLE`].
    Is(u64),
}

impl Goal {
    #[inline]
    pub fn deciding(value: u64) -> Self {
        if value < Fact::REFUTABLE { Self::Is(value) } else { Self::Exact }
    }

    #[inline]
    fn is_met_by(self, fact: Fact) -> bool {
        fact.nimber().is_some() || matches!(self, Self::Is(value) if fact.refutes(value))
    }
}

/// A goal, and how to search for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Task {
    goal: Goal,
    convention: Convention,
    uses_theorems: bool,
    /// Whether exact nimbers are found by pruning too.
    is_pruned: bool,
}

impl Task {
    pub fn new(goal: Goal, is_pruned: bool, cx: &Context) -> Self {
        Self { goal, convention: cx.convention, uses_theorems: cx.uses_theorems, is_pruned }
    }

    /// Searches on one thread, in a table of whole positions.
    pub fn run_hashed<R: Impartial>(
        self,
        game: &R,
        at: &R::Position,
        table: &mut MeteredMap<R::Position, Fact>,
        meter: &Meter,
    ) -> Result<Fact> {
        self.run(game, at.clone(), table, meter)
    }

    fn run<R: Impartial, M: Memo<R>>(
        self,
        game: &R,
        at: R::Position,
        memo: &mut M,
        meter: &Meter,
    ) -> Result<Fact> {
        let node = memo.node(game, at);
        let fact = memo.get(&node);
        if self.goal.is_met_by(fact) {
            return Ok(fact);
        }
        let mut search = Search { game, memo, meter, task: self, nodes: 0 };
        match self.goal {
            Goal::Exact if !self.is_pruned => search.mex(node),
            _ => prune::search(search, node, fact),
        }
    }
}

/// What both searches work with.
struct Search<'a, R, M> {
    game: &'a R,
    memo: &'a mut M,
    meter: &'a Meter,
    task: Task,
    /// Positions expanded so far.
    nodes: u64,
}

impl<R: Impartial, M: Memo<R>> Search<'_, R, M> {
    /// Adds the parts of an option to `parts`, and returns the nimber that it has besides them.
    #[inline]
    fn split(&self, option: R::Position, parts: &mut Parts<R::Position>) -> u64 {
        parts.fill(self.game, option, self.task.convention, self.task.uses_theorems)
    }

    /// What theorems say of a part: its nimber, or else a fact that may be empty.
    #[inline]
    fn consult(&self, part: &R::Position) -> Result<Theorem> {
        if !self.task.uses_theorems {
            return Ok(Theorem::Fact(Fact::UNKNOWN));
        }
        let outcome = match self.task.convention {
            Convention::Misere => self.game.known_misere_outcome(part),
            Convention::Normal => match self.game.known_nimber(part) {
                None => self.game.known_outcome(part),
                Some(nimber) => {
                    let too_large = || Error::unsupported("a search adds no nimber above 64 bits");
                    return nimber.to_u64().map(Theorem::Nimber).ok_or_else(too_large);
                }
            },
        };
        let mut fact = Fact::UNKNOWN;
        match outcome {
            Some(Outcome::P) => return Ok(Theorem::Nimber(0)),
            Some(Outcome::N) => fact.refute(0),
            None => {}
        }
        Ok(Theorem::Fact(fact))
    }

    /// The nimber of a position with no move.
    #[inline]
    fn terminal(&self) -> u64 {
        u64::from(self.task.convention == Convention::Misere)
    }
}

enum Theorem {
    Nimber(u64),
    Fact(Fact),
}
