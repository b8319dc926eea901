//! Poset games.

use std::collections::BTreeSet;

use super::impartial::IMPARTIAL;
use super::{Answer, Entry, Request};
use crate::Result;
use crate::poset::{
    Chomp, DivisorGame, Poset, PosetGame, SimplicialComplex, SubsetTakeaway, YoungDiagram,
};

pub(super) const ENTRIES: &[Entry] = &[
    Entry {
        signature: "poset",
        summary: "remove an element of a partial order with all that is above it",
        position: "an expression in chain(n), antichain(n), covers(n,a<b,...), upto(n), parallel, series, product, dual, flip, not, and, or, true, false; or digraph6",
        questions: &[IMPARTIAL, &["linear-extensions"]],
        answer: poset,
    },
    Entry {
        signature: "chomp",
        summary: "bite a cell of a bar with all below and to the right; the corner is poisoned",
        position: "RxC, or the lengths of the rows",
        questions: &[IMPARTIAL, &["winning-bites", "p-positions"]],
        answer: chomp,
    },
    Entry {
        signature: "chomp-three-row",
        summary: "the P-positions of Chomp with three rows",
        position: "the length of the third row",
        questions: &[&["period"]],
        answer: three_rows,
    },
    Entry {
        signature: "divisor-game",
        summary: "name a divisor above 1 that is no multiple of one named before",
        position: "a number, 1 or more",
        questions: &[IMPARTIAL, &["winning-divisors"]],
        answer: divisors,
    },
    Entry {
        signature: "subset-takeaway([k])",
        summary: "name a proper subset, or one of at most k points, that contains none named before",
        position: "a number of points, or facets(123,34,5)",
        questions: &[IMPARTIAL, &["winning-sizes"]],
        answer: subsets,
    },
];

fn poset(request: &Request<'_>) -> Result<Answer> {
    let game = PosetGame::new(&Poset::read(request.position, request.budget)?);
    match request.question {
        "linear-extensions" => {
            game.linear_extension_count(&game.start(), request.budget).map(Answer::of)
        }
        _ => request.impartial(game.clone(), &game.start()),
    }
}

fn chomp(request: &Request<'_>) -> Result<Answer> {
    let at = YoungDiagram::read(request.position)?;
    match request.question {
        "winning-bites" => Ok(Answer::list(request.solver(Chomp)?.winning_moves(&at)?, "none")),
        "p-positions" => Chomp.p_count(&at, request.budget).map(Answer::of),
        _ => request.impartial(Chomp, &at),
    }
}

fn three_rows(request: &Request<'_>) -> Result<Answer> {
    let period = Chomp.three_row_period(
        request.position.integer("the length of the third row")?,
        request.budget,
    )?;
    Ok(period.map_or(Answer::of("finite"), Answer::of))
}

fn divisors(request: &Request<'_>) -> Result<Answer> {
    let game = DivisorGame::new(request.position.integer("a number to divide")?)?;
    let start = game.start();
    match request.question {
        "winning-divisors" => {
            Ok(Answer::list(request.solver(game)?.winning_moves(&start)?, "none"))
        }
        _ => request.impartial(game, &start),
    }
}

fn subsets(request: &Request<'_>) -> Result<Answer> {
    let (position, points) =
        (request.position.call()?, || request.position.integer("a number of points"));
    let at = match (request.ruleset.arguments.is_empty(), position.name.is("facets")) {
        (true, true) => {
            let facets = position.arguments.iter().map(|word| {
                let digits = word
                    .as_str()
                    .chars()
                    .map(|digit| digit.to_digit(10).map(|point| point as usize));
                digits
                    .collect::<Option<Vec<_>>>()
                    .filter(|_| !word.is_empty())
                    .ok_or_else(|| word.expected("a digit for each point"))
            });
            SimplicialComplex::from_facets(facets.collect::<Result<Vec<_>>>()?)?
        }
        (true, false) => SimplicialComplex::proper_subsets(points()?),
        (false, _) => SimplicialComplex::skeleton(
            points()?,
            request.ruleset.exactly::<1>()?[0].integer("a size of sets")?,
        ),
    };
    if request.question != "winning-sizes" {
        return request.impartial(SubsetTakeaway, &at);
    }
    let winners = request.solver(SubsetTakeaway)?.winning_moves(&at)?;
    Ok(Answer::list(winners.iter().map(|face| face.point_count()).collect::<BTreeSet<_>>(), "none"))
}
