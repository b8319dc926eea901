//! How tables and edge lists are read, and the [`FileOptions`] that settle what a file does not.
//!
//! These files have no standard, and two programs can write the same bytes for different data. So
//! no reader picks the likelier reading: it reads what the file settles, and refuses the rest with
//! the line, both readings and the option that chooses one.
//!
//! # Cells
//!
//! Graphs, matrices and groups share these rules.
//!
//! - Text is UTF-8, unless a byte order mark or the caller says otherwise. Any line ending will do.
//! - The separator is the first of tab, `;`, `,` and `|` in the last row that has one outside quotes
//!   and brackets. With none, cells are words, and quotes or brackets keep a word whole.
//! - One list in brackets is a table without labels, as numpy, Python, SymPy, Mathematica and
//!   MATLAB write it. A `...` means that a print left entries out, and is refused.
//! - Empty rows and columns, `sep=` lines, Markdown's rules and fences, and comments after `#` or
//!   `%` are skipped. A `#` line that may be a row is refused: a blank after the `#` makes it a comment.
//! - A table has both labels if its corner is empty, or if its header is one cell short and begins
//!   with a blank or a quote, as R and pandas print it.
//! - A table may have 2²⁹ bytes. It is held in memory, and counts against the budget.
//!
//! [`GraphReader`](crate::graph::GraphReader), [`MatrixReader`](crate::matrix::MatrixReader) and
//! [`Group::read`](crate::algebra::Group::read) give the rules for what the cells mean.

mod cell;
mod decimal;
mod lines;
mod notation;
mod options;
#[cfg(any(feature = "algebra", feature = "board", feature = "graph", feature = "matrix"))]
pub(crate) mod sheet;
pub(crate) mod six;

pub(crate) use cell::{
    CellKind, could_be_index, is_spreadsheet_error, is_word, rough_value, whole_float,
};
pub(crate) use decimal::{Rounded, read_exact};
pub(crate) use lines::{Decoded, Lines, LinesOf, Passage, line_error};
pub(crate) use notation::{Call, Text, excerpt, joined};
pub(crate) use options::Choice;
pub use options::{DecimalMark, FileOptions, Format, Labels};
