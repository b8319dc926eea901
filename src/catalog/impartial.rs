//! The questions that all impartial games share.

use std::cell::RefMut;
use std::fmt::Display;

use super::{Answer, Request, Storable};
use crate::structures::Heaps;
use crate::{Impartial, Result, Solver};

/// What [`Request::impartial`] answers.
pub(super) const IMPARTIAL: &[&str] = &[
    "nimber",
    "outcome",
    "winning-move",
    "winning-moves",
    "remoteness",
    "genus",
    "misere-nimber",
    "misere-outcome",
    "misere-remoteness",
];

/// What [`Request::on_heaps`] answers besides.
pub(super) const P_COUNTS: &[&str] = &["p-count", "misere-p-count"];

impl Request<'_> {
    /// A solver with the budget, convention and checkpoint of this request.
    pub(super) fn solver<R: Impartial<Position: Storable> + 'static>(
        &self,
        game: R,
    ) -> Result<RefMut<'_, Solver<R>>> {
        self.kept.for_game(game.id(), || {
            let journal = self.journal(&game)?;
            let solver = Solver::new(game).with_budget(self.budget.clone());
            Ok(solver.with_convention(self.convention).with_journal(journal))
        })
    }

    pub(super) fn impartial<R: Impartial<Position: Storable, Move: Display> + 'static>(
        &self,
        game: R,
        at: &R::Position,
    ) -> Result<Answer> {
        self.impartial_showing(game, at, Answer::of)
    }

    /// For a game whose moves have no text of their own.
    pub(super) fn impartial_showing<R: Impartial<Position: Storable> + 'static>(
        &self,
        game: R,
        at: &R::Position,
        show: fn(R::Move) -> Answer,
    ) -> Result<Answer> {
        let mut solver = self.solver(game)?;
        match self.question {
            "nimber" => solver.nimber(at).map(Answer::of),
            "outcome" => solver.outcome(at).map(Answer::of),
            "winning-moves" => solver.winning_moves(at).map(|moves| Answer::of(moves.len())),
            "winning-move" => Ok(solver.winning_move(at)?.map_or(Answer::of("none"), show)),
            "genus" => solver.genus(at).map(Answer::of),
            "remoteness" => solver.remoteness(at).map(Answer::of),
            _ => Err(self.unanswered()),
        }
    }

    /// Reads the position as heaps, and answers the shared questions.
    pub(super) fn on_heaps<R: Impartial<Position = Heaps, Move: Display> + 'static>(
        &self,
        game: R,
    ) -> Result<Answer> {
        let heaps = self.heaps()?;
        match self.question {
            "p-count" => self.solver(game)?.p_count(&heaps).map(Answer::of),
            _ => self.impartial(game, &heaps),
        }
    }
}
