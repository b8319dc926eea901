//! Answers one question about a named game: a thin shell over [`grundy::catalog`].
//!
//! ```text
//! cargo run --release --example solve -- 'octal(0.77)' - period
//! geng -c 9 | cargo run --release --example solve -- node-kayles --from - nimber
//! ```

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use grundy::Budget;
use grundy::catalog::{self, Query};
use lexopt::prelude::*;

const USAGE: &str = "\
usage: solve [--threads N] [--max-memory BYTES] [--max-seconds S] RULESET POSITION QUESTION
       solve [...] RULESET --from FILE QUESTION    one answer a line; - is standard input
       solve --list";

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}\n{USAGE}")]
    Usage(#[from] lexopt::Error),
    #[error(transparent)]
    Game(#[from] grundy::Error),
    #[error("cannot open {0:?}: {1}")]
    Input(PathBuf, io::Error),
    #[error("cannot write the answer: {0}")]
    Output(#[from] io::Error),
}

enum Command {
    Help,
    List,
    Ask { query: Query, position: String },
    AskFrom { query: Query, file: PathBuf },
}

fn main() -> ExitCode {
    match read_command().map_err(Failure::from).and_then(run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            eprintln!("solve: {failure}");
            ExitCode::from(match failure {
                Failure::Output(_) => 1,
                Failure::Game(error) if error.is_budget() => 3,
                _ => 2,
            })
        }
    }
}

fn run(command: Command) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    match command {
        Command::Help => writeln!(out, "{USAGE}")?,
        Command::Ask { query, position } => writeln!(out, "{}", query.ask(&position)?)?,
        Command::AskFrom { query, file } => answer_file(&query, &file, out)?,
        Command::List => {
            for entry in catalog::entries() {
                let questions: Vec<_> = entry.questions().collect();
                writeln!(out, "{}: {}", entry.signature(), entry.summary())?;
                writeln!(out, "    position: {}", entry.position())?;
                writeln!(out, "    questions: {}", questions.join(" "))?;
            }
        }
    }
    Ok(())
}

fn answer_file(query: &Query, path: &Path, out: impl Write) -> Result<(), Failure> {
    let input: Box<dyn BufRead> = if path == Path::new("-") {
        Box::new(io::stdin().lock())
    } else {
        let file = File::open(path).map_err(|error| Failure::Input(path.into(), error))?;
        Box::new(BufReader::new(file))
    };
    let (mut out, mut flushed) = (BufWriter::new(out), Instant::now());
    for answer in query.ask_from(input) {
        writeln!(out, "{}", answer?)?;
        // Quick answers go out in batches, and slow ones as they come.
        if flushed.elapsed() > Duration::from_millis(50) {
            out.flush()?;
            flushed = Instant::now();
        }
    }
    Ok(out.flush()?)
}

fn read_command() -> Result<Command, lexopt::Error> {
    let mut parser = lexopt::Parser::from_env();
    let (mut budget, mut words, mut file) = (Budget::new(), Vec::new(), None);
    loop {
        // A position such as "-1 2" begins with a dash, so only two dashes make an option.
        let is_word =
            |text: &std::ffi::OsStr| text != "-h" && !text.as_encoded_bytes().starts_with(b"--");
        if let Some(word) = parser.raw_args()?.next_if(is_word) {
            words.push(word.string()?);
            continue;
        }
        match parser.next()? {
            None => break,
            Some(Long("help") | Short('h')) => return Ok(Command::Help),
            Some(Long("list")) => return Ok(Command::List),
            Some(Long("from")) if file.is_none() => file = Some(parser.value()?.into()),
            Some(Long("threads")) => budget = budget.threads(parser.value()?.parse()?),
            Some(Long("max-memory")) => budget = budget.memory(parser.value()?.parse()?),
            Some(Long("max-seconds")) => budget = budget.time(parser.value()?.parse_with(seconds)?),
            Some(Value(word)) => words.push(word.string()?),
            Some(other) => return Err(other.unexpected()),
        }
    }
    if let Some(file) = file {
        let [ruleset, question] = words.try_into().map_err(|words: Vec<_>| {
            format!("found {} arguments beside --from, expected 2", words.len())
        })?;
        return Ok(Command::AskFrom {
            query: Query::new(ruleset, question).with_budget(budget),
            file,
        });
    }
    let [ruleset, position, question] = words.try_into().map_err(|words: Vec<_>| {
        format!("found {} arguments, expected 3; quote a position that has blanks", words.len())
    })?;
    Ok(Command::Ask { query: Query::new(ruleset, question).with_budget(budget), position })
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    number.ok_or("expected a number of seconds, 0 or more")
}
