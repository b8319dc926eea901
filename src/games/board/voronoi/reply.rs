//! The search for Barney's best single point, by branch and bound.
//!
//! Wilma's cells are cut into regions, each with a bound on what any point in it can own. The
//! region with the highest bound is halved, until no bound is noticeably above the best point seen.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use super::diagram::Diagram;
use super::region::{Estimate, Region};
use super::{Point, Voronoi};
use crate::Result;
use crate::plan::Meter;

/// How far below the supremum a reply may be, and how far where its fifth decimal is still in doubt.
const TOLERANCE: f64 = 1e-7;
const FINE_TOLERANCE: f64 = 1e-10;
/// How near Barney comes to a point of Wilma, as a share of the distance from that to her next.
const NEAREST: f64 = 1e-18;

/// One point of Barney in the [`Voronoi`] game, with the fraction of the board that it owns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct VoronoiReply {
    point: Point,
    share: BigRational,
}

impl VoronoiReply {
    /// Where Barney plays.
    pub fn point(&self) -> &Point {
        &self.point
    }

    /// Exactly what that point owns.
    pub fn share(&self) -> &BigRational {
        &self.share
    }

    /// The float that is nearest to the [`share`](Self::share).
    pub fn approx_share(&self) -> f64 {
        self.share.to_f64().unwrap_or(f64::NAN)
    }
}

/// Estimates are ordered by their bounds.
struct ByBound(Estimate);

impl Ord for ByBound {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.bound.total_cmp(&other.0.bound)
    }
}

impl PartialOrd for ByBound {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for ByBound {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for ByBound {}

fn is_settled(share: f64, bound: f64) -> bool {
    let is_in_doubt = (share * 1e5).round() != (bound * 1e5).round();
    bound - share <= if is_in_doubt { FINE_TOLERANCE } else { TOLERANCE }
}

fn best_estimate(diagram: &Diagram, meter: &Meter) -> Result<Estimate> {
    let mut fresh = Vec::from_iter(Region::covering(diagram));
    let mut best = fresh[0].estimate(diagram);
    let (mut open, mut held) = (BinaryHeap::new(), meter.charge());
    loop {
        for region in fresh.drain(..) {
            meter.tick(8 * diagram.cells[region.cell].rivals.len() as u64)?;
            let estimate = region.estimate(diagram);
            if estimate.share > best.share {
                best = estimate;
            }
            if estimate.bound > best.share {
                // The queue doubles as it grows.
                held.add(2 * size_of::<Estimate>(), "the regions of the board")?;
                open.push(ByBound(estimate));
            }
        }
        match open.pop() {
            Some(ByBound(top)) if !is_settled(best.share, top.bound) => fresh.extend(top.halves()),
            _ => return Ok(best),
        }
        held.remove(2 * size_of::<Estimate>());
    }
}

pub(super) fn search(game: &Voronoi, wilma: &[Point], meter: &Meter) -> Result<VoronoiReply> {
    let diagram = Diagram::new(game, wilma, meter)?;
    let Estimate { region, ray, way, .. } = best_estimate(&diagram, meter)?;
    let least_way = NEAREST * diagram.cells[region.cell].spacing / ray[0].hypot(ray[1]);
    let offset = ray.map(|x| BigRational::from_float(x * way.max(least_way)).unwrap_or_default());
    let point = Point([0, 1].map(|axis| {
        let at = &wilma[region.cell].0[axis] + &offset[axis] * &diagram.unit;
        at.clamp(BigRational::zero(), game.size[axis].clone())
    }));
    let share = game.share(wilma, std::slice::from_ref(&point), &meter.remaining())?;
    Ok(VoronoiReply { point, share })
}
