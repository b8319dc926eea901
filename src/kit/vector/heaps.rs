//! Ranked plans for games on a fixed number of heaps.

use std::ops::Range;

use num_bigint::BigUint;
use smallvec::SmallVec;

use super::{Order, Tuples};
use crate::budget::Meter;
use crate::engine::dense::{IsP, Ranking, SlabSink, sweep_by_rules};
use crate::engine::journal::{InnerGames, Tape};
use crate::structures::Heaps;
use crate::{Impartial, Moves, Plan, Result};

/// Longer rows are left to search.
const MAX_HEAPS: usize = 256;
/// P-positions are counted in stretches of about this many ranks. Checkpoints hold their counts.
const STRETCH: u64 = 1 << 16;

pub(crate) type Words = SmallVec<[u64; 12]>;

impl<R: Impartial<Position = Heaps> + Sync + 'static> Plan<R> {
    /// A [ranked](Self::ranked) table of all rows that are nowhere above the one asked about.
    ///
    /// It suits any game in which a move keeps the number of heaps and makes none larger.
    pub fn heap_box() -> Self {
        TuplePlan::new(Order::Any, None).into()
    }

    /// Like [`heap_box`](Self::heap_box), for games in which the order of the heaps does not matter.
    /// Only sorted rows are stored, which for *n* heaps saves a factor of up to *n*!.
    ///
    /// ```
    /// use grundy::{Impartial, Moves, Plan, Result, Ruleset, Solver, heap::Heaps};
    ///
    /// /// Halve one heap, rounding down.
    /// struct Halving;
    ///
    /// impl Ruleset for Halving {
    ///     type Position = Heaps;
    ///     type Move = usize;
    ///     fn moves(&self, at: &Heaps, out: &mut Moves<usize>) -> Result<()> {
    ///         out.extend(at.iter().enumerate().filter(|(_, size)| size.bits() > 0).map(|(i, _)| i))
    ///     }
    ///     fn play(&self, at: &Heaps, &index: &usize) -> Heaps {
    ///         Heaps::from_big(at.iter().enumerate().map(|(i, size)| size >> u8::from(i == index)))
    ///     }
    /// }
    ///
    /// impl Impartial for Halving {
    ///     fn plan(&self) -> Plan<Self> { Plan::sorted_heaps() }
    /// }
    ///
    /// assert_eq!(Solver::new(Halving).p_count(&Heaps::from([3, 3, 3]))?, 36u32.into());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn sorted_heaps() -> Self {
        TuplePlan::new(Order::Increasing, None).into()
    }
}

type SweepTuples<R> = fn(&R, &Tuples, Range<u64>, &mut SlabSink<'_>) -> Result<()>;

/// How a game on heaps is laid out over [`Tuples`].
pub(crate) struct TuplePlan<R> {
    order: Order,
    /// `None` goes through `moves` and `play`.
    sweep: Option<SweepTuples<R>>,
    fit: fn(&R, &mut Words, &[u64]),
    is_one_slab: bool,
}

impl<R> Clone for TuplePlan<R> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<R> TuplePlan<R> {
    pub fn new(order: Order, sweep: Option<SweepTuples<R>>) -> Self {
        Self { order, sweep, fit: |_, _, _| {}, is_one_slab: false }
    }

    /// For a sweep that carries state from each row to the next.
    pub fn in_one_slab(self) -> Self {
        Self { is_one_slab: true, ..self }
    }

    /// `fit(game, tuple, bounds)` may put a tuple with the same game tree in place of one that is not
    /// under the bounds. They are empty when a table is being planned, and the tuple is then its corner.
    pub fn fitting(self, fit: fn(&R, &mut Words, &[u64])) -> Self {
        Self { fit, ..self }
    }

    fn tuple(&self, at: &Heaps) -> Option<Words> {
        let words = at.as_words().filter(|words| (1..=MAX_HEAPS).contains(&words.len()))?;
        let mut tuple = Words::from_slice(words);
        if self.order == Order::Increasing {
            tuple.sort_unstable();
        }
        Some(tuple)
    }
}

impl<R: Impartial<Position = Heaps> + Sync + 'static> From<TuplePlan<R>> for Plan<R> {
    fn from(plan: TuplePlan<R>) -> Self {
        let build = move |game: &R, at: &Heaps, last: Option<&HeapRanking<R>>| {
            let mut tuple = plan.tuple(at)?;
            (plan.fit)(game, &mut tuple, &[]);
            let tuples = match last.filter(|last| last.tuples.bounds().len() == tuple.len()) {
                Some(last) => last.tuples.grown(&tuple),
                None => Tuples::new(plan.order, tuple.to_vec()),
            };
            Some(HeapRanking { plan: plan.clone(), tuples })
        };
        Self::ranked_counting(build, Some(HeapRanking::p_count))
    }
}

struct HeapRanking<R> {
    plan: TuplePlan<R>,
    tuples: Tuples,
}

impl<R> HeapRanking<R> {
    #[inline]
    fn rank_tuple(&self, game: &R, tuple: &[u64]) -> Option<u64> {
        self.tuples.rank(tuple).or_else(|| {
            let mut tuple = Words::from_slice(tuple);
            (self.plan.fit)(game, &mut tuple, self.tuples.bounds());
            self.tuples.rank(&tuple)
        })
    }
}

impl<R: Impartial<Position = Heaps>> Ranking<R> for HeapRanking<R> {
    fn size(&self) -> u64 {
        self.tuples.size()
    }

    fn rank(&self, game: &R, at: &Heaps) -> Option<u64> {
        self.rank_tuple(game, &self.plan.tuple(at)?)
    }

    fn position(&self, _: &R, rank: u64) -> Heaps {
        self.tuples.tuple(rank).into()
    }

    fn fill_slab(&self, game: &R, slab: Range<u64>, out: &mut SlabSink<'_>) -> Result<()> {
        if let Some(sweep) = self.plan.sweep {
            return sweep(game, &self.tuples, slab, out);
        }
        let mut moves = Moves::new(out.meter());
        self.tuples.for_each(slab, |tuple| {
            if out.skip_solved(1)? {
                return Ok(());
            }
            sweep_by_rules(game, &tuple.into(), &mut moves, out, |option| self.rank(game, option))
        })
    }

    fn slab_end(&self, start: u64) -> u64 {
        if self.plan.is_one_slab { self.size() } else { self.tuples.slab_end(start) }
    }
}

impl<R: Impartial<Position = Heaps>> HeapRanking<R> {
    fn p_count(
        &self,
        game: &R,
        corner: &Heaps,
        is_p: IsP<'_>,
        inner_games: &InnerGames,
        meter: &Meter,
    ) -> Result<Option<BigUint>> {
        let name = format_args!("p-count({corner})");
        let Some(corner) = self.plan.tuple(corner) else { return Ok(None) };
        let rows = Tuples::new(self.plan.order, corner.to_vec());
        // Past these limits the count could overflow, or `fit` has hidden a box too large to visit.
        let bits: f64 = corner.iter().map(|&size| (size as f64 + 1.0).log2()).sum();
        if bits > 118.0 || rows.size() > self.size().max(1 << 33) {
            return Ok(None);
        }
        // Our own sweeps take every tuple for a position; only a box may hold some that are not.
        let is_checked = self.plan.sweep.is_none() || self.plan.order == Order::Any;
        let count_in = |stretch| {
            let mut count = 0;
            rows.for_each(stretch, |row| {
                let is_p = self.rank_tuple(game, row).map_or(Ok(false), is_p)?;
                if is_p && (!is_checked || game.check(&row.into()).is_ok()) {
                    count +=
                        if self.plan.order == Order::Any { 1 } else { orderings(row, &corner) };
                }
                Ok(())
            })?;
            Ok(count)
        };
        // The counts are stored only on a stop, and so beside the whole table, which is checked.
        let mut tape = Tape::new(inner_games.table(name), meter)?;
        let count = add_stretches(&rows, &mut tape, &count_in);
        count.map(|count| Some(count.into())).or_else(|error| tape.settle(Err(error)))
    }
}

/// Adds the counts of all the stretches, each of which is four steps of the tape.
fn add_stretches(
    tuples: &Tuples,
    tape: &mut Tape,
    count_in: &dyn Fn(Range<u64>) -> Result<u128>,
) -> Result<u128> {
    let (mut total, mut start) = (0, 0);
    while start < tuples.size() {
        let (end, mut count) = (tuples.row_end(start + STRETCH), None);
        for shift in [0, 32, 64, 96] {
            let digit = tape.step(|| {
                let whole = count.map_or_else(|| count_in(start..end), Ok)?;
                Ok((*count.insert(whole) >> shift) as u32)
            })?;
            total += u128::from(digit) << shift;
        }
        start = end;
    }
    Ok(total)
}

/// In how many different orders the sorted `row` fits under the sorted `corner`.
fn orderings(row: &[u64], corner: &[u64]) -> u128 {
    // Larger heaps are placed first. `first` is the lowest place that can take the present one.
    let (mut count, mut first, mut equal) = (1, corner.len(), 0u64);
    for (index, &size) in row.iter().enumerate().rev() {
        while first > 0 && corner[first - 1] >= size {
            first -= 1;
        }
        equal = if row.get(index + 1) == Some(&size) { equal + 1 } else { 1 };
        count *= (index + 1 - first) as u128;
        if equal > 1 {
            count /= u128::from(equal);
        }
    }
    count
}
