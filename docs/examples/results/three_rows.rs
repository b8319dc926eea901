//! Node-Kayles on 3 x n grids.

use grundy::graph::{Graph, NodeKayles};

use super::Outcome;
use super::second::{Plain, compare, singles};

/// The shorter grids are positions of the longest, so that all share one table.
pub fn run(last: usize) -> Outcome {
    let grid =
        |n: usize| (format!("3x{n}"), (0..3 * n).collect(), ThreeRows::part([(1u64 << n) - 1; 3]));
    compare(NodeKayles::new(&Graph::grid(last as u64, 3)), ThreeRows, (1..=last).map(grid))
}

/// The second method. A part is its three rows, in 42 bits each.
struct ThreeRows;

type Rows = [u64; 3];

impl ThreeRows {
    /// The least of the four flips, moved to the left.
    fn part(rows: Rows) -> u128 {
        let columns = rows[0] | rows[1] | rows[2];
        let plain = rows.map(|row| u128::from(row >> columns.trailing_zeros()));
        let mirrored = rows.map(|row| u128::from(row.reverse_bits() >> columns.leading_zeros()));
        let least = |[a, b, c]: [u128; 3]| a.min(c) << 84 | b << 42 | a.max(c);
        least(plain).min(least(mirrored))
    }

    fn rows(part: u128) -> Rows {
        [84, 42, 0].map(|shift| (part >> shift) as u64 & ((1 << 42) - 1))
    }

    fn neighbors([a, b, c]: Rows) -> Rows {
        [a << 1 | a >> 1 | b, b << 1 | b >> 1 | a | c, c << 1 | c >> 1 | b]
    }
}

fn each(a: Rows, b: Rows, join: impl Fn(u64, u64) -> u64) -> Rows {
    [0, 1, 2].map(|row| join(a[row], b[row]))
}

fn count(rows: Rows) -> u32 {
    rows.iter().map(|row| row.count_ones()).sum()
}

impl Plain for ThreeRows {
    type Part = u128;

    fn any_option(&self, part: u128, mut visit: impl FnMut(u32, &[u128]) -> bool) -> bool {
        let rows = Self::rows(part);
        let mut cells = [1, 0, 2].into_iter().flat_map(|row| {
            singles(rows[row]).map(move |cell| [0, 1, 2].map(|it| if it == row { cell } else { 0 }))
        });
        cells.any(|cell| {
            let left = each(rows, each(cell, Self::neighbors(cell), |a, b| a | b), |a, b| a & !b);
            let mut rest = each(left, Self::neighbors(left), |a, b| a & b);
            // Each lone cell is one move.
            let (heap, mut parts, mut len) = ((count(left) - count(rest)) % 2, [0; 4], 0);
            while let Some(row) = rest.iter().position(|&row| row != 0) {
                let (mut region, mut before) = ([0; 3], [0; 3]);
                region[row] = rest[row] & rest[row].wrapping_neg();
                while region != before {
                    before = region;
                    // A carry runs along a row in one step.
                    let runs = each(region, rest, |cells, row| cells | (row + cells) ^ row);
                    region =
                        each(each(runs, Self::neighbors(region), |a, b| a | b), rest, |a, b| a & b);
                }
                rest = each(rest, region, |a, b| a ^ b);
                (parts[len], len) = (Self::part(region), len + 1);
            }
            visit(heap, &parts[..len])
        })
    }

    // It grows with cells and edges, and shrinks with each narrow place near the middle.
    fn size(&self, part: u128) -> f32 {
        let rows @ [a, b, c] = Self::rows(part);
        let (along, all) = (rows.map(|row| row & row >> 1), count(rows));
        let [edges, squares] = [[a, b, c], along].map(|[a, b, c]| count([a & b, b & c, 0]));
        let (mut before, mut narrows) = (0, 0.001);
        for column in 0..(a | b | c).ilog2() {
            let within =
                |rows: Rows| rows.iter().map(|row| (row >> column & 1) as u32).sum::<u32>();
            before += within(rows);
            narrows += doubling(26 * before.min(all - before) as i32 - 120 * within(along) as i32);
        }
        doubling((26 * (all + edges + count(along)) - 22 * squares) as i32) / narrows
    }
}

/// About 2 to the power of `steps / 128`.
fn doubling(steps: i32) -> f32 {
    f32::from_bits(((127 * 128 + steps) as u32) << 16)
}
