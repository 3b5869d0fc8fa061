use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Stream;

/// The number from which all the games of a run follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Seed(pub i64);

impl Seed {
    /// A fresh seed that is short enough to type.
    pub fn draw() -> Self {
        let entropy = getrandom::u32().unwrap_or_else(|_| std::process::id());
        Self(i64::from(entropy % 1_000_000))
    }

    /// Game `number` of this seed, counting from 1.
    #[inline]
    pub fn game(self, number: u64) -> GameId {
        GameId { seed: self, number }
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Which game to play. With the rules, it decides everything that happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId {
    /// The run's seed.
    pub seed: Seed,
    /// The game's number, from 1.
    pub number: u64,
}

impl GameId {
    /// The random numbers that decide this game.
    #[inline]
    pub fn stream(self) -> Stream {
        Stream::new(self, 0)
    }

    /// Other random numbers, for show: drawing on them never changes how the game goes.
    #[inline]
    pub fn side_stream(self) -> Stream {
        Stream::new(self, 1)
    }
}
