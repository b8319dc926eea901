//! Games and positions as stored files hold them.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

/// Postcard stores no names of fields, so it cannot read what these attributes write.
pub(super) const PLAIN_SERDE: &str = "derive `Serialize` and `Deserialize` without `skip`, \
                                      `skip_serializing_if`, `tag`, `flatten` or `untagged`";

pub(super) fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    postcard::to_extend(value, Vec::with_capacity(64)).map_err(|cause| {
        Error::invalid_input(format!("a position cannot be stored ({cause}): {PLAIN_SERDE}"))
    })
}

/// Refuses a value whose stored form would be read as another, or not at all.
pub(super) fn encode_exactly<T>(value: &T) -> Result<Vec<u8>>
where
    T: Serialize + DeserializeOwned + PartialEq + Debug,
{
    let bytes = encode(value)?;
    let problem = match decode::<T>(&bytes) {
        Ok(read) if read == *value => return Ok(bytes),
        Ok(read) => format!("reads back as {read:?}"),
        Err(_) => "does not read back".into(),
    };
    Err(Error::invalid_input(format!(
        "{value:?} cannot be stored, as its serde form {problem}: {PLAIN_SERDE}"
    )))
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Ok(value),
        _ => Err(Error::invalid_input(
            "the file holds positions of another type; a game whose positions change needs a new id",
        )),
    }
}
