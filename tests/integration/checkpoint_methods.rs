//! Every method gets to its answer in runs that each have a third of the work that it needs.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use grundy::board::{Domineering, Grid};
use grundy::catalog::Query;
use grundy::graph::{ArcKayles, ConvexSet, Graph, GraphChomp, NodeKayles};
use grundy::heap::{FibonacciNim, FibonacciNimHeap, Gdwn, Grundy, HeapGame, Octal, SlowNim};
use grundy::heap::{SubtractPrimes, SubtractSquares, Wythoff};
use grundy::poset::{Chomp, DivisorGame, Lattice, LatticeGame, PosetGame, WeakOrder};
use grundy::zeckendorf::Zeckendorf;
use grundy::{Budget, Checkpoint, Convention, FnGame, GameId, Impartial, Known, Moves};
use grundy::{OrdinalSum, Partizan, PartizanSolver, Result, Side, Solver, Sum};

type Run<'a, A> = dyn Fn(Budget, Option<&Checkpoint>) -> Result<A> + 'a;

fn of_steps(steps: u64) -> Budget {
    Budget::new().steps(steps).threads(1)
}

/// The answer of an unbroken run, and a number of steps that is at most a half more than it takes.
fn unbroken<A>(run: &Run<'_, A>) -> (A, u64) {
    let mut budgets = std::iter::successors(Some(3000), |steps| Some(steps / 2 * 3));
    budgets.find_map(|steps| Some((within_budget(run(of_steps(steps), None))?, steps))).unwrap()
}

fn within_budget<A>(result: Result<A>) -> Option<A> {
    result.inspect_err(|error| assert!(error.is_budget(), "{error}")).ok()
}

#[track_caller]
fn in_thirds<A: PartialEq + Debug>(run: &Run<'_, A>) {
    let (folder, (expected, steps)) = (tempfile::tempdir().unwrap(), unbroken(run));
    let third = || {
        let file = Checkpoint::open(folder.path().join("run")).unwrap();
        within_budget(run(of_steps(steps / 3), Some(&file)))
    };
    assert_eq!(third(), None, "{steps} steps are too few to cut");
    assert_eq!((0..5).find_map(|_| third()), Some(expected), "of {steps} steps");
}

#[track_caller]
fn resumes<R, A: PartialEq + Debug>(
    game: R,
    convention: Convention,
    at: R::Position,
    question: fn(&mut Solver<R>, &R::Position) -> Result<A>,
) where
    R: Impartial<Position: Serialize + DeserializeOwned> + Clone,
{
    in_thirds(&|budget, file| {
        let mut solver = Solver::new(game.clone()).with_convention(convention).with_budget(budget);
        if let Some(file) = file {
            solver = solver.with_checkpoint(file).unwrap();
        }
        question(&mut solver, &at)
    });
}

#[track_caller]
fn nimber<R: Impartial<Position: Serialize + DeserializeOwned> + Clone>(game: R, at: R::Position) {
    resumes(game, Convention::Normal, at, Solver::nimber);
}

fn graph(text: &str) -> Graph {
    text.parse().unwrap()
}

#[test]
fn flat_tables_go_on_within_a_slab() {
    let game = Zeckendorf::new();
    nimber(game.clone(), [110, 1, 1].into_iter().collect());
    resumes(game.clone(), Convention::Misere, [130, 1, 1].into_iter().collect(), Solver::outcome);
    nimber(Wythoff, [200, 181].into());
    nimber(Chomp, "2x200".parse().unwrap());
    let two_descents = LatticeGame::new(WeakOrder::new(7).unwrap(), |order, at, options| {
        options.extend(order.lower_covers(at).take(2))
    });
    nimber(two_descents.clone().named("two descents"), two_descents.lattice().top());
    resumes(Wythoff, Convention::Misere, [90, 81].into(), Solver::remoteness);
    resumes(SlowNim::new([2, 3]).unwrap(), Convention::Normal, [20; 6].into(), Solver::p_count);
}

#[test]
fn sieves_go_on_from_their_values() {
    // Squares strike bit by bit, and primes a word at a time.
    for (game, heaps) in
        [(HeapGame::from(SubtractSquares::new()), 100_000), (SubtractPrimes::new().into(), 60_000)]
    {
        resumes(game.clone(), Convention::Normal, heaps.into(), Solver::p_count);
        resumes(game, Convention::Normal, heaps.into(), |solver, at| {
            let nimbers = solver.sequence(at.as_words().unwrap()[0] as usize)?;
            Ok(nimbers.fold(0, |hash, nimber| hash * 31 % 1_000_003 + nimber))
        });
    }
    resumes(
        Gdwn::new([[1, 2]]).unwrap(),
        Convention::Normal,
        [9000, 12_000].into(),
        Solver::p_count,
    );
    nimber(FibonacciNim, FibonacciNimHeap::opening(400u32));
    for bar in ["6x13", "3x120"] {
        resumes(Chomp, Convention::Normal, bar.parse().unwrap(), Solver::winning_moves);
    }
    resumes(Chomp, Convention::Normal, "9x11".parse().unwrap(), |solver, at| {
        let nimber = solver.nimber(at)?;
        let options =
            solver.moves(at)?.into_iter().map(|bite| grundy::Ruleset::play(&Chomp, at, &bite));
        Ok((nimber, options.map(|option| solver.nimber(&option)).collect::<Result<Vec<_>>>()?))
    });
}

#[test]
fn routes_keep_the_work_of_their_inner_games() {
    let poset = PosetGame::new(&"product(chain(2),chain(3),chain(5))".parse().unwrap());
    nimber(poset.clone(), poset.start());
    for number in [720, 2310, 32 * 3u64.pow(11)] {
        let game = DivisorGame::new(number).unwrap();
        nimber(game.clone(), game.start());
    }
}

#[test]
fn misere_heaps_resume_and_store_only_what_is_true_of_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let file = Checkpoint::open(folder.path().join("run")).unwrap();
    let game = HeapGame::from(Grundy::new());
    let solver = || Solver::new(game.clone()).with_convention(Convention::Misere);
    let (expected, steps) =
        unbroken(&|budget, _| solver().with_budget(budget).outcome(&100.into()));
    // Each run finds the forms of the small heaps again, which here is nearly half of the work.
    let budget = of_steps(steps / 3 * 2);
    let run = || solver().with_budget(budget.clone()).with_checkpoint(&file)?.outcome(&100.into());
    assert!(run().is_err());
    assert_eq!((0..5).find_map(|_| run().ok()), Some(expected));

    let (mut plain, mut small) =
        (solver().without_plan(), file.solved(&game, Convention::Misere).unwrap());
    small.retain(|(at, _)| at.as_words().unwrap().iter().sum::<u64>() <= 32);
    assert!(!small.is_empty());
    for (at, known) in small {
        assert!(!known.contradicts(&Known::Nimber(plain.nimber(&at).unwrap())), "{at}: {known}");
    }
}

#[test]
fn a_search_keeps_the_answers_of_its_endgames() {
    nimber(NodeKayles::new(&Graph::queens(10)), Graph::queens(10).vertices());
}

#[test]
fn searches_up_to_isomorphism_resume() {
    for name in ["spider(8,11,14,16,19)", "linked(cycle(7),spider(2,3),300)"] {
        nimber(NodeKayles::new(&graph(name)), graph(name).vertices());
    }
    let tree = graph("spider(7,8,9,10,11)");
    nimber(ArcKayles::new(&tree), tree.vertices());
    let game = GraphChomp::new(&graph("wheel(13)"));
    nimber(game.clone(), game.start());
    let game = ConvexSet::new(&Graph::grid(16, 17)).unwrap();
    nimber(game.clone(), game.start());
}

fn two_heaps(most: u32) -> impl Impartial<Position = (u32, u32)> + Clone {
    let options = move |&(a, b): &(u32, u32)| {
        (1..=a.min(most)).map(move |k| (a - k, b)).chain((1..=b.min(3)).map(move |k| (a, b - k)))
    };
    FnGame::new(options).named("two heaps")
}

#[test]
fn remoteness_resumes_and_its_stored_values_are_checked() {
    let grid = Graph::grid(3, 6);
    resumes(NodeKayles::new(&grid), Convention::Normal, grid.vertices(), Solver::remoteness);
    let folder = tempfile::tempdir().unwrap();
    let file = Checkpoint::open(folder.path().join("run")).unwrap();
    let wrong = [((0, 0), Known::Remoteness(0)), ((1, 0), Known::Remoteness(3))];
    file.import(&two_heaps(2), Convention::Normal, wrong).unwrap();
    let error = Solver::new(two_heaps(2)).with_checkpoint(&file).unwrap().remoteness(&(5, 5));
    assert!(error.unwrap_err().to_string().contains("remoteness 3 for (1, 0)"));
}

#[test]
fn misere_forms_resume() {
    // The work is in sums of forms for heaps, and in positions for a game that does not split.
    resumes(Octal::new("0.77").unwrap(), Convention::Normal, 20.into(), Solver::misere_value);
    resumes(Grundy::new(), Convention::Misere, 40.into(), Solver::genus);
    resumes(two_heaps(2), Convention::Normal, (130, 120), Solver::genus);
}

#[test]
fn misere_forms_that_two_solvers_store_side_by_side_are_not_mixed() {
    let folder = tempfile::tempdir().unwrap();
    let [file, copy] = ["run", "copy"].map(|it| Checkpoint::open(folder.path().join(it)).unwrap());
    let game = NodeKayles::new(&Graph::grid(3, 5));
    let solver = |file| Solver::new(game.clone()).with_checkpoint(file).unwrap();
    let start = Graph::grid(3, 5).vertices();
    let moves = Solver::new(game.clone()).moves(&start).unwrap();
    let options = Vec::from_iter(moves.iter().map(|mv| grundy::Ruleset::play(&game, &start, mv)));
    let mut pair = [solver(&file), solver(&file)];
    for (turn, option) in options.iter().enumerate() {
        pair[turn % 2].misere_value(option).unwrap();
    }
    file.save().unwrap();
    copy.merge(folder.path().join("run")).unwrap();
    for file in [&file, &copy] {
        let expected = Solver::new(game.clone()).misere_value(&start).unwrap();
        assert_eq!(solver(file).misere_value(&start).unwrap(), expected);
    }
}

/// Left takes one or three tokens, and Right two or three.
struct Tokens;

impl grundy::Ruleset for Tokens {
    type Position = u32;
    type Move = (Side, u32);

    fn moves(&self, &heap: &u32, out: &mut Moves<(Side, u32)>) -> Result<()> {
        let all = [(Side::Left, 1), (Side::Left, 3), (Side::Right, 2), (Side::Right, 3)];
        out.extend(all.into_iter().filter(|&(_, taken)| taken <= heap))
    }

    fn play(&self, heap: &u32, (_, taken): &(Side, u32)) -> u32 {
        heap - taken
    }

    fn id(&self) -> Option<GameId> {
        Some(GameId::new("tokens"))
    }
}

impl Partizan for Tokens {
    fn owner(&self, _: &u32, &(side, _): &(Side, u32)) -> Side {
        side
    }
}

#[test]
fn misere_sums_of_a_users_partizan_game_resume() {
    in_thirds(&|budget, file| {
        let mut solver =
            PartizanSolver::new(Tokens).with_convention(Convention::Misere).with_budget(budget);
        if let Some(file) = file {
            solver = solver.with_checkpoint(file).unwrap();
        }
        solver.outcome_of_sum(&[20, 23, 27])
    });
}

#[test]
fn the_terms_of_sums_resume() {
    let (grid, other) = (Graph::grid(4, 6), Graph::grid(3, 9));
    let (first, second) = (NodeKayles::new(&grid), NodeKayles::new(&other));
    nimber(Sum::new(first.clone(), second.clone()), (grid.vertices(), other.vertices()));
    nimber(OrdinalSum::new(first, second), (grid.vertices(), Some(other.vertices())));
    nimber(Sum::new(two_heaps(2), two_heaps(4)), ((40, 30), (35, 33)));
    in_thirds(&|budget, file| {
        let mut solver =
            PartizanSolver::new(Sum::new(Domineering, Domineering)).with_budget(budget);
        if let Some(file) = file {
            solver = solver.with_checkpoint(file).unwrap();
        }
        solver.value(&(Grid::new(3, 5), Grid::new(4, 4)))
    });
    in_thirds(&|budget, file| {
        let mut solver = PartizanSolver::new(Domineering)
            .with_convention(Convention::Misere)
            .with_budget(budget);
        if let Some(file) = file {
            solver = solver.with_checkpoint(file).unwrap();
        }
        solver.outcome_of_sum(&[Grid::new(3, 4), Grid::new(2, 4)])
    });
}

#[test]
fn the_tables_of_two_terms_are_kept_apart() {
    // Heap 1 has no move in either game, so it may be both the landmark and the other term's end.
    let [first, second] = ["0.02", "0.03"].map(|code| HeapGame::from(Octal::new(code).unwrap()));
    let third = HeapGame::from(Octal::new("0.002").unwrap());
    for first in [first.clone(), first.named("mine")] {
        let game = Sum::new(Sum::new(first, second.clone()), third.clone());
        let folder = tempfile::tempdir().unwrap();
        let file = Checkpoint::open(folder.path().join("run")).unwrap();
        for heap in [1, 41, 13, 22, 35] {
            let at = ((heap.into(), (2 * heap - 1).into()), heap.into());
            let found = Solver::new(game.clone()).with_checkpoint(&file).unwrap().nimber(&at);
            assert_eq!(found.unwrap(), Solver::new(game.clone()).nimber(&at).unwrap());
        }
    }
}

#[test]
fn a_list_is_answered_again_from_its_checkpoint() {
    let list = String::from_iter((600..620).map(|heap| format!("{heap}\n")));
    let ask =
        |query: Query, list: &str| query.ask_from(list.as_bytes()).collect::<Result<Vec<_>>>();
    let query = |steps| Query::new("octal(0.6)", "nimber").with_budget(of_steps(steps));
    let singly = Vec::from_iter(list.lines().map(|heap| query(u64::MAX).ask(heap).unwrap()));
    let folder = tempfile::tempdir().unwrap();
    let file = || Checkpoint::open(folder.path().join("run")).unwrap();
    assert_eq!(ask(query(u64::MAX).with_checkpoint(&file()), &list).unwrap(), singly);
    assert_eq!(ask(query(0).with_checkpoint(&file()), &list).unwrap(), singly);

    let graphs = "Bw\nBg\npath(5)\nBw\nBw\n";
    let query = Query::new("node-kayles", "nimber");
    let singly = Vec::from_iter(graphs.lines().map(|graph| query.ask(graph).unwrap()));
    for _ in 0..2 {
        let file = Checkpoint::open(folder.path().join("graphs")).unwrap();
        assert_eq!(ask(query.clone().with_checkpoint(&file), graphs).unwrap(), singly);
    }
}
