//! Two games on one position, between which the opponent chooses.

use std::fmt;

use crate::budget::{Meter, MeteredMap};
use crate::engine::fold::fold_plainly;
use crate::values::mex;
use crate::{Budget, Moves, Nimber, Outcome, Result, Ruleset};

/// Two games on the same positions: before each move the opponent names one, and the mover must play it or lose.
///
/// Abuku, Kimura, Kiya, Larsson, Saha, Suetsugu and Yamashita, "Combinatorial games with an enforce
/// operator" (arXiv:2311.01006). The nimber is the lesser of the mexes over the options in each game, and adds
/// in sums. A turn has two decisions, so this is no [`Ruleset`]: it is its own solver, for normal play.
///
/// ```
/// # use grundy::{compound::{Enforce, Enforced}, heap::Subtraction};
/// let mut game = Enforce::new(Subtraction::new([1, 2, 6])?, Subtraction::new([2, 3])?);
/// assert_eq!(game.nimber(&6.into())?, 1);
/// assert_eq!(game.winning_demand(&1.into())?, Some(Enforced::Second));
/// # Ok::<(), grundy::Error>(())
/// ```
pub struct Enforce<A: Ruleset, B> {
    turns: Turns<A, B>,
    nimbers: MeteredMap<Step<A::Position>, Option<u64>>,
    meter: Meter,
}

/// One of the two games of an [`Enforce`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Enforced {
    /// The first.
    First,
    /// The second.
    Second,
}

/// A position, with the game that has been named, if one has.
type Step<P> = (P, Option<Enforced>);

/// Naming a game and moving in it, as two moves.
struct Turns<A, B>(A, B);

impl<A: Ruleset, B: Ruleset<Position = A::Position>> Ruleset for Turns<A, B> {
    type Position = Step<A::Position>;
    type Move = Step<A::Position>;

    fn moves(&self, (at, named): &Self::Position, out: &mut Moves<Self::Move>) -> Result<()> {
        let Self(first, second) = self;
        match named {
            None => {
                first.check(at).and_then(|()| second.check(at))?;
                out.extend([Enforced::First, Enforced::Second].map(|game| (at.clone(), Some(game))))
            }
            Some(Enforced::First) => out.extend_from(first, at, |mv| (first.play(at, &mv), None)),
            Some(Enforced::Second) => {
                out.extend_from(second, at, |mv| (second.play(at, &mv), None))
            }
        }
    }

    fn play(&self, _: &Self::Position, next: &Self::Move) -> Self::Position {
        next.clone()
    }

    fn heap_bytes(&self, (at, _): &Self::Position) -> usize {
        self.0.heap_bytes(at)
    }
}

impl<A: Ruleset, B: Ruleset<Position = A::Position>> Enforce<A, B> {
    /// The compound of two games, with the default [`Budget`].
    ///
    /// ```
    /// # use grundy::{Outcome, compound::Enforce, heap::Subtraction};
    /// // The opponent says whether to take 1 or 2. From 3, taking 1 leaves a win for the other player.
    /// let mut game = Enforce::new(Subtraction::new([1])?, Subtraction::new([2])?);
    /// assert_eq!(game.outcome(&3.into())?, Outcome::P);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(first: A, second: B) -> Self {
        let meter = Meter::new(&Budget::new());
        Self { turns: Turns(first, second), nimbers: MeteredMap::new(&meter), meter }
    }

    fn value(&mut self, step: &Step<A::Position>) -> Result<u64> {
        let Self { turns, nimbers, meter } = self;
        turns.0.check(&step.0).and_then(|()| turns.1.check(&step.0))?;
        meter.call(nimbers, MeteredMap::new, |nimbers| {
            fold_plainly(turns, step, nimbers, meter, |(_, named), options| match named {
                None => Ok(options[0].min(options[1])),
                Some(_) => Ok(mex(options.iter().copied())),
            })
        })
    }

    /// The nimber.
    ///
    /// ```
    /// # use grundy::{compound::Enforce, heap::{Nim, Subtraction}};
    /// // Nim has all the moves of the other game, so the opponent never gains by naming it.
    /// assert_eq!(Enforce::new(Nim, Subtraction::new([1, 2])?).nimber(&8.into())?, 8 % 3);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn nimber(&mut self, at: &A::Position) -> Result<Nimber> {
        self.value(&(at.clone(), None)).map(Nimber::from)
    }

    /// Who wins.
    ///
    /// ```
    /// # use grundy::{Outcome, compound::Enforce, heap::Subtraction};
    /// // From 2, either game has a move to a heap on which the second has none.
    /// let mut game = Enforce::new(Subtraction::new([1])?, Subtraction::new([2, 3])?);
    /// assert_eq!(game.outcome(&2.into())?, Outcome::N);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn outcome(&mut self, at: &A::Position) -> Result<Outcome> {
        Ok(Outcome::p_if(self.nimber(at)? == 0))
    }

    /// In a P-position, a game that the opponent can name so that the mover loses.
    ///
    /// ```
    /// # use grundy::{compound::{Enforce, Enforced}, heap::Subtraction};
    /// let mut game = Enforce::new(Subtraction::new([1])?, Subtraction::new([2])?);
    /// assert_eq!(game.winning_demand(&3.into())?, Some(Enforced::First));
    /// assert_eq!(game.winning_demand(&2.into())?, None);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn winning_demand(&mut self, at: &A::Position) -> Result<Option<Enforced>> {
        for game in [Enforced::First, Enforced::Second] {
            if self.value(&(at.clone(), Some(game)))? == 0 {
                return Ok(Some(game));
            }
        }
        Ok(None)
    }

    /// Sets the budget, which empties the table.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        let meter = Meter::new(&budget);
        Self { nimbers: MeteredMap::new(&meter), meter, ..self }
    }
}

impl<A: Ruleset + fmt::Debug, B: fmt::Debug> fmt::Debug for Enforce<A, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Enforce").field(&self.turns.0).field(&self.turns.1).finish()
    }
}
