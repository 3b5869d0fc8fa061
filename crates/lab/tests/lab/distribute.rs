use astragal_core::{Error, Result, Seed};
use astragal_lab::{
    CompareOptions, Experiment, Part, SimulateOptions, SweepOptions, Task, compare, simulate, sweep,
};
use astragal_results::Document;
use serde_json::json;

use crate::toy::{Toy, assert_refused, bytes, coin, games, parsed, threads};

/// Runs `task` as a worker would, with JSON both ways.
fn remotely(worker: &Experiment, task: &Task) -> Part {
    let task = serde_json::from_str(&serde_json::to_string(task).unwrap()).unwrap();
    let part = worker.run(&task, &threads(1)).unwrap();
    serde_json::from_str(&serde_json::to_string(&part).unwrap()).unwrap()
}

/// The parts arrive last first, and each of them twice.
fn gathered(make: impl Fn() -> Result<Experiment>, count: u64) -> Result<Document> {
    let experiment = make()?;
    let (tasks, mut gather) = experiment.split(count, &threads(2))?;
    for task in tasks.iter().rev() {
        let part = remotely(&make()?, task);
        gather.add(part.clone())?;
        gather.add(part)?;
    }
    assert_eq!(gather.games(), experiment.games());
    gather.finish()
}

#[test]
fn parts_give_the_local_bytes_however_the_work_is_cut() {
    let (designs, control, seed) = ([coin().design()], threads(2), Some(Seed(1)));
    let design = &designs[0];
    let shard = SimulateOptions { shard: "2/3".parse().ok(), ..games(100) };
    let tries = CompareOptions { tries: parsed(&["bias=0.7", "bias=0.5"]), games: 30, seed };
    let grid = SweepOptions { vary: parsed(&["bonus=1..5"]), games: 30, seed };
    for count in [1, 3, 12, 1000] {
        let remote = gathered(|| Experiment::simulate(design, &shard), count).unwrap();
        assert_eq!(bytes(remote), bytes(simulate(design, &shard, &control).unwrap()));
        let remote = gathered(|| Experiment::compare(&designs, &tries), count).unwrap();
        assert_eq!(bytes(remote), bytes(compare(&designs, &tries, &control).unwrap()));
        let remote = gathered(|| Experiment::sweep(design, &grid), count).unwrap();
        assert_eq!(bytes(remote), bytes(sweep(design, &grid, &control).unwrap()));
    }
}

#[test]
fn workers_use_the_seed_that_was_drawn_for_the_tasks() {
    let (design, unseeded) = (coin().design(), SimulateOptions { seed: None, ..games(50) });
    let Ok(Document::Simulation(remote)) = gathered(|| Experiment::simulate(&design, &unseeded), 4)
    else {
        panic!()
    };
    let seeded = SimulateOptions { seed: Some(remote.seed), ..unseeded };
    assert_eq!(*remote, simulate(&design, &seeded, &threads(1)).unwrap());
}

#[test]
fn the_lowest_failure_is_reported_as_soon_as_it_is_certain() {
    let toy =
        Toy::new(
            json!({}),
            &[],
            |_, id, _| if id.number > 12 { Err(Error::failed("broken")) } else { Ok(0) },
        );
    let experiment = Experiment::simulate(&toy.design(), &games(40)).unwrap();
    let (tasks, mut gather) = experiment.split(4, &threads(1)).unwrap();
    assert_eq!(gather.add(remotely(&experiment, &tasks[3])), Ok(()));
    assert_eq!(gather.add(remotely(&experiment, &tasks[1])), Ok(()));
    assert_eq!(gather.add(remotely(&experiment, &tasks[0])).unwrap_err().game(), Some(13));
}

#[test]
fn work_that_does_not_belong_is_refused() {
    let of = |design, options| Experiment::simulate(&design, &options).unwrap();
    let (experiment, control) = (of(coin().scripted("a"), games(10)), threads(1));
    let (tasks, mut gather) = experiment.split(2, &control).unwrap();
    let other_rules = of(coin().design().set("bonus", 1).unwrap(), games(10));
    assert_refused(other_rules.run(&tasks[0], &control), "another experiment");

    let mut future = json!(tasks[0]);
    future["version"] = json!("9.0.0");
    assert_refused(
        experiment.run(&serde_json::from_value(future).unwrap(), &control),
        "the task is for 9.0.0",
    );

    let other_seed = of(coin().scripted("a"), SimulateOptions { seed: Some(Seed(2)), ..games(10) });
    let (strangers, unfed) = other_seed.split(2, &control).unwrap();
    assert_refused(gather.add(remotely(&other_seed, &strangers[0])), "another experiment");
    assert_eq!(unfed.finish(), Err(Error::failed("2 of the parts never arrived")));

    gather.add(remotely(&experiment, &tasks[0])).unwrap();
    let edited = remotely(&of(coin().scripted("b"), games(10)), &tasks[1]);
    assert_refused(gather.add(edited), "another script");
}

#[test]
fn what_cannot_be_done_is_refused_before_any_task_is_made() {
    let (design, control) = (coin().design(), threads(1));
    let precise = SimulateOptions { precision: Some(0.01), ..games(10) };
    assert_refused(Experiment::simulate(&design, &precise), "precision");
    let grid = SweepOptions { vary: parsed(&["bonus=1,-1"]), ..Default::default() };
    assert_refused(Experiment::sweep(&design, &grid).unwrap().split(2, &control), "with bonus=-1");
}
