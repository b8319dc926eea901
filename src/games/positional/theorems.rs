//! What is known about a whole board without search.

use std::collections::{HashMap, HashSet};

use num_rational::BigRational;

use super::claims::Seat;
use super::{Bias, Hypergraph, PositionalRules, avoidance, unbounded, waiter};
use crate::games::positional::hypergraph::Shape;
use crate::plan::Meter;
use crate::structures::{Adjacency, Family, Graph};
use crate::{Citation, Result};

const RAMSEY: Citation = Citation::new(
    "Maker builds any graph on a large board, by Ramsey's theorem and strategy stealing",
    "Beck, Combinatorial Games: Tic-Tac-Toe Theory (2008)",
);
const K4: Citation = Citation::new(
    "The first player builds K4 on the infinite complete graph",
    "Bowler and Gut, preprint arXiv:2309.02132",
);
pub(super) const POTENTIAL: Citation = Citation::new(
    "Breaker wins if the potential is low, and so do Avoider and Client",
    "Erdős and Selfridge, JCTA 14 (1973); with a bias, Beck (2008)",
);
const HAMILTON: Citation = Citation::new(
    "Maker builds a Hamiltonian cycle from 8 vertices on, and a Hamiltonian path from 5",
    "Stojaković and Trkulja, arXiv:1708.07579, by computer search up to 9 vertices",
);
const LEHMAN: Citation = Citation::new(
    "Moving second, Maker gets a spanning tree just if there are two disjoint ones",
    "Lehman's theorem; for the strong game, our own argument",
);
pub(super) const STEALING: Citation = Citation::new(
    "In a strong game the second player never wins, and the first only where Maker would",
    "strategy stealing, as in Beck (2008)",
);
pub(super) const ELEMENTARY: Citation =
    Citation::ours("Bounds on positional games from counting turns, threats, pairings and mirrors");

/// Whether Max wins, if a theorem says.
pub(super) fn max_wins(
    rules: PositionalRules,
    board: &Hypergraph,
    meter: &Meter,
) -> Result<Option<bool>> {
    if !meter.uses_theorems() {
        return Ok(None);
    }
    if let Shape::Omega { pattern } = board.shape()
        && unbounded::allows(rules)
    {
        let is_k4 =
            pattern.edge_count()? == 6 && unbounded::pattern(pattern).is_ok_and(|p| p.order() == 4);
        return Ok(match rules {
            PositionalRules::MakerMaker => K4.may_give(is_k4.then_some(true)),
            _ => Some(RAMSEY.gives(true)),
        });
    }
    let (elements, bias) = (board.element_count()?, rules.bias());
    let share = match rules {
        PositionalRules::Avoidance => {
            return Ok(avoidance::first_player_wins(board).then_some(true));
        }
        PositionalRules::WaiterClient(q) if waiter::waiter_wins(q, board) => return Ok(Some(true)),
        PositionalRules::WaiterClient(q) => elements / q.saturating_add(1),
        PositionalRules::ClientWaiter(_) => elements,
        _ => bias.shares(bias.first, bias.claims[bias.first as usize], elements)[0],
    };
    if share < board.size_bound() {
        return Ok(Some(ELEMENTARY.gives(false)));
    }
    if let Some(wins) = lehman(rules, board, meter)? {
        return Ok(Some(wins));
    }
    if matches!(rules, PositionalRules::MakerBreaker(Bias { claims: [_, 1], .. }))
        && is_hamilton_win(board)
    {
        return Ok(Some(HAMILTON.gives(true)));
    }
    Ok(has_low_potential(rules, board, meter)?.then(|| POTENTIAL.gives(false)))
}

/// The criteria of Erdős and Selfridge, and their like for Avoider and Client.
fn has_low_potential(rules: PositionalRules, board: &Hypergraph, meter: &Meter) -> Result<bool> {
    let (bias, moves_ahead) = match rules {
        PositionalRules::MakerBreaker(Bias { claims: [1, b], first }) => (b, first == Seat::Owner),
        PositionalRules::MakerMaker
        | PositionalRules::AvoiderEnforcer(Bias { claims: [1, 1], .. }) => (1, true),
        PositionalRules::WaiterClient(q) => (q, false),
        _ => return Ok(false),
    };
    let growth = if moves_ahead { bias as u128 + 1 } else { 1 };
    Ok(board.potential_bound(bias, meter)? < BigRational::new(1.into(), growth.into()))
}

/// Stojaković and Trkulja, arXiv:1708.07579: whoever starts, Maker builds a Hamiltonian cycle of a
/// complete graph from 8 vertices on, and a Hamiltonian path from 5.
fn is_hamilton_win(board: &Hypergraph) -> bool {
    let (Shape::Copies { pattern, .. }, Some(order)) = (board.shape(), board.complete_order())
    else {
        return false;
    };
    matches!(*pattern.family(), Family::Cycle(n @ 8..) | Family::Path(n @ 5..) if n == order as u64)
}

/// Whether Max wins a fair game for a spanning tree. If so, he wastes no move.
///
/// Lehman: moving second, Maker needs two disjoint spanning trees. The first move is worth one
/// edge of them. No second player can finish a tree sooner, so the strong game goes the same way.
pub(super) fn lehman(
    rules: PositionalRules,
    board: &Hypergraph,
    meter: &Meter,
) -> Result<Option<bool>> {
    let (
        Shape::Connected { connectivity: 1, host },
        PositionalRules::MakerBreaker(_) | PositionalRules::MakerMaker,
    ) = (board.shape(), rules)
    else {
        return Ok(None);
    };
    let (order, Bias { claims, first }) = (host.vertex_count()?, rules.bias());
    if claims != [1, 1] || order < 2 || !meter.uses_theorems() {
        return Ok(None);
    }
    LEHMAN.cite();
    let needed = (order - 1).saturating_mul(2) - usize::from(first == Seat::Owner);
    Ok(Some(match board.complete_order() {
        _ if host.edge_count()? < needed => false,
        Some(_) => true,
        None => two_forest_size(host, meter)? >= needed,
    }))
}

/// The most edges in two disjoint forests, by the pebble game.
///
/// Each vertex has two pebbles, and spends one on each edge that points away from it. An edge
/// fits if three can be gathered at its ends.
fn two_forest_size(graph: &Graph, meter: &Meter) -> Result<usize> {
    let graph: &Adjacency = graph.adjacency()?;
    let mut charge = meter.charge();
    charge.set(128 * graph.len() as u64, "the two forests")?;
    let mut heads = vec![Vec::new(); graph.len()];
    for (u, v) in graph.edges() {
        while heads[u].len() + heads[v].len() > 1 && fetch_pebble(&mut heads, [u, v], meter)? {}
        match (heads[u].len(), heads[v].len()) {
            (0, 0 | 1) => heads[u].push(v),
            (1, 0) => heads[v].push(u),
            _ => {}
        }
    }
    Ok(heads.iter().map(Vec::len).sum())
}

/// Turns round a path from one of the ends to another vertex that has a pebble, if there is one.
fn fetch_pebble(heads: &mut [Vec<usize>], ends: [usize; 2], meter: &Meter) -> Result<bool> {
    let mut reached_from = HashMap::from(ends.map(|end| (end, end)));
    let mut queue = std::collections::VecDeque::from(ends);
    while let Some(mut vertex) = queue.pop_front() {
        meter.tick(1)?;
        if heads[vertex].len() < 2 && !ends.contains(&vertex) {
            while !ends.contains(&vertex) {
                let tail = reached_from[&vertex];
                heads[tail].retain(|&head| head != vertex);
                heads[vertex].push(tail);
                vertex = tail;
            }
            return Ok(true);
        }
        for &head in &heads[vertex] {
            reached_from.entry(head).or_insert_with(|| {
                queue.push_back(head);
                vertex
            });
        }
    }
    Ok(false)
}

/// Looks greedily for disjoint pairs with one inside every set. It may miss them.
pub(super) fn finds_pairing(sets: &[Vec<usize>], meter: &Meter) -> Result<bool> {
    const MAX_INCIDENCES: usize = 4096;
    if sets.iter().map(Vec::len).sum::<usize>() > MAX_INCIDENCES {
        return Ok(false);
    }
    let mut open = sets.to_vec();
    while let Some(tightest) = open.iter().min_by_key(|set| set.len()) {
        meter.check()?;
        let through = |x: &usize| -> HashSet<_> {
            (0..open.len()).filter(|&at| open[at].binary_search(x).is_ok()).collect()
        };
        let members: Vec<_> = tightest.iter().take(32).map(|x| (*x, through(x))).collect();
        let pairs = members
            .iter()
            .enumerate()
            .flat_map(|(at, x)| members[..at].iter().map(move |y| (x, y)));
        // The best pair takes an element from the fewest sets that it does not settle.
        let best = pairs.min_by_key(|(x, y)| x.1.symmetric_difference(&y.1).count());
        let Some((&(x, _), &(y, _))) = best else { return Ok(false) };
        open.retain(|set| !(set.contains(&x) && set.contains(&y)));
        open.iter_mut().for_each(|set| set.retain(|&element| element != x && element != y));
    }
    Ok(true)
}
