//! Maximal end components: the strongly connected sets that no chance arc leaves.
//!
//! All vertices start in one group. A vertex that cannot stay in its group is removed, and the groups are
//! split into strong components, until neither changes anything. In `a:0,1 r:0,2 t` the target goes, then
//! the chance vertex that may step to it, and the loop at vertex 0 is left.

use std::collections::VecDeque;

use super::{Board, Owner};
use crate::Result;
use crate::plan::Meter;
use crate::structures::digraph::Arcs;

/// The group of a vertex that is in no end component.
const NONE: usize = usize::MAX;
/// How many arcs a local search may follow. Without such searches, a row of small components is
/// peeled at one for each pass over the whole graph.
const LOCAL_ARCS: usize = 48;
/// Most graphs are done after so many passes, and are spared the local searches.
const PLAIN_PASSES: usize = 3;

impl Board {
    /// The sets in which the players together can keep the token for ever, and visit every member.
    pub(super) fn end_components(&self, meter: &Meter) -> Result<Vec<Vec<usize>>> {
        let mut groups = Groups {
            board: self,
            parents: self.arcs.reversed(meter)?,
            group: vec![0; self.len()],
            count: 1,
            suspects: (0..self.len()).collect(),
            is_suspect: vec![true; self.len()],
        };
        let mut passes = 0;
        loop {
            groups.peel(if passes < PLAIN_PASSES { 0 } else { LOCAL_ARCS }, meter)?;
            let components = groups.split(meter)?;
            if groups.suspects.is_empty() {
                return Ok(components);
            }
            passes += 1;
        }
    }
}

/// A partition that no end component straddles.
struct Groups<'a> {
    board: &'a Board,
    parents: Arcs,
    group: Vec<usize>,
    count: usize,
    /// Vertices with an arc that has lately come to leave their group.
    suspects: VecDeque<usize>,
    is_suspect: Vec<bool>,
}

impl Groups<'_> {
    fn inside(&self, vertex: usize) -> impl Iterator<Item = usize> {
        let group = self.group[vertex];
        self.board.arcs.of(vertex).filter(move |&head| group != NONE && self.group[head] == group)
    }

    fn can_stay(&self, vertex: usize) -> bool {
        match self.board.owners[vertex] {
            Owner::Chance => self.inside(vertex).count() == self.board.arcs.of(vertex).len(),
            _ => self.inside(vertex).next().is_some(),
        }
    }

    /// Moves vertices out of their common group, and suspects those left with an arc to them.
    fn detach(&mut self, members: &[usize], new_group: usize) {
        let old_group = self.group[members[0]];
        members.iter().for_each(|&member| self.group[member] = new_group);
        for parent in members.iter().flat_map(|&member| self.parents.of(member)) {
            if self.group[parent] == old_group
                && !std::mem::replace(&mut self.is_suspect[parent], true)
            {
                self.suspects.push_back(parent);
            }
        }
        self.count += 1;
    }

    fn peel(&mut self, local_arcs: usize, meter: &Meter) -> Result<()> {
        while let Some(vertex) = self.suspects.pop_front() {
            meter.tick(self.board.arcs.of(vertex).len() as u64)?;
            self.is_suspect[vertex] = false;
            if self.group[vertex] == NONE {
                continue;
            }
            if !self.can_stay(vertex) {
                self.detach(&[vertex], NONE);
            } else if let Some(members) = self.small_closed_set(vertex, local_arcs) {
                self.detach(&members, self.count);
            }
        }
        Ok(())
    }

    /// All that a vertex reaches within its group, if that is little.
    fn small_closed_set(&self, vertex: usize, most_arcs: usize) -> Option<Vec<usize>> {
        let (mut members, mut done, mut arcs) = (vec![vertex], 0, 0);
        while let Some(&member) = members.get(done) {
            (done, arcs) = (done + 1, arcs + self.board.arcs.of(member).len());
            if arcs > most_arcs {
                return None;
            }
            for head in self.inside(member) {
                members.extend((!members.contains(&head)).then_some(head));
            }
        }
        Some(members)
    }

    /// Makes each strongly connected component a group of its own.
    fn split(&mut self, meter: &Meter) -> Result<Vec<Vec<usize>>> {
        let mut arcs = Arcs::new(meter)?;
        (0..self.group.len()).try_for_each(|vertex| arcs.push(self.inside(vertex)))?;
        let mut components = arcs.components(meter)?;
        components.retain(|members| self.group[members[0]] != NONE);
        components.iter().for_each(|members| self.detach(members, self.count));
        Ok(components)
    }
}
