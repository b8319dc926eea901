//! Parts of a grid, as the boards of a [`BoardGame`].

use std::sync::LazyLock;

use super::{Embedding, Inner, Piece, embed};
use crate::Result;
use crate::budget::Meter;
use crate::engine::Context;
use crate::kit::board::{Board, BoardGame, Packed, Word};
use crate::structures::{Cell, Family, Graph, VertexSet};

static NODE_KAYLES: LazyLock<BoardGame> =
    LazyLock::new(|| BoardGame::new().either("???|?.?|???", "?#?|###|?#?"));
static CRAM: LazyLock<BoardGame> =
    LazyLock::new(|| BoardGame::new().placing("..").in_all_directions());

/// The inner game for a part of a grid that lies in a rectangle of up to 128 cells.
#[inline]
pub(super) fn inner(
    piece: Piece,
    graph: &Graph,
    part: &[usize],
    cx: &Context,
) -> Result<Option<Box<dyn Inner>>> {
    fn sized<W: Word>(game: &BoardGame, width: usize, cx: &Context) -> Result<Box<dyn Inner>> {
        game.packed::<W>(width).map(|packed| embed(packed.clone(), packed, cx))
    }
    let game = if piece == Piece::Vertex { &NODE_KAYLES } else { &CRAM };
    let with_size = |rows: usize, columns: usize| match rows * columns {
        ..=64 => sized::<u64>(game, rows.min(columns), cx),
        _ => sized::<u128>(game, rows.min(columns), cx),
    };
    board(graph, part).map(|board| with_size(board.rows(), board.columns())).transpose()
}

fn board(graph: &Graph, part: &[usize]) -> Option<Board> {
    let &Family::Grid(_, columns) = graph.family() else { return None };
    let cells = part.iter().map(|v| Cell::new(v / columns as usize, v % columns as usize));
    let span = |of: fn(&Cell) -> usize| {
        Some(cells.clone().map(|it| of(&it)).max()? + 1 - cells.clone().map(|it| of(&it)).min()?)
    };
    let fits = span(Cell::row)?.saturating_mul(span(Cell::column)?) <= 128;
    fits.then(|| Board::around(&Vec::from_iter(cells.map(|cell| (cell, '.')))))
}

impl<W: Word> Embedding<[W; 1]> for Packed<W, 1> {
    fn place(&self, graph: &Graph, part: &[usize], _: &Meter) -> Result<Option<[W; 1]>> {
        Ok(board(graph, part).and_then(|board| self.pack(&board)))
    }

    fn lift(&self, graph: &Graph, at: &[W; 1]) -> Option<VertexSet> {
        let &Family::Grid(rows, columns) = graph.family() else { return None };
        let board = self.unpack(at);
        let cells = || board.cells().filter(|it| it.1 == '.').map(|it| it.0);
        let vertex = |row: usize, column: usize| {
            ((row as u64) < rows && (column as u64) < columns)
                .then(|| row * columns as usize + column)
        };
        let upright: Option<_> = cells().map(|it| vertex(it.row(), it.column())).collect();
        upright.or_else(|| cells().map(|it| vertex(it.column(), it.row())).collect())
    }
}
