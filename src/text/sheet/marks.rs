//! Which of point and comma is the decimal mark of a table.

use super::{Layout, Sheet};
use crate::Result;
use crate::text::DecimalMark::{self, Comma, Point};
use crate::text::{CellKind, Choice, excerpt, line_error};

impl Sheet {
    /// The one mark with which all these cells are numbers. Each comes with its line.
    pub fn decimal_mark<'a>(
        &self,
        cells: impl Iterator<Item = (u64, &'a str)> + Clone,
    ) -> Result<DecimalMark> {
        if let Some(stated) = self.options.decimal_mark {
            return Ok(stated);
        }
        let numbers = cells.filter(|(_, cell)| CellKind::of(cell) == CellKind::Number);
        let has_mark = |(_, cell): &(u64, &str)| cell.contains(['.', ',']);
        let marked = numbers.clone().filter(has_mark);
        let comma = marked.clone().find(|(_, cell)| cell.contains(','));
        let Some((line, cell)) = comma.or_else(|| marked.clone().next()) else { return Ok(Point) };
        let may_be_comma = match self.layout {
            Layout::Separated(';') => true,
            _ if comma.is_some() => self.has_quotes || self.layout == Layout::Separated('\t'),
            // A program that writes the decimals of `2.500` would not write `750` beside it.
            Layout::Separated('\t') => {
                marked.clone().any(|(_, cell)| cell.ends_with('0'))
                    && !numbers.clone().all(|cell| has_mark(&cell))
            }
            _ => false,
        };
        if comma.is_none() && !may_be_comma {
            return Ok(Point);
        }
        let misfit =
            |mark: DecimalMark| marked.clone().find(|(_, cell)| mark.plain(cell).is_none());
        match (misfit(Point), misfit(Comma)) {
            (None, Some(_)) => Ok(Point),
            (Some(_), None) if may_be_comma => Ok(Comma),
            (Some(a), Some(b)) if a != b => {
                let (line, a, b) = (a.0.max(b.0), excerpt(a.1), excerpt(b.1));
                Err(line_error(
                    line,
                    format_args!("{a} has a decimal comma, but {b} a decimal point"),
                ))
            }
            // The caller names the cell that is no number either way.
            (Some(_), Some(_)) => Ok(Point),
            (_, None) => {
                let [decimals, thousands] =
                    if comma.is_some() { [Comma, Point] } else { [Point, Comma] };
                let readings = [
                    ("decimals", Choice::Decimal(decimals)),
                    ("thousands", Choice::Decimal(thousands)),
                ];
                let found =
                    format_args!("nothing settles what follows the mark in {}", excerpt(cell));
                Err(self.options.doubt(line, found, &readings))
            }
        }
    }
}
