//! Nimbers with one step for each row, where the flat table takes one for each cell.
//!
//! The bites in a row are the shortest one, and the bites in that row of the diagram it leaves. So
//! the set of their nimbers is an earlier set with one more member. The earlier set is found by the
//! shape of the rows underneath, as the rows above have not changed since.
//!
//! Only the sets of the top row outlast a change in its length. So to go on from stored nimbers, those
//! sets are rebuilt, and the sets of the other upper rows only since the top row last grew.
//!
//! In the top row of 4 1, for example, the shortest bite leaves 3 1. The others leave 2 1 and 1 1, as the bites
//! in the top row of 3 1 do.

use std::cell::Cell;

use super::dense::rank;
use super::{Chomp, YoungDiagram};
use crate::journal::{InnerGames, Journal, StoredTable};
use crate::kit::vector::{Order, Tuples};
use crate::plan::{Context, Meter, MeteredVec, NimberRoute};
use crate::structures::singletons::SINGLETONS;
use crate::text::joined;
use crate::{Convention, Nimber, Result};

const WHAT: &str = "the table of Chomp nimbers";
/// A set holds the nimbers below 128, which larger diagrams tend to outgrow.
const MAX_CELLS: u64 = 150;
/// Smaller tables take only milliseconds the usual way, which can also grow them.
const MIN_DIAGRAMS: u64 = 1 << 17;

/// The route for the first large diagram that is asked about, and those inside it.
#[derive(Default)]
pub(super) struct BySets {
    table: Table,
    inner_games: InnerGames,
}

#[derive(Default)]
enum Table {
    #[default]
    Unused,
    Solved(Tuples, MeteredVec<u8>),
    Outgrown,
}

/// The rows that are taken diagram by diagram. Those above them are taken a block at a time, a block
/// being all the diagrams that differ only in these.
const LOW_ROWS: usize = 4;

struct Row {
    /// What each length adds to the rank.
    terms: Vec<usize>,
    /// By the rank of the rows underneath, the nimbers of the bites in this row.
    sets: MeteredVec<u128>,
}

/// The shortest bite in one of the low rows, within a block.
#[derive(Clone, Copy, Default)]
struct Step {
    /// The diagram that it leaves, from 1; 0 if the row is empty.
    leaves: u32,
    /// Where the set of the other bites is, and where that of all goes. The set at 0 stays empty.
    earlier: u32,
    place: u32,
}

/// What is the same in every block.
struct LowRows {
    steps: Vec<[Step; LOW_ROWS]>,
    /// Each shape with its longest rows made one shorter.
    cuts: Vec<u32>,
    sets: Vec<u128>,
}

impl LowRows {
    fn new(diagrams: &Tuples) -> Result<Self> {
        let shapes = Tuples::new(Order::Increasing, diagrams.bounds()[..LOW_ROWS].to_vec());
        let (mut steps, mut cuts, size) = (Vec::new(), Vec::new(), shapes.size() as u32);
        shapes.for_each(0..shapes.size(), |lengths| {
            let (own, mut all) =
                (steps.len() as u32, [Step { place: 1, ..Step::default() }; LOW_ROWS]);
            // The ranks of the rows so far: as they are, and after the shortest bite in the last of them.
            let (mut whole, mut bitten, mut under) = (0, 0, 0);
            for (row, &length) in lengths.iter().enumerate().filter(|(_, length)| **length > 0) {
                let (place, earlier) = (whole, if length == under { bitten } else { whole });
                (whole, under) = (whole + shapes.term(row, length) as u32, length);
                bitten = earlier + shapes.term(row, length - 1) as u32;
                let base = 2 + row as u32 * size;
                let earlier = if length > 1 { base + earlier } else { 0 };
                all[row] =
                    Step { leaves: 1 + own - (whole - bitten), earlier, place: base + place };
            }
            steps.push(all);
            cuts.push(bitten);
            Ok(())
        })?;
        Ok(Self { steps, cuts, sets: vec![0; 2 + LOW_ROWS * size as usize] })
    }

    /// Solves a block, given the nimbers of the bites above the low rows. `own` is scratch space.
    #[inline]
    fn solve(&mut self, above: &[u128], own: &mut [u128], nimbers: &mut [u8], first: usize) {
        let sets = &mut self.sets[..];
        for (index, (steps, &above)) in self.steps.iter().zip(above).enumerate().skip(first) {
            let mut options = above;
            for step in steps {
                let set = own[step.leaves as usize] | sets[step.earlier as usize];
                sets[step.place as usize] = set;
                options |= set;
            }
            nimbers[index] = options.trailing_ones() as u8;
            own[index + 1] = !options & options.wrapping_add(1);
        }
    }
}

fn upper_rows(diagrams: &Tuples, meter: &Meter) -> Result<Vec<Row>> {
    let bounds = diagrams.bounds();
    let row = |index: usize| {
        // A set is read only once this row has grown, so shapes as long as its bound need none.
        let shapes = diagrams.term(index - 1, bounds[index].min(bounds[index - 1] + 1));
        let terms = (0..=bounds[index]).map(|length| diagrams.term(index, length) as usize);
        Ok(Row { terms: terms.collect(), sets: MeteredVec::filled(meter, WHAT, shapes, 0)? })
    };
    (LOW_ROWS..bounds.len()).map(row).collect()
}

/// The nimbers by rank, unless one is too large for a set.
fn nimbers(
    diagrams: &Tuples,
    mut stored: StoredTable,
    meter: &Meter,
) -> Result<Option<MeteredVec<u8>>> {
    let (mut low_rows, mut rows) = (LowRows::new(diagrams)?, upper_rows(diagrams, meter)?);
    let blocks = Tuples::new(Order::Increasing, diagrams.bounds()[LOW_ROWS..].to_vec());
    // Rank 0 is the empty diagram. Its "nimber" is in no set, as the poisoned cell is never bitten.
    let mut table = MeteredVec::filled(meter, WHAT, diagrams.size(), 128)?;
    let (mut above, mut own) = (vec![0; low_rows.steps.len()], vec![0; low_rows.steps.len() + 1]);
    let (longest, mut rank) = (diagrams.bounds()[LOW_ROWS - 1], 0);
    let mut slots = table.iter_mut();
    let known = stored.restore_each(meter, |nimber| {
        slots.next().into_iter().for_each(|slot| *slot = nimber as u8);
        Ok(())
    })?;
    let known = table.len().min(known as usize);
    let resumed_top = diagrams.tuple(known.saturating_sub(1) as u64)[diagrams.bounds().len() - 1];
    let mut pause = Some(meter.pause());
    let result = blocks.for_each(0..blocks.size(), |lengths| {
        let shapes_below =
            |length: u64| diagrams.term(LOW_ROWS - 1, length.min(longest + 1)) as usize;
        let (count, uncut) = (shapes_below(lengths[0] + 1), shapes_below(lengths[0]));
        meter.tick(count as u64)?;
        let ((solved, block), above) = (table.split_at_mut(rank), &mut above[..count]);
        above.fill(0);
        let (mut whole, mut bitten, mut under) = (0, 0, 0);
        let empty = lengths.iter().take_while(|&&length| length == 0).count();
        let top = lengths.len() - 1;
        for (row, (Row { terms, sets }, &length)) in
            rows.iter_mut().zip(lengths).enumerate().skip(empty)
        {
            let (place, earlier) = (whole, if length == under { bitten } else { whole });
            (whole, under) = (whole + terms[length as usize], length);
            bitten = earlier + terms[length as usize - 1];
            if row < top && lengths[top] < resumed_top {
                continue;
            }
            // A bite in a row as short as those under it shortens the longest of the low rows too.
            let plain = if length == lengths[0] { uncut } else { count };
            let shortest = &solved[rank - (whole - bitten)..];
            let sources = Sources { sets, place, earlier, is_first: length == 1, shortest };
            sources.add(above, plain, &low_rows.cuts);
        }
        if rank + count > known {
            pause = None;
            low_rows.solve(above, &mut own, block, usize::from(rank == 0));
        }
        rank += count;
        stored.offer(rank as u64, |rank| table[rank as usize].into());
        Ok(())
    });
    stored.settle(rank as u64, |rank| table[rank as usize].into(), result)?;
    Ok((table[1..].iter().fold(0, |all, nimber| all | nimber) < 128).then_some(table))
}

/// Where the bites in one upper row are found, for the first diagram of a block.
struct Sources<'a> {
    sets: &'a mut [u128],
    place: usize,
    earlier: usize,
    /// Whether the row has one cell, and so no other bite.
    is_first: bool,
    /// The nimbers that the shortest bite leaves.
    shortest: &'a [u8],
}

impl Sources<'_> {
    /// Adds the nimbers of the bites to those of each diagram. From `plain` on, the low rows are cut.
    #[inline(always)]
    fn add(self, options: &mut [u128], plain: usize, cuts: &[u32]) {
        let Self { sets, place, earlier, is_first, shortest } = self;
        let (options, cut_options) = options.split_at_mut(plain);
        let sets = Cell::from_mut(sets).as_slice_of_cells();
        let (olds, mask) = (&sets[earlier..], if is_first { 0 } else { u128::MAX });
        let set = |old: &Cell<u128>, nimber: u8| old.get() & mask | SINGLETONS[usize::from(nimber)];
        let sources = olds[..plain].iter().zip(shortest).map(|(old, &nimber)| set(old, nimber));
        let cuts =
            cuts[plain..].iter().map(|&cut| set(&olds[cut as usize], shortest[cut as usize]));
        let (slots, cut_slots) =
            sets.get(place..).unwrap_or_default().split_at_checked(plain).unwrap_or_default();
        merge(options, sources, slots);
        merge(cut_options, cuts, cut_slots);
    }
}

/// Adds each set to its options, and keeps it if there are slots for that.
#[inline(always)]
fn merge(options: &mut [u128], sets: impl Iterator<Item = u128>, slots: &[Cell<u128>]) {
    if slots.is_empty() {
        return options.iter_mut().zip(sets).for_each(|(options, set)| *options |= set);
    }
    for ((options, slot), set) in options.iter_mut().zip(slots).zip(sets) {
        slot.set(set);
        *options |= set;
    }
}

impl NimberRoute<Chomp> for BySets {
    fn attach(&mut self, journal: &Journal<YoungDiagram>) {
        self.inner_games = journal.inner_games();
    }

    /// Outcomes are left to the sieve.
    fn has_nimber(
        &mut self,
        game: &Chomp,
        at: &YoungDiagram,
        value: &Nimber,
        cx: &Context,
    ) -> Result<Option<bool>> {
        if *value == 0 {
            return Ok(None);
        }
        Ok(self.nimber(game, at, cx)?.map(|nimber| nimber == *value))
    }

    fn nimber(&mut self, _: &Chomp, at: &YoungDiagram, cx: &Context) -> Result<Option<Nimber>> {
        let is_small = at.rows().try_fold(MAX_CELLS, u64::checked_sub).is_some();
        if matches!(self.table, Table::Unused) && is_small && cx.convention == Convention::Normal {
            let diagrams = Tuples::new(Order::Increasing, at.widest()?);
            let sizes = MIN_DIAGRAMS..cx.meter.memory_free() / 64;
            if diagrams.bounds().len() > LOW_ROWS && sizes.contains(&diagrams.size()) {
                let rows = joined(diagrams.bounds(), ",");
                let stored = self.inner_games.table(format_args!("chomp-chains({rows})"));
                self.table = nimbers(&diagrams, stored, &cx.meter)?
                    .map_or(Table::Outgrown, |table| Table::Solved(diagrams, table));
            }
        }
        let Table::Solved(diagrams, table) = &self.table else { return Ok(None) };
        Ok(rank(diagrams, at).map(|rank| u64::from(table[rank as usize]).into()))
    }
}
