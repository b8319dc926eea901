//! The periods of many small subtraction games, side by side in the lanes of a vector.
//!
//! With amounts up to 64, a *block* of 64 heaps is one word for each nimber, which marks the heaps that
//! have it. A word is sieved out of the heaps that have no smaller nimber: each that is still free takes the
//! nimber, and strikes out those that can move to it. For the amounts {1, 3}, heap 0 strikes out 1 and 3,
//! heap 2 strikes out 3 and 5, and so the word of nimber 0 is ...010101.
//!
//! The nimbers of one block fix all later ones. A game *marks* its blocks 0, 1, 3, 7, ..., and has its period
//! when the marked block occurs again at any offset (Brent's method). Then the next game takes its lane.

use fearless_simd::{Level, dispatch};

use super::{HeapGame, HeapTable};
use crate::budget::MeteredVec;
use crate::engine::Context;
use crate::{Budget, Period, Result};

/// Several vectors' worth, as each step of a sieve waits for the one before.
const LANES: usize = 32;
const BLOCK: usize = 64;
const WHAT: &str = "the nimbers of a subtraction game";

/// A word for each lane.
type Words = [u64; LANES];

/// Visits each set with the period of its nimbers, in the order in which those are found. `next` puts a set
/// into an empty list, or returns `false`.
pub(super) fn subtraction_periods(
    next: &mut dyn FnMut(&mut Vec<u64>) -> bool,
    budget: &Budget,
    visit: &mut dyn FnMut(&[u64], Period),
) -> Result<()> {
    let (cx, level) = (Context::new(budget), Level::new());
    let mut lanes = Vec::from_iter((0..LANES).map(|_| Lane {
        amounts: Vec::new(),
        words: MeteredVec::new(&cx.meter, WHAT),
        blocks: 0,
        marked: 0,
    }));
    let (mut sieves, mut has_more) = (Sieves::default(), true);
    loop {
        for (index, lane) in lanes.iter_mut().enumerate() {
            while lane.amounts.is_empty() && has_more {
                has_more = next(&mut lane.amounts);
                if has_more && !sieves.start(index, &lane.amounts) {
                    visit(&lane.amounts, period_by_table(&lane.amounts, &cx)?);
                    lane.amounts.clear();
                }
            }
        }
        let nimbers = lanes.iter().map(|lane| lane.amounts.len()).max().unwrap_or(0);
        if nimbers == 0 {
            return Ok(());
        }
        cx.meter.tick((BLOCK * nimbers) as u64)?;
        let offsets = dispatch!(level, _ => sieves.advance(nimbers));
        for (index, lane) in lanes.iter_mut().enumerate().filter(|it| !it.1.amounts.is_empty()) {
            for words in &sieves.latest[..lane.amounts.len()] {
                lane.words.push(words[index])?;
            }
            lane.blocks += 1;
            if let Some(period) = lane.period(offsets[index]) {
                visit(&lane.amounts, period);
                lane.amounts.clear();
                lane.words.truncate(0);
                lane.blocks = 0;
            } else if lane.blocks.is_power_of_two() {
                (lane.marked, sieves.marked[index]) = (lane.blocks - 1, sieves.digest[index]);
            }
        }
    }
}

fn period_by_table(amounts: &[u64], cx: &Context) -> Result<Period> {
    let game = HeapGame::subtraction(amounts.iter().copied(), false)?;
    let mut table = HeapTable::new(&game, None, cx).expect("normal play has a table");
    table.seek_law(|_| false)?;
    Ok(table.law.expect("the search ends only with a law").indices)
}

/// What is done for all lanes at once.
#[derive(Default)]
struct Sieves {
    /// Bit s - 1 allows taking s.
    amounts: Words,
    /// For each nimber, the heaps of the next block that are struck out, and those of the latest that have it.
    struck: Vec<Words>,
    latest: Vec<Words>,
    /// The heaps whose nimber is even, in the latest block and in the marked one.
    digest: Words,
    marked: Words,
}

impl Sieves {
    /// Gives a lane a new game, if that fits.
    fn start(&mut self, lane: usize, amounts: &[u64]) -> bool {
        let fits = |count: u64| (1..=BLOCK as u64).contains(&count);
        if !fits(amounts.len() as u64) || !amounts.iter().all(|&amount| fits(amount)) {
            return false;
        }
        self.amounts[lane] = amounts.iter().fold(0, |bits, amount| bits | 1 << (amount - 1));
        // With k amounts, the heaps that have none of the first k nimbers have the nimber k.
        if self.struck.len() < amounts.len() {
            self.struck.resize(amounts.len(), [0; LANES]);
            self.latest.resize(amounts.len(), [0; LANES]);
        }
        self.struck.iter_mut().for_each(|struck| struck[lane] = 0);
        true
    }

    /// Solves the next block. Bit t of the result says that the 64 heaps up to its heap t have the marked digest.
    #[inline(always)]
    fn advance(&mut self, nimbers: usize) -> Words {
        let (amounts, marked) = (self.amounts, self.marked);
        let (mut settled, mut odd) = ([0; LANES], [0; LANES]);
        let sieves = self.struck.iter_mut().zip(&mut self.latest).take(nimbers);
        for (nimber, (carried, latest)) in sieves.enumerate() {
            let mut struck: Words = std::array::from_fn(|lane| carried[lane] | settled[lane]);
            let mut taken = [0; LANES];
            for heap in 0..BLOCK {
                for lane in 0..LANES {
                    let if_free = (struck[lane] & 1).wrapping_sub(1);
                    struck[lane] = struck[lane] >> 1 | amounts[lane] & if_free;
                    taken[lane] |= 1 << heap & if_free;
                }
            }
            (*carried, *latest) = (struck, taken);
            for lane in 0..LANES {
                settled[lane] |= taken[lane];
                odd[lane] |= if nimber % 2 == 1 { taken[lane] } else { 0 };
            }
        }
        let digest: Words = std::array::from_fn(|lane| settled[lane] & !odd[lane]);
        let (before, mut offsets) = (std::mem::replace(&mut self.digest, digest), [0; LANES]);
        for heap in 0..BLOCK {
            for lane in 0..LANES {
                let window = before[lane] >> 1 >> heap | digest[lane] << (BLOCK - 1 - heap);
                offsets[lane] |= if window == marked[lane] { 1 << heap } else { 0 };
            }
        }
        offsets
    }
}

/// One game, and its nimbers so far.
struct Lane {
    /// Empty while the lane is idle.
    amounts: Vec<u64>,
    /// For each block, a word for each nimber below the number of amounts.
    words: MeteredVec<u64>,
    blocks: usize,
    marked: usize,
}

impl Lane {
    /// Bit t says that the heaps `first + t` and `second + t` differ in their nimbers.
    #[inline]
    fn differences(&self, first: usize, second: usize) -> u64 {
        let nimbers = self.amounts.len();
        let window = |start: usize, nimber: usize| {
            let [low, high] = [start / BLOCK, start.div_ceil(BLOCK)]
                .map(|block| u128::from(self.words[block * nimbers + nimber]));
            ((high << BLOCK | low) >> (start % BLOCK)) as u64
        };
        (0..nimbers).fold(0, |all, nimber| all | window(first, nimber) ^ window(second, nimber))
    }

    /// The period, if the marked block occurs again at one of these offsets in the latest.
    fn period(&self, mut offsets: u64) -> Option<Period> {
        let marked = self.marked * BLOCK;
        while offsets != 0 && self.blocks > 1 {
            let again = (self.blocks - 2) * BLOCK + offsets.trailing_zeros() as usize + 1;
            if self.differences(marked, again) == 0 {
                let period = again - marked;
                let preperiod = (0..marked).step_by(BLOCK).rev().find_map(|start| {
                    let last = self.differences(start, start + period).checked_ilog2()?;
                    Some(start + last as usize + 1)
                });
                return Some(Period::proved(preperiod.unwrap_or(0) as u64, period as u64));
            }
            offsets &= offsets - 1;
        }
        None
    }
}
