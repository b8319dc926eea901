//! Nimbers with one step for each row, where the flat table takes one for each cell.
//!
//! The bites in a row are the shortest one, and the bites in that row of the diagram it leaves. So
//! the set of their nimbers is an earlier set with one more member. The earlier set is found by the
//! shape of the rows underneath, as the rows above have not changed since.

use super::dense::rank;
use super::{Chomp, Diagram};
use crate::budget::{Meter, MeteredVec};
use crate::engine::dense::{Order, Tuples};
use crate::engine::impartial::{Context, Route};
use crate::engine::singletons::SINGLETONS;
use crate::{Convention, Nimber, Result};

const WHAT: &str = "the table of Chomp nimbers";
/// A set holds the nimbers below 128, which larger diagrams tend to outgrow.
const MAX_CELLS: u64 = 150;
/// Smaller tables take only milliseconds the usual way, which can also grow them.
const MIN_DIAGRAMS: u64 = 1 << 17;

/// The route for the first large diagram that is asked about, and those inside it.
#[derive(Default)]
pub(super) enum Chained {
    #[default]
    Unused,
    Solved(Tuples, MeteredVec<u8>),
    Outgrown,
}

struct Row {
    /// What each length adds to the rank.
    terms: Vec<usize>,
    /// By the rank of the rows underneath, the nimbers of the bites in this row.
    sets: MeteredVec<u128>,
}

fn rows(diagrams: &Tuples, meter: &Meter) -> Result<Vec<Row>> {
    let bounds = diagrams.bounds();
    let row = |index: usize| {
        // A set is read only once this row has grown, so shapes as long as its bound need none.
        let shapes = index
            .checked_sub(1)
            .map(|under| diagrams.term(under, bounds[index].min(bounds[under] + 1)));
        let terms =
            (0..=bounds[index]).map(|length| diagrams.term(index, length) as usize).collect();
        Ok(Row { terms, sets: MeteredVec::filled(meter, WHAT, shapes.unwrap_or(1), 0)? })
    };
    (0..bounds.len()).map(row).collect()
}

/// The nimbers by rank, unless one is too large for a set.
fn nimbers(diagrams: &Tuples, meter: &Meter) -> Result<Option<MeteredVec<u8>>> {
    let mut rows = rows(diagrams, meter)?;
    // Rank 0 is the empty diagram. Its "nimber" is in no set, as the poisoned cell is never bitten.
    let mut table = MeteredVec::filled(meter, WHAT, diagrams.size(), 128)?;
    let (nimbers, mut rank, mut greatest) = (&mut *table, 0, 0);
    diagrams.for_each(0..diagrams.size(), |lengths| {
        meter.tick(1)?;
        // The ranks of the rows so far: as they are, and after the shortest bite in the last of them.
        let (mut whole, mut bitten, mut under, mut options) = (0, 0, 0, 0);
        let empty = lengths.iter().take_while(|&&length| length == 0).count();
        for (Row { terms, sets }, &length) in rows[empty..].iter_mut().zip(&lengths[empty..]) {
            let (place, earlier) = (whole, if length == under { bitten } else { whole });
            (whole, under) = (whole + terms[length as usize], length);
            bitten = earlier + terms[length as usize - 1];
            let shortest = SINGLETONS[usize::from(nimbers[rank - (whole - bitten)])];
            let set = shortest | if length > 1 { sets[earlier] } else { 0 };
            if let Some(slot) = sets.get_mut(place) {
                *slot = set;
            }
            options |= set;
        }
        if rank > 0 {
            nimbers[rank] = options.trailing_ones() as u8;
            greatest = greatest.max(nimbers[rank]);
        }
        rank += 1;
        Ok(())
    })?;
    Ok((greatest < 128).then_some(table))
}

impl Route<Chomp> for Chained {
    fn nimber(&mut self, _: &Chomp, at: &Diagram, cx: &Context) -> Result<Option<Nimber>> {
        let is_small = at.rows().try_fold(MAX_CELLS, u64::checked_sub).is_some();
        if matches!(self, Self::Unused) && is_small && cx.convention == Convention::Normal {
            let diagrams = Tuples::new(Order::Increasing, at.widest()?);
            if (MIN_DIAGRAMS..cx.meter.memory_free() / 64).contains(&diagrams.size()) {
                *self = nimbers(&diagrams, &cx.meter)?
                    .map_or(Self::Outgrown, |table| Self::Solved(diagrams, table));
            }
        }
        let Self::Solved(diagrams, table) = self else { return Ok(None) };
        Ok(rank(diagrams, at).map(|rank| u64::from(table[rank as usize]).into()))
    }
}
