//! For games that no crate solves: a memoised recursion on packed positions, written for the one game.

use hashbrown::HashMap;

type Table = HashMap<u128, u8>;

fn table() -> &'static mut Table {
    Box::leak(Box::default())
}

fn ones(set: u128) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

pub fn node_kayles(rows: usize, columns: usize) -> u8 {
    let distance = |u: usize, v: usize| {
        (u / columns).abs_diff(v / columns) + (u % columns).abs_diff(v % columns)
    };
    let cells = 0..rows * columns;
    let reach = |u| cells.clone().filter(|&v| distance(u, v) <= 1).map(|v| 1 << v).sum();
    sum_of_parts((1 << cells.len()) - 1, &Vec::from_iter(cells.clone().map(reach)), table())
}

fn sum_of_parts(mut left: u128, reach: &[u128], table: &mut Table) -> u8 {
    let mut sum = 0;
    while let Some(first) = ones(left).next() {
        let (mut part, mut fresh) = (0, 1 << first);
        while fresh != 0 {
            part |= fresh;
            fresh = ones(fresh).fold(0, |all, v| all | reach[v]) & left & !part;
        }
        left ^= part;
        sum ^= table.get(&part).copied().unwrap_or_else(|| {
            let options = ones(part).map(|v| 1u64 << sum_of_parts(part & !reach[v], reach, table));
            let nimber = options.fold(0, |all, option| all | option).trailing_ones() as u8;
            table.insert(part, nimber);
            nimber
        });
    }
    sum
}

/// A move takes one from the counts at two shifts, and adds `gain`. Each count has nine bits.
struct Rule {
    shifts: [u32; 2],
    gain: u128,
}

pub fn zeckendorf(counts: [u8; 3]) -> u8 {
    let one = |index: u32| 1u128 << (9 * index);
    let merges = (0..12).map(|i| Rule { shifts: [9 * i, 9 * i + 9], gain: one(i + 2) });
    let carries = (0..13).map(|i: u32| {
        let rest = if i == 0 { 0 } else { one(i.saturating_sub(2)) };
        Rule { shifts: [9 * i; 2], gain: one(i + 1) + rest }
    });
    let start =
        counts.into_iter().zip(0..).map(|(count, index)| u128::from(count) * one(index)).sum();
    nimber(start, &Vec::from_iter(merges.chain(carries)), table())
}

fn nimber(at: u128, rules: &[Rule], table: &mut Table) -> u8 {
    if let Some(&known) = table.get(&at) {
        return known;
    }
    let mut options = 0u64;
    for &Rule { shifts: [low, high], gain } in rules {
        if at >> high & 511 > 0 && at >> low & 511 > u128::from(low == high) {
            options |= 1 << nimber(at + gain - (1 << low) - (1 << high), rules, table);
        }
    }
    table.insert(at, options.trailing_ones() as u8);
    options.trailing_ones() as u8
}
