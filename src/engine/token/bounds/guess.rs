//! Guessing bounds that one step of value iteration can prove.
//!
//! If every move costs Max a small toll, the values of the game lie strictly below their own next
//! step, and such a vector is a lower bound. If every move pays him the toll, they lie above it,
//! and such a vector is an upper bound. Both games are solved roughly, by strategy iteration. The
//! bounds differ by the toll times the length of play.

use super::fixed::{Net, ONE};
use super::multigrid::{Flows, Multigrid};
use super::part::{Part, Trap};
use crate::Result;
use crate::budget::Meter;
use crate::engine::token::{Board, Owner};

/// The first toll suits plays of up to this many moves.
const USUAL_LENGTH: i64 = 1 << 22;
const MOST_ROUNDS: usize = 400;
/// How many rounds may pass without a switch or a smaller residual.
const MOST_STALLS: usize = 3;
/// Sweeps after each solution carry a switch to other vertices, at a small part of its cost.
const SWEEPS_PER_ROUND: usize = 6;

/// Tries ever smaller tolls, until the part is within its allowance or rounding outweighs them.
pub(super) fn narrow(part: &mut Part<'_>, allowance: i64) -> Result<()> {
    let Part { net, len, meter, .. } = *part;
    let mut charge = meter.charge();
    charge.add(1024 * len + 256 * net.board.arcs.arc_count(), "a guess at the values")?;
    let degree = (0..len).map(|vertex| net.board.arcs.of(vertex).len()).max().unwrap_or(0);
    let least_toll = 16 + 2 * degree as i64;
    let values = part.ranges.iter().map(|range| range.low).collect();
    let mut below = Tolled { net, len, values, choices: part.choices.clone(), bonus: 0, meter };
    let mut toll = least_toll.max(allowance / USUAL_LENGTH);
    loop {
        below.bonus = -toll;
        below.solve()?;
        raise(part, &below);
        lower(part, &above(part, &below)?);
        if part.excess() <= allowance || toll == least_toll {
            return Ok(());
        }
        toll = least_toll.max(toll / (part.excess() / allowance.max(1)).max(64) / 4);
    }
}

/// Takes a guess as lower bounds, if Max's choices would strictly raise all that are positive.
fn raise(part: &mut Part<'_>, guess: &Tolled<'_>) {
    let (net, low) = (part.net, |vertex: usize| guess.values[vertex].clamp(0, ONE));
    let next = |vertex| match net.board.owners[vertex] {
        Owner::Max => low(net.board.chosen_head(vertex, &guess.choices)),
        _ => net.step_down(vertex, low).1,
    };
    if (0..part.len).all(|vertex| low(vertex) == 0 || low(vertex) < next(vertex)) {
        for (vertex, range) in part.ranges[..part.len].iter_mut().enumerate() {
            if low(vertex) > range.low {
                (range.low, part.choices[vertex]) = (low(vertex), guess.choices[vertex]);
            }
        }
    }
}

/// Takes a guess as upper bounds, if a step would raise none.
fn lower(part: &mut Part<'_>, guess: &[i64]) {
    let high = |vertex: usize| guess[vertex].clamp(0, ONE);
    if (0..part.len).all(|vertex| high(vertex) >= part.net.step_up(vertex, high)) {
        for (vertex, range) in part.ranges[..part.len].iter_mut().enumerate() {
            range.high = range.high.min(high(vertex));
        }
    }
}

/// The values when Min keeps her choices and Max is paid the toll. So that he cannot earn it for
/// ever, each end component becomes one vertex, from which he must leave.
fn above(part: &Part<'_>, below: &Tolled<'_>) -> Result<Vec<i64>> {
    let Part { net, len, meter, .. } = *part;
    let committed = net.board.committed(&[Owner::Min], &below.choices, meter)?;
    let (traps, mut trap_of) = (Trap::all(&committed, meter)?, vec![None; committed.len()]);
    traps.iter().for_each(|trap| trap.members.iter().for_each(|&v| trap_of[v] = Some(trap)));
    let (mut board, mut shares) = (Board::new(meter)?, Vec::new());
    for (vertex, &owner) in committed.owners.iter().enumerate() {
        match trap_of[vertex] {
            Some(trap) if trap.members[0] == vertex => {
                board.push(Owner::Max, trap.exits.clone())?
            }
            Some(trap) => board.push(Owner::Min, [trap.members[0]])?,
            None => board.push(owner, committed.arcs.of(vertex))?,
        }
        if board.owners[vertex] == Owner::Chance {
            shares.extend(&net.shares[net.board.arcs.span(vertex)]);
        }
        shares.resize(board.arcs.arc_count(), 0);
    }
    let (net, mut values) = (Net { board: &board, shares: &shares }, below.values.clone());
    let choices = (0..len).map(|vertex| net.greatest(vertex, |head| values[head]).0).collect();
    (len..values.len()).for_each(|exit| values[exit] = part.ranges[exit].high);
    let mut game = Tolled { net, len, values, choices, bonus: -below.bonus, meter };
    game.solve()?;
    for trap in &traps {
        trap.members.iter().for_each(|&member| game.values[member] = game.values[trap.members[0]]);
    }
    Ok(game.values)
}

/// A part in which each move adds `bonus` to the value. Max's choices always lead out of it.
struct Tolled<'a> {
    net: Net<'a>,
    len: usize,
    values: Vec<i64>,
    choices: Vec<usize>,
    bonus: i64,
    meter: &'a Meter,
}

impl Tolled<'_> {
    fn solve(&mut self) -> Result<()> {
        // Both players switch at once while that goes well. It can go round in circles, so Max
        // comes to wait for ever better replies.
        let (mut patience, mut stalls, mut least) = (self.len, 0, i64::MAX);
        for _ in 0..MOST_ROUNDS {
            let residual = self.evaluate()?;
            let replies = self.sweep(&[Owner::Min]);
            let mut switches = replies;
            if replies <= patience {
                switches += self.sweep_with_max()?;
                patience = patience * 3 / 4;
            }
            (stalls, least) = match switches {
                0 if residual <= self.margin() => break,
                0 => (stalls + usize::from(residual >= least / 2), least.min(residual)),
                _ => (0, i64::MAX),
            };
            if stalls == MOST_STALLS {
                break;
            }
        }
        Ok(())
    }

    /// Errors and gains below this are ignored.
    fn margin(&self) -> i64 {
        self.bonus.abs() / 4
    }

    fn with_bonus(&self, value: i64) -> i64 {
        (value + self.bonus).clamp(-2 * ONE, 2 * ONE)
    }

    /// Steps every value, and lets these players switch. Returns the number of switches.
    fn sweep(&mut self, players: &[Owner]) -> usize {
        let (net, mut switches) = (self.net, 0);
        for vertex in 0..self.len {
            let (nth, mut value) = net.step_down(vertex, |head| self.values[head]);
            let owner = net.board.owners[vertex];
            if owner.is_player() {
                let kept = self.values[net.board.chosen_head(vertex, &self.choices)];
                if players.contains(&owner) && (value - kept).abs() > self.margin() {
                    (self.choices[vertex], switches) = (nth, switches + 1);
                } else {
                    value = kept;
                }
            }
            self.values[vertex] = self.with_bonus(value);
        }
        switches
    }

    /// Lets both players switch, and takes back those of Max's switches that let Min trap him.
    fn sweep_with_max(&mut self) -> Result<usize> {
        let before = self.choices.clone();
        let switches = (0..SWEEPS_PER_ROUND).map(|_| self.sweep(&[Owner::Max, Owner::Min])).sum();
        let board = self.net.board.committed(&[Owner::Max], &self.choices, self.meter)?;
        let free = board.attractor(self.meter)?;
        for vertex in (0..self.len).filter(|&v| board.owners[v] == Owner::Max && !free.contains(v))
        {
            self.choices[vertex] = before[vertex];
        }
        Ok(switches)
    }

    /// Moves the values towards those of the present choices, and returns the largest error that
    /// one step then shows.
    fn evaluate(&mut self) -> Result<i64> {
        let (net, owners) = (self.net, &self.net.board.owners);
        let chances: Vec<_> = (0..self.len).filter(|&v| owners[v] == Owner::Chance).collect();
        let rows = self.follow_choices(&chances);
        let mut flows = Flows::default();
        for &vertex in &chances {
            let shares = &net.shares[net.board.arcs.span(vertex)];
            let heads = net.board.arcs.of(vertex).map(|head| rows[head]);
            flows.push_row(heads.zip(shares.iter().map(|&share| share as f64 / u64::MAX as f64)));
        }
        let errors: Vec<_> = chances.iter().map(|&vertex| self.error(vertex) as f64).collect();
        let enough = self.margin() as f64 / 2.0;
        let changes = Multigrid::new(flows).solve(&errors, enough, self.meter)?;
        for (value, row) in self.values.iter_mut().zip(rows) {
            let change = row.map_or(0, |row| changes[row].round() as i64);
            *value = value.saturating_add(change).clamp(-2 * ONE, 2 * ONE);
        }
        Ok(chances.iter().map(|&vertex| self.error(vertex).abs()).max().unwrap_or(0))
    }

    fn error(&self, chance: usize) -> i64 {
        self.with_bonus(self.net.mean(chance, |head| self.values[head])) - self.values[chance]
    }

    /// Gives the players' vertices the values of their choices. Returns, for each vertex, which of
    /// the `chances` play comes to first, unless it leaves the part before.
    fn follow_choices(&mut self, chances: &[usize]) -> Vec<Option<usize>> {
        let board = self.net.board;
        let mut rows = vec![None; board.len()];
        chances.iter().enumerate().for_each(|(row, &vertex)| rows[vertex] = Some(row));
        let mut is_open: Vec<_> = board.owners.iter().map(|owner| owner.is_player()).collect();
        let mut path = Vec::new();
        for mut head in 0..self.len {
            while std::mem::take(&mut is_open[head]) {
                path.push(head);
                head = board.chosen_head(head, &self.choices);
            }
            while let Some(vertex) = path.pop() {
                (rows[vertex], self.values[vertex]) =
                    (rows[head], self.with_bonus(self.values[head]));
                head = vertex;
            }
        }
        rows
    }
}
