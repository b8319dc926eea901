//! Wilma's cells, found exactly and then rounded.
//!
//! Each is held as seen from her own point in it, with the long side of the board as the unit. So
//! what is near to a point keeps its precision, however close two points are.

use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use super::cell::{Polygon, edges, keep_nearer, rectangle};
use super::{Point, Voronoi};
use crate::plan::{Charge, Meter};
use crate::sort::StableSort;
use crate::{Error, Result};

/// With points nearer than this, the squares of the search could leave the range of floats.
const LEAST_SPACING: f64 = 1e-50;

pub(super) type Vector = [f64; 2];
type Exact = [BigRational; 2];

pub(super) struct Diagram {
    pub cells: Vec<Cell>,
    pub unit: BigRational,
    /// The area of the board.
    pub area: f64,
    _held: Charge,
}

pub(super) struct Cell {
    pub corners: Polygon<f64>,
    /// For each side a normal n and an offset c. The cell is where n·z <= c for them all.
    pub sides: Vec<(Vector, f64)>,
    /// The sides that keep away from her point, each cut in two where it is nearest to that.
    pub segments: Vec<[Vector; 2]>,
    /// The distance to the furthest corner, and to her nearest other point if that is below 1.
    pub radius: f64,
    pub spacing: f64,
    /// The cells from which a point in this one may take, itself included, with their points.
    pub rivals: Vec<(usize, Vector)>,
}

pub(super) fn length([x, y]: Vector) -> f64 {
    (x * x + y * y).sqrt()
}

fn rounded(exact: &Exact) -> Vector {
    exact.each_ref().map(|x| x.to_f64().unwrap_or(0.0))
}

fn less(a: &Exact, b: &Exact) -> Exact {
    [&a[0] - &b[0], &a[1] - &b[1]]
}

fn dot(a: &Exact, b: &Exact) -> BigRational {
    &a[0] * &b[0] + &a[1] * &b[1]
}

fn radius(corners: &[Exact]) -> f64 {
    corners.iter().map(|corner| length(rounded(corner))).fold(0.0, f64::max)
}

impl Diagram {
    pub fn new(game: &Voronoi, wilma: &[Point], meter: &Meter) -> Result<Self> {
        let unit = (&game.size[0]).max(&game.size[1]).clone();
        let scaled = |at: &Exact| at.each_ref().map(|x| x / &unit);
        let (size, points) =
            (scaled(&game.size), Vec::from_iter(wilma.iter().map(|p| scaled(&p.0))));
        let rough = Vec::from_iter(points.iter().map(rounded));
        // At most the true distance, whatever the rounding.
        let apart = |a: usize, b: usize| length([0, 1].map(|i| rough[a][i] - rough[b][i])) - 1e-12;
        let (mut cells, mut held) = (Vec::new(), meter.charge());
        for (own, point) in points.iter().enumerate() {
            meter.tick(points.len() as u64)?;
            let mut others = Vec::from_iter((0..points.len()).filter(|&other| other != own));
            others.stable_sort_by(|&a, &b| apart(own, a).total_cmp(&apart(own, b)));
            let origin = Exact::default();
            let (mut corners, mut spacing) =
                (rectangle(&less(&origin, point), &less(&size, point)), 1f64);
            for other in others {
                if apart(own, other) > 2.0 * radius(&corners) {
                    break;
                }
                meter.check()?;
                let other = less(&points[other], point);
                spacing = spacing.min(length(rounded(&other)));
                keep_nearer(&mut corners, &origin, &other);
            }
            if spacing < LEAST_SPACING {
                return Err(Error::invalid_input(format!(
                    "Wilma's point {} is nearer to another than the limit, 10^-50 of the long side",
                    wilma[own]
                )));
            }
            // A corner, a side and two segments for each corner.
            held.add(size_of::<Cell>() + (2 + 3 + 8) * 8 * corners.len(), "Wilma's cells")?;
            cells.push(Cell::new(&corners, spacing));
        }
        for own in 0..cells.len() {
            meter.tick(cells.len() as u64)?;
            // Barney takes from a cell only if he is within twice its radius of her point.
            let reaches =
                |&other: &usize| apart(own, other) <= cells[own].radius + 2.0 * cells[other].radius;
            let rival = |other: usize| (other, rounded(&less(&points[other], &points[own])));
            let rivals = Vec::from_iter((0..cells.len()).filter(reaches).map(rival));
            held.add(size_of_val(&rivals[..]), "Wilma's cells")?;
            cells[own].rivals = rivals;
        }
        let [width, height] = rounded(&size);
        Ok(Self { cells, unit, area: width * height, _held: held })
    }
}

impl Cell {
    fn new(corners: &[Exact], spacing: f64) -> Self {
        let (mut sides, mut segments) = (Vec::new(), Vec::new());
        for (from, to) in edges(corners).filter(|(from, to)| from != to) {
            let along = less(to, from);
            let scale = along[0].abs().max(along[1].abs());
            let normal = [&along[1] / &scale, -&along[0] / &scale];
            let offset = dot(&normal, from);
            sides.push((rounded(&normal), offset.to_f64().unwrap_or(0.0)));
            // A side of the board that all but passes through her point leaves no room of its own.
            if offset.to_f64().is_none_or(|offset| offset < LEAST_SPACING * 1e-20) {
                continue;
            } else if dot(&along, from).is_negative() && dot(&along, to).is_positive() {
                let times = offset / dot(&normal, &normal);
                let foot = rounded(&normal.map(|x| x * &times));
                segments.extend([[rounded(from), foot], [foot, rounded(to)]]);
            } else {
                segments.push([rounded(from), rounded(to)]);
            }
        }
        let (radius, corners) = (radius(corners), corners.iter().map(rounded).collect());
        Self { corners, sides, segments, radius, spacing, rivals: Vec::new() }
    }
}
