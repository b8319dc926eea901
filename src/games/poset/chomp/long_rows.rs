//! Outcomes of diagrams with long rows, which are too many to have a bit each.
//!
//! Given the lower rows, at most one length of the top row is a P-position. The shapes of the lower
//! rows are taken in lexicographic order. For each lower row there is a set of the top lengths that
//! some bite in that row refutes, and the least length left over by all of them is the one.
//!
//! Only the sets of the second row outlast a change in its length. So to go on from stored results, the
//! sieve enters them in those sets, and in the others only since that row last grew.
//!
//! Over an empty second row, the top row 1 loses. A bite in the second row then refutes that length, so over a
//! row of 1 the top row 2 loses, and over a row of 2 the top row 3.

use super::{Bite, Chomp, YoungDiagram};
use crate::journal::{InnerGames, Journal};
use crate::kit::vector::{Order, Tuples};
use crate::plan::{Context, Listed, Meter, MeteredVec, NimberRoute};
use crate::text::joined;
use crate::{Convention, Error, Moves, Nimber, Result};

pub(super) const WHAT: &str = "the sieve of Chomp positions";
/// The checkpoint is offered the results after this many shapes.
const OFFER_INTERVAL: usize = 1 << 12;
/// No top row within the bound makes a P-position.
pub(super) const NONE: u32 = 0;

fn lower_rows(rows: &[u64]) -> Tuples {
    Tuples::new(
        Order::Increasing,
        if rows.len() > 1 { rows[..rows.len() - 1].to_vec() } else { vec![0] },
    )
}

/// Gives `visit` the losing length of the top row for each shape of the lower rows, by rank.
/// `rows` are the bounds, from the shortest up. The ranks that `tops` has at first are not visited.
/// `visit` may add to it.
pub(super) fn run(
    rows: &[u64],
    tops: &mut MeteredVec<u32>,
    meter: &Meter,
    mut visit: impl FnMut(&mut MeteredVec<u32>, u32) -> Result<()>,
) -> Result<()> {
    let (shapes, width) = (lower_rows(rows), rows[rows.len() - 1]);
    if width >= u64::from(u32::MAX) || shapes.size() > 1 << 50 {
        return Err(Error::invalid_input(
            "a diagram to sieve must have rows below 2^32, and fewer than 2^50 shapes under its top row",
        ));
    }
    let (bounds, words) = (shapes.bounds(), width as usize / 64 + 1);
    // For each row, a set for each shape of the rows under it.
    let sets = (0..bounds.len()).map(|row| {
        let count = if row == 0 {
            1
        } else {
            Tuples::new(Order::Increasing, bounds[..row].to_vec()).size()
        };
        MeteredVec::filled(meter, WHAT, count.saturating_mul(words as u64), 0u64)
    });
    let mut sets = sets.collect::<Result<Vec<_>>>()?;
    let mut places = vec![0; bounds.len()];
    let (known, last) = (tops.len(), bounds.len() - 1);
    let resumed_second = shapes.tuple((known as u64).min(shapes.size() - 1))[last];
    let (mut rank, mut pause) = (0, Some(meter.pause()));
    shapes.for_each(0..shapes.size(), |shape| {
        meter.tick(1 + words as u64 / 16)?;
        let second = shape[last];
        let lowest = if second < resumed_second { last } else { 0 };
        // The rank of the rows under the lowest that is worked on.
        let mut place = if lowest == 0 { 0 } else { rank - shapes.term(last, second) as usize };
        for (row, &length) in shape.iter().enumerate().skip(lowest) {
            if length == 0 {
                sets[row][..words].fill(0);
            }
            places[row] = place * words;
            place += shapes.term(row, length) as usize;
        }
        let refuted = |word: usize| {
            sets.iter().zip(&places).fold(0, |all, (sets, place)| all | sets[place + word])
        };
        let top = if rank < known {
            Some(tops[rank].into()).filter(|top| (1..=width).contains(top))
        } else {
            if rank == known {
                pause = None;
            }
            let top = least_missing(second.max(1), words, refuted).filter(|&top| top <= width);
            visit(tops, top.map_or(NONE, |top| top as u32)).map(|()| top)?
        };
        rank += 1;
        for (row, (sets, &place)) in sets.iter_mut().zip(&places).enumerate().skip(lowest) {
            match top {
                // Once the second row is longer, a bite in the top row reaches this position from any length.
                Some(top) if top == second && row + 1 == shape.len() => {
                    sets[place..place + words].fill(u64::MAX)
                }
                Some(top) => sets[place + top as usize / 64] |= 1 << (top % 64),
                None => {}
            }
            // When this row grows, equal rows under it may grow too, and a bite then cuts them back to here.
            let (length, mut grown) = (shape[row], place);
            for under in
                (0..row).rev().take_while(|&under| shape[under] == length && length < bounds[under])
            {
                grown +=
                    (shapes.term(under, length + 1) - shapes.term(under, length)) as usize * words;
                sets.copy_within(place..place + words, grown);
            }
        }
        Ok(())
    })
}

/// The least number from `first` on that is not in the set with these words, if they reach it.
#[inline]
pub(super) fn least_missing(first: u64, words: usize, word: impl Fn(usize) -> u64) -> Option<u64> {
    let mut skipped = (1 << (first % 64)) - 1;
    (first as usize / 64..words).find_map(|index| {
        let free = !(word(index) | std::mem::take(&mut skipped));
        (free != 0).then(|| index as u64 * 64 + u64::from(free.trailing_zeros()))
    })
}

/// The route for their outcomes in normal play.
#[derive(Default)]
pub(super) struct LongRows {
    table: Option<Table>,
    /// The last diagram that was left to the sieve, whose table then holds all inside it.
    passed_on: Option<YoungDiagram>,
    inner_games: InnerGames,
}

struct Table {
    shapes: Tuples,
    width: u64,
    tops: MeteredVec<u32>,
}

impl Table {
    fn new(rows: &[u64], inner_games: &InnerGames, meter: &Meter) -> Result<Self> {
        let shapes = lower_rows(rows);
        let mut tops = MeteredVec::new(meter, WHAT);
        tops.reserve_total(shapes.size())?;
        let mut stored = inner_games.table(format_args!("chomp-sieve({})", joined(rows, ",")));
        stored.restore_each(meter, |top| tops.push(top))?;
        let result = run(rows, &mut tops, meter, |tops, top| {
            tops.push(top)?;
            if tops.len().is_multiple_of(OFFER_INTERVAL) {
                stored.offer(tops.len() as u64, |rank| tops[rank as usize]);
            }
            Ok(())
        });
        stored.settle(tops.len() as u64, |rank| tops[rank as usize], result)?;
        Ok(Self { shapes, width: rows[rows.len() - 1], tops })
    }

    fn is_p(&self, at: &YoungDiagram) -> Option<bool> {
        let lookup = |at: &YoungDiagram| {
            let mut rows = at.padded(self.shapes.bounds().len() + 1)?;
            let top = rows.pop().filter(|&top| top <= self.width)?;
            Some(u64::from(self.tops[self.shapes.rank(&rows)? as usize]) == top)
        };
        lookup(at).or_else(|| lookup(&at.transposed()))
    }
}

impl LongRows {
    fn is_p(&mut self, at: &YoungDiagram, meter: &Meter) -> Result<Option<bool>> {
        let Self { table: slot, passed_on, inner_games } = self;
        if let Some(is_p) = slot.as_ref().and_then(|table| table.is_p(at)) {
            return Ok(Some(is_p));
        }
        let is_inside = |at: &YoungDiagram, last: &YoungDiagram| {
            at.height() <= last.height()
                && at.rows().zip(last.rows()).all(|(row, most)| row <= most)
        };
        if passed_on.iter().any(|last| is_inside(at, last) || is_inside(&at.transposed(), last)) {
            return Ok(None);
        }
        let mut rows = at.widest()?;
        // About this many diagrams share a shape. It takes 32 bits here, and each of them two in the sieve.
        if let [.., second, top] = rows[..]
            && top - second + second / (rows.len() as u64) < 16
        {
            *passed_on = Some(at.clone());
            return Ok(None);
        }
        // Room to spare, so that a loop over growing positions builds few tables.
        if let Some(last) = slot.take().filter(|last| last.shapes.bounds().len() + 1 == rows.len())
        {
            let bounds = last.shapes.bounds().iter().copied().chain([last.width]).collect();
            let grown = Tuples::new(Order::Increasing, bounds).grown(&rows);
            let size = lower_rows(grown.bounds()).size();
            if size / 8 <= last.shapes.size().max(lower_rows(&rows).size())
                && size <= meter.memory_free() / 16
            {
                rows = grown.bounds().to_vec();
            }
        }
        Ok(slot.insert(Table::new(&rows, inner_games, meter)?).is_p(at))
    }
}

impl NimberRoute<Chomp> for LongRows {
    fn attach(&mut self, journal: &Journal<YoungDiagram>) {
        self.inner_games = journal.inner_games();
    }

    fn nimber(&mut self, _: &Chomp, _: &YoungDiagram, _: &Context) -> Result<Option<Nimber>> {
        Ok(None)
    }

    fn has_nimber(
        &mut self,
        _: &Chomp,
        at: &YoungDiagram,
        value: &Nimber,
        cx: &Context,
    ) -> Result<Option<bool>> {
        if *value != 0 || cx.convention == Convention::Misere {
            return Ok(None);
        }
        self.is_p(at, &cx.meter)
    }

    /// One table holds all the options.
    fn moves_to(
        &mut self,
        game: &Chomp,
        at: &YoungDiagram,
        value: &Nimber,
        out: &mut Moves<Bite>,
        cx: &Context,
    ) -> Result<Listed> {
        if self.has_nimber(game, at, value, cx)?.is_none() {
            return Ok(Listed::Partly);
        }
        for bite in super::bites(at) {
            cx.meter.tick(1)?;
            if self.is_p(&at.bitten(bite), &cx.meter)? == Some(true) {
                out.push(bite)?;
            }
        }
        Ok(Listed::All)
    }
}
