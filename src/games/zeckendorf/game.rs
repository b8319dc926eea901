//! The Zeckendorf game and its unordered relatives.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;

use super::rules::rules;
use super::sequence::{FIBONACCI, QuiltSums, Sequence};
use super::{Rewrite, RewriteGame, TermCounts};
use crate::kit::rewrite::Rule;
use crate::plan::Meter;
use crate::{
    Budget, Citation, Error, GameGraph, GameId, Impartial, Moves, Outcome, Plan, Result, Ruleset,
};

const SECOND_WINS: Citation = Citation::new(
    "The second player wins the Zeckendorf game for every n but 2",
    "Baird-Smith, Epstein, Flint and Miller, arXiv:1809.04881",
);
const COPYING: Citation = Citation::new(
    "In the reversed game the second player copies once every count is even",
    "Batterman and others, arXiv:2309.12748",
);
const NO_LONE_WINNER: Citation = Citation::new(
    "With enough players and a large n, no lone player can force a win",
    "Cusenza and others, arXiv:2009.03708; Miller, Sosis and Ye, arXiv:2211.14973",
);

/// The Zeckendorf game, or one of its relatives: each constructor gives the rules of one.
///
/// A move replaces some terms by others with the same sum n, which must be below 2^64. Positions
/// are thus partitions of n, and are solved in a flat table: n = 250 has 22 million, at a byte each
/// for nimbers and a bit for outcomes. The Fibonacci Quilt game is searched.
///
/// ```
/// # use grundy::{Outcome, Solver, zeckendorf::{TermCounts, Zeckendorf}};
/// let game = Zeckendorf::new();
/// let start = game.start(60);
/// let mut solver = Solver::new(game);
/// assert_eq!(solver.outcome(&start)?, Outcome::P);
/// assert_eq!(solver.winning_moves(&TermCounts::from([9, 4, 2]))?.len(), 1);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone)]
pub struct Zeckendorf {
    pub(super) sequence: Sequence,
    pub(super) variant: Variant,
    pub(super) rules: RewriteGame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Variant {
    Forward,
    Reversed,
    Accelerated,
}

impl Zeckendorf {
    fn with(sequence: Sequence, variant: Variant) -> Self {
        let terms = sequence.words();
        let mut rules = rules(sequence, terms.len());
        if variant == Variant::Reversed {
            rules = rules.into_iter().map(Rule::reversed).collect();
        }
        let rules = RewriteGame::from_rules(terms, rules);
        let rules = if variant == Variant::Accelerated { rules.repeating() } else { rules };
        Self { sequence, variant, rules }
    }

    /// The Zeckendorf game, on the Fibonacci numbers. In indices, the moves are `1 1 -> 2`,
    /// `i i+1 -> i+2`, `2 2 -> 1 3` and `i i -> i-2 i+1`.
    ///
    /// Baird-Smith, Epstein, Flint and Miller, arXiv:1809.04881, prove that the second player wins
    /// from every start but n = 2. No strategy is known, so winning moves are searched.
    ///
    /// ```
    /// # use grundy::{Budget, GameGraph, zeckendorf::Zeckendorf};
    /// // Four ones become 1 + 3 in two moves, or in three by way of 2 + 2.
    /// let game = Zeckendorf::new();
    /// let graph = GameGraph::new(&game, &game.start(4), &Budget::new())?;
    /// assert_eq!((graph.shortest(), graph.longest()), (2, 3));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new() -> Self {
        Self::with(FIBONACCI, Variant::Forward)
    }

    /// The game on the (c, k)-nacci numbers, in which each term is `c` times the sum of the `k + 1`
    /// before it, and 1 more while there are fewer. Both must be positive, and (1, 1) is [`new`](Self::new).
    ///
    /// A move combines the terms of that sum into the next, or carries `c + 1` equal terms into the
    /// next and a remainder. Baird-Smith, Epstein, Flint and Miller, arXiv:1809.04883.
    ///
    /// ```
    /// # use grundy::{Outcome, Solver, zeckendorf::Zeckendorf};
    /// let tribonacci = Zeckendorf::generalized(1, 2)?;
    /// assert_eq!(Solver::new(tribonacci.clone()).outcome(&tribonacci.start(6))?, Outcome::N);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "generalized-zeckendorf")]
    pub fn generalized(c: u64, k: usize) -> Result<Self> {
        if c == 0 || k == 0 {
            return Err(Error::invalid_input(format!(
                "found c = {c} and k = {k}, expected both to be at least 1"
            )));
        }
        Ok(Self::with(Sequence::Nacci { c, k }, Variant::Forward))
    }

    /// The Fibonacci Quilt game, on 1, 2, 3, 4, 5, 7, 9, 12, ...: a move replaces two terms whose
    /// indices differ by 0, 1, 3 or 4, or the first and third.
    ///
    /// Miller and Newlon, arXiv:1909.01938, list the moves. `1 5 -> 2 4` is allowed only when no other
    /// is. Their `6 6 -> 3 7` changes the sum, and is `6 6 -> 5 7` here.
    ///
    /// ```
    /// # use grundy::{Budget, zeckendorf::Zeckendorf};
    /// // 19 = 3 + 16, the third and ninth terms.
    /// let greedy = Zeckendorf::fibonacci_quilt().decomposition(19u32, &Budget::new())?;
    /// assert_eq!(greedy.as_slice(), [0, 0, 1, 0, 0, 0, 0, 0, 1]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "FibonacciQuilt", alias = "fibonacci-quilt")]
    pub fn fibonacci_quilt() -> Self {
        Self::with(Sequence::Quilt, Variant::Forward)
    }

    /// The game in which every move of [`new`](Self::new) runs backwards, from the Zeckendorf
    /// decomposition to n ones. Batterman and others, arXiv:2309.12748; OEIS A389618.
    ///
    /// ```
    /// # use grundy::{Outcome, Solver, zeckendorf::Zeckendorf};
    /// // A 3 becomes 1 + 2, and the second player makes that three ones.
    /// let game = Zeckendorf::reversed();
    /// assert_eq!(Solver::new(game.clone()).outcome(&game.start(3))?, Outcome::P);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "reversed-zeckendorf")]
    pub fn reversed() -> Self {
        Self::with(FIBONACCI, Variant::Reversed)
    }

    /// The game in which a turn plays one move of [`new`](Self::new) any number of times at once.
    ///
    /// Garcia-Fernandezsesma, Miller, Rascon, Vandegrift and Yamin, Fibonacci Quarterly 62 (2024).
    ///
    /// ```
    /// # use grundy::{Solver, zeckendorf::Zeckendorf};
    /// // Six ones may become one, two or three twos.
    /// let game = Zeckendorf::accelerated();
    /// assert_eq!(Solver::new(game.clone()).moves(&game.start(6))?.len(), 3);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "accelerated-zeckendorf")]
    pub fn accelerated() -> Self {
        Self::with(FIBONACCI, Variant::Accelerated)
    }

    /// The start for the sum `n`: that many ones, or in the reversed game its decomposition.
    ///
    /// ```
    /// # use grundy::zeckendorf::Zeckendorf;
    /// assert_eq!(Zeckendorf::new().start(7).as_slice(), [7]);
    /// assert_eq!(Zeckendorf::reversed().start(7).as_slice(), [0, 1, 0, 1]);
    /// ```
    pub fn start(&self, n: u64) -> TermCounts {
        if self.variant != Variant::Reversed {
            return [n].into();
        }
        let mut rest = n;
        let mut counts: Vec<_> = (self.rules.terms())
            .iter()
            .rev()
            .map(|term| {
                let count = rest / term;
                rest %= term;
                count
            })
            .collect();
        counts.reverse();
        counts.into_iter().collect()
    }

    /// The sum of the terms, which no move changes. It fails if that is 2^64 or more.
    ///
    /// ```
    /// # use grundy::zeckendorf::Zeckendorf;
    /// assert_eq!(Zeckendorf::new().sum(&[1, 0, 2, 1].into())?, 1 + 3 + 3 + 5);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn sum(&self, at: &TermCounts) -> Result<u64> {
        self.rules.worth(at)
    }

    /// The greedy way to write `n` with the terms. Forward play ends there, except in the quilt game.
    ///
    /// ```
    /// # use grundy::{Budget, zeckendorf::Zeckendorf};
    /// // 12 = 1 + 3 + 8
    /// assert_eq!(Zeckendorf::new().decomposition(12u32, &Budget::new())?.as_slice(), [1, 0, 1, 0, 1]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn decomposition(&self, n: impl Into<BigUint>, budget: &Budget) -> Result<TermCounts> {
        Ok(self.sequence.greedy(&n.into(), &Meter::new(budget))?.into_iter().collect())
    }

    /// The number of legal ways to write `n`, at which forward play can end. It is 1 except in the quilt game.
    ///
    /// ```
    /// # use grundy::{Budget, zeckendorf::Zeckendorf};
    /// // 8 = 1 + 7 = 3 + 5
    /// assert_eq!(Zeckendorf::fibonacci_quilt().decomposition_count(8u32, &Budget::new())?, 2u32.into());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn decomposition_count(&self, n: impl Into<BigUint>, budget: &Budget) -> Result<BigUint> {
        match self.sequence {
            Sequence::Quilt => Ok(QuiltSums::of(&n.into(), &Meter::new(budget))?.count),
            Sequence::Nacci { .. } => Ok(1u8.into()),
        }
    }

    /// As [`GameGraph::winning_team`], but without a search where a theorem says that no lone player
    /// wins (Cusenza and others, arXiv:2009.03708; Miller, Sosis and Ye, arXiv:2211.14973).
    ///
    /// ```
    /// # use grundy::{Budget, zeckendorf::Zeckendorf};
    /// // Three ones take two moves, so the second of three players wins. From five on, nobody can force a win.
    /// let (game, seats) = (Zeckendorf::new(), ['a', 'b', 'c']);
    /// assert_eq!(game.winning_team(&game.start(3), &seats, &Budget::new())?, Some(&'b'));
    /// assert_eq!(game.winning_team(&game.start(5), &seats, &Budget::new())?, None);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "multiplayer-zeckendorf")]
    pub fn winning_team<'s, T: PartialEq>(
        &self,
        at: &TermCounts,
        seats: &'s [T],
        budget: &Budget,
    ) -> Result<Option<&'s T>> {
        if let (Sequence::Nacci { c, k }, Variant::Forward, &[n]) =
            (self.sequence, self.variant, at.as_slice())
            && budget.uses_theorems()
        {
            // The least n that the theorems cover. In general it is 3(c + 1)².
            let threshold = match (c, k, seats.len()) {
                (1, 1, _) => 5,
                (1, 2, 3) => 7,
                _ => c.saturating_add(1).saturating_pow(2).saturating_mul(3),
            };
            let are_alone = || (0..seats.len()).all(|seat| !seats[..seat].contains(&seats[seat]));
            if n >= threshold && seats.len() as u64 > c.saturating_add(1) && are_alone() {
                return Ok(NO_LONE_WINNER.gives(None));
            }
        }
        GameGraph::new(self, at, budget)?.winning_team(seats)
    }
}

impl Default for Zeckendorf {
    fn default() -> Self {
        Self::new()
    }
}

impl Ruleset for Zeckendorf {
    type Position = TermCounts;
    type Move = Rewrite;

    fn moves(&self, at: &TermCounts, out: &mut Moves<Rewrite>) -> Result<()> {
        self.rules.playable(at).try_for_each(|(rule, most)| {
            out.extend((1..=most).map(|times| Rewrite { rule: Arc::clone(rule), times }))
        })
    }

    fn play(&self, at: &TermCounts, mv: &Rewrite) -> TermCounts {
        mv.apply(at)
    }

    fn check(&self, at: &TermCounts) -> Result<()> {
        self.sum(at).map(drop)
    }

    fn is_legal(&self, at: &TermCounts, mv: &Rewrite) -> Result<bool> {
        self.check(at)?;
        Ok(self.rules.playable(at).any(|(rule, most)| *rule == mv.rule && mv.times <= most))
    }

    fn heap_bytes(&self, at: &TermCounts) -> usize {
        at.heap_bytes()
    }

    fn id(&self) -> Option<GameId> {
        Some(match (self.variant, self.sequence) {
            (Variant::Reversed, _) => GameId::builtin("reversed-zeckendorf"),
            (Variant::Accelerated, _) => GameId::builtin("accelerated-zeckendorf"),
            (Variant::Forward, FIBONACCI) => GameId::builtin("zeckendorf"),
            (Variant::Forward, Sequence::Quilt) => GameId::builtin("fibonacci-quilt"),
            (Variant::Forward, Sequence::Nacci { c, k }) => {
                GameId::call("generalized-zeckendorf", [c, k as u64])
            }
        })
    }
}

impl Impartial for Zeckendorf {
    const CLAIMS_ARE_TESTED: bool = true;

    fn known_outcome(&self, at: &TermCounts) -> Option<Outcome> {
        match (self.sequence, self.variant, at.as_slice()) {
            (FIBONACCI, Variant::Forward, &[n]) => Some(SECOND_WINS.gives(Outcome::p_if(n != 2))),
            // With every count even, the second player copies. `i-2 i+1 -> i i` can bring that about.
            (_, Variant::Reversed, counts) => {
                let mut odd = (0..counts.len()).filter(|&place| counts[place] % 2 == 1);
                match [odd.next(), odd.next(), odd.next()] {
                    [None, ..] => Some(COPYING.gives(Outcome::P)),
                    [Some(low), Some(high), None] if high == low + 3 => {
                        Some(COPYING.gives(Outcome::N))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    #[inline]
    fn plan(&self) -> Plan<Self> {
        let same = |_: &RewriteGame, at: &TermCounts| Some(at.clone());
        Plan::via(self.rules.clone(), same, same)
    }
}

impl fmt::Debug for Zeckendorf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Zeckendorf")
            .field("sequence", &self.sequence)
            .field("variant", &self.variant)
            .finish()
    }
}
