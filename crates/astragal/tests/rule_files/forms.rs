use super::*;

const CLEAN: &str = r#"base = "rotla"
dice = "1d8"
drop_treasure = true
celebration.chance = 0.33
treasures_to_win = 12
adventurers.thief.combat = "expert"
creatures."fée noire" = { count = 4, moves = "seek" }
"#;

#[test]
fn values_as_people_type_them_give_the_clean_rules() {
    for (clean, typed) in [
        ("\"1d8\"", "\"D8\""),
        ("true", "\"Yes\""),
        ("0.33", "\"33%\""),
        ("0.33", "\"0.33\""),
        ("12", "\"12\""),
        ("= 4", "= 4.0"),
        ("= 4", "= \" 4 \""),
        ("\"seek\"", "\"Seek\""),
        ("\"expert\"", "\"EXPERT \""),
        ("\"rotla\"", "\"RotLA\""),
        ("base", "Base"),
        ("adventurers.thief", "Adventurers.Thief"),
    ] {
        let text = CLEAN.replace(clean, typed);
        assert_ne!(text, CLEAN);
        assert_eq!(complete(parse(&text)), complete(parse(CLEAN)), "{typed}");
    }
}

#[test]
fn files_as_people_save_them_give_the_clean_rules() {
    let windows = CLEAN.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cp1252 = windows.chars().map(|c| c as u8).collect();
    for bytes in [marked.into_bytes(), utf16, cp1252] {
        let file = tempfile::NamedTempFile::with_suffix(".toml").unwrap();
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(complete(astragal::load(file.path().to_str().unwrap())), complete(parse(CLEAN)));
    }
}
