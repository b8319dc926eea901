//! Cram.

use super::{Domino, Grid};
use crate::kit::graph::{self, Dominoes, Remains, View};
use crate::plan::Listed;
use crate::structures::{Family, Graph};
use crate::{GameId, Impartial, Moves, Nimber, Outcome, Parts, Plan, Result, Ruleset};

/// Cram: either player covers two free cells that share a side.
///
/// See Lemoine and Viennot, "Nimbers are inevitable" (arXiv:1011.5841). Regions are solved apart, up
/// to symmetry, by a search that reaches about 50 cells. Boards of one or two rows and boards with
/// even sides have closed forms for the nimber, and those with one even side for the outcome.
///
/// ```
/// # use grundy::{Solver, board::{Cram, Domino, Grid}};
/// let mut solver = Solver::new(Cram);
/// assert_eq!(solver.nimber(&Grid::new(4, 7))?, 3);
/// assert_eq!(solver.nimber(&"...|.#.|..#".parse()?)?, 1);
/// assert_eq!(solver.winning_move(&Grid::new(1000, 5))?, Some(Domino::vertical(499, 2)));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "impartial domineering")]
pub struct Cram;

/// For a board that a half turn leaves as it is, the one or two cells at its centre, if it has any.
fn centre(board: &Grid) -> Option<[(usize, usize); 2]> {
    let (bottom, right) = (board.rows().checked_sub(1)?, board.columns().checked_sub(1)?);
    let turned = |&(row, column): &(usize, usize)| (bottom - row, right - column);
    let is_symmetric = board.blocked().iter().all(|cell| !board.is_free(turned(cell)));
    let first = (bottom / 2, right / 2);
    is_symmetric.then(|| [first, turned(&first)])
}

/// The domino on just these cells, if they are neighbours and free.
fn domino(board: &Grid, cells: [(usize, usize); 2]) -> Option<Domino> {
    Domino::on(cells).filter(|domino| domino.fits(board))
}

impl View<Grid> for Cram {
    fn remains(&self, board: &Grid) -> Result<Remains> {
        let graph = Graph::grid(board.rows() as u64, board.columns() as u64);
        if !board.is_rectangle() {
            board.check_listable()?;
        }
        let blocked = board.blocked().iter().map(|(row, column)| row * board.columns() + column);
        Ok(Remains { left: graph.vertices().without(blocked), graph })
    }

    fn position(&self, Remains { graph, left }: &Remains) -> Option<Grid> {
        let &Family::Grid(_, columns) = graph.family() else { return None };
        Some(Grid::around(
            left.iter().map(|cell| (cell / columns as usize, cell % columns as usize)),
        ))
    }
}

impl Ruleset for Cram {
    type Position = Grid;
    type Move = Domino;

    fn moves(&self, board: &Grid, out: &mut Moves<Domino>) -> Result<()> {
        board.check_listable()?;
        out.extend(Domino::all_on(board))
    }

    fn play(&self, board: &Grid, domino: &Domino) -> Grid {
        board.with_blocked(domino.cells())
    }

    fn canonical(&self, board: Grid) -> Grid {
        board.least_image()
    }

    fn check(&self, board: &Grid) -> Result<()> {
        board.check()
    }

    fn is_legal(&self, board: &Grid, domino: &Domino) -> Result<bool> {
        board.check().map(|()| domino.fits(board))
    }

    fn heap_bytes(&self, board: &Grid) -> usize {
        board.heap_bytes()
    }

    fn id(&self) -> Option<GameId> {
        Some(GameId::builtin("cram"))
    }
}

impl Impartial for Cram {
    const CLAIMS_ARE_TESTED: bool = true;

    fn split(&self, board: Grid, out: &mut Parts<Grid>) {
        match board.regions() {
            Some(regions) => {
                out.extend(regions.into_iter().filter(|cells| cells.len() > 1).map(Grid::around))
            }
            None => out.push(board),
        }
    }

    // The plan finds the parts itself, and faster.
    fn reduce(&self, board: Grid, out: &mut Parts<Grid>) {
        out.push(board);
    }

    fn effort(&self, board: &Grid) -> u64 {
        let cells = board.rows().saturating_mul(board.columns()) - board.blocked().len();
        (cells as u64).saturating_pow(4)
    }

    // A half turn answers every domino that does not meet its own image.
    fn known_outcome(&self, board: &Grid) -> Option<Outcome> {
        match centre(board)? {
            [a, b] if a == b && board.is_free(a) => None,
            cells => Some(graph::MIRROR.gives(Outcome::p_if(domino(board, cells).is_none()))),
        }
    }

    fn known_moves_to(
        &self,
        board: &Grid,
        nimber: &Nimber,
        out: &mut Moves<Domino>,
    ) -> Result<Listed> {
        let central = centre(board).filter(|_| *nimber == 0).and_then(|cells| domino(board, cells));
        out.extend(graph::MIRROR.may_give(central))?;
        Ok(Listed::Partly)
    }

    fn plan(&self) -> Plan<Self> {
        graph::plan(&Dominoes, Self)
    }
}
