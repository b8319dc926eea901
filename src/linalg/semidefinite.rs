//! The exact test for a positive semidefinite matrix.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::euclid::{bytes, words};
use super::vector::Fractions;
use crate::Result;
use crate::budget::Meter;

/// A lower triangular `L` with `L L' = matrix`, or `None` if the symmetric `matrix` is not positive
/// semidefinite. The elimination is Bareiss's, so only the entries of `L` are rounded.
pub(crate) fn cholesky(
    matrix: &[Vec<BigRational>],
    meter: &Meter,
) -> Result<Option<Vec<Vec<f64>>>> {
    let Fractions { numerators: mut minors, denominator } =
        Fractions::common(matrix.iter().flatten(), meter)?;
    let (size, mut last_pivot, mut charge) = (matrix.len(), BigInt::one(), meter.charge());
    let mut factor = vec![vec![0.0; size]; size];
    for step in 0..size {
        let column: Vec<_> = (0..size).map(|row| minors[row * size + step].clone()).collect();
        let pivot = &column[step];
        if !pivot.is_positive() {
            match column[step..].iter().all(Zero::is_zero) {
                true => continue,
                false => return Ok(None),
            }
        }
        charge.set((size * size * bytes(pivot)) as u64, "the factors of a matrix")?;
        let scale = pivot * &last_pivot * &denominator;
        for row in step..size {
            let square = BigRational::new_raw(column[row].pow(2), scale.clone());
            let root = square.to_f64().unwrap_or(f64::INFINITY).sqrt();
            factor[row][step] = if column[row].is_negative() { -root } else { root };
            for at in step + 1..=row {
                meter.tick(words(pivot))?;
                let minor = &mut minors[row * size + at];
                *minor = (&*minor * pivot - &column[row] * &column[at]) / &last_pivot;
            }
        }
        last_pivot.clone_from(pivot);
    }
    Ok(Some(factor))
}
