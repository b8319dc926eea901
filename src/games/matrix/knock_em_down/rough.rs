//! Lengths and duels in floating point, to rule allocations out.
//!
//! The integrals of the exact method are summed at points evenly spaced in log t. Within an angle a
//! of the real axis the integrand for C tokens grows by at most cos(a)^-C, so a step h errs by at
//! most 2 cos(a)^-C / (exp(2 pi a / h) - 1). Step and range are set to make that about 10^-12.

use std::f64::consts::TAU;

use crate::Result;
use crate::plan::{Meter, MeteredVec};

/// Well above the error of a duel, and the relative error of a length.
pub(super) const MARGIN: f64 = 1e-8;

pub(super) struct Quadrature {
    times: Vec<f64>,
    step: f64,
    counts: usize,
    /// By bin, count and time: the chance of that many hits by then, and t times its density.
    table: MeteredVec<[f64; 2]>,
}

impl Quadrature {
    pub fn new(weights: &[u64], tokens: u32, meter: &Meter) -> Result<Self> {
        let (n, counts) = (f64::from(tokens.max(1)), tokens as usize + 1);
        let angle = (30.0 / n).sqrt().min(1.0);
        let step = TAU * angle / (29.0 - (2.0 * n + 1.0) * angle.cos().ln());
        let total: f64 = weights.iter().map(|&weight| weight as f64).sum();
        let least = weights.iter().min().map_or(1.0, |&weight| weight as f64);
        // Before the first time there have hardly ever been n rolls, and by the last all is clear.
        let (first, last) = ((n / total).ln() - 1.0 - 33.0 / n, ((2.0 * n + 100.0) / least).ln());
        let points = ((last - first) / step) as usize + 2;
        let times: Vec<_> = (0..points).map(|at| (first + at as f64 * step).exp()).collect();
        let size = (weights.len() * counts) as u64 * points as u64;
        let mut table = MeteredVec::filled(meter, "the table of Poisson chances", size, [0.0; 2])?;
        for (bin, &weight) in weights.iter().enumerate() {
            for (point, time) in times.iter().enumerate() {
                meter.tick(counts as u64)?;
                let mean = time * weight as f64;
                let (mut log_chance, mut tail) = (-mean, 1.0f64);
                for count in 0..counts {
                    let chance = log_chance.exp();
                    table[(bin * counts + count) * points + point] =
                        [tail.max(0.0), count as f64 * chance];
                    tail -= chance;
                    log_chance += (mean / (count + 1) as f64).ln();
                }
            }
        }
        Ok(Self { times, step, counts, table })
    }

    /// At each time, t times the density of the end, with the sign of the bin that is last.
    fn ending(&self, bins: impl Iterator<Item = (u32, f64)>) -> impl Iterator<Item = f64> {
        let points = self.times.len();
        let mut state = vec![[1.0, 0.0]; points];
        for (bin, (count, sign)) in bins.enumerate().filter(|(_, (count, _))| *count > 0) {
            let row = &self.table[(bin * self.counts + count as usize) * points..][..points];
            for ([clear, last], [chance, density]) in state.iter_mut().zip(row) {
                *last = *last * chance + *clear * density * sign;
                *clear *= chance;
            }
        }
        state.into_iter().map(|[_, last]| last)
    }

    pub fn duel(&self, a: &[u32], b: &[u32]) -> f64 {
        let bins = a.iter().zip(b).map(|(a, b)| (*a.max(b), f64::from(b.cmp(a) as i8)));
        self.step * self.ending(bins).sum::<f64>()
    }

    /// The length, up to a factor that is the same for all allocations.
    pub fn length(&self, counts: &[u32]) -> f64 {
        let ending = self.ending(counts.iter().map(|&count| (count, 1.0)));
        ending.zip(&self.times).map(|(density, time)| density * time).sum()
    }
}
