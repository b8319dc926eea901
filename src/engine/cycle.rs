//! Finding a cycle on the stack of a depth-first search, without marks in the table.

use std::fmt::Debug;

use crate::{Error, Result};

/// Fails with the cycle if the position that is about to go on `stack` is found to be on it already.
///
/// Brent's method: a search that is caught in a cycle repeats itself, so it is enough to compare
/// with the frame at the last power of two. That costs one comparison a position.
#[inline]
pub(crate) fn check_acyclic<'a, F>(
    stack: &'a [F],
    is_next: impl Fn(&'a F) -> bool,
    position: impl Fn(&'a F) -> &'a dyn Debug,
) -> Result<()> {
    match stack.len().checked_ilog2() {
        Some(level) if is_next(&stack[(1 << level) - 1]) => {
            Err(cycle(stack.len(), &|depth| is_next(&stack[depth]), &|depth| {
                position(&stack[depth])
            }))
        }
        _ => Ok(()),
    }
}

#[cold]
fn cycle<'a>(
    len: usize,
    is_next: &dyn Fn(usize) -> bool,
    position: &dyn Fn(usize) -> &'a dyn Debug,
) -> Error {
    let start = (0..len).rposition(is_next).unwrap_or(0);
    Error::from_cycle(&mut (start..len).map(position))
}
