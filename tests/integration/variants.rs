//! The pass, the ordinal sum, and tests of conjectures.

use grundy::heap::{Heaps, MooreNim, Nim, TranslatedWythoff, Wythoff};
use grundy::report::Finding;
use grundy::{Convention, OrdinalSum, Pass, Solver, WithPass};

use crate::support::check_against_brute_force;

#[test]
fn nim_with_a_pass_has_its_published_nimbers() {
    let mut solver = Solver::new(WithPass::new(Nim));
    for (heaps, nimber) in [(&[1, 1][..], 1), (&[2, 2], 2), (&[1, 2, 3], 1), (&[0], 0)] {
        assert_eq!(solver.nimber(&Pass::Available(heaps.into())).unwrap(), nimber);
    }
}

#[test]
fn wrappers_agree_with_brute_force() {
    let rows = || Heaps::rows(&[3, 4]);
    for convention in [Convention::Normal, Convention::Misere] {
        check_against_brute_force(&WithPass::new(Nim), convention, rows().map(Pass::Available));
        check_against_brute_force(&WithPass::new(Wythoff), convention, rows().map(Pass::Available));
        let stacked = rows().flat_map(|base| rows().map(move |top| (base.clone(), Some(top))));
        check_against_brute_force(&OrdinalSum::new(Wythoff, Nim), convention, stacked);
    }
}

#[test]
fn a_true_conjecture_holds_and_a_false_one_fails_at_its_least_counterexample() {
    let total = |at: &Heaps| at.as_words().unwrap().iter().sum::<u64>();
    let mut solver = Solver::new(MooreNim::new(2).unwrap()).without_theorems();
    let finding = solver.test_nimbers(Heaps::rows(&[9, 9]), total).unwrap();
    assert_eq!(finding, Finding::Holds { positions: 100 });
    let finding = solver.test_outcomes(Heaps::sorted_rows(3, 9), |at| total(at) == 0).unwrap();
    assert_eq!(finding.to_string(), "fails at [1, 1, 1]: claimed N, found P");
}

#[test]
fn games_with_the_same_outcomes_can_differ_in_nimber() {
    let mut w = Solver::new(TranslatedWythoff::leaving_at_least(1, 1).unwrap()).without_theorems();
    let mut t = Solver::new(TranslatedWythoff::keeping_ratio(0)).without_theorems();
    let rows = || Heaps::sorted_rows(2, 40);
    assert_eq!(w.compare_outcomes(&mut t, rows()).unwrap(), Finding::Holds { positions: 861 });
    let Finding::Fails { at, claimed, found } = w.compare_nimbers(&mut t, rows()).unwrap() else {
        panic!("the games have different moves");
    };
    assert_eq!((claimed, found), (t.nimber(&at).unwrap(), w.nimber(&at).unwrap()));
}
