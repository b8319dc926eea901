//! A row of heaps.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use num_bigint::BigUint;
use smallvec::SmallVec;

use crate::text::Text;
use crate::{Error, Result};

/// A row of heaps that is being changed. Most need no allocation.
pub(crate) type Words = SmallVec<[u64; 12]>;

/// A row of heaps, each of any size: the position of the games on heaps.
///
/// Where a move may change several heaps, the move is a `Heaps` too: the row that it leaves.
///
/// As text, the sizes are separated by blanks or commas.
///
/// ```
/// # use grundy::heap::Heaps;
/// assert_eq!("3, 4, 5".parse::<Heaps>()?, Heaps::from([3, 4, 5]));
/// let huge: Heaps = "1 1000000000000000000000000".parse()?;
/// assert_eq!((huge.len(), huge.as_words()), (2, None));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Heaps(Sizes);

#[derive(PartialEq, Eq, Hash)]
enum Sizes {
    Words(SmallVec<[u64; 4]>),
    /// Some heap is above `u64::MAX`, which makes the derived comparisons right.
    Big(Arc<[BigUint]>),
}

impl Clone for Sizes {
    #[inline]
    fn clone(&self) -> Self {
        match self {
            Self::Words(words) => Self::Words(SmallVec::from_slice(words)),
            Self::Big(sizes) => Self::Big(Arc::clone(sizes)),
        }
    }
}

impl Heaps {
    /// Heaps of any size.
    ///
    /// ```
    /// # use grundy::{BigUint, Solver, heap::{Heaps, Nim}};
    /// let huge = BigUint::from(1u8) << 100;
    /// assert_eq!(Solver::new(Nim).nimber(&Heaps::from_big([&huge + 5u8, huge]))?, 5);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn from_big(sizes: impl IntoIterator<Item = BigUint>) -> Self {
        Self::narrowed(sizes.into_iter().collect())
    }

    fn narrowed(sizes: Vec<BigUint>) -> Self {
        match sizes.iter().map(u64::try_from).collect() {
            Ok(words) => Self(Sizes::Words(words)),
            Err(_) => Self(Sizes::Big(sizes.into())),
        }
    }

    /// The number of heaps, empty ones included.
    #[inline]
    pub fn len(&self) -> usize {
        match &self.0 {
            Sizes::Words(words) => words.len(),
            Sizes::Big(sizes) => sizes.len(),
        }
    }

    /// Whether there is no heap at all.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The sizes, if each fits a word.
    ///
    /// ```
    /// # use grundy::heap::Heaps;
    /// assert_eq!("3 0 5".parse::<Heaps>()?.as_words(), Some(&[3, 0, 5][..]));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[inline]
    pub fn as_words(&self) -> Option<&[u64]> {
        match &self.0 {
            Sizes::Words(words) => Some(words),
            Sizes::Big(_) => None,
        }
    }

    /// The size of the heap at `index`, counting from 0.
    pub fn get(&self, index: usize) -> Option<BigUint> {
        (index < self.len()).then(|| self.size(index))
    }

    /// The sizes, in order.
    ///
    /// ```
    /// # use grundy::{BigUint, heap::Heaps};
    /// assert_eq!(Heaps::from([3, 4, 5]).iter().sum::<BigUint>(), 12u8.into());
    /// ```
    pub fn iter(&self) -> impl ExactSizeIterator<Item = BigUint> + DoubleEndedIterator + '_ {
        (0..self.len()).map(|index| self.size(index))
    }

    fn size(&self, index: usize) -> BigUint {
        match &self.0 {
            Sizes::Words(words) => words[index].into(),
            Sizes::Big(sizes) => sizes[index].clone(),
        }
    }

    /// The same heaps in increasing order.
    ///
    /// ```
    /// # use grundy::heap::Heaps;
    /// assert_eq!(Heaps::from([5, 0, 3]).sorted().to_string(), "0 3 5");
    /// ```
    #[must_use]
    pub fn sorted(mut self) -> Self {
        match &mut self.0 {
            Sizes::Words(words) => words.sort_unstable(),
            Sizes::Big(sizes) => Arc::make_mut(sizes).sort_unstable(),
        }
        self
    }

    pub(crate) fn without_empty(mut self) -> Self {
        match &mut self.0 {
            Sizes::Words(words) => words.retain(|size| *size > 0),
            Sizes::Big(_) => return Self::from_big(self.iter().filter(|s| *s != BigUint::ZERO)),
        }
        self
    }

    /// The heap at `index`, as a row of its own.
    pub(crate) fn single(&self, index: usize) -> Self {
        self.as_words().map_or_else(|| self.size(index).into(), |words| words[index].into())
    }

    /// This row, with `pieces` in place of the heap at `index`.
    pub(crate) fn replacing(&self, index: usize, pieces: &Self) -> Self {
        if let (Some(words), Some(pieces)) = (self.as_words(), pieces.as_words()) {
            return words[..index]
                .iter()
                .chain(pieces)
                .chain(&words[index + 1..])
                .copied()
                .collect();
        }
        let (before, after) = (self.iter().take(index), self.iter().skip(index + 1));
        Self::from_big(before.chain(pieces.iter()).chain(after))
    }

    /// What a ruleset on heaps answers to `Ruleset::heap_bytes`.
    pub(crate) fn heap_bytes(&self) -> usize {
        match &self.0 {
            Sizes::Words(words) if words.spilled() => 8 * words.capacity() + 16,
            Sizes::Words(_) => 0,
            Sizes::Big(sizes) => sizes.iter().map(|size| size.bits() as usize / 8 + 64).sum(),
        }
    }

    pub(crate) fn read(text: Text<'_>) -> Result<Self> {
        const WANTED: &str = "a heap size (a whole number, 0 or more)";
        let mut sizes = Vec::new();
        for group in text.split(',') {
            if group.is_empty() {
                return Err(group.expected(WANTED));
            }
            for word in group.words() {
                // "1,000" could be one heap or two.
                if !sizes.is_empty() && word.as_str().len() == 3 && word.as_str().starts_with('0') {
                    return Err(word.expected("a heap size without thousands separators"));
                }
                sizes.push(word.natural(WANTED)?);
            }
        }
        Ok(Self::from_big(sizes))
    }
}

crate::stored::stored_as! {
    Heaps => Vec<crate::values::Natural>,
    |heaps| match heaps.as_words() {
        Some(words) => words.iter().map(|&word| crate::values::Natural::Word(word)).collect(),
        None => heaps.iter().map(Into::into).collect(),
    },
    |sizes| Ok(match sizes.iter().map(|size| size.to_u64()).collect() {
        Some(heaps) => heaps,
        None => Self::from_big(sizes.iter().map(|size| size.to_biguint())),
    }),
}

impl From<u64> for Heaps {
    #[inline]
    fn from(size: u64) -> Self {
        [size].into()
    }
}

impl From<BigUint> for Heaps {
    fn from(size: BigUint) -> Self {
        Self::from_big([size])
    }
}

impl From<&[u64]> for Heaps {
    #[inline]
    fn from(sizes: &[u64]) -> Self {
        Self(Sizes::Words(SmallVec::from_slice(sizes)))
    }
}

impl<const N: usize> From<[u64; N]> for Heaps {
    #[inline]
    fn from(sizes: [u64; N]) -> Self {
        sizes.as_slice().into()
    }
}

impl From<Vec<u64>> for Heaps {
    fn from(sizes: Vec<u64>) -> Self {
        sizes.as_slice().into()
    }
}

impl FromIterator<u64> for Heaps {
    #[inline]
    fn from_iter<I: IntoIterator<Item = u64>>(sizes: I) -> Self {
        Self(Sizes::Words(sizes.into_iter().collect()))
    }
}

impl FromStr for Heaps {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(Text::new("heaps", text))
    }
}

impl fmt::Display for Heaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&crate::text::joined(self.iter(), " "))
    }
}

impl fmt::Debug for Heaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
