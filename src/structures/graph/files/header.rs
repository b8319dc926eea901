//! The header of an edge list, and the columns that it picks.

use hashbrown::HashSet;

use crate::Result;
use crate::text::sheet::{Layout, Opening, Row, Sheet, has_both_labels, is_short_header};
use crate::text::{CellKind, Choice, Format, Labels, is_word};

/// The names under which a header may give the two ends, in lower case and without signs.
const ENDS: [[&str; 2]; 15] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["src", "dest"],
    ["source", "dest"],
    ["source", "destination"],
    ["origin", "destination"],
    ["node1", "node2"],
    ["nodea", "nodeb"],
    ["vertex1", "vertex2"],
    ["sourceid", "targetid"],
    ["sourcenode", "targetnode"],
    ["fromid", "toid"],
    ["fromnode", "tonode"],
    ["fromnodeid", "tonodeid"],
];

/// The rows that are edges, and where their fields stand.
pub(super) struct Body<'a> {
    pub rows: Vec<&'a Row>,
    pub ends: [usize; 2],
    pub weight: Option<usize>,
    pub heading: Heading,
}

/// What stands above the edges.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Heading {
    None,
    /// A row that says nothing of the columns.
    Silent,
    /// Names for this many columns.
    Columns(usize),
    /// As `Columns`, and they tell which are the ends.
    Ends(usize),
}

impl<'a> Body<'a> {
    /// Two ends and perhaps a weight, after any index.
    pub fn plain(rows: &'a [Row], has_index: bool, heading: Heading) -> Self {
        let first = usize::from(has_index);
        Self {
            rows: rows.iter().collect(),
            ends: [first, first + 1],
            weight: Some(first + 2),
            heading,
        }
    }
}

fn is_weight(cell: &str) -> bool {
    cell.eq_ignore_ascii_case("weight")
}

pub(super) fn has_weight(row: &Row) -> bool {
    row.filled() > 2 && row.cells().any(is_weight)
}

fn named_ends(row: &Row) -> Option<[usize; 2]> {
    let could_name =
        |cell: &&str| (2..20).contains(&cell.len()) && cell.starts_with(char::is_alphabetic);
    row.cells().filter(could_name).nth(1)?;
    let bare = |cell: &str| cell.replace([' ', '_', '-', '.'], "").to_ascii_lowercase();
    let names = Vec::from_iter(row.cells().map(bare));
    let column = |wanted: &str| names.iter().position(|name| name == wanted);
    ENDS.iter().find_map(|[from, to]| Some([column(from)?, column(to)?]))
}

pub(super) fn edge_or_header(sheet: &Sheet, row: &Row, why: &str, labels: Labels) -> crate::Error {
    let readings =
        [("an edge", Choice::Labels(Labels::Neither)), ("a header", Choice::Labels(labels))];
    sheet.options.doubt(row.line, format_args!("the row {} {why}", row.shown()), &readings)
}

/// The edges under a row that names both ends, if there is such a header.
pub(super) fn under_named_ends<'a>(sheet: &'a Sheet) -> Result<Option<Body<'a>>> {
    let (rows, stated) = (&sheet.rows[..], sheet.labels());
    if stated.is_some_and(|labels| !labels.has_header()) {
        return Ok(None);
    }
    let Some((at, named)) =
        rows.iter().enumerate().find_map(|(at, row)| Some((at, named_ends(row)?)))
    else {
        return Ok(None);
    };
    let (titles, header) = (&rows[..at], &rows[at]);
    let filled = header.filled();
    let is_copy = |row: &Row| {
        row.filled() == filled
            && row.cells().zip(header.cells()).all(|(a, b)| a.eq_ignore_ascii_case(b))
    };
    // R leaves out the corner above its row names, which never repeat.
    let lacks_corner = is_short_header(&rows[at..])
        && !header.cell(0).is_empty()
        && (stated == Some(Labels::Both)
            || header.opening != Opening::Other && {
                let mut seen = HashSet::new();
                rows[at + 1..].iter().all(|row| is_copy(row) || seen.insert(row.cell(0)))
            });
    let shift = usize::from(lacks_corner);
    let (names, ends) =
        (named.map(|column| header.cell(column)), named.map(|column| column + shift));
    let has_name =
        |row: &Row| !is_copy(row) && ends.iter().any(|&end| names.contains(&row.cell(end)));
    let recurs = rows.iter().any(has_name);
    match (recurs, titles.iter().all(Row::is_one_word)) {
        (true, true) if stated.is_none() => {
            return Err(edge_or_header(
                sheet,
                header,
                "has names that recur as vertices",
                Labels::Columns,
            ));
        }
        (true, false) => return Ok(None),
        _ => {}
    }
    let body = Body {
        rows: rows[at + 1..].iter().filter(|row| recurs || !is_copy(row)).collect(),
        ends,
        weight: header.cells().position(is_weight).map(|column| column + shift),
        heading: Heading::Ends(if lacks_corner { header.filled() + 1 } else { header.width() }),
    };
    check_titles(sheet, titles, &body).map(|()| Some(body))
}

/// Refuses a row above the header that passes for an edge of the same graph.
fn check_titles(sheet: &Sheet, titles: &[Row], body: &Body<'_>) -> Result<()> {
    let ends = |row| body.ends.map(|end| Row::cell(row, end));
    let full = Vec::from_iter(titles.iter().filter(|&row| !ends(row).contains(&"")));
    if full.is_empty() {
        return Ok(());
    }
    let mut vertices: HashSet<_> = body.rows.iter().flat_map(|&row| ends(row)).collect();
    let widest = body.rows.iter().map(|row| row.filled()).max().unwrap_or(0);
    for row in full.into_iter().filter(|row| row.filled() <= widest.max(2)) {
        let is_numbers = !ends(row).into_iter().any(is_word);
        if is_numbers || ends(row).into_iter().any(|end| is_word(end) && !vertices.insert(end)) {
            let found = format_args!("the row {} stands above a header", row.shown());
            let readings =
                [("a title (put # before it), or an edge", Choice::Labels(Labels::Neither))];
            return Err(sheet.options.doubt(row.line, found, &readings));
        }
    }
    Ok(())
}

/// The edges of a table in which no header names the ends.
pub(super) fn under_other(sheet: &Sheet) -> Result<Body<'_>> {
    let (rows, stated) = (&sheet.rows[..], sheet.labels());
    let (header, below) = (&rows[0], &rows[1..]);
    let is_numbered =
        |row: &Row| row.cells().take(2).all(|cell| CellKind::of(cell) == CellKind::Number);
    let is_over_numbers =
        || !below.is_empty() && header.filled_cells().all(is_word) && below.iter().all(is_numbered);
    let labels = stated.unwrap_or_else(|| match () {
        _ if has_both_labels(rows) => Labels::Both,
        _ if has_weight(header) || header.filled() > 1 && is_over_numbers() => Labels::Columns,
        _ => Labels::Neither,
    });
    if !labels.has_header() {
        return Ok(Body::plain(rows, labels.has_index(), Heading::None));
    }
    let first = usize::from(labels.has_index());
    let shift =
        usize::from(labels.has_index() && !header.cell(0).is_empty() && is_short_header(rows));
    let width = header.filled() + shift;
    let weight = header.cells().position(is_weight).map(|column| column + shift);
    // A title, a line of sizes or the numbers of the columns leave the rows to speak for themselves.
    let is_aligned = below.iter().any(|row| row.width() >= width)
        && below.iter().all(|row| row.filled() <= width);
    let has_words = header.cells().skip(first - shift).any(is_word);
    if stated.is_some() && weight.is_none() && !(is_aligned && has_words) {
        return Ok(Body::plain(below, labels.has_index(), Heading::Silent));
    }
    let columns = Vec::from_iter((first..width).filter(|&column| Some(column) != weight));
    let ends = match columns[..] {
        [u, v] => [u, v],
        [u, v, ..] if sheet.options.format.is_some() => [u, v],
        _ => {
            let found = format_args!(
                "the header {} leaves {} columns for the two ends, and names none source or target",
                header.shown(),
                columns.len()
            );
            let readings = [
                ("the first two", Choice::Format(Format::Edges)),
                ("two after an index", Choice::Labels(Labels::Both)),
                ("a matrix", Choice::Format(Format::Adjacency)),
            ];
            return Err(sheet.options.doubt(header.line, found, &readings));
        }
    };
    let names = ends.map(|end| header.cell(end - shift));
    let has_name = |row: &Row| {
        ends.iter().any(|&end| is_word(row.cell(end)) && names.contains(&row.cell(end)))
    };
    if stated.is_none() && below.iter().any(has_name) {
        return Err(edge_or_header(sheet, header, "has names that recur as vertices", labels));
    }
    // Between blanks, an indented first edge that lacks its weight looks like a printed header.
    if stated.is_none() && shift == 1 && sheet.layout == Layout::Words {
        let mut seen = HashSet::new();
        if !below.iter().all(|row| seen.insert(row.cell(0))) {
            return Ok(Body::plain(rows, false, Heading::None));
        }
    }
    Ok(Body { rows: below.iter().collect(), ends, weight, heading: Heading::Columns(width) })
}
