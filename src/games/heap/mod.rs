//! Games on heaps of tokens. Every position is a [`Heaps`].

mod additive;
mod candy_nim;
mod fibonacci_nim;
mod invariant;
mod named;
mod nim;
mod row_moves;
mod several;
mod splitting;
mod subtraction;
mod wythoff;

pub use crate::engine::heap::{HeapGame, HeapMove, HeapOptions, Leave, SparseSpace};
pub use crate::structures::Heaps;
pub use additive::AdditiveSet;
pub use candy_nim::CandyNim;
pub use fibonacci_nim::{FibonacciHeap, FibonacciNim};
pub use invariant::Invariant;
pub use nim::Nim;
pub use several::{ExactNim, ExactSlowNim, KHeapWythoff, MooreNim};
pub use several::{SetNim, ShrinkingCircularNim, SlowNim};
pub use splitting::{Grundy, Hexadecimal, Octal};
pub use subtraction::{AllBut, SinkSubtraction, SubtractPrimes, SubtractSquares, Subtraction};
pub use wythoff::{Beam, Gdwn, PredictedBeam, Survey, UpperPair, UpperPairs};
pub use wythoff::{BlockingWythoff, LinearNimhoff, Splythoff, TranslatedWythoff, Wythoff};
