//! Games in which a move changes one heap: their rules, dense tables and periods.

mod count;
mod heap_move;

pub use heap_move::HeapMove;
