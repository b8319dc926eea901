//! Misère forms and the genus, against play.

use grundy::heap::{Heaps, Octal};
use grundy::{Budget, Convention, FnGame, MisereValue, Solver, Sum, catalog};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{BruteForce, check_against_brute_force, seeded};

/// Lists of options, each among the positions before.
fn acyclic_games() -> impl Strategy<Value = Vec<Vec<usize>>> {
    vec(vec(0..99usize, 1..4), 1..10).prop_map(|lists| {
        let lists = (1..).zip(lists).map(|(at, list)| list.iter().map(|to| to % at).collect());
        [Vec::new()].into_iter().chain(lists).collect()
    })
}

/// Whether Conway's rule leaves the form as it is.
fn is_simplest(form: &MisereValue) -> bool {
    let options = |form: &MisereValue| form.options(&Budget::new()).unwrap();
    let own = options(form);
    own.iter().flat_map(options).all(|simpler| {
        let kept = options(&simpler);
        !(kept.iter().all(|option| own.contains(option))
            && own.iter().all(|option| kept.contains(option) || options(option).contains(&simpler))
            && (!kept.is_empty() || form.outcome() == simpler.outcome()))
    })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn forms_are_simplest_and_give_the_misere_nimbers_of_sums(lists in acyclic_games()) {
        let game = FnGame::new(move |&at: &usize| lists.get(at).unwrap_or(&lists[0]).clone());
        let mut solver = Solver::new(game.clone());
        let mut brute = BruteForce::new(Sum::new(game.clone(), game), Convention::Misere);
        let forms = Vec::from_iter((0..10).map(|at| solver.misere_value(&at).unwrap()));
        assert!(forms.iter().all(is_simplest));
        for (a, b) in (0..10).flat_map(|a| (0..=a).map(move |b| (a, b))) {
            let sum = forms[a].try_add(&forms[b], &Budget::new()).unwrap();
            assert_eq!(sum.genus().misere_nimber(0), brute.nimber(&(a, b)));
        }
    }

    #[test]
    fn sums_of_heaps_agree_with_brute_force(digits in vec(0..8u8, 1..4), sizes in vec(0..8u64, 1..4)) {
        let code: String = digits.iter().map(u8::to_string).collect();
        let game = Octal::new(&format!("0.{code}")).unwrap();
        check_against_brute_force(&game, Convention::Misere, [Heaps::from(sizes), Heaps::from(13)]);
    }
}

#[test]
fn the_genus_lists_the_misere_nimbers_beside_heaps_of_two() {
    let kayles = Octal::new("0.77").unwrap();
    let mut solver = Solver::new(kayles.clone());
    let mut plain = Solver::new(kayles).with_convention(Convention::Misere).without_theorems();
    for heap in 0..14 {
        let genus = solver.genus(&heap.into()).unwrap();
        assert_eq!(genus.nimber(), solver.nimber(&heap.into()).unwrap());
        for twos in 0..7 {
            // Two pins in a row are a Nim heap of 2.
            let sum = [vec![heap], vec![2; twos]].concat().into();
            assert_eq!(genus.misere_nimber(twos), plain.nimber(&sum).unwrap());
        }
    }
    let printed = [0, 1, 2, 5]
        .map(|heap| catalog::ask("octal(0.77)", &heap.to_string(), "genus").unwrap().to_string());
    assert_eq!(printed, ["0^120", "1^031", "2^20", "4^146"]);
}

#[test]
fn many_tame_heaps_need_no_search() {
    let mut solver = Solver::new(Octal::new("0.333").unwrap()).with_convention(Convention::Misere);
    let heaps = Heaps::from_iter(100..140);
    assert_eq!(solver.nimber(&heaps).unwrap(), (100..140).fold(0, |sum, heap| sum ^ (heap % 4)));
}
