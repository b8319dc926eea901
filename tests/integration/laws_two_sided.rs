//! Each kind of mistake in a partizan ruleset or a game for points is found, at its smallest position.

use std::ops::RangeInclusive;

use grundy::plan::Forms;
use grundy::report::{Law, LawReport};
use grundy::{
    Minimax, Moves, Partizan, PartizanSolver, PartizanValue, Parts, Plan, Player, Result, Ruleset,
    Side, Turn, TurnBased,
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mistake {
    Nothing,
    Canonical,
    Split,
    Reduce,
    Negative,
    FewCandidates,
    IllegalCandidate,
    Value,
    Winner,
    Bounds,
    Plan,
    Turn,
}

fn finding<P>(report: Result<LawReport<P>>) -> Option<(Law, P)> {
    match report.unwrap() {
        LawReport::Fails { law, at, .. } => Some((law, at)),
        LawReport::Holds { .. } => None,
    }
}

/// Left takes 1 token from a heap, and Right takes 1 or 2.
struct Take(Mistake);

impl Ruleset for Take {
    type Position = u8;
    type Move = (Side, u8);

    fn moves(&self, &heap: &u8, out: &mut Moves<(Side, u8)>) -> Result<()> {
        out.extend(
            [(Side::Left, 1), (Side::Right, 1), (Side::Right, 2)]
                .into_iter()
                .filter(|mv| mv.1 <= heap),
        )
    }

    fn play(&self, heap: &u8, (_, taken): &(Side, u8)) -> u8 {
        heap - taken
    }

    fn canonical(&self, heap: u8) -> u8 {
        if self.0 == Mistake::Canonical { heap.min(3) } else { heap }
    }
}

impl Partizan for Take {
    fn owner(&self, _: &u8, mv: &(Side, u8)) -> Side {
        mv.0
    }

    fn candidate_moves(&self, heap: &u8, side: Side, out: &mut Moves<(Side, u8)>) -> Result<()> {
        match self.0 {
            Mistake::FewCandidates => out.extend((*heap > 0).then_some((side, 1))),
            Mistake::IllegalCandidate => out.extend((1..=2.min(*heap)).map(|taken| (side, taken))),
            _ => self.moves(heap, out),
        }
    }

    fn split(&self, heap: u8, out: &mut Parts<u8>) {
        out.extend(if self.0 == Mistake::Split { vec![1; heap.into()] } else { vec![heap] });
    }

    fn reduce(&self, heap: u8, out: &mut Parts<u8>) {
        out.push(if self.0 == Mistake::Reduce { heap % 3 } else { heap });
    }

    fn negative(&self, heap: &u8) -> Option<u8> {
        (self.0 == Mistake::Negative || *heap < 2).then_some(*heap)
    }

    fn known_value(&self, heap: &u8) -> Option<PartizanValue> {
        (self.0 == Mistake::Value && *heap > 0).then(PartizanValue::star)
    }

    fn known_winner(&self, heap: &u8, _: Side) -> Option<Side> {
        (*heap > if self.0 == Mistake::Winner { 0 } else { 1 }).then_some(Side::Right)
    }

    fn known_bounds(&self, _: &u8) -> RangeInclusive<i64> {
        -1..=i64::from(self.0 != Mistake::Bounds)
    }

    fn plan(&self) -> Plan<Self, Forms> {
        match self.0 {
            Mistake::Plan => {
                Plan::via(Self(Mistake::Nothing), |_, heap| Some(heap % 4), |_, &heap| Some(heap))
            }
            _ => Plan::hashed(),
        }
    }
}

#[test]
fn a_mistake_in_a_partizan_ruleset_is_found() {
    for (mistake, expected) in [
        (Mistake::Nothing, None),
        (Mistake::Canonical, Some((Law::Canonical, 4))),
        (Mistake::Split, Some((Law::Split, 2))),
        (Mistake::Reduce, Some((Law::Reduce, 3))),
        (Mistake::Negative, Some((Law::Negative, 2))),
        (Mistake::FewCandidates, Some((Law::CandidateMoves, 2))),
        (Mistake::IllegalCandidate, Some((Law::CandidateMoves, 2))),
        (Mistake::Value, Some((Law::Theorem, 2))),
        (Mistake::Winner, Some((Law::Theorem, 1))),
        (Mistake::Bounds, Some((Law::Theorem, 1))),
        (Mistake::Plan, Some((Law::Plan, 4))),
    ] {
        assert_eq!(
            finding(PartizanSolver::new(Take(mistake)).check_laws([8])),
            expected,
            "{mistake:?}"
        );
    }
}

/// The players take turns to pocket 1 or 2 tokens of a heap.
struct Pocket(Mistake);

impl Ruleset for Pocket {
    type Position = (i64, Player);
    type Move = i64;

    fn moves(&self, &(heap, _): &(i64, Player), out: &mut Moves<i64>) -> Result<()> {
        out.extend(1..=heap.min(2))
    }

    fn play(&self, &(heap, mover): &(i64, Player), taken: &i64) -> (i64, Player) {
        (heap - taken, !mover)
    }

    fn canonical(&self, (heap, mover): (i64, Player)) -> (i64, Player) {
        (heap, if self.0 == Mistake::Canonical { Player::Max } else { mover })
    }
}

impl TurnBased for Pocket {
    fn turn(&self, &(heap, mover): &(i64, Player)) -> Turn {
        if heap == 0 && self.0 != Mistake::Turn { Turn::Over(0) } else { mover.into() }
    }

    fn reward(&self, (_, mover): &(i64, Player), taken: &i64) -> i64 {
        mover.sign() * taken
    }

    fn known_bounds(&self, _: &(i64, Player)) -> RangeInclusive<i64> {
        if self.0 == Mistake::Bounds { -1..=1 } else { -2..=2 }
    }

    fn candidate_moves(&self, at: &(i64, Player), out: &mut Moves<i64>) -> Result<()> {
        match self.0 {
            Mistake::FewCandidates => out.push(1),
            Mistake::IllegalCandidate => out.extend([1, 2]),
            _ => self.moves(at, out),
        }
    }

    fn split(&self, &(heap, mover): &(i64, Player), out: &mut Parts<(i64, Player)>) {
        let period = if self.0 == Mistake::Split { 3 } else { 4 };
        out.extend((heap >= period).then_some((heap % period, mover)));
    }
}

#[test]
fn a_mistake_in_a_game_for_points_is_found() {
    for (mistake, expected) in [
        (Mistake::Nothing, None),
        (Mistake::Turn, Some((Law::Turn, 0))),
        (Mistake::Split, Some((Law::Split, 3))),
        (Mistake::FewCandidates, Some((Law::CandidateMoves, 2))),
        (Mistake::IllegalCandidate, Some((Law::CandidateMoves, 1))),
        (Mistake::Bounds, Some((Law::Theorem, 2))),
        (Mistake::Canonical, Some((Law::Canonical, 1))),
    ] {
        let found = finding(Minimax::new(Pocket(mistake)).check_laws([(9, Player::Max)]));
        assert_eq!(found.map(|(law, (heap, _))| (law, heap)), expected, "{mistake:?}");
    }
}
