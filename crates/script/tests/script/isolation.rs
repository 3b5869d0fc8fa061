//! Game K is the same whatever was played before it.

use astragal_core::Game;
use astragal_script::Limits;

use crate::{assert_says, build, failure, game, play, script, watch};

/// Plays `games` games in order, backwards, and some alone and watched, which starts from nothing.
#[track_caller]
fn assert_independent(game: &dyn Game, games: u64, what: &str) {
    let forwards = play(game, 1..=games).unwrap_or_else(|error| panic!("{what}: {error}"));
    let mut backwards = play(game, (1..=games).rev()).unwrap();
    backwards.reverse();
    assert!(forwards == backwards, "{what}");
    for number in (1..=games).step_by(games.div_ceil(8) as usize) {
        let watched = watch(game, number).pop().unwrap().event["measures"]["x"].as_f64();
        assert_eq!(watched, forwards[number as usize - 1].1[0], "{what}");
    }
}

#[test]
fn no_change_reaches_the_next_game() {
    // Each change is made in only some games, so that workers meet it at different times.
    for (top, change, value) in [
        ("", "n = (n or 0) + 1", "n or 0"),
        ("n = 0", "_G.n = _G.n + 1", "n"),
        ("n = 0", "rawset(_G, 'n', n + 1)", "n"),
        ("local n = 0", "n = n + 1", "n"),
        ("local t = { n = 0 }", "t.n = t.n + 1", "t.n"),
        ("local t = {}", "table.insert(t, 1)", "#t"),
        ("local t = {}", "t = { 1, table.unpack(t) }", "#t"),
        ("local t = table.freeze({ {} })", "table.insert(t[1], 1)", "#t[1]"),
        ("local t = { [{}] = 1 }", "table.insert(next(t), 1)", "#next(t)"),
        (
            "local t = setmetatable({}, { __index = {} })",
            "getmetatable(t).__index.n = 1",
            "t.n or 0",
        ),
        ("local t = {}", "setmetatable(t, { __index = { n = 1 } })", "t.n or 0"),
        ("local t = {}", "pcall(table.insert, t, 1)", "#t"),
        ("local t = {}", "xpcall(table.insert, print, t, 1)", "#t"),
        ("local t = {}", "coroutine.resume(coroutine.create(table.insert), t, 1)", "#t"),
        ("local t = {}", "if not table.isfrozen(t) then t[1] = 1 end", "#t"),
        ("do local n = 0; function up(by) n += by return n end end", "up(1)", "up(0)"),
        ("local digit = ('01'):gmatch('.')", "digit()", "tonumber(digit())"),
        ("local up = coroutine.wrap(function() coroutine.yield(0) return 1 end)", "up()", "up()"),
        ("", "rules.n = rules.n + 1", "rules.n - 1"),
        ("", "table.remove(rules.t)", "2 - #rules.t"),
        ("", "math = { pi = 4 }", "math.pi // 1 - 3"),
    ] {
        let body = format!(
            "local changes = game:chance(0.3); if changes then {change} end \
             assert(({value}) == (changes and 1 or 0)) return 'win', {{ x = game:roll('d100') }}"
        );
        assert_independent(&*game(top, &body), 40, change);
    }
}

#[test]
fn what_all_games_share_cannot_be_changed() {
    for change in [
        "game.score = 1",
        "game.roll = nil",
        "math.random = nil",
        "rawset(string, 'n', 1)",
        "setmetatable(table, {})",
        "getmetatable('').__index = {}",
        "getmetatable(_G).n = 1",
        "getmetatable(_G).__index.n = 1",
    ] {
        assert_says(&failure(change), "readonly table");
    }
}

#[test]
fn the_outside_world_is_absent() {
    let names = "os io require package dofile loadfile load loadstring debug getfenv setfenv \
        gcinfo collectgarbage newproxy buffer";
    let body = format!(
        "for name in ('{names}'):gmatch('%a+') do assert(not _G[name], name) end return 'win'"
    );
    play(&*game("", &body), [1]).unwrap();
}

#[test]
fn a_shuffled_top_level_deck_starts_in_order() {
    let game =
        game("local deck = { 1, 2, 3, 4, 5 }", "return 'win', { x = game:shuffle(deck)[1] }");
    assert_independent(&*game, 100, "deck");
}

#[test]
fn the_length_of_a_clone_with_holes_does_not_depend_on_earlier_games() {
    let body = "local copy = table.clone(t); copy[4], copy[5], copy[6] = 1, 1, 1; \
        return 'win', { x = #copy + #t }";
    assert_independent(
        &*game("local t = { 1, 2, nil, nil, nil, nil, nil, nil }", body),
        8,
        "holes",
    );
}

#[test]
fn randomseed_does_not_make_games_alike() {
    let body = "math.randomseed(7) return 'win', { x = math.random() }";
    let seeded = play(&*game("math.randomseed(7)", body), 1..=20).unwrap();
    assert_eq!(seeded, play(&*game("", "return 'win', { x = math.random() }"), 1..=20).unwrap());
}

#[test]
fn text_shows_no_addresses() {
    let top = "local first = tostring({})";
    let body = "local t = {}; print(t); \
        local text = first .. tostring(t) .. `{t}{print}` .. string.format('%s', {}); \
        assert(text == 'table: 1table: 2table: 2function: 3table: 4', text); \
        assert(`{setmetatable({}, { __tostring = function() return 'me' end })}` == 'me'); \
        return 'win', { x = 1 }";
    assert_independent(&*game(top, body), 5, "addresses");
}

/// Keys that come and go, and a weak table: a collection at another moment changes `x`.
fn collector_detector(size: &str) -> String {
    let body = format!(
        "local t, weak, x = {{}}, setmetatable({{}}, {{ __mode = 'v' }}), 0 \
         local size = {size} \
         for i = 1, 200 do \
           local key = 'k' .. math.random(30) \
           t[key] = not t[key] and i or nil \
           weak[i] = table.create(size) \
         end \
         for _, i in pairs(t) do x = (x * 31 + i) % 1000003 end \
         for i in pairs(weak) do x += i end \
         return 'win', {{ x = x }}"
    );
    script("", &body)
}

#[test]
fn the_collector_cannot_be_seen_in_small_games() {
    let game = build(&collector_detector("10"), Limits::default()).unwrap();
    assert_independent(&*game, 500, "small");
}

#[test]
fn large_games_are_collected_at_the_same_moments() {
    let limits = Limits { megabytes: 4, ..Limits::default() };
    let game = build(&collector_detector("game:pick({ 1, 1, 150, 250, 600, 3000 })"), limits);
    assert_independent(&*game.unwrap(), 60, "large");
}
