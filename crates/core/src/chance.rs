use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// A probability, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Chance(f64);

impl Chance {
    /// The chance of what cannot happen.
    pub const NEVER: Self = Self(0.0);
    /// The chance of a fair coin's heads.
    pub const HALF: Self = Self(0.5);

    /// The chance `fraction`, or an error if that is not from 0 to 1.
    pub fn new(fraction: f64) -> Result<Self> {
        if (0.0..=1.0).contains(&fraction) {
            Ok(Self(fraction.abs()))
        } else {
            Err(Error::input(format!("a chance must be from 0 to 1, not {fraction}")))
        }
    }

    /// The chance as a fraction.
    #[inline]
    pub fn get(self) -> f64 {
        self.0
    }
}

impl TryFrom<f64> for Chance {
    type Error = Error;

    fn try_from(fraction: f64) -> Result<Self> {
        Self::new(fraction)
    }
}

impl JsonSchema for Chance {
    fn schema_name() -> Cow<'static, str> {
        "Chance".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "number", "format": "chance", "minimum": 0, "maximum": 1 })
    }
}
