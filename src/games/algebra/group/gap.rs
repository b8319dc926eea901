//! Generators as GAP, Sage and SymPy print them.

mod permutation;

use std::collections::BTreeMap;

use super::{Group, grid};
use crate::text::{Lines, Passage, line_error};
use crate::{Error, Result};

/// The most generators times points.
pub(super) const MAX_IMAGES: usize = 1 << 24;
const MAX_BYTES: usize = 1 << 27;
const SAGE_SENTENCE: &str = "Permutation Group with generators";
const ADVICE: &str = "in GAP, use Print(GeneratorsOfGroup(Image(IsomorphismPermGroup(G))))";

/// The image of each point that is named.
type Permutation = BTreeMap<usize, usize>;

pub(super) fn too_many_images() -> Error {
    Error::invalid_input(format!("the generators have more than {MAX_IMAGES} images in all"))
}

pub(super) fn begins(line: &str) -> bool {
    let name = line.split('(').next().unwrap_or(line).trim_end();
    line.starts_with(['[', '<', '('])
        || line.starts_with(SAGE_SENTENCE)
        || line.contains(":=")
        || name.ends_with("Group") && !name.contains(' ')
        || matches!(name, "group" | "Permutation")
}

/// Whether a line begins with a generator that no bracket holds together with the others.
fn is_bare(line: &str) -> bool {
    let is_cycle =
        line.strip_prefix('(').is_some_and(|rest| !rest.trim_start().starts_with(['(', 'P']));
    is_cycle || line.starts_with("Permutation(")
}

/// Reads up to the line on which the brackets close, or to the last of a run of bare generators.
pub(super) fn read(lines: &mut Lines<'_>) -> Result<Group> {
    let mut passage = Passage { text: String::new(), first_line: lines.number() };
    let (mut depth, mut counted, mut are_bare) = (0i64, lines.number(), None);
    let (mut is_open, mut is_joined) = (true, true);
    while let Some(line) = lines.peek_past(|line| line.starts_with('#'))? {
        let are_bare = *are_bare.get_or_insert_with(|| is_bare(line));
        if !(is_open || are_bare && (is_bare(line) || line.starts_with(['*', ',']))) {
            break;
        }
        let line = line.split('#').next().unwrap_or(line).trim_end().to_owned();
        if !is_joined {
            let breaks = lines.number() - std::mem::replace(&mut counted, lines.number());
            passage.text.extend(std::iter::repeat_n('\n', breaks as usize));
        }
        depth += line.matches(['(', '[']).count() as i64 - line.matches([')', ']']).count() as i64;
        is_open =
            depth > 0 || ["\\", "=", "Group", "generators"].iter().any(|end| line.ends_with(end));
        is_joined = line.ends_with('\\');
        passage.text += line.strip_suffix('\\').unwrap_or(&line);
        if passage.text.len() > MAX_BYTES {
            return Err(lines.error(format_args!("a group is read up to {MAX_BYTES} bytes")));
        }
        lines.advance();
        if !is_open && !are_bare {
            break;
        }
    }
    let start = passage.text.find(":=").map_or(0, |at| at + 2);
    let mut parser =
        Parser { rest: passage.text[start..].trim_start(), passage: &passage, is_bare: false };
    let is_rows = parser.begins_with("[[")
        || parser.sees("[") && parser.rest.trim_end_matches(';').contains(';');
    if is_rows && !parser.rest.contains('(') {
        let rows = Passage { text: parser.rest.into(), first_line: parser.line() };
        return grid::read_passage(rows, lines.options());
    }
    parser.group()
}

struct Parser<'a> {
    rest: &'a str,
    passage: &'a Passage,
    /// Whether the generators are bare, so that each ends with its line.
    is_bare: bool,
}

impl<'a> Parser<'a> {
    fn line(&self) -> u64 {
        self.passage.line_at(self.passage.text.len() - self.rest.len())
    }

    fn error(&self, problem: impl std::fmt::Display) -> Error {
        line_error(self.line(), problem)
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

    fn point(&mut self) -> Result<usize> {
        self.rest = self.rest.trim_start();
        let (digits, rest) =
            self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        let point = digits.parse().ok().filter(|_| digits.len() <= 9);
        let point = point.ok_or_else(|| self.expected("a number of up to 9 digits"))?;
        self.rest = rest;
        Ok(point)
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
        let generators = if self.takes("PermutationGroup") {
            self.arguments(Self::sage_generator)?
        } else if self.takes("Group") || self.takes("group") {
            self.arguments(Self::product)?
        } else if is_bare(self.rest) {
            self.bare_generators()?
        } else if self.sees("(") {
            self.list("(", ")", Self::product)?
        } else if self.begins_with("[")
            && !self.begins_with("[(")
            && !self.begins_with("[[")
            && self.begins_with_images()
        {
            vec![self.product()?]
        } else if self.takes(SAGE_SENTENCE) || self.sees("[") {
            self.list("[", "]", Self::product)?
        } else {
            return Err(self.expected(format_args!("generators; {ADVICE}")));
        };
        while self.takes(";") {}
        match self.rest.is_empty() {
            true => generated(&generators),
            false => Err(self.expected("nothing after the group")),
        }
    }

    /// The generators in parentheses, with or without a list around them.
    fn arguments(
        &mut self,
        generator: fn(&mut Self) -> Result<Permutation>,
    ) -> Result<Vec<Permutation>> {
        let is_listed = self.begins_with("([(")
            || self.begins_with("([[")
            || !self.begins_with_images() && self.begins_with("([");
        if !is_listed {
            return self.list("(", ")", Self::product);
        }
        self.expect("(")?;
        let mut generators = self.list("[", "]", generator)?;
        // GAP may add the identity, as in Group([], ()).
        if self.takes(",") {
            generators.push(self.product()?);
        }
        self.expect(")").map(|()| generators)
    }

    /// Generators with commas between them, or one to a line. Both at once may be several groups.
    fn bare_generators(&mut self) -> Result<Vec<Permutation>> {
        self.is_bare = true;
        let (mut generators, mut has_commas) = (vec![self.product()?], None);
        while !self.sees(";") && !self.rest.is_empty() {
            let has_comma = self.takes(",");
            if *has_commas.get_or_insert(has_comma) != has_comma {
                return Err(
                    self.error("the lines may be one group or several: put [ ] around each group")
                );
            }
            generators.push(self.product()?);
        }
        Ok(generators)
    }

    /// Sage also takes a generator as a list of its cycles, or in quotes.
    fn sage_generator(&mut self) -> Result<Permutation> {
        if let Some(quote) = ["'", "\""].into_iter().find(|quote| self.takes(quote)) {
            let generator = self.product()?;
            return self.expect(quote).map(|()| generator);
        }
        if !self.begins_with("[(") {
            return self.product();
        }
        let cycles = self.list("[", "]", |parser| parser.list("(", ")", Self::point))?;
        self.of_cycles(&cycles)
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
