//! The Zeckendorf games.

use std::collections::BTreeMap;
use std::fmt::Display;

use num_bigint::BigUint;

use super::impartial::IMPARTIAL;
use super::{Answer, Entry, Request};
use crate::budget::Meter;
use crate::text::Text;
use crate::zeckendorf::{OrderedZeckendorf, TermCounts, TermRow, Zeckendorf};
use crate::{GameGraph, Result};

const COUNTS: &str = "a sum n for the start, or counts(h1,h2,...)";
const SUM: &str = "a sum (a whole number, 0 or more)";
const GRAPH: &[&str] = &[
    "shortest",
    "longest",
    "positions",
    "edges",
    "games",
    "length-counts",
    "length-distribution",
    "mean-length",
    "length-variance",
    "random-win",
];
const QUESTIONS: &[&[&str]] = &[IMPARTIAL, GRAPH, &["decomposition"]];
/// A decomposition is printed term by term.
const MAX_PRINTED: u64 = 10_000_000;

pub(super) const ENTRIES: &[Entry] = &[
    Entry {
        signature: "zeckendorf",
        summary: "combine or split Fibonacci numbers until their Zeckendorf sum is left",
        position: COUNTS,
        questions: QUESTIONS,
        answer: |request| unordered(request, Zeckendorf::new()),
    },
    Entry {
        signature: "generalized-zeckendorf(c,k)",
        summary: "the Zeckendorf game on the (c,k)-nacci numbers",
        position: COUNTS,
        questions: QUESTIONS,
        answer: |request| unordered(request, generalized(request.ruleset.exactly()?)?),
    },
    Entry {
        signature: "multiplayer-zeckendorf(c,k,SEATS)",
        summary: "the generalized game among teams; SEATS has a letter for each player's team",
        position: COUNTS,
        questions: &[&["winner"]],
        answer: multiplayer,
    },
    Entry {
        signature: "fibonacci-quilt",
        summary: "rewrite terms of the Fibonacci Quilt until they are legal",
        position: COUNTS,
        questions: &[IMPARTIAL, GRAPH, &["decompositions"]],
        answer: |request| unordered(request, Zeckendorf::fibonacci_quilt()),
    },
    Entry {
        signature: "reversed-zeckendorf",
        summary: "the Zeckendorf game played backwards",
        position: COUNTS,
        questions: QUESTIONS,
        answer: |request| unordered(request, Zeckendorf::reversed()),
    },
    Entry {
        signature: "accelerated-zeckendorf",
        summary: "play one move of the Zeckendorf game any number of times",
        position: COUNTS,
        questions: QUESTIONS,
        answer: |request| unordered(request, Zeckendorf::accelerated()),
    },
    Entry {
        signature: "ordered-zeckendorf",
        summary: "the Zeckendorf game on neighbours in a row, which may also be sorted",
        position: "a sum n for the start, or indices(i1,i2,...)",
        questions: QUESTIONS,
        answer: ordered,
    },
];

fn generalized([c, k]: [Text<'_>; 2]) -> Result<Zeckendorf> {
    Zeckendorf::generalized(c.integer("c (a whole number)")?, k.integer("k (a whole number)")?)
}

/// The numbers of a position written `name(...)`, or `None` if it has no parentheses.
fn listed<T: std::str::FromStr>(request: &Request<'_>, name: &str) -> Result<Option<Vec<T>>> {
    if !request.position.as_str().contains('(') {
        return Ok(None);
    }
    let call = request.position.call()?;
    if !call.name.is(name) {
        return Err(call.name.expected(name));
    }
    call.arguments
        .iter()
        .map(|number| number.integer("a whole number, 0 or more"))
        .collect::<Result<_>>()
        .map(Some)
}

fn counts(request: &Request<'_>, game: &Zeckendorf) -> Result<TermCounts> {
    match listed(request, "counts")? {
        Some(counts) => Ok(counts.into_iter().collect()),
        None => request.position.integer(SUM).map(|n| game.start(n)),
    }
}

fn unordered(request: &Request<'_>, game: Zeckendorf) -> Result<Answer> {
    let is_start = listed::<u64>(request, "counts")?.is_none();
    let sum = || {
        if is_start {
            request.position.natural(SUM)
        } else {
            game.sum(&counts(request, &game)?).map(BigUint::from)
        }
    };
    match request.question {
        "decomposition" => decomposition(request, &game, sum()?),
        "decompositions" => game.decomposition_count(sum()?, request.budget).map(Answer::of),
        "shortest" if is_start => game.shortest(sum()?, request.budget).map(Answer::of),
        "longest" if is_start => game.longest(sum()?, request.budget).map(Answer::of),
        question if GRAPH.contains(&question) => {
            on_graph(request, &GameGraph::new(&game, &counts(request, &game)?, request.budget)?)
        }
        _ => request.impartial(game.clone(), &counts(request, &game)?),
    }
}

fn ordered(request: &Request<'_>) -> Result<Answer> {
    let (game, plain, indices) =
        (OrderedZeckendorf::new(), Zeckendorf::new(), listed(request, "indices")?);
    let row = match (indices, request.question) {
        (None, "decomposition") => {
            return decomposition(request, &plain, request.position.natural(SUM)?);
        }
        (None, "shortest") => {
            return game.shortest(request.position.natural(SUM)?, request.budget).map(Answer::of);
        }
        (None, _) => TermRow::ones(request.position.integer(SUM)?)?,
        (Some(indices), _) => TermRow::new(indices)?,
    };
    match request.question {
        "decomposition" => {
            decomposition(request, &plain, plain.sum(&TermCounts::from(&row))?.into())
        }
        question if GRAPH.contains(&question) => {
            on_graph(request, &GameGraph::new(&game, &row, request.budget)?)
        }
        _ => request.impartial(game, &row),
    }
}

fn multiplayer(request: &Request<'_>) -> Result<Answer> {
    let [c, k, seats] = request.ruleset.exactly()?;
    let (game, teams) = (generalized([c, k])?, seats.as_str().to_ascii_uppercase());
    if teams.is_empty() || !teams.bytes().all(|team| team.is_ascii_uppercase()) {
        return Err(seats.expected("one letter for each player, as in AABB"));
    }
    let winner = game.winning_team(&counts(request, &game)?, teams.as_bytes(), request.budget)?;
    Ok(winner.map_or(Answer::of("none"), |&team| Answer::of(char::from(team))))
}

fn decomposition(request: &Request<'_>, game: &Zeckendorf, n: BigUint) -> Result<Answer> {
    let counts = game.decomposition(n, request.budget)?;
    let terms = counts.as_slice().iter().fold(0, |terms: u64, &count| terms.saturating_add(count));
    if terms > MAX_PRINTED {
        return Err(request
            .position
            .error(format_args!("its decomposition has more than {MAX_PRINTED} terms to print")));
    }
    Meter::new(request.budget).charge().set(4 * terms, "printing the decomposition")?;
    let places = counts.as_slice().iter().enumerate().rev();
    Ok(Answer::list(places.flat_map(|(place, &count)| (0..count).map(move |_| place + 1)), "-"))
}

fn on_graph(request: &Request<'_>, graph: &GameGraph) -> Result<Answer> {
    fn by_length(totals: BTreeMap<u64, impl Display>) -> Answer {
        Answer::list(totals.into_iter().map(|(length, total)| format!("{length}:{total}")), "")
    }
    match request.question {
        "shortest" => Ok(Answer::of(graph.shortest())),
        "longest" => Ok(Answer::of(graph.longest())),
        "positions" => Ok(Answer::of(graph.position_count())),
        "edges" => Ok(Answer::of(graph.move_count())),
        "games" => graph.game_count().map(Answer::of),
        "length-counts" => graph.length_counts().map(by_length),
        "length-distribution" => graph.length_distribution().map(by_length),
        "mean-length" => graph.mean_length().map(Answer::of),
        "length-variance" => graph.length_variance().map(Answer::of),
        "random-win" => graph.random_win_probability().map(Answer::of),
        _ => Err(request.unanswered()),
    }
}
