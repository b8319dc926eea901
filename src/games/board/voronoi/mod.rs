//! The one-round Voronoi game.

mod cell;
mod diagram;
mod point;
mod range;
mod region;
mod reply;

use std::fmt;
use std::ops::Not;

use std::str::FromStr;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::notation::number;
use crate::plan::Meter;
use crate::text::Text;
use crate::{Budget, Citation, Error, Result};
pub use point::Point;
pub use reply::VoronoiReply;

const CRITICAL_RATIOS: Citation = Citation::new(
    "Barney wins just if the ratio of the sides exceeds sqrt(2)/n, or sqrt(3)/2 for n = 2",
    "Fekete and Meijer, arXiv:cs/0305016",
);

/// The one-round Voronoi game on a rectangle: Wilma places n points, and then Barney places n.
///
/// Each player owns the part of the board that is nearest to one of their points, and Barney wins if
/// he owns more than half. Fekete and Meijer, "The one-round Voronoi game replayed",
/// arXiv:cs/0305016. Their theorem gives the [`winner`](Self::winner). The [`share`](Self::share) of
/// given points is exact, and the [best single reply](Self::best_reply) is found by branch and bound.
/// Both take time quadratic in the number of points.
///
/// ```
/// # use grundy::{Budget, board::{Voronoi, VoronoiPlayer}};
/// let square: Voronoi = "1 1".parse()?;
/// assert_eq!(square.winner(2)?, VoronoiPlayer::Barney);
/// // Against her best try, one point already takes more than a quarter.
/// let wilma: Vec<_> = square.strip_centers(2).collect();
/// assert_eq!(format!("{:.5}", square.best_reply(&wilma, &Budget::new())?.approx_share()), "0.25477");
/// let share = square.share(&["1/2,1/2".parse()?], &["1/4,1/2".parse()?], &Budget::new())?;
/// assert_eq!(share.to_string(), "3/8");
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "competitive facility location")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Voronoi {
    size: [BigRational; 2],
}

/// A player of [`Voronoi`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum VoronoiPlayer {
    /// Places her points first, and wins a tie.
    Wilma,
    /// Places his points second.
    Barney,
}

impl Voronoi {
    /// The board from the origin to `(width, height)`, both positive. It is written `W H`.
    ///
    /// ```
    /// # use grundy::board::Voronoi;
    /// assert_eq!(Voronoi::new("3/2".parse().unwrap(), "1".parse().unwrap())?.to_string(), "3/2 1");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(width: BigRational, height: BigRational) -> Result<Self> {
        if !width.is_positive() || !height.is_positive() {
            return Err(Error::invalid_input(format!(
                "found a board of {width} by {height}, expected positive sides"
            )));
        }
        Ok(Self { size: [width, height] })
    }

    /// Who wins under best play, when each places so many points. It fails for 0 points.
    ///
    /// ```
    /// # use grundy::board::{Voronoi, VoronoiPlayer};
    /// // The ratio 1/3 lies between sqrt(2)/5 and sqrt(2)/4.
    /// let board: Voronoi = "3 1".parse()?;
    /// assert_eq!([board.winner(4)?, board.winner(5)?], [VoronoiPlayer::Wilma, VoronoiPlayer::Barney]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn winner(&self, points: u64) -> Result<VoronoiPlayer> {
        let square = self.aspect().pow(2);
        let barney_wins = match points {
            0 => {
                return Err(Error::invalid_input(
                    "found 0 points for each player, expected at least 1",
                ));
            }
            1 => false,
            2 => square > BigRational::new(3.into(), 4.into()),
            _ => square > BigRational::new(2.into(), BigInt::from(points).pow(2)),
        };
        CRITICAL_RATIOS.cite();
        Ok(if barney_wins { VoronoiPlayer::Barney } else { VoronoiPlayer::Wilma })
    }

    /// The centres of so many equal strips across the long side. If Wilma can win, these points do.
    ///
    /// ```
    /// # use grundy::board::Voronoi;
    /// let board: Voronoi = "6 1".parse()?;
    /// assert!(board.strip_centers(3).map(|point| point.to_string()).eq(["1,1/2", "3,1/2", "5,1/2"]));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "strategy")]
    pub fn strip_centers(&self, points: u64) -> impl Iterator<Item = Point> {
        let long = usize::from(self.size[1] > self.size[0]);
        (0..points).map(move |strip| {
            let mut center = self.size.each_ref().map(|side| side / BigInt::from(2));
            center[long] *= BigRational::new(BigInt::from(strip) * 2 + 1, points.into());
            Point(center)
        })
    }

    /// Barney's fraction of the area. The points must be distinct and on the board, and Wilma needs one.
    ///
    /// ```
    /// # use grundy::{Budget, board::Voronoi};
    /// // Their bisector is x = 2.
    /// let board: Voronoi = "6 1".parse()?;
    /// assert_eq!(board.share(&["3,0".parse()?], &["1,0".parse()?], &Budget::new())?.to_string(), "1/3");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn share(&self, wilma: &[Point], barney: &[Point], budget: &Budget) -> Result<BigRational> {
        self.check(wilma, barney)?;
        let (meter, mut area) = (Meter::new(budget), BigRational::zero());
        for own in barney {
            let mut cell = cell::rectangle(&[BigRational::zero(), BigRational::zero()], &self.size);
            for other in wilma.iter().chain(barney).filter(|&other| other != own) {
                meter.check()?;
                cell::keep_nearer(&mut cell, &own.0, &other.0);
            }
            area += cell::area(&cell);
        }
        Ok(area / &self.size[0] / &self.size[1])
    }

    /// The point with which Barney owns the most, when he places only one.
    ///
    /// The most may only be approached, as his point closes in on one of Wilma's, and the reply is then
    /// very near to hers. Its share is exact. Bounds over the whole board, in floating point, put it
    /// within 10^-7 of the supremum, and within 10^-10 where the fifth decimal is in doubt. The long
    /// side may be at most 10^6 times the short one, and 10^50 times the distance of two points.
    ///
    /// ```
    /// # use grundy::{Budget, board::Voronoi};
    /// // Barney plays just right of Wilma's point, and takes all that lies beyond it.
    /// let reply = "4 1".parse::<Voronoi>()?.best_reply(&["1,1/2".parse()?], &Budget::new())?;
    /// assert_eq!(format!("{:.5}", reply.approx_share()), "0.75000");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn best_reply(&self, wilma: &[Point], budget: &Budget) -> Result<VoronoiReply> {
        self.check(wilma, &[])?;
        if self.aspect() < BigRational::new(1.into(), 1_000_000.into()) {
            return Err(Error::invalid_input("the ratio of the sides is past the limit of 10^6"));
        }
        reply::search(self, wilma, &Meter::new(budget))
    }

    /// The short side over the long one.
    fn aspect(&self) -> BigRational {
        let [width, height] = &self.size;
        width.min(height) / width.max(height)
    }

    fn check(&self, wilma: &[Point], barney: &[Point]) -> Result<()> {
        if wilma.is_empty() {
            return Err(Error::invalid_input("Wilma has no point, expected at least 1"));
        }
        let mut seen = hashbrown::HashSet::new();
        for (owner, points) in [("Wilma", wilma), ("Barney", barney)] {
            for point in points {
                let is_off =
                    point.0.iter().zip(&self.size).any(|(at, side)| at.is_negative() || at > side);
                if is_off || !seen.insert(point) {
                    let problem = if is_off { "is off the board" } else { "is already taken" };
                    return Err(Error::invalid_input(format!("{owner}'s point {point} {problem}")));
                }
            }
        }
        Ok(())
    }

    pub(crate) fn read(text: Text<'_>) -> Result<Self> {
        let [width, height] = text.words()[..] else {
            return Err(text.expected("a width and a height, as in 3 2"));
        };
        Self::new(number(width)?, number(height)?).map_err(|error| text.error(error))
    }
}

impl FromStr for Voronoi {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(Text::new("board", text))
    }
}

impl Not for VoronoiPlayer {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::Wilma { Self::Barney } else { Self::Wilma }
    }
}

/// The name in lower case.
impl fmt::Display for VoronoiPlayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Wilma { "wilma" } else { "barney" })
    }
}

impl fmt::Display for Voronoi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.size[0], self.size[1])
    }
}
