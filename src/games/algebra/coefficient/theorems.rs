//! Positions over a finite ring whose winner is known.
//!
//! The strategies of the papers are held as invariants: from a position known to be won, one of a
//! few moves leads to another, or to the final move.

use super::CoefficientPlayer::{self, Nora, Wanda};
use super::{CoefficientMove, FiniteCoefficientPosition, PartialPolynomial, residues};
use crate::algebra::Ring;
use crate::plan::Meter;
use crate::{Budget, Citation, Result};

const START: Citation = Citation::new(
    "Who wins the coefficient-choosing game from the start",
    "after Gasarch, Washington and Zbarsky, arXiv:1707.04793, and Sharma and Singhal, arXiv:2007.00213",
);
const MID_GAME: Citation =
    Citation::ours("Who wins the coefficient-choosing game once some coefficients are chosen");

/// Half the elements of a field are non-squares, so one is all but sure to be among this many.
const VALUES_TRIED: u64 = 64;

/// Cites the theorem for an unfinished position over an infinite domain, where there is nothing to search.
pub(super) fn require<V>(f: &PartialPolynomial<V>, budget: &Budget) -> Result<()> {
    (if f.chosen.is_empty() { START } else { MID_GAME }).require(budget)
}

/// The winner when every coefficient is open.
pub(super) fn start_winner(
    ring: &Ring,
    degree: usize,
    mover: CoefficientPlayer,
) -> Option<CoefficientPlayer> {
    let wanda_wins = match mover.last_of(degree + 1) {
        Wanda => true,
        Nora if degree == 1 => true,
        Nora if ring.is_field() => degree == 3 && ring.order().is_multiple_of(3),
        Nora if mover == Nora => false,
        Nora => residues::winning_factor(ring.modulus_factors()?, degree).is_some(),
    };
    Some(START.gives(if wanda_wins { Wanda } else { Nora }))
}

pub(super) fn winner(ring: &Ring, at: &FiniteCoefficientPosition) -> Option<CoefficientPlayer> {
    match at.open_degrees().count() {
        open if open == at.degree() + 1 => start_winner(ring, at.degree(), at.mover),
        open => MID_GAME.may_give(mid_game_winner(ring, at, open)),
    }
}

fn mid_game_winner(
    ring: &Ring,
    at: &FiniteCoefficientPosition,
    open: usize,
) -> Option<CoefficientPlayer> {
    let degree = at.degree();
    let is_unit = |k| at.coefficient(k).is_some_and(|a| ring.is_known_unit(a));
    if degree == 1 && (ring.is_field() || is_unit(1)) {
        return Some(Wanda);
    }
    let open_ends = [0, degree].iter().filter(|&&end| at.coefficient(end).is_none()).count();
    let vanishes = |g: &[u64]| {
        [ring.one(), ring.neg(ring.one())].iter().any(|&x| ring.evaluate(g, x) == ring.zero())
    };
    let Some(before_last) = open.checked_sub(1) else {
        return vanishes(&at.so_far(ring)).then_some(Wanda);
    };
    // The last player can use her earlier moves to see that the final coefficient is a middle one.
    let ends_in_middle = before_last / 2 >= open_ends;
    match at.mover.last_of(open) {
        Wanda => (ends_in_middle
            || ring.is_field() && ring.order() > degree as u64
            || open == open_ends && vanishes(&at.so_far(ring)[1..degree]))
        .then_some(Wanda),
        Nora if ring.is_field() && ends_in_middle => Some(Nora),
        Nora if ring.is_field() => low_degree_winner(ring, at),
        // Only units can be roots. Each excludes one final value, and two or more elements are no units.
        Nora if is_unit(0) => Some(Nora),
        Nora => residues::winner(ring, at, open),
    }
}

/// Over a field, Nora loses with an end last exactly if the other terms permute the field.
fn low_degree_winner(field: &Ring, at: &FiniteCoefficientPosition) -> Option<CoefficientPlayer> {
    let is_zero = |k| at.coefficient(k).map(|a| a == field.zero());
    match (at.degree(), is_zero(1), is_zero(2)) {
        (2, Some(false), _) => Some(Nora),
        (3, Some(first), Some(second)) if !field.order().is_multiple_of(3) => {
            (first != second).then_some(Nora)
        }
        (3, ..) if !field.order().is_multiple_of(3) => None,
        (3, Some(true), Some(true)) => Some(Wanda),
        (3, Some(true), None) | (3, None, Some(true)) if at.open_degrees().count() == 3 => {
            Some(Wanda)
        }
        (3, Some(_), Some(_)) => {
            let [cubic, square, linear] = match (at.coefficient(0), at.coefficient(3)) {
                (None, Some(_)) => [3, 2, 1],
                (Some(_), None) => [0, 1, 2],
                _ => return None,
            }
            .map(|k| at.so_far(field)[k]);
            let is_square =
                field.pow(field.neg(field.mul(linear, cubic)), field.order() / 2) == field.one();
            Some(if square == field.zero() && !is_square { Wanda } else { Nora })
        }
        _ => None,
    }
}

/// A move to a position that the mover is known to win.
pub(super) fn winning_move(
    ring: &Ring,
    at: &FiniteCoefficientPosition,
    meter: &Meter,
) -> Result<Option<CoefficientMove<u64>>> {
    if !meter.uses_theorems() {
        return Ok(None);
    }
    let g = at.so_far(ring);
    let [at_one, at_minus_one] = [ring.one(), ring.neg(ring.one())].map(|x| ring.evaluate(&g, x));
    let mut values =
        vec![ring.one(), ring.zero(), ring.neg(at_one), ring.neg(at_minus_one), at_minus_one];
    values.extend(residues::wanda_values(ring, at));
    if ring.is_field() && at.degree() == 3 {
        values.extend(0..ring.order().min(VALUES_TRIED));
    }
    let degrees: Vec<_> = at.open_degrees().take(4).chain([at.degree()]).collect();
    for choice in values
        .into_iter()
        .flat_map(|value| degrees.iter().map(move |&k| CoefficientMove::new(k, value)))
    {
        meter.tick(g.len() as u64)?;
        if at.allows(ring, &choice) && winner(ring, &at.with(&choice)) == Some(at.mover) {
            return Ok(Some(choice));
        }
    }
    Ok(None)
}
