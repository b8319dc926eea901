//! What a search has learned about the nimber of a position.

use crate::engine::journal::Cost;
use crate::{Error, Known, Result};

const PAYLOAD_BITS: u32 = 26;
const PAYLOAD: u32 = (1 << PAYLOAD_BITS) - 1;
const EXACT: u32 = 1 << 31;
const COST: u32 = !(PAYLOAD | EXACT);

/// A nimber, or a set of small values that it is not, with what it cost to find that out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fact(pub(super) u32);

impl Fact {
    pub const UNKNOWN: Self = Self(0);
    /// Only values below this can be marked as refuted.
    pub const REFUTABLE: u64 = PAYLOAD_BITS as u64;
    pub(super) const COST_LEVELS: usize = 32;

    #[inline]
    pub fn exactly(nimber: u64) -> Result<Self> {
        match u32::try_from(nimber) {
            Ok(small @ ..=PAYLOAD) => Ok(Self(EXACT | small)),
            _ => Err(Error::unsupported(format!("a search holds no nimber above {PAYLOAD}"))),
        }
    }

    #[inline]
    pub fn nimber(self) -> Option<u64> {
        (self.0 & EXACT != 0).then_some(u64::from(self.0 & PAYLOAD))
    }

    /// Whether the nimber is known not to be `value`.
    #[inline]
    pub fn refutes(self, value: u64) -> bool {
        match self.nimber() {
            Some(nimber) => nimber != value,
            None => value < Self::REFUTABLE && self.0 >> value & 1 == 1,
        }
    }

    /// Notes that the nimber is not `value`, if there is room for that.
    #[inline]
    pub fn refute(&mut self, value: u64) {
        if self.0 & EXACT == 0 && value < Self::REFUTABLE {
            self.0 |= 1 << value;
        }
    }

    /// The least value that is not refuted, for a fact that is not exact.
    #[inline]
    pub fn least_open(self) -> u64 {
        (self.0 & PAYLOAD).trailing_ones().into()
    }

    /// How many values below `value` are not refuted, for a fact that is not exact.
    #[inline]
    pub fn open_below(self, value: u64) -> usize {
        (!self.0 & ((1 << value.min(Self::REFUTABLE)) - 1)).count_ones() as usize
    }

    /// All that the two facts say about one position.
    #[inline]
    pub fn merge(self, other: Self) -> Self {
        let cost = (self.0 & COST).max(other.0 & COST);
        let knowledge = match (self.0 & EXACT, other.0 & EXACT) {
            (0, 0) => self.0 | other.0,
            (0, _) => other.0,
            _ => self.0,
        };
        Self(knowledge & !COST | cost)
    }

    /// The same fact, marked as having taken a search of `nodes` positions.
    #[inline]
    pub fn costing(self, nodes: u64) -> Self {
        self.merge(Self(nodes.max(1).ilog2().min(31) << PAYLOAD_BITS))
    }

    /// The binary logarithm of the cost.
    #[inline]
    pub(super) fn cost_level(self) -> usize {
        ((self.0 & COST) >> PAYLOAD_BITS) as usize
    }

    #[inline]
    pub fn cost(self) -> Cost {
        Cost(self.cost_level() as u8)
    }

    /// What a fact has room for of a record.
    pub fn from_record(known: &Known, cost: Cost) -> Self {
        let mut fact = Self::UNKNOWN;
        match known {
            Known::Nimber(nimber) => {
                fact = nimber.to_u64().and_then(|word| Self::exactly(word).ok()).unwrap_or(fact);
            }
            Known::NimberIsNot(refuted) => {
                refuted.iter().filter_map(|nimber| nimber.to_u64()).for_each(|n| fact.refute(n));
            }
            _ => {}
        }
        fact.costing(1 << cost.0.min(31))
    }

    pub fn to_known(self) -> Known {
        let refuted = (0..Self::REFUTABLE).filter(|&value| self.refutes(value));
        match self.nimber() {
            Some(nimber) => Known::Nimber(nimber.into()),
            None => Known::NimberIsNot(refuted.map(Into::into).collect()),
        }
    }
}
