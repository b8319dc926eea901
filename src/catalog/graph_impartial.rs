//! Impartial games on graphs, and Cram.

use super::impartial::IMPARTIAL;
use super::{Answer, Entry, Request};
use crate::Result;
use crate::board::{Cram, Grid};
use crate::graph::{
    ArcKayles, ConvexSet, Deletion, Graph, GraphChomp, NodeKayles, NormalDomination,
};

pub(super) const GRAPH: &str = "a graph: graph6, sparse6, a name as in grid(3,4), or a union G+H";
const BOARD: &str = "a board, as in 4x5 or ..|.#";

pub(super) const ENTRIES: &[Entry] = &[
    Entry {
        signature: "node-kayles",
        summary: "delete a vertex and its neighbours; period is asked of linked(G,H,n)",
        position: GRAPH,
        questions: &[IMPARTIAL, &["period"]],
        answer: |request| {
            if request.question == "period" {
                return linked_period(request);
            }
            let game = NodeKayles::new(&request.graph()?);
            request.impartial(game.clone(), &game.start())
        },
    },
    Entry {
        signature: "arc-kayles",
        summary: "delete both ends of an edge, or a vertex that has a loop",
        position: GRAPH,
        questions: &[IMPARTIAL],
        answer: |request| {
            let game = ArcKayles::new(&request.graph()?);
            let edge = |(u, v)| Answer::of(Deletion::Edge(u, v));
            request.impartial_showing(game.clone(), &game.start(), edge)
        },
    },
    Entry {
        signature: "graph-chomp",
        summary: "delete an edge, or a vertex with its edges",
        position: GRAPH,
        questions: &[IMPARTIAL],
        answer: |request| {
            let game = GraphChomp::new(&request.graph()?);
            request.impartial(game.clone(), &game.start())
        },
    },
    Entry {
        signature: "convex-set",
        summary: "add a vertex within distance 2 to a set, and close it under two neighbours",
        position: GRAPH,
        questions: &[IMPARTIAL],
        answer: |request| {
            let game = ConvexSet::new(&request.graph()?)?;
            request.impartial(game.clone(), &game.start())
        },
    },
    Entry {
        signature: "normal-domination",
        summary: "pick a vertex that dominates a new one",
        position: GRAPH,
        questions: &[IMPARTIAL],
        answer: |request| {
            let game = NormalDomination::new(&request.graph()?);
            request.impartial(game.clone(), &game.start())
        },
    },
    Entry {
        signature: "cram",
        summary: "place a domino either way",
        position: BOARD,
        questions: &[IMPARTIAL],
        answer: |request| request.impartial(Cram, &Grid::read(request.position)?),
    },
];

fn linked_period(request: &Request<'_>) -> Result<Answer> {
    let call = request.position.call()?;
    match call.arguments[..] {
        [left, right, length] if call.name.is("linked") && length.is("n") => {
            let (left, right) = (Graph::read(left)?, Graph::read(right)?);
            left.confine(request.budget);
            right.confine(request.budget);
            NodeKayles::new(&left).linked_period(&right, request.budget).map(Answer::of)
        }
        _ => Err(request.position.expected("linked(G,H,n), with the letter n for the length")),
    }
}
