//! Games in which a move changes one heap.

use super::Entry;
use super::impartial::{IMPARTIAL, P_COUNTS};
use crate::heap::Nim;

const HEAPS: &str = "heap sizes, as in 3 4 5";

pub(super) const ENTRIES: &[Entry] = &[Entry {
    signature: "nim",
    summary: "take any number from one heap",
    position: HEAPS,
    questions: &[IMPARTIAL, P_COUNTS],
    answer: |request| request.on_heaps(Nim),
}];
