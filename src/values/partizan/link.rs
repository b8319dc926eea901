//! Passing forms between the arena of one thread and an arena that several share.
//!
//! A form is canonical when it is passed, so a copy needs no comparison, and the lock is soon free.

use std::sync::{Arc, Mutex, PoisonError};

use super::arena::WHAT;
use super::{Arena, Id};
use crate::Result;
use crate::budget::{Meter, MeteredVec};

/// The forms that two arenas are known to have in common.
#[derive(Debug)]
pub(crate) struct Link {
    shared: Arc<Mutex<Arena>>,
    to_shared: Images,
    to_own: Images,
}

/// For each id of one arena, that in the other, or the id of the trial game where there is none yet.
#[derive(Debug)]
struct Images(MeteredVec<Id>);

impl Images {
    #[inline]
    fn get(&self, id: Id) -> Option<Id> {
        self.0.get(id.number() as usize).copied().filter(|&image| image != Id::TRIAL)
    }

    fn set(&mut self, id: Id, image: Id) -> Result<()> {
        let place = id.number() as usize;
        self.0.extend_with((place + 1).saturating_sub(self.0.len()), Id::TRIAL)?;
        self.0[place] = image;
        Ok(())
    }
}

impl Link {
    pub fn new(shared: Arc<Mutex<Arena>>, meter: &Meter) -> Self {
        let [to_shared, to_own] = [(); 2].map(|()| Images(MeteredVec::new(meter, WHAT)));
        Self { shared, to_shared, to_own }
    }

    /// The shared id of a form of `own`.
    pub fn export(&mut self, own: &Arena, id: Id) -> Result<Id> {
        if let Some(image) = self.to_shared.get(id) {
            return Ok(image);
        }
        let mut shared = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        copy(id, (own, &mut self.to_shared), (&mut shared, &mut self.to_own))
    }

    /// The id in `own` of a shared form.
    pub fn import(&mut self, own: &mut Arena, id: Id) -> Result<Id> {
        if let Some(image) = self.to_own.get(id) {
            return Ok(image);
        }
        let shared = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        copy(id, (&shared, &mut self.to_own), (own, &mut self.to_shared))
    }
}

/// Copies a form, after those of its followers that have no image yet.
fn copy(
    root: Id,
    (from, forth): (&Arena, &mut Images),
    (to, back): (&mut Arena, &mut Images),
) -> Result<Id> {
    let mut pending = vec![root];
    loop {
        let id = pending[pending.len() - 1];
        let (node, waiting) = (from.node(id), pending.len());
        let image = match (forth.get(id), &node.simple) {
            (Some(image), _) => image,
            (None, Some(simple)) => to.simple((**simple).clone())?,
            (None, None) => {
                pending
                    .extend(node.options.iter().flatten().filter(|&&id| forth.get(id).is_none()));
                if pending.len() > waiting {
                    continue;
                }
                let images =
                    |ids: &super::Options| ids.iter().filter_map(|&id| forth.get(id)).collect();
                to.compound(node.options.each_ref().map(images))?
            }
        };
        forth.set(id, image)?;
        back.set(image, id)?;
        pending.pop();
        if pending.is_empty() {
            return Ok(image);
        }
    }
}
