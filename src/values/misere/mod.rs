//! Impartial games in misère play: canonical forms and the genus.

mod forms;
mod genus;
mod value;

pub(crate) use forms::{FormId, MisereForms};
pub use genus::Genus;
pub use value::MisereValue;
