//! Listing the minimal k-connected spanning subgraphs of a graph.

use super::SetList;
use crate::plan::Meter;
use crate::structures::{Bits, Graph, each_subset};
use crate::{Error, Result};

pub(super) fn list(k: usize, host: &Graph, out: &mut SetList, meter: &Meter) -> Result<()> {
    let order = host.vertex_count()?;
    if order <= k {
        return Ok(());
    }
    if order > u64::CAPACITY {
        let problem = format!("connected subgraphs are listed on at most 64 vertices, not {order}");
        return Err(Error::invalid_input(problem));
    }
    let possible = host.adjacency()?.rows(&mut meter.charge(), meter)?;
    let (edges, chosen) = (host.edges()?.collect(), Vec::new());
    let mut search = EdgeSearch { k, edges, chosen, kept: vec![0; order], possible, meter };
    if search.is_connected(&search.possible)? { search.decide(0, out) } else { Ok(()) }
}

/// Edges are kept or dropped in turn, so that those not dropped stay k-connected.
struct EdgeSearch<'a> {
    k: usize,
    edges: Vec<(usize, usize)>,
    chosen: Vec<usize>,
    /// The neighbours of each vertex by the chosen edges, and by all that are not dropped.
    kept: Vec<u64>,
    possible: Vec<u64>,
    meter: &'a Meter,
}

fn toggle(rows: &mut [u64], (u, v): (usize, usize)) {
    rows[u] ^= 1 << v;
    rows[v] ^= 1 << u;
}

impl EdgeSearch<'_> {
    /// Whether deleting some k - 1 vertices leaves a set that `is_cut` accepts.
    fn any_remainder(&self, is_cut: impl Fn(u64) -> bool) -> Result<bool> {
        let all = u64::MAX >> (64 - self.kept.len());
        let stop = each_subset(self.kept.len(), self.k - 1, |deleted| {
            self.meter.tick(1).map_err(Some)?;
            if is_cut(all & !u64::of(deleted.iter().copied())) { Err(None) } else { Ok(()) }
        });
        stop.map(|()| false).or_else(|error| error.map_or(Ok(true), Err))
    }

    fn is_connected(&self, rows: &[u64]) -> Result<bool> {
        Ok(rows.iter().all(|row| row.len() >= self.k)
            && !self.any_remainder(|rest| rest.components(rows).next() != Some(rest))?)
    }

    /// Whether k - 1 vertices separate two that are not adjacent.
    fn separates(&self, rows: &[u64], (u, v): (usize, usize)) -> Result<bool> {
        let ends = u64::of([u, v]);
        let parts_them = |rest: u64| {
            ends.is_subset(&rest) && !rest.components(rows).any(|part| ends.is_subset(&part))
        };
        Ok(rows[u].len().min(rows[v].len()) < self.k || self.any_remainder(parts_them)?)
    }

    /// Whether each chosen edge is the k-th path between its ends, as in a minimal graph it must be.
    fn all_are_needed(&mut self) -> Result<bool> {
        for index in (0..self.chosen.len()).rev() {
            let edge = self.edges[self.chosen[index]];
            toggle(&mut self.kept, edge);
            let is_needed = self.separates(&self.kept, edge)?;
            toggle(&mut self.kept, edge);
            if !is_needed {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Recurses once an edge, of which there are at most 2,016.
    fn decide(&mut self, index: usize, out: &mut SetList) -> Result<()> {
        self.meter.tick(1)?;
        let Some(&edge) = self.edges.get(index) else {
            return out.push(self.chosen.iter().copied());
        };
        toggle(&mut self.possible, edge);
        if !self.separates(&self.possible, edge)? {
            self.decide(index + 1, out)?;
        }
        toggle(&mut self.possible, edge);
        toggle(&mut self.kept, edge);
        self.chosen.push(index);
        if self.all_are_needed()? {
            self.decide(index + 1, out)?;
        }
        self.chosen.pop();
        toggle(&mut self.kept, edge);
        Ok(())
    }
}
