//! Candy Nim.

use super::{Answer, Entry};
use crate::heap::CandyNim;

pub(super) const ENTRIES: &[Entry] = &[Entry {
    signature: "candy-nim",
    summary: "Nim in which the players keep what they take",
    position: "heap sizes, as in 3 4 5",
    questions: &[&["score"]],
    answer: |request| request.minimax(CandyNim)?.value_to_mover(&request.heaps()?).map(Answer::of),
}];
