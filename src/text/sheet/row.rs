//! One row of cells, and what the top rows show about a table.

use std::borrow::Cow;
use std::fmt::Display;

use crate::Error;
use crate::text::{excerpt, is_word, line_error, whole_float};

/// Trimmed cells, without their quotes.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub line: u64,
    /// The cells with NUL between them, which no line of text holds. An edge list has millions of
    /// rows, so each is one allocation.
    text: Box<str>,
    pub opening: Opening,
    /// Whether an empty row stands just above.
    pub follows_gap: bool,
    /// Whether a ruled line does.
    pub follows_rule: bool,
}

/// What a row's line begins with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opening {
    Blank,
    Quote,
    Other,
}

impl Row {
    pub fn new(line: u64, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let text = join(cells);
        Self { line, text, opening: Opening::Other, follows_gap: false, follows_rule: false }
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        self.text.split('\0')
    }

    /// The cells up to the last that is not empty.
    pub fn filled_cells(&self) -> impl Iterator<Item = &str> + Clone {
        self.text.trim_end_matches('\0').split_terminator('\0')
    }

    /// A cell, which is empty past the end. The time grows with `column`.
    pub fn cell(&self, column: usize) -> &str {
        self.cells().nth(column).unwrap_or_default()
    }

    pub fn width(&self) -> usize {
        self.cells().count()
    }

    /// The width, less empty cells at the end.
    pub fn filled(&self) -> usize {
        self.filled_cells().count()
    }

    pub fn keep_columns(&mut self, is_kept: impl Fn(usize) -> bool) {
        let kept = self.cells().enumerate().filter(|&(column, _)| is_kept(column));
        self.text = join(kept.map(|(_, cell)| cell));
    }

    /// Writes `5` for `5.0`, as the two name one thing.
    pub fn drop_zero_decimals(&mut self) {
        self.text =
            join(self.cells().map(|cell| whole_float(cell).map_or(Cow::from(cell), Cow::from)));
    }

    /// Whether the cells are 0, 1, ..., as pandas names columns that have no names.
    pub fn numbers_columns(&self) -> bool {
        self.filled() > 1 && self.filled_cells().zip(0u64..).all(|(cell, n)| cell == n.to_string())
    }

    /// Whether it has one cell that is not empty, and that is a word.
    pub fn is_one_word(&self) -> bool {
        let mut cells = self.cells().filter(|cell| !cell.is_empty());
        cells.next().is_some_and(is_word) && cells.next().is_none()
    }

    /// The row as a message shows it.
    pub fn shown(&self) -> String {
        excerpt(&self.text.trim_end_matches('\0').replace('\0', " "))
    }

    pub fn error(&self, problem: impl Display) -> Error {
        line_error(self.line, problem)
    }
}

fn join(cells: impl IntoIterator<Item = impl AsRef<str>>) -> Box<str> {
    let mut text = String::new();
    cells.into_iter().for_each(|cell| text.extend([cell.as_ref().trim(), "\0"]));
    text.pop();
    text.into()
}

/// Whether the first row is one cell shorter than the widest of the others.
pub(crate) fn is_short_header(rows: &[Row]) -> bool {
    rows.split_first().is_some_and(|(header, body)| {
        body.iter().map(Row::filled).max() == Some(header.filled() + 1)
    })
}

/// Whether the corner is empty, or left out as R and printed frames leave it out.
pub(crate) fn has_both_labels(rows: &[Row]) -> bool {
    let [header, _, ..] = rows else { return false };
    header.cell(0).is_empty() || header.opening != Opening::Other && is_short_header(rows)
}

/// How many rows at the top are one word each. The last row is never among them, nor the header
/// of a single labelled column.
pub(crate) fn title_count(rows: &[Row]) -> usize {
    let Some((last, above)) = rows.split_last() else { return 0 };
    let count = above.iter().take_while(|row| row.is_one_word()).count();
    let Some(lowest) = count.checked_sub(1).map(|at| &rows[at]) else { return 0 };
    let next = &rows[count];
    let is_data = !next.cell(0).is_empty()
        && [0, 1].iter().all(|&column| is_word(next.cell(column)) == is_word(last.cell(column)));
    let leaves_corner =
        lowest.cell(0).is_empty() || lowest.width() == 1 && lowest.opening != Opening::Other;
    count - usize::from(last.filled() == 2 && is_data && leaves_corner)
}
