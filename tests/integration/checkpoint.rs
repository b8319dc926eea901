//! Checkpoints: resuming, sharing, and files that must be refused.

use std::fmt::Debug;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use grundy::board::{Cram, Grid};
use grundy::catalog::Query;
use grundy::graph::{Graph, NodeKayles};
use grundy::heap::{HeapGame, Heaps, Octal};
use grundy::zeckendorf::{OrderedZeckendorf, TermRow};
use grundy::{
    Budget, Checkpoint, Convention, ErrorKind, FnGame, GameId, Impartial, Known, Moves, Plan,
    Result, Ruleset, Solver,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::{TempDir, tempdir};

fn place() -> (TempDir, PathBuf) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("run.checkpoint");
    (folder, path)
}

fn solver<R: Impartial<Position: Serialize + DeserializeOwned>>(game: R, path: &Path) -> Solver<R> {
    Solver::new(game).with_checkpoint(&Checkpoint::open(path).unwrap()).unwrap()
}

/// Halve one of two heaps or take one token. It fails once it has listed moves `left` times, and
/// where the second heap is not `allowed`. That stops a solver, and proves nothing to a check.
struct Counted {
    left: AtomicU64,
    allowed: Range<u64>,
    plan: fn() -> Plan<Self>,
}

impl Ruleset for Counted {
    type Position = Heaps;
    type Move = Heaps;

    fn moves(&self, at: &Heaps, out: &mut Moves<Heaps>) -> Result<()> {
        let &[a, b] = at.as_words().unwrap() else { panic!("two heaps") };
        let count = || self.left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1));
        if !self.allowed.contains(&b) || count().is_err() {
            return Err(grundy::Error::invalid_input("stopped"));
        }
        let smaller = |n: u64| n.checked_sub(1).into_iter().flat_map(move |less| [less, n / 2]);
        out.extend(smaller(a).map(|a| [a, b].into()).chain(smaller(b).map(|b| [a, b].into())))
    }

    fn play(&self, _: &Heaps, left: &Heaps) -> Heaps {
        left.clone()
    }

    fn id(&self) -> Option<GameId> {
        Some(GameId::new("counted"))
    }
}

impl Impartial for Counted {
    const CLAIMS_ARE_TESTED: bool = true;

    fn plan(&self) -> Plan<Self> {
        (self.plan)()
    }
}

fn key(_: &Counted, at: &Heaps) -> [u64; 2] {
    at.as_words().unwrap().try_into().unwrap()
}

#[test]
fn every_kind_of_plan_gets_there_in_runs_that_are_each_too_short() {
    let check = |plan, expansions| {
        let game = |left: u64| Counted { left: left.into(), allowed: 0..61, plan };
        let ((_folder, path), start) = (place(), Heaps::from([60, 50]));
        let run = |expansions| {
            let mut solver = solver(game(0), &path);
            solver.game().left.store(expansions, Relaxed);
            solver.nimber(&start)
        };
        let expected = Solver::new(game(u64::MAX)).nimber(&start).unwrap();
        assert!(run(expansions).is_err());
        assert_eq!((0..20).find_map(|_| run(expansions).ok()), Some(expected.clone()));
        assert_eq!(run(0).unwrap(), expected);
    };
    check(Plan::hashed, 600);
    check(|| Plan::packed(key), 600);
    check(|| Plan::packed(key).threads(), 2500);
    check(|| Plan::hashed().threads(), 2500);
}

#[test]
fn a_flat_table_goes_on_from_its_last_slab() {
    let game = |allowed| Counted { left: u64::MAX.into(), allowed, plan: Plan::heap_box };
    let ((_folder, path), start) = (place(), Heaps::from([300, 250]));
    let expected = Solver::new(game(0..251)).nimber(&start).unwrap();
    assert!(solver(game(0..200), &path).nimber(&start).is_err());
    for allowed in [150..251, 0..0] {
        assert_eq!(solver(game(allowed), &path).nimber(&start).unwrap(), expected);
    }
}

#[test]
fn a_sequence_goes_on_from_its_last_heap() {
    let (_folder, path) = place();
    // A heap that is left as it was is an error.
    let game = |least: u64| {
        HeapGame::from_fn(move |heap, options| match heap < least {
            true => options.leave([heap]),
            false => (1..heap.div_ceil(2)).for_each(|part| options.leave([part, heap - part])),
        })
    };
    assert_eq!(solver(game(0).named("mine"), &path).sequence(1500).unwrap().len(), 1500);
    let resumed = Vec::from_iter(solver(game(1500).named("mine"), &path).sequence(2000).unwrap());
    assert!(Solver::new(game(0)).sequence(2000).unwrap().eq(resumed));
}

#[test]
fn the_kernel_goes_on_from_a_stored_sequence() {
    let (_folder, path) = place();
    let game = Octal::new("0.6").unwrap();
    for terms in [5000, 12_345, 30_000] {
        let resumed = Vec::from_iter(solver(game.clone(), &path).sequence(terms).unwrap());
        assert!(Solver::new(game.clone()).sequence(terms).unwrap().eq(resumed));
    }
}

/// Whatever an inner game stores must be true of the caller's own game.
fn check_records<R>(game: R, start: &R::Position)
where
    R: Impartial<Position: Serialize + DeserializeOwned + Debug> + Clone,
{
    for convention in [Convention::Normal, Convention::Misere] {
        let (_folder, path) = place();
        let nimber = solver(game.clone(), &path).with_convention(convention).nimber(start).unwrap();
        let solved = Checkpoint::open(&path).unwrap().solved(&game, convention).unwrap();
        assert!(solved.len() > 10, "{start:?} left {solved:?}");
        let mut plain = Solver::new(game.clone()).with_convention(convention).without_plan();
        for (at, known) in &solved {
            assert!(
                !known.contradicts(&Known::Nimber(plain.nimber(at).unwrap())),
                "{at:?}: {known}"
            );
        }
        let mut resumed = solver(game.clone(), &path).with_convention(convention);
        assert_eq!(resumed.nimber(start).unwrap(), nimber);
        assert_eq!(resumed.winning_moves(start).unwrap(), plain.winning_moves(start).unwrap());
    }
}

#[test]
fn inner_games_store_positions_of_the_outer_one() {
    check_records(Cram, &Grid::new(3, 5));
    check_records(Cram, &"#........|........#".parse().unwrap());
    check_records(OrderedZeckendorf::new(), &TermRow::ones(10).unwrap());
    for graph in
        [Graph::grid(3, 5), Graph::grid(3, 9), "generalized-petersen(9,2)".parse().unwrap()]
    {
        check_records(NodeKayles::new(&graph), &graph.vertices());
    }
}

fn take_up_to(most: u32) -> impl Impartial<Position = u32> + Clone {
    FnGame::new(move |&n: &u32| (1..=n.min(most)).map(move |taken| n - taken)).named("take")
}

#[test]
fn results_are_merged_and_imported_unless_they_disagree() {
    let ((_one, ours), (_two, theirs), (_three, wrong)) = (place(), place(), place());
    solver(take_up_to(2), &ours).nimber(&5).unwrap();
    solver(take_up_to(2), &theirs).nimber(&9).unwrap();
    solver(take_up_to(3), &wrong).nimber(&20).unwrap();
    let checkpoint = Checkpoint::open(&ours).unwrap();
    let solved = || checkpoint.solved(&take_up_to(2), Convention::Normal).unwrap();
    checkpoint.merge(&theirs).unwrap();
    checkpoint.merge(&ours).unwrap();
    let expected = Vec::from_iter((0..10).map(|n| (n, Known::Nimber(u64::from(n % 3).into()))));
    assert_eq!(solved(), expected);

    assert!(checkpoint.merge(&wrong).unwrap_err().to_string().contains("contradicts"));
    let import = |at, nimber: u64| {
        checkpoint.import(&take_up_to(2), Convention::Normal, [(at, Known::Nimber(nimber.into()))])
    };
    assert!(import(3, 1).unwrap_err().to_string().contains("contradicts"));
    assert_eq!(solved(), expected);

    // An imported position that is too large to check is believed.
    import(u32::MAX, 0).unwrap();
    let mut solver = Solver::new(take_up_to(2)).with_budget(Budget::new().memory(1 << 20));
    solver = solver.with_checkpoint(&checkpoint).unwrap();
    assert_eq!(solver.nimber(&u32::MAX).unwrap(), 0);
}

#[test]
fn a_bad_file_is_refused_by_name_and_left_untouched() {
    let (folder, path) = place();
    solver(Cram, &path).nimber(&Grid::new(3, 3)).unwrap();
    let good = fs::read(&path).unwrap();
    let changed = |index: usize| {
        let mut bytes = good.clone();
        bytes[index] ^= 1;
        bytes
    };
    let mut cases = vec![
        (Vec::new(), "is empty"),
        (b"1 2 3\n".to_vec(), "is not a checkpoint"),
        (changed(8), "version 3, which is newer"),
        ([&good[..], b"\n"].concat(), "was altered"),
    ];
    cases.extend((1..good.len()).map(|len| (good[..len].to_vec(), "is cut off")));
    cases.extend((20..good.len()).map(|index| (changed(index), "was altered")));
    for (bytes, problem) in cases {
        fs::write(&path, &bytes).unwrap();
        let error = Checkpoint::open(&path).unwrap_err().to_string();
        assert!(error.contains(problem) && error.contains("run.checkpoint"), "{error}");
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }

    fs::write(&path, &good).unwrap();
    let checkpoint = Checkpoint::open(&path).unwrap();
    let by_type = Solver::new(take_up_to(2)).with_checkpoint(&checkpoint).err().unwrap();
    let by_name = Query::new("nim", "nimber").with_checkpoint(&checkpoint).ask("3").unwrap_err();
    for error in [by_type, by_name] {
        assert!(error.to_string().contains("belongs to another game: \"cram\""), "{error}");
    }
    drop(checkpoint);
    assert_eq!(fs::read(&path).unwrap(), good);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert!(Checkpoint::open(folder.path()).unwrap_err().to_string().contains("is not a file"));
}

#[test]
fn a_missing_folder_is_an_error_at_the_start_or_at_the_save_but_drops_no_answer() {
    let (folder, path) = place();
    assert_eq!(Checkpoint::open(path.join("deeper")).unwrap_err().kind(), ErrorKind::Io);
    let checkpoint = Checkpoint::open(&path).unwrap().with_interval(Duration::ZERO);
    let mut solver = Solver::new(take_up_to(2)).with_checkpoint(&checkpoint).unwrap();
    solver.nimber(&3).unwrap();
    let (moved, good) = (tempdir().unwrap(), fs::read(&path).unwrap());
    fs::rename(folder.path(), moved.path().join("moved")).unwrap();
    assert_eq!(solver.nimber(&10).unwrap(), 1);
    assert_eq!(checkpoint.save().unwrap_err().kind(), ErrorKind::Io);
    let mut hurried = solver.with_budget(Budget::new().time(Duration::ZERO));
    assert_eq!(hurried.nimber(&99).unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(fs::read(moved.path().join("moved/run.checkpoint")).unwrap(), good);
}

#[test]
fn a_spent_budget_saves_and_a_finished_query_is_remembered() {
    let (_folder, path) = place();
    let ask = |seconds| {
        let budget = Budget::new().time(Duration::from_secs(seconds));
        let checkpoint = Checkpoint::open(&path).unwrap();
        Query::new("Cram", "nimber").with_budget(budget).with_checkpoint(&checkpoint).ask("4x5")
    };
    assert!(ask(0).unwrap_err().is_budget() && path.exists());
    assert_eq!(ask(1000).unwrap(), ask(0).unwrap());
}

#[test]
fn the_catalog_answers_though_it_cannot_save() {
    let (folder, path) = place();
    let checkpoint = Checkpoint::open(&path).unwrap();
    drop(folder);
    let answer = Query::new("cram", "nimber").with_checkpoint(&checkpoint).ask("3x6").unwrap();
    assert_eq!((answer.as_str(), checkpoint.save().unwrap_err().kind()), ("4", ErrorKind::Io));
}

/// Saves without pause, so that most kills land in the middle of a save.
#[test]
#[ignore = "run and killed by the next test"]
fn victim() {
    let Some(path) = std::env::var_os("VICTIM_CHECKPOINT") else { return };
    let checkpoint = Checkpoint::open(path).unwrap().with_interval(Duration::ZERO);
    let mut solver = Solver::new(Cram).with_checkpoint(&checkpoint).unwrap();
    assert_eq!(solver.nimber(&Grid::new(5, 7)).unwrap(), 1);
}

#[test]
fn a_run_that_is_killed_fifty_times_resumes_to_the_same_answer() {
    let (folder, path) = place();
    for round in 0..50 {
        let mut victim = Command::new(std::env::current_exe().unwrap());
        victim.args(["--ignored", "--exact", "checkpoint::victim"]).env("VICTIM_CHECKPOINT", &path);
        let mut victim = victim.stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_micros(5000 + round * 37_813 % 60_000));
        victim.kill().unwrap();
        assert_ne!(victim.wait().unwrap().code(), Some(101), "the run failed by itself");
    }
    assert!(
        !Checkpoint::open(&path).unwrap().solved(&Cram, Convention::Normal).unwrap().is_empty()
    );
    assert_eq!(solver(Cram, &path).nimber(&Grid::new(5, 7)).unwrap(), 1);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
