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
use super::journal::{AsImpartial, Cost, Journal};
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
    pub fn is_met_by(self, fact: Fact) -> bool {
        fact.nimber().is_some() || matches!(self, Self::Is(value) if fact.refutes(value))
    }
}

/// A goal, and how to search for it.
pub(crate) struct Task<'a, P> {
    pub journal: Option<&'a Journal<P>>,
    /// Whether the table has yet to learn what the journal holds.
    pub is_behind: bool,
    goal: Goal,
    convention: Convention,
    uses_theorems: bool,
    /// Whether exact nimbers are found by pruning too.
    pub is_pruned: bool,
}

impl<P> Clone for Task<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Task<'_, P> {}

impl<P: Clone> Task<'_, P> {
    pub fn new(goal: Goal, cx: &Context) -> Self {
        let Context { convention, uses_theorems, .. } = *cx;
        Self { journal: None, is_behind: false, goal, convention, uses_theorems, is_pruned: false }
    }

    /// Brings a table up to date with the journal.
    fn catch_up<R, M>(self, game: &R, memo: &mut M, meter: &Meter) -> Result<()>
    where
        R: Impartial<Position = P>,
        M: Memo<R>,
    {
        let Some(journal) = self.journal.filter(|_| self.is_behind) else { return Ok(()) };
        journal.replay(Cost(0), meter, &mut |at, known, cost| {
            game.check(&at)?;
            let node = memo.node(game, at);
            let fact = memo.get(&node).merge(Fact::from_record(&known, cost));
            memo.put(game, node, fact)
        })
    }

    /// Searches on one thread, in a table of whole positions.
    pub fn run_hashed<R: Impartial<Position = P>>(
        self,
        game: &R,
        at: &R::Position,
        table: &mut MeteredMap<R::Position, Fact>,
        meter: &Meter,
    ) -> Result<Fact> {
        self.catch_up(game, table, meter)?;
        self.run(game, at.clone(), table, meter)
    }

    fn run<R: Impartial<Position = P>, M: Memo<R>>(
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
struct Search<'a, R: Impartial, M> {
    game: &'a R,
    memo: &'a mut M,
    meter: &'a Meter,
    task: Task<'a, R::Position>,
    /// Positions expanded so far.
    nodes: u64,
}

impl<R: Impartial, M: Memo<R>> Search<'_, R, M> {
    /// Stores what was found out, and records it if it cost enough.
    #[inline]
    fn store(&mut self, node: M::Node, fact: Fact) -> Result<()> {
        if let Some(journal) = self.task.journal
            && journal.wants(fact.cost())
        {
            journal.record(M::position(&node), fact.to_known(), fact.cost())?;
            journal.fingerprint(&AsImpartial(self.game));
        }
        self.memo.put(self.game, node, fact)
    }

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
