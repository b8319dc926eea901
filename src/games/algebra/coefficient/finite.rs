//! The game over a finite ring, as a ruleset to be searched.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use num_traits::ToPrimitive;
use smallvec::SmallVec;

use super::domain::Domain;
use super::{CoefficientDomain, CoefficientMove, CoefficientPlayer, PartialPolynomial, theorems};
use crate::algebra::Ring;
use crate::plan::{Meter, Scores};
use crate::text::joined;
use crate::{Budget, Error, GameId, Moves, Plan, Result, Ruleset, Turn, TurnBased};

/// A root test may try every element, and cannot be interrupted in a search.
const MAX_SEARCHED_ORDER: u64 = 1 << 26;
/// Over a large field one of the first values nearly always wins, unless none does.
const VALUES_BEFORE_SIEVING: u64 = 256;
/// No element has this number.
const OPEN: u64 = u64::MAX;

/// The [`CoefficientGame`](super::CoefficientGame) over a finite ring, for [`Minimax`](crate::Minimax).
///
/// Wanda is Max, and the value is 1 or -1. Plain search costs about |*R*|^*d* root tests; the arguments of
/// the papers, which hold in any finite ring, settle most positions at once.
///
/// ```
/// # use grundy::{Minimax, algebra::*};
/// let game = FiniteCoefficientGame::new(&Ring::quotient(2, &[1, 0, 0, 0])?)?; // F_2[t]/(t^3)
/// let start = game.position(&PartialPolynomial::open(3)?, CoefficientPlayer::Wanda)?;
/// let openings = Minimax::new(game).winning_moves(&start)?;
/// assert!(openings.contains(&CoefficientMove::new(0, 4))); // the constant t^2
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FiniteCoefficientGame {
    ring: Ring,
}

/// A position of the [`FiniteCoefficientGame`]: the coefficients so far, and who is to move.
///
/// It prints as `1 ? 4, nora to move`, from the highest degree down.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FiniteCoefficientPosition {
    /// From the constant up.
    coefficients: SmallVec<[u64; 6]>,
    pub(super) mover: CoefficientPlayer,
}

crate::stored::stored_as! {
    FiniteCoefficientPosition => (Vec<Option<u64>>, CoefficientPlayer),
    |f| ((0..=f.degree()).map(|degree| f.coefficient(degree)).collect(), f.mover),
    |(coefficients, mover)| {
        let fits = coefficients.len() >= 2 && !coefficients.contains(&Some(OPEN));
        crate::stored::expect(fits, "two or more coefficients, each open or below 2^64 - 1")?;
        Ok(Self { coefficients: coefficients.iter().map(|a| a.unwrap_or(OPEN)).collect(), mover })
    },
}

impl FiniteCoefficientPosition {
    /// The polynomial has been checked against the ring.
    pub(super) fn new(f: &PartialPolynomial, mover: CoefficientPlayer) -> Result<Self> {
        let coefficients = f.listed()?.map(|a| a.and_then(|a| a.numer().to_u64()).unwrap_or(OPEN));
        Ok(Self { coefficients: coefficients.collect(), mover })
    }

    /// The degree that the finished polynomial will have.
    pub fn degree(&self) -> usize {
        self.coefficients.len() - 1
    }

    /// The player to move.
    pub fn mover(&self) -> CoefficientPlayer {
        self.mover
    }

    /// The coefficient of *x*^`degree`, if it has been chosen.
    pub fn coefficient(&self, degree: usize) -> Option<u64> {
        self.coefficients.get(degree).copied().filter(|&a| a != OPEN)
    }

    pub(super) fn open_degrees(&self) -> impl Iterator<Item = usize> {
        (0..=self.degree()).filter(|&degree| self.coefficients[degree] == OPEN)
    }

    /// The coefficients, with the open ones taken as zero.
    pub(super) fn so_far(&self, ring: &Ring) -> SmallVec<[u64; 8]> {
        self.coefficients.iter().map(|&a| if a == OPEN { ring.zero() } else { a }).collect()
    }

    pub(super) fn with(&self, choice: &CoefficientMove<u64>) -> Self {
        let mut next = Self { coefficients: self.coefficients.clone(), mover: !self.mover };
        next.coefficients[choice.degree] = choice.value;
        next
    }

    pub(super) fn allows(&self, ring: &Ring, choice: &CoefficientMove<u64>) -> bool {
        self.coefficients.get(choice.degree) == Some(&OPEN)
            && choice.value < ring.order()
            && (choice.value != ring.zero() || (1..self.degree()).contains(&choice.degree))
    }

    /// The first value of the only open coefficient that wins for the mover.
    pub(super) fn last_move(
        &self,
        ring: &Ring,
        open: usize,
        meter: &Meter,
    ) -> Result<Option<CoefficientMove<u64>>> {
        if meter.uses_theorems() && theorems::winner(ring, self) == Some(!self.mover) {
            return Ok(None);
        }
        let (mut large, mut small): (Vec<_>, Vec<_>) =
            ring.components().into_iter().partition(Ring::is_large_field);
        let (g, mut sieves) = (self.so_far(ring), Vec::new());
        let mut f = g.clone();
        for choice in (0..ring.order()).map(|value| CoefficientMove::new(open, value)) {
            if choice.value == VALUES_BEFORE_SIEVING {
                let is_sieved = |field: &mut Ring| {
                    field.modulus_factors().is_some() && field.order() <= MAX_SEARCHED_ORDER
                };
                small.extend(large.extract_if(.., is_sieved));
            }
            for part in small.drain(..) {
                sieves.push(part.values_with_root(&g, open, meter)?);
            }
            meter.tick(1)?;
            f[open] = choice.value;
            let mut has_root =
                sieves.iter().all(|sieve| sieve[(choice.value % sieve.len() as u64) as usize]);
            for field in &large {
                has_root = has_root && field.root(&f, meter)?.is_some();
            }
            if has_root == (self.mover == CoefficientPlayer::Wanda) && self.allows(ring, &choice) {
                return Ok(Some(choice));
            }
        }
        Ok(None)
    }
}

impl FiniteCoefficientGame {
    /// The game over a ring of at most 2^26 elements.
    ///
    /// ```
    /// # use grundy::{Minimax, Verdict, algebra::*};
    /// // Every linear polynomial over a field has a root.
    /// let game = FiniteCoefficientGame::new(&Ring::field(5)?)?;
    /// let start = game.position(&PartialPolynomial::open(1)?, CoefficientPlayer::Nora)?;
    /// assert_eq!(Minimax::new(game).outcome(&start)?, Verdict::MaxWins);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(ring: &Ring) -> Result<Self> {
        if ring.order() > MAX_SEARCHED_ORDER {
            let problem = format!("this takes a search of {ring:?}");
            return Err(Error::invalid_input(format!("{problem}, expected at most 2^26 elements")));
        }
        Ok(Self { ring: ring.clone() })
    }

    /// The position in which `mover` faces this polynomial.
    ///
    /// ```
    /// # use grundy::algebra::*;
    /// let game = FiniteCoefficientGame::new(&Ring::integers_mod(6)?)?;
    /// let at = game.position(&"1 ? 4".parse()?, CoefficientPlayer::Nora)?;
    /// assert_eq!((at.coefficient(0), at.coefficient(1)), (Some(4), None));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn position(
        &self,
        f: &PartialPolynomial,
        mover: CoefficientPlayer,
    ) -> Result<FiniteCoefficientPosition> {
        CoefficientDomain::Finite(self.ring.clone()).check(f)?;
        FiniteCoefficientPosition::new(f, mover)
    }
}

fn payoff(winner: CoefficientPlayer) -> i64 {
    if winner == CoefficientPlayer::Wanda { 1 } else { -1 }
}

impl Ruleset for FiniteCoefficientGame {
    type Position = FiniteCoefficientPosition;
    type Move = CoefficientMove<u64>;

    fn moves(
        &self,
        at: &FiniteCoefficientPosition,
        out: &mut Moves<CoefficientMove<u64>>,
    ) -> Result<()> {
        let choices =
            |degree| (0..self.ring.order()).map(move |value| CoefficientMove::new(degree, value));
        out.extend(
            at.open_degrees().flat_map(choices).filter(|choice| at.allows(&self.ring, choice)),
        )
    }

    fn play(
        &self,
        at: &FiniteCoefficientPosition,
        choice: &CoefficientMove<u64>,
    ) -> FiniteCoefficientPosition {
        at.with(choice)
    }

    fn check(&self, at: &FiniteCoefficientPosition) -> Result<()> {
        let ends = [0, at.degree()].map(|end| at.coefficient(end));
        let is_element = |&a: &u64| a < self.ring.order();
        if ends.contains(&Some(self.ring.zero())) || !at.so_far(&self.ring).iter().all(is_element) {
            return Err(Error::invalid_input(format!(
                "the position is not one over {:?}",
                self.ring
            )));
        }
        Ok(())
    }

    fn is_legal(
        &self,
        at: &FiniteCoefficientPosition,
        choice: &CoefficientMove<u64>,
    ) -> Result<bool> {
        self.check(at).map(|()| at.allows(&self.ring, choice))
    }

    fn heap_bytes(&self, at: &FiniteCoefficientPosition) -> usize {
        if at.coefficients.spilled() { size_of_val(&at.coefficients[..]) } else { 0 }
    }

    fn id(&self) -> Option<GameId> {
        Some(GameId::call("coefficient", [self.ring.notation()]))
    }
}

impl TurnBased for FiniteCoefficientGame {
    const CLAIMS_ARE_TESTED: bool = true;

    fn turn(&self, at: &FiniteCoefficientPosition) -> Turn {
        if at.coefficients.contains(&OPEN) {
            return if at.mover == CoefficientPlayer::Wanda { Turn::Max } else { Turn::Min };
        }
        // The limit on the order bounds this test, and a budget with no time limit cannot fail it.
        let root = self.ring.root(&at.coefficients, &Meter::new(&Budget::new()));
        Turn::Over(if let Ok(Some(_)) = root { 1 } else { -1 })
    }

    fn known_bounds(&self, at: &FiniteCoefficientPosition) -> RangeInclusive<i64> {
        theorems::winner(&self.ring, at).map(payoff).map_or(-1..=1, |value| value..=value)
    }

    fn candidate_moves(
        &self,
        at: &FiniteCoefficientPosition,
        out: &mut Moves<CoefficientMove<u64>>,
    ) -> Result<()> {
        let best = match at.open_degrees().take(2).collect::<SmallVec<[_; 2]>>()[..] {
            [open] => at
                .last_move(&self.ring, open, out.meter())?
                .or(Some(CoefficientMove::new(open, self.ring.one()))),
            _ => theorems::winning_move(&self.ring, at, out.meter())?,
        };
        match best {
            Some(choice) => out.push(choice),
            None => self.moves(at, out),
        }
    }

    fn plan(&self) -> Plan<Self, Scores> {
        Plan::hashed().threads()
    }
}

impl Display for FiniteCoefficientPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |degree| self.coefficient(degree).map_or("?".into(), |a| a.to_string());
        write!(f, "{}, {} to move", joined((0..=self.degree()).rev().map(word), " "), self.mover)
    }
}
