//! The games with one count, by the joint law of the winners of all counts.
//!
//! A *row* has a bit for each count, and a law has a probability for each row. The game is played backwards,
//! and each round shortens the row by a bit. If Bob wins with the counts 0 and 3 of 0 to 3, then before his
//! last pick he wins with 0 and 2.

use crate::Result;
use crate::games::chance::law::NumberTable;
use crate::games::chance::number::Number;
use crate::plan::Meter;

/// A bit tells that Bob wins with that count of his.
pub(super) fn bob_counts<N: Number>(rounds: u32, sides: [N; 2], meter: &Meter) -> Result<N> {
    let mut law = independent(rounds + 1, &sides, meter)?;
    for _ in 0..rounds {
        law = either_neighbour(&law, meter)?;
        both_copies(&mut law, meter)?;
    }
    Ok(law[1].clone())
}

/// A bit tells that Alice wins with that count of hers.
pub(super) fn alice_counts<N: Number>(rounds: u32, [p, q]: [N; 2], meter: &Meter) -> Result<N> {
    let mut law = independent(rounds + 1, &[q, p], meter)?;
    for _ in 0..rounds {
        both_copies(&mut law, meter)?;
        law = either_neighbour(&law, meter)?;
    }
    Ok(law[0].clone())
}

/// The law of a row of independent bits, each set with the first of two chances.
pub(super) fn independent<N: Number>(
    bits: u32,
    [set, clear]: &[N; 2],
    meter: &Meter,
) -> Result<NumberTable<N>> {
    let by_count: Vec<_> = (0..=bits)
        .map(|ones| set.power(ones.into()) * &clear.power((bits - ones).into()))
        .collect();
    let mut law = NumberTable::zeros(1 << bits, &by_count[0], meter)?;
    for (row, chance) in law.iter_mut().enumerate() {
        chance.clone_from(&by_count[row.count_ones() as usize]);
    }
    Ok(law)
}

/// The player who is counted moves, and so needs only one of two neighbouring bits.
pub(super) fn either_neighbour<N: Number>(law: &[N], meter: &Meter) -> Result<NumberTable<N>> {
    let len = law.len() / 2;
    let mut next = NumberTable::zeros(len as u64, &law[0], meter)?;
    for (row, chance) in law.iter().enumerate() {
        meter.tick(1)?;
        next[(row | row >> 1) % len] += chance;
    }
    Ok(next)
}

/// The other player chooses between two independent rows. A set of bits is in both with the square
/// of the chance that it is in one.
fn both_copies<N: Number>(law: &mut [N], meter: &Meter) -> Result<()> {
    if let [chance] = law {
        *chance = chance.clone().squared();
        return meter.tick(chance.bytes() / 16);
    }
    let (clear, set) = law.split_at_mut(law.len() / 2);
    clear.iter_mut().zip(&*set).for_each(|(either, set)| *either += set);
    both_copies(clear, meter)?;
    both_copies(set, meter)?;
    clear.iter_mut().zip(&*set).for_each(|(either, set)| *either = either.clone() - set);
    Ok(())
}
