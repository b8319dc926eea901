//! Cram.

use super::Grid;
use crate::engine::removal::{self, Dominoes};
use crate::structures::{Graph, VertexSet};
use crate::{Impartial, Listed, Moves, Nimber, Outcome, Plan, Result, Ruleset};

type Cell = (usize, usize);

/// Cram: either player covers two free cells that share a side.
///
/// See Lemoine and Viennot, "Nimbers are inevitable" (arXiv:1011.5841). Regions are solved apart, up
/// to symmetry, by a search that reaches about 50 cells. Boards of one or two rows and boards with
/// even sides have closed forms for the nimber, and those with one even side for the outcome.
///
/// ```
/// # use grundy::{Solver, board::{Cram, Grid}};
/// let mut solver = Solver::new(Cram);
/// assert_eq!(solver.nimber(&Grid::new(4, 7))?, 3);
/// assert_eq!(solver.nimber(&"...|.#.|..#".parse()?)?, 1);
/// assert_eq!(solver.winning_move(&Grid::new(1000, 5))?, Some([(499, 2), (500, 2)]));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "impartial domineering")]
pub struct Cram;

/// For a board that a half turn leaves as it is, the one or two cells at its centre, if it has any.
fn centre(board: &Grid) -> Option<[Cell; 2]> {
    let (bottom, right) = (board.rows().checked_sub(1)?, board.columns().checked_sub(1)?);
    let turned = |&(row, column): &Cell| (bottom - row, right - column);
    let is_symmetric = board.blocked().iter().all(|cell| !board.is_free(turned(cell)));
    let first = (bottom / 2, right / 2);
    is_symmetric.then(|| [first, turned(&first)])
}

fn is_domino(board: &Grid, [a, b]: [Cell; 2]) -> bool {
    let steps = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
    matches!(steps, (0, 1) | (1, 0)) && board.is_free(a) && board.is_free(b)
}

fn view(_: &Cram, board: &Grid) -> Result<(Graph, VertexSet)> {
    let graph = Graph::grid(board.rows() as u64, board.columns() as u64);
    if !board.is_rectangle() {
        board.check_listable()?;
    }
    let blocked = board.blocked().iter().map(|(row, column)| row * board.columns() + column);
    let free = graph.vertices().without(blocked);
    Ok((graph, free))
}

impl Ruleset for Cram {
    type Position = Grid;
    /// The two cells, each as `(row, column)`.
    type Move = [Cell; 2];

    fn moves(&self, board: &Grid, out: &mut Moves<[Cell; 2]>) -> Result<()> {
        board.check_listable()?;
        let dominoes = board.free_cells().flat_map(|cell @ (row, column)| {
            [[cell, (row, column + 1)], [cell, (row + 1, column)]]
        });
        out.extend(dominoes.filter(|domino| board.is_free(domino[1])))
    }

    fn play(&self, board: &Grid, &domino: &[Cell; 2]) -> Grid {
        board.with_blocked(domino)
    }

    fn is_legal(&self, board: &Grid, &domino: &[Cell; 2]) -> Result<bool> {
        Ok(is_domino(board, domino))
    }

    fn heap_bytes(&self, board: &Grid) -> usize {
        board.heap_bytes()
    }
}

impl Impartial for Cram {
    // A half turn answers every domino that does not meet its own image.
    fn known_outcome(&self, board: &Grid) -> Option<Outcome> {
        match centre(board)? {
            [a, b] if a == b && board.is_free(a) => None,
            cells => Some(Outcome::p_if(!is_domino(board, cells))),
        }
    }

    fn known_moves_to(
        &self,
        board: &Grid,
        nimber: &Nimber,
        out: &mut Moves<[Cell; 2]>,
    ) -> Result<Listed> {
        out.extend(centre(board).filter(|&cells| *nimber == 0 && is_domino(board, cells)))?;
        Ok(Listed::Partly)
    }

    fn plan(&self) -> Plan<Self> {
        removal::plan(&Dominoes, view)
    }
}
