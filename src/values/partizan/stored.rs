//! A value in serde: the list of its followers, each after its options and the value itself last.
//!
//! So the size is that of the value's graph and not of its tree, and nothing nests.

use serde::{Deserialize, Serialize};

use super::frozen::Form;
use super::{Arena, FormList, Id, PartizanValue, Simple};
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

    /// The follower at this place in a list.
    fn form(self, own_place: usize) -> Result<Form> {
        match self {
            Self::Simple { number, ups, star } => {
                expect(ups.is_integer(), "a whole number of ups")?;
                Ok(Form::Simple(Simple { number, ups, star }))
            }
            Self::Options { left, right } => {
                let is_earlier = |&place: &u32| (place as usize) < own_place;
                expect(left.iter().chain(&right).all(is_earlier), "options before their game")?;
                Ok(Form::Compound([left.into(), right.into()]))
            }
        }
    }

    /// The list is not trusted to be canonical, so each follower is simplified.
    fn read(self, earlier: &[Id], arena: &mut Arena) -> Result<Id> {
        match self.form(earlier.len())? {
            Form::Simple(simple) => arena.simple(simple),
            Form::Compound(places) => {
                let [left, right] = places.map(|places| {
                    Vec::from_iter(places.iter().map(|&place| earlier[place as usize]))
                });
                arena.game(&left, &right)
            }
        }
    }
}

stored_as! {
    FormList => Vec<Follower>,
    |list| list.0.iter().map(Follower::of).collect(),
    |followers| {
        let forms = followers.into_iter().enumerate().map(|(place, follower)| follower.form(place));
        let forms = forms.collect::<Result<Vec<_>>>()?;
        let is_whole = |form: &Form| !matches!(form, Form::Compound(sides) if sides.iter().any(|it| it.is_empty()));
        expect(forms.iter().all(is_whole), "options for both players").map(|()| Self(forms))
    },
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
