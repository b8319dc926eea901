//! Tables that are as good a list of edges as they are something else.

use hashbrown::HashSet;

use super::Edges;
use crate::structures::graph::files::header::{Heading, edge_or_header};
use crate::structures::graph::files::sizes;
use crate::structures::graph::files::vertices::Builder;
use crate::text::sheet::{Layout, Row};
use crate::text::{Choice, Format, Labels, is_word, whole_float};
use crate::{Error, Result};

impl Edges<'_> {
    /// Whether nothing but its own cells shows the first row to be an edge.
    fn is_bare(&self) -> bool {
        self.body.heading == Heading::None && !self.has_links
    }

    fn unexplained(&self, row: &Row, why: &str) -> Error {
        let readings = [
            (
                "names with blanks, which need quotes, or edges in the first two columns",
                Choice::Format(Format::Edges),
            ),
            ("lists of neighbours", Choice::Format(Format::Neighbours)),
            ("edges after a line of sizes", Choice::Format(Format::SizedEdges)),
            ("a matrix", Choice::Format(Format::Adjacency)),
        ];
        self.sheet.options.doubt(row.line, format_args!("the row {} {why}", row.shown()), &readings)
    }

    /// Refuses rows whose widths the rules do not explain.
    pub(super) fn check_shape(&self) -> Result<()> {
        let Self { sheet, body, .. } = self;
        if sheet.options.format.is_some() {
            return Ok(());
        }
        if self.is_bare() && body.ends[0] == 0 && sheet.layout != Layout::List {
            sizes::check_first_row(sheet)?;
        }
        let (first, least) = (body.rows[0].width(), body.ends[0].max(body.ends[1]) + 1);
        for row in &body.rows {
            let why = match body.heading {
                Heading::Columns(width) | Heading::Ends(width) => {
                    // Between blanks nothing marks an empty cell, so only a last weight may be missing.
                    let needed = width - usize::from(body.weight == Some(width - 1));
                    let is_short = row.filled() < needed && !sheet.has_separator();
                    (row.filled() > width || is_short).then_some("is not as wide as the header")
                }
                _ if row.width() < least => Some("has fewer than two vertices"),
                _ if row.width() != first => Some("is not as wide as the first"),
                _ => {
                    (row.filled() > least + 1).then_some("has more than two vertices and a weight")
                }
            };
            why.map_or(Ok(()), |why| Err(self.unexplained(row, why)))?;
        }
        Ok(())
    }

    /// Refuses a first edge that may be a header.
    pub(super) fn check_first_edge(&self, graph: &Builder<'_>) -> Result<()> {
        let (sheet, first) = (self.sheet, self.body.rows[0]);
        let ((u, v), others) = (graph.record.edges[0], &graph.record.edges[1..]);
        let recurs = |vertex| others.iter().any(|&(a, b)| a == vertex || b == vertex);
        let stands_apart = || !recurs(u) && !recurs(v) && !graph.is_all_numbers();
        if self.body.heading == Heading::Silent && sheet.rows[0].filled() == 1 && stands_apart() {
            return Err(
                sheet.rows[0].error("this row may be a title above a header: put # before it")
            );
        }
        if !self.is_bare() || sheet.labels().is_some() || first.cell(2).starts_with('{') {
            return Ok(());
        }
        // If the edge recurs, both readings give one graph.
        if let Some(sign) = sheet.sign_of_header()
            && !others.iter().any(|&edge| edge == (u, v) || edge == (v, u))
        {
            return Err(edge_or_header(sheet, first, sign, Labels::Columns));
        }
        // pandas writes `name,0,1` for a named index beside columns with no names.
        if is_word(first.cell(0)) && first.filled_cells().skip(1).eq(["0", "1"]) && !recurs(u) {
            return Err(edge_or_header(sheet, first, "numbers two columns", Labels::Both));
        }
        match stands_apart() {
            true => Err(edge_or_header(sheet, first, "has no end that recurs", Labels::Columns)),
            false => Ok(()),
        }
    }

    /// Refuses columns that may be a matrix, or begin with an index.
    pub(super) fn check_columns(&self) -> Result<()> {
        let (first, options) = (self.body.rows[0], &self.sheet.options);
        if options.format.is_some()
            || self.has_links
            || matches!(self.body.heading, Heading::Ends(_))
        {
            return Ok(());
        }
        let is_bit = |cell: &str| matches!(whole_float(cell).as_deref().unwrap_or(cell), "0" | "1");
        let is_bits = |row: &&Row| row.filled_cells().skip(self.body.ends[0]).all(is_bit);
        if self.body.rows.len() > 1 && self.body.rows.iter().all(is_bits) {
            return Err(self.unexplained(first, "and all below it hold only 0s and 1s"));
        }
        if self.is_bare() && options.labels.is_none() && self.may_have_index() {
            let readings = [
                ("an edge with its weight", Choice::Labels(Labels::Neither)),
                ("an index and an edge", Choice::Labels(Labels::Rows)),
                ("a vertex with two neighbours", Choice::Format(Format::Neighbours)),
            ];
            let found = format_args!("the row {} begins a column with no repeat", first.shown());
            return Err(options.doubt(first.line, found, &readings));
        }
        Ok(())
    }

    /// Whether the first and third columns hold integers, and none repeats in the first.
    fn may_have_index(&self) -> bool {
        let is_integer = |cell: &str| cell.parse::<i128>().is_ok() || whole_float(cell).is_some();
        let mut seen = HashSet::new();
        self.body.rows.iter().all(|row| {
            let [index, u, v] = [0, 1, 2].map(|column| row.cell(column));
            // networkx writes `0 1 2.0`, whereas the two ends of an edge would be written alike.
            let is_weight = !self.sheet.has_separator() && v.contains('.') && !u.contains('.');
            is_integer(index) && is_integer(v) && !is_weight && seen.insert(index)
        })
    }
}
