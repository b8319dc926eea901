//! The fold: the walk that values a position from all its options.
//!
//! It goes depth first on a stack of its own, since games run millions of moves deep. Each option is
//! split, its parts are looked up or folded in turn, and their sum is counted towards the position.

use std::fmt::Debug;
use std::hash::Hash;

use super::STACK;
use super::cycle::check_acyclic;
use super::theory::{Algebra, Found, Split};
use crate::budget::{Meter, MeteredMap, MeteredVec};
use crate::{Moves, Parts, Result, Ruleset};

/// With more moves than this waiting, a position lists its own again later rather than keep them.
/// A game with n moves at depth n would otherwise need quadratic memory.
const CROWDED: usize = 1 << 16;
/// A position with fewer moves than this always keeps them.
const FEW_MOVES: usize = 64;

/// How the value of a position of `R` follows from those of its options.
pub(crate) trait Fold<R: Ruleset>: Split<R> {
    /// A summary of the options so far.
    type Tally: Copy;
    /// What is kept of an option that the tally has no room for.
    type Kept;

    /// Lists the moves whose options count.
    fn list(&mut self, game: &R, at: &R::Position, out: &mut Moves<R::Move>)
    -> Result<Self::Tally>;

    /// Says which move the next value will be for.
    #[inline]
    fn choose(_: &R, _: &R::Position, _: &R::Move, _: &mut Self::Tally) {}

    fn count(
        tally: &mut Self::Tally,
        option: Self::Value,
        kept: &mut MeteredVec<Self::Kept>,
    ) -> Result<()>;

    fn combine(
        &mut self,
        at: &R::Position,
        tally: Self::Tally,
        kept: &mut [Self::Kept],
    ) -> Result<Self::Value>;
}

/// Where a fold finds the values of parts, and leaves new ones.
pub(crate) trait Memo<R: Ruleset, A: Algebra> {
    /// A position that is ready to be stored.
    type Node: Debug;

    fn position(node: &Self::Node) -> &R::Position;

    fn are_equal(a: &Self::Node, b: &Self::Node) -> bool;

    fn look_up(
        &mut self,
        game: &R,
        algebra: &mut A,
        part: R::Position,
    ) -> Result<Found<A::Value, Self::Node>>;

    /// Counts a position whose moves are listed, and returns how many there have been.
    fn count_position(&mut self) -> Result<u64> {
        Ok(0)
    }

    fn store(
        &mut self,
        game: &R,
        algebra: &mut A,
        node: Self::Node,
        value: &A::Value,
        since: u64,
    ) -> Result<()>;

    /// This thread's number among those that share the memo.
    fn worker(&self) -> usize {
        0
    }
}

struct Frame<N, V, T> {
    node: N,
    tally: T,
    /// The sum of the finished parts of the present option, while it waits for another.
    sum: Option<V>,
    /// The count of positions when this one was opened.
    opened: u64,
    /// What is charged for the position and its waiting parts.
    bytes: usize,
    moves_base: usize,
    next_move: usize,
    parts_base: usize,
    kept_base: usize,
    listing: Listing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Listing {
    First,
    Dropped,
    Second,
}

struct Folding<'a, R: Ruleset, A: Fold<R>, M> {
    game: &'a R,
    algebra: &'a mut A,
    memo: &'a mut M,
    meter: &'a Meter,
    moves: Moves<R::Move>,
    parts: Parts<R::Position>,
    kept: MeteredVec<A::Kept>,
}

type FrameOf<R, A, M> =
    Frame<<M as Memo<R, A>>::Node, <A as Algebra>::Value, <A as Fold<R>>::Tally>;

/// Finds and stores the value of `root`.
pub(crate) fn fold<R: Ruleset, A: Fold<R>, M: Memo<R, A>>(
    game: &R,
    algebra: &mut A,
    memo: &mut M,
    meter: &Meter,
    root: M::Node,
) -> Result<A::Value> {
    let (moves, parts, kept) = (Moves::new(meter), Parts::new(), MeteredVec::new(meter, STACK));
    Folding { game, algebra, memo, meter, moves, parts, kept }.run(root)
}

/// The value of any position, which need not be one part.
pub(crate) fn fold_sum<R: Ruleset, A: Fold<R>, M: Memo<R, A>>(
    game: &R,
    algebra: &mut A,
    memo: &mut M,
    meter: &Meter,
    at: R::Position,
) -> Result<A::Value> {
    let mut parts = Parts::new();
    let mut sum = algebra.split(game, at, &mut parts)?;
    while let Some(part) = parts.pop_above(0) {
        let value = match memo.look_up(game, algebra, part)? {
            Found::Value(value) => value,
            Found::Open(node) => fold(game, algebra, memo, meter, node)?,
        };
        sum = algebra.add(sum, value)?;
    }
    Ok(sum)
}

impl<R: Ruleset, A: Fold<R>, M: Memo<R, A>> Folding<'_, R, A, M> {
    fn run(&mut self, root: M::Node) -> Result<A::Value> {
        let mut parents = MeteredVec::<FrameOf<R, A, M>>::new(self.meter, STACK);
        let mut owned = self.meter.charge();
        let mut top = self.open(root)?;
        loop {
            if let Some(child) = self.next_unsolved(&mut top)? {
                let waiting = self.moves.len();
                if waiting > CROWDED
                    && waiting - top.moves_base > FEW_MOVES
                    && top.listing == Listing::First
                {
                    self.moves.truncate(top.moves_base);
                    (top.listing, top.next_move) = (Listing::Dropped, top.moves_base);
                }
                // The parts that wait are together about as large as the position.
                let copies = 1 + usize::from(self.parts.len() > top.parts_base);
                top.bytes = copies * self.game.heap_bytes(M::position(&top.node));
                owned.add(top.bytes, STACK)?;
                parents.push(top)?;
                check_acyclic(
                    &parents,
                    |frame| M::are_equal(&frame.node, &child),
                    |frame| &frame.node,
                )?;
                top = self.open(child)?;
            } else if top.listing == Listing::Dropped {
                self.kept.truncate(top.kept_base);
                top =
                    Frame { listing: Listing::Second, opened: top.opened, ..self.open(top.node)? };
            } else {
                let kept = &mut self.kept[top.kept_base..];
                let value = self.algebra.combine(M::position(&top.node), top.tally, kept)?;
                self.kept.truncate(top.kept_base);
                self.moves.truncate(top.moves_base);
                self.memo.store(self.game, self.algebra, top.node, &value, top.opened)?;
                let Some(parent) = parents.pop() else { return Ok(value) };
                top = parent;
                owned.remove(top.bytes);
                top.sum = top.sum.take().map(|sum| self.algebra.add(sum, value)).transpose()?;
            }
        }
    }

    #[inline(always)]
    fn open(&mut self, node: M::Node) -> Result<FrameOf<R, A, M>> {
        let moves_base = self.moves.len();
        let tally = self.algebra.list(self.game, M::position(&node), &mut self.moves)?;
        let moves = &mut self.moves.as_mut_slice()[moves_base..];
        self.meter.tick(moves.len() as u64 + 1)?;
        // Each thread of a crew takes the options in an order of its own.
        if let worker @ 1.. = self.memo.worker() {
            moves.reverse();
            moves.rotate_left((worker - 1) % moves.len().max(1));
        }
        Ok(Frame {
            node,
            tally,
            sum: None,
            opened: self.memo.count_position()?,
            bytes: 0,
            moves_base,
            next_move: moves_base,
            parts_base: self.parts.len(),
            kept_base: self.kept.len(),
            listing: Listing::First,
        })
    }

    /// Counts options until one has a part that is not solved yet.
    #[inline(always)]
    fn next_unsolved(&mut self, top: &mut FrameOf<R, A, M>) -> Result<Option<M::Node>> {
        let Self { game, algebra, memo, meter, moves, parts, kept } = self;
        let (at, mut tally, mut resumed) = (M::position(&top.node), top.tally, top.sum.take());
        let mut waiting = moves.as_slice()[top.next_move..].iter();
        let child = 'options: loop {
            let mut sum = match resumed.take() {
                Some(sum) => sum,
                None => {
                    let Some(mv) = waiting.next() else { break None };
                    // Positions that own memory can be large enough for one option to take long.
                    if std::mem::needs_drop::<R::Position>() {
                        meter.tick(1)?;
                    }
                    A::choose(game, at, mv, &mut tally);
                    algebra.split(game, game.play(at, mv), parts)?
                }
            };
            while let Some(part) = parts.pop_above(top.parts_base) {
                match memo.look_up(game, algebra, part)? {
                    Found::Value(value) => sum = algebra.add(sum, value)?,
                    Found::Open(node) => {
                        top.sum = Some(sum);
                        break 'options Some(node);
                    }
                }
            }
            A::count(&mut tally, sum, kept)?;
        };
        (top.next_move, top.tally) = (moves.len() - waiting.len(), tally);
        Ok(child)
    }
}

/// A memo that never forgets, for values that point into lists of their own.
impl<R, A, P> Memo<R, A> for MeteredMap<P, A::Value>
where
    R: Ruleset<Position = P>,
    A: Algebra,
    P: Clone + Eq + Hash + Debug,
{
    type Node = P;

    fn position(node: &P) -> &P {
        node
    }

    fn are_equal(a: &P, b: &P) -> bool {
        a == b
    }

    #[inline]
    fn look_up(&mut self, _: &R, _: &mut A, part: P) -> Result<Found<A::Value, P>> {
        Ok(self.get(&part).cloned().map_or(Found::Open(part), Found::Value))
    }

    fn store(&mut self, game: &R, _: &mut A, node: P, value: &A::Value, _: u64) -> Result<()> {
        let bytes = game.heap_bytes(&node);
        self.insert(node.clone(), value.clone(), bytes)
    }
}

/// The value of `start`, where `combine` gives that of a position from those of its options, in the
/// order of its moves. It knows only `moves` and `play`. `memo` keeps values between calls.
pub(crate) fn fold_plainly<R: Ruleset, V: Copy>(
    game: &R,
    start: &R::Position,
    memo: &mut MeteredMap<R::Position, Option<V>>,
    meter: &Meter,
    mut combine: impl FnMut(&R::Position, &mut [V]) -> Result<V>,
) -> Result<V> {
    let value = fold_sum(game, &mut Plain(&mut combine), memo, meter, start.clone())?;
    Ok(value.expect("a position is its own only part"))
}

type Combine<'a, P, V> = dyn FnMut(&P, &mut [V]) -> Result<V> + 'a;

/// The fold in which nothing splits, so that a sum has no part or one.
struct Plain<'a, P, V>(&'a mut Combine<'a, P, V>);

impl<P, V: Copy> Algebra for Plain<'_, P, V> {
    type Value = Option<V>;

    fn add(&mut self, a: Option<V>, b: Option<V>) -> Result<Option<V>> {
        Ok(a.or(b))
    }
}

impl<R: Ruleset, V: Copy> Split<R> for Plain<'_, R::Position, V> {
    fn split(&mut self, _: &R, at: R::Position, out: &mut Parts<R::Position>) -> Result<Option<V>> {
        out.push(at);
        Ok(None)
    }
}

impl<R: Ruleset, V: Copy> Fold<R> for Plain<'_, R::Position, V> {
    type Tally = ();
    type Kept = V;

    fn list(&mut self, game: &R, at: &R::Position, out: &mut Moves<R::Move>) -> Result<()> {
        game.moves(at, out)
    }

    fn count((): &mut (), option: Option<V>, kept: &mut MeteredVec<V>) -> Result<()> {
        option.map_or(Ok(()), |option| kept.push(option))
    }

    fn combine(&mut self, at: &R::Position, (): (), options: &mut [V]) -> Result<Option<V>> {
        (self.0)(at, options).map(Some)
    }
}
