//! The limits that a caller sets on a computation.

mod footprint;
mod map;
mod meter;
mod outline;
mod pool;
mod probe;
mod progress;
mod vec;

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

pub(crate) use footprint::{owned_by_move, owned_by_option, owned_by_position};
pub use map::MeteredMap;
pub(crate) use meter::Pause;
pub use meter::{Charge, Meter};
pub(crate) use pool::{both, together};
pub(crate) use probe::{Probe, unasked};
pub use progress::Progress;
use progress::Watcher;
pub use vec::MeteredVec;

use crate::error::{Error, ErrorKind, Result};

/// The memory, time and cores that a computation may use.
///
/// By default it has 2 GiB, no time limit and every core. Running out is an
/// [error](crate::Error::is_budget), after which a solver still answers smaller questions.
///
/// ```
/// # use std::time::Duration;
/// # use grundy::{Budget, ErrorKind, Solver, heap::{Heaps, Nim}};
/// let budget = Budget::new().memory(1 << 20).time(Duration::from_secs(60));
/// let mut solver = Solver::new(Nim).with_budget(budget);
/// let error = solver.remoteness(&Heaps::from([900, 800, 700])).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::OutOfMemory);
/// assert_eq!(solver.remoteness(&Heaps::from([3, 5, 6]))?, 14);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Budget {
    memory: u64,
    time: Option<Duration>,
    /// What earlier steps of the same call have used of `time`.
    spent: Duration,
    /// What the call of which this is a step holds of `memory`.
    held: u64,
    /// A limit on units of work, which unlike one on time is the same on every machine.
    steps: Option<u64>,
    threads: Option<NonZeroUsize>,
    refills: u64,
    uses_theorems: bool,
    cancel: Option<Arc<AtomicBool>>,
    watcher: Option<Arc<Watcher>>,
}

impl Budget {
    /// The default budget.
    pub const fn new() -> Self {
        Self {
            memory: 2 << 30,
            time: None,
            spent: Duration::ZERO,
            held: 0,
            steps: None,
            threads: None,
            refills: 256,
            uses_theorems: true,
            cancel: None,
            watcher: None,
        }
    }

    /// Gives `read` what `FromStr` may spend on a notation in which a short text can name a huge thing.
    pub(crate) fn for_parsing<T>(text: &str, read: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        // A long text may need more than the fixed 64 MiB and 2^23 steps.
        let extra = 1024 * text.len() as u64;
        let (memory, steps) = (Self::new().memory.min((64 << 20) + extra), (1 << 23) + extra);
        read(&Self::new().memory(memory).steps(steps)).map_err(|error| match error.kind() {
            kind @ ErrorKind::OutOfTime => {
                Error::new(kind, format!("the text takes more than {steps} steps to read"))
            }
            _ => error,
        })
    }

    /// Limits the bytes held in tables and stacks, with what their positions and moves own.
    /// Growth is charged before it happens.
    ///
    /// ```
    /// # use grundy::{Budget, ErrorKind, PartizanValue};
    /// let tight = Budget::new().memory(1 << 10);
    /// assert_eq!(PartizanValue::born_by(3, &tight).unwrap_err().kind(), ErrorKind::OutOfMemory);
    /// ```
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Limits the wall-clock time of each call.
    ///
    /// ```
    /// # use grundy::{Budget, ErrorKind, graph::Graph};
    /// let budget = Budget::new().time(std::time::Duration::ZERO);
    /// assert_eq!(Graph::petersen().automorphisms(&budget).unwrap_err().kind(), ErrorKind::OutOfTime);
    /// ```
    #[doc(alias = "timeout", alias = "deadline")]
    pub fn time(self, limit: Duration) -> Self {
        Self { time: Some(limit), ..self }
    }

    /// Limits the work of a solver, or of one call that takes the budget, in steps of about one move.
    ///
    /// On one thread it stops at the same place on every machine. The error is that of a time limit.
    ///
    /// ```
    /// # use grundy::{Budget, PartizanValue};
    /// let budget = Budget::new().steps(1000);
    /// assert_eq!(PartizanValue::born_by(1, &budget)?.len(), 4);
    /// assert!(PartizanValue::born_by(3, &budget).is_err());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn steps(self, count: u64) -> Self {
        Self { steps: Some(count), ..self }
    }

    /// Limits the threads; 0 means all of them.
    ///
    /// A call made inside a rayon pool uses that pool. Any other uses one that the crate starts for
    /// itself, with a thread for each core or as `RAYON_NUM_THREADS` says, and works on the calling
    /// thread alone if that cannot start. Rayon's global pool is left to you.
    ///
    /// The number of threads never changes an answer. Without the `parallel` feature there is one.
    ///
    /// ```
    /// # use grundy::{Budget, Solver, board::{Cram, Grid}};
    /// let mut solver = Solver::new(Cram).with_budget(Budget::new().threads(1));
    /// assert_eq!(solver.nimber(&Grid::new(3, 4))?, 1);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "parallel", alias = "cores")]
    pub fn threads(self, count: usize) -> Self {
        Self { threads: NonZeroUsize::new(count), ..self }
    }

    /// Sets how often, in one search, a full table may drop its cheaper half and go on. The default
    /// is 256. More refills trade time for memory.
    ///
    /// A search for a nimber that keeps finding the same positions again is tried once more, with as many
    /// refills, by a method that keeps the newest. That suits games of short steps. It is not tried
    /// with a checkpoint, or for a [pruned](crate::Plan::pruned) plan.
    pub fn refills(self, count: u64) -> Self {
        Self { refills: count, ..self }
    }

    /// Allows no theorem about a particular game, so that its answers can be compared with search.
    ///
    /// It holds for a solver with this budget, and for every method that takes it. Where a question
    /// has no other way than a theorem, it is [unsupported](crate::ErrorKind::Unsupported). What
    /// stays is a game's [`canonical`](crate::Ruleset::canonical) form of positions, the test that
    /// proves a period that is asked for, and the theory by which any arena is solved.
    ///
    /// ```
    /// # use grundy::{Budget, Citation, Solver, heap::{Heaps, Nim}};
    /// let mut solver = Solver::new(Nim).with_budget(Budget::new().without_theorems());
    /// let (nimber, used) = Citation::record(|| solver.nimber(&Heaps::from([3, 4, 5])));
    /// assert_eq!((nimber?, used.len()), (2.into(), 0));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn without_theorems(self) -> Self {
        Self { uses_theorems: false, ..self }
    }

    /// Whether theorems are allowed, which they are by default.
    pub fn uses_theorems(&self) -> bool {
        self.uses_theorems
    }

    /// Stops the work soon after `flag` is set, from another thread or a signal handler.
    ///
    /// ```
    /// # use grundy::{Budget, ErrorKind, PartizanValue};
    /// # use std::sync::{Arc, atomic::{AtomicBool, Ordering}};
    /// let flag = Arc::new(AtomicBool::new(false));
    /// let budget = Budget::new().cancel_on(Arc::clone(&flag));
    /// flag.store(true, Ordering::Relaxed);
    /// assert_eq!(PartizanValue::born_by(3, &budget).unwrap_err().kind(), ErrorKind::Cancelled);
    /// ```
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Calls `report` about ten times a second while work goes on, on one of the working threads.
    ///
    /// ```
    /// # use grundy::{Budget, Solver, board::{Cram, Grid}};
    /// let budget = Budget::new().on_progress(|progress| {
    ///     eprintln!("{} steps, {:.0} a second, {} bytes", progress.work(), progress.rate(), progress.memory());
    /// });
    /// assert_eq!(Solver::new(Cram).with_budget(budget).nimber(&Grid::new(4, 7))?, 3);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "progress bar", alias = "callback")]
    pub fn on_progress(self, report: impl FnMut(Progress) + Send + 'static) -> Self {
        Self { watcher: Some(Arc::new(Watcher::new(Box::new(report)))), ..self }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Relaxed))
    }

    /// The bytes and the time that are allowed.
    #[cfg(feature = "checkpoint")]
    pub(crate) fn limits(&self) -> (u64, Duration) {
        (self.memory, self.time.unwrap_or(Duration::MAX))
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new()
    }
}
