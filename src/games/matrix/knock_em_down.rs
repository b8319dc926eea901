//! Knock 'em Down.

mod exact;
mod pool;
mod rough;

use num_rational::BigRational;

use super::MatrixGame;
use crate::plan::Meter;
use crate::{Budget, Error, Result};

const MAX_TOKENS: u64 = 10_000;

/// Knock 'em Down: each player secretly puts tokens into bins, one for each side of a weighted die.
/// Each roll removes a token from that bin for both players, and the first with none left wins 1.
///
/// Sources: Fill and Wilson, *Two-player Knock 'em Down*, Electron. J. Probab. 13 (2008); Benjamin
/// and Fluet, UMAP Journal 20 (1999). It computes exact lengths, duels and optimal play for up to
/// 10,000 tokens, and not the limit law of Fill and Wilson, which has no formula. A length or duel
/// takes time polynomial in the tokens and the total weight. Optimal play looks at every allocation.
///
/// ```
/// # use grundy::{Budget, matrix::{KnockEmDown, MatrixPlayer}};
/// let budget = Budget::new();
/// let game = KnockEmDown::new([1, 2, 3])?;
/// assert_eq!(game.duel(&[0, 2, 3], &[0, 1, 4], &budget)?.to_string(), "1019/3125");
/// let best = game.contenders(10, &budget)?;
/// let essential = best.game().essential(MatrixPlayer::Row, &budget)?;
/// assert_eq!(best.allocations()[essential[0]], [2, 3, 5]);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "knock em down")]
#[derive(Clone, Debug)]
pub struct KnockEmDown {
    weights: Vec<u64>,
}

/// The allocations that matter in [`KnockEmDown`], and the game among them.
///
/// That game has the same essential allocations and pure equilibria as the whole. What its `solve`
/// returns is optimal in the whole, and is unique in the one exactly if it is in the other.
#[derive(Clone, Debug)]
pub struct Contenders {
    allocations: Vec<Vec<u32>>,
    game: MatrixGame,
}

impl Contenders {
    /// The allocations, in lexicographic order.
    pub fn allocations(&self) -> &[Vec<u32>] {
        &self.allocations
    }

    /// The game with a row and a column for each of them.
    pub fn game(&self) -> &MatrixGame {
        &self.game
    }
}

impl KnockEmDown {
    /// The game with a die whose sides come up in proportion to these positive weights.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// // The sums 2 to 12 of two dice. A token on 7 waits for six rolls.
    /// let game = KnockEmDown::new([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1])?;
    /// assert_eq!(game.length(&[0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0], &Budget::new())?.to_string(), "6");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(weights: impl IntoIterator<Item = u64>) -> Result<Self> {
        let weights: Vec<_> = weights.into_iter().collect();
        if weights.is_empty() || weights.contains(&0) {
            return Err(Error::invalid_input(
                "a die needs at least one side, and positive weights",
            ));
        }
        Ok(Self { weights })
    }

    /// The value for any number of tokens, which is 0 as the game is symmetric.
    pub fn value(&self) -> BigRational {
        BigRational::default()
    }

    /// The expected number of rolls that clear an allocation.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// // The coupon collector's problem.
    /// assert_eq!(KnockEmDown::new([1; 6])?.length(&[1; 6], &Budget::new())?.to_string(), "147/10");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn length(&self, allocation: &[u32], budget: &Budget) -> Result<BigRational> {
        self.check(allocation)?;
        exact::length(&self.weights, allocation, &Meter::new(budget))
    }

    /// The expected payoff to the first of two allocations.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// // The first roll decides, by two chances to one.
    /// assert_eq!(KnockEmDown::new([2, 1])?.duel(&[1, 0], &[0, 1], &Budget::new())?.to_string(), "1/3");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn duel(&self, first: &[u32], second: &[u32], budget: &Budget) -> Result<BigRational> {
        self.check(first).and(self.check(second))?;
        exact::duel(&self.weights, [first, second], &Meter::new(budget))
    }

    /// The allocations of least [`length`](Self::length), in lexicographic order.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// assert_eq!(KnockEmDown::new([1, 1])?.fastest(5, &Budget::new())?, [[2, 3], [3, 2]]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn fastest(&self, tokens: u32, budget: &Budget) -> Result<Vec<Vec<u32>>> {
        check_tokens(tokens.into())?;
        pool::fastest(&self.weights, tokens, &Meter::new(budget))
    }

    /// Optimal play, without the whole matrix. A pool of allocations is solved exactly, and those
    /// that may not lose to its solution join it, until there are none.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// let best = KnockEmDown::new([1, 1, 1])?.contenders(6, &Budget::new())?;
    /// assert_eq!(best.allocations(), [[2, 2, 2]]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn contenders(&self, tokens: u32, budget: &Budget) -> Result<Contenders> {
        check_tokens(tokens.into())?;
        pool::contenders(&self.weights, tokens, &Meter::new(budget))
    }

    /// The matrix over all allocations, in lexicographic order.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// let game = KnockEmDown::new([1, 1])?.matrix_game(2, &Budget::new())?;
    /// assert_eq!(game.names(MatrixPlayer::Row), ["0:2", "1:1", "2:0"]);
    /// assert_eq!(game.to_string(), "0 -1/2 0|1/2 0 1/2|0 -1/2 0");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn matrix_game(&self, tokens: u32, budget: &Budget) -> Result<MatrixGame> {
        check_tokens(tokens.into())?;
        pool::whole(&self.weights, tokens, &Meter::new(budget))
    }

    fn check(&self, allocation: &[u32]) -> Result<()> {
        let (found, bins) = (allocation.len(), self.weights.len());
        if found != bins {
            let message = format!("found {found} counts, expected {bins}: one for each bin");
            return Err(Error::invalid_input(message));
        }
        check_tokens(allocation.iter().copied().map(u64::from).sum())
    }
}

fn check_tokens(tokens: u64) -> Result<()> {
    let message = || format!("found {tokens} tokens, expected at most {MAX_TOKENS}");
    if tokens <= MAX_TOKENS { Ok(()) } else { Err(Error::invalid_input(message())) }
}
