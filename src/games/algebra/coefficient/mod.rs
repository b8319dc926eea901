//! The coefficient-choosing game.

mod evidence;
mod exact;
mod finite;
mod polynomial;
mod rational;
mod real;
mod residues;
mod strategy;
mod theorems;

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

pub use evidence::RootEvidence;
pub use finite::{FiniteCoefficientGame, FiniteCoefficientPosition};
pub use polynomial::{CoefficientMove, CoefficientPlayer, PartialPolynomial};
pub use strategy::CoefficientStrategy;

use super::Ring;
use crate::budget::Meter;
use crate::{Budget, Error, Minimax, Result, Verdict};

/// Where the coefficients of a [`CoefficientGame`] are taken from.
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

impl CoefficientDomain {
    fn check(&self, f: &PartialPolynomial) -> Result<()> {
        for (&degree, value) in &f.chosen {
            let number = value.numer().to_u64().filter(|_| value.is_integer());
            let is_zero = if let Self::Finite(ring) = self {
                number == Some(ring.zero())
            } else {
                value.is_zero()
            };
            let wanted = match self {
                _ if is_zero && f.is_end(degree) => "an end coefficient that is not zero".into(),
                Self::Integers if !value.is_integer() => "an integer".into(),
                Self::Finite(ring) if number.is_none_or(|number| number >= ring.order()) => {
                    format!("an element of {ring:?}, from 0 to {}", ring.order() - 1)
                }
                _ => continue,
            };
            return Err(Error::invalid_input(format!(
                "the coefficient of x^{degree} is {value}, expected {wanted}"
            )));
        }
        Ok(())
    }
}

/// The coefficient-choosing game: Wanda wants the polynomial to have a root, and Nora wants none.
///
/// They take turns to give any open coefficient a value. The first and last must not be zero.
/// See Gasarch, Washington and Zbarsky, *The Coefficient-Choosing Game* (arXiv:1707.04793), and
/// for Z/*N*Z Sharma and Singhal (arXiv:2007.00213).
///
/// Over Z, Q, R and C every position is decided exactly, with no search. Over finite fields and
/// Z/*N*Z theorems give the winner from the start and the winner's play; other positions and
/// rings are searched as a [`FiniteCoefficientGame`]. Moves are found up to degree 100,000.
///
/// ```
/// use grundy::Budget;
/// use grundy::algebra::{CoefficientMove, CoefficientPlayer, CoefficientGame, CoefficientDomain, PartialPolynomial};
///
/// let game = CoefficientGame::new(CoefficientDomain::Integers);
/// let mut nora = game.strategy(&PartialPolynomial::open(3)?, CoefficientPlayer::Wanda, &Budget::new())?;
/// assert_eq!(nora.side(), CoefficientPlayer::Nora);
/// nora.respond(&CoefficientMove::integer(0, -12))?;
/// nora.respond(&CoefficientMove::integer(3, 7))?;
/// assert_eq!(nora.position().to_string(), "7 0 1 -12");
/// assert_eq!(nora.evidence()?.winner(), CoefficientPlayer::Nora);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias("coefficient", "coefficient-choosing game", "Nora", "Wanda"))]
#[derive(Clone, Debug)]
pub struct CoefficientGame {
    domain: CoefficientDomain,
}

impl CoefficientGame {
    /// The game over this domain.
    pub fn new(domain: CoefficientDomain) -> Self {
        Self { domain }
    }

    /// The polynomial after a move, or an error if the move is illegal.
    pub fn try_play(
        &self,
        f: &PartialPolynomial,
        choice: &CoefficientMove,
    ) -> Result<PartialPolynomial> {
        if choice.degree > f.degree() || f.coefficient(choice.degree).is_some() {
            return Err(Error::invalid_input(format!(
                "the coefficient of x^{} is not open",
                choice.degree
            )));
        }
        let next = f.with(choice);
        self.domain.check(&next).map(|()| next)
    }

    /// Who wins under best play, if `mover` is to move.
    pub fn winner(
        &self,
        f: &PartialPolynomial,
        mover: CoefficientPlayer,
        budget: &Budget,
    ) -> Result<CoefficientPlayer> {
        self.domain.check(f)?;
        if f.open_count() > 0 && !matches!(self.domain, CoefficientDomain::Finite(_)) {
            // The moves are infinitely many, so there is nothing to search.
            (if f.chosen.is_empty() { theorems::START } else { theorems::MID_GAME })
                .require(budget)?;
        }
        let is_nora_last = mover.last_of(f.open_count()) == CoefficientPlayer::Nora;
        match &self.domain {
            CoefficientDomain::Complexes => Ok(CoefficientPlayer::Wanda),
            CoefficientDomain::Reals if f.degree() % 2 == 1 => Ok(CoefficientPlayer::Wanda),
            _ if f.open_count() == 0 => Ok(self.evidence(f, budget)?.winner()),
            CoefficientDomain::Finite(ring) => finite_winner(ring, f, mover, budget),
            _ if !is_nora_last || f.degree() == 1 => Ok(CoefficientPlayer::Wanda),
            CoefficientDomain::Reals => real::winner(f, mover, &Meter::new(budget)),
            CoefficientDomain::Integers | CoefficientDomain::Rationals => {
                Ok(CoefficientPlayer::Nora)
            }
        }
    }

    /// A move with which `mover` wins, if there is one.
    pub fn winning_move(
        &self,
        f: &PartialPolynomial,
        mover: CoefficientPlayer,
        budget: &Budget,
    ) -> Result<Option<CoefficientMove>> {
        self.domain.check(f)?;
        let (Some(open), meter) = (f.open_degrees().next(), &Meter::new(budget)) else {
            return Ok(None);
        };
        let is_final = f.open_count() == 1;
        match &self.domain {
            CoefficientDomain::Finite(ring) => {
                Ok(finite_move(ring, &FiniteCoefficientPosition::new(f, mover)?, budget)?
                    .map(widen))
            }
            _ if self.winner(f, mover, budget)? != mover => Ok(None),
            _ if is_final && mover == CoefficientPlayer::Wanda => {
                rational::plant_root(f, open, meter).map(Some)
            }
            CoefficientDomain::Reals
                if mover.last_of(f.open_count()) == CoefficientPlayer::Nora =>
            {
                real::advice(f, mover, meter)
            }
            _ if is_final => rational::last_move(f, open, mover, meter),
            _ => Ok(Some(CoefficientMove::integer(open, 1))),
        }
    }

    /// The first value of the only open coefficient that wins for `mover`: of 0, 1, -1, 2, ... over
    /// Z, and of 0, 1, 2, ... over a finite ring. The other domains have no first value.
    pub fn last_move(
        &self,
        f: &PartialPolynomial,
        mover: CoefficientPlayer,
        budget: &Budget,
    ) -> Result<Option<CoefficientMove>> {
        self.domain.check(f)?;
        let (Some(open), 1) = (f.open_degrees().next(), f.open_count()) else {
            return Err(open_count_error(f, "exactly one"));
        };
        let meter = &Meter::new(budget);
        match &self.domain {
            CoefficientDomain::Integers => rational::last_move(f, open, mover, meter),
            CoefficientDomain::Finite(ring) => Ok(FiniteCoefficientPosition::new(f, mover)?
                .last_move(ring, open, meter)?
                .map(widen)),
            _ => Err(Error::unsupported("only Z and finite rings have a first winning value")),
        }
    }

    /// A root of a finished polynomial, or why it has none.
    pub fn evidence(&self, f: &PartialPolynomial, budget: &Budget) -> Result<RootEvidence> {
        self.domain.check(f)?;
        if f.open_count() > 0 {
            return Err(open_count_error(f, "none"));
        }
        let meter = &Meter::new(budget);
        match &self.domain {
            CoefficientDomain::Integers | CoefficientDomain::Rationals => {
                rational::evidence(f, meter)
            }
            CoefficientDomain::Reals => real::evidence(f, meter),
            CoefficientDomain::Complexes => Ok(match real::evidence(f, meter)? {
                RootEvidence::NoRealRoot => RootEvidence::ComplexRoot,
                root => root,
            }),
            CoefficientDomain::Finite(ring) => {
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

    /// Takes the side of the [`winner`](Self::winner), to play it against any replies.
    pub fn strategy(
        &self,
        f: &PartialPolynomial,
        mover: CoefficientPlayer,
        budget: &Budget,
    ) -> Result<CoefficientStrategy> {
        CoefficientStrategy::new(self, f, mover, budget)
    }
}

fn open_count_error(f: &PartialPolynomial, wanted: &str) -> Error {
    Error::invalid_input(format!(
        "the number of open coefficients is {}, expected {wanted}",
        f.open_count()
    ))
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
