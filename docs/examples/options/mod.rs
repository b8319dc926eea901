//! What the command lines of `solve` and `sweep` have in common.

use std::ffi::OsStr;
use std::time::Duration;

use lexopt::{Arg, Error, Parser, ValueExt};

/// The next option. What stands before it goes to `words`.
pub fn next<'a>(parser: &'a mut Parser, words: &mut Vec<String>) -> Result<Option<Arg<'a>>, Error> {
    // A position such as "-1 2" begins with a dash, so only two dashes make an option.
    let is_word = |text: &OsStr| text != "-h" && !text.as_encoded_bytes().starts_with(b"--");
    while let Some(word) = parser.raw_args()?.next_if(is_word) {
        words.push(word.string()?);
    }
    parser.next()
}

/// The value of an option that takes seconds.
pub fn seconds(parser: &mut Parser) -> Result<Duration, Error> {
    parser.value()?.parse_with(|text| {
        let time = text.parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
        time.ok_or("expected a number of seconds, 0 or more")
    })
}
