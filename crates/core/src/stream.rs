use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::{Chance, Dice, GameId};

/// A source of luck. Games draw through it, so that tests can script their dice.
pub trait Random {
    /// One of `0..bound`, each as likely. `bound` is at least 1.
    fn below(&mut self, bound: u32) -> u32;

    /// A number from 0 up to, but not including, 1.
    fn fraction(&mut self) -> f64;

    /// Whether something with this `chance` happens.
    #[inline]
    fn chance(&mut self, chance: Chance) -> bool {
        self.fraction() < chance.get()
    }

    /// The face of one die, from 1 to `sides`.
    #[inline]
    fn die(&mut self, sides: u32) -> u32 {
        self.below(sides) + 1
    }

    /// The sum of a throw of `dice`.
    #[inline]
    fn throw(&mut self, dice: Dice) -> u32 {
        (0..dice.count()).map(|_| self.die(dice.sides())).sum()
    }
}

/// One game's random numbers: xoshiro256++ (Blackman and Vigna, 2019), keyed by seed and number.
#[derive(Clone, Debug)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    /// Raised if a release ever makes a seed give other games.
    pub const VERSION: u32 = 1;

    #[inline]
    pub(crate) fn new(id: GameId, purpose: u64) -> Self {
        // Each step can be undone, so no two games share a state, and every word of the state
        // depends on all three inputs. The seed and the number take unlike paths, or swapping
        // them would give the same first word.
        let seed = mix(id.seed.0.cast_unsigned());
        let game = mix(seed ^ mix(seed.wrapping_add(id.number)));
        let first = mix(game ^ purpose);
        let words = [first, mix(first ^ seed), mix(first.wrapping_add(game)), mix(!first)];
        let mut state = [0; 32];
        for (bytes, word) in state.chunks_exact_mut(8).zip(words) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        Self(Xoshiro256PlusPlus::from_seed(state))
    }

    /// 64 random bits.
    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }
}

impl Random for Stream {
    /// Scales a whole word, which leaves each chance within 2⁻⁶⁴ of even and needs no branch.
    #[inline]
    fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.word()) * u128::from(bound)) >> 64) as u32
    }

    #[inline]
    fn fraction(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }
}

/// A step of SplitMix64 (Steele, Lea and Flood, 2014), with Stafford's constants.
#[inline]
fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::Seed;

    #[test]
    fn neighbouring_seeds_and_games_share_no_stream() {
        let mut seen = HashSet::new();
        for id in (-3..=3).flat_map(|seed| (1..=10_000).map(move |n| Seed(seed).game(n))) {
            assert!(seen.insert(id.stream().word()));
            assert!(seen.insert(id.side_stream().word()));
        }
    }

    #[test]
    fn the_first_two_throws_of_consecutive_games_are_even() {
        let mut counts = [0.0_f64; 36];
        for number in 1..=360_000 {
            let mut stream = Seed(1).game(number).stream();
            counts[(stream.below(6) * 6 + stream.below(6)) as usize] += 1.0;
        }
        let chi_squared: f64 = counts.iter().map(|n| (n - 10_000.0).powi(2) / 10_000.0).sum();
        assert!(chi_squared < 66.6, "{chi_squared} is past the 99.9th percentile");
    }
}
