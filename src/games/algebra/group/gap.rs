//! Generators and multiplication tables as GAP prints them.

use std::collections::BTreeMap;

use super::{Group, grid};
use crate::structures::{Lines, line_error};
use crate::{Error, Result};

/// The most generators times points.
pub(super) const MAX_IMAGES: usize = 1 << 24;
const MAX_BYTES: usize = 1 << 27;
const ADVICE: &str = "in GAP, use Print(GeneratorsOfGroup(Image(IsomorphismPermGroup(G))))";

/// The image of each point that is named.
type Permutation = BTreeMap<usize, usize>;

pub(super) fn too_many_images() -> Error {
    Error::invalid_input(format!("the generators have more than {MAX_IMAGES} images in all"))
}

pub(super) fn begins(line: &str) -> bool {
    let name = line.split('(').next().unwrap_or(line).trim_end();
    line.starts_with(['[', '<'])
        || line.contains(":=")
        || name.ends_with("Group") && !name.contains(' ')
        || name == "group"
}

/// Reads up to the line on which the brackets close.
pub(super) fn read(lines: &mut Lines<'_>) -> Result<Group> {
    let (mut text, mut starts, mut depth) = (String::new(), Vec::new(), 0i64);
    while let Some(line) = lines.peek()? {
        let (line, start) = (line.split('#').next().unwrap_or(line).trim_end(), text.len());
        depth += line.matches(['(', '[']).count() as i64 - line.matches([')', ']']).count() as i64;
        let is_last = depth <= 0 && !line.ends_with(['\\', '=']) && !line.ends_with("Group");
        match line.strip_suffix('\\') {
            Some(joined) => text += joined,
            None => text.extend([line, " "]),
        }
        if text.len() > MAX_BYTES {
            return Err(lines.error(format_args!("a group is read up to {MAX_BYTES} bytes")));
        }
        starts.push((start, lines.number()));
        lines.advance();
        if is_last {
            break;
        }
    }
    let rest = text.split_once(":=").map_or(&text[..], |(_, value)| value);
    Parser { rest, len: text.len(), starts }.group()
}

struct Parser<'a> {
    rest: &'a str,
    len: usize,
    /// Where each line begins in the text, and its number.
    starts: Vec<(usize, u64)>,
}

impl<'a> Parser<'a> {
    fn error(&self, problem: impl std::fmt::Display) -> Error {
        let index = self.starts.partition_point(|&(start, _)| start + self.rest.len() <= self.len);
        line_error(self.starts[index - 1].1, problem)
    }

    fn expected(&self, wanted: impl std::fmt::Display) -> Error {
        match self.rest.trim().chars().take(24).collect::<String>() {
            found if found.is_empty() => {
                self.error(format_args!("the text ends, expected {wanted}"))
            }
            found => self.error(format_args!("found {found:?}, expected {wanted}")),
        }
    }

    fn sees(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.starts_with(token)
    }

    fn takes(&mut self, token: &str) -> bool {
        let is_next = self.sees(token);
        self.rest = &self.rest[if is_next { token.len() } else { 0 }..];
        is_next
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.takes(token) { Ok(()) } else { Err(self.expected(format_args!("{token:?}"))) }
    }

    fn digits(&mut self) -> Result<&'a str> {
        self.rest = self.rest.trim_start();
        let (digits, rest) =
            self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        if !(1..=9).contains(&digits.len()) {
            return Err(self.expected("a number of up to 9 digits"));
        }
        self.rest = rest;
        Ok(digits)
    }

    fn point(&mut self) -> Result<usize> {
        self.digits()?.parse().map_err(|error| self.error(error))
    }

    fn list<T>(
        &mut self,
        open: &str,
        close: &str,
        item: fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.expect(open)?;
        let mut items = Vec::new();
        while !self.takes(close) {
            items.push(item(self)?);
            if !self.takes(",") && !self.sees(close) {
                return Err(self.expected(format_args!("\",\" or {close:?}")));
            }
        }
        Ok(items)
    }

    /// Whether the next tokens are these characters.
    fn begins_with(&self, tokens: &str) -> bool {
        self.rest.chars().filter(|c| !c.is_whitespace()).take(tokens.len()).eq(tokens.chars())
    }

    fn begins_with_images(&self) -> bool {
        self.rest
            .trim_start_matches(|c: char| c == '[' || c == '(' || c.is_whitespace())
            .starts_with(|c: char| c.is_ascii_digit())
    }

    fn group(mut self) -> Result<Group> {
        let group = if self.takes("Group") || self.takes("group") || self.takes("PermutationGroup")
        {
            let is_listed = self.begins_with("([(")
                || self.begins_with("([[")
                || !self.begins_with_images() && self.begins_with("([");
            if is_listed {
                self.expect("(")?;
                let mut generators = self.list("[", "]", Self::product)?;
                // GAP may add the identity, as in Group([], ()).
                if self.takes(",") {
                    generators.push(self.product()?);
                }
                self.expect(")")?;
                generated(&generators)
            } else {
                generated(&self.list("(", ")", Self::product)?)
            }
        } else if self.begins_with("[[") {
            let rows = self.list("[", "]", |row| row.list("[", "]", Self::digits))?;
            grid::numbered(&rows).map_err(|error| {
                match rows.iter().all(|row| row.len() == rows.len()) {
                    true => self.error(error),
                    false => {
                        self.error(format_args!("{error}; lists of images belong inside Group( )"))
                    }
                }
            })
        } else if self.begins_with("[") && !self.begins_with("[(") && self.begins_with_images() {
            generated(&[self.product()?])
        } else if self.sees("[") {
            generated(&self.list("[", "]", Self::product)?)
        } else {
            Err(self.expected(format_args!("generators; {ADVICE}")))
        }?;
        while self.takes(";") {}
        if self.rest.is_empty() { Ok(group) } else { Err(self.expected("nothing after the group")) }
    }

    fn product(&mut self) -> Result<Permutation> {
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
        if self.sees("[") {
            let images = self.list("[", "]", Self::point)?;
            let mut sorted = images.clone();
            sorted.sort_unstable();
            if !sorted.into_iter().eq(1..=images.len()) {
                return Err(self.error(format_args!(
                    "a list of images must hold each of 1 to {} once",
                    images.len()
                )));
            }
            return Ok((1..).zip(images).collect());
        }
        if !self.sees("(") {
            return Err(self.expected(format_args!("a permutation; {ADVICE}")));
        }
        let mut permutation = Permutation::new();
        while self.takes("(") {
            let cycle = self.cycle()?;
            for (&point, &image) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
                if permutation.insert(point, image).is_some() {
                    let problem = "cycles side by side must be disjoint, and a product needs *";
                    return Err(self.error(format_args!("point {point} occurs twice: {problem}")));
                }
            }
        }
        Ok(permutation)
    }

    /// GAP puts commas between points from 1, and SymPy blanks between points from 0.
    fn cycle(&mut self) -> Result<Vec<usize>> {
        let (mut points, mut commas) = (Vec::new(), 0);
        while !self.takes(")") {
            commas += usize::from(!points.is_empty() && self.takes(","));
            points.push(self.point()?);
        }
        match commas {
            0 => Ok(points),
            _ if commas + 1 < points.len() => Err(self.error("a comma is missing from a cycle")),
            _ if points.contains(&0) => {
                Err(self.error("found the point 0, but GAP numbers points from 1"))
            }
            _ => Ok(points),
        }
    }
}

fn generated(generators: &[Permutation]) -> Result<Group> {
    let mut points: Vec<_> = generators.iter().flat_map(Permutation::keys).collect();
    points.sort_unstable();
    points.dedup();
    if points.len().saturating_mul(generators.len()) > MAX_IMAGES {
        return Err(too_many_images());
    }
    let images = |generator: &Permutation| -> Vec<_> {
        let image = |&point| generator.get(point).unwrap_or(point);
        points
            .iter()
            .map(image)
            .map(|image| points.partition_point(|&point| point < image))
            .collect()
    };
    Group::from_permutations(&generators.iter().map(images).collect::<Vec<_>>())
}
