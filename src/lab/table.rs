//! Tables for a spreadsheet or a paper.

use std::fmt::Display;

use crate::{Error, Result};

/// A spreadsheet rounds a number with more digits than this.
const EXACT_DIGITS: usize = 15;

/// Rows of text under a header, to be written as CSV or LaTeX.
///
/// ```
/// # use grundy::Table;
/// let mut table = Table::new(["board", "value"])?;
/// table.push(["1x2", "-1"])?;
/// table.push(["2x2", "+-1"])?;
/// assert_eq!(table.to_csv(), "board,value\n1x2,-1\n2x2,'+-1\n");
/// assert!(table.to_latex().contains(r"1x2 & $-1$ \\"));
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "CSV", alias = "LaTeX")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    header: Vec<String>,
    /// Row after row.
    cells: Vec<String>,
}

impl Table {
    /// A table with these column names, of which there must be at least one.
    pub fn new(header: impl IntoIterator<Item = impl Display>) -> Result<Self> {
        let header = texts(header);
        if header.is_empty() {
            return Err(Error::invalid_input("a table needs at least one column"));
        }
        Ok(Self { header, cells: Vec::new() })
    }

    /// Adds a row, which must have a cell for each column.
    ///
    /// For cells of several types, write `[&heap as &dyn Display, &outcome]`.
    pub fn push(&mut self, row: impl IntoIterator<Item = impl Display>) -> Result<()> {
        let (row, width) = (texts(row), self.header.len());
        if row.len() != width {
            let (number, found) = (self.rows().len() + 1, row.len());
            let problem = format!("row {number} of the table has {found} cells, expected {width}");
            return Err(Error::invalid_input(problem));
        }
        self.cells.extend(row);
        Ok(())
    }

    /// The rows below the header, as they were given.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[String]> {
        self.cells.chunks(self.header.len())
    }

    /// CSV with commas, quotes as in RFC 4180, and LF after each row.
    ///
    /// A cell that a spreadsheet would run or change gets an apostrophe before it:
    ///
    /// | Cell | Examples |
    /// |---|---|
    /// | begins with `=`, `+`, `-` or `@`, and is not a plain number | `'+-1`, `'-1/2`, `'=A1` |
    /// | has only digits and the signs of a date, time or number, and is not a plain number | `'1/2`, `'3-4`, `'1e5`, `'007` |
    /// | is a number of more than 15 digits, which would be rounded | `'18446744073709551616` |
    /// | begins with an apostrophe | `''tis` |
    ///
    /// So a program gets every cell back by dropping one leading apostrophe. Plain numbers (`-3`,
    /// `0.137`) and lists of them (`71 12`) are written as they are.
    pub fn to_csv(&self) -> String {
        std::iter::once(&self.header[..]).chain(self.rows()).map(csv_row).collect()
    }

    /// A `tabular` that needs no package. Columns of numbers are set flush right.
    ///
    /// Every cell prints as the text that it is, so it cannot hold LaTeX commands. A line break in
    /// a cell stays one.
    pub fn to_latex(&self) -> String {
        let is_numeric =
            |at: usize| self.rows().all(|row| row[at].is_empty() || is_number(&row[at]));
        let columns: String =
            (0..self.header.len()).map(|at| if is_numeric(at) { 'r' } else { 'l' }).collect();
        let (header, body) =
            (latex_row(&self.header), self.rows().map(latex_row).collect::<String>());
        format!(
            "\\begin{{tabular}}{{{columns}}}\n\\hline\n{header}\\hline\n{body}\\hline\n\\end{{tabular}}\n"
        )
    }
}

fn texts(cells: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    cells.into_iter().map(|cell| cell.to_string()).collect()
}

/// An integer or decimal as one would print it, with no zeros in front.
fn is_number(text: &str) -> bool {
    let size = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = size.split_once('.').unwrap_or((size, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    is_digits(whole) && is_digits(fraction) && (whole == "0" || !whole.starts_with('0'))
}

fn needs_apostrophe(cell: &str) -> bool {
    let text = cell.trim();
    if is_number(text) {
        return text.bytes().filter(u8::is_ascii_digit).count() > EXACT_DIGITS;
    }
    let passes_for_a_value = text.starts_with(|c: char| c.is_ascii_digit() || c == '.')
        && text.contains(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_digit() || " /-+:.,%eE".contains(c))
        && !text.split(' ').all(is_number);
    passes_for_a_value || text.starts_with(['=', '+', '-', '@', '\''])
}

pub(super) fn csv_row(cells: &[impl AsRef<str>]) -> String {
    let cells: Vec<_> = cells.iter().map(|cell| csv_cell(cell.as_ref())).collect();
    match cells.join(",") {
        // Readers skip an empty line.
        row if row.is_empty() => "\"\"\n".into(),
        row => row + "\n",
    }
}

fn csv_cell(cell: &str) -> String {
    let mark = if needs_apostrophe(cell) { "'" } else { "" };
    // Some spreadsheets also split at semicolons and tabs.
    match cell.contains([',', '"', '\n', '\r', ';', '\t']) || cell.trim() != cell {
        true => format!("\"{mark}{}\"", cell.replace('"', "\"\"")),
        false => format!("{mark}{cell}"),
    }
}

fn latex_row(cells: &[String]) -> String {
    cells.iter().map(|cell| latex_cell(cell)).collect::<Vec<_>>().join(" & ") + " \\\\\n"
}

fn latex_cell(cell: &str) -> String {
    if cell.starts_with('-') && is_number(cell) {
        return format!("${cell}$");
    }
    let lines: Vec<_> = cell.replace("\r\n", "\n").split(['\n', '\r']).map(latex_text).collect();
    match &lines[..] {
        [line] => line.clone(),
        _ => format!(r"\begin{{tabular}}[t]{{@{{}}l@{{}}}}{}\end{{tabular}}", lines.join(r"\\")),
    }
}

fn latex_text(text: &str) -> String {
    let mut latex = String::new();
    for c in text.chars() {
        // `\\` would take a star or bracket for its own, and pairs of these would be ligatures.
        let is_first = latex.trim_start().is_empty();
        if matches!(c, '*' | '[') && is_first || matches!(c, '-' | ',') && latex.ends_with(c) {
            latex.push_str("{}");
        }
        match latex_command(c) {
            Some(command) => latex.push_str(command),
            None if "{}$&#%_".contains(c) => latex.extend(['\\', c]),
            None => latex.push(if c.is_control() { ' ' } else { c }),
        }
    }
    latex
}

fn latex_command(c: char) -> Option<&'static str> {
    Some(match c {
        '\\' => r"\textbackslash{}",
        '~' => r"\textasciitilde{}",
        '^' => r"\textasciicircum{}",
        '<' => r"\textless{}",
        '>' => r"\textgreater{}",
        '|' => r"\textbar{}",
        '`' => r"\textasciigrave{}",
        // The default font encoding has a straight quote only in its typewriter face.
        '"' => r"\texttt{\char34}",
        '↑' => r"$\uparrow$",
        '↓' => r"$\downarrow$",
        '⇑' => r"$\Uparrow$",
        '⇓' => r"$\Downarrow$",
        '∗' => r"$\ast$",
        '±' => r"$\pm$",
        '−' => "$-$",
        '∞' => r"$\infty$",
        _ => return None,
    })
}
