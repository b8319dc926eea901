//! Puts one question to a list of rulesets or positions, and resumes if it is run again.
//!
//! ```text
//! cargo run --release --example sweep -- --max-seconds 10 --rulesets codes.txt - period periods.csv
//! gentreeg 18 | cargo run --release --example sweep -- node-kayles --from - nimber trees.csv
//! ```
//!
//! Built with `--features mpi-0_8` and started by `mpirun`, it shares the jobs among the ranks.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use grundy::catalog::{self, Answer, Query};
use grundy::{Budget, Error, ErrorKind, Result, Sweep, SweepReport};
use lexopt::prelude::*;

mod options;

const USAGE: &str = "\
usage: sweep [OPTIONS] RULESET --from FILE QUESTION OUT.csv        FILE has a position a line
       sweep [OPTIONS] --rulesets FILE POSITION QUESTION OUT.csv   FILE has a ruleset a line
FILE may be - for standard input. Run the same command again to resume.
options: --threads N          jobs at once
         --max-memory BYTES   for each job
         --max-seconds S      for each job";

/// What the lines of the file are.
#[derive(Clone, Copy)]
enum Jobs {
    Positions,
    Rulesets,
}

struct Command {
    jobs: Jobs,
    file: PathBuf,
    /// The ruleset of all the positions, or the position in all the rulesets.
    common: String,
    question: String,
    csv: PathBuf,
    budget: Budget,
}

fn main() -> ExitCode {
    let command = match read_command() {
        Ok(Some(command)) => command,
        Ok(None) => {
            println!("{USAGE}");
            return ExitCode::SUCCESS;
        }
        Err(error) => {
            eprintln!("sweep: {error}\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    match run(&command) {
        Ok(None) => {}
        Ok(Some(report)) => {
            let (jobs, resumed, failed) =
                (report.job_count(), report.resumed_count(), report.failed_count());
            eprintln!(
                "{:?}: {jobs} rows, {resumed} resumed, {failed} without an answer",
                command.csv
            );
        }
        Err(error) => {
            eprintln!("sweep: {error}");
            return ExitCode::from(if error.kind() == ErrorKind::Io { 1 } else { 2 });
        }
    }
    ExitCode::SUCCESS
}

fn run(command: &Command) -> Result<Option<SweepReport>> {
    let Command { jobs, common, question, .. } = command;
    let name = match jobs {
        Jobs::Positions => format!("{question} in {common}"),
        Jobs::Rulesets => format!("{question} at {common}"),
    };
    // The file is opened when its first line is wanted, which is only on rank 0.
    let lines = std::iter::once(&command.file).flat_map(|path| read_jobs(path));
    let sweep = Sweep::from_results(name, lines).with_budget(command.budget.clone());
    let answer = |job: String, budget| command.answer(&job, budget);
    #[cfg(feature = "mpi-0_8")]
    if is_launched()
        && let Some((universe, _)) = mpi::initialize_with_threading(mpi::Threading::Funneled)
    {
        return sweep.run_on(&universe.world(), &command.csv, answer);
    }
    #[cfg(not(feature = "mpi-0_8"))]
    if is_launched() && !is_only_rank() {
        return Err(Error::invalid_input(
            "started by an MPI launcher such as mpirun, but built without MPI, so every rank would do \
             the same jobs; build it with `--features mpi-0_8`, or run it without the launcher",
        ));
    }
    sweep.run(&command.csv, answer).map(Some)
}

impl Command {
    fn answer(&self, job: &str, budget: Budget) -> Result<Answer> {
        let (ruleset, position) = match self.jobs {
            Jobs::Positions => (&*self.common, job),
            Jobs::Rulesets => (job, &*self.common),
        };
        Query::new(ruleset, &self.question).with_budget(budget).ask(position)
    }
}

/// Whether a launcher has given this process a rank.
fn is_launched() -> bool {
    let ranks = ["OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"];
    ranks.into_iter().find_map(std::env::var_os).is_some()
}

/// Whether the launcher started just this process, as Slurm's `srun` does for a job on one machine.
#[cfg(not(feature = "mpi-0_8"))]
fn is_only_rank() -> bool {
    let sizes = ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_NTASKS"];
    sizes.into_iter().find_map(std::env::var_os).is_some_and(|size| size == "1")
}

fn read_jobs(path: &Path) -> Box<dyn Iterator<Item = Result<String>>> {
    let refuse = |problem| Box::new(std::iter::once(Err(Error::invalid_input(problem))));
    let input: Box<dyn BufRead> = match (path != "-").then(|| File::open(path)) {
        None => Box::new(io::stdin().lock()),
        Some(Ok(file)) => Box::new(BufReader::new(file)),
        Some(Err(error)) => return refuse(format!("cannot open {path:?}: {error}")),
    };
    let mut jobs = catalog::read_list(input).peekable();
    if jobs.peek().is_none() { refuse(format!("{path:?} holds no jobs")) } else { Box::new(jobs) }
}

/// `None` asks for help.
fn read_command() -> Result<Option<Command>, lexopt::Error> {
    let mut parser = lexopt::Parser::from_env();
    let (mut budget, mut words, mut list) = (Budget::new(), Vec::new(), None);
    while let Some(option) = options::next(&mut parser, &mut words)? {
        match option {
            Long("help") | Short('h') => return Ok(None),
            Long("from") if list.is_none() => list = Some((Jobs::Positions, parser.value()?)),
            Long("rulesets") if list.is_none() => list = Some((Jobs::Rulesets, parser.value()?)),
            Long("threads") => budget = budget.threads(parser.value()?.parse()?),
            Long("max-memory") => budget = budget.memory(parser.value()?.parse()?),
            Long("max-seconds") => budget = budget.time(options::seconds(&mut parser)?),
            Value(word) => words.push(word.string()?),
            other => return Err(other.unexpected()),
        }
    }
    let (jobs, file) = list.ok_or("expected --from FILE or --rulesets FILE")?;
    let [common, question, csv] = words.try_into().map_err(|words: Vec<_>| {
        format!("found {} arguments beside the options, expected 3", words.len())
    })?;
    Ok(Some(Command { jobs, file: file.into(), common, question, csv: csv.into(), budget }))
}
