//! The collections inside a value, read from its `Debug` text.
//!
//! Rust cannot be asked what a value owns, but `Debug` shows a vector in `[..]` and a B-tree in
//! `{..}`. So `Board { rows: [[0, 1], [1, 1]], used: {4} }` has a list of two lists of two numbers
//! each, and a tree of one number. Only the width of the numbers does not show.

use std::fmt::{self, Debug, Write};

/// What a collection takes in its owner: a pointer, a length and a capacity.
pub(super) const HANDLE: usize = 3 * size_of::<usize>();
/// A node of the standard B-tree has room for 11 items, and an inner one for 12 children too.
const NODE_ITEMS: usize = 11;
/// A tree that was filled in order has a leaf for every 7 items, and a parent for every 7 nodes.
const NODE_FILL: usize = 7;

/// What a common allocator takes for a block: a word more, in steps of 16 bytes, and at least 32.
pub(crate) const fn block(bytes: usize) -> usize {
    match bytes {
        0 => 0,
        1..=24 => 32,
        _ => (bytes + 8).next_multiple_of(16),
    }
}

/// How many things of each kind a text shows.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    /// Characters count as numbers.
    pub numbers: usize,
    pub bools: usize,
    /// Names that stand alone, as `Empty` does.
    pub units: usize,
    /// Names with fields, as `Some` has. They may be variants or structs.
    pub wrappers: usize,
    pub collections: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    List,
    Tree,
    Text,
}

struct Collection {
    kind: Kind,
    len: usize,
    /// All items take the room of the widest, which has the most of each count.
    widest: Counts,
    /// The item that is being read, and how many of its brackets are open.
    item: Counts,
    depth: usize,
}

impl Collection {
    fn new(kind: Kind) -> Self {
        Self { kind, len: 0, widest: Counts::default(), item: Counts::default(), depth: 0 }
    }

    fn end_item(&mut self) {
        let (item, widest) = (std::mem::take(&mut self.item), self.widest);
        self.len += usize::from(item.numbers + item.bools + item.units + item.collections > 0);
        self.widest = Counts {
            numbers: widest.numbers.max(item.numbers),
            bools: widest.bools.max(item.bools),
            units: widest.units.max(item.units),
            wrappers: widest.wrappers.max(item.wrappers),
            collections: widest.collections.max(item.collections),
        };
    }

    fn bytes(&self, number_width: usize, wrappers_are_variants: bool) -> usize {
        let Counts { numbers, bools, units, wrappers, collections } = self.widest;
        // Alignment pads the tag of a variant to the width of the numbers beside it.
        let tags = if wrappers_are_variants { units.max(wrappers) } else { units };
        let word = if numbers > 0 { number_width } else { 1 };
        let item = (numbers + tags + bools.div_ceil(word)) * word + collections * HANDLE;
        // A node also holds a pointer to its parent, its place there, and its length.
        let leaf = NODE_ITEMS * item + 12;
        match (self.kind, self.len) {
            (_, 0) => 0,
            (Kind::Text, len) => block(len),
            (Kind::List, len) => block(len * item),
            (Kind::Tree, ..=NODE_ITEMS) => block(leaf),
            (Kind::Tree, len) => {
                let leaves = len.div_ceil(NODE_FILL);
                let inner = block(leaf + (NODE_ITEMS + 1) * size_of::<usize>());
                leaves * block(leaf) + leaves.div_ceil(NODE_FILL - 1) * inner
            }
        }
    }
}

/// What the characters that were last read are part of.
#[derive(Clone, Copy, Default, PartialEq)]
enum Token {
    #[default]
    Nothing,
    Number,
    /// A word in lower case, which is a field's name if a colon follows.
    Bool,
    Name,
    /// A name and a blank, after which `{` opens a struct and not a tree.
    NameAndBlank,
    Quoted(char),
    Escaped(char),
}

/// The collections of a value.
#[derive(Default)]
pub(super) struct Outline {
    pub all: Counts,
    /// The bytes of its strings.
    pub text: usize,
    closed: Vec<Collection>,
    open: Vec<Collection>,
    token: Token,
}

impl Outline {
    pub fn of(value: &dyn Debug) -> Self {
        let mut outline = Self::default();
        // A `Debug` that fails has still shown something.
        write!(outline, "{value:?};").ok();
        outline
    }

    /// The bytes that the collections take from the allocator.
    pub fn bytes(&self, number_width: usize, wrappers_are_variants: bool) -> usize {
        self.closed.iter().map(|it| it.bytes(number_width, wrappers_are_variants)).sum()
    }

    fn count(&mut self, count: fn(&mut Counts) -> &mut usize) {
        *count(&mut self.all) += 1;
        if let Some(collection) = self.open.last_mut() {
            *count(&mut collection.item) += 1;
        }
    }

    fn begin(&mut self, kind: Kind) {
        self.count(|counts| &mut counts.collections);
        self.open.push(Collection::new(kind));
    }

    fn end(&mut self) {
        let Some(mut collection) = self.open.pop() else { return };
        collection.end_item();
        self.closed.push(collection);
    }

    fn read(&mut self, next: char) -> Token {
        let is_in_word = next.is_alphanumeric() || matches!(next, '_' | '.');
        match (self.token, next) {
            (Token::Quoted(quote), '\\') => return Token::Escaped(quote),
            (Token::Quoted(quote), _) if next == quote => {
                if quote == '"' {
                    self.end();
                }
                return Token::Nothing;
            }
            (Token::Quoted(quote) | Token::Escaped(quote), _) => {
                if let ('"', Some(string)) = (quote, self.open.last_mut()) {
                    string.len += next.len_utf8();
                    self.text += next.len_utf8();
                }
                return Token::Quoted(quote);
            }
            (token @ (Token::Number | Token::Bool | Token::Name), _) if is_in_word => return token,
            (Token::Name, ' ') => return Token::NameAndBlank,
            (Token::Name, '(') | (Token::NameAndBlank, '{') => {
                self.count(|counts| &mut counts.wrappers);
                return self.read_mark('(');
            }
            (Token::Name | Token::NameAndBlank, _) => self.count(|counts| &mut counts.units),
            (Token::Number, _) => self.count(|counts| &mut counts.numbers),
            (Token::Bool, ':') | (Token::Nothing, _) => {}
            (Token::Bool, _) => self.count(|counts| &mut counts.bools),
        }
        self.read_mark(next)
    }

    /// Reads a character that is outside any token, or starts one.
    fn read_mark(&mut self, next: char) -> Token {
        match (next, self.open.last_mut()) {
            ('0'..='9', _) => return Token::Number,
            ('a'..='z' | '_', _) => return Token::Bool,
            _ if next.is_alphabetic() => return Token::Name,
            ('"' | '\'', _) => {
                match next {
                    '"' => self.begin(Kind::Text),
                    _ => self.count(|counts| &mut counts.numbers),
                }
                return Token::Quoted(next);
            }
            ('[', _) => self.begin(Kind::List),
            ('{', _) => self.begin(Kind::Tree),
            ('(', Some(inner)) => inner.depth += 1,
            (')' | '}', Some(inner)) if inner.depth > 0 => inner.depth -= 1,
            (']' | '}', _) => self.end(),
            (',', Some(inner)) if inner.depth == 0 => inner.end_item(),
            _ => {}
        }
        Token::Nothing
    }
}

impl Write for Outline {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().for_each(|next| self.token = self.read(next));
        Ok(())
    }
}
