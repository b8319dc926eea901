//! How a ruleset describes itself to the engine.

#![expect(private_bounds, reason = "the theories are sealed: see `grundy::plan`")]

use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use super::keys::Packed;
use super::search::{Search, Sharing};
use super::table::Table;
use super::theory::{Stakes, Theory};
use super::via::{Inner, Via};
use super::{Nimbers, Route};
use crate::budget::Meter;
use crate::{Result, Ruleset};

/// The method by which a game is solved: what the `plan` of a ruleset returns.
///
/// The author of a ruleset picks the plan, and callers never do. A plan changes the time and memory
/// that an answer takes, and never the answer. The games of this crate use these same constructors.
/// `T` is the [theory](crate::plan) of the game's trait, and is inferred.
///
/// ```
/// use grundy::{Impartial, Moves, Plan, Result, Ruleset, Solver};
///
/// /// Knock down two neighbouring pins, in a row of up to 64.
/// struct Pins;
///
/// impl Ruleset for Pins {
///     type Position = u64;
///     type Move = u32;
///     fn moves(&self, pins: &u64, out: &mut Moves<u32>) -> Result<()> {
///         out.extend((0..63).filter(|left| pins >> left & 3 == 3))
///     }
///     fn play(&self, pins: &u64, left: &u32) -> u64 { pins ^ 3 << left }
/// }
///
/// impl Impartial for Pins {
///     fn plan(&self) -> Plan<Self> {
///         let shifted = |pins: u64| pins.unbounded_shr(pins.trailing_zeros());
///         Plan::packed(move |_, &pins: &u64| shifted(pins).min(shifted(pins.reverse_bits())))
///             .pruned()
///             .threads()
///     }
/// }
///
/// assert_eq!(Solver::new(Pins).nimber(&0xffff)?, 5);
/// # Ok::<(), grundy::Error>(())
/// ```
#[must_use]
pub struct Plan<R: Ruleset, T: Stakes = Nimbers> {
    pub(crate) routes: Vec<Box<dyn Route<R, T>>>,
    pub(super) search: Search<R, T>,
    pub(super) sharing: Option<Sharing<R, T>>,
    pub(super) is_pruned: bool,
}

/// # For every kind of game
impl<R: Ruleset, T: Theory<R>> Plan<R, T> {
    /// Search, with a table of canonical positions. It asks nothing of the game.
    ///
    /// When memory is full, the table drops the entries that were cheapest to find and goes on: see
    /// [`Budget::refills`](crate::Budget::refills).
    pub fn hashed() -> Self {
        Self::searching(Search::Hashed(Search::hashed_walk))
    }

    /// Search, with a compact table of keys. Equal keys must mean equal game trees, or in a game for
    /// points equal values.
    ///
    /// The key takes the place of [`canonical`](Ruleset::canonical), so let it absorb the symmetries.
    /// An entry takes 9 bytes beside its key for a nimber, and 13 or 17 in other games.
    pub fn packed<K>(key: impl Fn(&R, &R::Position) -> K + Send + Sync + 'static) -> Self
    where
        R: 'static,
        K: Copy + Eq + Hash + Send + Sync + 'static,
    {
        Self::searching(Search::Packed(Box::new((Packed(key), Table::new()))))
    }

    /// Solves another game in this one's place, such as the same game on positions of one word.
    ///
    /// `forth` gives a position of `inner` with the same game tree, or `None` where there is none. It is
    /// offered every part that a search meets, so a large position still gains. `back` does the same
    /// the other way. Only checkpoints use it, and what it does not translate they do not keep.
    ///
    /// ```
    /// # use grundy::{FnGame, Plan, Solver, heap::Nim};
    /// // To choose a smaller number is to play Nim on one heap.
    /// let game = FnGame::new(|&n: &u64| 0..n).with_plan(|| Plan::via(Nim, |_, &n: &u64| Some(n.into()), |_, _| None));
    /// assert_eq!(Solver::new(game).nimber(&(1 << 40))?, 1 << 40);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn via<I>(
        inner: I,
        forth: impl Fn(&I, &R::Position) -> Option<I::Position> + Send + Sync + 'static,
        back: impl Fn(&I, &I::Position) -> Option<R::Position> + Send + Sync + 'static,
    ) -> Self
    where
        R: 'static,
        I: Ruleset<Position: Send> + Send + Sync + 'static,
        T: Theory<I>,
    {
        let (inners, forth, back) =
            (vec![Some(Inner::new(inner))], Arc::new(forth), Arc::new(back));
        Self::through(Via { inners, choose: None, build: None, forth, back, journal: None })
    }

    /// Like [`via`](Self::via), for an inner game that depends on the position or is costly to make.
    ///
    /// `build` is called whenever `forth` does not place a position in the present inner game. A new
    /// inner game starts with empty tables, so it is offered only the parts of what a caller asks.
    pub fn via_with<I>(
        build: impl Fn(&R, &R::Position) -> Option<I> + Send + 'static,
        forth: impl Fn(&I, &R::Position) -> Option<I::Position> + Send + Sync + 'static,
        back: impl Fn(&I, &I::Position) -> Option<R::Position> + Send + Sync + 'static,
    ) -> Self
    where
        R: 'static,
        I: Ruleset<Position: Send> + Send + Sync + 'static,
        T: Theory<I>,
    {
        Self::via_metered(move |game, at, _| Ok(build(game, at)), forth, back)
    }

    /// The same, for an inner game whose time and memory count against the budget.
    pub fn via_metered<I>(
        build: impl Fn(&R, &R::Position, &Meter) -> Result<Option<I>> + Send + 'static,
        forth: impl Fn(&I, &R::Position) -> Option<I::Position> + Send + Sync + 'static,
        back: impl Fn(&I, &I::Position) -> Option<R::Position> + Send + Sync + 'static,
    ) -> Self
    where
        R: 'static,
        I: Ruleset<Position: Send> + Send + Sync + 'static,
        T: Theory<I>,
    {
        let (inners, forth, back) = (Vec::new(), Arc::new(forth), Arc::new(back));
        Self::through(Via {
            inners,
            choose: None,
            build: Some(Box::new(build)),
            forth,
            back,
            journal: None,
        })
    }

    /// Like [`via`](Self::via), with a few inner games. `choose` gives the number of the one for a position, and
    /// each is built from the first position that chooses it.
    pub(crate) fn via_one_of<I>(
        choose: impl Fn(&R::Position) -> Option<usize> + Send + 'static,
        build: impl Fn(&R::Position) -> Result<I> + Send + 'static,
        forth: impl Fn(&I, &R::Position) -> Option<I::Position> + Send + Sync + 'static,
        back: impl Fn(&I, &I::Position) -> Option<R::Position> + Send + Sync + 'static,
    ) -> Self
    where
        R: 'static,
        I: Ruleset<Position: Send> + Send + Sync + 'static,
        T: Theory<I>,
    {
        Self::through(Via {
            inners: Vec::new(),
            choose: Some(Box::new(choose)),
            build: Some(Box::new(move |_, at, _| build(at).map(Some))),
            forth: Arc::new(forth),
            back: Arc::new(back),
            journal: None,
        })
    }

    /// Uses `fallback` for the positions that this plan does not cover, in place of hashed search.
    pub fn or(mut self, fallback: Self) -> Self {
        self.routes.extend(fallback.routes);
        Self {
            routes: self.routes,
            search: match (self.search, fallback.search) {
                (own @ Search::Packed(_), _) | (own, Search::LastResort(_)) => own,
                (_, other) => other,
            },
            sharing: self.sharing.or(fallback.sharing),
            is_pruned: self.is_pruned || fallback.is_pruned,
        }
    }

    /// Lets long searches use as many threads as the [`Budget`](crate::Budget) allows.
    pub fn threads(self) -> Self
    where
        R: Sync,
        R::Position: Send + Sync,
    {
        Self { sharing: Some(Sharing::new()), ..self }
    }

    /// The plan with no route, whose search is quick to compile rather than to run.
    pub(crate) fn last_resort() -> Self {
        Self::searching(Search::LastResort(T::last_resort()))
    }

    pub(crate) fn through(route: impl Route<R, T> + 'static) -> Self {
        Self { routes: vec![Box::new(route)], ..Self::last_resort() }
    }

    fn searching(search: Search<R, T>) -> Self {
        Self { routes: Vec::new(), search, sharing: None, is_pruned: false }
    }
}

/// # For impartial games
impl<R: Ruleset> Plan<R> {
    /// Makes the search find a nimber by asking "is it 0?", "is it 1?" and so on, each of which one
    /// good move can refute. Outcomes are always found that way.
    ///
    /// This pays when nimbers are small and positions many, as on boards and graphs, above all with
    /// a good [`effort`](crate::Impartial::effort). It costs time when most positions are needed anyway.
    pub fn pruned(self) -> Self {
        Self { is_pruned: true, ..self }
    }
}

impl<R: Ruleset, T: Stakes> fmt::Debug for Plan<R, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").finish_non_exhaustive()
    }
}
