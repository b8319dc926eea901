//! The parts that are probed, grouped by their nimber.

use super::WHAT;
use crate::Result;
use crate::budget::{Meter, MeteredVec};

/// For each nimber, the offsets at which parts with that nimber read a shifted plane.
pub(super) struct Probes {
    offsets: MeteredVec<u32>,
    /// By nimber, where its offsets begin; and then where the last end.
    starts: MeteredVec<usize>,
    values: Vec<u32>,
}

impl Probes {
    /// Groups pairs of a nimber below `width` and an offset, keeping the first `most` of each group.
    pub fn new(
        pairs: impl Iterator<Item = (u32, u32)> + Clone,
        width: usize,
        most: usize,
        meter: &Meter,
    ) -> Result<Self> {
        let mut room = vec![0; width];
        pairs
            .clone()
            .for_each(|(value, _)| room[value as usize] = most.min(room[value as usize] + 1));
        let values = (0..width as u32).filter(|&value| room[value as usize] > 0).collect();
        let mut starts = MeteredVec::filled(meter, WHAT, width as u64 + 1, 0)?;
        (0..width).for_each(|value| starts[value + 1] = starts[value] + room[value]);
        let mut offsets = MeteredVec::filled(meter, WHAT, starts[width] as u64, 0)?;
        pairs.for_each(|(value, offset)| {
            if let Some(left) = room[value as usize].checked_sub(1) {
                room[value as usize] = left;
                offsets[starts[value as usize] + left] = offset;
            }
        });
        Ok(Self { offsets, starts, values })
    }

    /// The nimbers that have offsets.
    #[inline(always)]
    pub fn values(&self) -> &[u32] {
        &self.values
    }

    #[inline(always)]
    pub fn of(&self, value: u32) -> &[u32] {
        &self.offsets[self.starts[value as usize]..self.starts[value as usize + 1]]
    }
}
