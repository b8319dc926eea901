//! The stored form of a claim, which keeps what a period assumes.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Claim;
use crate::{Nimber, Outcome, Period};

// Files hold the number of each variant, so new ones go last.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Claim")]
enum Form<P> {
    Outcome(P, Outcome),
    Nimber(P, Nimber),
    Period(Period),
    PeriodAssuming { period: Period, reach: u64 },
}

impl<P: Serialize> Serialize for Claim<P> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let form = match *self {
            Self::Outcome(ref at, outcome) => Form::Outcome(at, outcome),
            Self::Nimber(ref at, ref nimber) => Form::Nimber(at, nimber.clone()),
            Self::Period(period) => match period.assumed_reach() {
                Some(reach) => Form::PeriodAssuming { period, reach },
                None => Form::Period(period),
            },
        };
        form.serialize(to)
    }
}

impl<'de, P: Deserialize<'de>> Deserialize<'de> for Claim<P> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(match Form::deserialize(from)? {
            Form::Outcome(at, outcome) => Self::Outcome(at, outcome),
            Form::Nimber(at, nimber) => Self::Nimber(at, nimber),
            Form::Period(period) => Self::Period(period),
            Form::PeriodAssuming { period, reach } => Self::Period(period.assuming(Some(reach))),
        })
    }
}
