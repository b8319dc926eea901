//! The geometry of the P-positions: sectors and beams.

use std::ops::RangeInclusive;

use num_rational::BigRational;

use super::{Gdwn, UpperPair};
use crate::plan::MeteredVec;
use crate::{Budget, Error, Result};

/// Slopes are gathered in bins of width 2^-14.
const BIN_BITS: u32 = 14;
/// Pairs whose slopes are this far apart, with none between, lie in different beams.
const BEAM_GAP: f64 = 0.01;

impl UpperPair {
    fn ratio(&self) -> BigRational {
        BigRational::new(self.b.into(), self.a.into())
    }

    fn slope(&self) -> f64 {
        self.b as f64 / self.a as f64
    }

    fn is_steeper_than(&self, other: &Self) -> bool {
        u128::from(self.b) * u128::from(other.a) > u128::from(other.b) * u128::from(self.a)
    }
}

/// Some pairs of nearly equal slope.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Bundle {
    flattest: UpperPair,
    steepest: UpperPair,
    count: u64,
    slope_sum: f64,
}

impl Bundle {
    fn of(pair: UpperPair) -> Self {
        Self { flattest: pair, steepest: pair, count: 1, slope_sum: pair.slope() }
    }

    fn absorb(&mut self, other: &Self) {
        if self.flattest.is_steeper_than(&other.flattest) {
            self.flattest = other.flattest;
        }
        if other.steepest.is_steeper_than(&self.steepest) {
            self.steepest = other.steepest;
        }
        self.count += other.count;
        self.slope_sum += other.slope_sum;
    }
}

/// A ray of upper P-positions, as a [`BeamSurvey`] saw it in the last tenth of its columns.
#[derive(Clone, Debug, PartialEq)]
pub struct ObservedBeam {
    bundle: Bundle,
    columns: u64,
}

impl ObservedBeam {
    /// The mean of *b*/*a*, in floating point. [`slopes`](Self::slopes) has exact bounds.
    pub fn approx_slope(&self) -> f64 {
        self.bundle.slope_sum / self.bundle.count as f64
    }

    /// The least and the greatest *b*/*a*.
    pub fn slopes(&self) -> RangeInclusive<BigRational> {
        self.bundle.flattest.ratio()..=self.bundle.steepest.ratio()
    }

    /// The share of the columns whose P-position lies in this beam, rounded to a float.
    pub fn approx_share(&self) -> f64 {
        self.bundle.count as f64 / self.columns as f64
    }
}

/// What [`Gdwn::survey`] saw of the upper P-positions. It is evidence, and proves no limit.
#[derive(Clone, Debug, PartialEq)]
pub struct BeamSurvey {
    pair_count: u64,
    beams: Vec<ObservedBeam>,
    widest_gap: Option<[UpperPair; 2]>,
}

impl BeamSurvey {
    /// The number of upper P-positions with *a* ≥ 1.
    pub fn pair_count(&self) -> u64 {
        self.pair_count
    }

    /// The beams by increasing slope: the groups, in the last tenth of the columns, that gaps of more
    /// than 0.01 in *b*/*a* keep apart.
    ///
    /// ```
    /// # use grundy::{Budget, heap::Gdwn};
    /// // Wythoff's game has one beam, whose slope is the golden ratio.
    /// let survey = Gdwn::new([])?.survey(2000, &Budget::new())?;
    /// assert!(survey.beams().iter().map(|beam| format!("{:.2}", beam.approx_slope())).eq(["1.62"]));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn beams(&self) -> &[ObservedBeam] {
        &self.beams
    }

    /// The two pairs that bound the widest range of slopes, between the lowest beam and the highest, in
    /// which no pair of the whole survey lies. `None` if no such range is 2⁻¹⁴ wide, or there is one beam.
    pub fn widest_empty_sector(&self) -> Option<[UpperPair; 2]> {
        self.widest_gap
    }
}

fn beams(bins: impl Iterator<Item = Bundle>, columns: u64) -> Vec<ObservedBeam> {
    let mut beams: Vec<ObservedBeam> = Vec::new();
    for bundle in bins {
        match beams.last_mut() {
            Some(last) if bundle.flattest.slope() - last.bundle.steepest.slope() <= BEAM_GAP => {
                last.bundle.absorb(&bundle);
            }
            _ => beams.push(ObservedBeam { bundle, columns }),
        }
    }
    beams
}

fn widest_gap(
    bins: impl Iterator<Item = Bundle> + Clone,
    beams: &[ObservedBeam],
) -> Option<[UpperPair; 2]> {
    let [lowest, .., highest] = beams else { return None };
    let gaps = bins.clone().zip(bins.skip(1)).map(|(low, high)| [low.steepest, high.flattest]);
    let between = gaps.filter(|[low, high]| {
        !lowest.bundle.steepest.is_steeper_than(low)
            && !high.is_steeper_than(&highest.bundle.flattest)
    });
    // A narrower gap might lose to one inside a bin.
    let bin_width = BigRational::new(1.into(), (1 << BIN_BITS).into());
    let widths = between.map(|gap @ [low, high]| (high.ratio() - low.ratio(), gap));
    widths.max().filter(|(width, _)| *width >= bin_width).map(|(_, gap)| gap)
}

impl Gdwn {
    /// Sieves the columns up to this one, and finds the beams and the widest empty sector.
    ///
    /// ```
    /// # use grundy::{Budget, heap::Gdwn};
    /// let survey = Gdwn::new([[1, 2]])?.survey(100_000, &Budget::new())?;
    /// let slopes: Vec<_> = survey.beams().iter().map(|b| format!("{:.3}", b.approx_slope())).collect();
    /// assert_eq!(slopes, ["1.478", "2.248"]);
    /// let [low, high] = survey.widest_empty_sector().expect("the game splits");
    /// assert_eq!([low.b(), low.a(), high.b(), high.a()], [17, 9, 87, 39]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn survey(&self, columns: u64, budget: &Budget) -> Result<BeamSurvey> {
        let (pairs, late_columns) = (self.pairs(budget), columns.div_ceil(10));
        // Each bin holds all its pairs, and the late ones.
        let mut bins = MeteredVec::<[Option<Bundle>; 2]>::new(&pairs.meter, "the bins of slopes");
        pairs.visit(columns, |pair| {
            let (bin, bundle) = (((pair.b - pair.a) << BIN_BITS) / pair.a, Bundle::of(pair));
            if bin >= bins.len() as u64 {
                bins.resize_with(bin + 1 + bin / 8, || [None; 2])?;
            }
            let is_late = pair.a > columns - late_columns;
            for slot in &mut bins[bin as usize][..=usize::from(is_late)] {
                match slot {
                    Some(others) => others.absorb(&bundle),
                    None => *slot = Some(bundle),
                }
            }
            Ok(())
        })?;
        let all = bins.iter().filter_map(|bin| bin[0]);
        let beams = beams(bins.iter().filter_map(|bin| bin[1]), late_columns);
        let pair_count = all.clone().map(|bundle| bundle.count).sum();
        Ok(BeamSurvey { pair_count, widest_gap: widest_gap(all, &beams), beams })
    }

    /// The number of P-positions (*x*, *y*) with 1 ≤ *x* ≤ `columns` and *y*/*x* in `slopes`, compared
    /// exactly. The ends must be in order, not negative, and have terms below 2⁶⁴.
    ///
    /// ```
    /// # use grundy::{BigRational, Budget, heap::Gdwn};
    /// // Of 1 3, 2 6, 3 1, 4 5 and 5 4, two have a slope from 2 to 3.
    /// let slopes = BigRational::from_integer(2.into())..=BigRational::from_integer(3.into());
    /// assert_eq!(Gdwn::new([[1, 2]])?.sector_count(5, slopes, &Budget::new())?, 2);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn sector_count(
        &self,
        columns: u64,
        slopes: RangeInclusive<BigRational>,
        budget: &Budget,
    ) -> Result<u64> {
        let ray = |slope: &BigRational| {
            Some(UpperPair { a: slope.denom().try_into().ok()?, b: slope.numer().try_into().ok()? })
        };
        let (start, end) = (slopes.start(), slopes.end());
        let (low, high) = ray(start).zip(ray(end)).filter(|_| start <= end).ok_or_else(|| {
            Error::invalid_input(format!(
                "the sector from {start} to {end} needs 0 <= lo <= hi, with terms below 2^64"
            ))
        })?;
        let mut count = 0;
        self.pairs(budget).visit(columns, |pair| {
            let mirror = UpperPair { a: pair.b, b: pair.a };
            for cell in [pair, mirror].iter().filter(|cell| cell.a <= columns) {
                count += u64::from(!low.is_steeper_than(cell) && !cell.is_steeper_than(&high));
            }
            Ok(())
        })?;
        Ok(count)
    }
}
