//! The nimber as the mex over all options.

use super::{Memo, STACK, Search, Theorem};
use crate::budget::MeteredVec;
use crate::engine::cycle::check_acyclic;
use crate::engine::impartial::Parts;
use crate::engine::table::Fact;
use crate::{Impartial, Moves, Result};

/// With more moves than this waiting, a position lists its own again later rather than keep them.
/// A game with n moves at depth n would otherwise need quadratic memory.
const CROWDED: usize = 1 << 16;

struct Frame<N> {
    node: N,
    /// The nimbers below 64 among the options so far. Larger ones go on a stack.
    seen: u64,
    /// The nim-sum of the finished parts of the present option.
    sum: u64,
    first_node: u64,
    moves_base: usize,
    next_move: usize,
    parts_base: usize,
    large_base: usize,
    listing: Listing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Listing {
    First,
    Dropped,
    Second,
}

struct Stacks<R: Impartial> {
    moves: Moves<R::Move>,
    parts: Parts<R::Position>,
    large: MeteredVec<u64>,
}

impl<R: Impartial, M: Memo<R>> Search<'_, R, M> {
    /// Finds and stores the exact nimber of `root`.
    pub(super) fn mex(&mut self, root: M::Node) -> Result<Fact> {
        let mut parents = MeteredVec::<Frame<M::Node>>::new(self.meter, STACK);
        let mut owned = self.meter.charge();
        let mut stacks = Stacks::<R> {
            moves: Moves::new(self.meter),
            parts: Parts::new(),
            large: MeteredVec::new(self.meter, STACK),
        };
        let mut top = self.open(root, &mut stacks)?;
        loop {
            if let Some(child) = self.next_unsolved(&mut top, &mut stacks)? {
                let waiting = stacks.moves.len();
                if waiting > CROWDED
                    && waiting - top.moves_base > 64
                    && top.listing == Listing::First
                {
                    stacks.moves.truncate(top.moves_base);
                    (top.listing, top.next_move) = (Listing::Dropped, top.moves_base);
                }
                owned.add(self.game.heap_bytes(M::position(&top.node)), STACK)?;
                parents.push(top)?;
                check_acyclic(&parents, &child, |frame| &frame.node)?;
                top = self.open(child, &mut stacks)?;
            } else if top.listing == Listing::Dropped {
                top.listing = Listing::Second;
                self.game.moves(M::position(&top.node), &mut stacks.moves)?;
            } else {
                let nimber = least_missing(top.seen, &stacks.large[top.large_base..]);
                stacks.large.truncate(top.large_base);
                stacks.moves.truncate(top.moves_base);
                let fact = Fact::exactly(nimber)?.costing(self.nodes - top.first_node);
                self.store(top.node, fact)?;
                let Some(parent) = parents.pop() else { return Ok(fact) };
                top = parent;
                owned.remove(self.game.heap_bytes(M::position(&top.node)));
                top.sum ^= nimber;
                if stacks.parts.len() == top.parts_base {
                    record(top.sum, &mut top.seen, &mut stacks.large)?;
                }
            }
        }
    }

    #[inline(always)]
    fn open(&mut self, node: M::Node, stacks: &mut Stacks<R>) -> Result<Frame<M::Node>> {
        let moves_base = stacks.moves.len();
        self.game.moves(M::position(&node), &mut stacks.moves)?;
        let moves = &mut stacks.moves.as_mut_slice()[moves_base..];
        self.meter.tick(moves.len() as u64 + 1)?;
        // Each thread of a crew takes the options in an order of its own.
        if let worker @ 1.. = self.memo.worker() {
            moves.reverse();
            moves.rotate_left((worker - 1) % moves.len().max(1));
        }
        self.nodes += 1;
        Ok(Frame {
            node,
            // With no move, the mex is made to come out as the terminal value.
            seen: if moves.is_empty() { self.terminal() } else { 0 },
            sum: 0,
            first_node: self.nodes,
            moves_base,
            next_move: moves_base,
            parts_base: stacks.parts.len(),
            large_base: stacks.large.len(),
            listing: Listing::First,
        })
    }

    /// Records options until one has a part that is not solved yet.
    #[inline(always)]
    fn next_unsolved(
        &self,
        top: &mut Frame<M::Node>,
        stacks: &mut Stacks<R>,
    ) -> Result<Option<M::Node>> {
        let Stacks { moves, parts, large } = stacks;
        let (mut seen, mut sum, mut child) = (top.seen, top.sum, None);
        let (base, mut waiting) = (top.parts_base, moves.as_slice()[top.next_move..].iter());
        'options: loop {
            if parts.len() == base {
                let Some(mv) = waiting.next() else { break };
                // Positions that own memory can be large enough for one option to take long.
                if std::mem::needs_drop::<R::Position>() {
                    self.meter.tick(1)?;
                }
                sum = self.split(self.game.play(M::position(&top.node), mv), parts);
            }
            while let Some(part) = parts.pop_above(base) {
                sum ^= match self.consult(&part)? {
                    Theorem::Nimber(nimber) => nimber,
                    Theorem::Fact(_) => {
                        let node = self.memo.node(self.game, part);
                        let Some(nimber) = self.memo.get(&node).nimber() else {
                            child = Some(node);
                            break 'options;
                        };
                        nimber
                    }
                };
            }
            record(sum, &mut seen, large)?;
        }
        top.next_move = moves.len() - waiting.len();
        (top.seen, top.sum) = (seen, sum);
        Ok(child)
    }
}

#[inline(always)]
fn record(nimber: u64, seen: &mut u64, large: &mut MeteredVec<u64>) -> Result<()> {
    if nimber >= 64 {
        return large.push(nimber);
    }
    *seen |= 1 << nimber;
    Ok(())
}

#[inline]
fn least_missing(seen: u64, large: &[u64]) -> u64 {
    if seen != u64::MAX {
        return seen.trailing_ones().into();
    }
    let mut is_seen = vec![false; large.len()];
    for nimber in large.iter().filter(|&&nimber| nimber - 64 < large.len() as u64) {
        is_seen[*nimber as usize - 64] = true;
    }
    64 + is_seen.iter().take_while(|&&is_seen| is_seen).count() as u64
}
