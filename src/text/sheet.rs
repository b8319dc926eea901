//! The cells of a table or an edge list, whatever stands between them.

mod list;
mod marks;
mod nesting;
mod records;
mod row;

use hashbrown::HashSet;

pub(crate) use list::items_of;
use records::{Record, Records};
pub(crate) use row::{Opening, Row, has_both_labels, is_short_header, title_count};

use super::lines::{UNDECODED, undecoded};
use super::{FileOptions, Labels, Lines, Passage, line_error};
use crate::Result;
use crate::budget::{Charge, Meter};
use crate::text::excerpt;

const WHAT: &str = "the cells of a table";
/// What a row takes beside its text: a `Record`, a `Row`, and what the allocator adds.
const ROW_BYTES: usize = 96;
/// What prints put in place of the entries that they leave out.
const ELLIPSES: [&str; 5] = ["...", "..", "…", "⋮", "⋯"];

/// The rows that hold something, less the columns that hold nothing.
pub(crate) struct Sheet {
    pub rows: Vec<Row>,
    pub layout: Layout,
    pub options: FileOptions,
    /// For each column, its number in the file.
    columns: Vec<usize>,
    has_quotes: bool,
    /// Whether the lines are padded to one length, as pandas prints a frame.
    is_aligned: bool,
    _charge: Charge,
}

/// What stands between cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Words,
    Separated(char),
    /// The whole text is one list in brackets.
    List,
}

pub(crate) fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%']) && !super::is_spreadsheet_error(line)
}

impl Sheet {
    /// Reads from the last line that was passed for good to the end of the file.
    pub fn read(lines: &mut Lines<'_>, meter: &Meter) -> Result<Self> {
        lines.rewind();
        let mut charge = meter.charge();
        Self::split(&lines.rest(&mut charge)?, lines.options(), meter)
    }

    pub fn split(passage: &Passage, options: FileOptions, meter: &Meter) -> Result<Self> {
        let mut charge = meter.charge();
        let Records { data, comments, separator } =
            Records::of(passage, options.separator, meter, &mut charge)?;
        if let Some(record) = data.iter().find(|record| record.text.contains(UNDECODED)) {
            return Err(undecoded(record.line, Some(&options)));
        }
        let (layout, rows) = match list::rows(&data, meter, &mut charge)? {
            Some(rows) => (Layout::List, rows),
            None => {
                let layout = separator.map_or(Layout::Words, Layout::Separated);
                (layout, records::split(&data, separator, meter)?)
            }
        };
        let has_quotes = data.iter().any(|record| record.text.contains('"'));
        let is_aligned = data.first().is_some_and(|first| {
            let len = first.text.chars().count();
            first.text.starts_with(' ')
                && first.text.trim().contains("  ")
                && data.iter().all(|record| record.text.chars().count() == len)
        });
        let width = rows.iter().map(Row::width).max().unwrap_or(0);
        charge.add(2 * width * size_of::<usize>(), WHAT)?;
        let columns = (1..=width).collect();
        let mut sheet =
            Self { rows, layout, options, columns, has_quotes, is_aligned, _charge: charge };
        sheet.drop_empty_rows();
        sheet.check_comments(&comments, meter)?;
        sheet.drop_empty_columns();
        sheet.check_nothing_left_out()?;
        Ok(sheet)
    }

    /// The labels that the caller has stated, or that a list settles by having none.
    pub fn labels(&self) -> Option<Labels> {
        self.options.labels.or((self.layout == Layout::List).then_some(Labels::Neither))
    }

    pub fn has_separator(&self) -> bool {
        matches!(self.layout, Layout::Separated(_))
    }

    /// The number in the file, from 1, of a column.
    pub fn column_number(&self, column: usize) -> usize {
        self.columns.get(column).map_or(column + 1, |&number| number)
    }

    /// Drops rows at the top, and the columns that only they had anything in.
    pub fn drop_top(&mut self, count: usize) {
        self.rows.drain(..count);
        self.drop_empty_columns();
    }

    /// Why a first row of numbers may be a header, if the way that it is written suggests one.
    pub fn sign_of_header(&self) -> Option<&'static str> {
        let [first, second, rest @ ..] = &self.rows[..] else { return None };
        let is_quoted = |row: &Row| row.opening == Opening::Quote;
        match () {
            _ if (self.has_separator() || self.is_aligned)
                && !rest.is_empty()
                && first.numbers_columns() =>
            {
                Some("counts from 0, as pandas numbers columns")
            }
            _ if second.follows_rule && !rest.iter().any(|row| row.follows_rule) => {
                Some("stands above a ruled line")
            }
            _ if is_quoted(first)
                && !self.rows[1..].iter().any(is_quoted)
                && first.cells().all(|cell| cell.parse::<i64>().is_ok()) =>
            {
                Some("is the only one in quotes")
            }
            _ => None,
        }
    }

    fn drop_empty_rows(&mut self) {
        let mut follows_gap = false;
        self.rows.retain_mut(|row| {
            row.follows_gap |= std::mem::replace(&mut follows_gap, row.filled() == 0);
            !follows_gap
        });
    }

    fn drop_empty_columns(&mut self) {
        let mut is_used = vec![false; self.columns.len()];
        for row in &self.rows {
            row.cells().zip(&mut is_used).for_each(|(cell, used)| *used |= !cell.is_empty());
        }
        if is_used.contains(&false) {
            self.rows.iter_mut().for_each(|row| row.keep_columns(|column| is_used[column]));
            let mut is_used = is_used.into_iter();
            self.columns.retain(|_| is_used.next() == Some(true));
        }
    }

    /// Refuses a comment with no blank after its sign, if it has the width of a row and either a
    /// separator or a first cell that the table holds elsewhere.
    fn check_comments(&self, comments: &[Record<'_>], meter: &Meter) -> Result<()> {
        let separator = match self.layout {
            Layout::Separated(separator) => Some(separator),
            Layout::Words => None,
            Layout::List => return Ok(()),
        };
        if comments.is_empty() {
            return Ok(());
        }
        let cells = self.rows.iter().flat_map(Row::cells);
        let names: HashSet<_> = cells.filter(|cell| is_comment(cell)).collect();
        let width = self.rows.last().map_or(0, Row::filled);
        let has_width = |row: &Row| row.filled() == width || row.width() == width;
        for row in records::split(comments, separator, meter)? {
            if names.contains(row.cell(0))
                || separator.is_some() && row.cell(0).starts_with('#') && has_width(&row)
            {
                let found = excerpt(row.cell(0));
                return Err(row.error(format_args!(
                    "the line that begins with {found} may be a row (put that cell in quotes), or \
                     a comment (put a blank after its first sign)"
                )));
            }
        }
        Ok(())
    }

    fn check_nothing_left_out(&self) -> Result<()> {
        match self.rows.iter().find(|row| row.cells().any(|cell| ELLIPSES.contains(&cell))) {
            Some(row) => Err(line_error(
                row.line,
                "the dots show that a print left out entries: save the whole table, as with to_csv or savetxt",
            )),
            None => Ok(()),
        }
    }
}
