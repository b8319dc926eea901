//! What the notations of the geometric games share.

use num_rational::BigRational;

use crate::Result;
use crate::text::{Text, read_exact};

/// The parts between slashes that have blanks round them. Any other slash is in a fraction.
pub(crate) fn parts(text: Text<'_>) -> Vec<Text<'_>> {
    let whole = text.as_str();
    let is_apart = |side: Option<char>| side.is_none_or(char::is_whitespace);
    let cuts = whole.match_indices('/').map(|(at, _)| at).filter(|&at| {
        is_apart(whole[..at].chars().next_back()) && is_apart(whole[at + 1..].chars().next())
    });
    let mut from = 0;
    cuts.chain([whole.len()])
        .map(|to| text.slice(std::mem::replace(&mut from, to + 1), to))
        .collect()
}

pub(super) fn number(text: Text<'_>) -> Result<BigRational> {
    read_exact(text.as_str()).ok_or_else(|| text.expected("an integer or a fraction"))
}

/// The two halves of `x,y` or `i-j`.
pub(super) fn pair<'a>(text: Text<'a>, separator: char, wanted: &str) -> Result<[Text<'a>; 2]> {
    text.split(separator).try_into().map_err(|_| text.expected(wanted))
}
