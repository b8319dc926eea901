//! Rational points of the plane.

use std::fmt;
use std::str::FromStr;

use num_rational::BigRational;

use crate::games::board::notation::{number, pair};
use crate::text::Text;
use crate::{Error, Result};

/// A point with rational coordinates. It is written `x,y`, as in `1/2,0.25`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Point(pub(super) [BigRational; 2]);

impl Point {
    /// The point with these coordinates.
    pub fn new(x: BigRational, y: BigRational) -> Self {
        Self([x, y])
    }

    /// The distance along the width of a board.
    pub fn x(&self) -> &BigRational {
        &self.0[0]
    }

    /// The distance along the height of a board.
    pub fn y(&self) -> &BigRational {
        &self.0[1]
    }

    pub(crate) fn read(text: Text<'_>) -> Result<Self> {
        let [x, y] = pair(text, ',', "a point, as in 1/2,3")?.map(number);
        Ok(Self([x?, y?]))
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(Text::new("point", text))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x(), self.y())
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
