//! An open-addressing array that threads read and fill without locks.

use std::sync::OnceLock;

use super::key::{Key, Stamp};
use super::{Fact, TABLE};
use crate::Result;
use crate::budget::{Meter, MeteredVec};
use crate::engine::journal::Cost;

struct Slot<K: Key, F: Fact> {
    key: OnceLock<K>,
    stamp: K::Stamp,
    fact: F::Cell,
}

impl<K: Key, F: Fact> Default for Slot<K, F> {
    fn default() -> Self {
        Self { key: OnceLock::new(), stamp: Default::default(), fact: Default::default() }
    }
}

impl<K: Key, F: Fact> Slot<K, F> {
    fn is_empty(&self) -> bool {
        self.key.get().is_none()
    }

    #[inline]
    fn may_have(&self, hash: u64) -> bool {
        self.stamp.get().is_none_or(|stamp| stamp == hash)
    }

    fn hash(&self) -> Option<u64> {
        self.key.get().map(|key| self.stamp.get().unwrap_or_else(|| key.hash()))
    }
}

/// The first place to look. Scaling, unlike masking, allows any capacity and keeps the order of
/// keys when the capacity changes.
#[inline]
fn home(hash: u64, capacity: usize) -> usize {
    ((u128::from(hash) * capacity as u128) >> 64) as usize
}

#[inline]
fn after(index: usize, capacity: usize) -> usize {
    if index + 1 == capacity { 0 } else { index + 1 }
}

/// Moves an entry to the first empty slot from its home on.
fn place<K: Key, F: Fact>(slots: &mut [Slot<K, F>], slot: Slot<K, F>) {
    let Some(hash) = slot.hash() else { return };
    let mut index = home(hash, slots.len());
    while !slots[index].is_empty() {
        index = after(index, slots.len());
    }
    slots[index] = slot;
}

/// Linear probing. A key is written once, and its fact only ever gains, so a reader that races with
/// a writer sees less, and never anything false. The owner must keep some slot empty.
pub(super) struct Slots<K: Key, F: Fact> {
    slots: MeteredVec<Slot<K, F>>,
    overflow: F::Overflow,
}

impl<K: Key, F: Fact> Slots<K, F> {
    pub const SLOT_BYTES: u64 = size_of::<Slot<K, F>>() as u64;

    pub fn new(capacity: usize, meter: &Meter) -> Result<Self> {
        let mut slots = MeteredVec::new(meter, TABLE);
        slots.resize_with(capacity as u64, Slot::default)?;
        Ok(Self { slots, overflow: Default::default() })
    }

    #[inline]
    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    /// Starts to fetch the place of a key into the cache.
    #[inline]
    pub fn prefetch(&self, hash: u64) {
        let place = self.slots.as_ptr().wrapping_add(home(hash, self.capacity()));
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code)]
        // SAFETY: a prefetch is a hint that reads nothing, and SSE is part of x86-64.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(place.cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = place;
    }

    #[inline]
    pub fn get(&self, hash: u64, is_wanted: impl Fn(&K) -> bool) -> Option<F> {
        let mut index = home(hash, self.capacity());
        loop {
            let slot = &self.slots[index];
            let key = slot.key.get()?;
            if slot.may_have(hash) && is_wanted(key) {
                return Some(F::load(&slot.fact, &self.overflow));
            }
            index = after(index, self.capacity());
        }
    }

    /// Merges `fact` into what is known, and says whether the key is new.
    #[inline]
    pub fn put(&self, key: K, hash: u64, fact: &F) -> bool {
        let (mut index, mut key) = (home(hash, self.capacity()), Some(key));
        loop {
            let slot = &self.slots[index];
            let found = slot.key.get_or_init(|| {
                slot.stamp.set(hash);
                key.take().expect("the search ends where the key goes in")
            });
            if key.as_ref().is_none_or(|key| slot.may_have(hash) && found == key) {
                fact.merge_into(&slot.fact, &self.overflow);
                return key.is_none();
            }
            index = after(index, self.capacity());
        }
    }

    /// Grows in place, so that the old and the new array never take memory side by side.
    pub fn grow(&mut self, capacity: usize) -> Result<()> {
        let old_capacity = self.capacity();
        self.slots.resize_with(capacity as u64, Slot::default)?;
        // From the top down nearly every entry moves up, into the part that is already in order.
        let mut stragglers = Vec::new();
        for index in (0..old_capacity).rev() {
            let Some(hash) = self.slots[index].hash() else { continue };
            let (slot, home) = (std::mem::take(&mut self.slots[index]), home(hash, capacity));
            match self.slots[home..].iter_mut().find(|place| place.is_empty()) {
                Some(place) if home >= index => *place = slot,
                _ => stragglers.push(slot),
            }
        }
        stragglers.into_iter().for_each(|slot| place(&mut self.slots, slot));
        Ok(())
    }

    /// Shrinks in place. The entries must fit among the slots that go, as well as those that stay.
    pub fn shrink(&mut self, capacity: usize) {
        let mut start = self.capacity();
        for index in (0..self.capacity()).rev() {
            if !self.slots[index].is_empty() {
                start -= 1;
                self.slots.swap(index, start);
            }
        }
        let (kept, dropped) = self.slots.split_at_mut(capacity);
        dropped.iter_mut().for_each(|slot| place(kept, std::mem::take(slot)));
        self.slots.shrink_to(capacity);
    }

    /// Drops the cheaper half of the entries. Returns how many are left, and the bytes that they own.
    pub fn evict(&mut self, key_bytes: &dyn Fn(&K) -> usize) -> (usize, u64) {
        let mut counts = [0; Cost::LEVELS];
        for slot in self.slots.iter().filter(|slot| !slot.is_empty()) {
            counts[usize::from(F::load(&slot.fact, &self.overflow).cost().level())] += 1;
        }
        // All levels below the border go, and `quota` entries of the border level.
        let len: usize = counts.iter().sum();
        let (mut border, mut quota) = (0, len.div_ceil(2));
        while counts[border] < quota {
            quota -= counts[border];
            border += 1;
        }
        // Starting at a gap, each survivor can only move back into the part already swept.
        let mut index = self.slots.iter().position(Slot::is_empty).unwrap_or(0);
        let (mut owed, mut bytes) = (0, 0);
        for _ in 0..self.capacity() {
            index = after(index, self.capacity());
            let slot = std::mem::take(&mut self.slots[index]);
            let Some(key) = slot.key.get() else { continue };
            let fact = F::load(&slot.fact, &self.overflow);
            let level = usize::from(fact.cost().level());
            // The border level is thinned evenly, lest one end of the array stay crowded.
            owed += if level == border { quota } else { 0 };
            if level < border || owed >= counts[border] {
                owed %= counts[border];
                F::release(&slot.fact, &self.overflow);
            } else {
                bytes += (key_bytes(key) + fact.overflow_bytes()) as u64;
                place(&mut self.slots, slot);
            }
        }
        (len / 2, bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;
    use crate::engine::table::{PackedKey, WordFact};

    #[test]
    fn resizing_keeps_every_entry_and_eviction_keeps_the_costly_half() {
        let mut slots = Slots::new(1000, &Meter::new(&Budget::new())).unwrap();
        let fact = |n: u64| {
            let mut fact = WordFact::exactly(n).unwrap();
            fact.raise_cost(Cost((n % 3) as u8));
            fact
        };
        let key = |n: u64| PackedKey(n, ());
        assert!((0..900).all(|n| slots.put(key(n), key(n).hash(), &fact(n))));
        slots.grow(1300).unwrap();
        let is_kept = |slots: &Slots<_, _>, n| {
            slots.get(key(n).hash(), |found| *found == key(n)) == Some(fact(n))
        };
        assert!((0..900).all(|n| is_kept(&slots, n)));
        assert_eq!(slots.evict(&|_| 2), (450, 900));
        slots.shrink(800);
        let kept = |level| (level..900).step_by(3).filter(|&n| is_kept(&slots, n)).count();
        assert_eq!([kept(0), kept(1), kept(2)], [0, 150, 300]);
    }
}
