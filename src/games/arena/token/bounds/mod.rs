//! Value iteration with proved bounds on the probability of reaching a target.
//!
//! The bounds are fixed-point integers, and every step rounds them outwards. Strongly connected
//! components are narrowed one at a time, from the targets back. Where sweeps are slow, a guess is
//! made in floating point; it is kept only if one rounded step proves it.

mod fixed;
mod guess;
mod multigrid;
mod part;
mod tolled;

use fixed::{ONE, Range, RoundedBoard};
use part::Part;

use super::{Owner, TokenGame};
use crate::Result;
use crate::plan::Meter;
use crate::sort::StableSort;
use crate::structures::digraph::Arcs;

/// Bounds on the value of each vertex. Max's choices ensure the lower ones, and Min's the upper.
#[derive(Clone, Debug)]
pub(crate) struct Enclosure {
    ranges: Vec<Range>,
    pub choices: Vec<usize>,
    /// The most sweeps that any component took.
    pub sweeps: u64,
}

impl Enclosure {
    /// No bounds are asked to be closer than this, which is ten times the spacing of `f64` below 1.
    pub const LEAST_TOLERANCE: f64 = 1e-15;

    pub fn lower(&self, vertex: usize) -> f64 {
        self.ranges[vertex].lower()
    }

    pub fn upper(&self, vertex: usize) -> f64 {
        self.ranges[vertex].upper()
    }

    /// At least the largest difference between two bounds.
    pub fn width(&self) -> f64 {
        self.ranges.iter().map(|range| range.upper() - range.lower()).fold(0.0, f64::max)
    }
}

impl TokenGame {
    /// Bounds that are at most `tolerance` apart. If play lasts so long that rounding errors add
    /// up to more, the game is solved exactly.
    pub fn enclose(&self, tolerance: f64, meter: &Meter) -> Result<Enclosure> {
        let enclosure = self.narrow(tolerance, meter)?;
        if enclosure.width() <= tolerance {
            return Ok(enclosure);
        }
        let exact = self.reach_from(enclosure.choices, meter)?;
        let ranges = exact.values.iter().map(Range::around).collect();
        Ok(Enclosure { ranges, choices: exact.choices, sweeps: enclosure.sweeps })
    }

    /// Bounds that are `tolerance` apart, or as close as iteration soon gets.
    pub(super) fn narrow(&self, tolerance: f64, meter: &Meter) -> Result<Enclosure> {
        let (board, len) = (&self.board, self.board.len());
        let mut charge = meter.charge();
        charge.add(160 * len + 16 * board.arcs.arc_count(), "the bounds of the values")?;
        let rounded = RoundedBoard { board, shares: &fixed::shares(self, meter)? };
        let positive = board.attractor(meter)?;
        let start =
            |vertex| Range { low: 0, high: if positive.contains(vertex) { ONE } else { 0 } };
        let (ranges, choices) = ((0..len).map(start).collect(), board.choices(&positive));
        let mut all = Enclosure { ranges, choices, sweeps: 1 };
        self.mark_certain(&mut all, meter)?;

        let mut open = Arcs::new(meter)?;
        for (vertex, range) in all.ranges.iter().enumerate() {
            open.push(board.arcs.of(vertex).filter(|_| range.gap() > 0))?;
        }
        // A component may be as wide as the widest before it, and wider by its share of the whole.
        let share = (0.5 * tolerance.min(1.0) * ONE as f64) / len as f64;
        let mut names = vec![usize::MAX; len];
        for mut members in open.components(meter)? {
            meter.tick(1)?;
            match members[..] {
                [vertex] if all.ranges[vertex].gap() == 0 => {}
                [vertex] if open.of(vertex).all(|head| head != vertex) => {
                    rounded.tighten(vertex, &mut all.ranges, &mut all.choices);
                }
                _ => {
                    members.stable_sort_by_key(|&vertex| positive.distance(vertex));
                    let allowance = (share * members.len() as f64) as i64;
                    Part::narrow(rounded, members, &mut names, allowance, &mut all, meter)?;
                }
            }
        }
        for vertex in (0..len).filter(|&v| board.owners[v] == Owner::Min && positive.contains(v)) {
            all.choices[vertex] = rounded.least(vertex, |head| all.ranges[head].high).0;
        }
        Ok(all)
    }

    /// Gives the value 1 where the graph alone shows it.
    fn mark_certain(&self, all: &mut Enclosure, meter: &Meter) -> Result<()> {
        let certain = self.board.almost_sure(meter)?;
        for (vertex, &owner) in self.board.owners.iter().enumerate() {
            if let Some(certain) = certain.as_ref().filter(|certain| certain.contains(vertex)) {
                all.choices[vertex] = certain.nearest(self.board.arcs.of(vertex));
            } else if owner != Owner::Target {
                continue;
            }
            all.ranges[vertex].low = ONE;
        }
        Ok(())
    }
}
