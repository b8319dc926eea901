//! Wythoff's game and its relatives on two heaps.

use num_bigint::BigUint;
use num_rational::BigRational;

use super::impartial::{IMPARTIAL, P_COUNTS};
use super::{Answer, Entry, Request};
use crate::heap::{
    BlockingWythoff, Gdwn, Heaps, LinearNimhoff, Splythoff, TranslatedWythoff, Wythoff,
};
use crate::text::Text;
use crate::{Impartial, Result};

const TWO: &str = "two heap sizes, as in 3 5";
const TWO_OR_ONE: &str = "two heap sizes, as in 3 5; one for partner; - for pair";
const PAIRS: &[&str] = &["partner", "pair(i)"];
const WHOLE: &str = "a whole number, 0 or more";

pub(super) const ENTRIES: &[Entry] = &[
    Entry {
        signature: "wythoff",
        summary: "take from one of two heaps, or equally from both",
        position: TWO_OR_ONE,
        questions: &[IMPARTIAL, P_COUNTS, PAIRS],
        answer: |request| match request.question {
            "partner" | "pair" if !request.budget.uses_theorems() => by_search(request, Wythoff),
            "partner" => Ok(Answer::of(Wythoff.partner(heap(request)?))),
            "pair" => Ok(Answer::of(Wythoff.pair(index(request)?))),
            _ => request.on_heaps(Wythoff),
        },
    },
    Entry {
        signature: "gdwn(p:q,...)",
        summary: "Wythoff's moves, and a multiple of a listed pair either way round",
        position: "two heap sizes; one for partner; the last column for sectors and beams; else -",
        questions: &[
            IMPARTIAL,
            P_COUNTS,
            PAIRS,
            &["p-count-sector(lo,hi)", "beams", "empty-sector", "predicted-beams"],
        ],
        answer: gdwn,
    },
    Entry {
        signature: "linear-nimhoff(p:q,...)",
        summary: "take a multiple of a listed vector from two ordered heaps",
        position: TWO,
        questions: &[IMPARTIAL, P_COUNTS],
        answer: |request| request.on_heaps(LinearNimhoff::new(vectors(request)?)?),
    },
    Entry {
        signature: "wythoff-w(k[,l])",
        summary: "Wythoff's game, where a move on both heaps leaves at least k and l",
        position: "two heap sizes, as in 3 5; one for partner",
        questions: &[IMPARTIAL, P_COUNTS, &["partner"]],
        answer: |request| {
            let [k, l] = match request.ruleset.arguments[..] {
                [k] => [k, k],
                _ => request.ruleset.exactly()?,
            };
            translated(
                request,
                TranslatedWythoff::leaving_at_least(k.integer(WHOLE)?, l.integer(WHOLE)?)?,
            )
        },
    },
    Entry {
        signature: "wythoff-t(k)",
        summary: "Wythoff's game, where a move on both heaps changes their ratio by at most k",
        position: "two heap sizes, as in 3 5; one for partner",
        questions: &[IMPARTIAL, P_COUNTS, &["partner"]],
        answer: |request| translated(request, TranslatedWythoff::keeping_ratio(k(request)?)),
    },
    Entry {
        signature: "splythoff",
        summary: "Wythoff's game, where emptying a heap by taking from both may split the other",
        position: TWO_OR_ONE,
        questions: &[IMPARTIAL, P_COUNTS, PAIRS],
        answer: |request| match request.question {
            "partner" | "pair" if !request.budget.uses_theorems() => by_search(request, Splythoff),
            "partner" => Ok(Answer::of(Splythoff.partner(heap(request)?))),
            "pair" => Ok(Answer::of(Splythoff.pair(index(request)?))),
            _ => request.on_heaps(Splythoff),
        },
    },
    Entry {
        signature: "blocking-wythoff(k)",
        summary: "Wythoff's game, where the opponent may forbid k - 1 options",
        position: TWO,
        questions: &[&["outcome", "p-count", "p-options"]],
        answer: |request| {
            let (game, at) = (BlockingWythoff::new(k(request)?)?, request.heaps()?);
            match request.question {
                "outcome" => game.outcome(&at, request.budget).map(Answer::of),
                "p-count" => game.p_count(&at, request.budget).map(Answer::of),
                _ => game.p_option_count(&at, request.budget).map(Answer::of),
            }
        },
    },
];

fn k(request: &Request<'_>) -> Result<u64> {
    request.ruleset.exactly::<1>()?[0].integer(WHOLE)
}

fn heap(request: &Request<'_>) -> Result<BigUint> {
    request.position.natural("one heap size")
}

fn index(request: &Request<'_>) -> Result<BigUint> {
    request.no_position()?;
    request.asked.exactly::<1>()?[0].natural("an index, from 0")
}

/// A partner or a pair, from the P-positions of ever larger boxes.
fn by_search<R: Impartial<Position = Heaps> + 'static>(
    request: &Request<'_>,
    game: R,
) -> Result<Answer> {
    let is_partner = request.question == "partner";
    let wanted = if is_partner { heap(request)? } else { index(request)? };
    let wanted = u64::try_from(wanted).unwrap_or(u64::MAX);
    let (mut solver, mut side) = (request.solver(game)?, wanted.saturating_add(1));
    loop {
        // The corner comes first, so that one table serves the whole box.
        solver.outcome(&Heaps::from([side, side]))?;
        let firsts = if is_partner { wanted..=wanted } else { 0..=side };
        let row = |a| (if is_partner { 0 } else { a }..=side).map(move |b| Heaps::from([a, b]));
        let found = solver.p_positions(firsts.flat_map(row))?;
        match (is_partner, found.first().and_then(|at| at.get(1)), found.get(wanted as usize)) {
            (true, Some(partner), _) => return Ok(Answer::of(partner)),
            // In these games both heaps grow from pair to pair, so the box misses no earlier one.
            (false, _, Some(pair)) => return Ok(Answer::of(pair)),
            _ => side = side.saturating_mul(2),
        }
    }
}

fn vectors(request: &Request<'_>) -> Result<Vec<[u64; 2]>> {
    if request.ruleset.arguments.is_empty() {
        return Err(request.ruleset.name.error("expected pairs p:q in parentheses"));
    }
    let read = |text: &Text<'_>| match text.split(':')[..] {
        [p, q] => Ok([p.integer(WHOLE)?, q.integer(WHOLE)?]),
        _ => Err(text.expected("a pair p:q")),
    };
    request.ruleset.arguments.iter().map(read).collect()
}

fn slope(text: Text<'_>) -> Result<BigRational> {
    const WANTED: &str = "a slope, as in 2 or 17/9";
    let (top, bottom): (u64, u64) = match text.split('/')[..] {
        [whole] => (whole.integer(WANTED)?, 1),
        [top, bottom] => (top.integer(WANTED)?, bottom.integer(WANTED)?),
        _ => (0, 0),
    };
    let slope = (bottom > 0).then(|| BigRational::new(top.into(), bottom.into()));
    slope.ok_or_else(|| text.expected(WANTED))
}

fn translated(request: &Request<'_>, game: TranslatedWythoff) -> Result<Answer> {
    match request.question {
        "partner" if !request.budget.uses_theorems() => by_search(request, game),
        "partner" => Ok(Answer::of(game.partner(heap(request)?))),
        _ => request.on_heaps(game),
    }
}

/// Each beam as `SLOPE:SHARE`.
fn beams(beams: impl Iterator<Item = (f64, f64)>) -> Answer {
    let beams: Vec<_> = beams.map(|(slope, share)| format!("{slope:.6}:{share:.6}")).collect();
    Answer::of(if beams.is_empty() { "none".into() } else { beams.join(" ") })
}

fn gdwn(request: &Request<'_>) -> Result<Answer> {
    let (game, budget) = (Gdwn::new(vectors(request)?)?, request.budget);
    let columns = || request.position.integer("a number of columns");
    match request.question {
        "partner" => game.partner(heap(request)?, budget).map(Answer::of),
        "pair" => game.pair(index(request)?, budget).map(Answer::of),
        "p-count-sector" => {
            let [low, high] = request.asked.exactly()?;
            game.sector_count(columns()?, slope(low)?..=slope(high)?, budget).map(Answer::of)
        }
        "beams" => {
            let survey = game.survey(columns()?, budget)?;
            Ok(beams(survey.beams().iter().map(|beam| (beam.approx_slope(), beam.approx_share()))))
        }
        "empty-sector" => {
            Ok(Answer::of(match game.survey(columns()?, budget)?.widest_empty_sector() {
                Some(ends) => ends.map(|pair| format!("{}/{}", pair.b(), pair.a())).join(" "),
                None => "none".into(),
            }))
        }
        "predicted-beams" => {
            request.no_position()?;
            Ok(beams(
                game.predicted_beams(budget)?
                    .iter()
                    .map(|beam| (beam.approx_slope(), beam.approx_share())),
            ))
        }
        _ => request.on_heaps(game),
    }
}
