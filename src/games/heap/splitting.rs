//! Games that split heaps: octal and hexadecimal games, and Grundy's game.

use std::str::FromStr;

use super::named::named_heap_game;
use super::{HeapGame, Leave};
use crate::{Error, Result};

/// An octal game, such as Kayles (`0.77`), Dawson's Kayles (`0.07`), Dawson's Chess (`0.137`),
/// Officers (`0.6`) or Treblecross (`0.007`).
///
/// Digit j after the point governs taking j tokens from a heap. It is the sum of 1 if that may be
/// the whole heap, 2 if one heap may be left, and 4 if two may. A 4 before the point splits without
/// taking. Guy and Smith, "The G-values of various games" (1956).
///
/// Heaps are solved in order until a period is proved, after which they may have any size. A heap
/// costs constant time in a game with few [rare heaps](super::SparseSpace), and otherwise time
/// in proportion to its size.
///
/// ```
/// # use grundy::{Solver, heap::Octal};
/// let mut kayles = Solver::new(Octal::new("0.77")?);
/// assert_eq!(kayles.period()?.to_string(), "71 12");
/// assert_eq!(kayles.nimber(&"1000000000000000000000000000000".parse()?)?, 1);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "Kayles", alias = "Dawson", alias = "Officers", alias = "Treblecross")]
#[doc(alias = "Dawsons Chess", alias = "Dawsons Kayles")]
#[derive(Clone, Debug)]
pub struct Octal(HeapGame);

impl Octal {
    /// The game with this code, of up to 10,000 digits. The 0 before the point may be left out.
    ///
    /// ```
    /// # use grundy::{Solver, heap::Octal};
    /// // Dawson's Kayles.
    /// assert!(Solver::new(Octal::new("0.07")?).sequence(11)?.eq([0, 0, 1, 1, 2, 0, 3, 1, 1, 0, 3]));
    /// assert_eq!(Solver::new(".07".parse::<Octal>()?).nimber(&6.into())?, 3);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(code: &str) -> Result<Self> {
        HeapGame::octal(code).map(Self)
    }
}

impl FromStr for Octal {
    type Err = Error;

    fn from_str(code: &str) -> Result<Self> {
        Self::new(code)
    }
}

/// A hexadecimal game: an [`Octal`] game in which a digit may also add 8, to leave three heaps.
///
/// Howse and Nowakowski, "Periodicity and arithmetic-periodicity in hexadecimal games" (2004).
/// With such a digit, a table of n heaps costs about n³/36 options.
///
/// ```
/// # use grundy::{Solver, heap::Hexadecimal};
/// assert_eq!(Solver::new(Hexadecimal::new("0.3F")?).nimber(&100.into())?, 49);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Hexadecimal(HeapGame);

impl Hexadecimal {
    /// The game with this code, of up to 10,000 digits 0 to 9 and A to F.
    ///
    /// ```
    /// # use grundy::{Solver, heap::Hexadecimal};
    /// // Take one token and leave three heaps.
    /// assert!(Solver::new(Hexadecimal::new("0.8")?).sequence(8)?.eq([0, 0, 0, 0, 1, 1, 1, 2]));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(code: &str) -> Result<Self> {
        HeapGame::hexadecimal(code).map(Self)
    }
}

impl FromStr for Hexadecimal {
    type Err = Error;

    fn from_str(code: &str) -> Result<Self> {
        Self::new(code)
    }
}

/// Grundy's game: split a heap into two non-empty heaps of different sizes.
///
/// Grundy, "Mathematics and games" (1939); OEIS A002188. No period is known. Few heaps are
/// [rare](super::SparseSpace), so a heap costs constant time.
///
/// ```
/// # use grundy::{Outcome, Solver, heap::Grundy};
/// assert_eq!(Solver::new(Grundy::new()).outcome(&1222.into())?, Outcome::P);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "Grundys game")]
#[derive(Clone, Debug)]
pub struct Grundy(HeapGame);

impl Grundy {
    /// The game.
    ///
    /// ```
    /// # use grundy::{Solver, heap::{Grundy, HeapMove}};
    /// // A heap of 8 is won by splitting off 1, as 7 is a P-position.
    /// assert_eq!(Solver::new(Grundy::new()).winning_moves(&8.into())?, [HeapMove::new(0, [1, 7])]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new() -> Self {
        Self(
            HeapGame::take_and_break([(0, Leave::TwoUnequal)])
                .expect("the move splits")
                .builtin("grundy"),
        )
    }
}

impl Default for Grundy {
    fn default() -> Self {
        Self::new()
    }
}

named_heap_game!(Octal, Hexadecimal, Grundy);
