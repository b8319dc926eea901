//! Who wins the reversed Zeckendorf game.

use std::ops::RangeInclusive;
use std::time::Duration;

use grundy::zeckendorf::Zeckendorf;
use grundy::{Outcome as Winner, Solver};

use super::{Outcome, agree, timed};

pub fn run(sums: RangeInclusive<usize>) -> Outcome {
    let (game, mut times) = (Zeckendorf::reversed(), [Duration::ZERO; 2]);
    for n in sums {
        let outcome =
            timed(&mut times[0], || Solver::new(game.clone()).outcome(&game.start(n as u64)))?;
        agree(n, outcome, Winner::p_if(timed(&mut times[1], || second_player_wins(n))))?;
        println!("{n} {outcome}");
    }
    eprintln!("library {:.1?}, second method {:.1?}", times[0], times[1]);
    Ok(())
}

const TERMS: [usize; 13] = [1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377];

/// How many there are of each term. The ones make up the sum, and are not counted.
type Counts = [usize; TERMS.len()];

/// The second method: a byte for each position, in the lexicographic order of the counts from the
/// largest term down, which every move lowers.
struct Table {
    n: usize,
    /// By index and sum, the ways to choose terms from 2 up to that index that stay within the sum.
    ways: Vec<Vec<usize>>,
    is_lost: Vec<bool>,
}

fn second_player_wins(n: usize) -> bool {
    let mut ways = vec![vec![1; n + 1]];
    for size in &TERMS[1..] {
        let mut more = ways[ways.len() - 1].clone();
        (*size..=n).for_each(|sum| more[sum] += more[sum - size]);
        ways.push(more);
    }
    let mut table = Table { n, ways, is_lost: Vec::new() };
    table.fill(Counts::default(), TERMS.len() - 1, n);
    let (mut start, mut left) = (Counts::default(), n);
    for (count, size) in start.iter_mut().zip(TERMS).rev() {
        (*count, left) = (left / size, left % size);
    }
    table.is_lost[table.rank(&start)]
}

impl Table {
    fn rank(&self, counts: &Counts) -> usize {
        let (mut rank, mut left) = (0, self.n);
        for index in (1..TERMS.len()).rev() {
            let after = left - counts[index] * TERMS[index];
            rank += self.ways[index][left] - self.ways[index][after];
            left = after;
        }
        rank
    }

    /// Chooses the counts from `index` down, with `left` of the sum to spend.
    fn fill(&mut self, mut counts: Counts, index: usize, left: usize) {
        if index == 1 {
            return self.fill_row(&counts, left);
        }
        for count in 0..=left / TERMS[index] {
            counts[index] = count;
            self.fill(counts, index - 1, left - count * TERMS[index]);
        }
    }

    /// Solves the positions that differ only in how `left` is divided between ones and twos.
    fn fill_row(&mut self, counts: &Counts, left: usize) {
        let mut is_won = [false; 256];
        let mut play = |taken: &[usize], made: [usize; 2]| {
            let (ones, twos) = (usize::from(taken.contains(&0)), usize::from(taken.contains(&1)));
            if ones + 2 * twos > left || taken.iter().any(|&index| index > 1 && counts[index] == 0)
            {
                return;
            }
            let mut after = *counts;
            taken.iter().filter(|&&index| index > 1).for_each(|&index| after[index] -= 1);
            made.into_iter().for_each(|index| after[index] += 1);
            let options = &self.is_lost[self.rank(&after)..];
            is_won[twos..=(left - ones) / 2]
                .iter_mut()
                .zip(options)
                .for_each(|(won, lost)| *won |= lost);
        };
        for index in (2..TERMS.len()).filter(|&index| counts[index] > 0) {
            play(&[index], [index - 1, index - 2]);
            play(&[index, index.saturating_sub(3)], [index - 1; 2]);
        }
        // The last move turns a two into two ones.
        let mut was_lost = false;
        self.is_lost.extend(is_won[..=left / 2].iter().map(|is_won| {
            was_lost = !(is_won | was_lost);
            was_lost
        }));
    }
}
