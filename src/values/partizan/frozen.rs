//! Canonical forms outside an arena.

use std::sync::Arc;

use hashbrown::HashMap;

use super::arena::Node;
use super::simple::{Simple, Stop};
use super::{Arena, Id, PartizanValue};
use crate::Result;
use crate::sort::StableSort;

/// A canonical form and its followers, each after its own options.
///
/// The order depends only on the games, so equal values have equal tables.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Frozen {
    pub forms: Box<[Form]>,
    pub stops: [Stop; 2],
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Form {
    Simple(Simple),
    /// The places of the Left and Right options in the table.
    Compound([Box<[u32]>; 2]),
}

impl Frozen {
    pub fn simple(simple: Simple) -> Self {
        Self { stops: simple.stops(), forms: Box::new([Form::Simple(simple)]) }
    }

    pub fn as_simple(&self) -> Option<&Simple> {
        if let [Form::Simple(simple)] = &*self.forms { Some(simple) } else { None }
    }

    pub fn simple_followers(&self) -> impl Iterator<Item = &Simple> {
        self.forms.iter().map_while(|form| match form {
            Form::Simple(simple) => Some(simple),
            Form::Compound(_) => None,
        })
    }
}

impl Arena {
    pub fn thaw(&mut self, value: &PartizanValue) -> Result<Id> {
        if let Some(simple) = value.0.as_simple() {
            return self.simple(simple.clone());
        }
        Ok(self.thaw_all(&value.0.forms)?[value.0.forms.len() - 1])
    }

    /// The id of each form in the table.
    pub(super) fn thaw_all(&mut self, forms: &[Form]) -> Result<Vec<Id>> {
        let mut ids = Vec::with_capacity(forms.len());
        for form in forms {
            ids.push(match form {
                Form::Simple(simple) => self.simple(simple.clone())?,
                Form::Compound(places) => self.compound(
                    places
                        .each_ref()
                        .map(|places| places.iter().map(|&at| ids[at as usize]).collect()),
                )?,
            });
        }
        Ok(ids)
    }

    pub fn freeze(&mut self, root: Id) -> Result<PartizanValue> {
        let mut ids = self.followers(root, Node::is_simple)?;
        let mut heights = HashMap::<Id, u32>::new();
        for &id in &ids {
            let node = self.node(id);
            let options = node.options.iter().flatten().filter(|_| !node.is_simple());
            heights.insert(id, options.map(|option| heights[option] + 1).max().unwrap_or(0));
        }
        ids.stable_sort_by_key(|id| heights[id]);
        let (mut places, mut forms) = (HashMap::new(), Vec::with_capacity(ids.len()));
        for level in ids.chunk_by(|a, b| heights[a] == heights[b]) {
            let mut level: Vec<_> = level.iter().map(|&id| (self.form(id, &places), id)).collect();
            level.sort_unstable();
            for (form, id) in level {
                places.insert(id, forms.len() as u32);
                forms.push(form);
            }
        }
        let stops = self.node(root).stops.clone();
        Ok(PartizanValue(Arc::new(Frozen { forms: forms.into(), stops })))
    }

    pub(super) fn form(&self, id: Id, places: &HashMap<Id, u32>) -> Form {
        match self.as_simple(id) {
            Some(simple) => Form::Simple(simple.clone()),
            None => Form::Compound(self.node(id).options.each_ref().map(|options| {
                let mut options: Box<[_]> = options.iter().map(|option| places[option]).collect();
                options.sort_unstable();
                options
            })),
        }
    }
}
