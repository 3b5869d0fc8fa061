//! The tutorial's commands run, and print the figures that the page shows.

use crate::Desk;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/tutorial.md");

/// The words and figures of a line, without its spacing and its bars.
fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).collect()
}

#[test]
fn the_tutorial_leads_to_the_balanced_preset() {
    let (desk, page) = (Desk::new(), std::fs::read_to_string(PAGE).unwrap());
    let mut printed = String::new();
    for block in page.replace('\r', "").split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        if language == "sh" {
            let commands = text.replace("\\\n", " ");
            let run = |line: &str| desk.run(line.strip_prefix("astragal ").unwrap());
            printed = commands.lines().map(run).collect();
            continue;
        }
        let found = if language == "toml" { desk.read("balanced.toml") } else { printed.clone() };
        for line in text.lines().filter(|line| line.contains(char::is_numeric)) {
            assert!(found.lines().any(|at| words(at) == words(line)), "no `{line}` in\n{found}");
        }
    }
    assert_eq!(desk.run("rules balanced.toml"), desk.run("rules rotla-balanced"));
}
