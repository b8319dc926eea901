//! A zero-sum game given by its matrix.

use std::sync::{Arc, OnceLock};

use num_bigint::BigInt;
use num_rational::BigRational;

use super::MatrixPlayer;
use crate::linalg::{Equilibrium, Fractions, Payoffs, bytes};
use crate::plan::{Meter, MeteredVec};
use crate::{Budget, Error, Result};

const WHAT: &str = "the matrix of payoffs";

/// A finite two-player zero-sum game. One player picks a row and the other, at the same time, a
/// column; the column player pays the entry where they meet.
///
/// By von Neumann's minimax theorem the game has a value in mixed strategies. All answers are exact,
/// for entries of any size. A simplex method in floating point guesses which strategies are used,
/// and the guess is solved and proved on integers; if it is wrong, an exact simplex method takes
/// over. A random 60 by 60 game takes milliseconds. A game is solved once, whatever is asked of it.
///
/// The text form has `|` between rows and blanks between entries, which are integers, fractions or
/// decimals. [`MatrixReader`](super::MatrixReader) reads files.
///
/// ```
/// # use grundy::{Budget, matrix::{MatrixGame, MatrixPlayer}};
/// let budget = Budget::new();
/// let morra: MatrixGame = "0 2 -3 0|-2 0 0 3|3 0 0 -4|0 -3 4 0".parse()?;
/// assert_eq!(morra.value(&budget)?.to_string(), "0");
/// assert_eq!(morra.essential(MatrixPlayer::Row, &budget)?, [1, 2]);
/// assert_eq!(morra.unique_strategy(MatrixPlayer::Row, &budget)?, None);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias("zero-sum", "normal form", "strategic form", "minimax", "payoff matrix"))]
#[derive(Clone, Debug)]
pub struct MatrixGame {
    pub(super) payoffs: Arc<Payoffs>,
    names: [Option<Arc<[String]>>; 2],
    pub(super) equilibrium: OnceLock<Equilibrium>,
    pub(super) essential: OnceLock<[Vec<usize>; 2]>,
}

/// # From numbers
impl MatrixGame {
    /// The game with these rows of payoffs. They must be of one length, and not empty.
    ///
    /// ```
    /// # use grundy::{BigRational, Budget, matrix::*};
    /// let p = |n: i32, d: i32| BigRational::new(n.into(), d.into());
    /// let game = MatrixGame::new([[p(1, 2), p(0, 1)], [p(0, 1), p(1, 3)]])?;
    /// assert_eq!(game.value(&Budget::new())?, p(1, 5));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new<R>(rows: impl IntoIterator<Item = R>) -> Result<Self>
    where
        R: IntoIterator<Item = BigRational>,
    {
        let rows: Vec<Vec<_>> = rows.into_iter().map(Vec::from_iter).collect();
        Self::from_rows(&rows, &Meter::new(&Budget::new()))
    }

    /// As [`new`](Self::new), with integers of any type.
    ///
    /// ```
    /// # use grundy::matrix::*;
    /// assert_eq!(MatrixGame::from_integers([[1, -1], [-1, 1]])?, "1 -1|-1 1".parse()?);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn from_integers<R>(rows: impl IntoIterator<Item = R>) -> Result<Self>
    where
        R: IntoIterator<Item: Into<BigInt>>,
    {
        Self::new(rows.into_iter().map(|row| row.into_iter().map(|entry| entry.into().into())))
    }

    pub(super) fn from_rows(rows: &[Vec<BigRational>], meter: &Meter) -> Result<Self> {
        let columns = rows.first().map_or(0, Vec::len);
        if let Some((row, number)) = rows.iter().zip(1..).find(|(row, _)| row.len() != columns) {
            return Err(Error::invalid_input(ragged(number, row.len(), columns)));
        }
        if columns == 0 {
            return Err(Error::invalid_input("a matrix needs at least one row and one column"));
        }
        Ok(Self::of(Payoffs { columns, entries: Fractions::common(rows.iter().flatten(), meter)? }))
    }

    /// The square game on `size` strategies, at least 1, whose payoffs are over one `denominator`.
    pub(super) fn square(
        size: u64,
        denominator: u64,
        numerator: &dyn Fn(usize, usize) -> i64,
        meter: &Meter,
    ) -> Result<Self> {
        let (mut numerators, mut digits) = (MeteredVec::new(meter, WHAT), meter.charge());
        numerators.reserve_total(size.saturating_mul(size))?;
        let columns = size as usize;
        for row in 0..columns {
            meter.tick(size)?;
            digits.add(columns * (bytes(&BigInt::ZERO) - size_of::<BigInt>()), WHAT)?;
            (0..columns).try_for_each(|column| numerators.push(numerator(row, column).into()))?;
        }
        let entries =
            Fractions { numerators: numerators.into_vec(), denominator: denominator.into() };
        Ok(Self::of(Payoffs { columns, entries }))
    }

    fn of(payoffs: Payoffs) -> Self {
        let (equilibrium, essential) = (OnceLock::new(), OnceLock::new());
        Self { payoffs: Arc::new(payoffs), names: [None, None], equilibrium, essential }
    }

    /// Names the rows or the columns, of which there must be as many as names.
    ///
    /// ```
    /// # use grundy::matrix::*;
    /// let game = "1 -1|-1 1".parse::<MatrixGame>()?.with_names(MatrixPlayer::Row, ["heads", "tails"])?;
    /// assert_eq!(game.names(MatrixPlayer::Row), ["heads", "tails"]);
    /// assert_eq!(game.names(MatrixPlayer::Column), ["1", "2"]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn with_names(
        mut self,
        player: MatrixPlayer,
        names: impl IntoIterator<Item = impl ToString>,
    ) -> Result<Self> {
        let names: Arc<[_]> = names.into_iter().map(|name| name.to_string()).collect();
        self.check_count(player, names.len(), "names")?;
        self.names[player as usize] = Some(names);
        Ok(self)
    }

    /// Gives the rows and the columns of a square game the same names.
    pub(super) fn named(self, names: impl Iterator<Item = String>) -> Self {
        let names: Arc<[_]> = names.collect();
        Self { names: [Some(Arc::clone(&names)), Some(names)], ..self }
    }

    /// The game with its strategies named by their numbers.
    pub(crate) fn unnamed(self) -> Self {
        Self { names: [None, None], ..self }
    }

    pub(super) fn check_count(&self, player: MatrixPlayer, found: usize, what: &str) -> Result<()> {
        let (count, noun) = (self.strategy_count(player), player.noun());
        let message = || format!("found {found} {what}, expected {count}: one for each {noun}");
        if found == count { Ok(()) } else { Err(Error::invalid_input(message())) }
    }

    /// The number of rows or of columns.
    pub fn strategy_count(&self, player: MatrixPlayer) -> usize {
        self.payoffs.count(player)
    }

    /// The names of the rows or of the columns. Unless others were given, they are `1`, `2`, ...
    pub fn names(&self, player: MatrixPlayer) -> Vec<String> {
        let numbers =
            || (1..=self.strategy_count(player)).map(|number| number.to_string()).collect();
        self.names[player as usize].as_deref().map_or_else(numbers, <[_]>::to_vec)
    }

    /// An entry, or `None` outside the matrix.
    ///
    /// ```
    /// # use grundy::matrix::*;
    /// let game: MatrixGame = "3 -1|-2 1".parse()?;
    /// assert_eq!(game.payoff(1, 0).unwrap().to_string(), "-2");
    /// assert_eq!(game.payoff(2, 0), None);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn payoff(&self, row: usize, column: usize) -> Option<BigRational> {
        let Payoffs { columns, entries } = &*self.payoffs;
        let is_inside = row < self.strategy_count(MatrixPlayer::Row) && column < *columns;
        is_inside.then(|| entries.get(row * columns + column, &Meter::new(&Budget::new())).ok())?
    }
}

/// Games are equal if their payoffs are, whatever their names.
impl PartialEq for MatrixGame {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&self.payoffs.entries, &other.payoffs.entries);
        let mut pairs = a.numerators.iter().zip(&b.numerators);
        self.payoffs.columns == other.payoffs.columns
            && a.numerators.len() == b.numerators.len()
            && pairs.all(|(x, y)| x * &b.denominator == y * &a.denominator)
    }
}

impl Eq for MatrixGame {}

pub(super) fn ragged(row: usize, found: usize, expected: usize) -> String {
    let entries = if found == 1 { "entry" } else { "entries" };
    format!("the matrix is ragged: row {row} has {found} {entries}, expected {expected}")
}
