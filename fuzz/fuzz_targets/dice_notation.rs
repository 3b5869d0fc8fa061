//! Any text gives an error, or dice that can be thrown.
#![no_main]

use astragal::script::Notation;
use astragal::{Dice, Random, Seed};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut stream = Seed(1).game(1).stream();
    if let Ok(notation) = text.parse::<Notation>() {
        notation.roll(&mut stream);
    }
    if let Ok(dice) = text.parse::<Dice>() {
        assert!((dice.count()..=dice.highest()).contains(&stream.throw(dice)));
    }
});
