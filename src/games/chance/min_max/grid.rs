//! The game with two counts, by feeding in its grid of labels one row at a time.
//!
//! A row holds the winners for one count of Alice, with a bit for each count of Bob. Her move joins two
//! neighbouring rows, so a winner depends on earlier rows only through the latest one of each round. Those
//! are the state, whose law is carried from row to row.

use hashbrown::HashMap;

use super::row::{either_neighbour, independent};
use crate::Result;
use crate::games::chance::law::TABLE;
use crate::games::chance::number::Number;
use crate::plan::Meter;

pub(super) fn both_count<N: Number>(rounds: u32, sides: [N; 2], meter: &Meter) -> Result<N> {
    if rounds == 0 {
        return Ok(sides[0].clone());
    }
    let rows = either_neighbour(&independent(rounds + 1, &sides, meter)?, meter)?;
    let rows: Vec<_> = (0..).zip(rows.iter()).filter(|(_, chance)| !chance.is_zero()).collect();
    // Rows of zeros stand for those before the first, and cannot reach the final bit.
    let mut law = HashMap::from([(0, N::one())]);
    let mut _charge = meter.charge();
    for alice_count in 0..=rounds {
        let (mut next, mut charge) = (HashMap::new(), meter.charge());
        for (&state, chance) in &law {
            meter.tick(rows.len() as u64)?;
            for &(row, share) in &rows {
                let (state, bob_wins) = feed(state, row, rounds);
                let key = if alice_count == rounds { bob_wins.into() } else { state };
                let (known, term) = (next.len(), chance.clone() * share);
                *next.entry(key).or_insert_with(N::zero) += &term;
                charge.add(
                    (next.len() - known) * (term.bytes() as usize + 3 * size_of::<(u64, N)>()),
                    TABLE,
                )?;
            }
        }
        (law, _charge) = (next, charge);
    }
    Ok(law.remove(&1).unwrap_or_else(N::zero))
}

/// The state holds, for each round from the last, the latest row of winners with Bob to move.
/// Alice's move takes the bits that a new row shares with it, and Bob's move before that takes
/// either of two neighbours.
fn feed(state: u64, mut row: u64, rounds: u32) -> (u64, bool) {
    let (mut next, mut shift, mut shared) = (0, 0, 0);
    for width in (1..=rounds).rev() {
        next |= row << shift;
        shared = row & state >> shift;
        row = (shared | shared >> 1) & ((1 << (width - 1)) - 1);
        shift += width;
    }
    (next, shared == 1)
}
