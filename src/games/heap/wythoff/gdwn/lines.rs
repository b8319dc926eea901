//! Which lines of one direction already hold a P-position.

use crate::Result;
use crate::plan::{Meter, MeteredMap, MeteredVec};

pub(super) const WHAT: &str = "the sieve";
/// A longer vector has far more lines than P-positions, so its lines are hashed.
const MAX_DENSE_STEP: u64 = 256;

/// A set of integers near 0, as bits. Each layer above the first marks the full words of the one
/// below, so that any stretch of members is passed in a few steps.
pub(super) struct Layers {
    /// The integer of the first bit: a multiple of 64.
    origin: i64,
    layers: Vec<MeteredVec<u64>>,
}

impl Layers {
    fn new(meter: &Meter) -> Self {
        Self { origin: 0, layers: vec![MeteredVec::new(meter, WHAT)] }
    }

    #[inline]
    fn word(&self, index: i64) -> u64 {
        self.layers[0].get((index - (self.origin >> 6)) as usize).copied().unwrap_or(0)
    }

    #[inline]
    fn insert(&mut self, key: i64, meter: &Meter) -> Result<()> {
        if ((key - self.origin) >> 6) as usize >= self.layers[0].len() {
            self.grow(key, meter)?;
        }
        let mut index = (key - self.origin) as usize;
        for layer in &mut self.layers {
            layer[index / 64] |= 1 << (index % 64);
            index /= 64;
            if layer[index] != u64::MAX {
                break;
            }
        }
        Ok(())
    }

    /// Makes room for `key`, and on that side for half as many words again as there are.
    #[cold]
    fn grow(&mut self, key: i64, meter: &Meter) -> Result<()> {
        let (len, index) = (self.layers[0].len(), (key - self.origin) >> 6);
        let before = if index < 0 { index.unsigned_abs() as usize + len / 2 } else { 0 };
        let new_len = if index < 0 { before + len } else { index as usize + 1 + len / 2 };
        self.layers.truncate(1);
        self.layers[0].resize_with(new_len as u64, || 0)?;
        self.layers[0].rotate_right(before);
        self.origin -= 64 * before as i64;
        while let Some(below) = self.layers.last().filter(|below| below.len() > 1) {
            let mut layer = MeteredVec::filled(meter, WHAT, below.len().div_ceil(64) as u64, 0)?;
            for (index, &word) in below.iter().enumerate() {
                layer[index / 64] |= u64::from(word == u64::MAX) << (index % 64);
            }
            self.layers.push(layer);
        }
        Ok(())
    }

    /// The least integer from `key` on that is not in the set.
    #[inline]
    fn next_free(&self, key: i64) -> i64 {
        let Ok(mut index) = usize::try_from(key - self.origin) else { return key };
        let word = |level: usize, index: usize| {
            self.layers.get(level).and_then(|layer| layer.get(index)).copied().unwrap_or(0)
        };
        let mut level = 0;
        loop {
            let free = !word(level, index / 64) >> (index % 64);
            if free != 0 {
                index += free.trailing_zeros() as usize;
                break;
            }
            (level, index) = (level + 1, index / 64 + 1);
        }
        for level in (0..level).rev() {
            index = 64 * index + word(level, index).trailing_ones() as usize;
        }
        self.origin + index as i64
    }
}

enum Store {
    /// One set for each residue.
    Dense(Vec<Layers>),
    /// Words, by residue and by key over 64.
    Hashed(MeteredMap<(u64, i128), u64>),
}

/// The lines along `(p, q)`, with `p > 0`. That of `(x, y)` has the residue `x mod p` and the key
/// `y - q ⌊x/p⌋`.
pub(super) struct Lines {
    p: u64,
    q: u64,
    store: Store,
    /// Of the column being searched.
    residue: u64,
    drop: i128,
}

impl Lines {
    pub fn new([p, q]: [u64; 2], meter: &Meter) -> Self {
        let store = match p.max(q) {
            ..=MAX_DENSE_STEP => Store::Dense((0..p).map(|_| Layers::new(meter)).collect()),
            _ => Store::Hashed(MeteredMap::new(meter)),
        };
        Self { p, q, store, residue: 0, drop: 0 }
    }

    /// Chooses the column to which the other methods refer.
    #[inline]
    pub fn go_to(&mut self, x: u64) {
        let (steps, residue) = if self.p == 1 { (x, 0) } else { (x / self.p, x % self.p) };
        (self.residue, self.drop) = (residue, i128::from(self.q) * i128::from(steps));
    }

    #[inline]
    pub fn mark(&mut self, y: u64, meter: &Meter) -> Result<()> {
        let key = i128::from(y) - self.drop;
        match &mut self.store {
            // Such a line stays below the diagonal, where the sieve never looks.
            _ if key < 0 && self.q <= self.p => Ok(()),
            Store::Dense(sets) => sets[self.residue as usize].insert(key as i64, meter),
            Store::Hashed(words) => {
                let place = (self.residue, key >> 6);
                words.insert(place, words.get(&place).unwrap_or(&0) | 1 << (key & 63), 0)
            }
        }
    }

    /// A bit for each of the 64 cells from `y` up, set where the line is taken.
    #[inline]
    pub fn window(&self, y: u64) -> u64 {
        let key = i128::from(y) - self.drop;
        let word = |index: i128| match &self.store {
            Store::Dense(sets) => sets[self.residue as usize].word(index as i64),
            Store::Hashed(words) => words.get(&(self.residue, index)).copied().unwrap_or(0),
        };
        ((u128::from(word((key >> 6) + 1)) << 64 | u128::from(word(key >> 6))) >> (key & 63)) as u64
    }

    /// A cell from `y` up, with none on a free line before it.
    #[inline]
    pub fn skip(&self, y: u64) -> u64 {
        let (Store::Dense(sets), drop) = (&self.store, self.drop as i64) else { return y };
        (sets[self.residue as usize].next_free(y as i64 - drop) + drop) as u64
    }
}
