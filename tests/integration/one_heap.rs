//! Games in which a move changes one heap.

use grundy::heap::*;
use grundy::{BigUint, Budget, Convention, ErrorKind, Nimber, Outcome, Ruleset, Solver, catalog};
use proptest::prelude::*;

use crate::support::{check_against_brute_force, check_vectors, seeded};

const BOTH: [Convention; 2] = [Convention::Normal, Convention::Misere];

fn small_rows() -> impl Iterator<Item = Heaps> {
    (0..13).map(Heaps::from).chain([[3, 5], [6, 0], [7, 4]].map(Heaps::from))
}

fn codes(leaves: usize) -> impl Strategy<Value = HeapGame> {
    let all = [Leave::Nothing, Leave::One, Leave::Two, Leave::TwoUnequal, Leave::Three];
    prop::collection::vec((0..5u64, 0..leaves), 0..7).prop_map(move |moves| {
        let moves =
            moves.into_iter().map(|(taken, leave)| (taken + u64::from(leave < 2), all[leave]));
        HeapGame::take_and_break(moves).unwrap()
    })
}

fn amounts() -> impl Strategy<Value = Vec<u64>> {
    prop::collection::vec(1..14u64, 1..5)
}

/// Checks whatever law is proved within `terms` heaps against a table that uses none.
fn check_law(game: &HeapGame, terms: usize) {
    let plain: Vec<_> =
        Solver::new(game.clone()).without_theorems().sequence(terms).unwrap().collect();
    let mut solver = Solver::new(game.clone());
    assert!(solver.sequence(terms).unwrap().eq(plain.iter().copied()));
    for last in [0, 5, terms / 2, terms - 1] {
        let zeros = plain[..=last].iter().filter(|&&nimber| nimber == 0).count();
        assert_eq!(solver.p_count(&(last as u64).into()).unwrap(), zeros.into());
        assert_eq!(solver.max_nimber(last).unwrap(), *plain[..=last].iter().max().unwrap());
    }
}

/// The least period and preperiod that a long sequence shows.
fn least_repeat(terms: &[i64]) -> (u64, u64) {
    let last_exception = |p: usize| (0..terms.len() - p).rfind(|&n| terms[n] != terms[n + p]);
    let preperiod = |p| last_exception(p).map_or(0, |n| n + 1);
    let period = (1..).find(|&p| preperiod(p) < terms.len() / 3).unwrap();
    (preperiod(period) as u64, period as u64)
}

#[test]
fn vectors() {
    check_vectors("one-heap");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn take_and_break_games_agree_with_brute_force(game in codes(5)) {
        for convention in BOTH {
            check_against_brute_force(&game, convention, small_rows());
        }
    }

    #[test]
    fn subtraction_games_agree_with_brute_force(set in amounts()) {
        let rows = || small_rows().chain((60..90).map(Heaps::from));
        for convention in BOTH {
            check_against_brute_force(&Subtraction::new(set.clone()).unwrap(), convention, rows());
            check_against_brute_force(&SinkSubtraction::new(set.clone()).unwrap(), convention, rows());
            check_against_brute_force(&AllBut::new(set.clone()).unwrap(), convention, rows());
        }
    }

    #[test]
    fn periods_are_least_and_hold_far_beyond_their_proof(set in amounts()) {
        let games: [HeapGame; 3] = [
            Subtraction::new(set.clone()).unwrap().into(),
            SinkSubtraction::new(set.clone()).unwrap().into(),
            AllBut::new(set).unwrap().into(),
        ];
        for game in games {
            check_law(&game, 3000);
            let mut plain = Solver::new(game.clone()).without_theorems();
            let terms: Vec<_> = plain.sequence(3000).unwrap().map(|nimber| nimber as i64).collect();
            let steps: Vec<_> = terms.windows(2).map(|pair| pair[1] - pair[0]).collect();
            let outcomes: Vec<_> = terms.iter().map(|&nimber| i64::from(nimber == 0)).collect();
            let law = Solver::new(game.clone()).arithmetic_period().unwrap();
            prop_assert_eq!((law.preperiod(), law.period()), least_repeat(&steps));
            let law = Solver::new(game).outcome_period().unwrap();
            prop_assert_eq!((law.preperiod(), law.period()), least_repeat(&outcomes));
        }
    }

    #[test]
    fn no_splitting_game_gets_a_false_period(two in codes(4), three in codes(5)) {
        check_law(&two, 5000);
        check_law(&three, 300);
    }

    #[test]
    fn huge_heaps_get_legal_winning_moves(set in amounts(), extra in 0..100u32, small in 0..50u32) {
        let huge = BigUint::from(10u8).pow(30) + extra;
        let at = Heaps::from_big([huge.clone(), small.into(), huge * 3u8]);
        let games: [HeapGame; 3] = [
            Octal::new("0.137").unwrap().into(),
            Subtraction::new(set.clone()).unwrap().into(),
            AllBut::new(set).unwrap().into(),
        ];
        for game in games {
            let mut solver = Solver::new(game.clone());
            let after = solver.winning_move(&at).unwrap().map(|mv| game.try_play(&at, &mv).unwrap());
            prop_assert_eq!(solver.nimber(after.as_ref().unwrap_or(&at)).unwrap(), 0);
        }
    }

    #[test]
    fn nim_agrees_with_brute_force(row in prop::collection::vec(0..5u64, 0..5)) {
        for convention in BOTH {
            check_against_brute_force(&Nim, convention, [row.clone().into()]);
        }
    }

    #[test]
    fn nim_fractal_counts_agree_with_enumeration(heaps in 0..5u32, bound in 0..10u64) {
        let rows = (0..(bound + 1).pow(heaps))
            .map(|code| (0..heaps).map(|i| code / (bound + 1).pow(i) % (bound + 1)).collect::<Vec<_>>());
        let losing: Vec<_> = rows.filter(|row| row.iter().fold(0, |sum, size| sum ^ size) == 0).collect();
        let light = losing.iter().filter(|row| row.iter().sum::<u64>() <= bound).count();
        prop_assert_eq!(Nim.p_count_max(heaps as usize, bound, &Budget::new()).unwrap(), losing.len().into());
        prop_assert_eq!(Nim.p_count_total(heaps as usize, bound, &Budget::new()).unwrap(), light.into());
    }

    #[test]
    fn nimbers_form_a_field(words in prop::array::uniform3(prop::collection::vec(any::<u32>(), 0..6))) {
        let [a, b, c] = words.map(|digits| Nimber::from(BigUint::new(digits)));
        prop_assert_eq!(a.nim_product(&b), b.nim_product(&a));
        prop_assert_eq!(a.nim_product(&b).nim_product(&c), a.nim_product(&b.nim_product(&c)));
        prop_assert_eq!(a.nim_product(&(&b ^ &c)), a.nim_product(&b) ^ a.nim_product(&c));
    }
}

#[test]
fn the_nim_product_follows_its_mex_definition() {
    let product = |a: u64, b: u64| Nimber::from(a).nim_product(&b.into());
    for (a, b) in (0..20).flat_map(|a| (0..20).map(move |b| (a, b))) {
        let options =
            (0..a).flat_map(|x| (0..b).map(move |y| product(x, b) ^ product(a, y) ^ product(x, y)));
        assert_eq!(product(a, b), Nimber::mex(options));
    }
    let fermat = Nimber::from(BigUint::from(1u8) << 64);
    assert_eq!(fermat.nim_product(&fermat), Nimber::from(BigUint::from(3u8) << 63));
}

#[test]
fn sieved_games_agree_with_brute_force() {
    let rows = || (0..300).map(Heaps::from).chain([Heaps::from([20, 31])]);
    check_against_brute_force(&SubtractSquares::new(), Convention::Normal, rows());
    check_against_brute_force(&SubtractPrimes::new(), Convention::Normal, rows());
    let mut search = Solver::new(SubtractSquares::new()).without_plan();
    let mut sieve = Solver::new(SubtractSquares::new());
    assert_eq!(sieve.nimber(&90_000.into()).unwrap(), search.nimber(&90_000.into()).unwrap());
}

#[test]
fn fibonacci_nim_and_invariant_games_agree_with_brute_force() {
    let heaps = (0..40u32)
        .flat_map(|tokens| (0..=tokens).map(move |limit| FibonacciNimHeap::new(tokens, limit)));
    for convention in BOTH {
        check_against_brute_force(&FibonacciNim, convention, heaps.clone());
        check_against_brute_force(
            &InvariantGame::new([[-2], [-5]]).unwrap(),
            convention,
            (0..40).map(Heaps::from),
        );
    }
}

#[test]
fn additive_sets_have_their_predicted_period_and_duality() {
    for (a, b) in (2..=20).flat_map(|b| (1..b).map(move |a| (a, b))) {
        let set = AdditiveSet::new(a, b).unwrap();
        for period in
            [Solver::new(set.wall()).period().unwrap(), Solver::new(set.sink()).period().unwrap()]
        {
            assert_eq!((period.preperiod(), period.period().into()), (0, set.predicted_period()));
        }
        assert_eq!(set.duality_counterexample(&Budget::new()).unwrap(), None);
    }
}

fn kayles_closure() -> HeapGame {
    HeapGame::from_fn(|heap, options| {
        for rest in [1, 2].into_iter().filter_map(|taken| heap.checked_sub(taken)) {
            (0..=rest).for_each(|part| options.leave([part, rest - part]));
        }
    })
}

#[test]
fn a_closure_game_has_its_nimbers() {
    let game = HeapGame::from_fn(|heap, options| {
        options.take(1);
        options.take(3);
        (1..heap.saturating_sub(1) / 2).for_each(|part| options.leave([part, heap - 2 - part]));
    });
    let mut solver = Solver::new(game);
    assert!(solver.sequence(17).unwrap().eq([0, 1, 0, 1, 0, 2, 3, 2, 1, 0, 1, 3, 2, 3, 4, 5, 0]));
    assert_eq!(solver.nimber(&1999.into()).unwrap(), 17);
    check_against_brute_force(&kayles_closure(), Convention::Normal, small_rows());
}

#[test]
fn a_closure_has_a_proved_period_only_with_a_true_reach() {
    let mut undeclared = Solver::new(kayles_closure());
    assert_eq!(undeclared.period().unwrap_err().kind(), ErrorKind::Unsupported);
    let seen = undeclared.observed_period(400).unwrap().unwrap();
    assert_eq!((seen.preperiod(), seen.period(), seen.term_count()), (71, 12, 400));
    assert_eq!(undeclared.observed_period(60).unwrap(), None);
    assert_eq!(Solver::new(kayles_closure().with_reach(2)).period().unwrap().to_string(), "71 12");

    let error = Solver::new(kayles_closure().with_reach(1)).period().unwrap_err();
    assert!(error.to_string().contains("more than the declared reach"), "{error}");
    let uneven =
        HeapGame::from_fn(|heap, options| options.take(1 + u64::from(heap.is_power_of_two())));
    assert!(Solver::new(uneven.with_reach(2)).period().is_err());
}

/// Take 1 or 2, and from some heaps 3 as well.
fn sometimes_three(is_odd: fn(u64) -> bool) -> Solver<HeapGame> {
    let game = HeapGame::from_fn(move |heap, options| {
        (1..=2 + u64::from(is_odd(heap))).for_each(|amount| options.take(amount));
    });
    Solver::new(game.with_reach(3))
}

#[test]
fn a_false_reach_is_refused_with_the_heap_that_shows_it() {
    let refusal = |is_odd| sometimes_three(is_odd).period().unwrap_err().to_string();
    assert!(refusal(|heap| heap >= 1000).contains("heap 1000 has a move to [997]"));
    assert!(refusal(|heap| heap < 20).contains("heap 7 has a move to [4]"));
    assert!(refusal(|heap| heap != 5000).contains("heap 5000 has no move to [4997]"));
    assert!(refusal(|heap| heap >= 1 << 50).contains("the declared reach of 3 is false"));

    let mut solver = sometimes_three(|heap| heap == 999_999_999_999);
    assert_eq!(solver.period().unwrap().assumed_reach(), Some(3));
    assert_eq!(solver.outcome_period().unwrap().assumed_reach(), Some(3));
    assert!(solver.nimber(&999_999_999_999.into()).is_err() && solver.period().is_err());

    let splits_stop = HeapGame::from_fn(|heap, options| {
        options.take(1);
        let parts = if heap < 3000 { heap.saturating_sub(1) / 2 } else { 0 };
        (1..=parts).for_each(|part| options.leave([heap - 1 - part, part]));
    });
    assert!(Solver::new(splits_stop.with_reach(1)).period().is_err());
}

#[test]
fn a_panic_on_a_heap_that_nobody_asked_for_proves_nothing() {
    let mut solver = sometimes_three(|heap| [false; 500][heap as usize]);
    assert_eq!(solver.nimber(&1_000_000_000.into()).unwrap(), 1);
}

#[test]
fn amounts_out_of_order_are_refused_even_beyond_the_heap() {
    let unsorted = || Solver::new(HeapGame::subtracting(|| [1, 4000, 2].into_iter()));
    let heap = Heaps::from(20);
    for error in [
        unsorted().nimber(&heap).err(),
        unsorted().outcome(&heap).err(),
        unsorted().moves(&heap).err(),
    ] {
        assert!(error.unwrap().to_string().contains("the amount 2 follows 4000"));
    }
    let powers = HeapGame::subtracting(|| (0..).map(|n| 3u64.pow(n)));
    assert_eq!(Solver::new(powers).nimber(&21.into()).unwrap(), 1);
}

#[test]
fn a_closure_whose_play_never_ends_is_refused() {
    let error =
        Solver::new(HeapGame::from_fn(|_, options| options.take(0))).nimber(&5.into()).unwrap_err();
    assert!(error.to_string().contains("expected smaller heaps"), "{error}");
}

#[test]
fn wide_nimbers_widen_the_table() {
    let mut solver = Solver::new(AllBut::new([1]).unwrap()).without_theorems();
    assert!(solver.sequence(140_000).unwrap().eq((0..140_000).map(|heap| heap / 2)));
}

#[test]
fn a_table_too_large_is_refused_and_smaller_questions_go_on() {
    let budget = Budget::new().memory(1 << 20);
    for game in [Octal::new("0.6").unwrap().into(), SubtractPrimes::new().into(), kayles_closure()]
    {
        let mut solver = Solver::<HeapGame>::new(game).with_budget(budget.clone());
        assert_eq!(solver.nimber(&u64::MAX.into()).unwrap_err().kind(), ErrorKind::OutOfMemory);
        assert_eq!(solver.outcome(&Heaps::from([900, 900])).unwrap(), Outcome::P);
    }
}

#[test]
fn errors_say_where_and_what_was_expected() {
    let cases = [
        (
            ["octal(0.8)", "5", "nimber"],
            r#"octal code "0.8", column 3: digit 1 is '8', expected 0 to 7"#,
        ),
        (["nim", "3 4 x", "nimber"], r#"column 5: found "x", expected a heap size"#),
        (["nimm", "3", "nimber"], "nim, "),
        (["nim", "3", "nimbr"], "nimber, "),
        (["subtraction(0,2)", "5", "nimber"], "a move of size 0"),
    ];
    for ([ruleset, position, question], expected) in cases {
        let message = catalog::ask(ruleset, position, question).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn sets_of_large_amounts_agree_with_a_closure(set in prop::collection::vec(16..90u64, 1..13)) {
        let amounts = set.clone();
        let plain = HeapGame::from_fn(move |_, options| amounts.iter().for_each(|&n| options.take(n)));
        let mut fast = Solver::new(Subtraction::new(set).unwrap()).without_theorems();
        for terms in [100, 1001, 6000] {
            let expected = Vec::from_iter(Solver::new(plain.clone()).sequence(terms).unwrap());
            prop_assert_eq!(Vec::from_iter(fast.sequence(terms).unwrap()), expected);
        }
    }
}
