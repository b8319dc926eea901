//! The intersections of maximal subgroups, and their values.
//!
//! A set generates the group just if no maximal subgroup holds it. So a class is known by its *holders*, and
//! a move intersects them with those of the new element. In Z/6Z both maximal subgroups hold 0, one holds
//! 2 and 4, the other holds 3, and none holds 1 or 5: there are four classes.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::Goal;
use crate::algebra::Group;
use crate::games::algebra::group::ListedGroup;
use crate::plan::{Meter, MeteredMap, MeteredVec};
use crate::sort::StableSort;
use crate::{Nimber, Result};

const WHAT: &str = "the structure diagram";

/// One bit for each maximal subgroup, set if it holds the elements in question.
type Holders = Vec<u64>;

/// The positions of a [`GeneratingGame`](super::GeneratingGame), sorted into classes.
///
/// The class of a set is the least intersection of maximal subgroups that holds it, or the whole
/// group if there is none. Its value depends only on that class and on the parity of its size.
///
/// ```
/// # use grundy::{Budget, algebra::{GeneratingGame, Group}};
/// let diagram = GeneratingGame::achievement(&Group::cyclic(6)?).diagram(&Budget::new())?;
/// let orders: Vec<_> = diagram.classes().iter().map(|class| class.order()).collect();
/// assert_eq!(orders, [1, 2, 3, 6]);
/// assert_eq!(diagram.classes()[0].options(), [1, 2, 3]);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct StructureDiagram {
    classes: Vec<StructureClass>,
    /// For each element of the group.
    holders: Vec<Holders>,
    numbers: BTreeMap<Holders, usize>,
}

/// One class of a [`StructureDiagram`].
#[derive(Clone, Debug)]
pub struct StructureClass {
    order: usize,
    /// For sets of even and of odd size.
    values: [u64; 2],
    options: Vec<usize>,
    holders: Holders,
}

impl StructureClass {
    /// The order of the subgroup. Its parity and the two nimbers are the *type* of the class.
    pub fn order(&self) -> usize {
        self.order
    }

    /// The nimber of the sets in this class whose size has the parity of `size`.
    ///
    /// ```
    /// # use grundy::{Budget, algebra::*};
    /// // In Z₃ the empty set is *2, and the identity alone is *1.
    /// let diagram = GeneratingGame::achievement(&Group::cyclic(3)?).diagram(&Budget::new())?;
    /// assert_eq!([0, 1].map(|size| diagram.classes()[0].nimber(size)), [2, 1]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn nimber(&self, size: usize) -> Nimber {
        self.values[size % 2].into()
    }

    /// The other classes that one move reaches, as indices of [`StructureDiagram::classes`].
    pub fn options(&self) -> &[usize] {
        &self.options
    }

    pub(super) fn is_whole_group(&self) -> bool {
        is_whole_group(&self.holders)
    }
}

impl StructureDiagram {
    pub(super) fn new(group: &Group, goal: Goal, meter: &Meter) -> Result<Self> {
        let elements = ListedGroup::new(group, meter)?;
        let maximal = elements.maximal_subgroups(meter)?;
        let (mut frattini, mut charge) = (vec![0; maximal.len().div_ceil(64)], meter.charge());
        charge.add(2 * elements.order() * size_of_val(&frattini[..]), WHAT)?;
        let mut holders = vec![frattini.clone(); elements.order()];
        for (index, members) in maximal.iter().enumerate() {
            frattini[index / 64] |= 1 << (index % 64);
            members.iter().for_each(|&g| holders[usize::from(g)][index / 64] |= 1 << (index % 64));
        }
        drop(elements);
        let classes = evaluate(sorted(explore(frattini, &holders, goal, meter)?), meter)?;
        let numbers = classes.iter().map(|class| class.holders.clone()).zip(0..).collect();
        Ok(Self { classes, holders, numbers })
    }

    /// The classes by increasing order. The first is that of the Frattini subgroup, and in GEN the
    /// last is that of the whole group.
    ///
    /// ```
    /// # use grundy::{Budget, algebra::*};
    /// // The Frattini subgroup of Z₁₂ has order 2.
    /// let diagram = GeneratingGame::avoidance(&Group::cyclic(12)?)?.diagram(&Budget::new())?;
    /// assert_eq!(Vec::from_iter(diagram.classes().iter().map(|class| class.order())), [2, 4, 6]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn classes(&self) -> &[StructureClass] {
        &self.classes
    }

    /// The nimber of the empty set.
    pub fn nimber(&self) -> Nimber {
        self.classes[0].nimber(0)
    }

    /// The diagram for Graphviz. A class shows its order, and its type (parity, even value, odd value).
    ///
    /// ```
    /// # use grundy::{Budget, algebra::*};
    /// let dot = GeneratingGame::achievement(&Group::cyclic(3)?).diagram(&Budget::new())?.to_dot();
    /// assert_eq!(dot.lines().nth(1), Some(r#"  n0 [label="order 1\n(1, 2, 1)"];"#));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "graphviz")]
    pub fn to_dot(&self) -> String {
        let mut dot = String::from("digraph structure {\n");
        for (index, StructureClass { order, values: [even, odd], options, .. }) in
            self.classes.iter().enumerate()
        {
            let _ = writeln!(
                dot,
                "  n{index} [label=\"order {order}\\n({}, {even}, {odd})\"];",
                order % 2
            );
            dot.extend(options.iter().map(|option| format!("  n{index} -> n{option};\n")));
        }
        dot + "}\n"
    }

    pub(super) fn group_order(&self) -> usize {
        self.holders.len()
    }

    /// The class of a set of elements. In DNG a set that generates has none.
    pub(super) fn class_of<'a>(
        &self,
        elements: impl IntoIterator<Item = &'a usize>,
    ) -> Option<&StructureClass> {
        let mut common = self.classes[0].holders.clone();
        for &element in elements {
            intersect(&mut common, self.holders.get(element)?);
        }
        self.numbers.get(&common).map(|&number| &self.classes[number])
    }
}

fn intersect(holders: &mut Holders, other: &Holders) {
    holders.iter_mut().zip(other).for_each(|(word, other)| *word &= other);
}

fn is_whole_group(holders: &Holders) -> bool {
    holders.iter().all(|&word| word == 0)
}

/// Every class with its order and options, as they are met from the first.
fn explore(
    frattini: Holders,
    elements: &[Holders],
    goal: Goal,
    meter: &Meter,
) -> Result<Vec<StructureClass>> {
    let mut counts = BTreeMap::new();
    elements.iter().for_each(|holders| *counts.entry(holders).or_insert(0) += 1);
    let counts: Vec<(_, usize)> = counts.into_iter().collect();
    let blank = |holders| StructureClass { order: 0, values: [0; 2], options: Vec::new(), holders };
    let (mut classes, mut numbers, mut charge) =
        (MeteredVec::new(meter, WHAT), MeteredMap::new(meter), meter.charge());
    let (mut next, mut index) = (frattini.clone(), 0);
    classes.push(blank(frattini))?;
    while index < classes.len() {
        meter.tick((counts.len() * next.len()) as u64)?;
        let mut options = Vec::new();
        for &(holders, count) in &counts {
            next.clone_from(holders);
            intersect(&mut next, &classes[index].holders);
            if next == classes[index].holders {
                classes[index].order += count;
            } else if let Some(&number) = numbers.get(&next) {
                options.push(number);
            } else if goal == Goal::Achieve || !is_whole_group(&next) {
                options.push(classes.len());
                numbers.insert(next.clone(), classes.len(), 2 * size_of_val(&next[..]))?;
                classes.push(blank(next.clone()))?;
            }
        }
        options.sort_unstable();
        options.dedup();
        charge.add(size_of_val(&options[..]), WHAT)?;
        classes[index].options = options.as_slice().into();
        index += 1;
    }
    Ok(classes.into_vec())
}

fn sorted(classes: Vec<StructureClass>) -> Vec<StructureClass> {
    let mut numbered: Vec<_> = classes.into_iter().enumerate().collect();
    numbered.stable_sort_by_key(|(_, class)| class.order);
    let mut places = vec![0; numbered.len()];
    numbered.iter().enumerate().for_each(|(place, &(number, _))| places[number] = place);
    let renumber = |(_, mut class): (usize, StructureClass)| {
        class.options.iter_mut().for_each(|option| *option = places[*option]);
        class.options.sort_unstable();
        class
    };
    numbered.into_iter().map(renumber).collect()
}

/// A whole subgroup has moves only to other classes. A set of the other parity can also stay in its class.
fn evaluate(mut classes: Vec<StructureClass>, meter: &Meter) -> Result<Vec<StructureClass>> {
    for index in (0..classes.len()).rev() {
        let StructureClass { order, options, holders, .. } = &classes[index];
        meter.tick(options.len() as u64)?;
        if !is_whole_group(holders) {
            let seen = |parity: usize| {
                options.iter().fold(0u64, |seen, &to| seen | 1 << classes[to].values[parity])
            };
            let parity = order % 2;
            let full = seen(1 - parity).trailing_ones();
            let other = (seen(parity) | 1 << full).trailing_ones();
            classes[index].values =
                if parity == 0 { [full, other] } else { [other, full] }.map(u64::from);
        }
    }
    Ok(classes)
}
