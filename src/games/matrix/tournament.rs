//! Tournaments, and the game played on one.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::MatrixGame;
use crate::plan::Meter;
use crate::text::{Lines, Text, line_error, six};
use crate::{Budget, Error, Result};

const MAX_CANDIDATES: usize = 4096;

/// Candidates, from 1 to 4,096 of them, of any two of whom one beats the other.
///
/// The text form has a word for each candidate, with `|` between them, whose *j*-th digit is 1 if
/// it beats the *j*-th candidate. The lines of nauty's `gentourng` are read too: the upper triangle of
/// those digits by rows, as in `101`, or digraph6 with an arc from each winner.
///
/// In the *tournament game* both players name a candidate, and the one that beats the other wins 1.
/// Its optimal strategy is unique, and has an odd number of candidates, the *bipartisan set*
/// (Fisher and Ryan, *Tournament games and positive tournaments*, J. Graph Theory 19, 1995).
///
/// ```
/// # use grundy::{Budget, matrix::{MatrixPlayer, Tournament}};
/// let budget = Budget::new();
/// let tournament: Tournament = "0011|1000|0101|0100".parse()?;
/// assert_eq!(tournament.matrix_game(&budget)?.essential(MatrixPlayer::Row, &budget)?, [0, 1, 2]);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias("tournament game", "maximal lottery"))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tournament {
    wins: Vec<Vec<bool>>,
}

pub(super) fn check_candidates(count: usize) -> Result<()> {
    let message = || format!("found {count} candidates, expected 1 to {MAX_CANDIDATES}");
    if (1..=MAX_CANDIDATES).contains(&count) {
        Ok(())
    } else {
        Err(Error::invalid_input(message()))
    }
}

impl Tournament {
    /// Asks once for each pair `a < b` whether `a` beats `b`.
    ///
    /// ```
    /// # use grundy::matrix::*;
    /// assert_eq!(Tournament::from_fn(3, |a, b| b == a + 1)?.to_string(), "010|001|100");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn from_fn(candidates: usize, mut beats: impl FnMut(usize, usize) -> bool) -> Result<Self> {
        check_candidates(candidates)?;
        let mut wins = vec![vec![false; candidates]; candidates];
        for (a, b) in (0..candidates).flat_map(|a| (a + 1..candidates).map(move |b| (a, b))) {
            let (winner, loser) = if beats(a, b) { (a, b) } else { (b, a) };
            wins[winner][loser] = true;
        }
        Ok(Self { wins })
    }

    /// Reads the present line of a file, and passes it.
    pub(crate) fn read_next(lines: &mut Lines<'_>) -> Result<Self> {
        let is_first = lines.is_at_start();
        let line = lines.peek_past(|_| false)?.unwrap_or_default().to_owned();
        let number = lines.number();
        // Each row of a matrix with 3, 6, 10, ... columns would pass for an upper triangle.
        if is_first
            && line.starts_with('0')
            && (3..=MAX_CANDIDATES).contains(&line.len())
            && !line.contains('|')
        {
            let mut rows = Vec::new();
            while rows.len() < line.len()
                && let Some(row) = lines.peek_past(|_| false)?.filter(|row| row.len() == line.len())
            {
                rows.push(row.to_owned());
                lines.skip();
            }
            if rows.len() == line.len() && rows.join("|").parse::<Self>().is_ok() {
                return Err(line_error(
                    number,
                    "the lines may be the rows of one tournament (join them with |), or \
                     tournaments of gentourng (write those with -z)",
                ));
            }
            lines.rewind_to(number)?;
        }
        lines.advance();
        line.parse().map_err(|error| lines.error(error))
    }

    /// The upper triangle by rows.
    fn read_triangle(text: Text<'_>) -> Result<Self> {
        let digits = text.as_str().as_bytes();
        let count = (2 * digits.len()).isqrt() + 1;
        if count * (count - 1) / 2 != digits.len()
            || digits.iter().any(|digit| !b"01".contains(digit))
        {
            let wanted = "rows of 0s and 1s with | between them, or one such digit for each pair";
            return Err(text.expected(wanted));
        }
        let mut digits = digits.iter();
        Self::from_fn(count, |_, _| digits.next() == Some(&b'1')).map_err(|error| text.error(error))
    }

    fn from_arcs(count: usize, arcs: &[(usize, usize)]) -> Result<Self> {
        let tournament = Self::from_fn(count, |a, b| arcs.binary_search(&(a, b)).is_ok())?;
        if arcs.len() != count * (count - 1) / 2
            || !arcs.iter().all(|&(a, b)| tournament.beats(a, b))
        {
            let problem =
                "the digraph is no tournament, which has no loop and one arc for each pair";
            return Err(Error::invalid_input(problem));
        }
        Ok(tournament)
    }

    pub(crate) fn read(text: Text<'_>) -> Result<Self> {
        if let Some(digraph) = six::read_digraph(text.as_str(), MAX_CANDIDATES) {
            let tournament = digraph.and_then(|(count, arcs)| Self::from_arcs(count, &arcs));
            return tournament.map_err(|error| text.error(error));
        }
        // `0` alone is the text form of one candidate.
        if !text.as_str().contains('|') && !text.is("0") && !text.is_empty() {
            return Self::read_triangle(text);
        }
        let (words, mut wins) = (text.split('|'), Vec::<Vec<bool>>::new());
        check_candidates(words.len()).map_err(|error| text.error(error))?;
        for (own, word) in words.iter().enumerate() {
            let digits = word.as_str().as_bytes();
            if digits.len() != words.len() || digits.iter().any(|digit| !b"01".contains(digit)) {
                return Err(word.expected(format_args!("{} digits, each 0 or 1", words.len())));
            }
            let row: Vec<_> = digits.iter().map(|&digit| digit == b'1').collect();
            if row[own] {
                return Err(word.slice(own, own + 1).error("no candidate can beat itself"));
            }
            if let Some(at) = (0..own).find(|&at| row[at] == wins[at][own]) {
                let problem =
                    format!("exactly one of {} and {} must beat the other", at + 1, own + 1);
                return Err(word.slice(at, at + 1).error(problem));
            }
            wins.push(row);
        }
        Ok(Self { wins })
    }

    /// The number of candidates.
    pub fn candidate_count(&self) -> usize {
        self.wins.len()
    }

    /// Whether both are candidates and `a` beats `b`.
    ///
    /// ```
    /// # use grundy::matrix::*;
    /// let cycle: Tournament = "010|001|100".parse()?;
    /// assert_eq!((cycle.beats(2, 0), cycle.beats(0, 2)), (true, false));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn beats(&self, a: usize, b: usize) -> bool {
        self.wins.get(a).and_then(|row| row.get(b)) == Some(&true)
    }

    /// The tournament game.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// let cycle: Tournament = "010|001|100".parse()?;
    /// assert_eq!(cycle.matrix_game(&Budget::new())?.to_string(), "0 1 -1|-1 0 1|1 -1 0");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn matrix_game(&self, budget: &Budget) -> Result<MatrixGame> {
        let payoff = |a, b| i64::from(self.beats(a, b)) - i64::from(self.beats(b, a));
        MatrixGame::square(self.wins.len() as u64, 1, &payoff, &Meter::new(budget))
    }
}

impl FromStr for Tournament {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(Text::new("tournament", text))
    }
}

impl Display for Tournament {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |row: &Vec<bool>| row.iter().map(|&wins| if wins { '1' } else { '0' }).collect();
        f.pad(&self.wins.iter().map(word).collect::<Vec<String>>().join("|"))
    }
}
