//! The examples against exact values. Those for Risk and Yahtzee come from enumerating every throw.

use astragal::Control;

use crate::{EXAMPLES, assert_rate, example, load_among, options, simulate, with_settings};

#[test]
fn craps() {
    let result = simulate(&example("craps.lua", &[]), 500_000);
    assert_rate(&result, "win", 244.0 / 495.0);
    assert!((result.measures["throws"].mean.unwrap() - 557.0 / 165.0).abs() < 0.02);
}

#[test]
fn yahtzee() {
    assert_rate(&simulate(&example("yahtzee.lua", &[]), 100_000), "yahtzee", 0.046_028_642_525_699);
}

#[test]
fn risk() {
    for (armies, exact) in [
        (["attackers=3", "defenders=2"], 0.655_953_999_803_130),
        (["attackers=5", "defenders=5"], 0.506_202_828_999_556),
        (["attackers=10", "defenders=10"], 0.567_592_872_135_130),
    ] {
        let result = simulate(&example("risk.lua", &armies), 30_000);
        assert_rate(&result, "conquered", exact);
        assert_eq!(result.measures["attackers_left"].count, result.outcomes["conquered"].count);
    }
}

#[test]
fn pig_in_lua_agrees_with_the_solver() {
    for goal in ["goal=20", "goal=50"] {
        let pig = with_settings(astragal::load("pig").unwrap(), &[goal]);
        let duel = astragal::duel(&pig, &["hold:20", "hold:12"], &Control::default()).unwrap();
        let pair =
            duel.pairs.iter().find(|pair| pair.first == "hold:20" && pair.second == "hold:12");
        let result = simulate(&example("pig.lua", &[goal]), 50_000);
        assert_rate(&result, "first_wins", pair.unwrap().first_wins);
    }
}

#[test]
fn advantage_in_the_skirmish_is_the_better_of_two_dice() {
    // One blow, which kills if the die shows 10 or more, and which the goblin cannot prevent.
    let blow = ["round_limit=1", "goblins.count=1", "goblins.hit_points=1", "hero.hit_points=99"];
    for (advantage, exact) in [("hero.advantage=false", 0.55), ("hero.advantage=true", 0.7975)] {
        let design = with_settings(example("skirmish.lua", &blow), &[advantage]);
        assert_rate(&simulate(&design, 10_000), "victory", exact);
    }
}

#[test]
fn deep_mine_seats_two_to_six() {
    for players in 1..=7 {
        let design = example("deep-mine.lua", &[&format!("players={players}")]);
        match astragal::simulate(&design, &options(500), &Control::default()) {
            Ok(result) => {
                assert_eq!(result.outcomes.values().filter(|seat| seat.count > 0).count(), players);
                assert!(result.measures["first_player_lead"].min.unwrap() < 0.0);
            }
            Err(error) => assert!(matches!(players, 1 | 7), "{error}"),
        }
    }
}

#[test]
fn a_rule_file_can_have_a_script_as_its_base() {
    let risk = std::fs::read_to_string(format!("{EXAMPLES}/risk.lua")).unwrap();
    let files = [("a/risk.lua", &*risk), ("a/raid.toml", "base = 'risk.lua'\nattackers = 3")];
    let from_file = simulate(&load_among("a/raid.toml", &files), 500);
    assert_eq!(from_file, simulate(&example("risk.lua", &["attackers=3"]), 500));
}
