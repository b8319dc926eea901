//! The laws of an impartial ruleset.

use super::plain::{Rules, Tree, Trees};
use super::{Law, LawReport, Stop, report};
use crate::engine::impartial::{Context, Dispatch};
use crate::{Convention, Impartial, Listed, Moves, Nimber, Outcome, Parts, Result, Solver};

impl<R: Impartial> Solver<R> {
    /// Tests all that the ruleset claims, on every position that play reaches from `starts`.
    ///
    /// Solvers believe `canonical`, `split`, `reduce`, the `known_*` theorems and the plan, so a mistake
    /// in one gives wrong answers in silence. This compares each with a search that knows only `moves`
    /// and `play`, in normal and misère play, and names a smallest position where they differ. It visits
    /// every position, so keep the starts small.
    ///
    /// ```
    /// use grundy::{Impartial, Moves, Nimber, Result, Ruleset, Solver};
    ///
    /// struct TakeUpToThree;
    ///
    /// impl Ruleset for TakeUpToThree {
    ///     type Position = u64;
    ///     type Move = u64;
    ///     fn moves(&self, &n: &u64, out: &mut Moves<u64>) -> Result<()> { out.extend(1..=n.min(3)) }
    ///     fn play(&self, n: &u64, taken: &u64) -> u64 { n - taken }
    /// }
    ///
    /// impl Impartial for TakeUpToThree {
    ///     fn known_nimber(&self, n: &u64) -> Option<Nimber> { Some((n % 3).into()) }
    /// }
    ///
    /// let report = Solver::new(TakeUpToThree).check_laws([20])?;
    /// assert_eq!(report.to_string(), "at 3, `known_nimber` gives 0, but plain search finds 3");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "validate", alias = "sanity check")]
    pub fn check_laws(
        &mut self,
        starts: impl IntoIterator<Item = R::Position>,
    ) -> Result<LawReport<R::Position>> {
        let starts = Vec::from_iter(starts);
        starts.iter().try_for_each(|at| self.game().check(at))?;
        self.call(|_, game, cx| {
            let mut trees = Trees::new(game, &cx.meter);
            let positions = trees.reachable(&starts)?;
            let rules = Rules::new(game, &positions, &cx.meter)?;
            let mut plans = Planned::all(game, cx);
            report(positions, |at| {
                let tree = trees.of(at)?;
                rules.test(at, "game tree", |image| Ok(trees.of(image)? == tree))?;
                test_parts(&mut trees, at, tree)?;
                test_theorems(game, at, tree)?;
                test_known_moves(&mut trees, at, tree)?;
                plans.iter_mut().try_for_each(|plan| plan.test(game, at, tree))
            })
        })
    }
}

fn test_parts<R: Impartial>(
    trees: &mut Trees<'_, R>,
    at: &R::Position,
    tree: Tree,
) -> Result<(), Stop> {
    for (law, name) in [(Law::Split, "`split`"), (Law::Reduce, "`reduce`")] {
        let mut parts = Parts::new();
        let heap = parts.fill(trees.game, at.clone(), Convention::Normal, law == Law::Reduce);
        let (parts, mut nimber, mut height) = (parts.into_vec(), heap, 0);
        for part in &parts {
            let part = law.blame(&format!("play from {name}"), trees.of(part))?;
            (nimber, height) = (nimber ^ part.nimber, height + part.height);
        }
        let name = format!("{name} into {parts:?}");
        law.compare(&format!("the nim-sum of {name}"), nimber, tree.nimber)?;
        if law == Law::Split && heap == 0 {
            law.compare(&format!("the longest game in {name}"), height, tree.height)?;
        }
    }
    Ok(())
}

fn test_theorems<R: Impartial>(game: &R, at: &R::Position, tree: Tree) -> Result<(), Stop> {
    fn test<T: PartialEq + std::fmt::Display>(
        name: &str,
        known: Option<T>,
        found: T,
    ) -> Result<(), Stop> {
        let compare = |known: T| Law::Theorem.compare(name, known, found);
        known.map_or(Ok(()), compare)
    }
    test("`known_nimber`", game.known_nimber(at), tree.nimber.into())?;
    test("`known_outcome`", game.known_outcome(at), Outcome::p_if(tree.nimber == 0))?;
    let misere = Outcome::p_if(tree.misere_nimber == 0);
    test("`known_misere_outcome`", game.known_misere_outcome(at), misere)?;
    test("`known_remoteness`", game.known_remoteness(at), tree.remoteness.into())
}

fn test_known_moves<R: Impartial>(
    trees: &mut Trees<'_, R>,
    at: &R::Position,
    tree: Tree,
) -> Result<(), Stop> {
    let (game, mut options) = (trees.game, Vec::new());
    for mv in Moves::list(game, at, trees.meter)?.into_vec() {
        options.push((trees.of(&game.play(at, &mv))?.nimber, mv));
    }
    for nimber in 0..=tree.nimber + 1 {
        let (mut known, name) = (Moves::new(trees.meter), "`known_moves_to`");
        let listed =
            Law::Theorem.blame(name, game.known_moves_to(at, &nimber.into(), &mut known))?;
        let found = options.iter().filter(|option| option.0 == nimber).map(|option| &option.1);
        let (known, found) = (Vec::from_iter(known.as_slice()), Vec::from_iter(found));
        let is_complete = listed == Listed::Partly || found.iter().all(|mv| known.contains(mv));
        if !is_complete || !known.iter().all(|mv| found.contains(mv)) {
            Law::Theorem.compare(
                &format!("{name} {nimber}"),
                format!("{known:?}"),
                format!("{found:?}"),
            )?;
        }
    }
    Ok(())
}

/// The tables of the plan, for one kind of question.
struct Planned<R: Impartial> {
    cx: Context,
    dispatch: Dispatch<R>,
    /// Outcomes have tables of their own only as long as no nimber is asked for.
    asks_outcomes: bool,
}

impl<R: Impartial> Planned<R> {
    fn all(game: &R, cx: &Context) -> Vec<Self> {
        let mut all = Vec::new();
        for convention in [Convention::Normal, Convention::Misere] {
            for (uses_theorems, asks_outcomes) in
                [(false, false), (false, true), (true, false), (true, true)]
            {
                let cx = Context { convention, uses_theorems, uses_plan: true, ..cx.clone() };
                all.push(Self { dispatch: Dispatch::new(game, &cx), cx, asks_outcomes });
            }
        }
        all
    }

    fn test(&mut self, game: &R, at: &R::Position, tree: Tree) -> Result<(), Stop> {
        let Self { cx, dispatch, asks_outcomes } = self;
        let (name, nimber) = match cx.convention {
            Convention::Normal => ("the plan", Nimber::from(tree.nimber)),
            Convention::Misere => ("in misère play the plan", tree.misere_nimber.into()),
        };
        if *asks_outcomes {
            let outcome = Law::Plan.blame(name, dispatch.outcome(game, at, cx))?;
            return Law::Plan.compare(name, outcome, nimber.outcome());
        }
        let found = Law::Plan.blame(name, dispatch.nimber(game, at, cx))?;
        Law::Plan.compare(name, found, nimber)
    }
}
