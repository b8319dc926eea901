//! A bound on the share of any point in a region.
//!
//! Barney's area jumps at a point of Wilma. But it is continuous in the *ray* from that point to the
//! edge of her cell, and the *way* along that ray, from 0 to 1. A region is a range of each.
//!
//! From each of her cells he takes what lies beyond the bisector of their two points. Seen from
//! hers, let his be at (u, v) with u > 0. The bisector is x = a + b y, where b = -v/u and
//! a = u (1 + b²)/2, and it crosses the cell for a range of y, the *chord*. When his point moves, the
//! area falls by the integral of da + y db over the chord. Enclosing the chords thus encloses the
//! slopes of the area, and the mean value theorem gives a bound whose excess shrinks with the square
//! of the region's size. Where u may be 0, the two axes change places.

use super::cell::{area, keep_behind};
use super::diagram::{Cell, Diagram, Vector, length};
use super::range::Range;

#[derive(Clone, Copy)]
pub(super) struct Region {
    pub cell: usize,
    /// The ends of the two outermost rays, and the least and greatest way.
    rays: [Vector; 2],
    ways: [f64; 2],
}

/// A promising point of a region, with its share, and a share that no point there exceeds.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub region: Region,
    pub ray: Vector,
    pub way: f64,
    pub share: f64,
    pub bound: f64,
    /// Whether it does more good to halve the range of rays than that of ways.
    halves_rays: bool,
}

/// Exact at both ends.
fn between(ends: [f64; 2], share: f64) -> f64 {
    ends[0] * (1.0 - share) + ends[1] * share
}

/// Barney's point as seen from one of Wilma's, and its direction from there. In his own cell that is
/// the ray, which does not vanish with the way.
fn seen_from(hers: Vector, ray: Vector, way: f64) -> (Vector, Vector) {
    let his = [0, 1].map(|axis| way * ray[axis] - hers[axis]);
    (his, if hers == [0.0; 2] { ray } else { his })
}

/// The axis to call x, and the range of b, unless the directions cross both axes.
fn tilts(directions: [Vector; 4]) -> Option<(usize, Range)> {
    let keeps_sign =
        |&x: &usize| directions.iter().all(|d| d[x] > 0.0) || directions.iter().all(|d| d[x] < 0.0);
    let tilts = |x: usize| (x, Range::around(directions.map(|d| -d[1 - x] / d[x])));
    let steepest = |(_, b): &(usize, Range)| b.squared().high;
    (0..2).filter(keeps_sign).map(tilts).min_by(|p, q| steepest(p).total_cmp(&steepest(q)))
}

/// What the chords of all these lines have in common, and a range that holds them all.
///
/// For one y and one side of the cell, the condition is linear in a and b. So it holds for all lines,
/// or for some, just if it does so among the four extreme ones.
fn chords(cell: &Cell, x: usize, a: Range, b: Range) -> [Range; 2] {
    let [mut inner, mut outer] = [Range { low: -cell.radius, high: cell.radius }; 2];
    // A side that is nearly parallel to the lines tells more once the others have been used.
    for &(normal, offset) in cell.sides.iter().chain(&cell.sides) {
        let (limits, mut reached) = (a * -normal[x] + offset, Range::EMPTY);
        for slope in (b * normal[x] + normal[1 - x]).ends() {
            inner = inner.cut(slope, limits.low);
            reached = reached.hull(outer.cut(slope, limits.high));
        }
        outer = reached;
        if outer.width() == 0.0 {
            return [Range::EMPTY; 2];
        }
    }
    [inner, outer]
}

/// For a slope in this range on 0 to 1: the place from which the least can be gained, and that gain.
fn anchor(slope: Range) -> (f64, f64) {
    let place = if slope.low >= 0.0 {
        1.0
    } else {
        slope.high.max(0.0) / slope.width().max(f64::MIN_POSITIVE)
    };
    (place, (-slope.low * place).max(0.0))
}

impl Region {
    /// The triangles from each of Wilma's points to the edge of its cell.
    pub fn covering(diagram: &Diagram) -> impl Iterator<Item = Self> {
        diagram.cells.iter().enumerate().flat_map(|(cell, Cell { segments, .. })| {
            segments.iter().map(move |&rays| Self { cell, rays, ways: [0.0, 1.0] })
        })
    }

    fn ray(&self, share: f64) -> Vector {
        [0, 1].map(|axis| between(self.rays.map(|ray| ray[axis]), share))
    }

    /// From the first ray to the last, and from the least way to the greatest.
    fn extent(&self) -> (Vector, f64) {
        ([0, 1].map(|axis| self.rays[1][axis] - self.rays[0][axis]), self.ways[1] - self.ways[0])
    }

    /// How fast the area can change over each extent. `None` if the region is too wide to say.
    fn slopes(&self, diagram: &Diagram) -> Option<[Range; 2]> {
        let (Self { rays, ways, .. }, (across, along)) = (*self, self.extent());
        // The changes of a cancel between the cells of a thin board, so they are summed first.
        let ([mut by_ray, mut by_way], mut gradient) = ([Range::ZERO; 2], [Range::ZERO; 2]);
        for &(index, hers) in &diagram.cells[self.cell].rivals {
            let is_own = index == self.cell;
            // All that is taken over the corners rises or falls with each of the ray and the way.
            let corners = [0, 1, 2, 3].map(|i| seen_from(hers, rays[i % 2], ways[i / 2]));
            let (x, b) = tilts(corners.map(|(_, direction)| direction))?;
            let u = Range::around(corners.map(|(his, _)| his[x]));
            let [inner, outer] = chords(&diagram.cells[index], x, u * (b.squared() + 1.0) * 0.5, b);
            if outer.width() == 0.0 {
                continue;
            }
            let (y, sign) = (1 - x, -corners[0].1[x].signum());
            let ([inner_loss, inner_gain], [outer_loss, outer_gain]) =
                (inner.moments(), outer.moments());
            let size = Range { low: inner.width(), high: outer.width() } * sign;
            let moment =
                Range { low: outer_loss + inner_gain, high: outer_gain + inner_loss } * sign;
            // da = (1 - b²)/2 du - b dv.
            gradient[x] = gradient[x] + size * (b.squared() * -0.5 + 0.5);
            gradient[y] = gradient[y] + size * b * -1.0;
            // db = -(dv + b du)/u, where his point moves by `way * across` or by `along * ray`.
            let lever = |i: usize| (if is_own { 1.0 } else { ways[i / 2] }) / corners[i].1[x];
            by_ray =
                by_ray + moment * (b * -across[x] + -across[y]) * Range::around((0..4).map(lever));
            if !is_own {
                let turn = Range::around(rays.map(|ray| hers[x] * ray[y] - hers[y] * ray[x]));
                by_way = by_way + moment * turn * Range::around(u.ends().map(|u| along / u / u));
            }
        }
        for axis in 0..2 {
            by_ray = by_ray + gradient[axis] * across[axis] * Range::around(ways);
            by_way = by_way + gradient[axis] * along * Range::around(rays.map(|ray| ray[axis]));
        }
        Some([by_ray, by_way]).filter(|slopes| slopes.iter().all(|slope| slope.width().is_finite()))
    }

    fn share_at(&self, ray: Vector, way: f64, diagram: &Diagram) -> f64 {
        let taken = |&(index, hers): &(usize, Vector)| {
            let (cell, (his, direction)) = (&diagram.cells[index], seen_from(hers, ray, way));
            if length(his) >= 2.0 * cell.radius {
                return 0.0;
            }
            let mut part = cell.corners.clone();
            keep_behind(&mut part, &his.map(|x| x / 2.0), &direction.map(|x| -x));
            area(&part)
        };
        diagram.cells[self.cell].rivals.iter().map(taken).sum::<f64>() / diagram.area
    }

    pub fn estimate(mut self, diagram: &Diagram) -> Estimate {
        while let Some([by_ray, by_way]) = self.slopes(diagram) {
            let [(at_ray, ray_gain), (at_way, way_gain)] = [by_ray, by_way].map(anchor);
            let (ray, way) = (self.ray(at_ray), between(self.ways, at_way));
            // Where the area only rises or only falls, one border of the region holds its greatest.
            if ray_gain == 0.0 && self.rays != [ray; 2] {
                self.rays = [ray; 2];
            } else if way_gain == 0.0 && self.ways != [way; 2] {
                self.ways = [way; 2];
            } else {
                let share = self.share_at(ray, way, diagram);
                let bound = share + (ray_gain + way_gain) / diagram.area;
                let halves_rays = by_ray.width() > by_way.width();
                return Estimate { region: self, ray, way, share, bound, halves_rays };
            }
        }
        let (ray, way, (across, along)) = (self.ray(0.5), between(self.ways, 0.5), self.extent());
        let (share, halves_rays) =
            (self.share_at(ray, way, diagram), way * length(across) > along * length(ray));
        Estimate { region: self, ray, way, share, bound: f64::INFINITY, halves_rays }
    }
}

impl Estimate {
    pub fn halves(&self) -> [Region; 2] {
        let region @ Region { rays, ways, .. } = self.region;
        match self.halves_rays {
            true => rays.map(|ray| Region { rays: [ray, region.ray(0.5)], ..region }),
            false => {
                let middle = between(ways, 0.5);
                [[ways[0], middle], [middle, ways[1]]].map(|ways| Region { ways, ..region })
            }
        }
    }
}
