//! The name under which results about a game are stored.

use std::fmt::{self, Display};
use std::sync::Arc;

use crate::structures::joined;
use crate::{Error, Result, Ruleset};

/// The fingerprint of a game: a text that no game with other rules has.
///
/// Checkpoints and certificates carry it, so that they are never used for another game. The games of
/// this crate have one that never changes, with their parameters or graph in it. For your own, see
/// [`Ruleset::id`](crate::Ruleset::id).
#[derive(Clone, PartialEq, Eq, Hash)]
#[doc(alias = "fingerprint")]
pub struct GameId(Arc<str>);

impl GameId {
    /// The id with this text. Put every parameter in it, and change it when the rules change.
    pub fn new(text: impl Display) -> Self {
        Self(text.to_string().into())
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn of(game: &impl Ruleset) -> Result<Self> {
        game.id().ok_or_else(|| {
            Error::unsupported(
                "the game has no id to store results under: implement `Ruleset::id`, or call `named` \
                 on a game made from a closure",
            )
        })
    }

    /// An id such as `subtraction(2,4,7)`.
    pub(crate) fn call(name: &str, parameters: impl IntoIterator<Item = impl Display>) -> Self {
        Self::new(format_args!("{name}({})", joined(parameters, ",")))
    }

    /// The id of a game that is made of others, if each of them has one.
    pub(crate) fn of_parts<const N: usize>(name: &str, parts: [Option<Self>; N]) -> Option<Self> {
        let parts = parts.into_iter().map(|part| Some(part?.as_parameter()));
        Some(Self::call(name, parts.collect::<Option<Vec<_>>>()?))
    }

    /// A user's id may be any text, so it is quoted if it could pass for several parameters.
    fn as_parameter(&self) -> String {
        let depth = self.0.chars().try_fold(0usize, |depth, sign| match sign {
            '(' => Some(depth + 1),
            ')' => depth.checked_sub(1),
            '"' => None,
            _ => (sign != ',' || depth > 0).then_some(depth),
        });
        match depth {
            Some(0) => self.to_string(),
            _ => format!("\"{}\"", self.0.replace('"', "\"\"")),
        }
    }
}

crate::stored::stored_as!(GameId => String, |id| id.as_str().into(), |text| Ok(Self(text.into())));

impl Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

// An id may hold a whole graph, so messages show only its beginning.
impl fmt::Debug for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.char_indices().nth(80) {
            Some((end, _)) => write!(f, "{:?}...", &self.0[..end]),
            None => write!(f, "{:?}", self.0),
        }
    }
}
