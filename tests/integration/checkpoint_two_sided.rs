//! Checkpoints of partizan games and of games for points.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use grundy::board::{Domineering, Grid};
use grundy::catalog::Query;
use grundy::graph::{Col, Coloring, Graph, PartizanDomination};
use grundy::plan::Forms;
use grundy::{
    Checkpoint, Convention, Error, GameId, Known, Minimax, Moves, Partizan, PartizanSolver, Plan,
    Player, Result, Ruleset, Side, Turn, TurnBased,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::tempdir;

/// Halve one of two heaps or take one token. It fails once it has listed moves `left` times.
struct Counted {
    left: AtomicU64,
    /// What `left` becomes once the checkpoint is attached, which lists moves to check them.
    allowance: u64,
    has_plan: bool,
}

impl Counted {
    fn start(&self) -> &'static Place {
        self.left.store(self.allowance, Relaxed);
        &([24, 19], Player::Max)
    }
}

type Place = ([u64; 2], Player);

impl Ruleset for Counted {
    type Position = Place;
    type Move = (usize, u64);

    fn moves(&self, (heaps, _): &Place, out: &mut Moves<(usize, u64)>) -> Result<()> {
        if self.left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_err() {
            return Err(Error::invalid_input("stopped"));
        }
        let options = |index: usize| [(index, heaps[index] - 1), (index, heaps[index] / 2)];
        out.extend((0..2).filter(|&index| heaps[index] > 0).flat_map(options))
    }

    fn play(&self, &(mut heaps, mover): &Place, &(index, left): &(usize, u64)) -> Place {
        heaps[index] = left;
        (heaps, !mover)
    }

    fn id(&self) -> Option<GameId> {
        Some(GameId::new("counted"))
    }
}

impl TurnBased for Counted {
    fn turn(&self, &(heaps, mover): &Place) -> Turn {
        if heaps == [0, 0] { Turn::Over(0) } else { mover.into() }
    }

    fn reward(&self, (_, mover): &Place, &(_, left): &(usize, u64)) -> i64 {
        mover.sign() * (left % 3) as i64
    }
}

impl Partizan for Counted {
    fn owner(&self, _: &Place, &(_, left): &(usize, u64)) -> Side {
        Side::BOTH[left as usize % 2]
    }

    fn plan(&self) -> Plan<Self, Forms> {
        let inner = Self { left: self.left.load(Relaxed).into(), has_plan: false, ..*self };
        let swap = |_: &Self, &([a, b], mover): &Place| Some(([b, a], mover));
        if self.has_plan { Plan::via(inner, swap, swap) } else { Plan::hashed() }
    }
}

/// Asks with a quarter of the work that it takes, until there is an answer.
fn check_resumes<T: PartialEq + std::fmt::Debug>(
    has_plan: bool,
    ask: fn(Counted, &Checkpoint) -> Result<T>,
) {
    let run = |left: u64, path: &Path| {
        ask(Counted { left: 0.into(), allowance: left, has_plan }, &Checkpoint::open(path)?)
    };
    let fresh = |left| run(left, &tempdir().unwrap().path().join("fresh"));
    let mut allowances = (0..).map(|power| 1 << power);
    let (enough, expected) = allowances.find_map(|left| Some((left, fresh(left).ok()?))).unwrap();
    let folder = tempdir().unwrap();
    let path = folder.path().join("run");
    let mut runs = (0..30).map(|_| run(enough / 4, &path));
    assert!(runs.next().unwrap().is_err());
    assert_eq!(runs.find_map(Result::ok).as_ref(), Some(&expected));
    assert_eq!(run(0, &path).unwrap(), expected);
}

#[test]
fn each_search_gets_there_in_runs_that_are_each_too_short() {
    check_resumes(false, |game, file| {
        let mut solver = Minimax::new(game).with_checkpoint(file)?;
        solver.value(solver.game().start())
    });
    for has_plan in [false, true] {
        check_resumes(has_plan, |game, file| {
            let mut solver = PartizanSolver::new(game).with_checkpoint(file)?;
            solver.value(solver.game().start())
        });
        check_resumes(has_plan, |game, file| {
            let solver = PartizanSolver::new(game).with_checkpoint(file)?;
            let mut solver = solver.with_convention(Convention::Misere);
            solver.outcome(solver.game().start())
        });
    }
}

/// Whatever an inner game stores must be true of the caller's own game.
fn check_records<R>(game: R, start: &R::Position)
where
    R: Partizan<Position: Serialize + DeserializeOwned> + Clone,
{
    let folder = tempdir().unwrap();
    let checkpoint = Checkpoint::open(folder.path().join("run")).unwrap();
    let solver = || PartizanSolver::new(game.clone()).with_checkpoint(&checkpoint).unwrap();
    let mut plain = PartizanSolver::new(game.clone()).without_plan();
    let mut kinds = [0, 0];
    for _ in 0..2 {
        assert_eq!(solver().outcome(start).unwrap(), plain.outcome(start).unwrap());
        for (at, known) in checkpoint.solved(&game, Convention::Normal).unwrap() {
            assert!(
                !known.contradicts(&Known::Value(plain.value(&at).unwrap())),
                "{at:?}: {known}"
            );
            kinds[usize::from(matches!(known, Known::Value(_)))] += 1;
        }
        assert_eq!(solver().value(start).unwrap(), plain.value(start).unwrap());
    }
    assert!(kinds[0] > 0 && kinds[1] > 0, "{start:?} left {kinds:?}");
}

#[test]
fn inner_games_store_positions_of_the_outer_one() {
    check_records(Domineering, &Grid::new(4, 4));
    check_records(Domineering, &Grid::new(2, 9));
    let graph: Graph = "spider(1,2,4)".parse().unwrap();
    check_records(Col::new(&graph), &Col::new(&graph).start());
    check_records(
        PartizanDomination::new(&graph, &[0, 3].into(), &[1, 5].into()).unwrap(),
        &graph.vertices(),
    );
}

#[test]
fn stored_bounds_hold_and_other_bounds_are_refused() {
    let (folder, game) = (tempdir().unwrap(), Coloring::of_vertices(&Graph::grid(3, 4), 3));
    let checkpoint = Checkpoint::open(folder.path().join("run")).unwrap();
    Minimax::new(game.clone()).with_checkpoint(&checkpoint).unwrap().value(&game.start()).unwrap();
    let (solved, mut plain) =
        (checkpoint.solved(&game, Convention::Normal).unwrap(), Minimax::new(game.clone()));
    assert!(!solved.is_empty());
    for (at, known) in solved {
        let value = plain.value(&at).unwrap();
        let [right, wrong] = [value.clone(), -&value]
            .map(|v| Known::Score { at_least: Some(v.clone()), at_most: Some(v) });
        assert!(!known.contradicts(&right), "{at:?}: {known}");
        assert!(checkpoint.import(&game, Convention::Normal, [(at, wrong)]).is_err());
    }
    let other = Minimax::new(game.with_skips()).with_checkpoint(&checkpoint);
    assert!(other.unwrap_err().to_string().contains("belongs to another game"));
}

#[test]
fn the_catalog_keeps_the_search_behind_an_answer() {
    let folder = tempdir().unwrap();
    let kept = |ruleset: &str, position, question| {
        let checkpoint = Checkpoint::open(folder.path().join(ruleset)).unwrap();
        Query::new(ruleset, question).with_checkpoint(&checkpoint).ask(position).unwrap();
        checkpoint
    };
    let board = kept("domineering", "3x3", "canonical");
    let game = Coloring::of_vertices(&Graph::grid(3, 4), 3);
    let colors = kept("vertex-coloring(alice)", "grid(3,4)", "colors");
    assert!(!board.solved(&Domineering, Convention::Normal).unwrap().is_empty());
    assert!(!colors.solved(&game, Convention::Normal).unwrap().is_empty());
}
