//! Short partizan games in canonical form.
//!
//! A [`PartizanValue`] is a frozen table. All arithmetic thaws its operands into an [`Arena`], where
//! equal games have equal ids. Nothing here recurses, so a value may have any depth.

mod arena;
mod arithmetic;
mod canonical;
mod frozen;
mod link;
mod list;
mod order;
mod print;
mod side;
mod simple;
#[cfg(feature = "serde")]
mod stored;
mod thermograph;
mod transforms;
mod uptimal;
mod value;

use arena::Options;
pub(crate) use arena::{Arena, Id};
pub(crate) use link::Link;
pub(crate) use list::FormList;
pub use side::{PartizanOutcome, Side};
pub(crate) use simple::Simple;
pub use thermograph::{Thermograph, WallCorner};
pub use value::PartizanValue;
