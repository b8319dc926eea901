//! Axes, their ticks, and the map from data to pixels.

use super::bins::Extent;
use super::font;
use super::scene::Pixel;

/// How an axis is marked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Marks {
    Decimal,
    /// Halves, quarters and so on, as fractions.
    Dyadic,
    /// The coordinate is the logarithm of what the labels show.
    Logarithmic,
}

#[derive(Clone, Copy)]
pub(super) struct Axis {
    extent: Extent,
    marks: Marks,
    pub pixels: i32,
    pub is_reversed: bool,
}

pub(super) struct Tick {
    /// Pixels from the start of the axis.
    pub offset: i32,
    /// Empty for a minor tick.
    pub label: String,
}

impl Axis {
    pub fn new(mut extent: Extent, marks: Marks, pixels: i32) -> Self {
        if extent.is_empty() {
            extent = Extent { min: 0.0, max: 1.0, is_whole: false };
        }
        // Ticks that are any closer would be the same float.
        let unit = if marks == Marks::Logarithmic { 1.0 } else { 0.0 };
        let lacking = (extent.magnitude().max(unit) * 1e-12 - extent.span()).max(0.0);
        extent =
            Extent { min: extent.min - lacking / 2.0, max: extent.max + lacking / 2.0, ..extent };
        Self { extent, marks, pixels, is_reversed: false }
    }

    pub fn offset(&self, value: f64) -> i32 {
        let share = (value - self.extent.min) / self.extent.span();
        (if self.is_reversed { 1.0 - share } else { share } * f64::from(self.pixels)).round() as i32
    }

    /// The value in the middle of a pixel.
    pub fn value(&self, offset: i32) -> f64 {
        let share = (f64::from(offset) + 0.5) / f64::from(self.pixels);
        self.extent.min + self.extent.span() * if self.is_reversed { 1.0 - share } else { share }
    }

    /// Ticks for labels that stand one above another.
    pub fn upright_ticks(&self) -> Vec<Tick> {
        self.ticks(f64::from(self.pixels) / 70.0)
    }

    /// As many ticks as leave room between labels that stand side by side.
    pub fn level_ticks(&self) -> Vec<Tick> {
        let is_clear = |ticks: &Vec<Tick>| {
            let labelled: Vec<_> = ticks.iter().filter(|tick| !tick.label.is_empty()).collect();
            labelled.windows(2).all(|pair| {
                let widths: i32 =
                    pair.iter().map(|tick| font::width(&tick.label, font::SMALL)).sum();
                (pair[1].offset - pair[0].offset).abs() > widths / 2 + 40
            })
        };
        (1..=11).rev().map(|most| self.ticks(f64::from(most))).find(is_clear).unwrap_or_default()
    }

    /// Ticks that cut the axis into at most `most` steps.
    fn ticks(&self, most: f64) -> Vec<Tick> {
        let Extent { min, max, .. } = self.extent;
        let marks = match self.marks {
            Marks::Dyadic if self.extent.magnitude() < 1e6 && max - min > 1e-4 => {
                dyadic(self.extent, most)
            }
            Marks::Logarithmic if max - min >= 2.0 => decades(self.extent, most),
            Marks::Logarithmic => {
                let plain = Extent { min: 10f64.powf(min), max: 10f64.powf(max), is_whole: false };
                decimal(plain, most).into_iter().map(|(at, label)| (at.log10(), label)).collect()
            }
            _ => decimal(self.extent, most),
        };
        marks.into_iter().map(|(at, label)| Tick { offset: self.offset(at), label }).collect()
    }
}

fn multiples(extent: Extent, step: f64) -> impl Iterator<Item = i64> {
    (extent.min / step).ceil() as i64..=(extent.max / step).floor() as i64
}

/// The least step of 1, 2 or 5 times a power of ten that is at least `least`, as digit and exponent.
fn round_step(least: f64) -> (i64, i32) {
    let exponent = least.log10().floor() as i32;
    let digit = [1, 2, 5].into_iter().find(|&digit| digit as f64 * 10f64.powi(exponent) >= least);
    digit.map_or((1, exponent + 1), |digit| (digit, exponent))
}

fn decimal(extent: Extent, most: f64) -> Vec<(f64, String)> {
    let (digit, exponent) = round_step((extent.span() / most).max(f64::from(extent.is_whole)));
    let step = digit as f64 * 10f64.powi(exponent);
    let is_plain = (1e-3..1e6).contains(&extent.magnitude()) || (-3..3).contains(&exponent);
    let mark = |count: i64| {
        let (at, decimals) = (count as f64 * step, exponent.min(0).unsigned_abs() as usize);
        let label =
            if is_plain { format!("{at:.decimals$}") } else { scientific(count * digit, exponent) };
        (at, label.replace('-', "−"))
    };
    multiples(extent, step).map(mark).collect()
}

fn dyadic(extent: Extent, most: f64) -> Vec<(f64, String)> {
    let step = (extent.span() / most).log2().ceil().exp2();
    let mark = |count: i64| {
        let at = count as f64 * step;
        let exact = crate::BigRational::from_float(at).unwrap_or_default();
        (at, exact.to_string().replace('-', "−"))
    };
    multiples(extent, step).map(mark).collect()
}

fn decades(extent: Extent, most: f64) -> Vec<(f64, String)> {
    let (digit, exponent) = round_step((extent.span() / most).max(1.0));
    let step = digit * 10i64.pow(exponent as u32);
    let major = multiples(extent, step as f64).map(|count| count * step);
    let mut marks: Vec<_> =
        major.map(|power| (power as f64, scientific(1, power as i32))).collect();
    if step == 1 {
        let powers = extent.min.floor() as i32..=extent.max as i32;
        let minor =
            powers.flat_map(|power| (2..10).map(move |k| f64::from(power) + f64::from(k).log10()));
        let inside = minor.filter(|at| (extent.min..=extent.max).contains(at));
        marks.extend(inside.map(|at| (at, String::new())));
    }
    marks
}

/// `digits` times ten to the `exponent`, as in `2.5×10⁷`.
fn scientific(digits: i64, exponent: i32) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let Some(places) = digits.unsigned_abs().checked_ilog10() else { return "0".into() };
    let raise = |c: char| c.to_digit(10).map_or('⁻', |digit| RAISED[digit as usize]);
    let power: String = (exponent + places as i32).to_string().chars().map(raise).collect();
    match digits as f64 / 10f64.powi(places as i32) {
        1.0 => format!("10{power}"),
        -1.0 => format!("-10{power}"),
        mantissa => format!("{mantissa}×10{power}"),
    }
}

/// The rectangle that holds the data.
pub(super) struct Frame {
    pub left: i32,
    pub top: i32,
    pub x: Axis,
    pub y: Axis,
}

impl Frame {
    pub fn right(&self) -> i32 {
        self.left + self.x.pixels
    }

    pub fn bottom(&self) -> i32 {
        self.top + self.y.pixels
    }

    pub fn pixel(&self, [x, y]: [f64; 2]) -> Pixel {
        (self.left + self.x.offset(x), self.bottom() - self.y.offset(y))
    }

    pub fn point(&self, (x, y): Pixel) -> [f64; 2] {
        [self.x.value(x - self.left), self.y.value(self.bottom() - 1 - y)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(min: f64, max: f64, marks: Marks) -> String {
        let axis = Axis::new(Extent { min, max, is_whole: false }, marks, 1000);
        let labels: Vec<_> = axis.ticks(4.0).into_iter().map(|tick| tick.label).collect();
        labels.join(" ").trim().into()
    }

    #[test]
    fn ticks_are_round_and_exact() {
        assert_eq!(labels(-0.11, 0.21, Marks::Decimal), "−0.1 0.0 0.1 0.2");
        assert_eq!(labels(0.0, 1.6e7, Marks::Decimal), "0 5×10⁶ 10⁷ 1.5×10⁷");
        assert_eq!(labels(-0.5, 1.1, Marks::Dyadic), "−1/2 0 1/2 1");
        assert_eq!(labels(-1.1, 2.0, Marks::Logarithmic), "10⁻¹ 10⁰ 10¹ 10²");
    }
}
