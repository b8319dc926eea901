//! Ranges of rows of heaps, to test a conjecture on.

use super::Heaps;

impl Heaps {
    /// Every row in which each heap is at most the one in `corner`. The first heap changes fastest.
    ///
    /// ```
    /// # use grundy::heap::Heaps;
    /// assert!(Heaps::rows(&[1, 1]).eq([[0, 0], [1, 0], [0, 1], [1, 1]].map(Heaps::from)));
    /// ```
    pub fn rows(corner: &[u64]) -> impl Iterator<Item = Self> + use<> {
        let corner = corner.to_vec();
        count_up(corner.len(), move |_, index| corner[index])
    }

    /// Every row of `len` heaps in increasing order, each at most `largest`. Rows are ordered by their
    /// largest heap, then by the next, and so on.
    ///
    /// ```
    /// # use grundy::heap::Heaps;
    /// assert!(Heaps::sorted_rows(2, 1).eq([[0, 0], [0, 1], [1, 1]].map(Heaps::from)));
    /// ```
    pub fn sorted_rows(len: usize, largest: u64) -> impl Iterator<Item = Self> {
        count_up(len, move |row, index| row.get(index + 1).copied().unwrap_or(largest))
    }
}

fn count_up(len: usize, limit: impl Fn(&[u64], usize) -> u64) -> impl Iterator<Item = Heaps> {
    let mut next = Some(vec![0; len]);
    std::iter::from_fn(move || {
        let row = next.as_mut()?;
        let item = Heaps::from(row.as_slice());
        match (0..len).find(|&index| row[index] < limit(row, index)) {
            Some(index) => {
                row[index] += 1;
                row[..index].fill(0);
            }
            None => next = None,
        }
        Some(item)
    })
}
