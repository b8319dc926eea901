//! Exact nimbers, outcomes, winning moves, periods and values of combinatorial games.

mod budget;
mod error;

mod values;

mod structures;

mod rules;

mod engine;

mod compose;

mod games;

mod lab;

pub mod catalog;

pub use budget::Budget;
pub use compose::{FnGame, Sum, SumMove};
pub use compose::{OrdinalSum, Pass, PassMove, WithPass};
pub use engine::dense::{Ranking, Shift, Sweep};
pub use engine::game_graph::{GameGraph, RandomPlay};
pub use engine::impartial::{Impartial, Listed, Parts, Plan, Solver, Strategy};
pub use engine::minimax::{Minimax, MinimaxStrategy, Player, Turn, TurnBased, Verdict};
pub use engine::partizan::{Ending, Partizan, PartizanPlan, PartizanSolver, PartizanStrategy};
pub use engine::retrograde::{Alternating, LoopySolver};
pub use error::{Error, ErrorKind, Result};
pub use games::board;
pub use games::graph;
pub use games::heap;
pub use games::poset;
pub use games::zeckendorf;
pub use lab::Finding;
pub use num_bigint::{BigInt, BigUint};
pub use num_rational::BigRational;
pub use rules::{Moves, Ruleset};
pub use values::Score;
pub use values::{ArithmeticPeriod, ObservedPeriod, Period};
pub use values::{Convention, Nimber, Outcome, Remoteness};
pub use values::{Dyadic, PartizanOutcome, PartizanValue, Side, Thermograph};
pub use values::{Genus, LoopyNimber, LoopyOutcome, MisereValue};
