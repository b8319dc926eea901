//! Matrix games from files.

mod doubts;
mod labels;
mod nfg;
mod table;

use std::io::BufRead;

use super::MatrixGame;
use super::notation::number;
use crate::plan::Meter;
use crate::text::sheet::{Sheet, is_comment};
use crate::text::{FileOptions, Lines, Text};
use crate::{Budget, Error, Result};

/// Reads a [`MatrixGame`] from a table of payoffs or a Gambit file. No number passes through a
/// float, so `0.1` is 1/10.
///
/// - **A table** has a row for each strategy of the maximiser, and is split into [cells](crate::text).
///   Rows of one word at the top are titles. With a number in the corner there are no labels. With a
///   word there, the first row and the first column are labels where they are all words, and both
///   are if both could be an index. Pivot tables of pandas have both. A comma is a decimal mark with
///   the separator `;` or tab, or within quotes.
/// - **A Gambit `.nfg` file**, with payoffs or outcomes, must have two players whose payoffs have
///   a constant sum. The game is that of the first player's payoffs.
/// - **One line** may hold the text form, as in `3 -1|-2 1`.
///
/// A ragged row, an empty cell, `nan`, `inf` and `1/0` are errors that name the line. So is what could
/// be read in two ways, with the [`FileOptions`] that choose: numbers that may be labels or sizes, two
/// blocks of one height, a row for each pair of strategies, a single line with `;`, and `1,500`.
///
/// No rule can see these: a row of totals is a strategy, unless it is the last and is labelled as
/// a total; and `3,3` between tabs is a decimal, and not a pair.
///
/// ```
/// # use grundy::{Budget, matrix::{MatrixGame, MatrixReader, MatrixPlayer}};
/// let budget = Budget::new();
/// let game = MatrixGame::read(&b",left,right\nup,0.1,0\ndown,0,0.1\n"[..])?;
/// assert_eq!(game.value(&budget)?.to_string(), "1/20");
/// assert_eq!(game.names(MatrixPlayer::Row), ["up", "down"]);
///
/// let saved = b"1.000000000000000056e-01 3.333333333333333148e-01";
/// assert_eq!(MatrixReader::new().with_max_denominator(1000).read(&saved[..], &budget)?.to_string(), "1/10 1/3");
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias("csv", "nfg", "gambit"))]
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct MatrixReader {
    options: FileOptions,
    max_denominator: Option<u64>,
}

impl MatrixReader {
    /// A reader with no options, which does not round.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads a file that holds one game.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// let gambit = br#"NFG 1 R "Pennies" { "Even" "Odd" } { 2 2 } 1 -1 -1 1 -1 1 1 -1"#;
    /// assert_eq!(MatrixReader::new().read(&gambit[..], &Budget::new())?.to_string(), "1 -1|-1 1");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn read(&self, file: impl BufRead, budget: &Budget) -> Result<MatrixGame> {
        let mut lines = Lines::new(file, Some(self.options.clone()));
        let game = self.read_next(&mut lines, budget)?;
        match lines.peek_past(is_comment)? {
            Some(_) => Err(lines.error("found more after the game, expected the end of the file")),
            None => Ok(game),
        }
    }

    /// Says what the file does not settle.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*, text::{FileOptions, Labels}};
    /// let reader = MatrixReader::new().with_options(FileOptions::new().with_labels(Labels::Columns));
    /// assert_eq!(reader.read(&b"10,20\n3,-1\n-2,1\n"[..], &Budget::new())?.to_string(), "3 -1|-2 1");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn with_options(self, options: FileOptions) -> Self {
        Self { options, ..self }
    }

    /// Replaces each number of a table by the nearest fraction whose denominator is at most
    /// `max_denominator`, to undo the rounding of a program that held it as a float.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// let reader = MatrixReader::new().with_max_denominator(100);
    /// assert_eq!(reader.read(&b"0.142857 0.666667"[..], &Budget::new())?.to_string(), "1/7 2/3");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn with_max_denominator(self, max_denominator: u64) -> Self {
        Self { max_denominator: Some(max_denominator.max(1)), ..self }
    }

    /// Reads one game, and passes its lines.
    pub(crate) fn read_next(&self, lines: &mut Lines<'_>, budget: &Budget) -> Result<MatrixGame> {
        let meter = Meter::new(budget);
        // A table is a whole file, so a list that has begun goes on in the text form.
        let (is_list, has_separator) = (!lines.is_at_start(), lines.options().separator.is_some());
        match lines.peek_past(is_comment)? {
            None => Err(Error::invalid_input("the input holds no matrix")),
            Some(line) if nfg::begins(line) => nfg::read(lines, &meter),
            Some(line) if line.starts_with("EFG ") => {
                Err(lines.error("this is a game tree; export it from Gambit as .nfg"))
            }
            Some(line) if is_list || !has_separator && is_text_form(line) => {
                let game = MatrixGame::read_text(Text::new("matrix", line), budget);
                lines.advance();
                game.map_err(|error| Error::new(error.kind(), lines.error(error)))
            }
            Some(_) => table::read(Sheet::read(lines, &meter)?, self.max_denominator, &meter),
        }
    }
}

/// # From a file
impl MatrixGame {
    /// Reads a CSV or Gambit `.nfg` file. It is short for a [`MatrixReader`] with the default budget.
    ///
    /// ```
    /// # use grundy::matrix::*;
    /// assert_eq!(MatrixGame::read(&b"0.5,-1\n-2,1/3\n"[..])?.to_string(), "1/2 -1|-2 1/3");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn read(file: impl BufRead) -> Result<Self> {
        MatrixReader::new().read(file, &Budget::new())
    }
}

/// A table with bars between its cells has no two numbers in one cell.
fn is_text_form(line: &str) -> bool {
    let has_two = |row: &str| row.split_whitespace().filter_map(number).nth(1).is_some();
    line.contains('|') && !line.contains([',', ';', '"']) && line.split('|').any(has_two)
}
