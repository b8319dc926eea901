//! Symmetries of data about players, as those of a coloured graph whose first vertices they are.

use super::{Multiset, ranks};
use crate::plan::Meter;
use crate::structures::{Automorphisms, Graph, Labelling};
use crate::{Error, Result};

const MOST_VERTICES: usize = 1 << 14;

pub(super) fn of_graph(standings: &[u32], graph: &Graph, meter: &Meter) -> Result<Automorphisms> {
    search(standings, [].into_iter(), graph.adjacency_within(meter)?.edges(), meter)
}

pub(super) fn of_coalitions(
    standings: &[u32],
    tally: &Multiset,
    meter: &Meter,
) -> Result<Automorphisms> {
    let sets = tally.keys().zip(standings.len()..);
    let edges = sets.flat_map(|(set, vertex)| set.iter().map(move |&player| (player, vertex)));
    search(standings, tally.values().copied(), edges, meter)
}

/// Each binary digit of the entries is a layer, with a row vertex and a column vertex a player.
pub(super) fn of_matrix(
    standings: &[u32],
    entries: &[u32],
    meter: &Meter,
) -> Result<Automorphisms> {
    let n = standings.len();
    let digits = entries.iter().max().map_or(0, |most| u32::BITS - most.leading_zeros()) as usize;
    let copies = (n..n + 2 * digits * n).map(|vertex| (vertex % n, vertex));
    let layers = (0..digits).flat_map(|digit| {
        let ones = (0..n * n).filter(move |&cell| entries[cell] >> digit & 1 == 1);
        ones.map(move |cell| ((2 * digit + 1) * n + cell / n, (2 * digit + 2) * n + cell % n))
    });
    let kinds = (0..2 * digits * n).map(|vertex| (vertex / n) as u32);
    search(standings, kinds, copies.chain(layers), meter)
}

/// The vertices after the players have these `kinds`, and are fixed when all the players are.
fn search(
    standings: &[u32],
    kinds: impl Iterator<Item = u32>,
    edges: impl Iterator<Item = (usize, usize)>,
    meter: &Meter,
) -> Result<Automorphisms> {
    let players = standings.len();
    let colors = ranks(standings.iter().map(|&standing| Ok(standing)).chain(kinds.map(Err)));
    check_count(players, Labelling::MAX_VERTICES, "players")?;
    check_count(colors.len(), MOST_VERTICES, "vertices to encode the data")?;
    let mut charge = meter.charge();
    // A few bit matrices, and up to one generator for each player, in both of its forms.
    let bytes = colors.len().pow(2) / 2 + players * (4 * colors.len() + 8 * players);
    charge.set(bytes as u64, "the search for symmetries")?;
    let labelling = Labelling::metered(&colors, edges, meter)?;
    let on_players = |image: &Vec<u32>| image[..players].iter().map(|&to| to as usize).collect();
    let generators = labelling.generators.iter().map(on_players).collect();
    Ok(Automorphisms::new(players, generators, labelling.group_order()))
}

pub(super) fn check_count(found: usize, most: usize, what: &str) -> Result<()> {
    if found <= most {
        return Ok(());
    }
    Err(Error::invalid_input(format!(
        "symmetries are found with at most {most} {what}, not {found}"
    )))
}
