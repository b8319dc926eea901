//! Impartial games on graphs, and Cram.

use std::time::Duration;

use grundy::Convention::{Misere, Normal};
use grundy::board::{Cram, Domino, Grid};
use grundy::graph::{
    ArcKayles, ConvexSet, Graph, GraphChomp, NodeKayles, NormalDomination, VertexSet,
};
use grundy::{Budget, ErrorKind, Impartial, Nimber, Ruleset, Solver, catalog};
use proptest::prelude::*;

use crate::graphs::{any_graph, graph, with_relabelling};
use crate::support::{check_against_brute_force, check_vectors, seeded};

fn nimber<R: Impartial>(game: R, start: fn(&R) -> R::Position, uses_theorems: bool) -> Nimber {
    let (start, solver) = (start(&game), Solver::new(game));
    let mut solver = if uses_theorems { solver } else { solver.without_theorems() };
    solver.nimber(&start).unwrap()
}

fn kayles(graph: &Graph) -> Nimber {
    nimber(NodeKayles::new(graph), NodeKayles::start, true)
}

fn arc_kayles(graph: &Graph) -> Nimber {
    nimber(ArcKayles::new(graph), ArcKayles::start, true)
}

/// Each game's nimber, where the graph is small enough for plain search.
fn nimbers(graph: &Graph, theorems: bool) -> [Option<Nimber>; 5] {
    let (n, edges) = (graph.vertex_count().unwrap(), graph.edge_count().unwrap());
    [
        Some(nimber(NodeKayles::new(graph), NodeKayles::start, theorems)),
        (n <= 20).then(|| nimber(ArcKayles::new(graph), ArcKayles::start, theorems)),
        (edges <= 15).then(|| nimber(GraphChomp::new(graph), GraphChomp::start, theorems)),
        ConvexSet::new(graph).ok().map(|game| nimber(game, ConvexSet::start, theorems)),
        (n <= 20).then(|| nimber(NormalDomination::new(graph), NormalDomination::start, theorems)),
    ]
}

fn check_both_conventions<R: Impartial + Clone>(game: R, start: fn(&R) -> R::Position) {
    for convention in [Normal, Misere] {
        check_against_brute_force(&game, convention, [start(&game)]);
    }
    let mut solvers = [Solver::new(game.clone()), Solver::new(game.clone()).without_plan()];
    let [fast, plain] = solvers.each_mut().map(|solver| solver.remoteness(&start(&game)).unwrap());
    assert_eq!(fast, plain);
}

fn any_forest(sizes: std::ops::Range<usize>) -> impl Strategy<Value = Graph> {
    (prop::collection::vec(any::<usize>(), sizes), 1..6usize).prop_map(|(draws, reach)| {
        let parent = |v: usize| (v - 1).saturating_sub(draws[v] % reach);
        let edges = (1..draws.len()).filter(|&v| draws[v] % 37 > 0).map(|v| (parent(v), v));
        Graph::from_edges(draws.len(), edges).unwrap()
    })
}

fn any_board(rows: usize, columns: usize, blocked: f64) -> impl Strategy<Value = Grid> {
    prop::collection::vec(prop::bool::weighted(blocked), rows * columns).prop_map(move |bits| {
        let cells = (0..bits.len()).filter(|&v| bits[v]).map(|v| (v / columns, v % columns));
        Grid::new(rows, columns).with_blocked(cells)
    })
}

#[test]
fn published_and_computed_values() {
    check_vectors("graph_impartial");
}

#[test]
fn closed_forms_agree_with_search() {
    let mut names = Vec::from_iter(["petersen", "linked(cycle(4),star(2),3)"].map(String::from));
    for n in 0..=13 {
        let families = ["empty", "complete", "path", "cycle", "star", "wheel"];
        names.extend(families.map(|family| format!("{family}({n})")));
        names.extend([format!("grid(2,{n})"), format!("chord-path({n},3)")]);
    }
    for (a, b) in (0..=5).flat_map(|a| (0..=6).map(move |b| (a, b))) {
        let families = ["grid", "complete-bipartite", "level-tree", "kneser", "johnson"];
        names.extend(families.map(|family| format!("{family}({b},{a})")));
        names.push(format!("generalized-petersen({},{a})", b + 3));
        names.push(format!("multipartite({a},1,{b})+spider({a},{b},2)"));
        names.push(format!("kneser(5,{a},{b})+hypercube({})", b % 5));
    }
    for graph in names.iter().filter_map(|name| name.parse::<Graph>().ok()) {
        assert_eq!(nimbers(&graph, true), nimbers(&graph, false), "{graph}");
    }
}

#[test]
fn long_sequences_agree_with_search() {
    let names = ["level-tree(50,3)", "level-tree(61,4)", "chord-path(181,3)", "spider(2,3,201)"];
    let linked = [("star(2)", "cycle(5)"), ("path(2)+path(3)", "complete(3)"), ("petersen", "@")];
    let linked =
        linked.iter().flat_map(|(g, h)| (16..22).map(move |k| format!("linked({g},{h},{k})")));
    for graph in names.map(String::from).into_iter().chain(linked).map(|name| graph(&name)) {
        let unnamed = graph.induced(&graph.vertices()).unwrap();
        assert_eq!(kayles(&graph), kayles(&unnamed), "{graph}");
    }
}

#[test]
fn there_is_no_cliff_at_one_or_two_words() {
    for n in [63, 64, 65, 127, 128, 129, 150] {
        let cycle = Graph::cycle(n).unwrap();
        assert_eq!(nimber(NodeKayles::new(&cycle), NodeKayles::start, false), kayles(&cycle));
        let convex = |theorems| nimber(ConvexSet::new(&cycle).unwrap(), ConvexSet::start, theorems);
        assert_eq!(convex(false), convex(true));
    }
}

#[test]
fn a_small_table_forgets_and_still_answers() {
    let game = NodeKayles::new(&Graph::grid(6, 7));
    let mut solver = Solver::new(game.clone()).with_budget(Budget::new().memory(400_000));
    assert_eq!(solver.nimber(&game.start()).unwrap(), kayles(&Graph::grid(6, 7)));
}

#[test]
fn threads_and_pruning_do_not_change_a_long_search() {
    let board = Grid::new(5, 6).with_blocked([(0, 0)]);
    let solver = |threads| Solver::new(Cram).with_budget(Budget::new().threads(threads));
    let plain = solver(1).without_theorems().nimber(&board).unwrap();
    assert_eq!(
        [1, 2].map(|threads| solver(threads).nimber(&board).unwrap()),
        [plain.clone(), plain]
    );
}

#[test]
fn hopeless_questions_end_with_the_budget() {
    let budget = Budget::new().time(Duration::from_millis(20));
    for (ruleset, position) in [
        ("node-kayles", "grid(31,33)"),
        ("node-kayles", "full-tree(2,12)"),
        ("node-kayles", "linked(grid(9,9),grid(9,9),100000)"),
        ("graph-chomp", "queens(7)"),
        ("cram", "9x11"),
    ] {
        let query = catalog::Query::new(ruleset, "nimber").with_budget(budget.clone());
        assert_eq!(query.ask(position).unwrap_err().kind(), ErrorKind::OutOfTime, "{position}");
    }
}

#[test]
fn foreign_positions_and_illegal_moves_are_refused() {
    let path = Graph::path(5);
    let kayles = NodeKayles::new(&path);
    assert!(Solver::new(kayles.clone()).nimber(&VertexSet::from([5])).is_err());
    assert!(kayles.try_play(&VertexSet::from([1]), &0).is_err());
    assert!(ArcKayles::new(&path).try_play(&path.vertices(), &(0, 2)).is_err());
    assert!(ConvexSet::new(&path).unwrap().check(&VertexSet::from([1, 2, 3])).is_err());
    assert!(Cram.try_play(&Grid::new(2, 2), &Domino::vertical(1, 1)).is_err());
    let error = catalog::ask("node-kayles", "queens(100000)", "nimber").unwrap_err();
    assert!(error.to_string().contains("too large"), "{error}");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn small_graphs_agree_with_brute_force(graph in prop_oneof![any_graph(10), any_forest(1..14)]) {
        check_both_conventions(NodeKayles::new(&graph), NodeKayles::start);
        check_both_conventions(ArcKayles::new(&graph), ArcKayles::start);
        check_both_conventions(NormalDomination::new(&graph), NormalDomination::start);
        if let Ok(game) = ConvexSet::new(&graph) {
            check_both_conventions(game, ConvexSet::start);
        }
    }

    #[test]
    fn graph_chomp_agrees_with_brute_force(graph in any_graph(5)) {
        check_both_conventions(GraphChomp::new(&graph), GraphChomp::start);
    }

    #[test]
    fn relabelling_keeps_every_nimber((first, second) in with_relabelling(any_graph(14))) {
        assert_eq!(nimbers(&first, true), nimbers(&second, true));
    }

    #[test]
    fn arc_kayles_on_a_forest_is_node_kayles_on_its_line_graph(forest in any_forest(33..42)) {
        assert_eq!(arc_kayles(&forest), kayles(&forest.line_graph()?));
    }

    #[test]
    fn small_boards_agree_with_brute_force(
        board in prop_oneof![any_board(4, 4, 0.1), any_board(2, 11, 0.25), any_board(3, 3, 0.2)],
    ) {
        for convention in [Normal, Misere] {
            check_against_brute_force(&Cram, convention, [board.clone()]);
        }
    }

    #[test]
    fn bitboards_agree_with_bit_sets(
        board in prop_oneof![any_board(5, 6, 0.15), any_board(3, 11, 0.15), any_board(9, 4, 0.2)],
    ) {
        let grid = Graph::grid(board.rows() as u64, board.columns() as u64);
        let free = board.free_cells().map(|at| at.row() * board.columns() + at.column()).collect();
        let unnamed = grid.induced(&free)?;
        assert_eq!(Solver::new(Cram).nimber(&board)?, arc_kayles(&unnamed));
        assert_eq!(Solver::new(NodeKayles::new(&grid)).nimber(&free)?, kayles(&unnamed));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_loop_is_a_move_of_arc_kayles(edges in proptest::collection::vec((0..7usize, 0..7usize), 0..12)) {
        let graph = grundy::graph::GraphRecord::from_edges(7, edges.clone()).unwrap().to_graph().unwrap();
        assert_eq!(graph.to_string().parse::<Graph>().unwrap(), graph);
        let game = ArcKayles::new(&graph);
        let moves = Solver::new(game.clone()).moves(&game.start()).unwrap();
        assert!(edges.iter().all(|&(u, v)| moves.contains(&(u.min(v), u.max(v)))));
        for convention in [Normal, Misere] {
            check_against_brute_force(&game, convention, [game.start(), game.start().without([2])]);
        }
    }
}

#[test]
fn every_question_refuses_a_board_with_a_blocked_cell_outside_it() {
    use grundy::board::{Domineering, PlacementKind};

    let board = Grid::new(3, 4).with_blocked([(0, 0), (3, 4)]).with_blocked([(1, 1)]);
    let errors = [
        Solver::new(Cram).nimber(&board).unwrap_err(),
        Solver::new(Cram).winning_move(&board).unwrap_err(),
        Solver::new(Cram).genus(&board).unwrap_err(),
        grundy::PartizanSolver::new(Domineering).outcome(&board).unwrap_err(),
        grundy::GameGraph::new(&Cram, &board, &Budget::new()).unwrap_err(),
        Domineering.placement_count(&board, PlacementKind::All, &Budget::new()).unwrap_err(),
        Domineering.placement_polynomial(&board, PlacementKind::All, &Budget::new()).unwrap_err(),
    ];
    for error in errors {
        assert!(
            error.to_string().contains("(3, 4) is blocked, but is not a cell of 3x4"),
            "{error}"
        );
    }
    assert!(board.to_string().parse::<Grid>().is_err());
}
