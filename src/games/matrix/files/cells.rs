//! The cells of a table, whatever stands between them.

use crate::Result;
use crate::budget::{Charge, Meter};
use crate::structures::{Lines, is_spreadsheet_error, line_error};

const WHAT: &str = "the cells of a table";

/// One row of a table, less the empty cells at its end.
#[derive(Debug)]
pub(super) struct Record {
    pub line: u64,
    pub cells: Vec<String>,
}

#[derive(Debug)]
pub(super) struct Cells {
    pub records: Vec<Record>,
    /// A blank stands for any run of blanks.
    pub separator: char,
    /// How many empty columns were dropped on the left.
    pub margin: usize,
    _charge: Charge,
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with('#') && !line.starts_with("#,") && !is_spreadsheet_error(line)
}

/// A spreadsheet's hint of its separator, a ruled line or a fence.
fn is_filler(line: &str) -> bool {
    let is_ruled = line.contains("---") && line.chars().all(|c| "-+|: ".contains(c));
    is_ruled || line.starts_with("```") || line.trim_matches('"').starts_with("sep=")
}

impl Cells {
    /// Reads to the end of the file.
    pub fn read(lines: &mut Lines<'_>, meter: &Meter) -> Result<Self> {
        let mut charge = meter.charge();
        let texts = record_texts(lines, &mut charge)?;
        // Titles may hold anything, so the last row of several numbers shows the separator.
        let has_several = |text: &str| text.trim().contains([',', ';', '|', '\t', ' ']);
        let has_digit = |text: &str| text.contains(|c: char| c.is_ascii_digit());
        let last = texts.iter().rfind(|(_, text)| has_digit(text) && has_several(text));
        let separator = last.map_or(',', |(_, text)| separator(text));
        let mut records = Vec::new();
        for (line, text) in texts {
            meter.tick(text.len() as u64)?;
            records.push(Record { line, cells: split(&text, separator, &mut charge)? });
        }
        let indents = records.iter().filter_map(|row| row.cells.iter().position(|c| !c.is_empty()));
        let margin = indents.min().unwrap_or(0);
        records.iter_mut().for_each(|row| drop(row.cells.drain(..margin.min(row.cells.len()))));
        Ok(Self { records, separator, margin, _charge: charge })
    }
}

/// The text of each record with its first line. A line break within quotes does not end one.
fn record_texts(lines: &mut Lines<'_>, charge: &mut Charge) -> Result<Vec<(u64, String)>> {
    let (mut texts, mut is_open) = (Vec::<(u64, String)>::new(), false);
    while let Some(line) =
        lines.peek_past(|line| !is_open && (is_comment(line) || is_filler(line)))?
    {
        charge.add(line.len() + 64, WHAT)?;
        let (line, was_open) = (line.to_owned(), is_open);
        is_open ^= line.matches('"').count() % 2 == 1;
        match texts.last_mut().filter(|_| was_open) {
            Some((_, text)) => text.extend(["\n", &line]),
            None => texts.push((lines.number(), "\t".repeat(lines.leading_tabs()) + &line)),
        }
        lines.advance();
    }
    match texts.last().filter(|_| is_open) {
        Some((line, _)) => Err(line_error(*line, "a quotation mark is never closed")),
        None => Ok(texts),
    }
}

fn separator(text: &str) -> char {
    let bare = text.trim().split('"').step_by(2).collect::<String>().replace(",\t", ",");
    [';', '\t', '|', ','].into_iter().find(|&c| bare.contains(c)).unwrap_or(' ')
}

fn split(text: &str, separator: char, charge: &mut Charge) -> Result<Vec<String>> {
    let mut is_quoted = false;
    let pieces = text.split(|c: char| {
        is_quoted ^= c == '"';
        !is_quoted && (c == separator || separator == ' ' && c.is_whitespace())
    });
    let mut cells = Vec::new();
    for piece in pieces.map(str::trim).filter(|piece| separator != ' ' || !piece.is_empty()) {
        charge.add(piece.len() + 48, WHAT)?;
        let unquoted = piece.strip_prefix('"').and_then(|piece| piece.strip_suffix('"'));
        cells.push(unquoted.map_or_else(|| piece.into(), |text| text.trim().replace("\"\"", "\"")));
    }
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    Ok(cells)
}
