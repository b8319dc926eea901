//! An open checkpoint, which solvers and their threads share.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::entry::{Entry, Only, Run, Scope};
use super::log::{FORMAT, Log};
use super::pace::Pace;
use crate::engine::journal::{Cost, Store, TableName, VisitBytes};
use crate::lab::file::StoredFile;
use crate::{Convention, GameId, Known, Result};

const RUN_VALUES: u64 = 1 << 16;

#[derive(Debug)]
pub(super) struct Ledger {
    state: Mutex<State>,
    /// The least [`Cost`] that is recorded, which every step of a search reads.
    least_cost: AtomicU8,
}

#[derive(Debug)]
pub(super) struct State {
    pub log: Log,
    pub games: Vec<GameId>,
    pub pace: Pace,
    /// Whether there are results to save. A game that is merely declared is no reason to write.
    has_news: bool,
}

impl Ledger {
    pub fn open(path: &Path) -> Result<Self> {
        let (mut log, mut games) = (Log::open(StoredFile::new(&FORMAT, path))?, Vec::new());
        log.for_each(Only::Games, |entry| {
            if let Entry::Game(id) = entry {
                games.push(id);
            }
            Ok(())
        })?;
        log.file.remove_leftovers();
        let state = Mutex::new(State { log, games, pace: Pace::new(), has_news: false });
        Ok(Self { state, least_cost: AtomicU8::new(0) })
    }

    pub fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// Refuses a game that a checkpoint in use knows nothing of.
    pub fn check_owner(&self, id: &GameId) -> Result<()> {
        match self.games.first() {
            Some(owner) if !self.games.contains(id) => {
                Err(self.log.file.refuse(format!("belongs to another game: {owner:?}, not {id:?}")))
            }
            _ => Ok(()),
        }
    }

    /// The number of a game, which is declared if it is new.
    pub fn number(&mut self, id: &GameId) -> Result<u32> {
        let number = self.games.iter().position(|game| game == id).unwrap_or(self.games.len());
        if number == self.games.len() {
            self.games.push(id.clone());
            self.log.append(&Entry::Game(id.clone()))?;
        }
        Ok(number as u32)
    }

    pub fn add(&mut self, entry: &Entry<'_>) -> Result<()> {
        self.has_news = true;
        self.log.append(entry)
    }

    pub fn save_if_due(&mut self) -> Result<()> {
        if self.has_news && self.pace.is_due() { self.save() } else { Ok(()) }
    }

    pub fn save(&mut self) -> Result<()> {
        let started = Instant::now();
        self.log.save()?;
        self.has_news = false;
        self.pace.count_save(started);
        Ok(())
    }
}

impl Drop for State {
    fn drop(&mut self) {
        if self.has_news {
            // There is nobody to tell of a failure. `Checkpoint::save` reports one.
            self.save().ok();
        }
    }
}

/// One game's part of a ledger.
pub(super) struct Pages {
    pub ledger: Arc<Ledger>,
    pub scope: Scope,
}

impl Store for Pages {
    fn in_convention(&self, convention: Convention) -> Arc<dyn Store> {
        Arc::new(Self {
            ledger: Arc::clone(&self.ledger),
            scope: Scope { convention, ..self.scope },
        })
    }

    fn wants(&self, cost: Cost) -> bool {
        cost.0 >= self.ledger.least_cost.load(Relaxed)
    }

    fn record(&self, position: &[u8], known: Known, Cost(cost): Cost) -> Result<()> {
        let (mut state, weight) = (self.ledger.lock(), known.weight());
        state.add(&Entry::Position { scope: self.scope, position, known, cost })?;
        self.ledger.least_cost.store(state.pace.count_position(weight).0, Relaxed);
        state.save_if_due()
    }

    fn replay(&self, least: Cost, visit: &mut VisitBytes<'_>) -> Result<()> {
        self.ledger.lock().log.for_each(Only::Positions(least), |entry| match entry {
            Entry::Position { scope, position, known, cost } if scope == self.scope => {
                visit(position, known, Cost(cost))
            }
            _ => Ok(()),
        })
    }

    fn offer(&self, table: &TableName, run: Range<u64>, value: &dyn Fn(u64) -> u32) -> Result<u64> {
        let (mut state, mut buffer) = (self.ledger.lock(), Vec::new());
        let end = run.start + state.pace.take_values(run.end - run.start);
        for start in (run.start..end).step_by(RUN_VALUES as usize) {
            let values: Vec<_> = (start..end.min(start + RUN_VALUES)).map(value).collect();
            let run = Run::pack(start, &values, &mut buffer);
            state.add(&Entry::Run { scope: self.scope, table: Cow::Borrowed(table), run })?;
        }
        state.save_if_due().map(|()| end)
    }

    fn restore(&self, name: &TableName, push: &mut dyn FnMut(u32) -> Result<()>) -> Result<()> {
        let mut len = 0;
        self.ledger.lock().log.for_each(Only::Runs, |entry| match entry {
            Entry::Run { scope, table, run } if scope == self.scope && *table == *name => {
                run.after(len).try_for_each(|value| push(value).map(|()| len += 1))
            }
            _ => Ok(()),
        })
    }

    fn end_call(&self, was_cut_short: bool) -> Result<()> {
        let mut state = self.ledger.lock();
        if was_cut_short { state.save() } else { state.save_if_due() }
    }
}
