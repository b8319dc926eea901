//! The payoffs of a table.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::labels::TableParts;
use crate::games::matrix::game::ragged;
use crate::games::matrix::notation::{NUMBER, number};
use crate::games::matrix::{MatrixGame, MatrixPlayer};
use crate::linalg::bytes;
use crate::plan::Meter;
use crate::text::sheet::{Layout, Row, Sheet, title_count};
use crate::text::{Choice, Labels, excerpt};
use crate::{Error, Result};

pub(super) fn read(
    mut sheet: Sheet,
    max_denominator: Option<u64>,
    meter: &Meter,
) -> Result<MatrixGame> {
    let Some(last) = sheet.rows.last() else {
        return Err(Error::invalid_input("the input holds no matrix"));
    };
    // The header of a single column is one word too.
    let header = usize::from(last.filled() == 1 && sheet.labels().is_some_and(Labels::has_header));
    if sheet.layout != Layout::List {
        sheet.drop_top(title_count(&sheet.rows).saturating_sub(header));
    }
    let (options, is_one_line) =
        (&sheet.options, sheet.rows.len() == 1 && sheet.options.separator.is_none());
    if is_one_line && sheet.layout == Layout::Separated(';') && sheet.rows[0].filled() > 1 {
        let readings = [("MATLAB's rows (put [ ] around it), or one row", Choice::Separator(';'))];
        return Err(options.doubt(sheet.rows[0].line, "found a single line with ;", &readings));
    }
    let parts = TableParts::of(&sheet)?;
    let mut rows = payoffs(&sheet, &parts, meter)?;
    if let Some(limit) = max_denominator {
        for entry in rows.iter_mut().flatten() {
            meter.tick(64)?;
            *entry = nearest(entry, limit);
        }
    }
    if is_one_line
        && sheet.layout == Layout::Separated('|')
        && sheet.column_number(0) == 1
        && !parts.has_index
    {
        // This is the text form of a game with one column.
        rows = rows.concat().into_iter().map(|entry| vec![entry]).collect();
    }
    let mut game = MatrixGame::from_rows(&rows, meter)?;
    if let Some(names) = parts.column_names() {
        game = game.with_names(MatrixPlayer::Column, names)?;
    }
    if parts.has_index {
        game = game.with_names(MatrixPlayer::Row, parts.row_names())?;
    }
    Ok(game)
}

fn payoffs<'a>(
    sheet: &Sheet,
    parts: &TableParts<'a>,
    meter: &Meter,
) -> Result<Vec<Vec<BigRational>>> {
    let skip = usize::from(parts.has_index);
    // An empty cell at the end of a row is a missing payoff if another row has one there.
    let widest = parts.body.iter().map(Row::filled).max().unwrap_or(0);
    let cells = |row: &'a Row| row.cells().take(widest).skip(skip);
    let width = parts.body.first().map_or(0, |row| cells(row).count());
    if width == 0 {
        let row = parts.body.first().unwrap_or(&sheet.rows[0]);
        return Err(row.error(format_args!("found {}, expected a row of numbers", row.shown())));
    }
    let mark = sheet
        .decimal_mark(parts.body.iter().flat_map(|row| cells(row).map(|cell| (row.line, cell))))?;
    let (mut rows, mut charge) = (Vec::new(), meter.charge());
    for row in parts.body {
        let mut entries = Vec::new();
        for (cell, column) in cells(row).zip(skip..) {
            meter.tick(cell.len() as u64)?;
            let entry = mark.plain(cell).and_then(|plain| number(&plain));
            let entry = entry.ok_or_else(|| no_number(sheet, row, column))?;
            charge.add(bytes(entry.numer()) + bytes(entry.denom()), "the matrix of payoffs")?;
            entries.push(entry);
        }
        if entries.len() != width {
            return Err(row.error(ragged(rows.len() + 1, entries.len(), width)));
        }
        rows.push(entries);
    }
    Ok(rows)
}

fn no_number(sheet: &Sheet, row: &Row, column: usize) -> Error {
    let cell = row.cell(column);
    let found = if cell.is_empty() { "an empty cell".into() } else { excerpt(cell) };
    let is_inferred = sheet.options.labels.is_none() && !cell.is_empty();
    let hint = match cell.chars().find(|c| ";|\t ".contains(*c)) {
        Some(sign) if sheet.has_separator() && !cell.contains(char::is_alphabetic) => {
            Some(("several", Choice::Separator(sign)))
        }
        _ if is_inferred && row.line == sheet.rows[0].line && column > 0 => {
            Some(("a label", Choice::Labels(Labels::Columns)))
        }
        _ => (is_inferred && column == 0).then_some(("a label", Choice::Labels(Labels::Rows))),
    };
    let hint =
        hint.map(|(what, choice)| format!("; it may be {what} ({})", sheet.options.spell(choice)));
    let (line, column, hint) = (row.line, sheet.column_number(column), hint.unwrap_or_default());
    Error::invalid_input(format!(
        "line {line}, column {column}: found {found}, expected {NUMBER}{hint}"
    ))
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
