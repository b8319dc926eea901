//! Positions and moves.

use std::fmt::Debug;
use std::hash::{Hash, Hasher};

use super::{GameId, Moves};
use crate::budget::Meter;
use crate::{Budget, Error, Result};

/// The rules of a game: which moves a position has, and where they lead.
///
/// A ruleset is a value that holds what stays fixed during play, such as a graph or a subtraction
/// set, so that positions stay small. Add an empty `impl` of [`Impartial`](crate::Impartial) and a
/// [`Solver`](crate::Solver) can solve it.
///
/// ```
/// use grundy::{Impartial, Moves, Result, Ruleset, Solver};
///
/// /// Take a proper divisor of the number away from it.
/// struct Aliquot;
///
/// impl Ruleset for Aliquot {
///     type Position = u32;
///     type Move = u32;
///     fn moves(&self, &n: &u32, out: &mut Moves<u32>) -> Result<()> {
///         out.extend((1..n).filter(|divisor| n % divisor == 0))
///     }
///     fn play(&self, n: &u32, divisor: &u32) -> u32 { n - divisor }
/// }
/// impl Impartial for Aliquot {}
///
/// assert_eq!(Solver::new(Aliquot).nimber(&96)?, 5);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "game")]
pub trait Ruleset {
    /// All that changes during play.
    type Position: Clone + Eq + Hash + Debug;
    /// A move, in the terms in which a player would name it.
    type Move: Clone + Eq + Debug;

    /// Puts every legal move into `out`, and passes on any error that `out` returns.
    fn moves(&self, at: &Self::Position, out: &mut Moves<Self::Move>) -> Result<()>;

    /// The position after a move.
    ///
    /// The move is trusted: with an illegal one this may panic or return nonsense. See
    /// [`try_play`](Self::try_play).
    fn play(&self, at: &Self::Position, mv: &Self::Move) -> Self::Position;

    /// Refuses a value that is not a position of this game. Solvers call it on what they are given.
    fn check(&self, at: &Self::Position) -> Result<()> {
        let _ = at;
        Ok(())
    }

    /// A position with the same game tree, chosen so that symmetric positions tend to coincide.
    ///
    /// Solvers store only these. Moves that they return still refer to the caller's own position.
    #[inline]
    fn canonical(&self, at: Self::Position) -> Self::Position {
        at
    }

    /// Whether a move may be played. The default lists the moves, within the default [`Budget`].
    fn is_legal(&self, at: &Self::Position, mv: &Self::Move) -> Result<bool> {
        self.check(at)?;
        Ok(Moves::list(self, at, &Meter::new(&Budget::new()))?.as_slice().contains(mv))
    }

    /// The position after a move, or an error if the move is illegal.
    fn try_play(&self, at: &Self::Position, mv: &Self::Move) -> Result<Self::Position> {
        if !self.is_legal(at, mv)? {
            return Err(Error::invalid_input(format!("{mv:?} is not a legal move from {at:?}")));
        }
        Ok(self.play(at, mv))
    }

    /// The name under which checkpoints and certificates of this game are stored. They need one.
    fn id(&self) -> Option<GameId> {
        None
    }

    /// The bytes that a position owns outside itself, which count against the memory budget.
    ///
    /// The default is 0 for plain data, and otherwise an estimate from how much the position hashes.
    #[inline]
    fn heap_bytes(&self, at: &Self::Position) -> usize {
        if !std::mem::needs_drop::<Self::Position>() {
            return 0;
        }
        let mut estimate = SizeEstimate(0);
        at.hash(&mut estimate);
        estimate.0
    }
}

/// Adds up the bytes that a value hashes, which for collections are their contents.
struct SizeEstimate(usize);

impl Hasher for SizeEstimate {
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len() + bytes.len() / 4;
    }

    // Each collection hashes its length, so this stands for the overhead of one allocation.
    fn write_usize(&mut self, _: usize) {
        self.0 += 32;
    }

    fn finish(&self) -> u64 {
        self.0 as u64
    }
}
