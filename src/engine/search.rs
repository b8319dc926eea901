//! One search from start to end: on one thread while it is short, and then with a crew.

use std::hash::Hash;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Context;
use super::crew::Crew;
use super::keys::{Canonical, Keys, Packed};
use super::memory::{Offer, Role, Task, walk};
use super::recorder::Recorder;
use super::table::{PackedKey, Table, WholeKey};
use super::theory::{Goal, Stakes, Theory};
use crate::budget::{Meter, together};
use crate::{ErrorKind, Result, Ruleset};

/// The table of canonical positions. Its keys need not be `Send`, so it stays outside the plan's box.
pub(crate) type WholeTable<P, T> = Table<WholeKey<P, <T as Stakes>::Tag>, <T as Stakes>::Fact>;

/// A position, and what is known of it so far.
pub(crate) type Root<P, T> = (P, <T as Stakes>::Fact);

pub(crate) type WholeSearch<R, T> = fn(
    &R,
    &mut T,
    &WholeTable<<R as Ruleset>::Position, T>,
    &mut Task<'_, <R as Ruleset>::Position, T>,
    Root<<R as Ruleset>::Position, T>,
) -> Result<<T as Stakes>::Fact>;

/// The walks of a plan, compiled for its game and its keys.
pub(crate) enum Search<R: Ruleset, T: Stakes> {
    /// For what the routes decline. It gives way to any other.
    LastResort(WholeSearch<R, T>),
    Hashed(WholeSearch<R, T>),
    Packed(Box<dyn PackedSearch<R, T>>),
}

/// A key function and the table of its keys, with the type of the keys hidden.
pub(crate) trait PackedSearch<R: Ruleset, T: Stakes>: Send + Sync {
    fn walk(
        &self,
        game: &R,
        theory: &mut T,
        task: &mut Task<'_, R::Position, T>,
        root: Root<R::Position, T>,
    ) -> Result<T::Fact>;

    fn give_way(&mut self, meter: &Meter) -> Result<bool>;

    fn is_spent(&self, meter: &Meter) -> bool;
}

impl<R, T, K, F> PackedSearch<R, T> for (Packed<F>, Table<PackedKey<K, T::Tag>, T::Fact>)
where
    R: Ruleset,
    T: Theory<R>,
    K: Copy + Eq + Hash + Send + Sync,
    F: Fn(&R, &R::Position) -> K + Send + Sync,
{
    fn walk(
        &self,
        game: &R,
        theory: &mut T,
        task: &mut Task<'_, R::Position, T>,
        root: Root<R::Position, T>,
    ) -> Result<T::Fact> {
        walk(game, theory, &self.0, &self.1, task, root)
    }

    fn give_way(&mut self, meter: &Meter) -> Result<bool> {
        self.1.give_way(meter, &|_| 0)
    }

    fn is_spent(&self, meter: &Meter) -> bool {
        self.1.is_spent(meter)
    }
}

type Job<'a, R, T> = dyn Fn(&R, &WholeTable<<R as Ruleset>::Position, T>, &<R as Ruleset>::Position, usize)
    + Sync
    + 'a;

/// The proof that a game may be shared between threads, kept as the function that shares it.
pub(crate) struct Sharing<R: Ruleset, T: Stakes>(
    fn(&R, &WholeTable<R::Position, T>, &R::Position, usize, &Job<'_, R, T>),
);

impl<R: Ruleset<Position: Send + Sync> + Sync, T: Stakes> Sharing<R, T> {
    pub fn new() -> Self {
        Self(|game, table, at, workers, job| {
            together(workers, &|worker| job(game, table, at, worker))
        })
    }
}

impl<R: Ruleset, T: Stakes> Clone for Sharing<R, T> {
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

/// All that a search works with, but for its routes.
pub(super) struct Searcher<'a, R: Ruleset, T: Stakes> {
    pub game: &'a R,
    pub search: &'a mut Search<R, T>,
    pub sharing: Option<&'a Sharing<R, T>>,
    pub is_pruned: bool,
    pub table: &'a mut WholeTable<R::Position, T>,
    pub recorder: Option<&'a mut Recorder<R::Position, T>>,
    pub cx: &'a Context,
    /// How many positions have been opened.
    pub positions: u64,
}

impl<R: Ruleset, T: Theory<R>> Search<R, T> {
    pub fn hashed_walk(
        game: &R,
        theory: &mut T,
        table: &WholeTable<R::Position, T>,
        task: &mut Task<'_, R::Position, T>,
        root: Root<R::Position, T>,
    ) -> Result<T::Fact> {
        walk(game, theory, &Canonical, table, task, root)
    }

    fn walk(
        &self,
        game: &R,
        theory: &mut T,
        table: &WholeTable<R::Position, T>,
        task: &mut Task<'_, R::Position, T>,
        root: Root<R::Position, T>,
    ) -> Result<T::Fact> {
        match self {
            Self::LastResort(walk) | Self::Hashed(walk) => walk(game, theory, table, task, root),
            Self::Packed(search) => search.walk(game, theory, task, root),
        }
    }
}

impl<R: Ruleset, T: Theory<R>> Searcher<'_, R, T> {
    /// Meets the goal. When memory runs out it does without the crew, the backlog and then part of
    /// the table, and tries again. What it has found stays in the table, so little is done twice.
    pub fn run(
        &mut self,
        theory: &mut T,
        root: &Root<R::Position, T>,
        goal: &Goal<T::Stake>,
        mut routes: Option<&mut Offer<'_, R::Position, T>>,
    ) -> Result<T::Fact> {
        loop {
            let mut task = Task {
                goal: goal.clone(),
                is_pruned: self.is_pruned,
                meter: &self.cx.meter,
                role: if self.sharing.is_some() { Role::Scout } else { Role::Alone },
                recorder: self.recorder.as_deref_mut(),
                routes: routes.as_mut().map(|routes| &mut **routes as _),
                positions: 0,
            };
            let mut result =
                self.search.walk(self.game, theory, self.table, &mut task, root.clone());
            self.positions += task.positions;
            let is_outgrown = matches!(task.role, Role::Outgrown);
            let sharing = self.sharing.take_if(|_| is_outgrown);
            if let Some(sharing) = sharing {
                result = self.run_crew(sharing, theory, root, goal);
            }
            let Err(error) = result else { return result };
            let had_backlog =
                self.recorder.as_mut().map_or(Ok(false), |it| it.stop(theory, &error))?;
            // Threads evict each other's work, so one alone may need far fewer refills.
            let may_retry =
                error.kind() == ErrorKind::OutOfMemory && (is_outgrown || !self.is_spent());
            if !(may_retry && (is_outgrown || had_backlog || self.give_way()?)) {
                return Err(error);
            }
        }
    }

    fn is_spent(&self) -> bool {
        match &*self.search {
            Search::Packed(search) => search.is_spent(&self.cx.meter),
            _ => self.table.is_spent(&self.cx.meter),
        }
    }

    fn give_way(&mut self) -> Result<bool> {
        let (game, meter) = (self.game, &self.cx.meter);
        let key_bytes = |key: &_| <Canonical as Keys<R, T::Tag>>::heap_bytes(game, key);
        match self.search {
            Search::Packed(search) => search.give_way(meter),
            _ => self.table.give_way(meter, &key_bytes),
        }
    }

    fn run_crew(
        &mut self,
        sharing: &Sharing<R, T>,
        theory: &mut T,
        (at, fact): &Root<R::Position, T>,
        goal: &Goal<T::Stake>,
    ) -> Result<T::Fact> {
        let (crew, positions) = (Crew::new(), AtomicU64::new(0));
        let (search, is_pruned, meter) = (&*self.search, self.is_pruned, &self.cx.meter);
        let journal = self.recorder.as_ref().map(|recorder| recorder.journal());
        theory.with_crew(self.cx, &mut |fork| {
            (sharing.0)(self.game, self.table, at, meter.threads(), &|game, table, at, worker| {
                let meter = meter.clone();
                let mut recorder = journal.map(|journal| Recorder::new(journal.clone(), &meter));
                let mut theory = None;
                crew.work(|| {
                    let theory = theory.insert(fork(&meter)?);
                    let goal = match goal {
                        Goal::Value => Goal::Value,
                        Goal::Verdict(stake) => Goal::Verdict(theory.adopt(stake)?),
                    };
                    let (role, recorder) = (Role::Worker(&crew, worker), recorder.as_mut());
                    let mut task = Task {
                        goal,
                        is_pruned,
                        meter: &meter,
                        role,
                        recorder,
                        routes: None,
                        positions: 0,
                    };
                    let result =
                        search.walk(game, theory, table, &mut task, (at.clone(), fact.clone()));
                    positions.fetch_add(task.positions, Relaxed);
                    result
                });
                if let (Some(Err(cause)), Some(recorder), Some(theory)) =
                    (crew.result(), &mut recorder, &mut theory)
                {
                    // A failure to write comes up again when the call saves the checkpoint.
                    recorder.stop(theory, cause).ok();
                }
            });
        })?;
        self.positions += positions.into_inner();
        crew.result().cloned().expect("each thread leaves a result")
    }
}
