//! A vector that asks the budget before it grows.

use std::ops::{Deref, DerefMut};

use super::meter::refused;
use super::{Charge, Meter};
use crate::Result;

/// Writing this much fresh memory takes about a hundredth of a second.
const BYTES_PER_CHECK: usize = 8 << 20;

/// A `Vec` whose capacity is charged to a budget. What its items own on the heap is not.
///
/// It dereferences to a slice. Each method that adds items fails, and adds nothing, if the budget has no room.
///
/// ```
/// use grundy::plan::{Meter, MeteredVec};
/// use grundy::{Budget, ErrorKind};
///
/// let meter = Meter::new(&Budget::new().memory(1 << 20));
/// let mut nimbers = MeteredVec::filled(&meter, "the table", 1000, 0u8)?;
/// nimbers.push(1)?;
/// assert_eq!(nimbers.extend_with(1 << 30, 0).unwrap_err().kind(), ErrorKind::OutOfMemory);
/// assert_eq!(nimbers.len(), 1001);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Debug)]
pub struct MeteredVec<T> {
    items: Vec<T>,
    charge: Charge,
    what: &'static str,
}

impl<T> MeteredVec<T> {
    /// `what` names the vector in a budget error, as in "the search stack".
    pub fn new(meter: &Meter, what: &'static str) -> Self {
        Self { items: Vec::new(), charge: meter.charge(), what }
    }

    /// `len` copies of `item`, refused before anything is allocated if they do not fit.
    pub fn filled(meter: &Meter, what: &'static str, len: u64, item: T) -> Result<Self>
    where
        T: Clone,
    {
        let mut vec = Self::new(meter, what);
        vec.reserve_total(len)?;
        vec.fill_up_to(len as usize, |items, len| items.resize(len, item.clone()))?;
        Ok(vec)
    }

    /// Makes room for exactly `capacity` items in all.
    #[inline(never)]
    pub fn reserve_total(&mut self, capacity: u64) -> Result<()> {
        if capacity <= self.items.capacity() as u64 {
            return Ok(());
        }
        self.charge.set(capacity.saturating_mul(size_of::<T>() as u64), self.what)?;
        match self.items.try_reserve_exact(capacity as usize - self.items.len()) {
            Ok(()) => Ok(()),
            Err(_) => Err(refused(self.what)),
        }
    }

    /// Makes room for `ample` items in all, or for `tight` when that is all the budget allows.
    #[cold]
    #[inline(never)]
    fn reserve_either(&mut self, ample: u64, tight: u64) -> Result<()> {
        if self.reserve_total(ample).is_ok() { Ok(()) } else { self.reserve_total(tight) }
    }

    /// Truncates, or adds the items that `item` makes.
    pub fn resize_with(&mut self, len: u64, mut item: impl FnMut() -> T) -> Result<()> {
        self.reserve_total(len)?;
        self.fill_up_to(len as usize, |items, len| items.resize_with(len, &mut item))
    }

    /// Resizes within the capacity, looking at the clock on the way. On an error nothing is added.
    #[inline]
    fn fill_up_to(&mut self, len: usize, mut resize: impl FnMut(&mut Vec<T>, usize)) -> Result<()> {
        let (before, step) = (self.items.len(), BYTES_PER_CHECK.div_ceil(size_of::<T>().max(1)));
        loop {
            let next = len.min(self.items.len() + step);
            resize(&mut self.items, next);
            if next == len {
                return Ok(());
            }
            self.charge.meter().check().inspect_err(|_| self.items.truncate(before))?;
        }
    }

    /// Adds an item at the end.
    #[inline]
    pub fn push(&mut self, item: T) -> Result<()> {
        if self.is_full() {
            self.grow()?;
        }
        self.items.push(item);
        Ok(())
    }

    /// Adds `count` copies of an item, growing as `push` does.
    #[inline]
    pub fn extend_with(&mut self, count: usize, item: T) -> Result<()>
    where
        T: Clone,
    {
        let len = self.items.len().saturating_add(count);
        if len > self.items.capacity() {
            let with_room = |share| (len as u64).saturating_add(self.items.len() as u64 / share);
            self.reserve_either(with_room(1), with_room(8))?;
        }
        self.fill_up_to(len, |items, len| items.resize(len, item.clone()))
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.items.len() == self.items.capacity()
    }

    /// Doubles the capacity, or adds an eighth when that is all the budget allows.
    #[cold]
    pub(crate) fn grow(&mut self) -> Result<()> {
        let len = self.items.len() as u64;
        self.reserve_either((2 * len).max(16), len + len / 8 + 1)
    }

    /// Takes the last item.
    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    /// Keeps the first `len` items, and the room for the others.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }

    pub(crate) fn retain(&mut self, is_kept: impl FnMut(&T) -> bool) {
        self.items.retain(is_kept);
    }

    /// Truncates, and gives the memory back.
    pub(crate) fn shrink_to(&mut self, len: usize) {
        self.items.truncate(len);
        self.items.shrink_to_fit();
        // A smaller charge is never refused.
        self.charge.set((self.items.capacity() * size_of::<T>()) as u64, self.what).ok();
    }

    /// Gives the charge back, for a vector that will not grow again.
    pub(crate) fn end_charge(&mut self) {
        self.charge = self.charge.meter().charge();
    }

    /// Hands out the items, which stay charged until the iterator is dropped.
    pub(crate) fn drain(self) -> impl Iterator<Item = T> {
        let charge = self.charge;
        self.items.into_iter().inspect(move |_| {
            let _held = &charge;
        })
    }

    /// Hands the items to the caller, and ends their charge.
    pub fn into_vec(self) -> Vec<T> {
        self.items
    }
}

impl<T> Deref for MeteredVec<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for MeteredVec<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Budget, ErrorKind};

    #[test]
    fn a_long_fill_is_stopped_and_adds_nothing() {
        let meter = Meter::new(&Budget::new().time(std::time::Duration::ZERO));
        let mut vec = MeteredVec::filled(&meter, "a table", 10, 0u64).unwrap();
        let error = vec.extend_with(BYTES_PER_CHECK, 0).unwrap_err();
        assert_eq!((error.kind(), vec.len()), (ErrorKind::OutOfTime, 10));
    }
}
