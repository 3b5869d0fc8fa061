//! Any lines of `--set` give an error, or rules that survive printing.
#![no_main]

use std::sync::LazyLock;

use astragal::Design;
use astragal_fuzz::{catalog, check_round_trip};

static GAMES: LazyLock<[Design; 3]> =
    LazyLock::new(|| ["rotla", "big-pig", "piglet"].map(|name| catalog().load(name).unwrap()));

libfuzzer_sys::fuzz_target!(|text: &str| {
    for mut design in GAMES.clone() {
        if text.lines().all(|line| line.parse().and_then(|setting| design.apply(&setting)).is_ok())
        {
            check_round_trip(&design);
        }
    }
});
