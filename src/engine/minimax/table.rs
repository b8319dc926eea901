//! What is known about the values of positions.

use std::hash::Hash;
use std::ops::RangeInclusive;

use crate::budget::Meter;
use crate::budget::MeteredMap;
use crate::{Known, Result, Score};

/// A stretch of scores, whose ends may be infinite.
#[derive(Clone, Debug)]
pub(crate) struct Window {
    pub low: Score,
    pub high: Score,
}

impl Window {
    pub const ALL: Self = Self { low: Score::BELOW_ALL, high: Score::ABOVE_ALL };

    /// The extreme words stand for open ends.
    #[inline]
    pub fn of(range: RangeInclusive<i64>) -> Self {
        Self::between(*range.start(), *range.end(), i64::MIN..=i64::MAX)
    }

    #[inline]
    fn between(low: i64, high: i64, open: RangeInclusive<i64>) -> Self {
        Self {
            low: if low == *open.start() { Score::BELOW_ALL } else { low.into() },
            high: if high == *open.end() { Score::ABOVE_ALL } else { high.into() },
        }
    }

    /// The bounds that a checkpoint gives, if that is what it gives.
    pub fn from_known(known: Known) -> Option<Self> {
        let Known::Score { at_least, at_most } = known else { return None };
        Some(Self {
            low: at_least.unwrap_or(Score::BELOW_ALL),
            high: at_most.unwrap_or(Score::ABOVE_ALL),
        })
    }

    pub fn to_known(&self) -> Known {
        let [at_least, at_most] =
            [&self.low, &self.high].map(|end| end.is_finite().then(|| end.clone()));
        Known::Score { at_least, at_most }
    }

    /// From one point below `score` to one above.
    pub fn around(score: &Score) -> Self {
        Self { low: score - &1.into(), high: score + &1.into() }
    }

    /// This window as it looks once `gained` has been scored.
    #[inline]
    pub fn after(&self, gained: &Score) -> Self {
        Self { low: &self.low - gained, high: &self.high - gained }
    }

    #[inline]
    pub fn within(self, other: &Self) -> Self {
        Self { low: self.low.max(other.low.clone()), high: self.high.min(other.high.clone()) }
    }

    /// Takes these as bounds on a value, and gives one that makes a search in `window` needless.
    #[inline]
    pub fn settles(&self, window: &Self) -> Option<Score> {
        if self.low >= window.high || self.low >= self.high {
            return Some(self.low.clone());
        }
        (self.high <= window.low).then(|| self.high.clone())
    }
}

/// The results of the searches of one position.
#[derive(Clone, Debug)]
pub(super) struct Record {
    pub bounds: Window,
    /// The index of the move that was best last time.
    pub favorite: u16,
    pub searches: u16,
}

#[derive(Clone, Copy)]
struct Narrow {
    low: i16,
    high: i16,
    favorite: u16,
    searches: u16,
}

/// Records take eight bytes while their bounds are small integers.
pub(super) struct Table<P> {
    narrow: MeteredMap<P, Narrow>,
    /// Overrides `narrow`. Most games never need it.
    wide: Option<MeteredMap<P, Record>>,
    /// Whether it has learnt what the journal holds.
    pub has_records: bool,
}

impl<P: Eq + Hash> Table<P> {
    pub fn new(meter: &Meter) -> Self {
        Self { narrow: MeteredMap::new(meter), wide: None, has_records: false }
    }

    #[inline]
    fn wide_record(&self, at: &P) -> Option<&Record> {
        self.wide.as_ref()?.get(at)
    }

    #[inline]
    pub fn get(&self, at: &P) -> Option<Record> {
        self.wide_record(at).cloned().or_else(|| {
            let &Narrow { low, high, favorite, searches } = self.narrow.get(at)?;
            let bounds =
                Window::between(low.into(), high.into(), i16::MIN.into()..=i16::MAX.into());
            Some(Record { bounds, favorite, searches })
        })
    }

    #[inline]
    pub fn put(&mut self, at: P, record: Record, owned_bytes: usize, meter: &Meter) -> Result<()> {
        let Record { bounds: Window { low, high }, favorite, searches } = &record;
        match (narrow(low, i16::MIN), narrow(high, i16::MAX)) {
            (Some(low), Some(high)) if self.wide_record(&at).is_none() => {
                let narrow = Narrow { low, high, favorite: *favorite, searches: *searches };
                self.narrow.insert(at, narrow, owned_bytes)
            }
            _ => {
                let owned_bytes = owned_bytes + low.heap_bytes() + high.heap_bytes();
                let wide = self.wide.get_or_insert_with(|| MeteredMap::new(meter));
                wide.insert(at, record, owned_bytes)
            }
        }
    }
}

#[inline]
fn narrow(end: &Score, open: i16) -> Option<i16> {
    if !end.is_finite() {
        return Some(open);
    }
    i16::try_from(end.to_i64()?).ok().filter(|&end| end != open)
}
