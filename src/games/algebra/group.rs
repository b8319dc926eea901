//! Finite groups.

mod elements;
mod gap;
mod grid;
mod notation;
mod subgroups;

use std::fmt;
use std::sync::Arc;

use super::cayley::Cayley;
use crate::plan::Meter;
use crate::{Budget, Error, Result};
pub(crate) use elements::ListedGroup;

const MAX_TABLE_ROWS: usize = 4096;

/// A finite group, by name, by generating permutations or by its table.
///
/// A named group may have any size. Its elements are listed only when a question needs them, which
/// takes 2 |*G*|² bytes and an order below 65,536.
///
/// The notations are `cyclic(n)`, `abelian(m,...)`, `dihedral(n)`, `dicyclic(n)`, `symmetric(n)`,
/// `alternating(n)`, `product(G,...)`, `perms(1:2:0,1:0:2)` and those of GAP: see [`read`](Self::read).
///
/// ```
/// # use grundy::{Budget, algebra::Group};
/// let square: Group = "Group( [ (1,2,3,4), (2,4) ] )".parse()?;
/// assert_eq!(square.table(&Budget::new())?.len(), 8);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone)]
pub struct Group(Arc<GroupKind>);

/// How a group was given. A named group that is abelian is always `Abelian`.
pub(crate) enum GroupKind {
    /// The orders of cyclic factors, none of them 1.
    Abelian(Vec<u64>),
    Dihedral(u64),
    Dicyclic(u64),
    Symmetric(u64),
    Alternating(u64),
    /// Two or more factors, none of them trivial or a product.
    Product(Vec<Group>),
    /// All on the same points, and none the identity.
    Permutations(Vec<Vec<usize>>),
    Table(Cayley),
}

impl Group {
    /// The integers modulo `n`, each numbered by its least residue.
    ///
    /// ```
    /// # use grundy::{Budget, algebra::*};
    /// assert_eq!(Group::cyclic(3)?.table(&Budget::new())?, [[0, 1, 2], [1, 2, 0], [2, 0, 1]]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn cyclic(n: u64) -> Result<Self> {
        Self::abelian([n])
    }

    /// The product of cyclic groups of these orders.
    ///
    /// ```
    /// # use grundy::{Budget, algebra::*};
    /// assert_eq!(Group::abelian([2, 2])?.table(&Budget::new())?[1], [1, 0, 3, 2]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn abelian(orders: impl IntoIterator<Item = u64>) -> Result<Self> {
        let orders: Vec<_> = orders.into_iter().filter(|&order| order != 1).collect();
        if orders.contains(&0) {
            return Err(Error::invalid_input("the parameter of a group is 0, expected 1 or more"));
        }
        Ok(Self(GroupKind::Abelian(orders).into()))
    }

    /// `small` gives the cyclic factors of the members 1, 2, ... that are abelian.
    fn member(n: u64, small: &[&[u64]], family: fn(u64) -> GroupKind) -> Result<Self> {
        match n {
            0 => Self::cyclic(0),
            _ if n <= small.len() as u64 => Self::abelian(small[n as usize - 1].iter().copied()),
            _ => Ok(Self(family(n).into())),
        }
    }

    /// The symmetries of an `n`-gon, of **order 2*n***. GAP calls it `DihedralGroup(2n)`.
    ///
    /// ```
    /// # use grundy::{Budget, algebra::*};
    /// assert_eq!(Group::dihedral(4)?.table(&Budget::new())?.len(), 8);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn dihedral(n: u64) -> Result<Self> {
        Self::member(n, &[&[2], &[2, 2]], GroupKind::Dihedral)
    }

    /// The dicyclic group of order 4*n*. For `n` = 2 it is the quaternion group.
    ///
    /// ```
    /// # use grundy::{Budget, algebra::*};
    /// // Only 1 and -1 square to the identity.
    /// let table = Group::dicyclic(2)?.table(&Budget::new())?;
    /// assert_eq!((0..8).filter(|&g| table[g][g] == 0).count(), 2);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "quaternion")]
    pub fn dicyclic(n: u64) -> Result<Self> {
        Self::member(n, &[&[4]], GroupKind::Dicyclic)
    }

    /// All permutations of `n` points.
    ///
    /// ```
    /// # use grundy::{Budget, algebra::*};
    /// assert_eq!(GeneratingGame::avoidance(&Group::symmetric(3)?)?.nimber(&Budget::new())?, 3);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn symmetric(n: u64) -> Result<Self> {
        Self::member(n, &[&[], &[2]], GroupKind::Symmetric)
    }

    /// The even permutations of `n` points.
    ///
    /// ```
    /// # use grundy::{Budget, algebra::*};
    /// assert_eq!(Group::alternating(5)?.table(&Budget::new())?.len(), 60);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn alternating(n: u64) -> Result<Self> {
        Self::member(n, &[&[], &[], &[3]], GroupKind::Alternating)
    }

    /// The direct product. Elements are numbered in the lexicographic order of their parts.
    ///
    /// ```
    /// # use grundy::{Budget, algebra::*};
    /// let group = Group::product([Group::cyclic(2)?, Group::symmetric(3)?]); // the symmetries of a hexagon
    /// assert_eq!(GeneratingGame::achievement(&group).nimber(&Budget::new())?, 1);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn product(groups: impl IntoIterator<Item = Self>) -> Self {
        let (mut factors, mut cyclic) = (Vec::new(), Some(Vec::new()));
        for group in groups {
            match group.kind() {
                GroupKind::Abelian(orders) => cyclic.iter_mut().for_each(|all| all.extend(orders)),
                _ => cyclic = None,
            }
            match group.kind() {
                GroupKind::Product(inner) => factors.extend(inner.iter().cloned()),
                _ => factors.extend((!group.is_trivial()).then_some(group)),
            }
        }
        match (cyclic, &factors[..]) {
            (Some(orders), _) => Self(GroupKind::Abelian(orders).into()),
            (None, [only]) => only.clone(),
            _ => Self(GroupKind::Product(factors).into()),
        }
    }

    /// The group generated by permutations of 0, 1, ..., each given by its images. Points past the
    /// end of one are fixed. Element 0 is the identity, and the other distinct generators follow in order.
    ///
    /// ```
    /// # use grundy::{Budget, algebra::*};
    /// // A 4-cycle and a transposition give all permutations.
    /// let group = Group::from_permutations(&[[1, 2, 3, 0], [1, 0, 2, 3]])?;
    /// assert_eq!(group.table(&Budget::new())?.len(), 24);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn from_permutations(generators: &[impl AsRef<[usize]>]) -> Result<Self> {
        let points = generators.iter().map(|images| images.as_ref().len()).max().unwrap_or(0);
        if points.saturating_mul(generators.len()) > gap::MAX_IMAGES {
            return Err(gap::too_many_images());
        }
        let mut moving = Vec::new();
        for (images, number) in generators.iter().map(AsRef::as_ref).zip(1..) {
            let mut sorted = images.to_vec();
            sorted.sort_unstable();
            if let Some(missing) =
                (0..images.len()).find(|point| sorted.binary_search(point).is_err())
            {
                let problem =
                    format!("generator {number} is no permutation of 0 to {}", images.len() - 1);
                return Err(Error::invalid_input(format!("{problem}: {missing} is not an image")));
            }
            if images != sorted {
                moving.push(images.iter().copied().chain(images.len()..points).collect());
            }
        }
        if moving.is_empty() {
            Self::cyclic(1)
        } else {
            Ok(Self(GroupKind::Permutations(moving).into()))
        }
    }

    /// The group in which `rows[a][b]` is *ab*, with at most 4,096 elements numbered from 0.
    ///
    /// The identity may be any element. An error names the axiom that fails.
    ///
    /// ```
    /// # use grundy::{Budget, algebra::*};
    /// let two = Group::from_table(&[[1, 0], [0, 1]])?;
    /// assert_eq!(GeneratingGame::achievement(&two).nimber(&Budget::new())?, 2);
    /// assert!(Group::from_table(&[[0, 1], [1, 1]]).is_err());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "Cayley table")]
    pub fn from_table(rows: &[impl AsRef<[usize]>]) -> Result<Self> {
        Self::from_named_table(rows, &|element| element.to_string())
    }

    fn from_named_table(
        rows: &[impl AsRef<[usize]>],
        name: &dyn Fn(usize) -> String,
    ) -> Result<Self> {
        let table = Cayley::read("the table", rows, MAX_TABLE_ROWS)?;
        match table.group_generators(name) {
            Err(problem) => Err(Error::invalid_input(format!("the table is no group: {problem}"))),
            Ok(_) if table.order == 1 => Self::cyclic(1),
            Ok(_) => Ok(Self(GroupKind::Table(table).into())),
        }
    }

    /// The multiplication table, in the numbering that games use. Permutations act left to right.
    ///
    /// ```
    /// # use grundy::{Budget, algebra::*};
    /// // A rotation and a reflection do not commute.
    /// let table = Group::dihedral(3)?.table(&Budget::new())?;
    /// assert_eq!((table[1][3], table[3][1]), (4, 5));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "multiplication table")]
    pub fn table(&self, budget: &Budget) -> Result<Vec<Vec<usize>>> {
        let meter = Meter::new(budget);
        let (elements, mut charge) = (ListedGroup::new(self, &meter)?, meter.charge());
        let order = elements.order();
        charge.set((order as u64).pow(2) * size_of::<usize>() as u64, "the table of the group")?;
        let row = |a| meter.check().map(|()| (0..order).map(|b| elements.mul(a, b)).collect());
        (0..order).map(row).collect()
    }

    pub(crate) fn kind(&self) -> &GroupKind {
        &self.0
    }

    pub(crate) fn is_trivial(&self) -> bool {
        matches!(self.kind(), GroupKind::Abelian(orders) if orders.is_empty())
    }
}

impl fmt::Debug for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind() {
            GroupKind::Abelian(orders) => write!(f, "abelian({orders:?})"),
            GroupKind::Dihedral(n) => write!(f, "dihedral({n})"),
            GroupKind::Dicyclic(n) => write!(f, "dicyclic({n})"),
            GroupKind::Symmetric(n) => write!(f, "symmetric({n})"),
            GroupKind::Alternating(n) => write!(f, "alternating({n})"),
            GroupKind::Product(factors) => write!(f, "product({factors:?})"),
            GroupKind::Permutations(generators) => write!(f, "perms({generators:?})"),
            GroupKind::Table(table) => write!(f, "a group of order {}", table.order),
        }
    }
}
