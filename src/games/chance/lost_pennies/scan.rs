//! Numerical searches along the margin map.

use std::f64::consts::LN_2;

use super::{LostPennies, LostPenniesEquilibrium};
use crate::Result;
use crate::games::chance::number::{Interval, Number};
use crate::plan::Meter;
use crate::sort::StableSort;

/// One site moves asinh(ln x) by about ln 2, and the margin swings up and down once in that time.
const SAMPLES_PER_SITE: f64 = 32.0;

/// The equilibrium at about the central ratio exp(sinh(`at`)), which no float could hold.
fn equilibrium(trail: LostPennies, at: f64) -> LostPenniesEquilibrium {
    let log = at.sinh() / LN_2;
    let mantissa = (log - log.floor() + 52.0).exp2() as u64;
    LostPenniesEquilibrium::new(trail, Interval::dyadic(mantissa.into(), log.floor() as i128 - 52))
}

/// Where a function with one dip between two points is least, by golden section.
fn lowest(mut from: f64, mut to: f64, height: &dyn Fn(f64) -> f64) -> f64 {
    let ratio = (5f64.sqrt() - 1.0) / 2.0;
    let mut best = from + ratio * (to - from);
    let mut best_height = height(best);
    // Each step keeps 0.618 of the range, so these leave under 10^-8 of it.
    for _ in 0..40 {
        let probe = to + ratio * (from - to);
        match height(probe) {
            lower if lower < best_height => (to, best, best_height) = (best, probe, lower),
            _ => (from, to) = (to, probe),
        }
    }
    best
}

pub(super) fn least_margin() -> LostPenniesEquilibrium {
    let trail = LostPennies::infinite();
    let height = |at| -equilibrium(trail, at).margin_bounds().complement().to_f64();
    let spacing = 3f64.ln().asinh() / SAMPLES_PER_SITE;
    let reach = SAMPLES_PER_SITE as i32;
    let samples = (-reach..=reach).map(|at| f64::from(at) * spacing).map(|at| (height(at), at));
    let best = samples.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, at)| at);
    equilibrium(trail, lowest(best - spacing, best + spacing, &height))
}

#[derive(Clone, Copy)]
struct Sample {
    at: f64,
    /// (M - y) / (M + y), or 0 if its sign is not certain.
    gap: f64,
}

pub(super) fn roots(trail: LostPennies, margin: &Interval, meter: &Meter) -> Result<Vec<f64>> {
    let sample = |at| {
        let found = equilibrium(trail, at).margin_bounds();
        let gap = (found.clone() - margin) / &(found + margin);
        let gap = gap.widened(-150);
        Sample { at, gap: gap.sign().map_or(0.0, |_| gap.to_f64()) }
    };
    // Past the last site each doubling of ln x doubles the logarithm of the margin.
    let sites = (trail.left.max(trail.right) + 3) as f64 + (margin.top().abs() as f64 + 1.0).log2();
    let reach = (sites * SAMPLES_PER_SITE) as i32;
    let on_grid = |at| meter.check().map(|()| sample(f64::from(at) * LN_2 / SAMPLES_PER_SITE));
    let mut samples = (-reach..=reach).map(on_grid).collect::<Result<Vec<_>>>()?;
    // Two roots may hide between samples, where the margin comes near and turns back.
    for at in 2..samples.len() {
        let [before, near, after] = [samples[at - 2], samples[at - 1], samples[at]];
        let side = near.gap.signum();
        if side * near.gap < (side * before.gap).min(side * after.gap) {
            meter.check()?;
            samples.push(sample(lowest(before.at, after.at, &|at| side * sample(at).gap)));
        }
    }
    samples.retain(|sample| sample.gap != 0.0);
    samples.stable_sort_by(|a, b| a.at.total_cmp(&b.at));
    let crossings = samples.windows(2).filter(|pair| (pair[0].gap < 0.0) != (pair[1].gap < 0.0));
    crossings.map(|pair| meter.check().map(|()| bisect(pair[0], pair[1], &sample).sinh())).collect()
}

fn bisect(mut from: Sample, mut to: Sample, sample: &dyn Fn(f64) -> Sample) -> f64 {
    while to.at - from.at > 1e-9 {
        let middle = sample(from.at.midpoint(to.at));
        *(if middle.gap * from.gap > 0.0 { &mut from } else { &mut to }) = middle;
    }
    from.at.midpoint(to.at)
}
