//! What the games with payoffs share.

use super::Request;
use crate::{Minimax, TurnBased};

impl Request<'_> {
    /// A solver with the budget of this request.
    pub(super) fn minimax<R: TurnBased>(&self, game: R) -> Minimax<R> {
        Minimax::new(game).with_budget(self.budget.clone())
    }
}
