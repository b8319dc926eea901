//! The nimbers of lone heads, whose nim-sum is that of a row.
//!
//! Turning a head to a tail is as good as adding a second head in its place, as the two cancel. So a row
//! plays as the sum of its heads, and a move replaces one head by those at the other coins that it turns.

use num_bigint::BigUint;

use super::{CoinRow, CoinTurn, TurnShape, Turning};
use crate::plan::{Context, Listed, Meter, MeteredVec, NimberRoute};
use crate::{Citation, Convention, Moves, Nimber, Result};

const WINNING_WAYS: &str = "Berlekamp, Conway and Guy, Winning Ways, chapter 14";
const LONE_HEADS: Citation =
    Citation::new("A row of coins has the nim-sum of its lone heads", WINNING_WAYS);
const TURNIPS: Citation = Citation::new(
    "A lone head in Turnips has the odious number at the place of its last ternary digit 2",
    WINNING_WAYS,
);
const MOCK_TURTLE: Citation = Citation::new(
    "Allowing one more coin than an even number appends an odious parity bit to each nimber",
    WINNING_WAYS,
);
const WHAT: &str = "the nimbers of lone heads";

#[derive(Default)]
pub(super) struct LoneHeads(Option<Table>);

struct Table {
    game: Turning,
    nimbers: MeteredVec<u64>,
    /// Longer than any nim-sum of the nimbers so far. Each method says what it keeps here.
    counts: MeteredVec<u32>,
    /// For coins anywhere: for each j, the set of the nim-sums of at most j + 1 nimbers.
    sums: Vec<MeteredVec<u64>>,
    /// For consecutive coins: for each place, the nim-sum of the lone heads left of it.
    prefixes: MeteredVec<u64>,
}

/// The number with an odd count of ones whose other bits are `number`.
fn odious(number: u64) -> u64 {
    2 * number + u64::from(number.count_ones().is_multiple_of(2))
}

impl Table {
    fn new(game: Turning, meter: &Meter) -> Result<Self> {
        let (nimbers, counts) = (MeteredVec::new(meter, WHAT), MeteredVec::new(meter, WHAT));
        let prefixes = MeteredVec::filled(meter, WHAT, 1, 0)?;
        Ok(Self { game, nimbers, counts, sums: Vec::new(), prefixes })
    }

    fn push_next(&mut self, meter: &Meter) -> Result<()> {
        meter.tick(1)?;
        let (Turning { fewest, most, .. }, head) = (self.game, self.nimbers.len());
        let nimber = match (self.game.plainest_shape(), head.checked_sub(fewest - 1)) {
            (_, None) => 0,
            (TurnShape::Anywhere, Some(place)) => self.anywhere(place as u64, meter)?,
            (TurnShape::Consecutive, _) => self.consecutive(meter)?,
            (TurnShape::Spaced, _) if (fewest, most) == (3, 3) => {
                let mut digits = (0..head.ilog(3) + 1).map(|place| head / 3usize.pow(place) % 3);
                TURNIPS.gives(digits.position(|digit| digit == 2).map_or(0, |at| odious(at as u64)))
            }
            _ => self.by_moves(meter)?,
        };
        self.make_room(nimber)?;
        self.prefixes.push(self.prefixes[head] ^ nimber)?;
        self.nimbers.push(nimber)
    }

    fn make_room(&mut self, nimber: u64) -> Result<()> {
        let is_counted = self.game.plainest_shape() != TurnShape::Anywhere;
        match is_counted && self.counts.len() as u64 <= nimber {
            true => self.counts.resize_with((nimber + 1).next_power_of_two(), || 0),
            false => Ok(()),
        }
    }

    /// The mex of all options. `counts` has, for each nimber, the latest head with such an option, plus 1.
    fn by_moves(&mut self, meter: &Meter) -> Result<u64> {
        self.make_room(0)?;
        let (head, Self { game, nimbers, counts, .. }) = (self.nimbers.len(), self);
        let stamp = head as u32 + 1;
        game.turns(head, nimbers, meter, &mut |_, sum| {
            counts[sum as usize] = stamp;
            Ok(())
        })?;
        Ok(counts.iter().take_while(|&&it| it == stamp).count() as u64)
    }

    /// An option is the nim-sum of two prefixes. `counts` has how often each occurs where a run may start.
    fn consecutive(&mut self, meter: &Meter) -> Result<u64> {
        self.make_room(0)?;
        let (head, Self { game, counts, prefixes, .. }) = (self.nimbers.len(), self);
        counts[prefixes[head + 1 - game.fewest] as usize] += 1;
        if let Some(too_far) = head.checked_sub(game.most) {
            counts[prefixes[too_far] as usize] -= 1;
        }
        let is_option = |nimber: &usize| counts[nimber ^ prefixes[head] as usize] > 0;
        let mex = (0..counts.len()).take_while(is_option).count() as u64;
        meter.tick(mex / 16).map(|()| mex)
    }

    /// The first `fewest - 1` coins have the nimber 0, and make up the number for any move. So only `most`
    /// matters, and the head at `place` past them has the least number that is no nim-sum of `most - 1`
    /// earlier ones. For an odd `most` that follows from the game with one coin fewer, one place earlier.
    fn anywhere(&mut self, place: u64, meter: &Meter) -> Result<u64> {
        let (most, is_odd) = (self.game.most & !1, self.game.most % 2 == 1);
        let even = match (most, place + u64::from(!is_odd)) {
            (0, _) | (_, 0) => 0,
            (2, count) => count,
            _ => self.least_new_sum(most - 1, meter)?,
        };
        Ok(if is_odd { MOCK_TURTLE.gives(odious(even)) } else { even })
    }

    /// Finds the least number that is no nim-sum of up to `terms` of those that it found before.
    fn least_new_sum(&mut self, terms: usize, meter: &Meter) -> Result<u64> {
        let sums = &mut self.sums;
        let all = sums.last().map_or(&[1][..], |sums| sums);
        let full = all.iter().take_while(|&&word| word == u64::MAX).count();
        let (least, words) = (all.get(full).map_or(0, |word| word.trailing_ones()), all.len());
        if sums.len() < terms {
            let mut more = MeteredVec::filled(meter, WHAT, words as u64, 0)?;
            more.copy_from_slice(all);
            sums.push(more);
        }
        let words = words.max((full + 1).next_power_of_two());
        sums.iter_mut().try_for_each(|set| set.resize_with(words as u64, || 0))?;
        for count in (1..sums.len()).rev() {
            meter.tick(words as u64 / 16)?;
            let (fewer, more) = sums.split_at_mut(count);
            for (index, &word) in fewer[count - 1].iter().enumerate().filter(|it| *it.1 != 0) {
                more[0][index ^ full] |= nim_shifted(word, least);
            }
        }
        sums[0][full] |= 1 << least;
        Ok(64 * full as u64 + u64::from(least))
    }
}

/// Moves bit i of a word to bit `i ^ by`.
fn nim_shifted(word: u64, by: u32) -> u64 {
    (0..6).map(|bit| 1 << bit).filter(|width| by & width != 0).fold(word, |word, width| {
        let low_halves = u64::MAX / ((1 << width) + 1);
        (word & low_halves) << width | word >> width & low_halves
    })
}

impl LoneHeads {
    /// The nimbers of the lone heads up to `last`.
    fn up_to(&mut self, game: &Turning, last: usize, meter: &Meter) -> Result<&[u64]> {
        // A table that fails halfway through a head is dropped.
        let mut table = self.0.take().map_or_else(|| Table::new(*game, meter), Ok)?;
        while table.nimbers.len() <= last {
            table.push_next(meter)?;
        }
        Ok(&self.0.insert(table).nimbers)
    }
}

impl Turning {
    /// One or two coins are symmetric and equally spaced wherever they are.
    fn plainest_shape(&self) -> TurnShape {
        let is_free = self.most <= 2 && self.shape != TurnShape::Consecutive;
        if is_free { TurnShape::Anywhere } else { self.shape }
    }

    /// Whether a move may turn any of the coins up to `last` that have a move. Their nimbers are then
    /// 1, 2, 4, 8, ..., and soon exceed a word.
    fn is_binary(&self, last: usize) -> bool {
        self.shape == TurnShape::Anywhere && (last + 1).saturating_sub(self.fewest) < self.most
    }
}

impl NimberRoute<Turning> for LoneHeads {
    fn nimber(&mut self, game: &Turning, at: &CoinRow, cx: &Context) -> Result<Option<Nimber>> {
        if cx.convention() != Convention::Normal || !cx.uses_theorems() {
            return Ok(None);
        }
        LONE_HEADS.cite();
        cx.meter().tick(at.coin_count() as u64 / 16)?;
        let last = at.heads().next_back().unwrap_or(0);
        if game.is_binary(last) {
            let mut nimber = BigUint::ZERO;
            let places = at.heads().rev().map_while(|head| head.checked_sub(game.fewest - 1));
            places.for_each(|place| nimber.set_bit(place as u64, true));
            return Ok(Some(nimber.into()));
        }
        let nimbers = self.up_to(game, last, cx.meter())?;
        Ok(Some(at.heads().fold(0, |sum, head| sum ^ nimbers[head]).into()))
    }

    fn moves_to(
        &mut self,
        game: &Turning,
        at: &CoinRow,
        target: &Nimber,
        out: &mut Moves<CoinTurn>,
        cx: &Context,
    ) -> Result<Listed> {
        let Some(nimber) = self.nimber(game, at, cx)? else { return Ok(Listed::Partly) };
        let (change, meter) = ((&nimber ^ target).to_biguint(), cx.meter());
        let Some(last) = at.heads().next_back().filter(|_| change.bits() > 0) else {
            return Ok(Listed::All);
        };
        if game.is_binary(last) {
            // The change names the coins that have a nimber. Any of the others may go with them.
            let idle = game.fewest - 1;
            let bits = (0..change.bits()).filter(|&bit| change.bit(bit));
            let coins = Vec::from_iter(bits.map(|bit| idle.saturating_add(bit as usize)));
            if at.0.get(coins[coins.len() - 1]) == Some(&true) {
                let others = coins.len() - 1;
                let (fewest, most) =
                    (game.fewest.saturating_sub(others).max(1), game.most - others);
                Turning { fewest, most, ..*game }.turns(idle, &[], meter, &mut |turned, _| {
                    out.push(CoinTurn::new([&turned[1..], &coins].concat()))
                })?;
            }
            return Ok(Listed::All);
        }
        let (Ok(change), nimbers) = (u64::try_from(change), self.up_to(game, last, meter)?) else {
            return Ok(Listed::All);
        };
        // A head whose nimber must fall is sure to have such a move, so those go first.
        for falls in [true, false] {
            for head in at.heads().filter(|&head| (nimbers[head] ^ change < nimbers[head]) == falls)
            {
                game.turns(head, nimbers, meter, &mut |coins, sum| {
                    if sum == nimbers[head] ^ change {
                        out.push(CoinTurn::new(coins))
                    } else {
                        Ok(())
                    }
                })?;
            }
        }
        Ok(Listed::All)
    }
}
