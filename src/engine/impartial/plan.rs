//! How a ruleset describes itself to the solver.

use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use super::erased::Erased;
use super::via::{Inner, Via};
use super::{Impartial, Route};
use crate::budget::{Meter, MeteredMap};
use crate::engine::search::{KeyedSearch, Searcher, Spread, Task, Tight};
use crate::engine::table::Fact;
use crate::kit::heap::HeapGame;
use crate::{Result, Ruleset};

/// The method by which a game is solved: what [`Impartial::plan`] returns.
///
/// The author of a ruleset picks the plan, and callers never do. A plan changes the time and memory
/// that an answer takes, and never the answer. The games of this crate use these same constructors.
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
pub struct Plan<R: Ruleset> {
    pub(super) routes: Vec<Box<dyn Route<R>>>,
    pub(super) search: Search<R>,
    pub(super) spread: Option<Spread<R>>,
    pub(super) is_pruned: bool,
}

/// What answers where no route does.
pub(super) enum Search<R: Ruleset> {
    /// A hashed search that is compiled for this game.
    Hashed(Run<R, R::Position>),
    /// One that is shared with other games, as it is not expected to do the work.
    LastResort(Run<R, R::Position>),
    Keyed(Box<dyn Searcher<R>>),
}

type Run<R, P> = fn(Task<'_, P>, &R, &P, &mut MeteredMap<P, Fact>, &Meter) -> Result<Fact>;

impl<R: Impartial> Plan<R> {
    /// Search, with a hash table of canonical positions. It asks nothing of the game.
    pub fn hashed() -> Self {
        Self::searching(Search::Hashed(|task, game, at, facts, meter| {
            task.run_hashed(game, at, facts, meter)
        }))
    }

    /// Hashed search that takes less time to compile, and more to run.
    pub(crate) fn bare() -> Self {
        Self::searching(Search::LastResort(|task, game, at, facts, meter| {
            task.run_hashed(&Erased::new(game), at, facts, meter)
        }))
    }

    /// As `Plan::hashed().threads()`, without compiling the search that `threads` replaces.
    pub(crate) fn threaded() -> Self
    where
        R: Sync + 'static,
        R::Position: Send + Sync,
    {
        let search = KeyedSearch::new(|game: &R, at: &R::Position| game.canonical(at.clone()));
        Self { spread: Some(Spread::new()), ..Self::searching(Search::Keyed(Box::new(search))) }
    }

    fn searching(search: Search<R>) -> Self {
        Self { routes: Vec::new(), search, spread: None, is_pruned: false }
    }

    pub(crate) fn route(route: impl Route<R> + 'static) -> Self {
        Self { routes: vec![Box::new(route)], ..Self::bare() }
    }

    pub(crate) fn heap_game(&self) -> Option<&HeapGame> {
        self.routes.iter().find_map(|route| route.heap_game())
    }

    /// Search, with a compact table of keys. Equal keys must mean equal game trees.
    ///
    /// The key takes the place of [`canonical`](Ruleset::canonical), so let it absorb the symmetries.
    /// An entry takes 8 bytes beside its key. When memory is full, the table drops the entries that
    /// were cheapest to find and goes on: see [`Budget::refills`](crate::Budget::refills).
    pub fn packed<K>(key: impl Fn(&R, &R::Position) -> K + Send + Sync + 'static) -> Self
    where
        R: 'static,
        K: Copy + Eq + Hash + Send + Sync + 'static,
    {
        let search = KeyedSearch::new(move |game: &R, at: &R::Position| Tight(key(game, at)));
        Self::searching(Search::Keyed(Box::new(search)))
    }

    /// Solves another game in this one's place.
    ///
    /// `forth` gives a position of `inner` with the same game tree, or `None` where there is none.
    /// `back` does the same the other way. Only checkpoints use it, and what it does not translate they
    /// do not keep.
    pub fn via<I>(
        inner: I,
        forth: impl Fn(&I, &R::Position) -> Option<I::Position> + Send + Sync + 'static,
        back: impl Fn(&I, &I::Position) -> Option<R::Position> + Send + Sync + 'static,
    ) -> Self
    where
        R: 'static,
        I: Impartial<Position: Send> + Send + Sync + 'static,
    {
        let (inner, forth, back) = (Some(Inner::new(inner)), Arc::new(forth), Arc::new(back));
        Self::route(Via { inner, build: Box::new(|_, _| None), forth, back, journal: None })
    }

    /// Like [`via`](Self::via), for an inner game that depends on the position or is costly to make.
    ///
    /// `build` is called whenever `forth` does not place a position in the present inner game. A new
    /// inner game starts with empty tables.
    pub fn via_with<I>(
        build: impl Fn(&R, &R::Position) -> Option<I> + Send + 'static,
        forth: impl Fn(&I, &R::Position) -> Option<I::Position> + Send + Sync + 'static,
        back: impl Fn(&I, &I::Position) -> Option<R::Position> + Send + Sync + 'static,
    ) -> Self
    where
        R: 'static,
        I: Impartial<Position: Send> + Send + Sync + 'static,
    {
        let (build, forth, back) = (Box::new(build), Arc::new(forth), Arc::new(back));
        Self::route(Via { inner: None, build, forth, back, journal: None })
    }

    /// Uses `fallback` for the positions that this plan does not cover, in place of hashed search.
    pub fn or(mut self, fallback: Self) -> Self {
        self.routes.extend(fallback.routes);
        Self {
            routes: self.routes,
            search: match (self.search, fallback.search) {
                (own @ Search::Keyed(_), _) | (own, Search::LastResort(_)) => own,
                (_, other) => other,
            },
            spread: self.spread.or(fallback.spread),
            is_pruned: self.is_pruned || fallback.is_pruned,
        }
    }

    /// Makes the search find a nimber by asking "is it 0?", "is it 1?" and so on, each of which one
    /// good move can refute. Outcomes are always found that way.
    ///
    /// This pays when nimbers are small and positions many, as on boards and graphs, above all with
    /// a good [`effort`](Impartial::effort). It costs time when most positions are needed anyway.
    pub fn pruned(self) -> Self {
        Self { is_pruned: true, ..self }
    }

    /// Lets long searches use as many threads as the [`Budget`](crate::Budget) allows.
    pub fn threads(self) -> Self
    where
        R: Sync + 'static,
        R::Position: Send + Sync,
    {
        self.or(Self::threaded())
    }

    /// As [`threads`](Self::threads), for a plan that is known to be packed.
    pub(crate) fn spread(self) -> Self
    where
        R: Sync,
        R::Position: Sync,
    {
        Self { spread: Some(Spread::new()), ..self }
    }
}

impl<R: Ruleset> fmt::Debug for Plan<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").finish_non_exhaustive()
    }
}
