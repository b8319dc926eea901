//! The account of what a list of moves owns outside itself.

use std::any::type_name;
use std::fmt::Debug;

use crate::Result;
use crate::budget::{Charge, Meter, MeteredVec, owned_by_move};

pub(super) const WHAT: &str = "the list of moves";
/// Fewer moves than this are never measured, since a measure costs as much as several moves.
const FIRST_GAP: usize = 6;
/// The gaps between measures double until they are about this long.
const LONG_GAP: usize = 128;
/// Each record of the charge is a sixteenth and this many bytes above the last.
const RECORD_STEP: u64 = 1 << 13;
/// Writing this many bytes is a unit of work.
const BYTES_PER_TICK: usize = 1024;

/// Neighbours in the list that are charged alike.
struct Run {
    start: usize,
    bytes_each: usize,
}

pub(super) struct Owned {
    /// Moves before the first run own nothing.
    runs: MeteredVec<Run>,
    charge: Charge,
    /// It rises at once to what a measured move owns, and falls slowly.
    estimate: usize,
    gap: usize,
    until_measure: usize,
    /// A charge at which a move is measured in any case, so that errors stay a small part of it.
    next_record: u64,
}

impl Owned {
    pub fn new(meter: &Meter) -> Self {
        let (runs, charge) = (MeteredVec::new(meter, WHAT), meter.charge());
        Self {
            runs,
            charge,
            estimate: 0,
            gap: FIRST_GAP,
            until_measure: FIRST_GAP,
            next_record: RECORD_STEP,
        }
    }

    /// About what a move owns: now and then one is measured, and stands for those that follow.
    #[inline]
    pub fn estimate<M: Debug>(&mut self, mv: &M) -> usize {
        self.until_measure -= 1;
        if self.until_measure == 0 || self.charge.bytes() > self.next_record {
            self.measure(type_name::<M>(), mv);
        }
        self.estimate
    }

    #[cold]
    fn measure(&mut self, type_name: &str, mv: &dyn Debug) {
        // One small move among large ones must not set the charge for a whole gap.
        let bytes = owned_by_move(type_name, mv);
        self.estimate = bytes.max((3 * self.estimate + bytes) / 4);
        // Long gaps keep changing, so that they fall in step with no pattern in the moves.
        self.gap =
            if self.gap < LONG_GAP { 2 * self.gap + 1 } else { LONG_GAP + self.gap * 5 % 251 };
        self.until_measure = self.gap;
        self.next_record = self.next_record.max(self.charge.bytes() / 16 * 17 + RECORD_STEP);
    }

    /// Charges for the move that is about to get this index, which is the last.
    #[inline]
    pub fn add(&mut self, index: usize, bytes: usize, meter: &Meter) -> Result<()> {
        if bytes != self.runs.last().map_or(0, |run| run.bytes_each) {
            self.runs.push(Run { start: index, bytes_each: bytes })?;
        }
        if bytes >= BYTES_PER_TICK {
            meter.tick((bytes / BYTES_PER_TICK) as u64)?;
        }
        self.charge.add(bytes, WHAT)
    }

    /// Takes back the charge for the moves from `len` to `end`, which is the end of the list.
    #[inline]
    pub fn truncate(&mut self, len: usize, mut end: usize) {
        while let Some(&Run { start, bytes_each }) = self.runs.last() {
            self.charge.remove(end.saturating_sub(start.max(len)) * bytes_each);
            if start < len {
                return;
            }
            self.runs.pop();
            end = start;
        }
    }

    /// Ends the charge, and says what it was for each move in turn.
    pub fn into_each(self) -> impl Iterator<Item = usize> {
        let (mut runs, mut bytes) = (self.runs.into_vec().into_iter().peekable(), 0);
        (0..).map(move |index| {
            while let Some(run) = runs.next_if(|run| run.start <= index) {
                bytes = run.bytes_each;
            }
            bytes
        })
    }
}
