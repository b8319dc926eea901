//! The lengths of games: closed forms from the start, and fixed strategies.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::Zero;

use super::game::Variant;
use super::sequence::{FIBONACCI, QuiltSums, Sequence};
use super::{Rewrite, TermCounts, Zeckendorf};
use crate::kit::rewrite::Rule;
use crate::plan::Meter;
use crate::{Budget, Citation, Error, GameGraph, Result, Ruleset};

const SHORTEST: Citation = Citation::new(
    "The shortest game never splits, and takes n less the terms of the decomposition",
    "Baird-Smith, Epstein, Flint and Miller, arXiv:1809.04881",
);
const ACCELERATED: Citation = Citation::new(
    "The shortest accelerated game has one move for each index but the first",
    "Garcia-Fernandezsesma, Miller, Rascon, Vandegrift and Yamin, Fibonacci Quarterly 62 (2024)",
);
const QUILT: Citation = Citation::new(
    "The shortest quilt game takes n less the most terms of a legal decomposition",
    "Miller and Newlon, arXiv:1909.01938",
);
const LONGEST: Citation = Citation::new(
    "The longest game replaces equal terms whenever it can, and else combines the lowest",
    "Cusenza and others, arXiv:2009.09510",
);

/// A fixed way to play (after Li and others, arXiv:2006.16457). A move *combines* if it leaves
/// fewer terms, and otherwise *splits*. The other kind is played only when the preferred one cannot be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GreedyStrategy {
    /// Prefer to combine, and take the largest terms.
    CombineLargest,
    /// Prefer to combine, and take the smallest terms.
    CombineSmallest,
    /// Prefer to split, and take the largest terms.
    SplitLargest,
    /// Prefer to split, and take the smallest terms.
    SplitSmallest,
}

impl Zeckendorf {
    /// The least number of moves in a complete game from the [start](Self::start) for `n`.
    ///
    /// The papers give closed forms, so `n` may have any size, except in the generalized games.
    /// For other positions, use [`GameGraph`].
    ///
    /// ```
    /// # use grundy::{Budget, zeckendorf::Zeckendorf};
    /// assert_eq!(Zeckendorf::new().shortest(30u32, &Budget::new())?, 27u32.into());
    /// assert_eq!(Zeckendorf::new().longest(50u32, &Budget::new())?, 101u32.into());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn shortest(&self, n: impl Into<BigUint>, budget: &Budget) -> Result<BigUint> {
        let (n, meter) = (n.into(), Meter::new(budget));
        Ok(match (self.sequence, self.variant) {
            _ if !budget.uses_theorems() => self.graph(&n, budget)?.shortest().into(),
            (FIBONACCI, Variant::Accelerated) => {
                ACCELERATED.cite();
                FIBONACCI.greedy(&n, &meter)?.len().saturating_sub(1).into()
            }
            // Each move that combines leaves one term fewer, and no other is needed.
            (FIBONACCI, _) => {
                SHORTEST.gives(&n - FIBONACCI.greedy(&n, &meter)?.iter().sum::<u64>())
            }
            (Sequence::Quilt, _) => QUILT.gives(&n - QuiltSums::of(&n, &meter)?.most_terms),
            _ => self.graph(&n, budget)?.shortest().into(),
        })
    }

    /// The greatest number of moves in a complete game from the [start](Self::start) for `n`.
    ///
    /// On the Fibonacci numbers a strategy is known, so `n` may be huge. The other games are searched.
    ///
    /// ```
    /// # use grundy::{Budget, zeckendorf::Zeckendorf};
    /// // In values, the moves are 1 + 1 = 2 twice, 2 + 2 = 1 + 3, 1 + 1 = 2 and 2 + 3 = 5.
    /// assert_eq!(Zeckendorf::new().longest(5u32, &Budget::new())?, 5u32.into());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn longest(&self, n: impl Into<BigUint>, budget: &Budget) -> Result<BigUint> {
        match self.sequence {
            FIBONACCI if budget.uses_theorems() => {
                LONGEST.gives(longest_fibonacci(n.into(), &Meter::new(budget)))
            }
            _ => Ok(self.graph(&n.into(), budget)?.longest().into()),
        }
    }

    #[inline]
    fn graph(&self, n: &BigUint, budget: &Budget) -> Result<GameGraph> {
        let n = u64::try_from(n)
            .map_err(|_| Error::invalid_input("a sum to search must be below 2^64"))?;
        GameGraph::new(self, &self.start(n), budget)
    }

    /// The number of moves when both players follow a fixed strategy, one application a turn.
    ///
    /// ```
    /// # use grundy::{Budget, zeckendorf::{GreedyStrategy, Zeckendorf}};
    /// // Combining is quickest: 20 ones become 13 + 5 + 2, one term fewer at each move.
    /// let game = Zeckendorf::new();
    /// assert_eq!(game.greedy_length(&game.start(20), GreedyStrategy::CombineLargest, &Budget::new())?, 20 - 3);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn greedy_length(
        &self,
        start: &TermCounts,
        strategy: GreedyStrategy,
        budget: &Budget,
    ) -> Result<u64> {
        self.check(start)?;
        let preference = |rule: &Rule| {
            let terms = |counts: &TermCounts| counts.as_slice().iter().sum::<u64>();
            let combines = terms(&rule.produced) < terms(&rule.consumed);
            let top = rule.consumed.as_slice().len() as isize;
            match strategy {
                GreedyStrategy::CombineLargest => (combines, top),
                GreedyStrategy::CombineSmallest => (combines, -top),
                GreedyStrategy::SplitLargest => (!combines, top),
                GreedyStrategy::SplitSmallest => (!combines, -top),
            }
        };
        let (meter, mut at, mut length) = (Meter::new(budget), start.clone(), 0);
        while let Some((rule, _)) =
            { self.rules.playable(&at).max_by_key(|(rule, _)| preference(rule)) }
        {
            meter.tick(8)?;
            at = self.play(&at, &Rewrite { rule: Arc::clone(rule), times: 1 });
            length += 1;
        }
        Ok(length)
    }
}

/// Cusenza and others, arXiv:2009.09510: replace equal terms whenever there are any, in any order,
/// and otherwise combine the lowest neighbours. Equal moves are made in bulk.
fn longest_fibonacci(n: BigUint, meter: &Meter) -> Result<BigUint> {
    let places = FIBONACCI.greedy(&n, meter)?.len() + 2;
    let mut charge = meter.charge();
    charge.set(places as u64 * (n.bits() / 8 + 32), "the counts of the terms")?;
    let (mut counts, mut length) = (vec![BigUint::ZERO; places], BigUint::ZERO);
    counts[0] = n;
    loop {
        let before = length.clone();
        for place in 0..places - 1 {
            let pairs = &counts[place] >> 1u8;
            meter.tick(pairs.bits() / 64 + 1)?;
            counts[place] -= &pairs << 1u8;
            counts[place + 1] += &pairs;
            if place > 0 {
                counts[place.saturating_sub(2)] += &pairs;
            }
            length += pairs;
        }
        if length == before {
            let Some(low) =
                counts.windows(2).position(|pair| !pair[0].is_zero() && !pair[1].is_zero())
            else {
                return Ok(length);
            };
            counts[low..low + 2].fill(BigUint::ZERO);
            counts[low + 2] += 1u8;
            length += 1u8;
        }
    }
}
