//! The pawn games in which each pawn owns one vertex at most, and each vertex has one pawn.
//!
//! A play that wins need not come back to a vertex, so all that matters is which pawns Max holds at the
//! start. Both methods take linear time.

use std::collections::VecDeque;

use super::{PawnGame, PawnPosition, max_if};
use crate::arena::VertexLabel;
use crate::plan::Meter;
use crate::structures::digraph::{Arcs, Attractor};
use crate::{Citation, Player, Result};

const ONE_VERTEX: Citation = Citation::new(
    "With one vertex a pawn, optional grabbing and k-grabbing are solved in polynomial time",
    "after Avni, Ghorpade and Guha, arXiv:2305.04096",
);

impl PawnGame {
    pub(super) fn has_one_vertex_a_pawn(&self) -> bool {
        let mut is_seen = vec![false; self.pawns];
        self.arena.vertices().iter().all(|vertex| match *vertex.label.pawns() {
            [pawn] => !std::mem::replace(&mut is_seen[pawn], true),
            ref owners => owners.is_empty(),
        })
    }

    fn is_held(&self, start: &PawnPosition, vertex: usize) -> bool {
        start.controller(&self.arena.vertices()[vertex]) == Player::Max
    }

    /// The winner from vertex 0 under optional grabbing.
    ///
    /// The targets are *won*, and a vertex is *near* if it is won or has an arc to a won one. A vertex
    /// whose arcs all lead to near ones is won if it is near itself, or if Min holds it: she must move,
    /// and Max takes the pawn that she moves to. These are the rules of an attractor on two copies of
    /// the arena.
    pub(super) fn optional_winner(&self, start: &PawnPosition, meter: &Meter) -> Result<Player> {
        ONE_VERTEX.cite();
        let (vertices, mut reasons) = (self.arena.vertices(), Arcs::new(meter)?);
        let (won, near) = (|vertex| 2 * vertex, |vertex| 2 * vertex + 1);
        for (at, vertex) in vertices.iter().enumerate() {
            reasons.push(vertex.heads().chain(self.is_held(start, at).then_some(at)).map(near))?;
            reasons.push(vertex.heads().chain([at]).map(won))?;
        }
        let need = |claim: usize| match vertices[claim / 2].label {
            VertexLabel::Target => 0,
            VertexLabel::Sink => Attractor::NEVER,
            _ if claim == near(claim / 2) => 1,
            _ => reasons.of(claim).len() as u32,
        };
        let proved = Attractor::new(&reasons.reversed(meter)?, need, meter)?;
        Ok(max_if(proved.contains(if self.is_held(start, 0) { near(0) } else { won(0) })))
    }

    /// The least number of takes with which Max wins from vertex 0.
    ///
    /// On arriving at a vertex he needs the least of its successors' numbers if he holds it. Otherwise he
    /// needs the greatest, or one more than the least. A search back from the targets finds these in order.
    pub(super) fn fewest_takes(&self, start: &PawnPosition, meter: &Meter) -> Result<Option<u64>> {
        ONE_VERTEX.cite();
        let (vertices, mut charge) = (self.arena.vertices(), meter.charge());
        let parents = self.arena.arcs(meter)?.reversed(meter)?;
        // A vertex has a number, a count, and up to two places in the queue.
        charge.set(56 * vertices.len() as u64, "the numbers of takes")?;
        let (mut takes, mut arcs_seen) = (vec![None; vertices.len()], vec![0; vertices.len()]);
        let targets = (0..vertices.len()).filter(|&at| vertices[at].label == VertexLabel::Target);
        let mut queue = VecDeque::from_iter(targets.map(|at| (at, 0)));
        while let Some((at, needed)) = queue.pop_front() {
            if takes[at].is_some() {
                continue;
            }
            takes[at] = Some(needed);
            for tail in parents.of(at) {
                meter.tick(1)?;
                arcs_seen[tail] += 1;
                let enough = if self.is_held(start, tail) { 1 } else { vertices[tail].arcs.len() };
                if arcs_seen[tail] == enough {
                    queue.push_front((tail, needed));
                } else if arcs_seen[tail] == 1 {
                    queue.push_back((tail, needed + 1));
                }
            }
        }
        // Nothing can be taken before the first move.
        let mut after = vertices[0].heads().map(|head| takes[head]);
        Ok(match vertices[0].arcs.is_empty() || self.is_held(start, 0) {
            true => takes[0],
            false => after.try_fold(0, |most, needed| Some(needed?.max(most))),
        })
    }
}
