//! What follows for a position from what is known of its options, which may be little.

use std::borrow::Cow;

use num_rational::BigRational;

use crate::journal::{Kind, Label};
use crate::values::mex;
use crate::{Budget, Convention, Known, Nimber, PartizanValue, Result, Score, Side};

/// Each move, with all that is known of where it leads.
type Options<'a> = [(Label, Cow<'a, [Known]>)];

pub(super) struct Deduction {
    pub known: Vec<Known>,
    /// Whether there is nothing more to know.
    pub is_exact: bool,
}

impl Deduction {
    fn exactly(known: Known) -> Self {
        Self { known: vec![known], is_exact: true }
    }
}

pub(super) fn deduce(
    kind: Kind,
    options: &Options<'_>,
    convention: Convention,
    budget: &Budget,
) -> Result<Deduction> {
    let is_misere = convention == Convention::Misere;
    Ok(match kind {
        Kind::Impartial => of_nimbers(options, is_misere),
        Kind::Partizan if !is_misere && let Some(value) = of_values(options, budget)? => {
            Deduction::exactly(Known::Value(value))
        }
        Kind::Partizan => {
            let winners = of_winners(options, Side::BOTH.map(|mover| Some(!mover)), is_misere);
            // In normal play the value is still to be found.
            Deduction { is_exact: winners.is_exact && is_misere, ..winners }
        }
        Kind::WithEnding(if_stuck) => of_winners(options, if_stuck, is_misere),
        Kind::Max | Kind::Min | Kind::Chance | Kind::Over(_) => of_scores(kind, options),
    })
}

/// The value of a sum of parts beside a Nim heap, if that of each part is known.
pub(super) fn sum(
    kind: Kind,
    parts: &mut dyn Iterator<Item = &[Known]>,
    nim_heap: u64,
    budget: &Budget,
) -> Result<Option<Known>> {
    if kind == Kind::Impartial {
        let sum = parts.map(nimber).try_fold(nim_heap, |sum, nimber| Some(sum ^ nimber?));
        return Ok(sum.map(|sum| Known::Nimber(sum.into())));
    }
    let mut sum = PartizanValue::from(Nimber::from(nim_heap));
    for part in parts {
        let Some(value) = value(part) else { return Ok(None) };
        sum = sum.try_add(value, budget)?;
    }
    Ok(Some(Known::Value(sum)))
}

fn nimber(known: &[Known]) -> Option<u64> {
    known.iter().find_map(|known| if let Known::Nimber(n) = known { n.to_u64() } else { None })
}

fn value(known: &[Known]) -> Option<&PartizanValue> {
    known.iter().find_map(|known| if let Known::Value(value) = known { Some(value) } else { None })
}

fn of_nimbers(options: &Options<'_>, is_misere: bool) -> Deduction {
    let exactly = |nimber: u64| Deduction::exactly(Known::Nimber(nimber.into()));
    let nimbers = Vec::from_iter(options.iter().filter_map(|(_, known)| nimber(known)));
    let zero = Known::Nimber(Nimber::ZERO);
    if options.is_empty() {
        exactly(is_misere.into())
    } else if nimbers.len() == options.len() {
        exactly(mex(nimbers))
    } else if options.iter().all(|(_, known)| known.iter().any(|known| known.contradicts(&zero))) {
        exactly(0)
    } else {
        let refuted = nimbers.into_iter().map(Nimber::from).collect();
        Deduction { known: vec![Known::NimberIsNot(refuted)], is_exact: false }
    }
}

fn of_values(options: &Options<'_>, budget: &Budget) -> Result<Option<PartizanValue>> {
    let [left, right] = Side::BOTH.map(|side| {
        let own = options.iter().filter(|(label, _)| label.owner == Some(side));
        own.map(|(_, known)| value(known).cloned()).collect::<Option<Vec<_>>>()
    });
    left.zip(right).map(|(left, right)| PartizanValue::try_new(&left, &right, budget)).transpose()
}

/// `if_stuck` has the winner in normal play if Left, and if Right, is to move and cannot.
fn of_winners(options: &Options<'_>, if_stuck: [Option<Side>; 2], is_misere: bool) -> Deduction {
    let alone = PartizanValue::from(0);
    let winner_of = |known: &[Known], starter: Side| {
        known.iter().find_map(|known| match known {
            Known::Value(value) => Some(value.outcome().winner(starter)),
            Known::Winner { beside, mover, winner } if (beside, *mover) == (&alone, starter) => {
                Some(*winner)
            }
            _ => None,
        })
    };
    let winner = |(mover, if_stuck): (Side, Option<Side>)| {
        let own = options.iter().filter(|(label, _)| label.owner == Some(mover));
        let winners = Vec::from_iter(own.map(|(_, known)| winner_of(known, !mover)));
        let winner = match winners[..] {
            [] => if_stuck.map(|winner| if is_misere { !winner } else { winner })?,
            _ if winners.contains(&Some(mover)) => mover,
            _ if winners.contains(&None) => return None,
            _ => !mover,
        };
        Some(Known::Winner { beside: alone.clone(), mover, winner })
    };
    let known = Vec::from_iter(Side::BOTH.into_iter().zip(if_stuck).filter_map(winner));
    Deduction { is_exact: known.len() == 2, known }
}

/// Each end of the range follows from the same end of the options' ranges.
fn of_scores(kind: Kind, options: &Options<'_>) -> Deduction {
    let end = |is_lower: bool| -> Option<Score> {
        let ends = options.iter().map(|(label, known)| {
            let [Known::Score { at_least, at_most }] = &known[..] else { return None };
            let end = if is_lower { at_least } else { at_most };
            Some(end.as_ref()? + &Score::from(label.reward))
        });
        let all = || ends.clone().collect::<Option<Vec<_>>>();
        match kind {
            Kind::Over(payoff) => Some(payoff.into()),
            // A player is sure of any one move, but is held down only by all of them.
            Kind::Max if is_lower => ends.flatten().max(),
            Kind::Min if !is_lower => ends.flatten().min(),
            Kind::Max => all()?.into_iter().max(),
            Kind::Min => all()?.into_iter().min(),
            _ => {
                let weights =
                    options.iter().map(|(it, _)| BigRational::from_integer(it.weight.into()));
                let total: BigRational = weights.clone().sum();
                let sum: BigRational =
                    all()?.iter().zip(weights).map(|(end, w)| end.to_rational() * w).sum();
                (total != BigRational::default()).then(|| (sum / total).into())
            }
        }
    };
    let (at_least, at_most) = (end(true), end(false));
    let is_exact = at_least.is_some() && at_least == at_most;
    Deduction { known: vec![Known::Score { at_least, at_most }], is_exact }
}
