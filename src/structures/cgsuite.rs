//! Reading partizan values from CGSuite's text.

mod scanner;
mod summands;

use std::str::FromStr;

use num_bigint::BigInt;

use self::scanner::Scanner;
use self::summands::{Function, Start};
use crate::text::Text;
use crate::values::{Arena, Id};
use crate::{Budget, Dyadic, Error, PartizanValue, Result};

/// The most brackets that may be open at once.
const MAX_DEPTH: usize = 10_000;

impl PartizanValue {
    /// Reads a value within a budget.
    ///
    /// A short sum can have a huge canonical form, so `parse` allows only 64 MiB and 2²³ steps,
    /// and 1,024 more of both for each byte of text. This method has the limits of its budget alone.
    pub fn try_parse(text: &str, budget: &Budget) -> Result<Self> {
        Self::read(Text::new("value", text), budget)
    }

    pub(crate) fn read(text: Text<'_>, budget: &Budget) -> Result<Self> {
        Self::build(budget, |arena| {
            let group = Group::new(Bracket::None, 0);
            Reader { scanner: Scanner::new(text), arena, group, outer: Vec::new() }.read()
        })
    }
}

impl FromStr for PartizanValue {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Budget::for_parsing(text, |budget| Self::try_parse(text, budget))
    }
}

impl FromStr for Dyadic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut scanner = Scanner::new(Text::new("number", text));
        match scanner.number()? {
            Some(number) if scanner.peek().is_none() => Ok(number),
            _ => Err(scanner.expected("an integer or a fraction, as in -3/8")),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Bracket {
    None,
    Parenthesis,
    Brace,
    /// The parenthesis of a function, with the summands that stand before its name.
    Call(Id, Function),
}

#[derive(PartialEq)]
enum Prefix {
    Minus,
    Switch,
    Copies(BigInt),
}

/// What has been read since a bracket opened.
struct Group {
    bracket: Bracket,
    opened_at: usize,
    /// Lists of Left options that wait for their Right options, each with its run of bars.
    waiting: Vec<(Vec<Id>, usize)>,
    list: Vec<Id>,
    /// The terms so far of the next option.
    sum: Id,
    /// The signs before the next term.
    prefixes: Vec<Prefix>,
}

impl Group {
    fn new(bracket: Bracket, opened_at: usize) -> Self {
        let (waiting, list, prefixes) = Default::default();
        Self { bracket, opened_at, waiting, list, sum: Id::ZERO, prefixes }
    }
}

/// What the reader looks for next.
enum State {
    Term,
    /// A term, or the end of an empty list of options.
    List,
    Operator,
    /// What follows a whole option or an empty list.
    Separator,
    Done(Id),
}

struct Reader<'a, 'b> {
    scanner: Scanner<'a>,
    arena: &'b mut Arena,
    group: Group,
    outer: Vec<Group>,
}

impl Reader<'_, '_> {
    fn read(mut self) -> Result<Id> {
        let mut state = State::List;
        loop {
            state = match state {
                State::List if self.eat_empty_list() => State::Separator,
                State::Term | State::List => self.term()?,
                State::Operator => self.operator(),
                State::Separator => self.separator()?,
                State::Done(id) => return Ok(id),
            };
        }
    }

    /// Whether a list of options is empty, which papers show by a dot.
    fn eat_empty_list(&mut self) -> bool {
        let mut ahead = self.scanner;
        ahead.eat('·');
        let is_empty = ahead.peek().map_or(!self.group.waiting.is_empty(), |c| "|‖}".contains(c));
        if is_empty {
            self.scanner = ahead;
        }
        is_empty
    }

    fn term(&mut self) -> Result<State> {
        let prefix = match self.scanner.summands(self.arena)? {
            Some(Start::Value(id)) => return self.add_term(id),
            Some(Start::Call(lead, function)) => return self.open(Bracket::Call(lead, function)),
            Some(Start::Copies(count)) => Prefix::Copies(count),
            None if self.scanner.eat('{') => return self.open(Bracket::Brace),
            None if self.scanner.eat('(') => return self.open(Bracket::Parenthesis),
            None if self.scanner.eat_switch() => Prefix::Switch,
            None if self.scanner.eat('-') => Prefix::Minus,
            None if self.scanner.eat('+') => return Ok(State::Term),
            None => return Err(self.scanner.expected("a value, as in 1/2, *2, ^ or {1|0}")),
        };
        self.group.prefixes.push(prefix);
        Ok(State::Term)
    }

    fn open(&mut self, bracket: Bracket) -> Result<State> {
        let opened_at = self.scanner.offset() - 1;
        if self.outer.len() == MAX_DEPTH {
            let problem = format!("values may nest at most {MAX_DEPTH} deep");
            return Err(self.scanner.from(opened_at).error(problem));
        }
        self.outer.push(std::mem::replace(&mut self.group, Group::new(bracket, opened_at)));
        Ok(if bracket == Bracket::Brace { State::List } else { State::Term })
    }

    fn add_term(&mut self, mut term: Id) -> Result<State> {
        while let Some(prefix) = self.group.prefixes.pop() {
            term = match prefix {
                Prefix::Minus => self.arena.negative(term)?,
                Prefix::Switch => self.switch(&[term])?,
                Prefix::Copies(count) => self.arena.copies(term, &count)?,
            };
        }
        // Summands with no brackets have taken their own star, so this one follows a bracket.
        if self.scanner.follows_bracket() {
            self.scanner.check_star(true)?;
            if self.scanner.eat('*') {
                term = self.arena.add(term, Id::STAR)?;
            }
        }
        self.group.sum = self.arena.add(self.group.sum, term)?;
        Ok(State::Operator)
    }

    fn switch(&mut self, left: &[Id]) -> Result<Id> {
        let right: Vec<_> =
            left.iter().map(|&id| self.arena.negative(id)).collect::<Result<_>>()?;
        self.arena.game(left, &right)
    }

    fn operator(&mut self) -> State {
        if self.scanner.eat_switch() {
            self.group.prefixes.push(Prefix::Switch);
        } else if self.scanner.eat('-') {
            self.group.prefixes.push(Prefix::Minus);
        } else if !self.scanner.eat('+') {
            self.group.list.push(std::mem::replace(&mut self.group.sum, Id::ZERO));
            return State::Separator;
        }
        State::Term
    }

    fn separator(&mut self) -> Result<State> {
        let follows_switch = |outer: &Group| outer.prefixes.last() == Some(&Prefix::Switch);
        let is_switch = self.outer.last().is_some_and(follows_switch);
        match (self.group.bracket, self.scanner.peek()) {
            (Bracket::None, None) => self.finish(),
            (_, None) => {
                Err(self.scanner.from(self.group.opened_at).error("this bracket is never closed"))
            }
            (Bracket::None | Bracket::Brace, Some('|' | '‖')) => self.bars(),
            (Bracket::None | Bracket::Brace, _) if self.scanner.eat(',') => Ok(State::Term),
            (Bracket::None, _) => Err(self.scanner.expected("+, - or the end of the value")),
            (Bracket::Brace, _) if self.scanner.eat('}') => self.close(),
            (Bracket::Brace, _) => {
                Err(self.scanner.expected("+, -, a comma, a bar or a closing brace"))
            }
            (Bracket::Parenthesis, _) if is_switch && self.scanner.eat(',') => Ok(State::Term),
            _ if self.scanner.eat(')') => self.close(),
            _ => Err(self.scanner.expected("+, - or a closing parenthesis")),
        }
    }

    /// The whole text is one sum, or a game less its outer braces.
    fn finish(&mut self) -> Result<State> {
        self.finish_runs_below(usize::MAX)?;
        match self.group.list[..] {
            [value] => Ok(State::Done(value)),
            _ => {
                Err(self.scanner.from(0).error("these options have no bar between Left and Right"))
            }
        }
    }

    fn bars(&mut self) -> Result<State> {
        let (start, run) = (self.scanner.offset(), self.scanner.bars());
        self.finish_runs_below(run)?;
        if self.group.waiting.last().is_some_and(|&(_, other)| other == run) {
            let problem =
                "two runs of bars have the same length, which is ambiguous: add a bar or braces";
            return Err(self.scanner.from(start).error(problem));
        }
        self.group.waiting.push((std::mem::take(&mut self.group.list), run));
        Ok(State::List)
    }

    fn finish_runs_below(&mut self, run: usize) -> Result<()> {
        while let Some((left, _)) = self.group.waiting.pop_if(|(_, other)| *other < run) {
            self.group.list = vec![self.arena.game(&left, &self.group.list)?];
        }
        Ok(())
    }

    fn close(&mut self) -> Result<State> {
        let has_bars = !self.group.waiting.is_empty();
        self.finish_runs_below(usize::MAX)?;
        let outer = self.outer.pop().expect("a bracket is open");
        let Group { bracket, list, opened_at, .. } = std::mem::replace(&mut self.group, outer);
        let here = self.scanner.since(opened_at);
        let term = match (bracket, &list[..]) {
            (Bracket::Call(lead, function), &[argument]) => {
                let value = function.apply(self.arena, argument)?;
                let wanted = "an integer, which after a star is 0 or more";
                let value = self
                    .scanner
                    .methods(value.ok_or_else(|| here.expected(wanted))?, self.arena)?;
                self.arena.add(lead, value)?
            }
            (_, &[value]) if has_bars || bracket == Bracket::Parenthesis => {
                self.scanner.methods(value, self.arena)?
            }
            _ if self.group.prefixes.pop() == Some(Prefix::Switch) => self.switch(&list)?,
            _ => {
                return Err(
                    here.error("these braces have no bar between the Left and Right options")
                );
            }
        };
        self.add_term(term)
    }
}
