//! The solver that one position of a list leaves to the next.

use std::any::{Any, TypeId};
use std::cell::{RefCell, RefMut};

use crate::{GameId, Result};

/// The latest solver, with the id of its game. All the requests of a list have the same settings.
#[derive(Debug, Default)]
pub(super) struct KeptSolver(RefCell<Option<Kept>>);

type Kept = (Option<GameId>, Box<dyn Any>);

impl KeptSolver {
    /// The kept solver if it is for this game, and else a new one. Only one may be in use at a time.
    #[inline]
    pub fn for_game<S: Any>(
        &self,
        id: Option<GameId>,
        make: impl FnOnce() -> Result<S>,
    ) -> Result<RefMut<'_, S>> {
        if !self.keep_if(id.as_ref(), TypeId::of::<S>()) {
            self.put(id, Box::new(make()?));
        }
        Ok(RefMut::map(self.get(), |solver| solver.downcast_mut().expect("the type was compared")))
    }

    /// Drops a solver for any other game, so that two never hold memory at once.
    fn keep_if(&self, id: Option<&GameId>, solver: TypeId) -> bool {
        let mut slot = self.0.borrow_mut();
        slot.take_if(|(own, kept)| {
            id.is_none() || own.as_ref() != id || (**kept).type_id() != solver
        });
        slot.is_some()
    }

    fn put(&self, id: Option<GameId>, solver: Box<dyn Any>) {
        self.0.replace(Some((id, solver)));
    }

    fn get(&self) -> RefMut<'_, dyn Any> {
        RefMut::map(self.0.borrow_mut(), |slot| &mut *slot.as_mut().expect("a solver is kept").1)
    }

    pub fn clear(&self) {
        self.0.take();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solver_is_kept_only_for_a_game_with_the_same_id() {
        let kept = KeptSolver::default();
        let ids = [Some("a"), Some("a"), Some("b"), Some("a"), None, None];
        let made_by = |(line, id): (u32, Option<&str>)| {
            *kept.for_game(id.map(GameId::new), || Ok(line)).unwrap()
        };
        assert_eq!(Vec::from_iter((0..).zip(ids).map(made_by)), [0, 0, 2, 3, 4, 5]);
    }
}
