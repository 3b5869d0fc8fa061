use astragal_core::{Error, Result, Seed};
use astragal_lab::{ImpactOptions, impact};
use astragal_results::Impact;
use serde_json::{Value, json};

use crate::toy::{Toy, assert_near, assert_refused, bytes, coin, number, parsed, run, threads};

fn options(metric: &str, steps: &[&str]) -> ImpactOptions {
    ImpactOptions {
        metric: Some(metric.into()),
        steps: parsed(steps),
        games: 2000,
        seed: Some(Seed(1)),
    }
}

fn ranked(toy: &Toy, metric: &str, steps: &[&str]) -> Result<Impact> {
    impact(&toy.design(), &options(metric, steps), &threads(2))
}

fn moves(result: &Impact) -> Vec<String> {
    result
        .effects
        .iter()
        .map(|effect| format!("{} {} {}", effect.key, effect.from, effect.to))
        .collect()
}

#[test]
fn the_rule_that_matters_comes_first_and_illegal_steps_are_skipped() {
    let result = ranked(&coin(), "DIE", &[]).unwrap();
    assert_eq!(
        moves(&result),
        ["bonus 0 1", "bias 0.5 0.45", "bias 0.5 0.55", "unused 3 2", "unused 3 4"]
    );
    let effects: Vec<_> =
        result.effects.iter().map(|effect| (effect.estimate, effect.real)).collect();
    assert_eq!(effects[..2], [(1.0, true), (0.0, false)]);
    assert_eq!((result.metric.as_str(), &result.label, result.games), ("die", &None, 2000));
    assert_eq!(result.baseline, run(&coin().design(), 2000).measures["die"].mean);
}

#[test]
fn an_effect_is_the_difference_of_two_simulations() {
    let options = ImpactOptions { metric: None, ..options("", &["bias=0.2"]) };
    let result = impact(&coin().design(), &options, &threads(7)).unwrap();
    assert_eq!(
        (result.label.as_deref(), json!(result.steps)),
        (Some("a win"), json!({ "bias": 0.2 }))
    );
    for effect in &result.effects[..2] {
        assert!([json!(0.3), json!(0.7)].contains(&effect.to));
        let there = run(&coin().design().set("bias", effect.to.clone()).unwrap(), 2000);
        assert_near(result.baseline, there.outcomes["win"].rate - effect.estimate, 1e-12);
        assert!(effect.low < Some(effect.estimate) && Some(effect.estimate) < effect.high);
    }
    assert_eq!(bytes(result), bytes(impact(&coin().design(), &options, &threads(1)).unwrap()));
}

#[test]
fn a_metric_that_never_varies_ranks_nothing() {
    let toy = Toy::new(json!({ "x": 5 }), &["fixed", "copy", "absent"], |rules, _, measures| {
        measures[..2].copy_from_slice(&[Some(1.0), Some(number(rules, "x"))]);
        Ok(0)
    });
    for metric in ["win", "loss", "fixed", "absent"] {
        let result = ranked(&toy, metric, &[]).unwrap();
        assert!(!result.varies && result.effects.is_empty(), "{metric}");
    }
    assert_eq!(moves(&ranked(&toy, "copy", &[]).unwrap()), ["x 5 4", "x 5 6"]);
}

#[test]
fn every_one_of_many_rules_is_moved_and_a_star_steps_them_all() {
    let kinds: serde_json::Map<_, _> =
        (0..100).map(|n| (format!("k{n}"), json!({ "count": 10 }))).collect();
    let toy = Toy::new(json!({ "kinds": Value::from(kinds) }), &["last"], |rules, _, measures| {
        measures[0] = rules["kinds"]["k99"]["count"].as_f64();
        Ok(0)
    });
    let options = ImpactOptions { games: 10, ..options("last", &["Kinds.*.count=3"]) };
    let result = impact(&toy.design(), &options, &threads(2)).unwrap();
    assert_eq!((result.effects.len(), result.partial), (200, false));
    assert_eq!(moves(&result)[..2], ["kinds.k99.count 10 7", "kinds.k99.count 10 13"]);
}

#[test]
fn a_step_that_the_game_refuses_at_once_is_listed_and_a_later_failure_is_an_error() {
    let toy = |fails_at| {
        Toy::new(json!({ "players": 6 }), &[], move |rules, id, _| {
            let fails = number(rules, "players") > 6.0 && id.number == fails_at;
            if fails { Err(Error::failed("too many")) } else { Ok(id.number as usize % 2) }
        })
    };
    let result = ranked(&toy(1), "win", &[]).unwrap();
    assert_eq!(moves(&result), ["players 6 5"]);
    assert_eq!(json!(result.skipped), json!({ "players=7": "with players=7: too many" }));
    assert_eq!(ranked(&toy(2), "win", &[]).unwrap_err().game(), Some(2));
}

#[test]
fn a_stopped_run_ranks_by_its_first_games() {
    let control = threads(2);
    let stopper = control.clone();
    let toy = Toy::new(json!({ "x": 5 }), &[], move |rules, id, _| {
        if id.number == 500 {
            stopper.stop();
        }
        Ok(usize::from(id.number % number(rules, "x") as u64 == 0))
    });
    let of = |games| ImpactOptions { games, ..options("win", &[]) };
    let stopped = impact(&toy.design(), &of(1 << 40), &control).unwrap();
    let whole = impact(&toy.design(), &of(stopped.games), &threads(1)).unwrap();
    assert_eq!(stopped, Impact { partial: true, ..whole });
}

#[test]
fn senseless_metrics_and_steps_are_refused() {
    assert_refused(ranked(&coin(), "drfit", &[]), "did you mean `drift`");
    assert_refused(ranked(&coin(), "die.p90", &[]), "percentile");
    assert_refused(ranked(&coin(), "win", &["bais=0.1"]), "did you mean `bias`");
    assert_refused(ranked(&coin(), "win", &["bias=0"]), "above zero");
    assert_refused(ranked(&coin(), "win", &["bias=some"]), "above zero");
    assert_refused(
        ranked(&Toy::new(json!({ "a": "b" }), &[], |_, _, _| Ok(0)), "win", &[]),
        "nothing to move",
    );
}
