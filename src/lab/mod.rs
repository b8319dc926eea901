//! Tools for any game.

mod certificate;
#[cfg(feature = "checkpoint")]
mod checkpoint;
mod conjecture;
#[cfg(feature = "checkpoint")]
mod encoding;
mod explain;
#[cfg(feature = "checkpoint")]
mod file;
mod laws;

pub use certificate::{Certificate, Claim};
#[cfg(feature = "checkpoint")]
pub use checkpoint::Checkpoint;
pub use conjecture::Finding;
pub use explain::{ExplainedOption, ExplainedPart, Explanation};
pub use laws::{Law, LawReport};
