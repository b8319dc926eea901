//! Telling the caller how a long computation is going.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

/// The least time between two reports.
const INTERVAL: Duration = Duration::from_millis(100);

/// A report to the callback of [`Budget::on_progress`](crate::Budget::on_progress).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    work: u64,
    rate: f64,
    memory: u64,
    elapsed: Duration,
}

impl Progress {
    /// The steps done so far, on all threads. In a search, a step is about one move.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The steps a second, since the last report.
    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// The bytes now held against the budget.
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// The time since work on this budget began.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

/// A callback, and the count of work that all clones of its budget add to.
pub(super) struct Watcher {
    work: AtomicU64,
    started: OnceLock<Instant>,
    reporter: Mutex<Reporter>,
}

struct Reporter {
    callback: Box<dyn FnMut(Progress) + Send>,
    last_work: u64,
    last_time: Duration,
}

impl Watcher {
    pub fn new(callback: Box<dyn FnMut(Progress) + Send>) -> Self {
        let reporter = Mutex::new(Reporter { callback, last_work: 0, last_time: Duration::ZERO });
        Self { work: AtomicU64::new(0), started: OnceLock::new(), reporter }
    }

    /// Counts work, and reports if it is time to and no other thread is doing so.
    pub fn count(&self, work: u64, memory: u64) {
        let work = self.work.fetch_add(work, Relaxed).wrapping_add(work);
        let Ok(mut reporter) = self.reporter.try_lock() else { return };
        let elapsed = self.started.get_or_init(Instant::now).elapsed();
        let interval = elapsed.saturating_sub(reporter.last_time);
        if interval >= INTERVAL {
            let rate = work.saturating_sub(reporter.last_work) as f64 / interval.as_secs_f64();
            (reporter.last_work, reporter.last_time) = (work, elapsed);
            (reporter.callback)(Progress { work, rate, memory, elapsed });
        }
    }
}

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watcher").field("work", &self.work).finish_non_exhaustive()
    }
}

#[cfg(feature = "indicatif-0_18")]
impl super::Budget {
    /// Shows the progress on an indicatif bar: the work as its position, the rate and memory as its
    /// message. A search does not know how much is left, so a spinner suits it best.
    ///
    /// ```
    /// # use grundy::{Budget, Solver, heap::Grundy};
    /// let bar = indicatif::ProgressBar::new_spinner();
    /// let mut solver = Solver::new(Grundy::new()).with_budget(Budget::new().show_on(bar.clone()));
    /// assert_eq!(solver.max_nimber(20_000u32)?, 147);
    /// bar.finish_and_clear();
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn show_on(self, bar: indicatif::ProgressBar) -> Self {
        use indicatif::{HumanBytes, HumanCount};
        self.on_progress(move |progress| {
            let (rate, memory) = (HumanCount(progress.rate as u64), HumanBytes(progress.memory));
            bar.set_message(format!("{rate} steps/s, {memory}"));
            bar.set_position(progress.work);
        })
    }
}
