//! The order in which methods are tried: theorems, then splitting, the routes of the plan, and search.

use std::time::Instant;

use super::{Context, Impartial, Listed, Parts, Plan, Route};
use crate::budget::MeteredMap;
use crate::engine::fold::fold;
use crate::engine::journal::{Cost, Journal};
use crate::engine::order::sort_by_costly_word;
use crate::engine::search::{Goal, Task};
use crate::engine::table::Fact;
use crate::{Convention, Known, Moves, Nimber, Outcome, Remoteness, Result};

/// All the tables of one game. It does not own the game, and it trusts the positions it is given.
pub(crate) struct Dispatch<R: Impartial> {
    plan: Plan<R>,
    facts: MeteredMap<R::Position, Fact>,
    remoteness: MeteredMap<R::Position, u64>,
    journal: Option<Journal<R::Position>>,
    /// Whether `facts` has the answers in the journal, and whether the search has all its records.
    has_answers: bool,
    has_records: bool,
}

impl<R: Impartial> Dispatch<R> {
    pub fn new(game: &R, cx: &Context) -> Self {
        Self::with_plan(if cx.uses_plan { game.plan() } else { Plan::hashed() }, cx)
    }

    pub fn with_plan(plan: Plan<R>, cx: &Context) -> Self {
        let (facts, remoteness) = (MeteredMap::new(&cx.meter), MeteredMap::new(&cx.meter));
        Self { plan, facts, remoteness, journal: None, has_answers: false, has_records: false }
    }

    /// Keeps a checkpoint from now on. What it holds is read when it is first needed.
    pub fn attach(&mut self, journal: Journal<R::Position>) {
        self.routes().iter_mut().for_each(|route| route.attach(&journal));
        self.journal = Some(journal);
    }

    /// What the checkpoint says of a part that was asked about before.
    fn recall(&mut self, game: &R, part: &R::Position, cx: &Context) -> Result<Fact> {
        let Self { journal: Some(journal), facts, has_answers, .. } = self else {
            return Ok(Fact::UNKNOWN);
        };
        if !*has_answers {
            journal.replay(Cost::ANSWER, &cx.meter, &mut |at, known, cost| {
                game.check(&at)?;
                let at = game.canonical(at);
                let fact = Fact::from_record(&known, cost);
                let (fact, bytes) =
                    (facts.get(&at).map_or(fact, |old| old.merge(fact)), game.heap_bytes(&at));
                facts.insert(at, fact, bytes)
            })?;
            *has_answers = true;
        }
        Ok(facts.get(&game.canonical(part.clone())).copied().unwrap_or(Fact::UNKNOWN))
    }

    /// As [`by_route`](Self::by_route), but the answer goes into the checkpoint if it took long enough.
    fn by_route_recording<T>(
        &mut self,
        part: &R::Position,
        question: impl FnMut(&mut dyn Route<R>) -> Result<Option<T>>,
        known: impl FnOnce(&T) -> Known,
    ) -> Result<Option<T>> {
        let started = self.journal.as_ref().map(|_| Instant::now());
        let answer = self.by_route(question)?;
        if let (Some(answer), Some(journal), Some(started)) = (&answer, &self.journal, started)
            && journal.wants(Cost::of_time(started.elapsed()))
        {
            journal.record(part, known(answer), Cost::ANSWER)?;
        }
        Ok(answer)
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
        let mut task = Task::new(goal, *is_pruned, cx);
        task.journal = self.journal.as_ref();
        task.is_behind = task.journal.is_some() && !std::mem::replace(&mut self.has_records, true);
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
        if let Some(nimber) = self.recall(game, part, cx)?.nimber() {
            return Ok(nimber.into());
        }
        let known = |nimber: &Nimber| Known::Nimber(nimber.clone());
        if let Some(nimber) =
            self.by_route_recording(part, |route| route.nimber(game, part, cx), known)?
        {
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
        let goal = value.to_u64().map_or(Goal::Exact, Goal::deciding);
        let mut fact = self.recall(game, hardest, cx)?;
        if !goal.is_met_by(fact) {
            let question = |route: &mut dyn Route<R>| route.has_nimber(game, hardest, &value, cx);
            let known = |&has: &bool| match has {
                true => Known::Nimber(value.clone()),
                false => Known::NimberIsNot(vec![value.clone()]),
            };
            if let Some(answer) = self.by_route_recording(hardest, question, known)? {
                return Ok(answer);
            }
            fact = self.search(game, hardest, goal, cx)?;
        }
        Ok(fact.nimber().is_some_and(|nimber| value == nimber))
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
