//! The length of best play.

use super::Convention;
use super::natural::{Natural, natural_wrapper};

/// The number of moves played when the winner hurries and the loser stalls. It may have any size.
///
/// In normal play it is even exactly at the P-positions, and in misère play it is odd there.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Remoteness(Natural);

natural_wrapper!(Remoteness);

impl Remoteness {
    /// The remoteness of a position whose options have these: the quickest win, or else the longest loss.
    pub(crate) fn after(options: impl Iterator<Item = u64> + Clone, convention: Convention) -> u64 {
        let wins = options
            .clone()
            .filter(|length| length % 2 == u64::from(convention == Convention::Misere));
        wins.min().or_else(|| options.max()).map_or(0, |length| length + 1)
    }
}
