//! A hash map that asks the budget before it grows.

use std::borrow::Borrow;
use std::hash::Hash;
use std::time::{Duration, Instant};

use hashbrown::HashMap;

use super::meter::refused;
use super::{Charge, Meter};
use crate::Result;

const TABLE: &str = "the table of positions";

/// A hash map whose memory is charged to a budget, as the table of a search on one thread.
///
/// It never forgets: when it is full, [`insert`](Self::insert) fails.
///
/// ```
/// use grundy::Budget;
/// use grundy::plan::{Meter, MeteredMap};
///
/// let mut table = MeteredMap::new(&Meter::new(&Budget::new().memory(1 << 16)));
/// table.insert(5u64, 2u8, 0)?;
/// assert_eq!(table.get(&5), Some(&2));
/// assert!((0..1 << 20).try_for_each(|heap| table.insert(heap, 0, 0)).is_err());
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Debug)]
pub struct MeteredMap<K, V> {
    map: HashMap<K, V>,
    buckets: Charge,
    owned: Charge,
    /// How long the entries took to move when it last grew.
    last_growth: Duration,
}

impl<K: Eq + Hash, V> MeteredMap<K, V> {
    /// A map with no entry, which takes no memory yet.
    pub fn new(meter: &Meter) -> Self {
        let (buckets, owned) = (meter.charge(), meter.charge());
        Self { map: HashMap::new(), buckets, owned, last_growth: Duration::ZERO }
    }

    /// The value of a key.
    #[inline]
    pub fn get<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        self.map.get(key)
    }

    /// Sets the value of `key`. `owned_bytes` is what the two own on the heap, charged if the key is new.
    #[inline]
    pub fn insert(&mut self, key: K, value: V, owned_bytes: usize) -> Result<()> {
        if self.map.len() == self.map.capacity() {
            self.grow()?;
        }
        self.owned.add(owned_bytes, TABLE)?;
        if self.map.insert(key, value).is_some() {
            self.owned.remove(owned_bytes);
        }
        Ok(())
    }

    pub(crate) fn len(&self) -> usize {
        self.map.len()
    }

    /// How many entries it holds before it grows.
    pub(crate) fn capacity(&self) -> usize {
        self.map.capacity()
    }

    /// The entries, in no fixed order.
    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        self.map.iter()
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (&K, &mut V)> {
        self.map.iter_mut()
    }

    /// Forgets every entry, and keeps the room for them.
    pub fn clear(&mut self) {
        self.map.clear();
        self.owned.remove(usize::MAX);
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        // The old buckets live beside twice as many new ones while the entries move.
        self.buckets.set(3 * self.map.allocation_size() as u64, TABLE)?;
        let started = Instant::now();
        let grown = (self.buckets.meter().check_time_for(2 * self.last_growth))
            .and_then(|()| self.map.try_reserve(1).map_err(|_| refused(TABLE)));
        self.last_growth = started.elapsed();
        self.buckets.set(self.map.allocation_size() as u64, TABLE).and(grown)
    }
}
