//! What a solver has established about one position.

use std::fmt;

use super::Nimber;

/// What is known about a position: the unit that a checkpoint stores.
// Files hold the number of each variant, so new ones go last.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Known {
    /// This is its nimber.
    Nimber(Nimber),
    /// Its nimber is none of these. With 0 among them, it is an N-position.
    NimberIsNot(Vec<Nimber>),
}

impl Known {
    /// Whether the two cannot both hold of one position.
    pub fn contradicts(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Nimber(a), Self::Nimber(b)) => a != b,
            (Self::Nimber(nimber), Self::NimberIsNot(refuted))
            | (Self::NimberIsNot(refuted), Self::Nimber(nimber)) => refuted.contains(nimber),
            _ => false,
        }
    }

    /// Takes in what `other` adds, if one value can say both.
    #[cfg(feature = "checkpoint")]
    pub(crate) fn absorb(&mut self, other: &Self) -> bool {
        match (&mut *self, other) {
            (Self::NimberIsNot(ours), Self::NimberIsNot(theirs)) => {
                ours.extend_from_slice(theirs);
                ours.sort();
                ours.dedup();
            }
            (Self::NimberIsNot(_), Self::Nimber(_)) => *self = other.clone(),
            (Self::Nimber(_), Self::NimberIsNot(_)) => {}
            _ => return self == other,
        }
        true
    }
}

impl fmt::Display for Known {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nimber(nimber) => write!(f, "nimber {nimber}"),
            Self::NimberIsNot(refuted) => {
                f.write_str("nimber not")?;
                refuted.iter().try_for_each(|nimber| write!(f, " {nimber}"))
            }
        }
    }
}
