//! The P-positions of paths and necklaces in which a move reaches at least half of the heaps.
//!
//! A *window* is a run of k - 1 heaps that avoids both ends. The *sides* of a necklace of n heaps are
//! its first n - k and its last n - k. The heaps between the sides lie in every window.

use std::cmp::Ordering;
use std::ops::Range;

use num_bigint::BigUint;
use num_traits::{CheckedSub, Zero};

use crate::plan::Meter;
use crate::{Citation, Result};

const SOURCE: &str = "Kadam, Heubach and Dufour, preprints arXiv:2604.10364 and arXiv:2604.02587";
const PATH: Citation = Citation::new("The P-positions of Path Nim, for k >= n/2", SOURCE);
const NECKLACE: Citation = Citation::new("The P-positions of Necklace Nim, for k >= n/2", SOURCE);

pub(super) fn is_solved(n: usize, k: usize) -> bool {
    2 <= k && k < n && n <= 2 * k
}

fn total(sizes: &[BigUint]) -> BigUint {
    sizes.iter().sum()
}

fn windows(n: usize, k: usize) -> impl Iterator<Item = Range<usize>> {
    (1..=n - k).map(move |start| start..start + k - 1)
}

/// Moves tokens from `stock` to `row`, heap by heap in the order given, until `amount` have moved.
fn transfer(
    mut amount: BigUint,
    heaps: impl Iterator<Item = usize>,
    stock: &mut [BigUint],
    row: &mut [BigUint],
) {
    for heap in heaps {
        let share = (&amount).min(&stock[heap]).clone();
        amount -= &share;
        stock[heap] -= &share;
        row[heap] += share;
    }
}

/// The row with the heaps of a run emptied.
fn emptied(x: &[BigUint], run: Range<usize>) -> Vec<BigUint> {
    let mut row = x.to_vec();
    row[run].fill(BigUint::ZERO);
    row
}

/// A path is P when some window is empty, and has equal totals to its left and right.
pub(super) fn path_is_p(x: &[BigUint], k: usize) -> bool {
    PATH.gives(windows(x.len(), k).any(|window| {
        x[window.clone()].iter().all(Zero::is_zero)
            && total(&x[..window.start]) == total(&x[window.end..])
    }))
}

/// A P-position that one move leaves, if there is one.
pub(super) fn path_move(x: &[BigUint], k: usize, meter: &Meter) -> Result<Option<Vec<BigUint>>> {
    let n = x.len();
    for run in (0..=n - k).map(|start| start..start + k) {
        let kept = emptied(x, run.clone());
        for window in windows(n, k).filter(|window| kept[window.clone()].iter().all(Zero::is_zero))
        {
            meter.tick(n as u64)?;
            let sides = [0..window.start, window.end..n];
            let each = total(&x[..window.start]).min(total(&x[window.end..]));
            let due = sides.clone().map(|side| each.checked_sub(&total(&kept[side])));
            let [Some(left), Some(right)] = due else { continue };
            let (mut stock, mut row) = (x.to_vec(), kept);
            for (due, side) in [left, right].into_iter().zip(sides) {
                transfer(due, side.filter(|heap| run.contains(heap)), &mut stock, &mut row);
            }
            return Ok(Some(PATH.gives(row)));
        }
    }
    Ok(None)
}

/// How the least total of a window compares with the smaller end.
fn windows_against_ends(x: &[BigUint], k: usize) -> Ordering {
    let mut window = total(&x[1..k]);
    let mut least = window.clone();
    for gone in 1..x.len() - k {
        window = window + &x[gone + k - 1] - &x[gone];
        least = least.min(window.clone());
    }
    least.cmp((&x[0]).min(&x[x.len() - 1]))
}

/// A necklace is P when its sides have equal totals, and its smaller end equals its least window.
pub(super) fn necklace_is_p(x: &[BigUint], k: usize) -> bool {
    NECKLACE.gives(total(&x[..x.len() - k]) == total(&x[k..]) && windows_against_ends(x, k).is_eq())
}

/// A P-position that one move leaves, if there is one.
pub(super) fn necklace_move(
    x: &[BigUint],
    k: usize,
    meter: &Meter,
) -> Result<Option<Vec<BigUint>>> {
    let mut found = move_on_ends(x, k, meter)?;
    for start in 0..x.len() - k {
        found = found.map_or_else(|| move_on_run(x, k, start, meter), |row| Ok(Some(row)))?;
    }
    if found.is_none() {
        // The last run is the first one of the mirror image.
        let mirrored = |row: &[BigUint]| Vec::from_iter(row.iter().rev().cloned());
        found = move_on_run(&mirrored(x), k, 0, meter)?.map(|row| mirrored(&row));
    }
    Ok(NECKLACE.may_give(found))
}

/// The windows stay, and both ends rise with the total of a side.
fn move_on_ends(x: &[BigUint], k: usize, meter: &Meter) -> Result<Option<Vec<BigUint>>> {
    let n = x.len();
    let inner = [total(&x[1..n - k]), total(&x[k..n - 1])];
    let row = |side: &BigUint| [&[side - &inner[0]], &x[1..n - 1], &[side - &inner[1]]].concat();
    let (least, most) = ((&inner[0]).max(&inner[1]), total(&x[..n - k]).min(total(&x[k..])));
    let side = bisect(
        least.clone(),
        most,
        &|side| Ok(windows_against_ends(&row(side), k).reverse()),
        meter,
    )?;
    Ok(side.map(|side| row(&side)))
}

/// A move on the run from `start`, which is not the last.
///
/// Fix the ends and the total of a side. The windows are then largest with the tokens packed
/// towards the centre, and smallest with them packed outwards and none between the sides. One
/// token at a time leads from the one to the other, and lowers no window by more than 1, so the
/// least window takes every value between. Both extremes grow with the total of a side, and shrink
/// as the first heap takes more of it. So two bisections find the move.
fn move_on_run(
    x: &[BigUint],
    k: usize,
    start: usize,
    meter: &Meter,
) -> Result<Option<Vec<BigUint>>> {
    let (n, kept) = (x.len(), emptied(x, start..start + k));
    let (left, between, right) = (start.max(1)..n - k, n - k..k, k..start + k);
    let [left_kept, right_kept] = [total(&kept[..n - k]), total(&kept[k..])];
    // What is fixed is the first heap if the run holds it, and otherwise the total of a side.
    let (least, most) = match start {
        0 => {
            let least = right_kept.checked_sub(&total(&x[left.clone()])).unwrap_or_default();
            (least, (&x[0]).min(&right_kept).clone())
        }
        _ => ((&left_kept).max(&right_kept).clone(), total(&x[..n - k]).min(total(&x[k..]))),
    };
    // The row after so many tokens have been moved outwards, or taken from between the sides.
    let row = |fixed: &BigUint, moved: &BigUint| {
        let (mut stock, mut row, mut moved) = (x.to_vec(), kept.clone(), moved.clone());
        let due = if start == 0 {
            row[0] = fixed.clone();
            [&right_kept - fixed, BigUint::ZERO]
        } else {
            [fixed - &left_kept, fixed - &right_kept]
        };
        let from_outside = [Vec::from_iter(left.clone()), Vec::from_iter(right.clone().rev())];
        for (due, heaps) in due.into_iter().zip(from_outside) {
            let outer = (&due).min(&moved).clone();
            moved -= &outer;
            transfer(outer.clone(), heaps.iter().copied(), &mut stock, &mut row);
            transfer(due - outer, heaps.iter().rev().copied(), &mut stock, &mut row);
        }
        let central = total(&x[between.clone()]).checked_sub(&moved).unwrap_or_default();
        transfer(central, between.clone(), &mut stock, &mut row);
        row
    };
    let (all, order) =
        (total(x), |fixed: &_, moved: &_| windows_against_ends(&row(fixed, moved), k));
    let extremes = |fixed: &BigUint| {
        meter.tick(n as u64)?;
        let (most, least) = (order(fixed, &BigUint::ZERO), order(fixed, &all));
        let miss = if most == least { most } else { Ordering::Equal };
        Ok(if start == 0 { miss.reverse() } else { miss })
    };
    let Some(fixed) = bisect(least, most, &extremes, meter)? else { return Ok(None) };
    let moved =
        bisect(BigUint::ZERO, all.clone(), &|moved| Ok(order(&fixed, moved).reverse()), meter)?;
    Ok(moved.map(|moved| row(&fixed, &moved)))
}

/// A number from `least` to `most` that `judge` finds neither too small nor too large.
fn bisect(
    mut least: BigUint,
    most: BigUint,
    judge: &dyn Fn(&BigUint) -> Result<Ordering>,
    meter: &Meter,
) -> Result<Option<BigUint>> {
    // Most runs have no winning move, which their two extremes show at once.
    if least > most || judge(&least)?.is_gt() || judge(&most)?.is_lt() {
        return Ok(None);
    }
    let mut end = most + 1u8;
    while least < end {
        meter.tick(1 + end.bits() / 64)?;
        let middle = (&least + &end) / 2u8;
        match judge(&middle)? {
            Ordering::Less => least = middle + 1u8,
            Ordering::Equal => return Ok(Some(middle)),
            Ordering::Greater => end = middle,
        }
    }
    Ok(None)
}
