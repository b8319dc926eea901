//! What a cell of a table holds, as far as its own text shows.

use num_rational::BigRational;
use num_traits::Signed;

use super::{DecimalMark, read_exact};

const SIGNS: [char; 4] = ['-', '+', '\u{2212}', '\u{2013}'];
/// What programs write for a number that is missing or infinite.
const MISSING: [&str; 18] = [
    "nan", "NaN", "NAN", "NA", "N/A", "n/a", "<NA>", "NaT", "null", "NULL", "None", "none", "inf",
    "Inf", "INF", "infinity", "Infinity", "∞",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellKind {
    Empty,
    /// It has the shape of a number, with either decimal mark. It may have no value, as `1/0`.
    Number,
    Missing,
    /// It has a letter, and is none of the above.
    Word,
    /// Such as `(3)`, `'1/2` or `->`.
    Other,
}

impl CellKind {
    pub fn of(cell: &str) -> Self {
        let has_digits = |part: &str| {
            part.bytes().any(|byte| byte.is_ascii_digit())
                && part.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte))
        };
        let unsigned = cell.trim_start_matches(SIGNS);
        let (head, tail) = unsigned.split_once(['e', 'E', '/']).unwrap_or((unsigned, "0"));
        match () {
            _ if cell.is_empty() => Self::Empty,
            _ if has_digits(head) && has_digits(tail.trim_start_matches(SIGNS)) => Self::Number,
            _ if MISSING.contains(&unsigned) || is_spreadsheet_error(cell) => Self::Missing,
            _ if cell.contains(char::is_alphabetic) => Self::Word,
            _ => Self::Other,
        }
    }
}

pub(crate) fn is_word(cell: &str) -> bool {
    CellKind::of(cell) == CellKind::Word
}

/// Whether a text begins as a cell whose formula has failed, which is no `#` comment.
pub(crate) fn is_spreadsheet_error(text: &str) -> bool {
    let errors = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"];
    errors.iter().any(|error| text.starts_with(error))
}

/// The value of a cell if either mark is taken as decimal. It serves to compare cells.
pub(crate) fn rough_value(cell: &str) -> Option<BigRational> {
    match cell.parse::<i64>() {
        Ok(integer) => Some(BigRational::from_integer(integer.into())),
        Err(_) => read_exact(&cell.replace(',', ".").replace(['\u{2212}', '\u{2013}'], "-")),
    }
}

/// The integer that a program has written as a float, as in `5.0` or `5.000e+00`.
pub(crate) fn whole_float(cell: &str) -> Option<String> {
    let digits = cell.trim_start_matches('-').as_bytes();
    let is_padded = matches!(digits, [b'0', b'0'..=b'9', ..]);
    let is_float = cell.contains(['.', 'e', 'E']) && !cell.contains(',') && !is_padded;
    let value =
        (is_float && CellKind::of(cell) == CellKind::Number).then(|| rough_value(cell))??;
    value.is_integer().then(|| value.to_string())
}

/// Whether all the cells are numbers, none repeats, and they rise or none is negative. `None` if
/// they are not all numbers.
pub(crate) fn could_be_index<'a>(cells: impl Iterator<Item = &'a str>) -> Option<bool> {
    let value = |cell| (CellKind::of(cell) == CellKind::Number).then(|| rough_value(cell));
    let mut values =
        Vec::from_iter(cells.map(value).collect::<Option<Vec<_>>>()?.into_iter().flatten());
    let is_ordered = values.is_sorted() || !values.iter().any(Signed::is_negative);
    values.sort_unstable();
    Some(is_ordered && values.windows(2).all(|pair| pair[0] != pair[1]))
}

impl DecimalMark {
    /// A number with a point for this mark, an ASCII minus, and no mark between its thousands.
    /// `None` if the other mark stands where it groups no thousands.
    pub(crate) fn plain(self, cell: &str) -> Option<String> {
        let (decimal, grouping) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        if cell.contains(grouping) {
            let unsigned = cell.trim_start_matches(SIGNS);
            let (whole, decimals) = unsigned.split_once(decimal).unwrap_or((unsigned, ""));
            let (head, thousands) = whole.split_once(grouping)?;
            let is_grouped = (1..=3).contains(&head.len())
                && !head.starts_with('0')
                && thousands.split(grouping).all(|group| group.len() == 3)
                && whole.chars().all(|c| c.is_ascii_digit() || c == grouping)
                && !decimals.contains(grouping);
            is_grouped.then_some(())?;
        }
        let plain = |c| match c {
            '\u{2212}' | '\u{2013}' => '-',
            ',' => '.',
            _ => c,
        };
        (cell.matches(decimal).count() <= 1)
            .then(|| cell.chars().filter(|&c| c != grouping).map(plain).collect())
    }
}
