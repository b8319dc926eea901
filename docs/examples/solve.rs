//! Answers one question about a named game: a thin shell over [`grundy::catalog`].
//!
//! ```text
//! cargo run --release --example solve -- 'octal(0.77)' - period
//! geng -c 9 | cargo run --release --example solve -- node-kayles --from - nimber
//! ```

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use grundy::catalog::{self, Query};
use grundy::text::FileOptions;
use grundy::{Budget, Checkpoint, Citation};
use indicatif::{HumanBytes, HumanCount, ProgressBar, ProgressStyle};
use lexopt::prelude::*;

mod options;

const USAGE: &str = "\
usage: solve [--threads N] [--max-memory BYTES] [--max-seconds S] [--checkpoint FILE] RULESET POSITION QUESTION
       solve [...] RULESET --from FILE QUESTION    one answer a line; - is standard input
       solve [...] --no-theorems ...               answer by search alone
       solve [...] --why ...                       list the theorems used, on standard error
       solve --list
for what a file does not settle:
       --labels neither|rows|columns|both  --format edges|sized-edges|neighbours|adjacency|dimacs
       --separator CHARACTER|tab  --decimal point|comma  --encoding LABEL";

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
    Ask(Box<Question>),
}

struct Question {
    query: Query,
    input: Input,
    budget: Budget,
    checkpoint: Option<PathBuf>,
    why: bool,
}

enum Input {
    Position(String),
    File(PathBuf),
}

fn main() -> ExitCode {
    let bar = ProgressBar::hidden();
    let result = read_command().map_err(Failure::from).and_then(|command| run(command, &bar));
    bar.finish_and_clear();
    match result {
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

fn run(command: Command, bar: &ProgressBar) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    match command {
        Command::Help => writeln!(out, "{USAGE}")?,
        Command::Ask(question) if question.why => answer_and_cite(*question, bar, out)?,
        Command::Ask(question) => answer(*question, bar, out)?,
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

fn answer(question: Question, bar: &ProgressBar, mut out: impl Write) -> Result<(), Failure> {
    let Question { query, input, budget, checkpoint, .. } = question;
    let mut query = query.with_budget(with_bar(budget, bar.clone()));
    let checkpoint = checkpoint.map(Checkpoint::open).transpose()?;
    if let Some(checkpoint) = &checkpoint {
        query = query.with_checkpoint(checkpoint);
    }
    match input {
        Input::File(path) => answer_file(&query, &path, bar, out)?,
        Input::Position(position) => {
            let answer = query.ask(&position)?;
            bar.suspend(|| writeln!(out, "{answer}"))?;
        }
    }
    // A save that failed is reported only now, so that the answer is not lost with it.
    Ok(checkpoint.map_or(Ok(()), |checkpoint| checkpoint.save())?)
}

fn answer_and_cite(question: Question, bar: &ProgressBar, out: impl Write) -> Result<(), Failure> {
    let resumes = question.checkpoint.as_ref().is_some_and(|path| path.exists());
    let may_hide_some = resumes && question.budget.uses_theorems();
    let (result, used) = Citation::record(|| answer(question, bar, out));
    bar.finish_and_clear();
    used.iter().for_each(|citation| eprintln!("theorem: {citation}"));
    if may_hide_some {
        eprintln!("work from the checkpoint may rest on others: ask without it for the whole list");
    } else if used.is_empty() && result.is_ok() {
        eprintln!("no theorem about this game was used");
    }
    result
}

/// On a terminal, the bar appears with the first report of progress.
fn with_bar(budget: Budget, bar: ProgressBar) -> Budget {
    if !io::stderr().is_terminal() {
        return budget;
    }
    let style =
        ProgressStyle::with_template("{spinner} {elapsed_precise} {human_pos} steps, {msg}");
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
    budget.on_progress(move |progress| {
        if bar.is_hidden() {
            bar.set_draw_target(indicatif::ProgressDrawTarget::stderr());
        }
        let (rate, memory) = (HumanCount(progress.rate() as u64), HumanBytes(progress.memory()));
        bar.set_message(format!("{rate} a second, {memory}"));
        bar.set_position(progress.work());
    })
}

fn answer_file(
    query: &Query,
    path: &Path,
    bar: &ProgressBar,
    out: impl Write,
) -> Result<(), Failure> {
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
            bar.suspend(|| out.flush())?;
            flushed = Instant::now();
        }
    }
    Ok(bar.suspend(|| out.flush())?)
}

fn read_command() -> Result<Command, lexopt::Error> {
    let mut parser = lexopt::Parser::from_env();
    let (mut budget, mut words) = (Budget::new(), Vec::new());
    let (mut file, mut checkpoint) = (None, None);
    let mut why = false;
    let mut reading = FileOptions::new();
    while let Some(option) = options::next(&mut parser, &mut words)? {
        match option {
            Long("help") | Short('h') => return Ok(Command::Help),
            Long("list") => return Ok(Command::List),
            Long("from") if file.is_none() => file = Some(parser.value()?.into()),
            Long("checkpoint") if checkpoint.is_none() => checkpoint = Some(parser.value()?.into()),
            Long("no-theorems") => budget = budget.without_theorems(),
            Long("why") => why = true,
            Long("threads") => budget = budget.threads(parser.value()?.parse()?),
            Long("max-memory") => budget = budget.memory(parser.value()?.parse()?),
            Long("max-seconds") => budget = budget.time(options::seconds(&mut parser)?),
            Long("labels") => reading = reading.with_labels(parser.value()?.parse()?),
            Long("format") => reading = reading.with_format(parser.value()?.parse()?),
            Long("decimal") => reading = reading.with_decimal_mark(parser.value()?.parse()?),
            Long("separator") => {
                let separator = parser.value()?.parse_with(separator)?;
                reading = reading.with_separator(separator).map_err(|error| error.to_string())?;
            }
            Long("encoding") => {
                let label = parser.value()?.string()?;
                reading = reading.with_encoding(&label).map_err(|error| error.to_string())?;
            }
            Value(word) => words.push(word.string()?),
            other => return Err(other.unexpected()),
        }
    }
    if let Some(file) = file {
        let [ruleset, question] = words.try_into().map_err(|words: Vec<_>| {
            format!("found {} arguments beside --from, expected 2", words.len())
        })?;
        let query = Query::new(ruleset, question).with_file_options(reading.naming_flags());
        let input = Input::File(file);
        return Ok(Command::Ask(Box::new(Question { query, input, budget, checkpoint, why })));
    }
    if reading != FileOptions::new() {
        return Err("--labels, --format, --separator, --decimal and --encoding need --from".into());
    }
    let [ruleset, position, question] = words.try_into().map_err(|words: Vec<_>| {
        format!("found {} arguments, expected 3; quote a position that has blanks", words.len())
    })?;
    let (query, input) = (Query::new(ruleset, question), Input::Position(position));
    Ok(Command::Ask(Box::new(Question { query, input, budget, checkpoint, why })))
}

fn separator(text: &str) -> Result<char, &'static str> {
    match text {
        "tab" | "\\t" => Ok('\t'),
        _ => text.parse().map_err(|_| "expected one character, or tab"),
    }
}
