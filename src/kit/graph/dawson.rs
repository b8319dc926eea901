//! The nimbers of paths.

use std::sync::LazyLock;

use crate::kit::heap::{GUY_SMITH, HeapGame};
use crate::{Citation, Period, Result, Solver};

const PATHS: Citation = Citation::new(
    "Kayles on a path is Dawson's chess, 0.137, whose nimbers have the period 34",
    "Guy and Smith (1956); OEIS A002187",
);

static LAW: LazyLock<(Period, Vec<u64>)> =
    LazyLock::new(|| law().expect("Dawson's chess has a short period"));

fn law() -> Result<(Period, Vec<u64>)> {
    let mut solver = Solver::new(HeapGame::octal("0.137")?);
    let period = solver.period()?;
    let terms = (period.preperiod() + period.period()) as usize;
    Ok((period, solver.sequence(terms)?.collect()))
}

/// The nimber of Dawson's chess, which is Node-Kayles on a path of `n` vertices.
pub(crate) fn dawson(n: u64) -> u64 {
    PATHS.cite();
    GUY_SMITH.cite();
    let (law, nimbers) = &*LAW;
    let past = n.saturating_sub(law.preperiod());
    nimbers[(n - past + past % law.period()) as usize]
}
