//! Subtraction games with infinitely many amounts, one nimber at a time.
//!
//! The heaps of nimber k are found in increasing order among those with no smaller nimber, and each
//! strikes out every heap that can move to it. Outcomes need only the first such layer.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use fearless_simd::{Level, dispatch};

use super::nimbers::WHAT;
use crate::budget::{Meter, MeteredVec, Probe, unasked};
use crate::{Error, Result};

/// How far a list of amounts is read to see that it is in order. Stopping at the first amount above
/// 2^32 keeps a formula such as n! or 3^n from overflowing.
const FIRST_COUNT: usize = 1 << 16;
const FIRST_BOUND: u64 = 1 << 32;
/// For a list that is slow to make, such as primes by trial division.
const FIRST_TIME: Duration = Duration::from_millis(100);

type MakeAmounts = dyn Fn() -> Box<dyn Iterator<Item = u64>> + Send + Sync;

/// The amounts that may be taken, in increasing order.
#[derive(Clone)]
pub(super) struct Amounts {
    make: Arc<MakeAmounts>,
    first: Arc<OnceLock<Result<Option<Vec<u64>>>>>,
}

impl Amounts {
    pub fn new(make: Box<MakeAmounts>) -> Self {
        Self { make: make.into(), first: Arc::default() }
    }

    /// Spares the list the test of its order.
    #[cfg(feature = "heap")]
    pub fn trust(&self) {
        self.first.get_or_init(|| Ok(None));
    }

    /// The beginning of the list, if it can be read that far, or an error if it is out of order.
    pub fn first(&self) -> Result<Option<&[u64]>> {
        let read = || {
            let (probe, mut first) = (Probe::new(u64::MAX, FIRST_TIME), Vec::new());
            for amount in self.in_order().take(FIRST_COUNT) {
                first.push(amount?);
                if first.last() > Some(&FIRST_BOUND) {
                    break;
                } else if probe.meter.tick(1).is_err() {
                    return Ok(None);
                }
            }
            Ok(Some(first))
        };
        let first = self.first.get_or_init(|| unasked(read).unwrap_or(Ok(None)));
        first.as_ref().map(Option::as_deref).map_err(Error::clone)
    }

    /// The amounts up to `most`, or an error at the first that is out of order.
    pub fn up_to(&self, most: u64) -> Result<impl Iterator<Item = Result<u64>>> {
        self.first()?;
        Ok(self.in_order().take_while(move |amount| !matches!(amount, Ok(n) if *n > most)))
    }

    fn in_order(&self) -> impl Iterator<Item = Result<u64>> {
        let mut last = 0;
        (self.make)().map(move |amount| {
            let before = std::mem::replace(&mut last, amount);
            let problem = || format!("the amount {amount} follows {before}; expected positive amounts in increasing order, so sort them");
            if amount > before { Ok(amount) } else { Err(Error::invalid_input(problem())) }
        })
    }
}

/// One bit a heap.
pub(super) struct Bits(MeteredVec<u64>);

impl Bits {
    fn new(len: u64, meter: &Meter) -> Result<Self> {
        MeteredVec::filled(meter, WHAT, len.div_ceil(64), 0).map(Self)
    }

    pub fn len(&self) -> u64 {
        self.0.len() as u64 * 64
    }

    pub fn get(&self, heap: u64) -> bool {
        self.0[heap as usize / 64] >> (heap % 64) & 1 == 1
    }

    fn set(&mut self, heap: u64) {
        self.0[heap as usize / 64] |= 1 << (heap % 64);
    }

    /// How many of the heaps `0..=last` are set.
    pub fn count_through(&self, last: u64) -> u64 {
        let whole: u64 =
            self.0[..last as usize / 64].iter().map(|word| u64::from(word.count_ones())).sum();
        whole + u64::from((self.0[last as usize / 64] << (63 - last % 64)).count_ones())
    }
}

struct Sieve<'a> {
    list: MeteredVec<u64>,
    set: Bits,
    /// Heaps that have their nimber.
    settled: Bits,
    struck: Bits,
    meter: &'a Meter,
}

impl<'a> Sieve<'a> {
    fn new(amounts: &Amounts, len: u64, meter: &'a Meter) -> Result<Self> {
        meter.charge().set(len.div_ceil(8).saturating_mul(3), WHAT)?;
        let (mut list, mut set) = (MeteredVec::new(meter, WHAT), Bits::new(len, meter)?);
        for amount in amounts.up_to(set.len() - 1)? {
            meter.tick(1)?;
            set.set(amount.clone()?);
            list.push(amount?)?;
        }
        Ok(Self {
            list,
            set,
            settled: Bits::new(len, meter)?,
            struck: Bits::new(len, meter)?,
            meter,
        })
    }

    /// Settles the heaps of the next nimber, and says whether there were any.
    fn layer(&mut self, mut found: impl FnMut(u64)) -> Result<bool> {
        self.struck.0.copy_from_slice(&self.settled.0);
        let mut is_used = false;
        for index in 0..self.struck.0.len() {
            while self.struck.0[index] != u64::MAX {
                let heap = index as u64 * 64 + u64::from(self.struck.0[index].trailing_ones());
                self.settled.set(heap);
                self.struck.set(heap);
                self.strike_from(heap)?;
                found(heap);
                is_used = true;
            }
        }
        Ok(is_used)
    }

    fn strike_from(&mut self, heap: u64) -> Result<()> {
        let (room, words) = (self.struck.len() - heap, &mut self.struck.0[heap as usize / 64..]);
        // A vector instruction covers several words for the price of one scattered bit.
        if self.list.len() > self.set.0.len() / 4 {
            dispatch!(Level::new(), _ => or_shifted(words, &self.set.0, heap as u32 % 64));
            return self.meter.tick(words.len() as u64 / 8 + 1);
        }
        for amount in self.list.iter().take_while(|&&amount| amount < room) {
            let bit = heap % 64 + amount;
            words[bit as usize / 64] |= 1 << (bit % 64);
        }
        self.meter.tick(self.list.len() as u64 + 1)
    }
}

#[inline(always)]
fn or_shifted(target: &mut [u64], source: &[u64], shift: u32) {
    target[0] |= source[0] << shift;
    for ((word, low), high) in target[1..].iter_mut().zip(source).zip(&source[1..]) {
        *word |= high << shift | low >> 1 >> (63 - shift);
    }
}

/// The P-positions among at least the first `len` heaps.
pub(super) fn p_positions(amounts: &Amounts, len: u64, meter: &Meter) -> Result<Bits> {
    let mut sieve = Sieve::new(amounts, len, meter)?;
    sieve.layer(|_| {})?;
    Ok(sieve.settled)
}

/// The nimbers of at least the first `len` heaps.
pub(super) fn nimbers(amounts: &Amounts, len: u64, meter: &Meter) -> Result<MeteredVec<u32>> {
    let mut values = MeteredVec::filled(meter, WHAT, len.div_ceil(64).saturating_mul(64), 0)?;
    let mut sieve = Sieve::new(amounts, len, meter)?;
    let mut nimber = 0;
    while sieve.layer(|heap| values[heap as usize] = nimber)? {
        nimber += 1;
    }
    Ok(values)
}
