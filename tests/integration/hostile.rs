//! No input breaks the catalog: each call gives an answer or an error, within its budget.
//!
//! Every question of every entry is put with sizes 0, 1 and huge and with wrong shapes. The calls
//! run in a child process, so that an abort or a hang is reported with its case like a panic.
//!
//! `GRUNDY_HOSTILE_CASES` sets the number of random cases for each question, and
//! `GRUNDY_HOSTILE_SECONDS` how long a call may take before it counts as a hang. A case that once
//! failed belongs in `tests/fixtures/hostile.tsv`.

mod budgets;
mod cases;
mod memory;

use std::io::{BufRead, BufReader, read_to_string};
use std::process::{ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use cases::{Case, Corpus};
use grundy::{Budget, catalog::Query};

const MEMORY: usize = 4 << 20;
/// Answers, positions and scratch space are not all charged, so some excess is allowed.
const MEMORY_ALLOWED: usize = 6 * MEMORY;
const TIME: Duration = Duration::from_millis(20);
/// Tells a child at which group of cases to start.
const FIRST_GROUP: &str = "GRUNDY_HOSTILE_FIRST_GROUP";

fn setting(name: &str) -> Option<usize> {
    std::env::var(name).ok().map(|value| value.parse().expect(name))
}

#[test]
fn every_call_gives_an_answer_or_an_error() {
    let corpus = Corpus::read();
    if let Some(first) = setting(FIRST_GROUP) {
        return ask_from(&corpus, first);
    }
    let (mut first, mut failures) = (0, 0);
    while let Some(Failure { group, report }) = first_failure(first) {
        eprintln!("{report}\n");
        (first, failures) = (group + 1, failures + 1);
    }
    assert_eq!(failures, 0, "some calls broke the catalog");
}

/// The child's work. It names each case before it starts on it.
fn ask_from(corpus: &Corpus, first: usize) {
    let random_cases = setting("GRUNDY_HOSTILE_CASES").unwrap_or(4);
    for (group, cases) in (first..).zip(corpus.groups(first, random_cases)) {
        for case in cases {
            println!("\ncase {group} {case}");
            ask(&case);
        }
    }
}

fn ask(case: &Case) {
    let budget = Budget::new().memory(MEMORY as u64).time(TIME).threads(1);
    let query = Query::new(&case.ruleset, &case.question).with_budget(budget);
    let peak = memory::peak_during(|| match query.ask(&case.position) {
        Ok(answer) => assert!(!answer.as_str().contains("NaN"), "the answer is {answer}"),
        Err(error) => assert!(!error.to_string().is_empty()),
    });
    assert!(peak <= MEMORY_ALLOWED, "{} MiB were taken", peak >> 20);
}

struct Failure {
    group: usize,
    report: String,
}

/// Runs a child from a group on, until it ends, dies or falls silent.
fn first_failure(first: usize) -> Option<Failure> {
    let mut child = Command::new(std::env::current_exe().unwrap())
        .args(["hostile::every_call_gives_an_answer_or_an_error", "--exact", "--nocapture"])
        .env(FIRST_GROUP, first.to_string())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (cases, stderr) = (announced(child.stdout.take().unwrap()), child.stderr.take().unwrap());
    let complaint = std::thread::spawn(|| read_to_string(stderr).unwrap());
    let patience = Duration::from_secs(setting("GRUNDY_HOSTILE_SECONDS").unwrap_or(60) as u64);
    let mut last = None;
    let hangs = loop {
        match cases.recv_timeout(patience) {
            Ok(case) => last = Some(case),
            Err(reason) => break reason == RecvTimeoutError::Timeout,
        }
    };
    if hangs {
        child.kill().unwrap();
    }
    let (status, complaint) = (child.wait().unwrap(), complaint.join().unwrap());
    if status.success() {
        assert!(last.is_some() || first > 0, "the child ran no case");
        return None;
    }
    let last = last.unwrap_or_else(|| panic!("the child failed before any case: {complaint}"));
    let (group, case) = last.split_once(' ').unwrap();
    let cause = if hangs { format!("no answer in {patience:?}") } else { complaint };
    Some(Failure { group: group.parse().unwrap(), report: format!("{case}\n{}", cause.trim()) })
}

fn announced(output: ChildStdout) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let lines = BufReader::new(output).lines().map_while(Result::ok);
        let mut cases = lines.filter_map(|line| line.strip_prefix("case ").map(String::from));
        cases.try_for_each(|case| sender.send(case))
    });
    receiver
}
