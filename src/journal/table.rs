//! Flat tables in a checkpoint.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::Store;
use crate::budget::{Meter, MeteredVec, Probe, unasked};
use crate::values::mex;
use crate::{Convention, Remoteness, Result};

/// What checking a table may take, once for its first values and once for seeded ones.
const CHECK_WORK: u64 = 1 << 22;
const CHECK_TIME: Duration = Duration::from_millis(150);
/// What a value costs beside its options.
const VALUE_WORK: u64 = 4;
/// A growing table is offered to its store after this many new values, or a thousandth of its length.
const STRIDE: u64 = 1024;

/// What the values of a flat table are.
// Files hold the number of each variant, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Column {
    HeapNimbers,
    /// 0 for P and 1 for N.
    Outcomes,
    Nimbers,
    Remoteness,
    /// What a method of the crate has found, in an order of its own. It is never checked.
    Steps,
}

impl Column {
    /// The value of a position whose options have these.
    fn after(self, options: &[u32], convention: Convention) -> u64 {
        match self {
            Self::Remoteness => Remoteness::after(options.iter().map(|&n| n.into()), convention),
            _ if options.is_empty() => u64::from(convention == Convention::Misere),
            Self::Outcomes => u64::from(options.contains(&0)),
            _ => mex(options.iter().map(|&n| n.into())),
        }
    }
}

/// Which flat table a run of values belongs to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct TableName {
    pub column: Column,
    /// Some indices with their positions, by which the numbering is recognised.
    pub(super) landmarks: Vec<(u64, Vec<u8>)>,
}

/// The stored value at an index, and those of its options by the present rules.
type Neighborhood<'a> = dyn Fn(u64, &Meter) -> Result<Option<(u32, Vec<u32>)>> + 'a;

/// Writes the values of a table from an index on.
pub(crate) type Fill<'a> = dyn Fn(u64, &mut [u32]) + 'a;

/// The beginning of a flat table, as far as a store has it. The default has no store, and does nothing.
#[derive(Default)]
pub(crate) struct StoredTable {
    place: Option<(Arc<dyn Store>, TableName)>,
    len: u64,
    /// The length of the table when it was last offered.
    offered: u64,
}

impl StoredTable {
    pub(super) fn new(store: Arc<dyn Store>, name: TableName) -> Self {
        Self { place: Some((store, name)), len: 0, offered: 0 }
    }

    #[inline]
    pub fn has_store(&self) -> bool {
        self.place.is_some()
    }

    /// Gives `put` each block of stored values with its first index, in order, and returns how many
    /// values there are.
    pub fn restore(
        &mut self,
        meter: &Meter,
        put: &mut dyn FnMut(u64, &[u32]) -> Result<()>,
    ) -> Result<u64> {
        let Some((store, name)) = &self.place else { return Ok(0) };
        let mut len = 0;
        meter.off_the_clock(|| {
            store.restore(name, &mut |block| put(len, block).map(|()| len += block.len() as u64))
        })?;
        self.len = len;
        Ok(len)
    }

    /// Gives `put` each stored value, in order.
    pub fn restore_each(
        &mut self,
        meter: &Meter,
        mut put: impl FnMut(u32) -> Result<()>,
    ) -> Result<u64> {
        self.restore(meter, &mut |_, block| block.iter().try_for_each(|&value| put(value)))
    }

    /// Refuses restored values that do not follow from those of their options, if the rules are a
    /// user's. It recomputes a small table whole, and of a large one the start and seeded values.
    pub fn check(
        &self,
        meter: &Meter,
        describe: &dyn Fn(u64) -> String,
        neighborhood: &Neighborhood<'_>,
    ) -> Result<()> {
        let Some((store, name)) = &self.place else { return Ok(()) };
        let Some(convention) = store.guarded() else { return Ok(()) };
        // It takes indices from `rest` until the probe is spent, or the rules fail: that proves nothing.
        let find_wrong =
            |rest: &mut Range<u64>, next: fn(&mut Range<u64>, &mut Probe) -> Option<u64>| {
                let mut probe = Probe::new(CHECK_WORK, CHECK_TIME);
                unasked(|| {
                    loop {
                        let index = next(rest, &mut probe)?;
                        probe.meter.tick(VALUE_WORK).ok()?;
                        if let Some((stored, options)) = neighborhood(index, &probe.meter).ok()?
                            && let right = name.column.after(&options, convention)
                            && right != u64::from(stored)
                        {
                            return Some((index, stored, right));
                        }
                    }
                })?
            };
        let seeded = |rest: &mut Range<u64>, probe: &mut Probe| {
            (rest.start < rest.end).then(|| rest.start + probe.below(rest.end - rest.start))
        };
        let mut rest = 0..self.len;
        let wrong = meter.off_the_clock(|| {
            find_wrong(&mut rest, |rest, _| rest.next()).or_else(|| find_wrong(&mut rest, seeded))
        });
        wrong.map_or(Ok(()), |(index, stored, right)| {
            let at = describe(index);
            Err(store
                .refuse(&format!("its table has {stored} for {at}, whose options give {right}")))
        })
    }

    /// The length at which the table should next be offered.
    #[inline]
    pub fn next_offer(&self) -> u64 {
        if self.has_store() { self.offered + STRIDE.max(self.offered / 1024) } else { u64::MAX }
    }

    /// Now and then offers the store the values below `len`, so that a run that is killed loses little.
    #[inline]
    pub fn offer(&mut self, len: u64, value: impl Fn(u64) -> u32) {
        self.advance(len, value, Ok(())).ok();
    }

    /// Passes on the result of one step of many: as [`offer`](Self::offer) after a step that went well,
    /// and otherwise as [`settle`](Self::settle).
    #[inline]
    pub fn advance(
        &mut self,
        len: u64,
        value: impl Fn(u64) -> u32,
        step: Result<()>,
    ) -> Result<()> {
        if step.is_ok() && len < self.next_offer() { step } else { self.settle(len, value, step) }
    }

    /// Passes on the result of some work that has filled the table up to `len`. If the budget has
    /// stopped it, every value is stored, and otherwise as many as there is time for.
    pub fn settle<T>(
        &mut self,
        len: u64,
        value: impl Fn(u64) -> u32,
        result: Result<T>,
    ) -> Result<T> {
        let is_stopped = matches!(&result, Err(error) if error.is_budget());
        self.extend_to(len, !is_stopped, &|start, block| {
            block.iter_mut().zip(start..).for_each(|(slot, index)| *slot = value(index));
        });
        result
    }

    pub fn extend_to(&mut self, len: u64, is_paced: bool, fill: &Fill<'_>) {
        self.offered = len;
        if let Some((store, name)) = self.place.as_ref().filter(|_| len > self.len) {
            self.len = store.offer(name, self.len..len, is_paced, fill);
        }
    }
}

/// The results of the costly steps of a method that always takes the same steps. A later run goes
/// through them again, and reads each result off the tape for as long as that lasts.
pub(crate) struct Tape {
    stored: StoredTable,
    results: MeteredVec<u32>,
    next: usize,
}

impl Tape {
    pub fn new(mut stored: StoredTable, meter: &Meter) -> Result<Self> {
        let mut tape = Self::none(meter);
        stored.restore_each(meter, |result| tape.results.push(result))?;
        Ok(Self { stored, ..tape })
    }

    /// The tape of a run that keeps no checkpoint.
    pub fn none(meter: &Meter) -> Self {
        let results = MeteredVec::new(meter, "the steps that a checkpoint holds");
        Self { stored: StoredTable::default(), results, next: 0 }
    }

    /// The result of the next step, if it is known.
    #[inline]
    pub fn peek(&self) -> Option<u32> {
        self.results.get(self.next).copied()
    }

    #[inline]
    pub fn step(&mut self, work: impl FnOnce() -> Result<u32>) -> Result<u32> {
        let result = self.peek().map_or_else(work, Ok)?;
        if self.next == self.results.len() && self.stored.has_store() {
            self.results.push(result)?;
        }
        self.next += 1;
        Ok(result)
    }

    /// As [`StoredTable::offer`].
    pub fn offer(&mut self) {
        self.stored.offer(self.results.len() as u64, |step| self.results[step as usize]);
    }

    /// As [`StoredTable::settle`].
    pub fn settle<T>(&mut self, result: Result<T>) -> Result<T> {
        self.stored.settle(self.results.len() as u64, |step| self.results[step as usize], result)
    }
}
