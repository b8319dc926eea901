//! DIMACS graphs, from "Clique and Coloring Problems Graph Format" (1993).

use std::fmt::Write;

use crate::structures::graph::{Graph, GraphRecord};
use crate::structures::{Lines, read_exact};
use crate::{Error, Result};

pub(super) fn is_comment(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("c"))
}

/// Whether this can only be the first line of a DIMACS file, comments aside.
pub(super) fn begins(line: &str) -> bool {
    match Vec::from_iter(line.split_whitespace().take(4))[..] {
        ["p" | "P", "edge" | "edges" | "col", _, ..] | ["p" | "P", _, _, _] => true,
        ["e", u, v] => [u, v].iter().all(|end| end.parse::<u64>().is_ok()),
        _ => false,
    }
}

pub(super) fn read(lines: &mut Lines<'_>) -> Result<GraphRecord> {
    let mut record = None;
    while let Some(line) = lines.peek_past(|line| is_comment(line) || super::is_comment(line))? {
        read_line(&line.to_ascii_lowercase(), &mut record).map_err(|error| lines.error(error))?;
        lines.advance();
    }
    record.ok_or_else(|| lines.error("found no line \"p edge N M\""))
}

fn read_line(line: &str, record: &mut Option<GraphRecord>) -> Result<()> {
    let fault = |problem: &str| Err(Error::invalid_input(problem));
    match (&Vec::from_iter(line.split_whitespace().take(6))[..], record.as_mut()) {
        (["p", ..], Some(_)) => return fault("found a second \"p\" line"),
        (["p", "edge" | "edges" | "col" | "clq", vertices, edges], None) => {
            number(edges, "a number of edges")?;
            *record = Some(GraphRecord::on(number(vertices, "a number of vertices")?)?);
        }
        (["p", "cnf", ..], _) => return fault("\"p cnf\" begins a formula, and not a graph"),
        (_, None) => return fault("expected the line \"p edge N M\" before all but comments"),
        (["e", u, v, weight @ ..], Some(record)) if weight.len() <= 1 => {
            if let [weight] = weight {
                record.edge_weights.insert(record.edges.len(), read_weight(weight)?);
            }
            record.push(vertex(u, record)?, vertex(v, record)?)?;
        }
        (["n", v, weight], Some(record)) => {
            record.vertex_weights.insert(vertex(v, record)?, read_weight(weight)?);
        }
        (["d" | "v" | "x", ..], _) => {}
        _ => return fault(&format!("found \"{line:.60}\", expected \"e U V\" or \"n V WEIGHT\"")),
    }
    Ok(())
}

fn unexpected(word: &str, wanted: &str) -> Error {
    Error::invalid_input(format!("found \"{word:.60}\", expected {wanted}"))
}

fn number(word: &str, wanted: &str) -> Result<u64> {
    word.parse().map_err(|_| unexpected(word, wanted))
}

fn read_weight(word: &str) -> Result<num_rational::BigRational> {
    read_exact(word).ok_or_else(|| unexpected(word, "a weight"))
}

fn vertex(word: &str, record: &GraphRecord) -> Result<usize> {
    let count = record.vertex_count;
    let vertex = word.parse::<usize>().ok().filter(|v| (1..=count).contains(v));
    vertex.map(|v| v - 1).ok_or_else(|| unexpected(word, &format!("a vertex from 1 to {count}")))
}

impl Graph {
    /// The text of a DIMACS file, in which vertices are numbered from 1.
    pub fn to_dimacs(&self) -> Result<String> {
        let graph = self.adjacency()?;
        let mut text = format!("p edge {} {}\n", graph.len(), graph.edge_count());
        for (u, v) in graph.edges() {
            let _ = writeln!(text, "e {} {}", u + 1, v + 1);
        }
        Ok(text)
    }
}
