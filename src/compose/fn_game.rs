//! A game from one closure.

use std::fmt::{self, Debug};
use std::hash::Hash;
use std::marker::PhantomData;

use crate::budget::owned_by_option;
use crate::{GameId, Impartial, Moves, Result, Ruleset};

/// An impartial game, given by a closure that lists the options of a position.
///
/// A move is the position that it leads to. To split sums or to name moves, implement [`Ruleset`];
/// for a game on one heap, [`HeapGame`](crate::heap::HeapGame) is much faster.
///
/// ```
/// # use grundy::{FnGame, Outcome, Solver};
/// // Euclid's game: take a multiple of the smaller number from the larger.
/// let euclid = FnGame::new(|&(a, b): &(u32, u32)| {
///     (1..=b.checked_div(a).unwrap_or(0)).map(move |k| (a.min(b - k * a), a.max(b - k * a)))
/// });
/// assert_eq!(Solver::new(euclid).outcome(&(21, 34))?, Outcome::N);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "from_fn", alias = "closure")]
pub struct FnGame<P, F> {
    options: F,
    id: Option<GameId>,
    position: PhantomData<fn(&P) -> P>,
}

impl<P, F> FnGame<P, F> {
    /// The game in which one may move from `at` to each position of `options(at)`.
    pub fn new<I: IntoIterator<Item = P>>(options: F) -> Self
    where
        F: Fn(&P) -> I,
    {
        Self { options, id: None, position: PhantomData }
    }

    /// Gives the game an [id](Ruleset::id), for checkpoints and certificates.
    #[must_use]
    pub fn named(self, id: impl fmt::Display) -> Self {
        Self { id: Some(GameId::new(id)), ..self }
    }
}

impl<P, F, I> Ruleset for FnGame<P, F>
where
    P: Clone + Eq + Hash + Debug,
    F: Fn(&P) -> I,
    I: IntoIterator<Item = P>,
{
    type Position = P;
    type Move = P;

    fn moves(&self, at: &P, out: &mut Moves<P>) -> Result<()> {
        (self.options)(at).into_iter().try_for_each(|option| {
            let bytes = owned_by_option(&option);
            out.push_owning(option, bytes)
        })
    }

    fn play(&self, _: &P, option: &P) -> P {
        option.clone()
    }

    fn id(&self) -> Option<GameId> {
        self.id.clone()
    }
}

impl<P, F, I> Impartial for FnGame<P, F>
where
    P: Clone + Eq + Hash + Debug,
    F: Fn(&P) -> I,
    I: IntoIterator<Item = P>,
{
    const CLAIMS_ARE_TESTED: bool = true;
}

impl<P, F: Clone> Clone for FnGame<P, F> {
    fn clone(&self) -> Self {
        Self { options: self.options.clone(), id: self.id.clone(), position: PhantomData }
    }
}

impl<P, F> Debug for FnGame<P, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FnGame").finish_non_exhaustive()
    }
}
