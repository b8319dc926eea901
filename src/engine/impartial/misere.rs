//! The misère canonical form of a position, from those of its parts.

use super::erased::Erased;
use crate::budget::{Meter, MeteredMap, MeteredVec};
use crate::engine::fold::{Fold, fold_sum};
use crate::engine::theory::{Algebra, Split};
use crate::values::{FormId, MisereForms};
use crate::{Genus, Impartial, MisereValue, Moves, Parts, Result, Solver};

/// The forms of the canonical parts met so far.
pub(crate) struct FormTable<R: Impartial> {
    pub forms: MisereForms,
    known: MeteredMap<R::Position, FormId>,
    meter: Meter,
}

impl<R: Impartial> FormTable<R> {
    pub fn new(meter: &Meter) -> Result<Self> {
        Ok(Self {
            forms: MisereForms::new(meter)?,
            known: MeteredMap::new(meter),
            meter: meter.clone(),
        })
    }

    pub fn form(&mut self, game: &R, at: &R::Position) -> Result<FormId> {
        fold_sum(&Erased::new(game), &mut self.forms, &mut self.known, &self.meter, at.clone())
    }
}

impl Algebra for MisereForms {
    type Value = FormId;

    fn add(&mut self, a: FormId, b: FormId) -> Result<FormId> {
        MisereForms::add(self, a, b)
    }
}

impl<R: Impartial> Split<R> for MisereForms {
    fn split(&mut self, game: &R, at: R::Position, out: &mut Parts<R::Position>) -> Result<FormId> {
        let mut parts = Parts::new();
        game.split(at.clone(), &mut parts);
        // What equals a Nim heap in normal play need not do so here.
        let parts = if parts.take_nim_heap() == 0 { parts.into_vec() } else { vec![at] };
        out.extend(parts.into_iter().map(|part| game.canonical(part)));
        Ok(Self::ZERO)
    }
}

impl<R: Impartial> Fold<R> for MisereForms {
    type Tally = ();
    type Kept = FormId;

    fn list(&mut self, game: &R, at: &R::Position, out: &mut Moves<R::Move>) -> Result<()> {
        game.moves(at, out)
    }

    fn count((): &mut (), option: FormId, kept: &mut MeteredVec<FormId>) -> Result<()> {
        kept.push(option)
    }

    fn combine(&mut self, _: &R::Position, (): (), options: &mut [FormId]) -> Result<FormId> {
        self.game(options.to_vec())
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
