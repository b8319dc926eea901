//! The contest: the walk that asks for the verdict on a position beside a stake.
//!
//! It tries the *replies* of a position in order, and stops at the first that settles the question,
//! so most options are never searched. Of an option in several parts, all but the hardest are valued
//! and added to the stake, and the hardest is contested in turn (Lemoine and Viennot, "Nimbers are
//! inevitable"). One pass over the replies is a *round*. A theory may need several for one goal.
//!
//! For example, to ask whether a position has the nimber 2, where an option falls into a part of
//! nimber 3 and a hard part, is first to ask whether the hard part has the nimber 1.

use std::ops::Range;

use super::STACK;
use super::cycle::check_acyclic;
use super::keys::{Keys, Node};
use super::memory::Memory;
use super::table::{Fact, tagged};
use super::theory::{Found, Goal, Next, Stakes, Theory};
use crate::budget::{Charge, Meter, MeteredVec};
use crate::sort::StableSort;
use crate::{Moves, Parts, Result, Ruleset};

/// With more options than this waiting, and many to each position, the leaner fold takes over.
const CROWDED: usize = 1 << 18;
const MANY_OPTIONS: usize = 64;
/// Looking ahead, options are prefetched, and then looked up, this many at a time.
const BATCH: usize = 4;
/// In a pruned game, a stake that the table refutes within this many options is not stored. Most
/// positions end that way, and to find one again costs little more than a slot would.
const CHEAP: usize = 32;
/// A thread looks this often, in positions, and this deep for what the others have settled under it.
const SYNC_INTERVAL: u64 = 32;
const SYNC_DEPTH: usize = 48;

/// Where a theory puts the moves of a position, and the replies to try.
pub(crate) struct Replies<'a, M> {
    pub moves: &'a mut Moves<M>,
    list: &'a mut MeteredVec<Reply>,
}

impl<M> Replies<'_, M> {
    /// Adds the reply with this number, which for a move is its place among those of the position.
    /// Replies are tried in increasing order of priority, and equal ones as they were added.
    #[inline]
    pub fn push(&mut self, number: usize, priority: u64) -> Result<()> {
        self.list.push(Reply { number, priority, is_deferred: false })
    }
}

#[derive(Clone, Copy)]
struct Reply {
    number: usize,
    priority: u64,
    /// Whether it has been put last once, because another thread was at it.
    is_deferred: bool,
}

/// A stable sort. Most lists are short, and many are in order already.
fn by_priority(replies: &mut [Reply]) {
    if replies.len() > MANY_OPTIONS && !replies.is_sorted_by_key(|reply| reply.priority) {
        return replies.sort_by_key(|reply| reply.priority);
    }
    for next in 1..replies.len() {
        let (reply, mut place) = (replies[next], next);
        while place > 0 && replies[place - 1].priority > reply.priority {
            replies[place] = replies[place - 1];
            place -= 1;
        }
        replies[place] = reply;
    }
}

/// A part of an option. It keeps its own fact, which the table might evict.
struct Part<P, K, F> {
    node: Node<P, K>,
    fact: F,
    effort: u64,
    /// Whether it has been put to the theorems that need a stake.
    is_foreseen: bool,
}

/// An option, as parts from the easiest to the hardest, and the value that it has besides them.
struct Choice<V> {
    parts: Range<usize>,
    sum: V,
}

struct Frame<T: Stakes> {
    /// The position, as an index of `Contest::parts`.
    part: usize,
    goal: Goal<T::Stake>,
    tag: T::Tag,
    round: T::Round,
    /// The replies that are left, as indices of `Contest::replies`.
    untried: Range<usize>,
    bases: Bases,
    /// The count of positions when this one was opened.
    opened: u64,
    /// Whether nothing has been searched since the options were looked up.
    is_fresh: bool,
}

/// Where the items of a frame begin on each stack.
#[derive(Clone, Copy)]
struct Bases {
    moves: usize,
    replies: usize,
    choices: usize,
    parts: usize,
}

/// Where an option stands towards the stake of its round.
enum Status<T: Stakes> {
    Valued(T::Value),
    Decided(T::Verdict),
    /// This part must be searched.
    Open(usize, Goal<T::Stake>),
}

struct Contest<'a, 'm, 't, R: Ruleset, T: Theory<R>, K: Keys<R, T::Tag>> {
    game: &'a R,
    theory: &'a mut T,
    memory: &'a mut Memory<'m, 't, R, T, K>,
    meter: &'a Meter,
    frames: MeteredVec<Frame<T>>,
    moves: Moves<R::Move>,
    replies: MeteredVec<Reply>,
    /// Looking ahead, all options of each frame. Otherwise at most its present one.
    choices: MeteredVec<Choice<T::Value>>,
    parts: MeteredVec<Part<R::Position, K::Packed, T::Fact>>,
    /// What `parts` own.
    owned: Charge,
    pieces: Parts<R::Position>,
}

/// Searches until the goal is met for `root`, of which `fact` is known so far.
pub(super) fn contest<R: Ruleset, T: Theory<R>, K: Keys<R, T::Tag>>(
    game: &R,
    theory: &mut T,
    memory: &mut Memory<'_, '_, R, T, K>,
    root: Node<R::Position, K::Packed>,
    fact: T::Fact,
    goal: Goal<T::Stake>,
) -> Result<T::Fact> {
    let meter = memory.meter();
    let mut contest = Contest {
        game,
        theory,
        memory,
        meter,
        frames: MeteredVec::new(meter, STACK),
        moves: Moves::new(meter),
        replies: MeteredVec::new(meter, STACK),
        choices: MeteredVec::new(meter, STACK),
        parts: MeteredVec::new(meter, STACK),
        owned: meter.charge(),
        pieces: Parts::new(),
    };
    contest.parts.push(Part { node: root, fact, effort: 0, is_foreseen: true })?;
    contest.enter(0, goal)?;
    while !contest.frames.is_empty() {
        contest.step()?;
    }
    Ok(std::mem::take(&mut contest.parts[0].fact))
}

fn top<T: Stakes>(frames: &mut [Frame<T>]) -> &mut Frame<T> {
    frames.last_mut().expect("a step has a frame")
}

impl<R: Ruleset, T: Theory<R>, K: Keys<R, T::Tag>> Contest<'_, '_, '_, R, T, K> {
    /// Works on the next reply of the top position.
    fn step(&mut self) -> Result<()> {
        let frame = top(&mut self.frames);
        let (part, bases, untried) = (frame.part, frame.bases, frame.untried.clone());
        if untried.is_empty() {
            T::exhaust(&mut frame.round, &mut self.parts[part].fact);
            return self.advance();
        }
        let number = self.replies[untried.start].number;
        if !T::LOOKS_AHEAD
            && T::is_refuted(self.game, &frame.round, &self.moves.as_slice()[bases.moves..], number)
        {
            frame.untried.start += 1;
            return Ok(());
        }
        let choice = bases.choices + if T::LOOKS_AHEAD { number } else { 0 };
        let status = if T::LOOKS_AHEAD {
            self.look_up(choice);
            self.status(choice)?
        } else if choice < self.choices.len() {
            self.status(choice)?
        } else if let Some(verdict) = self.meter.tick(1).and_then(|()| self.play(number))? {
            Status::Decided(verdict)
        } else {
            self.order_parts(choice);
            self.look_up(choice);
            self.status(choice)?
        };
        let verdict = match status {
            Status::Valued(value) => {
                T::note_option(&mut self.parts[part].fact, &value);
                self.theory.judge(&value, T::stake(&top(&mut self.frames).round))?
            }
            Status::Decided(verdict) => verdict,
            // The best guess is searched by all threads together, and the rest are shared out.
            Status::Open(child, goal)
                if untried.start > bases.replies
                    && !self.replies[untried.start].is_deferred
                    && self.is_claimed(child, &goal)? =>
            {
                self.replies[untried.start].is_deferred = true;
                self.replies[untried].rotate_left(1);
                self.forget_option(bases);
                return Ok(());
            }
            Status::Open(child, goal) => return self.enter(child, goal),
        };
        self.forget_option(bases);
        let frame = top(&mut self.frames);
        frame.untried.start += 1;
        if T::count(&mut frame.round, &mut self.parts[part].fact, verdict) {
            self.advance()
        } else {
            Ok(())
        }
    }

    #[inline]
    fn is_claimed(&mut self, part: usize, goal: &Goal<T::Stake>) -> Result<bool> {
        let Some(crew) = self.memory.crew() else { return Ok(false) };
        Ok(crew.is_claimed(tagged(self.parts[part].node.hash, goal.tag(self.theory)?)))
    }

    /// Adds the option that a reply leads to, unless theorems give the verdict on it. That spares it
    /// a key, which in some games costs more than all else.
    #[inline(always)]
    fn play(&mut self, reply: usize) -> Result<Option<T::Verdict>> {
        let Self { game, theory, memory, frames, moves, choices, parts, owned, pieces, .. } = self;
        let Frame { part, round, bases, .. } = top(frames);
        let (moves, first) = (&moves.as_slice()[bases.moves..], parts.len());
        let mut sum = theory.follow(game, &parts[*part].node.at, round, moves, reply, pieces)?;
        while let Some(piece) = pieces.pop_above(0) {
            let fact = match theory.consult(game, &piece)? {
                Found::Open(fact) => fact,
                Found::Value(value) => {
                    sum = theory.add(sum, value)?;
                    continue;
                }
            };
            let is_foreseen = !T::LOOKS_AHEAD && (pieces.len(), parts.len()) == (0, first);
            if is_foreseen && (fact.says_something() || T::STAKES_JOIN_KEYS) {
                let stake = theory.raise(T::stake(round), &sum)?;
                let known = T::verdict(&fact, &stake).map(Ok);
                if let Some(verdict) =
                    known.or_else(|| theory.foresee(game, &piece, &stake).transpose())
                {
                    return Ok(Some(T::lower(verdict?, &sum)));
                }
            }
            let node = memory.node(game, piece);
            if let bytes @ 1.. = game.heap_bytes(&node.at) {
                owned.add(bytes, STACK)?;
                memory.meter().tick(bytes as u64 / 1024)?;
            }
            parts.push(Part { node, fact, effort: 0, is_foreseen })?;
        }
        choices.push(Choice { parts: first..parts.len(), sum }).map(|()| None)
    }

    #[inline(always)]
    fn forget_option(&mut self, bases: Bases) {
        if !T::LOOKS_AHEAD {
            self.forget_options(bases);
        }
    }

    #[inline(always)]
    fn forget_options(&mut self, bases: Bases) {
        for part in &self.parts[bases.parts..] {
            self.owned.remove(self.game.heap_bytes(&part.node.at));
        }
        self.parts.truncate(bases.parts);
        self.choices.truncate(bases.choices);
    }

    /// Brings the facts about the parts of an option up to date.
    #[inline(always)]
    fn look_up(&mut self, choice: usize) {
        let mut parts = self.choices[choice].parts.clone();
        // The hardest is more often found beside its stake, and `settle` looks for both at once.
        if T::STAKES_JOIN_KEYS {
            parts.next_back();
        }
        for part in &mut self.parts[parts] {
            self.memory.update(&part.node, T::Tag::default(), &mut part.fact);
        }
    }

    #[inline(always)]
    fn order_parts(&mut self, choice: usize) {
        let parts = &mut self.parts[self.choices[choice].parts.clone()];
        if T::LOOKS_AHEAD || parts.len() > 1 {
            for part in parts.iter_mut().filter(|part| !part.fact.is_exact()) {
                part.effort = T::effort(self.game, &part.node.at);
            }
        }
        if parts.len() > 1 {
            parts.stable_sort_by_key(|part| part.effort);
        }
    }

    #[inline(always)]
    fn status(&mut self, choice: usize) -> Result<Status<T>> {
        let choice = &mut self.choices[choice];
        let (mut sum, mut easiest, mut hardest) = (choice.sum.clone(), None, None);
        for index in choice.parts.clone() {
            match self.theory.value(&self.parts[index].fact)? {
                Some(value) => sum = self.theory.add(sum, value)?,
                None => (easiest, hardest) = (easiest.or(Some(index)), Some(index)),
            }
        }
        let Some(index) = easiest else { return Ok(Status::Valued(sum)) };
        if easiest != hardest {
            return Ok(Status::Open(index, Goal::Value));
        }
        let stake = self.theory.raise(T::stake(&top(&mut self.frames).round), &sum)?;
        // A sum of forms is a look-up, which need not be made again when the part has been searched.
        if !T::LOOKS_AHEAD && choice.parts.len() > 1 {
            *choice = Choice { parts: index..index + 1, sum: sum.clone() };
        }
        Ok(match T::verdict(&self.parts[index].fact, &stake) {
            Some(verdict) => Status::Decided(T::lower(verdict, &sum)),
            None => Status::Open(index, T::goal(stake)),
        })
    }

    /// Puts a part on the stack with its replies, unless the goal can be met another way.
    fn enter(&mut self, part: usize, goal: Goal<T::Stake>) -> Result<()> {
        let (tag, is_root) = (goal.tag(self.theory)?, self.frames.is_empty());
        let Part { node, fact, is_foreseen, .. } = &mut self.parts[part];
        if let (Goal::Verdict(stake), false) = (&goal, *is_foreseen)
            && let Some(verdict) = self.theory.foresee(self.game, &node.at, stake)?
        {
            fact.merge(&self.theory.fact_of(stake, &verdict)?);
            return Ok(());
        }
        if self.memory.settle(self.game, self.theory, node, &goal, tag, fact, is_root)? {
            return Ok(());
        }
        let is_crowded = self.choices.len() > CROWDED.max(MANY_OPTIONS * self.frames.len());
        let wants_value = matches!(goal, Goal::Value);
        if (is_crowded || wants_value && T::prefers_fold(self.memory.is_pruned()))
            && self.fold(part)?
        {
            return Ok(());
        }
        let parts = &self.parts;
        let is_next = |frame: &Frame<T>| {
            let (earlier, next) = (&parts[frame.part].node, &parts[part].node);
            frame.tag == tag
                && K::are_equal(earlier, next)
                && (T::KEYS_KEEP_TREES || earlier.at == next.at)
        };
        check_acyclic(&self.frames, is_next, |frame| &parts[frame.part].node)?;

        let (moves, replies) = (self.moves.len(), self.replies.len());
        let bases = Bases { moves, replies, choices: self.choices.len(), parts: self.parts.len() };
        let Part { node, fact, .. } = &mut self.parts[part];
        let out = Replies { moves: &mut self.moves, list: &mut self.replies };
        let round = self.theory.open(self.game, &node.at, &goal, fact, out)?;
        if !T::LOOKS_AHEAD {
            self.meter.tick((1 + self.moves.len() - moves) as u64)?;
            // What the list of moves alone settles is as cheap to find again as to look up.
            if goal.is_met_by::<T>(fact) {
                self.moves.truncate(moves);
                self.replies.truncate(replies);
                return Ok(());
            }
            by_priority(&mut self.replies[replies..]);
        }
        if let Some(crew) = self.memory.crew() {
            crew.claim(tagged(node.hash, tag));
        }
        let (untried, opened) = (replies..self.replies.len(), self.memory.count_position()?);
        self.frames.push(Frame {
            part,
            goal,
            tag,
            round,
            untried,
            bases,
            opened,
            is_fresh: true,
        })?;
        if T::LOOKS_AHEAD {
            self.look_ahead()?;
        }
        if self.memory.crew().is_some() && opened.is_multiple_of(SYNC_INTERVAL) {
            self.catch_up()?;
        }
        Ok(())
    }

    /// Values a part by the fold, if the theory has one.
    fn fold(&mut self, part: usize) -> Result<bool> {
        let Part { node, fact, .. } = &mut self.parts[part];
        let Some(value) = self.theory.fold(self.game, self.memory, node)? else { return Ok(false) };
        *fact = self.theory.exactly(&value)?;
        Ok(true)
    }

    /// Plays and looks up the options of the top position, unless some of them meet its goal first.
    #[inline(always)]
    fn look_ahead(&mut self) -> Result<()> {
        let &mut Frame { part, bases, .. } = top(&mut self.frames);
        let count = self.moves.len() - bases.moves;
        for start in (0..count).step_by(BATCH) {
            let batch = start..count.min(start + BATCH);
            self.meter.tick(BATCH as u64)?;
            for reply in batch.clone() {
                self.play(reply)?;
            }
            for choice in bases.choices + start..bases.choices + batch.end {
                self.look_up(choice);
                if let Status::Valued(value) = self.status(choice)? {
                    T::note_option(&mut self.parts[part].fact, &value);
                }
            }
            if top(&mut self.frames).goal.is_met_by::<T>(&self.parts[part].fact) {
                let is_cheap = batch.end <= CHEAP && !std::mem::needs_drop::<R::Position>();
                return self.leave(!(is_cheap && self.memory.is_pruned()));
            }
        }
        self.moves.truncate(bases.moves);
        (bases.choices..self.choices.len()).for_each(|choice| self.order_parts(choice));
        self.advance()
    }

    /// Begins the next round for the top position, or leaves it once its goal is met.
    fn advance(&mut self) -> Result<()> {
        loop {
            let &mut Frame { part, ref goal, ref mut round, .. } = top(&mut self.frames);
            let fact = &mut self.parts[part].fact;
            if goal.is_met_by::<T>(fact) {
                return self.leave(true);
            }
            match T::next(round, fact, goal)? {
                Next::Round if self.survey()? => return Ok(()),
                Next::Round => {}
                Next::Fold if self.fold(part)? => {}
                Next::Fold | Next::Stop => return self.leave(true),
            }
        }
    }

    /// Looks every option up before any is searched, and makes replies of those that are still open,
    /// the least effort first. Returns `false` if the round is over without them.
    fn survey(&mut self) -> Result<bool> {
        let frame = top(&mut self.frames);
        let (part, bases, is_fresh) =
            (frame.part, frame.bases, std::mem::take(&mut frame.is_fresh));
        let mut without_value = 0;
        self.replies.truncate(bases.replies);
        for choice in bases.choices..self.choices.len() {
            if !is_fresh {
                self.look_up(choice);
            }
            match self.status(choice)? {
                Status::Valued(value) => T::note_option(&mut self.parts[part].fact, &value),
                Status::Decided(_) => without_value += 1,
                Status::Open(..) => {
                    let parts = self.parts[self.choices[choice].parts.clone()].iter();
                    let unsolved = parts.filter(|part| !part.fact.is_exact());
                    let priority = unsolved.fold(0, |sum, part| part.effort.saturating_add(sum));
                    let number = choice - bases.choices;
                    self.replies.push(Reply { number, priority, is_deferred: false })?;
                    without_value += 1;
                }
            }
        }
        let frame = top(&mut self.frames);
        if T::is_round_moot(&frame.round, &mut self.parts[part].fact, without_value) {
            return Ok(false);
        }
        let count = T::replies_to_try(&frame.round, self.replies.len() - bases.replies);
        frame.untried = bases.replies..bases.replies + count;
        by_priority(&mut self.replies[bases.replies..]);
        Ok(true)
    }

    /// Takes the top position off the stack, and stores what was learned of it if it `is_worth` a slot.
    fn leave(&mut self, is_worth: bool) -> Result<()> {
        let Some(Frame { part, tag, round, bases, opened, .. }) = self.frames.pop() else {
            return Ok(());
        };
        if !T::LOOKS_AHEAD
            && let Some(parent) = self.frames.last_mut()
        {
            let (option, at) = (&self.parts[part].node.at, &self.parts[parent.part].node.at);
            let moves = &self.moves.as_slice()[parent.bases.moves..];
            T::hand_up(self.game, (option, &round), (at, &mut parent.round), moves);
        }
        self.forget_options(bases);
        self.moves.truncate(bases.moves);
        self.replies.truncate(bases.replies);
        let Part { node, fact, .. } = &self.parts[part];
        if let Some(crew) = self.memory.crew() {
            crew.release(tagged(node.hash, tag));
        }
        if !is_worth || !fact.says_something() {
            return Ok(());
        }
        self.memory.learn(self.game, self.theory, node.clone(), tag, fact.clone(), opened)
    }

    /// Abandons work that another thread has made needless.
    fn catch_up(&mut self) -> Result<()> {
        for depth in 0..self.frames.len().min(SYNC_DEPTH) {
            let Frame { part, goal, tag, round, .. } = &self.frames[depth];
            let Part { node, fact, .. } = &mut self.parts[*part];
            self.memory.update(node, *tag, fact);
            if goal.is_met_by::<T>(fact) || T::is_round_moot(round, fact, usize::MAX) {
                while self.frames.len() > depth + 1 {
                    self.leave(true)?;
                }
                return self.advance();
            }
        }
        Ok(())
    }
}
