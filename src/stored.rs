//! How values and positions meet serde.
//!
//! Each is stored in a plain form that says what it means, and never in its layout in memory. Files
//! hold these forms, so they never change.

/// Stores a type as a plainer one. Reading goes through the checks of a constructor.
macro_rules! stored_as {
    ($type:ty => $form:ty, |$value:pat_param| $to:expr, |$stored:pat_param| $from:expr $(,)?) => {
        #[cfg(feature = "serde")]
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                let $value = self;
                let form: $form = $to;
                form.serialize(to)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let read = |$stored: $form| -> $crate::Result<Self> { $from };
                read(<$form>::deserialize(from)?).map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use stored_as;

/// Refuses a stored form that is not what was `expected`.
#[cfg(feature = "serde")]
pub(crate) fn expect(holds: bool, expected: &str) -> crate::Result<()> {
    if holds { Ok(()) } else { Err(crate::Error::invalid_input(format!("expected {expected}"))) }
}
