//! Which ties can be broken on merit.

mod ballots;
mod notation;
mod symmetries;

use std::collections::BTreeMap;

use crate::plan::Meter;
use crate::structures::{Automorphisms, Graph};
use crate::{Budget, Error, Result};

/// Standings, and the data that could break their ties. Players are numbered from 0.
///
/// Feys, "An Axiomatic Theory of Tie-Breaking: Impossibility, Characterization, and
/// Decomposition", arXiv:2605.22846. An anonymous rule cannot separate two players whom a symmetry
/// of the standings and the data maps to each other, and the paper's axioms single out the orbits
/// of those [`symmetries`](Self::symmetries). The four kinds of data are our own encodings of its
/// applications. It is not a game with moves.
///
/// Ballots may have any size. The other kinds go to a graph automorphism search, which takes up to
/// 1,024 players, with 16,384 vertices in all: one for each player and distinct coalition, or two
/// more a player for each binary digit in the number of distinct entries of a matrix.
///
/// ```
/// # use grundy::{Budget, choice::TieBreak};
/// // Three players who beat each other in a cycle.
/// let table = TieBreak::matrix(&[1, 1, 1], &[[0, 1, 0], [0, 0, 1], [1, 0, 0]])?;
/// let symmetries = table.symmetries(&Budget::new())?;
/// assert_eq!(symmetries.orbits(), [[0, 1, 2]]);
/// assert_eq!(symmetries.count(), &3u32.into());
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "anonymity", alias = "joint stabiliser")]
#[derive(Clone, Debug)]
pub struct TieBreak {
    /// The rank of each player's standing among the distinct ones.
    standings: Vec<u32>,
    data: Data,
}

/// Distinct lists of players, each with the number of times that it occurs.
type Multiset = BTreeMap<Vec<usize>, u32>;

#[derive(Clone, Debug)]
enum Data {
    Graph(Graph),
    /// The rank of each entry among the distinct ones, row by row.
    Matrix(Vec<u32>),
    Ballots(Multiset),
    Coalitions(Multiset),
}

impl TieBreak {
    fn new(standings: &[impl Ord], data: Data) -> Result<Self> {
        if standings.is_empty() {
            return Err(Error::invalid_input("there is no player, expected at least one"));
        }
        Ok(Self { standings: ranks(standings.iter()), data })
    }

    /// The players are the vertices of a network.
    ///
    /// ```
    /// # use grundy::{Budget, choice::*, graph::Graph};
    /// let table = TieBreak::graph(&[0; 4], &Graph::path(4))?;
    /// assert_eq!(table.symmetries(&Budget::new())?.orbits(), [[0, 3], [1, 2]]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn graph(standings: &[impl Ord], graph: &Graph) -> Result<Self> {
        check_length("the graph", graph.vertex_count()?, "vertices", standings.len())?;
        Self::new(standings, Data::Graph(graph.clone()))
    }

    /// A square cross-table. All that counts is which entries are equal, the diagonal included.
    ///
    /// ```
    /// # use grundy::{Budget, choice::*};
    /// // The first two drew, and both beat the third.
    /// let table = TieBreak::matrix(&[3, 3, 0], &[[0, 1, 2], [1, 0, 2], [0, 0, 0]])?;
    /// assert_eq!(table.symmetries(&Budget::new())?.orbits(), [vec![0, 1], vec![2]]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn matrix<T: Ord>(standings: &[impl Ord], rows: &[impl AsRef<[T]>]) -> Result<Self> {
        check_length("the matrix", rows.len(), "rows", standings.len())?;
        for (row, number) in rows.iter().zip(1..) {
            check_length(&format!("row {number}"), row.as_ref().len(), "entries", rows.len())?;
        }
        Self::new(standings, Data::Matrix(ranks(rows.iter().flat_map(AsRef::as_ref))))
    }

    /// Rankings of all the players, by voters who have no names.
    ///
    /// ```
    /// # use grundy::{Budget, choice::*};
    /// // Condorcet's paradox.
    /// let election = TieBreak::ballots(&[0; 3], &[[0, 1, 2], [1, 2, 0], [2, 0, 1]])?;
    /// assert_eq!(election.symmetries(&Budget::new())?.orbits(), [[0, 1, 2]]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn ballots(standings: &[impl Ord], ballots: &[impl AsRef<[usize]>]) -> Result<Self> {
        let mut tally = Multiset::new();
        for (ballot, number) in ballots.iter().map(AsRef::as_ref).zip(1..) {
            let name = format!("ballot {number}");
            sorted_players(&name, ballot, standings.len())?;
            check_length(&name, ballot.len(), "players", standings.len())?;
            *tally.entry(ballot.to_vec()).or_default() += 1;
        }
        Self::new(standings, Data::Ballots(tally))
    }

    /// Sets of players, such as the minimal winning coalitions of a voting game. Repeats count.
    ///
    /// ```
    /// # use grundy::{Budget, Player, choice::*};
    /// // Player 0 has a veto.
    /// let game = TieBreak::coalitions(&[0; 3], &[[0, 1], [0, 2]])?;
    /// assert_eq!(game.symmetries(&Budget::new())?.orbits(), [vec![0], vec![1, 2]]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn coalitions(standings: &[impl Ord], sets: &[impl AsRef<[usize]>]) -> Result<Self> {
        let mut tally = Multiset::new();
        for (set, number) in sets.iter().zip(1..) {
            let set =
                sorted_players(&format!("coalition {number}"), set.as_ref(), standings.len())?;
            *tally.entry(set).or_default() += 1;
        }
        Self::new(standings, Data::Coalitions(tally))
    }

    /// The renamings of the players that keep the standings and the data. Its orbits are the classes
    /// of players whom no anonymous rule can separate.
    ///
    /// The graph search looks at the clock only when it finds a symmetry, and not at all in a
    /// program that is built with `panic = "abort"`.
    ///
    /// ```
    /// # use grundy::{Budget, choice::*, graph::Graph};
    /// // Of the ten symmetries of a pentagon, two fix the leader.
    /// let table = TieBreak::graph(&[1, 0, 0, 0, 0], &Graph::cycle(5)?)?;
    /// assert_eq!(table.symmetries(&Budget::new())?.count(), &2u8.into());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn symmetries(&self, budget: &Budget) -> Result<Automorphisms> {
        let meter = Meter::new(budget);
        match &self.data {
            Data::Graph(graph) => symmetries::of_graph(&self.standings, graph, &meter),
            Data::Matrix(entries) => symmetries::of_matrix(&self.standings, entries, &meter),
            Data::Ballots(tally) => ballots::symmetries(&self.standings, tally, &meter),
            Data::Coalitions(tally) => symmetries::of_coalitions(&self.standings, tally, &meter),
        }
    }
}

/// Numbers the distinct items from 0, in increasing order.
fn ranks<T: Ord>(items: impl Iterator<Item = T>) -> Vec<u32> {
    let items: Vec<_> = items.collect();
    let mut distinct: Vec<_> = items.iter().collect();
    distinct.sort_unstable();
    distinct.dedup();
    items.iter().map(|item| distinct.partition_point(|&other| other < item) as u32).collect()
}

fn check_length(name: &str, found: usize, items: &str, players: usize) -> Result<()> {
    if found == players {
        return Ok(());
    }
    let problem = format!("{name} has {found} {items}, expected {players}: one for each player");
    Err(Error::invalid_input(problem))
}

fn sorted_players(name: &str, list: &[usize], players: usize) -> Result<Vec<usize>> {
    let mut list = list.to_vec();
    list.sort_unstable();
    let problem = match (list.last(), list.windows(2).find(|pair| pair[0] == pair[1])) {
        (Some(&last), _) if last >= players => format!("{last}, expected less than {players}"),
        (_, Some(pair)) => format!("{} twice", pair[0]),
        _ => return Ok(list),
    };
    Err(Error::invalid_input(format!("{name} names player {problem}")))
}
