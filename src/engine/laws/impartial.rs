//! The laws of an impartial ruleset.

use super::{Law, LawReport, Laws, PlanUnderTest, Plans, Scope, Stop};
use crate::budget::{MeteredMap, MeteredVec};
use crate::engine::Nimbers;
use crate::engine::fold::fold_plainly;
use crate::plan::Listed;
use crate::values::mex;
use crate::{Convention, Impartial, Moves, Nimber, Outcome, Parts, Result, Solver};

/// # Checking a ruleset
impl<R: Impartial> Solver<R> {
    /// Tests all that the ruleset claims, on every position that play reaches from `starts`.
    ///
    /// It compares `canonical`, `split`, `reduce`, the `known_*` theorems and the plan with a search that
    /// knows only `moves` and `play`, in normal and misère play, and names a smallest position where they
    /// differ. Solvers test a [sample](Impartial::CLAIMS_ARE_TESTED) unasked. This visits every position,
    /// so keep the starts small.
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
        self.0.check_laws(Vec::from_iter(starts), &[Convention::Normal, Convention::Misere])
    }
}

/// What a game tree decides in impartial play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Tree {
    number: usize,
    nimber: u64,
    misere_nimber: u64,
    remoteness: u64,
    /// The most moves that can be played.
    height: u64,
}

impl Tree {
    fn new(number: usize, options: impl Iterator<Item = Self> + Clone) -> Self {
        let mex = |of: fn(Self) -> u64| mex(options.clone().map(of));
        let height = options.clone().map(|option| option.height + 1).max().unwrap_or(0);
        let lengths = options.clone().map(|option| option.remoteness + 1);
        let quickest_win = lengths.clone().filter(|length| length % 2 == 1).min();
        Self {
            number,
            nimber: mex(|option| option.nimber),
            misere_nimber: if height == 0 { 1 } else { mex(|option| option.misere_nimber) },
            remoteness: quickest_win.or(lengths.max()).unwrap_or(0),
            height,
        }
    }
}

pub(crate) struct ImpartialLaws<'a, R: Impartial> {
    game: &'a R,
    scope: &'a Scope,
    /// Two positions have the same number just when their game trees are the same.
    of_position: MeteredMap<R::Position, Option<usize>>,
    of_options: MeteredMap<Vec<usize>, usize>,
    trees: MeteredVec<Tree>,
    plans: Plans<'a, R, Nimbers>,
}

impl<R: Impartial> Laws<R::Position> for ImpartialLaws<'_, R> {
    fn test(&mut self, at: &R::Position) -> Result<(), Stop> {
        let (game, scope, tree) = (self.game, self.scope, self.tree(at)?);
        Law::test_canonical(game, at, "game tree", |image| Ok(self.tree(image)? == tree))?;
        if scope.has(Convention::Normal) {
            self.test_parts(Law::Split, at, tree)?;
        }
        if scope.has_theorems(Convention::Normal) {
            self.test_parts(Law::Reduce, at, tree)?;
            test_theorem("`known_nimber`", game.known_nimber(at), tree.nimber.into())?;
            test_theorem(
                "`known_outcome`",
                game.known_outcome(at),
                Outcome::p_if(tree.nimber == 0),
            )?;
            test_theorem("`known_remoteness`", game.known_remoteness(at), tree.remoteness.into())?;
            self.test_known_moves(at, tree)?;
        }
        if scope.has_theorems(Convention::Misere) {
            let nimber = Nimber::from(tree.misere_nimber);
            test_theorem("`known_misere_nimber`", game.known_misere_nimber(at), nimber)?;
            let outcome = Outcome::p_if(tree.misere_nimber == 0);
            test_theorem("`known_misere_outcome`", game.known_misere_outcome(at), outcome)?;
        }
        self.plans.test(|PlanUnderTest { cx, engine, asks_values, .. }| {
            let (law, name, is_normal) =
                (Law::Plan, cx.plan_name(), cx.convention == Convention::Normal);
            let nimber = Nimber::from(if is_normal { tree.nimber } else { tree.misere_nimber });
            match asks_values {
                true => law.compare(name, law.blame(name, engine.nimber(game, at, cx))?, nimber),
                false => law.compare(
                    name,
                    law.blame(name, engine.outcome(game, at, cx))?,
                    nimber.outcome(),
                ),
            }
        })
    }
}

fn test_theorem<T: PartialEq + std::fmt::Display>(
    name: &str,
    known: Option<T>,
    found: T,
) -> Result<(), Stop> {
    known.map_or(Ok(()), |known| Law::Theorem.compare(name, known, found))
}

impl<'a, R: Impartial> ImpartialLaws<'a, R> {
    pub fn new(game: &'a R, scope: &'a Scope) -> Result<Self> {
        let meter = &scope.meter;
        let (of_position, of_options) = (MeteredMap::new(meter), MeteredMap::new(meter));
        let (trees, plans) = (MeteredVec::new(meter, "the game trees"), Plans::new(game, scope)?);
        Ok(Self { game, scope, of_position, of_options, trees, plans })
    }

    fn tree(&mut self, at: &R::Position) -> Result<Tree> {
        let Self { game, scope, of_position, of_options, trees, .. } = self;
        let number = |_: &R::Position, options: &mut [usize]| {
            let mut options = options.to_vec();
            options.sort_unstable();
            options.dedup();
            if let Some(&number) = of_options.get(&options) {
                return Ok(number);
            }
            let (number, bytes) = (trees.len(), size_of_val(&options[..]));
            trees.push(Tree::new(number, options.iter().map(|&option| trees[option])))?;
            of_options.insert(options, number, bytes).map(|()| number)
        };
        fold_plainly(*game, at, of_position, &scope.meter, number).map(|number| self.trees[number])
    }

    fn test_parts(&mut self, law: Law, at: &R::Position, tree: Tree) -> Result<(), Stop> {
        let mut parts = Parts::new();
        let heap = parts.fill(self.game, at.clone(), Convention::Normal, law == Law::Reduce);
        let (parts, mut nimber, mut height) = (parts.into_vec(), heap, 0);
        let name = if law == Law::Split { "`split`" } else { "`reduce`" };
        for part in &parts {
            let part = law.blame(format_args!("play from {name}"), self.tree(part))?;
            (nimber, height) = (nimber ^ part.nimber, height + part.height);
        }
        law.compare(format_args!("the nim-sum of {name} into {parts:?}"), nimber, tree.nimber)?;
        if law == Law::Split && heap == 0 {
            law.compare(
                format_args!("the longest game in {name} into {parts:?}"),
                height,
                tree.height,
            )?;
        }
        Ok(())
    }

    fn test_known_moves(&mut self, at: &R::Position, tree: Tree) -> Result<(), Stop> {
        let (game, meter, name) = (self.game, &self.scope.meter, "`known_moves_to`");
        for nimber in 0..=tree.nimber + 1 {
            let mut known = Moves::new(meter);
            let listed =
                Law::Theorem.blame(name, game.known_moves_to(at, &nimber.into(), &mut known))?;
            if listed == Listed::Partly && known.len() == 0 {
                continue;
            }
            let (known, mut found) = (known.as_slice(), Vec::new());
            for mv in Moves::list(game, at, meter)?.drain() {
                meter.tick(1)?;
                if self.tree(&game.play(at, &mv))?.nimber == nimber {
                    found.push(mv);
                }
            }
            let is_complete = listed == Listed::Partly || found.iter().all(|mv| known.contains(mv));
            Law::Theorem
                .require(is_complete && known.iter().all(|mv| found.contains(mv)), || {
                    format!("{name} {nimber} gives {known:?}, but plain search finds {found:?}")
                })?;
        }
        Ok(())
    }
}
