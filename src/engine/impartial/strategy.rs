//! Playing the winning side of a position.

use super::{Impartial, Solver};
use crate::Result;

/// The winning side of a game in progress. It is always the opponent's turn.
///
/// ```
/// # use grundy::{Solver, heap::{HeapMove, Heaps, Nim}};
/// let mut solver = Solver::new(Nim);
/// let mut strategy = solver.strategy(&Heaps::from([3, 4, 5]))?;
/// assert_eq!(strategy.opening(), Some(&HeapMove::new(0, 1)));
/// assert_eq!(strategy.respond(&HeapMove::new(2, 0))?, Some(HeapMove::new(1, 1)));
/// assert_eq!(strategy.position(), &Heaps::from([1, 1, 0]));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Debug)]
pub struct Strategy<'a, R: Impartial> {
    solver: &'a mut Solver<R>,
    opening: Option<R::Move>,
    position: R::Position,
}

impl<'a, R: Impartial> Strategy<'a, R> {
    pub(super) fn new(solver: &'a mut Solver<R>, start: &R::Position) -> Result<Self> {
        let mut strategy = Self { solver, opening: None, position: start.clone() };
        strategy.opening = strategy.answer(start.clone())?;
        Ok(strategy)
    }

    fn answer(&mut self, at: R::Position) -> Result<Option<R::Move>> {
        let answer = self.solver.winning_move(&at)?;
        self.position = match &answer {
            Some(mv) => self.solver.game().play(&at, mv),
            None => at,
        };
        Ok(answer)
    }

    /// The move with which the strategy began, or `None` if it lets the opponent begin.
    pub fn opening(&self) -> Option<&R::Move> {
        self.opening.as_ref()
    }

    /// The position that the opponent faces.
    pub fn position(&self) -> &R::Position {
        &self.position
    }

    /// The opponent's legal moves. The game is over when there are none.
    pub fn replies(&mut self) -> Result<Vec<R::Move>> {
        self.solver.moves(&self.position)
    }

    /// Plays the opponent's move, and then the answer that it returns.
    ///
    /// The answer is `None` only in misère play, when the opponent has lost by moving last. An
    /// illegal move or a spent budget is an error that leaves the position as it was.
    pub fn respond(&mut self, reply: &R::Move) -> Result<Option<R::Move>> {
        self.answer(self.solver.game().try_play(&self.position, reply)?)
    }
}
