//! Exact Slow *k*-Nim.

use num_bigint::BigUint;
use num_integer::Integer;

use super::SlowNim;
use crate::heap::Heaps;
use crate::heap::row_moves::move_is_row;
use crate::plan::MeteredVec;
use crate::{
    Error, GameId, Impartial, Moves, Nimber, Outcome, Plan, Remoteness, Result, Ruleset, Solver,
};

/// Exact Slow *k*-Nim: a move takes one token from each of exactly `k` non-empty heaps.
///
/// Chikin, Gurvich, Knop, Paterson and Vyalyi, "More about exact slow k-Nim" (arXiv:2102.03528).
/// Heaps may have any size where *n*, the number of non-empty ones, gives a closed form:
///
/// | Case | Closed form for |
/// |---|---|
/// | *k* = 1 or *n* ≤ *k* | nimber, remoteness, misère nimber |
/// | *n* = *k* + 1 | outcome, remoteness |
/// | *k* = 2, *n* ≤ 4 | nimber, misère nimber |
/// | *k* = 2, *n* ≤ 6 | outcome |
///
/// The nimbers of four heaps are due to Gurvich, Heubach, Ho and Chikin (Integers 20, 2020). Our form
/// of them is proved for all sizes by finite automata, in the tests.
///
/// Anything else takes a table of the sorted rows below the position, on all cores: C(*m* + *n*, *n*)
/// bits for the outcomes of heaps up to *m*, and as many bytes for nimbers.
///
/// ```
/// # use grundy::{Outcome, Solver, heap::{ExactSlowNim, Heaps}};
/// let mut solver = Solver::new(ExactSlowNim::new(2)?);
/// assert_eq!(solver.outcome(&Heaps::from([0, 0, 0, 1, 1, 1, 1]))?, Outcome::P);
/// assert_eq!(solver.outcome(&Heaps::from([2, 2, 2, 3, 3, 3, 3]))?, Outcome::N);
/// assert_eq!(solver.remoteness(&Heaps::from([3, 5, 5]))?, 6);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "slow nim", alias = "exact-slow-nim")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ExactSlowNim(SlowNim);

impl ExactSlowNim {
    /// The game in which a move lowers `k` heaps, where `k` is 1 or more.
    ///
    /// ```
    /// # use grundy::{Solver, heap::ExactSlowNim};
    /// // With just k heaps, play lasts as long as the smallest does.
    /// assert_eq!(Solver::new(ExactSlowNim::new(3)?).remoteness(&[4, 9, 9].into())?, 4);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(k: usize) -> Result<Self> {
        SlowNim::new([k]).map(Self)
    }

    fn heaps_per_move(&self) -> usize {
        self.0.least_count()
    }

    /// The move of the M-rule on *k* + 1 heaps, or `None` if the game is over.
    ///
    /// It keeps a smallest even heap, or a largest heap if all are odd, and lowers the others. In
    /// normal play it is optimal for both players: it lowers the remoteness by exactly 1
    /// (Gurvich, Martynov, Maximchuk and Vyalyi, arXiv:2304.06498).
    ///
    /// ```
    /// # use grundy::heap::{ExactSlowNim, Heaps};
    /// let game = ExactSlowNim::new(3)?;
    /// assert_eq!(game.m_rule_move(&[3, 5, 7, 9].into())?, Some(Heaps::from([2, 4, 6, 9])));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn m_rule_move(&self, at: &Heaps) -> Result<Option<Heaps>> {
        let (k, n) = (self.heaps_per_move(), at.len());
        if n.checked_sub(1) != Some(k) {
            let problem = format!("the M-rule needs one heap more than k = {k}, found {n} heaps");
            return Err(Error::invalid_input(problem));
        }
        let sizes: Vec<_> = at.iter().collect();
        let smallest_even = (0..n).filter(|&i| sizes[i].is_even()).min_by_key(|&i| &sizes[i]);
        let kept = smallest_even.or_else(|| (0..n).max_by_key(|&i| &sizes[i]));
        let left = sizes.into_iter().enumerate().map(|(index, size)| match Some(index) == kept {
            true => Some(size),
            false => (size != BigUint::ZERO).then(|| size - 1u8),
        });
        Ok(left.collect::<Option<Vec<_>>>().map(Heaps::from_big))
    }
}

/// # The M-rule of [`ExactSlowNim`]
impl Solver<ExactSlowNim> {
    /// The sorted rows of *k* + 1 heaps, each at most `largest`, at which the
    /// [M-rule](ExactSlowNim::m_rule_move) does not lower the remoteness by 1.
    ///
    /// For *k* ≥ 2 there are none in normal play. Those of misère play are the *exceptions* of
    /// Gurvich, Maximchuk, Miheenkov and Naumova (arXiv:2311.13511).
    ///
    /// ```
    /// # use grundy::{Convention, Solver, heap::{ExactSlowNim, Heaps}};
    /// let mut misere = Solver::new(ExactSlowNim::new(2)?).with_convention(Convention::Misere);
    /// assert_eq!(misere.m_rule_exceptions(14)?[0], Heaps::from([1, 1, 2]));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[inline]
    pub fn m_rule_exceptions(&mut self, largest: u64) -> Result<Vec<Heaps>> {
        const WHAT: &str = "the list of exceptions";
        self.call(|engine, game, cx| {
            let n = game.heaps_per_move().saturating_add(1);
            let corner = MeteredVec::filled(&cx.meter, "a row of heaps", n as u64, largest)?;
            // The corner comes first, so that one table serves every row.
            engine.remoteness(game, &corner[..].into(), cx)?;
            let (mut found, mut owned) = (MeteredVec::new(&cx.meter, WHAT), cx.meter.charge());
            for at in Heaps::sorted_rows(n, largest) {
                cx.meter.tick(n as u64)?;
                let Some(left) = game.m_rule_move(&at)? else { continue };
                let after = engine.remoteness(game, &left, cx)?.to_biguint();
                if engine.remoteness(game, &at, cx)?.to_biguint() != after + 1u8 {
                    owned.add(at.heap_bytes(), WHAT)?;
                    found.push(at)?;
                }
            }
            Ok(found.into_vec())
        })
    }
}

impl Ruleset for ExactSlowNim {
    move_is_row!();

    fn moves(&self, at: &Heaps, out: &mut Moves<Heaps>) -> Result<()> {
        self.0.moves(at, out)
    }

    fn canonical(&self, at: Heaps) -> Heaps {
        self.0.canonical(at)
    }

    fn is_legal(&self, at: &Heaps, left: &Heaps) -> Result<bool> {
        self.0.is_legal(at, left)
    }

    fn id(&self) -> Option<GameId> {
        Some(GameId::call("exact-slow-nim", [self.heaps_per_move()]))
    }
}

impl Impartial for ExactSlowNim {
    const CLAIMS_ARE_TESTED: bool = true;

    fn known_nimber(&self, at: &Heaps) -> Option<Nimber> {
        self.0.known_nimber(at)
    }

    fn known_outcome(&self, at: &Heaps) -> Option<Outcome> {
        self.0.known_outcome(at)
    }

    fn known_misere_nimber(&self, at: &Heaps) -> Option<Nimber> {
        self.0.known_misere_nimber(at)
    }

    fn known_remoteness(&self, at: &Heaps) -> Option<Remoteness> {
        self.0.known_remoteness(at)
    }

    #[inline]
    fn plan(&self) -> Plan<Self> {
        Plan::vectors(|game: &Self, heaps| game.0.on_heaps(heaps))
    }
}
