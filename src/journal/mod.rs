//! What a solver tells a checkpoint as it works, and reads back from it.
//!
//! Tables hold packed keys and the positions of inner games, and neither may enter a file. So no
//! table is ever dumped. A search records positions, translated back into the caller's
//! game, and a new table is seeded by translating them forth again.
//!
//! An inner game that has no way back keeps its work under an id of its own: see [`InnerGames`].
//!
//! A user may edit the rules and keep their id. So a solver lends the journal its [`Rules`] after it
//! records a position and when a call ends, and the checkpoint compares the two.

#![cfg_attr(not(feature = "checkpoint"), allow(dead_code, unused_imports, reason = "no store"))]

mod batch;
mod forms;
mod inner;
mod rules;
mod table;

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use batch::{BATCH, Batch, Batched, FactList};
pub(crate) use forms::{FormChain, VisitPage};
pub(crate) use inner::{InnerGames, Rows, Term};
pub(crate) use rules::{
    AsImpartial, AsPartizan, AsTurnBased, Expansion, Kind, Label, Positions, Rules, TheoryName,
    node,
};
pub(crate) use table::{Column, Fill, StoredTable, TableName, Tape};

use crate::budget::Meter;
use crate::values::{FormId, FormPage};
use crate::{Convention, Error, Known, Result, Ruleset};

/// The binary logarithm of the number of positions that it took to find something out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost(pub u8);

impl Cost {
    /// Marks an answer to a caller's question, or an imported one, as against a step of a search.
    pub const ANSWER: Self = Self(u8::MAX);
    /// How many costs a table tells apart.
    pub const LEVELS: usize = 32;

    #[inline]
    pub fn level(self) -> u8 {
        self.0.min(Self::LEVELS as u8 - 1)
    }

    #[inline]
    pub fn of_positions(count: u64) -> Self {
        Self(count.max(1).ilog2() as u8)
    }

    /// A position takes about a microsecond.
    pub fn of_time(time: Duration) -> Self {
        Self(time.as_micros().max(1).ilog2() as u8)
    }
}

pub(crate) type VisitBatch<'a, P> = dyn FnMut(Batch<P>) -> Result<()> + 'a;
pub(crate) type Visit<'a, P> = dyn FnMut(P, Known, Cost) -> Result<()> + 'a;
/// Where a method that solves several games gets the journal of each, if there is a checkpoint.
pub(crate) type Journals<'a, R> =
    dyn Fn(&R) -> Result<Option<Journal<<R as Ruleset>::Position>>> + 'a;
pub(crate) type VisitBytes<'a> = dyn FnMut(&[u8], Known, Cost) -> Result<()> + 'a;

/// The part of a checkpoint that belongs to one game in one convention.
pub(crate) trait Store: Send + Sync {
    fn in_convention(&self, convention: Convention) -> Arc<dyn Store>;

    /// The journal of one of the crate's own games that serves this one, unless it cannot be declared.
    fn inner_game(&self, name: &dyn Display) -> Option<Journal<Vec<u32>>>;

    /// Whether something of this cost is worth recording now.
    fn wants(&self, cost: Cost) -> bool;

    fn record(&self, position: &[u8], known: Known, cost: Cost);

    /// Visits the records of at least this cost. `visit` must record nothing.
    fn replay(&self, least: Cost, visit: &mut VisitBytes<'_>) -> Result<()>;

    fn record_batch(&self, batch: Batch<Vec<u8>>);

    fn replay_batches(&self, visit: &mut VisitBatch<'_, Vec<u8>>) -> Result<()>;

    /// Records a page of misère forms after the one with this link, and returns its own.
    fn record_forms(&self, link: u32, page: &FormPage, parts: &[(Vec<u8>, FormId)]) -> Result<u32>;

    /// Visits the chain of those pages, and returns the link of the last.
    fn replay_forms(&self, visit: &mut VisitPage<'_, Vec<u8>>) -> Result<u32>;

    /// Records a run, or if it `is_paced` as much as there is time for, and returns where it stopped.
    fn offer(&self, table: &TableName, run: Range<u64>, is_paced: bool, fill: &Fill<'_>) -> u64;

    /// Visits the stored values of a table, block by block from index 0.
    fn restore(&self, table: &TableName, push: &mut dyn FnMut(&[u32]) -> Result<()>) -> Result<()>;

    /// The convention, if the rules are a user's, so that what is restored must be checked.
    fn guarded(&self) -> Option<Convention>;

    /// The error for stored work that the rules contradict. Every later call ends with it too.
    fn refuse(&self, evidence: &str) -> Error;

    /// Saves what is recorded: at once if the work was cut short, and otherwise if it is time to.
    /// Only the first can fail.
    fn end_call(&self, was_cut_short: bool) -> Result<()>;
}

/// Positions as bytes. `None` stands for one that has no counterpart on the other side.
pub(crate) trait Codec<P>: Send + Sync {
    fn encode(&self, at: &P) -> Result<Option<Vec<u8>>>;
    fn decode(&self, bytes: &[u8]) -> Result<Option<P>>;
}

/// Compares the rules of a user's game with the work that is stored under its id.
pub(crate) trait Watch<P>: Send + Sync {
    /// Stores a CRC of the options of the positions that were recorded, as far as there is time.
    fn fingerprint(&self, rules: &dyn Rules<P>);

    /// Does that too, unless the call has used stored work that the rules contradict.
    fn end_call(&self, rules: &dyn Rules<P>) -> Result<()>;
}

/// A checkpoint, as a game with positions `P` sees it. A [route](crate::plan::NimberRoute) hands it on to the
/// [`Engine`](crate::plan::Engine) of an inner game.
pub struct Journal<P> {
    store: Arc<dyn Store>,
    codec: Arc<dyn Codec<P>>,
    /// For a user's game, and not for its inner games.
    watch: Option<Arc<dyn Watch<P>>>,
    /// The way down to this game through nested sums, which tells its tables from those of other terms.
    terms: Vec<u8>,
    /// If not, positions serve only as the landmarks of tables.
    holds_positions: bool,
    /// For the sums of a partizan game that do not split.
    rows: Option<Arc<dyn Rows<P>>>,
}

impl<P> std::fmt::Debug for Journal<P> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Journal").finish_non_exhaustive()
    }
}

impl<P> Journal<P> {
    pub(crate) fn new(
        store: Arc<dyn Store>,
        codec: Arc<dyn Codec<P>>,
        watch: Option<Arc<dyn Watch<P>>>,
    ) -> Self {
        Self { store, codec, watch, terms: Vec::new(), holds_positions: true, rows: None }
    }

    pub(crate) fn in_convention(&self, convention: Convention) -> Self {
        Self { store: self.store.in_convention(convention), ..self.clone() }
    }

    /// The journal of an inner game. Both translations must keep the game tree, and give `None` where there
    /// is no counterpart.
    pub fn through<Q>(
        &self,
        forth: impl Fn(&P) -> Result<Option<Q>> + Send + Sync + 'static,
        back: impl Fn(&Q) -> Option<P> + Send + Sync + 'static,
    ) -> Journal<Q>
    where
        P: 'static,
        Q: 'static,
    {
        let (forth, back) = (Box::new(forth), Box::new(back));
        let codec = Arc::new(Translated { outer: Arc::clone(&self.codec), forth, back });
        let Self { store, terms, holds_positions, .. } = self.clone();
        Journal { store, codec, watch: None, terms, holds_positions, rows: None }
    }

    /// The journal of an inner game that has the same positions, with the same values.
    pub(crate) fn for_stand_in(&self) -> Self {
        Self { watch: None, ..self.clone() }
    }

    /// Whether the rules are a user's, so that what is restored must be checked.
    pub(crate) fn is_guarded(&self) -> bool {
        self.store.guarded().is_some()
    }

    #[inline]
    pub(crate) fn wants(&self, cost: Cost) -> bool {
        self.store.wants(cost)
    }

    pub(crate) fn record(&self, at: &P, known: Known, cost: Cost) -> Result<()> {
        if self.holds_positions
            && let Some(bytes) = self.codec.encode(at)?
        {
            self.store.record(&bytes, known, cost);
        }
        Ok(())
    }

    /// Lends the rules to what was just recorded. Otherwise it waits for the end of the call, which a
    /// run that is killed never reaches.
    #[inline]
    pub(crate) fn fingerprint(&self, rules: &dyn Rules<P>) {
        self.watch.iter().for_each(|watch| watch.fingerprint(rules));
    }

    /// Visits the records of at least this cost. The time that it takes is not counted, so that a
    /// short run on a large checkpoint still gets on.
    pub(crate) fn replay(
        &self,
        least: Cost,
        meter: &Meter,
        visit: &mut Visit<'_, P>,
    ) -> Result<()> {
        if !self.holds_positions {
            return Ok(());
        }
        meter.off_the_clock(|| {
            self.store.replay(least, &mut |bytes, known, cost| {
                self.codec.decode(bytes)?.map_or(Ok(()), |at| visit(at, known, cost))
            })
        })
    }

    pub(crate) fn record_batch(&self, batch: Batch<&P>) -> Result<()> {
        batch.translated(|at| self.codec.encode(at)).map(|batch| self.store.record_batch(batch))
    }

    /// As [`replay`](Self::replay), for the batches.
    pub(crate) fn replay_batches(
        &self,
        meter: &Meter,
        visit: &mut VisitBatch<'_, P>,
    ) -> Result<()> {
        let visit =
            &mut |batch: Batch<Vec<u8>>| visit(batch.translated(|at| self.codec.decode(at))?);
        meter.off_the_clock(|| self.store.replay_batches(visit))
    }

    /// The stored form of a flat table in which these positions have these indices.
    pub(crate) fn table(
        &self,
        column: Column,
        landmarks: impl IntoIterator<Item = (u64, P)>,
    ) -> Result<StoredTable> {
        let mut name = TableName { column, landmarks: Vec::new() };
        for (index, at) in landmarks {
            let Some(bytes) = self.codec.encode(&at)? else { return Ok(StoredTable::default()) };
            name.landmarks.push((index, bytes));
        }
        name.landmarks.extend((!self.terms.is_empty()).then(|| (u64::MAX, self.terms.clone())));
        Ok(StoredTable::new(Arc::clone(&self.store), name))
    }

    /// The error for stored work that the rules contradict.
    pub(crate) fn refuse(&self, evidence: &str) -> Error {
        self.store.refuse(evidence)
    }

    /// Passes on the result of a call, unless it rests on the work of other rules. An answer outlives
    /// a failed save, but a spent budget does not hide one.
    pub(crate) fn end_call<T>(
        journal: Option<&Self>,
        rules: &dyn Rules<P>,
        result: Result<T>,
    ) -> Result<T> {
        let Some(Self { store, watch, .. }) = journal else { return result };
        watch.iter().try_for_each(|watch| watch.end_call(rules))?;
        store.end_call(matches!(&result, Err(error) if error.is_budget()))?;
        result
    }
}

impl<P> Clone for Journal<P> {
    fn clone(&self) -> Self {
        Self {
            store: Arc::clone(&self.store),
            codec: Arc::clone(&self.codec),
            watch: self.watch.clone(),
            terms: self.terms.clone(),
            holds_positions: self.holds_positions,
            rows: self.rows.clone(),
        }
    }
}

type Map<From, To> = Box<dyn Fn(&From) -> To + Send + Sync>;

struct Translated<P, Q> {
    outer: Arc<dyn Codec<P>>,
    forth: Map<P, Result<Option<Q>>>,
    back: Map<Q, Option<P>>,
}

impl<P, Q> Codec<Q> for Translated<P, Q> {
    fn encode(&self, at: &Q) -> Result<Option<Vec<u8>>> {
        (self.back)(at).map_or(Ok(None), |at| self.outer.encode(&at))
    }

    fn decode(&self, bytes: &[u8]) -> Result<Option<Q>> {
        self.outer.decode(bytes)?.map_or(Ok(None), |at| (self.forth)(&at))
    }
}
