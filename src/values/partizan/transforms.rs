//! Cooling, heating and atomic weight: maps that rebuild a game from the images of its options.

use hashbrown::HashMap;

use super::arena::Node;
use super::frozen::Frozen;
use super::{Arena, Id, Options, Side, Simple, Thermograph};
use crate::{Dyadic, Error, PartizanOutcome, PartizanValue, Result};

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
        let (ids, gain) = (self.thaw_all(&game.forms)?, self.number(-tax)?);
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

    /// The game in which each move gains `gain`, until play reaches a leaf, which has its own image.
    fn rebuilt(
        &mut self,
        root: Id,
        gain: Id,
        is_leaf: &dyn Fn(&Node) -> bool,
        image_of_leaf: fn(&mut Self, Id) -> Result<Id>,
    ) -> Result<Id> {
        let mut images = HashMap::new();
        for id in self.followers(root, is_leaf)? {
            let image = if is_leaf(self.node(id)) {
                image_of_leaf(self, id)?
            } else {
                let [left, right] = self.shifted(id, &images, gain)?;
                self.game(&left, &right)?
            };
            images.insert(id, image);
        }
        Ok(images[&root])
    }

    /// `tax` is between -1 and 0, so only numbers can be colder than it.
    pub(super) fn cooled_below_zero(&mut self, game: Id, tax: &Dyadic) -> Result<Id> {
        let is_frozen = |node: &Node| node.is_number && -node.stops[0].at.grain() < *tax;
        let gain = self.number(-tax)?;
        self.rebuilt(game, gain, &is_frozen, |_, number| Ok(number))
    }

    pub(super) fn heated(&mut self, game: Id, gain: Id) -> Result<Id> {
        self.rebuilt(game, gain, &|node| node.is_number, |_, number| Ok(number))
    }

    /// Norton's product with up. A move gains up and the best incentive of up, which is `^*`.
    fn times_up(&mut self, game: Id) -> Result<Id> {
        let gain = self.simple(Simple { ups: 2.into(), ..Simple::nimber(1) })?;
        self.rebuilt(game, gain, &Node::is_integer, |arena, count| {
            arena.simple(Simple::ups(arena.stop(count, Side::Left).at.clone()))
        })
    }

    /// The W for which the game equals W ups, but for less than an up beside a remote star.
    pub(super) fn atomic_weight(&mut self, game: &PartizanValue) -> Result<Id> {
        let refusal = |reason| Error::invalid_input(format!("found no atomic weight: {reason}"));
        if let Some(stop) = game.0.stops.iter().find(|stop| stop.at != 0) {
            return Err(refusal(format!(
                "the game can stop at {}, so is not infinitesimal",
                stop.at
            )));
        }
        let weight = self.weight_by_calculus(&game.0)?;
        // The calculus is proved for all-small games. For the others its result is only a candidate.
        if game.is_all_small() {
            return Ok(weight);
        }
        let (whole, ups) = (self.thaw(game)?, self.times_up(weight)?);
        let rest = self.subtract(whole, ups)?;
        let star = remote_star(&game.0).max(remote_star(&self.freeze(rest)?.0));
        for side in Side::BOTH {
            let bound = self.simple(Simple { ups: side.orient(&Dyadic::ONE), ..star.clone() })?;
            if !self.prefers(side, bound, rest)? {
                return Err(refusal(
                    "the game is not all-small, and the calculus fails for it".into(),
                ));
            }
        }
        Ok(weight)
    }

    fn weight_by_calculus(&mut self, game: &Frozen) -> Result<Id> {
        let remote_star = self.simple(remote_star(game))?;
        let (ids, gain) = (self.thaw_all(&game.forms)?, self.number((-2).into())?);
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
        if !self.node(weight).is_integer() {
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

/// A nimber above all that play can reach. A move in a game with ups changes the low bit of its nimber.
fn remote_star(game: &Frozen) -> Simple {
    let largest = game.simple_followers().map(|simple| simple.star.to_biguint()).max();
    Simple::nimber(largest.unwrap_or_default() + 2u8)
}
