//! Testing the claims of a user's game without being asked.
//!
//! A false theorem, split, symmetry or key gives wrong answers, so each engine runs the tests of
//! `check_laws` on the ends of seeded playouts from the positions that it is asked about. Work is
//! counted in steps of about one option. Each type of game has an allowance for the whole process, so
//! that a sweep over many small solvers pays once, and searches earn more as they go.

use std::any::type_name;
use std::cell::RefCell;
use std::hash::{BuildHasher, Hash, Hasher};
use std::marker::PhantomData;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use foldhash::fast::FixedState;
use hashbrown::{HashMap, HashSet};

use super::fold::fold_plainly;
use super::laws::{Laws, Scope, Stop};
use super::theory::{Found, Goal, Theory};
use super::{Context, Engine, Plan};
use crate::budget::{MeteredMap, Probe, unasked};
use crate::{Citation, Error, ErrorKind, Moves, Result, Ruleset};

/// The steps that a type of game starts with. An engine may take a quarter of what is left, which at
/// first tests a few thousand positions.
const ALLOWANCE: u64 = 400_000;
/// A search earns a step for this many positions, so that tests are about 1% of its work.
const POSITIONS_A_STEP: u64 = 50;
/// What it costs to set the tests up, and the least that they are begun with.
const SETUP_STEPS: u64 = 200;
const LEAST_STEPS: u64 = 500;
/// A guard against rules that are so slow that steps say nothing. Nor does a test take over a tenth
/// of the time that the call has left.
const MOST_TIME: Duration = Duration::from_secs(1);
/// The steps are shared among this many playouts.
const PLAYOUTS: u64 = 8;
/// Of a long playout, between this many moves and twice as many are kept as its end.
const END_MOVES: u64 = 2048;
/// A playout chooses among at most this many moves.
const MOST_MOVES: usize = 1 << 14;

static ALLOWANCES: LazyLock<Mutex<HashMap<&str, u64>>> = LazyLock::new(Mutex::default);

fn allowances() -> MutexGuard<'static, HashMap<&'static str, u64>> {
    ALLOWANCES.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
pub(super) struct SpotCheck {
    /// The type whose allowance it draws on, from its first run.
    game: Option<&'static str>,
    /// The steps that it may still draw, and those that it has earned and not spent.
    share: u64,
    earned: u64,
    searched: u64,
    /// Hashes of the positions that have passed.
    tested: HashSet<u64>,
    refusal: Option<Error>,
}

impl SpotCheck {
    pub fn earn(&mut self, positions: u64) {
        self.searched += positions;
        self.earned += self.searched / POSITIONS_A_STEP;
        self.searched %= POSITIONS_A_STEP;
    }

    /// Fails if a claim is found false, now or earlier. Unless the position `is_searched`, it may be one
    /// that only a theorem can handle.
    pub fn run<R: Ruleset, T: Theory<R>>(
        &mut self,
        game: &R,
        at: &R::Position,
        is_searched: bool,
        cx: &Context,
    ) -> Result<()> {
        if let Some(refusal) = &self.refusal {
            return Err(refusal.clone());
        }
        if self.game.is_none() && cx.spot_checks {
            let name = self.game.insert(type_name::<R>());
            self.share = *allowances().entry(name).or_insert(ALLOWANCE) / 4;
        }
        let steps = self.share + self.earned;
        let Some(name) = self.game.filter(|_| steps >= LEAST_STEPS) else { return Ok(()) };
        if self.tested.contains(&hash(at)) || !is_searched && is_huge(at) {
            return Ok(());
        }
        let time = MOST_TIME.min(cx.meter.time_left() / 10);
        // Plans have steps of their own, as one that fills a large table would leave none for the rest.
        let [plain, planned] = [steps - steps / 3, steps / 3].map(|steps| Probe::new(steps, time));
        let settings = Context { meter: planned.meter.clone(), spot_checks: false, ..cx.clone() };
        let scope =
            Scope { meter: plain.meter.clone(), settings: vec![settings], is_spot_check: true };
        let playouts = Playouts::<R, T> { game, probe: RefCell::new(plain), theory: PhantomData };
        let mut test = || playouts.test(at, steps, &scope, &mut self.tested);
        let mut falsehood = unasked(|| Citation::unrecorded(&mut test)).flatten();
        let mut spent = SETUP_STEPS + scope.meter.steps_taken() + planned.meter.steps_taken();
        if falsehood.is_none() && cx.uses_theorems && !self.tested.contains(&hash(at)) {
            let probe = Probe::new(steps / 8, time);
            let cx = Context { meter: probe.meter.clone(), spot_checks: false, ..cx.clone() };
            let playouts = Playouts::<R, T> { probe: RefCell::new(probe), ..playouts };
            falsehood =
                unasked(|| Citation::unrecorded(|| playouts.test_steps(at, &cx).ok()?)).flatten();
            spent += cx.meter.steps_taken();
        }
        if let Some(falsehood) = falsehood {
            let message = format!("the ruleset makes a false claim: {falsehood}");
            return Err(self.refusal.insert(Error::invalid_input(message)).clone());
        }
        let drawn = spent.min(self.share);
        (self.share, self.earned) = (self.share - drawn, self.earned.saturating_sub(spent - drawn));
        allowances().entry(name).and_modify(|left| *left = left.saturating_sub(drawn));
        Ok(())
    }
}

impl Drop for SpotCheck {
    fn drop(&mut self) {
        if let (Some(name), 1..) = (self.game, self.earned) {
            allowances().entry(name).and_modify(|left| *left = ALLOWANCE.min(*left + self.earned));
        }
    }
}

fn hash(at: &impl Hash) -> u64 {
    FixedState::default().hash_one(at)
}

/// Whether a position holds a number of over 32 bits. Rules may loop up to it before they list a move,
/// and nothing could stop them.
fn is_huge(at: &impl Hash) -> bool {
    struct Widest(u64);
    impl Hasher for Widest {
        // Lists of numbers arrive as bytes, and their width is not known.
        fn write(&mut self, bytes: &[u8]) {
            let is_wide = |word: &[u8]| word[4..].iter().any(|&byte| byte != 0) && word[7] == 0;
            self.0 |= u64::from(
                bytes.len() >= 8 && bytes.len().is_multiple_of(8) && bytes.chunks(8).any(is_wide),
            ) << 32;
        }
        fn write_u64(&mut self, number: u64) {
            self.0 |= number;
        }
        fn write_u128(&mut self, number: u128) {
            self.0 |= u64::try_from(number).unwrap_or(u64::MAX);
        }
        fn write_usize(&mut self, number: usize) {
            self.0 |= number as u64;
        }
        fn write_i64(&mut self, number: i64) {
            self.0 |= number.unsigned_abs();
        }
        fn finish(&self) -> u64 {
            self.0
        }
    }
    let mut widest = Widest(0);
    at.hash(&mut widest);
    widest.0 >> 32 > 0
}

/// A game whose moves come in seeded order, so that a depth-first walk begins with a random playout.
struct Playouts<'a, R, T> {
    game: &'a R,
    probe: RefCell<Probe>,
    theory: PhantomData<T>,
}

impl<R: Ruleset, T: Theory<R>> Playouts<'_, R, T> {
    /// Tests positions from the ends of games upwards, and describes the first that breaks a law.
    fn test(
        &self,
        at: &R::Position,
        steps: u64,
        scope: &Scope,
        tested: &mut HashSet<u64>,
    ) -> Option<String> {
        let (meter, mut falsehood) = (&scope.meter, None);
        let (mut laws, mut seen) = (T::laws(self.game, scope).ok()?, MeteredMap::new(meter));
        let start = self.near_end(at).ok()?;
        for _ in 0..PLAYOUTS {
            let mut last_step = None;
            let result = fold_plainly(self, &start, &mut seen, meter, |at, _: &mut [()]| {
                if meter.steps_taken()
                    > *last_step.get_or_insert(meter.steps_taken() + steps / PLAYOUTS)
                {
                    return Err(Error::new(ErrorKind::Cancelled, "it is time for another playout"));
                }
                match if tested.contains(&hash(at)) { Ok(()) } else { laws.test(at) } {
                    Err(Stop::Broken(_, details)) => Err(falsehood
                        .insert(Error::invalid_input(format!("at {at:?}, {details}")))
                        .clone()),
                    Err(Stop::Failed(error)) => Err(error),
                    Ok(()) | Err(Stop::Faulty(..)) => {
                        tested.insert(hash(at));
                        Ok(())
                    }
                }
            });
            if result.is_ok() || falsehood.is_some() || meter.check().is_err() {
                break;
            }
        }
        falsehood.map(|error| error.to_string())
    }

    /// A position of a playout that is at most a few thousand moves from its end.
    fn near_end(&self, start: &R::Position) -> Result<R::Position> {
        let (mut at, mut marks) = (start.clone(), [start.clone(), start.clone()]);
        for count in 1.. {
            let Some(next) = self.random_option(&at)? else { break };
            at = next;
            if count % END_MOVES == 0 {
                marks.swap(0, 1);
                marks[1] = at.clone();
            }
        }
        let [earlier, _] = marks;
        Ok(earlier)
    }

    fn random_option(&self, at: &R::Position) -> Result<Option<R::Position>> {
        let moves = self.some_moves(at)?;
        let choice = self.probe.borrow_mut().below(moves.len() as u64) as usize;
        Ok(moves.as_slice().get(choice).map(|mv| self.game.play(at, mv)))
    }

    fn some_moves(&self, at: &R::Position) -> Result<Moves<R::Move>> {
        let meter = &self.probe.borrow().meter;
        let mut moves = Moves::up_to(MOST_MOVES, meter);
        let listed = T::playable(self.game, at, &mut moves);
        meter.tick((1 + moves.len() / 8 + self.game.heap_bytes(at) / 64) as u64)?;
        if moves.is_satisfied() { Ok(moves) } else { listed.map(|()| moves) }
    }

    /// Where the end of a game is out of reach, a theorem must still agree with what theorems say of the
    /// options. Tests that along the beginning of a playout.
    fn test_steps(&self, start: &R::Position, cx: &Context) -> Result<Option<String>> {
        let (mut engine, mut theory) =
            (Engine::<R, T>::with_plan(Plan::last_resort(), None, cx), T::new(cx)?);
        let mut next = Some(start.clone());
        for _ in 0..4 * PLAYOUTS {
            let Some(at) = next else { break };
            for stake in [Some(&T::no_stake()), None] {
                let claim =
                    engine.ask(self.game, &mut theory, cx, |it| it.by_theorem(&at, stake))?;
                let (Found::Value(claim), goal) = (claim, Goal::of::<T>(stake)) else { continue };
                let (claim, tag) = (claim.to_fact(stake, &mut theory)?, goal.tag(&mut theory)?);
                let root = (at.clone(), T::Fact::default());
                let found = engine.ask(self.game, &mut theory, cx, |it| it.search(&root, &goal))?;
                if let (Some(claim), Some(found)) =
                    (theory.record(tag, &claim)?, theory.record(tag, &found)?)
                    && claim.contradicts(&found)
                {
                    return Ok(Some(format!(
                        "at {at:?}, its `known_*` methods give {claim}, but by the options they give {found}"
                    )));
                }
            }
            next = self.random_option(&at)?;
        }
        Ok(None)
    }
}

impl<R: Ruleset, T: Theory<R>> Ruleset for Playouts<'_, R, T> {
    type Position = R::Position;
    type Move = R::Move;

    fn moves(&self, at: &R::Position, out: &mut Moves<R::Move>) -> Result<()> {
        let mut moves = self.some_moves(at)?.into_vec();
        self.probe.borrow_mut().shuffle(&mut moves);
        // The test of a position looks at all its options anyway.
        out.extend(moves.into_iter().take(64))
    }

    fn play(&self, at: &R::Position, mv: &R::Move) -> R::Position {
        self.game.play(at, mv)
    }

    fn heap_bytes(&self, at: &R::Position) -> usize {
        self.game.heap_bytes(at)
    }
}
