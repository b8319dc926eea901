//! Games in which a move changes one heap: their rules, dense tables and periods.

// First, as the reference lists methods in the order of their modules.
mod sequence;

mod all_but;
mod closure;
mod code;
mod count;
mod description;
mod entailing;
#[cfg(feature = "heap")]
mod family;
mod game;
mod heap_move;
mod kernel;
pub(crate) mod kinds;
mod lanes;
mod misere;
mod nimbers;
#[cfg(feature = "heap")]
mod partizan;
mod plain;
mod quotient;
mod reach;
mod repeat;
mod route;
mod sieve;
#[cfg(feature = "heap")]
mod subtraction_family;
mod table;

pub use closure::HeapOptions;
pub use code::Leave;
pub(crate) use description::Description;
pub use entailing::{EntailingHeapOptions, EntailingHeaps};
pub use game::HeapGame;
pub use heap_move::HeapMove;
pub use kernel::SparseSpace;
pub(crate) use nimbers::NimberList;
#[cfg(feature = "heap")]
pub use partizan::PartizanHeapGame;
pub use quotient::{MisereClass, MisereQuotient, Presentation};
pub(crate) use repeat::Repeat;
#[cfg(feature = "heap")]
pub use subtraction_family::{PeriodSums, SubtractionFamily};
#[cfg(any(feature = "graph", feature = "board"))]
pub(crate) use table::GUY_SMITH;
pub(crate) use table::HeapTable;
