//! The generating games, move by move.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{GeneratingGame, Goal, StructureClass, StructureDiagram};
use crate::{Error, GameId, Impartial, Moves, Nimber, Result, Ruleset};

/// A [`GeneratingGame`](super::GeneratingGame) as a ruleset. A position is the set chosen so far,
/// and a move is an element, numbered as in [`Group::table`](crate::algebra::Group::table).
///
/// ```
/// # use grundy::{Budget, Solver, algebra::{GeneratingGame, Group}};
/// let game = GeneratingGame::achievement(&Group::cyclic(6)?).ruleset(&Budget::new())?;
/// assert_eq!(Solver::new(game).winning_moves(&[2].into())?, [1, 3, 5]);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GeneratingRuleset {
    game: GeneratingGame,
    diagram: Arc<StructureDiagram>,
}

impl GeneratingRuleset {
    pub(super) fn new(game: &GeneratingGame, diagram: StructureDiagram) -> Self {
        Self { game: game.clone(), diagram: diagram.into() }
    }

    /// The empty set.
    pub fn start(&self) -> BTreeSet<usize> {
        BTreeSet::new()
    }
}

impl Ruleset for GeneratingRuleset {
    type Position = BTreeSet<usize>;
    type Move = usize;

    fn moves(&self, at: &BTreeSet<usize>, out: &mut Moves<usize>) -> Result<()> {
        if self.diagram.class_of(at).is_none_or(StructureClass::is_whole_group) {
            return Ok(());
        }
        for element in (0..self.diagram.group_order()).filter(|element| !at.contains(element)) {
            out.meter().tick(at.len() as u64)?;
            out.extend(self.diagram.class_of(at.iter().chain([&element])).map(|_| element))?;
        }
        Ok(())
    }

    fn play(&self, at: &BTreeSet<usize>, &element: &usize) -> BTreeSet<usize> {
        at.iter().copied().chain([element]).collect()
    }

    fn check(&self, at: &BTreeSet<usize>) -> Result<()> {
        let order = self.diagram.group_order();
        match at.last() {
            Some(element) if *element >= order => Err(Error::invalid_input(format!(
                "found element {element}, expected 0 to {}",
                order - 1
            ))),
            _ if self.diagram.class_of(at).is_none() => {
                Err(Error::invalid_input("the set already generates the group"))
            }
            _ => Ok(()),
        }
    }

    fn id(&self) -> Option<GameId> {
        let name = if self.game.goal == Goal::Achieve { "gen" } else { "dng" };
        Some(GameId::call(name, [self.game.group.notation()]))
    }
}

impl Impartial for GeneratingRuleset {
    const CLAIMS_ARE_TESTED: bool = true;

    fn known_nimber(&self, at: &BTreeSet<usize>) -> Option<Nimber> {
        self.diagram.class_of(at).map(|class| super::DIAGRAM.gives(class.nimber(at.len())))
    }
}
