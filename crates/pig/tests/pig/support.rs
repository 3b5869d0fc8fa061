//! Short ways to make rules and to run the commands.

use std::num::NonZeroUsize;
use std::sync::Arc;

use astragal_core::{Control, Result};
use astragal_files::{Bundle, Files};
use astragal_pig::{Pig, SolveOptions};
use astragal_results::{Duel, Position, Solution};
use astragal_rules::{Catalog, Rules};

pub fn threads(count: usize) -> Control {
    Control::with_threads(NonZeroUsize::new(count).unwrap())
}

/// The rules in `text`, played by `pig`, which can read these `(path, text)` files.
pub fn parse_with(pig: &Pig, text: &str, files: &[(&str, &str)]) -> Result<Rules> {
    let bundle: Bundle = files.iter().map(|&(path, text)| (path.into(), text.into())).collect();
    let catalog = Catalog::new(Files::only(bundle)).with_family(Arc::new(pig.clone()));
    catalog.parse("mine.toml", text)?.check()
}

pub fn parse(text: &str) -> Result<Rules> {
    parse_with(&Pig::default(), text, &[])
}

/// A preset with some lines of changes.
pub fn variant(base: &str, changes: &str) -> Rules {
    parse(&format!("base = '{base}'\n{changes}")).unwrap()
}

pub fn preset(name: &str, goal: u32) -> Rules {
    variant(name, &format!("goal = {goal}"))
}

pub fn solve(rules: &Rules) -> Solution {
    Pig::default().solve(rules, &SolveOptions::default(), &threads(1)).unwrap().solution
}

pub fn solve_at(rules: &Rules, at: [u32; 3]) -> Position {
    let options = SolveOptions { at: Some(at), ..SolveOptions::default() };
    Pig::default().solve(rules, &options, &threads(1)).unwrap().solution.position.unwrap()
}

pub fn duel(rules: &Rules, strategies: &[&str]) -> Duel {
    Pig::default().duel(rules, strategies, &threads(1)).unwrap()
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}
