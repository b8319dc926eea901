//! Positions that come from a file.

use std::cell::RefCell;
use std::fmt;
use std::io::BufRead;

use crate::structures::{Graph, GraphStream, undo_increment};
use crate::text::six::without_header;
use crate::text::{FileOptions, Lines, is_spreadsheet_error};
use crate::{Budget, Error, Result};

/// A file, which gives a request its next line as the position. A game whose positions have file
/// formats of their own instead reads as much as it needs, starting at that line.
pub(super) struct Source<'a>(RefCell<State<'a>>);

struct State<'a> {
    lines: Box<Lines<'a>>,
    graphs: GraphStream,
    progress: Progress,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    /// The position is the present line.
    Offered,
    /// A reader has taken the position.
    Taken,
    /// A reader has failed, and has named the line itself.
    Failed,
}

/// What a request can read from its file.
pub(super) trait File: fmt::Debug {
    fn graph(&self, budget: &Budget) -> Result<Graph>;
    /// Lets a family's own reader take the position, and pass its lines.
    fn read_with(&self, read: &mut dyn FnMut(&mut Lines<'_>) -> Result<()>) -> Result<()>;
    /// Whether the position is just the line that was offered, as no reader has taken it.
    #[cfg(feature = "checkpoint")]
    fn is_unread(&self) -> bool;
}

/// A board may begin with `#`, so a comment has a blank or a letter after that.
fn is_comment(line: &str) -> bool {
    let rest = line.strip_prefix(['#', '%']).filter(|_| !is_spreadsheet_error(line));
    rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_whitespace() || c.is_alphabetic()))
}

/// Streams a list of rulesets or positions, one to a line, as texts that a [`Query`](super::Query) takes.
///
/// Blank lines and `# comments` are skipped, and line endings and byte order marks make no
/// difference. Each text stands alone, so a line of incremental sparse6 becomes plain sparse6.
/// An error names its line, and ends the stream.
///
/// ```
/// let list = grundy::catalog::read_list(&b"# Kayles and Dawson's Chess\r\noctal(0.77)\r\noctal(0.137)"[..]);
/// assert_eq!(list.collect::<Result<Vec<_>, _>>()?, ["octal(0.77)", "octal(0.137)"]);
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn read_list<'a>(file: impl BufRead + 'a) -> impl Iterator<Item = Result<String>> + 'a {
    let (mut lines, mut item) = (Some(Lines::new(file, None)), String::new());
    std::iter::from_fn(move || {
        let next = next_item(lines.as_mut()?, &item).transpose()?;
        match &next {
            Ok(next) => item.clone_from(next),
            Err(_) => lines = None,
        }
        Some(next)
    })
}

fn next_item(lines: &mut Lines<'_>, before: &str) -> Result<Option<String>> {
    let is_skipped = |line: &str| is_comment(line) || without_header(line).is_empty();
    let Some(line) = lines.peek_past(is_skipped)?.map(without_header) else { return Ok(None) };
    let item = if line.starts_with(';') { undo_increment(line, before) } else { Ok(line.into()) };
    lines.advance();
    item.map(Some).map_err(|error| lines.error(error))
}

impl<'a> Source<'a> {
    pub fn new(input: impl BufRead + 'a, options: FileOptions) -> Self {
        let (lines, graphs) = (Lines::new(input, Some(options)), GraphStream::default());
        Self(RefCell::new(State { lines, graphs, progress: Progress::Taken }))
    }

    /// Copies the line at which the next position starts, if there is one, and returns its number.
    pub fn offer(&mut self, line: &mut String) -> Result<Option<u64>> {
        let State { lines, graphs, progress } = self.0.get_mut();
        if std::mem::replace(progress, Progress::Offered) == Progress::Offered {
            lines.advance();
        }
        let is_header = |line: &str| without_header(line).is_empty();
        let next =
            lines.peek_past(|line| is_comment(line) || is_header(line) || graphs.skips(line))?;
        Ok(next.map(|next| next.clone_into(line)).map(|()| lines.number()))
    }

    /// Adds the line to an error about the position last offered, if it has one line to itself.
    pub fn place(&mut self, error: Error, line: u64) -> Error {
        let State { lines, progress, .. } = self.0.get_mut();
        match *progress != Progress::Failed && lines.number() == line {
            true => Error::new(error.kind(), format!("line {line}: {error}")),
            false => error,
        }
    }
}

impl File for Source<'_> {
    fn graph(&self, budget: &Budget) -> Result<Graph> {
        let State { lines, graphs, progress } = &mut *self.0.borrow_mut();
        *progress = Progress::Failed;
        let record = graphs.next(lines, budget)?;
        let record = record.ok_or_else(|| lines.error("found no graph"))?;
        *progress = Progress::Taken;
        record.to_graph()
    }

    fn read_with(&self, read: &mut dyn FnMut(&mut Lines<'_>) -> Result<()>) -> Result<()> {
        let State { lines, progress, .. } = &mut *self.0.borrow_mut();
        *progress = Progress::Failed;
        read(lines).inspect(|()| *progress = Progress::Taken)
    }

    #[cfg(feature = "checkpoint")]
    fn is_unread(&self) -> bool {
        self.0.borrow().progress == Progress::Offered
    }
}

impl fmt::Debug for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").finish_non_exhaustive()
    }
}
