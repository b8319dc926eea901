//! Positional games: two players claim the elements of a [`Hypergraph`].
//!
//! [`Rules`] names a game, and answers who wins it, in how many rounds and with what score, by a
//! theorem if one applies. [`PositionalGame`] is the same game as a ruleset for
//! [`Minimax`](crate::Minimax), which gives moves, lines of play and strategies.
//!
//! ```
//! use grundy::Budget;
//! use grundy::positional::{Bias, Hypergraph, Rules, Winner};
//!
//! let (board, budget) = (Hypergraph::mnk(3, 3, 3)?, Budget::new());
//! assert_eq!(Rules::MakerMaker.winner(&board, &budget)?, Winner::Draw);
//! assert_eq!(Rules::MakerBreaker(Bias::FAIR).rounds(&board, &budget)?, Some(4));
//! # Ok::<(), grundy::Error>(())
//! ```

mod claiming;
mod claims;
mod game;
mod live;
mod offering;
mod questions;
mod rules;
mod symmetry;
mod theorems;
mod tic_tac_toe;
mod unbounded;

pub use crate::structures::Hypergraph;
pub use claims::{Claims, PositionalMove};
pub use game::{Aim, PositionalGame};
pub use rules::{Bias, Rules, Winner};
pub use tic_tac_toe::TicTacToe;
