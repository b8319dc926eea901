//! Who moves where, and the questions that do not depend on the probabilities.

use num_rational::BigRational;
use num_traits::One;

use crate::linalg::Transitions;
use crate::plan::{Meter, MeteredVec};
use crate::structures::digraph::{Arcs, Attractor, WHAT};
use crate::{Result, Score};

/// Finding the vertices of value 1 can take a round for each, and is only ever a head start.
const MOST_ALMOST_SURE_ROUNDS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Max,
    Min,
    Chance,
    /// Play stops, and Max has won.
    Target,
    /// Play stops, and Min has won.
    Sink,
}

impl Owner {
    pub fn is_player(self) -> bool {
        matches!(self, Self::Max | Self::Min)
    }
}

#[derive(Debug)]
pub(crate) struct Board {
    pub owners: MeteredVec<Owner>,
    pub arcs: Arcs,
}

impl Board {
    pub fn new(meter: &Meter) -> Result<Self> {
        Ok(Self { owners: MeteredVec::new(meter, WHAT), arcs: Arcs::new(meter)? })
    }

    /// Adds the next vertex.
    pub fn push(&mut self, owner: Owner, heads: impl IntoIterator<Item = usize>) -> Result<()> {
        self.owners.push(owner)?;
        self.arcs.push(heads)
    }

    pub fn len(&self) -> usize {
        self.owners.len()
    }

    /// The number, among all arcs, of the one that is chosen.
    pub fn chosen_arc(&self, vertex: usize, choices: &[usize]) -> usize {
        self.arcs.span(vertex).start + choices[vertex]
    }

    pub fn chosen_head(&self, vertex: usize, choices: &[usize]) -> usize {
        self.arcs.head(self.chosen_arc(vertex, choices))
    }

    /// The board on which these `players` are left only their chosen arcs.
    pub fn committed(&self, players: &[Owner], choices: &[usize], meter: &Meter) -> Result<Self> {
        let mut board = Self::new(meter)?;
        for (vertex, &owner) in self.owners.iter().enumerate() {
            match players.contains(&owner) {
                true => board.push(owner, [self.chosen_head(vertex, choices)])?,
                false => board.push(owner, self.arcs.of(vertex))?,
            }
        }
        Ok(board)
    }

    /// How many arcs of a vertex must lead to a target for Max to have a chance of reaching one.
    fn need(&self, vertex: usize) -> u32 {
        match self.owners[vertex] {
            Owner::Target => 0,
            Owner::Max | Owner::Chance => 1,
            Owner::Min => self.arcs.of(vertex).len() as u32,
            Owner::Sink => Attractor::NEVER,
        }
    }

    /// The vertices from which Max reaches a target with positive probability.
    pub fn attractor(&self, meter: &Meter) -> Result<Attractor> {
        Attractor::new(&self.arcs.reversed(meter)?, |vertex| self.need(vertex), meter)
    }

    /// The choices with which Max hurries to a target, and Min stays out of the region or stalls.
    pub fn choices(&self, region: &Attractor) -> Vec<usize> {
        let choice = |vertex| match self.owners[vertex] {
            Owner::Max => region.nearest(self.arcs.of(vertex)),
            _ => region.farthest(self.arcs.of(vertex)),
        };
        (0..self.len()).map(choice).collect()
    }

    /// The vertices from which Max reaches a target with probability 1, if they are soon found.
    pub fn almost_sure(&self, meter: &Meter) -> Result<Option<Attractor>> {
        let parents = self.arcs.reversed(meter)?;
        let mut hopeful = Attractor::new(&parents, |vertex| self.need(vertex), meter)?;
        for _ in 0..MOST_ALMOST_SURE_ROUNDS {
            let need_to_fail = |vertex| match self.owners[vertex] {
                _ if !hopeful.contains(vertex) => 0,
                Owner::Max => self.arcs.of(vertex).len() as u32,
                _ => 1,
            };
            let risky = Attractor::new(&parents, need_to_fail, meter)?;
            let need = |v| if risky.contains(v) { Attractor::NEVER } else { self.need(v) };
            hopeful = Attractor::new(&parents, need, meter)?;
            if (0..self.len()).all(|vertex| hopeful.contains(vertex) || risky.contains(vertex)) {
                return Ok(Some(hopeful));
            }
        }
        Ok(None)
    }
}

/// A board with a probability and a weight on each arc.
#[derive(Debug)]
pub(crate) struct TokenGame {
    pub board: Board,
    pub chances: MeteredVec<Score>,
    pub weights: MeteredVec<Score>,
}

impl TokenGame {
    pub fn new(meter: &Meter) -> Result<Self> {
        let [chances, weights] = [(); 2].map(|()| MeteredVec::new(meter, WHAT));
        Ok(Self { board: Board::new(meter)?, chances, weights })
    }

    /// Adds the next vertex, with the head, probability and weight of each arc.
    pub fn push(
        &mut self,
        owner: Owner,
        arcs: impl IntoIterator<Item = (usize, Score, Score), IntoIter: Clone>,
    ) -> Result<()> {
        let mut arcs = arcs.into_iter();
        self.board.push(owner, arcs.clone().map(|(head, ..)| head))?;
        arcs.try_for_each(|(_, chance, weight)| {
            self.chances.push(chance).and_then(|()| self.weights.push(weight))
        })
    }

    /// The arcs that can be taken from a vertex under these choices, with their probabilities.
    pub(super) fn steps(&self, vertex: usize, choices: &[usize]) -> Vec<(usize, BigRational)> {
        match self.board.owners[vertex].is_player() {
            true => vec![(self.board.chosen_arc(vertex, choices), BigRational::one())],
            false => {
                self.board.arcs.span(vertex).map(|a| (a, self.chances[a].to_rational())).collect()
            }
        }
    }

    /// The Markov chain that these choices leave.
    pub(super) fn chain(&self, choices: &[usize], meter: &Meter) -> Result<Vec<Transitions>> {
        let size = (self.board.len() + self.board.arcs.arc_count()) as u64;
        meter.charge().set(256 * size, "the chain of two strategies")?;
        let row = |vertex| {
            let mut steps = self.steps(vertex, choices);
            steps.iter_mut().for_each(|step| step.0 = self.board.arcs.head(step.0));
            meter.tick(steps.len() as u64).map(|()| steps)
        };
        (0..self.board.len()).map(row).collect()
    }
}
