//! Playing one side.

use super::{Choice, Chooser, CoefficientGame, Evidence, Polynomial};
use crate::{Budget, Error, Result};

/// A winning side of a [`CoefficientGame`] in progress. The caller moves for the opponent.
#[derive(Clone, Debug)]
pub struct CoefficientStrategy {
    game: CoefficientGame,
    side: Chooser,
    budget: Budget,
    opening: Option<Choice>,
    position: Polynomial,
}

impl CoefficientStrategy {
    pub(super) fn new(
        game: &CoefficientGame,
        f: &Polynomial,
        mover: Chooser,
        budget: &Budget,
    ) -> Result<Self> {
        let side = game.winner(f, mover, budget)?;
        let mut strategy = Self {
            game: game.clone(),
            side,
            budget: budget.clone(),
            opening: None,
            position: f.clone(),
        };
        if side == mover {
            strategy.opening = strategy.answer(f.clone())?;
        }
        Ok(strategy)
    }

    fn answer(&mut self, f: Polynomial) -> Result<Option<Choice>> {
        let choice = self.game.winning_move(&f, self.side, &self.budget)?;
        self.position = choice.iter().fold(f, |f, choice| f.with(choice));
        Ok(choice)
    }

    /// The player whose side this is.
    pub fn side(&self) -> Chooser {
        self.side
    }

    /// The move with which the strategy began, if it was its turn.
    pub fn opening(&self) -> Option<&Choice> {
        self.opening.as_ref()
    }

    /// The position that the caller faces.
    pub fn position(&self) -> &Polynomial {
        &self.position
    }

    /// Plays the caller's move and the answer to it. There is none if that move ends the game.
    ///
    /// An illegal move or a spent budget is an error that leaves the position as it was.
    pub fn respond(&mut self, reply: &Choice) -> Result<Option<Choice>> {
        if self.position.open_count() == 0 {
            return Err(Error::invalid_input(format!("{reply} comes after the end of the game")));
        }
        self.answer(self.game.play(&self.position, reply)?)
    }

    /// The root, or why there is none. It is an error to ask before the game is over.
    pub fn evidence(&self) -> Result<Evidence> {
        self.game.evidence(&self.position, &self.budget)
    }
}
