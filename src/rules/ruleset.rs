//! Positions and moves.

use std::fmt::Debug;
use std::hash::Hash;

use super::{GameId, Moves};
use crate::budget::{Meter, owned_by_position};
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
    /// The default is 0 for plain data. Otherwise it is an estimate from `Hash` and `Debug`, which
    /// as derived show vectors, strings and B-trees. It takes an array inside a vector for a vector,
    /// and counts what an `Rc` shares once for each position.
    #[inline]
    fn heap_bytes(&self, at: &Self::Position) -> usize {
        owned_by_position(at)
    }
}
