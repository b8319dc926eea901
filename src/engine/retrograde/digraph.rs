//! A finite game graph, and the labels that spread backwards through it.

use crate::budget::{Meter, MeteredVec};
use crate::{Convention, Result};

pub(super) const WHAT: &str = "the graph of positions";

/// A list of vertices for each vertex, end to end.
pub(super) struct Arcs {
    starts: MeteredVec<usize>,
    targets: MeteredVec<u32>,
}

impl Arcs {
    pub fn new(meter: &Meter) -> Result<Self> {
        Ok(Self {
            starts: MeteredVec::filled(meter, WHAT, 1, 0)?,
            targets: MeteredVec::new(meter, WHAT),
        })
    }

    /// Adds the list of the next vertex.
    pub fn push(&mut self, list: &[u32]) -> Result<()> {
        list.iter().try_for_each(|&target| self.targets.push(target))?;
        self.starts.push(self.targets.len())
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn of(&self, vertex: usize) -> impl ExactSizeIterator<Item = usize> {
        self.targets[self.starts[vertex]..self.starts[vertex + 1]].iter().map(|&to| to as usize)
    }

    fn reversed(&self, meter: &Meter) -> Result<Self> {
        let mut starts = MeteredVec::filled(meter, WHAT, self.starts.len() as u64, 0)?;
        let mut targets = MeteredVec::filled(meter, WHAT, self.targets.len() as u64, 0)?;
        self.targets.iter().for_each(|&to| starts[to as usize] += 1);
        (0..self.len()).for_each(|vertex| starts[vertex + 1] += starts[vertex]);
        for from in 0..self.len() {
            meter.tick(1 + self.of(from).len() as u64)?;
            for to in self.of(from) {
                starts[to] -= 1;
                targets[starts[to]] = from as u32;
            }
        }
        Ok(Self { starts, targets })
    }
}

pub(super) struct Digraph {
    pub options: Arcs,
    parents: Arcs,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Label {
    Open,
    Finite(u32),
    Infinite,
}

impl Digraph {
    pub fn new(options: Arcs, meter: &Meter) -> Result<Self> {
        Ok(Self { parents: options.reversed(meter)?, options })
    }

    fn table<T: Clone>(&self, item: T, meter: &Meter) -> Result<MeteredVec<T>> {
        MeteredVec::filled(meter, WHAT, self.options.len() as u64, item)
    }

    /// The length of best play from each vertex, or `None` for a draw. Vertices are settled in
    /// order of length, so a winner takes the shortest way and a loser the longest.
    pub fn remoteness(
        &self,
        convention: Convention,
        meter: &Meter,
    ) -> Result<MeteredVec<Option<u32>>> {
        let (mut lengths, mut unrefuted) = (self.table(None, meter)?, self.table(0, meter)?);
        let mut queue = MeteredVec::new(meter, WHAT);
        for vertex in 0..self.options.len() {
            unrefuted[vertex] = self.options.of(vertex).len() as u32;
            if unrefuted[vertex] == 0 {
                lengths[vertex] = Some(0);
                queue.push((vertex as u32, 0))?;
            }
        }
        let mut done = 0;
        while let Some(&(vertex, length)) = queue.get(done) {
            done += 1;
            for parent in self.parents.of(vertex as usize) {
                meter.tick(1)?;
                unrefuted[parent] -= 1;
                if lengths[parent].is_none()
                    && (is_lost(length, convention) || unrefuted[parent] == 0)
                {
                    lengths[parent] = Some(length + 1);
                    queue.push((parent as u32, length + 1))?;
                }
            }
        }
        Ok(lengths)
    }

    /// The generalized Sprague-Grundy function, in one pass over the graph for each finite value.
    pub fn nimbers(&self, meter: &Meter) -> Result<MeteredVec<Label>> {
        let mut labels = self.table(Label::Open, meter)?;
        let mut value = 0;
        while labels.contains(&Label::Open) {
            let reaches = self.spread(value, &mut labels, meter)?;
            for (label, reaches) in labels.iter_mut().zip(reaches.iter()) {
                if *label == Label::Open && !reaches {
                    *label = Label::Infinite;
                }
            }
            value += 1;
        }
        Ok(labels)
    }

    /// Gives `value` to each open vertex that has no option of that value, once every option
    /// without a smaller value has one. Returns which vertices have such an option.
    fn spread(&self, value: u32, labels: &mut [Label], meter: &Meter) -> Result<MeteredVec<bool>> {
        let (mut reaches, mut unanswered) = (self.table(false, meter)?, self.table(0, meter)?);
        let is_unsettled = |label| !matches!(label, Label::Finite(_));
        let mut ready = MeteredVec::new(meter, WHAT);
        for vertex in (0..labels.len()).filter(|&vertex| labels[vertex] == Label::Open) {
            meter.tick(1 + self.options.of(vertex).len() as u64)?;
            unanswered[vertex] =
                self.options.of(vertex).filter(|&to| is_unsettled(labels[to])).count();
            if unanswered[vertex] == 0 {
                ready.push(vertex)?;
            }
        }
        while let Some(vertex) = ready.pop() {
            labels[vertex] = Label::Finite(value);
            for parent in self.parents.of(vertex) {
                if std::mem::replace(&mut reaches[parent], true) || !is_unsettled(labels[parent]) {
                    continue;
                }
                for earlier in
                    self.parents.of(parent).filter(|&earlier| labels[earlier] == Label::Open)
                {
                    meter.tick(1)?;
                    unanswered[earlier] -= 1;
                    if unanswered[earlier] == 0 {
                        ready.push(earlier)?;
                    }
                }
            }
        }
        Ok(reaches)
    }
}

/// Whether the player to move loses a game of this remoteness.
pub(super) fn is_lost(length: u32, convention: Convention) -> bool {
    length.is_multiple_of(2) == (convention == Convention::Normal)
}
