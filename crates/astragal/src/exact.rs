//! Pig's exact answers.

use std::path::Path;

use crate::pig::{Answer, SolveOptions};
use crate::results::Duel;
use crate::script::Limits;
use crate::{Control, Design, Error, Files, Result, expand_values, pig_family};

/// Solves a game of Pig to within 1e-9, or says why it cannot.
pub fn solve(design: &Design, options: &SolveOptions, control: &Control) -> Result<Answer> {
    pig_family(Limits::default()).solve(&design.check()?, options, control)
}

/// The exact chances of every pair of Pig `strategies`, from both seats, and a ranking.
///
/// A range such as `hold:10..30` stands for each of its strategies, and a folder for its `.lua`
/// and `.csv` files.
pub fn duel(design: &Design, strategies: &[impl AsRef<str>], control: &Control) -> Result<Duel> {
    duel_within(Limits::default(), design, strategies, control)
}

pub(crate) fn duel_within(
    limits: Limits,
    design: &Design,
    strategies: &[impl AsRef<str>],
    control: &Control,
) -> Result<Duel> {
    let rules = design.check()?;
    let mut names = Vec::new();
    for typed in strategies {
        names.extend(expand(typed.as_ref(), rules.files())?);
    }
    pig_family(limits).duel(&rules, &names, control)
}

fn expand(typed: &str, files: &Files) -> Result<Vec<String>> {
    if typed.to_lowercase().starts_with("hold:") {
        return expand_values(typed);
    }
    let Some(mut paths) = files.list(typed) else { return Ok(vec![typed.to_owned()]) };
    paths.retain(|path| is_strategy_file(Path::new(path)));
    if paths.is_empty() {
        return Err(Error::input(format!("the folder {typed} holds no .lua or .csv file")));
    }
    Ok(paths)
}

/// Hidden files, spreadsheets' lock files and type definitions are nobody's strategy.
fn is_strategy_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_clutter = name.starts_with('.') || name.starts_with("~$") || name.ends_with(".d.lua");
    (name.ends_with(".lua") || name.ends_with(".csv")) && !is_clutter
}
