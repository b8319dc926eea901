//! One permutation: cycles, a list of images, or a product of those.

use super::{ADVICE, Parser, Permutation};
use crate::Result;

/// Whose way of writing a permutation it is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    /// GAP's commas between points from 1, or SymPy's blanks between points from 0.
    Cycles,
    /// After the word `Permutation`, SymPy has commas and Sage counts from 1.
    Call,
}

impl Parser<'_> {
    pub(super) fn product(&mut self) -> Result<Permutation> {
        let mut product = self.permutation()?;
        while self.takes("*") {
            let mut next = self.permutation()?;
            product
                .values_mut()
                .for_each(|image| *image = next.get(image).copied().unwrap_or(*image));
            next.append(&mut product);
            product = next;
        }
        Ok(product)
    }

    fn permutation(&mut self) -> Result<Permutation> {
        let dialect = if self.takes("Permutation") { Dialect::Call } else { Dialect::Cycles };
        if dialect == Dialect::Call && self.begins_with("([") {
            self.expect("(")?;
            let permutation = match self.begins_with("[[") {
                true => {
                    let cycles =
                        self.list("[", "]", |parser| parser.list("[", "]", Self::point))?;
                    self.of_cycles(&cycles)?
                }
                false => self.images(dialect)?,
            };
            self.takes(",");
            self.skip_size()?;
            return self.expect(")").map(|()| permutation);
        }
        if self.sees("[") {
            return self.images(dialect);
        }
        if !self.sees("(") {
            return Err(self.expected(format_args!("a permutation; {ADVICE}")));
        }
        let (mut cycles, mut has_commas) = (Vec::new(), false);
        let ends_line = |parser: &Self| {
            parser.is_bare && parser.rest.trim_start_matches([' ', '\t']).starts_with('\n')
        };
        while !ends_line(self) && self.takes("(") {
            cycles.push(self.cycle(dialect, &mut has_commas)?);
        }
        // SymPy puts its last point first if that is fixed: `(11)(0 1)`.
        let is_size = |at, point| {
            at == 0
                && !has_commas
                && cycles.len() > 1
                && cycles[1..]
                    .iter()
                    .all(|cycle| cycle.len() > 1 && cycle.iter().all(|&other| other < point))
        };
        for (at, cycle) in cycles.iter().enumerate() {
            if let (&[point], Dialect::Cycles) = (&cycle[..], dialect)
                && point >= 10
                && !is_size(at, point)
            {
                let problem = "may be one point (leave it out), or a cycle that lacks its commas";
                return Err(self.error(format_args!("({point}) {problem}")));
            }
        }
        self.of_cycles(&cycles)
    }

    fn images(&mut self, dialect: Dialect) -> Result<Permutation> {
        let images = self.list("[", "]", Self::point)?;
        let first = usize::from(dialect == Dialect::Cycles || !images.contains(&0));
        let (mut sorted, end) = (images.clone(), first + images.len());
        sorted.sort_unstable();
        if !sorted.into_iter().eq(first..end) {
            let last = end - 1;
            return Err(self
                .error(format_args!("a list of images must hold each of {first} to {last} once")));
        }
        Ok((first..).zip(images).collect())
    }

    pub(super) fn of_cycles(&self, cycles: &[Vec<usize>]) -> Result<Permutation> {
        let mut permutation = Permutation::new();
        for cycle in cycles {
            for (&point, &image) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
                if permutation.insert(point, image).is_some() {
                    let problem = "cycles side by side must be disjoint, and a product needs *";
                    return Err(self.error(format_args!("point {point} occurs twice: {problem}")));
                }
            }
        }
        Ok(permutation)
    }

    /// SymPy's `size=4` adds only fixed points.
    fn skip_size(&mut self) -> Result<bool> {
        let has_size = self.takes("size");
        if has_size {
            self.expect("=")?;
            self.point()?;
        }
        Ok(has_size)
    }

    /// The points up to the closing parenthesis.
    fn cycle(&mut self, dialect: Dialect, has_commas: &mut bool) -> Result<Vec<usize>> {
        let (mut points, mut commas) = (Vec::new(), 0);
        while !self.takes(")") {
            commas += usize::from(!points.is_empty() && self.takes(","));
            if self.sees("0") && self.rest[1..].starts_with(|c: char| c.is_ascii_digit()) {
                return Err(
                    self.expected("a point; a cycle needs commas or blanks between its points")
                );
            }
            if !self.skip_size()? {
                points.push(self.point()?);
            }
        }
        *has_commas |= commas > 0;
        match commas {
            0 => Ok(points),
            _ if commas + 1 < points.len() => Err(self.error("a comma is missing from a cycle")),
            _ if dialect == Dialect::Cycles && points.contains(&0) => {
                Err(self.error("found the point 0, but GAP numbers points from 1"))
            }
            _ => Ok(points),
        }
    }
}
