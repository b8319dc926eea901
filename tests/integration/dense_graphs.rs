//! The methods for dense graphs: the endgame of Node-Kayles, and symmetry in the opening alone.

use std::collections::HashMap;
use std::time::Duration;

use grundy::graph::{Graph, NodeKayles};
use grundy::{Budget, Convention, ErrorKind, Outcome, Solver};
use proptest::prelude::*;

use crate::support::seeded;

/// The nimber of Node-Kayles on the vertices that are `left`, by the textbook recursion.
fn plain(edges: &[Vec<bool>], left: Vec<u16>, known: &mut HashMap<Vec<u16>, u64>) -> u64 {
    if let Some(&nimber) = known.get(&left) {
        return nimber;
    }
    let mut seen = 0u64;
    for &v in &left {
        let spared = left.iter().filter(|&&u| u != v && !edges[v as usize][u as usize]);
        seen |= 1 << plain(edges, spared.copied().collect(), known);
    }
    known.insert(left, seen.trailing_ones().into());
    seen.trailing_ones().into()
}

fn check(n: usize, has_edge: impl Fn(usize, usize) -> bool) -> Graph {
    let row = |u: usize| (0..n).map(|v| u != v && has_edge(u.min(v), u.max(v))).collect();
    let edges: Vec<Vec<bool>> = (0..n).map(row).collect();
    let pairs = (0..n).flat_map(|v| (0..v).map(move |u| (u, v)));
    let graph = Graph::from_edges(n, pairs.filter(|&(u, v)| edges[u][v])).unwrap();
    let nimber = plain(&edges, (0..n as u16).collect(), &mut HashMap::new());
    let (solver, all) = (|| Solver::new(NodeKayles::new(&graph)), graph.vertices());
    assert_eq!(solver().nimber(&all).unwrap(), nimber, "{graph}");
    assert_eq!(solver().outcome(&all).unwrap(), Outcome::p_if(nimber == 0), "{graph}");
    graph
}

fn coins(count: usize, heads: f64) -> impl Strategy<Value = Vec<bool>> {
    prop::collection::vec(prop::bool::weighted(heads), count)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn one_word_agrees_with_plain_search(n in 7..27usize, edges in (0.15..0.6).prop_flat_map(|p| coins(26 * 26, p))) {
        check(n, |u, v| edges[26 * u + v]);
    }

    #[test]
    fn mirrors_of_circulants_agree_with_plain_search(n in 16..27usize, steps in coins(14, 0.35)) {
        check(n, |u, v| steps[(v - u).min(n - (v - u))]);
    }
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn several_words_agree_with_plain_search(edges in coins(10_007, 0.9)) {
        for n in [64, 65, 129, 256, 257] {
            check(n, |u, v| edges[(263 * u + v) % 10_007]);
        }
        // The hubs leave more than a word, so the search goes on in several.
        check(90, |u, v| if u < 4 { v % 9 == u } else { edges[90 * u + v] });
    }

    #[test]
    fn symmetry_in_the_opening_keeps_nimbers(n in 130..150usize, steps in coins(76, 0.88)) {
        // Vertices 0 and 1 leave half of a circulant.
        let graph = check(n + 2, |u, v| match u {
            0 | 1 => v % 2 == u,
            _ => steps[(v - u).min(n - (v - u))],
        });
        // Misère play has no endgame, so all of it goes through the table.
        let solver = || Solver::new(NodeKayles::new(&graph)).with_convention(Convention::Misere);
        let all = graph.vertices();
        prop_assert_eq!(solver().nimber(&all)?, solver().without_plan().nimber(&all)?);
    }
}

#[test]
fn queens_have_the_nimbers_of_oeis_a344227_on_any_number_of_threads() {
    for (n, nimber) in [(7, 2), (8, 3), (9, 1), (10, 0), (11, 1)] {
        for threads in [1, 0] {
            let graph = Graph::queens(n);
            let budget = Budget::new().threads(threads);
            let mut solver = Solver::new(NodeKayles::new(&graph)).with_budget(budget);
            assert_eq!(solver.nimber(&graph.vertices()).unwrap(), nimber);
        }
    }
}

#[test]
fn a_hopeless_dense_graph_runs_out_of_time() {
    let (graph, budget) = (Graph::queens(20), Budget::new().time(Duration::from_millis(50)));
    let mut solver = Solver::new(NodeKayles::new(&graph)).with_budget(budget);
    assert_eq!(solver.nimber(&graph.vertices()).unwrap_err().kind(), ErrorKind::OutOfTime);
}

/// Queens on a torus of odd side are won by one move and a mirror, and those of side 4k by a mirror alone.
#[test]
fn mirrors_settle_queens_on_a_torus() {
    let attack = |n: usize, u: usize, v: usize| {
        let [down, across] = [v / n + n - u / n, v % n + n - u % n].map(|it| it % n);
        down == 0 || across == 0 || down == across || down + across == n
    };
    for n in 4..=8 {
        check(n * n, |u, v| attack(n, u, v));
    }
    for (n, nimber) in [(19, 1), (20, 0)] {
        let pairs = (0..n * n).flat_map(|v| (0..v).map(move |u| (u, v)));
        let graph = Graph::from_edges(n * n, pairs.filter(|&(u, v)| attack(n, u, v))).unwrap();
        let mut solver =
            Solver::new(NodeKayles::new(&graph)).with_budget(Budget::new().steps(1 << 20));
        assert_eq!(solver.nimber(&graph.vertices()).unwrap(), nimber);
    }
}
