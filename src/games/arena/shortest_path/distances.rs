//! Dijkstra's algorithm, backwards from the terminals and against an opponent.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::arena::{Arena, Arrow, Payoff, VertexLabel};
use crate::plan::{Charge, Meter};
use crate::{Player, Result, Score};

/// How the opponent plays wherever no arc is fixed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rival {
    Helpful,
    Hostile,
}

pub(super) struct Network<'a> {
    pub arena: &'a Arena,
    pub meter: Meter,
    /// The arc that the owner of each vertex is known to take, if any.
    pub fixed: Vec<Option<usize>>,
    /// For each vertex, the arcs into it: their tails, and which arcs of those they are.
    incoming: Vec<Vec<(usize, usize)>>,
    _charge: Charge,
}

/// A player's best play, who is free at all their own vertices.
pub(super) struct Distances {
    /// From vertex 0.
    pub cost: Payoff,
    pub to_terminal: Vec<Option<Score>>,
    pub choices: Vec<usize>,
}

pub(super) fn cost_of(arc: &Arrow, player: Player) -> &Score {
    arc.second_cost().filter(|_| player == Player::Min).unwrap_or(&arc.weight)
}

impl<'a> Network<'a> {
    pub fn new(arena: &'a Arena, meter: Meter) -> Result<Self> {
        let (vertices, mut charge) = (arena.vertices(), meter.charge());
        let mut incoming = vec![Vec::new(); vertices.len()];
        for (tail, vertex) in vertices.iter().enumerate() {
            charge.add(256 + 64 * vertex.arcs.len(), "the shortest paths")?;
            vertex.heads().enumerate().for_each(|(nth, head)| incoming[head].push((tail, nth)));
        }
        Ok(Self { arena, meter, fixed: vec![None; vertices.len()], incoming, _charge: charge })
    }

    pub fn owner(&self, vertex: usize) -> Option<Player> {
        match self.arena.vertices()[vertex].label {
            VertexLabel::Max => Some(Player::Max),
            VertexLabel::Min => Some(Player::Min),
            _ => None,
        }
    }

    pub fn arcs(&self, vertex: usize) -> &'a [Arrow] {
        &self.arena.vertices()[vertex].arcs
    }

    /// The vertices of the play, each with the arc taken there. A cycle is cut off after one round.
    pub fn play(&self, choices: &[usize]) -> impl Iterator<Item = (usize, &'a Arrow)> {
        let step = |vertex: usize| Some((vertex, self.arcs(vertex).get(choices[vertex])?));
        std::iter::successors(step(0), move |(_, arc)| step(arc.head)).take(choices.len())
    }

    pub fn cost(&self, choices: &[usize], player: Player) -> Payoff {
        match self.play(choices).count() == choices.len() {
            true => Payoff::Infinity,
            false => {
                let costs = self.play(choices).map(|(_, arc)| cost_of(arc, player));
                Payoff::Finite(costs.fold(Score::ZERO, |sum, cost| &sum + cost))
            }
        }
    }

    /// Arcs leave the heap in order of the distance that they give. A vertex is settled by its
    /// first, or by its last if a hostile opponent is free there.
    pub fn distances(&self, player: Player, rival: Rival) -> Result<Distances> {
        let len = self.fixed.len();
        let is_rivals = |vertex| self.owner(vertex) == Some(!player);
        let is_hostile = |v| is_rivals(v) && rival == Rival::Hostile && self.fixed[v].is_none();
        let mut missing: Vec<_> =
            (0..len).map(|v| if is_hostile(v) { self.arcs(v).len() } else { 1 }).collect();
        let terminals = (0..len).filter(|&vertex| self.owner(vertex).is_none());
        let mut heap: BinaryHeap<_> = terminals.map(|at| Reverse((Score::ZERO, at, 0))).collect();
        let (mut to_terminal, mut choices) = (vec![None; len], vec![0; len]);
        self.meter.tick(len as u64)?;
        while let Some(Reverse((distance, vertex, nth))) = heap.pop() {
            self.meter.tick(1)?;
            let was_last = missing[vertex] == 1;
            missing[vertex] = missing[vertex].saturating_sub(1);
            if !was_last {
                continue;
            }
            for &(tail, nth) in &self.incoming[vertex] {
                let is_open = !is_rivals(tail) || self.fixed[tail].is_none_or(|fixed| fixed == nth);
                if is_open && missing[tail] > 0 {
                    heap.push(Reverse((
                        &distance + cost_of(&self.arcs(tail)[nth], player),
                        tail,
                        nth,
                    )));
                }
            }
            (to_terminal[vertex], choices[vertex]) = (Some(distance), nth);
        }
        for vertex in (0..len).filter(|&vertex| missing[vertex] > 0) {
            let endless = || self.arcs(vertex).iter().position(|arc| missing[arc.head] > 0);
            choices[vertex] = self.fixed[vertex].or_else(endless).unwrap_or(0);
        }
        let cost = to_terminal[0].clone().map_or(Payoff::Infinity, Payoff::Finite);
        Ok(Distances { cost, to_terminal, choices })
    }
}
