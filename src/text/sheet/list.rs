//! Tables that are one list in brackets: `[[3, -1], [-2, 1]]`, `{{3, -1}, {-2, 1}}`, `[3 -1; -2 1]`.

use super::nesting::{Nesting, pieces, unquoted};
use super::{ROW_BYTES, Record, Row, WHAT};
use crate::Result;
use crate::budget::{Charge, Meter};

/// What numpy, SymPy and networkx print around a list.
const WRAPPERS: [&str; 7] =
    ["array(", "np.array(", "numpy.array(", "matrix(", "Matrix(", "EdgeView(", "EdgeDataView("];

/// The rows, if the records are one list.
pub(super) fn rows(
    records: &[Record<'_>],
    meter: &Meter,
    charge: &mut Charge,
) -> Result<Option<Vec<Row>>> {
    let Some(first) = records.first().filter(|first| unwrapped(first.text.trim()).is_some()) else {
        return Ok(None);
    };
    let (mut text, mut line) = (String::new(), first.line);
    for record in records {
        // As many line breaks as the file has, so that each row can count its line.
        text.extend(std::iter::repeat_n('\n', record.line.saturating_sub(line) as usize));
        text += record.without_comment();
        line = record.line + record.text.matches('\n').count() as u64;
    }
    let Some(inside) = whole_list(&text) else { return Ok(None) };
    let items = || pieces(inside, |c| c.is_whitespace() || c == ',' || c == ';');
    let is_nested = items().all(|item| matches!(item, "" | "...") || bracketed(item).is_some());
    let texts: &mut dyn Iterator<Item = &str> = match is_nested {
        true => &mut items().map(|item| bracketed(item).unwrap_or(item)),
        false => &mut pieces(inside, |c| c == ';' || c == '\n'),
    };
    let (mut rows, mut counted, mut line) = (Vec::new(), 0, first.line);
    for row in texts.filter(|row| !row.trim().is_empty()) {
        meter.tick(row.len() as u64 / 8 + 1)?;
        charge.add(ROW_BYTES, WHAT)?;
        let start = row.as_ptr().addr() - text.as_ptr().addr();
        line += text[std::mem::replace(&mut counted, start)..start].matches('\n').count() as u64;
        rows.push(Row::new(line, cells(row)));
    }
    Ok(Some(rows))
}

/// The text from its first bracket on, and whether a wrapper stood before that.
fn unwrapped(text: &str) -> Option<(&str, bool)> {
    let inside = WRAPPERS.iter().find_map(|wrapper| text.strip_prefix(wrapper));
    let list = inside.unwrap_or(text).trim_start();
    list.starts_with(['[', '{']).then_some((list, inside.is_some()))
}

/// What is inside the first bracket, if that closes only at the end.
fn whole_list(text: &str) -> Option<&str> {
    let (list, is_wrapped) = unwrapped(text)?;
    let (inside, after) = first_bracket(list)?;
    let after = after.trim().trim_end_matches(';');
    let after = if is_wrapped { after.strip_suffix(')')? } else { after };
    // numpy may add the shape and the type, as in `array([[1]], dtype=int8)`.
    let is_keyword = |item: &str| is_wrapped && item.contains('=');
    pieces(after, |c| c == ',')
        .all(|item| item.trim().is_empty() || is_keyword(item))
        .then_some(inside)
}

/// What is inside the bracket that a text begins with, and what follows it.
fn first_bracket(text: &str) -> Option<(&str, &str)> {
    let mut nesting = Nesting::default();
    let closes = |c| {
        nesting.pass(c);
        nesting.is_outside()
    };
    let end = text.starts_with(['(', '[', '{']).then(|| text.find(closes))??;
    Some((&text[1..end], &text[end + 1..]))
}

fn bracketed(text: &str) -> Option<&str> {
    first_bracket(text).filter(|(_, after)| after.is_empty()).map(|(inside, _)| inside)
}

/// The items of a list in square brackets or braces.
pub(crate) fn items_of(text: &str) -> Option<impl Iterator<Item = &str>> {
    bracketed(text).filter(|_| !text.starts_with('(')).map(cells)
}

/// Commas or blanks part the cells. Two commas in a row leave an empty one.
fn cells(row: &str) -> impl Iterator<Item = &str> {
    let row = row.trim();
    pieces(row.strip_suffix(',').unwrap_or(row), |c| c == ',')
        .flat_map(|piece| {
            let words = pieces(piece, char::is_whitespace).filter(|word| !word.is_empty());
            words.chain(piece.trim().is_empty().then_some(""))
        })
        .map(|cell| {
            // numpy's numbers and strings in a Python list: `np.int64(3)`.
            let call =
                cell.strip_prefix("np.").and_then(|call| call.find('(').map(|at| &call[at..]));
            let cell = call.and_then(bracketed).unwrap_or(cell);
            unquoted(cell, '\'').or_else(|| unquoted(cell, '"')).unwrap_or(cell)
        })
}
