//! The symmetries of an election, which need no search: the image of one ballot fixes them.

use super::{Multiset, symmetries};
use crate::Result;
use crate::plan::Meter;
use crate::structures::Automorphisms;

pub(super) fn symmetries(
    standings: &[u32],
    tally: &Multiset,
    meter: &Meter,
) -> Result<Automorphisms> {
    let Some(first) = tally.keys().next() else {
        return symmetries::of_coalitions(standings, tally, meter);
    };
    let players = standings.len();
    let mut generators: Vec<Vec<usize>> = Vec::new();
    // The images of the first ballot under the group found so far, one for each of its members.
    let mut images = hashbrown::HashSet::<_>::from_iter([first]);
    let renamed = |ballot: &[usize], names: &[usize]| {
        tally.get_key_value(&ballot.iter().map(|&player| names[player]).collect::<Vec<_>>())
    };
    for image in tally.keys() {
        let mut names = vec![0; players];
        first.iter().zip(image).for_each(|(&from, &to)| names[from] = to);
        if images.contains(image) || (0..players).any(|at| standings[at] != standings[names[at]]) {
            continue;
        }
        let is_kept = |(ballot, count): &(&Vec<usize>, _)| {
            renamed(ballot, &names).is_some_and(|(_, found)| found == *count)
        };
        let kept = tally.iter().take_while(is_kept).count();
        meter.tick(((kept + 1) * players) as u64)?;
        if kept == tally.len() {
            generators.push(names);
            let mut pending = Vec::from_iter(images.iter().copied());
            while let Some(ballot) = pending.pop() {
                let found = generators.iter().filter_map(|names| renamed(ballot, names));
                pending.extend(found.map(|(image, _)| image).filter(|image| images.insert(image)));
            }
        }
    }
    Ok(Automorphisms::new(players, generators, images.len().into()))
}
