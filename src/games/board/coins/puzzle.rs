//! Shortest solutions of one-player games.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::plan::{Charge, Meter, MeteredVec};
use crate::{Error, ErrorKind, Moves, Result, Ruleset};

const WHAT: &str = "the positions of a puzzle";

struct Node<P> {
    at: P,
    parent: u32,
    depth: u32,
}

/// An A* search that stores a position only when its bound is reached, so that the wide frontier
/// past the solution never takes room. Each position is stored at its least depth.
pub(crate) struct Puzzle<'a, R: Ruleset> {
    game: &'a R,
    nodes: MeteredVec<Node<R::Position>>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
    owned: Charge,
    meter: &'a Meter,
}

impl<'a, R: Ruleset> Puzzle<'a, R> {
    pub fn new(game: &'a R, start: &R::Position, meter: &'a Meter) -> Result<Self> {
        game.check(start)?;
        let (nodes, numbers) = (MeteredVec::new(meter, WHAT), HashTable::new());
        let hasher = DefaultHashBuilder::default();
        let mut puzzle = Self { game, nodes, numbers, hasher, owned: meter.charge(), meter };
        puzzle.store(Node { at: start.clone(), parent: 0, depth: 0 })?;
        Ok(puzzle)
    }

    /// A shortest way to a position whose `estimate` is 0, or `None` once all have been seen.
    /// No move may lower the estimate by more than 1.
    pub fn solve(
        &mut self,
        estimate: &dyn Fn(&R::Position) -> u32,
    ) -> Result<Option<Vec<R::Move>>> {
        let mut bound = estimate(&self.nodes[0].at);
        if bound == 0 {
            return Ok(Some(Vec::new()));
        }
        let (mut now, mut later, mut moves) = (vec![0], Vec::new(), Moves::new(self.meter));
        while let Some(parent) = now.pop() {
            let (depth, mut has_more) = (self.nodes[parent as usize].depth + 1, false);
            moves.truncate(0);
            self.game.moves(&self.nodes[parent as usize].at, &mut moves)?;
            for mv in moves.as_slice() {
                self.meter.tick(1)?;
                let at = self.game.play(&self.nodes[parent as usize].at, mv);
                if self.contains(&at) {
                    continue;
                }
                match estimate(&at) {
                    left if depth + left > bound => has_more = true,
                    0 => {
                        return self
                            .store(Node { at, parent, depth })
                            .and_then(|end| self.line(end))
                            .map(Some);
                    }
                    _ => now.push(self.store(Node { at, parent, depth })?),
                }
            }
            later.extend(has_more.then_some(parent));
            if now.is_empty() {
                std::mem::swap(&mut now, &mut later);
                bound += 1;
            }
        }
        Ok(None)
    }

    /// Every position that can be reached, listed by the least number of moves to it.
    pub fn layers(mut self) -> Result<Vec<Vec<R::Position>>> {
        let (mut parent, mut moves) = (0, Moves::new(self.meter));
        while let Some(node) = self.nodes.get(parent as usize) {
            let (from, depth) = (node.at.clone(), node.depth + 1);
            moves.truncate(0);
            self.game.moves(&from, &mut moves)?;
            self.meter.tick(moves.len() as u64)?;
            for at in moves.as_slice().iter().map(|mv| self.game.play(&from, mv)) {
                if !self.contains(&at) {
                    self.store(Node { at, parent, depth })?;
                }
            }
            parent += 1;
        }
        self.owned.add(self.nodes.len() * size_of::<R::Position>(), WHAT)?;
        let mut layers = Vec::new();
        for Node { at, depth, .. } in self.nodes.into_vec() {
            layers.resize_with(depth as usize + 1, Vec::new);
            layers[depth as usize].push(at);
        }
        Ok(layers)
    }

    fn contains(&self, at: &R::Position) -> bool {
        let is_same = |&number: &u32| self.nodes[number as usize].at == *at;
        self.numbers.find(self.hasher.hash_one(at), is_same).is_some()
    }

    fn store(&mut self, node: Node<R::Position>) -> Result<u32> {
        let number = u32::try_from(self.nodes.len()).map_err(|_| {
            Error::new(ErrorKind::OutOfMemory, "a puzzle holds at most 2^32 positions")
        })?;
        // A slot in the table as it doubles, and one in each list of open positions.
        self.owned.add(self.game.heap_bytes(&node.at) + 32, WHAT)?;
        self.nodes.push(node)?;
        let hash = |&number: &u32| self.hasher.hash_one(&self.nodes[number as usize].at);
        self.numbers.insert_unique(hash(&number), number, hash);
        Ok(number)
    }

    fn line(&self, end: u32) -> Result<Vec<R::Move>> {
        let (mut node, mut line) = (&self.nodes[end as usize], Vec::new());
        while node.depth > 0 {
            let parent = &self.nodes[node.parent as usize];
            let moves = Moves::list(self.game, &parent.at, self.meter)?.into_vec();
            line.extend(moves.into_iter().find(|mv| self.game.play(&parent.at, mv) == node.at));
            node = parent;
        }
        line.reverse();
        Ok(line)
    }
}
