//! Over many seeds, 95% intervals hold Pig's exact values about 95% of the time.

use std::num::NonZeroUsize;

use astragal::{CompareOptions, Control, Design, Seed, SimulateOptions};

// The first player's chances in a game to 50 against `hold:20`, by plain value iteration.
const HOLD_20: f64 = 0.555_561_912_745;
const HOLD_25: f64 = 0.607_008_328_978;

fn pig() -> Design {
    let pig = astragal::load("pig").unwrap().set("goal", 50).unwrap();
    pig.set("first", "hold:20").unwrap().set("second", "hold:20").unwrap()
}

/// Asserts that about 950 of 1,000 seeds hold `truth`, give or take three standard errors.
#[track_caller]
fn assert_honest(truth: f64, interval: impl Fn(Option<Seed>, &Control) -> (f64, f64)) {
    let control = Control::with_threads(NonZeroUsize::MIN);
    let intervals = (1..=1000).map(|seed| interval(Some(Seed(seed)), &control));
    let held = intervals.filter(|(low, high)| (low..=high).contains(&&truth)).count();
    assert!((929..=971).contains(&held), "{held} of 1,000");
}

#[test]
fn the_interval_of_a_rate_is_honest() {
    let pig = pig();
    assert_honest(HOLD_20, |seed, control| {
        let options = SimulateOptions { games: Some(500), seed, ..Default::default() };
        let first_wins = &astragal::simulate(&pig, &options, control).unwrap().outcomes[0];
        (first_wins.low, first_wins.high)
    });
}

#[test]
fn the_interval_of_a_mean_is_honest() {
    // To a goal of 2, a turn wins unless its first throw is a 1, so a game lasts 6/5 turns.
    let pig = pig().set("goal", 2).unwrap();
    assert_honest(1.2, |seed, control| {
        let options = SimulateOptions { games: Some(1000), seed, ..Default::default() };
        let turns = &astragal::simulate(&pig, &options, control).unwrap().measures["turns"];
        (turns.low.unwrap(), turns.high.unwrap())
    });
}

#[test]
fn the_interval_of_a_difference_is_honest() {
    let pig = [pig()];
    assert_honest(HOLD_25 - HOLD_20, |seed, control| {
        let options =
            CompareOptions { tries: vec!["first=hold:25".parse().unwrap()], games: 500, seed };
        let change =
            &astragal::compare(&pig, &options, control).unwrap().variants[1].differences[0];
        (change.low.unwrap(), change.high.unwrap())
    });
}
