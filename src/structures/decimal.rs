//! Numbers in files, read exactly.

use num_bigint::BigInt;
use num_rational::BigRational;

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
