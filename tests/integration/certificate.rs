//! Certificates: honest ones are accepted, and no forgery is.

use grundy::board::{Cram, Domino, Grid};
use grundy::graph::{Graph, NodeKayles};
use grundy::heap::{Grundy, HeapGame, HeapMove, Heaps, Leave, Octal, Subtraction};
use grundy::{Budget, Certificate, Claim, Convention, FnGame, Impartial, Solver};
use proptest::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::support::{BruteForce, seeded};

fn check_honest<R: Impartial + Clone>(game: &R, at: &R::Position) {
    for convention in [Convention::Normal, Convention::Misere] {
        let nimber = grundy::Nimber::from(BruteForce::new(game.clone(), convention).nimber(at));
        let mut solver = Solver::new(game.clone()).with_convention(convention);
        let (outcome, exact) =
            (solver.certify_outcome(at).unwrap(), solver.certify_nimber(at).unwrap());
        let claim = outcome.check(game, &Budget::new()).unwrap();
        assert_eq!(claim, &Claim::Outcome(at.clone(), nimber.outcome()));
        assert_eq!(exact.check(game, &Budget::new()).unwrap(), &Claim::Nimber(at.clone(), nimber));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn proofs_on_boards_and_graphs_are_accepted(
        cells in prop::collection::vec((0..3usize, 0..5usize), 0..5),
        edges in prop::collection::vec((0..10usize, 0..10usize), 0..18),
    ) {
        check_honest(&Cram, &Grid::new(3, 5).with_blocked(cells));
        let graph = Graph::from_edges(10, edges.into_iter().filter(|(u, v)| u != v)).unwrap();
        check_honest(&NodeKayles::new(&graph), &graph.vertices());
    }

    #[test]
    fn periods_of_subtraction_games_are_accepted(amounts in prop::collection::vec(1..20u64, 1..4)) {
        let game = Subtraction::new(amounts).unwrap();
        for convention in [Convention::Normal, Convention::Misere] {
            let mut solver = Solver::new(game.clone()).with_convention(convention);
            let proof = solver.certify_period().unwrap();
            let claim = proof.check(&game, &Budget::new()).unwrap();
            prop_assert_eq!(claim, &Claim::Period(solver.period().unwrap()));
        }
    }
}

#[test]
fn games_of_ones_own_have_proofs_too() {
    check_honest(&FnGame::new(|&n: &u32| (0..n).filter(move |m| n % (n - m) == 0)).named("a"), &24);
    check_honest(&Grundy::new(), &Heaps::from([9, 7]));
    let closure =
        HeapGame::from_fn(|_, options| [2, 4, 7].into_iter().for_each(|n| options.take(n)));
    let unequal =
        HeapGame::take_and_break([(1, Leave::Nothing), (1, Leave::One), (1, Leave::TwoUnequal)]);
    let octal = ["0.07", "0.137", "0.156", "4.7"].map(|code| Octal::new(code).unwrap().into());
    for game in [closure.with_reach(7).named("b"), unequal.unwrap()].into_iter().chain(octal) {
        let proof = Solver::new(game.clone()).certify_period().unwrap();
        assert!(matches!(proof.check(&game, &Budget::new()), Ok(Claim::Period(_))), "{game:?}");
    }
    let nameless = Solver::new(FnGame::new(|&n: &u32| 0..n)).certify_nimber(&3);
    assert!(nameless.unwrap_err().to_string().contains("no id"));
}

/// Whether the checker takes a certificate once it is changed.
fn accepts<R>(game: &R, honest: &Value, change: impl FnOnce(&mut Value)) -> bool
where
    R: Impartial<Position: DeserializeOwned, Move: DeserializeOwned>,
{
    let mut forged = honest.clone();
    change(&mut forged);
    let forged: Certificate<R::Position, R::Move> = serde_json::from_value(forged).unwrap();
    forged.check(game, &Budget::new()).is_ok()
}

fn as_json(certificate: impl Serialize) -> Value {
    serde_json::to_value(certificate).unwrap()
}

fn flip(number: &mut Value) {
    *number = json!(number.as_u64().unwrap() ^ 1);
}

#[test]
fn a_changed_value_a_missing_step_or_another_game_is_rejected() {
    let honest = as_json(Solver::new(Cram).certify_nimber(&Grid::new(3, 5)).unwrap());
    assert!(accepts(&Cram, &honest, |_| {}));
    assert!(!accepts(&Cram, &honest, |proof| flip(&mut proof["claim"]["Nimber"][1])));
    assert!(!accepts(&Cram, &honest, |proof| proof["game"] = json!("domineering")));
    assert!(!accepts(&Cram, &honest, |proof| proof["convention"] = json!("Misere")));
    let (steps, mut needless) = (honest["steps"].as_array().unwrap(), 0);
    for (index, step) in steps.iter().enumerate() {
        let kind = step.as_object().unwrap().keys().next().unwrap();
        assert!(!accepts(&Cram, &honest, |proof| flip(&mut proof["steps"][index][kind]["nimber"])));
        let remove = |proof: &mut Value| drop(proof["steps"].as_array_mut().unwrap().remove(index));
        needless += usize::from(accepts(&Cram, &honest, remove));
        if kind == "Excludes" {
            let outside = as_json(Domino::vertical(9, 9));
            assert!(
                !accepts(&Cram, &honest, |proof| proof["steps"][index][kind]["reply"] = outside)
            );
        }
    }
    // A later step may happen to do the work of an earlier one.
    assert!(needless < steps.len() / 10, "{needless} of {}", steps.len());
}

#[test]
fn every_reply_of_a_winning_strategy_is_needed() {
    let game = FnGame::new(|&n: &u32| (1..=n.min(3)).map(move |taken| n - taken)).named("take");
    let honest = as_json(Solver::new(game.clone()).certify_outcome(&12).unwrap());
    assert_eq!(honest["steps"].as_array().unwrap().len(), 13);
    for index in 0..13 {
        let remove = |proof: &mut Value| drop(proof["steps"].as_array_mut().unwrap().remove(index));
        assert!(!accepts(&game, &honest, remove));
    }
}

#[test]
fn a_false_or_unproved_period_is_rejected() {
    let kayles = Octal::new("0.77").unwrap();
    let honest = as_json(Solver::new(kayles.clone()).certify_period().unwrap());
    assert!(accepts(&kayles, &honest, |_| {}));
    assert!(!accepts(&Octal::new("0.07").unwrap(), &honest, |_| {}));
    for law in [[70, 12], [72, 12], [71, 6], [71, 24], [0, u64::MAX]] {
        assert!(!accepts(&kayles, &honest, |proof| proof["claim"]["Period"] = json!(law)));
    }
    let terms = honest["steps"][0]["Heaps"].as_array().unwrap().len();
    assert_eq!(terms, 2 * (71 + 12) + 2);
    assert!(!accepts(&kayles, &honest, |proof| drop(
        proof["steps"][0]["Heaps"].as_array_mut().unwrap().pop()
    )));
    for heap in 0..terms {
        assert!(!accepts(&kayles, &honest, |proof| flip(&mut proof["steps"][0]["Heaps"][heap])));
    }
}

#[test]
fn a_file_holds_a_certificate_and_a_damaged_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cram.proof");
    Solver::new(Cram).certify_outcome(&Grid::new(3, 3)).unwrap().save(&path).unwrap();
    assert!(Certificate::load(&path).unwrap().check(&Cram, &Budget::new()).is_ok());
    let foreign = Certificate::<Heaps, HeapMove>::load(&path).unwrap_err();
    assert!(foreign.to_string().contains("is for \"cram\""), "{foreign}");
    assert!(grundy::Checkpoint::open(&path).unwrap_err().to_string().contains("not a checkpoint"));

    let mut bytes = std::fs::read(&path).unwrap();
    bytes.pop();
    std::fs::write(&path, bytes).unwrap();
    assert!(Certificate::<Grid, Domino>::load(&path).unwrap_err().to_string().contains("cut off"));
}
