use astragal_core::{Control, Error, Seed};
use serde_json::json;

use crate::{game, play, watch};

fn text(body: &str) -> String {
    watch(&*game("", body), 1).into_iter().map(|step| step.text).collect()
}

#[test]
fn a_watcher_sees_words_throws_and_the_end() {
    let body = "game:say('after', 3, true, nil, { 1, { a = 0.5 } }) game:roll('3d1kh2+1') \
        print(game:roll('d1')) return 'loss', { x = -1.5 }";
    let expected = "after 3 true nil {1, {a = 0.5}}\n  3d1kh2+1: 3  [1 1 (1)]\n  d1: 1\n1\n\
        Game over: loss\n  x: -1.5\n";
    assert_eq!(text(body), expected);
    let steps = watch(&*game("", body), 1);
    let throw = json!({ "event": "throw", "dice": "3d1kh2+1", "faces": [1, 1], "dropped": [1], "total": 3 });
    assert_eq!(steps[1].event, throw);
}

#[test]
fn what_is_said_stays_short_and_cannot_steer_a_terminal() {
    assert!(text(r"print('\27[2J') return 'win'").starts_with("\\u{1b}[2J\n"));
    assert!(text("local t = {} t[1] = t print(t) return 'win'").starts_with("{{{{…}}}}\n"));
    assert!(text("print(table.create(1e5, ('x'):rep(1e5))) return 'win'").len() < 11_000);
}

#[test]
fn watching_does_not_change_the_game() {
    let top = "local sly = setmetatable({}, { __tostring = function() return math.random() end })";
    let game = game(top, "game:say(sly) return 'win', { x = math.random() }");
    let watched = watch(&*game, 1).pop().unwrap().event["measures"]["x"].as_f64();
    assert_eq!(watched, play(&*game, [1]).unwrap()[0].1[0]);
}

#[test]
fn an_error_from_the_watcher_ends_the_game_unchanged() {
    let game = game("", "while true do pcall(print, 'again') end");
    let mut calls = 0;
    let result = game.watch(Seed(1).game(1), &Control::default(), &mut |_| {
        calls += 1;
        Err(Error::failed("the pipe is closed"))
    });
    assert_eq!((result, calls), (Err(Error::failed("the pipe is closed")), 1));
}
