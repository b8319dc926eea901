//! A min-max game once the winners of its outcomes are known.

use std::ops::RangeInclusive;

use super::{MinMax, Record};
use crate::{Error, GameId, Moves, Result, Ruleset, Turn, TurnBased};

const MOST_OUTCOMES: f64 = (1 << 26) as f64;

/// A [`MinMax`] game with a winner for each outcome. Bob is Max, and a move is `true` for picking 1.
///
/// ```
/// # use grundy::{Minimax, Verdict, chance::{MinMax, Record}};
/// // Bob wins if he picks as many 1s as Alice, which he does by copying her.
/// let game = MinMax::new(Record::Count, Record::Count).labelled(5, |alice, bob| alice == bob)?;
/// let start = game.start();
/// assert_eq!(Minimax::new(game).outcome(&start)?, Verdict::MaxWins);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LabelledMinMax {
    records: [Record; 2],
    rounds: u64,
    /// A row for each record of Alice.
    bob_wins: Vec<bool>,
    columns: u64,
}

/// A position of [`LabelledMinMax`]: the two records so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Picks {
    made: u64,
    records: [u64; 2],
}

crate::stored::stored_as! {
    Picks => (u64, [u64; 2]),
    |at| (at.made, at.records),
    |(made, records)| Ok(Self { made, records }),
}

impl MinMax {
    /// The game in which `bob_wins(alice, bob)` tells the winner from the two records.
    /// There may be at most 2^26 outcomes.
    pub fn labelled(
        &self,
        rounds: u64,
        mut bob_wins: impl FnMut(u64, u64) -> bool,
    ) -> Result<LabelledMinMax> {
        if self.outcomes(rounds) > MOST_OUTCOMES {
            let message = format!("{rounds} rounds are past the limit of {MOST_OUTCOMES} outcomes");
            return Err(Error::invalid_input(message));
        }
        let columns = self.bob.possibilities(rounds) as u64;
        let outcomes = 0..self.outcomes(rounds) as u64;
        let bob_wins = outcomes.map(|at| bob_wins(at / columns, at % columns)).collect();
        Ok(LabelledMinMax { records: [self.alice, self.bob], rounds, bob_wins, columns })
    }
}

impl LabelledMinMax {
    /// The position before Alice's first pick.
    pub fn start(&self) -> Picks {
        Picks { made: 0, records: [0, 0] }
    }
}

impl Ruleset for LabelledMinMax {
    type Position = Picks;
    type Move = bool;

    fn moves(&self, at: &Picks, out: &mut Moves<bool>) -> Result<()> {
        out.extend([false, true].into_iter().filter(|_| at.made < 2 * self.rounds))
    }

    fn play(&self, at: &Picks, &pick: &bool) -> Picks {
        let (mover, mut records) = (at.made as usize % 2, at.records);
        records[mover] <<= u8::from(self.records[mover] == Record::Sequence);
        records[mover] += u64::from(pick);
        Picks { made: at.made + 1, records }
    }

    fn check(&self, at: &Picks) -> Result<()> {
        let picks = [at.made.div_ceil(2), at.made / 2];
        let fits =
            |side: usize| (at.records[side] as f64) < self.records[side].possibilities(picks[side]);
        if at.made <= 2 * self.rounds && fits(0) && fits(1) {
            return Ok(());
        }
        Err(Error::invalid_input(format!("{at:?} is a position of another min-max game")))
    }

    fn id(&self) -> Option<GameId> {
        let [alice, bob] = self.records.map(|record| match record {
            Record::Sequence => "sequence",
            Record::Count => "count",
        });
        let labels =
            String::from_iter(self.bob_wins.iter().map(|&wins| if wins { '1' } else { '0' }));
        Some(GameId::new(format_args!("minmax({alice},{bob},{},{labels})", self.rounds)))
    }
}

impl TurnBased for LabelledMinMax {
    fn turn(&self, at: &Picks) -> Turn {
        if at.made < 2 * self.rounds {
            return if at.made.is_multiple_of(2) { Turn::Min } else { Turn::Max };
        }
        let outcome = at.records[0] * self.columns + at.records[1];
        Turn::Over(if self.bob_wins.get(outcome as usize) == Some(&true) { 1 } else { -1 })
    }

    fn known_bounds(&self, _: &Picks) -> RangeInclusive<i64> {
        -1..=1
    }
}
