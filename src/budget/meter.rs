//! The running account of a budget.

use std::fmt::{self, Display};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::Budget;
use crate::{Error, ErrorKind, Result};

/// The most units of work between two looks at the clock. A unit is about one move.
const WORK_PER_CHECK: u64 = 256;
/// Where two looks are further apart than this, moves are slow and the next look comes sooner.
const NANOS_PER_CHECK: u64 = 1_000_000;
/// How far past the time limit a step may be expected to end.
const GRACE: Duration = Duration::from_millis(50);

#[derive(Debug)]
struct Account {
    budget: Budget,
    bytes_held: AtomicU64,
    /// Counted only if the budget limits them.
    steps_taken: AtomicU64,
    opened: Instant,
    /// Nanoseconds from `opened` to the start of the present call.
    call_start: AtomicU64,
}

/// Measures work against a [`Budget`]. Clones share the account; each thread should have its own.
#[derive(Debug)]
pub struct Meter {
    account: Arc<Account>,
    /// Only ever loaded and stored, so it costs no more than a `Cell` and keeps solvers `Sync`.
    work_left: AtomicU64,
    /// What `work_left` was last set to, and when.
    stride: AtomicU64,
    last_check: AtomicU64,
}

impl Meter {
    /// Opens an account and starts its clock, for a method of your own that takes a budget. Within a solver, use
    /// the meter that it lends you.
    ///
    /// ```
    /// # use grundy::{Budget, plan::Meter};
    /// let meter = Meter::new(&Budget::new().steps(1000));
    /// assert!((0..1_000_000).try_for_each(|_| meter.tick(1)).is_err());
    /// ```
    pub fn new(budget: &Budget) -> Self {
        let account = Account {
            budget: budget.clone(),
            bytes_held: AtomicU64::new(budget.held),
            steps_taken: AtomicU64::new(0),
            opened: Instant::now(),
            call_start: AtomicU64::new(0),
        };
        Self::on(Arc::new(account))
    }

    fn on(account: Arc<Account>) -> Self {
        let (work_left, stride, last_check) = Default::default();
        Self { account, work_left, stride, last_check }
    }

    /// Starts the clock again, for a new call on a solver that keeps its tables.
    pub(crate) fn restart(&self) {
        if self.account.budget.time.is_some() {
            self.account.call_start.store(self.nanos_open(), Relaxed);
        }
        self.change_pace();
    }

    /// Forgets how quick the work has been, for what follows may take far longer for each unit.
    pub(crate) fn change_pace(&self) {
        self.stride.store(0, Relaxed);
        self.work_left.store(0, Relaxed);
    }

    /// Runs one public call on a solver's tables. If what earlier calls left there crowds it out
    /// of memory, it runs again on `empty` ones.
    pub(crate) fn call<S, T>(
        &self,
        tables: &mut S,
        empty: impl Fn(&Self) -> S,
        mut question: impl FnMut(&mut S) -> Result<T>,
    ) -> Result<T> {
        self.restart();
        // With little left from earlier calls, empty tables would not help.
        let mut is_crowded =
            self.memory_held() - self.account.budget.held > self.memory_limit() / 16;
        loop {
            match question(tables) {
                Err(error) if is_crowded && error.kind() == ErrorKind::OutOfMemory => {
                    (*tables, is_crowded) = (empty(self), false);
                }
                result => return result,
            }
        }
    }

    /// Runs `work` with the clock stopped and cancellation put off, for all threads.
    pub(crate) fn off_the_clock<T>(&self, work: impl FnOnce() -> T) -> T {
        let _pause = self.pause();
        work()
    }

    /// Stops the clock until the result is dropped.
    pub(crate) fn pause(&self) -> Pause {
        self.account.call_start.fetch_add(Pause::NANOS, Relaxed);
        Pause { meter: self.clone(), since: self.nanos_open() }
    }

    fn nanos_open(&self) -> u64 {
        u64::try_from(self.account.opened.elapsed().as_nanos()).unwrap_or(u64::MAX)
    }

    /// Counts some work, in units of about one move, and now and then looks at the clock and the cancellation flag.
    #[inline]
    pub fn tick(&self, work: u64) -> Result<()> {
        match self.work_left.load(Relaxed).checked_sub(work) {
            Some(left) => {
                self.work_left.store(left, Relaxed);
                Ok(())
            }
            None => self.check_after(work),
        }
    }

    /// Looks at the clock and the cancellation flag now.
    pub fn check(&self) -> Result<()> {
        self.check_after(0)
    }

    /// Runs work that has no way to fail, and unwinds it if the budget is found spent when it calls
    /// the given function. Where panics abort, the work runs to its end.
    #[cfg(any(feature = "graph", feature = "board"))]
    pub(crate) fn interrupt<T>(&self, work: impl FnOnce(&dyn Fn()) -> T) -> Result<T> {
        use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
        let check = || {
            if cfg!(panic = "unwind")
                && let Err(spent) = self.check()
            {
                resume_unwind(Box::new(spent));
            }
        };
        catch_unwind(AssertUnwindSafe(|| work(&check)))
            .map_err(|cause| *cause.downcast().unwrap_or_else(|panic| resume_unwind(panic)))
    }

    /// The work that may be done before the next look, or `None` if there is nothing to look at.
    pub(crate) fn work_until_check(&self) -> Option<u64> {
        Some(self.work_left.load(Relaxed)).filter(|&work| work <= WORK_PER_CHECK)
    }

    #[cold]
    fn check_after(&self, work: u64) -> Result<()> {
        let Account { budget, call_start, steps_taken, .. } = &*self.account;
        let earlier = self.stride.load(Relaxed).saturating_sub(self.work_left.load(Relaxed));
        let work = earlier.saturating_add(work);
        if let Some(watcher) = &budget.watcher {
            watcher.count(work, self.memory_held());
        }
        if let Some(limit) = budget.steps
            && call_start.load(Relaxed) < Pause::NANOS
            && steps_taken.fetch_add(work, Relaxed).saturating_add(work) > limit
        {
            let message = format!("the work takes more than {limit} steps");
            return Err(Error::new(ErrorKind::OutOfTime, message));
        }
        if budget.is_cancelled() && call_start.load(Relaxed) < Pause::NANOS {
            return Err(Error::new(ErrorKind::Cancelled, "the computation was cancelled"));
        }
        let is_limited = budget.time.is_some() || budget.steps.is_some();
        if !is_limited && budget.cancel.is_none() && budget.watcher.is_none() {
            self.work_left.store(u64::MAX, Relaxed);
            return Ok(());
        }
        let now = self.nanos_open();
        if let Some(limit) = budget.time
            && budget.spent + Duration::from_nanos(now.saturating_sub(call_start.load(Relaxed)))
                >= limit
        {
            return Err(out_of_time(limit));
        }
        let is_quick = now.saturating_sub(self.last_check.swap(now, Relaxed)) < NANOS_PER_CHECK;
        let stride =
            if is_quick { WORK_PER_CHECK.min(2 * self.stride.load(Relaxed) + 1) } else { 0 };
        self.stride.store(stride, Relaxed);
        self.work_left.store(stride, Relaxed);
        Ok(())
    }

    /// The budget with the time and memory that this call has left, for a solver that does one step of it.
    pub fn remaining(&self) -> Budget {
        let Account { budget, call_start, .. } = &*self.account;
        let spent =
            Duration::from_nanos(self.nanos_open().saturating_sub(call_start.load(Relaxed)));
        Budget { spent: budget.spent + spent, held: self.memory_held(), ..budget.clone() }
    }

    /// The same, for a trial that may take so many steps, and half of the time.
    #[cfg(feature = "positional")]
    pub(crate) fn remaining_within(&self, steps: u64) -> Budget {
        let left = self.remaining();
        let kept = left.time.map_or(Duration::ZERO, |time| time.saturating_sub(left.spent) / 2);
        let steps = left.steps.map_or(steps, |limit| limit.min(steps));
        Budget { spent: left.spent + kept, ..left }.steps(steps)
    }

    pub(crate) fn time_left(&self) -> Duration {
        let left = self.remaining();
        left.time.map_or(Duration::MAX, |time| time.saturating_sub(left.spent))
    }

    /// Fails now if a step that cannot be interrupted, and without which the work cannot go on,
    /// would end well past the time limit.
    pub(crate) fn check_time_for(&self, step: Duration) -> Result<()> {
        match self.account.budget.time {
            Some(limit) if step.saturating_sub(GRACE) > self.time_left() => Err(out_of_time(limit)),
            _ => Ok(()),
        }
    }

    /// Whether a limit on time or steps, or the caller, may end the work.
    pub(crate) fn can_be_stopped(&self) -> bool {
        let Budget { time, steps, cancel, .. } = &self.account.budget;
        time.is_some() || steps.is_some() || cancel.is_some()
    }

    /// The work so far, if the budget limits it, but for the last few ticks.
    pub(crate) fn steps_taken(&self) -> u64 {
        self.account.steps_taken.load(Relaxed)
    }

    /// An empty charge, to be grown before memory is taken.
    pub fn charge(&self) -> Charge {
        Charge { account: Arc::clone(&self.account), needed: 0, held: 0 }
    }

    pub(crate) fn memory_limit(&self) -> u64 {
        self.account.budget.memory
    }

    pub(crate) fn memory_held(&self) -> u64 {
        self.account.bytes_held.load(Relaxed)
    }

    pub(crate) fn memory_free(&self) -> u64 {
        self.memory_limit().saturating_sub(self.memory_held())
    }

    #[allow(dead_code, reason = "only some families of games ask")]
    pub(crate) fn uses_theorems(&self) -> bool {
        self.account.budget.uses_theorems
    }

    pub(crate) fn refills(&self) -> u64 {
        self.account.budget.refills
    }

    /// How many threads may work. Unless the budget says 1, this starts the pool.
    pub fn threads(&self) -> usize {
        match self.account.budget.threads.map_or(usize::MAX, usize::from) {
            1 => 1,
            // Citations are recorded on one thread.
            _ if crate::Citation::is_recording() => 1,
            limit => limit.min(super::pool::size()),
        }
    }
}

impl Clone for Meter {
    fn clone(&self) -> Self {
        Self::on(Arc::clone(&self.account))
    }
}

/// A stretch of time that a call is not charged for.
pub(crate) struct Pause {
    meter: Meter,
    since: u64,
}

impl Pause {
    /// Meanwhile the call seems to start this far in the future, so that work may still tick.
    const NANOS: u64 = 1 << 56;
}

impl Drop for Pause {
    fn drop(&mut self) {
        let length = self.meter.nanos_open() - self.since;
        self.meter.account.call_start.fetch_sub(Self::NANOS - length, Relaxed);
    }
}

/// Memory held against a budget, and given back on drop.
#[derive(Debug)]
pub struct Charge {
    account: Arc<Account>,
    needed: u64,
    /// At least `needed`: small additions are taken from the shared account in batches.
    held: u64,
}

impl Charge {
    /// Makes the charge exactly `bytes`. The error names `what` and the size that it would need.
    pub fn set(&mut self, bytes: u64, what: &str) -> Result<()> {
        let limit = self.account.budget.memory.min(isize::MAX as u64);
        let swap_in = |all: u64| (all - self.held).checked_add(bytes).filter(|&all| all <= limit);
        match self.account.bytes_held.fetch_update(Relaxed, Relaxed, swap_in) {
            Ok(_) => {
                (self.needed, self.held) = (bytes, bytes);
                Ok(())
            }
            Err(all) => Err(out_of_memory(what, bytes, all - self.held, limit)),
        }
    }

    /// A meter on the same account.
    pub(super) fn meter(&self) -> Meter {
        Meter::on(Arc::clone(&self.account))
    }

    /// The bytes that are charged.
    pub fn bytes(&self) -> u64 {
        self.needed
    }

    /// Adds to the charge. This is cheap enough to call for every position.
    #[inline]
    pub fn add(&mut self, bytes: usize, what: &str) -> Result<()> {
        /// The bytes that are taken ahead, so that few calls touch the shared account.
        const BATCH: u64 = 1024;
        let needed = self.needed.saturating_add(bytes as u64);
        if needed > self.held {
            self.set(needed.saturating_add(BATCH), what)?;
        }
        self.needed = needed;
        Ok(())
    }

    /// Takes back an earlier [`add`](Self::add), so that later ones can use the room.
    #[inline]
    pub fn remove(&mut self, bytes: usize) {
        self.needed = self.needed.saturating_sub(bytes as u64);
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        if self.held > 0 {
            self.account.bytes_held.fetch_sub(self.held, Relaxed);
        }
    }
}

/// The error for an allocation that the budget allowed and the system refused.
#[cold]
pub(super) fn refused(what: &str) -> Error {
    Error::new(ErrorKind::OutOfMemory, format!("the system has no memory for {what}"))
}

#[cold]
fn out_of_time(limit: Duration) -> Error {
    Error::new(ErrorKind::OutOfTime, format!("the time budget of {limit:?} is spent"))
}

#[cold]
fn out_of_memory(what: &str, needed: u64, others: u64, limit: u64) -> Error {
    let bound = if needed == u64::MAX { "more than " } else { "" };
    let mut message = format!("{what} needs {bound}{}, but ", Bytes(needed));
    if needed <= limit {
        message += &format!("{} is in use and ", Bytes(others));
    }
    Error::new(ErrorKind::OutOfMemory, format!("{message}the memory budget is {}", Bytes(limit)))
}

struct Bytes(u64);

impl Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [&str; 6] = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
        match self.0.max(1).ilog2() as usize / 10 {
            0 => write!(f, "{} bytes", self.0),
            n => write!(f, "{:.1} {}", self.0 as f64 / (1u64 << (10 * n)) as f64, UNITS[n - 1]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_that_would_end_far_too_late_is_not_begun() {
        let hour = Duration::from_secs(3600);
        let meter = Meter::new(&Budget::new().time(hour));
        assert!(meter.check_time_for(hour / 2).is_ok());
        assert_eq!(meter.check_time_for(2 * hour).unwrap_err().kind(), ErrorKind::OutOfTime);
    }

    #[test]
    fn a_step_of_a_call_has_only_the_memory_that_is_left() {
        let meter = Meter::new(&Budget::new().memory(4096));
        let mut charge = meter.charge();
        charge.set(3000, "a table").unwrap();
        assert_eq!(Meter::new(&meter.remaining()).memory_free(), 1096);
    }

    #[test]
    fn a_refused_charge_names_its_size_and_a_dropped_one_is_given_back() {
        let meter = Meter::new(&Budget::new().memory(4096));
        let mut charge = meter.charge();
        charge.set(3000, "a table").unwrap();
        let error = charge.set(3 << 20, "a table").unwrap_err();
        assert_eq!(error.to_string(), "a table needs 3.0 MiB, but the memory budget is 4.0 KiB");
        assert_eq!(meter.memory_held(), 3000);
        drop(charge);
        assert_eq!(meter.memory_held(), 0);
    }
}
