//! B-files, and tables as CSV and LaTeX.

use grundy::heap::{Grundy, Heaps};
use grundy::{BFile, BFileMatch, BigInt, PartizanValue, Solver, Table};
use proptest::prelude::*;

use crate::support::seeded;

fn b_file(text: &str) -> BFile {
    text.parse().unwrap()
}

#[test]
fn a_b_file_reads_the_same_however_it_was_saved() {
    let clean = "-1 5\n0 -123456789012345678901234567890\n1 0\n";
    let saved =
        "\u{feff}# A000000\r\n\r\n -1\t5 \r\n0   −123456789012345678901234567890 # new\r\n1 0";
    assert_eq!(b_file(saved).to_string(), clean);
    assert_eq!(b_file(saved).offset(), -1);
    assert_eq!([-2, -1, 2].map(|n| b_file(clean).get(n).cloned()), [None, Some(5.into()), None]);
}

#[test]
fn indices_may_fall() {
    let file = b_file("1 3\n0 1\n-1 4\n");
    assert_eq!(file.to_string(), "1 3\n0 1\n-1 4\n");
    assert_eq!(file.get(-1), Some(&4.into()));
    assert_eq!(
        file.compare(0, [1, 5]).unwrap().to_string(),
        "a(-1) is listed as 4, but computed as 5"
    );
}

#[test]
fn a_bad_b_file_is_refused_at_its_line() {
    for (text, cause) in [
        ("0 1\n1 1\n3 2\n", "expected index 2"),
        ("0 1\n1 1\n1 1\n", "expected index 2"),
        ("0 1\n1 1\n0 1\n", "expected index 2"),
        ("0 1\n1 1\n2\n", "an index and a term"),
        ("0 1\n1 1\n2 1 000\n", "an index and a term"),
        ("0 1\n1 1\n2 #N/A\n", "an index and a term"),
        ("0 1\n1 1\n2 1.2E+15\n", "expected an integer"),
        ("0 1\n1 1\n2 --1\n", "expected an integer"),
        ("\n9223372036854775807 1\n9223372036854775808 1\n", "too large"),
        (&format!("0 1\n1 1\n2 {}", "9".repeat(100_001)), "at most 100000 digits"),
    ] {
        let message = text.parse::<BFile>().unwrap_err().to_string();
        assert!(message.starts_with("line 3: ") && message.contains(cause), "{message}");
    }
    assert!("# nothing\n".parse::<BFile>().is_err());
    assert!(BFile::new(0, [0; 0]).is_err());
    assert!(BFile::new(i64::MAX, [1, 2]).is_err());
}

#[test]
fn a_comparison_gives_the_first_difference_in_the_common_range() {
    let file = b_file("3 1\n4 0\n5 2\n6 7\n7 7\n");
    let mut solver = Solver::new(Grundy::new());
    let (listed, computed) = (BigInt::from(7), BigInt::from(1));
    let found = file.compare(0, solver.sequence(50).unwrap()).unwrap();
    assert_eq!(found, BFileMatch::Differs { index: 6, listed, computed });
    let nimbers = (4..6).map(|heap| solver.nimber(&Heaps::from(heap)).unwrap());
    assert_eq!(file.compare(4, nimbers).unwrap(), BFileMatch::Same { terms: 2 });
    assert_eq!(file.compare(6, std::iter::repeat(7)).unwrap(), BFileMatch::Same { terms: 2 });
    for first in [i64::MIN, 0, 8, i64::MAX] {
        assert!(file.compare(first, [1, 2, 3]).is_err());
    }
}

fn one_cell(cell: &str) -> Table {
    let mut table = Table::new(["x"]).unwrap();
    table.push([cell]).unwrap();
    table
}

#[test]
fn csv_for_programs_marks_only_what_could_run() {
    let written = |cell| one_cell(cell).to_csv()[2..].trim_end().trim_matches('"').to_owned();
    let numbers =
        ["18446744073709551616", "-1/2", "1/2", "007", "+1", "-1e5", "-1 2", "-1/3,-2", "-inf"];
    let values = ["+-1", "-1/2*", "-1^*", "-2v2", "+-{2|1}", "-1+Tiny(2)"];
    for plain in numbers.into_iter().chain(values).chain(["'tis", "a=1"]) {
        assert_eq!(written(plain), plain);
    }
    for value in ["{1,1*|-1,-1*}", "{{3|1}|{-1|-3}}", "-1+{0|^}", "-1/2+v*3", "-2+Miny(1)"] {
        let printed = value.parse::<PartizanValue>().unwrap().to_string();
        assert_eq!(one_cell(&printed).to_csv().find('\''), None, "{printed}");
    }
    for formula in ["=1+1", "=1", "@x", "-", "-2+3", "+A1", "-SUM(1)", "-1+cmd|' /C x'!A0", "\t=1"]
    {
        assert_eq!(written(formula), format!("'{formula}"));
    }
}

#[test]
fn latex_spells_out_what_pdflatex_would_stop_at() {
    for (cell, latex) in [
        ("éß×→½", "éß×→½"),
        ("αΓ≤≈∅ℕ±↑", r"$\alpha$$\Gamma$$\leq$$\approx$$\emptyset$$\mathbf{N}$$\pm$$\uparrow$"),
        ("S₄ⁿ", "S$_{4}$$^{n}$"),
        ("ą", r"{\fontencoding{T1}\selectfont ą}"),
        ("中", r"\texttt{[U+4E2D]}"),
    ] {
        assert_eq!(one_cell(cell).to_latex().lines().nth(4), Some(&*format!(r"{latex} \\")));
    }
}

#[test]
fn csv_cells_stay_what_they_were_in_a_spreadsheet() {
    let written =
        |cell| one_cell(cell).to_spreadsheet_csv()[2..].strip_suffix('\n').unwrap().to_owned();
    for plain in ["-3", "0", "0.137", "-0.5", "71 12", "*2", "{1|0}", "a<b&c%", "999999999999999"] {
        assert_eq!(written(plain), plain);
    }
    let formulas = ["=1+1", "+-1", "+1", "-1/2", "-", "-1 2", "@x", "'a"];
    for marked in
        formulas.into_iter().chain(["1/2", "3-4", "1:2", "1e5", "007", "1234567890123456"])
    {
        assert_eq!(written(marked), format!("'{marked}"));
    }
    for (cell, expected) in [
        ("", r#""""#),
        ("a\"b", r#""a""b""#),
        ("a\nb", "\"a\nb\""),
        ("\t=1", "\"'\t=1\""),
        ("a;=1", "\"a;=1\""),
    ] {
        assert_eq!(written(cell), expected);
    }
}

#[test]
fn latex_cells_stay_text() {
    let mut table = Table::new(["50% & <b>", "n"]).unwrap();
    for row in [["*2", "-3"], ["[\"a_b\"]", "10"], ["{1|--$}\\", ""], ["=a\r\n*b", "0"]] {
        table.push(row).unwrap();
    }
    let expected = r#"\begin{tabular}{lr}
\hline
50\% \& \textless{}b\textgreater{} & n \\
\hline
{}*2 & $-3$ \\
{}[\texttt{\char34}a\_b\texttt{\char34}] & 10 \\
\{1\textbar{}-{}-\$\}\textbackslash{} &  \\
\begin{tabular}[t]{@{}l@{}}=a\\{}*b\end{tabular} & 0 \\
\hline
\end{tabular}
"#;
    assert_eq!(table.to_latex(), expected);
}

#[test]
fn a_table_keeps_its_shape() {
    assert!(Table::new([""; 0]).is_err());
    let mut table = one_cell("a");
    let error = table.push([1, 2]).unwrap_err();
    assert_eq!(error.to_string(), "row 2 of the table has 2 cells, expected 1");
    assert_eq!(table, one_cell("a"));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_b_file_reads_back(offset in -5i64..5, terms in prop::collection::vec(any::<i128>(), 1..9)) {
        let file = BFile::new(offset, terms).unwrap();
        prop_assert_eq!(b_file(&file.to_string()), file);
    }

    #[test]
    fn dropping_one_apostrophe_gives_a_cell_back(cell in "[-=+@'\", \n0-2/.a]{0,6}") {
        let csv = one_cell(&cell).to_spreadsheet_csv();
        let field = &csv[2..csv.len() - 1];
        let text = match field.strip_prefix('"') {
            Some(quoted) => quoted[..quoted.len() - 1].replace("\"\"", "\""),
            None => field.into(),
        };
        prop_assert_eq!(text.strip_prefix('\'').unwrap_or(&text), cell);
        prop_assert!(!text.trim().starts_with(['=', '+', '-', '@']) || text.trim().parse::<f64>().is_ok());
    }
}
