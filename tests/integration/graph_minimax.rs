//! Games on graphs that are played for a goal or a score.

use std::collections::HashMap;
use std::time::Duration;

use grundy::catalog::{self, Query};
use grundy::graph::{Coloring, Domatic, Domination, Graph, PainterBuilder, SlowColoring};
use grundy::{Budget, Minimax, Player, Ruleset, Turn, TurnBased};
use proptest::prelude::*;

use crate::graphs::{any_graph, graph};
use crate::support::{check_vectors, seeded};

const PLAYERS: [Player; 2] = [Player::Max, Player::Min];

/// Plain minimax, which knows no symmetry, bound or dominated move.
struct Plain<R: TurnBased>(Minimax<R>, HashMap<R::Position, i64>);

impl<R: TurnBased> Plain<R> {
    fn value(&mut self, at: &R::Position) -> i64 {
        let sign = match (self.0.game().turn(at), self.1.get(at)) {
            (Turn::Over(value), _) | (_, Some(&value)) => return value,
            (turn, None) => turn.player().unwrap().sign(),
        };
        let moves = self.0.moves(at).unwrap();
        let value = sign * moves.iter().map(|mv| sign * self.after(at, mv)).max().unwrap();
        self.1.insert(at.clone(), value);
        value
    }

    fn after(&mut self, at: &R::Position, mv: &R::Move) -> i64 {
        let game = self.0.game();
        game.reward(at, mv) + self.value(&game.play(at, mv))
    }
}

/// Checks the value and a best line, and the bounds at every position that play can reach.
fn check<R: TurnBased + Clone>(game: R, start: fn(&R) -> R::Position) -> i64 {
    let (mut at, mut solver) = (start(&game), Minimax::new(game.clone()));
    let mut plain = Plain(Minimax::new(game.clone()), HashMap::new());
    let value = plain.value(&at);
    assert_eq!(solver.value(&at).unwrap(), value, "at {at:?}");
    for mv in solver.line(&at).unwrap() {
        assert_eq!(plain.after(&at, &mv), plain.value(&at), "{mv:?} at {at:?}");
        at = game.try_play(&at, &mv).unwrap();
    }
    for (at, &value) in &plain.1 {
        assert!(game.known_bounds(at).contains(&value), "at {at:?}");
        assert_eq!(solver.value(at).unwrap(), value, "at {at:?}");
    }
    value
}

fn variants(game: Coloring) -> impl Iterator<Item = Coloring> {
    let both = [game.clone(), game.with_skips()].into_iter();
    both.flat_map(|game| PLAYERS.map(|first| game.clone().with_first(first)))
}

fn agrees_with_search<R: TurnBased + Clone + std::fmt::Debug>(
    game: R,
    start: fn(&R) -> R::Position,
) {
    let [fast, plain] = [Minimax::new(game.clone()), Minimax::new(game.clone()).without_theorems()]
        .map(|mut solver| solver.value(&start(&game)).unwrap());
    assert_eq!(fast, plain, "{game:?}");
}

fn check_theorems(graph: &Graph) {
    for colors in 0..=5 {
        variants(Coloring::of_vertices(graph, colors))
            .chain(
                variants(Coloring::of_edges(graph, colors))
                    .filter(|_| graph.edge_count().unwrap() < 10),
            )
            .for_each(|game| agrees_with_search(game, Coloring::start));
    }
    for first in PLAYERS {
        agrees_with_search(Domination::new(graph).with_first(first), Domination::start);
        for game in (1..=3).filter_map(|colors| Domatic::new(graph, colors).ok()) {
            agrees_with_search(game.with_first(first), Domatic::start);
        }
    }
    let game = SlowColoring::new(graph);
    let plain = Minimax::new(game.clone()).without_theorems().value(&game.start()).unwrap();
    assert_eq!(game.cost(&Budget::new()).unwrap(), plain, "{graph:?}");
}

fn any_forest(most: usize) -> impl Strategy<Value = Graph> {
    prop::collection::vec(any::<prop::sample::Index>(), 1..=most).prop_map(|parents| {
        let edges = parents.iter().enumerate().map(|(v, parent)| (parent.index(v + 1), v));
        Graph::from_edges(parents.len(), edges.filter(|(u, v)| u != v)).unwrap()
    })
}

#[test]
fn vectors() {
    check_vectors("graph_minimax");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn coloring_agrees_with_plain_minimax(graph in any_graph(7), colors in 0..=4u64) {
        for game in variants(Coloring::of_vertices(&graph, colors)) {
            check(game, Coloring::start);
        }
    }

    #[test]
    fn domatic_agrees_with_plain_minimax(graph in any_graph(7), colors in 1..=3u64) {
        for game in PLAYERS.iter().filter_map(|&first| Some(Domatic::new(&graph, colors).ok()?.with_first(first))) {
            check(game, Domatic::start);
        }
    }

    #[test]
    fn domination_agrees_with_plain_minimax(graph in any_graph(13)) {
        let [staller, dominator] =
            PLAYERS.map(|first| check(Domination::new(&graph).with_first(first), Domination::start));
        assert!(staller.abs_diff(dominator) <= 1);
    }

    #[test]
    fn slow_coloring_agrees_with_plain_minimax(graph in any_graph(7)) {
        check(SlowColoring::new(&graph), SlowColoring::start);
    }

    #[test]
    fn painter_can_always_keep_her_counting_bound(
        (vertices, colors) in prop::sample::select(vec![(8, 3), (22, 4), (52, 5)]),
        picks in prop::collection::vec(any::<prop::sample::Index>(), 52),
    ) {
        let game = PainterBuilder::new(vertices, colors).unwrap();
        let (mut at, mut rules) = (game.start(), Minimax::new(game));
        for pick in &picks[..vertices] {
            let mut options = rules.moves(&at).unwrap().into_iter().map(|mv| game.play(&at, &mv));
            at = options.find(|next| game.known_bounds(next) == (1..=1)).unwrap();
            let replies = rules.moves(&at).unwrap();
            if !replies.is_empty() {
                at = game.play(&at, pick.get(&replies));
            }
        }
        assert_eq!(game.turn(&at), Turn::Over(1));
    }

    #[test]
    fn theorems_on_forests_agree_with_search(forest in any_forest(8)) {
        check_theorems(&forest);
    }
}

#[test]
fn theorems_on_named_graphs_agree_with_search() {
    let sized = ["empty", "complete", "path", "cycle", "star", "wheel"]
        .into_iter()
        .flat_map(|name| (0..=9).map(move |n| format!("{name}({n})")));
    let others = "grid(2,3) grid(3,3) hypercube(3) multipartite(2,2,3) multipartite(1,2,2) \
        complete-bipartite(3,3) level-tree(3,1) level-tree(1,2,1) level-tree(2,3) spider(1,2,2) \
        spider(3,3,2) chord-path(6,2) chord-path(6,3) linked(star(2),star(2),2) path(2)+cycle(4) path(3)+empty(1)";
    for name in sized.chain(others.split(' ').map(String::from)) {
        name.parse().iter().for_each(check_theorems);
    }
}

#[test]
fn painter_builder_agrees_with_plain_minimax() {
    for (vertices, colors) in (1..=5).flat_map(|n| (1..=4).map(move |k| (n, k))) {
        check(PainterBuilder::new(vertices, colors).unwrap(), PainterBuilder::start);
    }
    for vertices in 6..=9 {
        agrees_with_search(PainterBuilder::new(vertices, 3).unwrap(), PainterBuilder::start);
    }
}

#[test]
fn graphs_past_one_word_are_searched() {
    for ruleset in ["domination(staller)", "vertex-coloring(bob)", "domatic(bob)"] {
        let question = catalog::entries().find(|entry| ruleset.starts_with(entry.name()));
        let question = question.unwrap().questions().last().unwrap();
        let [first, last] = ["petersen+star(69)", "star(69)+petersen"]
            .map(|position| catalog::ask(ruleset, position, question).unwrap());
        assert_eq!(first, last, "{ruleset}");
    }
}

#[test]
fn closed_forms_need_no_edges() {
    for [ruleset, position, question, answer] in [
        ["slow-coloring", "complete(10000000000)", "score", "50000000005000000000"],
        ["slow-coloring", "path(1000000000000)+petersen", "score", "1500000000019"],
        ["vertex-coloring(alice)", "path(1000000000000)", "colors", "3"],
        ["edge-coloring(bob,skip)", "star(1000000000000)", "colors", "1000000000000"],
        ["domatic(bob)", "grid(1000000,1000000)", "number", "2"],
        ["painter-builder", "1000000000000", "winner(40)", "painter"],
    ] {
        assert_eq!(catalog::ask(ruleset, position, question).unwrap().as_str(), answer);
    }
}

#[test]
fn graphs_are_read_from_files() {
    let query = Query::new("slow-coloring", "score");
    let answers = query.ask_from(&b"Bw\nBg\npetersen\n"[..]).map(|it| it.unwrap().to_string());
    assert_eq!(Vec::from_iter(answers), ["6", "4", "19"]);
}

#[test]
fn a_position_of_another_graph_is_refused() {
    let start = Domination::new(&graph("path(9)")).start();
    assert!(Minimax::new(Domination::new(&graph("path(4)"))).value(&start).is_err());
}

#[test]
fn hopeless_searches_stop_with_the_budget() {
    let budget = Budget::new().time(Duration::from_millis(50));
    for [ruleset, position, question] in [
        ["slow-coloring", "grid(30,30)", "score"],
        ["domination(staller)", "grid(30,30)", "score"],
        ["vertex-coloring(alice)", "queens(12)", "colors"],
        ["painter-builder", "1000000", "winner(12)"],
    ] {
        let query = Query::new(ruleset, question).with_budget(budget.clone());
        assert!(query.ask(position).unwrap_err().is_budget(), "{ruleset}");
    }
}

#[test]
fn domination_can_start_with_vertices_dominated() {
    let game = Domination::new(&graph("path(5)")).with_first(Domination::STALLER);
    let at = game.start_with(&[0, 1, 2].into()).unwrap();
    assert_eq!(Minimax::new(game.clone()).value(&at).unwrap(), 2);
    assert!(game.start_with(&[5].into()).is_err());
}
