//! Matrix games, the games that are built on them, and Markov chains.

use grundy::matrix::*;
use grundy::{BigInt, BigRational, Budget, MarkovChain};
use proptest::prelude::*;

use crate::support::{check_vectors, seeded};

fn ratio(top: impl Into<BigInt>, bottom: impl Into<BigInt>) -> BigRational {
    BigRational::new(top.into(), bottom.into())
}

/// All lists of `len` numbers below `base`.
fn tuples(base: usize, len: usize) -> impl Iterator<Item = Vec<usize>> {
    (0..base.pow(len as u32))
        .map(move |n| (0..len).map(|at| n / base.pow(at as u32) % base).collect())
}

#[test]
fn published_values() {
    check_vectors("matrix");
}

proptest! {
    #![proptest_config(seeded(100))]

    /// A row is essential exactly if a tiny bonus on it raises the value. The strategy is unique
    /// exactly if no row's bonus is worth more than its penalty costs.
    #[test]
    fn degenerate_games_are_solved_and_their_optima_described(
        rows in (1..9usize).prop_flat_map(|n| prop::collection::vec(prop::collection::vec(0..3i64, n), 1..9)),
    ) {
        let game = MatrixGame::from_integers(rows.clone()).unwrap();
        let solution = game.solve(&Budget::new()).unwrap();
        let [x, y] = [MatrixPlayer::Row, MatrixPlayer::Column].map(|player| solution.strategy(player));
        prop_assert!(game.is_optimal(x, y, &Budget::new()).unwrap());
        let slope = |row: usize, sign: i64| {
            let nudged = rows.iter().enumerate().map(|(at, entries)| {
                entries.iter().map(move |entry| (entry << 50) + sign * i64::from(at == row))
            });
            let value = MatrixGame::from_integers(nudged).unwrap().value(&Budget::new()).unwrap();
            (value - solution.value() * ratio(1i64 << 50, 1)) * ratio(sign, 1)
        };
        let essential: Vec<_> = (0..rows.len()).filter(|&row| slope(row, 1) > ratio(0, 1)).collect();
        prop_assert_eq!(&game.essential(MatrixPlayer::Row, &Budget::new()).unwrap(), &essential);
        let is_unique = (0..rows.len()).all(|row| slope(row, 1) == slope(row, -1));
        prop_assert_eq!(game.unique_strategy(MatrixPlayer::Row, &Budget::new()).unwrap().is_some(), is_unique);
        let swapped = (0..rows[0].len()).map(|at| rows.iter().map(move |row| -row[at]));
        let swapped = MatrixGame::from_integers(swapped).unwrap();
        prop_assert_eq!(swapped.essential(MatrixPlayer::Column, &Budget::new()).unwrap(), essential);
    }

    #[test]
    fn voting_trees_agree_with_all_tournaments(leaves in prop::collection::vec((0..5usize, 0..9usize), 1..9)) {
        let mut trees: Vec<_> = leaves.iter().map(|leaf| VotingTree::leaf(leaf.0)).collect();
        for (_, place) in &leaves[1..] {
            let at = place % (trees.len() - 1);
            let right = trees.remove(at + 1);
            trees[at] = trees[at].versus(&right);
        }
        let wins = |t: &Tournament| (0..5).filter(|&b| t.beats(trees[0].elected(t).unwrap(), b)).count();
        let (mut counts, mut least) = ([0u32; 5], 5);
        for mut bits in tuples(2, 10) {
            let tournament = Tournament::from_fn(5, |_, _| bits.pop() == Some(1)).unwrap();
            counts[trees[0].elected(&tournament).unwrap()] += 1;
            least = least.min(wins(&tournament));
        }
        prop_assert_eq!(trees[0].win_counts(5, &Budget::new()).unwrap(), counts.map(Into::into));
        let guarantee = trees[0].guarantee(5, &Budget::new()).unwrap();
        prop_assert_eq!([guarantee.wins(), wins(guarantee.worst_case())], [least; 2]);
    }

    #[test]
    fn a_measurement_is_found_for_any_state(vectors in prop::collection::vec([0..4i64, 0..4, 0..4], 2..7)) {
        let dot = |a: &[i64; 3], b: &[i64; 3]| a.iter().zip(b).map(|(a, b)| a * b).sum::<i64>();
        let trace: i64 = vectors.iter().map(|v| dot(v, v)).sum();
        prop_assume!(trace > 0);
        let state: Vec<_> = vectors.iter().map(|a| vectors.iter().map(|b| ratio(dot(a, b), trace)).collect()).collect();
        let ways = Interferometer::new(&state, &Budget::new()).unwrap().approx_ways(&Budget::new()).unwrap();
        prop_assert!(vectors.iter().all(|v| ways.chance() + 1e-9 > dot(v, v) as f64 / trace as f64));
    }
}

#[test]
fn a_strategy_that_is_not_optimal_or_no_strategy_is_found_out() {
    let game: MatrixGame = "3 -1|-2 1".parse().unwrap();
    let (even, short) = ([ratio(1, 2), ratio(1, 2)], [ratio(1, 2), ratio(1, 3)]);
    assert!(!game.is_optimal(&even, &even, &Budget::new()).unwrap());
    assert!(
        game.is_optimal(&short, &even, &Budget::new()).unwrap_err().to_string().contains("5/6")
    );
}

#[test]
fn the_theorems_and_counts_of_dice_agree_with_the_matrix() {
    for dice in (1..=7).map(|sides| Dice::new(sides).unwrap()) {
        let (game, all) =
            (dice.matrix_game(&Budget::new()).unwrap(), dice.dice(&Budget::new()).unwrap());
        assert_eq!(game.essential(MatrixPlayer::Row, &Budget::new()).unwrap().len(), all.len());
        assert_eq!(game.pure_equilibria().len() as u64, dice.pure_equilibrium_count());
        assert_eq!(
            game.unique_strategy(MatrixPlayer::Row, &Budget::new()).unwrap().is_some(),
            dice.unique_strategy().is_some()
        );
        let row = |a: &Die| all.iter().map(|b| a.duel(b).unwrap() > ratio(0, 1)).collect();
        let beats: Vec<Vec<_>> = all.iter().map(row).collect();
        let cycles =
            tuples(all.len(), 3).filter(|t| (0..3).all(|at| beats[t[at]][t[(at + 1) % 3]]));
        assert_eq!(dice.cycle_count(&Budget::new()).unwrap(), cycles.count() as u64 / 3);
        for (at, die) in all.iter().enumerate() {
            let beaters = beats.iter().filter(|row| row[at]).count();
            assert_eq!(die.beater_count(&Budget::new()).unwrap(), beaters as u128);
            assert_eq!(
                die.beater().is_some_and(|other| other.duel(die).unwrap() > ratio(0, 1)),
                beaters > 0
            );
        }
    }
}

#[test]
fn contenders_have_the_optimal_strategies_of_the_whole_game() {
    for (weights, tokens) in [
        (&[1, 2, 3][..], 5),
        (&[1, 1, 1], 4),
        (&[1, 1, 2, 2], 3),
        (&[1, 90], 7),
        (&[4], 3),
        (&[1, 2], 0),
    ] {
        let game = KnockEmDown::new(weights.iter().copied()).unwrap();
        let describe = |game: &MatrixGame| {
            let essential = game
                .essential(MatrixPlayer::Row, &Budget::new())
                .unwrap()
                .into_iter()
                .map(|at| game.names(MatrixPlayer::Row)[at].clone());
            (
                essential.collect::<Vec<_>>(),
                game.unique_strategy(MatrixPlayer::Row, &Budget::new()).unwrap().is_some(),
                game.pure_equilibria().len(),
            )
        };
        assert_eq!(
            describe(game.contenders(tokens, &Budget::new()).unwrap().game()),
            describe(&game.matrix_game(tokens, &Budget::new()).unwrap())
        );
    }
}

#[test]
fn guessing_equilibria_agree_with_all_profiles() {
    for (rule, players, targets) in
        [GuessingRule::Under, GuessingRule::Closest].into_iter().flat_map(|rule| {
            [(2, 1), (2, 8), (3, 4), (3, 7), (4, 6), (4, 7), (5, 4)]
                .map(|(players, targets)| (rule, players, targets))
        })
    {
        let payoff = |guesses: &[usize], who: usize| -> i64 {
            let at = |target: usize| {
                let miss = |g: &usize| {
                    (rule == GuessingRule::Closest || *g <= target).then(|| g.abs_diff(target))
                };
                let best = guesses.iter().filter_map(miss).min()?;
                let winners = guesses.iter().filter(|g| miss(g) == Some(best)).count();
                Some(
                    i64::from(miss(&guesses[who]) == Some(best)) * (60 * players / winners) as i64
                        - 60,
                )
            };
            (0..targets).filter_map(at).sum()
        };
        let stays = |g: &[usize], who| {
            (0..targets).all(|to| {
                payoff(&[&g[..who], &[to], &g[who + 1..]].concat(), who) <= payoff(g, who)
            })
        };
        let count =
            tuples(targets, players).filter(|g| (0..players).all(|who| stays(g, who))).count();
        let game = GuessingGame::new(rule, players as u64).unwrap();
        assert_eq!(
            game.pure_equilibrium_count(targets as u32, &Budget::new()).unwrap(),
            count.into()
        );
    }
}

#[test]
fn roads_agree_with_all_outcomes() {
    for (n, phase) in (1..=6).flat_map(|n| (0..n).map(move |phase| (n, phase))) {
        let all: Vec<_> =
            tuples(n, n).filter(|t| (t.iter().sum::<usize>() + phase) % n == 0).collect();
        let share = |holds: &dyn Fn(&[usize]) -> bool| {
            ratio(all.iter().filter(|t| holds(t)).count(), all.len())
        };
        let law: Vec<_> = (1..=n)
            .map(|used| share(&|t| (0..n).filter(|road| t.contains(road)).count() == used))
            .collect();
        let roads = Roads::quantum(n as u64, phase).unwrap();
        assert_eq!(roads.occupied_law(&Budget::new()).unwrap(), law);
        assert_eq!(roads.probability(RoadEvent::AllSame, &Budget::new()).unwrap(), law[0]);
        assert_eq!(roads.probability(RoadEvent::AllDifferent, &Budget::new()).unwrap(), law[n - 1]);
        assert_eq!(
            roads.probability(RoadEvent::Alone, &Budget::new()).unwrap(),
            share(&|t| !t[1..].contains(&t[0]))
        );
    }
}

#[test]
fn saved_matrices_read_like_clean_ones() {
    for file in [
        "0.5,-1,2\n3,0,1",
        "\u{feff}Payoffs;;;\r\n;a;b;c\r\nx;0,5;-1;2\r\ny;3;0;1\r\n;;;\r\n",
        "\t0\t1\t2\n0\t0.5\t-1.0\t2\n1\t3\t0\t1\n",
        ",\"1,1\",\"a\n\"\"b\"\"\",c\n\"1,1\",1/2,-1,2\n\"1,2\",3,0,1\n",
        "# a b c\n5.0e-01 -1.0e+00 2.0e+00\n3.0e+00 0.0e+00 1.0e+00\n",
        "NFG 1 R \"a \\\" b\" { \"1\" \"2\" } { 2 3 }\n1/2 .5 3 -2 -1 2 0 1 2 -1 1 0",
        "NFG 1 R \"\" {\"1\" \"2\"} {{\"x\" \"y\"} {\"a\" \"b\" \"c\"}} \"\"\n\
         {{\"\" 1/2, -1/2} {\"\" 3 -3} {\"\" -1 1} {\"\" 2 -2} {\"\" 1 -1}} 1 2 3 0 4 5",
    ] {
        assert_eq!(
            MatrixGame::read(file.as_bytes()).unwrap().to_string(),
            "1/2 -1 2|3 0 1",
            "{file}"
        );
    }
}

#[test]
fn a_bad_file_is_refused_with_its_place() {
    for (file, cause) in [
        ("1,2\n3", "line 2: the matrix is ragged"),
        ("nan,nan\n1,2", "line 1, column 1"),
        ("5,2\n#DIV/0!,2", "line 2, column 1"),
        ("1,2,3\n1,,2", "line 2, column 2: found an empty cell"),
        ("5 2\n3 1/0", "line 2, column 2"),
        ("5\t2\n1,234\t2", "thousands"),
        ("NFG 1 R \"\" { \"1\" \"2\" } { 2 1 }\n1 -1\n2 0", "line 3: the game is not constant-sum"),
        ("NFG 1 R \"\" { \"1\" \"2\" } { 99999999999 99999999999 } 1 1", "ends after 1 of"),
    ] {
        let error = MatrixGame::read(file.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_walk_with_a_drift_has_its_known_laws() {
    let step =
        |at: usize| vec![(at.saturating_sub(1), ratio(1, 3)), ((at + 1).min(199), ratio(2, 3))];
    let chain = MarkovChain::new((0..200).map(step)).unwrap();
    let law: Vec<_> =
        (0..200).map(|at| ratio(BigInt::from(1) << at, (BigInt::from(1) << 200) - 1)).collect();
    assert_eq!(chain.stationary_law(&Budget::new()).unwrap(), law);
    let rewards: Vec<_> = (0..200).map(|at| ratio(i32::from(at == 7), 1)).collect();
    assert_eq!(chain.mean_rewards(&rewards, &Budget::new()).unwrap()[0], law[7]);
    assert!(
        chain.total_rewards(&rewards, &Budget::new()).unwrap_err().to_string().contains("state 7")
    );
    assert!(MarkovChain::new([vec![(0, ratio(2, 3))]]).unwrap_err().to_string().contains("2/3"));
}

#[test]
fn a_short_text_cannot_ask_for_a_huge_voting_tree() {
    assert!("omega(5)".parse::<VotingTree>().is_ok());
    for text in ["omega(6) 0110100", "omega( 31)010100"] {
        let error = text.parse::<VotingTree>().unwrap_err().to_string();
        assert!(error.contains("budget is 64.0 MiB"), "{error}");
    }
}
