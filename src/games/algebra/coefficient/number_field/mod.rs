//! The game over a number field.

mod lattice;
mod number;
mod order;
mod place;
mod roots;

use std::fmt::{self, Display};

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};

pub use number::AlgebraicNumber;

use super::domain::Domain;
use super::int_polynomial::IntPolynomial;
use super::{CoefficientMove, CoefficientPlayer, PartialPolynomial, RootEvidence};
use super::{rational, theorems};
use crate::plan::Meter;
use crate::text::{excerpt, joined};
use crate::{Budget, Error, Result};
use order::Order;

const MAX_DEGREE: usize = 32;

type Polynomial = PartialPolynomial<AlgebraicNumber>;
type Choice = CoefficientMove<AlgebraicNumber>;

/// The field Q(*t*), where *t* is a root of a monic irreducible integer polynomial: a domain for a
/// [`CoefficientGame`](super::CoefficientGame), whose values are [`AlgebraicNumber`]s.
///
/// Wanda wins in degree 1, and otherwise the last player does (Gasarch, Washington and Zbarsky,
/// arXiv:1707.04793). We recall that theorem and have not compared it with the paper's text; the
/// strategies are tested in seeded games. They play only integers and integer combinations of
/// earlier values, so they serve every subring.
///
/// The root test is exact, and takes polynomial time: milliseconds for a polynomial of degree 8
/// with entries of 10 digits, in a field of degree 4. It prints as its polynomial, as in `1:0:1`.
///
/// ```
/// use grundy::Budget;
/// use grundy::algebra::{CoefficientGame, CoefficientPlayer::Nora, NumberField};
///
/// let budget = Budget::new();
/// let game = CoefficientGame::new(NumberField::new([1, 0, 1], &budget)?); // t is i
/// assert_eq!(game.evidence(&"2 -1:-4".parse()?, &budget)?.to_string(), "1/2:2 is a root");
/// // Both x² + 1 and x² - 1 have a root.
/// let choice = game.last_move(&"1 0 ?".parse()?, Nora, &budget)?;
/// assert_eq!(choice.unwrap().to_string(), "a_0 = 2");
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "nf")]
#[derive(Clone, Debug)]
pub struct NumberField {
    modulus: IntPolynomial,
}

impl NumberField {
    /// The field of this polynomial, given from the highest degree down. The degree is 1 to 32.
    /// Testing it takes milliseconds up to degree 8, and some seconds at 32.
    ///
    /// ```
    /// # use grundy::{Budget, algebra::NumberField};
    /// let error = NumberField::new([1, 0, 0, 0, 4], &Budget::new()).unwrap_err();
    /// assert!(error.to_string().contains("is reducible"));
    /// ```
    ///
    /// # Errors
    ///
    /// The polynomial must be monic and irreducible. If it has a factor, the error names one.
    pub fn new(
        coefficients: impl IntoIterator<Item = impl Into<BigInt>>,
        budget: &Budget,
    ) -> Result<Self> {
        Self::checked(coefficients.into_iter().map(Into::into).collect(), &Meter::new(budget))
    }

    fn checked(mut coefficients: Vec<BigInt>, meter: &Meter) -> Result<Self> {
        coefficients.reverse();
        let (degree, modulus) = (coefficients.len().saturating_sub(1), IntPolynomial(coefficients));
        let problem = if !(1..=MAX_DEGREE).contains(&degree) {
            format!("has degree {degree}, expected 1 to {MAX_DEGREE}")
        } else if !modulus.leading().is_one() {
            "is not monic, expected the leading coefficient 1".into()
        } else if let Some(factor) = roots::proper_factor(&modulus, meter)? {
            format!("is reducible, as it has the factor {}", excerpt(&written(&factor)))
        } else {
            return Ok(Self { modulus });
        };
        let name = excerpt(&written(&modulus));
        Err(Error::invalid_input(format!("the field's polynomial {name} {problem}")))
    }

    /// The dimension over Q.
    pub fn degree(&self) -> usize {
        self.modulus.degree()
    }

    /// Wanda's final move, which makes a small whole number or its inverse a root.
    fn plant_root(&self, f: &Polynomial, open: usize, meter: &Meter) -> Result<Choice> {
        let mut order = Order::new(&self.modulus, meter);
        let (mut g, scale) = order.scaled(f)?;
        if open == f.degree() {
            g.reverse();
        }
        let mut x = 0;
        loop {
            x += 1;
            let value = order.value(&g, &order.integer(x), &order.integer(1))?;
            if !value.iter().all(Zero::is_zero) || !f.is_end(open) {
                return Ok(Choice::new(open, AlgebraicNumber::over(value, &-scale)));
            }
        }
    }

    /// Nora's final move. By Hilbert's irreducibility theorem some integer leaves no root.
    fn deny_roots(&self, f: &Polynomial, open: usize, meter: &Meter) -> Result<Choice> {
        for value in rational::integers().filter(|&value| value != 0 || !f.is_end(open)) {
            let choice = integer_choice(open, value);
            let evidence = roots::evidence(&self.modulus, &f.with(&choice), meter)?;
            if evidence.winner() == CoefficientPlayer::Nora {
                return Ok(choice);
            }
        }
        Err(rational::no_small_value())
    }
}

fn written(f: &IntPolynomial) -> String {
    joined(f.0.iter().rev(), ":")
}

fn integer_choice(degree: usize, value: i64) -> Choice {
    Choice::new(degree, BigRational::from_integer(value.into()).into())
}

impl Domain for NumberField {
    type Value = AlgebraicNumber;

    fn check(&self, f: &Polynomial) -> Result<()> {
        for (&degree, value) in &f.chosen {
            let wanted = match value.terms().len() {
                0 if f.is_end(degree) => "an end coefficient that is not zero".into(),
                terms if terms > self.degree() => {
                    format!("a polynomial in t of degree below {}", self.degree())
                }
                _ => continue,
            };
            return Err(super::domain::wrong_value(degree, value, &wanted));
        }
        Ok(())
    }

    fn winner(
        &self,
        f: &Polynomial,
        mover: CoefficientPlayer,
        budget: &Budget,
    ) -> Result<CoefficientPlayer> {
        if f.open_count() == 0 {
            return Ok(self.evidence(f, budget)?.winner());
        }
        theorems::require(f, budget)?;
        Ok(if f.degree() == 1 { CoefficientPlayer::Wanda } else { mover.last_of(f.open_count()) })
    }

    fn winning_move(
        &self,
        f: &Polynomial,
        open: usize,
        mover: CoefficientPlayer,
        budget: &Budget,
    ) -> Result<Option<Choice>> {
        let meter = &Meter::new(budget);
        match (f.open_count(), mover) {
            _ if self.winner(f, mover, budget)? != mover => Ok(None),
            (1, CoefficientPlayer::Wanda) => self.plant_root(f, open, meter).map(Some),
            (1, CoefficientPlayer::Nora) => self.deny_roots(f, open, meter).map(Some),
            _ => Ok(Some(integer_choice(open, 1))),
        }
    }

    fn last_move(
        &self,
        f: &Polynomial,
        open: usize,
        mover: CoefficientPlayer,
        budget: &Budget,
    ) -> Result<Option<Choice>> {
        if mover == CoefficientPlayer::Wanda {
            return Err(Error::invalid_input(
                "over a number field only Nora has a first winning value; Wanda may need one that \
                 is no integer, so ask for her winning move",
            ));
        }
        (f.degree() > 1).then(|| self.deny_roots(f, open, &Meter::new(budget))).transpose()
    }

    fn evidence(&self, f: &Polynomial, budget: &Budget) -> Result<RootEvidence> {
        roots::evidence(&self.modulus, f, &Meter::new(budget))
    }
}

impl Display for NumberField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&written(&self.modulus))
    }
}
