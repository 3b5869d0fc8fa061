use std::thread;

use serde_json::{Value, json};

use crate::support::{Served, direct, lines};

fn endless() -> Value {
    json!({ "game": "rotla", "games": "1000M", "seed": 1 })
}

#[test]
fn work_stops_when_its_client_goes_away() {
    let served = Served::presets();
    let mut sweep = endless();
    sweep["vary"] = "dungeon.levels=2..5".into();
    let solve = json!({ "game": "two-dice-pig", "set": { "goal": 800 } });
    for (route, body) in [
        ("simulate", endless()),
        ("simulate?format=ndjson", endless()),
        ("sweep?format=ndjson", sweep),
        ("impact", endless()),
        ("solve", solve),
    ] {
        let connection = served.begin(route, &body);
        served.await_jobs(1);
        drop(connection);
        served.await_jobs(0);
    }
}

#[test]
fn what_a_stopped_job_had_is_not_given_to_the_next_client() {
    let served = Served::presets();
    let first = served.begin("simulate?format=ndjson", &endless());
    lines(&first).find(|line| line.get("figures").is_some());
    drop(first);
    served.await_jobs(0);
    let second = served.begin("simulate?format=ndjson", &endless());
    assert_eq!(lines(&second).next().unwrap().get("result"), None);
}

#[test]
fn while_heavy_jobs_fill_the_server_light_ones_are_answered_and_another_is_told_busy() {
    let served = Served::presets();
    let heavy = [(); 3].map(|()| served.begin("simulate", &endless()));
    served.await_jobs(3);
    assert_eq!(served.get("/").status, 200);
    for route in ["rules", "play", "watch"] {
        assert_eq!(served.post(route, json!({ "game": "piglet" })).status, 200, "{route}");
    }
    let small = json!({ "game": "pig", "games": 10 });
    let busy = served.post("simulate", &small);
    assert_eq!(busy.refuses(503, "busy")["kind"], "busy");
    assert_eq!(busy.headers["retry-after"], "1");
    drop(heavy);
    served.await_jobs(0);
    assert_eq!(served.post("simulate", &small).status, 200);
}

#[test]
fn twenty_requests_at_once_each_get_the_right_answer_or_busy() {
    let served = &Served::presets();
    let body = |seed| json!({ "game": "rotla", "games": 1000, "seed": seed });
    let answers: Vec<_> = thread::scope(|scope| {
        let ask = |seed| scope.spawn(move || served.post("simulate", body(seed)));
        let clients: Vec<_> = (0..20).map(ask).collect();
        while !clients.iter().all(|client| client.is_finished()) {
            assert!(served.jobs() <= 3);
        }
        clients.into_iter().map(|client| client.join().unwrap()).collect()
    });
    for (seed, answer) in (0..).zip(&answers) {
        match answer.status {
            200 => assert_eq!(answer.text, direct("simulate", &body(seed)).to_json()),
            _ => drop(answer.refuses(503, "busy")),
        }
    }
    assert!(answers.iter().filter(|answer| answer.status == 200).count() >= 3);
}
