//! Chomp.

mod backwards;
mod chains;
mod dense;
mod diagram;
mod long_rows;
mod three_rows;

pub use diagram::{Bite, YoungDiagram};

use super::game::STEALING;
use crate::plan::{Listed, Meter, MeteredVec};
use crate::{
    Budget, Citation, GameId, Impartial, Moves, Nimber, Outcome, Period, Plan, Result, Ruleset,
};

const THREE_ROWS: Citation = Citation::new(
    "The recurrence for the P-positions of three rows",
    "Brouwer, Horváth, Molnár-Sáska and Szabó, Integers 5 (2005) G07",
);
const NARROW: Citation = Citation::ours(
    "A hook is two Nim heaps, a square is won at 2,2, and two rows are P when they differ by 1",
);

/// Chomp: bite a cell of a bar, and with it all cells below and to the right. The corner is poisoned.
///
/// Gale, "A curious Nim-type game" (1974). The poisoned cell is never bitten: whoever is left with
/// it has no move, and loses. Nimbers take a few bytes for each diagram inside the position (2.7
/// million for 12x12). Outcomes and winning bites take two bits for each. With long rows they take four
/// bytes for each shape under the first row, as at most one length of that row loses. Rectangles, squares, hooks and two rows have theorems.
///
/// ```
/// # use grundy::{Solver, poset::{Bite, Chomp, YoungDiagram}};
/// let winners = Solver::new(Chomp).winning_moves(&YoungDiagram::rectangle(8, 10)?)?;
/// assert_eq!(winners, [Bite::new(4, 9), Bite::new(5, 6)]);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chomp;

impl Chomp {
    /// The number of P-positions that fit inside a diagram, itself and the poisoned cell included.
    ///
    /// No position is stored, so four rows of n take time n³ but only n³/16 bytes (Garg, arXiv:2604.25952).
    ///
    /// ```
    /// # use grundy::{Budget, poset::{Chomp, YoungDiagram}};
    /// assert_eq!(Chomp.p_count(&YoungDiagram::rectangle(6, 8)?, &Budget::new())?, 142);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "p-positions")]
    pub fn p_count(&self, within: &YoungDiagram, budget: &Budget) -> Result<u64> {
        let mut count = 0;
        let meter = Meter::new(budget);
        long_rows::run(
            &within.widest()?,
            &mut MeteredVec::new(&meter, long_rows::WHAT),
            &meter,
            |_, top| {
                count += u64::from(top != long_rows::NONE);
                Ok(())
            },
        )?;
        Ok(count)
    }

    /// For three rows p ≥ q ≥ r with the given r: the proved period of p - q over the P-positions
    /// with q = r, r + 1, ..., or `None` if there are only finitely many.
    ///
    /// It uses the recurrence of Brouwer, Horváth, Molnár-Sáska and Szabó (Integers 5, 2005), and
    /// takes about r³/400 steps. OEIS A147983 lists the r with a period above 1.
    ///
    /// ```
    /// # use grundy::{Budget, poset::Chomp};
    /// assert_eq!(Chomp.three_row_period(120, &Budget::new())?.map(|p| p.period()), Some(2));
    /// assert_eq!(Chomp.three_row_period(100, &Budget::new())?, None);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "chomp-three-row")]
    pub fn three_row_period(&self, third_row: u64, budget: &Budget) -> Result<Option<Period>> {
        THREE_ROWS.cite();
        three_rows::period(third_row, &Meter::new(budget))
    }
}

fn bites(at: &YoungDiagram) -> impl Iterator<Item = Bite> {
    let rows = at.rows().zip(1..);
    rows.flat_map(|(length, row)| (1..=length).map(move |column| Bite::new(row, column))).skip(1)
}

impl Ruleset for Chomp {
    type Position = YoungDiagram;
    type Move = Bite;

    fn moves(&self, at: &YoungDiagram, out: &mut Moves<Bite>) -> Result<()> {
        out.extend(bites(at))
    }

    fn play(&self, at: &YoungDiagram, bite: &Bite) -> YoungDiagram {
        at.bitten(*bite)
    }

    fn canonical(&self, at: YoungDiagram) -> YoungDiagram {
        at.transposed().max(at)
    }

    fn is_legal(&self, at: &YoungDiagram, bite: &Bite) -> Result<bool> {
        Ok(*bite != Bite::new(1, 1) && (1..=at.row(bite.row())).contains(&bite.column()))
    }

    fn heap_bytes(&self, at: &YoungDiagram) -> usize {
        at.heap_bytes()
    }

    fn id(&self) -> Option<GameId> {
        Some(GameId::builtin("chomp"))
    }
}

impl Impartial for Chomp {
    const CLAIMS_ARE_TESTED: bool = true;

    /// The arms of a hook are two Nim heaps.
    fn known_nimber(&self, at: &YoungDiagram) -> Option<Nimber> {
        (at.row(2) <= 1).then(|| NARROW.gives((at.row(1) - 1) ^ (at.height() - 1)).into())
    }

    fn known_outcome(&self, at: &YoungDiagram) -> Option<Outcome> {
        match (at.height(), at.row(1)) {
            (1, 1) => Some(Outcome::P),
            (height, width) if at.row(height) == width => Some(STEALING.gives(Outcome::N)),
            (2, width) => Some(NARROW.gives(Outcome::p_if(width - 1 == at.row(2)))),
            (height, 2) => Some(NARROW.gives(Outcome::p_if(at.row(height - 1) == 2))),
            _ => None,
        }
    }

    fn known_moves_to(
        &self,
        at: &YoungDiagram,
        nimber: &Nimber,
        out: &mut Moves<Bite>,
    ) -> Result<Listed> {
        let (height, width) = (at.height(), at.row(1));
        let two_rows = |at: &YoungDiagram| match at.row(1) - at.row(2) {
            0 => Some(Bite::new(2, at.row(2))),
            1 => None,
            _ => Some(Bite::new(1, at.row(2) + 2)),
        };
        let winner = match () {
            _ if *nimber != 0 => return Ok(Listed::Partly),
            _ if at.row(2) <= 1 && width > height => Some(Bite::new(1, height + 1)),
            _ if at.row(2) <= 1 => (height > width).then(|| Bite::new(width + 1, 1)),
            // This leaves a hook with equal arms, and any other bite allows that answer or a better.
            _ if height == width && at.row(height) == width => Some(Bite::new(2, 2)),
            _ if height == 2 => two_rows(at),
            _ if width == 2 => {
                two_rows(&at.transposed()).map(|bite| Bite::new(bite.column(), bite.row()))
            }
            _ => return Ok(Listed::Partly),
        };
        out.extend(NARROW.gives(winner)).map(|()| Listed::All)
    }

    #[inline]
    fn plan(&self) -> Plan<Self> {
        Plan::route(long_rows::LongRows::default()).or(Plan::route(chains::BySets::default())).or(
            Plan::sieved(|_, at, last| dense::Diagrams::covering(at, last), dense::Diagrams::sieve),
        )
    }
}
