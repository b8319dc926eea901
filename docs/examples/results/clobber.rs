//! Impartial Clobber on chequered boards: either player moves any stone onto a neighbour of the other colour.

use grundy::board::{Board, BoardGame};

use super::Outcome;
use super::second::{Plain, compare, singles};

pub fn run(rows: usize, last: usize) -> Outcome {
    let game = BoardGame::new().either("BW", ".B").either("WB", ".W").in_all_directions();
    let board = |n| (format!("{rows}x{n}"), Board::chequered(rows, n), chequered(rows, n));
    compare(game, Groups { step: rows + 1 }, (rows..=last).map(board))
}

/// The stones of each colour, column by column, with a spare bit after each column.
type Stones = [u64; 2];

fn chequered(rows: usize, columns: usize) -> Stones {
    let mut stones = [0; 2];
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        stones[(row + column) % 2] |= 1 << (column * (rows + 1) + row);
    }
    stones
}

/// The second method. A part is a group of stones.
struct Groups {
    /// The distance between two cells of a row.
    step: usize,
}

impl Groups {
    fn near(&self, cells: u64) -> u64 {
        cells << 1 | cells >> 1 | cells << self.step | cells >> self.step
    }

    /// The groups with both colours. Each is slid down, and may be turned or change colours.
    fn groups(&self, [black, white]: Stones) -> Vec<Stones> {
        let (mut rest, mut groups) = (black | white, Vec::new());
        while rest != 0 {
            let mut group = 1 << rest.trailing_zeros();
            while self.near(group) & rest & !group != 0 {
                group |= self.near(group) & rest;
            }
            rest ^= group;
            let [a, b] = [black, white].map(|stones| (stones & group) >> group.trailing_zeros());
            let [c, d] = [black, white]
                .map(|stones| (stones & group).reverse_bits() >> group.leading_zeros());
            if a != 0 && b != 0 {
                groups.push([a, b].min([b, a]).min([c, d]).min([d, c]));
            }
        }
        groups
    }
}

impl Plain for Groups {
    type Part = Stones;

    fn any_option(&self, stones: Stones, mut visit: impl FnMut(u32, &[Stones]) -> bool) -> bool {
        [stones, [stones[1], stones[0]]].into_iter().any(|[own, other]| {
            singles(own).any(|from| {
                let mut moves = singles(self.near(from) & other);
                moves.any(|to| visit(0, &self.groups([own ^ from ^ to, other ^ to])))
            })
        })
    }

    fn size(&self, [a, b]: Stones) -> f32 {
        (((a | b).count_ones() + (self.near(a) & b).count_ones()) as f32).powi(8)
    }
}
