//! Games in which two players claim numbers from 1 to n, and want an arithmetic progression of five terms.

use std::time::Duration;

use grundy::positional::{Bias, Hypergraph, PositionalAim, PositionalGame, PositionalRules};
use grundy::{Budget, Minimax, Verdict};
use hashbrown::HashMap;

use super::second::singles;
use super::{Outcome, agree, timed};

/// Finds the least n on which the first player wins, in Maker-Breaker and then in Maker-Maker. Where Breaker wins,
/// Maker-Maker is a draw.
pub fn run() -> Outcome {
    let (mut n, mut times) = (5, [Duration::ZERO; 2]);
    let budget = Budget::new().memory(4 << 30);
    for rules in [PositionalRules::MakerBreaker(Bias::FAIR), PositionalRules::MakerMaker] {
        let is_race = rules == PositionalRules::MakerMaker;
        loop {
            let board: Hypergraph = format!("progressions({n},5)").parse()?;
            let game = PositionalGame::new(rules, &board, PositionalAim::Win, &budget)?;
            let mut solver = Minimax::new(game.clone()).with_budget(budget.clone());
            let is_won =
                timed(&mut times[0], || solver.outcome(&game.start()))? == Verdict::MaxWins;
            agree(n, is_won, timed(&mut times[1], || Second::first_wins(n, is_race)))?;
            if is_won {
                break;
            }
            n += 1;
        }
        println!("{rules} {n}");
    }
    eprintln!("library {:.1?}, second method {:.1?}", times[0], times[1]);
    Ok(())
}

/// The second method: whether the first player completes a set, when the second may or may not win by one too.
///
/// A position is what each player lacks of the sets that the other has not touched.
#[derive(Default)]
struct Second {
    known: HashMap<[u64; 2], bool>,
}

impl Second {
    fn first_wins(n: usize, is_race: bool) -> bool {
        let with_step = |step| (0..n.saturating_sub(4 * step)).map(move |first| (first, step));
        let terms = |(first, step)| (0..5).map(|term| 1u64 << (first + term * step)).sum();
        let sets = Vec::from_iter((1..n).flat_map(with_step).map(terms));
        Self::default().wins([&sets, if is_race { &sets } else { &[] }], [0, 0], 0)
    }

    fn wins(&mut self, needs: [&[u64]; 2], owned: [u64; 2], mover: usize) -> bool {
        let threats = needs.map(|needs| {
            needs.iter().filter(|need| need.is_power_of_two()).fold(0, |all, need| all | need)
        });
        if needs[0].is_empty() || threats[mover] != 0 {
            return mover == 0 && threats[0] != 0;
        }
        if let Some(forced) = singles(threats[1 - mover]).next() {
            return self.wins_after(forced, needs, owned, mover);
        }
        if mover == 0 {
            if let Some(&known) = self.known.get(&owned) {
                return known;
            }
            if has_pairing(needs[0].to_vec()) {
                return false;
            }
        }
        let is_won = best_claims(needs)
            .any(|it| self.wins_after(it, needs, owned, mover) == (mover == 0))
            == (mover == 0);
        if mover == 0 {
            self.known.insert(owned, is_won);
        }
        is_won
    }

    fn wins_after(
        &mut self,
        claim: u64,
        needs: [&[u64]; 2],
        mut owned: [u64; 2],
        mover: usize,
    ) -> bool {
        let own = Vec::from_iter(needs[mover].iter().map(|need| need & !claim));
        let mut other = needs[1 - mover].to_vec();
        other.retain(|need| need & claim == 0);
        owned[mover] |= claim;
        self.wins(if mover == 0 { [&own, &other] } else { [&other, &own] }, owned, 1 - mover)
    }
}

/// The heaviest first. A number is left out if every set through it holds an earlier one.
fn best_claims(needs: [&[u64]; 2]) -> impl Iterator<Item = u64> {
    let (mut weights, mut companions) = ([0; 64], [u64::MAX; 64]);
    for (needs, share) in needs.into_iter().zip([3, 1]) {
        for &need in needs {
            for number in singles(need).map(|it| it.ilog2() as usize) {
                weights[number] += share << (5 - need.count_ones());
                companions[number] &= need;
            }
        }
    }
    let (mut numbers, mut earlier) = (Vec::from_iter((0..64).filter(|&it| weights[it] > 0)), 0);
    numbers.sort_by_key(|&it| -weights[it]);
    numbers.into_iter().filter_map(move |number| {
        let is_needed = companions[number] & earlier == 0;
        earlier |= 1 << number;
        is_needed.then_some(1 << number)
    })
}
/// How much it matters to pair a set.
fn urgency(need: u64) -> i32 {
    [0, 81, 54, 36, 24, 16][need.count_ones() as usize]
}

/// Looks greedily for disjoint pairs, of which each set holds one.
fn has_pairing(mut needs: Vec<u64>) -> bool {
    while let Some(&tightest) = needs.iter().min_by_key(|need| need.count_ones()) {
        let pairs = singles(tightest).flat_map(|a| singles(tightest & (a - 1)).map(move |b| a | b));
        let gain = |&pair: &u64| {
            let met = needs.iter().filter(|&need| need & pair != 0);
            met.map(|&need| if need & pair == pair { urgency(need) } else { -urgency(need) })
                .sum::<i32>()
        };
        let Some(pair) = pairs.max_by_key(gain) else { return false };
        needs.retain(|need| need & pair != pair);
        needs.iter_mut().for_each(|need| *need &= !pair);
    }
    true
}
