use grundy::heap::{Heaps, VectorGame};
use grundy::{Convention, Outcome, Solver};
use proptest::prelude::*;

use super::{CONVENTIONS, Plain, assert_refused};
use crate::support::seeded;

#[derive(Clone, Debug)]
struct Rules<const N: usize> {
    steps: Vec<[i64; N]>,
    rays: Vec<[i64; N]>,
    /// Play ends where the heaps, with these weights, total at most 2.
    ends: Option<[u64; N]>,
    is_unordered: bool,
}

fn rules<const N: usize>(least: i64) -> impl Strategy<Value = Rules<N>> {
    let vector = || {
        let entries = prop::array::uniform::<_, N>(prop_oneof![Just(0), Just(1), least..4]);
        entries.prop_filter("the total falls", |it| it.iter().sum::<i64>() > 0)
    };
    let ends = prop::option::of(prop_oneof![Just([1; N]), prop::array::uniform(0..3u64)]);
    (
        prop::collection::vec(vector(), 0..3),
        prop::collection::vec(vector(), 1..4),
        ends,
        any::<bool>(),
    )
        .prop_map(|(steps, rays, ends, is_unordered)| Rules {
            steps,
            rays,
            ends,
            is_unordered: is_unordered && N == 2,
        })
}

fn has_ended<const N: usize>(weights: [u64; N], at: &[u64]) -> bool {
    weights.iter().zip(at).map(|(weight, heap)| weight * heap).sum::<u64>() <= 2
}

impl<const N: usize> Rules<N> {
    fn game(&self) -> VectorGame {
        let game = VectorGame::new().steps(&self.steps).rays(&self.rays);
        let game = if self.is_unordered { game.in_any_order() } else { game };
        self.ends
            .into_iter()
            .fold(game, |game, weights| game.ends_at(move |at: [u64; N]| has_ended(weights, &at)))
    }

    /// With each move also for the first two heaps exchanged.
    fn mirrored(&self) -> Self {
        let image = |it: &[i64; N]| std::array::from_fn(|i| it[if i < 2 { 1 - i } else { i }]);
        let [steps, rays] = [&self.steps, &self.rays]
            .map(|vectors| vectors.iter().flat_map(|it| [*it, image(it)]).collect());
        Self { steps, rays, ..*self }
    }

    /// A heap after the first `N` counts passes.
    fn options(&self, at: &[u64]) -> Vec<Vec<u64>> {
        let mut options = Vec::new();
        if self.ends.is_some_and(|weights| has_ended(weights, at)) {
            return options;
        }
        for (vectors, most) in [(&self.steps, 1), (&self.rays, i64::MAX)] {
            let mirrored = vectors
                .iter()
                .filter(|_| self.is_unordered)
                .map(|it| std::array::from_fn(|i| it[N - 1 - i]));
            for vector in vectors.iter().copied().chain(mirrored) {
                options.extend((1..=most).map_while(|times| {
                    let taken = vector.iter().chain(&[0]);
                    at.iter()
                        .zip(taken)
                        .map(|(heap, n)| heap.checked_add_signed(-times * n))
                        .collect()
                }));
            }
        }
        if at.get(N) == Some(&1) && !options.is_empty() {
            options.push([&at[..N], &[0]].concat());
        }
        options
    }

    fn check<const M: usize>(&self, corner: [u64; M]) {
        let game = if M > N { self.game().with_pass() } else { self.game() };
        let mut plain = Plain::new(|at: &Vec<u64>, _| self.options(at));
        for convention in CONVENTIONS {
            let mut solver = Solver::new(game.clone()).with_convention(convention);
            let (mut expected, mut found) = (Vec::new(), Vec::new());
            for (at, nimber) in solver.nimber_table(corner).unwrap().iter() {
                assert_eq!(
                    nimber,
                    plain.nimber(&at.into(), convention),
                    "at {at:?}, {convention:?}"
                );
                expected.extend((nimber == 0).then_some(at));
            }
            solver.for_each_p_position(corner, |at| found.push(at)).unwrap();
            expected.sort();
            found.sort();
            assert_eq!(found, expected, "{convention:?}");
            let nimber = plain.nimber(&corner.into(), convention);
            assert_eq!(solver.outcome(&corner.into()).unwrap(), Outcome::p_if(nimber == 0));
            assert_eq!(solver.nimber(&corner.into()).unwrap(), nimber);
            for left in solver.winning_moves(&corner.into()).unwrap() {
                assert_eq!(plain.nimber(&left.as_words().unwrap().to_vec(), convention), 0);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn two_heaps_agree_with_plain_search(rules in rules::<2>(0), adding in rules::<2>(-2), size in 0..14u64) {
        rules.check([size, size]);
        rules.check([70, 2]);
        rules.check([size, 9, 1]);
        rules.mirrored().check([size, size, 1]);
        adding.check([size, 7]);
        adding.check([6, size, 1]);
    }

    #[test]
    fn three_heaps_agree_with_plain_search(rules in rules::<3>(0), adding in rules::<3>(-1)) {
        rules.check([5, 3, 6]);
        rules.check([4, 5, 3, 1]);
        rules.mirrored().check([6, 6, 3]);
        adding.check([3, 4, 2]);
    }
}

/// These boxes are large enough for sets of several blocks, and for a square to be filled from its mirror image.
#[test]
fn large_squares_agree_with_the_mex_of_their_lines() {
    const SIZE: usize = 700;
    let all_rays = [[1, 0], [0, 1], [1, 1], [2, 1], [1, 2]];
    for (slant, rays) in [(1, 2), (1, 3), (2, 3), (1, 5), (2, 5)] {
        let rays = &all_rays[..rays];
        let game = VectorGame::new()
            .rays(rays)
            .steps([[3, 1], [1, 3]])
            .ends_at(move |[x, y]| x + slant * y <= 4);
        let table = Solver::new(game).nimber_table([SIZE as u64; 2]).unwrap();
        let rules =
            Rules { steps: vec![[3, 1]], rays: rays.into(), ends: None, is_unordered: true };
        for at in (0..300).map(|k| [k * k * 31 + 5, k * 173 + 2].map(|it| it % (SIZE as u64 + 1))) {
            let mut is_seen = [false; 4 * SIZE];
            rules
                .options(&at)
                .iter()
                .for_each(|it| is_seen[table.get([it[0], it[1]]).unwrap() as usize] = true);
            assert_eq!(
                table.get(at),
                is_seen.iter().position(|is_seen| !is_seen).map(|it| it as u64),
                "at {at:?}"
            );
        }
    }
}

#[test]
fn sets_cones_and_closures_agree_with_their_own_moves() {
    let halving = VectorGame::new().rays([[1, 1]]).options(|[x, y], options| {
        (x > 0).then(|| options.leave([x / 2, y]));
    });
    let games = [
        VectorGame::new().sets([[1, 1]]).steps([[0, 2]]),
        VectorGame::new().cone([2, -1], [[1, 0]]).in_any_order(),
        halving,
    ];
    for (game, convention) in games.iter().flat_map(|game| CONVENTIONS.map(|it| (game, it))) {
        let positions = (0..64).map(|k| Heaps::from([k / 8, k % 8]));
        crate::support::check_against_brute_force(game, convention, positions);
    }
}

#[test]
fn rules_that_need_not_end_or_do_not_fit_are_refused() {
    let ask = |game| Solver::new(game).with_convention(Convention::Normal).nimber(&[3, 3].into());
    assert_refused(ask(VectorGame::new().steps([[1, -1]])), &["[1, -1]"]);
    assert_refused(ask(VectorGame::new().steps([[1, 0]]).rays([[1, 0, 0]])), &["[1, 0, 0]"]);
    assert_refused(
        ask(VectorGame::new().options(|[x, y], options| options.leave([x, y + 1]))),
        &["[0, 1]"],
    );
}
