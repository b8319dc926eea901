//! How the best chances for different numbers of coins compare.

use std::cmp::Ordering;

use super::SetAside;
use super::recursion::Recursion;
use crate::Result;
use crate::chance::Probability;
use crate::games::chance::law::NumberTable;
use crate::games::chance::number::{Fraction, Interval, Number, check_size};
use crate::plan::Meter;

/// The order of the best chances w(0), ..., w(n) of [`AllHeads`](super::AllHeads), and with it the
/// best strategy.
///
/// ```
/// # use grundy::{Budget, chance::AllHeads};
/// let trend = AllHeads::new("0.45".parse()?)?.trend(20, &Budget::new())?;
/// assert_eq!((trend.local_minima(), trend.local_maxima()), (vec![6, 17], vec![15]));
/// assert_eq!(trend.records(), [1, 2, 3, 4, 15]);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AllHeadsTrend {
    coins: u64,
    /// The place of each of w(1), w(2), ... among their distinct values. Empty where the paper proves
    /// that they never fall.
    ranks: Vec<usize>,
}

impl AllHeadsTrend {
    pub(super) fn new(heads: &Probability, coins: u64, meter: &Meter) -> Result<Self> {
        if *heads >= Probability::half() {
            return Ok(Self { coins, ranks: Vec::new() });
        }
        // The gaps shrink like q^n, so this many bits nearly always part the values.
        let mut bits = coins as f64 * -heads.complement().to_f64().log2() + 64.0;
        while bits < (coins as f64).powi(2) / 2.0 * heads.bits() {
            check_size(bits)?;
            let p = Interval::precise(heads.as_rational(), bits as u64);
            let compare = |a: &Interval, b: &Interval| (a.clone() - b).sign();
            if let Some(ranks) = ranks([p.clone(), p.complement()], coins, &compare, meter)? {
                return Ok(Self { coins, ranks });
            }
            bits *= 2.0;
        }
        let compare = |a: &Fraction, b: &Fraction| Some(b.is_at_most(a).cmp(&a.is_at_most(b)));
        Ok(Self { coins, ranks: ranks(heads.sides(), coins, &compare, meter)?.unwrap_or_default() })
    }

    /// The m from 2 to n - 1 at which w(m) is less than both of its neighbours.
    pub fn local_minima(&self) -> Vec<u64> {
        self.extrema(Ordering::Less)
    }

    /// The m from 2 to n - 1 at which w(m) is greater than both of its neighbours.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// assert_eq!(AllHeads::new("0.42".parse()?)?.trend(12, &Budget::new())?.local_maxima(), [9]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn local_maxima(&self) -> Vec<u64> {
        self.extrema(Ordering::Greater)
    }

    fn extrema(&self, order: Ordering) -> Vec<u64> {
        let is_extreme = |w: &[usize]| w[1].cmp(&w[0]) == order && w[1].cmp(&w[2]) == order;
        (2..).zip(self.ranks.windows(3)).filter(|(_, w)| is_extreme(w)).map(|(m, _)| m).collect()
    }

    /// The m from 1 to n - 1 at which w(m) is greater than all of w(m+1), ..., w(n).
    ///
    /// The last few are often records only because the list ends at n.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // Each further coin hurts.
    /// assert_eq!(AllHeads::new("1/4".parse()?)?.trend(5, &Budget::new())?.records(), [1, 2, 3, 4]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn records(&self) -> Vec<u64> {
        let (mut records, mut best) = (Vec::new(), None);
        for (at, &rank) in self.ranks.iter().enumerate().rev() {
            if best.is_some_and(|best| rank > best) {
                records.push(at as u64 + 1);
            }
            best = best.max(Some(rank));
        }
        records.reverse();
        records
    }

    /// The fewest heads that it is best to set aside, when a flip of `coins` shows `heads`.
    ///
    /// It is `None` if there is no head, there are more heads than coins, or `coins` is past n.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// let budget = Budget::new();
    /// // With bad coins she keeps every head, and with good ones only one.
    /// assert_eq!(AllHeads::new("1/4".parse()?)?.trend(5, &budget)?.best_move(5, 3), Some(3));
    /// assert_eq!(AllHeads::new("3/4".parse()?)?.trend(5, &budget)?.best_move(5, 3), Some(1));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "strategy")]
    pub fn best_move(&self, coins: u64, heads: u64) -> Option<u64> {
        if !(1..=coins).contains(&heads) || coins > self.coins {
            return None;
        }
        if heads == coins || self.ranks.is_empty() {
            return Some(if heads == coins { coins } else { 1 });
        }
        (coins - heads..coins)
            .max_by_key(|&left| self.ranks[left as usize - 1])
            .map(|left| coins - left)
    }
}

/// `None` if some comparison is undecided.
fn ranks<N: Number>(
    sides: [N; 2],
    coins: u64,
    compare: &dyn Fn(&N, &N) -> Option<Ordering>,
    meter: &Meter,
) -> Result<Option<Vec<usize>>> {
    let mut values = NumberTable::zeros(coins, &sides[0], meter)?;
    let mut recursion = Recursion::new(sides, N::one(), SetAside::Best, coins, meter)?;
    let (mut ranks, mut distinct) = (Vec::<usize>::new(), 0);
    for _ in 0..coins {
        let (value, mut is_decided) = (recursion.next(&N::zero())?, true);
        let place = values[..distinct].binary_search_by(|other| {
            let order = compare(other, &value);
            is_decided &= order.is_some();
            order.unwrap_or(Ordering::Equal)
        });
        if !is_decided {
            return Ok(None);
        }
        if let Err(rank) = place {
            ranks.iter_mut().for_each(|other| *other += usize::from(*other >= rank));
            values[distinct] = value;
            values[rank..=distinct].rotate_right(1);
            distinct += 1;
        }
        ranks.push(place.unwrap_or_else(|rank| rank));
    }
    Ok(Some(ranks))
}
