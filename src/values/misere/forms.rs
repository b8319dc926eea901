//! A store in which each misère canonical form has one id.
//!
//! A form is the set of its options, which are forms. It simplifies only by Conway's rule, to an option of an option:
//! `{0,*,*3}` is `*2`, as it has the options of `*2`, and its other one, `*3`, can be reversed to `*2`.

use super::page::Unpaged;
use crate::budget::{Meter, MeteredMap, MeteredVec};
use crate::values::mex;
use crate::{Error, ErrorKind, Result};

const WHAT: &str = "the table of misère forms";

/// The place of a form in [`MisereForms`]. It is above those of its options.
pub(crate) type FormId = u32;

#[derive(Debug)]
pub(crate) struct Form {
    /// Sorted.
    pub options: Box<[FormId]>,
    pub nimber: u64,
    pub misere_nimber: u64,
    /// Whether it and all its followers have a pair of nimbers that a position of Nim has.
    pub is_tame: bool,
}

/// Canonical forms, with the sums made so far.
#[derive(Debug)]
pub(crate) struct MisereForms {
    pub(super) forms: MeteredVec<Form>,
    ids: MeteredMap<Box<[FormId]>, FormId>,
    pub(super) sums: MeteredMap<[FormId; 2], FormId>,
    /// Only with a checkpoint.
    pub(super) unpaged: Option<Unpaged>,
    /// How many options have been looked at.
    work: u64,
    pub(super) meter: Meter,
}

impl MisereForms {
    pub const ZERO: FormId = 0;
    pub const STAR: FormId = 1;

    pub fn new(meter: &Meter) -> Result<Self> {
        let (ids, sums) = (MeteredMap::new(meter), MeteredMap::new(meter));
        let mut forms = Self {
            forms: MeteredVec::new(meter, WHAT),
            ids,
            sums,
            unpaged: None,
            work: 0,
            meter: meter.clone(),
        };
        forms.game(Vec::new())?;
        forms.game(vec![Self::ZERO])?;
        Ok(forms)
    }

    pub fn get(&self, id: FormId) -> &Form {
        &self.forms[id as usize]
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    /// The canonical form of the game with these options.
    pub fn game(&mut self, mut options: Vec<FormId>) -> Result<FormId> {
        self.work += 1 + options.len() as u64;
        self.meter.tick(1 + options.len() as u64)?;
        options.sort_unstable();
        options.dedup();
        let options = options.into_boxed_slice();
        if let Some(id) = self.find(&options) {
            return Ok(id);
        }
        let id = FormId::try_from(self.forms.len()).map_err(|_| {
            Error::new(ErrorKind::OutOfMemory, format!("{WHAT} holds at most 2^32 forms"))
        })?;
        let forms = || options.iter().map(|&option| self.get(option));
        let nimber = mex(forms().map(|form| form.nimber));
        let misere_nimber =
            if options.is_empty() { 1 } else { mex(forms().map(|form| form.misere_nimber)) };
        let is_tame = (nimber == misere_nimber || nimber + misere_nimber == 1)
            && forms().all(|form| form.is_tame);
        // The options are held twice, each time in a block with a header.
        let bytes = 2 * (size_of_val(&*options) + 16);
        self.forms.push(Form { options: options.clone(), nimber, misere_nimber, is_tame })?;
        // A form that could not be found again would come to have two ids.
        self.ids.insert(options, id, bytes).inspect_err(|_| self.forms.truncate(id as usize))?;
        Ok(id)
    }

    /// The same for options that are sorted and distinct, if that form is here already.
    pub fn find(&self, options: &[FormId]) -> Option<FormId> {
        self.simpler(options).or_else(|| self.ids.get(options).copied())
    }

    /// Conway's rule: a game equals H if it has the options of H, and each of its others can be
    /// reversed to H. If H is 0, the game must also be a win for the mover.
    fn simpler(&self, options: &[FormId]) -> Option<FormId> {
        self.get(*options.last()?).options.iter().copied().find(|&simpler| {
            options.strip_prefix(&*self.get(simpler).options).is_some_and(|others| {
                others.iter().all(|&other| self.get(other).options.binary_search(&simpler).is_ok())
                    && (simpler != Self::ZERO
                        || others.iter().any(|&other| self.get(other).misere_nimber == 0))
            })
        })
    }

    pub fn known_sum(&self, [a, b]: [FormId; 2]) -> Option<FormId> {
        if a.min(b) == Self::ZERO {
            Some(a.max(b))
        } else {
            self.sums.get(&[a.min(b), a.max(b)]).copied()
        }
    }

    pub fn add(&mut self, a: FormId, b: FormId) -> Result<FormId> {
        let mut pending = MeteredVec::new(&self.meter, WHAT);
        let mut next = [a, b];
        loop {
            if let Some(sum) = self.known_sum(next) {
                let Some(waiting) = pending.pop() else { return Ok(sum) };
                next = waiting;
                continue;
            }
            let [a, b] = next;
            let (in_a, in_b) = (self.get(a).options.iter(), self.get(b).options.iter());
            let mut options =
                in_a.map(|&option| [option, b]).chain(in_b.map(|&option| [a, option]));
            if let Some(sums) = options.clone().map(|pair| self.known_sum(pair)).collect() {
                let sum = self.game(sums)?;
                self.sums.insert([a.min(b), a.max(b)], sum, 0)?;
                if let Some(unpaged) = &mut self.unpaged {
                    unpaged.sums.push([a.min(b), a.max(b), sum])?;
                }
            } else {
                pending.push(next)?;
                options.try_for_each(|pair| {
                    self.known_sum(pair).map_or_else(|| pending.push(pair), |_| Ok(()))
                })?;
                next = pending.pop().unwrap_or(next);
            }
        }
    }
}
