//! What the games share in which Alice and Bob colour a graph.

use std::fmt;
use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::neighborhoods::{Neighborhoods, Set, vertex_set};
use crate::journal::Journals;
use crate::plan::Meter;
use crate::structures::Bits;
use crate::{Budget, Error, Minimax, Moves, Player, Result, TurnBased, Verdict};

/// A position holds a set for each colour. With more than these, only theorems answer.
const MOST_COLORS: u64 = 4096;

/// A position of [`Coloring`](super::Coloring) or [`Domatic`](super::Domatic).
///
/// It keeps what is left to colour and what the colours so far imply for it, but not who has which.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PartialColoring {
    pub(super) open: Set,
    /// For each colour, the vertices that have no neighbour of that colour and still care.
    pub(super) unseen: SmallVec<[Set; 4]>,
    pub(super) mover: Player,
    pub(super) is_start: bool,
}

crate::stored::stored_as! {
    PartialColoring => (Set, Vec<Set>, Player, bool),
    |at| (at.open.clone(), at.unseen.to_vec(), at.mover, at.is_start),
    |(open, unseen, mover, is_start)| Ok(Self { open, unseen: unseen.into(), mover, is_start }),
}

/// A move of [`Coloring`](super::Coloring) or [`Domatic`](super::Domatic).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum ColoringMove {
    /// Something is coloured.
    Color {
        /// A vertex or, in the edge game, a place among the [`edges`](super::Graph::edges).
        item: usize,
        /// The colour, counted from 0.
        color: usize,
    },
    /// Bob passes, where he may.
    Skip,
}

impl PartialColoring {
    pub(super) fn start(neighborhoods: &Neighborhoods, colors: u64, mover: Player) -> Self {
        let unseen =
            SmallVec::from_elem(neighborhoods.all.clone(), colors.min(MOST_COLORS) as usize);
        Self { open: neighborhoods.all.clone(), unseen, mover, is_start: true }
    }

    /// The position after a move. `reach` says which vertices see the colour of each.
    pub(super) fn after(&self, paint: ColoringMove, reach: &[Set]) -> Self {
        let mut next = Self { mover: !self.mover, is_start: false, ..self.clone() };
        if let ColoringMove::Color { item, color } = paint {
            next.open.remove(item);
            next.unseen[color] = next.unseen[color].minus(&reach[item]);
        }
        next
    }

    pub(super) fn check(&self, neighborhoods: &Neighborhoods, colors: u64) -> Result<()> {
        neighborhoods.check(&self.open, self.is_start)?;
        if self.unseen.len() as u64 != colors.min(MOST_COLORS) {
            return Err(Error::invalid_input(format!(
                "the position does not have {colors} colours"
            )));
        }
        self.unseen.iter().try_for_each(|set| neighborhoods.check(set, self.is_start))
    }

    /// How many colours a vertex does not see.
    #[inline]
    pub(super) fn unseen_at(&self, vertex: usize) -> usize {
        self.unseen.iter().filter(|set| set.contains(vertex)).count()
    }

    /// The colours, less each that is interchangeable with the one before.
    pub(super) fn distinct_colors(&self) -> impl Iterator<Item = (usize, &Set)> {
        let is_new = |&(color, set): &(usize, &Set)| color == 0 || self.unseen[color - 1] != *set;
        self.unseen.iter().enumerate().filter(is_new)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let list = if self.unseen.spilled() { self.unseen.capacity() + 1 } else { 0 };
        let sets = self.unseen.iter().chain([&self.open]).map(Set::heap_bytes);
        list * size_of::<Set>() + sets.sum::<usize>()
    }
}

/// Refuses a game whose moves cannot be listed.
pub(super) fn searchable(neighborhoods: &Neighborhoods, colors: u64) -> Result<()> {
    if colors > MOST_COLORS {
        let problem = format!("moves are listed for at most {MOST_COLORS} colours, found {colors}");
        return Err(Error::invalid_input(problem));
    }
    neighborhoods.searchable()
}

/// The bounds of a game that is won or lost.
pub(super) fn bounds_of(winner: Option<Player>) -> RangeInclusive<i64> {
    winner.map_or(-1..=1, |winner| winner.sign()..=winner.sign())
}

/// Sorts the moves from `base` on, the greatest merit first.
pub(super) fn order_by<M>(
    out: &mut Moves<M>,
    base: usize,
    merit: impl Fn(&M) -> i64,
) -> Result<()> {
    out.sort_from(base, &|mv| i64::MAX.abs_diff(merit(mv)))
}

/// The first of these numbers of colours with which `winner` wins from the start of `game(colors)`.
pub(super) fn first_win<R: TurnBased>(
    winner: Player,
    colors: impl Iterator<Item = u64>,
    game: impl Fn(u64) -> R,
    start: fn(&R) -> R::Position,
    budget: &Budget,
    journals: &Journals<'_, R>,
) -> Result<Option<u64>> {
    let meter = Meter::new(budget);
    for colors in colors {
        let game = game(colors);
        let (at, journal) = (start(&game), journals(&game)?);
        let mut solver = Minimax::new(game).with_budget(meter.remaining()).with_journal(journal);
        if (solver.outcome(&at)? == Verdict::MaxWins) == (winner == Player::Max) {
            return Ok(Some(colors));
        }
    }
    Ok(None)
}

impl fmt::Display for ColoringMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Color { item, color } => write!(f, "{item} gets colour {color}"),
            Self::Skip => f.write_str("skip"),
        }
    }
}

impl fmt::Display for PartialColoring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "uncoloured {}", vertex_set(&self.open))?;
        for (color, unseen) in self.unseen.iter().enumerate() {
            write!(f, ", colour {color} unseen by {}", vertex_set(unseen))?;
        }
        write!(f, ", {} to move", if self.mover == Player::Max { "Alice" } else { "Bob" })
    }
}
