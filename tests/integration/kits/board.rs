use grundy::board::{Board, BoardGame};
use grundy::compound::EitherPlayer;
use grundy::graph::{Graph, Pick, PickGame, VertexSet};
use grundy::{Convention, PartizanOutcome, PartizanSolver, Side, Solver};
use proptest::prelude::*;

use super::{CONVENTIONS, Plain, assert_refused};
use crate::support::seeded;

type Cells = Vec<Vec<char>>;

/// What each cell of a pattern needs, and what it becomes.
type Rule = Vec<Vec<(char, char)>>;

/// No move raises a symbol in this order, unless it lowers another by more.
const SYMBOLS: [char; 4] = ['#', '.', 'B', 'W'];

fn rule(symbols: usize) -> impl Strategy<Value = Rule> {
    let cleared = Just(Some((0, 0)));
    let spot =
        prop_oneof![1 => Just(None), 1 => cleared, 6 => (1..=symbols, 0..=symbols).prop_map(Some)];
    let rows = (1..3usize, 1..4usize).prop_flat_map(move |(rows, columns)| {
        prop::collection::vec(prop::collection::vec(spot.clone(), columns.min(4 / rows)), rows)
    });
    let falls = |rows: &Vec<Vec<Option<(usize, usize)>>>| {
        rows.iter().flatten().flatten().map(|&(from, to)| from as i64 - to as i64).sum::<i64>() > 0
    };
    let named = |spot: Option<(usize, usize)>| {
        spot.map_or(('?', '?'), |(from, to)| {
            (if from == 0 { '?' } else { SYMBOLS[from] }, SYMBOLS[to])
        })
    };
    rows.prop_filter("play ends", falls).prop_map(move |rows| {
        rows.into_iter().map(|row| row.into_iter().map(named).collect()).collect()
    })
}

fn case() -> impl Strategy<Value = ([Vec<Rule>; 2], bool, Cells)> {
    (1..4usize, prop_oneof![Just((2, 3)), Just((3, 2)), Just((1, 6)), Just((2, 4))]).prop_flat_map(
        |(symbols, (rows, columns))| {
            let columns = if symbols == 1 { columns + 2 } else { columns.min(6 / rows) };
            let cell = prop_oneof![1 => Just('#'), 7 => (1..=symbols).prop_map(|it| SYMBOLS[it])];
            let cells = prop::collection::vec(prop::collection::vec(cell, columns), rows);
            (
                prop::array::uniform2(prop::collection::vec(rule(symbols), 1..3)),
                any::<bool>(),
                cells,
            )
        },
    )
}

/// The cells, with a piece that no rule names taken off the board.
fn known(rules: &[Rule], cells: Cells) -> Cells {
    let is_named = |it| {
        it == '.' || rules.iter().flatten().flatten().any(|&(from, to)| it == from || it == to)
    };
    cells
        .iter()
        .map(|row| row.iter().map(|&it| if is_named(it) { it } else { '#' }).collect())
        .collect()
}

fn text(rows: impl IntoIterator<Item = impl IntoIterator<Item = char>>) -> String {
    Vec::from_iter(rows.into_iter().map(String::from_iter)).join("|")
}

fn texts(rule: &Rule) -> [String; 2] {
    [0, 1].map(|end| text(rule.iter().map(|row| row.iter().map(move |spot| [spot.0, spot.1][end]))))
}

fn options(rules: &[Rule], turns: bool, at: &Cells) -> Vec<Cells> {
    let mut options = Vec::new();
    for (rule, turn) in
        rules.iter().flat_map(|rule| (0..if turns { 8 } else { 1 }).map(move |turn| (rule, turn)))
    {
        let mut spots = Vec::new();
        for (row, column) in
            (0..rule.len()).flat_map(|row| (0..rule[0].len()).map(move |column| (row, column)))
        {
            let [down, right] = [(row, 1), (column, 2)]
                .map(|(it, flip)| if turn & flip == 0 { it as isize } else { -(it as isize) });
            let place = if turn & 4 == 0 { (down, right) } else { (right, down) };
            spots.extend(Some((place, rule[row][column])).filter(|(_, spot)| *spot != ('?', '?')));
        }
        // The first spot that is needed is laid on each cell in turn.
        let (first, _) = *spots.iter().find(|(_, spot)| spot.0 != '?').unwrap();
        for (top, left) in
            (0..at.len()).flat_map(|top| (0..at[0].len()).map(move |left| (top, left)))
        {
            let cell = |(down, right): (isize, isize)| {
                (top.wrapping_add_signed(down - first.0), left.wrapping_add_signed(right - first.1))
            };
            let symbol = |(row, column): (usize, usize)| at.get(row)?.get(column).copied();
            if spots
                .iter()
                .all(|&(place, (from, _))| from == '?' || symbol(cell(place)) == Some(from))
            {
                let after = options.push_mut(at.clone());
                let on_board = spots.iter().filter(|it| symbol(cell(it.0)).is_some());
                on_board.for_each(|&(place, (_, to))| after[cell(place).0][cell(place).1] = to);
            }
        }
    }
    options
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn impartial_patterns_agree_with_plain_search(([rules, _], turns, cells) in case()) {
        let cells = known(&rules, cells);
        let game = rules.iter().map(texts).fold(BoardGame::new(), |game, [from, to]| game.either(&from, &to));
        let game = if turns { game.in_all_directions() } else { game };
        let mut plain = Plain::new(|at, _| options(&rules, turns, at));
        let board: Board = text(cells.clone()).parse().unwrap();
        for convention in CONVENTIONS {
            let solver = || Solver::new(game.clone()).with_convention(convention);
            for mut solver in [solver(), solver().without_plan()] {
                assert_eq!(solver.nimber(&board).unwrap(), plain.nimber(&cells, convention), "{convention:?}");
            }
        }
    }

    /// A half turn keeps the board, so that mirrors, dead ends and small regions all come up.
    #[test]
    fn placing_on_boards_with_a_half_turn_agrees_with_plain_search(
        shapes in prop::sample::subsequence(&["..", ".|.", ".#|#.", "#.|.#", "...", "..|.#", "..|.."][..], 1..3),
        (rows, columns) in prop::sample::select(&[(2, 7), (3, 5), (4, 4), (3, 4)][..]),
        holes in [0..16usize, 0..16],
    ) {
        let is_hole = |cell: usize| holes.contains(&cell) || holes.contains(&(rows * columns - 1 - cell));
        let row = |row: usize| Vec::from_iter((0..columns).map(|at| if is_hole(row * columns + at) { '#' } else { '.' }));
        let cells = Vec::from_iter((0..rows).map(row));
        let spot = |symbol| if symbol == '.' { ('.', '#') } else { ('?', '?') };
        let rules: Vec<Rule> = shapes.iter().map(|it| it.split('|').map(|row| row.chars().map(spot).collect()).collect()).collect();
        for turns in [false, true] {
            let game = shapes.iter().fold(BoardGame::new(), |game, shape| game.placing(shape));
            let mut solver = Solver::new(if turns { game.in_all_directions() } else { game });
            let expected = Plain::new(|at, _| options(&rules, turns, at)).nimber(&cells, Convention::Normal);
            assert_eq!(solver.nimber(&text(cells.clone()).parse().unwrap()).unwrap(), expected);
        }
    }

    /// Two arms and a few more cells span a frame of each width, and of both sizes of word.
    #[test]
    fn crosses_of_every_width_agree_with_lists_of_picks(
        (rows, columns) in (3..=11usize, 3..=11usize),
        (centre, more) in ((0..11usize, 0..11usize), prop::collection::vec((0..11usize, 0..11usize), 14)),
    ) {
        let is_free = |(row, column)| {
            row == centre.0 % rows || column == centre.1 % columns || more.contains(&(row, column))
        };
        let board = Board::from_fn(rows, columns, |cell| if is_free(cell.into()) { '.' } else { '#' });
        let free = VertexSet::from_iter((0..rows * columns).filter(|v| is_free((v / columns, v % columns))));
        let grid = Graph::grid(rows as u64, columns as u64);
        let stone = |v| Pick::new().taking([v]).removing(grid.neighbors(v).unwrap());
        let stones = PickGame::new((0..rows * columns).map(stone));
        let dominoes = PickGame::new(grid.edges().unwrap().map(|(u, v)| Pick::new().taking([u, v])));
        let games = [
            (BoardGame::new().either("???|?.?|???", "?#?|###|?#?"), stones),
            (BoardGame::new().placing("..").in_all_directions(), dominoes),
        ];
        for (patterns, picks) in games {
            let expected = Solver::new(picks.unwrap()).nimber(&free).unwrap();
            assert_eq!(Solver::new(patterns).nimber(&board).unwrap(), expected, "{board}");
        }
    }

    #[test]
    fn the_impartial_form_of_clobber_agrees_with_plain_search(symbols in prop::array::uniform8(1..4usize)) {
        let cells = Vec::from_iter(symbols.chunks(4).map(|row| Vec::from_iter(row.iter().map(|&it| SYMBOLS[it]))));
        let rules = [('B', 'W'), ('W', 'B')].map(|(own, other)| vec![vec![(own, '.'), (other, own)]]);
        let expected = Plain::new(|at, _| options(&rules, true, at)).nimber(&cells, Convention::Normal);
        let board: Board = text(cells).parse().unwrap();
        let either = BoardGame::new().either("BW", ".B").either("WB", ".W").in_all_directions();
        assert_eq!(Solver::new(either).nimber(&board).unwrap(), expected);
        let partizan = BoardGame::new().left("BW", ".B").right("WB", ".W").in_all_directions();
        assert_eq!(Solver::new(EitherPlayer(partizan)).nimber(&board).unwrap(), expected);
    }

    #[test]
    fn partizan_patterns_agree_with_plain_search((rules, turns, cells) in case()) {
        let cells = known(&rules.concat(), cells);
        let ([from, to], rest) = (texts(&rules[0][0]), rules[0][1..].iter().map(texts));
        let game = rest.fold(BoardGame::new().left(&from, &to), |game, [from, to]| game.left(&from, &to));
        let game = rules[1].iter().map(texts).fold(game, |game, [from, to]| game.right(&from, &to));
        let game = if turns { game.in_all_directions() } else { game };
        let mut plain = Plain::new(|at, side| options(&rules[side as usize], turns, at));
        let board: Board = text(cells.clone()).parse().unwrap();
        for convention in CONVENTIONS {
            let mut solver = PartizanSolver::new(game.clone()).with_convention(convention);
            for mover in Side::BOTH {
                assert_eq!(solver.winner(&board, mover).unwrap(), plain.winner(&cells, mover, convention), "{convention:?}");
            }
            // Larger games have values that are too long to write out.
            if convention == Convention::Normal && plain.wins.len() < 60 {
                assert_eq!(solver.value(&board).unwrap(), plain.value(&cells));
            }
        }
    }
}

#[test]
fn boards_of_every_width_give_the_nimbers_of_dawsons_kayles() {
    let mut solver = Solver::new(BoardGame::new().placing("..").in_all_directions());
    let mut octal = Solver::new(grundy::heap::Octal::new("0.07").unwrap());
    for (rows, columns) in [(1, 20), (31, 1), (1, 60), (1, 70)] {
        let expected = octal.nimber(&(rows as u64 * columns as u64).into()).unwrap();
        assert_eq!(solver.nimber(&Board::new(rows, columns)).unwrap(), expected);
    }
}

#[test]
fn patterns_that_loop_or_do_not_match_are_refused() {
    let ask = |game| Solver::new(game).nimber(&"B..".parse().unwrap());
    assert_refused(ask(BoardGame::new().either("B.", ".B").in_all_directions()), &["B."]);
    assert_refused(ask(BoardGame::new().either("B.", "B")), &["B."]);
    assert_refused(ask(BoardGame::new()), &["0 rules"]);
    assert_refused(ask(BoardGame::new().either("B?", "B#")), &["changes nothing that it needs"]);
    assert_refused(ask(BoardGame::new().either("B?", ".B")), &["must say what is there"]);
    assert_refused(ask(BoardGame::new().either("b.", ".#")), &["'B'", "(0, 0)", "# . b"]);
    assert_refused(ask(BoardGame::new().placing("../.#")), &["'/'", "joined by |"]);
}

#[test]
fn a_peg_goes_on_jumping_over_its_like() {
    let hops = |game: BoardGame, count| {
        game.either(&format!("o{}", "o.".repeat(count)), &format!("{}o", "..".repeat(count)))
    };
    let mut listed = Solver::new((1..=5).fold(BoardGame::new(), hops).mirrored());
    let mut repeated = Solver::new(hops(BoardGame::new(), 1).mirrored().repeating());
    for pegs in 0..1 << 9 {
        let board = Board::from_fn(1, 11, |cell| ['.', 'o'][pegs << 1 >> cell.column() & 1]);
        assert_eq!(repeated.nimber(&board).unwrap(), listed.nimber(&board).unwrap(), "{board}");
    }
}

#[test]
fn a_rule_that_fits_nowhere_makes_no_dead_ends() {
    let game = BoardGame::new().placing(".|.").placing(".........");
    assert_eq!(Solver::new(game).nimber(&"..|.#".parse().unwrap()).unwrap(), 1);
}

#[test]
fn overlapping_shapes_that_wrap_round_a_bitboard_are_one_safe_move() {
    // In rows of eight, Left's cells are the bits 0, 3, 6 and 9.
    let game = BoardGame::new().left(".??.??.|?.?????", "#??#??#|?#?????").right("..", "##");
    let terms = [".##.##.#|#.##.##.|##.#####", ".."].map(|it| it.parse::<Board>().unwrap());
    assert_eq!(PartizanSolver::new(game).outcome_of_sum(&terms).unwrap(), PartizanOutcome::P);
}
