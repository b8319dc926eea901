//! From lines to rows: which lines hold data, what separates their cells, and the cells.

use std::borrow::Cow;

use super::nesting::{Nesting, SEPARATORS, outside, unquoted, words};
use super::{Opening, ROW_BYTES, Row, WHAT, is_comment};
use crate::Result;
use crate::budget::{Charge, Meter};
use crate::text::{Passage, line_error};

/// The text of one row: a line, or several if a cell in quotes holds a line break.
pub(super) struct Record<'a> {
    pub line: u64,
    pub text: &'a str,
    follows_gap: bool,
    follows_rule: bool,
}

pub(super) struct Records<'a> {
    pub data: Vec<Record<'a>>,
    /// The comments that have no space after their sign, and so may be rows.
    pub comments: Vec<Record<'a>>,
    pub separator: Option<char>,
}

impl<'a> Records<'a> {
    pub fn of(
        passage: &'a Passage,
        mut stated: Option<char>,
        meter: &Meter,
        charge: &mut Charge,
    ) -> Result<Self> {
        let (mut data, mut comments) = (Vec::new(), Vec::new());
        let (mut rest, mut line) = (&passage.text[..], passage.first_line);
        let (mut follows_gap, mut follows_rule) = (false, false);
        while !rest.is_empty() {
            let mut text = rest.split('\n').next().unwrap_or(rest);
            let trimmed = text.trim();
            if trimmed.is_empty() {
                follows_gap = true;
            } else if is_rule(trimmed) {
                follows_rule = true;
            } else if let Some(hint) = separator_hint(text) {
                stated = stated.or(hint);
            } else if is_comment(trimmed) {
                let is_plain =
                    trimmed[1..].starts_with(' ') || trimmed.matches('"').count() % 2 == 1;
                if !is_plain && trimmed.len() > 1 {
                    charge.add(text.len() + 2 * ROW_BYTES, WHAT)?;
                    comments.push(Record { line, text, follows_gap, follows_rule });
                }
            } else {
                text = first_record(rest, stated).ok_or_else(|| never_closed(line))?;
                charge.add(2 * text.len() + ROW_BYTES, WHAT)?;
                data.push(Record { line, text, follows_gap, follows_rule });
                (follows_gap, follows_rule) = (false, false);
            }
            meter.tick(text.len() as u64 / 8 + 1)?;
            line += 1 + text.matches('\n').count() as u64;
            rest = rest.get(text.len() + 1..).unwrap_or_default();
        }
        let separator = stated.or_else(|| data.iter().rev().find_map(Record::separator));
        Ok(Self { data, comments, separator: separator.filter(|&separator| separator != ' ') })
    }
}

fn never_closed(line: u64) -> crate::Error {
    line_error(line, "a quotation mark is never closed")
}

/// A ruled line, as under the header of a Markdown table.
fn is_rule(line: &str) -> bool {
    let has_dashes = line.contains("--") || line.starts_with('|') && line.contains('-');
    line.chars().all(|c| "-=+|: ".contains(c)) && (has_dashes || line.contains("=="))
}

/// Whether this is a line such as `sep=;`, by which a file tells a spreadsheet its separator.
fn separator_hint(line: &str) -> Option<Option<char>> {
    let hint = line.trim_start_matches('"').strip_prefix("sep=")?;
    Some(hint.chars().next().filter(|c| SEPARATORS.contains(c)))
}

/// The text up to the first line break that no quoted cell holds.
fn first_record(text: &str, separator: Option<char>) -> Option<&str> {
    let mut nesting = Nesting::new(separator.filter(|&separator| separator != ' '));
    let end = text.find(|c| {
        nesting.pass(c);
        c == '\n' && !nesting.is_in_quoted_cell()
    });
    end.map(|end| &text[..end]).or((!nesting.is_in_quoted_cell()).then_some(text))
}

impl Record<'_> {
    /// The text up to a `#` that stands alone, as a comment after the words of a line does.
    pub fn without_comment(&self) -> &str {
        let (text, last_line) = (self.text, self.text.rfind('\n').unwrap_or(0));
        let stands_alone = |&(at, c): &(usize, char)| {
            c == '#'
                && text[..at].ends_with([' ', '\t'])
                && text[at + 1..].starts_with(' ')
                && at > last_line
        };
        let comment = text.contains('#').then(|| outside(text).find(stands_alone)).flatten();
        comment.map_or(text, |(at, _)| &text[..at]).trim()
    }

    fn separator(&self) -> Option<char> {
        let text = self.without_comment();
        SEPARATORS.into_iter().find(|&s| text.contains(s) && outside(text).any(|(_, c)| c == s))
    }

    fn row(&self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Row {
        let mut row = Row::new(self.line, cells);
        (row.follows_gap, row.follows_rule) = (self.follows_gap, self.follows_rule);
        row.opening = match self.text.chars().next() {
            Some('"') => Opening::Quote,
            Some(c) if c.is_whitespace() => Opening::Blank,
            _ => Opening::Other,
        };
        row
    }

    fn words(&self) -> Row {
        self.row(words(self.without_comment()).map(|word| match unquoted(word, '"') {
            Some(inside) => Cow::Owned(inside.replace("\"\"", "\"")),
            None => Cow::Borrowed(word),
        }))
    }

    /// Appends the text in the form that `csv` splits rightly: no spaces before a cell's quote,
    /// and `HIDDEN` for a separator within brackets, as in the vertex `(0,1)`.
    fn write_for_csv(&self, separator: char, out: &mut Vec<u8>) -> Result<()> {
        let (start, mut nesting) = (out.len(), Nesting::new(Some(separator)));
        for c in self.text.chars() {
            let is_padding = c == ' ' && nesting.is_at_cell_start();
            let is_outside = nesting.pass(c);
            if c == separator && !is_outside {
                out.push(HIDDEN);
            } else if !is_padding {
                out.extend(c.encode_utf8(&mut [0; 4]).bytes());
            }
        }
        if nesting.is_in_quoted_cell() {
            return Err(never_closed(self.line));
        }
        if !nesting.is_outside() {
            // A bracket that never closes is only a sign in a name.
            reveal(&mut out[start..], separator);
        }
        out.push(END);
        Ok(())
    }
}

/// Two bytes that UTF-8 never holds.
const HIDDEN: u8 = 0xff;
const END: u8 = 0xfe;

fn reveal(bytes: &mut [u8], separator: char) {
    bytes.iter_mut().filter(|byte| **byte == HIDDEN).for_each(|byte| *byte = separator as u8);
}

/// One row for each record.
pub(super) fn split(
    records: &[Record<'_>],
    separator: Option<char>,
    meter: &Meter,
) -> Result<Vec<Row>> {
    let tick = |record: &Record<'_>| meter.tick(record.text.len() as u64 / 8 + 1);
    let Some(separator) = separator else {
        return records.iter().map(|record| tick(record).map(|()| record.words())).collect();
    };
    let mut text = Vec::new();
    records.iter().try_for_each(|record| record.write_for_csv(separator, &mut text))?;
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator as u8)
        .terminator(csv::Terminator::Any(END))
        .has_headers(false)
        .flexible(true)
        .from_reader(&text[..]);
    let mut cells = csv::ByteRecord::new();
    let row = |record: &Record<'_>| {
        tick(record)?;
        reader.read_byte_record(&mut cells).map_err(|error| line_error(record.line, error))?;
        if cells.as_slice().contains(&END) {
            return Err(never_closed(record.line));
        }
        Ok(record.row(cells.iter().map(|cell| {
            std::str::from_utf8(cell).map(Cow::Borrowed).unwrap_or_else(|_| {
                let mut cell = cell.to_vec();
                reveal(&mut cell, separator);
                Cow::Owned(String::from_utf8_lossy(&cell).into_owned())
            })
        })))
    };
    records.iter().map(row).collect()
}
