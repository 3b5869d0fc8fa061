//! The names of strategies.

use std::fmt;
use std::str::FromStr;

use astragal_core::{Error, Result};

/// A strategy as it is named in rules and on the command line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Name {
    Hold(u32),
    KeepPace,
    Optimal,
    BestReply,
    Table(String),
    Script(String),
}

impl Name {
    /// The file that it is read from, if any.
    pub fn path(&self) -> Option<&str> {
        match self {
            Self::Table(path) | Self::Script(path) => Some(path),
            _ => None,
        }
    }
}

impl FromStr for Name {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let typed = typed.trim();
        let plain = typed.to_ascii_lowercase().replace(['_', ' '], "-");
        match plain.as_str() {
            "keep-pace" => Ok(Self::KeepPace),
            "optimal" => Ok(Self::Optimal),
            "best-reply" => Ok(Self::BestReply),
            _ if plain.ends_with(".csv") => Ok(Self::Table(typed.into())),
            _ if plain.ends_with(".lua") => Ok(Self::Script(typed.into())),
            _ => match typed.split_once(':') {
                Some((word, points)) if word.trim().eq_ignore_ascii_case("hold") => hold(points)
                    .ok_or_else(|| {
                        Error::input(format!("`{typed}` needs a whole number of points"))
                            .help("hold:20 throws until the turn is worth 20")
                    }),
                _ => Err(Error::input(format!("there is no strategy called `{typed}`")).suggest(
                    typed,
                    ["hold:N", "keep-pace", "optimal", "best-reply", "FILE.csv", "FILE.lua"],
                )),
            },
        }
    }
}

fn hold(points: &str) -> Option<Name> {
    let points = astragal_rules::typed::count(points.trim()).ok()?;
    points.try_into().ok().map(Name::Hold)
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hold(points) => write!(f, "hold:{points}"),
            Self::KeepPace => f.write_str("keep-pace"),
            Self::Optimal => f.write_str("optimal"),
            Self::BestReply => f.write_str("best-reply"),
            Self::Table(path) | Self::Script(path) => f.write_str(path),
        }
    }
}
