//! Expressions for posets.

use std::str::FromStr;

use super::Poset;
use crate::plan::{Charge, Meter};
use crate::structures::Bits;
use crate::text::{Call, Text, six};
use crate::{Budget, Error, Result};

/// All the posets in an expression may have this many elements together, which bounds the time to read it.
const MAX_WORK: usize = 200_000;

#[derive(Clone, Copy)]
enum Form {
    Sized(fn(usize) -> Result<Poset>),
    Many(fn(&[Poset]) -> Result<Poset>),
    One(fn(&Poset) -> Result<Poset>),
    Truth(bool),
    Covers,
}

const FORMS: [(&str, Form); 14] = [
    ("chain", Form::Sized(Poset::chain)),
    ("antichain", Form::Sized(Poset::antichain)),
    ("upto", Form::Sized(Poset::divisibility)),
    ("covers", Form::Covers),
    ("parallel", Form::Many(Poset::parallel)),
    ("series", Form::Many(Poset::series)),
    ("product", Form::Many(Poset::product)),
    ("dual", Form::One(|poset| Ok(poset.dual()))),
    ("flip", Form::One(Poset::flip)),
    ("not", Form::One(Poset::flip)),
    ("or", Form::Many(Poset::series)),
    ("and", Form::Many(Poset::all)),
    ("true", Form::Truth(true)),
    ("false", Form::Truth(false)),
];

impl Poset {
    /// The poset by its covering pairs, as ids hold it.
    pub(crate) fn notation(&self) -> String {
        let counts = Vec::from_iter(self.up_sets().iter().map(Bits::len));
        let mut pairs = String::new();
        for a in 0..self.len() {
            pairs.extend(self.covers_above(a, |b| counts[b]).iter().map(|b| format!(",{a}<{b}")));
        }
        format!("covers({}{pairs})", self.len())
    }

    pub(crate) fn read(text: Text<'_>, budget: &Budget) -> Result<Self> {
        let meter = Meter::new(budget);
        read(text, &mut Work { elements: 0, charge: meter.charge(), meter })
    }
}

/// What the parts of an expression have cost so far.
struct Work {
    elements: usize,
    charge: Charge,
    meter: Meter,
}

fn read(text: Text<'_>, work: &mut Work) -> Result<Poset> {
    let poset = match six::read_digraph(text.as_str(), super::MAX_ELEMENTS) {
        Some(digraph) => digraph.and_then(|(len, arcs)| Poset::from_pairs(len, arcs)),
        None => expression(text, work)?,
    };
    let poset = poset.map_err(|error| text.error(error))?;
    work.meter.tick(poset.len() as u64)?;
    work.charge.add(poset.len().pow(2) / 4, "the order of the poset")?;
    work.elements += poset.len();
    if work.elements > MAX_WORK {
        return Err(text.error(format_args!(
            "the parts of an expression may have at most {MAX_WORK} elements in all"
        )));
    }
    Ok(poset)
}

/// The outer error is one of notation, which has its place already.
fn expression(text: Text<'_>, work: &mut Work) -> Result<Result<Poset>> {
    let call = text.call()?;
    Ok(match call.name.choose("a poset", FORMS)? {
        Form::Sized(make) => make(call.exactly::<1>()?[0].integer("a number of elements")?),
        Form::Many(_) if call.arguments.is_empty() => {
            return Err(call.name.error("expected posets in parentheses"));
        }
        Form::Many(make) => {
            make(&call.arguments.iter().map(|&part| read(part, work)).collect::<Result<Vec<_>>>()?)
        }
        Form::One(make) => make(&read(call.exactly::<1>()?[0], work)?),
        Form::Truth(value) => Poset::chain(call.exactly::<0>().map(|_| value.into())?),
        Form::Covers => covers(&call)?,
    })
}

/// The outer error is one of notation, which has its place already.
fn covers(call: &Call<'_>) -> Result<Result<Poset>> {
    let Some((len, pairs)) = call.arguments.split_first() else {
        return Err(call
            .name
            .error("expected a number of elements and pairs, as in covers(3,0<1,0<2)"));
    };
    let pair = |text: &Text<'_>| match text.split('<')[..] {
        [a, b] => Ok((a.integer("an element")?, b.integer("an element")?)),
        _ => Err(text.expected("a pair such as 0<1")),
    };
    let (len, pairs) =
        (len.integer("a number of elements")?, pairs.iter().map(pair).collect::<Result<Vec<_>>>()?);
    Ok(Poset::from_pairs(len, pairs))
}

impl FromStr for Poset {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(Text::new("poset", text), &Budget::new())
    }
}
