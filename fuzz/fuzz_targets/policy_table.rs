//! Any table gives an error, or a strategy whose chances are chances.
#![no_main]

use astragal_fuzz::{catalog, control};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let catalog = catalog();
    catalog.files().insert("table.csv", text);
    let design = catalog.load("piglet").and_then(|design| design.set("goal", 3)).unwrap();
    if let Ok(duel) = astragal::duel(&design, &["table.csv"], &control()) {
        assert!(duel.pairs.iter().all(|pair| (0.0..=1.0).contains(&pair.first_wins)));
    }
});
