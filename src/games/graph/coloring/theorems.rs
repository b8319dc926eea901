//! Who wins the colouring game from the start, where that is known without search.

use super::super::shape;
use super::{Coloring, Items};
use crate::Player;
use crate::structures::{Bits, Family};

/// A number of colours below which Bob wins.
pub(super) fn colors_needed(game: &Coloring) -> u64 {
    let degree = shape::degrees(&game.graph).map_or(0, |degrees| degrees.greatest);
    let named =
        game.graph.terms().iter().map(|term| match (term.family().simplified(), game.items) {
            (Family::Complete(n), Items::Vertices) => n,
            (Family::Complete(n), Items::Edges) => n - 1 + n % 2,
            (Family::Multipartite(parts), Items::Vertices) => parts.len() as u64,
            _ => 0,
        });
    let by_degree = match game.items {
        Items::Vertices if game.graph.vertices().is_empty() => 0,
        Items::Vertices => 1 + degree.min(1),
        Items::Edges => degree,
    };
    named.fold(by_degree.max(greedy_clique(game)), u64::max)
}

fn greedy_clique(game: &Coloring) -> u64 {
    let rows = &game.arena.neighbors;
    let from = |row| {
        std::iter::successors(Some(row), |common: &super::Set| {
            Some(common.and(&rows[common.first()?]))
        })
    };
    rows.iter().take(64).map(|row| from(row.clone()).count() as u64).max().unwrap_or(0)
}

pub(super) fn winner(game: &Coloring, first: Player) -> Option<Player> {
    if game.colors < colors_needed(game) {
        return Some(Coloring::BOB);
    }
    let (colors, degree) = (game.colors, shape::degrees(&game.graph)?.greatest);
    let alice_wins = match (shape::name(&game.graph), game.items) {
        // She colours the centre in time, or every edge meets every other.
        (Family::Star(_), _) => true,
        // Bob colours two items a step apart differently, on the side that Alice has not guarded.
        (Family::Path(8..) | Family::Cycle(8..), _) if colors == 2 => return Some(Coloring::BOB),
        // Faigle, Kern, Kierstead and Trotter (1993): the marking game on forests.
        (_, Items::Vertices) => colors > degree || colors >= 4 && shape::is_forest(&game.graph),
        (_, Items::Edges) => match colors.checked_sub(degree)? {
            spare if spare >= degree.saturating_sub(1) => true,
            0 => false,
            // Erdős, Faigle, Hochstättler and Kern (2004), Andres (2006), Singh and Saxena (2020).
            1 => {
                first == Coloring::ALICE
                    && (!game.bob_may_skip || degree == 4)
                    && shape::is_tree(&game.graph)
            }
            // Cai and Zhu (2001): the marking game on the edges of forests.
            _ => shape::is_forest(&game.graph),
        },
    };
    alice_wins.then_some(Coloring::ALICE)
}
