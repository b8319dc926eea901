//! Generalized Diagonal Wythoff Nim.

mod filling;
mod lines;
mod route;
mod sieve;
mod survey;

pub use filling::PredictedBeam;
pub use sieve::{UpperPair, UpperPairs};
pub use survey::{BeamSurvey, ObservedBeam};

use num_bigint::BigUint;

use super::classic::QUEEN;
use super::nimhoff::rays;
use super::{LinearNimhoff, check_two, golden, push_reachable, sorted_two};
use crate::heap::row_moves::move_is_row;
use crate::heap::{Heaps, Wythoff};
use crate::plan::{Listed, Meter};
use crate::{
    Budget, Citation, Error, GameId, Impartial, Moves, Nimber, Outcome, Plan, Result, Ruleset,
};

const NO_SPLIT: Citation = Citation::new(
    "With no splitting pair, and each q/p below the golden ratio, GDWN has Wythoff's P-positions",
    "after Larsson, arXiv:1005.1555, in our own form",
);

/// Generalized Diagonal Wythoff Nim: Wythoff's moves, and for each listed pair (*p*, *q*), taking
/// *pt* from either heap and *qt* from the other.
///
/// Larsson, "A generalized diagonal Wythoff Nim" (arXiv:1005.1555) and "(1,2)-GDWN splits"
/// (arXiv:1206.4485). Each column holds one P-position. A sieve finds them in about linear time and a
/// few bytes a column, and serves outcomes, winning moves and counts in normal play. Nimbers and misère
/// play take a table of the box below the position.
///
/// ```
/// # use grundy::{Budget, Outcome, Solver, heap::{Gdwn, Heaps}};
/// let game = Gdwn::new([[1, 2]])?;
/// let third = game.pairs(&Budget::new()).nth(3).expect("the pairs never end")?;
/// assert_eq!((third.a(), third.b()), (4, 5));
/// assert_eq!(Solver::new(game).outcome(&Heaps::from([1000, 677]))?, Outcome::P);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "Generalized Diagonal Wythoff Nim")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Gdwn {
    rules: LinearNimhoff,
    has_wythoff_pairs: bool,
}

impl Gdwn {
    /// The game with these pairs `[p, q]`, each with `0 < p < q`. Pairs are not reduced: `[2, 4]` does
    /// not allow taking 1 and 2. There may be up to 498.
    ///
    /// ```
    /// # use grundy::{Solver, heap::Gdwn};
    /// // Wythoff's pair 1 2 now has a move to 0 0.
    /// assert_eq!(Solver::new(Gdwn::new([[1, 2]])?).winning_moves(&[1, 2].into())?, [[0, 0].into()]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(pairs: impl IntoIterator<Item = [u64; 2]>) -> Result<Self> {
        let (mut vectors, mut has_wythoff_pairs) = (QUEEN.to_vec(), true);
        for [p, q] in pairs {
            if p == 0 || p >= q {
                return Err(Error::invalid_input(format!("the pair {p}:{q} needs 0 < p < q")));
            }
            vectors.extend([[p, q], [q, p]]);
            has_wythoff_pairs &= !Self::is_splitting_pair([p, q])
                && BigUint::from(q) <= golden::times_phi(&p.into());
        }
        Ok(Self { rules: LinearNimhoff::new(vectors)?, has_wythoff_pairs })
    }

    /// Whether a listed pair is a *splitting pair*: one of Wythoff's other than (0, 0), or that plus (1, 1).
    ///
    /// For a game with one pair, Larsson conjectures that *b*/*a* tends to φ unless it is such a pair.
    ///
    /// ```
    /// # use grundy::heap::Gdwn;
    /// assert!(Gdwn::new([[2, 3]])?.has_splitting_pair() && !Gdwn::new([[2, 4]])?.has_splitting_pair());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn has_splitting_pair(&self) -> bool {
        self.rules.vectors().iter().any(|&vector| Self::is_splitting_pair(vector))
    }

    fn is_splitting_pair([p, q]: [u64; 2]) -> bool {
        let is_wythoff = |less: u64| golden::is_pair(&(p - less).into(), &(q - less).into());
        0 < p && p < q && (is_wythoff(0) || is_wythoff(1))
    }

    /// Whether the P-positions are Wythoff's: no pair is a splitting pair, and each has *q*/*p* < φ.
    ///
    /// Outcomes, partners and pairs then take numbers of any size.
    ///
    /// ```
    /// # use grundy::heap::Gdwn;
    /// assert!(Gdwn::new([[3, 4]])?.has_wythoff_pairs() && !Gdwn::new([[3, 5]])?.has_wythoff_pairs());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn has_wythoff_pairs(&self) -> bool {
        self.has_wythoff_pairs
    }

    /// The P-positions (*a*, *b*) with *a* ≤ *b*, from (0, 0) in the order of *a*, straight from the sieve.
    ///
    /// ```
    /// # use grundy::{Budget, Result, heap::Gdwn};
    /// let pairs = Gdwn::new([[1, 2]])?.pairs(&Budget::new()).take(4).map(|pair| Ok(pair?.to_string()));
    /// assert_eq!(pairs.collect::<Result<Vec<_>>>()?, ["0 0", "1 3", "2 6", "4 5"]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn pairs(&self, budget: &Budget) -> UpperPairs {
        UpperPairs::new(self, &Meter::new(budget))
    }

    /// The P-position of this index, smaller heap first. Index 0 is `0 0`.
    ///
    /// ```
    /// # use grundy::{Budget, heap::{Gdwn, Heaps}};
    /// assert_eq!(Gdwn::new([[1, 2]])?.pair(4u32, &Budget::new())?, Heaps::from([7, 10]));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn pair(&self, index: impl Into<BigUint>, budget: &Budget) -> Result<Heaps> {
        if self.has_wythoff_pairs && budget.uses_theorems() {
            return Ok(NO_SPLIT.gives(Wythoff.pair(index)));
        }
        let mut pairs = self.pairs(budget);
        for _ in 0..pairs.check_room(&index.into())? {
            pairs.next_pair()?;
        }
        pairs.next_pair().map(Heaps::from)
    }

    /// The one heap that makes a P-position with this one.
    ///
    /// ```
    /// # use grundy::{Budget, heap::Gdwn};
    /// assert_eq!(Gdwn::new([[1, 2]])?.partner(1000u32, &Budget::new())?, 677u32.into());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn partner(&self, heap: impl Into<BigUint>, budget: &Budget) -> Result<BigUint> {
        if self.has_wythoff_pairs && budget.uses_theorems() {
            return Ok(NO_SPLIT.gives(Wythoff.partner(heap)));
        }
        let mut pairs = self.pairs(budget);
        let heap = pairs.check_room(&heap.into())?;
        loop {
            let pair = pairs.next_pair()?;
            if pair.a() == heap || pair.b() == heap {
                return Ok((pair.a() + pair.b() - heap).into());
            }
        }
    }
}

impl Ruleset for Gdwn {
    move_is_row!();

    fn moves(&self, at: &Heaps, out: &mut Moves<Heaps>) -> Result<()> {
        self.rules.moves(at, out)
    }

    fn check(&self, at: &Heaps) -> Result<()> {
        check_two(at)
    }

    fn canonical(&self, at: Heaps) -> Heaps {
        at.sorted()
    }

    fn is_legal(&self, at: &Heaps, left: &Heaps) -> Result<bool> {
        self.rules.is_legal(at, left)
    }

    fn id(&self) -> Option<GameId> {
        let pairs = self.rules.vectors().iter().filter(|[p, q]| 0 < *p && p < q);
        Some(GameId::call("gdwn", pairs.map(|[p, q]| format!("{p}:{q}"))))
    }
}

impl Impartial for Gdwn {
    const CLAIMS_ARE_TESTED: bool = true;

    fn known_outcome(&self, at: &Heaps) -> Option<Outcome> {
        self.has_wythoff_pairs.then(|| NO_SPLIT.gives(Wythoff.known_outcome(at)))?
    }

    fn known_moves_to(&self, at: &Heaps, to: &Nimber, out: &mut Moves<Heaps>) -> Result<Listed> {
        if let Some([u, v]) = sorted_two(at).filter(|_| self.has_wythoff_pairs && *to == 0) {
            NO_SPLIT.cite();
            super::classic::GOLDEN.cite();
            push_reachable(self, at, golden::pairs_in_line(&u, &v), out)?;
        }
        Ok(Listed::Partly)
    }

    #[inline]
    fn plan(&self) -> Plan<Self> {
        let table = Plan::vectors(|game: &Self, _| rays(game.rules.vectors()));
        Plan::route(route::Sieved::default()).or(table)
    }
}
