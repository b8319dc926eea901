//! The inner game on bitboards.
//!
//! The live symbols are numbered from 1, and *plane* k has bit k of the number in each cell. The *heads* of a
//! pattern are the cells at which its top left corner may lie: the intersection of the cells that hold each of
//! its symbols, shifted back to that corner. In the row `xoxo`, the cells 0 and 2 hold `x`, and 1 and 3 hold `o`.
//! Shifted back by one, those are 0 and 2 as well: the heads of the pattern `xo`.

mod impartial;
mod partizan;

use std::sync::Arc;

use fearless_simd::Level;

use self::partizan::Bar;
use super::frame::{Frame, Word, lesser, union};
use super::pattern::{Pattern, Turn};
use super::rules::Rules;
use super::{Board, Direction};
use crate::structures::Cell;
use crate::{Moves, Result, Ruleset, Side};

/// A cell of a pattern: its distance from the corner, and the number of the symbol that it needs.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Need {
    shift: u8,
    symbol: u8,
}

#[derive(Clone)]
struct Shape<W, const P: usize> {
    needs: Box<[Need]>,
    /// The cells that it changes, each with its new symbol.
    gives: Box<[Need]>,
    stride: Option<Direction>,
    /// The corners at which it does not run off the side.
    corners: W,
    /// What it does to each plane, at the first cell.
    change: [W; P],
    /// For each head, the cells that it clears. It is empty if there are none.
    clears: Box<[W]>,
}

impl<W: Word, const P: usize> Shape<W, P> {
    #[inline(always)]
    fn cleared(&self, head: usize) -> W {
        self.clears.get(head).copied().unwrap_or_default()
    }

    /// The bits that it flips when it is played at this head.
    #[inline(always)]
    fn flips(&self, at: &[W; P], head: usize) -> [W; P] {
        std::array::from_fn(|plane| self.change[plane] << head | at[plane] & self.cleared(head))
    }

    #[inline(always)]
    fn heads(&self, holding: &[W; 4]) -> W {
        let shifted = |need: &Need| {
            holding[if P == 1 { 1 } else { need.symbol as usize % 4 }] >> need.shift.into()
        };
        match &*self.needs {
            [a, b] => self.corners & shifted(a) & shifted(b),
            [a, b, c] => self.corners & shifted(a) & shifted(b) & shifted(c),
            needs => needs.iter().fold(self.corners, |heads, need| heads & shifted(need)),
        }
    }

    /// The cells that it needs at these heads.
    #[inline(always)]
    fn covered(&self, heads: W) -> W {
        match &*self.needs {
            [a, b] => heads << a.shift.into() | heads << b.shift.into(),
            [a, b, c] => {
                heads << a.shift.into() | heads << b.shift.into() | heads << c.shift.into()
            }
            needs => needs.iter().fold(W::zero(), |cells, need| cells | heads << need.shift.into()),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Packed<W, const P: usize> {
    rules: Arc<Rules>,
    frame: Frame<W>,
    /// Whether boards are stored on their side. The rules are those for the frame.
    is_transposed: bool,
    /// Left's and Right's, or in an impartial game all and none.
    shapes: [Vec<Shape<W, P>>; 2],
    /// One for each set of needs.
    distinct: Vec<Shape<W, P>>,
    bars: Option<[Bar<W>; 2]>,
    /// A region with fewer cells has no room for two moves of Left. It is 0 if moves do more than remove.
    two_moves: u32,
    /// Whether the links are the steps of a rook.
    is_orthogonal: bool,
    /// Whether they are, and each rule needs two cells and removes both. Each link is then a move.
    takes_dominoes: bool,
    /// Whether there is one symbol, and some rule needs just one cell.
    takes_lone_cells: bool,
    level: Level,
    /// For each link, its length in bits, and the cells from which it stays within the frame.
    links: Vec<(usize, W)>,
    /// A bit for the number of each symmetry.
    turns: u8,
    /// Where the rules have a negation, the number of the symbol that becomes each.
    negated: [u8; 4],
    /// The same game on the rows that one `u64` holds, if `W` is wider. Most regions of a search fit there.
    narrow: Option<Box<Packed<u64, P>>>,
}

impl<W: Word, const P: usize> Packed<W, P> {
    pub(super) fn new(rules: &Arc<Rules>, width: usize, is_transposed: bool) -> Self {
        let frame = Frame::<W>::new(width);
        let number = |symbol: char| {
            rules.symbols.iter().position(|&it| it == symbol).map_or(0, |at| at as u8 + 1)
        };
        let shape = |pattern: &Pattern| {
            let [rows, columns] = pattern.size();
            let (mut needs, mut gives, mut change) = (Vec::new(), Vec::new(), [W::zero(); P]);
            (columns <= width && rows <= frame.height).then_some(())?;
            for spot in &pattern.spots {
                let (shift, symbol) =
                    (spot.cell.row() * width + spot.cell.column(), number(spot.before));
                needs.push(Need { shift: shift as u8, symbol });
                gives.extend(
                    (spot.before != spot.after)
                        .then(|| Need { shift: shift as u8, symbol: number(spot.after) }),
                );
                let changed =
                    (0..P).filter(|plane| (symbol ^ number(spot.after)) >> plane & 1 == 1);
                changed.for_each(|plane| change[plane].insert(shift));
            }
            let cleared = |head: usize| {
                let cells =
                    pattern.clears.iter().map(|it| it.from(Cell::new(head / width, head % width)));
                let cells = cells.filter(|it| it.row() < frame.height && it.column() < width);
                W::of(cells.map(|it| it.row() * width + it.column()))
            };
            let heads = if pattern.clears.is_empty() { 0 } else { W::CAPACITY };
            Some(Shape {
                clears: (0..heads).map(cleared).collect(),
                needs: needs.into(),
                gives: gives.into(),
                stride: pattern.stride,
                corners: frame.columns(0..width + 1 - columns),
                change,
            })
        };
        let shapes = Side::BOTH.map(|side| {
            let own = rules.patterns.iter().filter(|it| it.side.unwrap_or(Side::Left) == side);
            Vec::from_iter(own.filter_map(shape))
        });
        let mut distinct = Vec::<Shape<W, P>>::new();
        for shape in shapes.iter().flatten() {
            if distinct.iter().all(|other| other.needs != shape.needs) {
                distinct.push(shape.clone());
            }
        }
        let links = rules.links.iter().filter(|it| it.right.unsigned_abs() < width).map(|link| {
            let columns =
                0usize.saturating_add_signed(-link.right)..width.saturating_add_signed(-link.right);
            ((link.down as usize * width).saturating_add_signed(link.right), frame.columns(columns))
        });
        let changes_a_pair = |Pattern { spots, clears, .. }: &Pattern| {
            spots.len() == 2
                && clears.is_empty()
                && spots.iter().all(|spot| spot.before != spot.after)
        };
        let is_orthogonal = rules.links == [Direction::new(0, 1), Direction::new(1, 0)];
        let mut negated = [0; 4];
        for (old, &new) in (1..).zip(rules.negation.iter().flat_map(|(_, symbols)| symbols)) {
            negated[number(new) as usize] = old;
        }
        Self {
            two_moves: if rules.only_removes {
                shapes[0].iter().map(|it| 2 * it.gives.len() as u32).min().unwrap_or(0)
            } else {
                0
            },
            is_orthogonal,
            takes_dominoes: P == 1 && is_orthogonal && rules.patterns.iter().all(changes_a_pair),
            takes_lone_cells: P == 1 && shapes[0].iter().any(|it| it.needs.len() == 1),
            bars: Bar::of(&shapes[0], width).zip(Bar::of(&shapes[1], width)).map(Into::into),
            links: links.filter(|&(shift, _)| shift < W::CAPACITY).collect(),
            turns: rules.symmetries.iter().fold(0, |all, Turn(turn)| all | 1 << turn),
            level: Level::new(),
            narrow: (W::CAPACITY > 64).then(|| Box::new(Packed::new(rules, width, is_transposed))),
            rules: Arc::clone(rules),
            frame,
            is_transposed,
            shapes,
            distinct,
            negated,
        }
    }

    /// Runs inlined work with the processor's instructions for counting and shifting bits, if it has them.
    #[inline(always)]
    fn fast<T>(&self, work: impl FnOnce() -> T) -> T {
        match self.level {
            #[cfg(target_arch = "x86_64")]
            level if let Some(avx2) = level.as_avx2() => fearless_simd::Simd::vectorize(avx2, work),
            _ => work(),
        }
    }

    /// The narrow game, and the position in it, if that fits.
    #[inline(always)]
    fn narrowed(&self, at: &[W; P]) -> Option<(&Packed<u64, P>, [u64; P])> {
        let narrow = self.narrow.as_deref().filter(|_| W::CAPACITY > 64)?;
        (self.frame.last_row(union(at)) < narrow.frame.height).then(|| (narrow, at.map(W::as_)))
    }

    /// The least image under the symmetries of the rules. Equal regions thus try their moves in one order.
    #[inline(always)]
    fn least(&self, at: [W; P]) -> [W; P] {
        let upright = self.frame.cornered(at);
        // Where the rules and the frame let it be turned, a region lies on its longer side.
        let is_tall = self.turns >> 4 != 0 && upright.rows >= upright.columns;
        let turned = if is_tall { self.frame.transposed(upright) } else { None };
        let (first, turns) = turned.map_or((upright, self.turns), |it| (it, self.turns >> 4));
        let least = self.frame.least(first, turns);
        match turned {
            Some(_) if first.rows == first.columns => {
                lesser(least, self.frame.least(upright, self.turns))
            }
            _ => least,
        }
    }

    pub fn pack(&self, board: &Board) -> Option<[W; P]> {
        let Frame { width, height, .. } = self.frame;
        let ways = [self.is_transposed, !self.is_transposed];
        let fits = |&is_turned: &bool| {
            let (rows, columns) = oriented(Cell::new(board.rows(), board.columns()), is_turned);
            rows <= height && columns <= width
        };
        let is_turned =
            ways.into_iter().take(1 + usize::from(self.rules.transposes())).find(fits)?;
        let mut planes = [W::zero(); P];
        for (cell, symbol) in board.cells() {
            let (row, column) = oriented(cell, is_turned);
            let number =
                self.rules.symbols.iter().position(|&it| it == symbol).map_or(0, |at| at + 1);
            let set = (0..P).filter(|plane| number >> plane & 1 == 1);
            set.for_each(|plane| planes[plane].insert(row * width + column));
        }
        Some(self.canonical(planes))
    }

    pub fn unpack(&self, at: &[W; P]) -> Board {
        let (width, cells) = (self.frame.width, union(at));
        let symbol = |bit| {
            self.rules.symbols
                [(0..P).map(|it| usize::from(at[it].contains(bit)) << it).sum::<usize>() - 1]
        };
        let cell = |bit: usize| {
            (oriented(Cell::new(bit / width, bit % width), self.is_transposed).into(), symbol(bit))
        };
        Board::around(&Vec::from_iter(cells.members().map(cell)))
    }

    /// The cells that hold each symbol, by its number.
    #[inline(always)]
    fn holding(at: &[W; P]) -> [W; 4] {
        let (low, high) = (at[0], if P > 1 { at[P - 1] } else { W::zero() });
        [W::zero(), low & !high, high & !low, low & high]
    }

    #[inline(always)]
    fn list(&self, at: &[W; P], side: Side, out: &mut Moves<Change<W, P>>) -> Result<()> {
        let holding = Self::holding(at);
        for shape in &self.shapes[side as usize] {
            for head in shape.heads(&holding).members() {
                match shape.stride {
                    None => out.push(Change { planes: shape.flips(at, head), side })?,
                    Some(stride) => self.list_run(at, shape, head, stride, side, out)?,
                }
            }
        }
        Ok(())
    }

    /// Lists the move at `head`, and each that goes on from it.
    fn list_run(
        &self,
        at: &[W; P],
        shape: &Shape<W, P>,
        mut head: usize,
        stride: Direction,
        side: Side,
        out: &mut Moves<Change<W, P>>,
    ) -> Result<()> {
        let (width, mut change) = (self.frame.width, Change { planes: [W::zero(); P], side });
        loop {
            change.planes = self.play(&shape.flips(&self.play(at, &change), head), &change);
            out.push(change)?;
            let next = stride.from(Cell::new(head / width, head % width));
            if next.column() >= width || next.row() >= self.frame.height {
                return Ok(());
            }
            head = next.row() * width + next.column();
            if !shape.heads(&Self::holding(&self.play(at, &change))).contains(head) {
                return Ok(());
            }
        }
    }

    /// The cells that some move may need, now or later. Each cell is taken to hold, all at once, every symbol that
    /// a move could bring there. So toads and frogs that block each other, as in `ttff`, are left out.
    #[inline]
    fn within_reach(&self, mut holding: [W; 4]) -> W {
        let (all, mut needed) = (union(&holding), W::zero());
        loop {
            let before = holding;
            for shape in self.shapes.iter().flatten() {
                let heads = shape.heads(&holding);
                if heads.is_zero() {
                    continue;
                }
                needed = needed | shape.covered(heads);
                for &Need { shift, symbol } in &shape.gives {
                    holding[symbol as usize % 4] =
                        holding[symbol as usize % 4] | heads << shift.into();
                }
            }
            if holding == before || needed == all {
                return needed;
            }
        }
    }

    /// The cells that some shapes need, wherever they fit.
    #[inline(always)]
    fn needed(shapes: &[Shape<W, P>], holding: &[W; 4]) -> W {
        shapes.iter().fold(W::zero(), |all, shape| all | shape.covered(shape.heads(holding)))
    }

    /// The cells that are one link from a set.
    #[inline(always)]
    fn linked(&self, set: W) -> W {
        if self.is_orthogonal {
            return union(&self.frame.sides(set));
        }
        let beside = |&(shift, from): &(usize, W)| (set & from) << shift | set >> shift & from;
        self.links.iter().fold(W::zero(), |all, link| all | beside(link))
    }

    /// The cells that links within a set lead to from a part of it.
    #[inline(always)]
    fn flooded(&self, mut region: W, within: W) -> W {
        if self.is_orthogonal {
            return self.frame.flooded(region, within);
        }
        loop {
            let grown = (0..2).fold(region, |cells, _| cells | self.linked(cells) & within);
            if grown == region || grown == within {
                return grown;
            }
            region = grown;
        }
    }

    /// Visits each region that has a move.
    #[inline(always)]
    fn regions(&self, at: [W; P], mut visit: impl FnMut([W; P])) {
        let is_reached = P > 1 && self.rules.never_removes;
        let mut active = match is_reached {
            true => self.within_reach(Self::holding(&at)),
            false if self.takes_lone_cells => at[0],
            false if self.takes_dominoes => at[0] & self.linked(at[0]),
            false => Self::needed(&self.distinct, &Self::holding(&at)),
        };
        let mut rest = if is_reached || self.rules.only_removes { active } else { union(&at) };
        while !active.is_zero() {
            let region = self.flooded(active & !(active - W::one()), rest);
            visit(at.map(|plane| plane & region));
            (active, rest) = (active & !region, rest ^ region);
        }
    }

    /// The least image of a position under the negation of the rules, if they have one.
    #[inline(always)]
    fn negated(&self, at: &[W; P]) -> Option<[W; P]> {
        let (turn, holding) = (self.rules.negation.as_ref()?.0, Self::holding(at));
        let plane = |plane: usize| {
            holding[self.negated[1 << plane] as usize] | holding[self.negated[3] as usize]
        };
        let renamed = std::array::from_fn(plane);
        let turned = || {
            let at = self.frame.cornered(renamed);
            let at = if turn.transposes() { self.frame.transposed(at)? } else { at };
            Some(self.frame.least(at, 1 << (turn.0 & 3)))
        };
        Some(self.least(if turn == Turn(0) { renamed } else { turned()? }))
    }

    #[inline(always)]
    fn move_count(&self, at: &[W; P], side: Side) -> u32 {
        let holding = Self::holding(at);
        self.shapes[side as usize].iter().map(|shape| shape.heads(&holding).count_ones()).sum()
    }
}

/// The row and column of a cell, which change places on a board that is turned on its side.
fn oriented(cell: Cell, is_turned: bool) -> (usize, usize) {
    if is_turned { (cell.column(), cell.row()) } else { (cell.row(), cell.column()) }
}

/// A move: the bits that it flips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Change<W, const P: usize> {
    planes: [W; P],
    side: Side,
}

impl<W: Word, const P: usize> Ruleset for Packed<W, P> {
    type Position = [W; P];
    type Move = Change<W, P>;

    #[inline]
    fn moves(&self, at: &[W; P], out: &mut Moves<Self::Move>) -> Result<()> {
        self.list(at, Side::Left, out)?;
        self.list(at, Side::Right, out)
    }

    #[inline(always)]
    fn play(&self, at: &[W; P], change: &Self::Move) -> [W; P] {
        std::array::from_fn(|plane| at[plane] ^ change.planes[plane])
    }

    fn canonical(&self, at: [W; P]) -> [W; P] {
        self.least(at)
    }
}
