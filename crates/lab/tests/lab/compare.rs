use astragal_core::{Error, Random, Seed};
use astragal_lab::{CompareOptions, Try, compare};
use astragal_results::{Comparison, Difference};
use astragal_rules::Design;
use serde_json::json;

use crate::toy::{Toy, assert_near, assert_refused, bytes, coin, number, parsed, run, threads};

fn options(tries: &[&str], games: u64, seed: i64) -> CompareOptions {
    CompareOptions { tries: parsed(tries), games, seed: Some(Seed(seed)) }
}

fn compared(design: &Design, tries: &[&str], games: u64, seed: i64) -> Comparison {
    compare(std::slice::from_ref(design), &options(tries, games, seed), &threads(1)).unwrap()
}

#[test]
fn each_side_is_its_own_simulation_on_any_threads() {
    let (design, tries) = (coin().design(), ["BIAS=60%, bonus=2", "bonus=1"]);
    let result = compared(&design, &tries, 5000, 1);
    let names: Vec<_> = result.variants.iter().map(|variant| variant.name.as_str()).collect();
    assert_eq!(names, ["toy", tries[0], tries[1]]);
    assert_eq!(json!(result.variants[1].settings), json!({ "bias": 0.6, "bonus": 2 }));
    assert_eq!(result.variants[0].result, run(&design, 5000));
    assert_eq!(result.variants[2].result, run(&design.clone().set("bonus", 1).unwrap(), 5000));
    let on_seven = compare(&[design], &options(&tries, 5000, 1), &threads(7)).unwrap();
    assert_eq!(bytes(result), bytes(on_seven));
}

#[test]
fn a_game_differs_from_itself_by_exactly_zero() {
    let result =
        compare(&[coin().design(), coin().design()], &options(&["bias=0.5"], 500, 1), &threads(2));
    let zero = Difference { estimate: 0.0, low: Some(0.0), high: Some(0.0), real: false };
    for variant in result.unwrap().variants {
        assert_eq!(variant.differences.values().collect::<Vec<_>>(), [&zero; 5]);
    }
}

#[test]
fn other_rules_that_gave_the_same_games_leave_some_doubt() {
    let win = &compared(&coin().design(), &["unused=4"], 1000, 1).variants[1].differences["win"];
    assert_eq!((win.estimate, win.real), (0.0, false));
    assert_near(win.high, 0.002_766, 1e-6);
}

#[test]
fn pairing_finds_a_change_that_the_separate_intervals_hide() {
    let result = compared(&coin().design(), &["bias=0.51,bonus=0.01"], 5000, 1);
    let [before, after] = [0, 1].map(|side| &result.variants[side].result.outcomes["win"]);
    assert!(after.low < before.high);
    let differences = &result.variants[1].differences;
    assert_near(differences["win"].estimate, after.rate - before.rate, 1e-12);
    assert_near(differences["loss"].estimate, before.rate - after.rate, 1e-12);
    assert!(differences["win"].real && differences["loss"].real && !differences["drift"].real);
    assert_eq!(
        differences["die"],
        Difference { estimate: 0.01, low: Some(0.01), high: Some(0.01), real: true }
    );
}

/// Hours of sleep under two drugs (Student, 1908).
#[test]
fn students_own_data_give_his_interval() {
    const HOURS: [[f64; 10]; 2] = [
        [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0],
        [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4],
    ];
    let toy = Toy::new(json!({ "drug": 0 }), &["hours"], |rules, id, measures| {
        measures[0] = Some(HOURS[number(rules, "drug") as usize][id.number as usize - 1]);
        Ok(0)
    });
    let hours = &compared(&toy.design(), &["drug=1"], 10, 1).variants[1].differences["hours"];
    assert_eq!((hours.estimate, hours.real), (1.58, true));
    assert_near(hours.low, 0.700_114, 1e-6);
    assert_near(hours.high, 2.459_886, 1e-6);
    let single = &compared(&toy.design(), &["drug=1"], 1, 1).variants[1].differences["hours"];
    assert_eq!(*single, Difference { estimate: 1.2, low: None, high: None, real: false });
}

#[test]
fn intervals_are_honest_for_a_measure_that_only_some_games_have() {
    let design = coin().design();
    for (bias, truth) in [("bias=0.6", 5.0), ("bias=0.4", -5.0)] {
        let holds = |seed: &i64| {
            let prize = &compared(&design, &[bias], 400, *seed).variants[1].differences["prize"];
            (prize.low..=prize.high).contains(&Some(truth))
        };
        let held = (0..400).filter(holds).count();
        assert!((367..=393).contains(&held), "{held} of 400");
    }
}

/// The mean of the values that are there, their count, and each one's distance from the mean.
fn centred(values: &[Option<f64>]) -> (f64, f64, Vec<f64>) {
    let count = values.iter().flatten().count() as f64;
    let mean = values.iter().flatten().sum::<f64>() / count;
    (mean, count, values.iter().map(|value| value.map_or(0.0, |value| value - mean)).collect())
}

#[test]
fn a_measure_that_only_some_games_have_gets_the_error_that_plain_arithmetic_gives() {
    const VALUES: [[f64; 8]; 2] = [
        [30.0, 12.5, 7.0, 19.0, 4.0, 11.0, 16.0, 2.0],
        [5.0, 21.0, 9.5, 28.0, 3.0, 17.0, 41.0, 60.0],
    ];
    // The games that have the measure on each side, and Student's t for the fewer of them.
    for (games, t) in [
        ([0..6, 2..7], 2.776_445_105),
        ([0..8, 2..6], 3.182_446_305),
        ([1..4, 0..8], 4.302_652_730),
        ([0..4, 4..8], 3.182_446_305),
    ] {
        let sides = [0, 1].map(|side| {
            Vec::from_iter((0..8).map(|at| games[side].contains(&at).then_some(VALUES[side][at])))
        });
        let [(before, m, a), (after, n, b)] = sides.each_ref().map(|side| centred(side));
        let dot = |x: &[f64], y: &[f64]| x.iter().zip(y).map(|(x, y)| x * y).sum::<f64>();
        let variance = dot(&a, &a) / (m * (m - 1.0)) + dot(&b, &b) / (n * (n - 1.0))
            - 2.0 * dot(&a, &b) / (m * n);

        let toy = Toy::new(json!({ "side": 0 }), &["x"], move |rules, id, measures| {
            measures[0] = sides[number(rules, "side") as usize][id.number as usize - 1];
            Ok(0)
        });
        let x = &compared(&toy.design(), &["side=1"], 8, 1).variants[1].differences["x"];
        assert_near(x.estimate, after - before, 1e-12);
        assert_near(x.low, after - before - t * variance.sqrt(), 1e-7);
        assert_near(x.high, after - before + t * variance.sqrt(), 1e-7);
    }
}

#[test]
fn among_many_differences_chance_is_seldom_called_real() {
    let toy = Toy::new(json!({ "salt": 0 }), &["a", "b", "c"], |rules, id, measures| {
        let mut stream = id.seed.game(id.number + 1000 * number(rules, "salt") as u64).stream();
        measures.fill_with(|| Some(f64::from(stream.die(6))));
        Ok(stream.below(2) as usize)
    });
    let (design, mut alarms, mut naive_alarms) = (toy.design(), 0, 0);
    for seed in 0..200 {
        let result = compared(&design, &["salt=1", "salt=2", "salt=3", "salt=4"], 100, seed);
        let all = || result.variants.iter().flat_map(|variant| variant.differences.values());
        alarms += u32::from(all().any(|d| d.real));
        naive_alarms += u32::from(all().any(|d| d.low > Some(0.0) || d.high < Some(0.0)));
    }
    assert!(alarms <= 16 && naive_alarms >= 70, "{alarms} and {naive_alarms} of 200");
}

#[test]
fn two_games_are_compared_by_the_names_that_they_share() {
    let mut other = Toy::new(json!({}), &["extra", "DIE"], |_, _, measures| {
        measures.copy_from_slice(&[Some(0.0), Some(10.0)]);
        Ok(1)
    });
    other.about.outcomes = vec!["draw".into(), "Win".into()];
    let result =
        compare(&[coin().design(), other.design()], &options(&[], 100, 1), &threads(2)).unwrap();
    let (before, differences) = (&result.variants[0].result, &result.variants[1].differences);
    assert_eq!(differences.keys().collect::<Vec<_>>(), ["win", "die"]);
    assert_eq!(differences["win"].estimate, before.outcomes["loss"].rate);
    assert_near(before.measures["die"].mean, 10.0 - differences["die"].estimate, 1e-12);
}

#[test]
fn a_failure_names_its_variant() {
    let toy = Toy::new(json!({ "last": 1000 }), &[], |rules, id, _| {
        if id.number as f64 > number(rules, "last") { Err(Error::failed("broken")) } else { Ok(0) }
    });
    let error = compare(&[toy.design()], &options(&["last=80", "LAST=40"], 100, 1), &threads(3))
        .unwrap_err();
    assert_eq!(error.to_string(), "game 41: with last=40: broken");
    assert_eq!(error.variant(), Some(("toy", &["last=40".to_owned()][..])));
}

#[test]
fn a_finished_comparison_is_whole_and_has_counted_the_games_of_every_side() {
    let (options, control) = (options(&["bonus=1", "bonus=2"], 100, 1), threads(1));
    assert!(!compare(&[coin().design()], &options, &control).unwrap().partial);
    assert_eq!((control.progress().done, control.progress().total), (300, 300));
}

#[test]
fn a_stopped_comparison_covers_the_same_first_games_on_every_side() {
    let control = threads(2);
    let stopper = control.clone();
    let toy = Toy::new(json!({ "x": 0 }), &[], move |_, id, _| {
        if id.number == 500 {
            stopper.stop();
        }
        Ok(id.stream().below(2) as usize)
    });
    let stopped = compare(&[toy.design()], &options(&["x=1"], 1 << 40, 1), &control).unwrap();
    let whole = compared(&toy.design(), &["x=1"], stopped.variants[0].result.games, 1);
    assert_eq!(stopped, Comparison { partial: true, ..whole });
}

#[test]
fn senseless_comparisons_are_refused() {
    let attempt =
        |tries: &[&str], games| compare(&[coin().design()], &options(tries, games, 1), &threads(1));
    assert_refused(attempt(&[], 10), "nothing to compare");
    assert_refused(attempt(&["bonus=1"], 0), "at least 1");
    assert_refused(attempt(&["bonsu=1"], 10), "did you mean `bonus`");
    assert_refused(attempt(&["bonus=-1"], 10), "with bonus=-1");
    assert_refused(attempt(&["bonus=1"; 1001], 10), "at most 1000");
    assert_refused("bonus=1,2".parse::<Try>(), "`2` is not a setting");
}
