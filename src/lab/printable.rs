//! Users' text, as a picture can show it.

use std::fmt::{self, Display, Write};

/// More than any picture has room for, and within what Graphviz reads as one string.
const MAX_CHARS: usize = 1000;

/// The text, cut short with `…` if it is very long. Line ends stay, tabs become spaces, and the
/// other characters that XML forbids or that have no shape become U+FFFD.
pub(super) fn printable(text: impl Display) -> String {
    let mut clipped = Clipped { text: String::new(), room: MAX_CHARS };
    if write!(clipped, "{text}").is_err() {
        clipped.text.push('…');
    }
    clipped.text
}

struct Clipped {
    text: String,
    room: usize,
}

impl Write for Clipped {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for c in text.chars().filter(|&c| c != '\r') {
            self.room = self.room.checked_sub(1).ok_or(fmt::Error)?;
            self.text.push(match c {
                '\n' => c,
                '\t' => ' ',
                '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
                _ if c.is_control() => char::REPLACEMENT_CHARACTER,
                _ => c,
            });
        }
        Ok(())
    }
}
