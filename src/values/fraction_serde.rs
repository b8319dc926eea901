//! Fractions in serde: text such as `-1/2` in a readable format, and in a compact one whether it is
//! negative, its numerator and its denominator.

use num_bigint::{BigInt, BigUint, Sign};
use num_rational::BigRational;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Natural;
use super::natural_serde::MAX_DIGITS;

pub(crate) struct StoredFraction(pub BigRational);

impl Serialize for StoredFraction {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() {
            return to.collect_str(&self.0);
        }
        let size = |number: &BigInt| Natural::from(number.magnitude().clone());
        let (above, below) = (self.0.numer(), self.0.denom());
        (above.sign() == Sign::Minus, size(above), size(below)).serialize(to)
    }
}

impl<'de> Deserialize<'de> for StoredFraction {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let fraction = if from.is_human_readable() {
            let text = String::deserialize(from)?;
            let is_short = text.split('/').all(|number| number.len() <= MAX_DIGITS);
            is_short.then(|| text.parse().ok()).flatten()
        } else {
            let (is_negative, above, below) = <(bool, Natural, Natural)>::deserialize(from)?;
            let sign = if is_negative { Sign::Minus } else { Sign::Plus };
            let (above, below) =
                (BigInt::from_biguint(sign, above.to_biguint()), below.to_biguint());
            (below != BigUint::ZERO).then(|| BigRational::new(above, below.into()))
        };
        let expected =
            || format!("expected a fraction such as -1/2, of at most {MAX_DIGITS} digits");
        fraction.map(Self).ok_or_else(|| D::Error::custom(expected()))
    }
}
