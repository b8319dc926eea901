//! Coin-moving puzzles.

mod cell;
mod layout;
mod puzzle;
mod theorems;

use std::fmt;

use smallvec::SmallVec;

use crate::plan::Meter;
use crate::{Budget, Error, GameId, Moves, Result, Ruleset};
pub use cell::CoinCell;
pub use layout::Coins;
use puzzle::Puzzle;

/// A coin-moving puzzle: lift a coin, and put it on an empty cell next to at least two other coins.
///
/// The grid has no edge, the coins are alike, and the goal must be reached in exactly its place.
/// Demaine, Demaine and Verrill, "Coin-Moving Puzzles", arXiv:cs/0204002; Galliot, Gravier and
/// Sivignon, "An update on the coin-moving game on the square grid", arXiv:2307.06767.
///
/// On the triangular grid a theorem decides whether there is a solution. On the square grid no move
/// enlarges the span of the coins, so the search is finite; the first paper's claim about two extra
/// coins, which the second refutes, is not used. A shortest solution takes an A* search, whose cost
/// is exponential in the number of moves that fill no cell of the goal. The papers' polynomial algorithms for
/// a solution are not implemented.
///
/// ```
/// # use grundy::{Budget, board::CoinPuzzle};
/// // Turn a pyramid of ten coins upside down.
/// let (start, goal) = (".....|.oooo|.ooo.|.oo..|.o...".parse()?, "...o|..oo|.ooo|oooo".parse()?);
/// let moves = CoinPuzzle::Triangular.shortest_solution(&start, &goal, &Budget::new())?;
/// assert_eq!(moves.map(|moves| moves.len()), Some(3));
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "sliding coins", alias = "2-adjacency", alias = "coins")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CoinPuzzle {
    /// A cell has four neighbours.
    Square,
    /// Each row lies half a cell to the right of the one above, so `(r, c)` also touches
    /// `(r + 1, c - 1)` and `(r - 1, c + 1)`.
    Triangular,
}

/// A move of a [`CoinPuzzle`]. It prints as `(0, 1) -> (2, 0)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CoinMove {
    from: CoinCell,
    to: CoinCell,
}

crate::stored::stored_as! {
    CoinMove => [CoinCell; 2],
    |mv| [mv.from, mv.to],
    |[from, to]| Ok(Self::new(from, to)),
}

impl CoinMove {
    /// The move of the coin on one cell to another.
    ///
    /// ```
    /// # use grundy::{Ruleset, board::{CoinMove, CoinPuzzle}};
    /// let mv = CoinMove::new((0, 0), (1, 1));
    /// assert!(CoinPuzzle::Square.is_legal(&"oo|o.".parse()?, &mv)?);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(source: impl Into<CoinCell>, target: impl Into<CoinCell>) -> Self {
        Self { from: source.into(), to: target.into() }
    }

    /// The cell that the coin leaves.
    pub fn source(&self) -> CoinCell {
        self.from
    }

    /// The cell that the coin goes to.
    pub fn target(&self) -> CoinCell {
        self.to
    }
}

impl CoinPuzzle {
    /// Whether the goal can be reached.
    ///
    /// ```
    /// # use grundy::{Budget, board::CoinPuzzle};
    /// // On the square grid, coins never leave the rectangle that they span.
    /// let (corner, row) = ("oo|o.".parse()?, "ooo".parse()?);
    /// assert!(!CoinPuzzle::Square.is_solvable(&corner, &row, &Budget::new())?);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn is_solvable(&self, start: &Coins, goal: &Coins, budget: &Budget) -> Result<bool> {
        match self.known_solvable(start, goal, budget) {
            Some(known) => Ok(known),
            None => Ok(self.shortest_solution(start, goal, budget)?.is_some()),
        }
    }

    /// A shortest list of moves to the goal, if there is one.
    ///
    /// ```
    /// # use grundy::{Budget, board::{CoinMove, CoinPuzzle}};
    /// let (start, goal) = ("oo|o.".parse()?, ".o|oo".parse()?);
    /// let moves = CoinPuzzle::Square.shortest_solution(&start, &goal, &Budget::new())?;
    /// assert_eq!(moves, Some(vec![CoinMove::new((0, 0), (1, 1))]));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn shortest_solution(
        &self,
        start: &Coins,
        goal: &Coins,
        budget: &Budget,
    ) -> Result<Option<Vec<CoinMove>>> {
        if self.known_solvable(start, goal, budget) == Some(false) {
            return Ok(None);
        }
        let fewest = |at: &Coins| match budget.uses_theorems() {
            true => self.fewest_moves(at, goal),
            false => u32::from(at != goal),
        };
        Puzzle::new(self, start, &Meter::new(budget))?.solve(&fewest)
    }

    /// Every layout that can be reached on the square grid, listed by the least number of moves to it.
    ///
    /// The first list holds only the start, and the last one holds the hardest goals. It fails on the
    /// triangular grid, where the layouts may never end.
    ///
    /// ```
    /// # use grundy::{Budget, board::CoinPuzzle};
    /// // Of three coins in a square, only the middle one can move, and then only back.
    /// let layers = CoinPuzzle::Square.reachable(&"oo|o.".parse()?, &Budget::new())?;
    /// assert_eq!(layers, [["oo|o.".parse()?], [".o|oo".parse()?]]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "component", alias = "eccentricity")]
    pub fn reachable(&self, start: &Coins, budget: &Budget) -> Result<Vec<Vec<Coins>>> {
        if *self != Self::Square {
            let message =
                "on the triangular grid coins can wander for ever, so expected the square grid";
            return Err(Error::invalid_input(message));
        }
        Puzzle::new(self, start, &Meter::new(budget))?.layers()
    }

    fn neighbours(&self, cell: CoinCell) -> impl Iterator<Item = CoinCell> + use<> {
        let steps = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1)];
        let count = if *self == Self::Square { 4 } else { 6 };
        steps
            .into_iter()
            .take(count)
            .map(move |(down, right)| CoinCell::new(cell.row() + down, cell.column() + right))
    }

    /// Shows `visit` each empty cell that touches two coins or more, with the coins that must stay.
    fn each_target(
        &self,
        at: &Coins,
        visit: &mut dyn FnMut(CoinCell, &[CoinCell]) -> Result<()>,
    ) -> Result<()> {
        let touches =
            at.cells().iter().flat_map(|&coin| self.neighbours(coin).map(move |cell| (cell, coin)));
        let mut touches: SmallVec<[_; 64]> = touches.collect();
        touches.sort_unstable();
        touches.chunk_by(|a, b| a.0 == b.0).try_for_each(|group| match *group {
            [_] => Ok(()),
            _ if at.contains(group[0].0) => Ok(()),
            [(cell, first), (_, second)] => visit(cell, &[first, second]),
            _ => visit(group[0].0, &[]),
        })
    }
}

impl Ruleset for CoinPuzzle {
    type Position = Coins;
    type Move = CoinMove;

    fn moves(&self, at: &Coins, out: &mut Moves<CoinMove>) -> Result<()> {
        self.each_target(at, &mut |to, staying| {
            let free = at.cells().iter().filter(|coin| !staying.contains(coin));
            out.extend(free.map(|&from| CoinMove { from, to }))
        })
    }

    fn play(&self, at: &Coins, mv: &CoinMove) -> Coins {
        at.moved(mv.from, mv.to)
    }

    fn heap_bytes(&self, at: &Coins) -> usize {
        at.heap_bytes()
    }

    fn id(&self) -> Option<GameId> {
        Some(GameId::call(
            "coins",
            [match self {
                Self::Square => "square",
                Self::Triangular => "triangular",
            }],
        ))
    }
}

impl fmt::Display for CoinMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} -> {}", self.from, self.to)
    }
}
