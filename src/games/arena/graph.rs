//! The arena, and what makes one valid.

use std::fmt::Display;
use std::sync::Arc;

use num_rational::BigRational;
use num_traits::One;

use super::{Arrow, Vertex, VertexLabel};
use crate::games::arena::token::{Board, Owner, TokenGame};
use crate::linalg::Fractions;
use crate::plan::Meter;
use crate::structures::digraph::{Arcs, Attractor};
use crate::{Budget, Error, Result, Score};

/// The number of every pawn is below this.
const PAWNS: usize = 1 << 16;

/// A directed graph for a token to move on. Loops and parallel arcs are allowed. Clones are cheap.
///
/// As text it is its vertices, numbered from 0, with blanks between them. Each is its [`VertexLabel`],
/// then `=` and a priority if it has one, then `:` and its arcs with commas between them.
///
/// | Arc | Leads to vertex 3, with |
/// |---|---|
/// | `3` | the weight 0 |
/// | `3@-5/2` | a weight |
/// | `3@1;4` | a cost for each player |
/// | `3*1/4`, `3@7*0.25` | a probability, which is read exactly |
///
/// ```
/// use grundy::arena::{Arena, Arrow, VertexLabel, Vertex};
///
/// let arena = Arena::new([
///     Vertex::new(VertexLabel::Max, [Arrow::to(0).with_weight(2), Arrow::to(1)]),
///     Vertex::new(VertexLabel::Chance, [0, 2]),
///     VertexLabel::Target.into(),
/// ])?;
/// assert_eq!(arena, "a:0@2,1 r:0,2 t".parse()?);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Arena(Arc<Vec<Vertex>>);

/// The numbers that a game reads from an arena. It refuses all others, so that none is ignored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Numbers {
    None,
    Priorities,
    Weights,
    Costs,
}

impl Arena {
    /// Checks that every arc leads to a vertex, that only targets and sinks have no arc, and that
    /// probabilities are positive and sum to 1.
    ///
    /// ```
    /// # use grundy::arena::*;
    /// let arena = Arena::new([Vertex::new(VertexLabel::Min, [0, 1]), VertexLabel::Target.into()])?;
    /// assert_eq!(arena.to_string(), "b:0,1 t");
    /// assert!(Arena::new([Vertex::new(VertexLabel::Min, [1])]).is_err());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(vertices: impl IntoIterator<Item = Vertex>) -> Result<Self> {
        Self::checked(vertices.into_iter().collect(), |_, error| error)
    }

    /// `place` may add to an error about a vertex.
    pub(super) fn checked(
        vertices: Vec<Vertex>,
        place: impl Fn(usize, Error) -> Error,
    ) -> Result<Self> {
        if vertices.is_empty() {
            return Err(Error::invalid_input("the arena has no vertex, expected at least one"));
        }
        Attractor::check_size(vertices.len() as u64)?;
        let meter = Meter::new(&Budget::new());
        for (number, vertex) in vertices.iter().enumerate() {
            check_shape(vertex, vertices.len())
                .and_then(|()| check_probabilities(vertex, &meter))
                .map_err(|error| place(number, vertex_error(number, error)))?;
        }
        Ok(Self(Arc::new(vertices)))
    }

    /// The vertices, in order.
    ///
    /// ```
    /// # use grundy::arena::*;
    /// let arena: Arena = "a:1@-3,0 t".parse()?;
    /// let arc = &arena.vertices()[0].arcs()[0];
    /// assert_eq!((arc.head(), arc.weight().to_string()), (1, "-3".into()));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn vertices(&self) -> &[Vertex] {
        &self.0
    }

    /// Checks that a game can be played here. `letters` are those of its labels.
    pub(super) fn require(&self, letters: &[&str], numbers: Numbers) -> Result<Self> {
        for (number, vertex) in self.0.iter().enumerate() {
            let letter = vertex.label.letter();
            let problem = if !letters.iter().any(|allowed| allowed.starts_with(letter)) {
                Some(format!("found the label {letter}, expected one of {}", letters.join(", ")))
            } else if vertex.priority != 0 && numbers != Numbers::Priorities {
                Some("found a priority, but this game has none".into())
            } else {
                let problem = |arc: &Arrow| Some((arc.head, unwanted(arc, numbers)?));
                let first = vertex.arcs.iter().find_map(problem);
                first.map(|(head, problem)| format!("the arc to {head} {problem}"))
            };
            problem.map_or(Ok(()), |problem| Err(vertex_error(number, problem)))?;
        }
        Ok(self.clone())
    }

    pub(super) fn arcs(&self, meter: &Meter) -> Result<Arcs> {
        let mut arcs = Arcs::new(meter)?;
        self.0.iter().try_for_each(|vertex| arcs.push(vertex.heads())).map(|()| arcs)
    }

    pub(super) fn board(&self, meter: &Meter) -> Result<Board> {
        let mut board = Board::new(meter)?;
        self.0.iter().try_for_each(|vertex| board.push(owner(vertex), vertex.heads()))?;
        Ok(board)
    }

    pub(super) fn token_game(&self, meter: &Meter) -> Result<TokenGame> {
        let mut game = TokenGame::new(meter)?;
        for vertex in self.0.iter() {
            meter.tick(vertex.arcs.len() as u64)?;
            let usual = match vertex.label {
                VertexLabel::Chance => {
                    BigRational::new_raw(1.into(), vertex.arcs.len().into()).into()
                }
                _ => Score::from(1),
            };
            let chance = |arc: &Arrow| arc.probability().unwrap_or(&usual).clone();
            let arcs = vertex.arcs.iter().map(|arc| (arc.head, chance(arc), arc.weight.clone()));
            game.push(owner(vertex), arcs)?;
        }
        Ok(game)
    }
}

fn owner(vertex: &Vertex) -> Owner {
    match vertex.label {
        VertexLabel::Max => Owner::Max,
        VertexLabel::Min => Owner::Min,
        VertexLabel::Target => Owner::Target,
        VertexLabel::Sink => Owner::Sink,
        _ => Owner::Chance,
    }
}

pub(super) fn vertex_error(vertex: usize, problem: impl Display) -> Error {
    Error::invalid_input(format!("vertex {vertex}: {problem}"))
}

fn unwanted(arc: &Arrow, numbers: Numbers) -> Option<&'static str> {
    match (numbers, &arc.second_cost) {
        (Numbers::Costs, Some(cost)) if *cost.min(&arc.weight) > Score::ZERO => None,
        (Numbers::Costs, _) => Some("needs two positive costs, as in @1;2"),
        (_, Some(_)) => Some("has two costs, which only a shortest path game takes"),
        (Numbers::Weights, None) => None,
        _ => (arc.weight != 0).then_some("has a weight, but this game has none"),
    }
}

fn check_shape(vertex: &Vertex, vertices: usize) -> Result<()> {
    let stops = matches!(vertex.label, VertexLabel::Target | VertexLabel::Sink);
    let problem = if let Some(head) = vertex.heads().find(|&head| head >= vertices) {
        format!("found an arc to {head}, but the last vertex is {}", vertices - 1)
    } else if stops && !vertex.arcs.is_empty() {
        "found an arc, but play stops at a target or sink".into()
    } else if !stops && vertex.arcs.is_empty() {
        "found no arc, which only a target t or a sink z may lack".into()
    } else if vertex.label == VertexLabel::Pawns(Vec::new()) {
        "found no pawn, expected at least one owner".into()
    } else if let Some(pawn) = vertex.label.pawns().iter().find(|&&pawn| pawn >= PAWNS) {
        format!("found the pawn {pawn}, expected one below {PAWNS}")
    } else {
        return Ok(());
    };
    Err(Error::invalid_input(problem))
}

fn check_probabilities(vertex: &Vertex, meter: &Meter) -> Result<()> {
    let given: Vec<_> = vertex.arcs.iter().filter_map(Arrow::probability).collect();
    let problem = if given.is_empty() {
        return Ok(());
    } else if vertex.label != VertexLabel::Chance {
        "found a probability, which only the arcs of a chance vertex r may have".into()
    } else if given.len() < vertex.arcs.len() {
        "some arcs have a probability, expected all or none".into()
    } else if let Some(chance) = given.iter().find(|&&chance| *chance <= Score::ZERO) {
        format!("found the probability {chance}, expected a positive one")
    } else {
        let given: Vec<_> = given.into_iter().map(Score::to_rational).collect();
        match Fractions::common(&given, meter)?.sum(meter)? {
            sum if sum.is_one() => return Ok(()),
            sum => format!("the probabilities sum to {sum}, expected 1"),
        }
    };
    Err(Error::invalid_input(problem))
}
