//! Pawn games.

mod local;
mod one_vertex;
mod solution;
mod states;

pub use solution::{PawnExchange, PawnSolution};

use super::graph::Numbers;
use super::{Arena, Vertex};
use crate::plan::Meter;
use crate::{Budget, Citation, Error, Player, Result};

const LOCAL: Citation =
    Citation::ours("In these pawn games only the control of the token's own vertex matters");

/// A reachability game in which vertices are owned by pawns, and the pawns change hands.
///
/// Max (player one) moves the token if he holds any owner of its vertex, and otherwise Min does.
/// He wins if it reaches a target. After each move that does not end the game, pawns change hands
/// by the rule of [`Grabbing`]. The pawns are 0 up to the largest that is named, and the labels
/// `p`, `t` and `z`. Avni, Ghorpade and Guha, "A Game of Pawns", arXiv:2305.04096.
///
/// [`solve`](Self::solve) is one attractor pass over all sets of the pawns that own a vertex, and
/// takes 24 bytes for each set and vertex: 20 such pawns are near the limit. [`winner`](Self::winner)
/// needs no such table for [`Grabbing::AtMost`], nor for [`Grabbing::GrabOrGive`] without shared
/// vertices.
///
/// If each vertex has one pawn and no pawn has two vertices, `winner` takes linear time under
/// [`Grabbing::Optional`] and [`Grabbing::AtMost`], as does [`takes_needed`](Self::takes_needed). These
/// are the paper's polynomial cases. We recall its rules for optional grabbing and have not compared
/// them with its text; both methods agree with `solve` on seeded arenas of up to 9 pawns.
///
/// ```
/// # use grundy::{Budget, Player, arena::{Grabbing, PawnGame}};
/// let budget = Budget::new();
/// // More pawns can hurt.
/// let game = PawnGame::new(&"p0:1 p1:2,3 t z".parse()?, Grabbing::Optional)?;
/// assert_eq!(game.winner(&[], &budget)?, Player::Max);
/// assert_eq!(game.winner(&[0], &budget)?, Player::Min);
/// assert_eq!(game.solve(&budget)?.winning_sets().collect::<Vec<_>>(), [vec![], vec![1]]);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PawnGame {
    arena: Arena,
    grabbing: Grabbing,
    pawns: usize,
}

/// How the pawns of a [`PawnGame`] change hands after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Grabbing {
    /// The player who did not move may take one pawn.
    Optional,
    /// The player who did not move must take one pawn.
    Always,
    /// The player who did not move must take one pawn, or give one.
    GrabOrGive,
    /// Max may take one pawn, whoever moved, and so many in the whole play.
    #[doc(alias = "k-grabbing")]
    AtMost(u64),
}

/// Where the token of a [`PawnGame`] is, and which pawns Max holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PawnPosition {
    vertex: usize,
    /// In increasing order.
    held: Vec<usize>,
    takes: u64,
}

impl PawnPosition {
    /// A position in which no take has been used up.
    pub fn new(vertex: usize, held: impl IntoIterator<Item = usize>) -> Self {
        let mut held: Vec<_> = held.into_iter().collect();
        held.sort_unstable();
        held.dedup();
        Self { vertex, held, takes: 0 }
    }

    /// Sets how many takes Max has used up, under [`Grabbing::AtMost`].
    ///
    /// ```
    /// # use grundy::{Budget, Player, arena::*};
    /// let solution = PawnGame::new(&"p0:1 p1:2,3 t z".parse()?, Grabbing::AtMost(1))?.solve(&Budget::new())?;
    /// assert_eq!(solution.winner(&PawnPosition::new(0, []))?, Player::Max);
    /// assert_eq!(solution.winner(&PawnPosition::new(0, []).with_takes_used(1))?, Player::Min);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[must_use]
    pub fn with_takes_used(self, takes: u64) -> Self {
        Self { takes, ..self }
    }

    fn holds(&self, pawn: usize) -> bool {
        self.held.binary_search(&pawn).is_ok()
    }

    fn controller(&self, vertex: &Vertex) -> Player {
        max_if(vertex.label.pawns().iter().any(|&pawn| self.holds(pawn)))
    }
}

fn max_if(condition: bool) -> Player {
    if condition { Player::Max } else { Player::Min }
}

impl PawnGame {
    /// The game on an arena.
    pub fn new(arena: &Arena, grabbing: Grabbing) -> Result<Self> {
        let arena = arena.require(&["p", "t", "z"], Numbers::None)?;
        let last = arena.vertices().iter().flat_map(|vertex| vertex.label.pawns()).max();
        Ok(Self { pawns: last.map_or(0, |last| last + 1), arena, grabbing })
    }

    /// Who wins from vertex 0 when Max starts with these pawns.
    ///
    /// ```
    /// # use grundy::{Budget, Player, arena::*};
    /// let budget = Budget::new();
    /// // Max may take one pawn, but would need two.
    /// let game = PawnGame::new(&"p0:1 p1:2,4 p2:3,4 t z".parse()?, Grabbing::AtMost(1))?;
    /// assert_eq!(game.winner(&[], &budget)?, Player::Min);
    /// assert_eq!(game.winner(&[2], &budget)?, Player::Max);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn winner(&self, held: &[usize], budget: &Budget) -> Result<Player> {
        let start = PawnPosition::new(0, held.iter().copied());
        self.check(&start)?;
        let meter = &Meter::new(budget);
        match self.grabbing {
            _ if !budget.uses_theorems() => return self.solve(budget)?.winner(&start),
            _ if !self.has_one_vertex_a_pawn() => {}
            Grabbing::Optional => return self.optional_winner(&start, meter),
            Grabbing::AtMost(most) => {
                let needed = self.fewest_takes(&start, meter)?;
                return Ok(max_if(needed.is_some_and(|needed| needed <= most)));
            }
            _ => {}
        }
        match LOCAL.may_give(self.local_winner(&start, meter)?) {
            Some(winner) => Ok(winner),
            None => self.solve(budget)?.winner(&start),
        }
    }

    /// The least k with which Max wins under [`Grabbing::AtMost`], whatever this game's own rule.
    ///
    /// ```
    /// # use grundy::{Budget, arena::{Grabbing, PawnGame}};
    /// let game = PawnGame::new(&"p0:1 p1:2,4 p2:3,4 t z".parse()?, Grabbing::AtMost(1))?;
    /// assert_eq!(game.takes_needed(&[], &Budget::new())?, Some(2));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn takes_needed(&self, held: &[usize], budget: &Budget) -> Result<Option<u64>> {
        let (start, meter) = (PawnPosition::new(0, held.iter().copied()), Meter::new(budget));
        self.check(&start)?;
        if budget.uses_theorems() && self.has_one_vertex_a_pawn() {
            return self.fewest_takes(&start, &meter);
        }
        // He loses with every k if he loses when he holds all the pawns.
        let game = |k| Self { grabbing: Grabbing::AtMost(k), ..self.clone() };
        if game(0).winner(&Vec::from_iter(0..self.pawns), &meter.remaining())? == Player::Max {
            for takes in 0..=self.pawns as u64 {
                if game(takes).winner(held, &meter.remaining())? == Player::Max {
                    return Ok(Some(takes));
                }
            }
        }
        Ok(None)
    }

    /// Solves the game from every vertex and set of pawns.
    ///
    /// ```
    /// # use grundy::{Budget, Player, arena::*};
    /// let solution = PawnGame::new(&"p0:1,2 t z".parse()?, Grabbing::Optional)?.solve(&Budget::new())?;
    /// assert_eq!(solution.winner(&PawnPosition::new(0, [0]))?, Player::Max);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn solve(&self, budget: &Budget) -> Result<PawnSolution> {
        PawnSolution::new(self, &Meter::new(budget))
    }

    fn check(&self, at: &PawnPosition) -> Result<()> {
        let (vertices, pawns) = (self.arena.vertices().len(), self.pawns);
        let most_takes = if let Grabbing::AtMost(takes) = self.grabbing { takes } else { 0 };
        let problem = match at.held.last() {
            Some(last) if *last >= pawns => {
                format!("found pawn {last}, but there are {pawns} pawns")
            }
            _ if at.vertex >= vertices => {
                format!("found vertex {}, but there are {vertices} vertices", at.vertex)
            }
            _ if at.takes > most_takes => {
                format!("found {} takes used, expected at most {most_takes}", at.takes)
            }
            _ => return Ok(()),
        };
        Err(Error::invalid_input(problem))
    }
}
