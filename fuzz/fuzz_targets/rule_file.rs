//! Any bytes give an error, or rules that survive printing.
#![no_main]

use astragal_fuzz::{catalog, check_round_trip};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match astragal_files::decode(bytes).and_then(|text| catalog().parse("fuzz.toml", &text)) {
        Ok(design) => check_round_trip(&design),
        Err(error) => assert!(!error.to_string().contains('\u{1b}')),
    }
});
