//! Strategy iteration, after Hoffman and Karp: Min replies as well as she can, and then Max
//! switches wherever that is strictly better.

use std::cmp::Ordering;

use super::{Board, Owner};
use crate::Result;
use crate::plan::Meter;

/// What a pair of strategies is worth from each vertex.
pub(super) trait Valuation {
    /// May set some of Min's choices, before she looks for her best reply to a new strategy.
    fn prepare_reply(&self, _choices: &mut [usize], _meter: &Meter) -> Result<()> {
        Ok(())
    }

    fn evaluate(&mut self, choices: &[usize], meter: &Meter) -> Result<()>;

    /// How Max likes one arc of `owner` against another, if the evaluated pair is played afterwards.
    fn compare(&self, owner: Owner, arc: usize, other: usize) -> Ordering;
}

/// Improves the choices until both strategies are optimal, and leaves them evaluated. Returns how
/// many times Max changed his strategy.
pub(super) fn improve(
    board: &Board,
    valuation: &mut dyn Valuation,
    choices: &mut [usize],
    meter: &Meter,
) -> Result<u64> {
    let mut rounds = 0;
    loop {
        best_reply(board, valuation, choices, meter)?;
        if !switch_all(board, valuation, Owner::Max, choices) {
            return Ok(rounds);
        }
        rounds += 1;
    }
}

pub(super) fn best_reply(
    board: &Board,
    valuation: &mut dyn Valuation,
    choices: &mut [usize],
    meter: &Meter,
) -> Result<()> {
    valuation.prepare_reply(choices, meter)?;
    loop {
        valuation.evaluate(choices, meter)?;
        if !switch_all(board, valuation, Owner::Min, choices) {
            return Ok(());
        }
    }
}

fn switch_all(
    board: &Board,
    valuation: &dyn Valuation,
    owner: Owner,
    choices: &mut [usize],
) -> bool {
    let owned = (0..board.len()).filter(|&vertex| board.owners[vertex] == owner);
    owned.filter(|&vertex| switch(board, valuation, vertex, choices)).count() > 0
}

/// Takes the best arc of a player's vertex, if it is strictly better than the chosen one.
pub(super) fn switch(
    board: &Board,
    valuation: &dyn Valuation,
    vertex: usize,
    choices: &mut [usize],
) -> bool {
    let (owner, span) = (board.owners[vertex], board.arcs.span(vertex));
    let wanted = if owner == Owner::Max { Ordering::Greater } else { Ordering::Less };
    let (first, chosen) = (span.start, board.chosen_arc(vertex, choices));
    let best = span.filter(|&arc| arc != chosen).fold(chosen, |best, arc| {
        if valuation.compare(owner, arc, best) == wanted { arc } else { best }
    });
    choices[vertex] = best - first;
    best != chosen
}
