//! The ways to choose some heaps of a row, and to lower them.

use std::ops::RangeInclusive;

use super::ones;
use crate::heap::VectorGame;
use crate::structures::Words;
use crate::structures::next_subset;

/// The game in which some of the heaps are lowered, each by its own positive amount.
pub(super) fn lowering(counts: RangeInclusive<usize>, heaps: usize) -> VectorGame {
    let unit = |one| Vec::from_iter((0..heaps).map(|heap| i64::from(heap == one)));
    let counts = counts.take_while(|&count| count <= heaps);
    counts
        .fold(VectorGame::new(), |game, k| game.cone(ones(k, heaps), (0..k).map(unit)))
        .in_any_order()
}

/// The options in that game, each once.
pub(super) struct Lowerings<'a> {
    at: &'a [u64],
    non_empty: Vec<usize>,
    most: usize,
    /// Indices into `non_empty`.
    choice: Vec<usize>,
    /// The next row to give.
    row: Option<Words>,
}

impl<'a> Lowerings<'a> {
    /// `counts` is how many heaps may be lowered, and starts at 1 or more.
    pub fn new(at: &'a [u64], counts: RangeInclusive<usize>) -> Self {
        let non_empty: Vec<_> = (0..at.len()).filter(|&index| at[index] > 0).collect();
        let most = non_empty.len().min(*counts.end());
        let mut lowerings = Self { at, non_empty, most, choice: Vec::new(), row: None };
        lowerings.start_count(*counts.start());
        lowerings
    }

    fn start_count(&mut self, count: usize) {
        self.row = None;
        if count <= self.most {
            self.choice = (0..count).collect();
            self.start_choice();
        }
    }

    fn start_choice(&mut self) {
        let row = self.row.insert(Words::from_slice(self.at));
        self.choice.iter().for_each(|&chosen| row[self.non_empty[chosen]] = 0);
    }
}

impl Iterator for Lowerings<'_> {
    type Item = Words;

    fn next(&mut self) -> Option<Words> {
        let row = self.row.as_mut()?;
        let item = Words::from_slice(row);
        for index in self.choice.iter().map(|&chosen| self.non_empty[chosen]) {
            row[index] += 1;
            if row[index] < self.at[index] {
                return Some(item);
            }
            row[index] = 0;
        }
        if next_subset(&mut self.choice, self.non_empty.len()) {
            self.start_choice();
        } else {
            self.start_count(self.choice.len() + 1);
        }
        Some(item)
    }
}
