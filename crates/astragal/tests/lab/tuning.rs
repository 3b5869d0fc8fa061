use astragal::{Control, Seed, SimulateOptions, TuneOptions};

#[test]
fn ten_thousand_settings_take_under_a_twentieth_of_a_sweep() {
    let vary = ["first=hold:1..100", "second=hold:1..100"];
    let options = TuneOptions {
        vary: vary.map(|text| text.parse().unwrap()).into(),
        targets: vec!["first_wins=45%".parse().unwrap()],
        seed: Some(Seed(1)),
        ..Default::default()
    };
    let tuned =
        astragal::tune(&astragal::load("pig-100").unwrap(), &options, &Control::default()).unwrap();
    assert!(tuned.reached);
    // The fewest games that find a rate near a half to within 0.01.
    let sweep = 10_000 * 9604;
    assert!(tuned.games_used < sweep / 20, "{} games", tuned.games_used);
}

#[test]
fn each_ending_of_the_balanced_preset_has_at_least_15_percent() {
    let options =
        SimulateOptions { games: Some(20_000), seed: Some(Seed(7)), ..Default::default() };
    let balanced = astragal::load("rotla-balanced").unwrap();
    let result = astragal::simulate(&balanced, &options, &Control::default()).unwrap();
    for ending in ["adventurers_eliminated", "creatures_eliminated", "treasure_found"] {
        assert!(result.outcomes[ending].low >= 0.15, "{ending}");
    }
}
