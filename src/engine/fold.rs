//! One memoised pass over a game graph, for values that depend on all the options of a position.

use super::cycle::check_acyclic;
use crate::budget::MeteredMap;
use crate::budget::{Meter, MeteredVec};
use crate::{Moves, Result, Ruleset};

const STACK: &str = "the search stack";

struct Frame<P> {
    at: P,
    moves_base: usize,
    values_base: usize,
}

/// The value of `start`, where `combine` gives the value of a position from those of its options,
/// one for each move. `table` keeps values between calls, under the keys that `key` makes of positions.
pub(crate) fn fold<R: Ruleset, V: Copy>(
    game: &R,
    start: &R::Position,
    table: &mut MeteredMap<R::Position, V>,
    meter: &Meter,
    key: impl Fn(R::Position) -> R::Position,
    mut combine: impl FnMut(&mut [V]) -> Result<V>,
) -> Result<V> {
    fold_positions(game, start, table, meter, key, |_, values| combine(values))
}

/// As [`fold`], but `combine` also gets the position. The values are in reverse order of its moves.
pub(crate) fn fold_positions<R: Ruleset, V: Copy>(
    game: &R,
    start: &R::Position,
    table: &mut MeteredMap<R::Position, V>,
    meter: &Meter,
    key: impl Fn(R::Position) -> R::Position,
    mut combine: impl FnMut(&R::Position, &mut [V]) -> Result<V>,
) -> Result<V> {
    let mut frames = MeteredVec::<Frame<R::Position>>::new(meter, STACK);
    let mut values = MeteredVec::new(meter, STACK);
    let mut moves = Moves::new(meter);
    let mut owned = meter.charge();
    let mut next = key(start.clone());
    loop {
        meter.tick(1)?;
        if let Some(&value) = table.get(&next) {
            values.push(value)?;
        } else {
            check_acyclic(&frames, &next, |frame| &frame.at)?;
            owned.add(game.heap_bytes(&next), STACK)?;
            let frame = Frame { at: next, moves_base: moves.len(), values_base: values.len() };
            game.moves(&frame.at, &mut moves)?;
            frames.push(frame)?;
        }
        next = loop {
            let Some(top) = frames.pop() else { return Ok(values[0]) };
            if let Some(mv) = moves.as_slice()[top.moves_base..].last() {
                let option = key(game.play(&top.at, mv));
                moves.truncate(moves.len() - 1);
                frames.push(top)?;
                break option;
            }
            let value = combine(&top.at, &mut values[top.values_base..])?;
            values.truncate(top.values_base);
            values.push(value)?;
            let bytes = game.heap_bytes(&top.at);
            owned.remove(bytes);
            table.insert(top.at, value, bytes)?;
        };
    }
}
