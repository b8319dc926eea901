//! Standings and data as text.

use std::str::FromStr;

use num_bigint::BigInt;

use super::TieBreak;
use super::symmetries::check_count;
use crate::structures::{Graph, Labelling};
use crate::text::Text;
use crate::{Error, Result};

type Reader = fn(Text<'_>, Text<'_>) -> Result<TieBreak>;

impl TieBreak {
    /// Reads `STANDINGS / DATA`, for the kind of data that is named.
    pub(crate) fn read(kind: Text<'_>, text: Text<'_>) -> Result<Self> {
        let readers: [(_, Reader); 4] = [
            ("graph", graph),
            ("matrix", matrix),
            ("ballots", ballots),
            ("coalitions", coalitions),
        ];
        let read = kind.choose("a kind of data", readers)?;
        let (standings, data) = text.halves('/', "standings, a slash and the data")?;
        read(standings, data)
    }
}

/// Reads the kind of data, a colon, the standings, a slash and the data, with `|` between its rows:
/// `ballots: 0 0 0 / 0 1 2|2 1 0`. For a `graph` or `matrix`, the standings `-` are all equal.
impl FromStr for TieBreak {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (kind, rest) =
            Text::new("tie-break", text).halves(':', "a kind of data and a colon")?;
        Self::read(kind, rest)
    }
}

/// `players` is their number, where the data gives it.
fn read_standings(text: Text<'_>, players: Option<usize>) -> Result<Vec<BigInt>> {
    let read = |word: Text<'_>| {
        let sign = usize::from(word.as_str().len() > 1 && word.as_str().starts_with(['-', '+']));
        let size = word.slice(sign, word.as_str().len()).natural("an integer standing")?;
        Ok(BigInt::from(size) * if word.as_str().starts_with('-') { -1 } else { 1 })
    };
    match players {
        Some(players) if text.is("-") => Ok(vec![BigInt::ZERO; players]),
        _ => text.words().into_iter().map(read).collect(),
    }
}

fn graph(standings: Text<'_>, data: Text<'_>) -> Result<TieBreak> {
    let graph = Graph::read(data)?;
    let players = graph.vertex_count()?;
    check_count(players, Labelling::MAX_VERTICES, "players").map_err(|error| data.error(error))?;
    let standings = read_standings(standings, Some(players))?;
    TieBreak::graph(&standings, &graph).map_err(|error| data.error(error))
}

fn matrix(standings: Text<'_>, data: Text<'_>) -> Result<TieBreak> {
    let rows = data.as_str().split('|').map(|row| row.split_whitespace().collect());
    let rows: Vec<Vec<_>> = rows.collect();
    let standings = read_standings(standings, Some(rows.len()))?;
    TieBreak::matrix(&standings, &rows).map_err(|error| data.error(error))
}

fn ballots(standings: Text<'_>, data: Text<'_>) -> Result<TieBreak> {
    TieBreak::ballots(&read_standings(standings, None)?, &lists(data)?)
        .map_err(|error| data.error(error))
}

fn coalitions(standings: Text<'_>, data: Text<'_>) -> Result<TieBreak> {
    TieBreak::coalitions(&read_standings(standings, None)?, &lists(data)?)
        .map_err(|error| data.error(error))
}

/// A `-` is no list at all, or among others the list with no player.
fn lists(data: Text<'_>) -> Result<Vec<Vec<usize>>> {
    let read = |row: Text<'_>| match row.as_str() {
        "" => Err(row.expected("a list of players")),
        "-" => Ok(Vec::new()),
        _ => row.words().iter().map(|word| word.integer("a player")).collect(),
    };
    if data.is("-") { Ok(Vec::new()) } else { data.split('|').into_iter().map(read).collect() }
}
