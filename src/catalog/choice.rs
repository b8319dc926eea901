//! Games of queries, selections and ties.

use super::{Answer, Entry, Request};
use crate::Result;
use crate::choice::{
    Atoms, BooleanGame, Components, CutAndChoose, Letters, Majority, SelectionGoal,
};
use crate::choice::{Rounds, SelectionGame, SetFamily, TieBreak};

const PLAY: &str = "atoms as in abcd, and for a limit Black's pieces too: abcd / ab ac";

pub(super) const ENTRIES: &[Entry] = &[
    Entry {
        signature: "majority(n,k)",
        summary: "compare pairs of n balls to find one of the colour that at least k have",
        position: "weights of components, as in 2 1 1 1, or - for the start",
        questions: &[&["comparisons"]],
        answer: majority,
    },
    Entry {
        signature: "tie-break(KIND)",
        summary: "the ties that a graph, matrix, ballots or coalitions cannot break",
        position: "standings and data, as in 0 0 0 / 0 1 2|2 1 0",
        questions: &[&["orbits", "symmetries"]],
        answer: tie_break,
    },
    Entry {
        signature: "selection(n)",
        summary: "for n or omega rounds One offers a set and Two picks a letter of it",
        position: "the offers and Two's goal, as in ab cd / not up ac bd",
        questions: &[&["winner", "strategy"]],
        answer: selection,
    },
    Entry {
        signature: "set-family",
        summary: "the families that give dual selection games",
        position: "sets as in ab cd, or for a reflection two families: ac ad bc bd / ab cd",
        questions: &[&["blocker", "reflection"]],
        answer: set_family,
    },
    Entry {
        signature: "boolean-g2",
        summary: "White cuts, and Black wants an atom in almost all the pieces that she keeps",
        position: PLAY,
        questions: &[&["winner", "limit"]],
        answer: |request| boolean(request, BooleanGame::G2),
    },
    Entry {
        signature: "boolean-g3",
        summary: "White cuts, and Black wants an atom in infinitely many pieces that she keeps",
        position: PLAY,
        questions: &[&["winner", "limit"]],
        answer: |request| boolean(request, BooleanGame::G3),
    },
    Entry {
        signature: "cut-and-choose(n,e)",
        summary: "White cuts n times and Black chooses; an atom survives being left out e times",
        position: "the numbers of atoms left out 0, 1, ... times, as in 3 2 4",
        questions: &[&["survivors"]],
        answer: |request| {
            let [rounds, lies] = request.ruleset.exactly()?;
            let rounds = rounds.integer("a number of rounds")?;
            let game = CutAndChoose::new(rounds, lies.integer("a number of lies")?);
            game.survivor_count(&Atoms::read(request.position)?, request.budget).map(Answer::of)
        },
    },
];

fn majority(request: &Request<'_>) -> Result<Answer> {
    let [n, k] = request.ruleset.exactly()?;
    let game = Majority::new(n.integer("a number of balls")?, k.integer("a number of balls")?);
    let game = game.map_err(|error| n.error(error))?;
    let at = match request.position {
        text if text.is("-") => game.start(),
        text => Components::read(text)?,
    };
    request.minimax(game)?.value(&at).map(Answer::of)
}

fn tie_break(request: &Request<'_>) -> Result<Answer> {
    let [kind] = request.ruleset.exactly()?;
    let symmetries = TieBreak::read(kind, request.position)?.symmetries(request.budget)?;
    if request.question == "symmetries" {
        return Ok(Answer::of(symmetries.count()));
    }
    let orbits = symmetries.orbits().iter().map(|orbit| Answer::list(orbit, "").to_string());
    Ok(Answer::of(orbits.collect::<Vec<_>>().join("|")))
}

fn selection(request: &Request<'_>) -> Result<Answer> {
    let rounds = match request.ruleset.exactly()? {
        [rounds] if rounds.is("omega") => Rounds::Omega,
        [rounds] => Rounds::Finite(rounds.integer("a number of rounds, or omega")?),
    };
    let (offers, goal) = request.position.halves('/', "the offers, a slash and the goal")?;
    let game =
        SelectionGame::new(SetFamily::read_proper(offers)?, SelectionGoal::read(goal)?, rounds)?;
    match request.question {
        "winner" => game.winner(request.budget).map(Answer::of),
        _ => game.strategy(request.budget).map(Answer::of),
    }
}

fn set_family(request: &Request<'_>) -> Result<Answer> {
    if request.question == "blocker" {
        return Ok(Answer::of(SetFamily::read_proper(request.position)?.blocker()));
    }
    let (family, reflection) = request.position.halves('/', "two families and a slash between")?;
    let family = SetFamily::read_proper(family)?;
    let is_reflection = SetFamily::read_proper(reflection)?.is_reflection_of(&family);
    Ok(Answer::of(if is_reflection { "yes" } else { "no" }))
}

fn boolean(request: &Request<'_>, game: BooleanGame) -> Result<Answer> {
    if request.question == "winner" {
        return request
            .by_theorem(|| game.winner(Letters::read(request.position)?))
            .map(Answer::of);
    }
    let (whole, play) = request.position.halves('/', "an element, a slash and Black's pieces")?;
    let pieces: Vec<_> = play.words().into_iter().map(Letters::read).collect::<Result<_>>()?;
    game.limit(Letters::read(whole)?, &pieces).map(Answer::of).map_err(|error| play.error(error))
}
