//! The sink that rulesets put the parts of a position into.

use crate::{Convention, Impartial};

/// Where [`Impartial::split`], [`Impartial::reduce`] and their counterparts in the other traits put
/// the parts of a position.
#[derive(Debug)]
pub struct Parts<P> {
    list: Vec<P>,
    nim_heap: u64,
}

impl<P> Parts<P> {
    /// Adds one part.
    #[inline]
    pub fn push(&mut self, part: P) {
        self.list.push(part);
    }

    /// Adds a part that is known to equal a Nim heap of this size in normal play.
    #[inline]
    pub fn push_nim_heap(&mut self, size: u64) {
        self.nim_heap ^= size;
    }

    pub(crate) fn new() -> Self {
        Self { list: Vec::new(), nim_heap: 0 }
    }

    /// Adds the parts of a position, and returns the nimber that it has besides them.
    #[inline]
    pub(crate) fn fill<R: Impartial<Position = P>>(
        &mut self,
        game: &R,
        at: P,
        convention: Convention,
        uses_theorems: bool,
    ) -> u64 {
        match convention {
            // Misère nimbers of parts do not add.
            Convention::Misere => self.push(at),
            Convention::Normal if uses_theorems => game.reduce(at, self),
            Convention::Normal => game.split(at, self),
        }
        self.take_nim_heap()
    }

    /// The nim-sum of the Nim heaps added since the last call.
    #[inline]
    pub(crate) fn take_nim_heap(&mut self) -> u64 {
        std::mem::take(&mut self.nim_heap)
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.list.len()
    }

    /// Takes the last part, unless only `base` are left.
    #[inline]
    pub(crate) fn pop_above(&mut self, base: usize) -> Option<P> {
        if self.list.len() > base { self.list.pop() } else { None }
    }

    pub(crate) fn into_vec(self) -> Vec<P> {
        self.list
    }
}

impl<P> Extend<P> for Parts<P> {
    #[inline]
    fn extend<I: IntoIterator<Item = P>>(&mut self, parts: I) {
        self.list.extend(parts);
    }
}
