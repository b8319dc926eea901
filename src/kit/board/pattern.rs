//! One rule: the symbols that it needs, and those that it leaves.

use std::fmt;

use super::Direction;
use super::cells::{ANY, BLOCKED, Board, EMPTY};
use crate::sort::StableSort;
use crate::structures::Cell;
use crate::{Error, Result, Side};

/// Finding the links of a pattern takes cubic time.
const MAX_CELLS: usize = 256;

/// One of the eight symmetries of the square. It first exchanges rows with columns if bit 2 is set, and
/// then reverses the order of the columns for bit 0, and of the rows for bit 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Turn(pub u8);

impl Turn {
    pub const TRANSPOSE: Self = Self(4);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    pub fn transposes(self) -> bool {
        self.0 & 4 != 0
    }

    /// The image of a step.
    fn of(self, Direction { down, right }: Direction) -> Direction {
        let [down, right] = if self.transposes() { [right, down] } else { [down, right] };
        let sign = |bit: u8| if self.0 & bit == 0 { 1 } else { -1 };
        Direction::new(down * sign(2), right * sign(1))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot {
    pub cell: Cell,
    pub before: char,
    pub after: char,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pattern {
    /// Row by row, and slid into the corner. There is at least one.
    pub spots: Vec<Spot>,
    /// The steps from that corner to the cells that it removes whatever they hold, if they are there. In order.
    pub clears: Vec<Direction>,
    /// `None` if either player may play it.
    pub side: Option<Side>,
    /// Where the move may go on, the step to the next place at which it does the same.
    pub stride: Option<Direction>,
}

impl Pattern {
    pub fn read(before: &str, after: &str, side: Option<Side>) -> Result<Self> {
        let refuse = |problem: &str| {
            Error::invalid_input(format!("the rule {before:?} to {after:?} {problem}"))
        };
        let (old, new) =
            (Board::read_rows("pattern", before)?, Board::read_rows("pattern", after)?);
        if (old.rows(), old.columns()) != (new.rows(), new.columns()) {
            return Err(refuse("has patterns of two sizes"));
        }
        let (mut spots, mut clears) = (Vec::new(), Vec::new());
        for ((cell, before), (_, after)) in old.cells().zip(new.cells()) {
            match (before, after) {
                (ANY, ANY) => {}
                (ANY, BLOCKED) => clears.push(Direction::between(Cell::new(0, 0), cell)),
                (ANY, _) => {
                    return Err(refuse(&format!("writes to {cell}, so it must say what is there")));
                }
                (BLOCKED, _) => {
                    return Err(refuse(
                        "needs a '#', which is off the board: use '?' for any cell, or a letter for a wall",
                    ));
                }
                _ => spots.push(Spot {
                    cell,
                    before,
                    after: if after == ANY { before } else { after },
                }),
            }
        }
        if spots.iter().all(|spot| spot.before == spot.after) {
            return Err(refuse("changes nothing that it needs, so play would never end"));
        }
        if spots.len() + clears.len() > MAX_CELLS {
            return Err(refuse(&format!("has over {MAX_CELLS} cells")));
        }
        Ok(Self { spots, clears, side, stride: None }.turned(Turn(0)))
    }

    /// The same rule, which its piece may play again from where it lands.
    pub fn repeating(&self) -> Result<Self> {
        let changed = || self.spots.iter().filter(|spot| spot.before != spot.after);
        let mut journeys =
            Vec::from_iter(changed().filter(|from| from.before != EMPTY).flat_map(|from| {
                let landings = changed().filter(|to| to.after == from.before);
                landings.map(|to| (to.cell, Direction::between(from.cell, to.cell)))
            }));
        // A peg that jumps over its like comes from further away than those that it removes.
        let length = |(_, step): &(Cell, Direction)| step.down.abs() + step.right.abs();
        let all = journeys.clone();
        journeys
            .retain(|one| !all.iter().any(|other| other.0 == one.0 && length(other) > length(one)));
        match journeys[..] {
            [(_, stride)] => Ok(Self { stride: Some(stride), ..self.clone() }),
            _ => Err(Error::invalid_input(format!(
                "the rule {self} cannot be repeated, as it does not move just one piece"
            ))),
        }
    }

    /// The number of rows and of columns.
    pub fn size(&self) -> [usize; 2] {
        [Cell::row, Cell::column]
            .map(|of| self.spots.iter().fold(0, |len, it| len.max(of(&it.cell) + 1)))
    }

    pub fn turned(&self, turn: Turn) -> Self {
        let origin = Cell::new(0, 0);
        let image = |spot: &Spot| turn.of(Direction::between(origin, spot.cell));
        let least = |of: fn(Direction) -> isize| self.spots.iter().map(image).map(of).min();
        let (top, left) = (least(|it| it.down).unwrap_or(0), least(|it| it.right).unwrap_or(0));
        let slid = |Direction { down, right }| Direction::new(down - top, right - left);
        let moved = |spot: &Spot| Spot { cell: slid(image(spot)).from(origin), ..*spot };
        let mut spots = Vec::from_iter(self.spots.iter().map(moved));
        let mut clears = Vec::from_iter(self.clears.iter().map(|&step| slid(turn.of(step))));
        spots.stable_sort_by(Ord::cmp);
        clears.stable_sort_by(Ord::cmp);
        Self { spots, clears, side: self.side, stride: self.stride.map(|stride| turn.of(stride)) }
    }

    /// The least board on which it can be played.
    pub fn board(&self) -> Board {
        Board::around(&Vec::from_iter(self.spots.iter().map(|spot| (spot.cell, spot.before))))
    }

    /// The steps along the edges of a shortest tree through the cells that it needs, and from each cell that it clears
    /// to the nearest of those. Each leads to a later cell.
    pub fn links(&self) -> impl Iterator<Item = Direction> {
        let mut apart = Vec::from_iter(self.spots.iter().map(|spot| spot.cell));
        let mut joined = Vec::from_iter(apart.pop());
        let length = |link: &Direction| link.down + link.right.abs();
        let to_nearest = move |cleared: &Direction| {
            let links = self.spots.iter().map(|Spot { cell, .. }| {
                let (row, column) = (cell.row() as isize, cell.column() as isize);
                let link = Direction::new(row - cleared.down, column - cleared.right);
                link.max(link.reversed())
            });
            links.min_by_key(length)
        };
        let tree = std::iter::from_fn(move || {
            let pairs = (0..apart.len()).flat_map(|at| joined.iter().map(move |&near| (at, near)));
            let links = pairs.map(|(at, near)| {
                (at, Direction::between(near.min(apart[at]), near.max(apart[at])))
            });
            let (at, link) = links.min_by_key(|(_, link)| length(link))?;
            joined.push(apart.swap_remove(at));
            Some(link)
        });
        tree.chain(self.clears.iter().filter_map(to_nearest))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [top, left] = [|it: &Direction| it.down, |it: &Direction| it.right]
            .map(|of| self.clears.iter().map(of).fold(0, isize::min).unsigned_abs());
        let place = |cell: Cell| Cell::new(top + cell.row(), left + cell.column());
        let cleared = self.clears.iter().map(|it| (it.from(Cell::new(top, left)), [ANY, BLOCKED]));
        let needed = self.spots.iter().map(|it| (place(it.cell), [it.before, it.after]));
        let cells = Vec::from_iter(needed.chain(cleared));
        let [rows, columns] =
            [Cell::row, Cell::column].map(|of| cells.iter().fold(0, |n, it| n.max(of(&it.0) + 1)));
        let [before, after] = [0, 1].map(|when| {
            let find = |cell| cells.iter().find(|it| it.0 == cell).map_or(ANY, |it| it.1[when]);
            Board::from_fn(rows, columns, find).to_string()
        });
        self.side.iter().try_for_each(|side| write!(f, "{side} "))?;
        write!(f, "{before:?} to {after:?}{}", if self.stride.is_some() { " and on" } else { "" })
    }
}
