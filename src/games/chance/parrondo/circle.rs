//! The chain of the marks on a circle, up to symmetry.
//!
//! A *marking* has a bit for each player. Its rotations behave alike, and so do its reflections if coins 1 and
//! 2 are equal. For three players the classes are those of 000, 001, 011 and 111.

use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use super::Parrondo;
use crate::chance::Probability;
use crate::games::chance::number::{Fraction, Number};
use crate::linalg::FloatRow;
use crate::plan::{Charge, Meter, MeteredVec};
use crate::{Error, MarkovChain, Result};

const WHAT: &str = "the chain of markings";
const MOST_PLAYERS: u32 = 28;
/// The coin of game A comes after the four of game B.
const FAIR_COIN: usize = 4;

/// A state is a turn of the pattern and a class of markings, numbered turn by turn.
pub(super) struct Circle<'a> {
    game: &'a Parrondo,
    players: u32,
    /// The class of every marking, and the least marking of every class.
    classes: MeteredVec<u32>,
    markings: MeteredVec<u32>,
    turns: usize,
    _rows: Charge,
}

impl<'a> Circle<'a> {
    pub fn new(game: &'a Parrondo, players: u64, meter: &Meter) -> Result<Self> {
        let Some(players) = u32::try_from(players).ok().filter(|&n| n <= MOST_PLAYERS) else {
            return Err(Error::invalid_input(format!(
                "no theorem applies, and {players} players are past the limit of {MOST_PLAYERS}"
            )));
        };
        let turns = u64::from(game.fair_turns) + u64::from(game.biased_turns);
        let mut rows = meter.charge();
        // There are at least 2^N / 2N classes, with 2N transitions each.
        rows.set((turns << players).saturating_mul(32), WHAT)?;
        let mut classes = MeteredVec::filled(meter, WHAT, 1 << players, u32::MAX)?;
        let (mut markings, all) = (MeteredVec::new(meter, WHAT), (1 << players) - 1);
        for marks in 0..=all {
            meter.tick(1)?;
            if classes[marks as usize] == u32::MAX {
                let is_mirrored = game.coins[1] == game.coins[2];
                let mirror =
                    if is_mirrored { u32::reverse_bits(marks) >> (32 - players) } else { marks };
                for (image, by) in (0..players).flat_map(|by| [(marks, by), (mirror, by)]) {
                    classes[((image << by | image >> (players - by)) & all) as usize] =
                        markings.len() as u32;
                }
                markings.push(marks)?;
            }
        }
        Ok(Self { game, players, classes, markings, turns: turns as usize, _rows: rows })
    }

    pub fn players(&self) -> u32 {
        self.players
    }

    fn states(&self) -> usize {
        self.turns * self.markings.len()
    }

    /// For each coin, the chances that a given player tosses it and gets tails or heads.
    fn tosses(&self) -> [[BigRational; 2]; 5] {
        let (fair, share) = (Probability::half(), BigRational::new(1.into(), self.players.into()));
        std::array::from_fn(|coin| {
            let heads = self.game.coins.get(coin).unwrap_or(fair.as_rational()) * &share;
            [&share - &heads, heads]
        })
    }

    /// The transitions of every state, from the chance of each toss, or `None` if it cannot happen.
    fn rows<T: Clone>(
        &self,
        tosses: &[[Option<T>; 2]; 5],
        meter: &Meter,
    ) -> Result<Vec<Vec<(usize, T)>>> {
        let (count, players) = (self.markings.len(), self.players);
        let row = |state: usize| {
            meter.tick(players.into())?;
            let (turn, marks) = (state / count, self.markings[state % count]);
            let mark = |player: u32| (marks >> (player % players) & 1) as usize;
            let toss = |player: u32, side: u32| {
                let is_fair = turn < self.game.fair_turns as usize;
                let coin = if is_fair {
                    FAIR_COIN
                } else {
                    2 * mark(player + players - 1) + mark(player + 1)
                };
                let class = self.classes[(marks & !(1 << player) | side << player) as usize];
                Some((
                    (turn + 1) % self.turns * count + class as usize,
                    tosses[coin][side as usize].clone()?,
                ))
            };
            Ok((0..players)
                .flat_map(|player| [toss(player, 0), toss(player, 1)])
                .flatten()
                .collect())
        };
        (0..self.states()).map(row).collect()
    }

    /// The chain in floating point, and for each state the mean of its marks as -1 and 1.
    pub fn floats(&self, meter: &Meter) -> Result<(Vec<FloatRow>, Vec<f64>)> {
        let float = |chance: BigRational| chance.to_f64().filter(|_| !chance.is_zero());
        let rows = self.rows(&self.tosses().map(|sides| sides.map(float)), meter)?;
        let lead = |marks: &u32| f64::from(2 * marks.count_ones()) / f64::from(self.players) - 1.0;
        Ok((rows, self.markings.iter().map(lead).cycle().take(self.states()).collect()))
    }

    pub fn stationary_law(&self, meter: &Meter) -> Result<Vec<(u32, BigRational)>> {
        let (tosses, mut charge) = (self.tosses(), meter.charge());
        let bytes = tosses.iter().flatten().map(|chance| Fraction::of(chance).bytes()).max();
        charge.set(
            (self.states() as u64 * 2 * u64::from(self.players)).saturating_mul(bytes.unwrap_or(0)),
            WHAT,
        )?;
        let rows = self.rows(&tosses.map(|sides| sides.map(Some)), meter)?;
        let law = MarkovChain::new(rows)?.stationary_law(&meter.remaining())?;
        let share = |(class, &marks): (usize, &u32)| {
            let shares = law[class..].iter().step_by(self.markings.len());
            let sum = shares.fold(Fraction::zero(), |sum, share| sum + &Fraction::of(share));
            Ok((marks, sum.reduced(meter)?))
        };
        self.markings.iter().enumerate().map(share).collect()
    }
}
