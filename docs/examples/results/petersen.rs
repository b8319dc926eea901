//! Node-Kayles on generalized Petersen graphs. The check is a certificate.

use std::time::Duration;

use grundy::graph::{Graph, NodeKayles};
use grundy::{Budget, Claim, Solver};

use super::{Outcome, agree, timed};

/// For even n a half turn answers every move, so the nimber is 0.
pub fn run(last: usize) -> Outcome {
    let (budget, mut times) = (Budget::new().memory(8 << 30), [Duration::ZERO; 3]);
    for n in (5..=last).step_by(2) {
        let game = NodeKayles::new(&Graph::generalized_petersen(n as u64, 2)?);
        let mut solver = Solver::new(game.clone()).with_budget(budget.clone());
        let nimber = timed(&mut times[0], || solver.nimber(&game.start()))?;
        let certificate = timed(&mut times[1], || solver.certify_nimber(&game.start()))?;
        let proved = timed(&mut times[2], || certificate.check(&game, &budget))?;
        agree(n, &Claim::Nimber(game.start(), nimber.clone()), proved)?;
        println!("{n} {nimber}");
        eprintln!("    {} steps", certificate.step_count());
    }
    eprintln!("solving {:.1?}, proving {:.1?}, checking {:.1?}", times[0], times[1], times[2]);
    Ok(())
}
