//! The six-bit digits of nauty's formats, in which graphs, posets and tournaments come.

use crate::{Error, Result};

const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];
/// A character is this plus six bits.
pub(crate) const BIAS: u8 = 63;

/// A number of vertices, and the arcs in increasing order.
type Digraph = (usize, Vec<(usize, usize)>);

pub(crate) fn without_header(line: &str) -> &str {
    HEADERS.iter().find_map(|header| line.strip_prefix(header)).unwrap_or(line)
}

pub(crate) fn digits<'a>(text: &'a str, format: &str) -> Result<&'a [u8]> {
    match text.chars().find(|c| !('?'..='~').contains(c)) {
        None => Ok(text.as_bytes()),
        Some(c) => Err(Error::invalid_input(format!(
            "found {c:?} in {format} text, expected characters from '?' to '~'"
        ))),
    }
}

pub(crate) fn read_size<'a>(bytes: &'a [u8], format: &str) -> Result<(u64, &'a [u8])> {
    let place = match bytes {
        [b'~', b'~', ..] => 2..8,
        [b'~', ..] => 1..4,
        _ => 0..1,
    };
    let Some(size) = bytes.get(place.clone()) else {
        return Err(Error::invalid_input(format!("the {format} text is cut off in its size")));
    };
    let count = size.iter().fold(0, |count, byte| count << 6 | u64::from(byte - BIAS));
    Ok((count, &bytes[place.end..]))
}

pub(crate) fn bits(bytes: &[u8]) -> impl Iterator<Item = bool> {
    bytes.iter().flat_map(|byte| (0..6).rev().map(move |bit| (byte - BIAS) >> bit & 1 == 1))
}

/// Reads graph6, or digraph6 after its `&`. It lets `check_size` refuse the number of vertices, gives
/// each edge to `push`, and returns that number.
pub(crate) fn read_matrix(
    text: &str,
    is_directed: bool,
    check_size: impl Fn(u64) -> Result<()>,
    mut push: impl FnMut(usize, usize) -> Result<()>,
) -> Result<usize> {
    let format = if is_directed { "digraph6" } else { "graph6" };
    let (n, body) = read_size(digits(text, format)?, format)?;
    check_size(n)?;
    let cells = if is_directed { n * n } else { (n * n - n) / 2 };
    let (found, wanted) = (body.len() as u64, cells.div_ceil(6));
    if found != wanted {
        let problem = if found < wanted { "is cut off" } else { "is too long" };
        return Err(Error::invalid_input(format!(
            "the {format} text {problem}: {n} vertices need {wanted} characters after the size, \
             found {found}"
        )));
    }
    let (n, mut bits) = (n as usize, bits(body));
    for v in 0..n {
        for u in 0..if is_directed { n } else { v } {
            match bits.next() {
                Some(true) if is_directed => push(v, u)?,
                Some(true) => push(u, v)?,
                _ => {}
            }
        }
    }
    match bits.any(|bit| bit) {
        true => Err(Error::invalid_input(format!("the {format} text is not padded with zeros"))),
        false => Ok(n),
    }
}

/// The digraph on at most `most` vertices, if the text is marked as digraph6.
pub(crate) fn read_digraph(text: &str, most: usize) -> Option<Result<Digraph>> {
    let body = without_header(text).strip_prefix('&')?;
    let check_size = |count| match count > most as u64 {
        true => {
            Err(Error::invalid_input(format!("found {count} vertices, expected at most {most}")))
        }
        false => Ok(()),
    };
    let mut arcs = Vec::new();
    let count = read_matrix(body, true, check_size, |u, v| {
        arcs.push((u, v));
        Ok(())
    });
    Some(count.map(|count| (count, arcs)))
}
