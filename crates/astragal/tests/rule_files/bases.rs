use std::fs;

use super::*;

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn load(folder: &tempfile::TempDir, name: &str) -> Result<Design> {
    astragal::load(folder.path().join(name).to_str().unwrap())
}

fn names(table: &Value) -> Vec<&str> {
    table.as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn an_inherited_entry_keeps_its_place_and_a_new_one_comes_last() {
    let text = "base = 'rotla'\n[creatures]\nape = { moves = 'guard' }\nSeeker.count = 9";
    let rules = json(parse(text));
    assert_eq!(names(&rules["creatures"]), ["orbiter", "seeker", "blinker", "ape"]);
    assert_eq!(rules["creatures"]["seeker"]["count"], 9);
    assert_eq!(rules["creatures"]["seeker"]["moves"], "seek");
    assert_eq!(rules["creatures"]["ape"]["count"], 1);
}

#[test]
fn a_base_is_found_beside_the_file_that_names_it() {
    let folder = folder_with(&[
        ("top.toml", "base = 'house/short.toml'\nsecond = 'hold:7'"),
        ("house/short.toml", "base = '../house/coin.toml'\ngoal = 5"),
        ("house/coin.toml", "base = 'piglet'\nmax_turns = 77"),
    ]);
    let expected = "base = 'piglet'\nsecond = 'hold:7'\ngoal = 5\nmax_turns = 77";
    assert_eq!(complete(load(&folder, "top.toml")), complete(parse(expected)));
}

#[test]
fn a_cycle_of_bases_is_named() {
    let folder =
        folder_with(&[("a.toml", "base = 'x/b.toml'"), ("x/b.toml", "base = '../a.toml'")]);
    let error = refusal(load(&folder, "a.toml"));
    assert!(error.message().starts_with("the bases form a cycle"), "{error}");
    assert_eq!(error.message().matches(".toml").count(), 3);
}

#[test]
fn an_error_in_a_base_points_into_the_base() {
    let folder =
        folder_with(&[("a.toml", "base = 'b.toml'"), ("b.toml", "base = 'pig'\n\ngoal = -1")]);
    let error = refusal(load(&folder, "a.toml"));
    let place = error.place().unwrap();
    assert!(place.file.ends_with("b.toml") && place.line == 3, "{error}");
}

#[test]
fn throws_and_faces_replace_what_the_base_had() {
    let rules = json(parse("base = 'big-pig'\nthrows.seven = { sum = 7, effect = 'bust' }"));
    assert_eq!(names(&rules["throws"]), ["seven"]);

    let faces =
        "faces = { up = { weight = 2, points = 1 }, down = { weight = 1, effect = 'bust' } }";
    let rules = json(parse(&format!("base = 'pig'\n{faces}")));
    assert_eq!(names(&rules["faces"]), ["up", "down"]);
    assert!(rules.get("dice").is_none() && rules.get("throws").is_none());

    assert!(json(parse("base = 'piglet'\ndice = 'd6'")).get("faces").is_none());
    refusal(parse(&format!("base = 'pig'\ndice = 'd6'\n{faces}")));
}

#[test]
fn a_closed_catalog_reads_nothing_from_the_disk() {
    let folder = folder_with(&[("a.toml", "base = 'pig'")]);
    let text = format!("base = '{}'", folder.path().join("a.toml").display());
    let closed = astragal::catalog(Files::only(Default::default()), Default::default());
    let error = refusal(closed.parse("page", &text));
    assert!(error.message().contains("not among the files that may be read"), "{error}");
    assert_eq!(json(parse(&text))["goal"], 50);
}
