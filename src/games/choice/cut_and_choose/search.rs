//! Cut-and-choose as a game in which White settles his cut one number at a time, so that the
//! volume bound can refute a whole range of cuts at once.
//!
//! The *level* of an atom is how often it has been left out. Its *weight* is the number of Black's sequences of
//! choices that it survives, and the *volume* is the sum of the weights. With 7 rounds and one lie a fresh atom
//! weighs 8. So 17 atoms have a volume above 2^7, and Black can keep two alive.

use std::ops::RangeInclusive;

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use super::{Atoms, CutAndChoose, CutMove, after_choice};
use crate::plan::{Meter, Scores};
use crate::{Budget, Citation, Error, Minimax, Moves, Plan, Result, Ruleset, Turn, TurnBased};

const VOLUME: Citation = Citation::ours(
    "The volume bound of searching with lies, and that atoms in a piece only help whoever keeps it",
);

impl CutAndChoose {
    /// The number of atoms that are alive at the end, under best play.
    ///
    /// ```
    /// # use grundy::{Budget, choice::*};
    /// // Three halvings of 100 atoms.
    /// assert_eq!(CutAndChoose::new(3, 0).survivor_count(&Atoms::new([100]), &Budget::new())?, 13);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn survivor_count(&self, at: &Atoms, budget: &Budget) -> Result<u64> {
        self.check(at)?;
        if at.piece.is_some() {
            let after = |choice| self.survivor_count(&self.play(at, &choice), budget);
            return Ok(after(CutMove::KeepPiece)?.max(after(CutMove::KeepRest)?));
        }
        if !budget.uses_theorems() {
            let value = Minimax::new(*self).with_budget(budget.clone()).value(at)?;
            return Ok(value.to_i64().unwrap_or(0) as u64);
        }
        let meter = Meter::new(budget);
        let Reduced { game, start, safe, .. } = self.reduce(at, &meter)?;
        let value = Minimax::new(game).with_budget(meter.remaining()).value(&start)?;
        Ok(safe + value.to_i64().unwrap_or(0) as u64)
    }

    /// A best move for White, or `None` if it is not his turn.
    ///
    /// ```
    /// # use grundy::{Budget, choice::*};
    /// let cut = CutAndChoose::new(7, 1).best_cut(&Atoms::new([16]), &Budget::new())?;
    /// assert_eq!(cut, Some(CutMove::Cut(vec![8])));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn best_cut(&self, at: &Atoms, budget: &Budget) -> Result<Option<CutMove>> {
        self.check(at)?;
        if self.turn(at) != Turn::Min {
            return Ok(None);
        } else if !budget.uses_theorems() {
            return Minimax::new(*self).with_budget(budget.clone()).best_move(at);
        }
        let meter = Meter::new(budget);
        let Reduced { game, start: mut stage, safe_levels, .. } = self.reduce(at, &meter)?;
        let mut solver = Minimax::new(game).with_budget(meter.remaining());
        while solver.game().turn(&stage) == Turn::Min
            && let Some(step) = solver.best_move(&stage)?
        {
            stage = solver.game().play(&stage, &step);
        }
        let mut piece = vec![0; safe_levels];
        piece.extend(stage.least);
        piece.resize(at.counts.len(), 0);
        Ok(Some(CutMove::Cut(piece)))
    }

    /// The least number of rounds in which White can leave at most one survivor.
    ///
    /// ```
    /// # use grundy::{Budget, choice::*};
    /// // Hamming's code: seven questions find one of 16 numbers, despite a lie.
    /// assert_eq!(CutAndChoose::rounds_needed(1, &Atoms::new([16]), &Budget::new())?, 7);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn rounds_needed(lies: u64, at: &Atoms, budget: &Budget) -> Result<u64> {
        let meter = Meter::new(budget);
        let (mut low, mut high) = (0, enough_rounds(lies, &at.counts));
        while low < high {
            let rounds = low.midpoint(high);
            let start = Atoms::new(at.counts.iter().copied());
            match Self::new(rounds, lies).survivor_count(&start, &meter.remaining())? {
                ..=1 => high = rounds,
                _ => low = rounds + 1,
            }
        }
        // The first `high` is never tried, and need not be enough if it has saturated.
        if low == u64::MAX {
            let problem = format!("with {lies} lies, the rounds are past the limit of 2^64 - 2");
            return Err(Error::invalid_input(problem));
        }
        Self::new(low, lies).check(at).map(|()| low)
    }

    fn reduce(&self, at: &Atoms, meter: &Meter) -> Result<Reduced> {
        VOLUME.cite();
        let rounds =
            self.rounds.saturating_sub(at.played).min(enough_rounds(self.lies, &at.counts));
        // Atoms that can be left out in every round survive whatever happens.
        let safe_levels = self.lies.checked_sub(rounds).map_or(0, |spare| spare.saturating_add(1));
        let safe_levels = safe_levels.min(at.counts.len() as u64) as usize;
        let (safe, mortal) = at.counts.split_at(safe_levels);
        let (rounds, lies) =
            if mortal.is_empty() { (0, 0) } else { (rounds, self.lies - safe_levels as u64) };
        let game = Narrowing::new(rounds, lies, meter)?;
        let mut counts = mortal.to_vec();
        counts.resize(lies as usize + 1, 0);
        let start = Stage::new(counts, rounds as usize);
        Ok(Reduced { game, start, safe: safe.iter().sum(), safe_levels })
    }
}

/// Binary search with each question asked 2e + 1 times leaves one survivor.
fn enough_rounds(lies: u64, counts: &[u64]) -> u64 {
    let atoms = counts.iter().copied().fold(0, u64::saturating_add);
    let bits = u64::BITS - atoms.saturating_sub(1).leading_zeros();
    lies.saturating_mul(2).saturating_add(1).saturating_mul(bits.into())
}

/// A position without its `safe` atoms, which fill the first `safe_levels` levels and cannot die.
struct Reduced {
    game: Narrowing,
    start: Stage,
    safe: u64,
    safe_levels: usize,
}

/// The game in which White picks the share of each level from a range that he narrows step by step.
struct Narrowing {
    /// By rounds left and level: the number of Black's sequences of choices that an atom survives.
    weights: Vec<Vec<BigInt>>,
}

/// A position of [`Narrowing`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Stage {
    counts: Vec<u64>,
    rounds: usize,
    /// The piece will lie between these two.
    least: Vec<u64>,
    most: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Step {
    Narrow(usize, RangeInclusive<u64>),
    Choose(CutMove),
}

impl Stage {
    fn new(counts: Vec<u64>, rounds: usize) -> Self {
        Self { least: vec![0; counts.len()], most: counts.clone(), counts, rounds }
    }

    fn open_level(&self) -> Option<usize> {
        self.least.iter().zip(&self.most).position(|(least, most)| least < most)
    }

    fn alive(&self) -> i64 {
        self.counts.iter().sum::<u64>() as i64
    }
}

impl Narrowing {
    fn new(rounds: u64, lies: u64, meter: &Meter) -> Result<Self> {
        let entries = rounds.saturating_add(1).saturating_mul(lies.saturating_add(1));
        meter.charge().set(entries.saturating_mul(64 + rounds / 8), "the table of volumes")?;
        let mut weights = vec![vec![BigInt::from(1); lies as usize + 1]];
        for round in 0..rounds as usize {
            meter.tick(lies + 1)?;
            let (last, dead) = (&weights[round], BigInt::ZERO);
            let next =
                last.iter().zip(last[1..].iter().chain([&dead])).map(|(kept, out)| kept + out);
            weights.push(next.collect());
        }
        Ok(Self { weights })
    }

    /// Berlekamp: Black can keep the survivors at or above their mean over all her choices.
    fn volume_bound(&self, counts: &[u64], rounds: usize) -> i64 {
        let volume: BigInt = self.weights[rounds].iter().zip(counts).map(|(w, &n)| w * n).sum();
        (-(-volume >> rounds)).to_i64().unwrap_or(0)
    }

    /// What keeping one atom of a level adds to the volume, against leaving it out.
    fn gain(&self, rounds: usize, level: usize) -> BigInt {
        let weights = &self.weights[rounds - 1];
        &weights[level] - weights.get(level + 1).unwrap_or(&BigInt::ZERO)
    }

    /// The share of a level that best evens out the volumes of the earlier ones.
    fn balancing_share(&self, at: &Stage, level: usize) -> u64 {
        let lead =
            |earlier: usize| 2 * i128::from(at.least[earlier]) - i128::from(at.counts[earlier]);
        let imbalance: BigInt =
            (0..level).map(|earlier| self.gain(at.rounds, earlier) * lead(earlier)).sum();
        let gain = self.gain(at.rounds, level);
        if gain.is_zero() {
            return at.least[level];
        }
        let share: BigInt = (&gain * (at.counts[level] + 1) - imbalance) / (gain * 2);
        share.clamp(at.least[level].into(), at.most[level].into()).to_u64().unwrap_or(0)
    }
}

impl Ruleset for Narrowing {
    type Position = Stage;
    type Move = Step;

    fn moves(&self, at: &Stage, out: &mut Moves<Step>) -> Result<()> {
        let Some(level) = at.open_level() else {
            return out.extend([CutMove::KeepPiece, CutMove::KeepRest].map(Step::Choose));
        };
        let share = self.balancing_share(at, level);
        let fewer = share.checked_sub(1).map(|fewer| at.least[level]..=fewer);
        let ranges = [Some(share..=share), fewer, Some(share + 1..=at.most[level])];
        let ranges = ranges.into_iter().flatten().filter(|range| !range.is_empty());
        out.extend(ranges.map(|range| Step::Narrow(level, range)))
    }

    fn play(&self, at: &Stage, step: &Step) -> Stage {
        match step {
            Step::Narrow(level, range) => {
                let mut next = at.clone();
                (next.least[*level], next.most[*level]) = range.clone().into_inner();
                next
            }
            Step::Choose(choice) => {
                let mut counts = after_choice(&at.counts, &at.least, choice);
                counts.pop();
                Stage::new(counts, at.rounds - 1)
            }
        }
    }

    fn heap_bytes(&self, at: &Stage) -> usize {
        3 * (16 + size_of_val(&at.counts[..]))
    }
}

impl TurnBased for Narrowing {
    const CLAIMS_ARE_TESTED: bool = true;

    fn turn(&self, at: &Stage) -> Turn {
        match at.open_level() {
            _ if at.rounds == 0 || at.alive() <= 1 => Turn::Over(at.alive()),
            Some(_) => Turn::Min,
            None => Turn::Max,
        }
    }

    // Atoms in the piece help Black if she keeps it, and hurt her if she keeps the rest.
    fn known_bounds(&self, at: &Stage) -> RangeInclusive<i64> {
        let after = |piece, choice| {
            self.volume_bound(&after_choice(&at.counts, piece, &choice), at.rounds - 1)
        };
        let kept = after(&at.least, CutMove::KeepPiece).max(after(&at.most, CutMove::KeepRest));
        kept.max(self.volume_bound(&at.counts, at.rounds))..=at.alive()
    }

    fn plan(&self) -> Plan<Self, Scores> {
        Plan::hashed().threads()
    }
}
