//! A finite game graph, and the labels that spread backwards through it.

use crate::budget::{Meter, MeteredVec};
use crate::structures::digraph::{Arcs, Attractor, WHAT};
use crate::{Convention, Result};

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

    /// The length of best play from each vertex that is not a draw: a winner takes the shortest way,
    /// and a loser the longest.
    pub fn remoteness(&self, convention: Convention, meter: &Meter) -> Result<Attractor> {
        let need = |vertex| self.options.of(vertex).len() as u32;
        Attractor::with_shortcuts(&self.parents, need, |length| is_lost(length, convention), meter)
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
