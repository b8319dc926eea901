//! Search in a shared table, under keys that a ruleset supplies.

use std::fmt::{self, Debug};
use std::hash::Hash;

use super::crew::{Crew, Spread};
use super::{Memo, Task};
use crate::budget::Meter;
use crate::engine::table::{Fact, SharedTable, TableHandle};
use crate::{Error, ErrorKind, Impartial, Result, Ruleset};

/// Positions that one thread stores before others are called in, so small questions start no pool.
const SOLO_NODES: u64 = 2000;

/// A [`KeyedSearch`] with its key type hidden.
pub(crate) trait Searcher<R: Ruleset>: Send {
    fn search(
        &mut self,
        game: &R,
        at: &R::Position,
        task: Task<'_, R::Position>,
        spread: Option<&Spread<R>>,
        meter: &Meter,
    ) -> Result<Fact>;
}

/// A key without padding, so that a slot with a `u64` takes 16 bytes and one with a `u128` 24.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C, packed(4))]
pub(crate) struct Tight<K: Copy>(pub K);

/// A key function and the table of its keys.
pub(crate) struct KeyedSearch<K, F> {
    key: F,
    table: Option<SharedTable<K>>,
}

impl<K, F> KeyedSearch<K, F> {
    pub fn new(key: F) -> Self {
        Self { key, table: None }
    }
}

impl<R, K, F> Searcher<R> for KeyedSearch<K, F>
where
    R: Impartial,
    K: Clone + Eq + Hash + Send + Sync,
    F: Fn(&R, &R::Position) -> K + Send + Sync,
{
    fn search(
        &mut self,
        game: &R,
        at: &R::Position,
        task: Task<'_, R::Position>,
        spread: Option<&Spread<R>>,
        meter: &Meter,
    ) -> Result<Fact> {
        let table = match &mut self.table {
            Some(table) => table,
            none => none.insert(SharedTable::new(meter)?),
        };
        table.begin_search();
        let (table, key) = (&*table, &self.key);

        let mut solo = KeyedMemo { key, table: table.handle(meter), role: Role::Solo(None) };
        task.catch_up(game, &mut solo, meter)?;
        solo.role = Role::Solo(spread.map(|_| SOLO_NODES));
        let result = task.run(game, at.clone(), &mut solo, meter);
        let (Some(spread), Role::Outgrown) = (spread, solo.role) else { return result };
        drop(solo.table);

        let (crew, workers) = (Crew::new(), meter.threads());
        spread.run(game, at, workers, &|game, at, worker| {
            let meter = meter.clone();
            let role = if workers > 1 { Role::Worker(&crew, worker) } else { Role::Solo(None) };
            let mut memo = KeyedMemo { key, table: table.handle(&meter), role };
            crew.report(task.run(game, at, &mut memo, &meter));
        });
        crew.result().cloned().unwrap_or(result)
    }
}

enum Role<'a> {
    /// Alone, for at most this many more positions.
    Solo(Option<u64>),
    /// Stopped, to start again with a crew.
    Outgrown,
    Worker(&'a Crew, usize),
}

struct KeyedMemo<'a, K, F> {
    key: &'a F,
    table: TableHandle<'a, K>,
    role: Role<'a>,
}

#[derive(Clone)]
struct Keyed<P, K> {
    at: P,
    key: K,
    hash: u64,
}

impl<P, K: Eq> PartialEq for Keyed<P, K> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl<P, K: Eq> Eq for Keyed<P, K> {}

impl<P: Debug, K> Debug for Keyed<P, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.at.fmt(f)
    }
}

impl<R, K, F> Memo<R> for KeyedMemo<'_, K, F>
where
    R: Ruleset,
    K: Clone + Eq + Hash,
    F: Fn(&R, &R::Position) -> K,
{
    type Node = Keyed<R::Position, K>;

    #[inline]
    fn node(&self, game: &R, at: R::Position) -> Self::Node {
        let key = (self.key)(game, &at);
        Keyed { hash: self.table.hash(&key), at, key }
    }

    #[inline]
    fn position(node: &Self::Node) -> &R::Position {
        &node.at
    }

    #[inline]
    fn get(&self, node: &Self::Node) -> Fact {
        self.table.get(&node.key, node.hash)
    }

    #[inline]
    fn put(&mut self, game: &R, node: Self::Node, fact: Fact) -> Result<()> {
        let owned_bytes = if std::mem::needs_drop::<K>() { game.heap_bytes(&node.at) } else { 0 };
        self.table.put(&node.key, node.hash, fact, owned_bytes)?;
        match &mut self.role {
            Role::Solo(Some(0)) => self.role = Role::Outgrown,
            Role::Solo(Some(nodes_left)) => {
                *nodes_left -= 1;
                return Ok(());
            }
            Role::Worker(crew, _) if crew.result().is_some() => {}
            _ => return Ok(()),
        }
        Err(Error::new(ErrorKind::Cancelled, "other threads have taken over the search"))
    }

    #[inline]
    fn prefetch(&self, node: &Self::Node) {
        self.table.prefetch(node.hash);
    }

    #[inline]
    fn crew(&self) -> Option<&Crew> {
        if let Role::Worker(crew, _) = self.role { Some(crew) } else { None }
    }

    fn worker(&self) -> usize {
        if let Role::Worker(_, worker) = self.role { worker } else { 0 }
    }

    #[inline]
    fn tag(node: &Self::Node) -> u64 {
        node.hash
    }
}
