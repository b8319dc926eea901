//! Rows of CSV. An apostrophe before a cell makes a spreadsheet keep it as text.

use super::is_number;
use crate::PartizanValue;
use crate::text::CellKind;

/// A spreadsheet rounds a number with more digits than this.
const EXACT_DIGITS: usize = 15;
const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

/// For programs, which keep an apostrophe as part of the cell.
pub(in crate::lab) fn csv_row(cells: &[impl AsRef<str>]) -> String {
    row(cells, could_run)
}

pub(super) fn spreadsheet_row(cells: &[impl AsRef<str>]) -> String {
    row(cells, would_change)
}

fn could_run(text: &str) -> bool {
    let is_numeral = |item: &str| {
        let size = item.strip_prefix(['-', '+']).unwrap_or(item);
        size == "inf" || !size.starts_with(['-', '+']) && CellKind::of(size) == CellKind::Number
    };
    let items = text.split([' ', ',', ';', '|']).filter(|item| !item.is_empty());
    // The reader of values takes `-2+3` too, but that is arithmetic, and no value is written so.
    let is_value = || {
        let size = text.strip_prefix("+-").unwrap_or(&text[1..]);
        let is_sum = size.contains(['+', '-'])
            && size.chars().all(|c| c.is_ascii_digit() || "+-/() ".contains(c));
        !is_sum && text.parse::<PartizanValue>().is_ok()
    };
    text.starts_with(FORMULA_SIGNS) && !items.into_iter().all(is_numeral) && !is_value()
}

fn would_change(text: &str) -> bool {
    if is_number(text) {
        return text.bytes().filter(u8::is_ascii_digit).count() > EXACT_DIGITS;
    }
    let passes_for_a_value = text.starts_with(|c: char| c.is_ascii_digit() || c == '.')
        && text.contains(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_digit() || " /-+:.,%eE".contains(c))
        && !text.split(' ').all(is_number);
    passes_for_a_value || text.starts_with(FORMULA_SIGNS) || text.starts_with('\'')
}

fn row(cells: &[impl AsRef<str>], needs_apostrophe: fn(&str) -> bool) -> String {
    let written = |cell: &str| {
        let mark = if needs_apostrophe(cell.trim()) { "'" } else { "" };
        // Some spreadsheets also split at semicolons and tabs.
        match cell.contains([',', '"', '\n', '\r', ';', '\t']) || cell.trim() != cell {
            true => format!("\"{mark}{}\"", cell.replace('"', "\"\"")),
            false => format!("{mark}{cell}"),
        }
    };
    match Vec::from_iter(cells.iter().map(|cell| written(cell.as_ref()))).join(",") {
        // Readers skip an empty line.
        row if row.is_empty() => "\"\"\n".into(),
        row => row + "\n",
    }
}
