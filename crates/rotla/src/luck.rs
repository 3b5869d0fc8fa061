//! A game's random numbers. Any change here changes every seed's games.

use astragal_core::{Random, Stream};

/// The luck that a game needs. Tests script it.
pub(crate) trait Luck: Random + Clone {
    /// 64 random bits.
    fn word(&mut self) -> u64;
}

/// Wang Yi's generator wyrand, started from a game's stream. Its state is a single word, which
/// leaves the processor's registers free for the game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wyrand(u64);

impl Wyrand {
    pub(crate) fn new(mut stream: Stream) -> Self {
        Self(stream.word())
    }
}

impl Luck for Wyrand {
    #[inline]
    fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x2d35_8dcc_aa6c_78a5);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0x8bb8_4b93_962e_acc9);
        product as u64 ^ (product >> 64) as u64
    }
}

impl Random for Wyrand {
    #[inline]
    fn below(&mut self, bound: u32) -> u32 {
        split(self.word(), bound).0
    }

    #[inline]
    fn fraction(&mut self) -> f64 {
        Draw::high(self.word()).fraction()
    }
}

/// One of `0..bound`, and the part of `word` that this choice has not used.
#[inline]
pub(crate) fn split(word: u64, bound: u32) -> (u32, u64) {
    let product = u128::from(word) * u128::from(bound);
    ((product >> 64) as u32, product as u64)
}

/// A number from 0 up to 1, in steps of 2⁻³¹. It serves for chances too, so that one comparison
/// decides whether something happens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Draw(u32);

impl Draw {
    const STEPS: f64 = (1u32 << 31) as f64;

    /// The least draw that is too high for something with this `chance` to happen.
    pub(crate) fn bound(chance: f64) -> Self {
        Self((chance * Self::STEPS).ceil() as u32)
    }

    #[inline]
    pub(crate) fn high(word: u64) -> Self {
        Self((word >> 33) as u32)
    }

    #[inline]
    pub(crate) fn low(word: u64) -> Self {
        Self(word as u32 >> 1)
    }

    #[inline]
    pub(crate) fn fraction(self) -> f64 {
        f64::from(self.0) / Self::STEPS
    }
}
