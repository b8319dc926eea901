//! What the engine needs to know about a kind of game.
//!
//! A *theory* says what the values of positions are. A contest asks about a position beside a
//! *stake*, and ends in a *verdict*:
//!
//! | Theory | Value | Stake | Verdict | Fact in the table |
//! |---|---|---|---|---|
//! | `Nimbers` | a nimber | a Nim heap k | whether the nimber is k | the nimber, or those refuted |
//! | `Forms` | a partizan form | a form, and who starts | the winner | the form, or the winner |
//! | `Scores` | the score to come | a window of scores | the score, or a bound outside the window | two bounds |
//!
//! Each thread has its own value of a theory's type, which holds whatever its values point into.

use std::hash::Hash;

use super::contest::Replies;
use super::keys::{Keys, Node};
use super::laws::{Laws, Scope};
use super::memory::Memory;
use super::search::{Search, WholeSearch};
use super::table::Fact;
use super::{Context, Engine, Plan};
use crate::budget::Meter;
use crate::journal::{FactList, Rules};
use crate::values::FormList;
use crate::{Known, Moves, Parts, Remoteness, Result, Ruleset};

/// Values that add.
pub(crate) trait Algebra {
    type Value: Clone;

    fn add(&mut self, a: Self::Value, b: Self::Value) -> Result<Self::Value>;
}

/// How the positions of `R` fall into parts whose values add.
pub(crate) trait Split<R: Ruleset>: Algebra {
    /// Adds the parts of a position to `out`, and returns the value that it has besides them.
    fn split(
        &mut self,
        game: &R,
        at: R::Position,
        out: &mut Parts<R::Position>,
    ) -> Result<Self::Value>;
}

/// What a search is to find out about a position.
#[derive(Clone)]
pub(crate) enum Goal<S> {
    Value,
    Verdict(S),
}

/// A value, or else what there is to go on with.
pub(crate) enum Found<V, W> {
    Value(V),
    Open(W),
}

/// What a contest does once a round is over and its goal is not met.
pub(crate) enum Next {
    /// Another round, with the stake that the round now has.
    Round,
    /// It leaves the position to the fold.
    Fold,
    /// Nothing: the fact is as good as it gets.
    Stop,
}

/// The half of a theory that knows no game.
pub(crate) trait Stakes: Algebra + Sized + Send + 'static {
    type Stake: Clone + Send + Sync;
    type Verdict;
    /// What a stake adds to the key of a position. Values are filed under the default.
    type Tag: Copy + Default + Eq + Hash + Send + Sync;
    type Fact: Fact;
    /// The state of one pass over the replies of a position.
    type Round;

    /// Whether a contest plays and looks up all options before it searches any. That pays where
    /// one position is asked about several stakes, and options are cheap to make.
    const LOOKS_AHEAD: bool = false;

    /// Whether a position has an entry in the table for each stake, and theorems may [foresee](Theory::foresee) a verdict.
    const STAKES_JOIN_KEYS: bool = size_of::<Self::Tag>() > 0;

    /// Whether equal keys mean equal game trees, so that a line of play that meets a key twice is a cycle.
    const KEYS_KEEP_TREES: bool = true;

    fn new(cx: &Context) -> Result<Self>;

    /// Calls `work` with a function that makes the theory of one thread of a crew. Facts and tags mean
    /// the same in all of them, and in `self` afterwards.
    fn with_crew(&mut self, cx: &Context, work: &mut dyn FnMut(&Fork<'_, Self>)) -> Result<()> {
        work(&|meter| Self::new(&Context { meter: meter.clone(), ..cx.clone() }));
        Ok(())
    }

    /// A stake of the thread that called the crew in, as this thread holds it.
    fn adopt(&mut self, stake: &Self::Stake) -> Result<Self::Stake> {
        Ok(stake.clone())
    }

    /// The stake of a position that is played by itself.
    fn no_stake() -> Self::Stake;

    /// The stake of one part of a sum, when the other parts have the value `by`.
    fn raise(&mut self, stake: &Self::Stake, by: &Self::Value) -> Result<Self::Stake>;

    /// The verdict on that sum, from the verdict on the part.
    #[inline]
    fn lower(verdict: Self::Verdict, _by: &Self::Value) -> Self::Verdict {
        verdict
    }

    /// The verdict on a position of known value.
    fn judge(&mut self, value: &Self::Value, stake: &Self::Stake) -> Result<Self::Verdict>;

    /// What to search for, to get the verdict beside this stake.
    #[inline]
    fn goal(stake: Self::Stake) -> Goal<Self::Stake> {
        Goal::Verdict(stake)
    }

    /// What to ask first, or after so many `attempts`, on the way to the value of a root.
    fn approach(_: &Self::Fact, _attempts: u32) -> Goal<Self::Stake> {
        Goal::Value
    }

    #[inline]
    fn tag(&mut self, _: &Self::Stake) -> Result<Self::Tag> {
        Ok(Self::Tag::default())
    }

    /// The value, if the fact is exact.
    fn value(&mut self, fact: &Self::Fact) -> Result<Option<Self::Value>>;

    /// The verdict, if a fact that is not exact gives it.
    fn verdict(fact: &Self::Fact, stake: &Self::Stake) -> Option<Self::Verdict>;

    fn exactly(&mut self, value: &Self::Value) -> Result<Self::Fact>;

    fn fact_of(&mut self, stake: &Self::Stake, verdict: &Self::Verdict) -> Result<Self::Fact>;

    /// A fact as a checkpoint stores it, unless it says nothing.
    fn record(&mut self, tag: Self::Tag, fact: &Self::Fact) -> Result<Option<Known>>;

    /// What a fact has room for of a stored record.
    fn recall(&mut self, known: Known) -> Result<Option<(Self::Tag, Self::Fact)>>;

    /// Whether a value is better found by the [fold](Theory::fold) than by contests.
    #[inline]
    fn prefers_fold(_is_pruned: bool) -> bool {
        true
    }

    /// These facts as a batch stores them, and the place of each there.
    fn list_facts(&mut self, facts: &[(Self::Tag, Self::Fact)]) -> Result<(FactList, Vec<u32>)> {
        let mut others = Vec::new();
        for (tag, fact) in facts {
            others.push(self.record(*tag, fact)?.expect("a stored fact says something"));
        }
        Ok((FactList { forms: FormList::default(), others }, Vec::from_iter(0..facts.len() as u32)))
    }

    /// The fact of each partizan form in a batch, if the theory has a use for them.
    fn recall_forms(&mut self, forms: &FormList) -> Result<Vec<Option<Self::Fact>>> {
        Ok(vec![None; forms.len()])
    }

    /// The stake of the option that a round is at.
    fn stake(round: &Self::Round) -> &Self::Stake;

    /// Gives a round the verdict on its present option. Returns whether that ends the round, in which
    /// case the fact says what the round found.
    fn count(round: &mut Self::Round, fact: &mut Self::Fact, verdict: Self::Verdict) -> bool;

    /// Ends a round in which every reply has been tried.
    fn exhaust(round: &mut Self::Round, fact: &mut Self::Fact);

    /// Notes what follows for a position from the value of one option, whatever the stake.
    #[inline]
    fn note_option(_: &mut Self::Fact, _: &Self::Value) {}

    /// How many of the `count` replies of a round are tried, the first in order.
    #[inline]
    fn replies_to_try(_: &Self::Round, count: usize) -> usize {
        count
    }

    /// Whether the fact makes the rest of a round needless, when at most `open` options have no value.
    #[inline]
    fn is_round_moot(_: &Self::Round, _: &mut Self::Fact, _open: usize) -> bool {
        false
    }

    #[inline]
    fn next(_: &mut Self::Round, _: &mut Self::Fact, _: &Goal<Self::Stake>) -> Result<Next> {
        Ok(Next::Stop)
    }
}

/// Makes the theory of one thread.
pub(crate) type Fork<'a, T> = dyn Fn(&Meter) -> Result<T> + Sync + 'a;

impl<S: Clone> Goal<S> {
    /// The goal that gives the verdict beside a stake, or with none the value.
    pub fn of<T: Stakes<Stake = S>>(stake: Option<&S>) -> Self {
        stake.map_or(Self::Value, |stake| T::goal(stake.clone()))
    }

    #[inline]
    pub fn is_met_by<T: Stakes<Stake = S>>(&self, fact: &T::Fact) -> bool {
        fact.is_exact() || matches!(self, Self::Verdict(stake) if T::verdict(fact, stake).is_some())
    }

    #[inline]
    pub fn tag<T: Stakes<Stake = S>>(&self, theory: &mut T) -> Result<T::Tag> {
        match self {
            Self::Value => Ok(T::Tag::default()),
            Self::Verdict(stake) => theory.tag(stake),
        }
    }
}

/// A position with a fact about it.
pub(crate) type Entry<P, T> = (P, <T as Stakes>::Tag, <T as Stakes>::Fact);

/// The half of a theory that reads the rules and theorems of `R`.
pub(crate) trait Theory<R: Ruleset>: Stakes + Split<R> {
    /// Whether the claims of the game need no [spot check](super::spot_check).
    const IS_TESTED: bool;

    fn plan(game: &R) -> Plan<R, Self>;

    /// The search that takes over where the routes of a plan decline, if it names no other.
    fn last_resort() -> WholeSearch<R, Self> {
        Search::hashed_walk
    }

    /// What theorems say of a part.
    fn consult(&mut self, game: &R, part: &R::Position) -> Result<Found<Self::Value, Self::Fact>>;

    /// The verdict, where theorems give it and no fact.
    #[inline]
    fn foresee(
        &mut self,
        _: &R,
        _: &R::Position,
        _: &Self::Stake,
    ) -> Result<Option<Self::Verdict>> {
        Ok(None)
    }

    /// What meets the goal, where the game has a short search of its own, and the positions that it took.
    #[inline]
    fn endgame(
        &mut self,
        _: &R,
        _: &R::Position,
        _: &Goal<Self::Stake>,
        _: &Self::Fact,
    ) -> Option<(Self::Fact, u64)> {
        None
    }

    #[inline]
    fn effort(_: &R, _part: &R::Position) -> u64 {
        0
    }

    /// What a fact says about another position.
    #[inline]
    fn mirror(
        &mut self,
        _: &R,
        _: &R::Position,
        _: Self::Tag,
        _: &Self::Fact,
    ) -> Result<Option<Entry<R::Position, Self>>> {
        Ok(None)
    }

    /// Begins a contest: lists the moves and, unless the theory [looks ahead](Stakes::LOOKS_AHEAD),
    /// the replies to try. If that is enough to meet the goal, it improves the fact.
    fn open(
        &mut self,
        game: &R,
        at: &R::Position,
        goal: &Goal<Self::Stake>,
        fact: &mut Self::Fact,
        out: Replies<'_, R::Move>,
    ) -> Result<Self::Round>;

    /// Whether the replies so far have shown that this one is no better. Like [`hand_up`](Self::hand_up), it is
    /// not asked of a theory that looks ahead.
    #[inline]
    fn is_refuted(_: &R, _: &Self::Round, _moves: &[R::Move], _reply: usize) -> bool {
        false
    }

    /// Tells a round, which has these moves, how the search of its present option has ended. Each comes with its position.
    #[inline]
    fn hand_up(
        _: &R,
        _option: (&R::Position, &Self::Round),
        _parent: (&R::Position, &mut Self::Round),
        _moves: &[R::Move],
    ) {
    }

    /// Makes a reply the present one of its round, and [splits](Split::split) its option.
    #[inline]
    fn follow(
        &mut self,
        game: &R,
        at: &R::Position,
        _: &mut Self::Round,
        moves: &[R::Move],
        reply: usize,
        out: &mut Parts<R::Position>,
    ) -> Result<Self::Value> {
        self.split(game, game.play(at, &moves[reply]), out)
    }

    /// Values a position by the fold, if the theory has one.
    #[inline]
    fn fold<K: Keys<R, Self::Tag>>(
        &mut self,
        _: &R,
        _: &mut Memory<'_, '_, R, Self, K>,
        _: &Node<R::Position, K::Packed>,
    ) -> Result<Option<Self::Value>> {
        Ok(None)
    }

    /// The remoteness, if the theory has that notion.
    fn remoteness(
        _: &mut Engine<R, Self>,
        _: &R,
        _: &R::Position,
        _: &Context,
    ) -> Result<Option<Remoteness>> {
        Ok(None)
    }

    /// Lists the moves that can come up in play.
    fn playable(game: &R, at: &R::Position, out: &mut Moves<R::Move>) -> Result<()> {
        game.moves(at, out)
    }

    /// The bare rules, which a checkpoint compares with its stored work.
    fn rules(game: &R) -> impl Rules<R::Position>;

    /// The test of all that the game claims.
    fn laws<'a>(game: &'a R, scope: &'a Scope) -> Result<impl Laws<R::Position> + 'a>;
}
