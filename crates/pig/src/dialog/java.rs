//! The generator of `java.util.Random`, by the algorithms that its documentation lays down.

use astragal_core::{Random, Seed};

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const MASK: u64 = (1 << 48) - 1;

/// Java's `new Random(seed)`: `below` is its `nextInt`, and `fraction` its `nextDouble`.
#[derive(Clone, Debug)]
pub struct JavaRandom(u64);

impl JavaRandom {
    /// The generator that Java makes from `seed`.
    pub fn new(seed: Seed) -> Self {
        Self((seed.0.cast_unsigned() ^ MULTIPLIER) & MASK)
    }

    fn next(&mut self, bits: u32) -> u64 {
        self.0 = self.0.wrapping_mul(MULTIPLIER).wrapping_add(0xB) & MASK;
        self.0 >> (48 - bits)
    }
}

impl Random for JavaRandom {
    fn below(&mut self, bound: u32) -> u32 {
        let bound = u64::from(bound);
        if bound.is_power_of_two() {
            return ((bound * self.next(31)) >> 31) as u32;
        }
        loop {
            // A draw from the last, incomplete run of `bound` numbers would favour low faces.
            let draw = self.next(31);
            if draw - draw % bound + bound <= 1 << 31 {
                return (draw % bound) as u32;
            }
        }
    }

    fn fraction(&mut self) -> f64 {
        ((self.next(26) << 27) + self.next(27)) as f64 / (1u64 << 53) as f64
    }
}
