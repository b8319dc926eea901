//! Condon's quadratic program, solved exactly by an active-set method.
//!
//! The program asks for values x, at least those of all heads at Max's vertices, at most those at
//! Min's and their mean at chance vertices, that minimise the sum over the players' vertices of
//! (x_v - x_u)(x_v - x_w). It is zero when one constraint of each vertex is tight. So every iterate
//! holds one tight, and has the objective 0, and the violated constraint of the least vertex is
//! exchanged for it until none is left (Murty's rule).
//!
//! That ends if the game stops. By induction, the last vertex pivots only when the game with its
//! choice fixed is solved, and each pivot strictly improves that game for its owner.

use num_rational::BigRational;
use num_traits::One;

use super::improvement::{Valuation, best_reply, switch};
use super::reach::Probabilities;
use super::{Reach, TokenGame};
use crate::Result;
use crate::plan::Meter;

impl TokenGame {
    /// A game that need not stop is made to, with an ever smaller chance at each move, until the
    /// solution of the program gives strategies that are optimal in the game itself.
    pub fn reach_by_program(&self, meter: &Meter) -> Result<Reach> {
        let stops = self.board.end_components(meter)?.is_empty();
        let mut leak = BigRational::new(u8::from(!stops).into(), 256.into());
        let (mut choices, mut iterations) = (vec![0; self.board.len()], 0);
        loop {
            let survival = BigRational::one() - &leak;
            let mut program = Probabilities { survival, ..Probabilities::new(self) };
            loop {
                program.evaluate(&choices, meter)?;
                iterations += 1;
                if !self.pivot(&program, &mut choices) {
                    break;
                }
            }
            let (mut game, mut replied) = (Probabilities::new(self), choices.clone());
            best_reply(&self.board, &mut game, &mut replied, meter)?;
            if !self.pivot(&game, &mut replied) {
                return Ok(Reach { values: game.values, choices: replied, iterations });
            }
            leak = &leak * &leak;
        }
    }

    /// Makes the first violated constraint tight, if there is one.
    fn pivot(&self, point: &Probabilities<'_>, choices: &mut [usize]) -> bool {
        let mut owned =
            (0..self.board.len()).filter(|&vertex| self.board.owners[vertex].is_player());
        owned.any(|vertex| switch(&self.board, point, vertex, choices))
    }
}
