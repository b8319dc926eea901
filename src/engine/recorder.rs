//! Which results of a search go into its checkpoint, and when.
//!
//! Writing a position costs about as much as solving it. So while a search runs, only its costliest
//! results are written. If the budget can stop it, the others wait in a backlog, which is written
//! only if it does.

use super::journal::Journal;
use super::table::Fact;
use super::theory::{Entry, Stakes, Theory, write_one};
use crate::budget::{Charge, Meter, MeteredVec};
use crate::{Error, ErrorKind, Result, Ruleset};

const WHAT: &str = "the backlog of a checkpoint";
/// The backlog grows only while less than the budget divided by this is in use.
const SHARE: u64 = 2;

pub(crate) struct Recorder<P, T: Stakes> {
    journal: Journal<P>,
    /// Whether a table has yet to learn what the journal holds.
    is_unread: bool,
    backlog: MeteredVec<Entry<P, T>>,
    owned: Charge,
    meter: Meter,
}

impl<P: Clone, T: Stakes> Recorder<P, T> {
    pub fn new(journal: Journal<P>, meter: &Meter) -> Self {
        let (backlog, owned) = (MeteredVec::new(meter, WHAT), meter.charge());
        Self { journal, is_unread: true, backlog, owned, meter: meter.clone() }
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
        if self.meter.can_be_stopped()
            && self.meter.memory_held() < self.meter.memory_limit() / SHARE
            && self.owned.add(game.heap_bytes(at) + fact.overflow_bytes(), WHAT).is_ok()
        {
            // A backlog that finds no room only costs a later run some time.
            self.backlog.push((at.clone(), tag, fact.clone())).ok();
        }
        Ok(())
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
