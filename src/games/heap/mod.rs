//! Games on heaps of tokens. Nearly every position is a [`Heaps`].
//!
//! | Type | A move |
//! |---|---|
//! | [`Nim`], [`CandyNim`] | takes any amount from one heap |
//! | [`Subtraction`], [`SinkSubtraction`], [`AdditiveSet`] | takes one of a few amounts |
//! | [`AllBut`], [`SubtractSquares`], [`SubtractPrimes`] | takes one of endlessly many amounts |
//! | [`FibonacciNim`] | takes at most twice what the last move took |
//! | [`Octal`], [`Hexadecimal`], [`Grundy`] | may split a heap |
//! | [`HeapGame`] | changes one heap, by rules of your own |
//! | [`HeapKinds`] | does that where heaps are of several kinds |
//! | [`PartizanHeapGame`] | follows one such game for Left, and another for Right |
//! | [`MooreNim`], [`ExactNim`] | lowers at most, or exactly, *k* heaps |
//! | [`SlowNim`], [`ExactSlowNim`] | takes one token from each of several heaps |
//! | [`SetNim`], [`ShrinkingCircularNim`] | takes from the heaps of one set, such as neighbours on a circle |
//! | [`Wythoff`], [`KHeapWythoff`] | may take the same amount from every heap |
//! | [`TranslatedWythoff`], [`Splythoff`], [`BlockingWythoff`] | is Wythoff's, with limits, splits or blocks |
//! | [`Gdwn`], [`LinearNimhoff`] | takes a multiple of a vector from two heaps |
//! | [`Euclid`] | takes a multiple of one heap from the other |
//! | [`Turning`] | turns over coins of a row, each head of which plays as a heap |
//! | [`InvariantGame`], [`AutomatonGame`] | adds one of a list of vectors |
//! | [`VectorGame`] | takes a vector from several heaps, by rules of your own |
//! | [`Linear`] | follows linear rules of your own, from which theorems are [proved](crate::prove) |
//!
//! A [`SubtractionFamily`] solves many small games at once, and a [`MisereQuotient`] all misère sums of one.
//!
//! The classical take-and-break games are named by their [`Octal`] codes: Kayles is `0.77`, Dawson's
//! Kayles `0.07`, Dawson's Chess `0.137`, Officers `0.6` and Treblecross `0.007`.
//!
//! ```
//! use grundy::Solver;
//! use grundy::heap::{Heaps, Octal};
//!
//! let mut kayles = Solver::new(Octal::new("0.77")?);
//! assert_eq!(kayles.nimber(&Heaps::from([4, 5]))?, 1 ^ 4);
//!
//! // Dawson's Chess on n is Dawson's Kayles on n + 1.
//! let mut dawsons_chess = Solver::new(Octal::new("0.137")?);
//! let mut dawsons_kayles = Solver::new(Octal::new("0.07")?);
//! assert_eq!(dawsons_chess.nimber(&99.into())?, dawsons_kayles.nimber(&100.into())?);
//! assert_eq!(dawsons_chess.period()?.period(), 34);
//! # Ok::<(), grundy::Error>(())
//! ```

mod additive;
mod automaton;
mod candy_nim;
mod euclid;
mod fibonacci_nim;
mod invariant;
mod named;
mod nim;
mod row_moves;
mod several;
mod splitting;
mod subtraction;
mod turning;
mod wythoff;

pub use crate::kit::heap::kinds::{HeapKinds, KindHeap, KindMove, KindOptions};
pub use crate::kit::heap::{EntailingHeapOptions, EntailingHeaps};
pub use crate::kit::heap::{HeapGame, HeapMove, HeapOptions, Leave, PartizanHeapGame, SparseSpace};
pub use crate::kit::heap::{MisereClass, MisereQuotient, Presentation};
pub use crate::kit::heap::{PeriodSums, SubtractionFamily};
#[cfg(feature = "prove")]
pub use crate::kit::vector::Linear;
pub use crate::kit::vector::{NimberTable, VectorGame, VectorOptions};
pub use crate::structures::Heaps;
pub use additive::AdditiveSet;
pub use automaton::AutomatonGame;
pub use candy_nim::CandyNim;
pub use euclid::Euclid;
pub use fibonacci_nim::{FibonacciNim, FibonacciNimHeap};
pub use invariant::InvariantGame;
pub use nim::Nim;
pub use several::{ExactNim, ExactSlowNim, KHeapWythoff, MooreNim};
pub use several::{SetNim, ShrinkingCircularNim, SlowNim};
pub use splitting::{Grundy, Hexadecimal, Octal};
pub use subtraction::{AllBut, SinkSubtraction, SubtractPrimes, SubtractSquares, Subtraction};
pub use turning::{CoinRow, CoinTurn, TurnShape, Turning};
pub use wythoff::{BeamSurvey, Gdwn, ObservedBeam, PredictedBeam, UpperPair, UpperPairs};
pub use wythoff::{BlockingWythoff, LinearNimhoff, Splythoff, TranslatedWythoff, Wythoff};
