use super::*;

#[test]
fn every_kind_of_result_is_shown_again_and_repeated_by_its_own_command() {
    let desk = Desk::new();
    for line in [
        "solve piglet --at 1,2,3 --against hold:2",
        "duel pig hold:10..12 keep-pace",
        "compare pig big-pig --try goal=30,second=hold:9 --games 500",
        "sweep pig --vary goal=10..30:10 --vary first=hold:5,keep-pace --games 200",
        "impact pig --metric turns --step goal=10 --games 300",
        "tune pig --vary goal=5..40 --target turns=4 --tolerance 0.2",
    ] {
        let text = desk.run(&format!("{line} --out saved.json --out saved.csv"));
        assert_eq!(desk.run("show saved.json --format json"), desk.read("saved.json"));
        assert_eq!(desk.run("show saved.json --format csv"), desk.read("saved.csv"));
        let again = command_in(&text, line.split(' ').next().unwrap());
        assert_eq!(desk.run(&format!("{again} --format json")), desk.read("saved.json"));
    }
}

#[test]
fn points_of_pig_that_share_their_throws_or_their_goal_each_equal_their_own_simulation() {
    let desk = Desk::new();
    let sample = "--games 300 --seed 1 --threads 1";
    let vary = "--vary dice=1d6,1d8 --vary goal=9,40 --vary throws.poison.any=1,2 --vary first=hold:5,hold:9";
    for point in desk.json(&format!("sweep pig {vary} {sample}"))["points"].as_array().unwrap() {
        let settings = point["settings"].as_object().unwrap().iter();
        let settings: String =
            settings.map(|(key, value)| format!(" --set {key}={value}")).collect();
        assert_eq!(point["result"], desk.json(&format!("simulate pig {sample}{settings}")));
    }
}

#[test]
fn a_saved_policy_plays_as_well_as_optimal_from_a_folder_or_a_rule_file() {
    let desk = Desk::new();
    desk.write("class/broken.lua", "return function(");
    desk.write("class/mine.toml", "base = 'piglet'\nfirst = 'best.csv'");
    let solved = desk.json("solve piglet --policy class/best.csv")["first_wins"].as_f64().unwrap();
    let duel = desk.json("duel piglet class optimal");
    assert_eq!(duel["rejected"].as_array().unwrap().len(), 1);
    assert_eq!(duel["pairs"].as_array().unwrap().len(), 4);
    for pair in duel["pairs"].as_array().unwrap() {
        assert!((pair["first_wins"].as_f64().unwrap() - solved).abs() < 1e-9);
    }
    let outcomes =
        |game| desk.json(&format!("simulate {game} --seed 1 --games 999"))["outcomes"].take();
    assert_eq!(outcomes("class/mine.toml"), outcomes("piglet --set first=optimal"));
}

#[test]
fn tuned_rules_load_from_any_folder_and_may_replace_their_own_base() {
    let desk = Desk::new();
    desk.write("house/mine.toml", "base = 'pig'\nsecond = 'hold:9'");
    desk.write("tuned/.keep", "");
    let tune = "tune house/mine.toml --set max_turns=500 --vary goal=5..40 --target turns=4 --tolerance 0.2";
    for file in ["tuned/fair.toml", "house/mine.toml"] {
        let tuning = desk.json(&format!("{tune} --seed 1 --save {file}"));
        assert_eq!(desk.json(&format!("rules {file}")), tuning["result"]["rules"]);
    }
    assert!(desk.read("tuned/fair.toml").starts_with("base = \"../house/mine.toml\"\n"));
}

#[test]
fn a_script_that_fails_names_a_command_that_fails_the_same_way() {
    let desk = Desk::new();
    let script =
        "return { rules = { risk = 0 }, outcomes = { 'fine' }, play = function(rules, game)
        if game:chance(rules.risk) then error('tripped') end
        return 'fine' end }";
    desk.write("my game.lua", script);
    for line in [
        "simulate 'my game.lua' --set risk=1%",
        "sweep 'my game.lua' --vary risk=0,1% --games 5k",
        "compare 'my game.lua' --try risk=1% --games 5k",
        "tune 'my game.lua' --vary risk=1%,2% --target fine=50%",
    ] {
        let error = desk.fail(line, 1);
        assert!(error.contains("my game.lua:2"), "{error}");
        assert!(desk.fail(command_in(&error, "play"), 1).contains("tripped"));
    }
}
