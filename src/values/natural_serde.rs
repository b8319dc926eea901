//! Natural numbers of any size in serde: bytes from the lowest up in a compact format, and in a
//! readable one a number, or its decimal digits if it is past a word.

use std::fmt;

use num_bigint::BigUint;
use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Natural;

/// Reading decimal digits takes quadratic time.
pub(super) const MAX_DIGITS: usize = 100_000;

impl Serialize for Natural {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match (self, to.is_human_readable()) {
            (Self::Word(word), true) => to.serialize_u64(*word),
            (Self::Big(big), true) => to.collect_str(big),
            (Self::Word(word), false) => {
                to.serialize_bytes(&word.to_le_bytes()[..8 - word.leading_zeros() as usize / 8])
            }
            (Self::Big(big), false) => to.serialize_bytes(&big.to_bytes_le()),
        }
    }
}

impl<'de> Deserialize<'de> for Natural {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match from.is_human_readable() {
            true => from.deserialize_any(Reader),
            false => from.deserialize_bytes(Reader),
        }
    }
}

struct Reader;

impl Visitor<'_> for Reader {
    type Value = Natural;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a whole number, 0 or more, of at most {MAX_DIGITS} digits")
    }

    fn visit_u64<E: Error>(self, word: u64) -> Result<Natural, E> {
        Ok(Natural::Word(word))
    }

    fn visit_i64<E: Error>(self, word: i64) -> Result<Natural, E> {
        let natural = word.try_into().map(Natural::Word);
        natural.map_err(|_| E::invalid_value(Unexpected::Signed(word), &self))
    }

    fn visit_str<E: Error>(self, digits: &str) -> Result<Natural, E> {
        let number = (digits.len() <= MAX_DIGITS).then(|| digits.parse::<BigUint>().ok()).flatten();
        number.map(Natural::from).ok_or_else(|| E::invalid_value(Unexpected::Other("text"), &self))
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Natural, E> {
        Ok(match bytes.len() {
            ..=8 => Natural::Word(bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte))),
            _ => BigUint::from_bytes_le(bytes).into(),
        })
    }
}
