//! Flat tables in a checkpoint.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::Store;
use crate::budget::{Meter, Probe, unasked};
use crate::{Convention, Remoteness, Result};

/// What checking a table may take, once for its first values and once for seeded ones.
const CHECK_WORK: u64 = 1 << 22;
const CHECK_TIME: Duration = Duration::from_millis(150);
/// What a value costs beside its options.
const VALUE_WORK: u64 = 4;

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
}

impl Column {
    /// The value of a position whose options have these.
    fn after(self, options: &[u32], convention: Convention) -> u64 {
        match self {
            Self::Remoteness => Remoteness::after(options.iter().map(|&n| n.into()), convention),
            _ if options.is_empty() => u64::from(convention == Convention::Misere),
            Self::Outcomes => u64::from(options.contains(&0)),
            Self::HeapNimbers | Self::Nimbers => mex(options.iter().map(|&n| n.into())),
        }
    }
}

/// The least number that is not among these.
pub(crate) fn mex(numbers: impl ExactSizeIterator<Item = u64>) -> u64 {
    let (count, mut is_seen) = (numbers.len() as u64, vec![false; numbers.len()]);
    numbers.filter(|&number| number < count).for_each(|number| is_seen[number as usize] = true);
    is_seen.iter().take_while(|&&is_seen| is_seen).count() as u64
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

/// The beginning of a flat table, as far as a store has it.
pub(crate) struct StoredTable {
    pub(super) store: Arc<dyn Store>,
    pub(super) name: TableName,
    pub(super) len: u64,
}

impl StoredTable {
    /// Gives `put` each stored index with its value, in order, and returns how many there are.
    pub fn restore(
        &mut self,
        meter: &Meter,
        put: &mut dyn FnMut(u64, u32) -> Result<()>,
    ) -> Result<u64> {
        let mut len = 0;
        meter.off_the_clock(|| {
            self.store.restore(&self.name, &mut |value| put(len, value).map(|()| len += 1))
        })?;
        self.len = len;
        Ok(len)
    }

    /// Refuses restored values that do not follow from those of their options, if the rules are a
    /// user's. It recomputes a small table whole, and of a large one the start and seeded values.
    pub fn check(
        &self,
        meter: &Meter,
        describe: &dyn Fn(u64) -> String,
        neighborhood: &Neighborhood<'_>,
    ) -> Result<()> {
        let Some(convention) = self.store.guarded() else { return Ok(()) };
        // It takes indices from `rest` until the probe is spent, or the rules fail: that proves nothing.
        let find_wrong =
            |rest: &mut Range<u64>, next: fn(&mut Range<u64>, &mut Probe) -> Option<u64>| {
                let mut probe = Probe::new(CHECK_WORK, CHECK_TIME);
                unasked(|| {
                    loop {
                        let index = next(rest, &mut probe)?;
                        probe.meter.tick(VALUE_WORK).ok()?;
                        if let Some((stored, options)) = neighborhood(index, &probe.meter).ok()?
                            && let right = self.name.column.after(&options, convention)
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
            Err(self
                .store
                .refuse(&format!("its table has {stored} for {at}, whose options give {right}")))
        })
    }

    /// Offers the store the values below `len` that it lacks.
    pub fn extend_to(&mut self, len: u64, value: &dyn Fn(u64) -> u32) {
        if len > self.len {
            self.len = self.store.offer(&self.name, self.len..len, value);
        }
    }
}
