//! Voting trees.

mod build;
mod survey;

use num_bigint::BigUint;

use super::Tournament;
use super::tournament::check_candidates;
use crate::plan::Meter;
use crate::{Budget, Error, Result};
use build::Builder;

/// A binary tree of matches that elects one candidate from any [`Tournament`]. A leaf elects its
/// candidate, and a pair whichever of its two winners beats the other.
///
/// Source: Iglesias, Ince and Loh, *Computing with voting trees*, arXiv:1211.0515;
/// [`omega`](Self::omega) is our explicit form of its square-root guarantee. The text form is a
/// candidate from 1, a pair `(left,right)` or `omega(k)`. Candidates may repeat or be missing.
/// Parsing has a budget of about 64 MiB, which `omega(5)` fits and `omega(6)` does not.
///
/// Questions about all tournaments branch only on the matches that are played, which is at worst
/// one branch for each tournament. A tree with no repeats takes linear time.
///
/// The paper's two further trees, against manipulation and for arithmetic modulo 3, are left out, as we
/// lack their text.
///
/// ```
/// # use grundy::{Budget, matrix::VotingTree};
/// let tree = VotingTree::omega(3, 7, &Budget::new())?;
/// assert_eq!(tree.guarantee(7, &Budget::new())?.wins(), 3);
/// let ladder = VotingTree::leaf(0).versus(&VotingTree::leaf(1)).versus(&VotingTree::leaf(2));
/// assert_eq!(ladder, "((1,2),3)".parse()?);
/// assert_eq!(ladder.elected(&"010|001|100".parse()?)?, 2);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias("knockout", "agenda"))]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VotingTree {
    /// Children before parents, left before right, and each distinct subtree once.
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Node {
    Leaf(usize),
    Pair(usize, usize),
}

/// How strong the winner of a [`VotingTree`] is at worst.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VotingGuarantee {
    wins: usize,
    worst_case: Tournament,
}

impl VotingGuarantee {
    /// The number of candidates that the winner beats at least, in every tournament.
    pub fn wins(&self) -> usize {
        self.wins
    }

    /// A tournament in which the winner beats no more.
    pub fn worst_case(&self) -> &Tournament {
        &self.worst_case
    }
}

impl VotingTree {
    /// The tree that always elects this candidate.
    pub fn leaf(candidate: usize) -> Self {
        Self { nodes: vec![Node::Leaf(candidate)] }
    }

    /// The tree in which the winners of two trees meet.
    ///
    /// ```
    /// # use grundy::matrix::*;
    /// let [a, b, c, d] = [0, 1, 2, 3].map(VotingTree::leaf);
    /// assert_eq!(a.versus(&b).versus(&c.versus(&d)), "((1,2),(3,4))".parse()?);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[must_use]
    pub fn versus(&self, right: &Self) -> Self {
        let mut builder = Builder::default();
        let pair = Node::Pair(builder.add_tree(self), builder.add_tree(right));
        builder.add(pair);
        builder.finish()
    }

    /// A tree that guarantees `wins` wins, on at least `wins * (wins + 1) / 2 + 1` candidates.
    /// The first candidate meets the winner of a tree for one win less on each large subset of the
    /// others, and the winners of those matches meet in turn.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// let tree = VotingTree::omega(2, 4, &Budget::new())?;
    /// assert_eq!(tree, "(((1,(2,3)),(1,(2,4))),(1,(3,4)))".parse()?);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn omega(wins: usize, candidates: usize, budget: &Budget) -> Result<Self> {
        let mut builder = Builder::default();
        builder.add_omega(wins, candidates, &Meter::new(budget))?;
        Ok(builder.finish())
    }

    /// The candidate that the tree elects.
    ///
    /// ```
    /// # use grundy::matrix::*;
    /// // In a cycle, whoever enters last wins.
    /// let (tree, cycle) = ("((2,3),1)".parse::<VotingTree>()?, "010|001|100".parse()?);
    /// assert_eq!(tree.elected(&cycle)?, 0);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn elected(&self, tournament: &Tournament) -> Result<usize> {
        self.check(tournament.candidate_count())?;
        let mut winners = Vec::new();
        for node in &self.nodes {
            winners.push(match *node {
                Node::Leaf(candidate) => candidate,
                Node::Pair(a, b) => {
                    winners[if tournament.beats(winners[a], winners[b]) { a } else { b }]
                }
            });
        }
        Ok(winners[winners.len() - 1])
    }

    /// For each candidate, the number of tournaments on `candidates` that elect it.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// let ladder: VotingTree = "((1,2),3)".parse()?;
    /// assert_eq!(ladder.win_counts(3, &Budget::new())?, [2u8, 2, 4].map(Into::into));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn win_counts(&self, candidates: usize, budget: &Budget) -> Result<Vec<BigUint>> {
        self.check(candidates)?;
        survey::win_counts(&self.nodes, candidates, &Meter::new(budget))
    }

    /// The fewest wins of the winner, over all tournaments on `candidates`.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// // The winner of a knockout among eight may have no wins but its own three.
    /// let knockout: VotingTree = "(((1,2),(3,4)),((5,6),(7,8)))".parse()?;
    /// assert_eq!(knockout.guarantee(8, &Budget::new())?.wins(), 3);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn guarantee(&self, candidates: usize, budget: &Budget) -> Result<VotingGuarantee> {
        self.check(candidates)?;
        survey::guarantee(&self.nodes, candidates, &Meter::new(budget))
    }

    fn check(&self, candidates: usize) -> Result<()> {
        check_candidates(candidates)?;
        match self.nodes.iter().any(|node| matches!(node, Node::Leaf(at) if *at >= candidates)) {
            true => Err(Error::invalid_input(format!(
                "the tree has a leaf past the {candidates} candidates"
            ))),
            false => Ok(()),
        }
    }
}
