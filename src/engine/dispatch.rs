//! The order in which methods are tried: theorems, parts, the checkpoint, routes, and search.

use std::time::Instant;

use super::audit::Audit;
use super::impartial::RemotenessTable;
use super::journal::{Cost, Journal};
use super::recorder::Recorder;
use super::search::Searcher;
use super::search::WholeTable;
use super::table::{Fact, Table};
use super::theory::{Algebra, Found, Goal, Stakes, Theory};
use super::{Context, Nimbers, Plan, Route};
use crate::budget::{Meter, MeteredMap};
use crate::sort::StableSort;
use crate::{Parts, Result, Ruleset};

/// The plan and tables of one game. It does not own the game, and it trusts the positions it is given.
pub(crate) struct Engine<R: Ruleset, T: Stakes = Nimbers> {
    pub(super) plan: Plan<R, T>,
    table: WholeTable<R::Position, T>,
    pub(super) recorder: Option<Recorder<R::Position, T>>,
    /// What the checkpoint says that routes have answered. It is read by the first question for one.
    answers: Option<MeteredMap<(R::Position, T::Tag), T::Fact>>,
    /// Of the positions that have been folded for it, in an impartial game.
    pub(super) remoteness: Option<RemotenessTable<R::Position>>,
    audit: Audit,
}

/// What a route or a search has found: a value, or a verdict beside the stake that was asked about.
type Answer<T> = Found<<T as Algebra>::Value, <T as Stakes>::Verdict>;

impl<R: Ruleset, T: Theory<R>> Engine<R, T> {
    /// An engine that follows the game's plan, and keeps a checkpoint if it is given a journal.
    pub fn new(game: &R, journal: Option<Journal<R::Position>>, cx: &Context) -> Self {
        Self::with_plan(T::plan(game), journal, cx)
    }

    pub fn with_plan(
        plan: Plan<R, T>,
        journal: Option<Journal<R::Position>>,
        cx: &Context,
    ) -> Self {
        let (table, audit) = (Table::new(), Audit::default());
        let mut engine =
            Self { plan, table, recorder: None, answers: None, remoteness: None, audit };
        journal.into_iter().for_each(|journal| engine.attach(journal, &cx.meter));
        engine
    }

    /// Keeps a checkpoint from now on. What it holds is read when it is first needed.
    pub fn attach(&mut self, journal: Journal<R::Position>, meter: &Meter) {
        self.plan.routes.iter_mut().for_each(|route| route.attach(&journal));
        match &mut self.recorder {
            Some(recorder) => recorder.set_journal(journal),
            none => *none = Some(Recorder::new(journal, meter)),
        }
    }

    pub fn value(
        &mut self,
        game: &R,
        at: &R::Position,
        theory: &mut T,
        cx: &Context,
    ) -> Result<T::Value> {
        self.audit_question(game, at, cx)?;
        if let Found::Value(value) = theory.consult(game, at)? {
            return Ok(value);
        }
        let mut parts = Parts::new();
        let sum = theory.split(game, at.clone(), &mut parts)?;
        self.add_parts(game, sum, &parts.into_vec(), theory, cx)
    }

    /// The verdict beside a stake, which is often far cheaper than the value.
    pub fn verdict(
        &mut self,
        game: &R,
        at: &R::Position,
        stake: &T::Stake,
        theory: &mut T,
        cx: &Context,
    ) -> Result<T::Verdict> {
        cx.meter.tick(1)?;
        self.audit_question(game, at, cx)?;
        if let Found::Value(answer) = by_theorem(game, at, Some(stake), theory)? {
            return answer.beside(stake, theory);
        }
        let mut parts = Parts::new();
        let sum = theory.split(game, at.clone(), &mut parts)?;
        let mut parts = parts.into_vec();
        if parts.len() > 1 {
            parts.stable_sort_by_word(&|part| T::effort(game, part));
        }
        let Some((hardest, others)) = parts.split_last() else { return theory.judge(&sum, stake) };
        let sum = self.add_parts(game, sum, others, theory, cx)?;
        let stake = theory.raise(stake, &sum)?;
        let verdict =
            self.solve(game, hardest, Some(&stake), theory, cx)?.beside(&stake, theory)?;
        Ok(T::lower(verdict, &sum))
    }

    fn add_parts(
        &mut self,
        game: &R,
        sum: T::Value,
        parts: &[R::Position],
        theory: &mut T,
        cx: &Context,
    ) -> Result<T::Value> {
        parts.iter().try_fold(sum, |sum, part| match self.solve(game, part, None, theory, cx)? {
            Found::Value(value) => theory.add(sum, value),
            Found::Open(_) => unreachable!("with no stake there is no verdict"),
        })
    }

    /// The value of one part or, if there is a stake, at least the verdict beside it.
    fn solve(
        &mut self,
        game: &R,
        part: &R::Position,
        stake: Option<&T::Stake>,
        theory: &mut T,
        cx: &Context,
    ) -> Result<Answer<T>> {
        cx.meter.tick(1)?;
        let fact = match by_theorem(game, part, stake, theory)? {
            Found::Value(answer) => return Ok(answer),
            Found::Open(fact) => fact,
        };
        let goal = stake.map_or(Goal::Value, |stake| T::goal(stake.clone()));
        if !self.plan.routes.is_empty() {
            if let Some(fact) = self.recall(game, part, &goal, theory, cx)?
                && let Some(answer) = read(&fact, stake, theory)?
            {
                return Ok(answer);
            }
            let started = self.recorder.as_ref().map(|_| Instant::now());
            if let Some(answer) =
                by_routes(&mut self.plan.routes.iter_mut(), game, part, stake, theory, cx)?
            {
                if let Some((recorder, started)) = self.recorder.as_ref().zip(started) {
                    record(recorder.journal(), part, &answer, stake, started, theory)?;
                }
                return Ok(answer);
            }
        }
        self.audit(game, part, cx)?;
        let fact = self.search(game, &(part.clone(), fact), &goal, theory, cx)?;
        self.audit(game, part, cx)?;
        Ok(read(&fact, stake, theory)?.expect("a search meets its goal"))
    }

    pub(super) fn search(
        &mut self,
        game: &R,
        root: &(R::Position, T::Fact),
        goal: &Goal<T::Stake>,
        theory: &mut T,
        cx: &Context,
    ) -> Result<T::Fact> {
        let Self { plan: Plan { routes, search, sharing, is_pruned }, table, recorder, .. } = self;
        let has_routes = routes.iter().any(|route| route.takes_parts());
        let mut offer = |part: &R::Position, goal: &Goal<T::Stake>, theory: &mut T| {
            let stake = if let Goal::Verdict(stake) = goal { Some(stake) } else { None };
            let routes = &mut routes.iter_mut().filter(|route| route.takes_parts());
            let answer = by_routes(routes, game, part, stake, theory, cx)?;
            answer.map(|answer| answer.to_fact(stake, theory)).transpose()
        };
        let (sharing, is_pruned, recorder) = (sharing.as_ref(), *is_pruned, recorder.as_mut());
        let mut searcher =
            Searcher { game, search, sharing, is_pruned, table, recorder, cx, positions: 0 };
        let result = searcher.run(theory, root, goal, has_routes.then_some(&mut offer));
        self.audit.earn(searcher.positions);
        result
    }

    /// What the checkpoint says of a part that a route was asked about before.
    fn recall(
        &mut self,
        game: &R,
        part: &R::Position,
        goal: &Goal<T::Stake>,
        theory: &mut T,
        cx: &Context,
    ) -> Result<Option<T::Fact>> {
        let Some(recorder) = &self.recorder else { return Ok(None) };
        if self.answers.is_none() {
            let mut answers = MeteredMap::<_, T::Fact>::new(&cx.meter);
            recorder.journal().replay(Cost::ANSWER, &cx.meter, &mut |at, known, _| {
                game.check(&at)?;
                let Some((tag, mut fact)) = theory.recall(game, known)? else { return Ok(()) };
                let (bytes, key) = (game.heap_bytes(&at), (game.canonical(at), tag));
                answers.get(&key).into_iter().for_each(|old| fact.merge(old));
                answers.insert(key, fact, bytes)
            })?;
            self.answers = Some(answers);
        }
        let (part, tags) = (game.canonical(part.clone()), [T::Tag::default(), goal.tag(theory)?]);
        let stored = |tag| self.answers.as_ref()?.get(&(part.clone(), tag)).cloned();
        Ok(tags.into_iter().find_map(stored))
    }

    /// Tests the claims of the game before a question about `at` is answered by them.
    #[inline]
    pub(super) fn audit_question(
        &mut self,
        game: &R,
        at: &R::Position,
        cx: &Context,
    ) -> Result<()> {
        if T::IS_TESTED { Ok(()) } else { self.audit.run::<R, T>(game, at, false, cx) }
    }

    /// The same for a position that is searched, so that its moves can surely be listed.
    #[inline]
    fn audit(&mut self, game: &R, at: &R::Position, cx: &Context) -> Result<()> {
        if T::IS_TESTED { Ok(()) } else { self.audit.run::<R, T>(game, at, true, cx) }
    }
}

impl<V, W> Found<V, W> {
    fn beside<T: Stakes<Value = V, Verdict = W>>(
        self,
        stake: &T::Stake,
        theory: &mut T,
    ) -> Result<W> {
        match self {
            Self::Value(value) => theory.judge(&value, stake),
            Self::Open(verdict) => Ok(verdict),
        }
    }

    pub(super) fn to_fact<T: Stakes<Value = V, Verdict = W>>(
        &self,
        stake: Option<&T::Stake>,
        theory: &mut T,
    ) -> Result<T::Fact> {
        match (self, stake) {
            (Self::Value(value), _) => theory.exactly(value),
            (Self::Open(verdict), Some(stake)) => theory.fact_of(stake, verdict),
            (Self::Open(_), None) => Ok(T::Fact::default()),
        }
    }
}

/// The answer that a fact gives, if any.
fn read<T: Stakes>(
    fact: &T::Fact,
    stake: Option<&T::Stake>,
    theory: &mut T,
) -> Result<Option<Answer<T>>> {
    let verdict = || T::verdict(fact, stake?).map(Found::Open);
    Ok(theory.value(fact)?.map(Found::Value).or_else(verdict))
}

/// The answer that theorems give, or else what they say.
pub(super) fn by_theorem<R: Ruleset, T: Theory<R>>(
    game: &R,
    at: &R::Position,
    stake: Option<&T::Stake>,
    theory: &mut T,
) -> Result<Found<Answer<T>, T::Fact>> {
    let fact = match theory.consult(game, at)? {
        Found::Value(value) => return Ok(Found::Value(Found::Value(value))),
        Found::Open(fact) => fact,
    };
    let answer = match (read(&fact, stake, theory)?, stake) {
        (None, Some(stake)) => theory.foresee(game, at, stake)?.map(Found::Open),
        (answer, _) => answer,
    };
    Ok(answer.map_or(Found::Open(fact), Found::Value))
}

fn by_routes<R: Ruleset, T: Stakes>(
    routes: &mut dyn Iterator<Item = &mut Box<dyn Route<R, T>>>,
    game: &R,
    at: &R::Position,
    stake: Option<&T::Stake>,
    theory: &mut T,
    cx: &Context,
) -> Result<Option<Answer<T>>> {
    for route in routes {
        let answer = match stake {
            None => route.value(game, at, theory, cx)?.map(Found::Value),
            Some(stake) => route.verdict(game, at, stake, theory, cx)?.map(Found::Open),
        };
        if answer.is_some() {
            return Ok(answer);
        }
    }
    Ok(None)
}

/// Tells the checkpoint what a route has found, if that took long enough and a fact can hold it.
fn record<P, T: Stakes>(
    journal: &Journal<P>,
    at: &P,
    answer: &Answer<T>,
    stake: Option<&T::Stake>,
    started: Instant,
    theory: &mut T,
) -> Result<()> {
    let is_wanted = journal.wants(Cost::of_time(started.elapsed()));
    let Some(Ok(fact)) = is_wanted.then(|| answer.to_fact(stake, theory)) else { return Ok(()) };
    let tag = stake.map_or(Ok(T::Tag::default()), |stake| theory.tag(stake))?;
    theory.record(tag, &fact)?.map_or(Ok(()), |known| journal.record(at, known, Cost::ANSWER))
}
