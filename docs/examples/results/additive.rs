//! The duality between the wall and sink games of {a, b, a + b}.

use std::time::Duration;

use grundy::Budget;
use grundy::heap::AdditiveSet;

use super::{Outcome, agree, timed};

pub fn run(largest: usize) -> Outcome {
    let (mut times, mut sets) = ([Duration::ZERO; 2], 0);
    for (a, b) in (2..=largest).flat_map(|b| (1..b).map(move |a| (a, b))) {
        let set = AdditiveSet::new(a as u64, b as u64)?;
        let failure = timed(&mut times[0], || set.duality_counterexample(&Budget::new()))?;
        let period = usize::try_from(set.predicted_period())?;
        agree(
            format_args!("{a} {b}"),
            failure.is_none(),
            timed(&mut times[1], || is_dual(a, b, period)),
        )?;
        match failure {
            Some(heap) => println!("{a} {b} fails at heap {heap}"),
            None => sets += 1,
        }
    }
    println!("the duality and the period formula hold for {sets} sets");
    eprintln!("library {:.1?}, second method {:.1?}", times[0], times[1]);
    Ok(())
}

/// The second method: where the library searches for the periods, this tests the formula for them.
/// A sequence that repeats for a + b terms repeats for ever.
fn is_dual(a: usize, b: usize, period: usize) -> bool {
    let terms = 1 + period + a + b;
    let (wall, sink) = (sets(a, b, 0, terms), sets(a, b, 1, terms));
    let repeats = |sets: &[u8]| sets[period..] == sets[..terms - period];
    // Heaps 0 to p - b face heaps p - b down to 0, and the rest face each other.
    let turn = period - b % period + 1;
    let faces = |wall: &[u8], sink: &[u8]| {
        let swapped = |set: u8| set & 0b1010 | (set & 1) << 2 | (set & 4) >> 2;
        wall.iter().zip(sink.iter().rev()).fold(0, |bad, (&wall, &sink)| bad | wall ^ swapped(sink))
            == 0
    };
    repeats(&wall)
        && repeats(&sink)
        && faces(&wall[..turn], &sink[..turn])
        && faces(&wall[turn..period], &sink[turn..period])
}

/// The nimbers as one-bit sets. Negative heaps have the set `below`: none for the wall, {0} for the sink.
fn sets(a: usize, b: usize, below: u8, terms: usize) -> Vec<u8> {
    let mut sets = vec![below; a + b + terms + a];
    sets[a + b] = 1;
    for first in (a + b + 1..a + b + terms).step_by(a) {
        let (done, next) = sets.split_at_mut(first);
        let options = done[first - a..].iter().zip(&done[first - b..]).zip(&done[first - a - b..]);
        for (set, ((x, y), z)) in next.iter_mut().zip(options) {
            *set = !(x | y | z) & ((x | y | z) + 1);
        }
    }
    sets.truncate(a + b + terms);
    sets.split_off(a + b)
}
