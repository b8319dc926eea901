//! Tables and edge lists are read as what they were written from, or refused.

mod rules;
mod written;

use std::path::Path;

use grundy::catalog::Query;
use grundy::text::FileOptions;
use grundy::{ErrorKind, Result};

/// The options that these flags of `solve` stand for.
fn options(flags: &str) -> FileOptions {
    let words = Vec::from_iter(flags.split_whitespace());
    words.chunks(2).fold(FileOptions::new().naming_flags(), |options, flag| match flag[0] {
        "--labels" => options.with_labels(flag[1].parse().unwrap()),
        "--format" => options.with_format(flag[1].parse().unwrap()),
        "--decimal" => options.with_decimal_mark(flag[1].parse().unwrap()),
        "--separator" => options.with_separator(flag[1].parse().unwrap()).unwrap(),
        "--encoding" => options.with_encoding(flag[1]).unwrap(),
        other => panic!("no flag {other}"),
    })
}

fn answers(ruleset: &str, question: &str, file: &[u8], flags: &str) -> Result<String> {
    let query = Query::new(ruleset, question).with_file_options(options(flags));
    let answers: Result<Vec<_>> =
        query.ask_from(file).map(|answer| Ok(answer?.to_string())).collect();
    Ok(answers?.join(" / "))
}

#[test]
fn awkward_files_are_read_rightly_or_refused_with_the_cause() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures/awkward");
    let table = std::fs::read_to_string(folder.join("cases.tsv")).unwrap();
    let failure = |row: &str| {
        let [case, ruleset, question, right, causes] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{row}: expected five columns");
        };
        let (name, flags) = case.split_once(' ').unwrap_or((case, ""));
        let found = answers(ruleset, question, &std::fs::read(folder.join(name)).unwrap(), flags);
        let is_right = match &found {
            Ok(answer) => right.split(" or ").any(|right| right == answer),
            Err(error) => {
                let message = error.to_string();
                right.ends_with("error")
                    && error.kind() == ErrorKind::InvalidInput
                    && message.starts_with("line ")
                    && causes.split(" or ").any(|cause| message.contains(cause))
            }
        };
        (!is_right).then(|| format!("{case}: {found:?}, expected {right} ({causes})"))
    };
    let rows = Vec::from_iter(table.lines().filter(|row| !row.starts_with('#')));
    let failures = Vec::from_iter(rows.iter().copied().filter_map(failure));
    assert!(rows.len() > 100 && failures.is_empty(), "\n{}", failures.join("\n"));
}
