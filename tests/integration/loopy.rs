//! Retrograde analysis against its definitions.

use grundy::{
    Budget, Convention, ErrorKind, FnGame, LoopyNimber, LoopyOutcome, LoopySolver, Solver,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::seeded;

fn digraphs() -> impl Strategy<Value = Vec<Vec<usize>>> {
    (1..12usize).prop_flat_map(|n| vec(vec(0..n, 0..4), n))
}

/// The least number of moves within which either player can force a win, by deepening.
fn plain_remoteness(arcs: &[Vec<usize>], convention: Convention) -> Vec<Option<u64>> {
    let mut lengths = vec![None; arcs.len()];
    let is_lost = |length: u64| length % 2 == u64::from(convention == Convention::Misere);
    for length in 0..=arcs.len() as u64 {
        let before = lengths.clone();
        for (options, slot) in arcs.iter().zip(&mut lengths).filter(|(_, slot)| slot.is_none()) {
            let mut known = options.iter().map(|&to| before[to]);
            if known.clone().flatten().any(is_lost) || known.all(|length| length.is_some()) {
                *slot = Some(length);
            }
        }
    }
    lengths
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn remoteness_agrees_with_deepening_and_best_moves_shorten_it(arcs in digraphs()) {
        for convention in [Convention::Normal, Convention::Misere] {
            let game = FnGame::new(|&at: &usize| arcs[at].clone());
            let mut solver = LoopySolver::new(game).with_convention(convention);
            let lengths = plain_remoteness(&arcs, convention);
            for (at, &length) in lengths.iter().enumerate() {
                assert_eq!(solver.remoteness(&at).unwrap(), length.map(Into::into));
                if let Some(to) = solver.best_move(&at).unwrap() {
                    assert_eq!(lengths[to].map(|length| length + 1), length);
                    let wins = solver.outcome(&at).unwrap() == LoopyOutcome::N;
                    assert_eq!(solver.winning_move(&at).unwrap(), wins.then_some(to));
                }
            }
        }
    }

    #[test]
    fn generalized_nimbers_add_and_tell_the_outcome(arcs in digraphs()) {
        let mut single = LoopySolver::new(FnGame::new(|&at: &usize| arcs[at].clone()));
        let mut sum = LoopySolver::new(FnGame::new(|&(a, b): &(usize, usize)| {
            arcs[a].iter().map(move |&to| (to, b)).chain(arcs[b].iter().map(move |&to| (a, to)))
        }));
        for (a, b) in (0..arcs.len()).flat_map(|a| (0..=a).map(move |b| (a, b))) {
            let value = single.nimber(&a).unwrap() ^ single.nimber(&b).unwrap();
            assert_eq!(sum.outcome(&(a, b)).unwrap(), value.outcome());
            assert_eq!(sum.nimber(&(a, b)).unwrap(), value);
        }
    }
}

#[test]
fn the_cycle_error_points_to_the_loopy_solver() {
    let game = FnGame::new(|&n: &u32| if n == 0 { vec![] } else { vec![n, n - 1] });
    let error = Solver::new(game.clone()).nimber(&2).unwrap_err();
    assert!(error.to_string().contains("LoopySolver"), "{error}");
    let mut solver = LoopySolver::new(game);
    assert_eq!(solver.outcome(&2).unwrap(), LoopyOutcome::D);
    assert_eq!(solver.nimber(&1).unwrap(), LoopyNimber::Infinite([0.into()].into()));
}

#[test]
fn endlessly_many_positions_spend_the_budget_and_leave_the_solver_working() {
    let game = FnGame::new(|&n: &u64| (n > 0).then_some(n + 1));
    let mut solver = LoopySolver::new(game).with_budget(Budget::new().memory(1 << 20));
    assert_eq!(solver.outcome(&1).unwrap_err().kind(), ErrorKind::OutOfMemory);
    assert_eq!(solver.outcome(&0).unwrap(), LoopyOutcome::P);
}
