//! What a partizan solver remembers.

use super::{Partizan, PartizanPlan};
use crate::budget::MeteredMap;
use crate::engine::impartial::Context as Settings;
use crate::engine::journal::{AsPartizan, Cost, Journal};
use crate::values::{Arena, Id, Simple};
use crate::{Convention, Known, Moves, Parts, Result, Side};

pub(super) const STACK: &str = "the search stack";

/// What a game shares with the games of its plan.
pub(crate) struct Context {
    pub settings: Settings,
    pub arena: Arena,
    /// How many frames all searches have opened, which tells what a result cost.
    pub opened: u64,
}

impl Context {
    pub fn new(settings: &Settings) -> Result<Self> {
        Ok(Self { arena: Arena::new(&settings.meter)?, settings: settings.clone(), opened: 0 })
    }

    /// Counts a frame, and returns how many came before it.
    #[inline]
    pub fn open(&mut self) -> u64 {
        self.opened += 1;
        self.opened - 1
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
pub(crate) struct Tables<R: Partizan> {
    pub plan: PartizanPlan<R>,
    pub values: MeteredMap<R::Position, Id>,
    pub winners: MeteredMap<Contest<R::Position>, Side>,
    journal: Option<Journal<R::Position>>,
}

impl<R: Partizan> Tables<R> {
    pub fn new(game: &R, Settings { meter, uses_plan, .. }: &Settings) -> Self {
        let plan = if *uses_plan { game.plan() } else { PartizanPlan::hashed() };
        Self {
            plan,
            values: MeteredMap::new(meter),
            winners: MeteredMap::new(meter),
            journal: None,
        }
    }

    /// Tables that start from what a journal holds, and keep it up to date.
    pub fn resumed(
        game: &R,
        journal: Option<Journal<R::Position>>,
        cx: &mut Context,
    ) -> Result<Self> {
        let mut tables = Self::new(game, &cx.settings);
        let Some(journal) = journal else { return Ok(tables) };
        tables.plan.routes.iter_mut().for_each(|route| route.attach(&journal));
        let has_values = cx.settings.convention == Convention::Normal && game.ending().is_none();
        journal.replay(Cost(0), &cx.settings.meter, &mut |at, known, _| {
            game.check(&at)?;
            let at = game.canonical(at);
            let bytes = game.heap_bytes(&at);
            match known {
                Known::Value(value) if has_values => {
                    tables.values.insert(at, cx.arena.thaw(&value)?, bytes)
                }
                Known::Winner { beside, mover, winner } => {
                    tables.winners.insert((at, cx.arena.thaw(&beside)?, mover), winner, bytes)
                }
                _ => Ok(()),
            }
        })?;
        Ok(Self { journal: Some(journal), ..tables })
    }

    /// Tells the journal what a frame found, if it cost enough. `opened` is the count at its start.
    #[inline]
    pub fn record(
        &self,
        game: &R,
        at: &R::Position,
        opened: u64,
        cx: &mut Context,
        known: impl FnOnce(&mut Arena) -> Result<Known>,
    ) -> Result<()> {
        let cost = Cost::of_positions(cx.opened - opened);
        match &self.journal {
            Some(journal) if journal.wants(cost) => journal
                .record(at, known(&mut cx.arena)?, cost)
                .map(|()| journal.fingerprint(&AsPartizan(game))),
            _ => Ok(()),
        }
    }
}
