//! Partizan play on bitboards: the order of moves, and bounds on values.

use std::ops::RangeInclusive;

use super::{Change, Packed, Shape};
use crate::kit::board::frame::{Word, union};
use crate::plan::Forms;
use crate::{Citation, Moves, Partizan, Parts, Plan, Result, Side};

const SAFE_MOVES: Citation =
    Citation::ours("A value lies between one player's safe moves and all that the other could fit");

/// A straight line of cells that are all removed, if that is a player's only move.
#[derive(Clone, Copy)]
pub(super) struct Bar<W> {
    step: usize,
    len: usize,
    corners: W,
}

impl<W: Word> Bar<W> {
    pub fn of<const P: usize>(shapes: &[Shape<W, P>], width: usize) -> Option<Self> {
        let [Shape { needs, corners, change, clears, .. }] = shapes else { return None };
        clears.is_empty().then_some(())?;
        let (step, len) = (needs.get(1)?.shift as usize, needs.len());
        let is_bar =
            change[0] == W::of((0..len).map(|at| at * step).filter(|&at| at < W::CAPACITY));
        // Bits at equal steps lie on no line if they run off the side of the frame.
        let is_straight = (len - 1) * (step % width) < width;
        (P == 1 && is_bar && is_straight && change[0].len() == len).then_some(Self {
            step,
            len,
            corners: *corners,
        })
    }

    #[inline(always)]
    fn heads(self, cells: W) -> W {
        (2..self.len).fold(self.corners & cells & cells >> self.step, |all, at| {
            all & cells >> (at * self.step)
        })
    }

    #[inline(always)]
    fn covered(self, heads: W) -> W {
        (2..self.len).fold(heads | heads << self.step, |all, at| all | heads << (at * self.step))
    }

    /// The most that fit on these cells: the first of each line is placed, all lines at once.
    #[inline(always)]
    fn most(self, cells: W) -> i64 {
        let (mut heads, mut placed) = (self.heads(cells), W::zero());
        while !heads.is_zero() {
            let firsts = heads & !(heads << self.step);
            (placed, heads) = (placed | firsts, heads & !self.covered(firsts));
        }
        placed.count_ones().into()
    }
}

impl<W: Word, const P: usize> Packed<W, P> {
    /// At most how many moves a player can make, and at least how many whatever the opponent does.
    #[inline(always)]
    fn move_counts(&self, at: &[W; P], side: Side) -> [i64; 2] {
        if let Some(bars) = self.bars {
            let (own, other) = (bars[side as usize], bars[!side as usize]);
            return [own.most(at[0]), own.most(at[0] & !other.covered(other.heads(at[0])))];
        }
        let (own, holding) = (&self.shapes[side as usize], Self::holding(at));
        let fewest = own.iter().map(|shape| union(&shape.change).count_ones()).min().unwrap_or(1);
        let touched = |shape: &Shape<W, P>, heads: W| match shape.clears.is_empty() {
            true => shape.covered(heads),
            false => heads.members().fold(shape.covered(heads), |all, it| all | shape.cleared(it)),
        };
        let others = self.shapes[!side as usize].iter();
        let contested = others.fold(W::zero(), |all, it| all | touched(it, it.heads(&holding)));
        let (mut safe, mut count) = (holding.map(|cells| cells & !contested), 0);
        for shape in own {
            while let Some(head) = shape.heads(&safe).first() {
                let used = touched(shape, W::one() << head);
                (safe, count) = (safe.map(|cells| cells & !used), count + 1);
            }
        }
        [(Self::needed(own, &holding).count_ones() / fewest).into(), count]
    }
}

impl<W: Word, const P: usize> Partizan for Packed<W, P> {
    const CLAIMS_ARE_TESTED: bool = true;

    #[inline]
    fn owner(&self, _: &[W; P], change: &Change<W, P>) -> Side {
        change.side
    }

    #[inline]
    fn candidate_moves(
        &self,
        at: &[W; P],
        side: Side,
        out: &mut Moves<Change<W, P>>,
    ) -> Result<()> {
        self.list(at, side, out)
    }

    #[inline]
    fn split(&self, at: [W; P], out: &mut Parts<[W; P]>) {
        self.fast(
            #[inline(always)]
            || self.regions(at, |region| out.push(self.least(region))),
        );
    }

    #[inline]
    fn promise(&self, at: &[W; P], mover: Side) -> i64 {
        // A position with few replies is soon searched. Where moves only remove, the bounds say more.
        match self.rules.only_removes {
            true => 0,
            false => self.fast(
                #[inline(always)]
                || {
                    i64::from(self.move_count(at, mover))
                        - 2 * i64::from(self.move_count(at, !mover))
                },
            ),
        }
    }

    #[inline]
    fn negative(&self, at: &[W; P]) -> Option<[W; P]> {
        self.negated(at)
    }

    #[inline]
    fn known_bounds(&self, at: &[W; P]) -> RangeInclusive<i64> {
        if !self.rules.only_removes {
            return i64::MIN..=i64::MAX;
        }
        SAFE_MOVES.cite();
        let [[most_left, safe_left], [most_right, safe_right]] =
            [self.move_counts(at, Side::Left), self.move_counts(at, Side::Right)];
        safe_left - most_right..=most_left - safe_right
    }

    #[inline]
    fn effort(&self, part: &[W; P]) -> u64 {
        union(part).count_ones().into()
    }

    fn plan(&self) -> Plan<Self, Forms> {
        Plan::packed(|_, &at| at).threads()
    }
}
