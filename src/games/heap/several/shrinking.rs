//! Shrinking Circular Nim.

use std::ops::Range;

use hashbrown::HashSet;
use num_bigint::BigUint;
use num_traits::Zero;

use super::HEAPS_PER_MOVE;
use super::circular_theorems::{PPositions, SHRINKING};
use super::set_moves::{Sets, arcs, check_len, for_each_option, solve_run, tidy};
use crate::heap::row_moves::{listable, move_is_row, positive_k};
use crate::heap::{Heaps, Nim};
use crate::plan::{Layout, Listed, Meter, Rows, SlabSink, Tuples};
use crate::{Error, GameId, Impartial, Moves, Nimber, Outcome, Plan, Result, Ruleset};

/// Circular Nim in which emptied heaps vanish, and the circle closes up.
///
/// Oginuma and Shinoda, "Shrinking Circular Nim" (arXiv:2411.07497). A move takes any amounts from *k*
/// neighbouring heaps. Heaps are positive, and there are at most 256. Outcomes and a winning move take any size for up to
/// *k* + 1 heaps and for (*n*, *k*) = (4, 2), (5, 2), (5, 3), (8, 6). Anything else takes a table of the
/// box below the position.
///
/// ```
/// # use grundy::{Outcome, Solver, heap::{Heaps, ShrinkingCircularNim}};
/// let mut solver = Solver::new(ShrinkingCircularNim::new(2)?);
/// assert_eq!(solver.outcome(&Heaps::from([3, 3, 3, 3]))?, Outcome::N);
/// assert_eq!(solver.outcome(&Heaps::from([3, 5, 3, 5]))?, Outcome::P);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "shrinking-circular-nim")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShrinkingCircularNim {
    k: usize,
}

impl ShrinkingCircularNim {
    /// The game in which a move takes from `k` neighbours, where `k` is 1 or more.
    ///
    /// ```
    /// # use grundy::{Solver, heap::ShrinkingCircularNim};
    /// // On k + 1 heaps, the winner makes them all equal.
    /// let mut solver = Solver::new(ShrinkingCircularNim::new(2)?);
    /// assert_eq!(solver.winning_move(&[4, 9, 6].into())?, Some([4, 4, 4].into()));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(k: usize) -> Result<Self> {
        Ok(Self { k: positive_k(k, HEAPS_PER_MOVE)? })
    }

    /// The runs of neighbours, when the empty heaps of `row` are passed over.
    fn sets(&self, row: &[u64]) -> Sets {
        let alive: Vec<_> = (0..row.len()).filter(|&index| row[index] > 0).collect();
        tidy(arcs(alive.len(), self.k, 1).map(|arc| arc.iter().map(|&i| alive[i]).collect()))
    }

    /// On a solved circle of up to 8 heaps: empties some heaps of a run, and solves for the others.
    fn winning_row(&self, x: &[BigUint], meter: &Meter) -> Result<Option<Vec<BigUint>>> {
        for run in arcs(x.len(), self.k, 1) {
            for emptied in 0..1u32 << run.len() {
                let is_emptied =
                    |heap| (0..run.len()).any(|i| run[i] == heap && emptied >> i & 1 == 1);
                let alive = Vec::from_iter((0..x.len()).filter(|&heap| !is_emptied(heap)));
                // With k heaps or fewer, the next player takes them all.
                let Some(p_positions) = PPositions::shrinking(alive.len(), self.k) else {
                    continue;
                };
                let circle = Vec::from_iter(alive.iter().map(|&heap| x[heap].clone()));
                let free = Vec::from_iter((0..alive.len()).filter(|&i| run.contains(&alive[i])));
                if let Some(row) = p_positions.reach(&circle, &free, meter)? {
                    return Ok(Some(row));
                }
            }
        }
        Ok(None)
    }
}

/// In the table, a heap that has vanished keeps its place as 0.
impl Rows for ShrinkingCircularNim {
    fn layout(&self) -> Layout {
        Layout::Box
    }

    /// Puts zeros between the heaps so that they lie under the bounds, if they can.
    fn fit(&self, row: &mut Vec<u64>, bounds: &[u64]) {
        let mut heaps = row.iter().copied().filter(|&size| size > 0).peekable();
        let fitted = bounds.iter().map(|bound| heaps.next_if(|size| size <= bound).unwrap_or(0));
        let fitted = fitted.collect();
        if heaps.peek().is_none() && !bounds.is_empty() {
            *row = fitted;
        }
    }

    fn fill_slab(&self, tuples: &Tuples, slab: Range<u64>, out: &mut SlabSink<'_>) -> Result<()> {
        tuples.for_each_row(slab, |row, len| {
            if out.skip_solved(len)? {
                return Ok(());
            }
            solve_run(&self.sets(row), tuples, row, 0..1, out)?;
            row[0] = 1;
            solve_run(&self.sets(row), tuples, row, 1..len, out)
        })
    }
}

impl Ruleset for ShrinkingCircularNim {
    move_is_row!();

    fn moves(&self, at: &Heaps, out: &mut Moves<Heaps>) -> Result<()> {
        let (meter, sizes) = (out.meter().clone(), listable(at)?);
        // Emptying different heaps can leave the same row.
        let (mut shrunk, mut held) = (HashSet::new(), meter.charge());
        for_each_option(&self.sets(sizes), sizes, &meter, |row| {
            let left = Heaps::from(row).without_empty();
            if left.len() < row.len() {
                if !shrunk.insert(left.clone()) {
                    return Ok(());
                }
                held.add(3 * size_of::<Heaps>() + at.heap_bytes(), "the list of moves")?;
            }
            out.push_owning(left, at.heap_bytes())
        })
    }

    fn check(&self, at: &Heaps) -> Result<()> {
        match at.iter().position(|size| size.is_zero()) {
            Some(index) => Err(Error::invalid_input(format!(
                "heap {index} is empty, but the heaps of a shrinking circle are 1 or more"
            ))),
            None => check_len(at),
        }
    }

    fn is_legal(&self, at: &Heaps, left: &Heaps) -> Result<bool> {
        self.check(at)?;
        let (old, new) = (Vec::from_iter(at.iter()), Vec::from_iter(left.iter()));
        let is_left_by = |run: Vec<usize>| {
            // Whether the heaps so far can have become just the first j new ones, for each j.
            let mut can_give = Vec::from_iter((0..=new.len()).map(|j| j == 0));
            for (heap, size) in old.iter().enumerate() {
                let is_free = run.contains(&heap);
                let becomes =
                    |next: &BigUint| next == size || is_free && next < size && !next.is_zero();
                for j in (0..=new.len()).rev() {
                    can_give[j] =
                        is_free && can_give[j] || j > 0 && can_give[j - 1] && becomes(&new[j - 1]);
                }
            }
            can_give[new.len()]
        };
        Ok(at != left && new.len() <= old.len() && arcs(old.len(), self.k, 1).any(is_left_by))
    }

    fn id(&self) -> Option<GameId> {
        Some(GameId::call("shrinking-circular-nim", [self.k]))
    }
}

impl Impartial for ShrinkingCircularNim {
    const CLAIMS_ARE_TESTED: bool = true;

    fn known_outcome(&self, at: &Heaps) -> Option<Outcome> {
        self.check(at).ok()?;
        let (x, n) = (Vec::from_iter(at.iter()), at.len());
        Some(Outcome::p_if(match self.k {
            k if n <= k => n == 0,
            k if n - 1 == k => SHRINKING.gives(x.iter().all(|size| *size == x[0])),
            1 => Nim.known_nimber(at)? == 0,
            k => PPositions::shrinking(n, k)?.contain(&x),
        }))
    }

    fn known_moves_to(&self, at: &Heaps, to: &Nimber, out: &mut Moves<Heaps>) -> Result<Listed> {
        if *to != 0 || self.known_outcome(at) != Some(Outcome::N) {
            return Ok(Listed::Partly);
        }
        let (x, n) = (Vec::from_iter(at.iter()), at.len());
        let row = match self.k {
            k if n <= k => Some(Vec::new()),
            k if n - 1 == k => x.iter().min().map(|least| vec![least.clone(); n]),
            1 => {
                let sum = x.iter().fold(BigUint::ZERO, |sum, size| sum ^ size);
                let lowered = x.iter().position(|size| size ^ &sum < *size);
                lowered.map(|heap| [&x[..heap], &[&x[heap] ^ sum], &x[heap + 1..]].concat())
            }
            _ => self.winning_row(&x, out.meter())?,
        };
        out.extend(row.map(|row| Heaps::from_big(row).without_empty())).map(|()| Listed::Partly)
    }

    #[inline]
    fn plan(&self) -> Plan<Self> {
        Plan::rows(|&game: &Self, _| Some(game))
    }
}
