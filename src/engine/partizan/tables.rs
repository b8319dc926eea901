//! What a partizan solver remembers.

use super::{Partizan, PartizanPlan};
use crate::budget::MeteredMap;
use crate::engine::impartial::Context as Settings;
use crate::values::{Arena, Id, Simple};
use crate::{Moves, Parts, Result, Side};

pub(super) const STACK: &str = "the search stack";

/// What a game shares with the games of its plan.
pub(super) struct Context {
    pub settings: Settings,
    pub arena: Arena,
}

impl Context {
    pub fn new(settings: &Settings) -> Result<Self> {
        Ok(Self { arena: Arena::new(&settings.meter)?, settings: settings.clone() })
    }

    /// Adds the parts of a position, and returns the value that it has besides them.
    #[inline]
    pub fn split<R: Partizan>(
        &mut self,
        game: &R,
        at: R::Position,
        parts: &mut Parts<R::Position>,
    ) -> Result<Id> {
        if self.settings.uses_theorems {
            game.reduce(at, parts)
        } else {
            game.split(at, parts)
        }
        match parts.take_nim_heap() {
            0 => Ok(Id::ZERO),
            size => self.arena.simple(Simple::nimber(size)),
        }
    }

    #[inline]
    pub fn known_value<R: Partizan>(&mut self, game: &R, at: &R::Position) -> Result<Option<Id>> {
        let value = self.settings.uses_theorems.then(|| game.known_value(at)).flatten();
        value.map(|value| self.arena.thaw(&value)).transpose()
    }
}

/// Adds moves among which are the best of `side`, and perhaps some of the opponent's.
#[inline]
pub(super) fn list_moves<R: Partizan>(
    game: &R,
    at: &R::Position,
    side: Side,
    uses_theorems: bool,
    out: &mut Moves<R::Move>,
) -> Result<()> {
    if uses_theorems { game.candidate_moves(at, side, out) } else { game.moves(at, out) }
}

/// A position beside a game of known value, with a player to move.
pub(super) type Contest<P> = (P, Id, Side);

/// The tables of one game, on canonical positions. It trusts the positions that it is given.
pub(super) struct Tables<R: Partizan> {
    pub plan: PartizanPlan<R>,
    pub values: MeteredMap<R::Position, Id>,
    pub winners: MeteredMap<Contest<R::Position>, Side>,
}

impl<R: Partizan> Tables<R> {
    pub fn new(game: &R, Settings { meter, uses_plan, .. }: &Settings) -> Self {
        let plan = if *uses_plan { game.plan() } else { PartizanPlan::hashed() };
        Self { plan, values: MeteredMap::new(meter), winners: MeteredMap::new(meter) }
    }
}
