//! A false claim is refused though nobody called `check_laws`.

use std::cell::Cell;
use std::ops::RangeInclusive;

use grundy::heap::{Heaps, Nim};
use grundy::{
    ErrorKind, Impartial, Minimax, Moves, Nimber, Outcome, Partizan, PartizanSolver, PartizanValue,
    Parts, Pass, Plan, Player, Result, Ruleset, Side, Solver, Sum, Turn, TurnBased, WithPass,
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Claim {
    None,
    TrueNimber,
    Nimber,
    Outcome,
    Split,
    Canonical,
    Key,
}

/// Take 1, 2 or 3 tokens. The false claims are those of taking 1 or 2.
struct Take(Claim);

impl Ruleset for Take {
    type Position = u64;
    type Move = u64;

    fn moves(&self, &heap: &u64, out: &mut Moves<u64>) -> Result<()> {
        out.extend(1..=heap.min(3))
    }

    fn play(&self, heap: &u64, taken: &u64) -> u64 {
        heap - taken
    }

    fn canonical(&self, heap: u64) -> u64 {
        if self.0 == Claim::Canonical { heap % 3 } else { heap }
    }
}

impl Impartial for Take {
    fn split(&self, heap: u64, out: &mut Parts<u64>) {
        if self.0 == Claim::Split && heap > 40 { out.extend([heap - 3, 3]) } else { out.push(heap) }
    }

    fn known_nimber(&self, heap: &u64) -> Option<Nimber> {
        match self.0 {
            Claim::TrueNimber => Some((heap % 4).into()),
            Claim::Nimber => Some((heap % 3).into()),
            _ => None,
        }
    }

    fn known_outcome(&self, heap: &u64) -> Option<Outcome> {
        (self.0 == Claim::Outcome).then_some(if heap.is_multiple_of(3) {
            Outcome::P
        } else {
            Outcome::N
        })
    }

    fn plan(&self) -> Plan<Self> {
        if self.0 == Claim::Key {
            Plan::packed(|_, &heap: &u64| heap.min(30 + heap % 30))
        } else {
            Plan::hashed()
        }
    }
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T>, evidence: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidInput, "{error}");
    assert!(error.to_string().contains(evidence), "{error}");
}

#[test]
fn each_kind_of_false_claim_is_refused_with_its_position() {
    for (claim, evidence) in [
        (Claim::Nimber, "at 3, `known_nimber` gives 0"),
        (Claim::Outcome, "at 3, `known_outcome` gives P"),
        (Claim::Split, "at 42, the nim-sum of `split`"),
        (Claim::Canonical, "at 3, `canonical` gives 0"),
        (Claim::Key, "at 60, the plan gives 2"),
    ] {
        for heap in [100, 20_000] {
            let mut solver = Solver::new(Take(claim));
            assert_refused(solver.nimber(&heap), evidence);
            assert_refused(solver.winning_move(&1), evidence);
        }
    }
}

#[test]
fn a_theorem_must_agree_with_itself_where_no_playout_ends() {
    assert_refused(Solver::new(Take(Claim::Nimber)).nimber(&1_000_000_000), "at 1000000000");
    assert_refused(Solver::new(Take(Claim::Outcome)).outcome(&999_999_999), "at 999999999");
    assert_eq!(Solver::new(Take(Claim::TrueNimber)).nimber(&1_000_000_001).unwrap(), 1);
}

#[test]
fn a_claim_that_the_solver_does_not_use_is_no_reason_to_refuse() {
    assert_eq!(Solver::new(Take(Claim::Nimber)).without_theorems().nimber(&99).unwrap(), 3);
    assert_eq!(Solver::new(Take(Claim::Key)).without_plan().nimber(&99).unwrap(), 3);
    assert_eq!(Solver::new(Take(Claim::None)).nimber(&99).unwrap(), 3);
}

#[test]
fn a_compound_passes_no_false_claim_on() {
    assert_refused(
        Solver::new(Sum::new(Nim, Take(Claim::Nimber))).nimber(&(Heaps::from(1 << 40), 20)),
        "false claim",
    );
    assert_refused(
        Solver::new(WithPass::new(Take(Claim::Nimber))).nimber(&Pass::Available(20)),
        "false claim",
    );
}

/// Each player takes 1 token, and in the game for points scores it. Both theorems are off by one.
struct Alternate;

impl Ruleset for Alternate {
    type Position = u32;
    type Move = Side;

    fn moves(&self, &heap: &u32, out: &mut Moves<Side>) -> Result<()> {
        out.extend(Side::BOTH.into_iter().filter(|_| heap > 0))
    }

    fn play(&self, heap: &u32, _: &Side) -> u32 {
        heap - 1
    }
}

impl Partizan for Alternate {
    fn owner(&self, _: &u32, side: &Side) -> Side {
        *side
    }

    fn known_value(&self, &heap: &u32) -> Option<PartizanValue> {
        (heap > 4 && heap % 2 == 1).then(|| 0.into())
    }
}

impl TurnBased for Alternate {
    fn turn(&self, &heap: &u32) -> Turn {
        if heap == 0 { Turn::Over(0) } else { Player::Max.into() }
    }

    fn reward(&self, _: &u32, _: &Side) -> i64 {
        1
    }

    fn known_bounds(&self, _: &u32) -> RangeInclusive<i64> {
        0..=6
    }
}

#[test]
fn the_other_solvers_refuse_false_claims_too() {
    assert_refused(PartizanSolver::new(Alternate).outcome(&30), "at 5, `known_value` gives 0");
    assert_refused(Minimax::new(Alternate).value(&30), "at 7, `known_bounds` gives 0..=6");
}

/// Take a proper divisor. Its moves take as long to list as the heap is large.
struct Aliquot<'a>(&'a Cell<u64>);

impl Ruleset for Aliquot<'_> {
    type Position = u64;
    type Move = u64;

    fn moves(&self, &n: &u64, out: &mut Moves<u64>) -> Result<()> {
        self.0.set(self.0.get() + 1);
        out.extend((1..n).filter(|divisor| n % divisor == 0))
    }

    fn play(&self, n: &u64, divisor: &u64) -> u64 {
        n - divisor
    }
}

impl Impartial for Aliquot<'_> {
    fn known_nimber(&self, n: &u64) -> Option<Nimber> {
        Some(u64::from(n.trailing_zeros()).into())
    }
}

#[test]
fn the_tests_cost_a_process_a_bounded_number_of_positions() {
    let listed = Cell::new(0);
    assert_eq!(Solver::new(Aliquot(&listed)).nimber(&(1 << 60)).unwrap(), 60);
    assert_eq!(listed.get(), 0);
    let sweep = || {
        (0..1000).for_each(|_| assert_eq!(Solver::new(Aliquot(&listed)).nimber(&96).unwrap(), 5))
    };
    sweep();
    let at_first = listed.take();
    sweep();
    assert!((1..100_000).contains(&at_first) && listed.get() == 0, "{at_first}, then {listed:?}");
}
