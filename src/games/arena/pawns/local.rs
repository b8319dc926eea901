//! The pawn games in which only the control of the token's own vertex matters.
//!
//! With a limited number of takes, a pawn never hurts and a take can always wait until the token is
//! on a vertex of that pawn. In grab-or-give with two pawns or more and no shared vertex, the player
//! who acts can flip the owner of the vertex or some other pawn, and so decides who moves next.

use super::{Grabbing, PawnGame, PawnPosition, max_if};
use crate::arena::VertexLabel;
use crate::plan::Meter;
use crate::structures::digraph::{Attractor, Explored, explore};
use crate::{Player, Result};

#[derive(Clone, PartialEq, Eq, Hash)]
struct LocalState {
    vertex: usize,
    actor: Player,
    /// Whether the actor moves the token, or first deals with the pawns.
    is_moving: bool,
    /// The pawns that Max has taken, in increasing order.
    taken: Vec<usize>,
}

impl PawnGame {
    /// The winner, if the game is of such a kind.
    pub(super) fn local_winner(
        &self,
        start: &PawnPosition,
        meter: &Meter,
    ) -> Result<Option<Player>> {
        let vertices = self.arena.vertices();
        let is_unshared = || vertices.iter().all(|vertex| vertex.label.pawns().len() <= 1);
        match self.grabbing {
            Grabbing::AtMost(_) => {}
            Grabbing::GrabOrGive if self.pawns >= 2 && is_unshared() => {}
            _ => return Ok(None),
        }
        let actor = start.controller(&vertices[start.vertex]);
        let first = LocalState { vertex: start.vertex, actor, is_moving: true, taken: Vec::new() };
        let list =
            |at: &LocalState, add: &mut dyn FnMut(_) -> _| self.local_options(start, at, add);
        let Explored { positions, options, .. } =
            explore(first, list, |at| size_of_val(&at.taken[..]), meter)?;
        let need = |state: usize| match vertices[positions[state].vertex].label {
            VertexLabel::Target => 0,
            VertexLabel::Sink => Attractor::NEVER,
            _ if positions[state].actor == Player::Max => 1,
            _ => options.of(state).len() as u32,
        };
        Ok(Some(max_if(Attractor::new(&options.reversed(meter)?, need, meter)?.contains(0))))
    }

    fn local_options(
        &self,
        start: &PawnPosition,
        at: &LocalState,
        add: &mut dyn FnMut(LocalState) -> Result<()>,
    ) -> Result<()> {
        let here = &self.arena.vertices()[at.vertex];
        if at.is_moving {
            let actor = self.grabbing.actor_after(at.actor);
            let next = |vertex| LocalState { vertex, actor, is_moving: false, ..at.clone() };
            return here.heads().map(next).try_for_each(add);
        }
        let moving = |actor| LocalState { actor, is_moving: true, ..at.clone() };
        let Grabbing::AtMost(takes) = self.grabbing else {
            return [Player::Max, Player::Min].map(moving).into_iter().try_for_each(add);
        };
        let owners = here.label.pawns();
        if owners.iter().any(|&pawn| start.holds(pawn) || at.taken.contains(&pawn)) {
            return add(moving(Player::Max));
        }
        for &pawn in owners.iter().filter(|_| (at.taken.len() as u64) < takes) {
            let mut next = moving(Player::Max);
            next.taken.insert(at.taken.partition_point(|&taken| taken < pawn), pawn);
            add(next)?;
        }
        add(moving(Player::Min))
    }
}
