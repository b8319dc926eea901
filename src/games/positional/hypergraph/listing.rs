//! Writing out the sets of a hypergraph.

use std::ops::Deref;

use super::{Blocks, Hypergraph, Pattern, Shape, connectivity};
use crate::Result;
use crate::plan::{Charge, Meter};
use crate::structures::{Graph, Labelling, each_subset};

const WHAT: &str = "the list of sets";

/// Sorted sets, charged to a budget.
pub(crate) struct SetList {
    sets: Vec<Vec<usize>>,
    charge: Charge,
    meter: Meter,
}

impl SetList {
    const fn bytes(size: usize) -> usize {
        size.saturating_mul(8).saturating_add(64)
    }

    pub(super) fn push(&mut self, set: impl ExactSizeIterator<Item = usize>) -> Result<()> {
        self.meter.tick(1)?;
        self.charge.add(Self::bytes(set.len()), WHAT)?;
        let mut set = Vec::from_iter(set);
        set.sort_unstable();
        set.dedup();
        self.sets.push(set);
        Ok(())
    }

    /// Adds `first`, `first + step` and so on. A step down is given by its wrapped value.
    fn push_line(&mut self, first: usize, step: usize, len: usize) -> Result<()> {
        self.push((0..len).map(|index| first.wrapping_add(step.wrapping_mul(index))))
    }

    /// Adds the subsets of one size that pass the test of a board of blocks.
    fn push_subsets(&mut self, blocks: Blocks) -> Result<()> {
        let ([block, count], size) = (blocks.dimensions(), blocks.set_size());
        self.charge.add(Self::bytes(size.saturating_add(count)), WHAT)?;
        let mut counts = vec![0; count];
        each_subset(block * count, size, |set| {
            counts.fill(0);
            set.iter().for_each(|&element| counts[blocks.block_of(element)] += 1);
            if blocks.is_set(set, &counts) {
                self.push(set.iter().copied())
            } else {
                self.meter.tick(1)
            }
        })
    }

    fn push_runs(&mut self, rows: usize, columns: usize, run: usize) -> Result<()> {
        for cell in 0..if run <= rows.max(columns) { rows * columns } else { 0 } {
            let (row, column) = (cell / columns, cell % columns);
            let (down, right, left) =
                (run <= rows - row, run <= columns - column, run <= column + 1);
            let ways = [(right, 1), (down, columns), (down && right, columns.wrapping_add(1))];
            for (fits, step) in ways.into_iter().chain([(down && left, columns - 1)]) {
                if fits { self.push_line(cell, step, run) } else { self.meter.tick(1) }?;
            }
        }
        Ok(())
    }

    /// Each coordinate of a line is a constant, or rises, or falls. The last that moves rises.
    fn push_cube_lines(&mut self, side: usize, dimension: u32) -> Result<()> {
        for mut code in 0..(side + 2).pow(dimension) {
            let (mut first, mut step, mut rises) = (0, 0usize, false);
            for place in (0..dimension).map(|axis| side.pow(axis)) {
                match code % (side + 2) {
                    0 => (step, rises) = (step.wrapping_add(place), true),
                    1 => {
                        first += (side - 1) * place;
                        (step, rises) = (step.wrapping_sub(place), false);
                    }
                    constant => first += (constant - 2) * place,
                }
                code /= side + 2;
            }
            if rises {
                self.push_line(first, step, side)?;
            }
        }
        Ok(())
    }

    /// The symmetries of the incidence graph, whose first vertices are the elements.
    pub fn labelling(&self, elements: usize) -> Option<Labelling> {
        let order = elements.checked_add(self.len()).filter(|&n| n <= Labelling::MAX_VERTICES)?;
        let colors: Vec<_> = (0..order).map(|vertex| u32::from(vertex >= elements)).collect();
        let sets = self.iter().zip(elements..);
        Labelling::new(&colors, sets.flat_map(|(set, at)| set.iter().map(move |&e| (e, at))))
    }

    pub fn into_vec(self) -> Vec<Vec<usize>> {
        self.sets
    }
}

impl Deref for SetList {
    type Target = [Vec<usize>];

    fn deref(&self) -> &Self::Target {
        &self.sets
    }
}

impl Hypergraph {
    pub(crate) fn list(&self, meter: &Meter) -> Result<SetList> {
        let n = self.element_count()?;
        let mut out = SetList { sets: Vec::new(), charge: meter.charge(), meter: meter.clone() };
        if let Some(class) = self.uniform_count() {
            let bytes = class.count * SetList::bytes(class.size);
            meter.charge().set(bytes.try_into().unwrap_or(u64::MAX), WHAT)?;
        }
        self.list_into(n, &mut out, meter)?;
        out.sets.sort_unstable();
        out.sets.dedup();
        Ok(out)
    }

    fn list_into(&self, n: usize, out: &mut SetList, meter: &Meter) -> Result<()> {
        match *self.shape() {
            Shape::Listed(ref sets) => {
                sets.iter().try_for_each(|set| out.push(set.iter().copied()))
            }
            Shape::Mnk { rows, columns, run } => out.push_runs(rows, columns, run),
            Shape::Cube { side, dimension: 1 } => out.push_line(0, 1, side),
            Shape::Cube { side, dimension } => out.push_cube_lines(side, dimension),
            Shape::Progressions { terms } => {
                (1..=n.saturating_sub(1) / (terms - 1)).try_for_each(|step| {
                    let mut firsts = 0..n - step * (terms - 1);
                    firsts.try_for_each(|first| out.push_line(first, step, terms))
                })
            }
            Shape::Cyclic(ref sets) => sets.iter().try_for_each(|set| {
                let moved = |by, x: usize| x.checked_sub(by).unwrap_or_else(|| x + (n - by));
                (0..n).try_for_each(|by| out.push(set.iter().map(|&x| moved(by, x))))
            }),
            Shape::Buckets { .. } | Shape::Twins { .. } | Shape::Bins(_) => {
                Blocks::of(self.shape()).map_or(Ok(()), |blocks| out.push_subsets(blocks))
            }
            Shape::Copies { ref pattern, ref host } => list_copies(pattern, host, out, meter),
            Shape::Factor { clique, ref host } => match host.vertex_count()? {
                order if order == 0 || order % clique != 0 => Ok(()),
                order => {
                    Pattern::check_order(order)?;
                    let cliques = vec![Graph::complete(clique as u64); order / clique];
                    list_copies(&Graph::disjoint_union(cliques), host, out, meter)
                }
            },
            Shape::Connected { connectivity, ref host } => {
                connectivity::list(connectivity, host, out, meter)
            }
            Shape::Omega { .. } => self.element_count().map(drop),
        }
    }
}

fn list_copies(pattern: &Graph, host: &Graph, out: &mut SetList, meter: &Meter) -> Result<()> {
    if pattern.vertex_count()? > host.vertex_count()? {
        return Ok(());
    }
    Pattern::new(pattern)?.list(host.adjacency()?, out, meter)
}
