//! What the game asks of its domain, and the domains whose values are written as rationals.

use std::fmt::{Debug, Display};

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use super::{CoefficientMove, CoefficientPlayer, PartialPolynomial, RootEvidence};
use super::{FiniteCoefficientGame, FiniteCoefficientPosition, rational, real, theorems};
use crate::algebra::Ring;
use crate::plan::Meter;
use crate::{Budget, Error, Minimax, Result, Verdict};

/// The questions of a [`CoefficientGame`](super::CoefficientGame), for a polynomial that has passed
/// `check`. The argument `open` is its least open degree. The trait is sealed.
pub trait Domain: Clone {
    /// The type of a coefficient.
    type Value: Clone + Debug + Display;

    fn check(&self, f: &PartialPolynomial<Self::Value>) -> Result<()>;

    fn winner(
        &self,
        f: &PartialPolynomial<Self::Value>,
        mover: CoefficientPlayer,
        budget: &Budget,
    ) -> Result<CoefficientPlayer>;

    fn winning_move(
        &self,
        f: &PartialPolynomial<Self::Value>,
        open: usize,
        mover: CoefficientPlayer,
        budget: &Budget,
    ) -> Result<Option<CoefficientMove<Self::Value>>>;

    fn last_move(
        &self,
        f: &PartialPolynomial<Self::Value>,
        open: usize,
        mover: CoefficientPlayer,
        budget: &Budget,
    ) -> Result<Option<CoefficientMove<Self::Value>>>;

    fn evidence(&self, f: &PartialPolynomial<Self::Value>, budget: &Budget)
    -> Result<RootEvidence>;
}

pub(super) fn wrong_value(degree: usize, value: &dyn Display, wanted: &str) -> Error {
    Error::invalid_input(format!("the coefficient of x^{degree} is {value}, expected {wanted}"))
}

/// Where the coefficients of a [`CoefficientGame`](super::CoefficientGame) are taken from, unless
/// that is a [`NumberField`](super::NumberField).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum CoefficientDomain {
    /// Z, with roots sought in Q.
    Integers,
    /// Q.
    Rationals,
    /// R. Positions hold rationals only, and those are all that the strategies need.
    Reals,
    /// C. Positions hold rationals only.
    Complexes,
    /// A finite ring, with roots sought in the same ring.
    Finite(Ring),
}

impl Domain for CoefficientDomain {
    type Value = BigRational;

    fn check(&self, f: &PartialPolynomial) -> Result<()> {
        for (&degree, value) in &f.chosen {
            let number = value.numer().to_u64().filter(|_| value.is_integer());
            let is_zero = if let Self::Finite(ring) = self {
                number == Some(ring.zero())
            } else {
                value.is_zero()
            };
            let wanted: String = match self {
                _ if is_zero && f.is_end(degree) => "an end coefficient that is not zero".into(),
                Self::Integers if !value.is_integer() => "an integer".into(),
                Self::Finite(ring) if number.is_none_or(|number| number >= ring.order()) => {
                    format!("an element of {ring:?}, from 0 to {}", ring.order() - 1)
                }
                _ => continue,
            };
            return Err(wrong_value(degree, value, &wanted));
        }
        Ok(())
    }

    fn winner(
        &self,
        f: &PartialPolynomial,
        mover: CoefficientPlayer,
        budget: &Budget,
    ) -> Result<CoefficientPlayer> {
        if f.open_count() > 0 && !matches!(self, Self::Finite(_)) {
            theorems::require(f, budget)?;
        }
        let is_nora_last = mover.last_of(f.open_count()) == CoefficientPlayer::Nora;
        match self {
            Self::Complexes => Ok(CoefficientPlayer::Wanda),
            Self::Reals if f.degree() % 2 == 1 => Ok(CoefficientPlayer::Wanda),
            _ if f.open_count() == 0 => Ok(self.evidence(f, budget)?.winner()),
            Self::Finite(ring) => finite_winner(ring, f, mover, budget),
            _ if !is_nora_last || f.degree() == 1 => Ok(CoefficientPlayer::Wanda),
            Self::Reals => real::winner(f, mover, &Meter::new(budget)),
            Self::Integers | Self::Rationals => Ok(CoefficientPlayer::Nora),
        }
    }

    fn winning_move(
        &self,
        f: &PartialPolynomial,
        open: usize,
        mover: CoefficientPlayer,
        budget: &Budget,
    ) -> Result<Option<CoefficientMove>> {
        let meter = &Meter::new(budget);
        let is_final = f.open_count() == 1;
        match self {
            Self::Finite(ring) => {
                Ok(finite_move(ring, &FiniteCoefficientPosition::new(f, mover)?, budget)?
                    .map(widen))
            }
            _ if self.winner(f, mover, budget)? != mover => Ok(None),
            _ if is_final && mover == CoefficientPlayer::Wanda => {
                rational::plant_root(f, open, meter).map(Some)
            }
            Self::Reals if mover.last_of(f.open_count()) == CoefficientPlayer::Nora => {
                real::best_move(f, mover, meter)
            }
            _ if is_final => rational::last_move(f, open, mover, meter),
            _ => Ok(Some(CoefficientMove::integer(open, 1))),
        }
    }

    fn last_move(
        &self,
        f: &PartialPolynomial,
        open: usize,
        mover: CoefficientPlayer,
        budget: &Budget,
    ) -> Result<Option<CoefficientMove>> {
        let meter = &Meter::new(budget);
        match self {
            Self::Integers => rational::last_move(f, open, mover, meter),
            Self::Finite(ring) => Ok(FiniteCoefficientPosition::new(f, mover)?
                .last_move(ring, open, meter)?
                .map(widen)),
            _ => Err(Error::unsupported("Q, R and C have no first winning value")),
        }
    }

    fn evidence(&self, f: &PartialPolynomial, budget: &Budget) -> Result<RootEvidence> {
        let meter = &Meter::new(budget);
        match self {
            Self::Integers | Self::Rationals => rational::evidence(f, meter),
            Self::Reals => real::evidence(f, meter),
            Self::Complexes => Ok(match real::evidence(f, meter)? {
                RootEvidence::NoRealRoot => RootEvidence::ComplexRoot,
                root => root,
            }),
            Self::Finite(ring) => {
                let root = ring.root(
                    &FiniteCoefficientPosition::new(f, CoefficientPlayer::Nora)?.so_far(ring),
                    meter,
                )?;
                Ok(root.map_or(RootEvidence::NoRootInRing, |x| {
                    RootEvidence::Root(BigInt::from(x).into())
                }))
            }
        }
    }
}

fn widen(choice: CoefficientMove<u64>) -> CoefficientMove {
    CoefficientMove::integer(choice.degree, choice.value)
}

fn search(ring: &Ring, budget: &Budget) -> Result<Minimax<FiniteCoefficientGame>> {
    Ok(Minimax::new(FiniteCoefficientGame::new(ring)?).with_budget(budget.clone()))
}

fn finite_winner(
    ring: &Ring,
    f: &PartialPolynomial,
    mover: CoefficientPlayer,
    budget: &Budget,
) -> Result<CoefficientPlayer> {
    if budget.uses_theorems()
        && f.chosen.is_empty()
        && let Some(winner) = theorems::start_winner(ring, f.degree(), mover)
    {
        return Ok(winner);
    }
    let at = FiniteCoefficientPosition::new(f, mover)?;
    Ok(match budget.uses_theorems().then(|| theorems::winner(ring, &at)).flatten() {
        Some(winner) => winner,
        None if f.open_count() == 1 => finite_move(ring, &at, budget)?.map_or(!mover, |_| mover),
        None if theorems::winning_move(ring, &at, &Meter::new(budget))?.is_some() => mover,
        None if search(ring, budget)?.outcome(&at)? == Verdict::MaxWins => CoefficientPlayer::Wanda,
        None => CoefficientPlayer::Nora,
    })
}

fn finite_move(
    ring: &Ring,
    at: &FiniteCoefficientPosition,
    budget: &Budget,
) -> Result<Option<CoefficientMove<u64>>> {
    let meter = &Meter::new(budget);
    match (theorems::winning_move(ring, at, meter)?, &at.open_degrees().collect::<Vec<_>>()[..]) {
        (Some(choice), _) => Ok(Some(choice)),
        (None, &[open]) => at.last_move(ring, open, meter),
        _ if budget.uses_theorems() && theorems::winner(ring, at) == Some(!at.mover) => Ok(None),
        _ => search(ring, budget)?.winning_move(at),
    }
}
