//! Finding where the end of a sequence repeats itself.

/// `term(n + period) = term(n)` from `preperiod` to the end of the terms looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Repeat {
    pub preperiod: usize,
    pub period: usize,
}

impl Repeat {
    /// The least shift at which the terms `start..terms` occur earlier, though not from index 0.
    ///
    /// A rolling hash makes this linear in time with no memory, and each match is then compared in full.
    pub fn find(start: usize, terms: usize, term: impl Fn(usize) -> u64) -> Option<Self> {
        const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
        let window = terms.checked_sub(start).filter(|&window| window > 0)?;
        let (wanted, leaving_weight) =
            (start..terms).rev().fold((0u64, 1u64), |(hash, power), index| {
                (hash.wrapping_mul(BASE).wrapping_add(term(index)), power.wrapping_mul(BASE))
            });
        let mut hash = wanted;
        let first = (1..start).rev().find(|&first| {
            let change =
                term(first).wrapping_sub(term(first + window).wrapping_mul(leaving_weight));
            hash = hash.wrapping_mul(BASE).wrapping_add(change);
            hash == wanted && (0..window).all(|index| term(first + index) == term(start + index))
        })?;
        Some(Self { preperiod: first, period: start - first }.reaching_back(term))
    }

    /// The least repeat of a sequence that is known to have this one for ever.
    pub fn least(self, term: impl Fn(usize) -> u64) -> Self {
        let Self { preperiod, period } = self;
        let block = preperiod..preperiod + period;
        let holds = |&shift: &usize| {
            period.is_multiple_of(shift)
                && block.clone().skip(shift).all(|n| term(n) == term(n - shift))
        };
        Self { preperiod, period: (1..period).find(holds).unwrap_or(period) }.reaching_back(term)
    }

    fn reaching_back(self, term: impl Fn(usize) -> u64) -> Self {
        let last_exception = (0..self.preperiod).rfind(|&n| term(n) != term(n + self.period));
        Self { preperiod: last_exception.map_or(0, |n| n + 1), ..self }
    }
}

impl From<Repeat> for crate::Period {
    /// For a repeat that is proved to go on for ever.
    fn from(repeat: Repeat) -> Self {
        Self::proved(repeat.preperiod as u64, repeat.period as u64)
    }
}
