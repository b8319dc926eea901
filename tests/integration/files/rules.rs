//! One small file for each rule, with its reading or its refusal.

use grundy::algebra::Group;
use grundy::graph::GraphReader;
use grundy::matrix::{MatrixPlayer, MatrixReader, Tournament};
use grundy::poset::Poset;
use grundy::text::FileOptions;
use grundy::{Budget, ErrorKind, Result};

use super::{answers, options};

/// Each case is a file, flags, and what is read; or, after `!`, part of the refusal.
fn check(cases: &[(&str, &str, &str)], read: impl Fn(&[u8], FileOptions) -> Result<String>) {
    let failure = |&(file, flags, expected): &(&str, &str, &str)| {
        let found = read(file.as_bytes(), options(flags));
        let is_right = match (&found, expected.strip_prefix('!')) {
            (Ok(found), None) => found == expected,
            (Err(error), Some(cause)) => error.to_string().contains(cause),
            _ => false,
        };
        (!is_right).then(|| format!("{file:?} {flags}: {found:?}, expected {expected}"))
    };
    let failures = Vec::from_iter(cases.iter().filter_map(failure));
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

/// The number of vertices, and the edges by the names of their ends.
fn graph(file: &[u8], options: FileOptions) -> Result<String> {
    let record = GraphReader::new(file).with_options(options).single()?;
    record.to_graph()?;
    let name = |v: usize| record.labels().get(v).cloned().unwrap_or_else(|| v.to_string());
    let edges = Vec::from_iter(record.edges().map(|(u, v)| format!("{}~{}", name(u), name(v))));
    Ok(format!("{}: {}", record.vertex_count(), edges.join(" ")))
}

#[test]
fn cells_are_split_by_one_set_of_rules() {
    let cases = [
        ("a, \"b, c\"\n\"b, c\", d\n", "", "3: a~b, c b, c~d"),
        (
            "(0, 0),(0, 1),{'a': 1, 'b': ')'}\n(0, 1),(1, 1),{}\n",
            "",
            "3: (0, 0)~(0, 1) (0, 1)~(1, 1)",
        ),
        ("5\" pipe,a\na,the \"b\na,3\" pipe\n", "", "4: 5\" pipe~a a~the \"b a~3\" pipe"),
        ("a :(,b\nb,c\n", "--format edges", "3: a :(~b b~c"),
        ("a b # x, y\nb c\n", "", "3: a~b b~c"),
        ("1,2 # x\n2,3\n", "", "!comment"),
        ("sep=;\n,a;b\nb;c,d\n", "", "3: ,a~b b~c,d"),
        ("a:b\nb:c\n", "--separator : --format edges", "3: a~b b~c"),
        ("```csv\n,,a,,b\n,,,,\n,,b,,c\n```\n", "", "3: a~b b~c"),
        ("#a,b\nb,c\nc,d\n", "", "!line 1: the line that begins with \"#a\" may be a row"),
        ("a #7\n#7 b\na b\n", "", "!line 2: the line that begins with \"#7\" may be a row"),
        ("#note\n# a,b\n% c,d\na,b\n\"#7\",b\n", "", "3: a~b #7~b"),
        ("a,b\r\n\"x\r\ny\",b\r\n\r\nb,\r\n", "", "!line 5: a vertex is missing"),
        ("a,b\nb,\"c\n", "", "!line 2: a quotation mark is never closed"),
        ("   a  b\n0  1  2\n.. .. ..\n9  2  3\n", "", "!line 3: the dots"),
        ("[('a', 'b c'),\n ('b c', np.int64(3))]", "", "3: a~b c b c~3"),
        ("{1 -> 2, 2 -> 3}", "", "!--format"),
        ("{0: [1], 1: [0]}", "", "!--format"),
    ];
    check(&cases, graph);
}

#[test]
fn only_data_must_be_in_the_stated_encoding() {
    let read =
        |file: &[u8], flags| graph(file, options(flags)).unwrap_or_else(|error| error.to_string());
    assert_eq!(read(b"# caf\xe9\n1 2\n2 3\n3 4\n", ""), "4: 1~2 2~3 3~4");
    assert_eq!(read(b"c caf\xe9\np edge 2 1\ne 1 2\n", ""), "2: 0~1");
    assert_eq!(answers("node-kayles", "nimber", b"c caf\xe9\np edge 1 0\n", "").unwrap(), "1");
    assert!(read(b"c\xe9 b\nc\xfb b\n", "").starts_with("line 1: the text is not UTF-8"));
    assert!(read(b"a b\nb d\xe9\n", "").starts_with("line 2: the text is not UTF-8"));
    assert!(read(b"a b\nb d\xe9\n", "--encoding utf-8").contains("--encoding"));
    assert!(read(b"a b\nb \x81\n", "--encoding shift_jis").contains("not Shift_JIS"));
    assert_eq!(read("\u{feff}a b\nb é".as_bytes(), "--encoding latin1"), "3: a~b b~é");
    assert!(read(b"B\0w\0", "").contains("--encoding utf-16le"));
    assert_eq!(read(b"B\0g\0", "--encoding utf-16le"), "3: 0~1 1~2");
    assert!(FileOptions::new().with_encoding("klingon").is_err());
    assert!(FileOptions::new().with_separator('"').is_err());
}

#[test]
fn a_graph_is_read_where_its_file_settles_it() {
    let cases = [
        ("0 1\n", "", "2: 0~1"),
        ("Edges\nid;To;From;note\n1;b;a;x\nid;To;From;note\n2;c;b;\n", "", "3: a~b b~c"),
        ("1 2\n2 3\nfrom to\n4 5\n", "", "!line 1: the row \"1 2\" stands above a header"),
        ("source target\n", "", "!no edge"),
        ("source target\nNew York Paris\n", "", "!line 2"),
        ("a,b,weight\nx,y,1\ny,z,\n", "", "3: x~y y~z"),
        ("a,b,weight\na,y,1\ny,z,2\n", "", "!--labels"),
        ("year,u,v\n9,1,2\n9,2,3\n", "", "!leaves 3 columns"),
        ("id,u,v\n8,1,2\n9,2,3\n", "--labels both", "3: 1~2 2~3"),
        ("0,1,2\n5,6,0.5\n6,7,2\n", "--labels columns", "3: 5~6 6~7"),
        ("name,0,1\n0,1,2\n1,3,4\n", "", "!--labels both"),
        ("0,1\n1,5\n1,0\n", "", "3: 0~1 1~5 1~0"),
        ("| 7 | 8 |\n|--|--|\n| 1 | 2 |\n", "", "!--labels"),
        ("Title\nu v\na b\nb c\n", "--labels columns", "!title"),
        ("0 1 2.0\n1 2 3.0\n", "", "3: 0~1 1~2"),
        ("0,1,2.0\n1,2,3.0\n", "", "!--labels rows"),
        ("0 1 2.5\n1 2\n", "", "!--format edges"),
        ("0 1\n1 1\n0 0\n", "", "!only 0s and 1s"),
        ("1 2\n01 3\n", "", "!\"01\" and \"1\": it may be one vertex"),
        ("1 2\n1.0 3\n", "--format edges", "4: 1~2 1.0~3"),
        ("1.1 1.10\n1.1 2\n", "", "!may be one vertex"),
        ("ash elm\nelm Ash.\n", "", "!line 2: found \"Ash.\" and \"ash\""),
        ("dé elm\nelm de\u{301}\n", "", "!one vertex"),
        ("5 7\n7 ５.０\n", "", "!other digits"),
        ("a A\nA dé\ndé dû\n", "", "4: a~A A~dé dé~dû"),
        ("a b inf\nb c 1\n", "", "!expected a weight"),
        ("a NA\na b\n", "", "!missing"),
        ("a NA\na b\n", "--format edges", "3: a~NA a~b"),
        ("a - b\nc - d\n", "", "4: a~b c~d"),
        ("1 -> 2\n", "--format edges", "2: 1~2"),
        ("1: 2, 3\n2: 3\n4:\n", "", "4: 1~2 1~3 2~3"),
        ("1: [2, 3]\n4: []\n", "", "4: 1~2 1~3"),
        ("1:2 3\n2:1 3\n", "", "!--format neighbours"),
        ("1:2 3\n4:\n", "--format neighbours", "4: 1~2 1~3"),
        ("vertex neighbours\na b\nb\n", "--format neighbours", "!--labels"),
        ("5 0\n", "", "!--format sized-edges"),
        ("3 2\n1 2\n2 1\n2 3\n3 2\n", "", "!--format sized-edges"),
        ("4 1\n1 2\n2 1\n", "--format sized-edges", "4: 1~2 2~1"),
        ("4 3\n1 2\n", "--format sized-edges", "!line 1: the line declares 3 edges, found 1"),
        ("4 1\n1 9\n", "--format sized-edges", "!line 2: found \"9\""),
        ("99999999999 1\n1 2\n", "--format sized-edges", "!past the limit"),
        ("%%MatrixMarket matrix\n3 3 1\n2 1 0.5\n", "--format sized-edges", "3: 2~1"),
        (",c,b,a\na,0,1,0\nb,0,0,1\nc,0,0,0\n", "", "3: a~b"),
        ("a,b,c\n0,0,2\n0,0,0\n2,0,0\n", "", "3: a~c"),
        ("0,1,2\n0,1,1\n1,0,0\n1,0,0\n", "", "!--labels columns"),
        ("1 2 0\n2 0 3\n0 3 1\n", "", "!loops"),
        ("1 1\n1 0\n", "--format adjacency", "2: 0~0 0~1"),
        ("0 1\n0 0\n", "--format adjacency", "!directed"),
        ("cFILE: x\ncomment\np graph 2 1\ne 1 2\n", "", "2: 0~1"),
        ("cat dog\ncow dog\n", "", "3: cat~dog cow~dog"),
        ("p edge 2 2\ne 1 2\np edge 2 0\n", "", "!line 1: the graph declares 2 edges and lists 1"),
    ];
    check(&cases, graph);
    let large = grundy::graph::Graph::path(36).to_graph6().unwrap();
    assert!(
        large.starts_with('c') && graph(large.as_bytes(), options("")).unwrap().starts_with("36:")
    );
}

#[test]
fn payoffs_are_read_where_their_file_settles_them() {
    let cases = [
        ("array([[1., 2.],\n       [3., 4.]], dtype=float32)", "", "1 2|3 4"),
        ("Matrix([\n[1/2, 2],\n[3, 4]])", "", "1/2 2|3 4"),
        ("{{0, 1}, {2, 3}, {4, 5}}", "", "0 1|2 3|4 5"),
        ("[1, 2\n 3, 4];", "", "1 2|3 4"),
        ("[[1, 2],\n\n [3,, 4]]", "", "!line 3, column 2: found an empty cell"),
        ("     [,1] [,2]\n[1,]    1    2\n[2,]    3    4\n", "", "1 2|3 4 [1,]"),
        ("Payoffs\n5\n3\n", "", "5|3"),
        ("a\n5\n3\n", "--labels columns", "5|3"),
        ("   a\n0  5\n1  3\n", "", "5|3 0"),
        (",a\nx,5\ny,3\n", "", "5|3 x"),
        ("  Payoffs\n1 2\n3 4\n", "", "!--labels"),
        ("Game 1\n1 2\n3 4\n", "", "!--labels"),
        ("Game 1\n1 2\n3 4\n", "--labels columns", "1 2|3 4"),
        ("a b\nx 1 2\ny 3 4\n", "", "1 2|3 4 x"),
        ("up,2,2\ndown,1,3\n", "", "2 2|1 3 up"),
        (",2,3\n4,5,6\n4,1,1\n", "", "!--labels both"),
        (",a,b\nx,,\ny,1,2\n", "", "!line 2"),
        (",a,b\nx,1,2\ny,,\nz,3,4\n", "", "!line 3"),
        (",0,1\n0,5,6\n,0,1\n1,7,8\n", "", "!line 3"),
        (",a,b\nx,1,2\ny,3,4\nTotal,4,6\n", "", "!line 4: the last row sums the others"),
        (",a,b\nx,1,2\ny,3,4\nall in,4,5\n", "", "1 2|3 4|4 5 x"),
        ("a,b,pay\nx,1,5\nx,2,6\ny,1,7\ny,2,8\n", "", "!pivot"),
        ("\"1\",5,2\n\"2\",1,1\n", "", "!--labels rows"),
        ("\"1,1\",5,2\n\"1,2\",1,1\n", "", "!--labels rows"),
        ("2\n1 2\n3 4\n", "", "!--labels columns"),
        ("1 2\n\n3 4\n5 6\n", "", "1 2|3 4|5 6"),
        (" 0  1\n 2 -7\n-4  6\n", "", "!--labels columns"),
        ("*,a,b\nx,1,2\n", "", "1 2 x"),
        ("a,b\n-1,2\n\n-3,4\n5,6\n", "", "-1 2|-3 4|5 6"),
        ("a,b\n1,2\n-3,4\n\n5,6\n7,8\n", "", "!two matrices"),
        (",0,1,2\n", "", "!no table below it"),
        ("3|4", "", "3|4"),
        ("0.125;1.500\n1;2\n", "", "1/8 3/2|1 2"),
        ("1.234,5;1.000\n1;2\n", "", "2469/2 1000|1 2"),
        ("1.500,2.250\n1.000,2.000\n", "", "3/2 9/4|1 2"),
        ("750\t2.500\n1\t2\n", "", "!--decimal"),
        ("\"1,500\",2\n3,4\n", "", "!--decimal"),
        ("\"1,500\",2\n3,4\n", "--decimal point", "1500 2|3 4"),
        ("1,5;2\n2.5;3\n", "", "!line 2: \"1,5\" has a decimal comma, but \"2.5\" a decimal point"),
        ("1,5;2\n2;3\n", "--decimal point", "!line 1, column 1"),
        ("3,3|0,5\n5,0|1,1\n", "--separator |", "!--decimal"),
    ];
    check(&cases, |file, options| {
        let game = MatrixReader::new().with_options(options).read(file, &Budget::new())?;
        let name = &game.names(MatrixPlayer::Row)[0];
        Ok(if name == "1" { game.to_string() } else { format!("{game} {name}") })
    });
}

#[test]
fn a_group_is_read_from_generators_or_a_table() {
    let cases = [
        ("(1,2)\n(3,4)\n", "", "4"),
        ("(1,2)(3,4)\n", "", "2"),
        ("(1,2), (3,4),\n(5,6)\n", "", "8"),
        ("(1,2), (3,4)\n(5,6), (7,8)\n", "", "!one group or several"),
        ("((1,2,3),)", "", "3"),
        ("PermutationGroup([[(1,2),(3,4)]])", "", "2"),
        ("PermutationGroup([(1,2),(3,4)])", "", "4"),
        ("PermutationGroup(['(1,2)(3,4)', '(1,2)'])", "", "4"),
        ("PermutationGroup([\n    (11)(0 1),\n    (0 1 2)])", "", "6"),
        ("Permutation(11)(0, 1)\nPermutation([1, 2, 0], size=12)", "", "6"),
        ("Permutation([[0, 1], [2, 3, 4]])", "", "6"),
        ("(12)(34)", "", "!commas"),
        ("[(012)]", "", "!commas"),
        ("S4\nD4\n", "", "!symmetric"),
        ("Z2 Z2\n", "", "!symmetric"),
        ("1\n", "", "!symmetric"),
        ("[ [ 1 ] ]", "", "1"),
        ("[[0 1]\n [1 0]]", "", "2"),
        ("array([[0., 1.],\n [1., 0.]])", "", "2"),
        ("[0 1 2; 1 2 0; 2 0 1]", "", "3"),
        ("(0,0) (0,1)\n(0,1) (0,0)\n", "", "2"),
        ("Cayley\n*  a b\n +----\na| a b\nb| b a\n", "", "2"),
        ("| * | e | a |\n|---|---|---|\n| e | e | a |\n| a | a | e |\n", "", "2"),
        (",0,1,2\n0,1,2,3\n1,2,3,1\n2,3,1,2\n", "", "3"),
        ("     [,1] [,2]\n[1,]    1    2\n[2,]    2    1\n", "", "2"),
        (",1,0\n1,0.0,1.0\n0,1,0e0\n", "", "2"),
        ("0 1 2\n1 2 0\n", "", "!line 2"),
        ("e:a\na:e\n", "--separator :", "2"),
    ];
    check(&cases, |file, options| {
        Ok(Group::read_with(file, options)?.table(&Budget::new())?.len().to_string())
    });
}

#[test]
fn posets_and_tournaments_are_read_as_nauty_writes_them() {
    assert_eq!("&BW?".parse::<Poset>().unwrap(), Poset::from_pairs(3, [(0, 1), (0, 2)]).unwrap());
    assert!("&AW".parse::<Poset>().unwrap_err().to_string().contains("cycle"));
    for text in ["101", "&BP_", ">>digraph6<<&BP_"] {
        assert_eq!(text.parse::<Tournament>().unwrap().to_string(), "010|001|100");
    }
    assert!(["10", "&BW?", "&AW"].iter().all(|text| text.parse::<Tournament>().is_err()));
    let essential = |file: &str| answers("tournament-game", "essential", file.as_bytes(), "");
    assert_eq!(essential("# three\n010\n111\n000\n101\n").unwrap(), "1 2 3 / 1 / 3 / 1 2 3");
    assert!(
        essential("010\n001\n100\n").unwrap_err().to_string().contains("rows of one tournament")
    );
}

#[test]
fn a_table_counts_against_the_budget() {
    let (file, budget) = ("1 2\n".repeat(100_000), Budget::new().memory(1 << 20));
    let error = MatrixReader::new().read(file.as_bytes(), &budget).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutOfMemory);
}
