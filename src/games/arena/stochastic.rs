//! Simple stochastic games.

use num_rational::BigRational;

use super::graph::Numbers;
use super::{Arena, StrategyProfile};
use crate::games::arena::token::{Enclosure, Reach, TokenGame};
use crate::plan::Meter;
use crate::{Budget, Error, Result};

/// A simple stochastic game: Max wants the token to reach a target and Min does not, and chance
/// moves at some vertices. The labels are `a`, `b`, `r`, `t` and `z`.
///
/// The value of a vertex is the probability of reaching a target under best play. Endless play
/// counts 0, and the game need not stop. Condon (1992); the three [methods](StochasticMethod) are the kinds
/// that Křetínský, Ramneantu, Slivinskiy and Weininger compare in arXiv:2008.09465, without the
/// heuristics of that paper.
///
/// Exact values can have a digit for each vertex, so [`solve`](Self::solve) suits components of a
/// few thousand vertices. [`bounds`](Self::bounds) takes hundreds of thousands.
///
/// ```
/// # use grundy::{Budget, arena::StochasticGame};
/// let budget = Budget::new();
/// // Max's loop keeps the value, but never wins.
/// let game = StochasticGame::new(&"a:0,1 r:2,3,3 t z".parse()?)?;
/// assert_eq!(game.value(&budget)?.to_string(), "1/3");
///
/// let bounds = game.bounds(1e-9, &budget)?;
/// assert!(bounds.upper()[0] - bounds.lower()[0] <= 1e-9);
/// assert_eq!(bounds.strategies().head(0), Some(1));
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "SSG", alias = "Condon game", alias = "Markov decision process")]
#[derive(Clone, Debug)]
pub struct StochasticGame {
    arena: Arena,
}

/// A way to the exact solution of a [`StochasticGame`], for those who compare them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StochasticMethod {
    /// Finds [`bounds`](StochasticGame::bounds), and evaluates their strategies exactly. If those
    /// are only nearly optimal, they are improved. An iteration is a sweep or such an improvement.
    ValueIteration,
    /// Hoffman and Karp: Max switches where that is strictly better against Min's exact best reply.
    /// An iteration is one strategy of Max.
    StrategyIteration,
    /// Finds the zero of Condon's program by an exact active-set method, which makes one violated
    /// constraint tight in each iteration. A game that need not stop is made to, with an ever
    /// smaller probability at each move, until the strategies are optimal in the game itself.
    QuadraticProgramming,
}

impl StochasticGame {
    /// The game on an arena.
    pub fn new(arena: &Arena) -> Result<Self> {
        let arena = arena.require(&["a", "b", "r", "t", "z"], Numbers::None)?;
        Ok(Self { arena })
    }

    fn call<T>(
        &self,
        budget: &Budget,
        question: impl FnOnce(&TokenGame, &Meter) -> Result<T>,
    ) -> Result<T> {
        let meter = Meter::new(budget);
        question(&self.arena.token_game(&meter)?, &meter)
    }

    /// The exact value of vertex 0.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// // Max picks the better of two lotteries.
    /// let game = StochasticGame::new(&"a:1,2 r:3,4 r:3*2/3,4*1/3 t z".parse()?)?;
    /// assert_eq!(game.value(&Budget::new())?.to_string(), "2/3");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn value(&self, budget: &Budget) -> Result<BigRational> {
        Ok(self.solve(budget)?.values.swap_remove(0))
    }

    /// The exact values, and optimal strategies.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// // The gambler's ruin.
    /// let solution = StochasticGame::new(&"z r:0,2 r:1,3 t".parse()?)?.solve(&Budget::new())?;
    /// assert_eq!(Vec::from_iter(solution.values().iter().map(ToString::to_string)), ["0", "1/3", "2/3", "1"]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn solve(&self, budget: &Budget) -> Result<StochasticSolution> {
        self.solve_by(StochasticMethod::ValueIteration, budget)
    }

    /// As [`solve`](Self::solve), by a chosen method. All give the same values.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// let game = StochasticGame::new(&"b:1,2 r:0,2,3 t z".parse()?)?;
    /// let solution = game.solve_by(StochasticMethod::QuadraticProgramming, &Budget::new())?;
    /// assert_eq!(solution.values()[0].to_string(), "1/2");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn solve_by(
        &self,
        method: StochasticMethod,
        budget: &Budget,
    ) -> Result<StochasticSolution> {
        let Reach { values, choices, iterations } = self.call(
            budget,
            match method {
                StochasticMethod::ValueIteration => TokenGame::reach_by_values,
                StochasticMethod::StrategyIteration => TokenGame::reach_by_strategies,
                StochasticMethod::QuadraticProgramming => TokenGame::reach_by_program,
            },
        )?;
        Ok(StochasticSolution {
            values,
            strategies: StrategyProfile::of(&self.arena, &choices)?,
            iterations,
        })
    }

    /// Proved bounds on every value, at most `tolerance` apart, which may be as small as 10^-15.
    ///
    /// This is value iteration from below and above, in integers that are rounded outwards, with
    /// end components deflated. Where it is slow, it proves a guess from floating point instead.
    /// Graphs on which the players can hold the token in thousands of near traps are the slowest.
    /// If a player can prolong play at no loss to about `tolerance` · 10^16 moves, rounding hides
    /// the values, and the game is solved exactly, at the cost of [`solve`](Self::solve).
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// let bounds = StochasticGame::new(&"r:0,1,2,2 t z".parse()?)?.bounds(1e-6, &Budget::new())?;
    /// assert_eq!(format!("{:.5} {:.5}", bounds.lower()[0], bounds.upper()[0]), "0.33333 0.33333");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "bounded value iteration", alias = "interval iteration")]
    pub fn bounds(&self, tolerance: f64, budget: &Budget) -> Result<ValueBounds> {
        if !(Enclosure::LEAST_TOLERANCE..=1.0).contains(&tolerance) {
            let problem = format!("found the tolerance {tolerance:e}, expected 1e-15 to 1");
            return Err(Error::invalid_input(problem));
        }
        let found = self.call(budget, |game, meter| game.enclose(tolerance, meter))?;
        let vertices = 0..found.choices.len();
        let (lower, upper) = vertices.map(|at| (found.lower(at), found.upper(at))).unzip();
        Ok(ValueBounds {
            lower,
            upper,
            strategies: StrategyProfile::of(&self.arena, &found.choices)?,
        })
    }

    /// The exact values of the game that is cut off after so many moves: plain value iteration
    /// from below, in which each sweep reads only the one before.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// // A head within three tosses.
    /// let game = StochasticGame::new(&"r:0,1 t".parse()?)?;
    /// assert_eq!(game.values_within(3, &Budget::new())?[0].to_string(), "7/8");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "finite horizon")]
    pub fn values_within(&self, moves: u64, budget: &Budget) -> Result<Vec<BigRational>> {
        self.call(budget, |game, meter| game.reach_within(moves, meter))
    }

    /// From each vertex, the exact probability of reaching a target under these strategies.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// let arena = "a:1,2 r:2,3 t z".parse()?;
    /// let gamble = StrategyProfile::new(&arena, |_| 0)?;
    /// assert_eq!(StochasticGame::new(&arena)?.values_under(&gamble, &Budget::new())?[0].to_string(), "1/2");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "policy evaluation")]
    pub fn values_under(
        &self,
        strategies: &StrategyProfile,
        budget: &Budget,
    ) -> Result<Vec<BigRational>> {
        let choices = strategies.choices_on(&self.arena)?;
        self.call(budget, |game, meter| game.reach_under(choices, meter))
    }
}

/// The exact solution of a [`StochasticGame`].
#[derive(Clone, Debug)]
pub struct StochasticSolution {
    values: Vec<BigRational>,
    strategies: StrategyProfile,
    iterations: u64,
}

impl StochasticSolution {
    /// The value of each vertex.
    pub fn values(&self) -> &[BigRational] {
        &self.values
    }

    /// Strategies that are optimal from every vertex.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// let solution = StochasticGame::new(&"b:2,1 r:2,3 t z".parse()?)?.solve(&Budget::new())?;
    /// assert_eq!(solution.strategies().head(0), Some(1));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn strategies(&self) -> &StrategyProfile {
        &self.strategies
    }

    /// How many steps the [`StochasticMethod`] took. The number may change between releases.
    pub fn iteration_count(&self) -> u64 {
        self.iterations
    }
}

/// Proved bounds on the values of a [`StochasticGame`].
#[derive(Clone, Debug)]
pub struct ValueBounds {
    lower: Vec<f64>,
    upper: Vec<f64>,
    strategies: StrategyProfile,
}

impl ValueBounds {
    /// For each vertex, a number that is at most its value.
    pub fn lower(&self) -> &[f64] {
        &self.lower
    }

    /// For each vertex, a number that is at least its value.
    pub fn upper(&self) -> &[f64] {
        &self.upper
    }

    /// Strategies with which Max ensures the lower bounds, and Min the upper ones.
    pub fn strategies(&self) -> &StrategyProfile {
        &self.strategies
    }
}
