//! Alpha-beta search against plain expectimax, and Candy Nim.

use std::ops::RangeInclusive;

use grundy::heap::{CandyNim, Heaps};
use grundy::{BigInt, BigRational, Budget, ErrorKind, Minimax, Moves, Parts, Player, Result};
use grundy::{Ruleset, Score, Turn, TurnBased, Verdict};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{check_vectors, seeded};

/// Compares every answer of `Minimax` with the textbook recursion, with theorems and without.
pub fn check_against_expectimax<R: TurnBased + Clone>(
    game: &R,
    positions: impl IntoIterator<Item = R::Position>,
) {
    let solver = || Minimax::new(game.clone());
    let mut brute = Expectimax { rules: solver(), values: Default::default() };
    let mut solvers = [solver(), solver().without_theorems()];
    for at in positions {
        let value = Score::from(brute.value(&at));
        let (mut best, mut winning) = (Vec::new(), Vec::new());
        if let Some(mover) = game.turn(&at).player() {
            for mv in brute.rules.moves(&at).unwrap() {
                let after = brute.after(&at, &mv);
                let is_win = &after * BigInt::from(mover.sign()) > whole(0);
                winning.extend(is_win.then(|| mv.clone()));
                best.extend((Score::from(after) == value).then_some(mv));
            }
        }
        for solver in &mut solvers {
            let verdict = solver.outcome(&at).unwrap();
            assert_eq!(verdict.cmp(&Verdict::Draw), value.cmp(&Score::ZERO), "at {at:?}");
            assert_eq!(solver.winning_moves(&at).unwrap(), winning, "at {at:?}");
            assert_eq!(solver.value(&at).unwrap(), value, "at {at:?}");
            assert_eq!(solver.best_moves(&at).unwrap(), best, "at {at:?}");
        }
    }
}

fn whole(number: impl Into<BigInt>) -> BigRational {
    BigRational::from_integer(number.into())
}

struct Expectimax<R: TurnBased> {
    rules: Minimax<R>,
    values: std::collections::HashMap<R::Position, BigRational>,
}

impl<R: TurnBased> Expectimax<R> {
    fn after(&mut self, at: &R::Position, mv: &R::Move) -> BigRational {
        let (reward, next) = (self.rules.game().reward(at, mv), self.rules.game().play(at, mv));
        whole(reward) + self.value(&next)
    }

    fn value(&mut self, at: &R::Position) -> BigRational {
        if let Some(value) = self.values.get(at) {
            return value.clone();
        }
        let moves = self.rules.moves(at).unwrap();
        let totals = moves.iter().map(|mv| self.after(at, mv)).collect::<Vec<_>>().into_iter();
        let weights = moves.iter().map(|mv| whole(self.rules.game().weight(at, mv)));
        let value = match self.rules.game().turn(at) {
            Turn::Over(payoff) => whole(payoff),
            Turn::Max => totals.max().unwrap(),
            Turn::Min => totals.min().unwrap(),
            _ => {
                let all: BigRational = weights.clone().sum();
                totals.zip(weights).map(|(total, weight)| total * weight / &all).sum()
            }
        };
        self.values.insert(at.clone(), value.clone());
        value
    }
}

/// A target, a reward and a weight.
type Arc = (usize, i64, u64);

/// A game given by its graph. A position is a list of tokens, which are played out last first.
#[derive(Clone, Debug)]
struct Explicit(Vec<(Turn, Vec<Arc>)>);

impl Ruleset for Explicit {
    type Position = Vec<usize>;
    type Move = Arc;

    fn moves(&self, at: &Vec<usize>, out: &mut Moves<Arc>) -> Result<()> {
        match &self.0[at[at.len() - 1]] {
            (Turn::Over(payoff), _) => out.push((usize::MAX, *payoff, 1)),
            (_, arcs) => out.extend(arcs.iter().copied()),
        }
    }

    fn play(&self, at: &Vec<usize>, &(to, ..): &Arc) -> Vec<usize> {
        at[..at.len() - 1].iter().copied().chain((to != usize::MAX).then_some(to)).collect()
    }
}

impl TurnBased for Explicit {
    fn turn(&self, at: &Vec<usize>) -> Turn {
        match self.0[at[at.len() - 1]].0 {
            Turn::Over(_) if at.len() > 1 => Turn::Max,
            turn => turn,
        }
    }

    fn reward(&self, _: &Vec<usize>, arc: &Arc) -> i64 {
        arc.1
    }

    fn weight(&self, _: &Vec<usize>, arc: &Arc) -> u64 {
        arc.2
    }

    fn split(&self, at: &Vec<usize>, out: &mut Parts<Vec<usize>>) {
        out.extend(at.iter().map(|&token| vec![token]));
    }
}

fn acyclic_games() -> impl Strategy<Value = Explicit> {
    let scale = prop_oneof![Just(1), Just(1), Just(8000), Just(i64::MAX / 5)];
    let nodes = vec((0..9u8, vec((0..99usize, -5..6i64, 1..4u64), 1..5)), 1..25);
    (nodes, scale, any::<bool>()).prop_map(|(nodes, scale, has_dice)| {
        let nodes = nodes.into_iter().enumerate().map(|(index, (kind, arcs))| {
            let turn = match kind {
                _ if kind == 0 || index == 0 => Turn::Over(arcs[0].1 * scale),
                1 | 2 if has_dice => Turn::Chance,
                _ => [Turn::Max, Turn::Min][usize::from(kind % 2)],
            };
            (turn, arcs.iter().map(|arc| (arc.0 % index.max(1), arc.1 * scale, arc.2)).collect())
        });
        Explicit(nodes.collect())
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn alpha_beta_agrees_with_expectimax(game in acyclic_games()) {
        let last = game.0.len() - 1;
        let tokens = (0..=last).rev().map(|token| vec![token]);
        check_against_expectimax(&game, [vec![last, last / 2, last]].into_iter().chain(tokens));
    }
}

#[test]
fn a_cycle_and_a_stuck_player_are_errors() {
    let game = Explicit(vec![
        (Turn::Max, vec![(1, 1, 1)]),
        (Turn::Min, vec![(0, 0, 1)]),
        (Turn::Max, vec![]),
        (Turn::Chance, vec![(0, 0, 0)]),
    ]);
    let mut solver = Minimax::new(game);
    assert_eq!(solver.value(&vec![0]).unwrap_err().cycle().len(), 2);
    for stuck in [2, 3] {
        assert!(solver.value(&vec![stuck]).unwrap_err().to_string().contains("no move"));
    }
}

/// Max scores a point a move, and may stop only at 0.
struct Countdown;

impl Ruleset for Countdown {
    type Position = u64;
    type Move = ();

    fn moves(&self, _: &u64, out: &mut Moves<()>) -> Result<()> {
        out.push(())
    }

    fn play(&self, left: &u64, (): &()) -> u64 {
        left - 1
    }
}

impl TurnBased for Countdown {
    fn turn(&self, &left: &u64) -> Turn {
        if left == 0 { Turn::Over(0) } else { Turn::Max }
    }

    fn reward(&self, _: &u64, (): &()) -> i64 {
        1
    }

    fn known_bounds(&self, _: &u64) -> RangeInclusive<i64> {
        0..=i64::MAX
    }
}

#[test]
fn deep_games_need_no_call_stack_and_a_spent_budget_leaves_the_solver_working() {
    assert_eq!(Minimax::new(Countdown).value(&200_000).unwrap(), 200_000);
    let mut solver = Minimax::new(Countdown).with_budget(Budget::new().memory(1 << 20));
    assert_eq!(solver.value(&u64::MAX).unwrap_err().kind(), ErrorKind::OutOfMemory);
    assert_eq!(solver.value(&50).unwrap(), 50);
}

#[test]
fn candy_nim_vectors() {
    check_vectors("candy_nim");
}

#[test]
fn candy_nim_bounds_agree_with_plain_search() {
    let positions = (0..1296).map(|n| Heaps::from([n % 6, n / 6 % 6, n / 36 % 6, n / 216 + 2]));
    check_against_expectimax(&CandyNim, positions);
}

#[test]
fn the_line_of_play_scores_the_value_and_a_strategy_no_less() {
    let (mut solver, start) = (Minimax::new(CandyNim), Heaps::from([7, 16, 23]));
    let (end, score) =
        solver.line(&start).unwrap().iter().fold((start.clone(), 0), |(at, sum), mv| {
            (CandyNim.try_play(&at, mv).unwrap(), sum + CandyNim.reward(&at, mv))
        });
    assert_eq!((CandyNim.turn(&end), score), (Turn::Over(0), 32));
    let mut strategy = solver.strategy(&start, Player::Min).unwrap();
    assert!(strategy.opening().is_empty());
    while let Some(reply) = strategy.replies().unwrap().pop() {
        assert_eq!(strategy.respond(&reply).unwrap().len(), 1);
    }
    assert!(strategy.score() < 32.into());
}
