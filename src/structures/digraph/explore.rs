//! Listing the positions that play can reach.

use std::hash::Hash;

use super::{Arcs, Attractor, WHAT};
use crate::Result;
use crate::budget::{Meter, MeteredMap, MeteredVec};

/// Positions, numbered from 0 for the start, and their distinct options.
pub(crate) struct Explored<P> {
    pub vertices: MeteredMap<P, u32>,
    pub positions: MeteredVec<P>,
    pub options: Arcs,
}

/// `list_options` passes each option of a position to its second argument.
pub(crate) fn explore<P: Clone + Eq + Hash>(
    start: P,
    mut list_options: impl FnMut(&P, &mut dyn FnMut(P) -> Result<()>) -> Result<()>,
    heap_bytes: impl Fn(&P) -> usize,
    meter: &Meter,
) -> Result<Explored<P>> {
    let (mut vertices, mut positions) = (MeteredMap::new(meter), MeteredVec::new(meter, WHAT));
    let mut number = |at: P, positions: &mut MeteredVec<P>| {
        meter.tick(1)?;
        if let Some(&vertex) = vertices.get(&at) {
            return Ok(vertex as usize);
        }
        let vertex = positions.len();
        Attractor::check_size(vertex as u64 + 1)?;
        vertices.insert(at.clone(), vertex as u32, 2 * heap_bytes(&at))?;
        positions.push(at).map(|()| vertex)
    };
    number(start, &mut positions)?;
    let (mut options, mut list) = (Arcs::new(meter)?, Vec::new());
    while let Some(at) = positions.get(options.len()).cloned() {
        list_options(&at, &mut |option| number(option, &mut positions).map(|to| list.push(to)))?;
        list.sort_unstable();
        list.dedup();
        options.push(list.drain(..))?;
    }
    Ok(Explored { vertices, positions, options })
}
