use astragal_core::{Error, Result, Seed};
use astragal_lab::{SweepOptions, sweep, sweep_resumable};
use astragal_results::Sweep;
use astragal_rules::Design;
use serde_json::json;

use crate::toy::{Toy, assert_refused, bytes, coin, number, parsed, run, threads};

const VARY: [&str; 2] = ["Bias=20%,0.7", "bonus=0..2"];

fn options(vary: &[&str], games: u64) -> SweepOptions {
    SweepOptions { vary: parsed(vary), games, seed: Some(Seed(1)) }
}

fn resume(design: &Design, options: &SweepOptions, saved: &Sweep) -> Result<Sweep> {
    let saved = serde_json::from_str(&bytes(saved.clone())).unwrap();
    sweep_resumable(design, options, Some(saved), &threads(2), |_| Ok(()))
}

/// The first checkpoint of a sweep of [`VARY`].
fn killed(design: &Design) -> Sweep {
    let mut saved = None;
    let ended = sweep_resumable(design, &options(&VARY, 300), None, &threads(2), |so_far| {
        saved = Some(so_far.clone());
        Err(Error::failed("killed"))
    });
    assert_eq!(ended, Err(Error::failed("killed")));
    saved.unwrap()
}

#[test]
fn each_point_is_a_simulation_and_the_last_key_changes_fastest() {
    let design = coin().design();
    let result = sweep(&design, &options(&VARY, 2000), &threads(7)).unwrap();
    assert_eq!(json!(result.vary), json!({ "bias": [0.2, 0.7], "bonus": [0, 1, 2] }));
    assert_eq!((result.points.len(), result.partial), (6, false));
    let grid = [0.2, 0.7].into_iter().flat_map(|bias| (0..3).map(move |bonus| (bias, bonus)));
    for (point, (bias, bonus)) in result.points.iter().zip(grid) {
        assert_eq!(json!(point.settings), json!({ "bias": bias, "bonus": bonus }));
        let there = design.clone().set("bias", bias).unwrap().set("bonus", bonus).unwrap();
        assert_eq!(point.result, run(&there, 2000));
    }
}

#[test]
fn many_small_points_give_the_same_bytes_on_any_threads() {
    let on =
        |count| sweep(&coin().design(), &options(&["bonus=1..400"], 3), &threads(count)).unwrap();
    assert_eq!(bytes(on(1)), bytes(on(7)));
}

#[test]
fn every_point_is_checked_before_any_is_played() {
    let toy = Toy::new(json!({ "x": 0 }), &[], |_, _, _| Err(Error::failed("it was played")));
    let result = sweep(&toy.design(), &options(&["x=0..99,-1,0..99,-2"], 10), &threads(4));
    assert_refused(result, "with x=-1");
}

#[test]
fn the_points_may_mend_illegal_starting_rules() {
    let design = coin().design().set("bonus", -1).unwrap();
    assert_eq!(sweep(&design, &options(&VARY, 1), &threads(1)).unwrap().points.len(), 6);
}

#[test]
fn the_first_point_that_fails_is_reported() {
    let toy = Toy::new(json!({ "last": 0 }), &[], |rules, id, _| {
        if id.number as f64 > number(rules, "last") { Err(Error::failed("broken")) } else { Ok(0) }
    });
    let error =
        sweep(&toy.design(), &options(&["last=9999,8000,0"], 9000), &threads(7)).unwrap_err();
    assert_eq!(error.to_string(), "game 8001: with last=8000: broken");
}

#[test]
fn absurd_sweeps_are_refused() {
    let attempt =
        |vary: &[&str], games| sweep(&coin().design(), &options(vary, games), &threads(1));
    assert_refused(attempt(&[], 1), "nothing to vary");
    assert_refused(attempt(&["bonus=1", "BONUS=2"], 1), "varied twice");
    assert_refused(attempt(&["bonus=1..1000", "unused=1..1000"], 1), "1,000 × 1,000 points");
    assert_refused(attempt(&["bonus=1..300", "unused=1..300"], 1000), "past the limit of 4 GB");
    assert_refused(attempt(&["bonus=1..300"], 10_u64.pow(13)), "1e15 games");
}

#[test]
fn a_killed_sweep_resumes_to_the_bytes_of_an_unbroken_one() {
    let (design, options) = (coin().scripted("a"), options(&VARY, 300));
    let (saved, whole) = (killed(&design), sweep(&design, &options, &threads(1)).unwrap());
    assert_eq!((saved.partial, saved.points.len()), (true, 1));
    assert_eq!(bytes(resume(&design, &options, &saved).unwrap()), bytes(whole.clone()));
    assert_eq!(resume(&design, &SweepOptions { seed: None, ..options }, &whole).unwrap(), whole);
}

#[test]
fn a_stopped_sweep_keeps_its_finished_points_and_they_are_not_played_again() {
    let (design, options, control) = (coin().design(), options(&["bonus=1..200"], 200), threads(2));
    let stopped = sweep_resumable(&design, &options, None, &control, |_| {
        control.stop();
        Ok(())
    });
    let (stopped, control) = (stopped.unwrap(), threads(2));
    let left = 200 - stopped.points.len() as u64;
    assert!(stopped.partial && (1..200).contains(&left));
    let resumed = sweep_resumable(&design, &options, Some(stopped), &control, |_| Ok(()));
    assert_eq!(control.progress().done, left * 200);
    assert_eq!(resumed, sweep(&design, &options, &control));
}

#[test]
fn another_experiment_is_not_resumed() {
    let (design, same) = (coin().scripted("a"), options(&VARY, 300));
    let saved = killed(&design);
    assert_refused(resume(&design, &options(&VARY, 301), &saved), "300 games");
    assert_refused(
        resume(&design, &options(&[VARY[1], VARY[0]], 300), &saved),
        "other keys or values",
    );
    let other_seed = SweepOptions { seed: Some(Seed(2)), ..same.clone() };
    assert_refused(resume(&design, &other_seed, &saved), "the seed 1");
    assert_refused(
        resume(&design.clone().set("unused", 4).unwrap(), &same, &saved),
        "`unused` is 3, not 4",
    );
    assert_refused(resume(&coin().scripted("b"), &same, &saved), "has changed");

    let mut edited = saved.clone();
    edited.points[0].result.outcomes[0].count += 1;
    assert_refused(resume(&design, &same, &edited), "do not add up");
    edited.points = vec![saved.points[0].clone(); 2];
    assert_refused(resume(&design, &same, &edited), "point 2 of the saved sweep");
}
