//! N players on N roads, classical and quantum.

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};

use crate::linalg::{bytes, fraction};
use crate::plan::Meter;
use crate::{Budget, Citation, Error, Result};

const COUNTS: Citation =
    Citation::ours("The chances that all, none or one of the players share a road, by counting");

/// Beyond this, the fractions have more than 100,000 digits.
const MAX_EXACT: u64 = 25_000;

/// Something that may happen when the players of [`Roads`] choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RoadEvent {
    /// All take one road.
    AllSame,
    /// No two take the same road.
    AllDifferent,
    /// The first player has her road to herself.
    Alone,
}

/// *N* players each take one of *N* roads, without talking.
///
/// Classical players choose uniformly and independently. Quantum players share an entangled state
/// with a phase *p*, and each measures her part in the Fourier basis; their roads are then uniform
/// among those whose sum with *p* is a multiple of *N*.
///
/// Source: Du, Li, Xu, Zhou and Han, *Multi-Player and Multi-Choice Quantum Game*,
/// arXiv:quant-ph/0010092. The state and the strategy are our reconstruction from its abstract.
///
/// ```
/// # use grundy::{Budget, matrix::{RoadEvent, Roads}};
/// let budget = Budget::new();
/// let entangled = Roads::quantum(4, 2u8)?;
/// assert_eq!(entangled.probability(RoadEvent::AllSame, &budget)?.to_string(), "0");
/// assert_eq!(entangled.probability(RoadEvent::AllDifferent, &budget)?.to_string(), "3/8");
/// assert_eq!(Roads::classical(4)?.probability(RoadEvent::AllDifferent, &budget)?.to_string(), "3/32");
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias("quantum game", "truckers"))]
#[derive(Clone, Debug)]
pub struct Roads {
    players: u64,
    /// Modulo the players, if they are quantum.
    phase: Option<u64>,
}

impl Roads {
    /// At least 1 player, each choosing at random.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// let meeting = Roads::classical(3)?.probability(RoadEvent::AllSame, &Budget::new())?;
    /// assert_eq!(meeting.to_string(), "1/9");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn classical(players: u64) -> Result<Self> {
        if players == 0 {
            return Err(Error::invalid_input("there must be at least 1 player"));
        }
        Ok(Self { players, phase: None })
    }

    /// At least 1 player, sharing the state with this phase.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// // With the phase 1, two players never meet.
    /// let apart = Roads::quantum(2, 1u8)?.probability(RoadEvent::AllDifferent, &Budget::new())?;
    /// assert_eq!(apart.to_string(), "1");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn quantum(players: u64, phase: impl Into<BigUint>) -> Result<Self> {
        let classical = Self::classical(players)?;
        Ok(Self { phase: (phase.into() % players).to_u64(), ..classical })
    }

    /// The probability of an event, by a closed form. Unless it is 0, for up to 25,000 players.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// assert_eq!(Roads::classical(4)?.probability(RoadEvent::Alone, &Budget::new())?.to_string(), "27/64");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn probability(&self, event: RoadEvent, budget: &Budget) -> Result<BigRational> {
        if !budget.uses_theorems() {
            return self.listed_probability(event, &Meter::new(budget));
        }
        COUNTS.cite();
        let n = self.players;
        // How many times likelier than for classical players an outcome is, if `phase` allows it.
        let factor = |phase: u64| self.phase.map_or(1, |own| if own == phase { n } else { 0 });
        let factor = match event {
            RoadEvent::AllDifferent if n.is_multiple_of(2) => factor(n / 2),
            _ => factor(0),
        };
        if factor == 0 && event != RoadEvent::Alone {
            return Ok(BigRational::zero());
        }
        let (outcomes, meter) = (self.outcomes()?, Meter::new(budget));
        let count = match event {
            RoadEvent::AllSame => BigInt::from(n * factor),
            RoadEvent::AllDifferent => {
                (1..=n).fold(factor.into(), |product: BigInt, k| product * k)
            }
            RoadEvent::Alone => {
                let excess = (factor as i64 - 1) * if n.is_multiple_of(2) { -1 } else { 1 };
                (BigInt::from(n - 1).pow(n as u32 - 1) + excess) * n
            }
        };
        fraction(&count, &outcomes, &meter)
    }

    /// The probability of an event, by going through all outcomes.
    fn listed_probability(&self, event: RoadEvent, meter: &Meter) -> Result<BigRational> {
        self.outcomes()?;
        let (n, mut roads) = (self.players, vec![0; self.players as usize]);
        let (mut hits, mut outcomes) = (0u64, 0u64);
        loop {
            meter.tick(n)?;
            if self.phase.is_none_or(|phase| (roads.iter().sum::<u64>() + phase) % n == 0) {
                outcomes += 1;
                hits += u64::from(match event {
                    RoadEvent::AllSame => roads.iter().all(|&road| road == roads[0]),
                    RoadEvent::AllDifferent => (0..n).all(|road| roads.contains(&road)),
                    RoadEvent::Alone => !roads[1..].contains(&roads[0]),
                });
            }
            let Some(next) = roads.iter().position(|&road| road + 1 < n) else {
                return Ok(BigRational::new(hits.into(), outcomes.into()));
            };
            roads[..next].fill(0);
            roads[next] += 1;
        }
    }

    /// The probability of an event for any number of players, to within 10⁻¹⁴.
    ///
    /// ```
    /// # use grundy::matrix::*;
    /// // It tends to 1/e.
    /// let alone = Roads::classical(1_000_000_000)?.approx_probability(RoadEvent::Alone)?;
    /// assert_eq!(format!("{alone:.6}"), "0.367879");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn approx_probability(&self, event: RoadEvent) -> Result<f64> {
        COUNTS.cite();
        let n = self.players as f64;
        Ok(match event {
            _ if self.players <= 1000 => {
                self.probability(event, &Budget::new())?.to_f64().unwrap_or(0.0)
            }
            RoadEvent::Alone => ((n - 1.0) * (-n.recip()).ln_1p()).exp(),
            // Both are below the least positive float.
            RoadEvent::AllSame | RoadEvent::AllDifferent => 0.0,
        })
    }

    /// The probabilities that exactly 1, 2, ..., *N* roads are in use. It takes about *N*² steps for
    /// classical players, and *N*⁴/100 for quantum ones if *N* is even.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// let law = Roads::classical(3)?.occupied_law(&Budget::new())?;
    /// assert_eq!(Vec::from_iter(law.iter().map(ToString::to_string)), ["1/9", "2/3", "2/9"]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "occupancy")]
    pub fn occupied_law(&self, budget: &Budget) -> Result<Vec<BigRational>> {
        let (outcomes, n, meter) = (self.outcomes()?, self.players as usize, Meter::new(budget));
        let rows = if self.phase.is_some() { n } else { 4 };
        let mut charge = meter.charge();
        charge.add(rows * n * bytes(&outcomes), "the counts of outcomes")?;
        let mut counts = vec![BigInt::one()];
        (0..n).try_for_each(|_| place_one(&mut counts, n as i64, &meter))?;
        // The sum of the roads is sifted by roots of unity. Those of one order count alike, with
        // Ramanujan's sum as their weight.
        let mut weights = vec![(1, 1)];
        for order in (2..=n).filter(|order| n.is_multiple_of(*order)) {
            let Some(phase) = self.phase else { break };
            let lower: i64 =
                weights.iter().filter(|w| order.is_multiple_of(w.0)).map(|w| w.1).sum();
            let weight = if phase.is_multiple_of(order as u64) { order as i64 } else { 0 } - lower;
            weights.push((order, weight));
            for (count, twisted) in counts.iter_mut().zip(twisted_counts(n, order, &meter)?) {
                *count += twisted * weight;
            }
        }
        counts[1..].iter().map(|count| fraction(count, &outcomes, &meter)).collect()
    }

    fn outcomes(&self) -> Result<BigInt> {
        if self.players > MAX_EXACT {
            let message =
                format!("exact answers are for up to {MAX_EXACT} players, found {}", self.players);
            return Err(Error::invalid_input(message));
        }
        Ok(BigInt::from(self.players).pow(self.players as u32))
    }
}

/// Takes the outcomes by roads in use to those with one more player.
fn place_one(counts: &mut Vec<BigInt>, roads: i64, meter: &Meter) -> Result<()> {
    meter.tick(counts.len() as u64)?;
    counts.push(BigInt::zero());
    for used in (1..counts.len()).rev() {
        counts[used] = &counts[used] * used + &counts[used - 1] * (roads + 1 - used as i64);
    }
    counts[0].set_zero();
    Ok(())
}

/// The outcomes by roads in use, each weighted by a root of unity of this `order` to their sum.
///
/// One road has the series 1 + y (e^x - 1). In the logarithm of the product over all roads, only
/// the degrees that `order` divides survive. So these are moments, found from those cumulants.
fn twisted_counts(n: usize, order: usize, meter: &Meter) -> Result<Vec<BigInt>> {
    let (mut cumulant, mut cumulants) = (vec![BigInt::zero(), n.into()], Vec::new());
    for degree in 2..=n {
        place_one(&mut cumulant, 0, meter)?;
        if degree % order == 0 {
            cumulants.push(cumulant.clone());
        }
    }
    let mut moments = vec![vec![BigInt::one()]];
    for degree in (order..=n).step_by(order) {
        let mut moment = vec![BigInt::zero(); degree + 1];
        for (cumulant, rest) in cumulants.iter().zip(moments.iter().rev()) {
            let ways = num_integer::binomial(BigInt::from(degree - 1), (cumulant.len() - 2).into());
            for (at, factor) in cumulant.iter().map(|term| term * &ways).enumerate() {
                meter.tick(rest.len() as u64)?;
                moment[at..].iter_mut().zip(rest).for_each(|(sum, term)| *sum += term * &factor);
            }
        }
        moments.push(moment);
    }
    Ok(moments.pop().unwrap_or_default())
}
