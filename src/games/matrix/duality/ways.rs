//! The best measurement for telling pure states apart, by plane rotations.
//!
//! The states are the rows of a matrix, and the measurement is along the axes. So the chance of naming the
//! right state is the sum of the squares on the diagonal, and a sweep raises it for one pair of axes at a time.

use crate::plan::Meter;
use crate::{Error, Result};

/// The sweeps of the first attempt. Each later attempt starts from a kick, and has that many more.
const SWEEPS: usize = 20_000;
const ATTEMPTS: usize = 8;

/// The best play at Ways for one [`Interferometer`](super::Interferometer).
#[derive(Clone, Debug)]
pub struct WaysSolution {
    amplitudes: Vec<Vec<f64>>,
}

impl WaysSolution {
    /// The chance of naming the right path.
    pub fn chance(&self) -> f64 {
        self.amplitudes.iter().enumerate().map(|(path, row)| row[path].powi(2)).sum()
    }

    /// The measurement. The square of entry *k* in row *j* is the chance that the particle takes
    /// path *j* and path *k* is named. The inner products of the rows are the state.
    pub fn amplitudes(&self) -> &[Vec<f64>] {
        &self.amplitudes
    }

    /// Turns each pair of axes by the best angle, and by `kick` more.
    fn sweep(&mut self, kick: f64) {
        let rows = &mut self.amplitudes;
        for (j, k) in (0..rows.len()).flat_map(|k| (0..k).map(move |j| (j, k))) {
            let [a, b, c, d] = [rows[j][j], rows[j][k], rows[k][j], rows[k][k]];
            let best = (2.0 * (a * b - c * d)).atan2(a * a - b * b + d * d - c * c) / 2.0;
            let (sin, cos) = (best + kick).sin_cos();
            for row in rows.iter_mut() {
                (row[j], row[k]) = (cos * row[j] + sin * row[k], cos * row[k] - sin * row[j]);
            }
        }
    }

    /// Whether no measurement does better by more than `gap`. That is so if some matrix whose trace
    /// is that much above the chance dominates the projection on each state (Holevo, Yuen).
    fn is_within(&self, gap: f64) -> bool {
        let (rows, size) = (&self.amplitudes, self.amplitudes.len());
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        // The next row of a Cholesky factor, up to its diagonal.
        let substitute = |factor: &[Vec<f64>], side: &[f64]| {
            factor.iter().zip(side).fold(Vec::new(), |mut found, (row, side)| {
                found.push((side - dot(row, &found)) / row[found.len()]);
                found
            })
        };
        let mut factor = Vec::new();
        for j in 0..size {
            let entry = |k: usize| (rows[j][k] * rows[j][j] + rows[k][j] * rows[k][k]) / 2.0;
            let mut row = substitute(&factor, &(0..j).map(entry).collect::<Vec<_>>());
            let pivot = entry(j) + gap / size as f64 - dot(&row, &row);
            if pivot <= 0.0 {
                return false;
            }
            row.push(pivot.sqrt());
            factor.push(row);
        }
        rows.iter().map(|state| substitute(&factor, state)).all(|image| dot(&image, &image) <= 1.0)
    }
}

pub(super) fn best(amplitudes: Vec<Vec<f64>>, meter: &Meter) -> Result<WaysSolution> {
    let (work, mut ways) = (amplitudes.len().pow(3) as u64, WaysSolution { amplitudes });
    for attempt in 1..=ATTEMPTS {
        for _ in 0..SWEEPS * attempt {
            meter.tick(work)?;
            ways.sweep(0.0);
            if ways.is_within(1e-11) {
                return Ok(ways);
            }
        }
        if ways.is_within(1e-9) {
            return Ok(ways);
        }
        // The rotations may have come to rest short of the best.
        ways.sweep(attempt as f64);
    }
    Err(Error::unsupported("no measurement was found that is proved best to within 1e-9"))
}
