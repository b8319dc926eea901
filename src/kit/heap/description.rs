//! The rules of a heap game in their plainest form, for checking a certificate.

use super::HeapGame;
use super::closure::SAMPLE;
use super::code::{Clause, Code, Leave};
use super::game::Rule;
use crate::budget::Meter;
use crate::{Error, Impartial, Result};

/// The moves of single heaps.
pub(crate) struct Description(HeapGame);

impl Description {
    /// What a game gave to [`Plan::heap`](crate::Plan::heap), if anything.
    pub fn of(game: &impl Impartial) -> Option<Self> {
        game.plan().heap_game().cloned().map(Self)
    }

    /// Visits the heaps that each move leaves.
    pub fn options(&self, heap: u64, meter: &Meter, mut visit: impl FnMut(&[u64])) -> Result<()> {
        let code = match &self.0.0 {
            Rule::Code(code) => code,
            Rule::Closure(closure) => return closure.list(heap, meter, &mut visit),
            _ => return Err(Error::unsupported("no certificate covers this rule")),
        };
        if code.empties(heap) {
            visit(&[0]);
        }
        for &Clause { taken, leave } in code.clauses.iter().filter(|clause| clause.taken < heap) {
            let rest = heap - taken;
            meter.tick(if leave > Leave::One { rest } else { 1 })?;
            match leave {
                Leave::Nothing => {}
                Leave::One => visit(&[rest]),
                Leave::Two => (1..rest / 2 + 1).for_each(|a| visit(&[a, rest - a])),
                Leave::TwoUnequal => (1..rest.div_ceil(2)).for_each(|a| visit(&[a, rest - a])),
                Leave::Three => (1..=rest / 3)
                    .for_each(|a| (a..=(rest - a) / 2).for_each(|b| visit(&[a, b, rest - a - b]))),
            }
        }
        Ok(())
    }

    /// The most that a move takes, and how many blocks of preperiod and period a proof needs.
    /// A closure's declared reach is tested on some heaps from `terms` on.
    pub fn shape(&self, terms: u64, meter: &Meter) -> Result<Option<(u64, u64)>> {
        let blocks = |code: &Code| match code.widest() {
            Leave::Nothing | Leave::One => 1,
            Leave::Two => 2,
            Leave::TwoUnequal | Leave::Three => 3,
        };
        Ok(match &self.0.0 {
            Rule::Code(code) => Some((code.reach(), blocks(code))),
            // The moves are declared to be uniform only above twice the reach.
            Rule::Closure(closure) if let Some(reach @ ..=0xffff_ffff) = closure.reach => {
                let code = closure.code(terms + 4 * reach + 2 * SAMPLE as u64, meter)?;
                Some((3 * reach + 1, blocks(&code)))
            }
            _ => None,
        })
    }
}
