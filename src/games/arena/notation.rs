//! Arenas as text.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::vertex::LETTERS;
use super::{Arena, Arrow, Vertex, VertexLabel};
use crate::text::{Text, read_exact};
use crate::{Error, Result, Score};

impl Arena {
    pub(crate) fn read(text: Text<'_>) -> Result<Self> {
        let words = text.words();
        let vertices = words.iter().copied().map(read_vertex).collect::<Result<_>>()?;
        Self::checked(vertices, |vertex, error| words[vertex].error(error))
    }
}

impl FromStr for Arena {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(Text::new("arena", text))
    }
}

fn read_vertex(text: Text<'_>) -> Result<Vertex> {
    let (name, arcs) = text.cut(':');
    let (label, priority) = name.cut('=');
    let label = read_label(label)?;
    let priority = priority.map_or(Ok(0), |priority| priority.integer("a priority"))?;
    let arcs = arcs.map(|arcs| arcs.split(',')).unwrap_or_default().into_iter().map(read_arc);
    Ok(Vertex { label, priority, arcs: arcs.collect::<Result<_>>()? })
}

fn read_label(text: Text<'_>) -> Result<VertexLabel> {
    let (len, first) = (text.as_str().len(), text.as_str().chars().next());
    let first = first.map(|first| first.to_ascii_lowercase());
    match LETTERS.into_iter().find(|(letter, _)| Some(*letter) == first) {
        Some((_, VertexLabel::Pawns(_))) => {
            let pawns = text.slice(1, len).split('+').into_iter();
            pawns.map(|pawn| pawn.integer("a pawn")).collect::<Result<_>>().map(VertexLabel::Pawns)
        }
        Some((_, label)) if len == 1 => Ok(label),
        _ => Err(text.expected("a label: a, b, r, v, t, z, or p with its pawns")),
    }
}

fn read_arc(text: Text<'_>) -> Result<Arrow> {
    let (rest, probability) = text.cut('*');
    let (head, weights) = rest.cut('@');
    let (weight, second_cost) = weights.map(|weights| weights.cut(';')).unzip();
    Ok(Arrow {
        head: head.integer("the number of a vertex")?,
        weight: read_number(weight, "a weight")?.unwrap_or(Score::ZERO),
        second_cost: read_number(second_cost.flatten(), "a cost")?,
        probability: read_number(probability, "a probability")?,
    })
}

fn read_number(text: Option<Text<'_>>, wanted: &str) -> Result<Option<Score>> {
    let Some(text) = text else { return Ok(None) };
    let word = text.as_str().parse::<i64>().ok().map(Score::from);
    let number = word.or_else(|| read_exact(text.as_str()).map(Score::from));
    let refusal = || text.expected(format_args!("{wanted}: an integer or a fraction"));
    number.ok_or_else(refusal).map(Some)
}

/// Writes the items after `first`, with `between` between them, or nothing if there are none.
fn write_list(
    f: &mut fmt::Formatter<'_>,
    first: &str,
    between: &str,
    items: &[impl Display],
) -> fmt::Result {
    let separators = std::iter::once(first).chain(std::iter::repeat(between));
    separators.zip(items).try_for_each(|(separator, item)| write!(f, "{separator}{item}"))
}

impl Display for Arena {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_list(f, "", " ", self.vertices())
    }
}

impl Display for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.label.letter())?;
        write_list(f, "", "+", self.label.pawns())?;
        if self.priority != 0 {
            write!(f, "={}", self.priority)?;
        }
        write_list(f, ":", ",", &self.arcs)
    }
}

impl Display for Arrow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.head)?;
        if self.weight != 0 || self.second_cost.is_some() {
            write!(f, "@{}", self.weight)?;
        }
        write_list(f, ";", "", self.second_cost.as_slice())?;
        write_list(f, "*", "", self.probability.as_slice())
    }
}
