//! A value in serde: the list of its followers, each after its options and the value itself last.
//!
//! So the size is that of the value's graph and not of its tree, and nothing nests.

use serde::{Deserialize, Serialize};

use super::frozen::Form;
use super::{Arena, Id, PartizanValue, Simple};
use crate::stored::{expect, stored_as};
use crate::{Budget, Dyadic, Error, Nimber, Result};

// Files hold the number of each variant, so new ones go last.
#[derive(Serialize, Deserialize)]
enum Follower {
    /// A number, plus a whole number of ups, plus a nimber.
    Simple { number: Dyadic, ups: Dyadic, star: Nimber },
    /// The places of the options in the list.
    Options { left: Vec<u32>, right: Vec<u32> },
}

impl Follower {
    fn of(form: &Form) -> Self {
        match form {
            Form::Simple(simple) => {
                let Simple { number, ups, star } = simple.clone();
                Self::Simple { number, ups, star }
            }
            Form::Compound([left, right]) => {
                Self::Options { left: left.to_vec(), right: right.to_vec() }
            }
        }
    }

    /// The list is not trusted to be canonical, so each follower is simplified.
    fn read(self, earlier: &[Id], arena: &mut Arena) -> Result<Id> {
        match self {
            Self::Simple { number, ups, star } => {
                expect(ups.is_integer(), "a whole number of ups")?;
                arena.simple(Simple { number, ups, star })
            }
            Self::Options { left, right } => {
                let is_earlier = |&place: &u32| (place as usize) < earlier.len();
                expect(left.iter().chain(&right).all(is_earlier), "options before their game")?;
                let ids = |places: Vec<u32>| {
                    Vec::from_iter(places.iter().map(|&place| earlier[place as usize]))
                };
                arena.game(&ids(left), &ids(right))
            }
        }
    }
}

stored_as! {
    PartizanValue => Vec<Follower>,
    |value| value.0.forms.iter().map(Follower::of).collect(),
    |followers| Self::build(&Budget::new(), |arena| {
        let mut ids = Vec::with_capacity(followers.len());
        for follower in followers {
            ids.push(follower.read(&ids, arena)?);
        }
        ids.pop().ok_or_else(|| Error::invalid_input("expected a value, found an empty list"))
    }),
}

#[cfg(feature = "checkpoint")]
impl PartizanValue {
    /// The length of the stored list.
    pub(crate) fn stored_len(&self) -> usize {
        self.0.forms.len()
    }
}
