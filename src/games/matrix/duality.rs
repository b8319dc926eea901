//! The games of wave-particle duality.

mod ways;

use std::str::FromStr;

use num_rational::BigRational;
use num_traits::{One, Signed};

use super::notation::{read_rows, unit_interval};
use crate::linalg::{Fractions, cholesky, fraction};
use crate::plan::Meter;
use crate::text::Text;
use crate::{Budget, Citation, Error, Result};
pub use ways::WaysSolution;

const DUALITY: Citation = Citation::new(
    "The chances at Ways and at Phases that can be had together fill an ellipse",
    "Bagan, Calsamiglia, Bergou and Hillery, arXiv:1708.03968, Lemma 1 and Theorem 1",
);

/// The duality game when the team may choose any [`Interferometer`] with *n* paths. The House then
/// asks either which path the particle took (*Ways*) or which phases it has set (*Phases*).
///
/// Source: Bagan, Calsamiglia, Bergou and Hillery, *Duality Games and Operational Duality Relations*,
/// arXiv:1708.03968, Lemma 1 and Theorem 1. The House's biased coin is ours. Both answers are closed
/// forms, good to 10⁻¹².
///
/// ```
/// # use grundy::{BigRational, matrix::DualityGame};
/// let fair = BigRational::new(1.into(), 2.into());
/// assert!((DualityGame::new(4)?.approx_value(&fair)? - 0.75).abs() < 1e-12);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct DualityGame {
    paths: u64,
}

impl DualityGame {
    /// The game with at least 2 paths.
    pub fn new(paths: u64) -> Result<Self> {
        if paths < 2 {
            return Err(Error::invalid_input(format!("expected at least 2 paths, found {paths}")));
        }
        Ok(Self { paths })
    }

    /// The best chance to win when the House picks Ways with the probability `coin`.
    ///
    /// ```
    /// # use grundy::{BigRational, matrix::*};
    /// // With a fair coin it is (1 + 1/√n) / 2.
    /// let value = DualityGame::new(2)?.approx_value(&BigRational::new(1.into(), 2.into()))?;
    /// assert_eq!(format!("{value:.6}"), "0.853553");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn approx_value(&self, coin: &BigRational) -> Result<f64> {
        DUALITY.cite();
        let c = unit_interval(coin, "probability")?;
        Ok((1.0 + ((1.0 - 2.0 * c).powi(2) + 4.0 * c * (1.0 - c) / self.paths as f64).sqrt()) / 2.0)
    }

    /// The best chance at Phases among the set-ups with this chance at Ways, from 1/*n* to 1.
    ///
    /// ```
    /// # use grundy::{BigRational, matrix::*};
    /// // Whoever is sure of the path can only guess the phases.
    /// let phases = DualityGame::new(4)?.approx_best_phases(&BigRational::new(1.into(), 1.into()))?;
    /// assert_eq!(format!("{phases:.6}"), "0.250000");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn approx_best_phases(&self, ways: &BigRational) -> Result<f64> {
        DUALITY.cite();
        let (x, n) = (unit_interval(ways, "chance")?, self.paths as f64);
        if ways.numer() * self.paths < *ways.denom() {
            let message = format!("found the chance {ways}, but guessing wins 1/{}", self.paths);
            return Err(Error::invalid_input(message));
        }
        let miss = unit_interval(&(BigRational::one() - ways), "chance")?;
        Ok((x.sqrt() + ((n - 1.0) * miss).sqrt()).powi(2) / n)
    }
}

/// One set-up of the [`DualityGame`], given by the particle's reduced state: a symmetric, positive
/// semidefinite matrix with trace 1 and no negative entry. Real entries and Fourier phases are our
/// finite model. The text form is that of a [`MatrixGame`](super::MatrixGame).
///
/// ```
/// # use grundy::{Budget, matrix::Interferometer};
/// let setup: Interferometer = "1/3 1/6 1/6|1/6 1/3 1/6|1/6 1/6 1/3".parse()?;
/// assert_eq!(setup.phases().to_string(), "2/3");
/// assert!((setup.approx_ways(&Budget::new())?.chance() - 8.0 / 9.0).abs() < 1e-9);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Interferometer {
    phases: BigRational,
    /// A row for each path, whose inner products are the state.
    vectors: Vec<Vec<f64>>,
}

impl Interferometer {
    /// The set-up with this state, which is checked exactly in about *n*³ steps.
    ///
    /// ```
    /// # use grundy::{BigRational, Budget, matrix::*};
    /// let p = |n: i32, d: i32| BigRational::new(n.into(), d.into());
    /// let coherent = Interferometer::new(&vec![vec![p(1, 2); 2]; 2], &Budget::new())?;
    /// assert_eq!(*coherent.phases(), p(1, 1));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(state: &[Vec<BigRational>], budget: &Budget) -> Result<Self> {
        let (paths, meter) = (state.len(), Meter::new(budget));
        let refuse = |problem: String| Err(Error::invalid_input(format!("the state {problem}")));
        if paths < 2 || state.iter().any(|row| row.len() != paths) {
            return refuse("must be a square matrix of at least 2 rows".into());
        }
        for (j, k) in (0..paths).flat_map(|j| (j..paths).map(move |k| (j, k))) {
            if state[j][k] != state[k][j] || state[j][k].is_negative() {
                let fault =
                    if state[j][k].is_negative() { "is negative" } else { "is not symmetric" };
                return refuse(format!("{fault} in row {}, column {}", j + 1, k + 1));
            }
        }
        let Fractions { numerators, denominator } =
            Fractions::common(state.iter().flatten(), &meter)?;
        let trace = fraction(&numerators.iter().step_by(paths + 1).sum(), &denominator, &meter)?;
        if !trace.is_one() {
            return refuse(format!("has the trace {trace}, expected 1"));
        }
        let phases = fraction(&numerators.iter().sum(), &(denominator * paths), &meter)?;
        match cholesky(state, &meter)? {
            Some(vectors) => Ok(Self { phases, vectors }),
            None => refuse("is not positive semidefinite".into()),
        }
    }

    pub(crate) fn read(text: Text<'_>, budget: &Budget) -> Result<Self> {
        Self::new(&read_rows(text)?, budget)
    }

    /// The chance to win Phases.
    pub fn phases(&self) -> &BigRational {
        &self.phases
    }

    /// The chance to win Ways, with the measurement that has it. A solution of the dual semidefinite
    /// program, checked in floating point, shows that the best is less than 10⁻⁹ higher.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// // Helstrom's bound for the overlap 3/5.
    /// let setup: Interferometer = "1/2 3/10|3/10 1/2".parse()?;
    /// assert_eq!(format!("{:.6}", setup.approx_ways(&Budget::new())?.chance()), "0.900000");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "state discrimination")]
    pub fn approx_ways(&self, budget: &Budget) -> Result<WaysSolution> {
        ways::best(self.vectors.clone(), &Meter::new(budget))
    }

    /// The chance to win, to within 10⁻⁹, when the House picks Ways with the probability `coin`.
    ///
    /// ```
    /// # use grundy::{BigRational, Budget, matrix::*};
    /// // Ways is certain, and Phases is a guess.
    /// let setup: Interferometer = "1/2 0|0 1/2".parse()?;
    /// let value = setup.approx_value(&BigRational::new(1.into(), 2.into()), &Budget::new())?;
    /// assert_eq!(format!("{value:.6}"), "0.750000");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn approx_value(&self, coin: &BigRational, budget: &Budget) -> Result<f64> {
        let (c, phases) =
            (unit_interval(coin, "probability")?, unit_interval(&self.phases, "chance")?);
        Ok(c * self.approx_ways(budget)?.chance() + (1.0 - c) * phases)
    }
}

impl FromStr for Interferometer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(Text::new("state", text), &Budget::new())
    }
}
