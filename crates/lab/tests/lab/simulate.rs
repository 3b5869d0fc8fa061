use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread::sleep;
use std::time::Duration;

use astragal_core::{Error, ErrorKind, Seed};
use astragal_lab::{SimulateOptions, simulate, simulate_each, simulate_live};
use astragal_results::Simulation;
use serde_json::json;

use crate::toy::{Toy, assert_refused, bytes, coin, games, run, threads};

#[test]
fn the_bytes_are_the_same_on_any_threads() {
    let on = |count| bytes(simulate(&coin().design(), &games(50_000), &threads(count)).unwrap());
    assert_eq!(on(1), on(2));
    assert_eq!(on(1), on(7));
}

#[test]
fn without_options_it_draws_a_seed_and_plays_a_hundred_thousand() {
    let (design, control) = (coin().design(), threads(2));
    let drawn = simulate(&design, &SimulateOptions::default(), &control).unwrap();
    assert_eq!((control.progress().done, control.progress().total), (100_000, 100_000));
    let options = SimulateOptions { seed: Some(drawn.seed), ..games(100_000) };
    assert_eq!(drawn, simulate(&design, &options, &control).unwrap());
}

fn rows(seed: i64, count: u64, on: usize) -> Vec<(u64, usize, Vec<Option<f64>>)> {
    let (mut rows, options) =
        (Vec::new(), SimulateOptions { seed: Some(Seed(seed)), ..games(count) });
    let result = simulate_each(&coin().design(), &options, &threads(on), |about, row| {
        assert_eq!(about.measures.len(), row.measures.len());
        rows.push((row.number, row.outcome, row.measures.to_vec()));
        Ok(())
    });
    assert_eq!(result, simulate(&coin().design(), &options, &threads(1)));
    rows
}

#[test]
fn rows_come_in_order_and_a_short_run_begins_a_long_one() {
    let long = rows(1, 20_000, 7);
    assert!(long.iter().map(|row| row.0).eq(1..=20_000));
    assert_eq!(long[..30], rows(1, 30, 1));
}

#[test]
fn two_seeds_share_no_games() {
    let (one, two) = (rows(1, 1000, 2), rows(2, 1000, 2));
    assert!(one.iter().all(|a| two.iter().all(|b| a.2 != b.2)));
}

#[test]
fn games_do_not_run_far_ahead_of_a_slow_reader_whose_error_ends_the_run() {
    let played = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&played);
    let toy = Toy::new(json!({}), &[], move |_, _, _| {
        counter.fetch_add(1, Relaxed);
        Ok(0)
    });
    let result = simulate_each(&toy.design(), &games(1 << 40), &threads(2), |_, _| {
        sleep(Duration::from_millis(100));
        Err(Error::failed("the pipe is closed"))
    });
    assert_eq!(result, Err(Error::failed("the pipe is closed")));
    assert!(played.load(Relaxed) < 300_000);
}

#[test]
fn the_lowest_game_that_fails_is_reported_though_it_is_the_slowest() {
    let toy = Toy::new(json!({}), &[], |_, id, _| {
        if id.number == 700 {
            sleep(Duration::from_millis(30));
        }
        if id.number >= 700 { Err(Error::failed("broken")) } else { Ok(0) }
    });
    for count in [1, 2, 7] {
        let mut last = 0;
        let result = simulate_each(&toy.design(), &games(1 << 40), &threads(count), |_, row| {
            last = row.number;
            Ok(())
        });
        assert_eq!((result.unwrap_err().to_string().as_str(), last), ("game 700: broken", 699));
    }
}

#[test]
fn a_bad_measure_or_outcome_is_a_failure_of_its_game() {
    let cases = [
        (f64::NAN, 0, "`x` is NaN"),
        (f64::INFINITY, 0, "is inf"),
        (-1.1e12, 0, "is -1.1e12"),
        (0.0, 2, "undeclared"),
    ];
    for (value, outcome, words) in cases {
        let toy = Toy::new(json!({}), &["x"], move |_, id, measures| {
            measures[0] = Some(if id.number < 5 { 0.0 } else { value });
            Ok(if id.number < 5 { 0 } else { outcome })
        });
        let error = simulate(&toy.design(), &games(100), &threads(2)).unwrap_err();
        assert_eq!((error.kind(), error.game()), (ErrorKind::Failed, Some(5)));
        assert!(error.message().contains(words), "{error}");
    }
}

#[test]
#[should_panic = "a scoped thread panicked"]
fn a_game_that_panics_does_not_hang_the_run() {
    let toy = Toy::new(json!({}), &[], |_, id, _| if id.number == 50 { panic!() } else { Ok(0) });
    simulate(&toy.design(), &games(1 << 40), &threads(3)).ok();
}

#[test]
fn snapshots_and_a_stopped_run_are_the_first_games() {
    let (design, control, mut snapshots) = (coin().design(), threads(3), Vec::new());
    let stopped = simulate_live(&design, &games(1 << 40), &control, |snapshot| {
        snapshots.push(snapshot);
        if snapshots.len() == 3 {
            control.stop();
        }
        Ok(())
    });
    assert!(snapshots.is_sorted_by(|a, b| a.games < b.games));
    for prefix in snapshots.into_iter().take(3).chain([stopped.unwrap()]) {
        assert_eq!(prefix, Simulation { partial: true, ..run(&design, prefix.games) });
    }
    assert_eq!(simulate(&design, &games(10), &control), Err(Error::interrupted()));
}

#[test]
fn a_run_to_a_precision_stops_at_the_first_block_that_meets_it() {
    let design = coin().design();
    let half_width = |run: &Simulation| (run.outcomes["win"].high - run.outcomes["win"].low) / 2.0;
    for (precision, block) in [(0.03, 100), (0.005, 1000)] {
        let options = SimulateOptions { games: None, precision: Some(precision), ..games(1) };
        let precise = simulate(&design, &options, &threads(7)).unwrap();
        assert_eq!(precise, simulate(&design, &options, &threads(1)).unwrap());
        assert_eq!(precise, run(&design, precise.games));
        assert!(precise.games.is_multiple_of(block) && half_width(&precise) <= precision);
        assert!(half_width(&run(&design, precise.games - block)) > precision);
    }
}

#[test]
fn a_cap_that_comes_before_the_precision_is_reported() {
    let to = |precision| {
        let options = SimulateOptions { precision: Some(precision), ..games(150) };
        let result = simulate(&coin().design(), &options, &threads(2)).unwrap();
        (result.games, result.unmet_precision, result.partial)
    };
    assert_eq!(to(0.001), (150, Some(0.001), false));
    assert_eq!(to(0.085), (150, None, false));
}

#[test]
fn thousands_of_measures_are_tallied() {
    let names: Vec<String> = (0..3000).map(|n| format!("m{n}")).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let toy = Toy::new(json!({}), &names, |_, id, measures| {
        (0..).zip(measures).for_each(|(n, measure)| *measure = Some((n + id.number % 2) as f64));
        Ok(0)
    });
    let result = run(&toy.design(), 100);
    assert!((0..).zip(result.measures.values()).all(|(n, m)| m.mean == Some(f64::from(n) + 0.5)));
}

#[test]
fn senseless_options_and_games_are_refused() {
    let attempt = |options| simulate(&coin().design(), &options, &threads(1));
    assert_refused(attempt(games(0)), "at least 1");
    assert_refused(attempt(games(u64::MAX)), "past the limit of 1e15");
    for precision in [0.0, -0.1, 1.0, f64::NAN] {
        assert_refused(
            attempt(SimulateOptions { precision: Some(precision), ..games(9) }),
            "precision",
        );
    }
    let mut toy = Toy::new(json!({}), &["WIN"], |_, _, _| Ok(0));
    assert_refused(simulate(&toy.design(), &games(1), &threads(1)), "two metrics called `WIN`");
    toy.about.outcomes.clear();
    assert_refused(simulate(&toy.design(), &games(1), &threads(1)), "no outcome");
}
