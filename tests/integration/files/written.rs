//! Random graphs and matrices in every form: each reads back as itself or is refused, and reads
//! back as itself once the options say what it is.

use std::collections::BTreeSet;

use grundy::algebra::Group;
use grundy::graph::GraphReader;
use grundy::matrix::{MatrixGame, MatrixReader};
use grundy::text::FileOptions;
use grundy::{BigRational, Budget, Result};
use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;

use super::options;
use crate::support::seeded;

type Cells = Vec<Vec<String>>;
/// The text of a file, and the flags that settle it.
type File = (String, String);

fn texts<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

fn joined(rows: &Cells, separator: &str) -> String {
    let needs_quotes = |cell: &String| {
        !cell.starts_with(['(', '{', '"']) && cell.contains(separator.chars().next().unwrap())
    };
    let cell =
        |cell: &String| if needs_quotes(cell) { format!("\"{cell}\"") } else { cell.clone() };
    rows.iter().map(|row| texts(row.iter().map(cell)).join(separator) + "\n").collect()
}

fn labelled(
    rows: &Cells,
    header: Option<&[String]>,
    index: Option<&[String]>,
    corner: Option<&str>,
) -> Cells {
    let top =
        header.map(|header| texts(corner.into_iter().chain(header.iter().map(String::as_str))));
    let row = |(at, row): (usize, &Vec<String>)| {
        texts(index.map(|index| &index[at]).into_iter().chain(row))
    };
    top.into_iter().chain(rows.iter().enumerate().map(row)).collect()
}

/// The table as pandas, R and spreadsheets write it, with each choice of labels.
fn tables(rows: &Cells, header: &[String], index: &[String]) -> Vec<File> {
    let quoted = |names: &[String]| texts(names.iter().map(|name| format!("\"{name}\"")));
    let both = |corner| labelled(rows, Some(header), Some(index), corner);
    let mut files = Vec::new();
    for separator in [",", ", ", ";", "\t", "|"] {
        let forms = [
            (rows.clone(), "neither"),
            (labelled(rows, Some(header), None, None), "columns"),
            (labelled(rows, None, Some(index), None), "rows"),
            (both(Some("")), "both"),
            (both(Some("name")), "both"),
        ];
        files.extend(forms.map(|(cells, labels)| (joined(&cells, separator), labels)));
    }
    let r_table =
        labelled(rows, Some(&quoted(header)), Some(&quoted(&texts(1..=rows.len()))), None);
    let markdown = joined(&both(Some("")), "|").replace('\n', "|\n|");
    files.extend([
        (joined(rows, " "), "neither"),
        (joined(&r_table, " "), "both"),
        (format!("   {}", joined(&both(None), "  ")), "both"),
        (
            format!("|{}", markdown.replacen('\n', "\n|---|---|\n", 1).strip_suffix('|').unwrap()),
            "both",
        ),
        (
            format!("\u{feff}# saved\r\n{}", joined(&both(Some("")), ",").replace('\n', ",\r\n")),
            "both",
        ),
    ]);
    files.into_iter().map(|(text, labels)| (text, format!("--labels {labels}"))).collect()
}

/// The table as numpy, Python, SymPy, Mathematica and MATLAB write it.
fn lists(rows: &Cells) -> Vec<File> {
    let nested = |between, within| texts(rows.iter().map(|row| row.join(within))).join(between);
    let lists = [
        format!("[[{}]]", nested("]\n [", " ")),
        format!("array([[{}]])", nested("],\n       [", ", ")),
        format!("Matrix([[{}]])", nested("], [", ", ")),
        format!("[({})]", nested("), (", ", ")),
        format!("{{{{{}}}}}", nested("}, {", ", ")),
        format!("[{}]", nested("; ", " ")),
    ];
    lists.map(|text| (text, "--labels neither".into())).into()
}

fn check<T: PartialEq + std::fmt::Debug>(
    files: &[File],
    more_flags: &str,
    written: &T,
    read: impl Fn(&[u8], FileOptions) -> Result<T>,
) -> TestCaseResult {
    for (text, flags) in files {
        match read(text.as_bytes(), options("")) {
            Ok(found) => prop_assert_eq!(&found, written, "misread:\n{}", text),
            Err(error) => prop_assert!(error.to_string().starts_with("line "), "{error}"),
        }
        let found = read(text.as_bytes(), options(&format!("{flags} {more_flags}")));
        prop_assert_eq!(
            found.as_ref().ok(),
            Some(written),
            "{:?} with {} {}:\n{}",
            found,
            flags,
            more_flags,
            text
        );
    }
    Ok(())
}

/// The number of vertices, and the edges by the places of their ends among `names`.
fn read_graph(
    file: &[u8],
    options: FileOptions,
    names: &[String],
) -> Result<(usize, BTreeSet<[usize; 2]>)> {
    let record = GraphReader::new(file).with_options(options).single()?;
    let place = |v: usize| match record.labels().get(v) {
        Some(label) if !names.is_empty() => {
            names.iter().position(|name| name == label).unwrap_or(usize::MAX)
        }
        _ => v,
    };
    let edges = record.edges().map(|(u, v)| [place(u).min(place(v)), place(u).max(place(v))]);
    Ok((record.vertex_count(), edges.collect()))
}

fn vertex_names(style: usize) -> Vec<String> {
    match style {
        0 => texts(0..6),
        1 => texts(1..7),
        2 => texts([30, 4, 17, 100, 9, 52]),
        3 => texts(["ash", "cedar", "e", "p", "oak", "yew"]),
        4 => texts(["Gate 1", "Gate 2", "dé", "dû", "Hall", "New York"]),
        _ => texts((0..6).map(|v| format!("({}, {})", v / 3, v % 3))),
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_written_graph_is_never_read_as_another(
        pairs in prop::collection::vec((0..6usize, 1..6usize, 1..9u32), 2..9),
        style in 0..6usize,
    ) {
        let names = vertex_names(style);
        let mut edges = BTreeSet::new();
        let arcs = pairs.iter().map(|&(u, step, weight)| (u, (u + step) % 6, weight));
        let arcs = Vec::from_iter(arcs.filter(|&(u, v, _)| edges.insert([u.min(v), u.max(v)])));
        // Two rows under pandas' `0,1` are the fewest that show it to be a header.
        prop_assume!(arcs.len() > 1);
        let read = |file: &[u8], options| read_graph(file, options, &names);
        let rows = |row: &dyn Fn(String, String, u32) -> Vec<String>| -> Cells {
            arcs.iter().map(|&(u, v, weight)| row(names[u].clone(), names[v].clone(), weight)).collect()
        };

        let (plain, index) = (rows(&|u, v, _| vec![u, v]), texts(0..arcs.len()));
        let weighted = rows(&|u, v, weight| vec![u, v, format!("{weight}.5")]);
        let mut files = lists(&plain.iter().map(|row| texts(row.iter().map(|name| format!("'{name}'")))).collect());
        for header in [["source", "target"], ["tree", "neighbour"]] {
            files.extend(tables(&plain, &texts(header), &index));
        }
        if !edges.contains(&[0, 1]) || style > 0 {
            files.extend(tables(&plain, &texts(0..2), &index));
        }
        files.extend(tables(&weighted, &texts(["u", "v", "weight"]), &index));
        for cells in [
            rows(&|u, v, weight| vec![u, v, weight.to_string()]),
            rows(&|u, v, weight| vec![u, v, format!("{{'weight': {weight}, 'a': 'b c'}}")]),
            rows(&|u, v, _| vec![u, "--".into(), v]),
        ] {
            files.push((joined(&cells, " "), "--labels neither".into()));
        }
        let touched = BTreeSet::from_iter(edges.iter().flatten()).len();
        check(&files, "--format edges", &(touched, edges.clone()), read)?;

        // The other forms keep isolated vertices.
        let is_edge = |u: usize, v: usize| edges.contains(&[u.min(v), u.max(v)]);
        let (whole, count) = ((6, edges.clone()), arcs.len());
        if style != 2 {
            let sized = ["6", "6 6"].map(|n| (format!("{n} {count}\n{}", joined(&plain, " ")), String::new()));
            check(&sized, "--format sized-edges", &whole, read)?;
        }
        let neighbours = |colon: &str, least: fn(usize) -> usize| {
            let others = |u| (least(u)..6).filter(move |&v| is_edge(u, v)).map(|v| names[v].clone());
            let head = |u: usize| joined(&vec![vec![names[u].clone()]], " ").replace('\n', colon);
            let row = |u| head(u) + " " + &joined(&vec![others(u).collect()], " ");
            ((0..6).map(row).collect(), "--labels neither".into())
        };
        check(&[neighbours(" :", |_| 0), neighbours("", |u| u)], "--format neighbours", &whole, read)?;
        let read = |file: &[u8], options| read_graph(file, options, &[]);
        let matrix = (0..6).map(|u| texts((0..6).map(|v| u8::from(is_edge(u, v))))).collect();
        check(&[tables(&matrix, &names, &names), lists(&matrix)].concat(), "--format adjacency", &whole, read)?;
        let lines = String::from_iter(arcs.iter().map(|(u, v, _)| format!("e {} {}\n", u + 1, v + 1)));
        let dimacs = [count, 2 * count].map(|m| (format!("c--\np edge 6 {m}\n{lines}"), String::new()));
        check(&dimacs, "--format dimacs", &whole, read)?;
    }

    #[test]
    fn a_written_matrix_is_never_read_as_another(
        entries in prop::collection::vec(-3..6i32, 16),
        (height, width) in (2..5usize, 2..5usize),
        style in 0..5usize,
    ) {
        let (top, bottom) = [(1, 1), (1, 1), (1, 4), (1, 2), (500, 1)][style];
        let payoff = |entry: i32| BigRational::new((entry * top).into(), bottom.into());
        let cell = |&entry: &i32| match style {
            0 | 2 => payoff(entry).to_string(),
            1 => format!("{entry}.000000000000000000e+00"),
            3 => format!("{}", f64::from(entry) / 2.0),
            _ if entry.abs() < 2 => payoff(entry).to_string(),
            _ => format!("{:.3}", f64::from(entry) / 2.0),
        };
        let rows = || entries.chunks(width).take(height);
        let written = MatrixGame::new(rows().map(|row| row.iter().copied().map(payoff))).unwrap().to_string();
        let read = |file: &[u8], options| {
            Ok(MatrixReader::new().with_options(options).read(file, &Budget::new())?.to_string())
        };
        let cells: Cells = rows().map(|row| texts(row.iter().map(cell))).collect();
        if style >= 3 {
            let local = joined(&cells, ";");
            let local = if style == 3 { local.replace('.', ",") } else { local };
            check(&[(local, "--labels neither".into())], "--decimal comma", &written, read)?;
        }
        if style < 4 {
            let words = texts(["up", "down", "far left", "e"]);
            let mut files = lists(&cells);
            for header in [&words[..width], &texts(0..width)] {
                for index in [&words[..height], &texts(0..height)] {
                    files.extend(tables(&cells, header, index));
                }
            }
            let pivot = |separator, end| {
                let body = joined(&labelled(&cells, None, Some(&words), None), separator);
                let names = joined(&labelled(&vec![], Some(&words[..width]), None, Some("seeker")), separator);
                let level = format!("{separator}payoff").repeat(if separator == "," { width } else { 1 });
                (format!("{level}\n{names}hider{end}\n{body}"), "--labels both".into())
            };
            files.extend([pivot(",", ",,"), pivot(" ", "")]);
            files.push((format!("Payoffs\n{height} {width}\n{}", joined(&cells, " ")), "--labels columns".into()));
            check(&files, "", &written, read)?;
        }
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_is_read_or_refused_with_any_options(
        file in r#"(0|1|2|a|é|source|to|weight|1,5|--|[ ,;|:\t\n]{1,2}| |\n|[\[\](){}"'#.]){0,16}"#,
        labels in "(--labels (neither|rows|columns|both))?",
        format in "(--format (edges|sized-edges|neighbours|adjacency|dimacs))?",
        separator in "(--separator [,:(#])?",
    ) {
        let (file, options) = (file.as_bytes(), options(&format!("{labels} {format} {separator}")));
        let errors = [
            GraphReader::new(file).with_options(options.clone()).single().err(),
            MatrixReader::new().with_options(options.clone()).read(file, &Budget::new()).err(),
            Group::read_with(file, options).err(),
        ];
        for message in errors.into_iter().flatten().map(|error| error.to_string()) {
            prop_assert!(message.starts_with("line ") || message.contains("holds no"), "{message}");
        }
    }
}
