//! Asking the catalog.

use std::fmt::{self, Display};

use super::Request;
use crate::{Budget, Result};

/// A question about a named ruleset, which can be put to any number of positions.
///
/// ```
/// # use grundy::{Budget, catalog::Query};
/// let query = Query::new("nim", "outcome").with_budget(Budget::new().threads(1));
/// assert_eq!(query.ask("1 2 3")?.as_str(), "P");
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Query {
    ruleset: String,
    question: String,
    budget: Budget,
}

impl Query {
    /// A query with the default budget. The text is read when it is asked.
    pub fn new(ruleset: impl Into<String>, question: impl Into<String>) -> Self {
        Self { ruleset: ruleset.into(), question: question.into(), budget: Budget::new() }
    }

    /// Sets the memory, time and threads for each position.
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The answer for one position.
    pub fn ask(&self, position: &str) -> Result<Answer> {
        let request = Request::read(&self.ruleset, position, &self.question, &self.budget)?;
        (request.entry.answer)(&request)
    }
}

/// What the catalog answers: one line of text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Answer(String);

impl Answer {
    pub(super) fn of(value: impl Display) -> Self {
        Self(value.to_string())
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
