//! The order in which methods are tried: theorems, then splitting, the routes of the plan, and search.

use super::{Context, Impartial, Listed, Parts, Plan, Route};
use crate::budget::MeteredMap;
use crate::engine::fold::fold;
use crate::engine::order::sort_by_costly_word;
use crate::engine::search::{Goal, Task};
use crate::engine::table::Fact;
use crate::{Convention, Moves, Nimber, Outcome, Remoteness, Result};

/// All the tables of one game. It does not own the game, and it trusts the positions it is given.
pub(crate) struct Dispatch<R: Impartial> {
    plan: Plan<R>,
    facts: MeteredMap<R::Position, Fact>,
    remoteness: MeteredMap<R::Position, u64>,
}

impl<R: Impartial> Dispatch<R> {
    pub fn new(game: &R, cx: &Context) -> Self {
        Self::with_plan(if cx.uses_plan { game.plan() } else { Plan::hashed() }, cx)
    }

    pub fn with_plan(plan: Plan<R>, cx: &Context) -> Self {
        Self { plan, facts: MeteredMap::new(&cx.meter), remoteness: MeteredMap::new(&cx.meter) }
    }

    pub fn routes(&mut self) -> &mut [Box<dyn Route<R>>] {
        &mut self.plan.routes
    }

    /// The answer of the first route that has one.
    pub fn by_route<T>(
        &mut self,
        mut question: impl FnMut(&mut dyn Route<R>) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        self.routes().iter_mut().find_map(|route| question(&mut **route).transpose()).transpose()
    }

    fn search(&mut self, game: &R, at: &R::Position, goal: Goal, cx: &Context) -> Result<Fact> {
        let Plan { keyed, spread, is_pruned, .. } = &mut self.plan;
        let task = Task::new(goal, *is_pruned, cx);
        match keyed {
            Some(keyed) => keyed.search(game, at, task, spread.as_ref(), &cx.meter),
            None => task.run_hashed(game, at, &mut self.facts, &cx.meter),
        }
    }

    pub fn nimber(&mut self, game: &R, at: &R::Position, cx: &Context) -> Result<Nimber> {
        if let Some(nimber) = known_nimber(game, at, cx) {
            return Ok(nimber);
        }
        let (parts, sum) = parts(game, at, cx);
        parts.iter().try_fold(sum, |sum, part| Ok(sum ^ self.part_nimber(game, part, cx)?))
    }

    fn part_nimber(&mut self, game: &R, part: &R::Position, cx: &Context) -> Result<Nimber> {
        cx.meter.tick(1)?;
        if let Some(nimber) = known_nimber(game, part, cx) {
            return Ok(nimber);
        }
        if let Some(nimber) = self.by_route(|route| route.nimber(game, part, cx))? {
            return Ok(nimber);
        }
        let nimber = self.search(game, part, Goal::Exact, cx)?.nimber();
        Ok(nimber.expect("an exact search ends with a nimber").into())
    }

    /// Whether the nimber is `value`, which is often far cheaper to decide than the nimber.
    pub fn has_nimber(
        &mut self,
        game: &R,
        at: &R::Position,
        value: &Nimber,
        cx: &Context,
    ) -> Result<bool> {
        cx.meter.tick(1)?;
        if let Some(answer) = known_to_have(game, at, value, cx) {
            return Ok(answer);
        }
        let (mut parts, sum) = parts(game, at, cx);
        let mut value = value ^ &sum;
        sort_by_costly_word(&mut parts, |part| game.effort(part));
        let Some((hardest, others)) = parts.split_last() else { return Ok(value == 0) };
        for part in others {
            value ^= self.part_nimber(game, part, cx)?;
        }
        if let Some(answer) = known_to_have(game, hardest, &value, cx) {
            return Ok(answer);
        }
        if let Some(answer) = self.by_route(|route| route.has_nimber(game, hardest, &value, cx))? {
            return Ok(answer);
        }
        let goal = value.to_u64().map_or(Goal::Exact, Goal::deciding);
        Ok(self.search(game, hardest, goal, cx)?.nimber().is_some_and(|nimber| value == nimber))
    }

    pub fn outcome(&mut self, game: &R, at: &R::Position, cx: &Context) -> Result<Outcome> {
        self.has_nimber(game, at, &Nimber::ZERO, cx).map(Outcome::p_if)
    }

    pub fn remoteness(&mut self, game: &R, at: &R::Position, cx: &Context) -> Result<Remoteness> {
        let is_misere = cx.convention == Convention::Misere;
        if cx.uses_theorems
            && !is_misere
            && let Some(remoteness) = game.known_remoteness(at)
        {
            return Ok(remoteness);
        }
        if let Some(remoteness) = self.by_route(|route| route.remoteness(game, at, cx))? {
            return Ok(remoteness);
        }
        let moves_played = |options: &mut [u64]| {
            let wins = options.iter().filter(|&&length| length % 2 == u64::from(is_misere));
            Ok(wins.min().or(options.iter().max()).map_or(0, |length| length + 1))
        };
        fold(game, at, &mut self.remoteness, &cx.meter, |at| game.canonical(at), moves_played)
            .map(Remoteness::from)
    }

    /// Up to `most` moves to positions with the nimber `value`. Which ones never depends on a table.
    pub fn moves_to(
        &mut self,
        game: &R,
        at: &R::Position,
        value: &Nimber,
        most: usize,
        cx: &Context,
    ) -> Result<Vec<R::Move>> {
        let attempt = |list: &mut dyn FnMut(&mut Moves<R::Move>) -> Result<Listed>| {
            let mut out = Moves::up_to(most, &cx.meter);
            let listed = list(&mut out);
            Ok((out.is_satisfied() || listed? == Listed::All).then(|| out.into_vec()))
        };
        if cx.uses_theorems
            && cx.convention == Convention::Normal
            && let Some(moves) = attempt(&mut |out| game.known_moves_to(at, value, out))?
        {
            return Ok(moves);
        }
        match self.by_route(|route| attempt(&mut |out| route.moves_to(game, at, value, out, cx)))? {
            Some(moves) => Ok(moves),
            // No option has the nimber of the position itself.
            None if self.has_nimber(game, at, value, cx)? => Ok(Vec::new()),
            None if most == 1 => Ok(Vec::from_iter(self.first_move_to(game, at, value, cx)?)),
            None => {
                let mut found = Moves::new(&cx.meter);
                for mv in Moves::list(game, at, &cx.meter)?.as_slice() {
                    if found.len() < most && self.has_nimber(game, &game.play(at, mv), value, cx)? {
                        found.push(mv.clone())?;
                    }
                }
                Ok(found.into_vec())
            }
        }
    }

    /// Tries ever longer beginnings of the list of moves, which may be too long to hold.
    fn first_move_to(
        &mut self,
        game: &R,
        at: &R::Position,
        value: &Nimber,
        cx: &Context,
    ) -> Result<Option<R::Move>> {
        let mut limit = 1 << 12;
        loop {
            let mut moves = Moves::first(limit, game, at, &cx.meter)?;
            sort_by_costly_word(moves.as_mut_slice(), |mv| {
                let (parts, _) = parts(game, &game.play(at, mv), cx);
                parts.iter().fold(0, |sum, part| game.effort(part).saturating_add(sum))
            });
            for mv in moves.as_slice() {
                if self.has_nimber(game, &game.play(at, mv), value, cx)? {
                    return Ok(Some(mv.clone()));
                }
            }
            if !moves.is_satisfied() {
                return Ok(None);
            }
            limit = limit.saturating_mul(4);
        }
    }
}

/// The parts of a position, and the nimber that it has besides them.
fn parts<R: Impartial>(game: &R, at: &R::Position, cx: &Context) -> (Vec<R::Position>, Nimber) {
    let mut parts = Parts::new();
    let sum = parts.fill(game, at.clone(), cx.convention, cx.uses_theorems);
    (parts.into_vec(), sum.into())
}

fn known_nimber<R: Impartial>(game: &R, at: &R::Position, cx: &Context) -> Option<Nimber> {
    let is_normal = cx.uses_theorems && cx.convention == Convention::Normal;
    let nimber = is_normal.then(|| game.known_nimber(at)).flatten();
    nimber.or_else(|| (known_outcome(game, at, cx)? == Outcome::P).then_some(Nimber::ZERO))
}

fn known_outcome<R: Impartial>(game: &R, at: &R::Position, cx: &Context) -> Option<Outcome> {
    match cx.convention {
        _ if !cx.uses_theorems => None,
        Convention::Normal => game.known_outcome(at),
        Convention::Misere => game.known_misere_outcome(at),
    }
}

fn known_to_have<R: Impartial>(
    game: &R,
    at: &R::Position,
    value: &Nimber,
    cx: &Context,
) -> Option<bool> {
    if *value == 0
        && let Some(outcome) = known_outcome(game, at, cx)
    {
        return Some(outcome == Outcome::P);
    }
    known_nimber(game, at, cx).map(|nimber| nimber == *value)
}
