//! Reproduces the values in `docs/results.md`, and checks each by a second method.
//!
//! ```text
//! cargo run --release --example results -- grid 3 1 40
//! ```
//!
//! Each module asks the library, and then checks a certificate or runs a short program of its own.

mod additive;
mod clobber;
mod grids;
mod ordered_zeckendorf;
mod petersen;
mod progressions;
mod reversed_zeckendorf;
mod second;
mod slow_nim;
mod theorems;
mod wheels;

use std::error::Error;
use std::time::Instant;

use grundy::Convention;

const USAGE: &str = "usage: results grid WIDTH FIRST LAST | petersen N | reversed-zeckendorf FIRST LAST \
                     | slow-nim HEAPS K LARGEST | additive LARGEST | theorem RULES | misere-theorem RULES \
                     | wythoff-moves LARGEST | slow-nim-theorems HEAPS | ordered-zeckendorf LAST \
                     | impartial-clobber ROWS COLUMNS | wheel N | progressions";

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    let mut arguments = std::env::args().skip(1);
    let problem = arguments.next().ok_or(USAGE)?;
    let mut rules = || arguments.next().ok_or(USAGE);
    match problem.as_str() {
        "theorem" => return theorems::prove(&rules()?, Convention::Normal),
        "misere-theorem" => return theorems::prove(&rules()?, Convention::Misere),
        _ => {}
    }
    let sizes = arguments.map(|size| size.parse()).collect::<Result<Vec<usize>, _>>()?;
    let started = Instant::now();
    match (problem.as_str(), &sizes[..]) {
        ("grid", &[width @ 1..=11, first @ 1..=127, last @ ..=127]) if width * last < 128 => {
            grids::run(width, first..=last)
        }
        ("wheel", &[last @ ..=61]) => wheels::run(last),
        ("progressions", []) => progressions::run(),
        ("petersen", &[last]) => petersen::run(last),
        ("reversed-zeckendorf", &[first, last @ ..=511]) => reversed_zeckendorf::run(first..=last),
        ("slow-nim", &[heaps @ 2..=8, k @ 1..=8, largest @ ..=250]) => {
            slow_nim::run(heaps, k, largest)
        }
        ("ordered-zeckendorf", &[last @ ..=33]) => ordered_zeckendorf::run(last),
        ("impartial-clobber", &[rows @ 1..=7, last @ ..=32]) if (rows + 1) * last <= 64 => {
            clobber::run(rows, last)
        }
        ("additive", &[largest]) => additive::run(largest),
        ("wythoff-moves", &[largest]) => theorems::wythoff_moves(largest),
        ("slow-nim-theorems", &[heaps @ ..=12]) => theorems::slow_nim(heaps),
        _ => Err(USAGE.into()),
    }?;
    eprintln!("both methods agree; {:.1?} in all", started.elapsed());
    Ok(())
}

/// Runs one of the two methods, and adds its time to a total.
fn timed<T>(total: &mut std::time::Duration, method: impl FnOnce() -> T) -> T {
    let (started, result) = (Instant::now(), method());
    *total += started.elapsed();
    result
}

fn agree<T: PartialEq + std::fmt::Debug>(
    what: impl std::fmt::Display,
    ours: T,
    second: T,
) -> Outcome {
    if ours == second {
        return Ok(());
    }
    Err(format!("{what}: the library gives {ours:?}, and the second method {second:?}").into())
}
