use astragal_core::{Result, Seed};
use astragal_lab::{ShardId, SimulateOptions, merge, simulate};
use astragal_results::Simulation;
use astragal_rules::Design;
use serde_json::{Value, json};

use crate::toy::{Toy, assert_refused, bytes, coin, games, run, threads};

fn shard_with(design: &Design, id: &str, options: SimulateOptions) -> Result<Simulation> {
    let options = SimulateOptions { shard: Some(id.parse()?), ..options };
    let saved = bytes(simulate(design, &options, &threads(2))?);
    Ok(serde_json::from_str(&saved).unwrap())
}

fn shard(id: &str) -> Simulation {
    shard_with(&coin().design(), id, games(20)).unwrap()
}

fn join(shards: impl IntoIterator<Item = Simulation>) -> Result<Simulation> {
    merge(('a'..).zip(shards))
}

#[test]
fn shards_in_any_order_give_the_bytes_of_one_run() {
    let design = coin().design();
    for (total, order) in [(10_007, vec![3, 1, 4, 2]), (5, vec![5, 4, 3, 2, 1]), (9, vec![1])] {
        let shard = |index| shard_with(&design, &format!("{index}/{}", order.len()), games(total));
        let shards = order.iter().map(|index| shard(index).unwrap());
        assert_eq!(bytes(join(shards).unwrap()), bytes(run(&design, total)));
    }
}

#[test]
fn a_note_and_huge_values_survive_merging() {
    let toy = Toy::new(json!({}), &["x"], |_, id, measures| {
        measures[0] = Some(-1e12 / (id.number as f64).powi(3));
        Ok(usize::from(id.number == 90))
    });
    let shards = ["1/2", "2/2"].map(|id| shard_with(&toy.design(), id, games(100)).unwrap());
    assert_eq!(bytes(join(shards).unwrap()), bytes(run(&toy.design(), 100)));
}

#[test]
fn shards_that_overlap_or_are_missing_are_refused() {
    assert_refused(join(["1/2", "2/2", "1/2"].map(shard)), "cannot merge c: it overlaps a");
    assert_refused(join(["3/3", "1/3"].map(shard)), "shard 2/3 is missing");
    assert_refused(join([shard("2/20")]), "19 shards are missing: 1/20, 3/20,");
    assert_refused(join(["1/2", "2/3"].map(shard)), "20 games in 3 shards, and a of 20 games in 2");
    assert_refused(join([]), "nothing to merge");
    assert_refused(join([run(&coin().design(), 20)]), "not a shard");
    assert_refused(join([Simulation { partial: true, ..shard("1/1") }]), "play shard 1/1 again");
}

#[test]
fn shards_of_other_runs_are_refused() {
    let with = |second: Simulation| join([shard("1/2"), second]);
    let of = |design: Design, options| shard_with(&design, "2/2", options).unwrap();
    let other_seed = SimulateOptions { seed: Some(Seed(-2)), ..games(20) };
    assert_refused(with(of(coin().design(), other_seed)), "another seed than a: -2, not 1");
    assert_refused(with(of(coin().design(), games(21))), "21 games");
    assert_refused(
        with(of(coin().design().set("bonus", 2).unwrap(), games(20))),
        "`bonus` is 2, not 0",
    );
    assert_refused(with(of(coin().scripted("edited"), games(20))), "script or strategy file");
    assert_refused(with(Simulation { game: "pig".into(), ..shard("2/2") }), "another game");
    assert_refused(with(Simulation { stream: 99, ..shard("2/2") }), "give other games");
    let rules = json!({ "bonus": 0, "bias": 0.5, "unused": 3 });
    assert_refused(with(Simulation { rules, ..shard("2/2") }), "other rules");
    let mut fewer = shard("2/2");
    fewer.measures.pop();
    assert_refused(with(fewer), "other outcomes or measures");
}

/// The JSON pointer of every number and every sum in `value`.
fn figures(value: &Value, at: String) -> Vec<String> {
    match value {
        Value::Object(map) => {
            map.iter().flat_map(|(k, v)| figures(v, format!("{at}/{k}"))).collect()
        }
        Value::Array(list) => {
            (0..).zip(list).flat_map(|(k, v)| figures(v, format!("{at}/{k}"))).collect()
        }
        _ if value.is_number() || at.contains("/sum") => vec![at],
        _ => Vec::new(),
    }
}

#[test]
fn any_figure_that_was_made_absurd_is_refused() {
    let (first, second) = (shard("1/2"), serde_json::to_value(shard("2/2")).unwrap());
    let digits = [i128::MIN.to_string(), "9".repeat(76), "many".into()].map(Value::from);
    let absurd: Vec<Value> =
        [json!(u64::MAX), json!(-1e300), json!(77_777)].into_iter().chain(digits).collect();
    let mut tried = 0;
    for pointer in figures(&second, String::new()).iter().filter(|at| *at != "/format") {
        for value in &absurd {
            let mut edited = second.clone();
            *edited.pointer_mut(pointer).unwrap() = value.clone();
            let Ok(edited) = serde_json::from_value(edited) else { continue };
            assert!(join([edited, first.clone()]).is_err(), "{pointer} = {value}");
            tried += 1;
        }
    }
    assert!(tried > 300);
}

#[test]
fn senseless_shards_are_refused() {
    for text in ["0/4", "5/4", "1/0"] {
        assert_refused(text.parse::<ShardId>(), "there is no shard");
    }
    assert_refused("3".parse::<ShardId>(), "write I/N");
    let attempt = |options| shard_with(&coin().design(), "1/4", options);
    assert_refused(attempt(games(3)), "too few");
    assert_refused(attempt(SimulateOptions { seed: None, ..games(8) }), "needs a seed");
    assert_refused(attempt(SimulateOptions { precision: Some(0.1), ..games(8) }), "precision");
}
