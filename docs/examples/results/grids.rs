//! Node-Kayles on grids.

use grundy::graph::{Graph, NodeKayles};

use super::Outcome;
use super::second::{Plain, compare};

/// The shorter grids are positions of the longest, so that they share a table.
pub fn run(width: usize, lengths: std::ops::RangeInclusive<usize>) -> Outcome {
    let game = NodeKayles::new(&Graph::grid(*lengths.end() as u64, width as u64));
    let grid =
        |n: usize| (format!("{width}x{n}"), (0..width * n).collect(), (1u128 << (width * n)) - 1);
    compare(game, Cells::new(width), lengths.map(grid))
}

/// The second method. A part is a set of cells, row after row.
struct Cells {
    width: usize,
    first_column: u128,
    /// Each row, stood up as a column.
    upright: Vec<u128>,
}

impl Cells {
    fn new(width: usize) -> Self {
        let stood_up =
            |row: usize| (0..width).map(|it| (row as u128 >> it & 1) << (it * width)).sum();
        Self {
            width,
            first_column: (0..128 / width).map(|row| 1 << (row * width)).sum(),
            upright: (0..1 << width).map(stood_up).collect(),
        }
    }

    fn neighbors(&self, cells: u128) -> u128 {
        let along = cells << 1 & !self.first_column | (cells & !self.first_column) >> 1;
        along | cells << (self.width % 16) | cells >> (self.width % 16)
    }

    /// The rows, up to the last that has a cell.
    fn rows(&self, mut cells: u128) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let row = (cells != 0).then_some(cells as usize & ((1 << self.width) - 1));
            cells >>= self.width % 16;
            row
        })
    }

    /// The least of a region's images, in the corner.
    fn least(&self, cells: u128) -> u128 {
        let cells = cells >> (cells.trailing_zeros() / self.width as u32 * self.width as u32);
        let (height, columns) = self.rows(cells).fold((0, 0), |(n, all), row| (n + 1, all | row));
        let cells = cells >> columns.trailing_zeros();
        let breadth = (columns.ilog2() + 1 - columns.trailing_zeros()) as usize;
        let flips = |cells: u128, height: usize, breadth: usize| {
            let upturned =
                self.rows(cells).fold(0, |all, row| all << (self.width % 16) | row as u128);
            let turned =
                |it: u128| it.reverse_bits() >> (128 - (height - 1) * self.width - breadth);
            cells.min(upturned).min(turned(cells)).min(turned(upturned))
        };
        if height < breadth || height > self.width {
            return flips(cells, height, breadth);
        }
        let lying = flips(
            self.rows(cells).fold(0, |all, row| all << 1 | self.upright[row]),
            breadth,
            height,
        );
        if height == breadth { lying.min(flips(cells, height, breadth)) } else { lying }
    }
}

impl Plain for Cells {
    type Part = u128;

    fn any_option(&self, part: u128, mut visit: impl FnMut(u32, &[u128]) -> bool) -> bool {
        let first = |set: u128| set & set.wrapping_neg();
        let rests = std::iter::successors(Some(part), |&rest| Some(rest ^ first(rest)));
        rests.map(first).take_while(|&cell| cell != 0).any(|cell| {
            let left = part & !(cell | self.neighbors(cell));
            let mut rest = left & self.neighbors(left);
            // Each lone cell is one move.
            let (heap, mut parts, mut len) = ((left ^ rest).count_ones() % 2, [0; 8], 0);
            while rest != 0 {
                let (mut region, mut before) = (first(rest), 0);
                while region != before && region != rest {
                    before = region;
                    region = (0..3).fold(region, |it, _| it | self.neighbors(it) & rest);
                }
                (rest, parts[len], len) = (rest ^ region, self.least(region), len + 1);
            }
            visit(heap, &parts[..len])
        })
    }

    // It grows with cells and edges, and shrinks with each narrow place near the middle.
    fn size(&self, part: u128) -> f32 {
        let (down, along) = (part & part >> self.width, part & (part & !self.first_column) >> 1);
        let [all, edges_down, edges_along, squares] =
            [part, down, along, along & along >> self.width].map(|it| it.count_ones() as i32);
        let mut narrows = doubling(-2000);
        for (step, line, edges) in
            [(self.width, (1 << self.width) - 1, down), (1, self.first_column, along)]
        {
            let (mut line, mut before) = (line, (part & line).count_ones() as i32);
            while before < all {
                narrows += doubling(
                    16 * before.min(all - before) - 100 * (edges & line).count_ones() as i32,
                );
                line <<= step;
                before += (part & line).count_ones() as i32;
            }
        }
        doubling(30 * all + 48 * (edges_down + edges_along) - 22 * squares - 1000) / narrows
    }
}

/// About 2 to the power of `steps / 128`.
fn doubling(steps: i32) -> f32 {
    f32::from_bits(((127 * 128 + steps) as u32) << 16)
}
