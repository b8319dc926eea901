//! Tables of numbers that are as good a matrix as they are something else.

use hashbrown::HashSet;

use crate::text::Labels::{self, Both, Columns, Neither, Rows};
use crate::text::sheet::{Layout, Opening, Row, Sheet, has_both_labels};
use crate::text::{CellKind, Choice, could_be_index, is_word};
use crate::{Error, Result};

pub(super) fn payoffs_or(
    sheet: &Sheet,
    found: &str,
    as_payoffs: Labels,
    what: &str,
    as_labels: Labels,
) -> Error {
    let readings = [("payoffs", Choice::Labels(as_payoffs)), (what, Choice::Labels(as_labels))];
    sheet.options.doubt(sheet.rows[0].line, found, &readings)
}

pub(super) fn counts_from<'a>(start: u64, cells: impl Iterator<Item = &'a str>) -> bool {
    cells.zip(start..).all(|(cell, number)| cell == number.to_string())
}

/// Refuses a table of numbers whose first row or column may be labels.
pub(super) fn check_all_payoffs(sheet: &Sheet) -> Result<()> {
    let (rows, first) = (&sheet.rows[..], &sheet.rows[0]);
    let Some(last) = rows[1..].last() else {
        if sheet.column_number(0) == 2 && sheet.layout != Layout::Separated('|') {
            let readings =
                [("a header with no table below it, or payoffs", Choice::Labels(Neither))];
            return Err(sheet.options.doubt(
                first.line,
                "the only row has an empty corner",
                &readings,
            ));
        }
        return Ok(());
    };
    let side = rows.iter().map(|row| row.cell(0));
    if let Some(sign) = sheet.sign_of_header() {
        return Err(payoffs_or(
            sheet,
            &format!("the first row {sign}"),
            Neither,
            "a header",
            Columns,
        ));
    }
    let (height, width) = ((rows.len() - 1).to_string(), last.filled().to_string());
    if first.filled_cells().eq([&*height, &*width])
        || height == width && first.filled_cells().eq([&*height])
    {
        return Err(payoffs_or(
            sheet,
            "the first row is the size of the rest",
            Neither,
            "sizes",
            Columns,
        ));
    }
    let is_quoted = rows.iter().all(|row| row.opening == Opening::Quote);
    let counts = sheet.has_separator() && counts_from(0, side.clone())
        || is_quoted && counts_from(1, side.clone());
    if counts && first.filled() > 1 {
        return Err(payoffs_or(
            sheet,
            "the first column counts the rows",
            Neither,
            "an index",
            Rows,
        ));
    }
    // Strategies such as "1,2" are in quotes between commas, as decimal commas are.
    let has_comma = |cell: &str| cell.contains(',');
    if sheet.layout == Layout::Separated(',')
        && sheet.options.decimal_mark.is_none()
        && first.filled() > 1
        && !rows[1..].iter().any(|row| row.cells().skip(1).any(has_comma))
    {
        if first.filled_cells().all(has_comma) && !side.clone().skip(1).any(has_comma) {
            return Err(payoffs_or(
                sheet,
                "only the first row has commas",
                Neither,
                "labels",
                Columns,
            ));
        } else if side.clone().all(has_comma) {
            return Err(payoffs_or(
                sheet,
                "only the first column has commas",
                Neither,
                "labels",
                Rows,
            ));
        }
    }
    Ok(())
}

/// Refuses blocks of one height with empty rows between them.
pub(super) fn check_one_block(sheet: &Sheet, rows: &[Row]) -> Result<()> {
    let blocks = Vec::from_iter(rows.chunk_by(|_, next| !next.follows_gap));
    match &blocks[..] {
        [first, second, ..]
            if first.len() > 1 && blocks.iter().all(|block| block.len() == first.len()) =>
        {
            let is_label = |cell| CellKind::of(cell) != CellKind::Number;
            let labels = match (is_label(sheet.rows[0].cell(0)), is_label(first[1].cell(0))) {
                (false, _) => Neither,
                (true, false) if !sheet.rows[0].cell(0).is_empty() => Columns,
                _ if rows.len() == sheet.rows.len() && !is_label(first[0].cell(1)) => Rows,
                _ => Both,
            };
            let readings = [("two matrices (save each alone), or one", Choice::Labels(labels))];
            let found = "an empty row stands between blocks of one height";
            Err(sheet.options.doubt(second[0].line, found, &readings))
        }
        _ => Ok(()),
    }
}

/// Refuses three columns under words, of which two list each pair of strategies once.
pub(super) fn check_not_long(sheet: &Sheet) -> Result<()> {
    let (header, below) = (&sheet.rows[0], &sheet.rows[1..]);
    let Some(index @ 0..=1) = below.last().and_then(|row| row.filled().checked_sub(3)) else {
        return Ok(());
    };
    let names = header.filled_cells().skip(header.filled().saturating_sub(3));
    let has_index = has_both_labels(&sheet.rows)
        || could_be_index(below.iter().map(|row| row.cell(0))) == Some(true);
    if header.filled() < 3 || !names.into_iter().all(is_word) || index == 1 && !has_index {
        return Ok(());
    }
    let pairs = || below.iter().map(|row| [row.cell(index), row.cell(index + 1)]);
    let [rows, columns] =
        [0, 1].map(|side| HashSet::<_>::from_iter(pairs().map(|pair| pair[side])).len());
    if rows.min(columns) < 2
        || rows * columns != below.len()
        || HashSet::<_>::from_iter(pairs()).len() != below.len()
    {
        return Ok(());
    }
    let labels = if index == 1 { Both } else { Columns };
    let readings =
        [("a table to pivot first, or a matrix of three columns", Choice::Labels(labels))];
    Err(sheet.options.doubt(header.line, "two columns list each pair once", &readings))
}
