//! Finding a cycle on the stack of a depth-first search, without marks in the table.

use std::fmt::Debug;

use crate::{Error, Result};

/// Fails with the cycle if `next`, about to go on `stack`, is found to be on it already.
///
/// Brent's method: a search that is caught in a cycle repeats itself, so it is enough to compare
/// with the frame at the last power of two. That costs one comparison a node.
#[inline]
pub(crate) fn check_acyclic<'a, F, N: Eq + Debug + 'a>(
    stack: &'a [F],
    next: &N,
    node: impl Fn(&'a F) -> &'a N,
) -> Result<()> {
    match stack.len().checked_ilog2() {
        Some(level) if node(&stack[(1 << level) - 1]) == next => {
            let start = stack.iter().rposition(|frame| node(frame) == next).unwrap_or(0);
            Err(Error::from_cycle(
                &mut stack[start..].iter().map(|frame| node(frame) as &dyn Debug),
            ))
        }
        _ => Ok(()),
    }
}
