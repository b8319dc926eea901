//! Games on graphs, Cram, and lists of graphs.

use criterion::Criterion;
use grundy::catalog::Query;
use grundy::graph::{Graph, NodeKayles};
use grundy::{Budget, Solver};

const QUESTIONS: [[&str; 3]; 16] = [
    ["cram", "5x8", "nimber"],
    ["cram", "3x13", "nimber"],
    ["node-kayles", "grid(7,7)", "nimber"],
    ["node-kayles", "queens(11)", "nimber"],
    ["node-kayles", "level-tree(10,10,10)", "nimber"],
    ["node-kayles", "linked(star(2),star(2),n)", "period"],
    ["arc-kayles", "spider(5,9,400)", "nimber"],
    ["graph-chomp", "johnson(5,2)", "nimber"],
    ["convex-set", "grid(20,21)", "nimber"],
    ["normal-domination", "grid(5,6)", "nimber"],
    ["vertex-coloring(alice)", "grid(4,4)", "colors"],
    ["edge-coloring(alice)", "complete(6)", "colors"],
    ["domatic(alice)", "hypercube(4)", "number"],
    ["domination(dominator)", "grid(5,6)", "score"],
    ["slow-coloring", "complete-bipartite(20,20)", "score"],
    ["painter-builder", "22", "colors"],
];

pub fn benches(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("graph");
    group.sample_size(10);
    for [ruleset, position, question] in QUESTIONS {
        let query = Query::new(ruleset, question).with_budget(Budget::new().threads(1));
        group.bench_function(format!("{ruleset} {position} {question}"), |bencher| {
            bencher.iter(|| query.ask(position).unwrap());
        });
    }
    let game = NodeKayles::new(&Graph::grid(8, 8));
    for threads in [1, 2] {
        let budget = Budget::new().threads(threads);
        let solver = || Solver::new(game.clone()).with_budget(budget.clone()).without_theorems();
        group.bench_function(
            format!("node-kayles grid(8,8) by search, {threads} threads"),
            |bencher| {
                bencher.iter(|| solver().nimber(&game.start()).unwrap());
            },
        );
    }
    let (list, query) = (labelled_graphs(6), Query::new("node-kayles", "nimber"));
    group.bench_function("node-kayles on 32768 lines of graph6", |bencher| {
        bencher.iter(|| query.ask_from(list.as_bytes()).map(Result::unwrap).last());
    });
    group.finish();
}

/// Every graph on `0..n`, one to a line.
fn labelled_graphs(n: u64) -> String {
    let pairs: Vec<_> = Graph::complete(n).edges().unwrap().collect();
    let line = |chosen: usize| {
        let edges = (0..pairs.len()).filter(|bit| chosen >> bit & 1 == 1).map(|bit| pairs[bit]);
        Graph::from_edges(n as usize, edges).unwrap().to_graph6().unwrap() + "\n"
    };
    (0..1 << pairs.len()).map(line).collect()
}
