//! Telling a table's labels from its payoffs, and reading those.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::cells::{Cells, Record};
use super::{MatrixLabels, MatrixReader};
use crate::budget::Meter;
use crate::games::matrix::game::ragged;
use crate::games::matrix::notation::{NUMBER, number};
use crate::games::matrix::{MatrixGame, MatrixPlayer};
use crate::linalg::bytes;
use crate::structures::{Lines, excerpt, is_spreadsheet_error, line_error};
use crate::{Error, Result};

/// What programs write for a number that is missing or infinite.
const NO_NUMBER: [&str; 9] = ["nan", "inf", "infinity", "∞", "na", "n/a", "<na>", "null", "none"];
/// What heads a column of row numbers.
const CORNERS: [&str; 7] = ["", "#", "unnamed: 0", "index", "id", "row", "strategy"];

pub(super) fn read(
    reader: &MatrixReader,
    lines: &mut Lines<'_>,
    meter: &Meter,
) -> Result<MatrixGame> {
    let table = Cells::read(lines, meter)?;
    let records = without_title(&table.records);
    let (header, body, skip) = match reader.labels.unwrap_or_else(|| infer_labels(records)) {
        MatrixLabels::Neither => (None, records, 0),
        MatrixLabels::Rows => (None, records, 1),
        MatrixLabels::Columns => (records.first(), after_header(records), 0),
        MatrixLabels::Both => (records.first(), after_header(records), 1),
    };
    let width = body.first().map_or(0, |row| row.cells.len().saturating_sub(skip));
    if width == 0 {
        return Err(lines.error("found no row of payoffs"));
    }
    let mut rows = payoffs(&table, body, skip, meter)?;
    if let Some(limit) = reader.max_denominator {
        for entry in rows.iter_mut().flatten() {
            meter.tick(64)?;
            *entry = nearest(entry, limit);
        }
    }
    if table.separator == '|' && table.margin == 0 && records.len() == 1 && skip == 0 {
        // This is the text form of a game with one column.
        rows = rows.concat().into_iter().map(|entry| vec![entry]).collect();
    }
    let mut game = MatrixGame::from_rows(&rows, meter)?;
    if let Some(Record { line, cells }) = header {
        let names = &cells[if cells.len() == width { 0 } else { skip.min(cells.len()) }..];
        game = game
            .with_names(MatrixPlayer::Column, names)
            .map_err(|error| line_error(*line, error))?;
    }
    if skip == 1 {
        game = game.with_names(MatrixPlayer::Row, body.iter().map(|row| &row.cells[0]))?;
    }
    Ok(game)
}

/// Whether a cell is a label. A number that is malformed or missing is none.
fn is_text(cell: &str) -> bool {
    let word = cell.trim_start_matches(['-', '+', '\u{2212}', '\u{2013}']).to_lowercase();
    let is_numeral =
        |c: char| c.is_ascii_digit() || "+-./,e%$€£ \u{a0}\u{202f}\u{2212}".contains(c);
    let is_numeric = word.contains(|c: char| c.is_ascii_digit()) && word.chars().all(is_numeral);
    let is_number = is_numeric && !word.starts_with('e') || NO_NUMBER.contains(&&*word);
    !(word.is_empty() || is_number || is_spreadsheet_error(cell))
}

/// Drops the empty rows around a table, and titles above it.
fn without_title(records: &[Record]) -> &[Record] {
    let end = records.iter().rposition(|row| !row.cells.is_empty()).map_or(0, |last| last + 1);
    let mut records = &records[..end];
    while let [top, rest @ ..] = records
        && let [next, ..] = rest
        && (top.cells.is_empty() || is_title(top, next, &records[records.len() - 1]))
    {
        records = rest;
    }
    records
}

fn is_title(top: &Record, next: &Record, last: &Record) -> bool {
    let is_header = |row: &Record| row.cells.iter().skip(1).all(|cell| is_text(cell));
    let is_alone =
        top.cells.len() == 1 && last.cells.len() > 2 - usize::from(!is_text(&last.cells[0]));
    let is_above_header = next.cells.len() > 1 && is_header(next) || next.cells.is_empty();
    is_text(&top.cells[0])
        && (is_alone || is_above_header && (is_header(top) || top.cells.len() < last.cells.len()))
}

fn after_header(records: &[Record]) -> &[Record] {
    let rest = records.get(1..).unwrap_or_default();
    &rest[rest.iter().take_while(|row| row.cells.is_empty()).count()..]
}

fn infer_labels(records: &[Record]) -> MatrixLabels {
    let Some((corner, top)) = records.first().and_then(|row| row.cells.split_first()) else {
        return MatrixLabels::Neither;
    };
    let below = after_header(records);
    let side = || below.iter().filter_map(|row| row.cells.first());
    let is_side_text = side().all(|cell| is_text(cell));
    let is_top_text = top.iter().all(|cell| is_text(cell));
    let lacks_corner = below.first().is_some_and(|row| row.cells.len() == top.len() + 2);
    let is_corner = CORNERS.contains(&&*corner.to_lowercase()) || corner.contains('\\');
    match () {
        _ if below.is_empty() && is_text(corner) => MatrixLabels::Rows,
        _ if is_corner && !top.is_empty() && !below.is_empty() => MatrixLabels::Both,
        _ if is_top_text && is_text(corner) && (is_side_text || lacks_corner) => MatrixLabels::Both,
        _ if is_top_text && is_text(corner) => MatrixLabels::Columns,
        _ if is_side_text && is_text(corner) => MatrixLabels::Rows,
        _ => MatrixLabels::Neither,
    }
}

fn payoffs(
    table: &Cells,
    body: &[Record],
    skip: usize,
    meter: &Meter,
) -> Result<Vec<Vec<BigRational>>> {
    let (width, mut charge) = (body[0].cells.len(), meter.charge());
    let commas = Commas::of(table.separator, body, skip);
    let mut rows = Vec::new();
    for Record { line, cells } in body {
        let mut row = Vec::new();
        for (cell, column) in cells.iter().zip(table.margin + 1..).skip(skip) {
            meter.tick(cell.len() as u64)?;
            let place =
                |problem| Error::invalid_input(format!("line {line}, column {column}: {problem}"));
            let entry = commas.read(cell).map_err(place)?;
            charge.add(bytes(entry.numer()) + bytes(entry.denom()), "the matrix of payoffs")?;
            row.push(entry);
        }
        if cells.len() != width {
            return Err(line_error(*line, ragged(rows.len() + 1, row.len(), width - skip)));
        }
        rows.push(row);
    }
    Ok(rows)
}

/// What a comma within a number means in one table.
#[derive(Clone, Copy)]
enum Commas {
    Absent,
    Decimal,
    /// It may group thousands, or belong to a label.
    Doubtful,
}

impl Commas {
    fn of(separator: char, body: &[Record], skip: usize) -> Self {
        let cells = |rows, columns| {
            body.iter().skip(rows).flat_map(move |row| row.cells.iter().skip(columns))
        };
        let is_grouped = |cell: &str| {
            let mut groups = cell.trim_start_matches(['-', '+']).split(',');
            let head = groups.next().unwrap_or_default();
            head.len() <= 3 && !head.starts_with('0') && groups.all(|group| group.len() == 3)
        };
        // With commas between the cells, a quoted "1,2" on the edge is as likely a label.
        let mut inner = if separator == ',' { cells(1, 1) } else { cells(0, skip) };
        match () {
            _ if !cells(0, skip).any(|cell| cell.contains(',')) => Self::Absent,
            _ if separator == ';' || inner.any(|cell| cell.contains(',') && !is_grouped(cell)) => {
                Self::Decimal
            }
            _ => Self::Doubtful,
        }
    }

    fn read(self, cell: &str) -> Result<BigRational, String> {
        let found = || excerpt(cell);
        let entry = match self {
            _ if cell.is_empty() => return Err(format!("found an empty cell, expected {NUMBER}")),
            Self::Decimal if cell.contains('.') => {
                return Err(format!("found {}, but the table has decimal commas", found()));
            }
            Self::Doubtful if cell.contains(',') => {
                let advice = "write numbers with a decimal point and no commas";
                return Err(format!(
                    "{} may be a decimal, thousands or a label; {advice}",
                    found()
                ));
            }
            Self::Decimal => number(&cell.replace(',', ".")),
            _ => number(cell),
        };
        entry.ok_or_else(|| format!("found {}, expected {NUMBER}", found()))
    }
}

/// The nearest fraction with a denominator of at most `limit`: the last convergent of the
/// continued fraction that has one, or the last such fraction on the way to the next.
fn nearest(number: &BigRational, limit: u64) -> BigRational {
    let (zero, one, limit) = (BigInt::zero(), BigInt::one(), BigInt::from(limit));
    if *number.denom() <= limit {
        return number.clone();
    }
    let (mut old, mut new, mut rest) = ([zero.clone(), one.clone()], [one, zero], number.clone());
    let step = |old: &[BigInt; 2], new: &[BigInt; 2], by: &BigInt| {
        [0, 1].map(|at| &old[at] + by * &new[at])
    };
    loop {
        let whole = rest.floor();
        let next = step(&old, &new, whole.numer());
        if next[1] > limit {
            let between = step(&old, &new, &((&limit - &old[1]) / &new[1]));
            let [a, b] = [new, between].map(|[top, bottom]| BigRational::new(top, bottom));
            return if (&a - number).abs() <= (&b - number).abs() { a } else { b };
        }
        (old, new, rest) = (new, next, (rest - whole).recip());
    }
}
