//! The kernel for large nimbers: each rule keeps the set of nimbers that it leads to from a cell.
//!
//! The sets of a rule lie in a ring, as long as its longest direction. So a cell finds in its own slot the
//! set of the cell that direction back, and only adds to it.
//!
//! With rows of 10 cells, the ray (1, 1) leads 11 cells back, and has 11 slots. The position (5, 3) is cell 35
//! and reads slot 2, where (4, 2), as cell 24, has left the nimbers of their diagonal.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::frame::{Frame, Offset, Row};
use crate::Result;
use crate::budget::MeteredVec;
use crate::structures::Words;
use crate::structures::{Mex, Scalar, SetsView, ValueSets};

const WHAT: &str = "the nimbers within reach of a move";
/// The cells of a row between two looks at the budget.
const STRETCH: usize = 256;
/// Up to so many steps, it is quicker to hold their nimbers beside the sets than to put them in one.
const FEW_STEPS: usize = 8;

pub(super) type Visit<'a> = dyn FnMut(&Row, &[u32]) -> Result<()> + 'a;

/// Fills in the first cells of a row, whose second heap is the greater, from their mirror images.
pub(super) type Mirror<'a> = &'a dyn Fn(&Row, &mut [u32]);

/// A vector, as the present row takes it.
#[derive(Clone, Copy)]
struct Reach {
    start: usize,
    len: usize,
    /// How many cells back it leads.
    back: usize,
}

impl Reach {
    #[inline(always)]
    fn holds(&self, x: usize) -> bool {
        x.wrapping_sub(self.start) < self.len
    }

    /// Those of some cells at which it holds.
    fn among(&self, cells: Range<usize>) -> Range<usize> {
        cells.start.max(self.start)..cells.end.min(self.start + self.len)
    }
}

/// A rule with a direction, in the present row.
struct Ring {
    rule: usize,
    /// The first of its slots.
    base: usize,
    /// The slot of the next cell, from the first.
    cursor: usize,
    longest: Reach,
    shorter: Vec<Reach>,
    firsts: Vec<Reach>,
}

/// The ring of a ray. A cell adds its own nimber, which leaves the set ready for the next cell of its line.
struct Lines {
    rule: usize,
    base: usize,
    reach: Reach,
}

impl Lines {
    /// Adds the nimber of a cell to its slot, and returns the slot of the next cell.
    #[inline(always)]
    fn advance<const WORDS: usize>(
        &self,
        sets: &mut SetsView<'_, WORDS>,
        slot: usize,
        nimber: u32,
    ) -> usize {
        sets.insert(slot, nimber);
        if slot + 1 == self.base + self.reach.back { self.base } else { slot + 1 }
    }
}

/// Sets have blocks of `WORDS` words.
struct Sets<'a, const WORDS: usize> {
    frame: &'a Frame<'a>,
    mirror: Option<Mirror<'a>>,
    /// Slot 0 is for the steps and closures of the present cell.
    sets: ValueSets<WORDS>,
    lines: Vec<Lines>,
    rings: Vec<Ring>,
    /// The steps in the present row. The pass, if any, is the last.
    steps: Vec<Reach>,
    /// The nimbers of the last cells, as many as a power of two.
    recent: MeteredVec<u32>,
    row: MeteredVec<u32>,
    ends: MeteredVec<u64>,
}

/// Shows `visit` each row with its nimbers, of which those above `last` count as `last`.
pub(super) fn sweep(
    frame: &Frame<'_>,
    last: u32,
    mirror: Option<Mirror<'_>>,
    visit: &mut Visit<'_>,
) -> Result<()> {
    let most = frame.most.min(last.into());
    // A block of eight words fills a vector register and a cache line.
    if most < 256 {
        return Sets::<1>::new(frame, most, mirror)?
            .sweep(visit, |sets, row| sets.solve_row(Scalar, row, last));
    }
    let level = Level::new();
    Sets::<8>::new(frame, most, mirror)?
        .sweep(visit, |sets, row| dispatch!(level, simd => sets.solve_row(simd, row, last)))
}

fn cells_back(offset: &Offset, frame: &Frame<'_>) -> usize {
    (offset.rows * frame.width).wrapping_add_signed(offset.along)
}

impl<'a, const WORDS: usize> Sets<'a, WORDS> {
    fn new(frame: &'a Frame<'a>, most: u64, mirror: Option<Mirror<'a>>) -> Result<Self> {
        let longest = |offsets: &[Offset]| offsets.iter().map(|it| cells_back(it, frame)).max();
        let (mut lines, mut rings, mut slots) = (Vec::new(), Vec::new(), 1usize);
        for (number, rule) in frame.rules.iter().enumerate() {
            let Some(back) = longest(&rule.directions) else { continue };
            let (longest, [shorter, firsts]) =
                (Reach { start: 0, len: 0, back }, Default::default());
            let (rule, base, is_ray) = (number, slots, rule.ray().is_some());
            match is_ray {
                true => lines.push(Lines { rule, base, reach: longest }),
                false => rings.push(Ring { rule, base, cursor: 0, longest, shorter, firsts }),
            }
            slots = slots.saturating_add(back);
        }
        let cells = frame.width * frame.height;
        let reach = match frame.game.has_extras() {
            true => cells,
            false => {
                let others = frame.rules.iter().filter(|rule| rule.ray().is_none());
                others.filter_map(|rule| longest(&rule.firsts)).max().unwrap_or(1)
            }
        };
        let meter = &frame.meter;
        Ok(Self {
            frame,
            mirror: mirror.filter(|_| rings.is_empty()),
            sets: ValueSets::new(slots, most, meter)?,
            lines,
            rings,
            steps: Vec::new(),
            recent: MeteredVec::filled(
                meter,
                WHAT,
                reach.next_power_of_two().min(cells) as u64,
                0,
            )?,
            row: MeteredVec::filled(meter, WHAT, frame.width as u64, 0)?,
            ends: MeteredVec::filled(meter, WHAT, frame.width.div_ceil(64) as u64, 0)?,
        })
    }

    fn sweep(
        mut self,
        visit: &mut Visit<'_>,
        solve: impl Fn(&mut Self, &Row) -> Result<()>,
    ) -> Result<()> {
        self.frame.for_each_row(|row| {
            self.enter(row);
            solve(&mut self, row)?;
            visit(row, &self.row[..row.len])
        })
    }

    /// Works out where each vector applies in a row.
    fn enter(&mut self, row: &Row) {
        let frame = self.frame;
        let reach = |offset: &Offset| {
            let cells = offset.cells(row);
            Reach { start: cells.start, len: cells.len(), back: cells_back(offset, frame) }
        };
        self.lines.iter_mut().for_each(|it| it.reach = reach(&frame.rules[it.rule].firsts[0]));
        for Ring { rule, cursor, longest, shorter, firsts, .. } in &mut self.rings {
            let rule = &frame.rules[*rule];
            *cursor = row.index * frame.width % longest.back;
            firsts.clear();
            firsts.extend(rule.firsts.iter().map(reach).filter(|it| it.len > 0));
            shorter.clear();
            for direction in rule.directions.iter().map(reach) {
                match direction.back == longest.back {
                    true => *longest = direction,
                    false => shorter.extend((direction.len > 0).then_some(direction)),
                }
            }
        }
        let plain = frame.rules.iter().filter(|rule| rule.directions.is_empty());
        self.steps.clear();
        self.steps.extend(plain.flat_map(|rule| &rule.firsts).map(reach).filter(|it| it.len > 0));
        frame.find_ends(row, false, &mut self.ends);
    }

    /// Takes the cells before the diagonal from the mirror, and returns how many those are.
    fn reflect(&mut self, row: &Row) -> usize {
        let (Some(mirror), width) = (self.mirror, self.frame.width) else { return 0 };
        let (known, first) = (&mut self.row[..row.index % width], row.index * width);
        mirror(row, known);
        let (mut sets, mask) = (self.sets.view(), self.recent.len().next_power_of_two() - 1);
        if mask > 0 || !self.steps.is_empty() {
            (first..).zip(&*known).for_each(|(cell, &nimber)| self.recent[cell & mask] = nimber);
        }
        // The other lines never cross the diagonal, so their sets are needed no more.
        let crosses = |line: &&Lines| {
            let ray = &self.frame.rules[line.rule].firsts[0];
            ray.along > (ray.rows % width) as isize
        };
        for Lines { base, reach, .. } in self.lines.iter().filter(crosses) {
            let mut cursor = first % reach.back;
            for (x, &nimber) in known.iter().enumerate() {
                if !reach.holds(x) {
                    sets.clear(base + cursor);
                }
                sets.insert(base + cursor, nimber);
                cursor = if cursor + 1 == reach.back { 0 } else { cursor + 1 };
            }
        }
        known.len()
    }

    #[inline(always)]
    fn solve_row(&mut self, simd: impl Mex<WORDS>, row: &Row, last: u32) -> Result<()> {
        let known = self.reflect(row);
        let Self { frame, sets, lines, rings, steps, recent, ends, .. } = self;
        let mut sets = sets.view();
        let (mask, recent) = (recent.len().next_power_of_two() - 1, &mut recent[..]);
        let pass =
            frame.rules.last().filter(|_| frame.game.has_pass).and_then(|it| it.firsts.first());
        let passes = usize::from(pass.is_some_and(|pass| !pass.cells(row).is_empty()));
        let slot = |it: &Lines| it.base + (row.index * frame.width + known) % it.reach.back;
        let mut slots = Vec::from_iter(lines.iter().map(slot).chain(rings.iter().map(|_| 0)));
        // The cells at which no line begins.
        let inside = lines.iter().fold(0..row.len, |cells, line| line.reach.among(cells));
        let has_extras = frame.game.has_extras();
        let has_loose_options = has_extras || !steps.is_empty();
        slots.extend(has_loose_options.then_some(0));
        let is_plain = !has_extras
            && last == u32::MAX
            && rings.is_empty()
            && (2..=4).contains(&lines.len())
            && steps.len() <= FEW_STEPS;
        let regular = steps.iter().fold(inside.clone(), |cells, step| step.among(cells));
        let past_ends = 64 * ends.iter().rposition(|&word| word != 0).map_or(0, |word| word + 1);
        let regular = if is_plain { regular.start.max(past_ends)..regular.end } else { 0..0 };
        let (mut x, nimbers) = (known, &mut self.row[..row.len]);
        while x < row.len {
            let (cell, mut has_move) = (row.index * frame.width + x, false);
            if x % STRETCH == 0 || x == known {
                frame.meter.tick(((slots.len() + steps.len()) * STRETCH.min(row.len)) as u64)?;
            }
            if regular.contains(&x) {
                let end = regular.end.min((x + 1).next_multiple_of(STRETCH));
                let (slots, nimbers) = (&mut slots[..], &mut nimbers[x..end]);
                let run = Run { lines, slots, steps, recent, cell, nimbers };
                match lines.len() {
                    2 => run.solve::<2, WORDS>(simd, &mut sets),
                    3 => run.solve::<3, WORDS>(simd, &mut sets),
                    _ => run.solve::<4, WORDS>(simd, &mut sets),
                }
                x = end;
                continue;
            }
            if inside.contains(&x) {
                has_move = !lines.is_empty();
            } else {
                for (line, &slot) in lines.iter().zip(&slots) {
                    if line.reach.holds(x) { has_move = true } else { sets.clear(slot) }
                }
            }
            for (ring, slot) in rings.iter_mut().zip(&mut slots[lines.len()..]) {
                *slot = ring.base + ring.cursor;
                if !ring.longest.holds(x) {
                    sets.clear(*slot);
                }
                for direction in ring.shorter.iter().filter(|it| it.holds(x)) {
                    let wrap = if ring.cursor < direction.back { ring.longest.back } else { 0 };
                    sets.insert_all(*slot, *slot + wrap - direction.back);
                }
                for first in ring.firsts.iter().filter(|it| it.holds(x)) {
                    sets.insert(*slot, recent[(cell - first.back) & mask]);
                    has_move = true;
                }
                ring.cursor =
                    if ring.cursor + 1 == ring.longest.back { 0 } else { ring.cursor + 1 };
            }
            let has_ended = ends[x / 64] >> (x % 64) & 1 == 1;
            if has_loose_options && !has_ended {
                for (number, step) in steps.iter().enumerate().filter(|(_, it)| it.holds(x)) {
                    sets.insert(0, recent[(cell - step.back) & mask]);
                    has_move |= number + passes < steps.len();
                }
                if has_extras {
                    let at = Words::from_iter((0..row.first.len()).map(|heap| row.heap(heap, x)));
                    let (passed, mut count) =
                        (cell - frame.cell_of(&at[..frame.game.plain_heaps()]), 0);
                    frame.game.extra_options(&at, |left| {
                        sets.insert(0, recent[passed + frame.cell_of(left)]);
                        count += 1;
                    })?;
                    frame.meter.tick(count + 1)?;
                    has_move |= count > 0;
                }
            }
            let nimber = if has_move && !has_ended {
                simd.mex(&sets, &slots, &[]).min(last)
            } else {
                frame.terminal
            };
            if has_extras {
                sets.clear(0);
            } else {
                for step in steps.iter().filter(|it| it.holds(x)) {
                    sets.clear_word(0, recent[(cell - step.back) & mask]);
                }
            }
            (nimbers[x], recent[cell & mask]) = (nimber, nimber);
            for (line, slot) in lines.iter().zip(&mut slots) {
                *slot = line.advance(&mut sets, *slot, nimber);
            }
            x += 1;
        }
        Ok(())
    }
}

/// Cells at which every line and step holds, and nothing else gives an option or ends play. Most are of this kind.
struct Run<'a> {
    lines: &'a [Lines],
    slots: &'a mut [usize],
    steps: &'a [Reach],
    recent: &'a mut [u32],
    /// The number of the first.
    cell: usize,
    nimbers: &'a mut [u32],
}

impl Run<'_> {
    /// With the number of lines fixed, their slots stay in registers.
    #[inline(always)]
    fn solve<const LINES: usize, const WORDS: usize>(
        self,
        simd: impl Mex<WORDS>,
        sets: &mut SetsView<'_, WORDS>,
    ) {
        let (lines, mask) = (&self.lines[..LINES], self.recent.len().next_power_of_two() - 1);
        let mut slots: [usize; LINES] = std::array::from_fn(|line| self.slots[line]);
        let others = &mut [0; FEW_STEPS][..self.steps.len()];
        for (cell, out) in (self.cell..).zip(self.nimbers) {
            for (other, step) in others.iter_mut().zip(self.steps) {
                *other = self.recent[(cell - step.back) & mask];
            }
            let nimber = simd.mex(sets, &slots, others);
            (*out, self.recent[cell & mask]) = (nimber, nimber);
            for (line, slot) in lines.iter().zip(&mut slots) {
                *slot = line.advance(sets, *slot, nimber);
            }
        }
        self.slots[..LINES].copy_from_slice(&slots);
    }
}
