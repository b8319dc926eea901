//! A game stays within its budget, whatever its positions and moves own.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::hash::Hash;
use std::panic::catch_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use grundy::catalog::Query;
use grundy::poset::Face;
use grundy::{
    Budget, Convention, ErrorKind, FnGame, GameGraph, Impartial, LoopySolver, Minimax, Moves,
    PartizanFnGame, PartizanSolver, Plan, Ranking, Result, Ruleset, Solver, Sum, Turn, TurnBased,
};

use super::memory::peak_during;

const MEMORY: usize = 2 << 20;

fn budget() -> Budget {
    Budget::new().memory(MEMORY as u64).refills(1).threads(1)
}

#[track_caller]
fn assert_runs_out_near_the_budget<T: Debug>(least: usize, work: impl FnOnce() -> Result<T>) {
    let peak = peak_during(|| assert_eq!(work().unwrap_err().kind(), ErrorKind::OutOfMemory));
    assert!((least..=MEMORY / 4 * 5).contains(&peak), "{peak} bytes were taken");
}

/// The counting allocator does not see the overhead of small blocks, which the estimate includes.
#[track_caller]
fn assert_estimated_within<P: Clone + Eq + Hash + Debug>(percent: usize, at: P) {
    let estimate = FnGame::new(|_: &P| None).heap_bytes(&at);
    let real = peak_during(|| drop(std::hint::black_box(at.clone())));
    assert!((real * 9 / 10..=real * percent / 100).contains(&estimate), "{estimate} for {real}");
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Cell {
    Empty,
    Stone { owner: bool, height: u8 },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Id(u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct State<T> {
    turn: u64,
    name: char,
    held: T,
}

#[test]
fn lists_are_charged_about_what_they_take() {
    let cell = |n| if n % 9 == 0 { Cell::Stone { owner: true, height: 2 } } else { Cell::Empty };
    assert_estimated_within(110, vec![1u8; 16_000]);
    assert_estimated_within(110, vec![usize::MAX; 500]);
    assert_estimated_within(110, vec![true; 500]);
    assert_estimated_within(110, vec![(1usize, 2usize); 500]);
    assert_estimated_within(110, vec![(-1isize, 2isize); 500]);
    assert_estimated_within(110, vec![(1u8, 2u32); 500]);
    assert_estimated_within(110, vec![Id(7); 500]);
    assert_estimated_within(110, vec!['['; 500]);
    // A face is one word, which prints as a set.
    assert_estimated_within(110, vec![Face::new([0, 1, 2]).unwrap(); 500]);
    assert_estimated_within(110, vec![Convention::Normal; 500]);
    assert_estimated_within(110, Vec::from_iter((0..500u32).map(|n| (n % 9 == 0).then_some(n))));
    assert_estimated_within(160, Vec::from_iter((0..500).map(cell)));
    assert_estimated_within(110, "x{\"é\n[".repeat(100));
    assert_estimated_within(130, vec![vec![1u8; 40]; 40]);
    assert_estimated_within(130, vec![String::from("x").repeat(40); 40]);
    assert_estimated_within(110, State { turn: 3, name: '{', held: vec![1u8; 500] });
}

#[test]
fn trees_are_charged_about_what_they_take() {
    fn in_order<T: Ord>(items: impl Iterator<Item = T>) -> BTreeSet<T> {
        let mut set = BTreeSet::new();
        items.for_each(|item| _ = set.insert(item));
        set
    }
    assert_estimated_within(130, in_order(0..300u16));
    assert_estimated_within(220, BTreeSet::from_iter(0..300u16));
    assert_estimated_within(130, in_order(0..300usize));
    assert_estimated_within(130, in_order(0..3u64));
    assert_estimated_within(130, in_order((0..300u16).map(|n| (n as u8, (n / 256) as u8))));
    assert_estimated_within(150, vec![in_order(0..3u32); 50]);
    assert_estimated_within(130, State { turn: 3, name: 'a', held: in_order(0..300u32) });
    assert_estimated_within(220, BTreeMap::from_iter((0..300u32).map(|n| (n, Id(n)))));
    assert_estimated_within(220, BTreeMap::from_iter((0..99u32).map(|n| (n, in_order(0..n % 9)))));
}

/// Each cell that is set may be cleared.
fn cleared(cells: &[u8]) -> impl Iterator<Item = Vec<u8>> + use<> {
    let cells = cells.to_vec();
    let set = Vec::from_iter((0..cells.len()).filter(|&index| cells[index] > 0));
    set.into_iter().map(move |index| [&cells[..index], &[0], &cells[index + 1..]].concat())
}

#[test]
fn closures_with_large_options_stay_within_the_budget_of_every_solver() {
    let (game, start) = (FnGame::new(|cells: &Vec<u8>| cleared(cells)), vec![1; 4000]);
    let solver = || Solver::new(game.clone()).with_budget(budget());
    let least = MEMORY / 2;
    assert_runs_out_near_the_budget(least, || solver().nimber(&start));
    assert_runs_out_near_the_budget(least, || solver().winning_move(&start));
    assert_runs_out_near_the_budget(least, || solver().remoteness(&start));
    assert_runs_out_near_the_budget(least, || solver().genus(&start));
    assert_runs_out_near_the_budget(least, || GameGraph::new(&game, &start, &budget()));
    let mut loopy = LoopySolver::new(game.clone()).with_budget(budget());
    assert_runs_out_near_the_budget(least, || loopy.outcome(&start));
    let mut sum = Solver::new(Sum::new(game.clone(), game.clone())).with_budget(budget());
    assert_runs_out_near_the_budget(least, || sum.remoteness(&(start.clone(), start.clone())));
    let partizan = PartizanFnGame::new(|cells: &Vec<u8>, _| cleared(cells));
    let solver = || PartizanSolver::new(partizan.clone()).with_budget(budget());
    assert_runs_out_near_the_budget(least, || solver().value(&start));
    assert_runs_out_near_the_budget(least, || solver().outcome(&start));
}

#[test]
fn a_table_of_trees_stays_within_the_budget() {
    // The first 20 members may be removed.
    let game = FnGame::new(|set: &BTreeSet<u16>| {
        let without = |gone| BTreeSet::from_iter(set.iter().copied().filter(|&n| n != gone));
        Vec::from_iter(set.range(..20).copied().map(without))
    });
    let start = BTreeSet::from_iter(0..100);
    assert_runs_out_near_the_budget(MEMORY / 3, || GameGraph::new(&game, &start, &budget()));
}

/// A move takes any run of tokens from the top of a pile, and names them all.
struct Runs;

#[derive(Clone, Debug, PartialEq, Eq)]
struct Taken(Vec<usize>);

impl Ruleset for Runs {
    type Position = usize;
    type Move = Taken;

    fn moves(&self, &pile: &usize, out: &mut Moves<Taken>) -> Result<()> {
        out.extend((0..pile).rev().map(|left| Taken(Vec::from_iter(left..pile))))
    }

    fn play(&self, pile: &usize, Taken(tokens): &Taken) -> usize {
        pile - tokens.len()
    }
}

impl Impartial for Runs {
    const CLAIMS_ARE_TESTED: bool = true;
}

impl TurnBased for Runs {
    const CLAIMS_ARE_TESTED: bool = true;

    fn turn(&self, &pile: &usize) -> Turn {
        if pile == 0 { Turn::Over(0) } else { Turn::Max }
    }
}

#[test]
fn moves_that_own_memory_stay_within_the_budget() {
    for pile in [150, 400, 5000] {
        let mut solver = Solver::new(Runs).with_budget(budget());
        assert_runs_out_near_the_budget(MEMORY / 2, || solver.remoteness(&pile));
        let mut solver = Minimax::new(Runs).with_budget(budget());
        assert_runs_out_near_the_budget(MEMORY / 2, || solver.value(&pile));
    }
    assert_eq!(Solver::new(Runs).with_budget(budget()).nimber(&80).unwrap(), 80);
}

#[test]
fn a_list_of_moves_is_stopped_though_a_longer_one_came_before() {
    let (flag, listed_late) = (Arc::new(AtomicBool::new(false)), AtomicUsize::new(0));
    // Position 1 has the long list, and is finished when position 2 is opened.
    let game = FnGame::new(|&at: &u32| {
        flag.fetch_or(at == 2, Relaxed);
        let (count, late) = ([0, 20_000, 10_000, 2][at as usize], &listed_late);
        (1..=count).map(move |index| {
            late.fetch_add(usize::from(at == 2), Relaxed);
            if at == 3 { index } else { 0 }
        })
    });
    let error = GameGraph::new(&game, &3, &budget().cancel_on(Arc::clone(&flag))).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    assert!(listed_late.into_inner() <= 64);
}

#[test]
fn the_catalog_stays_within_the_budget_on_large_graphs() {
    for (ruleset, position, question) in [
        ("slow-coloring", "grid(6,6)", "score"),
        ("arc-kayles", "johnson(13,5)", "nimber"),
        ("graph-chomp", "johnson(13,5)", "remoteness"),
        ("node-kayles", "level-tree(2,3,4,5,6,7)", "misere-outcome"),
    ] {
        let query = Query::new(ruleset, question).with_budget(budget());
        assert_runs_out_near_the_budget(MEMORY / 4, || query.ask(position));
    }
}

#[test]
fn a_graph_that_does_not_fit_is_not_taken_for_an_empty_one() {
    for (ruleset, question) in
        [("vertex-coloring(alice)", "winner(30)"), ("domination(dominator)", "score")]
    {
        let query = Query::new(ruleset, question).with_budget(budget().memory(300_000));
        assert_eq!(query.ask("johnson(14,4)").unwrap_err().kind(), ErrorKind::OutOfMemory);
    }
}

/// Every heap has the one option 0. The rules panic in the third slab of the table.
#[derive(Default)]
struct Fuse {
    has_burnt: AtomicBool,
    listed_after: AtomicUsize,
}

const SLAB: u64 = 1 << 16;

impl Ruleset for &'static Fuse {
    type Position = u64;
    type Move = ();

    fn moves(&self, &heap: &u64, out: &mut Moves<()>) -> Result<()> {
        if heap == 2 * SLAB + SLAB / 2 {
            self.has_burnt.store(true, Relaxed);
            std::panic::resume_unwind(Box::new("the fuse has burnt"));
        }
        if self.has_burnt.load(Relaxed) {
            // The panic needs a moment to reach the table.
            self.listed_after.fetch_add(1, Relaxed);
            std::thread::sleep(Duration::from_millis(1));
        }
        out.extend((heap > 0).then_some(()))
    }

    fn play(&self, _: &u64, (): &()) -> u64 {
        0
    }
}

struct Slabs;

impl<R: Ruleset<Position = u64>> Ranking<R> for Slabs {
    fn size(&self) -> u64 {
        64 * SLAB
    }

    fn rank(&self, _: &R, &heap: &u64) -> Option<u64> {
        Some(heap)
    }

    fn position(&self, _: &R, rank: u64) -> u64 {
        rank
    }

    fn slab_end(&self, start: u64) -> u64 {
        start + SLAB
    }
}

impl Impartial for &'static Fuse {
    const CLAIMS_ARE_TESTED: bool = true;

    fn plan(&self) -> Plan<Self> {
        Plan::ranked(|_, _, _| Some(Slabs))
    }
}

#[test]
fn a_panic_in_the_rules_stops_all_threads_of_a_flat_table() {
    let fuse: &Fuse = Box::leak(Box::default());
    let panic = catch_unwind(|| Solver::new(fuse).nimber(&(64 * SLAB - 1))).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"the fuse has burnt"));
    assert!(fuse.listed_after.load(Relaxed) < 1000);
}
