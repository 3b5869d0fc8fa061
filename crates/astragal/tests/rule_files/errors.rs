use super::*;

#[test]
fn an_error_shows_the_line_and_suggests_the_nearest_key() {
    let error =
        refusal(parse("base = \"rotla\"\n\n[creatures.dragon]\nmoves = \"guard\"\nhelth = 3"));
    assert_eq!(
        error.to_string(),
        "unknown key `creatures.dragon.helth`
 --> mine.toml:5:1
  |
5 | helth = 3
  | ^^^^^^^^^
  help: did you mean `health`?
  help: allowed: count, moves, bonus, health, damage"
    );
}

#[test]
fn each_mistake_is_named_at_its_line() {
    for (base, mistake, said) in [
        ("rotla", "celebration.chance = 1.5", "a chance from 0 to 1"),
        ("rotla", "celebration.chance = 25", "\"25%\""),
        ("rotla", "celebration.chance = nan", "a chance from 0 to 1"),
        ("rotla", "celebration.chance = '0,5'", "comma"),
        ("rotla", "celebration.chance = 0,5", "no commas"),
        ("rotla", "creatures.seeker.count = -1", "not -1"),
        ("rotla", "creatures.seeker.count = 2.5", "whole number"),
        ("rotla", "creatures.seeker.moves = 'seak'", "did you mean `seek`?"),
        ("rotla", "creatures.seeker.moves = seek", "need quotes"),
        ("rotla", "creatures.dragon = { count = 1 }", "`creatures.dragon.moves` is missing"),
        ("rotla", "creatures.dragón = { moves = 'guard' }", "needs quotes"),
        ("rotla", "creatures.'a.b' = { moves = 'guard' }", "cannot be a name"),
        ("rotla", "creatures = 3", "must be a table"),
        ("rotla", "adventurers.thief.combat = 'expret'", "did you mean `expert`?"),
        ("rotla", "treasures_to_win = 'some'", "\"all\" or a whole number"),
        ("rotla", "dice = '21d6'", "limit of 20"),
        ("rotla", "dice = “2d6”", "straight quotes"),
        ("rotla", "game = 'pig'", "a game of rotla"),
        ("pig", "goal = 1e30", "limit"),
        ("pig", "goal = 2026-01-01", "whole number"),
        ("pig", "first = 'hodl:20'", "hold:"),
    ] {
        let error = refusal(parse(&format!("base = '{base}'\n{mistake}")));
        assert!(error.to_string().contains(said), "{mistake}: {error}");
        assert_eq!(error.place().map(|place| place.line), Some(2), "{mistake}: {error}");
    }
}

#[test]
fn a_kind_given_twice_in_other_letter_case_is_refused() {
    let printed = astragal::load("rotla").unwrap().check().unwrap().to_toml();
    let error = refusal(parse(&format!("{printed}\n[creatures.Seeker]\ncount = 8")));
    assert_eq!(error.message(), "`Seeker` and `seeker` are the same name");
}

#[test]
fn a_file_must_say_which_game_it_is() {
    assert!(refusal(parse("goal = 3")).message().contains("no `game` and no `base`"));
    assert!(refusal(parse("")).message().contains("mine.toml"));
    assert!(refusal(parse("game = 'pig-100'")).to_string().contains("base = \"pig-100\""));
    assert!(refusal(astragal::load("rolta")).to_string().contains("did you mean `rotla`?"));
}

#[test]
fn a_file_is_read_up_to_its_limit_and_no_further() {
    let padded = |size| format!("base = 'pig'\n#{}", "x".repeat(size - 14));
    let limit = Catalog::MAX_FILE_BYTES as usize;
    assert_eq!(json(parse(&padded(limit)))["goal"], 50);
    assert!(refusal(parse(&padded(limit + 1))).message().contains("limit of 4,000,000 bytes"));
}
