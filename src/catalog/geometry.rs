//! Puzzles and games in the plane.

use super::{Answer, Entry, Request};
use crate::board::{CoinPuzzle, Coins, Dots, DotsPolygons, Minkowski, ScoringFaces};
use crate::board::{Point, Voronoi, parts};
use crate::text::Text;
use crate::{Result, Verdict};

pub(super) const ENTRIES: &[Entry] = &[
    Entry {
        signature: "coins(GRID)",
        summary: "move a coin next to two others until the goal is reached; GRID is square or triangular",
        position: "START / GOAL, as in oo|o. / .o|oo, or START alone for reachable",
        questions: &[&["solvable", "moves", "reachable"]],
        answer: coins,
    },
    Entry {
        signature: "dots-polygons(FACES)",
        summary: "join dots and score the area that is closed off; FACES is simple or holes",
        position: "dots and perhaps segments, as in 0,0 2,0 0,2 / 0-1",
        questions: &[&["value", "winner", "best-moves"]],
        answer: dots_polygons,
    },
    Entry {
        signature: "voronoi(n)",
        summary: "wilma and then barney place points and own what is nearest; n is only for winner",
        position: "W H for winner, W H / WILMA / BARNEY for share, W H / WILMA for best-reply",
        questions: &[&["winner", "share", "best-reply"]],
        answer: voronoi,
    },
    Entry {
        signature: "minkowski",
        summary: "each picks a set of vectors, and the other the one to add; a wants to stay in bounds",
        position: "the moves of a and perhaps of b, as in 1,0 1,1|-1,0 / 0,1|0,-1",
        questions: &[&["winner", "safe-points(n1,...)", "radius"]],
        answer: |request| minkowski(request, &Minkowski::read(request.position)?),
    },
];

fn exactly<'a, const N: usize>(position: Text<'a>, wanted: &str) -> Result<[Text<'a>; N]> {
    parts(position).try_into().map_err(|_| position.expected(wanted))
}

fn coins(request: &Request<'_>) -> Result<Answer> {
    let grids = [("square", CoinPuzzle::Square), ("triangular", CoinPuzzle::Triangular)];
    let (puzzle, budget) =
        (request.ruleset.exactly::<1>()?[0].choose("a grid", grids)?, request.budget);
    if request.question == "reachable" {
        let [start] = exactly(request.position, "a start with no goal")?;
        let layers = puzzle.reachable(&Coins::read(start)?, budget)?;
        return Ok(Answer::of(layers.iter().map(Vec::len).sum::<usize>()));
    }
    let [start, goal] = exactly(request.position, "START / GOAL")?.map(Coins::read);
    if request.question == "solvable" {
        return Ok(Answer::of(if puzzle.is_solvable(&start?, &goal?, budget)? {
            "yes"
        } else {
            "no"
        }));
    }
    Ok(Answer::list(
        puzzle.shortest_solution(&start?, &goal?, budget)?.map(|moves| moves.len()),
        "none",
    ))
}

fn dots_polygons(request: &Request<'_>) -> Result<Answer> {
    let variants = [("simple", ScoringFaces::Simple), ("holes", ScoringFaces::Holes)];
    let faces = request.ruleset.exactly::<1>()?[0].choose("a variant", variants)?;
    let game = DotsPolygons::new(&Dots::read(request.position)?, faces)?;
    let start = game.start();
    match request.question {
        "value" => DotsPolygons::area(&mut *request.minimax(game)?, &start).map(Answer::of),
        "best-moves" => Ok(Answer::list(request.minimax(game)?.best_moves(&start)?, "none")),
        _ => Ok(Answer::of(match request.minimax(game)?.outcome(&start)? {
            Verdict::MaxWins => "first",
            Verdict::MinWins => "second",
            Verdict::Draw => "draw",
        })),
    }
}

fn voronoi(request: &Request<'_>) -> Result<Answer> {
    let (position, budget) = (request.position, request.budget);
    if request.question == "winner" {
        let points = request.ruleset.exactly::<1>()?[0].integer("a number of points")?;
        return request.by_theorem(|| Voronoi::read(position)?.winner(points)).map(Answer::of);
    }
    request.ruleset.exactly::<0>()?;
    let points =
        |list: Text<'_>| list.words().into_iter().map(Point::read).collect::<Result<Vec<_>>>();
    if request.question == "share" {
        let [board, wilma, barney] = exactly(position, "W H / WILMA / BARNEY")?;
        return Voronoi::read(board)?
            .share(&points(wilma)?, &points(barney)?, budget)
            .map(Answer::of);
    }
    let [board, wilma] = exactly(position, "W H / WILMA")?;
    let reply = Voronoi::read(board)?.best_reply(&points(wilma)?, budget)?;
    Ok(Answer::of(format_args!("~{:.5}", reply.approx_share())))
}

fn minkowski(request: &Request<'_>, game: &Minkowski) -> Result<Answer> {
    match request.question {
        "winner" => game.winner(request.budget).map(Answer::of),
        "radius" => Ok(Answer::list(game.radius(request.budget)?, "none")),
        _ => {
            let sides = request.asked.integers::<u32>("a side of the box")?;
            let sides: Vec<_> = sides.into_iter().map(|side| 0..=side.into()).collect();
            Ok(Answer::of(game.safe_region(&sides, request.budget)?.point_count()))
        }
    }
}
