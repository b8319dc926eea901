//! Which theorem solves a game of Set Nim, and the table for the others.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

use super::{Family, SetNim};
use crate::games::heap::several::circular_theorems::PPositions;
use crate::games::heap::several::path_theorems;
use crate::games::heap::several::set_moves::Sets;
use crate::heap::{Heaps, VectorGame};
use crate::plan::{Listed, Meter};
use crate::sort::StableSort;
use crate::{Citation, Impartial, Moves, Nimber, Outcome, Plan, Result, Ruleset};

const NIM_HEAPS: Citation = Citation::ours("Sets that share no non-empty heap are Nim heaps");
const ALL_EQUAL: Citation = Citation::new(
    "CN(n, n - 1) is P just if all heaps are equal",
    "Dufour and Heubach, arXiv:1211.0091",
);

impl SetNim {
    /// The non-empty heaps in groups, if each group is a Nim heap: every set lies within one group,
    /// and some set holds all of it.
    fn nim_heaps(&self, sizes: &[BigUint]) -> Option<Sets> {
        let mut sets = self.sets(sizes.len());
        sets.iter_mut().for_each(|set| set.retain(|&index| !sizes[index].is_zero()));
        sets.retain(|set| !set.is_empty());
        sets.stable_sort_by_key(|set| std::cmp::Reverse(set.len()));
        let (mut owners, mut groups) = (vec![None; sizes.len()], Vec::new());
        for set in sets {
            let owner = owners[set[0]];
            if set.iter().any(|&index| owners[index] != owner) {
                return None;
            }
            if owner.is_none() {
                set.iter().for_each(|&index| owners[index] = Some(groups.len()));
                groups.push(set);
            }
        }
        Some(NIM_HEAPS.gives(groups))
    }

    fn solution(&self, n: usize) -> Option<Solution> {
        match self.0 {
            Family::Circle { k, ref steps } => match steps[..] {
                [step] if step.gcd(&n) == 1 && n.checked_sub(1) == Some(k) => {
                    Some(Solution::AllEqual)
                }
                // Walking the circle by a unit step makes its sets runs of neighbours.
                [step] if step.gcd(&n) == 1 => {
                    let walk = (0..n).map(|place| place * (step % n) % n).collect();
                    Some(Solution::Circle(PPositions::circular(n, k)?, walk))
                }
                _ => Some(Solution::Circle(PPositions::extended(n, k, steps)?, (0..n).collect())),
            },
            Family::Path { k } => path_theorems::is_solved(n, k).then_some(Solution::Path(k)),
            Family::Necklace { k } => {
                path_theorems::is_solved(n, k).then_some(Solution::Necklace(k))
            }
            Family::Listed(_) => None,
        }
    }

    /// A move from an N-position to a P-position, in a game that is solved.
    fn winning_row(&self, x: &[BigUint], meter: &Meter) -> Result<Option<Vec<BigUint>>> {
        let (p_positions, walk) = match self.solution(x.len()) {
            None => return Ok(None),
            Some(Solution::AllEqual) => {
                return Ok(x.iter().min().map(|least| vec![least.clone(); x.len()]));
            }
            Some(Solution::Path(k)) => return path_theorems::path_move(x, k, meter),
            Some(Solution::Necklace(k)) => return path_theorems::necklace_move(x, k, meter),
            Some(Solution::Circle(p_positions, walk)) => (p_positions, walk),
        };
        let circle = Vec::from_iter(walk.iter().map(|&heap| x[heap].clone()));
        for set in self.sets(x.len()) {
            let free = Vec::from_iter((0..x.len()).filter(|&place| set.contains(&walk[place])));
            if let Some(left) = p_positions.reach(&circle, &free, meter)? {
                let mut row = x.to_vec();
                walk.iter().zip(left).for_each(|(&heap, size)| row[heap] = size);
                return Ok(Some(row));
            }
        }
        Ok(None)
    }
}

/// How the P-positions of a solved game are known.
enum Solution {
    AllEqual,
    /// With the heaps in the order in which the theorem reads them.
    Circle(PPositions, Vec<usize>),
    Path(usize),
    Necklace(usize),
}

fn group_total(group: &[usize], sizes: &[BigUint]) -> BigUint {
    group.iter().map(|&index| &sizes[index]).sum()
}

/// Nim's move to the nimber `to`, taken from the heaps of one group.
fn nim_row(groups: &Sets, mut sizes: Vec<BigUint>, to: &Nimber) -> Option<Vec<BigUint>> {
    let totals = Vec::from_iter(groups.iter().map(|group| group_total(group, &sizes)));
    let change = totals.iter().fold(to.to_biguint(), |sum, total| sum ^ total);
    let lowered = totals.iter().position(|total| total ^ &change < *total)?;
    let mut left = &totals[lowered] ^ change;
    for &index in &groups[lowered] {
        sizes[index] = (&left).min(&sizes[index]).clone();
        left -= &sizes[index];
    }
    Some(sizes)
}

impl Impartial for SetNim {
    const CLAIMS_ARE_TESTED: bool = true;

    fn known_nimber(&self, at: &Heaps) -> Option<Nimber> {
        self.check(at).ok()?;
        let sizes: Vec<_> = at.iter().collect();
        let totals = self.nim_heaps(&sizes)?.into_iter().map(|group| group_total(&group, &sizes));
        Some(totals.fold(BigUint::ZERO, |sum, total| sum ^ total).into())
    }

    fn known_outcome(&self, at: &Heaps) -> Option<Outcome> {
        let x: Vec<_> = at.iter().collect();
        Some(Outcome::p_if(match self.solution(x.len())? {
            Solution::AllEqual => ALL_EQUAL.gives(x.iter().all(|size| *size == x[0])),
            Solution::Circle(p_positions, walk) => {
                p_positions.contain(&Vec::from_iter(walk.iter().map(|&heap| x[heap].clone())))
            }
            Solution::Path(k) => path_theorems::path_is_p(&x, k),
            Solution::Necklace(k) => path_theorems::necklace_is_p(&x, k),
        }))
    }

    fn known_moves_to(&self, at: &Heaps, to: &Nimber, out: &mut Moves<Heaps>) -> Result<Listed> {
        self.check(at)?;
        let x: Vec<_> = at.iter().collect();
        let row = match self.nim_heaps(&x) {
            Some(groups) => nim_row(&groups, x, to),
            None if *to == 0 && self.known_outcome(at) == Some(Outcome::N) => {
                self.winning_row(&x, out.meter())?
            }
            None => None,
        };
        out.extend(row.map(Heaps::from_big)).map(|()| Listed::Partly)
    }

    #[inline]
    fn plan(&self) -> Plan<Self> {
        Plan::vectors(|game: &Self, heaps| {
            let row = |set: &Vec<usize>| {
                Vec::from_iter((0..heaps).map(|heap| set.contains(&heap).into()))
            };
            VectorGame::new().sets(game.sets(heaps).iter().map(row))
        })
    }
}
