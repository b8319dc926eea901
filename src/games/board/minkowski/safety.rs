//! The safety game in a box of integer points.

use std::ops::RangeInclusive;

use num_integer::Integer;
use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::{Minkowski, Move};
use crate::plan::Meter;
use crate::structures::digraph::{Attractor, Backward};
use crate::{Error, Result};

/// The moves of A and of B, as words.
#[derive(Clone, Debug)]
pub(super) struct Steps([Vec<Move<i64>>; 2]);

impl Steps {
    pub fn of(game: &Minkowski) -> Result<Self> {
        let word = |x: &BigRational| {
            let word =
                x.numer().to_i64().filter(|word| x.is_integer() && word.unsigned_abs() < 1 << 62);
            word.ok_or_else(|| {
                Error::invalid_input(format!(
                    "found the coordinate {x}, but a safety game needs integers below 2^62"
                ))
            })
        };
        let set =
            |set: &Move<_>| set.iter().map(|vector| vector.iter().map(word).collect()).collect();
        let [a, b] =
            game.moves.each_ref().map(|moves| moves.iter().map(set).collect::<Result<_>>());
        Ok(Self([a?, b?]))
    }

    /// For a game that A wins. From the origin a coordinate stays a multiple of what divides all its
    /// steps, so that is the unit of the boxes.
    pub fn radius(mut self, meter: &Meter) -> Result<u128> {
        let mut units = vec![0; self.0[0][0][0].len()];
        for vector in self.0.iter().flatten().flatten() {
            units.iter_mut().zip(vector).for_each(|(unit, x)| *unit = x.gcd(unit));
        }
        for vector in self.0.iter_mut().flatten().flatten() {
            vector.iter_mut().zip(&units).for_each(|(x, &unit)| *x /= unit.max(1));
        }
        let is_safe = |radius: u128| -> Result<bool> {
            let reach =
                |&unit: &i64| radius.checked_div(unit as u128).unwrap_or(0).min(1 << 62) as i64;
            let sides: Vec<_> = units.iter().map(reach).map(|reach| -reach..=reach).collect();
            Ok(SafeRegion::new(self.clone(), &sides, meter)?.contains(&vec![0; units.len()]))
        };
        // The box grows slowly, as each step costs its d-th power.
        let (mut least, mut most) = (0, 0);
        while !is_safe(most)? {
            (least, most) = (most + 1, most + most / 4 + 1);
        }
        while least < most {
            let middle = least.midpoint(most);
            if is_safe(middle)? { most = middle } else { least = middle + 1 }
        }
        Ok(most)
    }
}

/// The game as a graph. A vertex is a point of the box and a phase of the round: A or B is to pick a
/// move, or a move has been picked.
#[derive(Debug)]
struct BoxGraph {
    steps: Steps,
    sides: Vec<RangeInclusive<i64>>,
    widths: Vec<usize>,
    points: usize,
}

const A: usize = 0;
const B: usize = 1;

impl BoxGraph {
    fn vertex(&self, point: usize, player: usize, picked: Option<usize>) -> usize {
        let phase = picked.map_or(player, |mv| 2 + player * self.steps.0[A].len() + mv);
        phase * self.points + point
    }

    fn state(&self, vertex: usize) -> (usize, usize, Option<usize>) {
        let (phase, point) = vertex.div_rem(&self.points);
        match phase.checked_sub(2).map(|mv| (mv, mv.checked_sub(self.steps.0[A].len()))) {
            None => (point, phase, None),
            Some((mv, None)) => (point, A, Some(mv)),
            Some((_, mv)) => (point, B, mv),
        }
    }

    /// The point that is `sign` times a vector away, if it is in the box.
    fn shifted(&self, mut point: usize, vector: &[i64], sign: i64) -> Option<usize> {
        let (mut result, mut stride) = (0, 1);
        for (&width, x) in self.widths.iter().zip(vector) {
            let at =
                usize::try_from((point % width) as i64 + sign * x).ok().filter(|&at| at < width)?;
            (result, stride, point) = (result + at * stride, stride * width, point / width);
        }
        Some(result)
    }

    /// How many of the options of a vertex must be lost for A before it is.
    fn need(&self, vertex: usize) -> u32 {
        let (point, player, picked) = self.state(vertex);
        let Some(set) = picked.map(|mv| &self.steps.0[player][mv]) else {
            return if player == A { self.steps.0[A].len() as u32 } else { 1 };
        };
        let inside = set.iter().filter_map(|vector| self.shifted(point, vector, 1)).count();
        if player == A { (inside == set.len()).into() } else { inside as u32 }
    }

    fn number(&self, point: &[i64]) -> Option<usize> {
        let offsets = point.iter().zip(&self.sides).map(|(x, side)| x.checked_sub(*side.start()));
        let offsets: Vec<_> = offsets.collect::<Option<_>>()?;
        self.shifted(0, &offsets, 1).filter(|_| point.len() == self.sides.len())
    }
}

impl Backward for BoxGraph {
    fn vertex_count(&self) -> usize {
        self.vertex(0, B, Some(self.steps.0[B].len()))
    }

    fn parents(&self, vertex: usize, mut visit: impl FnMut(usize)) {
        let (point, player, picked) = self.state(vertex);
        if picked.is_some() {
            return visit(self.vertex(point, player, None));
        }
        for (mv, set) in self.steps.0[1 - player].iter().enumerate() {
            let origins = set.iter().filter_map(|vector| self.shifted(point, vector, -1));
            origins.for_each(|origin| visit(self.vertex(origin, 1 - player, Some(mv))));
        }
    }
}

/// The points of a box from which A wins the safety game of [`Minkowski`], with her strategy.
///
/// Moves and vectors are numbered from 0.
#[derive(Debug)]
pub struct SafeRegion {
    graph: BoxGraph,
    lost: Attractor,
}

impl SafeRegion {
    pub(super) fn new(steps: Steps, sides: &[RangeInclusive<i64>], meter: &Meter) -> Result<Self> {
        let width = |side: &RangeInclusive<i64>| match side.is_empty() {
            true => 0,
            false => side.end().abs_diff(*side.start()).saturating_add(1),
        };
        let points = sides.iter().map(width).fold(1, u64::saturating_mul);
        Attractor::check_size(
            points.saturating_mul((2 + steps.0[A].len() + steps.0[B].len()) as u64),
        )?;
        let widths = sides.iter().map(|side| width(side).min(points) as usize).collect();
        let graph = BoxGraph { steps, sides: sides.to_vec(), widths, points: points as usize };
        let lost = Attractor::new(&graph, |vertex| graph.need(vertex), meter)?;
        Ok(Self { graph, lost })
    }

    fn is_safe(&self, point: usize, player: usize, picked: Option<usize>) -> bool {
        !self.lost.contains(self.graph.vertex(point, player, picked))
    }

    fn number(&self, point: &[i64]) -> Option<usize> {
        (self.graph.points > 0).then(|| self.graph.number(point))?
    }

    /// How many safe points there are.
    ///
    /// ```
    /// # use grundy::{Budget, board::Minkowski};
    /// let region = "1,0|-1,0".parse::<Minkowski>()?.safe_region(&[0..=1, 0..=2], &Budget::new())?;
    /// assert_eq!(region.point_count(), 2 * 3);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn point_count(&self) -> usize {
        (0..self.graph.points).filter(|&point| self.is_safe(point, A, None)).count()
    }

    /// Whether A wins when a round begins at this point.
    pub fn contains(&self, point: &[i64]) -> bool {
        self.best_move(point).is_some()
    }

    /// The safe points, with the first coordinate changing fastest.
    pub fn points(&self) -> impl Iterator<Item = Vec<i64>> {
        (0..self.graph.points).filter(|&point| self.is_safe(point, A, None)).map(|mut point| {
            let coordinate = |(side, &width): (&RangeInclusive<i64>, &usize)| {
                let offset = point % width;
                point /= width;
                side.start() + offset as i64
            };
            self.graph.sides.iter().zip(&self.graph.widths).map(coordinate).collect()
        })
    }

    /// A move with which A stays safe, when a round begins at this point.
    ///
    /// ```
    /// # use grundy::{Budget, board::Minkowski};
    /// let region = "1|-1".parse::<Minkowski>()?.safe_region(&[0..=1], &Budget::new())?;
    /// assert_eq!([0, 1, 2].map(|x| region.best_move(&[x])), [Some(0), Some(1), None]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn best_move(&self, point: &[i64]) -> Option<usize> {
        let point = self.number(point)?;
        (0..self.graph.steps.0[A].len()).find(|&mv| self.is_safe(point, A, Some(mv)))
    }

    /// A vector with which A stays safe, when B has picked a move at this point.
    ///
    /// ```
    /// # use grundy::{Budget, board::Minkowski};
    /// // B's one move lets A step either way, and at the left end she must step right.
    /// let region = "0 / -1 1".parse::<Minkowski>()?.safe_region(&[0..=3], &Budget::new())?;
    /// assert_eq!(region.best_vector(&[0], 0), Some(1));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn best_vector(&self, point: &[i64], b_move: usize) -> Option<usize> {
        let (point, set) = (self.number(point)?, self.graph.steps.0[B].get(b_move)?);
        set.iter().position(|vector| {
            self.graph.shifted(point, vector, 1).is_some_and(|end| self.is_safe(end, A, None))
        })
    }
}
