//! The length of best play.

use super::natural::{Natural, natural_wrapper};

/// The number of moves played when the winner hurries and the loser stalls. It may have any size.
///
/// In normal play it is even exactly at the P-positions, and in misère play it is odd there.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Remoteness(Natural);

natural_wrapper!(Remoteness);
