//! The beams that the filling hypothesis predicts.

use super::Gdwn;
use crate::plan::Meter;
use crate::sort::StableSort;
use crate::{Budget, Citation, Error, Result};

const FILLING: Citation = Citation::new(
    "The beams fill every column and every line of moves: a hypothesis, not proved",
    "Friedman, Garrabrant, Phipps-Morgan, Landsberg and Larsson, Games of No Chance 5",
);

/// Every subset of the pairs may be tried.
const MAX_PAIRS: usize = 8;
/// How nearly the equations must be met.
const TOLERANCE: f64 = 1e-12;

/// A beam of upper P-positions that [`Gdwn::predicted_beams`] expects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PredictedBeam {
    slope: f64,
    share: f64,
}

impl PredictedBeam {
    /// The limit of *b*/*a*.
    pub fn approx_slope(&self) -> f64 {
        self.slope
    }

    /// The share of the columns whose P-position lies in this beam.
    pub fn approx_share(&self) -> f64 {
        self.share
    }
}

/// The share of the lines along `[p, q]` that the beams and their mirrors use, above the origin and below.
fn loads(beams: &[[f64; 2]], [p, q]: [f64; 2]) -> [f64; 2] {
    // A beam has the slope m, and the share d of the columns. Its mirror image has 1/m and d/m.
    let mut loads = [0.0; 2];
    for [m, d] in beams.iter().flat_map(|&[m, d]| [[m, d], [1.0 / m, d / m]]) {
        loads[usize::from(p * m < q)] += d / (p * m - q).abs();
    }
    loads
}

/// How far the rows, the diagonals and the lines of each pair are from being full.
fn residuals(unknowns: &[f64], pairs: &[[f64; 2]]) -> Vec<f64> {
    let beams = unknowns.as_chunks().0;
    let queen = [[1.0, 0.0], [1.0, 1.0]].map(|vector| loads(beams, vector)[0]);
    let all = queen.into_iter().chain(pairs.iter().flat_map(|&pair| loads(beams, pair)));
    all.map(|load| load - 1.0).collect()
}

/// Gaussian elimination on rows that end with their right-hand side.
fn solve_linear(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    let n = rows.len();
    for column in 0..n {
        rows[column..].stable_sort_by(|a, b| b[column].abs().total_cmp(&a[column].abs()));
        let pivot = rows[column].clone();
        for (_, row) in rows.iter_mut().enumerate().filter(|&(index, _)| index != column) {
            let factor = row[column] / pivot[column];
            row.iter_mut().zip(&pivot).for_each(|(entry, above)| *entry -= factor * above);
        }
    }
    rows.iter().enumerate().map(|(index, row)| row[n] / row[index]).collect()
}

/// Newton's method, for one beam in each of the sectors into which the sorted pairs cut the upper half.
/// It starts with each beam the fraction `start` of the way across its sector.
fn solve(pairs: &[[f64; 2]], start: f64) -> Option<Vec<[f64; 2]>> {
    // The step of the difference quotients: about the square root of the precision of a float.
    const NUDGE: f64 = 1e-8;
    let mut edges = vec![1.0];
    edges.extend(pairs.iter().map(|[p, q]| q / p));
    edges.push(f64::INFINITY);
    let is_inside = |unknowns: &Vec<f64>| {
        let mut beams = unknowns.chunks(2).zip(edges.windows(2));
        beams.all(|(beam, edge)| edge[0] < beam[0] && beam[0] < edge[1] && beam[1] > 0.0)
    };
    let guess = |edge: &[f64]| {
        let width = (edge[1] - edge[0]).min(1.0);
        [edge[0] + start * width, 0.3 * width]
    };
    let mut unknowns = Some(edges.windows(2).flat_map(guess).collect()).filter(is_inside)?;
    for _ in 0..60 {
        let errors = residuals(&unknowns, pairs);
        if errors.iter().all(|error| error.abs() < TOLERANCE) {
            return Some(unknowns.as_chunks().0.to_vec());
        }
        let mut rows = vec![Vec::new(); errors.len()];
        for index in 0..unknowns.len() {
            let mut nudged = unknowns.clone();
            nudged[index] += NUDGE;
            for ((row, after), before) in
                rows.iter_mut().zip(residuals(&nudged, pairs)).zip(&errors)
            {
                row.push((after - before) / NUDGE);
            }
        }
        rows.iter_mut().zip(errors).for_each(|(row, error)| row.push(error));
        let step = solve_linear(rows);
        let damped = |halvings| {
            unknowns.iter().zip(&step).map(|(x, step)| x - step * 0.5f64.powi(halvings)).collect()
        };
        unknowns = (0..20).map(damped).find(is_inside)?;
    }
    None
}

impl Gdwn {
    /// The beams, by increasing slope, that would use each column and each move line exactly once.
    ///
    /// This is the unproved *filling hypothesis* of Friedman, Garrabrant, Phipps-Morgan, Landsberg and
    /// Larsson; some games drift and never settle. A pair whose lines the beams cannot fill, and do not
    /// overfill, causes no split. The equations are met to within 10⁻¹². It is an error if there are more
    /// than 8 pairs, or if no solution is found.
    ///
    /// ```
    /// # use grundy::{Budget, heap::Gdwn};
    /// let beams = Gdwn::new([[1, 2]])?.predicted_beams(&Budget::new())?;
    /// let (low, high) = (beams[0].approx_slope(), beams[1].approx_slope());
    /// assert_eq!(format!("{low:.6} {high:.6}"), "1.477800 2.247726");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn predicted_beams(&self, budget: &Budget) -> Result<Vec<PredictedBeam>> {
        FILLING.require(budget)?;
        let listed = self.rules.vectors().iter().filter(|[p, q]| 0 < *p && p < q);
        let listed = listed.filter(|_| !self.has_wythoff_pairs);
        let mut pairs: Vec<_> = listed.map(|pair| pair.map(|step| step as f64)).collect();
        if pairs.len() > MAX_PAIRS {
            let problem = format!("beams are predicted for at most {MAX_PAIRS} pairs");
            return Err(Error::invalid_input(problem));
        }
        pairs.stable_sort_by(|[p, q], [r, s]| (q / p).total_cmp(&(s / r)));
        let mut subsets: Vec<u32> = (0..1 << pairs.len()).collect();
        subsets.stable_sort_by_key(|subset| subset.count_ones());
        let fits = |beams: &Vec<_>| {
            pairs
                .iter()
                .flat_map(|&pair| loads(beams, pair))
                .all(|load| load < 1.0 + 2.0 * TOLERANCE)
        };
        let meter = Meter::new(budget);
        for subset in subsets {
            meter.check()?;
            let filled = (0..pairs.len()).filter(|index| subset >> index & 1 == 1);
            let filled: Vec<_> = filled.map(|index| pairs[index]).collect();
            let starts = [0.5, 0.25, 0.75, 0.1, 0.9].into_iter();
            if let Some(beams) = starts.filter_map(|at| solve(&filled, at)).find(fits) {
                return Ok(beams
                    .iter()
                    .map(|&[slope, share]| PredictedBeam { slope, share })
                    .collect());
            }
        }
        Err(Error::unsupported("found no beams that fill the lines"))
    }
}
