//! Multiplication tables as people type them.

use std::collections::HashMap;

use super::notation::is_comment;
use super::{Group, MAX_TABLE_ROWS};
use crate::sort::StableSort;
use crate::structures::{Lines, line_error};
use crate::{Error, Result};

const MAX_BYTES: usize = 1 << 27;

/// Reads to the end of the file.
pub(super) fn read(lines: &mut Lines<'_>) -> Result<Group> {
    let (mut texts, mut bytes) = (Vec::new(), 0);
    while let Some(line) = lines.peek_past(|line| is_comment(line) || is_filler(line))? {
        bytes += line.len();
        if texts.len() > MAX_TABLE_ROWS || bytes > MAX_BYTES {
            return Err(lines.error(format_args!(
                "a table has at most {MAX_TABLE_ROWS} rows and {MAX_BYTES} bytes"
            )));
        }
        texts.push((line.to_owned(), lines.number()));
        lines.advance();
    }
    let last = texts.last().map_or("", |(text, _)| text);
    let separator = ['\t', ';', ','].into_iter().find(|&c| fields(last, Some(c)).len() > 1);
    let rows: Vec<_> = texts.iter().map(|(text, _)| fields(text, separator)).collect();
    let width = rows.get(1).map_or(1, Vec::len);
    // Only a header may be short, by its empty corner.
    let is_ragged =
        |&index: &usize| rows[index].len() != width && (index > 0 || rows[0].len() + 1 != width);
    if let Some(index) = (0..rows.len()).find(is_ragged) {
        let problem =
            format!("a row of the table has {} entries, expected {width}", rows[index].len());
        return Err(line_error(texts[index].1, problem));
    }
    labelled(&rows, width)
}

/// An empty row of a spreadsheet, its hint of a separator, a ruled line or a fence.
fn is_filler(line: &str) -> bool {
    line.starts_with("sep=")
        || line.chars().all(|c| ",;\"|` \t".contains(c))
        || line.contains("---")
}

/// Quotes and brackets protect a separator. Empty fields at either end are dropped.
fn fields(line: &str, separator: Option<char>) -> Vec<&str> {
    let (mut is_quoted, mut depth) = (false, 0);
    let pieces = line.split(|c: char| {
        is_quoted ^= c == '"';
        depth += i64::from(c == '(') - i64::from(c == ')');
        !is_quoted && depth <= 0 && separator.map_or(c.is_whitespace() || c == '|', |s| c == s)
    });
    let fields = pieces.map(|field| field.trim().trim_matches('"').trim());
    let mut fields: Vec<_> = fields
        .skip_while(|f| f.is_empty())
        .filter(|f| separator.is_some() || !f.is_empty())
        .collect();
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    fields
}

/// Finds the headers, if there are any.
fn labelled(rows: &[Vec<&str>], width: usize) -> Result<Group> {
    let Some((top, below)) = rows.split_first() else {
        return Err(Error::invalid_input("the input holds no group"));
    };
    // The label of a row occurs again within it, whereas a row of a group has no repeats.
    let has_corner = width > 2 && below.iter().all(|row| row[1..].contains(&row[0]));
    if rows.len() == width && (top.len() < width || has_corner) {
        from_names(&top[top.len() + 1 - width..], &side(below), &after_first(below))
    } else if rows.len() == width + 1 {
        from_names(top, top, below)
    } else if rows.len() + 1 == width && top.len() == width {
        from_names(&side(rows), &side(rows), &after_first(rows))
    } else if rows.len() != width || top.iter().all(|entry| entry.parse::<i64>().is_ok()) {
        numbered(rows)
    } else if side(rows) == *top {
        from_names(top, top, rows)
    } else {
        Err(Error::invalid_input(
            "a table of names needs headers, or the identity in its first row and column",
        ))
    }
}

fn side<'a>(rows: &[Vec<&'a str>]) -> Vec<&'a str> {
    rows.iter().map(|row| row[0]).collect()
}

fn after_first<'a>(rows: &[Vec<&'a str>]) -> Vec<Vec<&'a str>> {
    rows.iter().map(|row| row[1..].to_vec()).collect()
}

/// A table with no headers, whose elements are numbers in increasing order.
pub(super) fn numbered(rows: &[Vec<&str>]) -> Result<Group> {
    if let Some((row, number)) = rows.iter().zip(1..).find(|(row, _)| row.len() != rows.len()) {
        let problem =
            format!("the table has {} rows, but {} entries in row {number}", rows.len(), row.len());
        return Err(Error::invalid_input(problem));
    }
    let mut names = rows[0].clone();
    names.stable_sort_by_key(|name| name.parse::<i64>().ok());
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
