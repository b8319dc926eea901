//! Canonical forms of positions, from those of all their options.

use super::Partizan;
use super::tables::{Context, STACK, Tables, list_moves};
use crate::budget::{Charge, MeteredVec};
use crate::engine::cycle::check_acyclic;
use crate::values::Id;
use crate::{Known, Moves, Parts, Result, Side};

/// A part whose options are being valued: first Left's, then Right's.
struct Frame<P> {
    at: P,
    moves_base: usize,
    options_base: usize,
    /// Where Right's options begin, once Left's are done.
    rights_base: Option<usize>,
    /// The sum that this part belongs to.
    caller: Sum,
    opened: u64,
}

/// A position whose parts are being added up. Those still to come lie above `parts_base`.
#[derive(Clone, Copy)]
struct Sum {
    total: Id,
    parts_base: usize,
}

struct Search<'a, R: Partizan> {
    game: &'a R,
    tables: &'a mut Tables<R>,
    cx: &'a mut Context,
    frames: MeteredVec<Frame<R::Position>>,
    moves: Moves<R::Move>,
    parts: Parts<R::Position>,
    options: MeteredVec<Id>,
    owned: Charge,
}

impl<R: Partizan> Tables<R> {
    pub fn value(&mut self, game: &R, at: R::Position, cx: &mut Context) -> Result<Id> {
        if let Some(&value) = self.values.get(&at) {
            return Ok(value);
        }
        if let Some(value) = cx.known_value(game, &at)? {
            return Ok(value);
        }
        let meter = &cx.settings.meter;
        let (frames, options) = (MeteredVec::new(meter, STACK), MeteredVec::new(meter, STACK));
        let (moves, parts, owned) = (Moves::new(meter), Parts::new(), meter.charge());
        Search { game, tables: self, cx, frames, moves, parts, options, owned }.run(at)
    }
}

impl<R: Partizan> Search<'_, R> {
    fn run(&mut self, start: R::Position) -> Result<Id> {
        let mut sum = self.split(start)?;
        loop {
            if let Some(part) = self.parts.pop_above(sum.parts_base) {
                let part = self.game.canonical(part);
                if let Some(value) = self.look_up(&part)? {
                    sum.total = self.cx.arena.add(sum.total, value)?;
                    continue;
                }
                self.open(part, sum)?;
            } else if self.frames.is_empty() {
                return Ok(sum.total);
            } else {
                self.options.push(sum.total)?;
            }
            sum = match self.next_option()? {
                Some(option) => self.split(option)?,
                None => self.close()?,
            };
        }
    }

    #[inline]
    fn split(&mut self, at: R::Position) -> Result<Sum> {
        self.cx.settings.meter.tick(1 + self.game.heap_bytes(&at) as u64 / 16)?;
        let parts_base = self.parts.len();
        Ok(Sum { total: self.cx.split(self.game, at, &mut self.parts)?, parts_base })
    }

    #[inline]
    fn look_up(&mut self, part: &R::Position) -> Result<Option<Id>> {
        if let Some(&value) = self.tables.values.get(part) {
            return Ok(Some(value));
        }
        let mut routes = self.tables.plan.routes.iter_mut();
        let value = match self.cx.known_value(self.game, part)? {
            None => routes.find_map(|route| route.value(part, self.cx)).transpose()?,
            known => known,
        };
        value.map(|value| self.store(part.clone(), value).map(|()| value)).transpose()
    }

    fn store(&mut self, part: R::Position, value: Id) -> Result<()> {
        let bytes = self.game.heap_bytes(&part);
        self.tables.values.insert(part, value, bytes)
    }

    fn open(&mut self, at: R::Position, caller: Sum) -> Result<()> {
        check_acyclic(&self.frames, &at, |frame| &frame.at)?;
        self.owned.add(self.game.heap_bytes(&at), STACK)?;
        let (moves_base, options_base) = (self.moves.len(), self.options.len());
        list_moves(self.game, &at, Side::Left, self.cx.settings.uses_theorems, &mut self.moves)?;
        self.frames.push(Frame {
            at,
            moves_base,
            options_base,
            rights_base: None,
            caller,
            opened: self.cx.open(),
        })
    }

    #[inline]
    fn next_option(&mut self) -> Result<Option<R::Position>> {
        let Some(top) = self.frames.last_mut() else { return Ok(None) };
        loop {
            let side = if top.rights_base.is_none() { Side::Left } else { Side::Right };
            if let Some(mv) = self.moves.as_slice()[top.moves_base..].last() {
                let option =
                    (self.game.owner(&top.at, mv) == side).then(|| self.game.play(&top.at, mv));
                self.moves.truncate(self.moves.len() - 1);
                if option.is_some() {
                    return Ok(option);
                }
            } else if side == Side::Right {
                return Ok(None);
            } else {
                top.rights_base = Some(self.options.len());
                let uses_theorems = self.cx.settings.uses_theorems;
                list_moves(self.game, &top.at, Side::Right, uses_theorems, &mut self.moves)?;
            }
        }
    }

    /// Stores the value of the top frame, and goes back to the sum that it belongs to.
    fn close(&mut self) -> Result<Sum> {
        let Frame { at, options_base, rights_base, caller, opened, .. } =
            self.frames.pop().expect("a sum with no frame ends the search");
        let (left, right) = self.options.split_at(rights_base.unwrap_or(options_base));
        let value = self.cx.arena.game(&left[options_base..], right)?;
        self.options.truncate(options_base);
        self.owned.remove(self.game.heap_bytes(&at));
        if let Some(mirror) = self.game.negative(&at) {
            let negative = self.cx.arena.negative(value)?;
            self.store(self.game.canonical(mirror), negative)?;
        }
        self.tables.record(self.game, &at, opened, self.cx, |arena| {
            arena.freeze(value).map(Known::Value)
        })?;
        self.store(at, value)?;
        Ok(Sum { total: self.cx.arena.add(caller.total, value)?, ..caller })
    }
}
