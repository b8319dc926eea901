//! Domineering.

mod areas;
mod count;
mod framed;

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use num_bigint::BigInt;

pub use self::count::{PlacementKind, PlacementPolynomial, PlacementTerm};
use self::framed::Framed;
use super::{Board, BoardGame, Domino, Grid, PartizanBoardGame};
use crate::plan::Forms;
use crate::{
    Citation, Dyadic, GameId, Moves, Partizan, PartizanValue, Parts, Plan, Result, Ruleset, Side,
};

const LINE: Citation = Citation::ours("A line of n cells is worth n/2 moves, rounded down");
const CUTS: Citation = Citation::new(
    "A cut between columns costs only Right, so 3 x n from n = 4 and 5 x n from n = 6 are his",
    "Lachmann, Moore and Rapaport, arXiv:math/0006066, from computed base cases",
);
const TABLES: Citation = Citation::new(
    "Right wins 2 x n from n = 28, and 7 x n from n = 8",
    "the published tables of Lachmann, Moore and Rapaport, arXiv:math/0006066, not recomputed here",
);
const SQUARES: Citation = Citation::ours(
    "A board that cuts into an even number of squares is no better than 0 for the player who loses by the cuts",
);

/// Domineering: Left covers two free cells in a column, and Right two in a row.
///
/// Berlekamp, Conway and Guy, *Winning Ways*. A board is the sum of its regions, and a region within
/// a rectangle of 128 cells is searched on bitboards. Values take under a second to about
/// 25 cells, and outcomes, by counting the areas that a player can reserve, to 64. A single line has a closed form, and so have the outcomes of
/// long boards of width 2, 3, 5 and 7 (Lachmann, Moore and Rapaport, arXiv:math/0006066).
///
/// ```
/// use grundy::board::{Domineering, Grid};
/// use grundy::{PartizanOutcome, PartizanSolver};
///
/// let mut solver = PartizanSolver::new(Domineering);
/// assert_eq!(solver.value(&Grid::new(2, 4))?.to_string(), "Miny(2)");
/// assert_eq!(solver.value(&"..|.#".parse()?)?.to_string(), "*");
/// assert_eq!(solver.outcome(&Grid::new(3, 1000))?, PartizanOutcome::R);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Domineering;

impl Ruleset for Domineering {
    type Position = Grid;
    type Move = Domino;

    fn moves(&self, at: &Grid, out: &mut Moves<Domino>) -> Result<()> {
        at.check_listable()?;
        out.extend(Domino::all_on(at))
    }

    fn play(&self, at: &Grid, domino: &Domino) -> Grid {
        at.with_blocked(domino.cells())
    }

    fn check(&self, at: &Grid) -> Result<()> {
        at.check()
    }

    fn is_legal(&self, at: &Grid, domino: &Domino) -> Result<bool> {
        at.check().map(|()| domino.fits(at))
    }

    fn heap_bytes(&self, at: &Grid) -> usize {
        at.heap_bytes()
    }

    fn id(&self) -> Option<GameId> {
        Some(GameId::builtin("domineering"))
    }
}

impl Partizan for Domineering {
    const CLAIMS_ARE_TESTED: bool = true;

    fn owner(&self, _: &Grid, domino: &Domino) -> Side {
        if domino.is_vertical() { Side::Left } else { Side::Right }
    }

    fn split(&self, at: Grid, out: &mut Parts<Grid>) {
        if at.is_rectangle() || at.check_listable().is_err() {
            return out.push(at);
        }
        out.extend(at.all_regions().into_iter().filter(|cells| cells.len() > 1).map(Grid::around));
    }

    fn known_value(&self, at: &Grid) -> Option<PartizanValue> {
        let moves = |length: usize| LINE.gives(Dyadic::from(BigInt::from(length / 2)));
        match rectangle(at)? {
            (0, _) | (_, 0) => Some(0.into()),
            (rows, 1) => Some(moves(rows).into()),
            (1, columns) => Some((-moves(columns)).into()),
            _ => None,
        }
    }

    fn known_winner(&self, at: &Grid, _: Side) -> Option<Side> {
        let is_long = |width, length| match (width, length) {
            (3, 4..) | (5, 6..) => CUTS.gives(true),
            (2, 28..) | (7, 8..) => TABLES.gives(true),
            _ => false,
        };
        let (rows, columns) = rectangle(at)?;
        is_long(rows, columns)
            .then_some(Side::Right)
            .or(is_long(columns, rows).then_some(Side::Left))
    }

    // A cut between columns costs only Right, and two equal squares add up to 0.
    fn known_bounds(&self, at: &Grid) -> RangeInclusive<i64> {
        let is_even_multiple =
            |a: usize, b| a.is_multiple_of(b) && (a / b.max(1)).is_multiple_of(2);
        match rectangle(at) {
            Some((rows, columns)) if is_even_multiple(columns, rows) => SQUARES.gives(i64::MIN..=0),
            Some((rows, columns)) if is_even_multiple(rows, columns) => SQUARES.gives(0..=i64::MAX),
            _ => i64::MIN..=i64::MAX,
        }
    }

    fn effort(&self, part: &Grid) -> u64 {
        part.rows().saturating_mul(part.columns()) as u64
    }

    #[inline]
    fn plan(&self) -> Plan<Self, Forms> {
        static RULES: LazyLock<PartizanBoardGame> =
            LazyLock::new(|| BoardGame::new().left(".|.", "#|#").right("..", "##"));
        let forth =
            |_: &_, at: &Grid| (at.rows().saturating_mul(at.columns()) <= 128).then(|| at.into());
        let back = |_: &_, at: &Board| {
            Some(Grid::around(at.cells().filter(|it| it.1 == '.').map(|it| it.0.into())))
        };
        Framed::<u64>::route().or(Framed::<u128>::route()).for_winners().or(Plan::via(
            RULES.clone(),
            forth,
            back,
        ))
    }
}

fn rectangle(at: &Grid) -> Option<(usize, usize)> {
    at.is_rectangle().then(|| (at.rows(), at.columns()))
}
