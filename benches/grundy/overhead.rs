//! What the trait and the engine cost a user's game, against a memoised recursion written for it.

use criterion::Criterion;
use grundy::{Impartial, Moves, Parts, Result, Ruleset, Solver};
use hashbrown::HashMap;

/// Node-Kayles on a grid, with a bit for each cell.
#[derive(Clone)]
struct Kayles {
    closed: Vec<u64>,
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

impl Kayles {
    fn grid(rows: usize, columns: usize) -> Self {
        let distance = |a: usize, b: usize| {
            (a / columns).abs_diff(b / columns) + (a % columns).abs_diff(b % columns)
        };
        let near = |cell| {
            (0..rows * columns)
                .filter(|&other| distance(cell, other) <= 1)
                .map(|other| 1 << other)
                .sum()
        };
        Self { closed: (0..rows * columns).map(near).collect() }
    }

    fn components(&self, mut rest: u64) -> impl Iterator<Item = u64> {
        std::iter::from_fn(move || {
            let (before, mut front) = (rest, rest & rest.wrapping_neg());
            while front != 0 {
                rest &= !front;
                front = members(front).fold(0, |near, cell| near | self.closed[cell]) & rest;
            }
            (before != 0).then_some(before ^ rest)
        })
    }

    fn by_hand(&self, cells: u64, table: &mut HashMap<u64, u8>) -> u8 {
        self.components(cells).fold(0, |sum, part| {
            if let Some(nimber) = table.get(&part) {
                return sum ^ nimber;
            }
            let seen = members(part).fold(0u64, |seen, cell| {
                seen | 1 << self.by_hand(part & !self.closed[cell], table)
            });
            table.insert(part, seen.trailing_ones() as u8);
            sum ^ seen.trailing_ones() as u8
        })
    }
}

impl Ruleset for Kayles {
    type Position = u64;
    type Move = usize;

    fn moves(&self, cells: &u64, out: &mut Moves<usize>) -> Result<()> {
        out.extend(members(*cells))
    }

    fn play(&self, cells: &u64, cell: &usize) -> u64 {
        cells & !self.closed[*cell]
    }
}

impl Impartial for Kayles {
    fn split(&self, cells: u64, out: &mut Parts<u64>) {
        out.extend(self.components(cells));
    }
}

/// Two heaps; take up to three from one or both. Its moves cost next to nothing, so the engine shows.
struct ShortQueen;

fn short_queen_options((a, b): (u32, u32)) -> impl Iterator<Item = (u32, u32)> {
    let steps = (1..=3).flat_map(|n| [(n, 0), (0, n), (n, n)]);
    steps.filter_map(move |(x, y)| a.checked_sub(x).zip(b.checked_sub(y)))
}

fn short_queen_by_hand(at: (u32, u32), table: &mut HashMap<(u32, u32), u8>) -> u8 {
    if let Some(&nimber) = table.get(&at) {
        return nimber;
    }
    let seen = short_queen_options(at)
        .fold(0u64, |seen, option| seen | 1 << short_queen_by_hand(option, table));
    table.insert(at, seen.trailing_ones() as u8);
    seen.trailing_ones() as u8
}

impl Ruleset for ShortQueen {
    type Position = (u32, u32);
    type Move = (u32, u32);

    fn moves(&self, at: &(u32, u32), out: &mut Moves<(u32, u32)>) -> Result<()> {
        out.extend(short_queen_options(*at))
    }

    fn play(&self, _: &(u32, u32), option: &(u32, u32)) -> (u32, u32) {
        *option
    }
}

impl Impartial for ShortQueen {}

pub fn benches(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("overhead");
    group.sample_size(10);
    let (game, board) = (Kayles::grid(6, 6), (1 << 36) - 1);
    group.bench_function("Node-Kayles 6x6, by hand", |b| {
        b.iter(|| game.by_hand(board, &mut HashMap::new()))
    });
    group.bench_function("Node-Kayles 6x6, trait", |b| {
        b.iter(|| Solver::new(game.clone()).nimber(&board).unwrap())
    });
    group.bench_function("short queen, by hand", |b| {
        b.iter(|| short_queen_by_hand((1000, 1000), &mut HashMap::new()))
    });
    group.bench_function("short queen, trait", |b| {
        b.iter(|| Solver::new(ShortQueen).nimber(&(1000, 1000)).unwrap())
    });
    group.finish();
}
