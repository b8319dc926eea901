//! Each kind of mistake in a ruleset is found, at its smallest position.

use grundy::plan::Listed;
use grundy::report::{Law, LawReport};
use grundy::{Impartial, Moves, Nimber, Outcome, Parts, Plan, Ranking, Result, Ruleset, Solver};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mistake {
    Nothing,
    Check,
    IsLegal,
    Canonical,
    Split,
    Reduce,
    Misere,
    Moves,
    Key,
    Ranking,
}

/// Knock down one pin or two neighbours.
struct Kayles(Mistake);

impl Ruleset for Kayles {
    type Position = u8;
    type Move = u8;

    fn moves(&self, pins: &u8, out: &mut Moves<u8>) -> Result<()> {
        out.extend((0..7).flat_map(|at| [1 << at, 3 << at]).filter(|hit| pins & hit == *hit))
    }

    fn play(&self, pins: &u8, hit: &u8) -> u8 {
        pins ^ hit
    }

    fn check(&self, pins: &u8) -> Result<()> {
        let is_refused = self.0 == Mistake::Check && *pins == 0b101;
        if is_refused { Err(grundy::Error::invalid_input("a gap")) } else { Ok(()) }
    }

    fn is_legal(&self, pins: &u8, hit: &u8) -> Result<bool> {
        Ok(if self.0 == Mistake::IsLegal { pins & hit != 0 } else { pins & hit == *hit })
    }

    fn canonical(&self, pins: u8) -> u8 {
        match self.0 {
            Mistake::Canonical => (1 << pins.count_ones()) - 1,
            _ => pins.unbounded_shr(pins.trailing_zeros()),
        }
    }
}

impl Impartial for Kayles {
    fn split(&self, pins: u8, out: &mut Parts<u8>) {
        let cuts = self.0 == Mistake::Split || pins & 0b110 != 0b110;
        out.extend(
            if cuts { [pins & 3, pins & !3] } else { [pins, 0] }
                .into_iter()
                .filter(|&part| part > 0),
        );
    }

    fn reduce(&self, pins: u8, out: &mut Parts<u8>) {
        if self.0 != Mistake::Reduce || pins != 0b1111 {
            self.split(pins, out);
        }
    }

    fn known_misere_outcome(&self, pins: &u8) -> Option<Outcome> {
        (self.0 == Mistake::Misere && *pins == 0b101).then_some(Outcome::P)
    }

    fn known_moves_to(&self, pins: &u8, _: &Nimber, _: &mut Moves<u8>) -> Result<Listed> {
        Ok(if self.0 == Mistake::Moves && *pins == 0b11 { Listed::All } else { Listed::Partly })
    }

    fn plan(&self) -> Plan<Self> {
        match self.0 {
            Mistake::Key => Plan::packed(|_, pins: &u8| pins.count_ones()),
            _ => Plan::ranked(|_, _, _| Some(Binary)),
        }
    }
}

struct Binary;

impl Ranking<Kayles> for Binary {
    fn size(&self) -> u64 {
        32
    }

    fn rank(&self, game: &Kayles, &pins: &u8) -> Option<u64> {
        Some(if game.0 == Mistake::Ranking && pins == 0b111 { 0b101 } else { pins.into() })
    }

    fn position(&self, _: &Kayles, rank: u64) -> u8 {
        rank as u8
    }
}

#[test]
fn a_sound_ruleset_holds_on_every_position() {
    let report = Solver::new(Kayles(Mistake::Nothing)).check_laws([0b11111]).unwrap();
    assert_eq!(report.to_string(), "every law holds on 32 positions");
}

#[test]
fn each_mistake_is_named_with_a_smallest_position() {
    for (mistake, expected, pins) in [
        (Mistake::Check, Law::Check, 2),
        (Mistake::IsLegal, Law::IsLegal, 1),
        (Mistake::Canonical, Law::Canonical, 2),
        (Mistake::Split, Law::Split, 2),
        (Mistake::Reduce, Law::Reduce, 4),
        (Mistake::Misere, Law::Theorem, 2),
        (Mistake::Moves, Law::Theorem, 2),
        (Mistake::Key, Law::Plan, 2),
        (Mistake::Ranking, Law::Plan, 3),
    ] {
        let report = Solver::new(Kayles(mistake)).check_laws([0b11111]).unwrap();
        let LawReport::Fails { law, at, .. } = report else { panic!("{mistake:?}: {report}") };
        assert_eq!((law, at.count_ones()), (expected, pins), "{mistake:?}: {report}");
    }
}
