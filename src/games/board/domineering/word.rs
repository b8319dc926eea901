//! The machine words that hold a small board.

use num_traits::PrimInt;

use crate::structures::Bits;

pub(super) trait Word: Bits + PrimInt + From<u8> {
    /// The same byte in every place.
    #[inline]
    fn repeat(byte: u8) -> Self {
        Self::max_value() / <Self as From<u8>>::from(255) * <Self as From<u8>>::from(byte)
    }

    /// Exchanges the bits of `mask` with those `distance` above them.
    #[inline]
    fn exchange(self, mask: Self, distance: usize) -> Self {
        let differences = (self ^ self >> distance) & mask;
        self ^ differences ^ differences << distance
    }
}

impl Word for u64 {}
impl Word for u128 {}
