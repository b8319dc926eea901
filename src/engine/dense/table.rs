//! One value for each rank, in cells that are as narrow as the values allow.
//!
//! Cells are atomic so that threads may share them. Relaxed loads and stores cost what plain ones
//! do, and the wavefront orders them.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64, Ordering::Relaxed};

use super::SlabSink;
use super::wavefront::{Halt, Wavefront};
use crate::budget::{Meter, MeteredVec};
use crate::engine::Context;
use crate::engine::journal::{Column, StoredTable};
use crate::{Convention, Error, Result};

/// What a table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Outcome,
    Nimber,
    Remoteness,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Outcome => "the table of outcomes",
            Self::Nimber => "the table of nimbers",
            Self::Remoteness => "the table of remoteness",
        }
    }

    pub fn column(self) -> Column {
        match self {
            Self::Outcome => Column::Outcomes,
            Self::Nimber => Column::Nimbers,
            Self::Remoteness => Column::Remoteness,
        }
    }

    /// The least that a table of `size` positions takes. `u64::MAX` stands for anything larger.
    pub fn bytes(self, size: u64) -> u64 {
        if self == Self::Outcome && size < u64::MAX { 8 * bit_words(size) } else { size }
    }

    pub fn check_room(self, size: u64, meter: &Meter) -> Result<()> {
        meter.charge().set(self.bytes(size), self.name())
    }
}

/// There is a spare word, so that 64 bits can be read from any rank.
fn bit_words(size: u64) -> u64 {
    size / 64 + 2
}

enum Store {
    Bits(MeteredVec<AtomicU64>),
    Bytes(MeteredVec<AtomicU8>),
    Shorts(MeteredVec<AtomicU16>),
    Ints(MeteredVec<AtomicU32>),
}

/// A view of the cells. In `Bits`, a set bit is a P-position.
#[derive(Clone, Copy)]
pub(super) enum Cells<'a> {
    Bits(&'a [AtomicU64]),
    Bytes(&'a [AtomicU8]),
    Shorts(&'a [AtomicU16]),
    Ints(&'a [AtomicU32]),
}

impl Cells<'_> {
    /// An outcome reads as 0 for P and 1 for N.
    #[inline]
    pub fn get(self, rank: u64) -> u32 {
        let index = rank as usize;
        match self {
            Self::Bits(words) => {
                (!words[(rank / 64) as usize].load(Relaxed) >> (rank % 64)) as u32 & 1
            }
            Self::Bytes(cells) => cells[index].load(Relaxed).into(),
            Self::Shorts(cells) => cells[index].load(Relaxed).into(),
            Self::Ints(cells) => cells[index].load(Relaxed),
        }
    }

    /// Stores a number, if it fits.
    #[inline]
    pub fn set(self, rank: u64, value: u64) -> Option<()> {
        let index = rank as usize;
        match self {
            Self::Bits(_) => return None,
            Self::Bytes(cells) => cells[index].store(value.try_into().ok()?, Relaxed),
            Self::Shorts(cells) => cells[index].store(value.try_into().ok()?, Relaxed),
            Self::Ints(cells) => cells[index].store(value.try_into().ok()?, Relaxed),
        }
        Some(())
    }
}

pub(super) type SlabEnd<'a> = dyn Fn(u64) -> u64 + Sync + 'a;
pub(super) type Hook<'a> = dyn Fn(Range<u64>, &mut SlabSink<'_>) -> Result<()> + Sync + 'a;

pub(super) struct Table {
    pub kind: Kind,
    pub is_misere: bool,
    pub size: u64,
    /// The start of the first slab that is not complete.
    done: u64,
    store: Store,
    /// What a checkpoint has of the table.
    stored: Option<Mutex<StoredTable>>,
}

fn cells<T>(kind: Kind, len: u64, meter: &Meter, cell: impl Fn(u64) -> T) -> Result<MeteredVec<T>> {
    // Clearing gigabytes takes long enough to need a look at the clock.
    const STEP: u64 = 1 << 22;
    let mut cells = MeteredVec::new(meter, kind.name());
    cells.reserve_total(len)?;
    let mut index = 0;
    while index < len {
        meter.check()?;
        cells.resize_with(len.min(index + STEP), || {
            index += 1;
            cell(index - 1)
        })?;
    }
    Ok(cells)
}

impl Table {
    pub fn new(kind: Kind, size: u64, cx: &Context) -> Result<Self> {
        let store = match kind {
            Kind::Outcome => Store::Bits(cells(kind, bit_words(size), &cx.meter, |_| 0.into())?),
            _ => Store::Bytes(cells(kind, size, &cx.meter, |_| 0.into())?),
        };
        Ok(Self {
            kind,
            is_misere: cx.convention == Convention::Misere,
            size,
            done: 0,
            store,
            stored: None,
        })
    }

    /// Takes over the whole slabs that a checkpoint holds, and keeps it up to date from now on.
    pub fn restore(
        &mut self,
        mut stored: StoredTable,
        slab_end: &SlabEnd<'_>,
        meter: &Meter,
        check: &dyn Fn(&StoredTable, Cells<'_>) -> Result<()>,
    ) -> Result<()> {
        let len = stored.restore(meter, &mut |rank, value| self.put(rank, value, meter))?;
        check(&stored, self.cells())?;
        while self.done < self.size
            && let end = slab_end(self.done).clamp(self.done + 1, self.size)
            && end <= len
        {
            self.done = end;
        }
        self.stored = Some(Mutex::new(stored));
        Ok(())
    }

    fn put(&mut self, rank: u64, value: u32, meter: &Meter) -> Result<()> {
        if rank >= self.size {
            return Err(Error::invalid_input("the checkpoint holds more ranks than the game has"));
        }
        if let Store::Bits(words) = &mut self.store {
            *words[(rank / 64) as usize].get_mut() |= u64::from(value == 0) << (rank % 64);
            return Ok(());
        }
        while self.cells().set(rank, value.into()).is_none() {
            self.widen(meter)?;
        }
        Ok(())
    }

    /// Offers the ranks below `done` to the checkpoint, unless another thread is doing so.
    pub fn record(&self, done: impl FnOnce() -> u64) {
        if let Some(Ok(mut stored)) = self.stored.as_ref().map(Mutex::try_lock) {
            let cells = self.cells();
            stored.extend_to(done(), &|rank| cells.get(rank));
        }
    }

    pub fn cells(&self) -> Cells<'_> {
        match &self.store {
            Store::Bits(words) => Cells::Bits(words),
            Store::Bytes(cells) => Cells::Bytes(cells),
            Store::Shorts(cells) => Cells::Shorts(cells),
            Store::Ints(cells) => Cells::Ints(cells),
        }
    }

    pub fn holds(&self, end: u64) -> bool {
        end <= self.done
    }

    #[inline]
    pub fn get(&self, rank: u64) -> Option<u32> {
        (rank < self.done).then(|| self.cells().get(rank))
    }

    /// Solves every rank below `end`. After an error, the slabs that were finished stay.
    pub fn fill(
        &mut self,
        end: u64,
        slab_end: &SlabEnd<'_>,
        hook: &Hook<'_>,
        meter: &Meter,
    ) -> Result<()> {
        while !self.holds(end) {
            let (done, halt) = Wavefront::run(self, self.done..end, slab_end, hook, meter);
            self.done = done;
            self.record(|| done);
            match halt {
                Some(Halt::TooNarrow) => self.widen(meter)?,
                Some(Halt::Failed(error)) => return Err(error),
                None => {}
            }
        }
        Ok(())
    }

    fn widen(&mut self, meter: &Meter) -> Result<()> {
        let (kind, size, old) = (self.kind, self.size, self.cells());
        self.store = match old {
            Cells::Bytes(_) => {
                Store::Shorts(cells(kind, size, meter, |rank| (old.get(rank) as u16).into())?)
            }
            Cells::Shorts(_) => Store::Ints(cells(kind, size, meter, |rank| old.get(rank).into())?),
            _ => {
                return Err(Error::unsupported(format!("{} holds values below 2^32", kind.name())));
            }
        };
        Ok(())
    }
}
