//! The boundedness game.

use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::{Minkowski, Move};
use crate::Result;
use crate::linalg::{LinearProgram, Solved};
use crate::plan::Meter;

/// B's winning strategy in the boundedness game of [`Minkowski`]: every round gains in one direction.
///
/// The sum of B's reply to any move of A and any vector of B's own move has a positive scalar product
/// with the direction. Moves and vectors are numbered from 0.
///
/// ```
/// # use grundy::{Budget, board::Minkowski};
/// let escape = "1|-1 / 0|2 3".parse::<Minkowski>()?.escape(&Budget::new())?.unwrap();
/// assert_eq!((escape.own_move(), escape.replies()), (1, &[0, 0][..]));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EscapeStrategy {
    direction: Vec<BigRational>,
    own_move: usize,
    replies: Vec<usize>,
}

impl EscapeStrategy {
    /// The direction in which the point drifts.
    pub fn direction(&self) -> &[BigRational] {
        &self.direction
    }

    /// The move that B always picks.
    pub fn own_move(&self) -> usize {
        self.own_move
    }

    /// For each move of A, the vector that B picks in it.
    pub fn replies(&self) -> &[usize] {
        &self.replies
    }
}

pub(super) fn find(game: &Minkowski, meter: &Meter) -> Result<Option<EscapeStrategy>> {
    let [a_moves, b_moves] = &game.moves;
    for (own_move, own) in b_moves.iter().enumerate() {
        if let Some(direction) = direction(a_moves, own, meter)? {
            let replies = a_moves.iter().filter_map(|set| reply(set, own, &direction)).collect();
            return Ok(Some(EscapeStrategy { direction, own_move, replies }));
        }
    }
    Ok(None)
}

/// A vector of one of A's moves that gains in a direction, whatever she picks in B's move.
fn reply(
    set: &Move<BigRational>,
    own: &Move<BigRational>,
    direction: &[BigRational],
) -> Option<usize> {
    let gain =
        |vector: &Vec<_>| vector.iter().zip(direction).map(|(x, u)| x * u).sum::<BigRational>();
    let least = own.iter().map(gain).min()?;
    set.iter().position(|vector| (gain(vector) + &least).is_positive())
}

/// Takes a direction that suits the replies so far, and branches on a move that it has no reply to.
fn direction(
    a_moves: &[Move<BigRational>],
    own: &Move<BigRational>,
    meter: &Meter,
) -> Result<Option<Vec<BigRational>>> {
    // The replies so far, each at the head of those that are still to be tried in its place.
    let mut branches = vec![&a_moves[0][..]];
    loop {
        meter.check()?;
        if let Some(direction) = separate(branches.iter().map(|branch| &branch[0]), own, meter)? {
            match a_moves
                .iter()
                .filter(|set| reply(set, own, &direction).is_none())
                .min_by_key(|set| set.len())
            {
                Some(set) => branches.push(set),
                None => return Ok(Some(direction)),
            }
            continue;
        }
        while branches.pop_if(|branch| branch.len() == 1).is_some() {}
        let Some(last) = branches.last_mut() else { return Ok(None) };
        *last = &last[1..];
    }
}

/// A direction u with u.a >= 1 - t for the replies a, and u.b >= t in B's move, for some t.
fn separate<'a>(
    replies: impl Iterator<Item = &'a Vec<BigRational>>,
    own: &'a Move<BigRational>,
    meter: &Meter,
) -> Result<Option<Vec<BigRational>>> {
    let (dimension, one, zero) = (own[0].len(), BigRational::one(), BigRational::zero());
    let mut program = LinearProgram::maximize(vec![zero.clone(); dimension + 1]);
    (0..=dimension).for_each(|variable| program.free(variable));
    let rows = replies.map(|a| (a, one.clone(), &one)).chain(own.iter().map(|b| (b, -&one, &zero)));
    for (vector, t, bound) in rows {
        let terms = vector.iter().cloned().chain([t]).enumerate().collect();
        program.at_least(terms, bound.clone());
    }
    Ok(match program.solve(meter)? {
        Solved::Optimal(optimum) => Some(optimum.primal[..dimension].to_vec()),
        _ => None,
    })
}
