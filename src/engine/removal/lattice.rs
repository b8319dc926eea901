//! The inner game for regions of a grid: bitboards, up to sliding, turning and flipping.

use std::marker::PhantomData;

use num_traits::PrimInt;

use super::{Inner, Piece, embed};
use crate::budget::Meter;
use crate::engine::impartial::Context;
use crate::structures::{Bits, Family, Graph};
use crate::{Impartial, Moves, Parts, Plan, Result, Ruleset};

/// Rows of eight cells, one to a byte.
trait Board: Bits + PrimInt {
    const FIRST_COLUMN: Self;
    const LAST_COLUMN: Self;

    /// The union of the rows.
    fn columns(self) -> u8;
    /// Swaps rows with columns, on a board of at most eight rows.
    fn transposed(self) -> Self;

    /// The cells with a neighbour in the set on each of the four sides.
    #[inline]
    fn sides(self) -> [Self; 4] {
        [self << 8, self >> 8, self << 1 & !Self::FIRST_COLUMN, self >> 1 & !Self::LAST_COLUMN]
    }

    #[inline]
    fn near(self) -> Self {
        let [a, b, c, d] = self.sides();
        a | b | c | d
    }

    #[inline]
    fn lowest(self) -> Self {
        self & !(self - Self::one())
    }

    #[inline]
    fn cells(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let cell = (!self.is_zero()).then(|| self.lowest())?;
            self = self ^ cell;
            Some(cell)
        })
    }

    #[inline]
    fn regions(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let mut region = (!self.is_zero()).then(|| self.lowest())?;
            loop {
                let grown = region | region.near() & self;
                let grown = grown | grown.near() & self;
                if grown == region || grown == self {
                    self = self ^ grown;
                    return Some(grown);
                }
                region = grown;
            }
        })
    }

    /// The least image under the symmetries of the lattice.
    #[inline]
    fn least(self) -> Self {
        if self.is_zero() {
            return self;
        }
        let columns = self.columns();
        let board = self.unsigned_shr(self.trailing_zeros() / 8 * 8 + columns.trailing_zeros());
        let height = (Self::CAPACITY as u32 - board.leading_zeros()).div_ceil(8);
        let width = 8 - columns.leading_zeros() - columns.trailing_zeros();
        match height.cmp(&width) {
            std::cmp::Ordering::Greater => board.least_flip(height, width),
            std::cmp::Ordering::Less => board.transposed().least_flip(width, height),
            std::cmp::Ordering::Equal => {
                board.least_flip(height, width).min(board.transposed().least_flip(height, width))
            }
        }
    }

    /// For a board in the corner, the least of its images that have the same height.
    #[inline]
    fn least_flip(self, height: u32, width: u32) -> Self {
        let empty_rows = Self::CAPACITY as u32 - 8 * height;
        let upturned = |board: Self| board.swap_bytes().unsigned_shr(empty_rows);
        let turned = self.reverse_bits().unsigned_shr(empty_rows + 8 - width);
        self.min(turned).min(upturned(self).min(upturned(turned)))
    }
}

impl Board for u64 {
    const FIRST_COLUMN: Self = Self::MAX / 255;
    const LAST_COLUMN: Self = Self::FIRST_COLUMN << 7;

    #[inline]
    fn columns(self) -> u8 {
        [32, 16, 8].into_iter().fold(self, |rows, half| rows | rows >> half) as u8
    }

    // Swaps the off-diagonal cells of each 2x2 block, then the blocks of each 4x4, then those.
    #[inline]
    fn transposed(self) -> Self {
        let swaps = [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)];
        swaps.into_iter().fold(self, |board, (distance, cells)| {
            let change = (board ^ board >> distance) & cells;
            board ^ change ^ change << distance
        })
    }
}

impl Board for u128 {
    const FIRST_COLUMN: Self = Self::MAX / 255;
    const LAST_COLUMN: Self = Self::FIRST_COLUMN << 7;

    #[inline]
    fn columns(self) -> u8 {
        (self as u64 | (self >> 64) as u64).columns()
    }

    #[inline]
    fn transposed(self) -> Self {
        (self as u64).transposed().into()
    }
}

/// The inner game for a part of a grid that fits in 8 by 16 cells.
pub(super) fn inner(
    piece: Piece,
    graph: &Graph,
    part: &[usize],
    cx: &Context,
) -> Option<Box<dyn Inner>> {
    fn sized<B: Board>(piece: Piece, cx: &Context) -> Box<dyn Inner> {
        let place = |graph: &Graph, part: &[usize], _: &Meter| Ok(place::<B>(graph, part));
        embed(Lattice { piece, board: PhantomData }, place, cx)
    }
    match place::<u64>(graph, part) {
        Some(_) => Some(sized::<u64>(piece, cx)),
        None => place::<u128>(graph, part).map(|_| sized::<u128>(piece, cx)),
    }
}

fn place<B: Board>(graph: &Graph, part: &[usize]) -> Option<B> {
    let &Family::Grid(_, columns) = graph.family() else { return None };
    let cells = part.iter().map(|v| (v / columns as usize, v % columns as usize));
    let (top, left) = (cells.clone().next()?.0, cells.clone().map(|cell| cell.1).min()?);
    let upright = cells.map(|(row, column)| (row - top, column - left));
    let bit =
        |row, column| (row < B::CAPACITY / 8 && column < 8).then(|| B::single(8 * row + column));
    let board = |bits: &mut dyn Iterator<Item = Option<B>>| {
        let mut board = B::zero();
        for bit in bits {
            board = board | bit?;
        }
        Some(board)
    };
    board(&mut upright.clone().map(|(row, column)| bit(row, column)))
        .or_else(|| board(&mut upright.map(|(row, column)| bit(column, row))))
}

struct Lattice<B> {
    piece: Piece,
    board: PhantomData<B>,
}

impl<B: Board> Ruleset for Lattice<B> {
    type Position = B;
    /// The cells that are removed.
    type Move = B;

    #[inline]
    fn moves(&self, &free: &B, out: &mut Moves<B>) -> Result<()> {
        if self.piece == Piece::Vertex {
            return out.extend(free.cells().map(|cell| cell | cell.near()));
        }
        let [_, has_below, _, has_right] = free.sides();
        out.extend((free & has_below).cells().map(|cell| cell | cell << 8))?;
        out.extend((free & has_right).cells().map(|cell| cell | cell << 1))
    }

    #[inline]
    fn play(&self, &free: &B, &removed: &B) -> B {
        let free = free & !removed;
        if self.piece == Piece::Edge { free & free.near() } else { free }
    }

    #[inline]
    fn canonical(&self, free: B) -> B {
        free.least()
    }
}

impl<B: Board> Impartial for Lattice<B> {
    #[inline]
    fn split(&self, free: B, out: &mut Parts<B>) {
        free.regions().for_each(|region| out.push(region));
    }

    #[inline]
    fn reduce(&self, free: B, out: &mut Parts<B>) {
        let joined = free & free.near();
        if self.piece == Piece::Vertex {
            out.push_nim_heap(u64::from((free ^ joined).count_ones() % 2));
        }
        self.split(joined, out);
    }

    #[inline]
    fn effort(&self, region: &B) -> u64 {
        u64::from(region.count_ones()).pow(3)
    }

    fn plan(&self) -> Plan<Self> {
        Plan::packed(|_, free: &B| free.least()).pruned().threads()
    }
}
