//! The theory of nimbers.
//!
//! The fold takes the mex of the options. The contest asks "is the nimber k?": it is just when no
//! option has the nimber k and no smaller value holds, so one good move refutes it. With k = 0 that is
//! the search for a win. A round seeks an option with one value, and rounds go up from 0.
//!
//! Before those, one round tries k on the easiest options alone. If none has it, the nimber is most likely smaller, and
//! showing that is far cheaper than showing of every option that it lacks a value which is rare.

use super::erased::Erased;
use crate::budget::{Charge, MeteredVec};
use crate::engine::contest::Replies;
use crate::engine::fold::{Fold, fold};
use crate::engine::keys::{Keys, Node};
use crate::engine::laws::{ImpartialLaws, Laws, Scope};
use crate::engine::memory::Memory;
use crate::engine::search::{Search, WholeSearch};
use crate::engine::table::{Fact, WordFact};
use crate::engine::theory::{Algebra, Found, Goal, Next, Split, Stakes, Theory};
use crate::engine::{Context, Engine};
use crate::journal::{AsImpartial, Rules};
use crate::rules::Refuted;
use crate::values::mex;
use crate::{
    Convention, Error, Impartial, Known, Moves, Nimber, Outcome, Parts, Plan, Remoteness, Result,
};

/// A word with this bit stands for the nimber at that place in the list of large ones.
const LARGE: u64 = 1 << 63;

/// The theory of [`Impartial`] games, whose values are nimbers.
#[derive(Debug)]
pub struct Nimbers {
    convention: Convention,
    uses_theorems: bool,
    /// Nimbers that theorems and routes have given, and that do not fit a word.
    large: Vec<Nimber>,
    charge: Charge,
}

impl Nimbers {
    pub(crate) fn of(cx: &Context) -> Self {
        let &Context { convention, uses_theorems, .. } = cx;
        Self { convention, uses_theorems, large: Vec::new(), charge: cx.meter.charge() }
    }

    #[inline]
    pub(crate) fn word(&mut self, nimber: Nimber) -> Result<u64> {
        match nimber.to_u64() {
            Some(word @ ..LARGE) => Ok(word),
            _ => self.list_large(nimber),
        }
    }

    #[cold]
    fn list_large(&mut self, nimber: Nimber) -> Result<u64> {
        let bytes = 4 * size_of::<Nimber>() + nimber.to_biguint().bits() as usize / 8;
        self.charge.add(bytes, "the list of large nimbers")?;
        self.large.push(nimber);
        Ok(LARGE | (self.large.len() as u64 - 1))
    }

    pub(crate) fn nimber(&self, word: u64) -> Nimber {
        if word < LARGE { word.into() } else { self.large[(word - LARGE) as usize].clone() }
    }

    #[cold]
    fn add_large(&mut self, a: u64, b: u64) -> Result<u64> {
        self.word(self.nimber(a) ^ self.nimber(b))
    }

    /// The nimber of a position with no move.
    #[inline]
    fn terminal(&self) -> u64 {
        u64::from(self.convention == Convention::Misere)
    }
}

/// For nimbers, flag k says that the nimber is not k.
impl WordFact {
    #[inline]
    pub fn of_nimber(nimber: u64) -> Result<Self> {
        let too_large =
            || Error::unsupported(format!("a search holds no nimber of over {} bits", Self::FLAGS));
        Self::exactly(nimber).ok_or_else(too_large)
    }

    #[inline]
    pub fn refutes(self, nimber: u64) -> bool {
        self.number().map_or(self.has_flag(nimber), |exact| exact != nimber)
    }
}

impl Algebra for Nimbers {
    type Value = u64;

    #[inline(always)]
    fn add(&mut self, a: u64, b: u64) -> Result<u64> {
        if (a | b) < LARGE { Ok(a ^ b) } else { self.add_large(a, b) }
    }
}

pub(crate) struct Round {
    /// The nimber that an option is sought with.
    sought: u64,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Unopened,
    /// The stake is sought among the easiest options.
    Guessing,
    /// The least value that is not refuted is sought among all.
    Counting,
    /// No option has that value, so it is the nimber.
    Exhausted,
}

impl Stakes for Nimbers {
    type Stake = u64;
    type Verdict = bool;
    type Tag = ();
    type Fact = WordFact;
    type Round = Round;

    const LOOKS_AHEAD: bool = true;

    fn new(cx: &Context) -> Result<Self> {
        Ok(Self::of(cx))
    }

    fn no_stake() -> u64 {
        0
    }

    #[inline(always)]
    fn raise(&mut self, &stake: &u64, &by: &u64) -> Result<u64> {
        self.add(stake, by)
    }

    #[inline]
    fn judge(&mut self, &value: &u64, &stake: &u64) -> Result<bool> {
        Ok(self.add(value, stake)? == 0)
    }

    // A fact has no flag to refute a larger stake with.
    #[inline]
    fn goal(stake: u64) -> Goal<u64> {
        if stake < WordFact::FLAGS { Goal::Verdict(stake) } else { Goal::Value }
    }

    #[inline(always)]
    fn value(&mut self, fact: &WordFact) -> Result<Option<u64>> {
        Ok(fact.number())
    }

    #[inline(always)]
    fn verdict(fact: &WordFact, &stake: &u64) -> Option<bool> {
        fact.has_flag(stake).then_some(false)
    }

    #[inline]
    fn exactly(&mut self, &nimber: &u64) -> Result<WordFact> {
        WordFact::of_nimber(nimber)
    }

    fn fact_of(&mut self, &stake: &u64, &has_it: &bool) -> Result<WordFact> {
        let mut refuted = WordFact::default();
        refuted.set_flag(stake);
        if has_it { WordFact::of_nimber(stake) } else { Ok(refuted) }
    }

    fn record(&mut self, (): (), fact: &WordFact) -> Result<Option<Known>> {
        let refuted = (0..WordFact::FLAGS).filter(|&nimber| fact.has_flag(nimber));
        Ok(fact.says_something().then(|| match fact.number() {
            Some(nimber) => Known::Nimber(nimber.into()),
            None => Known::NimberIsNot(refuted.map(Into::into).collect()),
        }))
    }

    fn recall(&mut self, known: Known) -> Result<Option<((), WordFact)>> {
        let mut fact = WordFact::default();
        match known {
            Known::Nimber(nimber) => {
                fact = nimber.to_u64().and_then(WordFact::exactly).unwrap_or(fact)
            }
            Known::NimberIsNot(refuted) => {
                refuted.iter().filter_map(Nimber::to_u64).for_each(|n| fact.set_flag(n))
            }
            _ => {}
        }
        Ok(fact.says_something().then_some(((), fact)))
    }

    #[inline]
    fn prefers_fold(is_pruned: bool) -> bool {
        !is_pruned
    }

    #[inline(always)]
    fn stake(round: &Round) -> &u64 {
        &round.sought
    }

    #[inline]
    fn count(round: &mut Round, fact: &mut WordFact, has_it: bool) -> bool {
        if has_it {
            fact.set_flag(round.sought);
        }
        has_it
    }

    #[inline]
    fn exhaust(round: &mut Round, _: &mut WordFact) {
        if round.stage == Stage::Counting {
            round.stage = Stage::Exhausted;
        }
    }

    // Four fifths for the stake 1, half for 2, and a fifth for 4.
    #[inline]
    fn replies_to_try(&Round { sought, stage }: &Round, count: usize) -> usize {
        match stage {
            Stage::Guessing => (4 * count).div_ceil(4 + (sought * sought) as usize),
            _ => count,
        }
    }

    #[inline(always)]
    fn note_option(fact: &mut WordFact, &nimber: &u64) {
        fact.set_flag(nimber);
    }

    #[inline]
    fn is_round_moot(&Round { sought, .. }: &Round, fact: &mut WordFact, open: usize) -> bool {
        // Each value below the nimber needs an option of its own.
        let unrefuted = !fact.flags() & ((1 << sought) - 1);
        if unrefuted.count_ones() as usize > open {
            fact.set_flag(sought);
        }
        fact.refutes(sought)
    }

    #[inline]
    fn next(round: &mut Round, fact: &mut WordFact, goal: &Goal<u64>) -> Result<Next> {
        let least = u64::from(fact.flags().trailing_ones());
        if round.stage == Stage::Exhausted {
            fact.merge(&WordFact::of_nimber(round.sought)?);
            return Ok(Next::Stop);
        }
        *round = match (goal, round.stage) {
            (&Goal::Verdict(stake), Stage::Unopened) if stake > least => {
                Round { sought: stake, stage: Stage::Guessing }
            }
            _ => Round { sought: least, stage: Stage::Counting },
        };
        Ok(if least == WordFact::FLAGS { Next::Fold } else { Next::Round })
    }
}

impl<R: Impartial> Split<R> for Nimbers {
    #[inline(always)]
    fn split(&mut self, game: &R, at: R::Position, out: &mut Parts<R::Position>) -> Result<u64> {
        match out.fill(game, at, self.convention, self.uses_theorems) {
            word @ ..LARGE => Ok(word),
            large => self.list_large(large.into()),
        }
    }
}

impl<R: Impartial> Theory<R> for Nimbers {
    const IS_TESTED: bool = R::CLAIMS_ARE_TESTED;

    fn plan(game: &R) -> Plan<R> {
        game.plan()
    }

    fn last_resort() -> WholeSearch<R, Self> {
        |game, theory, table, task, root| {
            Search::hashed_walk(&Erased::new(game), theory, table, task, root)
        }
    }

    #[inline(always)]
    fn consult(&mut self, game: &R, part: &R::Position) -> Result<Found<u64, WordFact>> {
        let outcome = match self.convention {
            _ if !self.uses_theorems => None,
            Convention::Misere => match game.known_misere_nimber(part) {
                Some(nimber) => return self.word(nimber).map(Found::Value),
                None => game.known_misere_outcome(part),
            },
            Convention::Normal => match game.known_nimber(part) {
                Some(nimber) => return self.word(nimber).map(Found::Value),
                None => game.known_outcome(part),
            },
        };
        let mut fact = WordFact::default();
        match outcome {
            Some(Outcome::P) => return Ok(Found::Value(0)),
            Some(Outcome::N) => fact.set_flag(0),
            None => {}
        }
        Ok(Found::Open(fact))
    }

    #[inline]
    fn endgame(
        &mut self,
        game: &R,
        part: &R::Position,
        goal: &Goal<u64>,
        fact: &WordFact,
    ) -> Option<(WordFact, u64)> {
        const { assert!(Refuted::VALUES as u64 == WordFact::FLAGS) };
        (self.convention == Convention::Normal && !fact.is_exact()).then_some(())?;
        let nimber = if let &Goal::Verdict(stake) = goal { Some(stake as u32) } else { None };
        let Refuted { values, positions } = game.endgame(part, nimber, fact.flags())?;
        if values.count_zeros() == 1 {
            return Some((WordFact::exactly(values.trailing_ones().into())?, positions));
        }
        let mut found = WordFact::default();
        (0..WordFact::FLAGS).filter(|k| values >> k & 1 == 1).for_each(|k| found.set_flag(k));
        Some((found, positions))
    }

    #[inline]
    fn effort(game: &R, part: &R::Position) -> u64 {
        game.effort(part)
    }

    #[inline]
    fn open(
        &mut self,
        game: &R,
        at: &R::Position,
        _: &Goal<u64>,
        fact: &mut WordFact,
        out: Replies<'_, R::Move>,
    ) -> Result<Round> {
        let base = out.moves.len();
        game.moves(at, out.moves)?;
        if out.moves.len() == base {
            *fact = WordFact::of_nimber(self.terminal())?;
        }
        Ok(Round { sought: 0, stage: Stage::Unopened })
    }

    fn fold<K: Keys<R, ()>>(
        &mut self,
        game: &R,
        memory: &mut Memory<'_, '_, R, Self, K>,
        node: &Node<R::Position, K::Packed>,
    ) -> Result<Option<u64>> {
        let meter = memory.meter();
        fold(game, self, memory, meter, node.clone()).map(Some)
    }

    fn remoteness(
        engine: &mut Engine<R>,
        game: &R,
        at: &R::Position,
        cx: &Context,
    ) -> Result<Option<Remoteness>> {
        engine.remoteness(game, at, cx).map(Some)
    }

    fn rules(game: &R) -> impl Rules<R::Position> {
        AsImpartial(game)
    }

    fn laws<'a>(game: &'a R, scope: &'a Scope) -> Result<impl Laws<R::Position> + 'a> {
        ImpartialLaws::new(game, scope)
    }
}

/// The tally has a bit for each nimber below 64 among the options. Larger ones are kept in a list.
impl<R: Impartial> Fold<R> for Nimbers {
    type Tally = u64;
    type Kept = u64;

    #[inline(always)]
    fn list(&mut self, game: &R, at: &R::Position, out: &mut Moves<R::Move>) -> Result<u64> {
        let base = out.len();
        game.moves(at, out)?;
        // With no move, the mex is made to come out as the terminal value.
        Ok(if out.len() == base { self.terminal() } else { 0 })
    }

    #[inline(always)]
    fn count(seen: &mut u64, nimber: u64, large: &mut MeteredVec<u64>) -> Result<()> {
        if nimber >= 64 {
            return large.push(nimber);
        }
        *seen |= 1 << nimber;
        Ok(())
    }

    #[inline]
    fn combine(&mut self, _: &R::Position, seen: u64, large: &mut [u64]) -> Result<u64> {
        Ok(if seen == u64::MAX {
            64 + mex(large.iter().map(|nimber| nimber - 64))
        } else {
            seen.trailing_ones().into()
        })
    }
}
