//! The checker. Nothing else in this crate need be believed, but for the rules of the game.

use std::collections::{HashMap, HashSet};

use super::{Claim, For, Step};
use crate::budget::Meter;
use crate::kit::heap::Description;
use crate::{Convention, Error, Impartial, Moves, Outcome, Parts, Period, Result};

pub(super) fn check<R: Impartial>(
    proof: &For<R>,
    game: &R,
    heap_game: Option<&Description>,
    meter: &Meter,
) -> Result<()> {
    let reject = |why: String| Err(Error::invalid_input(format!("the certificate {why}")));
    if game.id().as_ref() != Some(&proof.game) {
        return reject(format!("is for another game: {:?}", proof.game));
    }
    let is_misere = proof.convention == Convention::Misere;
    let (nimbers, excluded) = (HashMap::new(), HashSet::new());
    let mut proved = Proved { game, is_misere, nimbers, excluded, heaps: &[], meter };
    for (number, step) in (1u64..).zip(&proof.steps) {
        let follows = match step {
            Step::Nimber { at, nimber } => proved.add_nimber(at, *nimber)?,
            Step::Excludes { at, nimber, reply } => proved.add_excluded(at, *nimber, reply)?,
            Step::Heaps(nimbers) => proved.add_heaps(nimbers, heap_game)?,
        };
        if !follows {
            return reject(format!("fails at step {number}, which does not follow"));
        }
    }
    let follows = match &proof.claim {
        Claim::Period(law) => proved.has_period(*law, heap_game)?,
        Claim::Outcome(at, _) | Claim::Nimber(at, _) if game.check(at).is_err() => false,
        Claim::Outcome(at, Outcome::N) => proved.lacks(at.clone(), 0),
        Claim::Outcome(at, Outcome::P) => proved.has(at.clone(), 0),
        Claim::Nimber(at, nimber) => nimber.to_u64().is_some_and(|n| proved.has(at.clone(), n)),
    };
    if follows { Ok(()) } else { reject(format!("does not prove that {}", proof.claim)) }
}

/// What the steps so far have shown. Positions are canonical.
struct Proved<'a, R: Impartial> {
    game: &'a R,
    is_misere: bool,
    nimbers: HashMap<R::Position, u64>,
    excluded: HashSet<(R::Position, u64)>,
    heaps: &'a [u32],
    meter: &'a Meter,
}

impl<'a, R: Impartial> Proved<'a, R> {
    /// The nim-sum of the parts with a proved nimber, and the other parts.
    fn parts(&self, at: R::Position) -> (u64, Vec<R::Position>) {
        let mut parts = Parts::new();
        // Misère nimbers do not add.
        if self.is_misere {
            parts.push(at)
        } else {
            self.game.split(at, &mut parts)
        }
        let (mut sum, mut open) = (parts.take_nim_heap(), Vec::new());
        for part in parts.into_vec().into_iter().map(|part| self.game.canonical(part)) {
            match self.nimbers.get(&part) {
                Some(nimber) => sum ^= nimber,
                None => open.push(part),
            }
        }
        (sum, open)
    }

    fn has(&self, at: R::Position, nimber: u64) -> bool {
        let (sum, open) = self.parts(at);
        open.is_empty() && sum == nimber
    }

    fn lacks(&self, at: R::Position, nimber: u64) -> bool {
        let (sum, mut open) = self.parts(at);
        match open.pop() {
            None => sum != nimber,
            Some(part) => open.is_empty() && self.excluded.contains(&(part, sum ^ nimber)),
        }
    }

    fn moves(&self, at: &R::Position) -> Result<Vec<R::Move>> {
        self.game.check(at)?;
        let moves = Moves::list(self.game, at, self.meter)?.into_vec();
        self.meter.tick(moves.len() as u64 + 1).map(|()| moves)
    }

    /// The nimber is the least value that no option has. With no move it is 0, or 1 in misère play.
    fn add_nimber(&mut self, at: &R::Position, nimber: u64) -> Result<bool> {
        let (moves, key) = (self.moves(at)?, self.game.canonical(at.clone()));
        let follows = match moves.is_empty() {
            true => nimber == u64::from(self.is_misere),
            false => {
                (0..nimber).all(|smaller| self.excluded.contains(&(key.clone(), smaller)))
                    && moves.iter().all(|mv| self.lacks(self.game.play(at, mv), nimber))
            }
        };
        self.nimbers.insert(key, nimber);
        Ok(follows)
    }

    fn add_excluded(&mut self, at: &R::Position, nimber: u64, reply: &R::Move) -> Result<bool> {
        let follows =
            self.moves(at)?.contains(reply) && self.has(self.game.play(at, reply), nimber);
        self.excluded.insert((self.game.canonical(at.clone()), nimber));
        Ok(follows)
    }

    fn add_heaps(&mut self, nimbers: &'a [u32], game: Option<&Description>) -> Result<bool> {
        let Some(game) = game else { return Ok(false) };
        for (heap, &claimed) in nimbers.iter().enumerate() {
            // Values above the claimed one do not matter, and each below it needs an option.
            let mut is_seen = vec![false; (claimed as usize).min(1 << 24) + 1];
            let mut has_move = false;
            game.options(heap as u64, self.meter, |parts| {
                let sum = parts.iter().fold(0, |sum, &part| sum ^ nimbers[part as usize]);
                is_seen.get_mut(sum as usize).into_iter().for_each(|seen| *seen = true);
                has_move = true;
            })?;
            let mex = is_seen.iter().position(|seen| !seen);
            if Some(claimed as usize) != if has_move { mex } else { Some(self.is_misere.into()) } {
                return Ok(false);
            }
        }
        self.heaps = nimbers;
        Ok(true)
    }

    /// With n the preperiod (at least 1), p the period and t the most that a move takes, the period holds
    /// for ever once it holds up to k(n + p) + t heaps. Here k is 1 if no move splits (Golomb), 2 for
    /// splits in two (Guy and Smith), and 3 for unequal or three-way splits: past that, every option has a
    /// part that can be made p shorter or longer, and stays an option.
    fn has_period(&self, law: Period, game: Option<&Description>) -> Result<bool> {
        let (Some(game), heaps) = (game, self.heaps) else { return Ok(false) };
        if law.assumed_reach().is_some_and(|stated| game.declared_reach() > Some(stated)) {
            return Ok(false);
        }
        let Some((reach, k)) = game.shape(heaps.len() as u64, self.meter)? else {
            return Ok(false);
        };
        let (first, period) = (u128::from(law.preperiod()), u128::from(law.period()));
        let needed = u128::from(k) * (first.max(1) + period) + u128::from(reach.max(1));
        if period == 0 || needed > heaps.len() as u128 || (self.is_misere && k > 1) {
            return Ok(false);
        }
        let (first, period) = (first as usize, period as usize);
        let repeats =
            |from: usize, shift: usize| heaps[from + shift..] == heaps[from..heaps.len() - shift];
        let is_shorter = |shift: usize| period % shift == 0 && repeats(first, shift);
        let is_least = !(1..period).any(is_shorter) && (first == 0 || !repeats(first - 1, period));
        Ok(repeats(first, period) && is_least)
    }
}
