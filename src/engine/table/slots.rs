//! An open-addressing array that threads read and fill without locks.

use std::hash::{BuildHasher, Hash};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use foldhash::fast::FixedState;

use super::{Fact, TABLE};
use crate::Result;
use crate::budget::{Meter, MeteredVec};

struct Slot<K> {
    key: OnceLock<K>,
    fact: AtomicU32,
}

impl<K> Slot<K> {
    fn empty() -> Self {
        Self { key: OnceLock::new(), fact: AtomicU32::new(Fact::UNKNOWN.0) }
    }

    fn take(&mut self) -> Self {
        std::mem::replace(self, Self::empty())
    }

    fn fact(&self) -> Fact {
        Fact(self.fact.load(Relaxed))
    }
}

/// Linear probing. A key is written once, and its fact only ever gains, so a reader that races with
/// a writer sees less, and never anything false. The owner must keep some slot empty.
pub(super) struct Slots<K> {
    slots: MeteredVec<Slot<K>>,
    /// A fixed seed, as what is evicted decides whether a search fits its budget.
    hasher: FixedState,
}

impl<K: Eq + Hash> Slots<K> {
    pub const SLOT_BYTES: u64 = size_of::<Slot<K>>() as u64;

    pub fn new(capacity: usize, meter: &Meter) -> Result<Self> {
        let mut slots = MeteredVec::new(meter, TABLE);
        slots.resize_with(capacity as u64, Slot::empty)?;
        Ok(Self { slots, hasher: FixedState::default() })
    }

    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub fn hash(&self, key: &K) -> u64 {
        self.hasher.hash_one(key)
    }

    /// Scaling, unlike masking, allows any capacity and keeps the order of keys when it grows.
    #[inline]
    fn home(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.slots.len() as u128) >> 64) as usize
    }

    #[inline]
    fn after(&self, index: usize) -> usize {
        if index + 1 == self.slots.len() { 0 } else { index + 1 }
    }

    /// Starts to fetch the place of a key into the cache.
    #[inline]
    pub fn prefetch(&self, hash: u64) {
        let place = self.slots.as_ptr().wrapping_add(self.home(hash));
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
    pub fn get(&self, key: &K, hash: u64) -> Fact {
        let mut index = self.home(hash);
        loop {
            let slot = &self.slots[index];
            match slot.key.get() {
                None => return Fact::UNKNOWN,
                Some(found) if found == key => return slot.fact(),
                Some(_) => index = self.after(index),
            }
        }
    }

    /// Merges `fact` into what is known, and says whether the key is new.
    #[inline]
    pub fn put(&self, key: &K, hash: u64, fact: Fact) -> bool
    where
        K: Clone,
    {
        let mut index = self.home(hash);
        loop {
            let (slot, mut is_new) = (&self.slots[index], false);
            let found = slot.key.get_or_init(|| {
                is_new = true;
                key.clone()
            });
            if is_new || found == key {
                slot.fact.update(Relaxed, Relaxed, |old| Fact(old).merge(fact).0);
                return is_new;
            }
            index = self.after(index);
        }
    }

    fn home_of(&self, slot: &Slot<K>) -> Option<usize> {
        slot.key.get().map(|key| self.home(self.hash(key)))
    }

    fn place(&mut self, slot: Slot<K>) {
        let Some(mut index) = self.home_of(&slot) else { return };
        while self.slots[index].key.get().is_some() {
            index = self.after(index);
        }
        self.slots[index] = slot;
    }

    /// Grows in place, so that the old and the new array never take memory side by side.
    pub fn grow(&mut self, capacity: usize) -> Result<()> {
        let old_capacity = self.capacity();
        self.slots.resize_with(capacity as u64, Slot::empty)?;
        // From the top down nearly every entry moves up, into the part that is already in order.
        let mut stragglers = Vec::new();
        for index in (0..old_capacity).rev() {
            let Some(home) = self.home_of(&self.slots[index]) else { continue };
            let slot = self.slots[index].take();
            match self.slots[home..].iter_mut().find(|place| place.key.get().is_none()) {
                Some(place) if home >= index => *place = slot,
                _ => stragglers.push(slot),
            }
        }
        stragglers.into_iter().for_each(|slot| self.place(slot));
        Ok(())
    }

    /// Drops the cheaper half of the entries, and returns how many are left.
    pub fn evict(&mut self) -> usize {
        let mut counts = [0; Fact::COST_LEVELS];
        for slot in self.slots.iter().filter(|slot| slot.key.get().is_some()) {
            counts[slot.fact().cost_level()] += 1;
        }
        let len: usize = counts.iter().sum();
        let (mut border, mut quota) = (0, len / 2);
        while counts[border] < quota {
            quota -= counts[border];
            border += 1;
        }
        // Starting at a gap, each survivor can only move back into the part already swept.
        let mut index = self.slots.iter().position(|slot| slot.key.get().is_none()).unwrap_or(0);
        let mut owed = 0;
        for _ in 0..self.capacity() {
            index = self.after(index);
            let slot = self.slots[index].take();
            let level = slot.fact().cost_level();
            if slot.key.get().is_none() || level < border {
                continue;
            }
            // The border level is thinned evenly, lest one end of the array stay crowded.
            owed += if level == border { quota } else { 0 };
            if level == border && owed >= counts[border] {
                owed -= counts[border];
            } else {
                self.place(slot);
            }
        }
        len - len / 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;

    #[test]
    fn growth_keeps_every_entry_and_eviction_keeps_the_costly_half() {
        let mut slots = Slots::<u64>::new(1000, &Meter::new(&Budget::new())).unwrap();
        let fact = |key: u64| Fact::exactly(key).unwrap().costing(1 << (key % 3));
        for key in 0..900 {
            assert!(slots.put(&key, slots.hash(&key), fact(key)));
        }
        slots.grow(1300).unwrap();
        let is_kept = |slots: &Slots<u64>, key| slots.get(&key, slots.hash(&key)) == fact(key);
        assert!((0..900).all(|key| is_kept(&slots, key)));
        assert_eq!(slots.evict(), 450);
        let kept = |level| (level..900).step_by(3).filter(|&key| is_kept(&slots, key)).count();
        assert_eq!([kept(0), kept(1), kept(2)], [0, 150, 300]);
    }
}
