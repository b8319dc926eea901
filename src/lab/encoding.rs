//! Games and positions as stored files hold them.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

pub(super) fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    postcard::to_extend(value, Vec::with_capacity(64))
        .map_err(|cause| Error::invalid_input(format!("a position cannot be stored: {cause}")))
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Ok(value),
        _ => Err(Error::invalid_input(
            "the file holds positions of another type; a game whose positions change needs a new id",
        )),
    }
}
