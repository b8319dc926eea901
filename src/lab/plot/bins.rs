//! Binning a stream whose range is not known in advance.

/// The least and greatest of some values.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub min: f64,
    pub max: f64,
    /// Whether all of them are integers.
    pub is_whole: bool,
}

impl Extent {
    pub const EMPTY: Self = Self { min: f64::INFINITY, max: f64::NEG_INFINITY, is_whole: true };

    #[inline]
    pub fn of(value: f64) -> Self {
        Self { min: value, max: value, is_whole: value as i64 as f64 == value }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        let is_whole = self.is_whole && other.is_whole;
        Self { min: self.min.min(other.min), max: self.max.max(other.max), is_whole }
    }

    pub fn is_empty(self) -> bool {
        self.min > self.max
    }

    #[inline]
    pub fn span(self) -> f64 {
        self.max - self.min
    }

    #[inline]
    pub fn magnitude(self) -> f64 {
        self.max.max(-self.min)
    }

    /// With a margin, so that no dot touches the frame and a single value has room.
    pub fn padded(self) -> Self {
        if self.is_empty() {
            return self;
        }
        let margin = match self.span() {
            0.0 if self.is_whole => 1.0,
            0.0 => self.magnitude() / 10.0,
            span => span * 0.025,
        };
        Self { min: self.min - margin, max: self.max + margin, ..self }
    }
}

impl FromIterator<Self> for Extent {
    fn from_iter<I: IntoIterator<Item = Self>>(extents: I) -> Self {
        extents.into_iter().fold(Self::EMPTY, Self::union)
    }
}

/// Bins that widen so that the values so far lie in fewer than `SLOTS` consecutive ones.
///
/// Bin k starts at k times the width, which is a power of two, so a wider bin is made of whole narrower
/// ones. It is kept in slot k mod `SLOTS`, so nothing moves while the range grows either way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bins<const SLOTS: usize> {
    pub extent: Extent,
    per_unit: f64,
}

impl<const SLOTS: usize> Bins<SLOTS> {
    pub fn new() -> Self {
        Self { extent: Extent::EMPTY, per_unit: 2f64.powi(400) }
    }

    /// Makes room for more values. True if the bins became wider.
    #[inline]
    pub fn include(&mut self, values: Extent) -> bool {
        // Past this a float cannot tell the number of a bin from the next.
        const LAST_BIN: f64 = (1u64 << 50) as f64;
        self.extent = self.extent.union(values);
        let before = self.per_unit;
        while self.extent.span() * self.per_unit > (SLOTS - 2) as f64
            || self.extent.magnitude() * self.per_unit > LAST_BIN
        {
            self.per_unit /= 2.0;
        }
        self.per_unit < before
    }

    pub fn width(&self) -> f64 {
        self.per_unit.recip()
    }

    #[inline]
    fn bin(&self, value: f64) -> i64 {
        (value * self.per_unit).floor() as i64
    }

    #[inline]
    pub fn slot(&self, value: f64) -> usize {
        self.bin(value).rem_euclid(SLOTS as i64) as usize
    }

    /// A value in the bin that a slot holds, which is within the extent.
    pub fn value(&self, slot: usize) -> f64 {
        let first = self.bin(self.extent.min);
        let bin = first + (slot as i64 - first).rem_euclid(SLOTS as i64);
        (bin as f64 / self.per_unit).max(self.extent.min)
    }
}
