//! Games made from closures and from other games.

mod fn_game;
mod sum;

pub use fn_game::FnGame;
pub use sum::{Sum, SumMove};
