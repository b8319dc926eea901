//! The sieve as a solver's route.

use num_bigint::BigUint;

use super::{Gdwn, UpperPair, UpperPairs, push_reachable, sorted_two};
use crate::heap::Heaps;
use crate::journal::{InnerGames, Journal, StoredTable};
use crate::plan::{Context, Listed, Meter, MeteredVec, NimberRoute};
use crate::text::joined;
use crate::{Convention, Moves, Nimber, Result};

#[derive(Default)]
pub(super) struct Sieved {
    table: Option<Table>,
    inner_games: InnerGames,
}

/// The sieve, and the pairs that it has given.
struct Table {
    sieve: UpperPairs,
    pairs: MeteredVec<UpperPair>,
    /// A checkpoint holds the difference of the heaps of each pair.
    stored: StoredTable,
}

impl Table {
    fn new(game: &Gdwn, inner_games: &InnerGames, meter: &Meter) -> Result<Self> {
        let vectors = joined(game.rules.vectors().iter().flatten(), ",");
        let mut stored = inner_games.table(format_args!("gdwn-sieve({vectors})"));
        let (mut sieve, mut pairs) =
            (UpperPairs::new(game, meter), MeteredVec::new(meter, "the P-positions"));
        stored.restore_each(meter, |difference| pairs.push(sieve.known_pair(difference)?))?;
        Ok(Self { sieve, pairs, stored })
    }
}

impl Sieved {
    /// The pairs whose smaller heap is at most that of `at`. `None` in misère play.
    fn pairs(&mut self, game: &Gdwn, at: &Heaps, cx: &Context) -> Result<Option<&[UpperPair]>> {
        let Some([smaller, _]) = sorted_two(at).filter(|_| cx.convention == Convention::Normal)
        else {
            return Ok(None);
        };
        // A sieve that fails half-way through a pair is not put back.
        let mut table =
            self.table.take().map_or_else(|| Table::new(game, &self.inner_games, &cx.meter), Ok)?;
        let Table { sieve, pairs, stored } = &mut table;
        let column = sieve.check_room(&smaller)?;
        // Some three columns in five start a pair.
        if column / 2 > pairs.len() as u64 {
            pairs.reserve_total(column / 3 * 2)?;
        }
        // Each pair takes two lines of each direction, so this many have differences that fit a value.
        let most = u64::from(u32::MAX) / (2 * game.rules.vectors().len() as u64);
        while pairs.last().is_none_or(|last| last.a < column) {
            let result = sieve.next_pair().and_then(|pair| pairs.push(pair));
            let difference = |index| (pairs[index as usize].b - pairs[index as usize].a) as u32;
            stored.advance(most.min(pairs.len() as u64), difference, result)?;
        }
        let pairs = &self.table.insert(table).pairs;
        Ok(Some(&pairs[..pairs.partition_point(|pair| pair.a <= column)]))
    }
}

/// The heaps as words. No pair reaches `u64::MAX`, so it can stand for anything larger.
fn clamped(at: &Heaps) -> [u64; 2] {
    [0, 1].map(|index| at.single(index).as_words().map_or(u64::MAX, |size| size[0]))
}

impl NimberRoute<Gdwn> for Sieved {
    fn attach(&mut self, journal: &Journal<Heaps>) {
        self.inner_games = journal.inner_games();
    }

    fn nimber(&mut self, _: &Gdwn, _: &Heaps, _: &Context) -> Result<Option<Nimber>> {
        Ok(None)
    }

    fn has_nimber(
        &mut self,
        game: &Gdwn,
        at: &Heaps,
        value: &Nimber,
        cx: &Context,
    ) -> Result<Option<bool>> {
        if *value != 0 {
            return Ok(None);
        }
        let [x, y] = clamped(at);
        let pair = UpperPair { a: x.min(y), b: x.max(y) };
        Ok(self.pairs(game, at, cx)?.map(|pairs| pairs.last() == Some(&pair)))
    }

    fn moves_to(
        &mut self,
        game: &Gdwn,
        at: &Heaps,
        value: &Nimber,
        out: &mut Moves<Heaps>,
        cx: &Context,
    ) -> Result<Listed> {
        if *value != 0 {
            return Ok(Listed::Partly);
        }
        let Some(pairs) = self.pairs(game, at, cx)? else { return Ok(Listed::Partly) };
        // Words weed out nearly all pairs, and the rules then decide.
        let [x, y] = clamped(at);
        let is_in_line = |a: u64, b: u64| {
            let (Some(dx), Some(dy)) = (x.checked_sub(a), y.checked_sub(b)) else { return false };
            let cross = |&[p, q]: &[u64; 2]| dx.wrapping_mul(q) == dy.wrapping_mul(p);
            game.rules.vectors().iter().any(cross) || x.max(y) == u64::MAX
        };
        let near =
            pairs.iter().filter(|pair| is_in_line(pair.a, pair.b) || is_in_line(pair.b, pair.a));
        push_reachable(game, at, near.map(|pair| [pair.a.into(), pair.b.into()]), out)
    }

    fn p_count(&mut self, game: &Gdwn, corner: &Heaps, cx: &Context) -> Result<Option<BigUint>> {
        let [x, y] = clamped(corner);
        let inside =
            |&UpperPair { a, b }: &UpperPair| u64::from(b <= y) + u64::from(a < b && b <= x);
        Ok(self.pairs(game, corner, cx)?.map(|pairs| pairs.iter().map(inside).sum::<u64>().into()))
    }
}
