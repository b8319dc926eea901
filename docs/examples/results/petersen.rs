//! Node-Kayles on 3 x n grids and on generalized Petersen graphs. The check is a certificate.

use std::time::Duration;

use grundy::graph::{Graph, NodeKayles};
use grundy::{Budget, Claim, Solver};

use super::{Outcome, agree, timed};

pub fn grids(last: usize) -> Outcome {
    sequence((1..=last).map(|n| (n, Ok(Graph::grid(n as u64, 3)))))
}

/// For even n a half turn answers every move, so the nimber is 0.
pub fn petersen_graphs(last: usize) -> Outcome {
    sequence((5..=last).step_by(2).map(|n| (n, format!("generalized-petersen({n},2)").parse())))
}

fn sequence(graphs: impl Iterator<Item = (usize, grundy::Result<Graph>)>) -> Outcome {
    let (budget, mut times) = (Budget::new().memory(8 << 30), [Duration::ZERO; 3]);
    for (n, graph) in graphs {
        let game = NodeKayles::new(&graph?);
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
