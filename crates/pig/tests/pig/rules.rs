//! Rule files: what they may say, and what is refused.

use astragal_core::{Control, ErrorKind, Game, Result};
use astragal_files::Files;
use astragal_pig::{Pig, PigRules};
use astragal_rules::{Catalog, Family};
use serde_json::Value;

use crate::support::{assert_refused, parse, preset, simulate, variant};

const EXAMPLE: &str = include_str!("../../../../examples/pig/hot-dice.toml");

#[test]
fn the_presets_have_their_goals_and_strategies() {
    let describe = |name: &str| {
        let rules = PigRules::of(&variant(name, "")).unwrap();
        assert_eq!(rules.max_turns, 100_000);
        format!("{name} {} {} {}", rules.goal, rules.first, rules.second)
    };
    let found: Vec<_> = Pig::default().presets().iter().map(|p| describe(p.name)).collect();
    let expected = [
        "pig 50 hold:20 hold:12",
        "pig-100 100 hold:20 hold:20",
        "two-dice-pig 100 hold:20 hold:20",
        "big-pig 100 hold:20 hold:20",
        "piglet 10 hold:1 hold:1",
    ];
    assert_eq!(found, expected);
}

#[test]
fn printed_rules_load_back_to_the_same_games() {
    let presets = Pig::default().presets().iter().map(|p| variant(p.name, "")).collect::<Vec<_>>();
    for rules in presets.into_iter().chain([parse(EXAMPLE).unwrap()]) {
        let again = parse(&rules.to_toml()).unwrap();
        assert_eq!(again.to_json().to_string(), rules.to_json().to_string());
        assert_eq!(simulate(&again, 20), simulate(&rules, 20));
    }
}

#[test]
fn keys_that_are_left_out_have_the_values_of_pig() {
    let short =
        "game = 'pig'\ngoal = 50\ndice = 'd6'\nthrows.poison = { any = 1, effect = 'bust' }";
    assert_eq!(parse(short).unwrap().to_json(), preset("pig", 50).to_json());
}

#[test]
fn a_files_throws_faces_and_dice_replace_those_of_its_base() {
    let typed = |base, changes| PigRules::of(&variant(base, changes)).unwrap();
    let rules = typed("big-pig", "throws.seven = { sum = 7, effect = 'bust' }");
    assert_eq!(rules.throws.keys().collect::<Vec<_>>(), ["seven"]);
    let rules = typed("piglet", "faces.edge = { weight = 0.5, points = 3 }");
    assert_eq!(rules.faces.keys().collect::<Vec<_>>(), ["edge"]);
    assert!(typed("piglet", "dice = '2d6'").faces.is_empty());
}

#[test]
fn names_of_strategies_get_their_proper_spelling() {
    let rules = PigRules::of(&variant("pig", "first = ' Hold: 25'\nsecond = 'KEEP_PACE'")).unwrap();
    assert_eq!([rules.first, rules.second], ["hold:25", "keep-pace"]);
}

#[test]
fn bad_rules_are_refused_at_their_line() {
    for (changes, words) in [
        ("goal = 0", "goal"),
        ("goal = 1_000_001", "1,000,000"),
        ("max_turns = 0", "max_turns"),
        ("first = 'optimum'", "did you mean `optimal`?"),
        ("second = 'hold:-3'", "needs a whole number"),
        ("second = 'hold:5000000000'", "needs a whole number"),
        ("second = 'gone.csv'", "gone.csv"),
        ("second = 'mine.lua'", "not enabled"),
        ("second = 'optimal'\ngoal = 2001", "past the limit of 2,000"),
        ("second = 'a.csv'\ngoal = 2001", "limit of 2,000"),
        ("throws.x = { effect = 'bust' }", "needs one matcher, and has 0"),
        ("throws.x = { any = 1, doubles = true }", "needs one matcher, and has 2"),
        ("throws.x = { any = 7 }", "can be from 1 to 6"),
        ("throws.x = { any = [] }", "can never come up"),
        ("throws.x = { all = 7 }", "can be from 1 to 6"),
        ("throws.x = { sum = [1, 13] }\ndice = '2d6'", "can be from 2 to 12"),
        ("throws.x = { any = 1, points = 0 }", "points"),
        ("throws.x = { any = 1, effect = 'bust', points = 2 }", "both `effect` and `points`"),
        ("throws.x = { any = 1, effect = 'bust', times = 2 }", "both `effect` and `times`"),
        ("throws.x = { any = 1, effect = 'wipe', must_roll = true }", "and `must_roll`"),
        ("throws.x = { any = 1, points = 2, times = 2 }", "both `points` and `times`"),
        ("throws.x = { any = [1, 2, 3, 4, 5, 6], effect = 'bust' }", "no throw scores"),
        ("faces.x = { weight = 1, effect = 'wipe' }", "no throw scores"),
        ("faces.x = { weight = 0, points = 1 }", "positive weight"),
        ("faces.x = { weight = 1 }", "either `effect` or `points`"),
        ("faces.x = { weight = 1, points = 1, effect = 'bust' }", "either `effect` or `points`"),
        ("dice = 'd6'\nfaces.x = { weight = 1, points = 1 }", "both `dice` and `faces`"),
        ("throws.x.any = 1\nfaces.x = { weight = 1, points = 1 }", "both `throws` and `faces`"),
    ] {
        let error = assert_refused(parse(&format!("base = 'pig'\n{changes}")), words);
        assert_eq!(error.kind(), ErrorKind::Input);
        assert_eq!(error.place().map(|place| place.line), Some(2), "{error}");
    }
    assert_refused(parse("game = 'pig'\ngoal = 5"), "nothing to throw");
}

#[test]
fn one_scoring_throw_among_many_is_enough() {
    let rules = "dice = '3d6'
        throws.rare = { sum = 18, points = 1 }
        throws.rest = { any = [1, 2, 3, 4, 5, 6], effect = 'bust' }";
    assert!(parse(&format!("base = 'pig'\n{rules}")).is_ok());
}

#[test]
fn another_game_is_not_taken_for_pig() {
    struct Other;
    impl Family for Other {
        fn name(&self) -> &str {
            "other"
        }
        fn schema(&self) -> Value {
            Pig::default().schema()
        }
        fn complete(&self, rules: &Value, _: &Files) -> Result<Value> {
            Ok(rules.clone())
        }
        fn build(&self, rules: &Value, files: &Files, control: &Control) -> Result<Box<dyn Game>> {
            Pig::default().build(rules, files, control)
        }
    }
    let catalog = Catalog::new(Files::disk()).with_family(std::sync::Arc::new(Other));
    let rules = catalog.parse("other.toml", "game = 'other'\ngoal = 5").unwrap().check().unwrap();
    assert_refused(PigRules::of(&rules), "for Pig alone, not for other");
}
