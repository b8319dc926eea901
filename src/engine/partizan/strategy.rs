//! Playing the winning side of a partizan position.

use super::{Partizan, PartizanSolver};
use crate::{Error, Result, Side};

/// The winning side of a partizan game in progress. It is always the opponent's turn.
///
/// ```
/// # use grundy::{PartizanSolver, Side, board::{Domineering, Grid}};
/// let mut solver = PartizanSolver::new(Domineering);
/// let mut strategy = solver.strategy(&Grid::new(3, 4), Side::Left)?;
/// assert_eq!((strategy.side(), strategy.opening()), (Side::Right, None));
/// while let Some(reply) = strategy.replies()?.pop() {
///     assert!(strategy.respond(&reply)?.is_some());
/// }
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Debug)]
pub struct PartizanStrategy<'a, R: Partizan> {
    solver: &'a mut PartizanSolver<R>,
    side: Side,
    opening: Option<R::Move>,
    /// With `is_over`, the position in which the strategy has won by having no move.
    position: R::Position,
    is_over: bool,
}

impl<'a, R: Partizan> PartizanStrategy<'a, R> {
    pub(super) fn new(
        solver: &'a mut PartizanSolver<R>,
        at: &R::Position,
        mover: Side,
    ) -> Result<Self> {
        let side = solver.winner(at, mover)?;
        let mut strategy =
            Self { solver, side, opening: None, position: at.clone(), is_over: false };
        if side == mover {
            strategy.opening = strategy.take_turn(at.clone())?;
        }
        Ok(strategy)
    }

    fn take_turn(&mut self, at: R::Position) -> Result<Option<R::Move>> {
        let mv = self.solver.winning_move(&at, self.side)?;
        self.is_over = mv.is_none();
        self.position = mv.as_ref().map(|mv| self.solver.game().play(&at, mv)).unwrap_or(at);
        Ok(mv)
    }

    /// The player whom the strategy plays for.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The move with which the strategy began, if it had the first turn and a move.
    pub fn opening(&self) -> Option<&R::Move> {
        self.opening.as_ref()
    }

    /// The present position.
    pub fn position(&self) -> &R::Position {
        &self.position
    }

    /// The opponent's legal moves. The game is over when there are none.
    pub fn replies(&mut self) -> Result<Vec<R::Move>> {
        if self.is_over { Ok(Vec::new()) } else { self.solver.moves(&self.position, !self.side) }
    }

    /// Plays the opponent's move, and then the answer that it returns.
    ///
    /// The answer is `None` when the strategy has won by having no move, as in misère play. An
    /// illegal move or a spent budget is an error that leaves the position as it was.
    pub fn respond(&mut self, reply: &R::Move) -> Result<Option<R::Move>> {
        let (game, opponent) = (self.solver.game(), !self.side);
        let next = game.try_play(&self.position, reply)?;
        if self.is_over || game.owner(&self.position, reply) != opponent {
            return Err(Error::invalid_input(format!(
                "{reply:?} is not a move that {opponent:?} has now"
            )));
        }
        self.take_turn(next)
    }
}
