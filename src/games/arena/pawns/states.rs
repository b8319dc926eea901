//! Every state of a pawn game, numbered so that arcs need not be stored.
//!
//! A state is a vertex, one of three phases and a [`Holding`]. In a phase the token is to move, or Max is to
//! deal with the pawns, or Min is.

use super::{Grabbing, PawnGame, PawnPosition, max_if};
use crate::arena::VertexLabel;
use crate::plan::Meter;
use crate::structures::digraph::{Arcs, Attractor, Backward};
use crate::{Error, ErrorKind, Player, Result};

impl Grabbing {
    /// Who deals with the pawns after a move.
    pub(super) fn actor_after(self, mover: Player) -> Player {
        if matches!(self, Self::AtMost(_)) { Player::Max } else { !mover }
    }

    pub(super) fn may_pass(self) -> bool {
        matches!(self, Self::Optional | Self::AtMost(_))
    }

    /// Whether an actor may hand a pawn to this receiver.
    pub(super) fn allows(self, actor: Player, receiver: Player) -> bool {
        self == Self::GrabOrGive || actor == receiver
    }
}

/// Max's pawns. Each pawn that owns a vertex has one of the low bits. The number above them counts
/// his other pawns, which are all alike, or under a limit the takes that he has used.
pub(super) type Holding = usize;

#[derive(Debug)]
pub(super) struct States {
    pub game: PawnGame,
    /// The pawns that own a vertex, in increasing order.
    pub owners: Vec<usize>,
    /// The largest number above the bits of a holding.
    pub top: usize,
    /// The bits of each vertex's owners.
    masks: Vec<usize>,
    parents: Arcs,
}

impl States {
    pub fn new(game: &PawnGame, meter: &Meter) -> Result<Self> {
        let vertices = game.arena.vertices();
        let mut owners: Vec<_> = vertices.iter().flat_map(|v| v.label.pawns()).copied().collect();
        owners.sort_unstable();
        owners.dedup();
        let top = match game.grabbing {
            Grabbing::AtMost(takes) => takes.min(owners.len() as u64) as usize,
            _ => game.pawns - owners.len(),
        };
        let states = (3 * vertices.len() as u128 * (top as u128 + 1)) << owners.len().min(32);
        Attractor::check_size(u64::try_from(states).unwrap_or(u64::MAX)).map_err(|error| {
            let message = format!("{} pawns own a vertex, but {error}", owners.len());
            Error::new(ErrorKind::OutOfMemory, message)
        })?;
        let masks = vertices.iter().map(|vertex| mask(&owners, vertex.label.pawns())).collect();
        let parents = game.arena.arcs(meter)?.reversed(meter)?;
        Ok(Self { game: game.clone(), owners, top, masks, parents })
    }

    pub fn is_limited(&self) -> bool {
        matches!(self.game.grabbing, Grabbing::AtMost(_))
    }

    fn holdings(&self) -> usize {
        (self.top + 1) << self.owners.len()
    }

    pub fn holding(&self, at: &PawnPosition) -> Holding {
        let bits = mask(&self.owners, &at.held);
        let above = match self.game.grabbing {
            Grabbing::AtMost(takes) => self.top - (takes - at.takes).min(self.top as u64) as usize,
            _ => at.held.len() - bits.count_ones() as usize,
        };
        above << self.owners.len() | bits
    }

    /// The state in which `actor` is to deal with the pawns, or with `None` the token is to move.
    pub fn number(&self, vertex: usize, actor: Option<Player>, holding: Holding) -> usize {
        (3 * vertex + actor.map_or(0, |actor| 1 + actor as usize)) * self.holdings() + holding
    }

    fn parts(&self, state: usize) -> (usize, Option<Player>, Holding) {
        let (block, holding) = (state / self.holdings(), state % self.holdings());
        (block / 3, [None, Some(Player::Max), Some(Player::Min)][block % 3], holding)
    }

    pub fn mover(&self, vertex: usize, holding: Holding) -> Player {
        max_if(self.masks[vertex] & holding != 0)
    }

    /// The holdings in which `receiver` has one more pawn. Under a limit, Min's undo a take.
    fn transfers(&self, holding: Holding, receiver: Player) -> impl Iterator<Item = Holding> {
        let (unit, is_gain) = (1usize << self.owners.len(), receiver == Player::Max);
        let stepped = match is_gain {
            true => Some(holding + unit).filter(|&more| more < self.holdings()),
            false => holding.checked_sub(unit),
        };
        let (base, other) =
            if self.is_limited() { (stepped, None) } else { (Some(holding), stepped) };
        let mut flips = if is_gain { !holding } else { holding } & (unit - 1);
        let flipped = std::iter::from_fn(move || {
            let bit = flips & flips.wrapping_neg();
            flips ^= bit;
            base.filter(|_| bit != 0).map(|base| base ^ bit)
        });
        flipped.chain(other)
    }

    /// How many options of a state Max must win, to win the state.
    pub fn need(&self, state: usize) -> u32 {
        let (vertex, actor, holding) = self.parts(state);
        let (here, grabbing) = (&self.game.arena.vertices()[vertex], self.game.grabbing);
        match (&here.label, actor) {
            (VertexLabel::Target, _) => 0,
            (VertexLabel::Sink, _) => Attractor::NEVER,
            (_, None) if self.mover(vertex, holding) == Player::Min => here.arcs.len() as u32,
            (_, None | Some(Player::Max)) => 1,
            (_, Some(Player::Min)) if self.is_limited() => Attractor::NEVER,
            (_, Some(Player::Min)) => {
                let receivers = receivers(grabbing, Player::Min);
                let transfers = receivers.map(|to| self.transfers(holding, to).count());
                transfers.sum::<usize>() as u32 + u32::from(grabbing.may_pass())
            }
        }
    }
}

impl Backward for States {
    fn vertex_count(&self) -> usize {
        3 * self.masks.len() * self.holdings()
    }

    fn parents(&self, state: usize, mut visit: impl FnMut(usize)) {
        let ((vertex, actor, holding), grabbing) = (self.parts(state), self.game.grabbing);
        if let Some(actor) = actor {
            let leads_here =
                |&tail: &usize| grabbing.actor_after(self.mover(tail, holding)) == actor;
            let tails = self.parents.of(vertex).filter(leads_here);
            return tails.for_each(|tail| visit(self.number(tail, None, holding)));
        }
        for actor in [Player::Max, Player::Min].into_iter().take(2 - usize::from(self.is_limited()))
        {
            let first = self.number(vertex, Some(actor), 0);
            if grabbing.may_pass() {
                visit(first + holding);
            }
            for receiver in receivers(grabbing, actor) {
                self.transfers(holding, !receiver).for_each(|before| visit(first + before));
            }
        }
    }
}

fn receivers(grabbing: Grabbing, actor: Player) -> impl Iterator<Item = Player> {
    [Player::Max, Player::Min].into_iter().filter(move |&to| grabbing.allows(actor, to))
}

/// The bits of those of the pawns that are owners.
fn mask(owners: &[usize], pawns: &[usize]) -> usize {
    pawns.iter().filter_map(|pawn| owners.binary_search(pawn).ok()).fold(0, |all, at| all | 1 << at)
}
