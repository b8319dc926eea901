//! Decimals, read and written exactly.

use std::fmt;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::Signed;

const MAX_DIGITS: usize = 1000;

/// Reads an integer, `p/q`, or a decimal with an optional exponent, of up to 1,000 digits each.
pub(crate) fn read_exact(text: &str) -> Option<BigRational> {
    if text.len() > MAX_DIGITS || text.contains('_') {
        return None;
    }
    if text.contains('/') {
        return text.parse().ok();
    }
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let exponent = i32::from(exponent.parse::<i16>().ok()?) - fraction.len() as i32;
    if exponent.unsigned_abs() as usize > MAX_DIGITS || fraction.starts_with(['+', '-']) {
        return None;
    }
    let digits: BigInt = format!("{whole}{fraction}").parse().ok()?;
    let scale = BigInt::from(10).pow(exponent.unsigned_abs());
    Some(if exponent < 0 { BigRational::new(digits, scale) } else { (digits * scale).into() })
}

/// Prints a fraction to 9 decimal places, unless the format gives a precision. As with a float, a
/// tie goes to the even digit. The fraction need not be in lowest terms.
pub(crate) struct Rounded(pub BigRational);

impl fmt::Display for Rounded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = f.precision().unwrap_or(9);
        let scaled = self.0.numer() * BigInt::from(10).pow(places as u32);
        let (floor, rest) = scaled.div_mod_floor(self.0.denom());
        let is_up = rest * 2u8 + u8::from(floor.is_odd()) > *self.0.denom();
        let rounded = floor + u8::from(is_up);
        let mut digits = rounded.magnitude().to_string();
        digits.insert_str(0, &"0".repeat((places + 1).saturating_sub(digits.len())));
        if places > 0 {
            digits.insert(digits.len() - places, '.');
        }
        f.pad_integral(!rounded.is_negative(), "", &digits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tie_is_rounded_to_even_and_zero_has_no_sign() {
        let printed = ["1/8", "3/8", "-3/8", "2/3", "-1/1000", "1999/200"]
            .map(|text| format!("{:.2}", Rounded(read_exact(text).unwrap())));
        assert_eq!(printed, ["0.12", "0.38", "-0.38", "0.67", "0.00", "10.00"]);
    }
}
