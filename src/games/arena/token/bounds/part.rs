//! Narrowing the bounds of one strongly connected component.
//!
//! A *sweep* steps both bounds of every vertex. Upper bounds alone may never fall: in `a:0,1 r:2,3 t z` the
//! loop keeps Max's at 1. So after each sweep such a *trap* is capped by its best way out, here 1/2.

use super::fixed::{ONE, Range, RoundedBoard};
use super::{Enclosure, guess};
use crate::Result;
use crate::games::arena::token::{Board, Owner};
use crate::plan::Meter;

/// How many sweeps are made between two looks at their progress.
const BATCH: u64 = 32;
/// A guess costs about as much as this many sweeps.
const SWEEPS_PER_GUESS: f64 = 500.0;
/// If the guess fails, sweeps go on while they promise to end within this many more.
const MOST_SWEEPS: f64 = 1e5;

/// A component as a game of its own. Its `len` members come first, and then, as targets with
/// fixed bounds, the vertices by which play leaves it. Max's choices always lead to those.
pub(super) struct Part<'a> {
    pub rounded: RoundedBoard<'a>,
    pub len: usize,
    pub ranges: Vec<Range>,
    pub choices: Vec<usize>,
    pub meter: &'a Meter,
}

impl Part<'_> {
    /// Narrows the members until they are at most `allowance` wider than the ways out. `names` is
    /// working space, which is `usize::MAX` throughout before and after.
    pub fn narrow(
        whole: RoundedBoard<'_>,
        mut vertices: Vec<usize>,
        names: &mut [usize],
        allowance: i64,
        all: &mut Enclosure,
        meter: &Meter,
    ) -> Result<()> {
        let len = vertices.len();
        let (board, shares) = extract(whole, &mut vertices, names, meter)?;
        let ranges = vertices.iter().map(|&vertex| all.ranges[vertex]).collect();
        let choices = vertices.iter().map(|&vertex| all.choices[vertex]).collect();
        let mut part = Part {
            rounded: RoundedBoard { board: &board, shares: &shares },
            len,
            ranges,
            choices,
            meter,
        };
        all.sweeps = all.sweeps.max(part.solve(allowance)?);
        for (name, &vertex) in vertices[..len].iter().enumerate() {
            (all.ranges[vertex], all.choices[vertex]) = (part.ranges[name], part.choices[name]);
        }
        Ok(())
    }

    /// By how much the widest member is wider than the widest way out.
    pub fn excess(&self) -> i64 {
        let widest = |ranges: &[Range]| ranges.iter().map(|range| range.gap()).max().unwrap_or(0);
        widest(&self.ranges[..self.len]) - widest(&self.ranges[self.len..])
    }

    /// The least range that holds those of all the ways out, and so every value.
    pub fn span(&self) -> Range {
        let join = |a: Range, b: &Range| Range { low: a.low.min(b.low), high: a.high.max(b.high) };
        self.ranges[self.len..].iter().fold(Range { low: ONE, high: 0 }, join)
    }

    /// Sweeps, with one guess if they promise to be slow. Returns the number of sweeps.
    fn solve(&mut self, allowance: i64) -> Result<u64> {
        let span = self.span();
        self.ranges[..self.len].fill(span);
        let can_linger = !self.rounded.board.end_components(self.meter)?.is_empty();
        let (mut sweeps, mut traps, mut has_guessed) = (0u64, Vec::new(), false);
        let mut earlier = self.excess();
        while self.excess() > allowance {
            if can_linger && (sweeps.is_power_of_two() && sweeps > 2 || sweeps % (2 * BATCH) == 0) {
                traps = self.traps()?;
            }
            self.sweep(&traps)?;
            sweeps += 1;
            if sweeps % BATCH != 0 {
                continue;
            }
            // If the gap goes on shrinking as in the last batch, `to_go / rate` sweeps are left.
            let now = self.excess().max(1) as f64;
            let rate =
                (std::mem::replace(&mut earlier, now as i64) as f64 / now).ln() / BATCH as f64;
            let to_go = (now / allowance.max(1) as f64).ln();
            if has_guessed && to_go >= rate * MOST_SWEEPS {
                break;
            }
            if !has_guessed && sweeps > BATCH && to_go >= rate * SWEEPS_PER_GUESS {
                guess::narrow(self, allowance)?;
                (has_guessed, earlier) = (true, self.excess());
            }
        }
        Ok(sweeps)
    }

    fn sweep(&mut self, traps: &[Trap]) -> Result<()> {
        self.meter.tick(self.rounded.board.arcs.arc_count() as u64)?;
        (0..self.len)
            .for_each(|vertex| self.rounded.tighten(vertex, &mut self.ranges, &mut self.choices));
        for Trap { members, exits } in traps {
            let cap = exits.iter().map(|&exit| self.ranges[exit].high).max().unwrap_or(0);
            members.iter().for_each(|&v| self.ranges[v].high = self.ranges[v].high.min(cap));
        }
        Ok(())
    }

    /// The traps that remain when Min keeps only the arcs that are best for the lower bounds.
    fn traps(&self) -> Result<Vec<Trap>> {
        let (whole, low) = (self.rounded.board, |head: usize| self.ranges[head].low);
        let mut board = Board::new(self.meter)?;
        for (vertex, &owner) in whole.owners.iter().enumerate() {
            let most = if owner == Owner::Min { self.rounded.least(vertex, low).1 } else { ONE };
            board.push(owner, whole.arcs.of(vertex).filter(|&head| low(head) <= most))?;
        }
        Trap::all(&board, self.meter)
    }
}

/// An end component. Min can keep play in it, so it is worth no more than Max's best way out.
pub(super) struct Trap {
    pub members: Vec<usize>,
    /// The heads of Max's arcs that leave it.
    pub exits: Vec<usize>,
}

impl Trap {
    pub fn all(board: &Board, meter: &Meter) -> Result<Vec<Self>> {
        let trap = |mut members: Vec<usize>| {
            members.sort_unstable();
            let own = members.iter().filter(|&&member| board.owners[member] == Owner::Max);
            let heads = own.flat_map(|&member| board.arcs.of(member));
            Self {
                exits: heads.filter(|head| members.binary_search(head).is_err()).collect(),
                members,
            }
        };
        Ok(board.end_components(meter)?.into_iter().map(trap).collect())
    }
}

/// Copies the vertices to a board of their own, and adds the ways out to their list.
fn extract(
    whole: RoundedBoard<'_>,
    vertices: &mut Vec<usize>,
    names: &mut [usize],
    meter: &Meter,
) -> Result<(Board, Vec<u64>)> {
    let (len, mut board, mut shares) = (vertices.len(), Board::new(meter)?, Vec::new());
    vertices.iter().enumerate().for_each(|(name, &vertex)| names[vertex] = name);
    for name in 0..len {
        let vertex = vertices[name];
        let heads = whole.board.arcs.of(vertex).map(|head| {
            if names[head] == usize::MAX {
                names[head] = vertices.len();
                vertices.push(head);
            }
            names[head]
        });
        board.push(whole.board.owners[vertex], heads)?;
        shares.extend(&whole.shares[whole.board.arcs.span(vertex)]);
    }
    (len..vertices.len()).try_for_each(|_| board.push(Owner::Target, []))?;
    vertices.iter().for_each(|&vertex| names[vertex] = usize::MAX);
    Ok((board, shares))
}
