//! Cooling, heating and atomic weight: maps that rebuild a game from the images of its options.

use hashbrown::HashMap;

use super::frozen::Frozen;
use super::{Arena, Id, Options, Side, Simple, Thermograph};
use crate::{Dyadic, Error, PartizanOutcome, Result};

impl Arena {
    /// The images of the options, where each player gains `gain` by moving.
    fn shifted(&mut self, id: Id, images: &HashMap<Id, Id>, gain: Id) -> Result<[Options; 2]> {
        self.map_options(id, |arena, side, option| {
            let gain = arena.orient(gain, side)?;
            arena.add(images[&option], gain)
        })
    }

    /// `tax` is positive.
    pub(super) fn cooled(&mut self, game: &Frozen, tax: &Dyadic) -> Result<Id> {
        let (ids, gain) = (self.thaw_all(game)?, self.number(-tax)?);
        let mut images = HashMap::new();
        for (&id, thermograph) in ids.iter().zip(Thermograph::of_all(game)) {
            let image = if *tax > thermograph.temperature() {
                self.number(thermograph.mean())?
            } else {
                let [left, right] = self.shifted(id, &images, gain)?;
                self.game(&left, &right)?
            };
            images.insert(id, image);
        }
        Ok(images[&ids[ids.len() - 1]])
    }

    pub(super) fn heated(&mut self, root: Id, gain: Id) -> Result<Id> {
        let mut images = HashMap::new();
        for id in self.followers(root, |node| node.is_number)? {
            let image = if self.is_number(id) {
                id
            } else {
                let [left, right] = self.shifted(id, &images, gain)?;
                self.game(&left, &right)?
            };
            images.insert(id, image);
        }
        Ok(images[&root])
    }

    pub(super) fn atomic_weight(&mut self, game: &Frozen) -> Result<Id> {
        if let Some(Simple { number, .. }) = game.simple_followers().find(|s| s.number != 0) {
            return Err(Error::invalid_input(format!(
                "only all-small games have an atomic weight, and this one can stop at {number}"
            )));
        }
        // A move in a game with ups changes the low bit of its nimber.
        let largest = game.simple_followers().map(|simple| simple.star.to_biguint()).max();
        let remote_star = self.simple(Simple::nimber(largest.unwrap_or_default() + 2u8))?;
        let (ids, gain) = (self.thaw_all(game)?, self.number((-2).into())?);
        let mut weights = HashMap::new();
        for &id in &ids {
            let weight = match self.as_simple(id) {
                Some(simple) => self.number(simple.ups.clone())?,
                None => {
                    let options = self.shifted(id, &weights, gain)?;
                    self.weight_from(id, &options, remote_star)?
                }
            };
            weights.insert(id, weight);
        }
        Ok(weights[&ids[ids.len() - 1]])
    }

    /// The atomic weight calculus. Where several integers fit between the shifted weights of the
    /// options, the comparison with a remote star picks one.
    fn weight_from(&mut self, id: Id, options: &[Options; 2], remote_star: Id) -> Result<Id> {
        let weight = self.game(&options[0], &options[1])?;
        if !self.is_number(weight) || !self.stop(weight, Side::Left).at.is_integer() {
            return Ok(weight);
        }
        let loser = match self.outcome_of_difference(id, remote_star)? {
            PartizanOutcome::L => Side::Right,
            PartizanOutcome::R => Side::Left,
            PartizanOutcome::N | PartizanOutcome::P => return Ok(Id::ZERO),
        };
        let limit = self.best_stop(&options[loser as usize], loser);
        self.number(limit.map_or(Dyadic::ZERO, |limit| limit.next_integer(loser)))
    }
}
