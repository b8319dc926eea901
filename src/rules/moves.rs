//! The sink that rulesets put their moves into.

use std::fmt::{self, Debug};
use std::mem::needs_drop;

use super::Ruleset;
use super::owned::{Owned, WHAT};
use crate::budget::{Meter, MeteredVec};
use crate::sort::StableSort;
use crate::{Error, ErrorKind, Result};

/// The most moves that are sorted together. A sort cannot be interrupted, and takes scratch space.
const MOST_SORTED: usize = 1 << 15;

/// Where a [`Ruleset`] puts the moves of a position.
///
/// It reuses one buffer for a whole search. Adding to it fails when the budget is spent or the
/// solver has seen enough, so pass its errors on with `?`.
pub struct Moves<M> {
    list: MeteredVec<M>,
    /// The length at which `push` next takes its slow path, to look at the clock and the limit.
    next_pause: usize,
    between_pauses: usize,
    limit: usize,
    owned: Owned,
    meter: Meter,
}

impl<M: Debug> Moves<M> {
    /// Adds one move.
    ///
    /// If moves own memory, as a `Vec` does, the budget is charged an estimate from the `Debug`
    /// text of a sample of them. Numbers in a type of your own count as eight bytes each.
    #[inline]
    pub fn push(&mut self, mv: M) -> Result<()> {
        let bytes = if needs_drop::<M>() { self.owned.estimate(&mv) } else { 0 };
        self.push_owning(mv, bytes)
    }

    /// Adds each of these moves.
    #[inline]
    pub fn extend(&mut self, moves: impl IntoIterator<Item = M>) -> Result<()> {
        moves.into_iter().try_for_each(|mv| self.push(mv))
    }

    /// Adds the moves of another ruleset, for a game that is built on it.
    pub fn extend_from<R: Ruleset>(
        &mut self,
        inner: &R,
        at: &R::Position,
        mut wrap: impl FnMut(R::Move) -> M,
    ) -> Result<()> {
        let Moves { list, owned, .. } = Moves::first(self.room(), inner, at, &self.meter)?;
        if !needs_drop::<R::Move>() {
            return self.extend(list.drain().map(wrap));
        }
        list.drain().zip(owned.into_each()).try_for_each(|(mv, bytes)| match bytes {
            0 => self.push(wrap(mv)),
            _ => self.push_owning(wrap(mv), bytes),
        })
    }
}

impl<M> Moves<M> {
    /// Adds a move that is known to own `heap_bytes` outside itself, so that no estimate is needed.
    #[inline]
    pub fn push_owning(&mut self, mv: M, heap_bytes: usize) -> Result<()> {
        self.list.push(mv)?;
        if needs_drop::<M>() {
            self.owned.add(self.list.len() - 1, heap_bytes, &self.meter)?;
        }
        if self.list.len() >= self.next_pause { self.pause() } else { Ok(()) }
    }

    #[cold]
    fn pause(&mut self) -> Result<()> {
        let len = self.list.len();
        if len >= self.limit {
            self.truncate(self.limit);
            return Err(Error::new(ErrorKind::Cancelled, "no more moves are wanted"));
        }
        self.meter.check()?;
        // The meter has learned how long moves take, but those of the next position may be slower.
        self.between_pauses = match self.meter.work_until_check() {
            None => 1 << 16,
            Some(work) => 4 * (1 + work.min(15) as usize),
        };
        self.next_pause = self.limit.min(len + self.between_pauses);
        Ok(())
    }

    pub(crate) fn new(meter: &Meter) -> Self {
        let (list, owned, meter) = (MeteredVec::new(meter, WHAT), Owned::new(meter), meter.clone());
        Self { list, next_pause: 0, between_pauses: 0, limit: usize::MAX, owned, meter }
    }

    /// All the moves of one position.
    pub(crate) fn list<R>(game: &R, at: &R::Position, meter: &Meter) -> Result<Self>
    where
        R: Ruleset<Move = M> + ?Sized,
    {
        Self::first(usize::MAX, game, at, meter)
    }

    /// The moves of one position, as far as the first `limit`.
    pub(crate) fn first<R>(limit: usize, game: &R, at: &R::Position, meter: &Meter) -> Result<Self>
    where
        R: Ruleset<Move = M> + ?Sized,
    {
        let mut moves = Self::up_to(limit, meter);
        match game.moves(at, &mut moves) {
            Err(error) if !moves.is_satisfied() => Err(error),
            _ => Ok(moves),
        }
    }

    /// A sink that refuses whatever comes after the first `limit` moves.
    pub(crate) fn up_to(limit: usize, meter: &Meter) -> Self {
        Self { limit, ..Self::new(meter) }
    }

    /// Whether the limit is reached. An error from filling the sink then only means "enough".
    pub(crate) fn is_satisfied(&self) -> bool {
        self.list.len() >= self.limit
    }

    /// How many more moves the sink takes.
    pub(crate) fn room(&self) -> usize {
        self.limit - self.list.len()
    }

    /// The meter of the running call, for a ruleset that works long between two moves.
    pub(crate) fn meter(&self) -> &Meter {
        &self.meter
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.list.len()
    }

    #[inline]
    pub(crate) fn as_slice(&self) -> &[M] {
        &self.list
    }

    #[inline]
    pub(crate) fn as_mut_slice(&mut self) -> &mut [M] {
        &mut self.list
    }

    #[inline]
    pub(crate) fn truncate(&mut self, len: usize) {
        if needs_drop::<M>() {
            self.owned.truncate(len, self.list.len());
        }
        self.list.truncate(len);
        self.next_pause = self.next_pause.min(len + self.between_pauses);
    }

    /// Sorts the moves from `base` on by a costly key. A very long list is only sorted in stretches.
    pub(crate) fn sort_from(&mut self, base: usize, key: &dyn Fn(&M) -> u64) -> Result<()> {
        self.list[base..]
            .chunks_mut(MOST_SORTED)
            .try_for_each(|moves| moves.metered_sort_by_word(key, &self.meter))
    }

    /// Drops the moves from `base` on that are not wanted.
    #[inline]
    pub(crate) fn retain_from(&mut self, base: usize, is_wanted: impl Fn(&M) -> bool) {
        let Some(mut kept) = (base..self.len()).find(|&index| !is_wanted(&self.list[index])) else {
            return;
        };
        for index in kept + 1..self.len() {
            if is_wanted(&self.list[index]) {
                self.list.swap(kept, index);
                kept += 1;
            }
        }
        self.truncate(kept);
    }

    /// Hands out the moves, which stay charged until the iterator is dropped.
    pub(crate) fn drain(self) -> impl Iterator<Item = M> {
        let owned = self.owned;
        self.list.drain().inspect(move |_| {
            let _held = &owned;
        })
    }

    /// Hands the moves to the caller, and ends their charge.
    pub(crate) fn into_vec(self) -> Vec<M> {
        self.list.into_vec()
    }
}

impl<M: Debug> Debug for Moves<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.as_slice()).finish()
    }
}
