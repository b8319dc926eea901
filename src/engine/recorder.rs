//! Which results of a search go into its checkpoint, and when.
//!
//! Writing a position costs about as much as solving it. So while a search runs, only its costliest
//! results are written. If the budget can stop it, the others wait in a backlog, which is written
//! only if it does.

use super::journal::{Cost, Journal};
use super::table::Fact;
use super::theory::{Entry, Stakes, Theory, write_one};
use crate::budget::{Charge, Meter, MeteredVec};
use crate::{Error, ErrorKind, Result, Ruleset};

const WHAT: &str = "the backlog of a checkpoint";
/// The backlog holds at most the budget divided by this, as the table needs the memory more.
const SHARE: u64 = 8;

pub(crate) struct Recorder<P, T: Stakes> {
    journal: Journal<P>,
    /// Whether a table has yet to learn what the journal holds.
    is_unread: bool,
    backlog: MeteredVec<Entry<P, T>>,
    /// What is cheaper than this has had to leave the backlog.
    least_cost: Cost,
    owned: Charge,
    meter: Meter,
}

impl<P: Clone, T: Stakes> Recorder<P, T> {
    pub fn new(journal: Journal<P>, meter: &Meter) -> Self {
        let (backlog, owned) = (MeteredVec::new(meter, WHAT), meter.charge());
        Self { journal, is_unread: true, backlog, least_cost: Cost(0), owned, meter: meter.clone() }
    }

    pub fn journal(&self) -> &Journal<P> {
        &self.journal
    }

    /// Begins to record, or goes on with another translation of the same checkpoint.
    #[inline(never)]
    pub fn attach(recorder: &mut Option<Self>, journal: Journal<P>, meter: &Meter) {
        match recorder {
            Some(recorder) => recorder.journal = journal,
            None => *recorder = Some(Self::new(journal, meter)),
        }
    }

    /// The journal, the first time that this is called.
    pub fn take_unread(&mut self) -> Option<Journal<P>> {
        std::mem::take(&mut self.is_unread).then(|| self.journal.clone())
    }

    #[inline(never)]
    pub fn record<R>(
        &mut self,
        game: &R,
        theory: &mut T,
        at: &P,
        tag: T::Tag,
        fact: &T::Fact,
    ) -> Result<()>
    where
        R: Ruleset<Position = P>,
        T: Theory<R>,
    {
        if self.journal.wants(fact.cost()) {
            write_one(theory, &self.journal, at, tag, fact)?;
            self.journal.fingerprint(&T::rules(game));
            return Ok(());
        }
        if self.meter.can_be_stopped() && fact.cost() >= self.least_cost {
            let entry = (at.clone(), tag, fact.clone());
            let bytes = |(at, _, fact): &Entry<P, T>| game.heap_bytes(at) + fact.overflow_bytes();
            let has_room = self.bytes() < self.meter.memory_limit() / SHARE;
            if !(has_room
                && self.owned.add(bytes(&entry), WHAT).is_ok()
                && self.backlog.push(entry).is_ok())
            {
                self.drop_cheapest(&bytes);
            }
        }
        Ok(())
    }

    fn bytes(&self) -> u64 {
        size_of_val(&self.backlog[..]) as u64 + self.owned.bytes()
    }

    /// That only costs a later run some time.
    #[cold]
    fn drop_cheapest(&mut self, bytes: &dyn Fn(&Entry<P, T>) -> usize) {
        self.least_cost.0 += 1;
        let Self { backlog, owned, least_cost, .. } = self;
        backlog.retain(|entry| {
            let is_kept = entry.2.cost() >= *least_cost;
            owned.remove(if is_kept { 0 } else { bytes(entry) });
            is_kept
        });
    }

    /// Writes the backlog if the search has run out of time or was cancelled, and drops it if memory is
    /// short. Returns whether that freed any.
    pub fn stop(&mut self, theory: &mut T, cause: &Error) -> Result<bool> {
        if !cause.is_budget() || self.backlog.is_empty() {
            return Ok(false);
        }
        let backlog = std::mem::replace(&mut self.backlog, MeteredVec::new(&self.meter, WHAT));
        self.owned = self.meter.charge();
        if cause.kind() != ErrorKind::OutOfMemory {
            self.meter.off_the_clock(|| theory.write(&self.journal, &backlog))?;
        }
        Ok(true)
    }
}
