//! Rough strategy iteration on a part in which every move is charged or paid for.

use super::fixed::{ONE, RoundedBoard};
use super::multigrid::{Flows, Multigrid};
use crate::Result;
use crate::games::arena::token::Owner;
use crate::plan::Meter;

/// How many rounds may pass without a switch or a smaller residual.
const MOST_STALLS: usize = 3;
/// Sweeps after each solution carry a switch to other vertices, at a small part of its cost.
const SWEEPS_PER_ROUND: usize = 12;

/// A part with rough values. Max's choices always lead out of it.
pub(super) struct TolledGame<'a> {
    pub values: Vec<i64>,
    pub choices: Vec<usize>,
    rounded: RoundedBoard<'a>,
    /// The vertices whose values are to be found.
    open: Vec<usize>,
    /// Roughly how often play comes to each chance vertex.
    visits: Vec<f64>,
    /// What each move adds to the value.
    bonus: i64,
    /// Gains up to this are ignored, as the values are no more accurate.
    pub margin: i64,
    /// Max also ignores gains up to this.
    pub indifference: i64,
    meter: &'a Meter,
}

impl<'a> TolledGame<'a> {
    /// The values after the first `len` are those of the ways out.
    pub fn new(
        rounded: RoundedBoard<'a>,
        len: usize,
        values: Vec<i64>,
        choices: Vec<usize>,
        meter: &'a Meter,
    ) -> Self {
        Self {
            values,
            choices,
            rounded,
            open: (0..len).collect(),
            visits: vec![1.0; len],
            bonus: 0,
            margin: 0,
            indifference: 0,
            meter,
        }
    }

    /// Gives some vertices a value for good.
    pub fn pin(&mut self, is_pinned: &[bool], value: i64) {
        for vertex in self.open.extract_if(.., |&mut vertex| is_pinned[vertex]) {
            self.values[vertex] = value;
        }
    }

    /// Goes on until no error or gain exceeds `precision`, or it seems that one always will.
    pub fn solve(&mut self, bonus: i64, precision: i64, most_rounds: usize) -> Result<()> {
        self.bonus = bonus;
        // Both players switch at once while that goes well. It can go round in circles, so Max
        // comes to wait for ever better replies.
        let (mut patience, mut stalls, mut least) = (self.open.len(), 0, i64::MAX);
        let (mut earlier, mut least_margin) = (usize::MAX, i64::MAX);
        for _ in 0..most_rounds {
            let residual = self.evaluate(precision)?;
            self.margin = precision.max(residual);
            let replies = self.sweep(&[Owner::Min]);
            let mut switches = replies;
            if replies <= patience {
                switches += self.sweep_with_max()?;
                if switches >= earlier && self.margin > least_margin / 2 {
                    patience = patience.min(switches) / 2;
                }
                (earlier, least_margin) = (switches, least_margin.min(self.margin));
            }
            (stalls, least) = match switches {
                0 if residual <= precision => break,
                0 => (stalls + usize::from(residual >= least / 2), least.min(residual)),
                _ => (0, i64::MAX),
            };
            if stalls == MOST_STALLS {
                break;
            }
        }
        Ok(())
    }

    fn with_bonus(&self, value: i64) -> i64 {
        (value + self.bonus).clamp(-2 * ONE, 2 * ONE)
    }

    /// Steps every value, and lets these players switch. Returns the number of switches.
    fn sweep(&mut self, players: &[Owner]) -> usize {
        let (rounded, mut switches) = (self.rounded, 0);
        for &vertex in &self.open {
            let (nth, mut value) = rounded.step_down(vertex, |head| self.values[head]);
            let owner = rounded.board.owners[vertex];
            if owner.is_player() {
                let kept = self.values[rounded.board.chosen_head(vertex, &self.choices)];
                let gain = if owner == Owner::Max {
                    value - kept - self.indifference
                } else {
                    kept - value
                };
                if players.contains(&owner) && gain > self.margin {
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
        let board = self.rounded.board.committed(&[Owner::Max], &self.choices, self.meter)?;
        let free = board.attractor(self.meter)?;
        for vertex in self
            .open
            .iter()
            .copied()
            .filter(|&v| board.owners[v] == Owner::Max && !free.contains(v))
        {
            self.choices[vertex] = before[vertex];
        }
        Ok(switches)
    }

    /// Moves the values towards those of the present choices, and returns the largest error that
    /// one step then shows.
    fn evaluate(&mut self, precision: i64) -> Result<i64> {
        let (rounded, owners) = (self.rounded, &self.rounded.board.owners);
        let chances: Vec<_> =
            self.open.iter().copied().filter(|&v| owners[v] == Owner::Chance).collect();
        let rows = self.follow_choices(&chances);
        let errors: Vec<_> = chances.iter().map(|&vertex| self.error(vertex) as f64).collect();
        let enough = precision as f64 / 2.0;
        if errors.iter().all(|error| error.abs() <= enough) {
            return Ok(enough as i64);
        }
        let mut flows = Flows::default();
        for &vertex in &chances {
            let shares = &rounded.shares[rounded.board.arcs.span(vertex)];
            let heads = rounded.board.arcs.of(vertex).map(|head| rows[head]);
            flows.push_row(heads.zip(shares.iter().map(|&share| share as f64 / u64::MAX as f64)));
        }
        let grid =
            Multigrid::new(flows, chances.iter().map(|&vertex| self.visits[vertex]).collect());
        chances
            .iter()
            .zip(grid.visits())
            .for_each(|(&vertex, visits)| self.visits[vertex] = visits);
        let changes = grid.solve(&errors, enough, self.meter)?;
        for (value, row) in self.values.iter_mut().zip(rows) {
            let change = row.map_or(0, |row| changes[row].round() as i64);
            *value = value.saturating_add(change).clamp(-2 * ONE, 2 * ONE);
        }
        Ok(chances.iter().map(|&vertex| self.error(vertex).abs()).max().unwrap_or(0))
    }

    fn error(&self, chance: usize) -> i64 {
        self.with_bonus(self.rounded.mean(chance, |head| self.values[head])) - self.values[chance]
    }

    /// Gives the players' vertices the values of their choices. Returns, for each vertex, which of
    /// the `chances` play comes to first, unless it leaves the part before.
    fn follow_choices(&mut self, chances: &[usize]) -> Vec<Option<usize>> {
        let board = self.rounded.board;
        let mut rows = vec![None; board.len()];
        chances.iter().enumerate().for_each(|(row, &vertex)| rows[vertex] = Some(row));
        let mut is_open = vec![false; board.len()];
        self.open.iter().for_each(|&vertex| is_open[vertex] = board.owners[vertex].is_player());
        let mut path = Vec::new();
        for mut head in self.open.iter().copied() {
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
