//! A line `n m` or `n n m` above an edge list, which counts its vertices and edges.

use hashbrown::HashSet;

use crate::Result;
use crate::structures::graph::{GraphRecord, check_size};
use crate::text::sheet::{Row, Sheet};
use crate::text::{Choice, Format, line_error, whole_float};

pub(super) struct Sizes {
    line: u64,
    pub vertices: usize,
    edges: usize,
}

fn natural(cell: &str) -> Option<usize> {
    cell.parse().ok().or_else(|| whole_float(cell)?.parse().ok())
}

fn naturals(row: &Row) -> Option<Vec<usize>> {
    row.filled_cells().take(4).map(natural).collect()
}

/// Whether `count` is the number of these edges, with repeats or without.
fn counts<T: Copy + Ord + std::hash::Hash>(
    count: usize,
    edges: impl ExactSizeIterator<Item = (T, T)>,
) -> bool {
    count == edges.len()
        || count < edges.len()
            && count == HashSet::<_>::from_iter(edges.map(|(u, v)| (u.min(v), u.max(v)))).len()
}

impl Sizes {
    pub fn read(row: &Row) -> Result<Self> {
        let (vertices, edges) = match naturals(row).as_deref() {
            Some(&[n, m]) => (n, m),
            Some(&[n, columns, m]) if n == columns => (n, m),
            _ => {
                return Err(row.error(format_args!(
                    "found {}, expected the numbers of vertices and edges, as \"n m\" or \"n n m\"",
                    row.shown()
                )));
            }
        };
        check_size(vertices as u64, edges as u64).map_err(|error| row.error(error))?;
        Ok(Self { line: row.line, vertices, edges })
    }

    pub fn check(&self, record: &GraphRecord) -> Result<()> {
        if counts(self.edges, record.edges()) {
            return Ok(());
        }
        let (declared, found) = (self.edges, record.edges.len());
        Err(line_error(
            self.line,
            format_args!("the line declares {declared} edges, found {found}"),
        ))
    }
}

/// Refuses a first row of which one number counts the edges below, and another is at least every vertex.
pub(super) fn check_first_row(sheet: &Sheet) -> Result<()> {
    let (first, below) = (&sheet.rows[0], &sheet.rows[1..]);
    let Some(numbers) = naturals(first).filter(|numbers| matches!(numbers.len(), 2 | 3)) else {
        return Ok(());
    };
    // Sizes are written alike, whereas `0 1 2.0` ends with a weight.
    if first.filled_cells().any(|cell| cell.contains('.') != first.cell(0).contains('.')) {
        return Ok(());
    }
    let edges = || below.iter().map(|row| (row.cell(0), row.cell(1)));
    let vertices = || edges().flat_map(|(u, v)| [u, v]);
    let greatest = vertices().try_fold(0, |greatest, vertex| Some(natural(vertex)?.max(greatest)));
    let least_size = greatest.unwrap_or_else(|| HashSet::<_>::from_iter(vertices()).len());
    let is_edge_count = |m: usize| {
        let has_size = (0..numbers.len()).any(|n| n != m && numbers[n] >= least_size);
        // With nothing below, only `n 0` can be sizes: `0 1` is the graph with one edge.
        has_size && (m > 0 || !below.is_empty()) && counts(numbers[m], edges())
    };
    if !(0..numbers.len()).any(is_edge_count) {
        return Ok(());
    }
    let readings = [
        ("an edge", Choice::Format(Format::Edges)),
        ("the numbers of vertices and edges", Choice::Format(Format::SizedEdges)),
    ];
    let found = format_args!("the row {} fits the size of the graph below it", first.shown());
    Err(sheet.options.doubt(first.line, found, &readings))
}
