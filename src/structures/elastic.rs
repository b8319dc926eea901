//! Sets that run at nearly the speed of a word while they fit one.

use super::{Bits, Wide};

/// A set of any size in two words, for a public position that cannot be generic over [`Bits`].
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Elastic {
    /// The members from 64 up, under their own numbers. It is never empty.
    high: Option<Box<Wide>>,
    low: u64,
}

crate::stored::stored_as! {
    Elastic => super::VertexSet,
    |set| super::VertexSet::from_increasing(set.members()),
    |set| {
        crate::stored::expect(set.check_below(1 << 16).is_ok(), "vertices below 65536")?;
        Ok(set.to_bits())
    },
}

#[cold]
fn combined(a: &Elastic, b: &Elastic, by: fn(&Wide, &Wide) -> Wide) -> Option<Box<Wide>> {
    let none = Wide::default();
    let high = by(a.high.as_deref().unwrap_or(&none), b.high.as_deref().unwrap_or(&none));
    (!high.is_empty()).then(|| Box::new(high))
}

impl Elastic {
    #[inline]
    fn with(&self, other: &Self, low: u64, by: fn(&Wide, &Wide) -> Wide) -> Self {
        let is_narrow = self.high.is_none() && other.high.is_none();
        Self { low, high: if is_narrow { None } else { combined(self, other, by) } }
    }
}

impl Bits for Elastic {
    const CAPACITY: usize = usize::MAX;

    #[inline]
    fn contains(&self, member: usize) -> bool {
        self.low.contains(member) || self.high.as_ref().is_some_and(|high| high.contains(member))
    }

    #[inline]
    fn insert(&mut self, member: usize) {
        match member {
            ..64 => self.low.insert(member),
            _ => self.high.get_or_insert_default().insert(member),
        }
    }

    #[inline]
    fn remove(&mut self, member: usize) {
        if member < 64 {
            self.low.remove(member);
        } else if let Some(high) = &mut self.high {
            high.remove(member);
            self.high.take_if(|high| high.is_empty());
        }
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.low == 0 && self.high.is_none()
    }

    #[inline]
    fn len(&self) -> usize {
        self.low.len() + self.high.as_ref().map_or(0, |high| high.len())
    }

    #[inline]
    fn first(&self) -> Option<usize> {
        self.low.first().or_else(|| self.high.as_ref()?.first())
    }

    #[inline]
    fn and(&self, other: &Self) -> Self {
        self.with(other, self.low & other.low, Wide::and)
    }

    #[inline]
    fn or(&self, other: &Self) -> Self {
        self.with(other, self.low | other.low, Wide::or)
    }

    #[inline]
    fn minus(&self, other: &Self) -> Self {
        self.with(other, self.low & !other.low, Wide::minus)
    }

    fn shifted_down(&self, step: usize) -> Self {
        Self::of(self.members().filter_map(|member| member.checked_sub(step)))
    }

    #[inline]
    fn members(&self) -> impl Iterator<Item = usize> {
        let (mut word, mut index) = (self.low, 0);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.high.as_ref()?.words().get(index)?;
            }
            let lowest = word.trailing_zeros() as usize;
            word &= word - 1;
            Some(64 * index + lowest)
        })
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        self.high.as_ref().map_or(0, |high| size_of::<Wide>() + 16 + high.heap_bytes())
    }
}

impl std::fmt::Debug for Elastic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.members()).finish()
    }
}
