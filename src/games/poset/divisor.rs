//! Schuh's game of divisors.

use std::sync::Arc;

use super::{Chomp, ElementSet, Poset, PosetGame, SimplicialComplex, SubsetTakeaway, YoungDiagram};
use crate::values::{PrimePower, factors};
use crate::{Error, GameId, Impartial, Moves, Outcome, Parts, Plan, Result, Ruleset};

/// The game of divisors: name a divisor of n above 1 that is no multiple of one named before.
///
/// Schuh, "Spel van delers" (1952). Only the exponents of n matter: with two primes it is [`Chomp`],
/// and with no repeated prime it is [`SubsetTakeaway`], and it is solved as those. Otherwise it is
/// searched. A move is the divisor, and element i of a position stands for `divisors()[i]`.
///
/// ```
/// # use grundy::{Solver, poset::DivisorGame};
/// let game = DivisorGame::new(720)?;
/// let start = game.start();
/// assert_eq!(Solver::new(game).winning_moves(&start)?, [15, 20]);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "Schuh", alias = "divisor-game")]
#[derive(Clone, Debug)]
pub struct DivisorGame {
    factors: Vec<PrimePower>,
    divisors: Arc<[u64]>,
    game: PosetGame,
}

impl DivisorGame {
    /// The game for a positive number with at most 10,000 divisors above 1.
    pub fn new(n: u64) -> Result<Self> {
        if n == 0 {
            return Err(Error::invalid_input("found 0, expected a number of 1 or more to divide"));
        }
        let factors = factors(n);
        let mut divisors =
            factors.iter().fold(vec![1], |divisors, &PrimePower { prime, exponent }| {
                (0..=exponent)
                    .flat_map(|power| {
                        divisors.iter().map(move |divisor| divisor * prime.pow(power))
                    })
                    .collect()
            });
        divisors.sort_unstable();
        let divisors: Arc<[u64]> = divisors[1..].into();
        let above = &divisors;
        let multiples =
            |a: usize| (a..above.len()).filter(move |&b| above[b].is_multiple_of(above[a]));
        let game = PosetGame::new(&Poset::from_fn(divisors.len(), multiples)?);
        Ok(Self { factors, divisors, game })
    }

    /// The divisors above 1, in increasing order.
    pub fn divisors(&self) -> &[u64] {
        &self.divisors
    }

    /// The position in which nothing has been named.
    pub fn start(&self) -> ElementSet {
        self.game.start()
    }

    /// Whether every divisor of a number in play is in play too, as it is after any moves.
    fn is_closed(&self, at: &ElementSet) -> bool {
        let lower = |divisor: u64| {
            self.factors
                .iter()
                .filter(move |f| divisor.is_multiple_of(f.prime))
                .map(move |f| divisor / f.prime)
        };
        let is_left = |divisor| {
            self.divisors.binary_search(&divisor).ok().is_none_or(|element| at.contains(element))
        };
        at.iter().all(|element| lower(self.divisors[element]).all(is_left))
    }

    fn diagram(&self, at: &ElementSet) -> Option<YoungDiagram> {
        let [first, _] = self.factors[..] else { return None };
        let mut rows = vec![0; first.exponent as usize + 1];
        for divisor in at.iter().map(|element| self.divisors[element]).chain([1]) {
            rows[(1..=first.exponent)
                .filter(|&power| divisor.is_multiple_of(first.prime.pow(power)))
                .count()] += 1;
        }
        YoungDiagram::new(rows).ok().filter(|_| self.is_closed(at))
    }

    fn complex(&self, at: &ElementSet) -> Option<SimplicialComplex> {
        let points = |divisor: u64| {
            (0..self.factors.len())
                .filter(move |&point| divisor.is_multiple_of(self.factors[point].prime))
        };
        let applies = self.factors.iter().all(|factor| factor.exponent == 1) && self.is_closed(at);
        applies.then(|| {
            SimplicialComplex::from_facets(at.iter().map(|element| points(self.divisors[element])))
                .ok()
        })?
    }
}

impl Ruleset for DivisorGame {
    type Position = ElementSet;
    type Move = u64;

    fn moves(&self, at: &ElementSet, out: &mut Moves<u64>) -> Result<()> {
        out.extend(at.iter().map(|element| self.divisors[element]))
    }

    fn play(&self, at: &ElementSet, divisor: &u64) -> ElementSet {
        self.game.play(at, &self.divisors.partition_point(|smaller| smaller < divisor))
    }

    fn check(&self, at: &ElementSet) -> Result<()> {
        self.game.check(at)
    }

    fn heap_bytes(&self, at: &ElementSet) -> usize {
        self.game.heap_bytes(at)
    }

    fn id(&self) -> Option<GameId> {
        Some(GameId::call("divisor-game", [self.divisors.last().unwrap_or(&1)]))
    }
}

impl Impartial for DivisorGame {
    const CLAIMS_ARE_TESTED: bool = true;

    fn split(&self, at: ElementSet, out: &mut Parts<ElementSet>) {
        self.game.split(at, out);
    }

    fn known_outcome(&self, at: &ElementSet) -> Option<Outcome> {
        self.game.known_outcome(at)
    }

    fn plan(&self) -> Plan<Self> {
        let (first, second) = (self.clone(), self.clone());
        let same = |_: &PosetGame, at: &ElementSet| Some(at.clone());
        Plan::via(Chomp, move |_, at| first.diagram(at), |_, _| None)
            .or(Plan::via(SubsetTakeaway, move |_, at| second.complex(at), |_, _| None))
            .or(Plan::via(self.game.clone(), same, same))
    }
}
