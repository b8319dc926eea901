//! The achievement and avoidance games for generating a finite group.

mod diagram;
mod ruleset;
mod theorems;

use num_bigint::BigUint;

pub use diagram::{StructureClass, StructureDiagram};
pub use ruleset::GeneratingRuleset;

use super::Group;
use crate::plan::Meter;
use crate::{Budget, Citation, Error, Nimber, Outcome, Result};

const FAMILIES: Citation = Citation::new(
    "The nimbers of GEN and DNG on the named families of groups",
    "after Ernst and Sieben, arXiv:1407.0784, and with Benesh, arXiv:1508.03419",
);
const CLASSES: Citation = Citation::ours(
    "The structure classes of abelian, dihedral and dicyclic groups are counted in the Frattini quotient",
);
const DIAGRAM: Citation = Citation::new(
    "The nimber of a set depends only on its structure class and its parity",
    "Ernst and Sieben, arXiv:1407.0784",
);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Goal {
    Achieve,
    Avoid,
}

/// The games GEN and DNG: the players in turn add a new element of a group to a common set.
///
/// In GEN whoever makes the set generate the group wins. In DNG that move is illegal, and whoever
/// cannot move loses. See Anderson and Harary (1987), and Ernst and Sieben (arXiv:1407.0784).
///
/// Theorems answer for abelian, dihedral, dicyclic, symmetric and alternating groups of any size.
/// Other groups need their [`StructureDiagram`], whose cost grows with the number of subgroups.
///
/// ```
/// use grundy::Budget;
/// use grundy::algebra::{GeneratingGame, Group};
///
/// let game = GeneratingGame::achievement(&"product(symmetric(3),cyclic(3))".parse()?);
/// assert_eq!(game.nimber(&Budget::new())?, 4);
/// let game = GeneratingGame::avoidance(&Group::alternating(19)?)?;
/// assert_eq!(game.nimber(&Budget::new())?, 3);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias("gen", "dng", "do not generate"))]
#[derive(Clone, Debug)]
pub struct GeneratingGame {
    group: Group,
    goal: Goal,
}

impl GeneratingGame {
    /// GEN, which is won by generating the group.
    ///
    /// ```
    /// # use grundy::{Budget, algebra::*};
    /// assert_eq!(GeneratingGame::achievement(&Group::cyclic(6)?).nimber(&Budget::new())?, 4);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn achievement(group: &Group) -> Self {
        Self { group: group.clone(), goal: Goal::Achieve }
    }

    /// DNG, in which the group must not be generated. The trivial group is refused.
    ///
    /// ```
    /// # use grundy::{Budget, algebra::*};
    /// // Only the identity may be picked.
    /// assert_eq!(GeneratingGame::avoidance(&Group::cyclic(7)?)?.nimber(&Budget::new())?, 1);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn avoidance(group: &Group) -> Result<Self> {
        if group.is_trivial() {
            return Err(Error::invalid_input(
                "the group is trivial, so the empty set already generates it",
            ));
        }
        Ok(Self { group: group.clone(), goal: Goal::Avoid })
    }

    /// The nimber of the empty set.
    ///
    /// ```
    /// # use grundy::{Budget, algebra::*};
    /// assert_eq!(GeneratingGame::achievement(&Group::symmetric(100)?).nimber(&Budget::new())?, 1);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias("nim value", "grundy value"))]
    pub fn nimber(&self, budget: &Budget) -> Result<Nimber> {
        if !budget.uses_theorems() {
            let game = self.ruleset(budget)?;
            return crate::Solver::new(game.clone())
                .with_budget(budget.clone())
                .nimber(&game.start());
        }
        match theorems::nimber(&self.group, self.goal) {
            Some(nimber) => Ok(FAMILIES.gives(nimber.into())),
            None => Ok(DIAGRAM.gives(self.diagram(budget)?.nimber())),
        }
    }

    /// Who wins from the empty set.
    ///
    /// ```
    /// # use grundy::{Budget, Outcome, algebra::*};
    /// let klein = Group::abelian([2, 2])?;
    /// assert_eq!(GeneratingGame::avoidance(&klein)?.outcome(&Budget::new())?, Outcome::P);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn outcome(&self, budget: &Budget) -> Result<Outcome> {
        Ok(self.nimber(budget)?.outcome())
    }

    /// The number of classes of the [`diagram`](Self::diagram). Abelian, dihedral and dicyclic
    /// groups have a formula for it.
    ///
    /// ```
    /// # use grundy::{Budget, algebra::*};
    /// // The subspaces of a space of dimension 3 over two elements: 1 + 7 + 7 + 1.
    /// let game = GeneratingGame::achievement(&Group::abelian([2, 2, 2])?);
    /// assert_eq!(game.class_count(&Budget::new())?, 16u8.into());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn class_count(&self, budget: &Budget) -> Result<BigUint> {
        let known =
            budget.uses_theorems().then(|| theorems::class_count(&self.group, &Meter::new(budget)));
        match known.transpose()?.flatten() {
            Some(count) => Ok(CLASSES.gives(count - u32::from(self.goal == Goal::Avoid))),
            None => Ok(self.diagram(budget)?.classes().len().into()),
        }
    }

    /// The structure diagram, which uses no theorem about the particular group.
    ///
    /// ```
    /// # use grundy::{Budget, algebra::*};
    /// let diagram = GeneratingGame::achievement(&Group::alternating(4)?).diagram(&Budget::new())?;
    /// assert_eq!(diagram.nimber(), 3);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn diagram(&self, budget: &Budget) -> Result<StructureDiagram> {
        StructureDiagram::new(&self.group, self.goal, &Meter::new(budget))
    }

    /// The game move by move, for a [`Solver`](crate::Solver).
    ///
    /// ```
    /// # use grundy::{Budget, Solver, algebra::*};
    /// // After the identity of Z₆, only the element of order 2 wins.
    /// let game = GeneratingGame::avoidance(&Group::cyclic(6)?)?.ruleset(&Budget::new())?;
    /// assert_eq!(Solver::new(game).winning_moves(&[0].into())?, [3]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn ruleset(&self, budget: &Budget) -> Result<GeneratingRuleset> {
        self.diagram(budget).map(|diagram| GeneratingRuleset::new(self, diagram))
    }
}
