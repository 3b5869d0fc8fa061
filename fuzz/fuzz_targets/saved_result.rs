//! Any text gives an error, or a result that can be shown in every format and offered to `merge`.
#![no_main]

use astragal::Document;
use astragal::report::{Context, Format, render};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(document) = Document::from_json(text) else { return };
    let context = Context { game: vec!["pig".into()], ..astragal::saved_context(&document) };
    for format in Format::ALL {
        assert!(!render(&document, format, &context).contains('\u{1b}'));
    }
    if let Document::Simulation(shard) = document {
        let _ = astragal::merge([("fuzz.json", *shard)]);
    }
});
