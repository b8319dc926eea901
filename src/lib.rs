//! Exact nimbers, outcomes, winning moves, periods and values of combinatorial games.
//!
//! This page is the short tour. The [`guide`] follows one new game from an idea to a checked result.
//!
//! # Name a game
//!
//! A *ruleset* is a value, and a solver answers questions about its positions. The plain call takes
//! the best method that the ruleset has: a theorem, a proved period, a flat table or a pruned search.
//!
//! ```
//! use grundy::graph::{Graph, NodeKayles};
//! use grundy::heap::Octal;
//! use grundy::Solver;
//!
//! let mut kayles = Solver::new(Octal::new("0.77")?);
//! assert_eq!(kayles.nimber(&27.into())?, 8);
//! assert_eq!(kayles.period()?.period(), 12);
//!
//! let game = NodeKayles::new(&Graph::grid(5, 6));
//! let start = game.start();
//! let mut solver = Solver::new(game);
//! assert_eq!(solver.nimber(&start)?, 3);
//! assert!(solver.winning_move(&start)?.is_some());
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! The games are in the modules below, a family to each, and [`catalog`] finds them by name.
//!
//! # Define a game
//!
//! | Your game | Write |
//! |---|---|
//! | changes one heap, and may split it | a closure for [`heap::HeapGame`], or for [`heap::HeapKinds`] |
//! | takes from a fixed number of heaps | vectors for [`heap::VectorGame`] |
//! | removes fixed sets of vertices from one graph | a list for [`graph::PickGame`] or [`graph::PartizanPickGame`] |
//! | deletes, marks or cuts in any graph | a closure for [`graph::GraphGame`] or [`graph::PartizanGraphGame`] |
//! | deletes from a poset, or goes down a lattice | a closure for [`poset::PosetFnGame`] or [`poset::LatticeGame`] |
//! | places shapes or moves pieces on a board | patterns for [`board::BoardGame`] |
//! | replaces some numbers by others | rules for [`zeckendorf::RewriteGame`] |
//! | has positions of any other type | a closure for [`FnGame`] |
//! | gives Left and Right different moves | a closure for [`PartizanFnGame`] |
//! | has named moves, symmetries, sums or theorems | [`Ruleset`], and one trait from the next table |
//! | is made of other games | [`Sum`], [`OrdinalSum`], [`WithPass`], [`compound`] |
//!
//! ```
//! use grundy::heap::VectorGame;
//! use grundy::{FnGame, Solver};
//!
//! // Wythoff's queen, which stops near the corner.
//! let queen = VectorGame::new().rays([[1, 0], [0, 1], [1, 1]]).ends_at(|[x, y]| x + y <= 2);
//! assert_eq!(Solver::new(queen).nimber_table([40, 40])?.get([40, 40]), Some(29));
//!
//! // Take one token, or leave half of them.
//! let game = FnGame::new(|&n: &u64| if n == 0 { vec![] } else { vec![n - 1, n / 2] });
//! assert_eq!(Solver::new(game).p_positions(0..12)?, [0, 2, 6, 8, 10]);
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! The first seven derive parts, symmetries and tables from the rules. To make any other as fast, give it a [`Plan`].
//! [Adding a game](guide::adding_a_game) has an example of each.
//!
//! # Prove a theorem
//!
//! With the feature `prove`, linear rules on a few heaps give their P-positions at all sizes, with a proof.
//!
//! ```
//! // Circular Nim: take from two neighbours among four heaps on a circle.
//! let game: grundy::heap::Linear = "a,b,c,d: a-s,b-t,c,d; cyclic".parse()?;
//! let theorem = grundy::Solver::new(game).prove()?;
//! assert!(theorem.to_string().ends_with("a+d=b+c and b=d")); // Opposite heaps are equal.
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! # Choose a solver
//!
//! | The players | Trait | Solver | Answers |
//! |---|---|---|---|
//! | have the same moves | [`Impartial`] | [`Solver`] | [`Nimber`], [`Outcome`], [`Period`], [`Remoteness`], [`Genus`] |
//! | have different moves | [`Partizan`] | [`PartizanSolver`] | [`PartizanValue`], [`PartizanOutcome`] |
//! | play for points, or to reach a goal | [`TurnBased`] | [`Minimax`] | [`Score`], [`Verdict`] |
//! | can go round in circles | [`Ruleset`] | [`LoopySolver`] | [`LoopyOutcome`], [`LoopyNimber`] |
//! | do that with different moves | [`Partizan`] | [`PartizanSolver`] | [`LoopyValue`], [`LoopyPartizanOutcome`] |
//! | cooperate, or move at random | [`Ruleset`] | [`GameGraph`], [`RandomPlay`] | counts, lengths and their laws |
//!
//! Games with simultaneous moves or endless play are plain types with methods: see [`matrix`], [`arena`]
//! and [`MarkovChain`].
//!
//! # From an answer to a result
//!
//! | To | Use |
//! |---|---|
//! | see why a position has its value | [`Solver::explain`], [`Solver::to_dot`] |
//! | list the theorems that an answer rests on, or do without them | [`Citation::record`], [`Budget::without_theorems`] |
//! | find a mistake in your own symmetries or theorems | [`Solver::check_laws`] |
//! | find and prove the P-positions at all sizes | [`prove`] |
//! | test a conjecture | [`Solver::test_outcomes`], [`Solver::test_nimbers`] |
//! | check a strategy, or find the line that beats it | [`referee`] |
//! | give a proof that others can check | [`Certificate`] |
//! | watch a long run | [`Budget::on_progress`] |
//! | print for a paper or the OEIS | [`Table`], [`BFile`] |
#![cfg_attr(feature = "checkpoint", doc = "| stop a long run and go on later | [`Checkpoint`] |")]
#![cfg_attr(feature = "checkpoint", doc = "| put one question to many games | [`Sweep`] |")]
#![cfg_attr(feature = "plot", doc = "| draw a picture | [`plot`] |")]
//!
//! # What to expect
//!
//! - **Answers are exact**, and numbers have any size. A [`Period`] is proved; one that is only seen
//!   is an [`ObservedPeriod`].
//! - **Work is bounded** by a [`Budget`], by default 2 GiB. Running out is an [`Error`], after which
//!   the solver still works. So is bad input, and the message names the place.
//! - **Threads never change an answer.**
//! - **Shortcuts can be switched off**, with [`Solver::without_theorems`] and [`Solver::without_plan`],
//!   to compare them with plain search.
//!
//! Build with `--release`: a debug build is many times slower. Each family of games is a feature, and only
//! those that you turn on are compiled.
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `heap`, `graph`, `poset`, `zeckendorf` | yes | that family of games |
//! | `board`, `positional`, `algebra`, `matrix`, `chance`, `arena`, `choice` | no | that family of games |
//! | `linalg` | no | exact linear algebra, and `MarkovChain` |
//! | `prove` | no | [`prove`] and `heap::Linear`: theorems about all positions, found from the rules |
//! | `catalog` | no | all of those, and `catalog`, which finds games by name |
//! | `parallel` | yes | threads, through rayon |
//! | `serde` | yes | `Serialize` and `Deserialize` for values, positions and moves |
//! | `checkpoint` | yes | checkpoints, sweeps, and certificates in files |
//! | `plot` | no | pictures as SVG and PNG |
//! | `indicatif-0_18` | no | `Budget::show_on`, which drives a progress bar of indicatif 0.18 |
//! | `mpi-0_8` | no | `Sweep::run_on`, for sweeps across machines; needs an MPI library and libclang |
//! | `petgraph-0_8` | no | conversions between [`graph::Graph`] and the graphs of petgraph 0.8 |

#![cfg_attr(docsrs, feature(doc_cfg))]
#![cfg_attr(
    not(feature = "catalog"),
    allow(dead_code, unused_imports, unused_macros, reason = "the families share their helpers"),
    allow(rustdoc::broken_intra_doc_links, reason = "pages link to families that are left out")
)]

// Each module imports only from those above it.
mod budget;
mod citation;
mod components;
mod error;
#[cfg(any(feature = "checkpoint", feature = "plot", feature = "prove"))]
#[cfg_attr(not(feature = "checkpoint"), allow(dead_code, reason = "the others only write"))]
mod named_file;
mod sort;
mod stored;

pub mod text;

mod values;

mod structures;

mod rules;

mod journal;

mod engine;

pub mod referee;

#[cfg(feature = "linalg")]
mod linalg;

#[cfg(feature = "prove")]
pub mod prove;

mod compose;

mod kit;

mod games;

mod lab;

#[cfg(feature = "catalog")]
pub mod catalog;

pub use budget::{Budget, Progress};
pub use citation::Citation;
pub use compose::{FnGame, PartizanFnGame, PartizanOption, Sum, SumMove};
pub use compose::{OrdinalSum, Pass, PassMove, WithPass};
pub use engine::dense::Ranking;
pub use engine::game_graph::{GameGraph, RandomPlay};
pub use engine::impartial::Solver;
pub use engine::loopy::{Alternating, LoopySolver};
pub use engine::minimax::Minimax;
pub use engine::partizan::PartizanSolver;
pub use engine::{Plan, Strategy};
pub use error::{Error, ErrorKind, Result};
#[cfg(feature = "algebra")]
pub use games::algebra;
#[cfg(feature = "arena")]
pub use games::arena;
#[cfg(feature = "board")]
pub use games::board;
#[cfg(feature = "chance")]
pub use games::chance;
#[cfg(feature = "choice")]
pub use games::choice;
#[cfg(feature = "graph")]
pub use games::graph;
#[cfg(feature = "heap")]
pub use games::heap;
#[cfg(feature = "matrix")]
pub use games::matrix;
#[cfg(feature = "poset")]
pub use games::poset;
#[cfg(feature = "positional")]
pub use games::positional;
#[cfg(feature = "zeckendorf")]
pub use games::zeckendorf;
#[cfg(feature = "checkpoint")]
pub use lab::Checkpoint;
#[cfg(feature = "plot")]
pub use lab::plot;
pub use lab::{BFile, BFileMatch, Table};
pub use lab::{Certificate, Claim};
#[cfg(feature = "checkpoint")]
pub use lab::{Sweep, SweepReport};
#[cfg(feature = "linalg")]
pub use linalg::MarkovChain;
pub use num_bigint::{BigInt, BigUint};
pub use num_rational::BigRational;
pub use rules::{GameId, Impartial, Moves, Partizan, Parts, Ruleset};
pub use rules::{Player, Turn, TurnBased, Verdict};
pub use values::Known;
pub use values::Score;
pub use values::{ArithmeticPeriod, ObservedPeriod, Period};
pub use values::{Convention, Nimber, Outcome, Remoteness};
pub use values::{Dyadic, PartizanOutcome, PartizanValue, Side, Thermograph, WallCorner};
pub use values::{Genus, LoopyNimber, LoopyOutcome, LoopyPartizanOutcome, LoopyValue, MisereValue};

/// What a ruleset needs to make itself fast, beside [`Plan`] and [`Ranking`].
///
/// A *theory* is the engine's view of one kind of game, and the second parameter of its plan:
/// [`Nimbers`](plan::Nimbers), [`Forms`](plan::Forms) or [`Scores`](plan::Scores). There are no others.
/// Where a bound says `T: Theory<R>`, `R` must implement the trait of `T`.
///
/// A method that fits one game only enters its plan as a [`NimberRoute`](plan::NimberRoute).
pub mod plan {
    pub use crate::budget::{Charge, Meter, MeteredMap, MeteredVec};
    pub use crate::compose::Guided;
    pub use crate::engine::dense::{Shift, Sieve, SlabSink};
    pub use crate::engine::{Context, Engine, Forms, NimberRoute, Nimbers, Scores};
    pub use crate::journal::Journal;
    pub use crate::kit::vector::{Layout, Rows, Tuples};
    pub use crate::rules::{Ending, Listed, Zones};
}

/// Ways to join games, beside [`Sum`], [`OrdinalSum`] and [`WithPass`].
///
/// | Type | A turn |
/// |---|---|
/// | [`Compound`](compound::Compound) | moves in the first game that has a move, in any of them, or in all |
/// | [`PushTheButton`](compound::PushTheButton) | may switch from one game to another, once |
/// | [`Enforce`](compound::Enforce) | is played in the game that the opponent names |
/// | [`EitherPlayer`](compound::EitherPlayer) | makes a move of Left or of Right in a partizan game |
/// | [`ScoringSum`](compound::ScoringSum) | moves in one component, and earns points |
/// | [`Entailing`](compound::Entailing) | moves in one component, and may make the opponent answer there |
pub mod compound {
    pub use crate::compose::{Button, ButtonMove, Compound, CompoundMove, PushTheButton};
    pub use crate::compose::{EitherPlayer, Enforce, Enforced, Entailing, EntailingOptions};
    pub use crate::compose::{ScoringMove, ScoringOptions, ScoringSum};
    pub use crate::values::EntailingValue;
}

/// What the tools of a solver, and of a value, return.
pub mod report {
    pub use crate::engine::laws::{Law, LawReport};
    pub use crate::lab::{ExplainedOption, ExplainedPart, Explanation, Finding};
    pub use crate::values::Uptimal;
}

#[cfg(doc)]
pub mod guide;

/// Runs the code of the README as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
