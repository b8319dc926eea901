//! What a voting tree does on all tournaments.
//!
//! A tree plays few of the matches, so one *case*, the results of those, stands for many tournaments. The
//! tree ((1,2),3) plays two of three: it has four cases, and each stands for two tournaments.

use num_bigint::BigUint;

use super::{Node, Tournament, VotingGuarantee};
use crate::Result;
use crate::plan::Meter;

/// The results of the matches that have been played, which stand for all tournaments with them.
struct Results {
    candidates: usize,
    wins: Vec<bool>,
    played: usize,
}

impl Results {
    fn beats(&self, a: usize, b: usize) -> bool {
        self.wins[a * self.candidates + b]
    }

    fn set(&mut self, winner: usize, loser: usize, is_played: bool) {
        self.wins[winner * self.candidates + loser] = is_played;
        self.played = if is_played { self.played + 1 } else { self.played - 1 };
    }

    fn wins_of(&self, candidate: usize) -> usize {
        (0..self.candidates).filter(|&other| self.beats(candidate, other)).count()
    }
}

type Visit<'a> = &'a mut dyn FnMut(usize, &Results) -> Result<()>;

/// Visits cases, each with its winner, that together are as likely for each winner as all
/// tournaments are, and in which a winner has as few wins.
fn survey(nodes: &[Node], candidates: usize, meter: &Meter, visit: Visit<'_>) -> Result<()> {
    let mut charge = meter.charge();
    // One table of results, and one for a tournament that the visitor builds.
    charge.add(2 * candidates * candidates, "the results of the matches")?;
    let mut results = Results { candidates, wins: vec![false; candidates * candidates], played: 0 };
    let leaves = nodes.iter().filter(|node| matches!(node, Node::Leaf(_))).count();
    let mut uses = vec![0usize; nodes.len()];
    for node in nodes {
        if let Node::Pair(left, right) = *node {
            uses[left] += 1;
            uses[right] += 1;
        }
    }
    match nodes.len() < 2 * leaves && uses.iter().all(|&count| count <= 1) {
        true => each_leaf(nodes, &mut results, meter, visit),
        false => each_branch(nodes, &mut results, meter, visit),
    }
}

/// With no repeats, a candidate is elected exactly by winning each match on its way up, whoever
/// the rivals are. So any one candidate from each rival subtree can stand for them all.
fn each_leaf(nodes: &[Node], results: &mut Results, meter: &Meter, visit: Visit<'_>) -> Result<()> {
    let (mut firsts, mut ups) = (Vec::new(), vec![None; nodes.len()]);
    for (at, node) in nodes.iter().enumerate() {
        firsts.push(match *node {
            Node::Leaf(candidate) => candidate,
            Node::Pair(left, right) => {
                (ups[left], ups[right]) = (Some((at, firsts[right])), Some((at, firsts[left])));
                firsts[left]
            }
        });
    }
    for at in (0..nodes.len()).filter(|&at| matches!(nodes[at], Node::Leaf(_))) {
        meter.tick(results.candidates as u64)?;
        let way = std::iter::successors(ups[at], |&(parent, _)| ups[parent]);
        way.clone().for_each(|(_, rival)| results.set(firsts[at], rival, true));
        visit(firsts[at], results)?;
        way.for_each(|(_, rival)| results.set(firsts[at], rival, false));
    }
    Ok(())
}

/// Plays the tree, and tries both results of each match that is met for the first time.
fn each_branch(
    nodes: &[Node],
    results: &mut Results,
    meter: &Meter,
    visit: Visit<'_>,
) -> Result<()> {
    let (mut winners, mut next) = (vec![0; nodes.len()], 0);
    // The node, winner and loser of each match, and whether its other result has been tried.
    let mut choices = Vec::new();
    loop {
        meter.tick((nodes.len() - next + 1) as u64)?;
        for at in next..nodes.len() {
            let (a, b) = match nodes[at] {
                Node::Leaf(candidate) => (candidate, candidate),
                Node::Pair(left, right) => (winners[left], winners[right]),
            };
            if a != b && !results.beats(a, b) && !results.beats(b, a) {
                results.set(a, b, true);
                choices.push((at, a, b, false));
            }
            winners[at] = if results.beats(a, b) { a } else { b };
        }
        visit(winners[nodes.len() - 1], results)?;
        next = loop {
            let Some((at, winner, loser, is_done)) = choices.pop() else { return Ok(()) };
            results.set(winner, loser, false);
            if !is_done {
                results.set(loser, winner, true);
                choices.push((at, loser, winner, true));
                break at;
            }
        };
    }
}

pub(super) fn win_counts(nodes: &[Node], candidates: usize, meter: &Meter) -> Result<Vec<BigUint>> {
    let (pairs, mut charge) = (candidates * (candidates - 1) / 2, meter.charge());
    let most_played = pairs.min(nodes.len());
    charge.add(candidates * (pairs / 8 + 8 * most_played), "the counts of tournaments")?;
    let mut cases = vec![vec![0u64; most_played + 1]; candidates];
    survey(nodes, candidates, meter, &mut |winner, results| {
        cases[winner][results.played] += 1;
        Ok(())
    })?;
    let total = |cases: &Vec<u64>| {
        let sum = cases.iter().fold(BigUint::ZERO, |sum, &count| (sum << 1u8) + count);
        sum << (pairs - most_played)
    };
    Ok(cases.iter().map(total).collect())
}

/// At worst the winner loses every match that was not played. The other such matches go to the
/// candidate that the tree names first, which lets the rivals of [`each_leaf`] come through.
pub(super) fn guarantee(
    nodes: &[Node],
    candidates: usize,
    meter: &Meter,
) -> Result<VotingGuarantee> {
    let place = |candidate| nodes.iter().position(|node| *node == Node::Leaf(candidate));
    let places: Vec<_> = (0..candidates).map(place).collect();
    let mut worst =
        VotingGuarantee { wins: usize::MAX, worst_case: Tournament::from_fn(1, |_, _| true)? };
    survey(nodes, candidates, meter, &mut |winner, results| {
        let wins = results.wins_of(winner);
        if wins < worst.wins {
            let unplayed = |a, b| b == winner || a != winner && places[a] < places[b];
            let beats = |a, b| results.beats(a, b) || !results.beats(b, a) && unplayed(a, b);
            worst = VotingGuarantee { wins, worst_case: Tournament::from_fn(candidates, beats)? };
        }
        Ok(())
    })?;
    Ok(worst)
}
