//! Impartial play on bitboards: the regions that need no search.

use super::Packed;
use crate::kit::board::frame::{Cornered, Word, lesser, union};
use crate::{Citation, Impartial, Parts, Plan, Ruleset, Side};

const SMALL_REGIONS: Citation = Citation::ours(
    "A region too small for two moves is *, and of two dead ends at one cell a domino needs only one",
);
const MIRROR: Citation =
    Citation::ours("The second player answers each move with its image under a half turn");

/// The bit of the half turn in a set of turns.
const HALF_TURN: u8 = 1 << 3;

impl<W: Word, const P: usize> Packed<W, P> {
    /// The least image of a region, in which two symbols may be exchanged too.
    #[inline(always)]
    fn least_recolored(&self, at: [W; P]) -> [W; P] {
        let least = self.least(at);
        if P == 1 { least } else { self.negated(&at).map_or(least, |other| lesser(least, other)) }
    }

    /// In a game of dominoes of two kinds, the cells less all but one of the dead ends beside each.
    #[inline(always)]
    fn without_spare_ends(&self, at: [W; P]) -> [W; P] {
        if !self.takes_dominoes {
            return at;
        }
        let [w, x, y, z] = self.frame.sides(at[0]);
        // A dead end has no two neighbours. One is spare if its neighbour has another on an earlier side.
        let ends = at[0] & !(w & x | y & z | (w | x) & (y | z));
        let [w, x, y, z] = self.frame.sides(ends).map(|side| side & at[0]);
        let row = self.frame.width % 16;
        [at[0] & !((x & w) << 1 | (y & (w | x)) >> row | (z & (w | x | y)) << row); P]
    }

    /// Where a move needs just one cell, each cell without a neighbour is *. Returns the others.
    #[inline(always)]
    fn without_lone_cells<Q>(&self, at: [W; P], out: &mut Parts<Q>) -> [W; P] {
        if !self.takes_lone_cells {
            return at;
        }
        let joined = at[0] & self.linked(at[0]);
        out.push_nim_heap(u64::from((at[0] ^ joined).count_ones() % 2));
        [joined; P]
    }

    /// Whether a half turn keeps a region, and no move meets its own image.
    #[inline(always)]
    fn has_mirror(&self, at: &[W; P]) -> bool {
        let (first, unused) = (at[0].trailing_zeros() as usize, at[0].leading_zeros() as usize);
        let turned = |cells: W| cells.reverse_bits() >> unused << first;
        let is_kept = |at: Cornered<W, P>| self.frame.least(at, HALF_TURN) == at.planes;
        P == 1
            && turned(at[0]) == at[0]
            && self.rules.only_removes
            && self.turns & HALF_TURN != 0
            && is_kept(self.frame.cornered(*at))
            && self.shapes[0].iter().all(|shape| {
                let heads = shape.heads(&Self::holding(at));
                heads.members().all(|head| {
                    let needed = shape.covered(W::one() << head);
                    ((needed | shape.cleared(head)) & turned(needed)).is_zero()
                })
            })
    }

    /// Gives the regions that need a search, in words that are at least as wide.
    #[inline(always)]
    fn reduce_into<V: From<W>>(&self, at: [W; P], out: &mut Parts<[V; P]>) {
        self.regions(
            self.without_lone_cells(self.without_spare_ends(at), out),
            #[inline(always)]
            |region| {
                if union(&region).count_ones() < self.two_moves {
                    out.push_nim_heap(1);
                } else if self.has_mirror(&region) {
                    MIRROR.cite();
                } else {
                    out.push(self.least_recolored(region).map(V::from));
                }
            },
        );
    }

    #[inline(always)]
    fn effort_of(&self, part: &[W; P]) -> u64 {
        self.frame.effort(union(part), if P > 1 { self.move_count(part, Side::Left) } else { 0 })
    }
}

impl<W: Word, const P: usize> Impartial for Packed<W, P> {
    const CLAIMS_ARE_TESTED: bool = true;

    fn split(&self, at: [W; P], out: &mut Parts<[W; P]>) {
        self.regions(at, |region| out.push(self.canonical(region)));
    }

    #[inline]
    fn reduce(&self, at: [W; P], out: &mut Parts<[W; P]>) {
        SMALL_REGIONS.cite();
        self.fast(
            #[inline(always)]
            || match self.narrowed(&at) {
                Some((narrow, at)) => narrow.reduce_into(at, out),
                None => self.reduce_into(at, out),
            },
        );
    }

    #[inline]
    fn effort(&self, part: &[W; P]) -> u64 {
        self.fast(
            #[inline(always)]
            || match self.narrowed(part) {
                Some((narrow, part)) => narrow.effort_of(&part),
                None => self.effort_of(part),
            },
        )
    }

    fn plan(&self) -> Plan<Self> {
        Plan::packed(|_, &at| at).pruned().threads()
    }
}
