//! What the games with payoffs share.

use std::cell::RefMut;

use super::{Request, Storable};
use crate::{Minimax, Result, TurnBased};

impl Request<'_> {
    /// A solver with the budget and checkpoint of this request.
    pub(super) fn minimax<R: TurnBased<Position: Storable> + 'static>(
        &self,
        game: R,
    ) -> Result<RefMut<'_, Minimax<R>>> {
        self.kept.for_game(game.id(), || {
            let journal = self.journal(&game)?;
            Ok(Minimax::new(game).with_budget(self.budget.clone()).with_journal(journal))
        })
    }
}
