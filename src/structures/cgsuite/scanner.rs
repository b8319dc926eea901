//! The parts of a value's text that hold no brackets.

use num_bigint::{BigInt, BigUint};

use crate::structures::Text;
use crate::values::{Arena, Id, Simple};
use crate::{Dyadic, Error, Result, Side};

/// Printing the nth power of up takes room that grows with the square of n, and yet more time.
const MAX_POWER: usize = 1000;
const LOOPY: [&str; 8] = ["on", "off", "over", "under", "dud", "pass", "upon", "downon"];

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    text: Text<'a>,
    rest: &'a str,
}

/// The ASCII for a sign that papers use.
fn plain(c: char) -> char {
    match c {
        '↑' => '^',
        '↓' => 'v',
        '∗' => '*',
        '−' => '-',
        _ => c,
    }
}

impl<'a> Scanner<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { text, rest: text.as_str() }
    }

    pub fn offset(&self) -> usize {
        self.text.as_str().len() - self.rest.len()
    }

    /// The text from an offset to the end.
    pub fn from(&self, offset: usize) -> Text<'a> {
        self.text.slice(offset, self.text.as_str().len())
    }

    pub fn expected(&self, wanted: &str) -> Error {
        let here = self.from(self.offset());
        let word = here.as_str().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        match here.as_str().chars().next() {
            Some('.') => {
                here.error("decimals and uptimal expansions are not read: write 1/2 or ^<2>")
            }
            Some('[' | '#') => here.error("misère values are not supported here"),
            first if first == Some('&') || LOOPY.contains(&word) => {
                here.error("loopy values are not supported")
            }
            _ => here.expected(wanted),
        }
    }

    /// The next character that is not a blank.
    pub fn peek(&self) -> Option<char> {
        self.rest.trim_start().chars().next().map(plain)
    }

    pub fn eat(&mut self, wanted: char) -> bool {
        let rest = self.rest.trim_start().strip_prefix(|c| plain(c) == wanted);
        rest.map(|rest| self.rest = rest).is_some()
    }

    pub fn eat_switch(&mut self) -> bool {
        let rest = self.rest.trim_start().strip_prefix("+-");
        rest.map(|rest| self.rest = rest).is_some() || self.eat('±')
    }

    /// The digits that come at once, with no blank before them.
    fn digits(&mut self) -> Result<Option<BigUint>> {
        let start = self.offset();
        self.rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = self.text.slice(start, self.offset());
        (!digits.is_empty()).then(|| digits.natural("a number")).transpose()
    }

    pub fn number(&mut self) -> Result<Option<Dyadic>> {
        let before = *self;
        let is_negative = self.eat('-');
        self.rest = self.rest.trim_start();
        let Some(numerator) = self.digits()?.map(BigInt::from) else {
            *self = before;
            return Ok(None);
        };
        let denominator = if self.eat('/') {
            self.rest = self.rest.trim_start();
            self.digits()?.ok_or_else(|| self.expected("a denominator"))?.into()
        } else {
            BigInt::from(1)
        };
        let number = Dyadic::quotient(&numerator, &denominator).ok_or_else(|| {
            let fraction = self.text.slice(before.offset(), self.offset());
            fraction.expected("a dyadic fraction, whose denominator is a power of 2")
        })?;
        Ok(Some(if is_negative { -number } else { number }))
    }

    /// A number, ups and a star, as far as they are there.
    pub fn summands(&mut self, arena: &mut Arena) -> Result<Option<Id>> {
        let number = self.number()?.map(|number| arena.number(number)).transpose()?;
        let ups = self.ups(arena)?;
        let star = match self.eat('*') {
            true => Some(arena.simple(Simple::nimber(self.digits()?.unwrap_or(1u8.into())))?),
            false => None,
        };
        let mut summands = [number, ups, star].into_iter().flatten();
        summands
            .next()
            .map(|first| summands.try_fold(first, |sum, id| arena.add(sum, id)))
            .transpose()
    }

    fn ups(&mut self, arena: &mut Arena) -> Result<Option<Id>> {
        let (side, single, double) = match self.peek() {
            Some('^' | '⇑') => (Side::Left, '^', '⇑'),
            Some('v' | '⇓') => (Side::Right, 'v', '⇓'),
            _ => return Ok(None),
        };
        let mut arrow =
            || if self.eat(single) { Some(1u64) } else { self.eat(double).then_some(2) };
        let count: u64 = std::iter::from_fn(&mut arrow).sum();
        let ups = if count == 1 && self.eat('<') {
            arena.up_power(self.power('>')?)?
        } else if count == 1 && self.eat('[') {
            arena.up_sum(self.power(']')?)?
        } else {
            let written = if count == 1 { self.digits()? } else { None };
            let ups = BigInt::from(written.unwrap_or(count.into())).into();
            arena.simple(Simple { ups, ..Simple::ZERO })?
        };
        arena.orient(ups, side).map(Some)
    }

    fn power(&mut self, close: char) -> Result<usize> {
        let (before, least) = (*self, usize::from(close == '>'));
        let power = self.digits()?.and_then(|power| usize::try_from(power).ok());
        power.filter(|power| (least..=MAX_POWER).contains(power) && self.eat(close)).ok_or_else(
            || before.expected(&format!("a power from {least} to {MAX_POWER}, and then {close}")),
        )
    }

    /// Takes `Tiny(`, which is Left's, or `Miny(`.
    pub fn tiny(&mut self) -> Result<Option<Side>> {
        let Some((word, rest)) = self.rest.trim_start().split_at_checked(4) else {
            return Ok(None);
        };
        let Some(index) = ["tiny", "miny"].iter().position(|name| word.eq_ignore_ascii_case(name))
        else {
            return Ok(None);
        };
        self.rest = rest;
        if self.eat('(') {
            Ok(Some(Side::BOTH[index]))
        } else {
            Err(self.expected("a parenthesis"))
        }
    }
}
