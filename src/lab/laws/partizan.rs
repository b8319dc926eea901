//! The laws of a partizan ruleset.

mod plain;

use std::cmp::Ordering;

use super::plain::{Rules, Trees};
use super::{Law, LawReport, Stop, report};
use crate::engine::impartial::Context as Settings;
use crate::engine::partizan::{Context, Tables};
use crate::values::{Id, Simple};
use crate::{Convention, Moves, Partizan, PartizanSolver, Parts, Result, Side};
use plain::{Plain, Tree};

impl<R: Partizan> PartizanSolver<R> {
    /// Tests all that the ruleset claims, on every position that play reaches from `starts`.
    ///
    /// It compares `canonical`, `split`, `reduce`, `negative`, `candidate_moves`, the `known_*` theorems
    /// and the plan with a search that uses none of them, and names a smallest position where they
    /// differ. It visits every position, so keep the starts small.
    ///
    /// ```
    /// # use grundy::{PartizanSolver, board::{Domineering, Grid}};
    /// assert!(PartizanSolver::new(Domineering).check_laws([Grid::new(3, 3)])?.holds());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn check_laws(
        &mut self,
        starts: impl IntoIterator<Item = R::Position>,
    ) -> Result<LawReport<R::Position>> {
        let starts = Vec::from_iter(starts);
        starts.iter().try_for_each(|at| self.game().check(at))?;
        self.call(|_, game, Context { settings, .. }| {
            let meter = &settings.meter;
            let positions = Trees::new(game, meter).reachable(&starts)?;
            let (rules, mut plain) =
                (Rules::new(game, &positions, meter)?, Plain::new(game, meter)?);
            let mut plans = Planned::all(game, settings)?;
            report(positions, |at| {
                let tree = plain.tree(at)?;
                rules.test(
                    at,
                    "game tree",
                    |image| Ok(plain.tree(image)?.number == tree.number),
                )?;
                // With an ending of its own a game has no values, and the solver asks it nothing more.
                if game.ending().is_none() {
                    plain.test_parts(at, tree)?;
                    plain.test_negative(at, tree)?;
                    plain.test_candidates(at, tree)?;
                    plain.test_theorems(at, tree)?;
                }
                plans.iter_mut().try_for_each(|plan| plan.test(&mut plain, at, tree))
            })
        })
    }
}

impl<R: Partizan> Plain<'_, R> {
    fn compare(&mut self, law: Law, method: &str, claimed: Id, tree: Tree) -> Result<(), Stop> {
        if claimed == tree.value {
            return Ok(());
        }
        law.compare(method, self.arena.freeze(claimed)?, self.arena.freeze(tree.value)?)
    }

    fn test_parts(&mut self, at: &R::Position, tree: Tree) -> Result<(), Stop> {
        for (law, name) in [(Law::Split, "`split`"), (Law::Reduce, "`reduce`")] {
            let mut parts = Parts::new();
            let divide = if law == Law::Split { R::split } else { R::reduce };
            divide(self.game, at.clone(), &mut parts);
            let mut sum = self.arena.simple(Simple::nimber(parts.take_nim_heap()))?;
            let parts = parts.into_vec();
            for part in &parts {
                let part = law.blame(&format!("play from {name}"), self.tree(part))?;
                sum = self.arena.add(sum, part.value)?;
            }
            self.compare(law, &format!("the sum of {name} into {parts:?}"), sum, tree)?;
        }
        Ok(())
    }

    fn test_negative(&mut self, at: &R::Position, tree: Tree) -> Result<(), Stop> {
        let Some(image) = self.game.negative(at) else { return Ok(()) };
        let mirror = Law::Negative.blame("play from `negative`", self.tree(&image))?.number;
        let details = || {
            format!("`negative` gives {image:?}, which is not this game with the roles exchanged")
        };
        Law::Negative.require(mirror == tree.negative, details)
    }

    fn test_candidates(&mut self, at: &R::Position, tree: Tree) -> Result<(), Stop> {
        let (game, law, name) = (self.game, Law::CandidateMoves, "`candidate_moves`");
        let (moves, mut options) = (Moves::list(game, at, self.meter)?, [Vec::new(), Vec::new()]);
        for side in Side::BOTH {
            let mut candidates = Moves::new(self.meter);
            law.blame(name, game.candidate_moves(at, side, &mut candidates))?;
            Law::require_legal(candidates.as_slice(), moves.as_slice())?;
            for mv in candidates.as_slice().iter().filter(|mv| game.owner(at, mv) == side) {
                options[side as usize].push(self.tree(&game.play(at, mv))?.value);
            }
        }
        let value = self.arena.game(&options[0], &options[1])?;
        self.compare(law, &format!("the game with only {name}"), value, tree)
    }

    fn test_theorems(&mut self, at: &R::Position, tree: Tree) -> Result<(), Stop> {
        if let Some(known) = self.game.known_value(at) {
            let known = self.arena.thaw(&known)?;
            self.compare(Law::Theorem, "`known_value`", known, tree)?;
        }
        for mover in Side::BOTH {
            if let Some(known) = self.game.known_winner(at, mover) {
                let found = tree.winner(Convention::Normal, mover);
                compare_winners(Law::Theorem, "`known_winner`", mover, known, found)?;
            }
        }
        let (bounds, value) = (self.game.known_bounds(at), self.arena.freeze(tree.value)?);
        let holds = |bound: i64, open, side| {
            bound == open
                || [Some(side), Some(Ordering::Equal)].contains(&value.partial_cmp(&bound.into()))
        };
        let are_bounds = holds(*bounds.start(), i64::MIN, Ordering::Greater)
            && holds(*bounds.end(), i64::MAX, Ordering::Less);
        let details = || format!("`known_bounds` gives {bounds:?}, but plain search finds {value}");
        Law::Theorem.require(are_bounds, details)
    }
}

fn compare_winners(
    law: Law,
    method: &str,
    mover: Side,
    claimed: Side,
    found: Side,
) -> Result<(), Stop> {
    law.require(claimed == found, || {
        format!(
            "when {mover:?} starts {method} gives {claimed:?}, but plain search finds {found:?}"
        )
    })
}

/// The tables of the plan, for one kind of question.
struct Planned<R: Partizan> {
    tables: Tables<R>,
    cx: Context,
    /// Winners are searched for only as long as no value is known.
    asks_values: bool,
}

impl<R: Partizan> Planned<R> {
    fn all(game: &R, settings: &Settings) -> Result<Vec<Self>> {
        let normal = [(false, false), (true, false), (false, true), (true, true)]
            .map(|(uses_theorems, asks_values)| (Convention::Normal, uses_theorems, asks_values));
        let kinds = normal.into_iter().chain([(Convention::Misere, false, false)]);
        let kinds = kinds.filter(|&(.., asks_values)| !asks_values || game.ending().is_none());
        let planned = |(convention, uses_theorems, asks_values)| {
            let settings =
                Settings { convention, uses_theorems, uses_plan: true, ..settings.clone() };
            Ok(Self {
                tables: Tables::new(game, &settings),
                cx: Context::new(&settings)?,
                asks_values,
            })
        };
        kinds.map(planned).collect()
    }

    fn test(&mut self, plain: &mut Plain<'_, R>, at: &R::Position, tree: Tree) -> Result<(), Stop> {
        let (Self { tables, cx, asks_values }, law) = (self, Law::Plan);
        let convention = cx.settings.convention;
        let name =
            if convention == Convention::Normal { "the plan" } else { "the plan in misère play" };
        if *asks_values {
            let value = law.blame(name, tables.value(plain.game, at.clone(), cx))?;
            return law.compare(name, cx.arena.freeze(value)?, plain.arena.freeze(tree.value)?);
        }
        Side::BOTH.into_iter().try_for_each(|mover| {
            let winner =
                law.blame(name, tables.winner(plain.game, at.clone(), Id::ZERO, mover, cx))?;
            compare_winners(law, name, mover, winner, tree.winner(convention, mover))
        })
    }
}
