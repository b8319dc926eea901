//! The table that threads share: when it grows, and when it forgets.

use std::hash::Hash;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard};

use super::slots::Slots;
use super::{Fact, TABLE};
use crate::budget::{Charge, Meter};
use crate::{Error, ErrorKind, Result};

const FIRST_CAPACITY: usize = 128;
/// From here on the array grows by eighths, so that little of it is ever idle.
const DOUBLING_LIMIT: usize = 1 << 16;

/// Facts by key. Each thread holds the read lock throughout, and so pays nothing to look a key up;
/// all of them step aside while one makes room.
pub(crate) struct SharedTable<K> {
    slots: RwLock<Slots<K>>,
    /// Entries, and room that handles have reserved for more.
    taken: AtomicUsize,
    is_resizing: AtomicBool,
    refills: AtomicU64,
    owned: Mutex<Charge>,
}

impl<K: Clone + Eq + Hash> SharedTable<K> {
    pub fn new(meter: &Meter) -> Result<Self> {
        Ok(Self {
            slots: RwLock::new(Slots::new(FIRST_CAPACITY, meter)?),
            taken: AtomicUsize::new(0),
            is_resizing: AtomicBool::new(false),
            refills: AtomicU64::new(0),
            owned: Mutex::new(meter.charge()),
        })
    }

    /// Starts the count of refills afresh.
    pub fn begin_search(&mut self) {
        *self.refills.get_mut() = 0;
    }

    /// One thread's access.
    pub fn handle<'a>(&'a self, meter: &'a Meter) -> TableHandle<'a, K> {
        TableHandle { table: self, slots: Some(self.read()), room: 0, meter }
    }

    fn read(&self) -> RwLockReadGuard<'_, Slots<K>> {
        while self.is_resizing.load(Acquire) {
            std::thread::yield_now();
        }
        self.slots.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Grows the array as far as the budget goes, leaving some for stacks, and after that evicts.
    fn make_room(&self, meter: &Meter) -> Result<()> {
        let mut slots = self.slots.write().unwrap_or_else(PoisonError::into_inner);
        let capacity = slots.capacity();
        let spare = meter.memory_free().saturating_sub(meter.memory_limit() / 8);
        let wanted = if capacity < DOUBLING_LIMIT { capacity } else { capacity / 8 };
        let added = (spare / Slots::<K>::SLOT_BYTES).min(wanted as u64) as usize;
        if added >= capacity / 8 {
            return slots.grow(capacity + added);
        }
        // Keys that own memory stay, as what they were charged is not kept key by key.
        let allowed = if std::mem::needs_drop::<K>() { 0 } else { meter.refills() };
        if self.refills.fetch_add(1, Relaxed) >= allowed {
            let message = format!("{TABLE} has filled the memory budget, with {allowed} refills");
            return Err(Error::new(ErrorKind::OutOfMemory, message));
        }
        self.taken.store(slots.evict(), Relaxed);
        meter.check()
    }
}

/// A thread's hold on a [`SharedTable`]. Others may be waiting for it to call `put` or to drop.
pub(crate) struct TableHandle<'a, K> {
    table: &'a SharedTable<K>,
    /// `None` only inside `step_aside`.
    slots: Option<RwLockReadGuard<'a, Slots<K>>>,
    /// New keys that may be added before the shared count is touched again.
    room: usize,
    meter: &'a Meter,
}

impl<K: Clone + Eq + Hash> TableHandle<'_, K> {
    #[inline]
    fn slots(&self) -> &Slots<K> {
        self.slots.as_ref().expect("the lock is held between resizes")
    }

    #[inline]
    pub fn hash(&self, key: &K) -> u64 {
        self.slots().hash(key)
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        self.slots().prefetch(hash);
    }

    #[inline]
    pub fn get(&self, key: &K, hash: u64) -> Fact {
        self.slots().get(key, hash)
    }

    /// Merges in a fact. `owned_bytes` is what the key owns on the heap.
    #[inline]
    pub fn put(&mut self, key: &K, hash: u64, fact: Fact, owned_bytes: usize) -> Result<()> {
        while self.room == 0 || self.table.is_resizing.load(Relaxed) {
            self.reserve()?;
        }
        if self.slots().put(key, hash, fact) {
            self.room -= 1;
            if owned_bytes > 0 {
                let mut owned = self.table.owned.lock().unwrap_or_else(PoisonError::into_inner);
                owned.add(owned_bytes, TABLE)?;
            }
        }
        Ok(())
    }

    #[cold]
    fn reserve(&mut self) -> Result<()> {
        let SharedTable { taken, is_resizing, .. } = self.table;
        if is_resizing.load(Acquire) {
            return self.step_aside(false);
        }
        let capacity = self.slots().capacity();
        let batch = (capacity / 1024).clamp(1, 256);
        let fits = |count: usize| Some(count + batch).filter(|&count| count <= capacity / 10 * 7);
        if taken.fetch_update(Relaxed, Relaxed, fits).is_ok() {
            self.room += batch;
            return Ok(());
        }
        self.step_aside(!is_resizing.swap(true, Acquire))
    }

    fn step_aside(&mut self, to_resize: bool) -> Result<()> {
        self.table.taken.fetch_sub(std::mem::take(&mut self.room), Relaxed);
        self.slots = None;
        let mut result = Ok(());
        if to_resize {
            let _reopen = Reopen(&self.table.is_resizing);
            result = self.table.make_room(self.meter);
        }
        self.slots = Some(self.table.read());
        result
    }
}

impl<K> Drop for TableHandle<'_, K> {
    fn drop(&mut self) {
        self.table.taken.fetch_sub(self.room, Relaxed);
    }
}

/// Lets the waiting threads go on, even if a user's `Hash` panics during a resize.
struct Reopen<'a>(&'a AtomicBool);

impl Drop for Reopen<'_> {
    fn drop(&mut self) {
        self.0.store(false, Release);
    }
}
