//! The flat table of a [`VectorGame`]: how it is laid out, and which method fills it.

use std::ops::Range;

use super::frame::{Frame, Row};
use super::planes::Planes;
use super::slow::Slow;
use super::{Layout, Rows, Tuples, VectorGame, sets};
use crate::budget::MeteredVec;
use crate::engine::dense::{Kind, SlabSink};
use crate::sort::StableSort;
use crate::structures::{Bits, Heaps, Words};
use crate::{Convention, ErrorKind, Impartial, Plan, Result};

/// With more heaps, the box has so many more cells than a sorted table that it pays to try each move.
const MOST_HEAPS_IN_A_BOX: usize = 4;
/// Steps may reach few of the positions below. So a larger table is not built for them.
const MOST_CELLS_FOR_STEPS: u64 = 1 << 31;
/// Where steps add tokens, a table has every row of n heaps up to a total, and fills a box n! times as large.
/// With more heaps than this, a search of the rows that play reaches is quicker.
const MOST_HEAPS_BY_TOTAL: usize = 6;
/// A plane costs a row about what a set costs this many cells.
const CELLS_A_PLANE: u64 = 2;
/// The options of one row between two looks at the budget.
const OPTIONS_PER_CHECK: u64 = 1 << 12;

impl<R: Impartial<Position = Heaps> + Sync + 'static> Plan<R> {
    /// Solves the game as `rules(game, n)`, which must have its options on rows of `n` heaps.
    ///
    /// This gives the tables of a [`VectorGame`] to a ruleset with theorems or moves of its own.
    /// With the feature `prove`, a position that is too large for them is answered by a theorem, if one is soon found.
    ///
    /// ```
    /// # use grundy::{FnGame, Plan, Solver, heap::{Heaps, VectorGame}};
    /// // Take a token from any one heap.
    /// let game = FnGame::new(|at: &Heaps| {
    ///     let &[x, y] = at.as_words().unwrap() else { unreachable!() };
    ///     [x.checked_sub(1).map(|x| [x, y]), y.checked_sub(1).map(|y| [x, y])].into_iter().flatten().map(Heaps::from)
    /// });
    /// let fast = game.with_plan(|| Plan::vectors(|_, _| VectorGame::new().steps([[1, 0], [0, 1]])));
    /// assert_eq!(Solver::new(fast).nimber(&[40, 61].into())?, 1);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn vectors(rules: impl Fn(&R, usize) -> VectorGame + Clone + Send + 'static) -> Self {
        #[cfg(feature = "prove")]
        return Self::route(super::proved::Proved::of_vectors(
            Self::vector_tables(rules.clone()),
            rules,
        ));
        #[cfg(not(feature = "prove"))]
        Self::vector_tables(rules)
    }

    pub(super) fn vector_tables(rules: impl Fn(&R, usize) -> VectorGame + Send + 'static) -> Self {
        Self::rows(move |game, heaps| VectorRows::new(rules(game, heaps), heaps))
    }
}

impl VectorGame {
    /// Whether the order of the heaps is known to make no difference.
    pub(super) fn is_symmetric(&self) -> bool {
        self.is_unordered && self.is_all_data()
    }

    /// Whether heaps only fall, and each move is still one with the first two heaps exchanged. `ends_at` is left aside.
    fn has_mirrored_moves(&self) -> bool {
        let exchanged = |heap| if heap < 2 { 1 - heap } else { heap };
        self.plain_heaps() >= 2
            && !(self.has_extras() || self.adds())
            && self.cones().is_ok_and(|cones| {
                let mut images = Vec::from_iter(cones.iter().map(|it| it.renamed(&exchanged)));
                images.stable_sort_by(Ord::cmp);
                images == cones
            })
    }

    /// Closures may treat heaps as they like, and the heap of passes is not like the others.
    fn is_all_data(&self) -> bool {
        self.ends.is_empty() && !self.has_extras() && !self.has_pass
    }
}

struct VectorRows {
    game: VectorGame,
    layout: Layout,
    slow: Option<Slow>,
    /// Whether there are two heaps, and each move has its mirror image.
    is_mirrored: bool,
}

impl VectorRows {
    fn new(game: VectorGame, heaps: usize) -> Option<Self> {
        game.check_heaps(heaps).ok()?;
        let slow = Slow::of(&game).filter(|_| game.is_symmetric());
        let layout = match (game.adds(), game.is_symmetric()) {
            (true, _) => Layout::ByTotal,
            (false, true) => Layout::Sorted,
            (false, false) => Layout::Box,
        };
        if slow.is_none() {
            game.cones().ok()?;
        }
        let is_mirrored = heaps == 2
            && layout == Layout::Box
            && game.ends.is_empty()
            && game.has_mirrored_moves();
        Some(Self { game, layout, slow, is_mirrored })
    }

    fn uses_kernels(&self) -> bool {
        self.slow.is_none()
            && (self.layout != Layout::Sorted || self.game.plain_heaps() <= MOST_HEAPS_IN_A_BOX)
    }

    /// Fills the whole table. Of each row of a box, a sorted table takes the cells that are sorted.
    fn by_kernels(&self, tuples: &Tuples, out: &mut SlabSink<'_>) -> Result<()> {
        let mut corner = Words::from_slice(tuples.bounds());
        self.layout.decode(&mut corner);
        let convention = if out.is_misere { Convention::Misere } else { Convention::Normal };
        let axes = Vec::from_iter(0..corner.len());
        let frame = Frame::new(&self.game, &corner, axes, convention, out.meter())?;
        let wanted = |row: &Row| match row.first[..] {
            [_, second, ..] if self.layout == Layout::Sorted => {
                usize::from(row.first[1..].is_sorted()) * row.len.min(second as usize + 1)
            }
            _ => row.len,
        };
        if out.kind == Kind::Outcome {
            return frame.outcomes(&mut |row, is_p| out.solved_outcomes(is_p, wanted(row) as u64));
        }
        frame.nimbers(None, &mut |row, nimbers| {
            nimbers[..wanted(row)].iter().try_for_each(|&nimber| out.solved(nimber.into(), 0))
        })
    }

    fn by_moves(&self, tuples: &Tuples, slab: Range<u64>, out: &mut SlabSink<'_>) -> Result<()> {
        let meter = out.meter().clone();
        tuples.for_each(slab, |tuple| {
            if out.skip_solved(1)? {
                return Ok(());
            }
            let (mut at, mut in_budget) = (Words::from_slice(tuple), Ok(()));
            self.layout.decode(&mut at);
            // One row can have billions of options, and the sink looks at the budget only between rows.
            let solved =
                out.position(self.game.rows_after(&at)?.zip(1u64..).map(|(mut row, count)| {
                    if count.is_multiple_of(OPTIONS_PER_CHECK) {
                        in_budget = meter.check();
                    }
                    self.layout.encode(&mut row);
                    // The sink stops at a rank that is too high, and stores nothing.
                    tuples.rank(&row).filter(|_| in_budget.is_ok()).unwrap_or(u64::MAX)
                }));
            in_budget.and(solved)
        })
    }
}

impl Rows for VectorRows {
    fn layout(&self) -> Layout {
        self.layout
    }

    fn fit(&self, tuple: &mut Vec<u64>, _: &[u64]) {
        match &self.slow {
            Some(slow) => slow.cut(tuple),
            None if self.is_mirrored => tuple.sort_unstable(),
            None => {}
        }
    }

    fn is_worthwhile(&self, size: u64) -> bool {
        if self.slow.is_some() {
            return true;
        }
        let (cones, heaps) = (self.game.cones().unwrap_or_default(), self.game.plain_heaps());
        cones.iter().any(|cone| !cone.directions.is_empty())
            || self.game.has_extras()
            || cones.len() >= heaps
                && size <= MOST_CELLS_FOR_STEPS
                && (self.layout != Layout::ByTotal || heaps <= MOST_HEAPS_BY_TOTAL)
    }

    fn is_one_slab(&self) -> bool {
        self.uses_kernels()
    }

    fn fill_slab(&self, tuples: &Tuples, slab: Range<u64>, out: &mut SlabSink<'_>) -> Result<()> {
        if let Some(slow) = &self.slow {
            return slow.sweep(tuples, slab, out);
        }
        if self.uses_kernels() && out.kind != Kind::Remoteness {
            match self.by_kernels(tuples, out) {
                // Trying each move is slower, but takes no memory beside the table.
                Err(error) if error.kind() == ErrorKind::OutOfMemory && out.next_rank() == 0 => {}
                result => return result,
            }
        }
        self.by_moves(tuples, slab, out)
    }
}

impl Frame<'_> {
    /// Shows `visit` each row, with a bit for each P-position.
    pub fn outcomes(&self, visit: &mut dyn FnMut(&Row, &[u64]) -> Result<()>) -> Result<()> {
        if !self.game.has_extras() {
            return Planes::new(self)?.sweep(0, &mut |row, _, is_p, _| visit(row, is_p));
        }
        let mut is_p = MeteredVec::filled(&self.meter, "a row", self.width.div_ceil(64) as u64, 0)?;
        sets::sweep(self, 1, None, &mut |row, values| {
            for (word, values) in is_p.iter_mut().zip(values.chunks(64)) {
                *word = values.iter().rfold(0, |bits, &value| bits << 1 | u64::from(value == 0));
            }
            visit(row, &is_p[..row.len.div_ceil(64)])
        })
    }

    /// Whether the box under `corner` is a stack of squares, each its own mirror image, with its moves and its ends.
    pub fn is_mirrored(&self, corner: &[u64]) -> Result<bool> {
        let may_be = self.game.has_mirrored_moves() && corner[0] == corner[1];
        if !may_be || self.game.ends.is_empty() {
            return Ok(may_be);
        }
        let words = self.width.div_ceil(64);
        let mut ends =
            MeteredVec::filled(&self.meter, "the ends", (words * self.height) as u64, 0)?;
        self.for_each_row(|row| {
            self.find_ends(row, false, &mut ends[row.index * words..][..words]);
            self.meter.tick(words as u64)
        })?;
        Ok(ends.iter().enumerate().all(|(at, word)| {
            let (row, start) = (at / words, at % words * 64);
            let (y, square) = (row % self.width, &ends[(row - row % self.width) * words..]);
            word.members().all(|bit| square[(start + bit) * words + y / 64].contains(y % 64))
        }))
    }

    /// Shows `visit` each row, with its nimbers.
    pub fn nimbers(
        &self,
        mirror: Option<sets::Mirror<'_>>,
        visit: &mut sets::Visit<'_>,
    ) -> Result<()> {
        if self.game.has_extras()
            || self.most.saturating_mul(CELLS_A_PLANE) > self.width.min(256) as u64
        {
            return sets::sweep(self, u32::MAX, mirror, visit);
        }
        let mut nimbers = MeteredVec::filled(&self.meter, "a row", self.width as u64, 0)?;
        Planes::new(self)?.sweep(u32::MAX, &mut |row, nimber, cells, is_done| {
            for (nimbers, word) in nimbers.chunks_mut(64).zip(cells) {
                word.members().for_each(|x| nimbers[x] = nimber);
            }
            if is_done { visit(row, &nimbers[..row.len]) } else { Ok(()) }
        })
    }
}
