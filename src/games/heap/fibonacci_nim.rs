//! Fibonacci Nim.

use std::fmt;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::journal::{InnerGames, Journal, StoredTable};
use crate::plan::{Context, Listed, Meter, MeteredVec, NimberRoute};
use crate::{
    Citation, Convention, GameId, Impartial, Moves, Nimber, Outcome, Plan, Result, Ruleset,
};

const WHINIHAN: Citation = Citation::new(
    "The mover wins Fibonacci Nim just if she can take the least Zeckendorf term",
    "Whinihan (1963)",
);

/// Fibonacci Nim: take from one heap, at least 1 and at most twice what the last move took.
///
/// Whinihan (1963); Larsson and Rubinstein-Salzedo, "Grundy values of Fibonacci nim",
/// arXiv:1410.0332. Outcomes and winning moves follow from the Zeckendorf sum of the heap, so it
/// may have any size. Nimbers up to a heap of n cost about n² steps. A move is the amount taken.
///
/// ```
/// # use grundy::{Solver, heap::{FibonacciNimHeap, FibonacciNim}};
/// let mut solver = Solver::new(FibonacciNim);
/// assert_eq!(solver.winning_move(&FibonacciNimHeap::opening(100u32))?, Some(3u32.into()));
/// assert_eq!(solver.nimber(&FibonacciNimHeap::new(60u32, 7u32))?, 5);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "fibonacci-nim")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FibonacciNim;

/// A position of [`FibonacciNim`]: a heap, and the most that may be taken from it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FibonacciNimHeap {
    tokens: BigUint,
    limit: BigUint,
}

crate::stored::stored_as! {
    FibonacciNimHeap => [crate::values::Natural; 2],
    |heap| [heap.tokens.clone().into(), heap.limit.clone().into()],
    |[tokens, limit]| Ok(Self::new(tokens.to_biguint(), limit.to_biguint())),
}

impl FibonacciNimHeap {
    /// A heap from which up to `limit` tokens may be taken.
    ///
    /// ```
    /// # use grundy::{Outcome, Solver, heap::{FibonacciNim, FibonacciNimHeap}};
    /// // 11 = 8 + 3, so the mover wins just if 3 may be taken.
    /// let mut solver = Solver::new(FibonacciNim);
    /// assert_eq!(solver.outcome(&FibonacciNimHeap::new(11u32, 2u32))?, Outcome::P);
    /// assert_eq!(solver.outcome(&FibonacciNimHeap::new(11u32, 3u32))?, Outcome::N);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(tokens: impl Into<BigUint>, limit: impl Into<BigUint>) -> Self {
        let tokens = tokens.into();
        Self { limit: limit.into().min(tokens.clone()), tokens }
    }

    /// The start of a game, where any amount but the whole heap may be taken.
    ///
    /// ```
    /// # use grundy::{Solver, heap::{FibonacciNim, FibonacciNimHeap}};
    /// // The first player loses at the Fibonacci numbers.
    /// let losses = Solver::new(FibonacciNim).p_positions((1..20u32).map(FibonacciNimHeap::opening))?;
    /// assert_eq!(losses, [1u32, 2, 3, 5, 8, 13].map(FibonacciNimHeap::opening));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn opening(tokens: impl Into<BigUint>) -> Self {
        let tokens = tokens.into();
        Self { limit: tokens.clone().max(BigUint::one()) - 1u8, tokens }
    }

    /// The size of the heap.
    pub fn tokens(&self) -> &BigUint {
        &self.tokens
    }

    /// The most that the next move may take. It never exceeds the heap.
    pub fn limit(&self) -> &BigUint {
        &self.limit
    }
}

/// Calls `visit(tail, above)` for each tail of the Zeckendorf sum of `number`, from the whole down
/// to the least term. `above` is the term just before the tail, if there is one.
fn zeckendorf_tails(number: &BigUint, mut visit: impl FnMut(&BigUint, Option<&BigUint>)) {
    let (mut term, mut next) = (BigUint::one(), BigUint::from(2u8));
    while next <= *number {
        (next, term) = (&term + &next, next);
    }
    let (mut tail, mut above) = (number.clone(), None);
    while !tail.is_zero() {
        if term <= tail {
            visit(&tail, above.as_ref());
            tail -= &term;
            above = Some(term.clone());
        }
        (term, next) = (&next - &term, term);
    }
}

impl Ruleset for FibonacciNim {
    type Position = FibonacciNimHeap;
    type Move = BigUint;

    fn moves(&self, at: &FibonacciNimHeap, out: &mut Moves<BigUint>) -> Result<()> {
        out.extend((1..=u64::try_from(&at.limit).unwrap_or(u64::MAX)).map(BigUint::from))
    }

    fn play(&self, at: &FibonacciNimHeap, taken: &BigUint) -> FibonacciNimHeap {
        FibonacciNimHeap::new(&at.tokens - taken, taken * 2u8)
    }

    fn is_legal(&self, at: &FibonacciNimHeap, taken: &BigUint) -> Result<bool> {
        Ok(!taken.is_zero() && *taken <= at.limit)
    }

    fn id(&self) -> Option<GameId> {
        Some(GameId::builtin("fibonacci-nim"))
    }
}

impl Impartial for FibonacciNim {
    const CLAIMS_ARE_TESTED: bool = true;

    fn known_outcome(&self, at: &FibonacciNimHeap) -> Option<Outcome> {
        let mut can_take_least_term = false;
        zeckendorf_tails(&at.tokens, |tail, _| can_take_least_term = *tail <= at.limit);
        Some(WHINIHAN.gives(Outcome::p_if(!can_take_least_term)))
    }

    // What is left must have a least term above twice the amount, so the amount is a tail of the sum.
    fn known_moves_to(
        &self,
        at: &FibonacciNimHeap,
        nimber: &Nimber,
        out: &mut Moves<BigUint>,
    ) -> Result<Listed> {
        if *nimber != 0 {
            return Ok(Listed::Partly);
        }
        WHINIHAN.cite();
        let mut winners = Vec::new();
        zeckendorf_tails(&at.tokens, |tail, above| {
            if *tail <= at.limit && above.is_none_or(|term| tail * 2u8 < *term) {
                winners.push(tail.clone());
            }
        });
        out.extend(winners.into_iter().rev()).map(|()| Listed::All)
    }

    #[inline]
    fn plan(&self) -> Plan<Self> {
        Plan::route(Staircases::default())
    }
}

/// Raising the limit only adds options, so the nimbers of one heap are a staircase in the limit.
#[derive(Default)]
struct Staircases {
    steps: Option<Steps>,
    inner_games: InnerGames,
}

struct Steps {
    /// For each heap, the least limits at which the nimber reaches 1, 2, 3, ..., and then a 0.
    limits: MeteredVec<u32>,
    /// Where each heap ends in `limits`.
    ends: MeteredVec<usize>,
    /// What a checkpoint has of `limits`.
    stored: StoredTable,
}

const WHAT: &str = "the table of Fibonacci Nim";

impl Steps {
    fn new(mut stored: StoredTable, meter: &Meter) -> Result<Self> {
        let (mut limits, mut ends) = (MeteredVec::new(meter, WHAT), MeteredVec::new(meter, WHAT));
        stored.restore_each(meter, |limit| {
            limits.push(limit)?;
            if limit == 0 { ends.push(limits.len()) } else { Ok(()) }
        })?;
        Ok(Self { limits, ends, stored })
    }

    fn nimber(&self, tokens: usize, limit: u64) -> usize {
        let start = tokens.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.limits[start..self.ends[tokens] - 1]
            .partition_point(|&least| u64::from(least) <= limit)
    }

    fn add_heap(&mut self, meter: &Meter) -> Result<()> {
        let tokens = self.ends.len();
        meter.tick(tokens as u64)?;
        self.limits.truncate(self.ends.last().map_or(0, |&end| end));
        let (mut is_option, mut mex) = (vec![false; tokens + 1], 0);
        for taken in 1..=tokens {
            is_option[self.nimber(tokens - taken, 2 * taken as u64)] = true;
            while is_option[mex] {
                self.limits.push(taken as u32)?;
                mex += 1;
            }
        }
        self.limits.push(0)?;
        self.ends.push(self.limits.len())
    }
}

impl NimberRoute<FibonacciNim> for Staircases {
    fn attach(&mut self, journal: &Journal<FibonacciNimHeap>) {
        self.inner_games = journal.inner_games();
    }

    fn nimber(
        &mut self,
        _: &FibonacciNim,
        at: &FibonacciNimHeap,
        cx: &Context,
    ) -> Result<Option<Nimber>> {
        if cx.convention == Convention::Misere {
            return Ok(None);
        }
        let (tokens, limit) =
            [&at.tokens, &at.limit].map(|n| u64::try_from(n).unwrap_or(u64::MAX)).into();
        let steps = match &mut self.steps {
            Some(steps) => steps,
            none => none.insert(Steps::new(self.inner_games.table("fibonacci-steps"), &cx.meter)?),
        };
        // A large heap has dozens of steps, so a table that plainly cannot fit is refused now.
        cx.meter.charge().set(tokens.saturating_mul(64), WHAT)?;
        while steps.ends.len() as u64 <= tokens {
            let result = steps.add_heap(&cx.meter);
            let Steps { limits, stored, .. } = steps;
            stored.advance(limits.len() as u64, |index| limits[index as usize], result)?;
        }
        Ok(Some((steps.nimber(tokens as usize, limit) as u64).into()))
    }
}

impl fmt::Display for FibonacciNimHeap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} tokens, take at most {}", self.tokens, self.limit)
    }
}
