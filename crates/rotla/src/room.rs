use std::fmt;

use serde::{Serialize, Serializer};

/// A room, which prints and serialises as `level-row-column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Room {
    /// The level, from 1 at the top.
    pub level: u32,
    /// The row, from 0 in the north.
    pub row: u32,
    /// The column, from 0 in the west.
    pub column: u32,
}

impl Room {
    /// Where the adventurers start, whatever the dungeon's size.
    pub const OUTSIDE: Self = Self { level: 0, row: 1, column: 1 };
}

impl fmt::Display for Room {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{}", self.level, self.row, self.column)
    }
}

impl Serialize for Room {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
