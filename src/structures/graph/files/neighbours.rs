//! Lists of neighbours: `v: w1 w2 ...`, or the same without the colon.

use hashbrown::HashSet;

use super::header::edge_or_header;
use super::vertices::Builder;
use crate::Result;
use crate::budget::Meter;
use crate::text::sheet::{Layout, Row, Sheet, items_of};
use crate::text::{Choice, Format, Labels, is_word};

/// The vertex before a colon, and what follows the colon in the same cell.
fn cut_at_colon(cell: &str) -> Option<(&str, &str)> {
    let (vertex, rest) =
        cell.strip_suffix(':').map(|vertex| (vertex, "")).or_else(|| cell.split_once(':'))?;
    Some((vertex.trim(), rest.trim()))
}

/// Whether each row has a colon after its first vertex. It is an error if they may be parts of names.
pub(super) fn has_colons(sheet: &Sheet) -> Result<bool> {
    let has_colon = |row: &Row| {
        row.cell(1) == ":"
            || row.cell(0).contains(':') && !row.cells().skip(1).any(|cell| cell.contains(':'))
    };
    let rows = &sheet.rows[usize::from(sheet.labels().is_some_and(Labels::has_header))..];
    if sheet.layout == Layout::List || rows.is_empty() || !rows.iter().all(has_colon) {
        return Ok(false);
    }
    let is_clear = |row: &&Row| {
        let first = row.cell(0);
        let stands_out = first.ends_with(':') || first.contains(": ") || row.cell(1) == ":";
        let (vertex, rest) = cut_at_colon(first).unwrap_or_default();
        let mut names = [vertex, rest].into_iter().chain(row.cells().skip(1));
        stands_out
            && !(sheet.has_separator()
                && names.any(|name| name.contains(' ') && !name.ends_with([')', ']', '}'])))
    };
    let Some(row) = rows.iter().find(|row| !is_clear(row)) else { return Ok(true) };
    let readings = [
        ("a vertex and its neighbours", Choice::Format(Format::Neighbours)),
        ("an edge, with a colon in a name", Choice::Format(Format::Edges)),
    ];
    Err(sheet.options.doubt(row.line, format_args!("found {}", row.shown()), &readings))
}

pub(super) fn read<'a>(sheet: &'a Sheet, meter: &Meter) -> Result<Builder<'a>> {
    let labels = sheet.labels().unwrap_or(Labels::Neither);
    let rows = &sheet.rows[usize::from(labels.has_header())..];
    let cells = |row: &'a Row| row.cells().skip(labels.has_index().into());
    // Names may hold colons, if some row has none after its vertex.
    let has_colon = |row: &'a Row| cells(row).take(2).any(|cell| cell.contains(':'));
    let has_colons = rows.iter().all(|row| has_colon(row) || row.filled() == 1)
        && !rows.iter().any(|row| cells(row).skip(1).any(|cell| cell.contains(':') && cell != ":"));
    let mut graph = Builder::new(&sheet.options, Format::Neighbours);
    for row in rows {
        meter.tick(row.width() as u64)?;
        let first = cells(row).next().unwrap_or_default();
        let (vertex, next) = cut_at_colon(first).filter(|_| has_colons).unwrap_or((first, ""));
        graph.vertex(vertex, row)?;
        let is_name = |cell: &&str| !cell.is_empty() && *cell != ":";
        for cell in [next].into_iter().chain(cells(row).skip(1)).filter(is_name) {
            // Python prints `1: [2, 3]`, but vertices may be lists themselves.
            match items_of(cell).filter(|_| items_of(vertex).is_none()) {
                Some(items) => {
                    items.filter(is_name).try_for_each(|w| graph.edge(vertex, w, row))?
                }
                None => graph.edge(vertex, cell, row)?,
            }
        }
    }
    if let ([first, below @ ..], None, false) = (rows, sheet.labels(), has_colons)
        && first.filled() > 1
        && first.cells().any(is_word)
        && let names = HashSet::<_>::from_iter(first.cells())
        && !below.iter().flat_map(Row::filled_cells).any(|cell| names.contains(cell))
    {
        return Err(edge_or_header(sheet, first, "has no name that recurs", Labels::Columns));
    }
    Ok(graph)
}
