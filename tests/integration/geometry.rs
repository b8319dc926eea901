//! Coin puzzles, Dots & Polygons, and the Voronoi and Minkowski games.

use std::collections::{HashMap, HashSet};

use grundy::board::{
    CoinPuzzle, Coins, Dots, DotsPolygons, Minkowski, MinkowskiMove, Point, ScoringFaces, Segment,
    Voronoi,
};
use grundy::{
    BigRational, Budget, ErrorKind, GameGraph, Minimax, RandomPlay, Ruleset, TurnBased, catalog,
};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

use crate::support::{check_vectors, seeded};

const BUDGET: &Budget = &Budget::new();

fn ratio(top: i64, bottom: i64) -> BigRational {
    BigRational::new(top.into(), bottom.into())
}

#[test]
fn vectors() {
    check_vectors("geometry");
}

/// Breadth-first search among the layouts that stay near the origin.
fn distances(start: &Coins, steps: &[(i32, i32)], most: usize) -> HashMap<Coins, usize> {
    let (mut found, mut layer) = (HashMap::from([(start.clone(), 0)]), vec![start.clone()]);
    for depth in 1..=most {
        for at in std::mem::take(&mut layer) {
            for (lifted, to) in at
                .cells()
                .iter()
                .flat_map(|coin| (0..81).map(move |n| (coin, (n / 9 - 3, n % 9 - 3))))
            {
                let others = || at.cells().iter().copied().filter(|coin| coin != lifted);
                if !at.contains(to)
                    && others()
                        .filter(|coin| steps.contains(&(coin.row() - to.0, coin.column() - to.1)))
                        .count()
                        >= 2
                {
                    let next = Coins::new(others().chain([to.into()])).unwrap();
                    found.entry(next.clone()).or_insert_with(|| {
                        layer.push(next);
                        depth
                    });
                }
            }
        }
    }
    found
}

const STEPS: [(i32, i32); 6] = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1)];

type Moves = Vec<Vec<(i64, i64)>>;

/// Deletes points of a square until A can stay among those that are left.
fn safe_points(a: &Moves, b: &Moves, radius: i64) -> HashSet<(i64, i64)> {
    let square: HashSet<_> =
        (-radius..=radius).flat_map(|x| (-radius..=radius).map(move |y| (x, y))).collect();
    let (mut safe, add) = (square.clone(), |p: (i64, i64), v: &(i64, i64)| (p.0 + v.0, p.1 + v.1));
    loop {
        let survives = |p| {
            square.contains(&p) && b.iter().all(|set| set.iter().any(|v| safe.contains(&add(p, v))))
        };
        let stays = |&p: &(i64, i64)| a.iter().any(|set| set.iter().all(|v| survives(add(p, v))));
        let next: HashSet<_> = safe.iter().copied().filter(stays).collect();
        if next == safe {
            return safe;
        }
        safe = next;
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn coin_solutions_are_legal_and_shortest(
        (start, goal) in (3..5usize).prop_flat_map(|n| (btree_set((0..3, 0..3), n), btree_set((0..3, 0..3), n))),
    ) {
        let (start, goal) = (Coins::new(start).unwrap(), Coins::new(goal).unwrap());
        for (puzzle, steps, most) in
            [(CoinPuzzle::Square, &STEPS[..4], 99), (CoinPuzzle::Triangular, &STEPS[..], 4)]
        {
            let (found, solution) =
                (distances(&start, steps, most), puzzle.shortest_solution(&start, &goal, BUDGET).unwrap());
            prop_assert_eq!(puzzle.is_solvable(&start, &goal, BUDGET).unwrap(), solution.is_some());
            prop_assert_eq!(
                solution.as_ref().map(Vec::len).filter(|&len| len <= most),
                found.get(&goal).copied()
            );
            if let Some(moves) = solution {
                prop_assert_eq!(
                    &moves.iter().fold(start.clone(), |at, mv| puzzle.try_play(&at, mv).unwrap()),
                    &goal
                );
            }
            if let Ok(layers) = puzzle.reachable(&start, BUDGET) {
                let depths = layers
                    .into_iter()
                    .zip(0..)
                    .flat_map(|(layer, depth)| layer.into_iter().map(move |at| (at, depth)));
                prop_assert_eq!(depths.collect::<HashMap<_, _>>(), found);
            }
        }
    }

    #[test]
    fn the_hull_is_scored_once_and_a_game_can_be_taken_up_anywhere(
        inner in btree_set((1..8i64, 0..8i64), 0..8), has_holes: bool, seed: u64,
    ) {
        let faces = if has_holes { ScoringFaces::Holes } else { ScoringFaces::Simple };
        let mut dots =
            Dots::new(inner.into_iter().chain([(0, 0), (8, 0), (8, 8), (0, 8)])).unwrap();
        let game = DotsPolygons::new(&dots, faces).unwrap();
        let (mut at, mut unscored, mut search) = (game.start(), 128, Minimax::new(game.clone()));
        for segment in RandomPlay::new(seed).play(&game, &at).unwrap() {
            unscored -= game.reward(&at, &segment).abs();
            (at, dots) = (game.play(&at, &segment), dots.with_segment(segment).unwrap());
            let resumed = DotsPolygons::new(&dots, faces).unwrap();
            let (start, open): (_, Vec<Segment>) = (resumed.start(), search.moves(&at).unwrap());
            prop_assert_eq!(*resumed.known_bounds(&start).end(), unscored);
            let mut plain = Minimax::new(resumed).without_theorems();
            prop_assert_eq!(&plain.moves(&start).unwrap(), &open);
            if open.len() < 8 {
                prop_assert_eq!(plain.value(&start).unwrap(), search.value_to_mover(&at).unwrap());
            }
        }
        prop_assert_eq!(unscored, 0);
    }

    #[test]
    fn voronoi_shares_add_up_and_none_beats_the_best_reply(
        points in btree_set((0..=9i64, 0..=6i64), 2..6),
    ) {
        let board: Voronoi = "3 2".parse().unwrap();
        let points: Vec<_> =
            points.into_iter().map(|(x, y)| Point::new(ratio(x, 3), ratio(y, 3))).collect();
        let (wilma, barney) = points.split_at(points.len() - 1);
        let share = board.share(wilma, barney, BUDGET).unwrap();
        prop_assert_eq!(&share + board.share(barney, wilma, BUDGET).unwrap(), ratio(1, 1));
        prop_assert!(
            share < board.best_reply(wilma, BUDGET).unwrap().share() + ratio(1, 10_000_000)
        );
    }

    #[test]
    fn no_point_near_two_close_ones_beats_the_best_reply_on_a_thin_board(
        (x, y) in (1..999i64, 0..10i64), (dx, dy) in (-1..=1i64, 0..=1i64),
    ) {
        let board: Voronoi = "1000 10".parse().unwrap();
        let at = |x, y, q| Point::new(ratio(x, q), ratio(y, q));
        let wilma = [at(x, y, 1), at(x + dx, y + if dx == 0 { 1 } else { dy }, 1)];
        let best = board.best_reply(&wilma, BUDGET).unwrap().share() + ratio(1, 10_000_000);
        for (right, up) in [(-9, -200), (9, -200), (1, 300), (-1, 300), (3, 1300), (-3, 1300), (40, 500)] {
            if let Ok(share) = board.share(&wilma, &[at(1000 * x + right, 1000 * y + up, 1000)], BUDGET) {
                prop_assert!(share < best);
            }
        }
    }

    #[test]
    fn minkowski_certificates_hold(
        a in vec(vec((-2..=2i64, -2..=2i64), 1..3), 3..8), b in vec(vec((-1..=1i64, -1..=1i64), 1..4), 1..3),
    ) {
        let exact = |moves: &Moves| {
            let mv = |set: &Vec<(i64, i64)>| MinkowskiMove::from_integers(set.iter().map(|v| [v.0, v.1]));
            Vec::from_iter(moves.iter().map(mv))
        };
        let game = Minkowski::new(exact(&a), exact(&b)).unwrap();
        prop_assert_eq!(&game.to_string().parse::<Minkowski>().unwrap(), &game);
        let region = game.safe_region(&[-3..=3, -3..=3], BUDGET).unwrap();
        prop_assert_eq!(
            region.points().map(|p| (p[0], p[1])).collect::<HashSet<_>>(),
            safe_points(&a, &b, 3)
        );
        for p in region.points() {
            for (v, mv) in a[region.best_move(&p).unwrap()]
                .iter()
                .flat_map(|v| (0..b.len()).map(move |mv| (v, mv)))
            {
                let w = b[mv][region.best_vector(&[p[0] + v.0, p[1] + v.1], mv).unwrap()];
                prop_assert!(region.contains(&[p[0] + v.0 + w.0, p[1] + v.1 + w.1]));
            }
        }
        if let Some(escape) = game.escape(BUDGET).unwrap() {
            let u = escape.direction();
            prop_assert_eq!(escape.replies().len(), a.len());
            for (v, w) in a
                .iter()
                .zip(escape.replies())
                .flat_map(|(set, &reply)| b[escape.own_move()].iter().map(move |w| (set[reply], w)))
            {
                prop_assert!(
                    &u[0] * ratio(v.0 + w.0, 1) + &u[1] * ratio(v.1 + w.1, 1) > ratio(0, 1)
                );
            }
        } else {
            let radius = game.radius(BUDGET).unwrap().unwrap() as i64;
            prop_assert!(
                safe_points(&a, &b, radius).contains(&(0, 0))
                    && !safe_points(&a, &b, radius - 1).contains(&(0, 0))
            );
        }
    }
}

#[test]
fn every_complete_game_in_convex_position_is_a_triangulation_or_coarser() {
    let game =
        DotsPolygons::new(&Dots::new((0..6).map(|x| (x, x * x))).unwrap(), ScoringFaces::Holes)
            .unwrap();
    let graph = GameGraph::new(&game, &game.start(), BUDGET).unwrap();
    assert_eq!((graph.shortest(), graph.longest()), (6, 9));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (ruleset, position, question, cause) in [
        ("coins(square)", "oo|o / oo", "moves", "column 4"),
        ("coins(square)", "ooo", "moves", "START / GOAL"),
        ("coins(triangular)", "ooo", "reachable", "square"),
        ("dots-polygons(simple)", "0,0 1,1 0,0", "value", "twice"),
        ("dots-polygons(simple)", "0,0 1,1 2,2 / 0-2", "value", "through dot 1"),
        ("dots-polygons(holes)", "0,0 1,1 0,1 1,0 / 0-1 2-3", "value", "crosses 0-1"),
        ("dots-polygons(holes)", "0,0 1,1 / 0-2", "value", "numbered from 0"),
        ("dots-polygons(holes)", "0,0 -9223372036854775808,1", "value", "limit"),
        ("voronoi(0)", "1 1", "winner", "at least 1"),
        ("voronoi(2)", "1 0", "winner", "positive"),
        ("voronoi", "1 1 / 0,0 / 2,0", "share", "off the board"),
        ("voronoi", "1 1 / 1/2,0 / 0.5,0", "share", "taken"),
        ("minkowski", "1,0|1", "winner", "dimension 2"),
        ("minkowski", "1||2", "winner", "column 3"),
        ("minkowski", "1/2|-1", "radius", "integers"),
        ("minkowski", "1|-1", "safe-points(2,2)", "dimension 2"),
    ] {
        let error = catalog::ask(ruleset, position, question).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput, "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}
