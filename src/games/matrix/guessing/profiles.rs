//! Pure equilibria of the guessing game on the integers.
//!
//! Guesses are chosen in increasing order, each with the number of players who make it. A payoff depends
//! only on the guesses beside it, so a list is dropped as soon as one of its players would move.

use super::{GuessingGame, GuessingRule};
use crate::plan::{Charge, Meter};
use crate::{Error, Result};

const MAX_PLAYERS: u64 = 1000;

/// The players who make one guess.
#[derive(Clone, Copy)]
struct Crowd {
    guess: i64,
    size: i64,
}

/// A fraction that is only ever compared.
#[derive(Clone, Copy)]
struct Share {
    top: i128,
    bottom: i128,
}

impl Share {
    fn plus(self, top: i64, bottom: i64) -> Self {
        let (top, bottom) = (i128::from(top), i128::from(bottom));
        Self { top: self.top * bottom + top * self.bottom, bottom: self.bottom * bottom }
    }
}

struct Search<'a> {
    rule: GuessingRule,
    players: i64,
    targets: i64,
    /// In increasing order of guess.
    crowds: Vec<Crowd>,
    found: Vec<Vec<u32>>,
    meter: &'a Meter,
    charge: Charge,
}

pub(super) fn stable(game: &GuessingGame, targets: u32, meter: &Meter) -> Result<Vec<Vec<u32>>> {
    if game.players > MAX_PLAYERS {
        return Err(Error::invalid_input(format!(
            "pure equilibria are sought for up to {MAX_PLAYERS} players"
        )));
    }
    let (rule, players, targets) = (game.rule, game.players as i64, targets.into());
    let (crowds, found, charge) = (Vec::new(), Vec::new(), meter.charge());
    let mut search = Search { rule, players, targets, crowds, found, meter, charge };
    search.extend(1, players)?;
    search.found.sort_unstable();
    Ok(search.found)
}

impl Search<'_> {
    fn extend(&mut self, least: i64, waiting: i64) -> Result<()> {
        self.meter.tick(self.crowds.len().pow(2) as u64 + 1)?;
        if (0..self.crowds.len()).any(|mover| self.would_move(mover, waiting == 0)) {
            return Ok(());
        }
        if waiting == 0 {
            self.charge.add(4 * self.players as usize + 48, "the list of equilibria")?;
            let guesses =
                |crowd: &Crowd| std::iter::repeat_n(crowd.guess as u32, crowd.size as usize);
            self.found.push(self.crowds.iter().flat_map(guesses).collect());
            return Ok(());
        }
        for guess in least..=self.targets {
            for size in if guess == self.targets { waiting } else { 1 }..=waiting {
                self.crowds.push(Crowd { guess, size });
                self.extend(guess + 1, waiting - size)?;
                self.crowds.pop();
            }
        }
        Ok(())
    }

    /// Until all have guessed, payoffs are known only below the last crowd. Within a gap the payoff
    /// is monotone but for parity, so only guesses beside a crowd need be tried, and the least.
    fn would_move(&self, mover: usize, is_complete: bool) -> bool {
        let last =
            if is_complete { self.targets } else { self.crowds[self.crowds.len() - 1].guess - 1 };
        if self.crowds[mover].guess > last {
            return false;
        }
        let now = self.payoff(mover, self.crowds[mover].guess);
        let tries =
            self.crowds.iter().flat_map(|crowd| crowd.guess - 2..=crowd.guess + 2).chain([1]);
        let mut payoffs =
            tries.filter(|guess| (1..=last).contains(guess)).map(|guess| self.payoff(mover, guess));
        payoffs.any(|then| then.top * now.bottom > now.top * then.bottom)
    }

    /// What a player from the crowd `mover` gets for a guess, in stakes and summed over the targets.
    fn payoff(&self, mover: usize, guess: i64) -> Share {
        let without_mover = |(at, crowd): (usize, &Crowd)| Crowd {
            size: crowd.size - i64::from(at == mover),
            ..*crowd
        };
        let others =
            || self.crowds.iter().enumerate().map(without_mover).filter(|crowd| crowd.size > 0);
        let size = 1 + others().find(|crowd| crowd.guess == guess).map_or(0, |crowd| crowd.size);
        let (below, above) =
            (others().rfind(|c| c.guess < guess), others().find(|c| c.guess > guess));
        let mut share = Share { top: 0, bottom: 1 };
        if self.rule == GuessingRule::Under {
            let won = above.map_or(self.targets + 1, |crowd| crowd.guess) - guess;
            let lowest = others().next().map_or(guess, |crowd| crowd.guess.min(guess));
            return share.plus(self.players * won, size).plus(lowest - self.targets - 1, 1);
        }
        let mut won = 1;
        for (neighbour, to_end) in [(below, guess - 1), (above, self.targets - guess)] {
            won += neighbour.map_or(to_end, |crowd| ((crowd.guess - guess).abs() - 1) / 2);
            if let Some(crowd) = neighbour.filter(|crowd| (crowd.guess - guess) % 2 == 0) {
                share = share.plus(1, size + crowd.size);
            }
        }
        share.plus(won, size)
    }
}
