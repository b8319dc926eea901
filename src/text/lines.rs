//! The lines of a text file.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{Choice, FileOptions};
use crate::budget::Charge;
use crate::{Error, Result};

const MAX_LINE_BYTES: usize = 1 << 28;
/// The most bytes of lines that are held at once, as those of a table are.
const MAX_KEPT_BYTES: usize = 1 << 29;

/// Any input as UTF-8.
pub(crate) type Decoded<R> = BufReader<DecodeReaderBytes<R, Vec<u8>>>;

/// Streams the lines that are not blank, trimmed, and knows their numbers.
///
/// Lines end with LF, CRLF or CR. A fence of Markdown counts as a blank line. Lines that are only
/// skipped are kept until the next [`advance`](Lines::advance), so a reader can look ahead to tell
/// a format, and then [`rewind`](Lines::rewind).
pub(crate) struct LinesOf<R: ?Sized> {
    /// `None` for a reader that takes no options, so that no refusal offers one.
    options: Option<FileOptions>,
    bytes: Vec<u8>,
    follows_return: bool,
    /// The lines read since the last `advance`, each with LF after it.
    kept: String,
    /// How many lines came before `kept`.
    passed: u64,
    /// Where the next line starts in `kept`.
    cursor: usize,
    /// The present line in `kept`, untrimmed.
    present: Option<Range<usize>>,
    number: u64,
    input: R,
}

/// Lines of any input. A reference to [`LinesOf`] coerces to it, so readers are compiled once.
pub(crate) type Lines<'a> = LinesOf<dyn BufRead + 'a>;

/// Whole lines of a file, with LF between them.
pub(crate) struct Passage {
    pub text: String,
    pub first_line: u64,
}

impl Passage {
    /// The number of the line that holds a byte of the text.
    pub fn line_at(&self, offset: usize) -> u64 {
        self.first_line + self.text[..offset].matches('\n').count() as u64
    }

    pub fn check_decoded(&self, options: &FileOptions) -> Result<()> {
        self.text
            .find(UNDECODED)
            .map_or(Ok(()), |at| Err(undecoded(self.line_at(at), Some(options))))
    }
}

impl<R: Read> LinesOf<Decoded<R>> {
    pub fn of(input: R, options: Option<FileOptions>) -> Self {
        let encoding = options.as_ref().and_then(|options| options.encoding);
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(encoding)
            .bom_override(true)
            .utf8_passthru(encoding.is_none())
            .strip_bom(true)
            .build(input);
        Self {
            options,
            bytes: Vec::new(),
            follows_return: false,
            kept: String::new(),
            passed: 0,
            cursor: 0,
            present: None,
            number: 0,
            input: BufReader::new(decoder),
        }
    }
}

impl<'a> Lines<'a> {
    pub fn new(input: impl Read + 'a, options: Option<FileOptions>) -> Box<Self> {
        Box::new(LinesOf::of(input, options))
    }

    pub fn options(&self) -> FileOptions {
        self.options.clone().unwrap_or_default()
    }

    /// The first line from here on that is not to be skipped, or `None` at the end. It stays the
    /// present line until it is passed.
    pub fn peek_past(&mut self, is_skipped: impl Fn(&str) -> bool) -> Result<Option<&str>> {
        loop {
            if self.present.is_none() && !self.step()? {
                return Ok(None);
            }
            let range = self.present.clone().unwrap_or_default();
            let line = self.kept[range.clone()].trim();
            if line.is_empty() || is_skipped(line) {
                self.skip();
            } else if line.split_once(UNDECODED).is_some_and(|(head, _)| !may_be_comment(head)) {
                return Err(undecoded(self.number, self.options.as_ref()));
            } else {
                return Ok(Some(self.kept[range].trim()));
            }
        }
    }

    /// Passes the present line, but keeps it for `rewind`.
    pub fn skip(&mut self) {
        self.present = None;
    }

    /// Passes the present line for good, with all before it.
    pub fn advance(&mut self) {
        self.kept.drain(..self.cursor);
        (self.passed, self.cursor, self.present) = (self.number, 0, None);
    }

    /// Goes back to the line after the last `advance`.
    pub fn rewind(&mut self) {
        (self.number, self.cursor, self.present) = (self.passed, 0, None);
    }

    /// Goes back to a line that has been skipped since then, and makes it the present one.
    pub fn rewind_to(&mut self, number: u64) -> Result<()> {
        self.rewind();
        while self.number < number && self.step()? {}
        Ok(())
    }

    /// Whether no line has been passed for good.
    pub fn is_at_start(&self) -> bool {
        self.passed == 0
    }

    /// Takes the present line, if there is one, and all that follow.
    pub fn rest(&mut self, charge: &mut Charge) -> Result<Passage> {
        let start = self.present.as_ref().map_or(self.cursor, |line| line.start);
        let first_line = self.number + u64::from(self.present.is_none());
        while self.step()? {
            let len = self.present.as_ref().map_or(0, Range::len);
            charge.add(len + 1, "the text of a file")?;
        }
        let mut text = std::mem::take(&mut self.kept);
        text.drain(..start);
        (self.passed, self.cursor, self.present) = (self.number, 0, None);
        Ok(Passage { text, first_line })
    }

    /// The number of the line last read, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// An error in the line last read.
    pub fn error(&self, problem: impl Display) -> Error {
        line_error(self.number, problem)
    }

    /// Makes the next line the present one, and says whether there is one.
    fn step(&mut self) -> Result<bool> {
        while self.cursor == self.kept.len() {
            match self.read_bytes() {
                Ok(true) => self.keep_bytes(),
                Ok(false) => return Ok(false),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    let line = self.number + 1;
                    return Err(Error::invalid_input(format!("cannot read line {line}: {error}")));
                }
            }
        }
        let end = self.cursor + self.kept[self.cursor..].find('\n').unwrap_or_default();
        (self.present, self.cursor) = (Some(self.cursor..end), end + 1);
        self.number += 1;
        Ok(true)
    }

    /// Fills `bytes` up to the end of a line, and says whether there was one.
    fn read_bytes(&mut self) -> io::Result<bool> {
        loop {
            let chunk = self.input.fill_buf()?;
            let Some(&first) = chunk.first() else { return Ok(!self.bytes.is_empty()) };
            if std::mem::take(&mut self.follows_return) && first == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = chunk.iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            let (len, ending) = (end.unwrap_or(chunk.len()), end.map(|end| chunk[end]));
            let problem = match self.bytes.len() + len {
                _ if ending == Some(0) => format!(
                    "the file is binary or compressed, or UTF-16 with no byte order mark{}",
                    offer(self.options.as_ref(), "utf-16le")
                ),
                bytes if bytes > MAX_LINE_BYTES => {
                    format!("it is past the limit of {MAX_LINE_BYTES} bytes")
                }
                bytes if bytes + self.kept.len() > MAX_KEPT_BYTES => {
                    format!("one position is read up to {MAX_KEPT_BYTES} bytes")
                }
                _ => String::new(),
            };
            if !problem.is_empty() {
                return Err(io::Error::other(problem));
            }
            self.bytes.extend_from_slice(&chunk[..len]);
            self.input.consume(len + usize::from(end.is_some()));
            if ending.is_some() {
                self.follows_return = ending == Some(b'\r');
                return Ok(true);
            }
        }
    }

    fn keep_bytes(&mut self) {
        let text = String::from_utf8_lossy(&self.bytes);
        // Joined files have a mark at the start of each, and DOS ended a file with control-Z.
        let line = text.trim_matches(['\u{feff}', '\u{1a}']);
        // graph6 that begins with a backtick has 89 characters.
        let is_fence = line.len() < 40 && line.trim_start().starts_with("```");
        self.kept.extend([if is_fence { "" } else { line }, "\n"]);
        self.bytes.clear();
    }
}

/// What stands for bytes that are not text. A comment may hold it, but data may not: two names
/// that differ only there would become one.
pub(super) const UNDECODED: char = char::REPLACEMENT_CHARACTER;

/// Whether what follows this start of a line is a comment in some format: DIMACS has them after `c`.
/// The reader of a format in which it is not will refuse it.
fn may_be_comment(head: &str) -> bool {
    head.starts_with(['#', '%', 'c', 'C']) || head.contains(" # ")
}

pub(super) fn undecoded(line: u64, options: Option<&FileOptions>) -> Error {
    let name = options.and_then(|options| options.encoding).map_or("UTF-8", |known| known.name());
    let offer = offer(options, "windows-1252");
    line_error(line, format_args!("the text is not {name}: it may be in another encoding{offer}"))
}

fn offer(options: Option<&FileOptions>, label: &'static str) -> String {
    let spelt = options.map(|options| options.spell(Choice::Encoding(label)));
    spelt.map_or_else(|| "; save it as UTF-8".into(), |spelt| format!(" (such as {spelt})"))
}

pub(crate) fn line_error(number: u64, problem: impl Display) -> Error {
    Error::invalid_input(format!("line {number}: {problem}"))
}
