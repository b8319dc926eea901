//! Listing the moves of one head.

use super::{TurnShape, Turning};
use crate::Result;
use crate::plan::Meter;

/// Receives the coins of a move, and the nim-sum of the lone heads at all of them but the rightmost.
pub(super) type Visitor<'a> = dyn FnMut(&[usize], u64) -> Result<()> + 'a;

/// A move that is being put together.
struct Turn<'a> {
    game: Turning,
    /// The nimbers of lone heads. Those past its end count as 0.
    nimbers: &'a [u64],
    coins: Vec<usize>,
    sum: u64,
    meter: &'a Meter,
    visit: &'a mut Visitor<'a>,
}

impl Turning {
    /// Visits each move whose rightmost coin is at `head`.
    pub(super) fn turns<'a>(
        self,
        head: usize,
        nimbers: &'a [u64],
        meter: &'a Meter,
        visit: &'a mut Visitor<'a>,
    ) -> Result<()> {
        if head + 1 < self.fewest {
            return Ok(());
        }
        let mut turn = Turn { game: self, nimbers, coins: vec![head], sum: 0, meter, visit };
        turn.offer()?;
        match self.shape {
            TurnShape::Anywhere => turn.choose(head, |place| [Some(place), None]),
            TurnShape::Consecutive => turn.step_left(head, 1),
            TurnShape::Spaced => {
                let widest = head / (self.fewest - 1).max(1);
                (1..=widest).try_for_each(|gap| turn.step_left(head, gap))
            }
            TurnShape::Symmetric => (0..head).rev().try_for_each(|tail| {
                // The coins between the ends go in pairs, but for one in the very middle.
                let pair = |depth| {
                    let (left, right) = (tail + 1 + depth, head - 1 - depth);
                    [Some(left), (left < right).then_some(right)]
                };
                turn.add(tail);
                turn.offer()?;
                turn.choose((head - tail) / 2, pair)?;
                turn.keep(1);
                Ok(())
            }),
        }
    }
}

impl Turn<'_> {
    fn add(&mut self, coin: usize) {
        self.sum ^= self.nimbers.get(coin).unwrap_or(&0);
        self.coins.push(coin);
    }

    fn keep(&mut self, count: usize) {
        for coin in self.coins.drain(count..) {
            self.sum ^= self.nimbers.get(coin).unwrap_or(&0);
        }
    }

    /// Visits the move, if it has an allowed number of coins.
    fn offer(&mut self) -> Result<()> {
        self.meter.tick(1)?;
        let is_allowed = (self.game.fewest..=self.game.most).contains(&self.coins.len());
        if is_allowed { (self.visit)(&self.coins, self.sum) } else { Ok(()) }
    }

    fn step_left(&mut self, head: usize, gap: usize) -> Result<()> {
        let mut coin = head;
        while coin >= gap && self.coins.len() < self.game.most {
            coin -= gap;
            self.add(coin);
            self.offer()?;
        }
        self.keep(1);
        Ok(())
    }

    /// Offers the coins so far with each non-empty choice of the groups `0..count`. Only the last group may
    /// have fewer coins than the others.
    fn choose(&mut self, count: usize, group: impl Fn(usize) -> [Option<usize>; 2]) -> Result<()> {
        let (Turning { fewest, most, .. }, width) =
            (self.game, if count > 0 && group(0)[1].is_some() { 2 } else { 1 });
        // Each chosen group, with the number of coins before it.
        let (mut chosen, mut next) = (Vec::new(), 0);
        loop {
            let len = self.coins.len();
            if next < count && len < most && len + width * (count - next) >= fewest {
                next = if len + width > most { count - 1 } else { next };
                chosen.push((next, len));
                group(next).into_iter().flatten().for_each(|coin| self.add(coin));
                self.offer()?;
                next += 1;
            } else {
                let Some((last, len)) = chosen.pop() else { return Ok(()) };
                self.keep(len);
                next = last + 1;
            }
        }
    }
}
