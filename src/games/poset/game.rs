//! The game on any poset.

use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;

use super::modules::ByModules;
use super::{ElementSet, Poset};
use crate::kit::graph::picks::{Pick, PickGame};
use crate::plan::{Charge, Context, Meter, NimberRoute};
use crate::structures::{Bits, VertexSet, Wide};
use crate::{
    Budget, Citation, Error, FnGame, GameGraph, GameId, Impartial, Moves, Nimber, Outcome, Parts,
    Plan, Remoteness, Result, Ruleset,
};

pub(super) const STEALING: Citation = Citation::new(
    "With a greatest or a least element, the mover wins: strategy stealing",
    "as in Gale, Amer. Math. Monthly 81 (1974)",
);

/// The poset game: pick an element, and remove it with all that is above it.
///
/// Fenner and Rogers, "Combinatorial game complexity: an introduction with poset games",
/// arXiv:1505.07416. A position is taken apart into series and parallel pieces, so series-parallel
/// posets, [formulas](Poset::flip) included, take polynomial time. Other pieces are searched, which
/// is feasible while they have up to some hundred million down-sets.
///
/// ```
/// # use grundy::{Solver, poset::PosetGame};
/// let game = PosetGame::new(&"parallel(chain(300), series(antichain(3), chain(200)))".parse()?);
/// let start = game.start();
/// let mut solver = Solver::new(game);
/// assert_eq!(solver.nimber(&start)?, 300 ^ 201);
/// assert_eq!(solver.winning_moves(&start)?, [201]);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PosetGame {
    pub(super) poset: Poset,
    comparable: Arc<OnceLock<Vec<Wide>>>,
}

impl PosetGame {
    /// The game on this poset.
    ///
    /// ```
    /// # use grundy::{Solver, poset::PosetGame};
    /// // Chains side by side are Nim heaps.
    /// let game = PosetGame::new(&"parallel(chain(3), chain(5))".parse()?);
    /// assert_eq!(Solver::new(game.clone()).nimber(&game.start())?, 3 ^ 5);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(poset: &Poset) -> Self {
        Self { poset: poset.clone(), comparable: Arc::default() }
    }

    /// The position with every element.
    ///
    /// ```
    /// # use grundy::{Ruleset, poset::PosetGame};
    /// let game = PosetGame::new(&"chain(5)".parse()?);
    /// assert!(game.play(&game.start(), &2).iter().eq([0, 1]));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn start(&self) -> ElementSet {
        self.poset.elements()
    }

    /// The number of games in which each move takes one element: the linear extensions of a position.
    ///
    /// It visits every down-set.
    ///
    /// ```
    /// # use grundy::{Budget, poset::PosetGame};
    /// let cube = PosetGame::new(&"product(chain(2), chain(2), chain(2))".parse()?);
    /// assert_eq!(cube.linear_extension_count(&cube.start(), &Budget::new())?, 48u32.into());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[inline]
    pub fn linear_extension_count(&self, at: &ElementSet, budget: &Budget) -> Result<BigUint> {
        self.check(at)?;
        let peel = FnGame::new(|left: &Wide| {
            let maximal =
                left.members().filter(|&top| self.poset.up_sets()[top].and(left).len() == 1);
            maximal.map(|top| left.minus(&Wide::single(top))).collect::<Vec<_>>()
        });
        GameGraph::new(&peel, &at.0, budget)?.game_count()
    }

    /// The plan for pieces that must be searched.
    #[inline]
    pub(super) fn search() -> Plan<Self> {
        Plan::via_metered(
            Self::picks,
            |picks, at: &ElementSet| {
                let known = picks.start();
                at.iter()
                    .all(|it| known.contains(it))
                    .then(|| VertexSet::from_increasing(at.iter()))
            },
            |_, at| ElementSet::new(at.iter()).ok(),
        )
    }

    /// The game on the elements of a position, or on all of a small poset, so that one table serves every question.
    fn picks(&self, at: &ElementSet, meter: &Meter) -> Result<Option<PickGame>> {
        // The list for more would take megabytes.
        const MOST_LISTED: usize = 1024;
        let ElementSet(all) = if self.poset.len() <= u128::CAPACITY { &self.start() } else { at };
        let pick = |x| Pick::new().taking([x]).removing(self.poset.up_sets()[x].and(all).members());
        (all.len() <= MOST_LISTED)
            .then(|| PickGame::within(all.members().map(pick), meter))
            .transpose()
    }

    /// For each element, itself and all that is above or below it.
    pub(super) fn comparable(&self) -> &[Wide] {
        self.comparable.get_or_init(|| {
            self.poset
                .up_sets()
                .iter()
                .zip(self.poset.dual().up_sets())
                .map(|(up, down)| up.or(down))
                .collect()
        })
    }
}

impl Ruleset for PosetGame {
    type Position = ElementSet;
    type Move = usize;

    fn moves(&self, at: &ElementSet, out: &mut Moves<usize>) -> Result<()> {
        out.extend(at.iter())
    }

    fn play(&self, at: &ElementSet, &element: &usize) -> ElementSet {
        ElementSet(at.0.minus(&self.poset.up_sets()[element]))
    }

    fn check(&self, at: &ElementSet) -> Result<()> {
        match at.iter().find(|&element| element >= self.poset.len()) {
            Some(stray) => Err(Error::invalid_input(format!(
                "the position holds element {stray}, but the poset has {}, numbered from 0",
                self.poset.len()
            ))),
            None => Ok(()),
        }
    }

    fn heap_bytes(&self, at: &ElementSet) -> usize {
        at.0.heap_bytes()
    }

    fn id(&self) -> Option<GameId> {
        Some(GameId::call("poset", [self.poset.notation()]))
    }
}

impl Impartial for PosetGame {
    const CLAIMS_ARE_TESTED: bool = true;

    fn split(&self, at: ElementSet, out: &mut Parts<ElementSet>) {
        out.extend(at.0.components(self.comparable()).map(ElementSet));
    }

    /// A least element wins at once, and a greatest one lets the mover steal a strategy.
    fn known_outcome(&self, ElementSet(left): &ElementSet) -> Option<Outcome> {
        let up_sets = self.poset.up_sets();
        let has_least = || left.members().any(|element| left.is_subset(&up_sets[element]));
        let greatest =
            left.members().fold(left.clone(), |greatest, element| greatest.and(&up_sets[element]));
        (!greatest.is_empty() || has_least()).then(|| STEALING.gives(Outcome::N))
    }

    #[inline]
    fn plan(&self) -> Plan<Self> {
        Plan::route(OrderCharge(None)).or(Plan::route(ByModules::default())).or(Self::search())
    }
}

/// A route that answers nothing. It holds the charge for the order and for `comparable`.
struct OrderCharge(Option<Charge>);

impl OrderCharge {
    fn charge<T>(&mut self, game: &PosetGame, cx: &Context) -> Result<Option<T>> {
        let bytes = 2 * game.poset.len().pow(2) as u64 / 8;
        let charge = self.0.get_or_insert_with(|| cx.meter.charge());
        charge.set(bytes, "the order of the poset").map(|()| None)
    }
}

impl NimberRoute<PosetGame> for OrderCharge {
    fn nimber(&mut self, game: &PosetGame, _: &ElementSet, cx: &Context) -> Result<Option<Nimber>> {
        self.charge(game, cx)
    }

    fn remoteness(
        &mut self,
        game: &PosetGame,
        _: &ElementSet,
        cx: &Context,
    ) -> Result<Option<Remoteness>> {
        self.charge(game, cx)
    }
}
