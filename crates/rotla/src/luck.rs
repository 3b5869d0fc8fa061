//! How random words become decisions. Any change here changes every seed's games.

use std::hint::select_unpredictable;

use astragal_core::{Dice, Random, Stream};

use crate::dungeon::{Dungeon, Gait, RoomId, Ways};

/// A number from 0 up to 1, in steps of 2⁻³².
#[derive(Clone, Copy, Debug)]
pub(crate) struct Draw(pub(crate) u32);

/// A chance, in the form that is quickest to set against a [`Draw`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Threshold(u64);

const STEPS: f64 = (1u64 << 32) as f64;

impl Draw {
    #[inline]
    pub(crate) fn fraction(self) -> f64 {
        f64::from(self.0) / STEPS
    }

    #[inline]
    pub(crate) fn is_below(self, threshold: Threshold) -> bool {
        u64::from(self.0) < threshold.0
    }
}

impl Threshold {
    pub(crate) fn new(chance: f64) -> Self {
        Self((chance * STEPS).ceil() as u64)
    }
}

/// The luck that a turn needs. Tests script it.
pub(crate) trait Luck: Random {
    /// One of `ways`.
    fn room(&mut self, ways: Ways<'_>) -> RoomId;

    /// Where an adventurer's action leads, and the draw for a search there.
    fn stride(&mut self, dungeon: &Dungeon, from: RoomId, teleport: Threshold) -> (RoomId, Draw);
}

/// A game's stream, with each word spent on as many decisions as it can fairly bear.
pub(crate) struct Thrifty(pub(crate) Stream);

/// One of `0..bound`, and what is left of `word` for the next choice. This is the batching of
/// Brackett-Rozinsky and Lemire (2024), without their rejection step.
#[inline]
fn split(word: u64, bound: u32) -> (u32, u64) {
    let product = u128::from(word) * u128::from(bound);
    ((product >> 64) as u32, product as u64)
}

impl Random for Thrifty {
    #[inline]
    fn below(&mut self, bound: u32) -> u32 {
        self.0.below(bound)
    }

    #[inline]
    fn fraction(&mut self) -> f64 {
        self.0.fraction()
    }

    #[inline]
    fn throw(&mut self, dice: Dice) -> u32 {
        // Even the largest dice use under half of a word's bits.
        const DICE_TO_A_WORD: u32 = 3;
        let (mut total, mut word) = (dice.count(), 0);
        for die in 0..dice.count() {
            if die % DICE_TO_A_WORD == 0 {
                word = self.0.word();
            }
            let (face, rest) = split(word, dice.sides());
            (total, word) = (total + face, rest);
        }
        total
    }
}

impl Luck for Thrifty {
    #[inline]
    fn room(&mut self, ways: Ways<'_>) -> RoomId {
        ways.nth(self.below(ways.count()))
    }

    /// The word's low half decides on teleporting, and its high half on the way and the search.
    #[inline]
    fn stride(&mut self, dungeon: &Dungeon, from: RoomId, teleport: Threshold) -> (RoomId, Draw) {
        let word = self.0.word();
        let teleports = Draw(word as u32).is_below(teleport);
        let ways = dungeon.ways(from, select_unpredictable(teleports, Gait::Leap, Gait::Walk));
        let (way, rest) = split(word, ways.count());
        (ways.nth(way), Draw((rest >> 32) as u32))
    }
}
