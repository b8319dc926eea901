use grundy::graph::{Graph, NodeKayles, OpenVertices, PartizanPickGame, Pick, PickGame};
use grundy::heap::Octal;
use grundy::{Budget, Convention, ErrorKind, PartizanSolver, Ruleset, Side, Solver};
use proptest::prelude::*;

use super::{CONVENTIONS, Plain, assert_refused};
use crate::support::seeded;

/// A pick as bits: what it needs, removes, bars to Left and bars to Right; and its owner.
type Rule = ([u32; 4], Option<Side>);

fn members(set: u32) -> impl Iterator<Item = usize> {
    (0..32).filter(move |vertex| set >> vertex & 1 == 1)
}

fn pick(&([needs, removes, left, right], owner): &Rule) -> Pick {
    let pick = Pick::new().needing(members(needs)).removing(members(removes));
    let pick = pick.barring(Side::Left, members(left)).barring(Side::Right, members(right));
    owner.into_iter().fold(pick, Pick::by)
}

fn options(rules: &[Rule], at: [u32; 2], side: Side) -> Vec<[u32; 2]> {
    let fits =
        |([needs, ..], owner): &&Rule| *owner != Some(!side) && needs & !at[side as usize] == 0;
    let after = |([_, removes, left, right], _): &Rule| {
        [at[0] & !(removes | left), at[1] & !(removes | right)]
    };
    rules.iter().filter(fits).map(after).filter(|&option| option != at).collect()
}

/// Rules on `count` vertices that have symmetries, or very nearly.
///
/// A few patterns are laid at each place of a path or a cycle, and perhaps mirrored. The last vertices may be made
/// twins of the first, and one stray pick may spoil it all.
fn rules(count: u32, pattern: impl Strategy<Value = Rule>) -> impl Strategy<Value = Vec<Rule>> {
    let choices =
        (any::<[bool; 3]>(), prop_oneof![Just(0), 1..4u32], prop::option::weighted(0.3, 0..6u32));
    (prop::collection::vec(pattern, 2..5), choices).prop_map(move |(patterns, choices)| {
        let ([is_cycle, is_mirrored, is_negated], twins, stray) = choices;
        let (length, mut rules) = (count - twins, Vec::new());
        let mapped = |(sets, owner): Rule, to: &dyn Fn(u32) -> u32| (sets.map(to), owner);
        for &pattern in &patterns[1..] {
            let is_inside = |&place: &u32| is_cycle || pattern.0[0] << place >> length == 0;
            for place in (0..length).filter(is_inside) {
                let around = |set: u32| if is_cycle { set >> (length - place) } else { 0 };
                let rule =
                    mapped(pattern, &|set| (set << place | around(set)) & ((1 << length) - 1));
                rules.push(rule);
                rules.extend(
                    is_mirrored.then(|| mapped(rule, &|set| set.reverse_bits() >> (32 - length))),
                );
            }
        }
        for rule in
            rules.clone().into_iter().filter(|(sets, _)| sets.iter().any(|set| set & 1 == 1))
        {
            let moved = |twin: u32| mapped(rule, &|set| set & !1 | (set & 1) << twin);
            rules.extend((length..count).map(moved));
        }
        let negated = |&([needs, removes, left, right], owner): &Rule| {
            ([needs, removes, right, left], owner.map(|it| !it))
        };
        rules.extend(Vec::from_iter(rules.iter().filter(|_| is_negated).map(negated)));
        rules.extend(stray.map(|place| mapped(patterns[0], &|set| set << place)));
        rules.retain(|(sets, _)| sets[1..] != [0; 3]);
        rules
    })
}

/// Most need one vertex, and all remove two or more, so that plain search is short.
fn impartial() -> impl Strategy<Value = Rule> {
    (prop_oneof![Just(2u32), 0..16u32], 0..16u32)
        .prop_map(|(needs, more)| ([needs, 3 | more, 0, 0], None))
}

fn partizan() -> impl Strategy<Value = Rule> {
    let owner = prop::option::weighted(0.8, prop::sample::select(&Side::BOTH[..]));
    (prop_oneof![Just(2u32), 0..8u32], [0..8u32, 0..8, 0..8], owner).prop_map(
        |(needs, [removes, left, right], owner)| ([needs, 2 | removes & left, left, right], owner),
    )
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn impartial_picks_agree_with_plain_search(rules in rules(16, impartial()), hole in 0..32u32) {
        let game = PickGame::new(rules.iter().map(pick)).unwrap();
        let mut plain = Plain::new(|&at, side| options(&rules, at, side));
        let at = 0xffff & !(1 << hole);
        for convention in CONVENTIONS {
            let nimber = Solver::new(game.clone()).with_convention(convention).nimber(&members(at).collect());
            assert_eq!(nimber.unwrap(), plain.nimber(&[at; 2], convention), "{convention:?}");
        }
        let (few, mut solver) = (at & 0x3df, Solver::new(game).without_plan());
        assert_eq!(solver.nimber(&members(few).collect()).unwrap(), plain.nimber(&[few; 2], Convention::Normal));
    }

    #[test]
    fn partizan_picks_agree_with_plain_search(rules in rules(8, partizan()), holes in [0..16u32, 0..16u32]) {
        let game = PartizanPickGame::new(rules.iter().map(pick)).unwrap();
        let mut plain = Plain::new(|&at, side| options(&rules, at, side));
        let open = holes.map(|hole| 0xff & !(1 << hole));
        let at = OpenVertices::new(members(open[0]).collect(), members(open[1]).collect());
        let solver = || PartizanSolver::new(game.clone());
        for convention in CONVENTIONS {
            for mover in Side::BOTH {
                let winner = solver().with_convention(convention).winner(&at, mover).unwrap();
                assert_eq!(winner, plain.winner(&open, mover, convention), "{convention:?}");
            }
        }
        assert_eq!(solver().value(&at).unwrap(), solver().without_plan().value(&at).unwrap());
    }

    /// Each vertex has one pick for each player. Most bar only the opponent, and not in both directions.
    #[test]
    fn dominated_attacks_leave_the_value_as_it_is(
        bars in prop::array::uniform14((0..128u32, 0..128u32, prop_oneof![3 => Just(0), 1 => 0..128u32])),
    ) {
        let rule = |(point, (a, b, own)): (usize, (u32, u32, u32))| {
            let (vertex, side) = (1 << (point / 2), Side::BOTH[point % 2]);
            let [left, right] = if side == Side::Left { [own & !a, a & b] } else { [a & b, own & !a] };
            ([vertex, vertex, left, right], Some(side))
        };
        let rules = Vec::from_iter(bars.into_iter().enumerate().map(rule));
        let game = PartizanPickGame::new(rules.iter().map(pick)).unwrap();
        let expected = Plain::new(|&at, side| options(&rules, at, side)).value(&[127; 2]);
        assert_eq!(PartizanSolver::new(game.clone()).value(&game.start()).unwrap(), expected);
    }
}

#[test]
fn rows_of_every_width_give_the_nimbers_of_octal_games() {
    for (code, width) in [("0.07", 2), ("0.007", 3)] {
        let mut octal = Solver::new(Octal::new(code).unwrap());
        for pins in [20, 70, 130] {
            let game =
                PickGame::new((0..=pins - width).map(|pin| Pick::new().taking(pin..pin + width)))
                    .unwrap();
            let nimber = Solver::new(game.clone()).nimber(&game.start()).unwrap();
            assert_eq!(nimber, octal.nimber(&(pins as u64).into()).unwrap(), "{code} at {pins}");
        }
    }
}

#[test]
fn a_users_queens_are_as_the_named_game() {
    let graph = Graph::queens(9);
    let picks = (0..81).map(|v| Pick::new().taking([v]).removing(graph.neighbors(v).unwrap()));
    let nimber = Solver::new(PickGame::new(picks).unwrap()).nimber(&graph.vertices()).unwrap();
    assert_eq!(nimber, Solver::new(NodeKayles::new(&graph)).nimber(&graph.vertices()).unwrap());
    assert_eq!(nimber, 1);
}

#[test]
fn the_id_is_the_list() {
    let picks = [
        Pick::new().taking([1, 0]),
        Pick::new().by(Side::Right).needing([2]).barring(Side::Left, [3]),
    ];
    assert_eq!(
        PickGame::new([picks[0].clone()]).unwrap().id().unwrap().as_str(),
        "picks(0 1:0 1::)"
    );
    assert_eq!(
        PartizanPickGame::new(picks).unwrap().id().unwrap().as_str(),
        "partizan-picks(0 1:0 1::,R2::3:)"
    );
}

#[test]
fn bad_picks_and_lists_beyond_the_budget_are_refused() {
    let good = || Pick::new().taking([0]);
    assert_refused(
        PickGame::new([good(), Pick::new().needing([0])]),
        &["pick 1", "removes nothing"],
    );
    assert_refused(PickGame::new([good().by(Side::Left)]), &["pick 0", "PartizanPickGame"]);
    assert_refused(PickGame::new([good().removing([usize::MAX])]), &["pick 0", "4194304"]);
    let long = PickGame::new((0..20_000).map(|pin| Pick::new().taking([pin, pin + 1]))).unwrap();
    let mut solver = Solver::new(long.clone()).with_budget(Budget::new().memory(1 << 22));
    assert_eq!(solver.nimber(&long.start()).unwrap_err().kind(), ErrorKind::OutOfMemory);
    assert_eq!(solver.nimber(&(100..104).into()).unwrap(), 2);
}

#[test]
fn the_links_of_one_wide_pick_are_charged() {
    let wide = PickGame::new([Pick::new().removing(0..2000)]).unwrap();
    let mut solver = Solver::new(wide.clone()).with_budget(Budget::new().memory(1 << 22));
    assert_eq!(solver.nimber(&wide.start()).unwrap_err().kind(), ErrorKind::OutOfMemory);
    assert_eq!(solver.nimber(&(0..20).into()).unwrap(), 1);
}
