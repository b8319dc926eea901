//! Winning a selection game without looking at the past.

use std::fmt::{self, Display};
use std::ops::Range;

use super::{Rounds, Selection, SelectionGame, SelectionPlayer, winner_at};
use crate::choice::{Letters, SetFamily};
use crate::plan::Meter;
use crate::{Budget, Error, Minimax, Result};

/// How little the winner of a [`SelectionGame`] needs to remember.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SelectionStrategy {
    /// One wins by offering these sets, whatever Two picks.
    OnePredetermined(Schedule),
    /// Two wins by picking any offered letter that is in the set of the round. There always is one.
    TwoMarkov(Schedule),
    /// This player wins, but must know the earlier picks. [`Minimax::strategy`] plays the game.
    Needed(SelectionPlayer),
}

/// One set for each round, fixed before play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schedule {
    /// The last set is repeated to the end.
    sets: Vec<Letters>,
    rounds: u64,
}

impl Schedule {
    /// The set of a round, counted from 0, or `None` past the last round.
    pub fn set(&self, round: u64) -> Option<Letters> {
        let listed = usize::try_from(round).ok().and_then(|round| self.sets.get(round));
        listed.or(self.sets.last()).copied().filter(|_| round < self.rounds)
    }
}

impl SelectionGame {
    /// The winner's simplest kind of strategy, in a game of finitely many rounds.
    ///
    /// It searches the multisets of minimal offers, or of sets of the blocker, and so can take
    /// exponential time.
    ///
    /// ```
    /// # use grundy::{Budget, choice::{SelectionStrategy, Rounds, SelectionGame}};
    /// let game = SelectionGame::new("ab bc".parse()?, "b".parse()?, Rounds::Finite(1))?;
    /// let SelectionStrategy::TwoMarkov(schedule) = game.strategy(&Budget::new())? else { panic!() };
    /// assert_eq!(schedule.set(0), Some("b".parse()?));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "Markov", alias = "predetermined")]
    pub fn strategy(&self, budget: &Budget) -> Result<SelectionStrategy> {
        let Rounds::Finite(rounds) = self.rounds else {
            let problem = "the memory of a strategy needs a finite number of rounds, found omega";
            return Err(Error::invalid_input(problem));
        };
        let meter = Meter::new(budget);
        let mut solver = Minimax::new(self.clone()).with_budget(budget.clone());
        let winner = winner_at(&mut solver, &self.start())?;
        let (sets, memory): (_, fn(_) -> _) = match winner {
            SelectionPlayer::One => {
                (self.minimal_offers.clone(), SelectionStrategy::OnePredetermined)
            }
            SelectionPlayer::Two => {
                (self.offers.blocker().iter().collect(), SelectionStrategy::TwoMarkov)
            }
        };
        let found = ScheduleSearch { solver, winner, sets, rounds, meter }.search()?;
        Ok(found
            .map_or(SelectionStrategy::Needed(winner), |sets| memory(Schedule { sets, rounds })))
    }
}

/// Looks for sets such that `winner` wins whichever letter is taken from each.
struct ScheduleSearch {
    solver: Minimax<SelectionGame>,
    winner: SelectionPlayer,
    sets: Vec<Letters>,
    rounds: u64,
    meter: Meter,
}

struct Stage {
    /// The sets of picks that can have been made so far.
    picks: SetFamily,
    /// The order of the rounds does not matter, so no set comes before an earlier one of the list.
    untried: Range<usize>,
}

impl ScheduleSearch {
    fn search(&mut self) -> Result<Option<Vec<Letters>>> {
        let picks = SetFamily::from_iter([Letters::EMPTY]);
        let (mut stages, mut chosen) = (vec![Stage { picks, untried: 0..self.sets.len() }], vec![]);
        while let Some(Stage { picks, untried }) = stages.last_mut() {
            let Some(left) = (self.rounds - chosen.len() as u64).checked_sub(1) else {
                return Ok(Some(chosen));
            };
            let Some(index) = untried.next() else {
                stages.pop();
                chosen.pop();
                continue;
            };
            self.meter.tick(64)?;
            let next = picks.after_pick(self.sets[index]);
            if next == *picks {
                // Such a set changes nothing later either, so it can wait and fill the last rounds.
                continue;
            }
            if self.wins_all(&next, left)? {
                chosen.push(self.sets[index]);
                if left > 0
                    && self.wins_all(&next, 0)?
                    && let Some(&idle) = self.sets.iter().find(|&&set| next.after_pick(set) == next)
                {
                    chosen.push(idle);
                    return Ok(Some(chosen));
                }
                stages.push(Stage { picks: next, untried: index..self.sets.len() });
            }
        }
        Ok(None)
    }

    /// Whether the winner, if allowed memory from here on, wins after each of these sets of picks.
    fn wins_all(&mut self, picks: &SetFamily, left: u64) -> Result<bool> {
        for picked in picks.iter() {
            self.meter.tick(1)?;
            let at = Selection::new(picked, Rounds::Finite(left));
            if winner_at(&mut self.solver, &at)? != self.winner {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Display for SelectionStrategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OnePredetermined(_) => f.pad("one-predetermined"),
            Self::TwoMarkov(_) => f.pad("two-markov"),
            Self::Needed(winner) => winner.fmt(f),
        }
    }
}
