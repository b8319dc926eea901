//! Counting the ways to place dominoes, cell by cell along a frontier.
//!
//! The cells are taken row by row. Placements that look alike to the cells still to come have one *frontier*, and
//! only their number is kept. After the first row of a 2x2 board there are four frontiers, by which of the two
//! columns have a domino that reaches down. The one with neither counts twice: the row is empty, or has a domino.

use std::fmt;

use num_bigint::BigUint;

use super::{Domineering, Grid};
use crate::plan::{Meter, MeteredMap, MeteredVec};
use crate::text::joined;
use crate::{Budget, Error, Result};

const WHAT: &str = "the table of counts";

/// Which sets of non-overlapping dominoes are counted. The empty set is one, and symmetric sets differ.
///
/// Huntemann and McKay, "Counting Domineering Positions", arXiv:1909.12419.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlacementKind {
    /// Every set.
    All,
    /// Those that alternating play can reach: the numbers of the two kinds differ by at most 1.
    Play,
    /// Those that leave room for no domino.
    Maximal,
    /// Those that leave room for no vertical domino.
    LeftEnds,
    /// Those that leave room for no horizontal domino.
    RightEnds,
}

/// Counts of [`PlacementKind`] by their numbers of vertical and horizontal dominoes.
///
/// It prints as terms `vertical,horizontal:count`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlacementPolynomial(Vec<PlacementTerm>);

impl PlacementPolynomial {
    /// The terms that are not zero, by increasing numbers of vertical and then of horizontal dominoes.
    ///
    /// ```
    /// # use grundy::{Budget, board::{Domineering, Grid, PlacementKind}};
    /// // The three tilings of a 2x3 board have one vertical domino or three.
    /// let polynomial = Domineering.placement_polynomial(&Grid::new(2, 3), PlacementKind::All, &Budget::new())?;
    /// let tilings = polynomial.terms().iter().filter(|term| term.vertical() + term.horizontal() == 3);
    /// assert!(tilings.map(|term| term.to_string()).eq(["1,2:2", "3,0:1"]));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn terms(&self) -> &[PlacementTerm] {
        &self.0
    }
}

/// One term of a [`PlacementPolynomial`]. It prints as `vertical,horizontal:count`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlacementTerm {
    vertical: usize,
    horizontal: usize,
    count: BigUint,
}

impl PlacementTerm {
    /// The number of vertical dominoes.
    pub fn vertical(&self) -> usize {
        self.vertical
    }

    /// The number of horizontal dominoes.
    pub fn horizontal(&self) -> usize {
        self.horizontal
    }

    /// The number of placements with just so many of each.
    pub fn count(&self) -> &BigUint {
        &self.count
    }
}

impl fmt::Display for PlacementTerm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}:{}", self.vertical, self.horizontal, self.count)
    }
}

impl fmt::Display for PlacementPolynomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&joined(&self.0, " "))
    }
}

impl Domineering {
    /// The number of ways to place dominoes on the free cells.
    ///
    /// With w cells on the shorter side of the board, of which there may be at most 64, each cell
    /// costs 2^w steps for `All` and `Play`, and at most 3^w for the other kinds.
    ///
    /// ```
    /// # use grundy::{Budget, board::{Domineering, Grid, PlacementKind}};
    /// let count = Domineering.placement_count(&Grid::new(4, 4), PlacementKind::Maximal, &Budget::new())?;
    /// assert_eq!(count, 400u32.into());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn placement_count(
        &self,
        board: &Grid,
        kind: PlacementKind,
        budget: &Budget,
    ) -> Result<BigUint> {
        let most = most_dominoes(board)?;
        if kind != PlacementKind::Play {
            let grading = Grading { terms: 1, origin: 0, vertical: 0, horizontal: 0 };
            return Ok(sweep(board, kind, grading, budget)?.into_iter().sum());
        }
        // The term `origin` is for equally many of both kinds.
        let grading =
            Grading { terms: 2 * most + 3, origin: most + 1, vertical: 1, horizontal: -1 };
        Ok(sweep(board, kind, grading, budget)?[most..=most + 2].iter().sum())
    }

    /// As [`placement_count`](Self::placement_count), split by the numbers of dominoes.
    ///
    /// Each step costs a whole polynomial.
    ///
    /// ```
    /// # use grundy::{Budget, board::{Domineering, Grid, PlacementKind}};
    /// let polynomial = Domineering.placement_polynomial(&Grid::new(2, 2), PlacementKind::All, &Budget::new())?;
    /// assert_eq!(polynomial.to_string(), "0,0:1 0,1:2 0,2:1 1,0:2 2,0:1");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn placement_polynomial(
        &self,
        board: &Grid,
        kind: PlacementKind,
        budget: &Budget,
    ) -> Result<PlacementPolynomial> {
        let most = most_dominoes(board)?;
        let heights = 1 + most.min(board.rows() / 2 * board.columns());
        let widths = 1 + most.min(board.columns() / 2 * board.rows());
        let terms = heights.saturating_mul(widths);
        let grading = Grading { terms, origin: 0, vertical: widths as isize, horizontal: 1 };
        let counts = sweep(board, kind, grading, budget)?.into_iter().enumerate();
        let terms = counts.map(|(at, count)| PlacementTerm {
            vertical: at / widths,
            horizontal: at % widths,
            count,
        });
        let is_wanted = |term: &PlacementTerm| {
            term.count != BigUint::ZERO
                && (kind != PlacementKind::Play || term.vertical.abs_diff(term.horizontal) <= 1)
        };
        Ok(PlacementPolynomial(terms.filter(is_wanted).collect()))
    }
}

fn most_dominoes(board: &Grid) -> Result<usize> {
    board.check()?;
    board.check_listable()?;
    match board.rows().min(board.columns()) {
        ..=64 => Ok(board.free_cells().count() / 2),
        side => Err(Error::invalid_input(format!(
            "the shorter side of the board has {side} cells, past the limit of 64 for counting"
        ))),
    }
}

/// How placements are sorted into terms: where the empty one is, and how far each domino moves it.
#[derive(Clone, Copy)]
struct Grading {
    terms: usize,
    origin: usize,
    vertical: isize,
    horizontal: isize,
}

/// What the cells done so far mean for those to come, with one bit for each column.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Frontier {
    /// The next cell of the column is under a domino already.
    covered: u64,
    /// The last cell of the column was left empty, and its neighbour must not be.
    bare: u64,
}

/// Counts for each frontier and term, as numbers of `limbs` words, end to end.
struct Layer {
    frontiers: MeteredVec<Frontier>,
    places: MeteredMap<Frontier, usize>,
    words: MeteredVec<u64>,
    terms: usize,
    limbs: usize,
}

impl Layer {
    fn new(terms: usize, limbs: usize, meter: &Meter) -> Self {
        let (frontiers, words) = (MeteredVec::new(meter, WHAT), MeteredVec::new(meter, WHAT));
        Self { frontiers, places: MeteredMap::new(meter), words, terms, limbs }
    }

    fn clear(&mut self, limbs: usize) {
        self.frontiers.truncate(0);
        self.places.clear();
        self.words.truncate(0);
        self.limbs = limbs;
    }

    fn counts_mut(&mut self, frontier: Frontier) -> Result<&mut [u64]> {
        let size = self.terms.saturating_mul(self.limbs);
        let start = self.places.get(&frontier).copied().unwrap_or(self.words.len());
        if start == self.words.len() {
            self.words.extend_with(size, 0)?;
            self.frontiers.push(frontier)?;
            self.places.insert(frontier, start, 0)?;
        }
        Ok(&mut self.words[start..start + size])
    }

    /// Adds counts of `limbs` words to those of a frontier, each `shift` terms further on.
    fn add(
        &mut self,
        frontier: Frontier,
        counts: &[u64],
        limbs: usize,
        shift: isize,
    ) -> Result<()> {
        let own_limbs = self.limbs;
        let sums =
            self.counts_mut(frontier)?.chunks_exact_mut(own_limbs).skip(shift.max(0) as usize);
        for (sum, count) in sums.zip(counts.chunks_exact(limbs).skip((-shift).max(0) as usize)) {
            let mut carry = false;
            for (word, &added) in sum.iter_mut().zip(count) {
                (*word, carry) = word.carrying_add(added, carry);
            }
            sum[own_limbs - 1] += u64::from(carry);
        }
        Ok(())
    }

    /// Enough for the next layer, in which a count is the sum of fewer than 16 of these.
    fn next_limbs(&self) -> usize {
        let is_nearly_full = |count: &[u64]| count[self.limbs - 1] >> 60 != 0;
        self.limbs + usize::from(self.words.chunks_exact(self.limbs).any(is_nearly_full))
    }

    fn totals(&self) -> Vec<BigUint> {
        let mut totals = vec![BigUint::ZERO; self.terms];
        for (index, count) in self.words.chunks_exact(self.limbs).enumerate() {
            let halves = count.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]);
            totals[index % self.terms] += BigUint::new(halves.collect());
        }
        totals
    }
}

/// One direction of the sweep: down its columns, or along its rows.
#[derive(Clone, Copy)]
struct Axis {
    shift: isize,
    /// Whether two empty cells may not be neighbours this way.
    is_filled: bool,
}

/// The count of each term. The sweep's rows run along the shorter side of the board.
fn sweep(
    board: &Grid,
    kind: PlacementKind,
    grading: Grading,
    budget: &Budget,
) -> Result<Vec<BigUint>> {
    let is_transposed = board.columns() > board.rows();
    let axis =
        |shift, ends| Axis { shift, is_filled: kind == ends || kind == PlacementKind::Maximal };
    let mut axes = [
        axis(grading.vertical, PlacementKind::LeftEnds),
        axis(grading.horizontal, PlacementKind::RightEnds),
    ];
    axes.rotate_left(is_transposed.into());
    let is_free =
        |row, column| board.is_free(if is_transposed { (column, row) } else { (row, column) });
    let width = board.rows().min(board.columns());

    let meter = Meter::new(budget);
    let [mut layer, mut next] = [(); 2].map(|()| Layer::new(grading.terms, 1, &meter));
    layer.counts_mut(Frontier::default())?[grading.origin] = 1;
    for cell in 0..board.rows() * board.columns() {
        let (row, column) = (cell / width, cell % width);
        let free = [is_free(row, column), is_free(row + 1, column), is_free(row, column + 1)];
        next.clear(layer.next_limbs());
        for (frontier, counts) in
            layer.frontiers.iter().zip(layer.words.chunks(layer.terms * layer.limbs))
        {
            meter.tick(1 + counts.len() as u64 / 8)?;
            for (frontier, shift) in frontier.steps(column, free, axes).into_iter().flatten() {
                next.add(frontier, counts, layer.limbs, shift)?;
            }
        }
        std::mem::swap(&mut layer, &mut next);
    }
    drop(next);
    meter.charge().set((grading.terms * (size_of::<BigUint>() + 8 * layer.limbs)) as u64, WHAT)?;
    Ok(layer.totals())
}

impl Frontier {
    /// What can happen to the next cell, given whether it and the cells below and after it are free.
    #[inline]
    fn steps(
        self,
        column: usize,
        free: [bool; 3],
        [down, along]: [Axis; 2],
    ) -> [Option<(Self, isize)>; 3] {
        let [is_free, is_free_below, is_free_after] = free;
        let (before, here, after) = (1u64 << column >> 1, 1u64 << column, 1u64 << column << 1);
        let bare = if down.is_filled { self.bare & !here } else { 0 };
        let passed = Self { covered: self.covered & !here, bare };
        if !is_free || self.covered & here != 0 {
            return [Some((passed, 0)), None, None];
        }
        let watched = |axis: Axis, cell| if axis.is_filled { cell } else { 0 };
        let may_stay_empty = self.bare & (watched(down, here) | watched(along, before)) == 0;
        let empty = Self { bare: bare | watched(down, here) | watched(along, here), ..passed };
        let lying = Self { covered: passed.covered | after, bare: bare & !after };
        [
            may_stay_empty.then_some((empty, 0)),
            is_free_below.then_some((Self { covered: passed.covered | here, bare }, down.shift)),
            (is_free_after && self.covered & after == 0).then_some((lying, along.shift)),
        ]
    }
}
