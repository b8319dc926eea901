//! The questions that a user puts to a partizan game.

use std::cmp::Ordering;
use std::fmt::{self, Debug};

use super::row::Row;
use super::tables::{Context, Tables};
use super::{Partizan, PartizanStrategy};
use crate::budget::Meter;
use crate::engine::impartial::Context as Settings;
use crate::engine::journal::{AsPartizan, Journal};
use crate::sort::StableSort;
use crate::values::Id;
use crate::{Budget, Convention, Error, Moves, PartizanOutcome, PartizanValue, Result, Side};

/// Answers questions about one partizan game, and remembers what it learns for the next question.
///
/// A [`value`](Self::value) needs every follower of a position. Who wins is found by a search that
/// stops at the first good move, and so reaches much larger positions. Both keep their own stack,
/// and run on one thread.
///
/// ```
/// use grundy::board::{Domineering, Grid};
/// use grundy::{PartizanOutcome, PartizanSolver, Side};
///
/// let mut solver = PartizanSolver::new(Domineering);
/// assert_eq!(solver.value(&Grid::new(2, 3))?.to_string(), "{2|-1/2}");
/// assert_eq!(solver.outcome(&Grid::new(6, 6))?, PartizanOutcome::N);
/// assert_eq!(solver.winning_moves(&Grid::new(3, 3), Side::Left)?.len(), 2);
/// # Ok::<(), grundy::Error>(())
/// ```
///
/// # Errors
///
/// Every question fails if [`check`](crate::Ruleset::check) refuses the position, if the
/// [`Budget`] runs out, or if the search meets a [cycle](crate::Error::cycle).
pub struct PartizanSolver<R: Partizan> {
    game: R,
    settings: Settings,
    /// Made by the first question.
    memory: Option<(Tables<R>, Context)>,
    journal: Option<Journal<R::Position>>,
}

impl<R: Partizan> PartizanSolver<R> {
    /// A solver for normal play, with the default [`Budget`].
    pub fn new(game: R) -> Self {
        Self { game, settings: Settings::new(&Budget::new()), memory: None, journal: None }
    }

    fn with(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(&mut self.settings);
        Self { memory: None, ..self }
    }

    /// Sets the budget. Like the other settings, this empties the tables.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        let solver = if budget.uses_theorems() { self } else { self.without_theorems() };
        solver.with(|settings| settings.meter = Meter::new(&budget))
    }

    /// Chooses between normal and misère play. Misère sums are searched whole, and have no values.
    #[must_use]
    #[doc(alias = "misere")]
    pub fn with_convention(self, convention: Convention) -> Self {
        self.with(|settings| settings.convention = convention)
    }

    /// Ignores the game's theorems and bounds, so that they can be compared with search.
    #[must_use]
    pub fn without_theorems(self) -> Self {
        self.with(|settings| settings.uses_theorems = false)
    }

    /// Ignores the game's [`PartizanPlan`](crate::PartizanPlan), so that it can be compared with
    /// hashed search.
    #[must_use]
    pub fn without_plan(self) -> Self {
        self.with(|settings| settings.uses_plan = false)
    }

    /// The ruleset.
    pub fn game(&self) -> &R {
        &self.game
    }

    pub(crate) fn with_journal(self, journal: Option<Journal<R::Position>>) -> Self {
        Self { memory: None, journal, ..self }
    }

    pub(crate) fn call<T>(
        &mut self,
        mut question: impl FnMut(&mut Tables<R>, &R, &mut Context) -> Result<T>,
    ) -> Result<T> {
        let Self { game, settings, memory, journal } = self;
        let empty = || {
            let mut cx = Context::new(settings)?;
            let journal =
                journal.as_ref().map(|journal| journal.in_convention(settings.convention));
            Tables::resumed(game, journal, &mut cx).map(|tables| (tables, cx))
        };
        let result = settings.meter.call(
            memory,
            |_| None,
            |memory| {
                let (tables, cx) = match memory {
                    Some(memory) => memory,
                    none => none.insert(empty()?),
                };
                question(tables, game, cx)
            },
        );
        Journal::end_call(journal.as_ref(), &AsPartizan(game), result)
    }

    fn require_last_move_wins(&self, what: &str) -> Result<()> {
        if self.settings.convention == Convention::Normal && self.game.ending().is_none() {
            return Ok(());
        }
        Err(Error::unsupported(format!(
            "{what} is defined only where the last player to move wins"
        )))
    }

    /// The canonical form. Only normal play has values.
    #[doc(alias = "canonical_form")]
    pub fn value(&mut self, at: &R::Position) -> Result<PartizanValue> {
        self.game.check(at)?;
        self.require_last_move_wins("the value of a position")?;
        self.call(|tables, game, cx| {
            let value = tables.value(game, at.clone(), cx)?;
            cx.arena.freeze(value)
        })
    }

    /// Runs `work` as one call. Its last argument gives the value of a position as text, or the
    /// outcome in a game without values.
    pub(crate) fn describing<T>(
        &mut self,
        mut work: impl FnMut(&R, &Meter, &mut dyn FnMut(&R::Position) -> Result<String>) -> Result<T>,
    ) -> Result<T> {
        let has_values = self.require_last_move_wins("a value").is_ok();
        self.call(|tables, game, cx| {
            let meter = cx.settings.meter.clone();
            work(game, &meter, &mut |at| {
                if !has_values {
                    return Ok(format!("outcome {}", tables.outcome(game, at, Id::ZERO, cx)?));
                }
                let value = tables.value(game, at.clone(), cx)?;
                cx.arena.freeze(value)?.try_to_string(&meter.remaining())
            })
        })
    }

    /// Who wins when `mover` starts.
    pub fn winner(&mut self, at: &R::Position, mover: Side) -> Result<Side> {
        self.game.check(at)?;
        self.call(|tables, game, cx| tables.winner(game, at.clone(), Id::ZERO, mover, cx))
    }

    /// Who wins, whoever starts.
    pub fn outcome(&mut self, at: &R::Position) -> Result<PartizanOutcome> {
        self.game.check(at)?;
        self.call(|tables, game, cx| tables.outcome(game, at, Id::ZERO, cx))
    }

    /// Who wins when these positions are played side by side.
    ///
    /// In normal play the one of most [`effort`](Partizan::effort) is searched beside the value of
    /// the others. A game with its own [`ending`](Partizan::ending) has no sums.
    pub fn outcome_of_sum(&mut self, terms: &[R::Position]) -> Result<PartizanOutcome> {
        terms.iter().try_for_each(|at| self.game.check(at))?;
        if self.game.ending().is_some() {
            self.require_last_move_wins("a sum")?;
        }
        self.call(|tables, game, cx| {
            let mut terms = terms.to_vec();
            terms.stable_sort_by_key(|at| game.effort(at));
            let (Some((hardest, others)), Convention::Normal) =
                (terms.split_last(), cx.settings.convention)
            else {
                return Tables::new(&Row(game), &cx.settings).outcome(
                    &Row(game),
                    &terms,
                    Id::ZERO,
                    cx,
                );
            };
            let rest = others.iter().try_fold(Id::ZERO, |sum, at| {
                let value = tables.value(game, at.clone(), cx)?;
                cx.arena.add(sum, value)
            })?;
            tables.outcome(game, hardest, rest, cx)
        })
    }

    /// The order of two positions in normal play, or `None` if they are confused. Only the easier
    /// of the two is valued.
    pub fn compare(&mut self, a: &R::Position, b: &R::Position) -> Result<Option<Ordering>> {
        self.game.check(a).and_then(|()| self.game.check(b))?;
        self.require_last_move_wins("the order of positions")?;
        if self.game.effort(a) < self.game.effort(b) {
            return Ok(self.compare(b, a)?.map(Ordering::reverse));
        }
        self.call(|tables, game, cx| {
            let value = tables.value(game, b.clone(), cx)?;
            let rest = cx.arena.negative(value)?;
            Ok(tables.outcome(game, a, rest, cx)?.sign())
        })
    }

    /// Every legal move of one player.
    pub fn moves(&mut self, at: &R::Position, side: Side) -> Result<Vec<R::Move>> {
        self.game.check(at)?;
        self.call(|_, game, cx| moves_of(game, at, side, cx))
    }

    /// The first move with which `side` wins, if there is one.
    pub fn winning_move(&mut self, at: &R::Position, side: Side) -> Result<Option<R::Move>> {
        Ok(self.first_winning_moves(at, side, 1)?.pop())
    }

    /// Every move with which `side` wins.
    pub fn winning_moves(&mut self, at: &R::Position, side: Side) -> Result<Vec<R::Move>> {
        self.first_winning_moves(at, side, usize::MAX)
    }

    fn first_winning_moves(
        &mut self,
        at: &R::Position,
        side: Side,
        most: usize,
    ) -> Result<Vec<R::Move>> {
        self.game.check(at)?;
        self.call(|tables, game, cx| {
            let mut found = Vec::new();
            if tables.winner(game, at.clone(), Id::ZERO, side, cx)? == side {
                for mv in moves_of(game, at, side, cx)? {
                    if found.len() < most
                        && tables.winner(game, game.play(at, &mv), Id::ZERO, !side, cx)? == side
                    {
                        found.push(mv);
                    }
                }
            }
            Ok(found)
        })
    }

    /// Takes the side that wins when `mover` starts, and plays it against any replies.
    pub fn strategy(&mut self, at: &R::Position, mover: Side) -> Result<PartizanStrategy<'_, R>> {
        PartizanStrategy::new(self, at, mover)
    }
}

fn moves_of<R: Partizan>(
    game: &R,
    at: &R::Position,
    side: Side,
    cx: &Context,
) -> Result<Vec<R::Move>> {
    let mut moves = Moves::list(game, at, &cx.settings.meter)?.into_vec();
    moves.retain(|mv| game.owner(at, mv) == side);
    Ok(moves)
}

impl<R: Partizan> Tables<R> {
    fn outcome(
        &mut self,
        game: &R,
        at: &R::Position,
        rest: Id,
        cx: &mut Context,
    ) -> Result<PartizanOutcome> {
        let mut winner = |mover| self.winner(game, at.clone(), rest, mover, cx);
        Ok(PartizanOutcome::from_winners(winner(Side::Left)?, winner(Side::Right)?))
    }
}

impl<R: Partizan + Debug> Debug for PartizanSolver<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PartizanSolver")
            .field("game", &self.game)
            .field("convention", &self.settings.convention)
            .finish_non_exhaustive()
    }
}
