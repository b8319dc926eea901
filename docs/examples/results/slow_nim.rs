//! Tables of Exact Slow Nim, and how far the parities of the heaps decide the outcome.

use std::time::Duration;

use grundy::heap::{ExactSlowNim, Heaps};
use grundy::{Budget, Outcome as Winner, Solver};

use super::{Outcome, agree, timed};

/// Every P-position is counted by both methods, and one position in this many is compared.
const SAMPLE: usize = 997;

pub fn run(heaps: usize, k: usize, largest: usize) -> Outcome {
    let (mut times, corner) = ([Duration::ZERO; 2], Heaps::from(vec![largest as u64; heaps]));
    let budget = Budget::new().memory(8 << 30);
    let mut solver = Solver::new(ExactSlowNim::new(k)?).without_theorems().with_budget(budget);
    let count = timed(&mut times[0], || solver.p_count(&corner))?;

    let (mut table, mut tally, mut orders) =
        (Table::new(heaps, k, largest), Tally::new(heaps, k), 0);
    let mut row = vec![0; heaps];
    timed(&mut times[1], || {
        for rank in 0.. {
            let is_p = table.visit(rank, &row);
            if is_p {
                orders += orderings(&row);
            }
            tally.add(&row, is_p);
            if rank % SAMPLE == 0 {
                let at = Heaps::from_iter(row.iter().map(|&size| size as u64));
                agree(&at, solver.outcome(&at)?, Winner::p_if(is_p))?;
            }
            let can_grow = |&i: &usize| row[i] < row.get(i + 1).copied().unwrap_or(largest);
            let Some(grows) = (0..heaps).find(can_grow) else { break };
            row[..grows].fill(0);
            row[grows] += 1;
        }
        agree("the number of P-positions", count.clone(), orders.into())
    })?;
    println!("{count} P-positions in all orders");
    tally.print();
    eprintln!("library {:.1?}, second method {:.1?}", times[0], times[1]);
    Ok(())
}

fn orderings(row: &[usize]) -> u64 {
    let factorial = |n: usize| (1..=n as u64).product::<u64>();
    row.chunk_by(|a, b| a == b)
        .fold(factorial(row.len()), |all, equal| all / factorial(equal.len()))
}

/// The second method: where the library looks back at the options of each position, this marks the
/// positions that can move to each P-position. Sorted rows are numbered by binomial coefficients.
struct Table {
    /// What a heap of each size adds to the number, by place.
    terms: Vec<Vec<usize>>,
    is_won: Vec<u64>,
    moves: Vec<u32>,
    largest: usize,
}

impl Table {
    fn new(heaps: usize, k: usize, largest: usize) -> Self {
        let choose =
            |n: usize, r: usize| (0..r).fold(1, |all, i| all * n.saturating_sub(i) / (i + 1));
        let terms = |place| (0..=largest + 1).map(|size| choose(size + place, place + 1)).collect();
        let is_won = vec![0; choose(largest + heaps, heaps) / 64 + 1];
        let moves = (0..1u32 << heaps).filter(|set| set.count_ones() as usize == k).collect();
        Self { terms: (0..heaps).map(terms).collect(), is_won, moves, largest }
    }

    /// Whether this is a P-position, given that all before it have been visited.
    fn visit(&mut self, rank: usize, row: &[usize]) -> bool {
        if self.is_won[rank / 64] >> (rank % 64) & 1 == 1 {
            return false;
        }
        let (mut gains, mut equal, mut full) = ([0; 8], 0, 0);
        for (place, &size) in row.iter().enumerate() {
            gains[place] = self.terms[place][size + 1] - self.terms[place][size];
            equal |= u32::from(row.get(place + 1) == Some(&size)) << place;
            full |= u32::from(size == self.largest) << place;
        }
        // Of equal heaps the last are raised, so that the row stays sorted.
        for &set in
            self.moves.iter().filter(|&&set| set & full == 0 && set & equal & !(set >> 1) == 0)
        {
            let (mut rank, mut rest) = (rank, set);
            while rest != 0 {
                rank += gains[rest.trailing_zeros() as usize];
                rest &= rest - 1;
            }
            self.is_won[rank / 64] |= 1 << (rank % 64);
        }
        true
    }
}

/// N- and P-positions by the total mod 2k and the parities. Only *balanced* rows count: those in which no
/// heap is above a k-th of the total. Any other has the game tree of a smaller row.
struct Tally {
    heaps: usize,
    k: usize,
    counts: Vec<[u64; 2]>,
    residues: Vec<usize>,
}

impl Tally {
    fn new(heaps: usize, k: usize) -> Self {
        let residues = (0..2048).map(|total| total % (2 * k)).collect();
        Self { heaps, k, counts: vec![[0; 2]; (2 * k) << heaps], residues }
    }

    fn add(&mut self, row: &[usize], is_p: bool) {
        let (total, word) =
            row.iter().fold((0, 0), |(total, word), size| (total + size, 2 * word + size % 2));
        if row[self.heaps - 1] * self.k <= total {
            self.counts[self.residues[total] << self.heaps | word][usize::from(is_p)] += 1;
        }
    }

    fn print(&self) {
        println!("total mod {}, parities, balanced P-positions, balanced N-positions", 2 * self.k);
        for (class, [n, p]) in self.counts.iter().enumerate().filter(|(_, [_, p])| *p > 0) {
            let (residue, word, width) =
                (class >> self.heaps, class % (1 << self.heaps), self.heaps);
            println!("{residue} {word:0width$b} {p} {n}");
        }
    }
}
