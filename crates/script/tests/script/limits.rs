use astragal_core::{Control, ErrorKind, Seed};
use astragal_script::Limits;

use crate::{assert_says, build, game, line, play, script};

const SMALL: Limits = Limits { steps: 200_000, megabytes: 8, depth: 500 };

/// Checks that `code` is stopped: alone, inside whatever catches errors, and at the top level.
#[track_caller]
fn assert_stopped(code: &str, limit: &str, flag: &str) {
    for wrapper in [
        "F()",
        "pcall(F)",
        "while true do pcall(F) end",
        "xpcall(F, F)",
        "xpcall(error, F)",
        "coroutine.resume(coroutine.create(F))",
        "table.sort({ 1, 2, 3 }, F)",
    ] {
        let code = format!("local function F() {code} end {wrapper}");
        let in_play = build(&script("", &format!("{code} return 'win'")), SMALL).unwrap();
        let in_play = play(&*in_play, [1]).expect_err(&code);
        let at_load = build(&script(&code, "return 'win'"), SMALL).err().expect(&code);
        assert_eq!((in_play.kind(), line(&in_play)), (ErrorKind::Failed, Some(3)), "{code}");
        assert_eq!((at_load.kind(), line(&at_load)), (ErrorKind::Input, Some(1)), "{code}");
        for error in [in_play, at_load] {
            assert_says(&error, limit);
            assert_says(&error, flag);
        }
    }
}

#[test]
fn endless_loops_are_stopped() {
    assert_stopped("while true do end", "200,000 steps", "--script-steps");
    assert_stopped("for _ in math.abs, 1 do end", "200,000 steps", "--script-steps");
}

#[test]
fn slow_library_calls_are_stopped() {
    for code in [
        "string.find(('a'):rep(60), ('a*'):rep(20) .. 'b')",
        "string.find(('a'):rep(2e5), ('a'):rep(1e5) .. 'b', 1, true)",
        "string.split(('a'):rep(2e5), ('a'):rep(1e5) .. 'b')",
        "table.move({}, 1, 2^30, 2)",
        "table.sort(table.create(1e4, ('a'):rep(1e5)))",
    ] {
        assert_stopped(code, "200,000 steps", "--script-steps");
    }
}

#[test]
fn runaway_memory_is_stopped() {
    for code in [
        "local t = {} while true do t[#t + 1] = table.create(100) end",
        "local s = 'x' while true do s = s .. s end",
        "string.rep('x', 1e9)",
    ] {
        assert_stopped(code, "8 MB of memory", "--script-memory");
    }
}

#[test]
fn deep_recursion_is_stopped() {
    assert_stopped("F() F()", "500 nested calls", "--script-depth");
}

#[test]
fn the_highest_depth_is_reached_before_that_of_luau() {
    let text = script("local function f() return 1 + f() end", "pcall(f) return 'win'");
    let game = build(&text, Limits { depth: u32::MAX, ..Limits::default() }).unwrap();
    assert_says(&play(&*game, [1]).unwrap_err(), "19,000 nested calls");
}

#[test]
fn few_but_slow_steps_are_stopped_by_time() {
    let body = "local t = table.create(3e5, 1) while true do table.find(t, 2) end";
    let game = build(&script("", body), Limits { steps: 10_000_000, ..SMALL }).unwrap();
    assert_says(&play(&*game, [1]).unwrap_err(), "1 s of processor time");
}

#[test]
fn dice_count_as_steps() {
    let text = script("", "for _ = 1, 30 do game:roll('10000d6') end return 'win'");
    assert_says(&play(&*build(&text, SMALL).unwrap(), [1]).unwrap_err(), "200,000 steps");
}

#[test]
fn a_raised_limit_lets_the_game_finish() {
    for (body, raised) in [
        ("for _ = 1, 3e5 do end", Limits { steps: 400_000, ..SMALL }),
        ("local t = table.create(1e6)", Limits { megabytes: 32, ..SMALL }),
        (
            "local function f(n) return n > 0 and f(n - 1) end f(900)",
            Limits { depth: 999, ..SMALL },
        ),
    ] {
        let text = script("", &format!("{body} return 'win'"));
        play(&*build(&text, SMALL).unwrap(), [1]).expect_err(body);
        play(&*build(&text, raised).unwrap(), 1..=3).expect(body);
    }
}

#[test]
fn garbage_and_earlier_games_do_not_count() {
    let text =
        script("", "for _ = 1, game:pick({ 1, 9, 2e3 }) do table.create(1000) end return 'win'");
    play(&*build(&text, SMALL).unwrap(), 1..=100).unwrap();
}

#[test]
fn a_stop_ends_a_game_that_is_under_way() {
    let game = game("", "while true do pcall(function() while true do end end) end");
    let control = Control::default();
    let mut worker = game.worker(&control).unwrap();
    control.stop();
    let error = worker.play(Seed(1).game(1), &mut [None]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
}
