//! Many canonical forms in one list, in which they share their followers.

use hashbrown::HashMap;

use super::frozen::Form;
use super::{Arena, Id};
use crate::Result;

/// Forms, each after its options. Unlike a stored value, it is trusted to be canonical, as to
/// simplify it again would cost much of what it took to find.
#[derive(Debug, Default)]
pub(crate) struct FormList(pub(super) Vec<Form>);

impl FormList {
    pub fn len(&self) -> usize {
        self.0.len()
    }
}

impl Arena {
    /// The list of these forms and their followers, and the place of each in it.
    pub fn list(&self, roots: &[Id]) -> (FormList, Vec<u32>) {
        let (mut places, mut pending) = (HashMap::new(), roots.to_vec());
        while let Some(id) = pending.pop() {
            if places.insert(id, 0).is_none() && !self.node(id).is_simple() {
                pending.extend(self.node(id).options.iter().flatten());
            }
        }
        // A form is made after its options.
        let mut ids = Vec::from_iter(places.keys().copied());
        ids.sort_unstable();
        places.extend(ids.iter().copied().zip(0..));
        let forms = ids.iter().map(|&id| self.form(id, &places)).collect();
        (FormList(forms), roots.iter().map(|root| places[root]).collect())
    }

    /// The id of each form of a list.
    pub fn thaw_list(&mut self, list: &FormList) -> Result<Vec<Id>> {
        self.thaw_all(&list.0)
    }
}
