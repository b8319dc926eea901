//! An open checkpoint, which solvers and their threads share.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU8;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Instant;

use hashbrown::HashMap;

use super::entry::{Entry, Only};
use super::lock::Lock;
use super::log::{FORMAT, Log};
use super::pace::Pace;
use crate::lab::file::StoredFile;
use crate::{GameId, Result};

/// The ledgers of this process. Two handles on one file share one, so neither erases the other's work.
static OPEN: Mutex<Vec<(PathBuf, Weak<Ledger>)>> = Mutex::new(Vec::new());

#[derive(Debug)]
pub(super) struct Ledger {
    state: Mutex<State>,
    /// The least cost that is recorded, which every step of a search reads.
    pub least_cost: AtomicU8,
}

/// The finished queries of the catalog, by game, position and question.
pub(super) type Answers = HashMap<(u32, String, String), String>;

#[derive(Debug)]
pub(super) struct State {
    pub log: Log,
    pub games: Vec<GameId>,
    /// The place of each in `games`.
    numbers: HashMap<GameId, u32>,
    /// Read when they are first asked for, as a list looks one up for each line.
    answers: Option<Answers>,
    pub pace: Pace,
    /// Whether there are results to save. A game that is merely declared is no reason to write.
    pub has_news: bool,
    /// Whether results were merged or imported that no solver has yet compared with its rules.
    pub has_unchecked: bool,
    /// It is released after the last save.
    _lock: Option<Lock>,
}

impl Ledger {
    /// The ledger of a file, which no other process may open meanwhile.
    pub fn open(path: &Path) -> Result<Arc<Self>> {
        let file = StoredFile::new(&FORMAT, path);
        let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
        open.retain(|(_, ledger)| ledger.strong_count() > 0);
        let same = open.iter().find(|(path, _)| path == file.path());
        if let Some(ledger) = same.and_then(|(_, ledger)| ledger.upgrade()) {
            let is_current = ledger.lock().log.is_current();
            let changed = || {
                file.refuse(
                    "is in use by another handle, and has changed under it; drop that first",
                )
            };
            return if is_current { Ok(ledger) } else { Err(changed()) };
        }
        let (path, lock) = (file.path().into(), Lock::take(&file)?);
        let ledger = Arc::new(Self::read(file, lock)?);
        ledger.lock().log.file.remove_leftovers();
        open.push((path, Arc::downgrade(&ledger)));
        Ok(ledger)
    }

    /// A copy of a file that is only read, and so may be in use elsewhere.
    pub fn copy_of(path: &Path) -> Result<Self> {
        Self::read(StoredFile::new(&FORMAT, path), None)
    }

    fn read(file: StoredFile, _lock: Option<Lock>) -> Result<Self> {
        let (log, mut games) = (Log::open(file)?, Vec::new());
        log.for_each(Only::Games, |entry| {
            if let Entry::Game(id) = entry {
                games.push(id);
            }
            Ok(())
        })?;
        let state = Mutex::new(State {
            log,
            numbers: games.iter().cloned().zip(0..).collect(),
            games,
            answers: None,
            pace: Pace::new(),
            has_news: false,
            has_unchecked: false,
            _lock,
        });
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
            Some(owner) if !self.numbers.contains_key(id) => {
                Err(self.log.file.refuse(format!("belongs to another game: {owner:?}, not {id:?}")))
            }
            _ => Ok(()),
        }
    }

    /// The number of a game, which is declared if it is new.
    pub fn number(&mut self, id: &GameId) -> Result<u32> {
        if !self.numbers.contains_key(id) {
            self.log.append(&Entry::Game(id.clone()))?;
            self.numbers.insert(id.clone(), self.games.len() as u32);
            self.games.push(id.clone());
        }
        Ok(self.numbers[id])
    }

    pub fn add(&mut self, entry: &Entry<'_>) -> Result<()> {
        self.has_news = true;
        self.answers.iter_mut().for_each(|answers| note_answer(answers, entry));
        self.log.append(entry)
    }

    #[cfg(feature = "catalog")]
    pub fn answers(&mut self) -> Result<&Answers> {
        if self.answers.is_none() {
            let mut answers = Answers::new();
            self.log.for_each(Only::Answers, |entry| {
                note_answer(&mut answers, &entry);
                Ok(())
            })?;
            self.answers = Some(answers);
        }
        Ok(self.answers.get_or_insert_default())
    }

    /// After a failure the work goes on, and the next save tries again.
    pub fn save_if_due(&mut self) {
        if self.has_news && self.pace.is_due() {
            self.save().ok();
        }
    }

    pub fn save(&mut self) -> Result<()> {
        let (started, result) = (Instant::now(), self.log.save());
        self.pace.count_save(started);
        result.map(|()| self.has_news = false)
    }

    /// Comes before adding results from elsewhere, which stay unsaved if a solver refuses them.
    pub fn begin_unchecked(&mut self) {
        if !std::mem::replace(&mut self.has_unchecked, true) && self.has_news {
            self.save().ok();
        }
    }
}

fn note_answer(answers: &mut Answers, entry: &Entry<'_>) {
    if let &Entry::Answer { game, position, question, answer } = entry {
        answers.insert((game, position.into(), question.into()), answer.into());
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
