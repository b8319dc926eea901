//! The table of V(a, b, a xor b).
//!
//! On three heaps the winner never has a choice. If the loser's move changes a heap by xor with d, just
//! one other heap has the top bit of d, and the reply changes that by d too. So a step from one
//! P-position to the next is a number d, and the loser picks which of its two moves to make. From 1 2 3,
//! d = 3 leads to 1 1 0: the loser takes 3 and the winner 1, and V is 2.

use crate::Result;
use crate::plan::{Meter, MeteredVec};

const WHAT: &str = "the table of three heaps";

/// Row a holds V(a, b, a xor b) from b = 0 on. No row is longer than one before it.
#[derive(Default)]
pub(super) struct Table(Option<MeteredVec<MeteredVec<u64>>>);

impl Table {
    pub fn value(&mut self, a: u64, b: u64, meter: &Meter) -> Result<u64> {
        let rows = self.0.get_or_insert_with(|| MeteredVec::new(meter, WHAT));
        let known = |a: u64| rows.get(usize::try_from(a).ok()?)?.get(usize::try_from(b).ok()?);
        if let Some(&value) = known(a) {
            return Ok(value);
        }
        // A table that cannot fit is refused before any of it is filled.
        let cells = (a + 1).saturating_mul(b + 1);
        let held = rows.iter().take(a as usize + 1).map(|row| (row.len() as u64).min(b + 1));
        meter.charge().set((cells - held.sum::<u64>()).saturating_mul(8), WHAT)?;
        for x in 0..=a as usize {
            if x == rows.len() {
                rows.push(MeteredVec::new(meter, WHAT))?;
            }
            rows[x].reserve_total(b + 1)?;
            for y in rows[x].len()..=b as usize {
                meter.tick(1 + (x | y) as u64 / 16)?;
                let value = best_step(rows, x, y);
                rows[x].push(value)?;
            }
        }
        Ok(rows[a as usize][b as usize])
    }
}

fn best_step(rows: &[MeteredVec<u64>], x: usize, y: usize) -> u64 {
    let (z, mut best) = (x ^ y, 0);
    let tops = (0..usize::BITS - (x | y).leading_zeros()).map(|bit| 1 << bit);
    for top in tops.filter(|top| (x | y) & top != 0) {
        // The two heaps that have this bit, and masks for whether x and y are among them.
        let (one, other, in_x, in_y) = match (x & top != 0, y & top != 0) {
            (true, true) => (x, y, !0, !0),
            (true, false) => (x, z, !0, 0),
            (false, _) => (y, z, 0, !0),
        };
        for d in top..2 * top {
            let lead = (one - (one ^ d)).abs_diff(other - (other ^ d));
            best = best.max(lead as u64 + rows[x ^ (d & in_x)][y ^ (d & in_y)]);
        }
    }
    best
}
