//! Pig strategies in Lua.

use astragal::Control;

use crate::{EXAMPLES, load_among, simulate, with_settings};

#[test]
fn hold_20_in_lua_duels_exactly_as_the_built_in_one() {
    let chances = |strategy: &str| -> Vec<f64> {
        let pig = astragal::load("pig").unwrap();
        let duel = astragal::duel(&pig, &[strategy, "hold:12", "optimal"], &Control::default());
        duel.unwrap().pairs.iter().map(|pair| pair.first_wins).collect()
    };
    assert_eq!(chances(&format!("{EXAMPLES}/pig-strategies/hold-20.lua")), chances("hold:20"));
}

#[test]
fn hold_20_in_lua_plays_the_same_games_as_the_built_in_one() {
    let play = |strategy: &str| {
        let pig = with_settings(astragal::load("pig").unwrap(), &[&format!("first={strategy}")]);
        let result = simulate(&pig, 5000);
        (result.outcomes, result.measures)
    };
    assert_eq!(play(&format!("{EXAMPLES}/pig-strategies/hold-20.lua")), play("hold:20"));
}

#[test]
fn the_example_folder_is_ranked() {
    let (pig, folder) = (astragal::load("pig").unwrap(), format!("{EXAMPLES}/pig-strategies"));
    let duel = astragal::duel(&pig, &[folder], &Control::default()).unwrap();
    assert_eq!((duel.ranking.len(), duel.rejected.len()), (4, 0));
    assert!(duel.ranking[3].strategy.ends_with("timid.lua"));
}

#[test]
fn broken_files_do_not_sink_the_rest() {
    let files = [
        ("bold.lua", "return function(me, them, turn) return turn < 25 end"),
        ("counting.lua", "n = 0 return function(me, them, turn) n += 1 return turn < 9 + n end"),
        ("endless.lua", "return function() while true do end end"),
        ("late.lua", "return function(me, them, turn) return me ~= 17 and turn < 9 or nil end"),
        ("random.lua", "return function() return math.random() < 0.8 end"),
        ("typo.lua", "return function("),
    ];
    let pig = with_settings(load_among("pig", &files), &["goal=30"]);
    let duel = astragal::duel(&pig, &files.map(|(path, _)| path), &Control::default()).unwrap();
    assert_eq!((duel.ranking.len(), duel.rejected.len()), (2, 4));
    for rejected in duel.rejected {
        assert!(rejected.error.contains(&format!("{}:1", rejected.strategy)), "{}", rejected.error);
    }
}
