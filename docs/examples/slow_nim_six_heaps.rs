//! The six-heap rule of Exact Slow 2-Nim, checked against search, and where it stops at seven heaps.
//!
//! Chikin, Gurvich, Knop, Paterson and Vyalyi, "More about exact slow k-Nim" (arXiv:2102.03528).
//!
//! ```text
//! cargo run --release --example slow_nim_six_heaps -- [LARGEST_HEAP]
//! ```

use std::collections::BTreeMap;

use grundy::heap::{ExactSlowNim, Heaps};
use grundy::{Impartial, Outcome, Solver};

fn sizes(at: &Heaps) -> &[u64] {
    at.as_words().expect("these heaps are small")
}

fn total(at: &Heaps) -> u64 {
    sizes(at).iter().sum()
}

/// Whether the others can use up the largest heap. If not, its excess plays no part.
fn is_balanced(at: &Heaps) -> bool {
    sizes(at).iter().all(|size| 2 * size <= total(at))
}

fn parities(at: &Heaps) -> String {
    sizes(at).iter().map(|size| (size % 2).to_string()).collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let largest = std::env::args().nth(1).map_or(Ok(22), |text| text.parse())?;
    let game = ExactSlowNim::new(2)?;
    let mut search = Solver::new(game.clone()).without_theorems();

    let rule = |at: &Heaps| game.known_outcome(at) == Some(Outcome::P);
    println!("The six-heap rule {}.", search.test_outcomes(Heaps::sorted_rows(6, largest), rule)?);

    let mut classes = BTreeMap::new();
    for at in search.p_positions(Heaps::sorted_rows(6, largest).filter(is_balanced))? {
        *classes.entry((total(&at) % 4, parities(&at))).or_insert(0) += 1;
    }
    println!("\ntotal mod 4  parities  balanced P-positions");
    for ((residue, word), count) in classes {
        println!("{residue:11}  {word:8}  {count}");
    }

    // With six heaps and an even total, the parities alone decide. Guess the same for seven.
    let even = Heaps::sorted_rows(7, 9).filter(|at| is_balanced(at) && total(at).is_multiple_of(2));
    let words = ["0000000", "0001111", "0110011", "0111100"];
    let finding = search.test_outcomes(even, |at| words.contains(&parities(at).as_str()))?;
    println!("\nFor seven heaps, the same parities after an even heap: the guess {finding}.");
    Ok(())
}
