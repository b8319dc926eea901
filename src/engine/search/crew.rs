//! Several threads on one search.
//!
//! Every thread searches from the root, and they meet only in the table. Each announces the
//! positions it is in, so that the others try something else first (Weill's ABDADA).

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::budget::together;
use crate::engine::table::Fact;
use crate::{Result, Ruleset};

const CLAIMS: usize = 4096;

/// What the threads of a search share, beside the table.
pub(super) struct Crew {
    /// Hints only: a lost or false claim costs time, and never changes an answer.
    claims: Vec<AtomicU64>,
    /// The first answer or error of any thread, which ends them all.
    result: OnceLock<Result<Fact>>,
}

impl Crew {
    pub fn new() -> Self {
        Self { claims: (0..CLAIMS).map(|_| AtomicU64::new(0)).collect(), result: OnceLock::new() }
    }

    fn place(&self, tag: u64) -> &AtomicU64 {
        &self.claims[tag as usize % CLAIMS]
    }

    pub fn claim(&self, tag: u64) {
        self.place(tag).store(tag, Relaxed);
    }

    pub fn is_claimed(&self, tag: u64) -> bool {
        self.place(tag).load(Relaxed) == tag
    }

    pub fn release(&self, tag: u64) {
        if self.is_claimed(tag) {
            self.place(tag).store(0, Relaxed);
        }
    }

    pub fn report(&self, result: Result<Fact>) {
        self.result.get_or_init(|| result);
    }

    pub fn result(&self) -> Option<&Result<Fact>> {
        self.result.get()
    }
}

type Job<'a, R> = dyn Fn(&R, <R as Ruleset>::Position, usize) + Sync + 'a;

/// The proof that a ruleset may be shared between threads, kept as the function that shares it.
pub(crate) struct Spread<R: Ruleset>(fn(&R, &R::Position, usize, &Job<'_, R>));

impl<R: Ruleset> Spread<R> {
    pub fn new() -> Self
    where
        R: Sync,
        R::Position: Sync,
    {
        Self(|game, at, workers, job| together(workers, &|worker| job(game, at.clone(), worker)))
    }

    /// Runs `job` once for each worker number, at the same time.
    pub(super) fn run(&self, game: &R, at: &R::Position, workers: usize, job: &Job<'_, R>) {
        (self.0)(game, at, workers, job);
    }
}
