//! Convex polygons, in exact or in floating-point coordinates.

use num_traits::{NumRef, Signed};

pub(super) trait Coordinate: Clone + PartialOrd + NumRef + Signed {}

impl<T: Clone + PartialOrd + NumRef + Signed> Coordinate for T {}

/// The corners, anticlockwise.
pub(super) type Polygon<T> = Vec<[T; 2]>;

pub(super) fn rectangle<T: Clone>([left, bottom]: &[T; 2], [right, top]: &[T; 2]) -> Polygon<T> {
    [[left, bottom], [right, bottom], [right, top], [left, top]]
        .map(|corner| corner.map(T::clone))
        .into()
}

/// Cuts away the part that is nearer to `other` than to `own`.
pub(super) fn keep_nearer<T: Coordinate>(polygon: &mut Polygon<T>, own: &[T; 2], other: &[T; 2]) {
    let normal = [0, 1].map(|axis| other[axis].clone() - &own[axis]);
    let middle = [0, 1].map(|axis| (other[axis].clone() + &own[axis]) / (T::one() + T::one()));
    keep_behind(polygon, &middle, &normal);
}

/// Cuts away the part beyond a line through `middle`, on the side to which `normal` points.
pub(super) fn keep_behind<T: Coordinate>(
    polygon: &mut Polygon<T>,
    middle: &[T; 2],
    normal: &[T; 2],
) {
    let excess = |[x, y]: &[T; 2]| {
        (x.clone() - &middle[0]) * &normal[0] + (y.clone() - &middle[1]) * &normal[1]
    };
    if polygon.iter().all(|corner| excess(corner) <= T::zero()) {
        return;
    }
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for (from, to) in edges(polygon) {
        let (before, after) = (excess(from), excess(to));
        if before <= T::zero() {
            kept.push(from.clone());
        }
        if before.clone() * &after < T::zero() {
            let share = before.clone() / (before - after);
            kept.push([0, 1].map(|axis| (to[axis].clone() - &from[axis]) * &share + &from[axis]));
        }
    }
    *polygon = kept;
}

pub(super) fn area<T: Coordinate>(polygon: &[[T; 2]]) -> T {
    let sweeps =
        edges(polygon).map(|(from, to)| from[0].clone() * &to[1] - from[1].clone() * &to[0]);
    sweeps.fold(T::zero(), T::add) / (T::one() + T::one())
}

pub(super) fn edges<T>(polygon: &[T]) -> impl Iterator<Item = (&T, &T)> {
    polygon.iter().zip(polygon.iter().cycle().skip(1))
}
