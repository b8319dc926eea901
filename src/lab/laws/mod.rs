//! Testing what a ruleset claims about itself against plain search.

mod impartial;
mod minimax;
mod partizan;
mod plain;

use std::fmt::{self, Debug, Display};

/// A promise that a ruleset makes to the solvers, by the method that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Law {
    /// [`check`](crate::Ruleset::check) accepts every position that play reaches, and its canonical one.
    Check,
    /// [`is_legal`](crate::Ruleset::is_legal) accepts just the moves that are listed.
    IsLegal,
    /// [`canonical`](crate::Ruleset::canonical) keeps the game tree, or in a game for points the value.
    Canonical,
    /// `split` gives parts that add up to the position.
    Split,
    /// `reduce` gives parts that add up to the same value.
    Reduce,
    /// The `known_*` methods are right.
    Theorem,
    /// The plan, with its keys, ranking or inner game, changes no answer. Nor does a search that
    /// uses all the other methods together.
    Plan,
    /// [`negative`](crate::Partizan::negative) exchanges the roles of the players.
    Negative,
    /// `candidate_moves` lists only legal moves, and enough of them to keep the value.
    CandidateMoves,
    /// There is a move until [`turn`](crate::TurnBased::turn) says that the game is over.
    Turn,
}

/// What [`check_laws`](crate::Solver::check_laws) found. It prints as one sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum LawReport<P> {
    /// No law is broken.
    #[non_exhaustive]
    Holds {
        /// How many positions were tested.
        positions: u64,
    },
    /// A law is broken here, and at no position that play reaches from here.
    #[non_exhaustive]
    Fails {
        /// Which one.
        law: Law,
        /// Where.
        at: P,
        /// What the ruleset says, and what plain search finds.
        details: String,
    },
}

impl<P> LawReport<P> {
    /// Whether no law is broken.
    pub fn holds(&self) -> bool {
        matches!(self, Self::Holds { .. })
    }
}

impl<P: Debug> Display for LawReport<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Holds { positions } => write!(f, "every law holds on {positions} positions"),
            Self::Fails { at, details, .. } => write!(f, "at {at:?}, {details}"),
        }
    }
}

/// Why the test of a position stopped.
enum Stop {
    Broken(Law, String),
    Failed(crate::Error),
}

impl From<crate::Error> for Stop {
    fn from(error: crate::Error) -> Self {
        Self::Failed(error)
    }
}

impl Law {
    /// Compares what `method` says with the truth.
    fn compare<T: PartialEq + Display>(
        self,
        method: &str,
        claimed: T,
        found: T,
    ) -> Result<(), Stop> {
        if claimed == found {
            return Ok(());
        }
        Err(Stop::Broken(self, format!("{method} gives {claimed}, but plain search finds {found}")))
    }

    fn require(self, holds: bool, details: impl FnOnce() -> String) -> Result<(), Stop> {
        if holds { Ok(()) } else { Err(Stop::Broken(self, details())) }
    }

    /// Refuses a candidate that is not among the moves.
    fn require_legal<M: PartialEq + Debug>(candidates: &[M], moves: &[M]) -> Result<(), Stop> {
        candidates.iter().try_for_each(|mv| {
            let details = || format!("`candidate_moves` lists {mv:?}, but `moves` omits it");
            Self::CandidateMoves.require(moves.contains(mv), details)
        })
    }

    /// An error from a method breaks its law, unless the budget is to blame.
    fn blame<T>(self, method: &str, result: crate::Result<T>) -> Result<T, Stop> {
        result.map_err(|error| match error.is_budget() {
            true => Stop::Failed(error),
            false => Stop::Broken(self, format!("{method} fails: {error}")),
        })
    }
}

/// Tests each position in turn, until one breaks a law.
fn report<P>(
    positions: Vec<P>,
    mut test: impl FnMut(&P) -> Result<(), Stop>,
) -> crate::Result<LawReport<P>> {
    let count = positions.len() as u64;
    for at in positions {
        match test(&at) {
            Ok(()) => {}
            Err(Stop::Broken(law, details)) => return Ok(LawReport::Fails { law, at, details }),
            Err(Stop::Failed(error)) => return Err(error),
        }
    }
    Ok(LawReport::Holds { positions: count })
}
