use astragal_lab::{Vary, expand_values};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::toy::assert_refused;

#[test]
fn lists_and_ranges_expand() {
    for (text, values) in [
        ("2, 4,8", "2 4 8"),
        ("2..4", "2 3 4"),
        ("3..3", "3"),
        (" -1 .. 1 ", "-1 0 1"),
        ("0..10:4", "0 4 8"),
        ("0.5..2.5", "0.5 1.5 2.5"),
        ("0..1:0.25", "0 0.25 0.5 0.75 1"),
        ("0.1..0.3:0.1", "0.1 0.2 0.3"),
        ("10%..30%:10%", "0.1 0.2 0.3"),
        ("1k..3k:1e3", "1000 2000 3000"),
        ("hold:9..11,optimal", "hold:9 hold:10 hold:11 optimal"),
        ("hold:10..hold:20:10", "hold:10 hold:20"),
        ("2d4..8:2", "2d4 2d6 2d8"),
        ("[1,2],'a,1..2'", "[1,2] 'a,1..2'"),
        ("../a.lua,v1/../b.lua", "../a.lua v1/../b.lua"),
    ] {
        assert_eq!(expand_values(text).unwrap().join(" "), values, "{text}");
    }
}

#[test]
fn doubtful_ranges_are_refused() {
    for (text, words) in [
        ("", "missing"),
        ("1,,2", "missing"),
        ("8..2", "ends below its start"),
        ("2..", "does not end in a number"),
        ("0...5", "does not end in a number"),
        ("1..x", "does not end in a number"),
        ("0.1..0.5", "needs a step"),
        ("1..5:0", "above zero"),
        ("1..5:-1", "above zero"),
        ("1..1e18", "more than 100,000"),
        ("0..1:1e-25", "more than 100,000"),
        ("0,1..100000", "more than 100,000"),
    ] {
        assert_refused(expand_values(text), words);
    }
    assert_eq!(expand_values("1..100000").unwrap().len(), 100_000);
}

#[test]
fn a_key_comes_before_its_values() {
    assert_eq!("a.*.b=1..2".parse(), Ok(Vary::new("a.*.b", ["1", "2"])));
    assert_refused("1..2".parse::<Vary>(), "write KEY=VALUES");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_values_or_an_error(text in r"([0-9]{1,2}|9{28}|\.\.|[-.:,%eéd\[' ]){0,8}") {
        prop_assert!(expand_values(&text).ok().is_none_or(|values| !values.is_empty()));
    }
}
