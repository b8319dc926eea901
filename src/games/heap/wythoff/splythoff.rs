//! Splythoff.

use std::ops::Range;

use num_bigint::BigUint;
use num_traits::Zero;

use super::classic::QUEEN;
use super::{check_two, nim_options, nimhoff, push_reachable, sorted_two, two_words};
use crate::heap::Heaps;
use crate::heap::row_moves::{move_is_row, push_rows};
use crate::plan::{Layout, Listed, Rows, SlabSink, Tuples};
use crate::{Citation, GameId, Impartial, Moves, Nimber, Outcome, Plan, Result, Ruleset};

const TRIBONACCI: Citation = Citation::new(
    "The P-positions of Splythoff follow the Tribonacci word",
    "Fokkink and Rust, arXiv:1904.08339",
);

/// Wythoff's game in which a move that empties one heap by taking from both may split the other in two.
///
/// Fokkink and Rust, "A modification of Wythoff's Nim" (arXiv:1904.08339). The P-positions follow the
/// Tribonacci word, so outcomes and winning moves take heaps of any size, in time quadratic in their
/// digits. Nimbers take a table.
///
/// ```
/// # use grundy::{Solver, heap::{Heaps, Splythoff}};
/// assert_eq!(Splythoff.pair(15u32), Heaps::from([23, 42]));
/// assert_eq!(Solver::new(Splythoff).nimber(&Heaps::from([3, 10]))?, 8);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Splythoff;

/// A quantity that grows from each pair to the next by an amount that depends on the next letter of
/// the Tribonacci word abacaba...
struct Measure {
    first: u8,
    steps: [u8; 3],
}

const INDEX: Measure = Measure { first: 1, steps: [1, 1, 1] };
const SMALLER: Measure = Measure { first: 1, steps: [2, 1, 1] };
const LARGER: Measure = Measure { first: 2, steps: [3, 3, 2] };
const DIFFERENCE: Measure = Measure { first: 1, steps: [1, 2, 1] };
const SUM: Measure = Measure { first: 3, steps: [5, 4, 3] };

/// The last pair whose measure is at most `limit`.
fn last_pair(measure: &Measure, limit: &BigUint) -> [BigUint; 2] {
    TRIBONACCI.cite();
    if *limit < measure.first.into() {
        return [BigUint::ZERO, BigUint::ZERO];
    }
    // Three successive words of c, a, ab, abac, ..., each as what it adds to the measure and the heaps.
    let mut words = [measure, &SMALLER, &LARGER]
        .map(|&Measure { steps: [a, b, c], .. }| [c, a, a + b].map(BigUint::from));
    let (mut room, mut level) = (limit - measure.first, 0);
    while words[0][2] <= room {
        for three in &mut words {
            three[0] += &three[1] + &three[2];
            three.rotate_left(1);
        }
        level += 1;
    }
    // A prefix of the Tribonacci word is a row of such words, longest first, which greed finds.
    let mut pair = [SMALLER.first, LARGER.first].map(BigUint::from);
    for level in (0..=level).rev() {
        if words[0][1] <= room {
            room -= &words[0][1];
            pair.iter_mut().zip(&words[1..]).for_each(|(heap, three)| *heap += &three[1]);
        }
        for three in words.iter_mut().filter(|_| level > 0) {
            three.rotate_right(1);
            three[0] -= &three[1] + &three[2];
        }
    }
    pair
}

impl Splythoff {
    /// The P-position of this index, smaller heap first. Index 0 is `0 0`.
    ///
    /// ```
    /// # use grundy::heap::{Heaps, Splythoff};
    /// assert_eq!(Splythoff.pair(3u32), Heaps::from([4, 8]));
    /// ```
    pub fn pair(&self, index: impl Into<BigUint>) -> Heaps {
        Heaps::from_big(last_pair(&INDEX, &index.into()))
    }

    /// The P-positions in order, smaller heap first.
    ///
    /// ```
    /// # use grundy::heap::{Heaps, Splythoff};
    /// assert!(Splythoff.pairs().take(5).eq([[0, 0], [1, 2], [3, 5], [4, 8], [6, 11]].map(Heaps::from)));
    /// ```
    pub fn pairs(&self) -> impl Iterator<Item = Heaps> + use<> {
        (0..u64::MAX).map(|index| Self.pair(index))
    }

    /// The one heap that makes a P-position with this one.
    ///
    /// ```
    /// # use grundy::heap::Splythoff;
    /// assert_eq!(Splythoff.partner(42u32), 23u32.into());
    /// ```
    pub fn partner(&self, heap: impl Into<BigUint>) -> BigUint {
        self.partner_of(&heap.into())
    }

    fn partner_of(&self, heap: &BigUint) -> BigUint {
        let [smaller, larger] = last_pair(&SMALLER, heap);
        if smaller == *heap {
            return larger;
        }
        let [smaller, _] = last_pair(&LARGER, heap);
        smaller
    }
}

fn options([x, y]: [u64; 2]) -> impl Iterator<Item = [u64; 2]> {
    let rest = if x.min(y) > 0 { x.abs_diff(y) } else { 0 };
    let equally = (1..=x.min(y)).map(move |amount| [x - amount, y - amount]);
    // A split that restores one of the heaps is also a move on the other.
    let splits = (1..rest).map(move |i| [i, rest - i]).filter(move |&[a, b]| a != x && b != y);
    nim_options([x, y]).chain(equally).chain(splits)
}

impl Ruleset for Splythoff {
    move_is_row!();

    fn moves(&self, at: &Heaps, out: &mut Moves<Heaps>) -> Result<()> {
        push_rows(options(two_words(at)?), out)
    }

    fn check(&self, at: &Heaps) -> Result<()> {
        check_two(at)
    }

    fn canonical(&self, at: Heaps) -> Heaps {
        at.sorted()
    }

    fn is_legal(&self, at: &Heaps, left: &Heaps) -> Result<bool> {
        let is_split = sorted_two(at)
            .zip(sorted_two(left))
            .is_some_and(|([u, v], [a, b])| !u.is_zero() && !a.is_zero() && a + b + u == v);
        Ok(nimhoff::is_legal(&QUEEN, at, left)? || is_split)
    }

    fn id(&self) -> Option<GameId> {
        Some(GameId::builtin("splythoff"))
    }
}

impl Impartial for Splythoff {
    const CLAIMS_ARE_TESTED: bool = true;

    fn known_outcome(&self, at: &Heaps) -> Option<Outcome> {
        sorted_two(at).map(|heaps| Outcome::p_if(last_pair(&SMALLER, &heaps[0]) == heaps))
    }

    fn known_moves_to(&self, at: &Heaps, to: &Nimber, out: &mut Moves<Heaps>) -> Result<Listed> {
        let Some([u, v]) = sorted_two(at).filter(|_| *to == 0) else { return Ok(Listed::Partly) };
        let [diagonal, split] = [DIFFERENCE, SUM].map(|measure| last_pair(&measure, &(&v - &u)));
        let targets = [[self.partner_of(&u), u], [self.partner_of(&v), v], diagonal, split];
        push_reachable(self, at, targets, out)
    }

    #[inline]
    fn plan(&self) -> Plan<Self> {
        Plan::rows(|_, _| Some(Self))
    }
}

impl Rows for Splythoff {
    fn layout(&self) -> Layout {
        Layout::Sorted
    }

    // A split can enlarge the smaller heap, so the table holds every pair up to the larger.
    fn fit(&self, pair: &mut Vec<u64>, bounds: &[u64]) {
        if bounds.is_empty() {
            pair[0] = pair[1];
        }
    }

    fn fill_slab(&self, tuples: &Tuples, slab: Range<u64>, out: &mut SlabSink<'_>) -> Result<()> {
        let rank = |[x, y]: [u64; 2]| x.min(y) + tuples.term(1, x.max(y));
        tuples.for_each(slab, |at| out.position(options([at[0], at[1]]).map(rank)))
    }
}
