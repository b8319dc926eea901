//! Sets of cells in a machine word, row after row, and their images under the symmetries of the square.

use num_traits::{AsPrimitive, PrimInt};

use crate::structures::Bits;

/// The shorter side of a rectangle of 128 cells has no more.
const MAX_WIDTH: usize = 11;

pub(crate) trait Word: Bits + PrimInt + AsPrimitive<u64> + From<u64> {
    /// Exchanges the bits of the mask with those `distance` above them.
    #[inline(always)]
    fn exchanged(self, mask: Self, distance: usize) -> Self {
        let differences = (self ^ self >> distance) & mask;
        self ^ differences ^ differences << distance
    }
}

impl Word for u64 {}
impl Word for u128 {}

/// The union of the planes of a position.
#[inline(always)]
pub(super) fn union<W: Word, const P: usize>(planes: &[W; P]) -> W {
    planes.iter().fold(W::zero(), |all, &plane| all | plane)
}

/// As many whole rows of one width as the word holds.
#[derive(Clone)]
pub(super) struct Frame<W> {
    pub width: usize,
    pub height: usize,
    pub first_column: W,
    /// The row of each bit.
    rows: [u8; 128],
    /// Shifts by whole rows: two that bring all bits into one `u64`, and six that bring those into the first row.
    folds: [u8; 8],
    /// Exchanges that reverse each row: of its halves, of the halves of those, and of theirs.
    mirror: [(W, u8); 3],
    /// The cells on each line that runs beside the main diagonal, above it.
    diagonals: [W; MAX_WIDTH],
}

/// A position that touches the first row and the first column, with its size.
#[derive(Clone, Copy)]
pub(super) struct Cornered<W, const P: usize> {
    pub planes: [W; P],
    pub rows: usize,
    pub columns: usize,
}

impl<W: Word> Frame<W> {
    pub fn new(width: usize) -> Self {
        let height = W::CAPACITY / width;
        let first_column = W::of((0..height).map(|row| row * width));
        let (mut starts, mut len) = (vec![0], width);
        let mirror = [(); 3].map(|()| {
            let (half, distance) = (len / 2, len - len / 2);
            let columns = starts.iter().flat_map(|&start| start..start + half);
            let mask = columns.fold(W::zero(), |mask, column| mask | first_column << column);
            starts = starts.iter().flat_map(|&start| [start, start + distance]).collect();
            len = half;
            (mask, distance as u8)
        });
        let fold = |step: usize| match step {
            0 | 1 => (step + 1) * (64 / width) * width % W::CAPACITY / width * width,
            _ => Some(width << (step - 2)).filter(|&shift| shift < 64).unwrap_or(0),
        };
        let diagonal =
            |step| W::of((step..width.min(height)).map(|column| (column - step) * width + column));
        Self {
            width,
            height,
            first_column,
            rows: std::array::from_fn(|bit| (bit / width) as u8),
            folds: std::array::from_fn(|step| fold(step) as u8),
            mirror,
            diagonals: std::array::from_fn(diagonal),
        }
    }

    /// The cells in these columns.
    pub fn columns(&self, columns: std::ops::Range<usize>) -> W {
        let columns = columns.start..columns.end.min(self.width);
        columns.fold(W::zero(), |all, column| all | self.first_column << column)
    }

    /// The cells beside a set on each of the four sides, of which some may lie below the frame.
    #[inline(always)]
    pub fn sides(&self, set: W) -> [W; 4] {
        // The remainder tells the compiler that no shift crosses a whole `u64`.
        let (row, inner) = (self.width % 16, !self.first_column);
        [set << 1 & inner, (set & inner) >> 1, set << row, set >> row]
    }

    /// The cells that orthogonal steps within a set lead to from a part of it.
    #[inline(always)]
    pub fn flooded(&self, mut region: W, within: W) -> W {
        let row = self.width % 16;
        let (from_left, from_above) = (within & !self.first_column, within & within << row);
        loop {
            let before = region;
            // Several steps to a test, as the test is what the processor cannot foresee.
            for _ in 0..2 {
                region = region | (region << row | region >> row) & within;
                region = region | region << 1 & from_left | (region & from_left) >> 1 & within;
                region = region | region << (2 * row) & from_above;
            }
            if region == before || region == within {
                return region;
            }
        }
    }

    /// The row of the last cell.
    #[inline(always)]
    pub fn last_row(&self, cells: W) -> usize {
        self.rows[(W::CAPACITY - 1 - (cells | W::one()).leading_zeros() as usize) % 128].into()
    }

    /// Slides a position up and to the left. With no cell, it counts as one cell in size.
    #[inline(always)]
    pub fn cornered<const P: usize>(&self, at: [W; P]) -> Cornered<W, P> {
        let cells = union(&at);
        if cells.is_zero() {
            return Cornered { planes: at, rows: 1, columns: 1 };
        }
        let [a, b, ref folds @ ..] = self.folds.map(usize::from);
        let word = if W::CAPACITY > 64 { cells | cells >> a | cells >> b } else { cells };
        let used = folds.iter().fold(word.as_(), |rows, shift| rows | rows >> shift);
        let used = used & ((1 << self.width) - 1);
        let top = usize::from(self.rows[cells.trailing_zeros() as usize % 128]);
        let left = used.trailing_zeros() as usize;
        Cornered {
            planes: at.map(|plane| plane >> (top * self.width + left)),
            rows: self.last_row(cells) + 1 - top,
            columns: 64 - used.leading_zeros() as usize - left,
        }
    }

    /// The position with rows and columns exchanged, if that fits.
    #[inline(always)]
    pub fn transposed<const P: usize>(&self, at: Cornered<W, P>) -> Option<Cornered<W, P>> {
        let Cornered { mut planes, rows, columns } = at;
        if rows > self.width || columns > self.height {
            return None;
        }
        for step in 1..rows.max(columns).min(MAX_WIDTH) {
            planes = planes.map(|it| it.exchanged(self.diagonals[step], step * (self.width - 1)));
        }
        Some(Cornered { planes, rows: columns, columns: rows })
    }

    /// The least image under some turns that do not transpose. Each has the bit of its number in `turns`. With
    /// none, the result is above every position.
    #[inline(always)]
    pub fn least<const P: usize>(&self, at: Cornered<W, P>, turns: u8) -> [W; P] {
        let Cornered { planes, rows, columns } = at;
        let exchange = |plane: W, &(mask, by): &(W, u8)| plane.exchanged(mask, usize::from(by) % 8);
        let mirrored =
            planes.map(|it| self.mirror.iter().fold(it, exchange) >> ((self.width - columns) % 16));
        let unused = W::CAPACITY - (rows - 1) * self.width - columns;
        let half_turned = |planes: [W; P]| planes.map(|plane| plane.reverse_bits() >> unused);
        let mut least = [W::max_value(); P];
        for (turn, image) in [(0, planes), (1, mirrored)] {
            if turns >> turn & 1 == 1 {
                least = lesser(least, image);
            }
            if turns >> (3 - turn) & 1 == 1 {
                least = lesser(least, half_turned(image));
            }
        }
        least
    }
}

/// As `min`, without a branch.
#[inline(always)]
pub(super) fn lesser<W: Word, const P: usize>(a: [W; P], b: [W; P]) -> [W; P] {
    let is_less = (0..P).fold(false, |is_less, at| (a[at] < b[at]) | (a[at] == b[at]) & is_less);
    std::array::from_fn(|at| std::hint::select_unpredictable(is_less, a[at], b[at]))
}
