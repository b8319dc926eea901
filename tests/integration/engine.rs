//! What the one engine gives all three solvers, on a game that a user might write.

use std::hash::Hash;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use grundy::heap::{Heaps, Nim, Octal};
use grundy::plan::{Forms, Scores};
use grundy::{
    Budget, Convention, ErrorKind, FnGame, Impartial, Minimax, Moves, Partizan, PartizanFnGame,
    PartizanSolver, Parts, Pass, Plan, Player, Result, Ruleset, Side, Solver, Sum, Turn, TurnBased,
    WithPass,
};
use proptest::prelude::*;

use crate::support::{check_against_brute_force, seeded};

/// The free cells, and in the top bit whether Min is to move: as a word, or as bytes on the heap.
trait Cells: Clone + Eq + Hash + std::fmt::Debug + Send + Sync + 'static {
    fn of(word: u64) -> Self;
    fn word(&self) -> u64;
}

impl Cells for u64 {
    fn of(word: u64) -> Self {
        word
    }

    fn word(&self) -> u64 {
        *self
    }
}

impl Cells for Vec<u8> {
    fn of(word: u64) -> Self {
        word.to_le_bytes().into()
    }

    fn word(&self) -> u64 {
        u64::from_le_bytes(self[..].try_into().unwrap())
    }
}

const MIN_MOVES: u64 = 1 << 63;
const FEW: u64 = 1 << 40;

/// Dominoes on a rectangle. Upright ones are Left's, or score twice as much as their first cell says.
struct Dominoes<P> {
    all: Vec<u64>,
    has_turns: bool,
    is_packed: bool,
    /// The rules panic when this reaches 0.
    fuse: AtomicU64,
    /// Set when the fuse is down to `FEW`.
    warning: Arc<AtomicBool>,
    position: PhantomData<P>,
}

impl<P: Cells> Dominoes<P> {
    fn on(rows: u64, columns: u64) -> (Self, P) {
        let cells = 0..rows * columns;
        let across =
            cells.clone().filter(|cell| cell % columns + 1 < columns).map(|cell| 3 << cell);
        let down = cells.skip(columns as usize).map(|cell| 1 << cell | 1 << (cell - columns));
        let (all, fuse) = (across.chain(down).collect(), u64::MAX.into());
        let game = Self {
            all,
            has_turns: false,
            is_packed: false,
            fuse,
            warning: Arc::default(),
            position: PhantomData,
        };
        (game, P::of((1 << (rows * columns)) - 1))
    }

    fn regions(&self, free: u64, out: &mut Parts<P>) {
        let mut regions = Vec::<u64>::new();
        for &domino in self.all.iter().filter(|&domino| domino & !free == 0) {
            let joined = regions.extract_if(.., |it| *it & domino != 0).fold(domino, |a, b| a | b);
            regions.push(joined);
        }
        out.extend(regions.into_iter().map(P::of));
    }
}

impl<P: Cells> Ruleset for Dominoes<P> {
    type Position = P;
    type Move = u64;

    fn moves(&self, at: &P, out: &mut Moves<u64>) -> Result<()> {
        let left = self.fuse.fetch_sub(1, Relaxed);
        assert_ne!(left, 0, "the fuse has burnt");
        self.warning.fetch_or(left == FEW, Relaxed);
        let free = at.word();
        out.extend(self.all.iter().copied().filter(|domino| domino & !free == 0))
    }

    fn play(&self, at: &P, domino: &u64) -> P {
        P::of(at.word() ^ domino ^ if self.has_turns { MIN_MOVES } else { 0 })
    }

    fn id(&self) -> Option<grundy::GameId> {
        Some(grundy::GameId::new("dominoes"))
    }
}

impl<P: Cells> Impartial for Dominoes<P> {
    const CLAIMS_ARE_TESTED: bool = true;

    fn split(&self, at: P, out: &mut Parts<P>) {
        self.regions(at.word(), out);
    }
}

impl<P: Cells> Partizan for Dominoes<P> {
    const CLAIMS_ARE_TESTED: bool = true;

    fn owner(&self, _: &P, domino: &u64) -> Side {
        if domino & domino >> 1 == 0 { Side::Left } else { Side::Right }
    }

    fn split(&self, at: P, out: &mut Parts<P>) {
        self.regions(at.word(), out);
    }

    fn effort(&self, part: &P) -> u64 {
        part.word().count_ones().into()
    }

    fn plan(&self) -> Plan<Self, Forms> {
        if self.is_packed { Plan::packed(|_, at: &P| at.word()).threads() } else { Plan::hashed() }
    }
}

impl<P: Cells> TurnBased for Dominoes<P> {
    const CLAIMS_ARE_TESTED: bool = true;

    fn turn(&self, at: &P) -> Turn {
        match at.word() {
            free if self.all.iter().all(|domino| domino & !free != 0) => Turn::Over(0),
            MIN_MOVES.. => Turn::Min,
            _ => Turn::Max,
        }
    }

    fn reward(&self, at: &P, domino: &u64) -> i64 {
        let mover = if at.word() < MIN_MOVES { Player::Max } else { Player::Min };
        mover.sign()
            * i64::from(domino.trailing_zeros() % 3)
            * (1 + i64::from(domino & domino >> 1 == 0))
    }

    fn plan(&self) -> Plan<Self, Scores> {
        if self.is_packed { Plan::packed(|_, at: &P| at.word()).threads() } else { Plan::hashed() }
    }
}

type Question<P> = fn(Dominoes<P>, &P, Budget) -> Result<String>;

/// A question for each walk of each theory, with a board on which it takes some thousands of positions.
fn questions<P: Cells>() -> [(u64, u64, Question<P>); 5] {
    [
        (4, 5, |game, at, budget| {
            Ok(Solver::new(game).with_budget(budget).with_threads().nimber(at)?.to_string())
        }),
        (3, 7, |game, at, budget| {
            Ok(Solver::new(game).with_budget(budget).with_threads().outcome(at)?.to_string())
        }),
        (4, 5, |game, at, budget| {
            Ok(PartizanSolver::new(game).with_budget(budget).with_threads().value(at)?.to_string())
        }),
        (5, 5, |game, at, budget| {
            Ok(PartizanSolver::new(game)
                .with_budget(budget)
                .with_threads()
                .outcome(at)?
                .to_string())
        }),
        (4, 5, |game, at, budget| {
            let game = Dominoes { has_turns: true, ..game };
            Ok(Minimax::new(game).with_budget(budget).with_threads().value(at)?.to_string())
        }),
    ]
}

#[test]
fn threads_and_packed_keys_keep_every_answer() {
    for (rows, columns, ask) in questions::<u64>() {
        let answer = |is_packed, threads| {
            let (game, board) = Dominoes::on(rows, columns);
            ask(Dominoes { is_packed, ..game }, &board, Budget::new().threads(threads)).unwrap()
        };
        let alone = answer(false, 1);
        assert_eq!([answer(false, 2), answer(true, 1), answer(true, 2)], [alone.as_str(); 3]);
    }
}

fn check_eviction<P: Cells>() {
    // The forms of a partizan value are not in the table, and cannot be dropped.
    let [nimber, outcome, _, winner, score] = questions::<P>();
    for (rows, columns, ask) in [nimber, outcome, winner, score] {
        let answer = |budget: Budget| {
            let (game, board) = Dominoes::<P>::on(rows, columns);
            ask(game, &board, budget)
        };
        let budgets = (0..).map(|halvings| Budget::new().memory((1 << 20) >> halvings));
        let is_tight = |budget: &Budget| answer(budget.clone().threads(1).refills(0)).is_err();
        let (tight, ample) =
            (budgets.into_iter().find(is_tight).unwrap(), answer(Budget::new()).unwrap());
        for threads in [1, 2] {
            assert_eq!(answer(tight.clone().threads(threads)).unwrap(), ample);
        }
    }
}

#[test]
fn a_full_table_evicts_and_keeps_every_answer() {
    check_eviction::<u64>();
}

#[test]
fn positions_that_own_memory_are_evicted_too() {
    check_eviction::<Vec<u8>>();
}

#[test]
fn a_panic_in_the_rules_stops_all_threads_and_reaches_the_caller() {
    // No thread could finish this board.
    for (_, _, ask) in questions::<u64>() {
        let (game, board) = Dominoes::on(7, 9);
        let game = Dominoes { fuse: 5000.into(), ..game };
        let panic =
            catch_unwind(AssertUnwindSafe(|| ask(game, &board, Budget::new()))).unwrap_err();
        assert!(panic.downcast_ref::<String>().unwrap().contains("the fuse has burnt"));
    }
}

/// Stops a question each time that it has listed a third of the positions that it needs.
#[cfg(feature = "checkpoint")]
macro_rules! check_thirds {
    ($solver:ident, $question:ident, $rows:literal, $columns:literal) => {
        let folder = tempfile::tempdir().unwrap();
        let file = grundy::Checkpoint::open(folder.path().join("thirds")).unwrap();
        let (has_turns, board) =
            (stringify!($solver) == "Minimax", Dominoes::<u64>::on($rows, $columns).1);
        let game = || Dominoes::<u64> { has_turns, ..Dominoes::on($rows, $columns).0 };
        let mut unbroken = $solver::new(game());
        let answer = unbroken.$question(&board).unwrap();
        let third = (u64::MAX - unbroken.game().fuse.load(Relaxed)) / 3;
        let run = |_| {
            let game = game();
            let budget = Budget::new().cancel_on(Arc::clone(&game.warning));
            let mut solver = $solver::new(game).with_budget(budget).with_checkpoint(&file).unwrap();
            solver.game().fuse.store(FEW + third, Relaxed);
            solver.$question(&board).ok()
        };
        assert_eq!((run(0), (1..6).find_map(run)), (None, Some(answer)), stringify!($solver));
    };
}

#[cfg(feature = "checkpoint")]
#[test]
fn a_search_that_is_stopped_keeps_all_its_work() {
    check_thirds!(Solver, nimber, 3, 7);
    check_thirds!(PartizanSolver, value, 3, 7);
    check_thirds!(PartizanSolver, outcome, 5, 5);
    check_thirds!(Minimax, value, 3, 7);
}

#[test]
fn a_spent_pass_reaches_the_plan_of_its_game() {
    let mut solver = Solver::new(WithPass::new(Octal::new("0.77").unwrap()));
    let huge = Pass::Spent(Heaps::from([27, 1_000_000_000]));
    assert_eq!(solver.nimber(&huge).unwrap(), 8 ^ 1);
    let winner = solver.winning_move(&huge).unwrap().unwrap();
    assert_eq!(solver.nimber(&solver.game().play(&huge, &winner)).unwrap(), 0);
}

/// Takes 1 token. Even heaps are their own inner game, which knows their nimbers.
struct Countdown;

impl Ruleset for Countdown {
    type Position = u64;
    type Move = ();

    fn moves(&self, &heap: &u64, out: &mut Moves<()>) -> Result<()> {
        out.extend((heap > 0).then_some(()))
    }

    fn play(&self, heap: &u64, (): &()) -> u64 {
        heap - 1
    }
}

impl Impartial for Countdown {
    fn plan(&self) -> Plan<Self> {
        let even = |_: &Octal, &heap: &u64| (heap % 2 == 0).then(|| Heaps::from(heap));
        Plan::via(Octal::new("0.3").unwrap(), even, |_, _| None)
    }
}

#[test]
fn a_route_is_offered_the_parts_that_a_search_meets() {
    let mut solver = Solver::new(Countdown).with_budget(Budget::new().memory(1 << 20));
    assert_eq!(solver.nimber(&1_000_000_000_001).unwrap(), 1);
}

#[test]
fn a_game_with_its_own_ending_has_no_sums() {
    struct Stuck;
    impl Ruleset for Stuck {
        type Position = ();
        type Move = ();
        fn moves(&self, (): &(), _: &mut Moves<()>) -> Result<()> {
            Ok(())
        }
        fn play(&self, (): &(), (): &()) {}
    }
    impl Partizan for Stuck {
        fn owner(&self, (): &(), (): &()) -> Side {
            Side::Left
        }
        fn ending(&self) -> Option<grundy::plan::Ending<Self>> {
            Some(|_, (), _| Side::Left)
        }
    }
    let error = PartizanSolver::new(Sum::new(Stuck, Stuck)).outcome(&((), ())).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_partizan_sum_agrees_with_plain_search(free in 0..4096u64, heap in 0..7u32, amounts: [bool; 6]) {
        let solver = |convention| {
            let take = PartizanFnGame::new(move |&heap: &u32, side: Side| {
                (1..=heap.min(3)).filter(move |taken| amounts[2 * *taken as usize - 2 + side as usize]).map(move |taken| heap - taken)
            });
            PartizanSolver::new(Sum::new(Dominoes::<u64>::on(3, 4).0, take)).with_convention(convention)
        };
        let at = (free, heap);
        for convention in [Convention::Normal, Convention::Misere] {
            prop_assert_eq!(solver(convention).outcome(&at)?, solver(convention).without_plan().outcome(&at)?);
        }
        prop_assert_eq!(solver(Convention::Normal).value(&at)?, solver(Convention::Normal).without_plan().value(&at)?);
    }

    #[test]
    fn a_pass_agrees_with_brute_force(digits in "[0-7]{1,3}", heaps in [0..8u64, 0..5u64]) {
        let game = WithPass::new(Octal::new(&format!("0.{digits}"))?);
        for convention in [Convention::Normal, Convention::Misere] {
            check_against_brute_force(&game, convention, [Pass::Available(heaps.into()), Pass::Spent(heaps.into())]);
        }
    }
}

#[test]
fn nimbers_of_any_size_pass_through_sums() {
    let huge: Heaps = "123456789012345678901234567890".parse().unwrap();
    let countdown = FnGame::new(|n: &u32| n.checked_sub(1));
    let mut solver = Solver::new(Sum::new(Sum::new(Nim, countdown), Nim));
    assert_eq!(solver.nimber(&((huge.clone(), 3), huge.clone())).unwrap(), 1);
    assert_eq!(solver.outcome(&((huge.clone(), 4), huge)).unwrap(), grundy::Outcome::P);
}
