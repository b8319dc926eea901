//! Which positions are P on circles, paths and necklaces. `None` means that the case is not solved.
//!
//! The letters are those of the papers that the constructors of `SetNim` cite.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

/// Whether some rotation or reflection of the `N` heaps passes the test.
fn any_turn<const N: usize>(x: &[BigUint], test: impl Fn([&BigUint; N]) -> bool) -> bool {
    let turn = |first, step| std::array::from_fn(|place| &x[(first + place * step) % N]);
    (0..N).any(|first| test(turn(first, 1)) || test(turn(first, N - 1)))
}

fn all_equal<'a>(mut sizes: impl Iterator<Item = &'a BigUint>) -> bool {
    sizes.next().is_none_or(|first| sizes.all(|size| size == first))
}

fn total(sizes: &[BigUint]) -> BigUint {
    sizes.iter().sum()
}

/// The condition that CN(8, 6) and its shrinking form share, where `a` is the smallest heap allowed.
fn eight_six([a, b, c, d, e, f, g, h]: [&BigUint; 8]) -> bool {
    b == h && c + d == a + b && f + g == a + b && e + a == (a + b).min(c + g)
}

pub(super) fn circular(x: &[BigUint], k: usize) -> Option<bool> {
    let (least, most) = (x.iter().min()?, x.iter().max()?);
    Some(match (x.len(), k) {
        (n, _) if k == n - 1 => least == most,
        (4, 2) => x[..2] == x[2..],
        (5, 2) => any_turn(x, |[a, b, c, d, e]| a == most && b == e && a + b == c + d),
        (5, 3) => any_turn(x, |[a, b, c, d, e]| a.is_zero() && b == e && *b == c + d),
        (6, 3) => any_turn(x, |[a, b, c, d, e, f]| a + b == d + e && b + c == e + f),
        (6, 4) => any_turn(x, |[a, b, c, d, e, f]| {
            a == least && a + b == d + e && b + c == e + f && a ^ c == *e
        }),
        (7, 4) => least == most || any_turn(x, |turn| turn[0] == least && seven_four(turn)),
        (8, 6) => any_turn(x, |turn| turn[0].is_zero() && eight_six(turn)),
        _ => return None,
    })
}

fn seven_four([a, b, c, d, e, f, g]: [&BigUint; 7]) -> bool {
    (a.is_zero() && b.is_zero() && c == g && *c == d + e + f)
        || (a == b && c == g && d == f && a + c == d + e && !a.is_zero() && a < e)
        || (a == f && b + c == d + e && d + e == g + a && a < b.min(e) && a < c.max(d))
}

pub(super) fn extended(x: &[BigUint], k: usize, steps: &[usize]) -> Option<bool> {
    let n = x.len();
    let alternate = |first: usize| x[first..].iter().step_by(2);
    let cancels = |first| alternate(first).fold(BigUint::ZERO, |sum, size| sum ^ size).is_zero();
    Some(match (n, steps, k) {
        (6, [1, 2], 2) => all_equal([0, 1, 2].map(|i| &x[i] ^ &x[i + 3]).iter()),
        (6, [1, 2], 3) | (8, [1, 3], 4) => x[..n / 2] == x[n / 2..],
        (6 | 8, [1, 3], 2) => cancels(0) && cancels(1),
        (8, [1, 3], 6) => all_equal(alternate(0)) && all_equal(alternate(1)),
        _ => return None,
    })
}

/// Where a move reaches at least half the heaps: the runs of `k - 1` that avoid both ends.
fn windows(x: &[BigUint], k: usize) -> Option<impl Iterator<Item = (usize, &[BigUint])>> {
    let n = x.len();
    (2 <= k && k < n && n <= 2 * k).then(|| (1..).zip(x[1..n - 1].windows(k - 1)))
}

pub(super) fn path(x: &[BigUint], k: usize) -> Option<bool> {
    Some(windows(x, k)?.any(|(start, window)| {
        window.iter().all(Zero::is_zero) && total(&x[..start]) == total(&x[start..])
    }))
}

pub(super) fn necklace(x: &[BigUint], k: usize) -> Option<bool> {
    let (least, n) = (windows(x, k)?.map(|(_, window)| total(window)).min()?, x.len());
    Some(total(&x[..n - k]) == total(&x[k..]) && *(&x[0]).min(&x[n - 1]) == least)
}

pub(super) fn shrinking(x: &[BigUint], k: usize) -> Option<bool> {
    Some(match (x.len(), k) {
        (n, _) if n <= k => n == 0,
        (n, _) if n - 1 == k => all_equal(x.iter()),
        (_, 1) => x.iter().fold(BigUint::ZERO, |sum, size| sum ^ size).is_zero(),
        (4, 2) => x[..2] == x[2..] && x[0] != x[1],
        (5, 2) => any_turn(x, shrinking_five_two),
        (5, 3) => any_turn(x, |[a, b, c, d, e]| {
            let doubled = *a == 2u8.into() && *e == b + 1u8 && *e == c * 2u8 && *d == c + 1u8;
            (a.is_one() && b == e && c + d == b + 1u8 && c != d) || (doubled && !c.is_one())
        }),
        (8, 6) => any_turn(x, |turn @ [a, _, c, d, _, f, g, _]| {
            a.is_one() && eight_six(turn) && !all_equal([c, d, f, g].into_iter())
        }),
        _ => return None,
    })
}

fn shrinking_five_two([m, a, b, c, d]: [&BigUint; 5]) -> bool {
    let (next, after) = (m + 1u8, m + 2u8);
    let is_far = if m.is_even() { *b >= after } else { *b > after };
    let is_near = m.is_odd() && *b == next && (c.min(d), c.max(d)) == (&next, &after);
    (m < a && m < b && c == m && d + m == a + b)
        || (a == m && ((*c == next && b == d && is_far) || is_near))
}
