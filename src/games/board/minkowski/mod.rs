//! Minkowski games.

mod escape;
mod safety;

use std::fmt;
use std::ops::Not;
use std::ops::RangeInclusive;
use std::str::FromStr;

use num_rational::BigRational;
use num_traits::Zero;

use super::notation::{number, parts};
use crate::plan::Meter;
use crate::text::{Text, joined};
use crate::{Budget, Citation, Error, Result};
pub use escape::EscapeStrategy;
pub use safety::SafeRegion;
use safety::Steps;

const CRITERION: Citation = Citation::new(
    "B wins the boundedness game just if some choice of vectors lies in an open half-space",
    "after Le Roux, Pauly and Raskin, arXiv:1609.07048",
);

/// A set of vectors, of which the other player picks one.
type Move<T> = Vec<Vec<T>>;

/// A Minkowski game: A tries to keep a point in bounds, and B to drive it away.
///
/// In a round A picks one of her moves, which is a set of vectors, and B picks the vector in it that
/// is added to the point. Then B picks one of his moves, and A picks the vector. Le Roux, Pauly and
/// Raskin, "Minkowski Games", arXiv:1609.07048.
///
/// The paper's criterion decides the *boundedness game*, also for moves that are polytopes, given by
/// their vertices. It takes up to one linear program for each way to pick a vector from every move of
/// A. The *safety game* is undecidable in general. Integer vectors in an integer box are our finite
/// model of it, solved in time linear in the points times the vectors.
///
/// It is written `A-MOVES / B-MOVES`, with `|` between moves, blanks between vectors and commas between
/// coordinates. Without the second part, B has only the zero vector.
///
/// ```
/// # use grundy::{Budget, board::{Minkowski, MinkowskiPlayer}};
/// let (game, budget): (Minkowski, _) = ("1 3|-2 -1".parse()?, Budget::new());
/// assert_eq!(game.winner(&budget)?, MinkowskiPlayer::A);
/// assert_eq!(game.radius(&budget)?, Some(2));
/// assert_eq!(game.safe_region(&[-2..=2], &budget)?.best_move(&[0]), Some(1));
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "boundedness game", alias = "safety game")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Minkowski {
    /// Those of A, and those of B.
    moves: [Vec<Move<BigRational>>; 2],
    dimension: usize,
}

/// A player of [`Minkowski`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum MinkowskiPlayer {
    /// Wants the point to stay in bounds.
    A,
    /// Wants it to leave.
    B,
}

/// A move of [`Minkowski`]: a set of vectors, of which the other player picks one.
///
/// ```
/// # use grundy::board::{Minkowski, MinkowskiMove};
/// let moves = [[[1], [3]], [[-2], [-1]]].map(MinkowskiMove::from_integers);
/// assert_eq!(Minkowski::new(moves, [])?, "1 3|-2 -1".parse()?);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MinkowskiMove(Move<BigRational>);

impl MinkowskiMove {
    /// The move with these vectors, each a list of coordinates.
    pub fn new(vectors: impl IntoIterator<Item = impl IntoIterator<Item = BigRational>>) -> Self {
        Self(vectors.into_iter().map(Vec::from_iter).collect())
    }

    /// The move with these vectors of integers.
    ///
    /// ```
    /// # use grundy::board::MinkowskiMove;
    /// assert_eq!(MinkowskiMove::from_integers([[1, 0], [0, -1]]).to_string(), "1,0 0,-1");
    /// ```
    pub fn from_integers(vectors: impl IntoIterator<Item = impl IntoIterator<Item = i64>>) -> Self {
        let exact = |x: i64| BigRational::from_integer(x.into());
        Self::new(vectors.into_iter().map(|vector| vector.into_iter().map(exact)))
    }
}

impl fmt::Display for MinkowskiMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&written(&self.0))
    }
}

fn written(set: &Move<BigRational>) -> String {
    joined(set.iter().map(|vector| joined(vector, ",")), " ")
}

impl Minkowski {
    /// The game with these moves. If B has none, he is given the one with the zero vector.
    ///
    /// It fails unless A has a move, each move has a vector, and all vectors have one positive dimension.
    ///
    /// ```
    /// # use grundy::board::{Minkowski, MinkowskiMove};
    /// let [left, right] = [[[-1]], [[1]]].map(MinkowskiMove::from_integers);
    /// assert_eq!(Minkowski::new([left, right], [])?.to_string(), "-1|1 / 0");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(
        a_moves: impl IntoIterator<Item = MinkowskiMove>,
        b_moves: impl IntoIterator<Item = MinkowskiMove>,
    ) -> Result<Self> {
        Self::checked(
            a_moves.into_iter().map(|mv| mv.0).collect(),
            b_moves.into_iter().map(|mv| mv.0).collect(),
        )
    }

    fn checked(
        a_moves: Vec<Move<BigRational>>,
        mut b_moves: Vec<Move<BigRational>>,
    ) -> Result<Self> {
        let dimension = a_moves.iter().flatten().next().map_or(0, Vec::len);
        if dimension == 0 {
            return Err(Error::invalid_input(
                "A has no vector with a coordinate, expected at least one",
            ));
        }
        if b_moves.is_empty() {
            b_moves.push(vec![vec![BigRational::zero(); dimension]]);
        }
        for (player, moves) in [("A", &a_moves), ("B", &b_moves)] {
            let is_wrong = |set: &Move<_>| {
                set.is_empty() || set.iter().any(|vector| vector.len() != dimension)
            };
            if let Some(at) = moves.iter().position(is_wrong) {
                let message = format!(
                    "move {at} of {player} must be one or more vectors of dimension {dimension}"
                );
                return Err(Error::invalid_input(message));
            }
        }
        Ok(Self { moves: [a_moves, b_moves], dimension })
    }

    /// Who wins the boundedness game, in which A wants the points visited to form a bounded set.
    ///
    /// ```
    /// # use grundy::{Budget, board::{Minkowski, MinkowskiPlayer}};
    /// // A's steps of 2 make up for B's steps of 1, but not for steps of 3.
    /// assert_eq!("2|-2 / 1|-1".parse::<Minkowski>()?.winner(&Budget::new())?, MinkowskiPlayer::A);
    /// assert_eq!("2|-2 / 3|-3".parse::<Minkowski>()?.winner(&Budget::new())?, MinkowskiPlayer::B);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn winner(&self, budget: &Budget) -> Result<MinkowskiPlayer> {
        Ok(if self.escape(budget)?.is_some() { MinkowskiPlayer::B } else { MinkowskiPlayer::A })
    }

    /// How B wins the boundedness game, if he does.
    ///
    /// ```
    /// # use grundy::{Budget, board::Minkowski};
    /// // Each move of A has a vector that goes right, and B picks it.
    /// let escape = "-1 2|1".parse::<Minkowski>()?.escape(&Budget::new())?.unwrap();
    /// assert_eq!(escape.replies(), [1, 0]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn escape(&self, budget: &Budget) -> Result<Option<EscapeStrategy>> {
        CRITERION.require(budget)?;
        escape::find(self, &Meter::new(budget))
    }

    /// The points from which A can keep the point in a box, after both halves of every round.
    ///
    /// It fails unless `sides` has a range for each coordinate, and all vectors are integers below 2^62.
    ///
    /// ```
    /// # use grundy::{Budget, board::Minkowski};
    /// // With steps of 3, A has no move from the middle of five points.
    /// let region = "3|-3".parse::<Minkowski>()?.safe_region(&[0..=4], &Budget::new())?;
    /// assert!(region.points().eq([[0], [1], [3], [4]]));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn safe_region(
        &self,
        sides: &[RangeInclusive<i64>],
        budget: &Budget,
    ) -> Result<SafeRegion> {
        if sides.len() != self.dimension {
            let (found, wanted) = (sides.len(), self.dimension);
            return Err(Error::invalid_input(format!(
                "found a box of dimension {found}, expected {wanted}"
            )));
        }
        SafeRegion::new(Steps::of(self)?, sides, &Meter::new(budget))
    }

    /// The least r for which A can keep every coordinate from -r to r, from the origin. It is `None`
    /// if B wins the boundedness game. All vectors must be integers below 2^62.
    ///
    /// ```
    /// # use grundy::{Budget, board::Minkowski};
    /// // A can go 0, 2, -1, 1, -2, 0.
    /// assert_eq!("2|-3".parse::<Minkowski>()?.radius(&Budget::new())?, Some(2));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn radius(&self, budget: &Budget) -> Result<Option<u128>> {
        let (steps, meter) = (Steps::of(self)?, Meter::new(budget));
        if budget.uses_theorems() && escape::find(self, &meter)?.is_some() {
            return Ok(CRITERION.gives(None));
        }
        steps.radius(&meter).map(Some)
    }

    pub(crate) fn read(text: Text<'_>) -> Result<Self> {
        let mut dimension = None;
        let mut vector =
            |word: Text<'_>| {
                let vector = word.split(',').into_iter().map(number).collect::<Result<Vec<_>>>()?;
                match *dimension.get_or_insert(vector.len()) {
                    first if first == vector.len() => Ok(vector),
                    first => Err(word
                        .expected(format_args!("a vector of dimension {first}, like the first"))),
                }
            };
        let mut moves = |part: Text<'_>| -> Result<Vec<_>> {
            let set = |set: Text<'_>| match set.is_empty() {
                true => Err(set.expected("a move of one or more vectors")),
                false => set.words().into_iter().map(&mut vector).collect(),
            };
            part.split('|').into_iter().map(set).collect()
        };
        match parts(text)[..] {
            [a] => Self::checked(moves(a)?, Vec::new()),
            [a, b] => Self::checked(moves(a)?, moves(b)?),
            _ => Err(text.expected("the moves of A and perhaps of B, as in 2|-2 / 1|-1")),
        }
    }
}

impl FromStr for Minkowski {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(Text::new("moves", text))
    }
}

impl Not for MinkowskiPlayer {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::A { Self::B } else { Self::A }
    }
}

/// The name in lower case.
impl fmt::Display for MinkowskiPlayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::A { "a" } else { "b" })
    }
}

impl fmt::Display for Minkowski {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |player: usize| joined(self.moves[player].iter().map(written), "|");
        write!(f, "{} / {}", list(0), list(1))
    }
}
