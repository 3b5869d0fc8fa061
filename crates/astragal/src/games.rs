//! The list of games.

use std::sync::Arc;

use crate::pig::Pig;
use crate::rotla::RotlaFamily;
use crate::script::{self, Limits};
use crate::{Catalog, Design, Files, Result};

/// Loads a preset by its name, or a `.toml` rule file or a `.lua` game by its path.
pub fn load(game: &str) -> Result<Design> {
    catalog(Files::disk(), Limits::default()).load(game)
}

/// Every game that Astragal knows, reading from `files` and running scripts within `limits`.
pub fn catalog(files: Files, limits: Limits) -> Catalog {
    Catalog::new(files)
        .with_family(Arc::new(pig_family(limits)))
        .with_family(Arc::new(RotlaFamily))
        .with_scripts(move |path, files| script::open(path, files, limits))
}

/// Pig, with strategies in Lua that run within `limits`.
pub fn pig_family(limits: Limits) -> Pig {
    Pig::default().with_scripts(move |path, files| script::open_strategy(path, files, limits))
}
