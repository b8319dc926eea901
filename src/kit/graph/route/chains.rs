//! Handing graphs with a long chain to the tables for those.

use super::{Remains, Removal, Shortcut, Tables};
use crate::budget::MeteredMap;
use crate::engine::Context;
use crate::journal::{InnerGames, Journal, Tape};
use crate::kit::graph::chain::{Chain, Chains, End, Rooted};
use crate::kit::graph::{Piece, dawson};
use crate::structures::{Adjacency, Family, Graph};
use crate::values::mex;
use crate::{Budget, Convention, Period, Result};

/// The period of the nimbers of two [linked](Graph::linked) graphs, by the length between them.
pub(crate) fn linked_period(
    rules: &'static dyn Removal,
    ends: [&Graph; 2],
    budget: &Budget,
) -> Result<Period> {
    let (mut tables, cx) = (Tables::new(rules, None), Context::new(budget));
    let chains = tables.chains(&cx).expect("the rules have a piece");
    chains.period(&ends.map(|graph| End { graph: graph.clone(), root: 0 }))
}

impl Tables {
    fn chains(&mut self, cx: &Context) -> Option<&mut Chains> {
        let (piece, inner) = (self.rules.piece()?, || Self::new(self.rules, self.journal.clone()));
        Some(self.chains.get_or_insert_with(|| Box::new(Chains::new(piece, inner(), cx))))
    }

    fn inner_games(&self) -> InnerGames {
        self.journal.as_ref().map(Journal::inner_games).unwrap_or_default()
    }

    /// A theorem or a method for a named graph, or the nimber by a chain that its name shows to be the longest.
    /// So the graph need not be built.
    pub(super) fn by_name(&mut self, family: &Family, cx: &Context) -> Result<Option<Shortcut>> {
        if let theorem @ Some(_) = self.rules.by_name(family, cx)? {
            return Ok(theorem);
        }
        if let Some(nimber) = self.rules.by_method(family, &self.inner_games(), cx)? {
            return Ok(Some(Shortcut::Nimber(nimber)));
        }
        let (ends, length) = match family {
            Family::Linked(left, right, length) => ([left.clone(), right.clone()], *length),
            Family::Spider(legs) if let [ref others @ .., longest] = legs[..] => {
                ([Graph::spider(others.iter().copied()), Graph::empty(1)], longest)
            }
            _ => return Ok(None),
        };
        if ends.iter().any(|end| length < end.vertices().len().max(Chain::SHORT) as u64) {
            return Ok(None);
        }
        self.by_ends(&ends.map(|graph| End { graph, root: 0 }), length, cx)
    }

    pub(super) fn by_chain(&mut self, graph: &Adjacency, cx: &Context) -> Result<Option<Shortcut>> {
        let Some(piece) = self.rules.piece() else { return Ok(None) };
        if let Some(root) = Chain::ring(graph) {
            return self.ring(piece, graph, root, cx).map(|it| Some(Shortcut::Nimber(it)));
        }
        let Some(chain) = Chain::longest(graph, &|_| true, &cx.meter)? else { return Ok(None) };
        self.by_ends(&chain.ends_of(graph), chain.vertices.len() as u64 - 1, cx)
    }

    /// The nimber of a ring, from all its options. Most moves open it, and leave two tails that the
    /// tables know. The few others leave a smaller ring.
    fn ring(&mut self, piece: Piece, edges: &Adjacency, root: usize, cx: &Context) -> Result<u64> {
        let rooted = Rooted { edges: edges.clone(), root, marks: Vec::new() };
        let (bytes, shape) = (rooted.bytes(), rooted.shape(&cx.meter)?);
        if let Some(&nimber) = self.rings.as_ref().and_then(|rings| rings.get(&shape)) {
            return Ok(nimber);
        }
        let graph = Graph::from(edges.clone());
        let stored = self.inner_games().table(format_args!("ring({graph})"));
        let mut tape = Tape::new(stored, &cx.meter)?;
        let mut after = |removed: &mut dyn Iterator<Item = usize>| {
            let left = graph.vertices().without(removed);
            let nimber = tape.step(|| self.nimber_of(&graph, &left, cx));
            tape.offer();
            nimber.map(u64::from)
        };
        let options: Result<Vec<_>> = match piece {
            Piece::Vertex => (0..edges.len()).map(|v| after(&mut edges.closed(v))).collect(),
            Piece::Edge => edges.edges().map(|(u, v)| after(&mut [u, v].into_iter())).collect(),
        };
        let nimber = mex(tape.settle(options)?);
        let rings = self.rings.get_or_insert_with(|| MeteredMap::new(&cx.meter));
        rings.insert(shape, nimber, bytes).map(|()| nimber)
    }

    fn by_ends(&mut self, ends: &[End; 2], length: u64, cx: &Context) -> Result<Option<Shortcut>> {
        let inner_games = self.inner_games();
        let Some(chains) = self.chains(cx) else { return Ok(None) };
        Ok(chains.nimber(ends, length, &inner_games)?.map(|nimber| Shortcut::Nimber(nimber.into())))
    }

    /// By how much each move in a long chain or a long cycle changes the nimber, if there are any.
    /// A move is the two ends of its edge in order, or its vertex twice.
    pub(super) fn changes(
        &mut self,
        Remains { graph, left }: &Remains,
        cx: &Context,
    ) -> Result<Option<MeteredMap<[usize; 2], u32>>> {
        let applies = cx.uses_theorems && cx.convention == Convention::Normal;
        let Some(piece) = self.rules.piece().filter(|_| applies) else { return Ok(None) };
        let (adjacency, inner_games) = (graph.adjacency_within(&cx.meter)?, self.inner_games());
        let mut changes = MeteredMap::new(&cx.meter);
        for part in adjacency.components(left.iter()).iter().filter(|it| it.len() > Chain::SHORT) {
            let own = adjacency.induced(part);
            let mut note = |[u, v]: [usize; 2], change: u32| {
                changes.insert([part[u.min(v)], part[u.max(v)]], change, 0)
            };
            if let Some(cycle @ Family::Cycle(n)) = own.recognize() {
                // Every move leaves the same path.
                let change = (piece.by_name(&cycle).unwrap_or(0) ^ dawson(n - 3)) as u32;
                match piece {
                    Piece::Vertex => (0..own.len()).try_for_each(|v| note([v, v], change))?,
                    Piece::Edge => own.edges().try_for_each(|(u, v)| note([u, v], change))?,
                }
            } else if let Some(chain) = Chain::longest(&own, &|_| true, &cx.meter)?
                && let Some(chains) = self.chains(cx)
            {
                chains.changes(&chain.ends_of(&own), &chain.vertices, &inner_games, &mut note)?;
            }
        }
        let is_empty = changes.iter().next().is_none();
        Ok((!is_empty).then_some(changes))
    }
}
