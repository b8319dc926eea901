//! Gambit's files for games in strategic form.

use std::fmt::Display;

use num_rational::BigRational;

use crate::games::matrix::notation::{NUMBER, number};
use crate::games::matrix::{MatrixGame, MatrixPlayer};
use crate::linalg::bytes;
use crate::plan::{Charge, Meter};
use crate::text::{Lines, excerpt, line_error};
use crate::{Error, Result};

const WHAT: &str = "the payoffs of a file";

pub(super) fn begins(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("NFG"))
}

/// What the two players get in one cell, and the line that says so.
#[derive(Clone, Default)]
struct Outcome {
    payoffs: [BigRational; 2],
    line: u64,
}

/// A player's strategies.
struct Strategies {
    count: usize,
    names: Vec<String>,
}

pub(super) fn read(lines: &mut Lines<'_>, meter: &Meter) -> Result<MatrixGame> {
    let mut charge = meter.charge();
    let passage = lines.rest(&mut charge)?;
    passage.check_decoded(&lines.options())?;
    let mut file =
        Scanner { rest: passage.text.trim_end(), line: passage.first_line, meter, charge };
    let [rows, columns] = file.prologue()?;
    let cells = file.cells(rows.count.saturating_mul(columns.count))?;
    check_constant_sum(&cells, rows.count)?;
    // The first player's strategy changes fastest.
    let row =
        |at| cells[at..].iter().step_by(rows.count).map(|cell| cell.payoffs[0].clone()).collect();
    let mut game = MatrixGame::from_rows(&(0..rows.count).map(row).collect::<Vec<_>>(), meter)?;
    for (player, Strategies { names, .. }) in
        [(MatrixPlayer::Row, rows), (MatrixPlayer::Column, columns)]
    {
        if !names.is_empty() {
            game = game.with_names(player, names)?;
        }
    }
    Ok(game)
}

fn check_constant_sum(cells: &[Outcome], rows: usize) -> Result<()> {
    let sum = |cell: &Outcome| &cell.payoffs[0] + &cell.payoffs[1];
    let first = sum(&cells[0]);
    let Some(at) = cells.iter().position(|cell| sum(cell) != first) else { return Ok(()) };
    let (row, column, found) = (at % rows + 1, at / rows + 1, sum(&cells[at]));
    let problem = format!(
        "the game is not constant-sum: the payoffs sum to {found} in row {row}, column {column}, \
         and to {first} in row 1, column 1"
    );
    Err(line_error(cells[at].line, problem))
}

struct Scanner<'a> {
    rest: &'a str,
    line: u64,
    meter: &'a Meter,
    charge: Charge,
}

impl<'a> Scanner<'a> {
    fn prologue(&mut self) -> Result<[Strategies; 2]> {
        self.word("NFG", |_| Some(()))?;
        self.word("the version, 1", |word| (word == "1").then_some(()))?;
        self.word("R or D", |word| matches!(word, "R" | "D" | "r" | "d").then_some(()))?;
        self.string()?;
        let players = self.names()?.len();
        if players != 2 {
            return Err(self.error(format_args!("the game has {players} players, expected 2")));
        }
        self.mark('{')?;
        let strategies = [self.strategies()?, self.strategies()?];
        self.mark('}')?;
        if self.is_at('"') {
            self.string()?;
        }
        Ok(strategies)
    }

    fn strategies(&mut self) -> Result<Strategies> {
        let strategies = match self.is_at('{') {
            true => self.names().map(|names| Strategies { count: names.len(), names })?,
            false => {
                let count = self.word("a number of strategies", |word| word.parse().ok())?;
                Strategies { count, names: Vec::new() }
            }
        };
        if strategies.count == 0 {
            Err(self.error("a player has no strategy"))
        } else {
            Ok(strategies)
        }
    }

    /// The cells are kept as they are read, so a false `count` takes no memory.
    fn cells(&mut self, count: usize) -> Result<Vec<Outcome>> {
        let outcomes = self.is_at('{').then(|| self.outcomes()).transpose()?;
        let mut cells = Vec::new();
        while cells.len() < count {
            if self.peek().is_empty() {
                let found = cells.len();
                return Err(
                    self.error(format_args!("the file ends after {found} of {count} cells"))
                );
            }
            let cell = match &outcomes {
                None => self.outcome()?,
                Some(outcomes) => {
                    let wanted = format_args!("an outcome from 0 to {}", outcomes.len() - 1);
                    let outcome =
                        self.word(wanted, |word| outcomes.get(word.parse::<usize>().ok()?))?;
                    let line = if outcome.line == 0 { self.line } else { outcome.line };
                    Outcome { line, ..outcome.clone() }
                }
            };
            self.hold(&cell)?;
            cells.push(cell);
        }
        match self.peek() {
            "" => Ok(cells),
            _ => Err(self.expected(format_args!("the end of the file after {count} cells"))),
        }
    }

    /// The outcomes by number. Number 0 pays nothing.
    fn outcomes(&mut self) -> Result<Vec<Outcome>> {
        let mut outcomes = vec![Outcome::default()];
        self.mark('{')?;
        while self.is_at('{') {
            self.mark('{')?;
            self.string()?;
            let outcome = self.outcome()?;
            self.hold(&outcome)?;
            outcomes.push(outcome);
            self.mark('}')?;
        }
        self.mark('}').map(|()| outcomes)
    }

    fn outcome(&mut self) -> Result<Outcome> {
        let payoffs = [self.word(NUMBER, number)?, self.word(NUMBER, number)?];
        Ok(Outcome { payoffs, line: self.line })
    }

    fn hold(&mut self, outcome: &Outcome) -> Result<()> {
        let size: usize = outcome.payoffs.iter().map(|x| bytes(x.numer()) + bytes(x.denom())).sum();
        self.meter.tick(size as u64)?;
        self.charge.add(2 * size, WHAT)
    }

    fn names(&mut self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        self.mark('{')?;
        while self.is_at('"') {
            self.charge.add(64, WHAT)?;
            names.push(self.string()?);
        }
        self.mark('}').map(|()| names)
    }

    fn string(&mut self) -> Result<String> {
        self.mark('"')?;
        let (mut text, mut chars) = (String::new(), self.rest.chars());
        loop {
            match chars.next() {
                None => return Err(self.error("a quotation mark is never closed")),
                Some('"') => break,
                Some('\\') if chars.as_str().starts_with(['"', '\\']) => text.extend(chars.next()),
                Some(c) => text.push(c),
            }
        }
        self.pass(self.rest.len() - chars.as_str().len());
        Ok(text)
    }

    /// The next word or mark, which is empty at the end. Commas count as blanks.
    fn peek(&mut self) -> &'a str {
        let is_blank = |c: char| c.is_whitespace() || c == ',';
        self.pass(self.rest.len() - self.rest.trim_start_matches(is_blank).len());
        let end = self.rest.find(|c| is_blank(c) || "{}\"".contains(c));
        &self.rest[..end.map_or(self.rest.len(), |end| end.max(1))]
    }

    fn is_at(&mut self, mark: char) -> bool {
        self.peek().starts_with(mark)
    }

    fn pass(&mut self, bytes: usize) {
        self.line += self.rest[..bytes].matches('\n').count() as u64;
        self.rest = &self.rest[bytes..];
    }

    fn mark(&mut self, mark: char) -> Result<()> {
        self.word(format_args!("'{mark}'"), |word| word.starts_with(mark).then_some(()))
    }

    fn word<T>(&mut self, wanted: impl Display, read: impl Fn(&str) -> Option<T>) -> Result<T> {
        let word = self.peek();
        let value = read(word).ok_or_else(|| self.expected(wanted))?;
        self.pass(word.len());
        Ok(value)
    }

    fn expected(&mut self, wanted: impl Display) -> Error {
        let found = match self.peek() {
            "" => "the end of the file".into(),
            word => excerpt(word),
        };
        self.error(format_args!("found {found}, expected {wanted}"))
    }

    fn error(&self, problem: impl Display) -> Error {
        line_error(self.line, problem)
    }
}
