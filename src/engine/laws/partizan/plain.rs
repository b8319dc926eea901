//! Plain partizan search: it knows only `moves`, `play`, `owner` and `ending`.

use crate::budget::{Meter, MeteredMap};
use crate::engine::fold::fold_plainly;
use crate::values::{Arena, Id};
use crate::{Convention, Moves, Partizan, Result, Side};

/// What a game tree decides. Two positions have the same number just when their trees are the same.
#[derive(Clone, Copy)]
pub(super) struct Tree {
    pub number: usize,
    /// The number of the tree with the roles exchanged.
    pub negative: usize,
    pub value: Id,
    /// By convention, and then by who starts.
    winners: [[Side; 2]; 2],
}

impl Tree {
    pub fn winner(&self, convention: Convention, mover: Side) -> Side {
        self.winners[convention as usize][mover as usize]
    }
}

/// What one player can do in a tree.
#[derive(PartialEq, Eq, Hash)]
enum Prospect {
    Options(Vec<usize>),
    Stuck { wins: bool },
}

pub(super) struct Plain<'a, R: Partizan> {
    pub game: &'a R,
    pub meter: &'a Meter,
    pub arena: Arena,
    trees: MeteredMap<R::Position, Option<Tree>>,
    numbers: Numbers,
}

struct Numbers {
    known: MeteredMap<[Prospect; 2], usize>,
    count: usize,
}

impl Numbers {
    fn of(&mut self, prospects: [Prospect; 2], options: usize) -> Result<usize> {
        if let Some(&number) = self.known.get(&prospects) {
            return Ok(number);
        }
        self.count += 1;
        self.known.insert(prospects, self.count, options * size_of::<usize>()).map(|()| self.count)
    }
}

impl<'a, R: Partizan> Plain<'a, R> {
    pub fn new(game: &'a R, meter: &'a Meter) -> Result<Self> {
        let numbers = Numbers { known: MeteredMap::new(meter), count: 0 };
        Ok(Self { game, meter, arena: Arena::new(meter)?, trees: MeteredMap::new(meter), numbers })
    }

    pub fn tree(&mut self, at: &R::Position) -> Result<Tree> {
        let Self { game, meter, arena, trees, numbers } = self;
        let tree = |at: &R::Position, all: &mut [Tree]| {
            let mut options = [Vec::new(), Vec::new()];
            for (mv, &option) in Moves::list(*game, at, meter)?.as_slice().iter().zip(all.iter()) {
                options[game.owner(at, mv) as usize].push(option);
            }
            let at_end =
                |stuck: Side| game.ending().map_or(!stuck, |ending| ending(game, at, stuck));
            let [left, right] =
                options.each_ref().map(|own| Vec::from_iter(own.iter().map(|tree| tree.value)));
            let prospect = |side: Side, number| {
                prospect(&options[side as usize], number, || at_end(side) == side)
            };
            let winner = |convention, mover: Side| {
                winner(&options[mover as usize], convention, mover, || at_end(mover))
            };
            Ok(Tree {
                number: numbers
                    .of(Side::BOTH.map(|side| prospect(side, |tree| tree.number)), all.len())?,
                negative: numbers
                    .of(Side::BOTH.map(|side| prospect(!side, |tree| tree.negative)), all.len())?,
                value: arena.game(&left, &right)?,
                winners: [Convention::Normal, Convention::Misere]
                    .map(|convention| Side::BOTH.map(|mover| winner(convention, mover))),
            })
        };
        fold_plainly(*game, at, trees, meter, tree)
    }
}

fn prospect(options: &[Tree], number: fn(&Tree) -> usize, wins: impl Fn() -> bool) -> Prospect {
    let mut numbers = Vec::from_iter(options.iter().map(number));
    numbers.sort_unstable();
    numbers.dedup();
    if numbers.is_empty() { Prospect::Stuck { wins: wins() } } else { Prospect::Options(numbers) }
}

fn winner(
    options: &[Tree],
    convention: Convention,
    mover: Side,
    at_end: impl Fn() -> Side,
) -> Side {
    match (options, convention) {
        ([], Convention::Normal) => at_end(),
        ([], Convention::Misere) => !at_end(),
        _ if options.iter().any(|option| option.winner(convention, !mover) == mover) => mover,
        _ => !mover,
    }
}
