//! Runs other solvers beside grundy's `solve` example, and prints one table of time and memory.
//!
//! ```text
//! cargo run --release --manifest-path benches/peers/Cargo.toml [-- FILTER]
//! ```
//!
//! `FILTER` keeps the jobs whose name contains it. `SOLVE` may name a `solve` that is already built.

mod job;
mod measure;
mod plain;
mod published;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;

use job::JOBS;
use measure::Run;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Each side runs at most this often, and stops once it has had this many seconds. The least time counts.
const MOST_RUNS: usize = 5;
const ENOUGH_SECONDS: f64 = 3.0;

fn main() -> Result<()> {
    match &Vec::from_iter(std::env::args().skip(1))[..] {
        // The peer runs in a process of its own, so that its memory can be measured.
        [flag, index] if flag == "--peer" => {
            JOBS.get(index.parse::<usize>()?).ok_or("no such job")?.run_peer()
        }
        [] => table(""),
        [filter] => table(filter),
        _ => Err("expected at most one filter".into()),
    }
}

fn table(filter: &str) -> Result<()> {
    let (solve, this) = (solve()?, std::env::current_exe()?);
    println!(
        "| Job | Other solver | Its s | Its MB | Our s | Our MB | Times as fast |\n|---|---|---|---|---|---|---|"
    );
    for (index, job) in JOBS.iter().enumerate() {
        let name = job.arguments().join(" ");
        if !name.contains(filter) {
            continue;
        }
        let theirs = best(Command::new(&this).args(["--peer", &index.to_string()]))?;
        let ours = best(Command::new(&solve).args(["--threads", "1"]).args(job.arguments()))?;
        if !job.is_same_answer(&ours.answer, &theirs.answer, &solve)? {
            return Err(format!(
                "{name}: we answer {}, and {} answers {}",
                ours.answer,
                job.peer(),
                theirs.answer
            )
            .into());
        }
        let ratio = theirs.seconds / ours.seconds;
        println!(
            "| `{name}` | {} | {theirs} | {ours} | {ratio:.*} |",
            job.peer(),
            usize::from(ratio < 20.0)
        );
    }
    let idle = best(Command::new(&solve).args(["nim", "1", "nimber"]))?;
    println!("\n`solve` takes {:.1} MB to answer a trivial question.", idle.megabytes);
    Ok(())
}

fn best(command: &mut Command) -> Result<Run> {
    let mut runs = vec![Run::of(command)?];
    while runs.len() < MOST_RUNS && runs.iter().map(|run| run.seconds).sum::<f64>() < ENOUGH_SECONDS
    {
        runs.push(Run::of(command)?);
    }
    Ok(runs.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("there was a run"))
}

fn solve() -> Result<PathBuf> {
    if let Some(path) = std::env::var_os("SOLVE") {
        return Ok(path.into());
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut build = Command::new(env!("CARGO"));
    build.current_dir(&root).args([
        "build",
        "--release",
        "--example",
        "solve",
        "--target-dir",
        "target",
    ]);
    if !build.status()?.success() {
        return Err("`solve` did not build".into());
    }
    Ok(root.join("target/release/examples/solve"))
}
