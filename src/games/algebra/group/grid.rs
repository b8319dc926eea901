//! Multiplication tables.

use std::collections::{HashMap, HashSet};

use super::{Group, MAX_TABLE_ROWS};
use crate::plan::Meter;
use crate::sort::StableSort;
use crate::text::sheet::{Layout, Row, Sheet, is_comment, is_short_header, title_count};
use crate::text::{FileOptions, Labels, Lines, Passage, Text, line_error, rough_value};
use crate::{Budget, Error, Result};

/// Whether the present line begins a table whose elements are in brackets, such as `(1,2)` or `[0]`.
/// Each row of a table holds the same ones, as two lines of generators do not.
pub(super) fn has_bracketed_names(lines: &mut Lines<'_>) -> Result<bool> {
    let (mut text, start) = (String::new(), lines.number());
    for _ in 0..2 {
        text.extend([lines.peek_past(is_comment)?.unwrap_or_default(), "\n"]);
        lines.skip();
    }
    lines.rewind_to(start)?;
    let sheet = Sheet::split(
        &Passage { text, first_line: start },
        lines.options(),
        &Meter::new(&Budget::new()),
    );
    Ok(sheet.is_ok_and(|sheet| match &sheet.rows[..] {
        [first, second] if sheet.layout != Layout::List && first.filled() > 1 => {
            // R heads its columns `[,1] [,2]`.
            first.cell(0) == "[,1]" || {
                let names = HashSet::<_>::from_iter(second.cells());
                first.filled_cells().all(|name| names.contains(name))
            }
        }
        _ => false,
    }))
}

/// Reads to the end of the file.
pub(super) fn read(lines: &mut Lines<'_>) -> Result<Group> {
    lines.rewind();
    read_passage(lines.rest(&mut Meter::new(&Budget::new()).charge())?, lines.options())
}

pub(super) fn read_passage(mut passage: Passage, options: FileOptions) -> Result<Group> {
    // Books and Sage draw one bar, between the labels and the words of each row.
    if options.separator.is_none()
        && passage.text.lines().all(|line| line.matches('|').count() <= 1)
    {
        passage.text = passage.text.replace('|', " ");
    }
    let mut sheet = Sheet::split(&passage, options, &Meter::new(&Budget::new()))?;
    let Some(first) = sheet.rows.first() else {
        return Err(Error::invalid_input("the input holds no group"));
    };
    if sheet.layout != Layout::List {
        let titles = title_count(&sheet.rows);
        if sheet.rows.len() < titles + 2 || sheet.rows[titles..].iter().all(|row| row.filled() == 1)
        {
            // No table is so small, and the reader of names says which exist.
            let name = Vec::from_iter(first.filled_cells()).join(" ");
            let error = Group::read_name(Text::new("group", &name)).err();
            return Err(
                error.map_or_else(|| first.error("expected a table"), |error| first.error(error))
            );
        }
        sheet.drop_top(titles);
    }
    if let Some(row) = sheet.rows.get(MAX_TABLE_ROWS + 1) {
        return Err(row.error(format_args!("a table has at most {MAX_TABLE_ROWS} rows")));
    }
    sheet.rows.iter_mut().for_each(Row::drop_zero_decimals);
    let labels = sheet.labels().unwrap_or_else(|| infer_labels(&sheet.rows));
    let (header, body) = sheet.rows.split_at(labels.has_header().into());
    let skip = usize::from(labels.has_index());
    let width = body.first().map_or(0, |row| row.filled().saturating_sub(skip));
    let is_ragged = |row: &&Row| row.filled() != width + skip;
    if let Some(row) = body.iter().find(is_ragged).or(body.last().filter(|_| body.len() != width)) {
        let (height, found) = (body.len(), row.filled().saturating_sub(skip));
        let hint = if sheet.layout == Layout::List {
            "; lists of images belong inside Group( )"
        } else {
            ""
        };
        return Err(row.error(format_args!(
            "the table has {height} rows, but {found} entries in this one{hint}"
        )));
    }
    let line = sheet.rows[0].line;
    if body.is_empty() {
        return Err(line_error(line, "found a header, and no table below it"));
    }
    let entries =
        Vec::from_iter(body.iter().map(|row| Vec::from_iter(row.filled_cells().skip(skip))));
    let top = header
        .first()
        .map(|row| Vec::from_iter(row.filled_cells().skip(row.filled().saturating_sub(width))));
    let side = labels.has_index().then(|| Vec::from_iter(body.iter().map(|row| row.cell(0))));
    // Labels that are no elements, such as the `V1` of R and the 0 of pandas over 1 to n, only count.
    let elements = HashSet::<_>::from_iter(entries[0].iter().copied());
    let names_elements = |names: &Vec<&str>| {
        names.len() == width && names.iter().all(|name| elements.contains(name))
    };
    let group = match (top.filter(names_elements), side.filter(names_elements)) {
        (Some(top), Some(side)) => from_names(&top, &side, &entries),
        (Some(names), None) | (None, Some(names)) => from_names(&names, &names, &entries),
        (None, None) => unlabelled(&entries),
    };
    group.map_err(|error| line_error(line, error))
}

/// A table of a group is square, so its shape shows its labels, unless it has both.
fn infer_labels(rows: &[Row]) -> Labels {
    let (height, width) = (rows.len(), rows[1].filled());
    // The label of a row occurs again within it, whereas a row of a group has no repeats.
    let repeats_label = |row: &Row| row.cells().skip(1).any(|cell| cell == row.cell(0));
    let has_corner = rows[0].cell(0).is_empty()
        || is_short_header(rows)
        || width > 2 && rows[1..].iter().all(repeats_label);
    // A table that has lost its last row or column is as wide as one with labels.
    let is_header = || {
        let is_same = |row: &Row| row.filled_cells().eq(rows[0].filled_cells());
        rows[1..].iter().any(is_same)
            || !rows[0].filled_cells().all(|name| rows[1].cells().any(|cell| cell == name))
    };
    match () {
        _ if height == width && has_corner => Labels::Both,
        _ if height == width + 1 && is_header() => Labels::Columns,
        _ if height + 1 == width
            && rows.iter().all(|row| repeats_label(row) || row.cell(0).starts_with('[')) =>
        {
            Labels::Rows
        }
        _ => Labels::Neither,
    }
}

/// Numbered elements are taken in increasing order, and named ones in the order of the first row.
fn unlabelled(rows: &[Vec<&str>]) -> Result<Group> {
    let mut names = rows[0].clone();
    if names.iter().all(|name| rough_value(name).is_some()) {
        names.stable_sort_by_key(|name| rough_value(name));
    } else if !rows.iter().map(|row| row[0]).eq(names.iter().copied()) {
        let problem = "a table of names needs headers, or the identity in its first row and column";
        return Err(Error::invalid_input(problem));
    }
    from_names(&names, &names, rows)
}

fn from_names(columns: &[&str], sides: &[&str], body: &[Vec<&str>]) -> Result<Group> {
    let refusal =
        |problem: String| Error::invalid_input(format!("the table is no group: {problem}"));
    let mut numbers = HashMap::new();
    if let Some((_, name)) =
        columns.iter().enumerate().find(|&(number, &name)| numbers.insert(name, number).is_some())
    {
        return Err(refusal(format!("{name:.24} occurs twice in its first row")));
    }
    let mut rows = vec![Vec::new(); columns.len()];
    for (side, row) in sides.iter().zip(body) {
        let number = |name: &&str| {
            let problem = || {
                refusal(format!("\"{name:.24}\" in the row of {side:.24} is not in the first row"))
            };
            numbers.get(name).copied().ok_or_else(problem)
        };
        let place = &mut rows[number(side)?];
        if !place.is_empty() {
            return Err(refusal(format!("{side:.24} has two rows")));
        }
        *place = row.iter().map(number).collect::<Result<_>>()?;
    }
    Group::from_named_table(&rows, &|element| format!("{:.24}", columns[element]))
}
