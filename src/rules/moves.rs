//! The sink that rulesets put their moves into.

use std::fmt::{self, Debug};

use super::Ruleset;
use crate::budget::{Charge, Meter, MeteredVec};
use crate::{Error, ErrorKind, Result};

const WHAT: &str = "the list of moves";
/// What a move that owns memory is taken to own, as there is no way to ask it.
const OWNED_BYTES: usize = 48;

/// Where a [`Ruleset`] puts the moves of a position.
///
/// It reuses one buffer for a whole search. Adding to it fails when the budget is spent or the
/// solver has seen enough, so pass its errors on with `?`.
pub struct Moves<M> {
    list: MeteredVec<M>,
    /// The length at which `push` next takes its slow path.
    next_pause: usize,
    limit: usize,
    owned: Charge,
    meter: Meter,
}

impl<M> Moves<M> {
    /// Adds one move.
    #[inline]
    pub fn push(&mut self, mv: M) -> Result<()> {
        self.list.push(mv)?;
        if self.list.len() >= self.next_pause { self.pause() } else { Ok(()) }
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
        wrap: impl FnMut(R::Move) -> M,
    ) -> Result<()> {
        let moves = Moves::first(self.room(), inner, at, &self.meter)?;
        self.extend(moves.into_vec().into_iter().map(wrap))
    }

    #[cold]
    fn pause(&mut self) -> Result<()> {
        let len = self.list.len();
        if len >= self.limit {
            self.list.truncate(self.limit);
            return Err(Error::new(ErrorKind::Cancelled, "no more moves are wanted"));
        }
        self.meter.check()?;
        self.next_pause = self.limit.min(len + len.clamp(64, 4096));
        if std::mem::needs_drop::<M>() {
            self.owned.set((self.next_pause * OWNED_BYTES) as u64, WHAT)?;
        }
        Ok(())
    }

    pub(crate) fn new(meter: &Meter) -> Self {
        let (list, owned) = (MeteredVec::new(meter, WHAT), meter.charge());
        Self { list, next_pause: 0, limit: usize::MAX, owned, meter: meter.clone() }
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
        self.list.truncate(len);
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

    pub(crate) fn into_vec(self) -> Vec<M> {
        self.list.into_vec()
    }
}

impl<M: Debug> Debug for Moves<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.as_slice()).finish()
    }
}
