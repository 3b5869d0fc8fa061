use astragal_core::{Error, Result};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Comparison, Duel, Impact, Simulation, Solution, Sweep, Tuning};

/// Changed rules: each dotted key with its value.
pub type Settings = IndexMap<String, Value>;

/// The fields that begin every document.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    /// The version of the layout.
    pub format: u32,
    /// Which document it is.
    pub kind: Kind,
    /// The release of Astragal that made it.
    pub version: String,
}

impl Header {
    /// The layout that this release writes.
    pub const FORMAT: u32 = 1;

    /// The header of a document made now.
    pub fn new(kind: Kind) -> Self {
        Self { format: Self::FORMAT, kind, version: env!("CARGO_PKG_VERSION").into() }
    }
}

macro_rules! documents {
    ($($kind:ident),*) => {
        /// The kinds of [`Document`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Kind {
            $(#[doc = concat!("See [`", stringify!($kind), "`].")] $kind,)*
        }

        /// A result of any kind.
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[serde(untagged)]
        pub enum Document {
            $(#[doc = concat!("See [`", stringify!($kind), "`].")] $kind(Box<$kind>),)*
        }

        $(impl From<$kind> for Document {
            fn from(result: $kind) -> Self {
                Self::$kind(Box::new(result))
            }
        })*

        impl Document {
            fn parse(kind: Kind, json: &str) -> serde_json::Result<Self> {
                match kind {
                    $(Kind::$kind => serde_json::from_str(json).map(Self::$kind),)*
                }
            }
        }
    };
}

documents!(Simulation, Solution, Duel, Comparison, Sweep, Impact, Tuning);

impl Document {
    /// Reads a saved result.
    pub fn from_json(json: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Layout {
            format: u32,
        }
        let refuse = |cause| Error::input(format!("it is not a result saved as JSON: {cause}"));
        let Layout { format } = serde_json::from_str(json).map_err(refuse)?;
        if format != Header::FORMAT {
            let known = Header::FORMAT;
            return Err(Error::input(format!(
                "it has format {format}; this release reads {known}"
            ))
            .help("open it with the release that saved it, or a later one"));
        }
        let header: Header = serde_json::from_str(json).map_err(refuse)?;
        Self::parse(header.kind, json).map_err(refuse)
    }

    /// The result as JSON, with a line end.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("results have only text for keys") + "\n"
    }

    /// Whether the work was stopped before it finished.
    pub fn is_partial(&self) -> bool {
        match self {
            Self::Simulation(result) => result.partial,
            Self::Comparison(result) => result.partial,
            Self::Sweep(result) => result.partial,
            Self::Impact(result) => result.partial,
            Self::Tuning(result) => result.partial,
            Self::Solution(_) | Self::Duel(_) => false,
        }
    }
}
