//! Ranked plans for games on a fixed number of heaps.

use std::ops::Range;

use num_bigint::BigUint;

use super::{Order, Tuples};
use crate::budget::Meter;
use crate::engine::dense::{Outcomes, Ranking, SlabSink, sweep_by_rules};
use crate::journal::{InnerGames, Tape};
use crate::structures::{Heaps, Words};
use crate::{Impartial, Moves, Plan, Result};

/// Longer rows are left to search.
pub(super) const MAX_HEAPS: usize = 256;
/// P-positions are counted in stretches of about this many ranks. Checkpoints hold their counts.
const STRETCH: u64 = 1 << 16;

impl<R: Impartial<Position = Heaps> + Sync + 'static> Plan<R> {
    /// A [ranked](Self::ranked) table of all rows that are nowhere above the one asked about.
    ///
    /// It suits any game in which a move keeps the number of heaps and makes none larger.
    ///
    /// ```
    /// # use grundy::{FnGame, Plan, Solver, heap::Heaps};
    /// // Halve the first heap, or empty the second.
    /// let game = FnGame::new(|at: &Heaps| {
    ///     let &[x, y] = at.as_words().unwrap() else { unreachable!() };
    ///     [[x / 2, y], [x, 0]].into_iter().filter(move |&left| left != [x, y]).map(Heaps::from)
    /// });
    /// assert_eq!(Solver::new(game.with_plan(Plan::heap_box)).remoteness(&[8, 3].into())?, 4 + 1);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn heap_box() -> Self {
        Self::laid_out(|_, _| Some((Layout::Box, None)))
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
        Self::laid_out(|_, _| Some((Layout::Sorted, None)))
    }

    /// A table like those two, which `rows(game, n)` lays out and fills for positions of `n` heaps. Where that is
    /// `None`, they are searched.
    ///
    /// It spares making a [`Heaps`] for each option. See [`Rows`] for an example.
    pub fn rows<T: Rows>(rows: impl Fn(&R, usize) -> Option<T> + Send + 'static) -> Self {
        Self::laid_out(move |game, heaps| {
            rows(game, heaps).map(|rows| (rows.layout(), Some(Box::new(rows) as _)))
        })
    }

    fn laid_out(choose: impl Fn(&R, usize) -> Option<(Layout, Filler)> + Send + 'static) -> Self {
        let build = move |game: &R, at: &Heaps, last: Option<&HeapRanking>| {
            let heaps = at.as_words().filter(|heaps| (1..=MAX_HEAPS).contains(&heaps.len()))?;
            let (layout, rows) = choose(game, heaps.len())?;
            HeapRanking::covering(layout, rows, heaps, last)
        };
        Self::ranked_counting(build, Some(HeapRanking::p_count))
    }
}

/// Which tuple stands for a row of heaps in the table of some [`Rows`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// The row itself.
    Box,
    /// The row in increasing order.
    Sorted,
    /// The sums x, x + y, x + y + z, ... of its heaps, so that rows are ranked by their totals. A move may then
    /// enlarge some heaps.
    ByTotal,
}

impl Layout {
    fn order(self) -> Order {
        if self == Self::Box { Order::Any } else { Order::Increasing }
    }

    #[inline]
    pub(super) fn encode(self, row: &mut [u64]) {
        match self {
            Self::Box => {}
            Self::Sorted => row.sort_unstable(),
            Self::ByTotal => {
                (1..row.len()).for_each(|at| row[at] = row[at].saturating_add(row[at - 1]))
            }
        }
    }

    #[inline]
    pub(super) fn decode(self, tuple: &mut [u64]) {
        if self == Self::ByTotal {
            (1..tuple.len()).rev().for_each(|at| tuple[at] -= tuple[at - 1]);
        }
    }
}

/// How a game on heaps is laid out over [`Tuples`], and how their table is filled: what [`Plan::rows`] takes.
///
/// The solver keeps the table, shares its slabs among threads, and stores it in a checkpoint.
///
/// ```
/// use std::ops::Range;
///
/// use grundy::heap::Heaps;
/// use grundy::plan::{Layout, Rows, SlabSink, Tuples};
/// use grundy::{FnGame, Plan, Result, Solver};
///
/// /// Euclid's game: take a multiple of the smaller heap from the larger.
/// fn options(small: u64, large: u64) -> impl Iterator<Item = [u64; 2]> {
///     let left = (1..=large.checked_div(small).unwrap_or(0)).map(move |times| large - times * small);
///     left.map(move |left| [left.min(small), left.max(small)])
/// }
///
/// struct Pairs;
///
/// impl Rows for Pairs {
///     fn layout(&self) -> Layout {
///         Layout::Sorted
///     }
///
///     fn fill_slab(&self, tuples: &Tuples, slab: Range<u64>, out: &mut SlabSink<'_>) -> Result<()> {
///         let rank = |[x, y]: [u64; 2]| tuples.term(0, x) + tuples.term(1, y);
///         tuples.for_each(slab, |at| out.position(options(at[0], at[1]).map(rank)))
///     }
/// }
///
/// let game = FnGame::new(|at: &Heaps| {
///     let &[x, y] = at.as_words().unwrap() else { unreachable!() };
///     options(x.min(y), x.max(y)).map(Heaps::from)
/// });
/// let mut solver = Solver::new(game.with_plan(|| Plan::rows(|_, _| Some(Pairs))));
/// // The second player wins just where the ratio of unequal heaps is below the golden one.
/// assert!(solver.nimber(&[100, 161].into())? == 0 && solver.nimber(&[100, 162].into())? != 0);
/// # Ok::<(), grundy::Error>(())
/// ```
pub trait Rows: Send + Sync + 'static {
    /// Which tuple stands for a row of heaps.
    fn layout(&self) -> Layout;

    /// Gives `out` the options of each tuple of a slab, as [`Ranking::fill_slab`] does.
    fn fill_slab(&self, tuples: &Tuples, slab: Range<u64>, out: &mut SlabSink<'_>) -> Result<()>;

    /// May put a tuple with the same game tree in place of one that is not under the `bounds`. They are
    /// empty when a table is being planned: the tuple is then its corner, which may be raised to hold all options.
    fn fit(&self, _tuple: &mut Vec<u64>, _bounds: &[u64]) {}

    /// Whether to build a table of so many tuples, and not to search.
    fn is_worthwhile(&self, _size: u64) -> bool {
        true
    }

    /// Whether the whole table must be one slab, for one thread, as a method needs that carries state along.
    fn is_one_slab(&self) -> bool {
        false
    }
}

/// With none, a table is filled by the `moves` and `play` of the game.
type Filler = Option<Box<dyn Rows>>;

struct HeapRanking {
    rows: Filler,
    layout: Layout,
    tuples: Tuples,
}

impl HeapRanking {
    fn covering(layout: Layout, rows: Filler, heaps: &[u64], last: Option<&Self>) -> Option<Self> {
        let mut corner = heaps.to_vec();
        layout.encode(&mut corner);
        rows.iter().for_each(|rows| rows.fit(&mut corner, &[]));
        match (layout, *corner.last()?) {
            (Layout::ByTotal, total) => corner.fill(total),
            _ => layout.encode(&mut corner),
        }
        let tuples = match last.filter(|last| last.tuples.bounds().len() == corner.len()) {
            Some(last) => last.tuples.grown(&corner),
            None => Tuples::new(layout.order(), corner),
        };
        let is_worthwhile = rows.as_ref().is_none_or(|rows| rows.is_worthwhile(tuples.size()));
        is_worthwhile.then_some(Self { rows, layout, tuples })
    }

    #[inline]
    fn rank_row(&self, row: &[u64]) -> Option<u64> {
        let mut tuple = Words::from_slice(row);
        self.layout.encode(&mut tuple);
        self.tuples.rank(&tuple).or_else(|| {
            let (rows, mut tuple) = (self.rows.as_ref()?, tuple.to_vec());
            rows.fit(&mut tuple, self.tuples.bounds());
            self.tuples.rank(&tuple)
        })
    }
}

impl<R: Impartial<Position = Heaps>> Ranking<R> for HeapRanking {
    fn size(&self) -> u64 {
        self.tuples.size()
    }

    fn rank(&self, _: &R, at: &Heaps) -> Option<u64> {
        self.rank_row(at.as_words()?)
    }

    fn position(&self, _: &R, rank: u64) -> Heaps {
        let mut row = self.tuples.tuple(rank);
        self.layout.decode(&mut row);
        row.into()
    }

    fn fill_slab(&self, game: &R, slab: Range<u64>, out: &mut SlabSink<'_>) -> Result<()> {
        if let Some(rows) = &self.rows {
            return rows.fill_slab(&self.tuples, slab, out);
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
        if self.rows.as_ref().is_some_and(|rows| rows.is_one_slab()) {
            self.tuples.size()
        } else {
            self.tuples.slab_end(start)
        }
    }
}

impl HeapRanking {
    fn p_count<R: Impartial<Position = Heaps>>(
        &self,
        game: &R,
        corner: &Heaps,
        outcomes: &Outcomes<'_>,
        inner_games: &InnerGames,
        meter: &Meter,
    ) -> Result<Option<BigUint>> {
        let name = format_args!("p-count({corner})");
        let is_sorted = self.layout == Layout::Sorted;
        let corner = if is_sorted { corner.clone().sorted() } else { corner.clone() };
        let Some(corner) = corner.as_words() else { return Ok(None) };
        let rows =
            Tuples::new(if is_sorted { Order::Increasing } else { Order::Any }, corner.to_vec());
        // Past these limits the count could overflow, or `fit` has hidden a box too large to visit.
        let bits: f64 = corner.iter().map(|&size| (size as f64 + 1.0).log2()).sum();
        if bits > 118.0 || rows.size() > self.tuples.size().max(1 << 33) {
            return Ok(None);
        }
        // Our own sweeps take every tuple for a position; only a box may hold some that are not.
        let is_checked = self.rows.is_none() || !is_sorted || !R::CLAIMS_ARE_TESTED;
        let count_in = |stretch| {
            let mut count = 0;
            rows.for_each(stretch, |row| {
                let is_p = self.rank_row(row).map_or(Ok(false), |rank| outcomes.is_p(rank))?;
                if is_p && (!is_checked || game.check(&row.into()).is_ok()) {
                    count += if is_sorted { orderings(row, corner) } else { 1 };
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
        // A step holds 32 bits, so a count goes in as four digits. It is computed only if they are not stored.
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
