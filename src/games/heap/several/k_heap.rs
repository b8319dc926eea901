//! The *k*-heap game of Fraenkel and Zusman.

use num_bigint::BigUint;
use num_traits::Zero;

use super::lowerings::{Lowerings, lowering};
use crate::heap::Heaps;
use crate::heap::row_moves::{listable, move_is_row, push_rows, taken};
use crate::plan::Listed;
use crate::sort::StableSort;
use crate::structures::Words;
use crate::{Citation, Error, GameId, Impartial, Moves, Nimber, Outcome, Plan, Result, Ruleset};

const TRIANGULAR: Citation = Citation::new(
    "A position is P when its least heap is the triangular number of the excess over it",
    "Fraenkel and Zusman, Theoret. Comput. Sci. 252 (2001)",
);

/// Wythoff's game on three or more heaps: take any amounts from all heaps but one, or the same from all.
///
/// Fraenkel and Zusman, "A new heap game" (2001). A position is P when its smallest heap is
/// *t*(*t* + 1)/2, where *t* is the total by which the others exceed it. So outcomes and a winning move
/// take heaps of any size. Nimbers take a table of the sorted rows.
///
/// ```
/// # use grundy::{Solver, heap::{Heaps, KHeapWythoff}};
/// let winner = Solver::new(KHeapWythoff).winning_move(&Heaps::from([100, 101, 102]))?;
/// assert_eq!(winner, Some(Heaps::from([6, 7, 8])));
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "k-heap-wythoff")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct KHeapWythoff;

fn options(at: &[u64]) -> impl Iterator<Item = Words> {
    let smallest = at.iter().copied().min().unwrap_or(0);
    let equally = (1..=smallest).map(|amount| at.iter().map(|size| size - amount).collect());
    Lowerings::new(at, 1..=at.len().saturating_sub(1)).chain(equally)
}

fn triangular(t: &BigUint) -> BigUint {
    t * (t + 1u8) / 2u8
}

/// A P-position that is an option of `at`, or `at` itself if it is one.
fn target(at: &Heaps) -> Option<Heaps> {
    let mut sizes: Vec<_> = at.iter().collect();
    let mut order: Vec<_> = (0..sizes.len()).collect();
    order.stable_sort_by_key(|&index| &sizes[index]);
    let &[first, second, _, ..] = order.as_slice() else { return None };
    TRIANGULAR.cite();
    let smallest = sizes[first].clone();
    let base = triangular(&sizes.iter().map(|size| size - &smallest).sum());
    if base <= smallest {
        return Some(Heaps::from_big(sizes.into_iter().map(|size| size + &base - &smallest)));
    }
    // One of the two smallest heaps is kept, the other becomes the base, and the rest share what is due.
    let t = ((&smallest * 8u8 + 1u8).sqrt() - 1u8) / 2u8;
    let base = triangular(&t);
    let (kept, lowest) =
        if sizes[second] <= &base + &t { (second, first) } else { (first, second) };
    let mut due = &base + t - &sizes[kept];
    sizes[lowest] = base.clone();
    for &index in &order[2..] {
        let share = (&sizes[index] - &base).min(due.clone());
        due -= &share;
        sizes[index] = &base + share;
    }
    Some(Heaps::from_big(sizes))
}

impl Ruleset for KHeapWythoff {
    move_is_row!();

    fn moves(&self, at: &Heaps, out: &mut Moves<Heaps>) -> Result<()> {
        push_rows(options(listable(at)?), out)
    }

    fn check(&self, at: &Heaps) -> Result<()> {
        match at.len() {
            3.. => Ok(()),
            n => Err(Error::invalid_input(format!("this game needs 3 or more heaps, found {n}"))),
        }
    }

    fn canonical(&self, at: Heaps) -> Heaps {
        at.sorted()
    }

    fn is_legal(&self, at: &Heaps, left: &Heaps) -> Result<bool> {
        self.check(at)?;
        Ok(taken(at, left).is_some_and(|amounts| {
            let are_equal = amounts.iter().all(|amount| *amount == amounts[0]);
            at != left && (are_equal || amounts.iter().any(Zero::is_zero))
        }))
    }

    fn id(&self) -> Option<GameId> {
        Some(GameId::builtin("k-heap-wythoff"))
    }
}

impl Impartial for KHeapWythoff {
    const CLAIMS_ARE_TESTED: bool = true;

    fn known_outcome(&self, at: &Heaps) -> Option<Outcome> {
        Some(Outcome::p_if(target(at)? == *at))
    }

    fn known_moves_to(&self, at: &Heaps, to: &Nimber, out: &mut Moves<Heaps>) -> Result<Listed> {
        out.extend(target(at).filter(|left| *to == 0 && left != at))?;
        Ok(Listed::Partly)
    }

    #[inline]
    fn plan(&self) -> Plan<Self> {
        Plan::vectors(|_, heaps| lowering(1..=heaps - 1, heaps).rays([vec![1; heaps]]))
    }
}
