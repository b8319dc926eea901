//! Games in which a move takes from several heaps.

use grundy::heap::{
    ExactNim, ExactSlowNim, Heaps, KHeapWythoff, MooreNim, SetNim, ShrinkingCircularNim, SlowNim,
};
use grundy::{
    BigUint, Budget, Convention, ErrorKind, Impartial, Outcome, Ruleset, Solver, catalog,
};
use proptest::prelude::*;

use crate::support::{check_against_brute_force, check_vectors, seeded};

#[test]
fn vectors() {
    check_vectors("several-heaps");
}

/// Compares theorems and tables with brute force on a small box, in both conventions.
pub fn check_small<R: Impartial<Position = Heaps> + Clone>(game: R, corner: &[u64]) {
    let rows = || Heaps::rows(corner).filter(|at| game.check(at).is_ok());
    for convention in [Convention::Normal, Convention::Misere] {
        check_against_brute_force(&game, convention, rows());
        let solver = || Solver::new(game.clone()).with_convention(convention);
        let (mut fast, mut plain) = (solver(), solver().without_theorems().without_plan());
        let corner = Heaps::from(corner);
        assert_eq!(fast.p_count(&corner).unwrap(), plain.p_count(&corner).unwrap());
        assert_eq!(fast.remoteness(&corner).unwrap(), plain.remoteness(&corner).unwrap());
    }
}

/// Compares every theorem that applies with the table, and returns how many outcomes they gave.
pub fn check_theorems<R: Impartial<Position = Heaps> + Clone>(
    game: R,
    rows: impl Iterator<Item = Heaps>,
) -> usize {
    let mut table = Solver::new(game.clone()).without_theorems();
    let mut rows: Vec<_> = rows.filter(|at| game.check(at).is_ok()).collect();
    rows.reverse();
    let is_covered = |at: &&Heaps| {
        let (nimber, outcome) = (game.known_nimber(at), game.known_outcome(at));
        assert!(nimber.iter().all(|n| *n == table.nimber(at).unwrap()), "nimber of {at}");
        assert!(outcome.iter().all(|o| *o == table.outcome(at).unwrap()), "outcome of {at}");
        let length = game.known_remoteness(at);
        assert!(length.iter().all(|r| *r == table.remoteness(at).unwrap()), "remoteness of {at}");
        nimber.is_some() || outcome.is_some()
    };
    rows.iter().filter(is_covered).count()
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn tables_agree_with_brute_force(
        corner in prop::collection::vec(1..4u64, 3..5),
        k in 1..4usize,
        counts in prop::collection::vec(1..5usize, 1..3),
        sets in prop::collection::vec(prop::collection::vec(0..3usize, 1..3), 1..4),
    ) {
        check_small(ExactSlowNim::new(k)?, &corner);
        check_small(SlowNim::new(counts)?, &corner);
        check_small(MooreNim::new(k)?, &corner);
        check_small(ExactNim::new(k)?, &corner);
        check_small(KHeapWythoff, &corner);
        check_small(SetNim::new(sets)?, &corner);
        check_small(SetNim::necklace(k)?, &corner);
        check_small(ShrinkingCircularNim::new(k)?, &corner);
    }
}

#[test]
fn slow_theorems_agree_with_tables() {
    for (k, n, largest) in [(2, 6, 11), (2, 3, 30), (3, 4, 16), (4, 5, 10), (1, 3, 5)] {
        let rows = || Heaps::sorted_rows(n, largest);
        assert_eq!(check_theorems(ExactSlowNim::new(k).unwrap(), rows()), rows().count());
    }
    for n in 3..=6 {
        let moore = (2..=n).filter(|&k| (n, k) != (6, 2)).map(SlowNim::moore);
        for game in moore.chain([SlowNim::new([n - 1, n]), SlowNim::new([1, n])]) {
            let rows = || Heaps::sorted_rows(n, 7);
            assert_eq!(check_theorems(game.unwrap(), rows()), rows().count());
        }
    }
}

#[test]
fn moore_exact_and_k_heap_theorems_agree_with_tables() {
    for (k, largest) in [(2, 10), (3, 4)] {
        assert!(check_theorems(MooreNim::new(k).unwrap(), Heaps::sorted_rows(5, largest)) > 0);
        assert!(check_theorems(ExactNim::new(k).unwrap(), Heaps::sorted_rows(2 * k, largest)) > 0);
        assert!(check_theorems(KHeapWythoff, Heaps::sorted_rows(k + 1, largest + 4)) > 0);
    }
}

#[test]
fn circle_and_path_theorems_agree_with_tables() {
    let rows = |n: usize| Heaps::rows(&vec![[5, 4, 3, 2, 2][n - 4]; n]);
    let check = |game: grundy::Result<SetNim>, n| {
        assert_eq!(check_theorems(game.unwrap(), rows(n)), rows(n).count());
    };
    for (n, k) in [(4, 2), (4, 3), (5, 2), (5, 3), (6, 3), (6, 4), (7, 4), (8, 6)] {
        check(SetNim::circular(k), n);
        if n <= 2 * k && n < 8 {
            check(SetNim::path(k), n);
            check(SetNim::necklace(k), n);
        }
    }
    check(SetNim::extended_circular(2, [2]), 5);
    for (n, step, k) in [(6, 2, 2), (6, 2, 3), (6, 3, 2), (8, 3, 2), (8, 3, 4), (8, 3, 6)] {
        check(SetNim::extended_circular(k, [1, step]), n);
    }
    for (n, k, largest) in [(4, 2, 6), (5, 2, 7), (5, 3, 6), (8, 6, 3), (4, 1, 4)] {
        let game = ShrinkingCircularNim::new(k).unwrap();
        let covered = check_theorems(game, Heaps::rows(&vec![largest; n]));
        assert_eq!(covered as u64, largest.pow(n as u32));
    }
}

#[test]
fn the_m_rule_has_exceptions_only_in_misere_play() {
    for (k, exceptions) in [(2, 91), (3, 579), (4, 2413)] {
        let solver = || Solver::new(ExactSlowNim::new(k).unwrap());
        assert!(solver().m_rule_exceptions(9).unwrap().is_empty());
        let mut misere = solver().with_convention(Convention::Misere);
        assert_eq!(misere.m_rule_exceptions(14).unwrap().len(), exceptions);
    }
}

pub fn check_winning_move<R: Impartial<Position = Heaps, Move = Heaps>>(game: R, at: &Heaps) {
    let mut solver = Solver::new(game);
    let left = solver.winning_move(at).unwrap();
    assert!(left.iter().all(|left| solver.game().is_legal(at, left).unwrap()), "at {at}");
    assert_eq!(solver.outcome(left.as_ref().unwrap_or(at)).unwrap(), Outcome::P, "at {at}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn huge_heaps_have_winning_moves(small in prop::collection::vec(0..60u64, 5), shift in 0..90u32) {
        let at = Heaps::from_big(small.iter().map(|&size| (BigUint::from(3u8) << shift) + size));
        check_winning_move(ExactSlowNim::new(2)?, &at);
        check_winning_move(ExactSlowNim::new(4)?, &at);
        check_winning_move(MooreNim::new(2)?, &at);
        check_winning_move(ExactNim::new(3)?, &at);
        check_winning_move(KHeapWythoff, &at);
        check_winning_move(KHeapWythoff, &Heaps::from_big(at.iter().take(3)));
    }
}

#[test]
fn bad_input_is_named() {
    for (ruleset, position, cause) in [
        ("moore-nim(0)", "1 2", "is 0, expected 1 or more"),
        ("set-nim(0:5)", "1 2", "heap 5"),
        ("extended-circular-nim(2,4)", "1 1 1 1 1 1", "step 4"),
        ("shrinking-circular-nim(2)", "1 0 2", "heap 1 is empty"),
        ("k-heap-wythoff", "1 2", "3 or more heaps"),
    ] {
        let error = catalog::ask(ruleset, position, "outcome").unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let error = catalog::ask("exact-slow-nim(2)", &"201 ".repeat(7), "outcome").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutOfMemory);
    assert!(error.to_string().contains("GiB, but"), "{error}");
}

/// The solved games on sets, each with a number of heaps.
fn solved_set_games() -> Vec<(SetNim, usize)> {
    let circles = [(4, 1), (3, 5), (4, 2), (5, 2), (5, 3), (5, 4), (6, 3), (6, 4), (7, 4), (8, 6)];
    let extended: [(usize, usize, &[usize]); 8] = [
        (6, 2, &[1, 2]),
        (6, 3, &[1, 2]),
        (6, 2, &[1, 3]),
        (8, 2, &[1, 3]),
        (8, 4, &[1, 3]),
        (8, 6, &[1, 3]),
        (5, 3, &[2]),
        (7, 4, &[3]),
    ];
    let rows = (3..=9usize).flat_map(|n| (n.div_ceil(2)..n).map(move |k| (n, k)));
    let circles = circles.map(|(n, k)| (SetNim::circular(k).unwrap(), n));
    let extended =
        extended.map(|(n, k, steps)| (SetNim::extended_circular(k, steps.to_vec()).unwrap(), n));
    let rows = rows
        .flat_map(|(n, k)| [SetNim::path(k), SetNim::necklace(k)].map(|game| (game.unwrap(), n)));
    circles.into_iter().chain(extended).chain(rows).collect()
}

/// Checks that a move comes without a list of moves, which would not fit the budget, and that
/// `judge` finds it winning.
fn check_move_by_theorem<R: Impartial<Position = Heaps, Move = Heaps> + Clone + std::fmt::Debug>(
    judge: &mut Solver<R>,
    at: &Heaps,
) {
    let game = judge.game().clone();
    let mut solver = Solver::new(game.clone()).with_budget(Budget::new().memory(1 << 24));
    match solver.winning_move(at).unwrap_or_else(|error| panic!("{game:?} at {at}: {error}")) {
        None => assert_eq!(judge.outcome(at).unwrap(), Outcome::P, "{game:?} at {at}"),
        Some(left) => {
            assert!(game.is_legal(at, &left).unwrap(), "{game:?} at {at}: {left}");
            assert_eq!(judge.outcome(&left).unwrap(), Outcome::P, "{game:?} at {at}: {left}");
        }
    }
}

#[test]
fn the_legal_moves_of_a_shrinking_circle_are_those_listed() {
    let at = Heaps::from([2, 1, 3, 1]);
    for k in 1..=4 {
        let game = ShrinkingCircularNim::new(k).unwrap();
        let moves = Solver::new(game).moves(&at).unwrap();
        for (len, digits) in (0..=4u32).flat_map(|len| (0..4u64.pow(len)).map(move |n| (len, n))) {
            let left = Heaps::from_iter((0..len).map(|place| digits >> (2 * place) & 3));
            assert_eq!(game.is_legal(&at, &left).unwrap(), moves.contains(&left), "{k}: {left}");
        }
    }
}

const SOLVED_SHRINKING: [(usize, usize); 7] =
    [(2, 3), (4, 1), (4, 3), (4, 2), (5, 2), (5, 3), (8, 6)];

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn search_confirms_the_winning_moves_of_solved_circles_and_rows(sizes in proptest::collection::vec(0..4u64, 9)) {
        let row = |n: usize, least| Heaps::from_iter(sizes[..n].iter().map(|size| least + size % if n > 6 { 2 } else { 4 }));
        for (game, n) in solved_set_games() {
            check_move_by_theorem(&mut Solver::new(game).without_theorems(), &row(n, 0));
        }
        for (n, k) in SOLVED_SHRINKING {
            let mut search = Solver::new(ShrinkingCircularNim::new(k).unwrap()).without_theorems();
            check_move_by_theorem(&mut search, &row(n, 1));
        }
    }

    // Near multiples of one number meet the special cases of the theorems.
    #[test]
    fn solved_circles_and_rows_have_a_winning_move_at_any_size(
        sizes in proptest::collection::vec((0..5u64, 0..3u64), 9),
        scale in 1u64 << 20..1 << 24,
    ) {
        let row = |n: usize, least| Heaps::from_iter(sizes[..n].iter().map(|(high, low)| least + high * scale + low));
        for (game, n) in solved_set_games() {
            check_move_by_theorem(&mut Solver::new(game), &row(n, 0));
        }
        for (n, k) in SOLVED_SHRINKING {
            check_move_by_theorem(&mut Solver::new(ShrinkingCircularNim::new(k).unwrap()), &row(n, 1));
        }
    }
}
