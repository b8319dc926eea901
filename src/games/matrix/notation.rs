//! Matrices on one line, as in `3 -1|-2 1/2`.

use std::fmt::{self, Display};
use std::str::FromStr;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

use super::game::ragged;
use super::{MatrixGame, MatrixPlayer};
use crate::linalg::fraction;
use crate::plan::Meter;
use crate::text::{Text, joined, read_exact};
use crate::{Budget, Error, Result};

pub(super) const NUMBER: &str = "a finite number, such as 3, -1/2 or 0.25";

/// As `read_exact`, but it takes a printer's minus, and integers and fractions of 100,000 digits.
pub(super) fn number(word: &str) -> Option<BigRational> {
    let word = word.replace(['\u{2212}', '\u{2013}'], "-");
    read_exact(&word).or_else(|| {
        let (sign, digits) = word.strip_prefix('-').map_or((1, &*word), |digits| (-1, digits));
        let (top, bottom) = digits.split_once('/').unwrap_or((digits, "1"));
        let [top, bottom] = [top, bottom].map(|part| Text::new("", part).natural("").ok());
        let bottom = bottom.filter(|bottom| !bottom.is_zero())?;
        fraction(&(BigInt::from(top?) * sign), &bottom.into(), &Meter::new(&Budget::new())).ok()
    })
}

pub(crate) fn read_number(word: Text<'_>) -> Result<BigRational> {
    number(word.as_str()).ok_or_else(|| word.expected(NUMBER))
}

/// Rows of one length, at least 1.
pub(super) fn read_rows(text: Text<'_>) -> Result<Vec<Vec<BigRational>>> {
    let mut rows: Vec<Vec<_>> = Vec::new();
    for line in text.split('|') {
        if line.as_str().contains(['\n', '\r']) {
            return Err(line.expected("a row on one line, with | between rows"));
        }
        let row: Vec<_> = line.words().into_iter().map(read_number).collect::<Result<_>>()?;
        match rows.first().map_or(row.len(), Vec::len) {
            _ if row.is_empty() => return Err(line.expected("a row of numbers")),
            width if width == row.len() => rows.push(row),
            width => return Err(line.error(ragged(rows.len() + 1, row.len(), width))),
        }
    }
    Ok(rows)
}

/// The name of a die or an allocation, as in `1:1:4:4`.
pub(crate) fn with_colons(numbers: &[u32]) -> String {
    joined(numbers, ":")
}

impl MatrixGame {
    pub(crate) fn read_text(text: Text<'_>, budget: &Budget) -> Result<Self> {
        Self::from_rows(&read_rows(text)?, &Meter::new(budget))
    }
}

impl FromStr for MatrixGame {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read_text(Text::new("matrix", text), &Budget::new())
    }
}

impl Display for MatrixGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.strategy_count(MatrixPlayer::Row) {
            let mut separator = if row == 0 { "" } else { "|" };
            for payoff in (0..).map_while(|column| self.payoff(row, column)) {
                write!(f, "{}{payoff}", std::mem::replace(&mut separator, " "))?;
            }
        }
        Ok(())
    }
}

/// The numbers of a die or an allocation, with blanks or colons between them.
pub(crate) fn read_counts(text: Text<'_>, wanted: &str) -> Result<Vec<u32>> {
    text.words().iter().flat_map(|word| word.split(':')).map(|word| word.integer(wanted)).collect()
}

/// A number from 0 to 1 as a float.
pub(super) fn unit_interval(number: &BigRational, what: &str) -> Result<f64> {
    let is_inside = !number.is_negative() && number.numer() <= number.denom();
    let refusal = || Error::invalid_input(format!("found the {what} {number}, expected 0 to 1"));
    number.to_f64().filter(|_| is_inside).ok_or_else(refusal)
}
