//! Quotes and brackets, which keep what is inside them in one cell.

/// The separators that a file may have unasked, in order of precedence.
pub(super) const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

/// Follows the quotes and brackets of a text, one character at a time.
#[derive(Clone, Copy, Default)]
pub(super) struct Nesting {
    /// Where it is known, a quote opens only at the start of a cell, as in CSV.
    separator: Option<char>,
    /// Whether the whole text stands in a list, where an apostrophe is a quote.
    is_in_list: bool,
    depth: usize,
    quote: Option<char>,
    /// Whether that quote opened at the start of a cell, so that it may hold line breaks.
    is_cell_quote: bool,
    previous: Option<char>,
    /// The last character that is not a space.
    last_sign: Option<char>,
}

impl Nesting {
    pub fn new(separator: Option<char>) -> Self {
        Self { separator, ..Self::default() }
    }

    /// Passes a character, and says whether it stands outside all quotes and brackets, and is none.
    pub fn pass(&mut self, c: char) -> bool {
        let was_outside = self.is_outside();
        match (self.quote, c) {
            (Some(quote), _) if c == quote => self.quote = None,
            (Some(_), _) => {}
            _ if self.separator == Some(c) => {}
            (_, '"') if self.previous == Some('"') => self.quote = Some(c),
            // An apostrophe is a quote only within brackets, where Python writes one.
            (_, '"' | '\'') if c == '"' || self.depth > 0 || self.is_in_list => {
                let separates = |c| self.separator.map_or(SEPARATORS.contains(&c), |s| c == s);
                self.is_cell_quote = self.depth == 0 && self.last_sign.is_none_or(separates);
                let is_word_start = !self.previous.is_some_and(char::is_alphanumeric)
                    && (self.depth > 0 || self.separator.is_none());
                self.quote = (self.is_cell_quote || is_word_start).then_some(c);
            }
            (_, '(' | '[' | '{') => self.depth += 1,
            (_, ')' | ']' | '}') => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.previous = Some(c);
        self.last_sign = if c == ' ' { self.last_sign } else { Some(c) };
        was_outside && self.is_outside()
    }

    pub fn is_outside(&self) -> bool {
        self.depth == 0 && self.quote.is_none()
    }

    pub fn is_quoted(&self) -> bool {
        self.quote.is_some()
    }

    pub fn is_in_quoted_cell(&self) -> bool {
        self.is_quoted() && self.is_cell_quote
    }

    /// Whether the next character is the first of a cell, spaces aside.
    pub fn is_at_cell_start(&self) -> bool {
        self.is_outside() && (self.last_sign.is_none() || self.last_sign == self.separator)
    }
}

/// The characters that stand outside quotes and brackets, with their places.
pub(super) fn outside(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut nesting = Nesting::default();
    text.char_indices().filter(move |&(_, c)| nesting.pass(c))
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut nesting = Nesting::default();
    text.split(move |c| nesting.pass(c) && c.is_whitespace()).filter(|word| !word.is_empty())
}

/// The pieces of the inside of a list, between the separators outside quotes and further brackets.
pub(super) fn pieces(text: &str, separates: fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut nesting = Nesting { is_in_list: true, ..Nesting::default() };
    text.split(move |c| nesting.pass(c) && separates(c))
}

/// A word without the quotes around it.
pub(super) fn unquoted(word: &str, quote: char) -> Option<&str> {
    word.strip_prefix(quote)?.strip_suffix(quote)
}
