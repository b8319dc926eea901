//! The misère canonical form of a position, from those of its parts.

use crate::budget::{Meter, MeteredMap, MeteredVec};
use crate::engine::cycle::check_acyclic;
use crate::values::{FormId, Forms};
use crate::{Genus, Impartial, MisereValue, Moves, Parts, Result, Solver};

const STACK: &str = "the search stack";

/// The forms of the canonical parts met so far.
pub(crate) struct FormTable<R: Impartial> {
    pub forms: Forms,
    known: MeteredMap<R::Position, FormId>,
    meter: Meter,
}

impl<R: Impartial> FormTable<R> {
    pub fn new(meter: &Meter) -> Result<Self> {
        Ok(Self { forms: Forms::new(meter)?, known: MeteredMap::new(meter), meter: meter.clone() })
    }

    pub fn form(&mut self, game: &R, start: &R::Position) -> Result<FormId> {
        // The parts on the path, each with the base in `missing` of the parts that it waits for.
        let mut path = MeteredVec::<(R::Position, usize)>::new(&self.meter, STACK);
        let mut missing = MeteredVec::new(&self.meter, STACK);
        loop {
            let base = path.last().map_or(0, |&(_, base)| base);
            if missing.len() > base {
                if let Some(part) = missing.pop().filter(|part| self.known.get(part).is_none()) {
                    check_acyclic(&path, &part, |(at, _)| at)?;
                    path.push((part, missing.len()))?;
                }
            } else if let Some((at, _)) = path.last() {
                let moves = Moves::list(game, at, &self.meter)?;
                let sums = moves
                    .as_slice()
                    .iter()
                    .map(|mv| self.sum(game, game.play(at, mv), &mut missing));
                if let Some(options) = sums.collect::<Result<Vec<_>>>()?.into_iter().collect() {
                    self.known.insert(
                        at.clone(),
                        self.forms.game(options)?,
                        game.heap_bytes(at),
                    )?;
                    path.pop();
                }
            } else if let Some(form) = self.sum(game, start.clone(), &mut missing)? {
                return Ok(form);
            }
        }
    }

    /// The sum of the forms of the parts, unless some are not known, which then go on `missing`.
    fn sum(
        &mut self,
        game: &R,
        at: R::Position,
        missing: &mut MeteredVec<R::Position>,
    ) -> Result<Option<FormId>> {
        self.meter.tick(1)?;
        let mut parts = Parts::new();
        game.split(at.clone(), &mut parts);
        // What equals a Nim heap in normal play need not do so here.
        let parts = if parts.take_nim_heap() == 0 { parts.into_vec() } else { vec![at] };
        let mut sum = Some(Forms::ZERO);
        for part in parts.into_iter().map(|part| game.canonical(part)) {
            match self.known.get(&part) {
                Some(&form) => sum = sum.map(|sum| self.forms.add(sum, form)).transpose()?,
                None => {
                    missing.push(part)?;
                    sum = None;
                }
            }
        }
        Ok(sum)
    }
}

impl<R: Impartial> Solver<R> {
    /// The canonical form in misère play, whatever the solver's convention.
    ///
    /// It visits every follower of each [part](Impartial::split), and adds the forms of parts. Forms
    /// simplify far less than nimbers do, so expect heaps of dozens and not of thousands.
    pub fn misere_value(&mut self, at: &R::Position) -> Result<MisereValue> {
        self.game().check(at)?;
        self.call(|_, game, cx| {
            let mut table = FormTable::new(&cx.meter)?;
            let form = table.form(game, at)?;
            table.forms.freeze(form)
        })
    }

    /// The genus, which is read from the [`misere_value`](Self::misere_value).
    pub fn genus(&mut self, at: &R::Position) -> Result<Genus> {
        Ok(self.misere_value(at)?.genus())
    }
}
