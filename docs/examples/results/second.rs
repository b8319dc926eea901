//! The search of the second programs for impartial games. Each states its rules afresh, as a [`Plain`] game.

use std::hash::Hash;
use std::ops::Range;
use std::time::Duration;

use grundy::{Budget, Impartial, Nimber, Solver};
use hashbrown::HashMap;

use super::{Outcome, agree, timed};

pub trait Plain {
    type Part: Copy + Eq + Hash;

    /// Shows each option as a Nim heap beside some parts, until `visit` returns `true`.
    fn any_option(&self, part: Self::Part, visit: impl FnMut(u32, &[Self::Part]) -> bool) -> bool;

    /// Options whose parts add up to the least are tried first.
    fn size(&self, part: Self::Part) -> f32;
}

/// A recursion that keeps a bit for each nimber that a part does not have.
struct Second<G: Plain> {
    game: G,
    refuted: HashMap<G::Part, u32>,
}

impl<G: Plain> Second<G> {
    fn nimber(&mut self, part: G::Part) -> u32 {
        (0..31).find(|&nimber| self.has_nimber(part, nimber)).expect("nimbers are small")
    }

    /// A part has a nimber just if no option has it, and the part has no smaller one.
    fn has_nimber(&mut self, part: G::Part, nimber: u32) -> bool {
        let mut refuted = self.refuted.get(&part).copied().unwrap_or(0);
        if refuted >> nimber & 1 == 1 || refuted.count_zeros() == 1 {
            return refuted >> nimber & 1 == 0;
        }
        let (mut open, mut options) = (Vec::with_capacity(64), Vec::with_capacity(64));
        let is_refuted_at_once = self.game.any_option(part, |mut heap, parts| {
            let first = open.len();
            for part in parts {
                match self.refuted.get(part).filter(|bits| bits.count_zeros() == 1) {
                    Some(bits) => heap ^= bits.trailing_ones(),
                    None => open.push(*part),
                }
            }
            if first == open.len() {
                refuted |= 1 << heap
            } else {
                options.push((heap, first..open.len()))
            }
            refuted >> nimber & 1 == 1
        });
        if is_refuted_at_once {
            return false;
        }
        let size = |parts: &[G::Part]| parts.iter().map(|&it| self.game.size(it)).sum::<f32>();
        options.sort_by_cached_key(|(_, parts)| size(&open[parts.clone()]).to_bits());
        // The larger the nimber, the more likely it is that a smaller one holds.
        let (easy, hard) = options.split_at(options.len() >> (nimber / 2));
        let mut any_has_it = |search: &mut Self, options: &[(u32, Range<usize>)]| {
            let mut options = options.iter().cloned();
            options.any(|(heap, parts)| search.sum_has_nimber(&mut open[parts], heap ^ nimber))
        };
        let is_refuted = any_has_it(self, easy)
            || (0..nimber).any(|less| refuted >> less & 1 == 0 && self.has_nimber(part, less))
            || any_has_it(self, hard);
        *self.refuted.entry(part).or_default() |=
            if is_refuted { refuted | 1 << nimber } else { !(1 << nimber) };
        !is_refuted
    }

    fn sum_has_nimber(&mut self, parts: &mut [G::Part], nimber: u32) -> bool {
        parts.sort_by_key(|&part| self.game.size(part).to_bits());
        let Some((&largest, others)) = parts.split_last() else { return nimber == 0 };
        let wanted = others.iter().fold(nimber, |sum, &part| sum ^ self.nimber(part));
        self.has_nimber(largest, wanted)
    }
}

/// The members of a set, each as a set of its own.
pub fn singles(mut set: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let single = set & set.wrapping_neg();
        set ^= single;
        (single != 0).then_some(single)
    })
}

/// Prints the nimber of each named position, which the library and the second program have each in their own form.
pub fn compare<R: Impartial, G: Plain>(
    rules: R,
    game: G,
    positions: impl IntoIterator<Item = (String, R::Position, G::Part)>,
) -> Outcome {
    let mut solver = Solver::new(rules).with_budget(Budget::new().memory(8 << 30));
    let (mut second, mut times) = (Second { game, refuted: HashMap::new() }, [Duration::ZERO; 2]);
    for (name, at, part) in positions {
        let nimber = timed(&mut times[0], || solver.nimber(&at))?;
        let checked = timed(&mut times[1], || second.nimber(part));
        agree(&name, &nimber, &Nimber::from(u64::from(checked)))?;
        println!("{name} {nimber}");
    }
    eprintln!("library {:.1?}, second method {:.1?}", times[0], times[1]);
    Ok(())
}
