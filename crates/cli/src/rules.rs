use std::path::PathBuf;

use astragal::{Error, Files, Result, write_file};
use clap::{Args, ValueEnum};
use serde_json::{Value, json};

use crate::Session;
use crate::args::Loading;

/// List the presets, or print a game's complete rules as a file to edit
#[derive(Args)]
#[command(after_help = "Examples:
  astragal rules
  astragal rules rotla > mine.toml
  astragal rules rotla --schema > rotla.schema.json")]
pub struct Rules {
    /// A preset's name, a .toml rule file or a .lua game
    game: Option<String>,

    #[command(flatten)]
    loading: Loading,

    /// Print the JSON Schema of the game's rule files, for editors
    #[arg(long, requires = "game")]
    schema: bool,

    /// The form in which to print
    #[arg(long, value_enum, default_value_t = Form::Text, ignore_case = true)]
    format: Form,

    /// Also save the rules, as .toml or .json
    #[arg(long, value_name = "FILE", requires = "game")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Form {
    #[value(alias = "toml")]
    Text,
    Json,
}

impl Rules {
    pub fn run(self, session: &mut Session) -> Result<()> {
        let Some(game) = &self.game else { return session.stdout.print(self.presets()?) };
        let design = self.loading.load(game)?;
        let rules = design.check()?;
        let written = |form, rules: &astragal::Rules| match form {
            _ if self.schema => pretty(&design.schema()),
            Form::Json => pretty(&rules.to_json()),
            Form::Text => rules.to_toml(),
        };
        if let Some(path) = &self.out {
            let ending = path.extension().unwrap_or_default().to_string_lossy();
            let form = Form::from_str(&ending, true).map_err(|_| {
                Error::input(format!("{} does not end in .toml or .json", path.display()))
            })?;
            write_file(path, written(form, &astragal::for_file(&rules, path)))?;
        }
        session.stdout.print(written(self.format, &rules))
    }

    fn presets(&self) -> Result<String> {
        if !self.loading.set.is_empty() {
            return Err(Error::input("--set needs a GAME"));
        }
        let catalog = astragal::catalog(Files::disk(), Default::default());
        let presets = catalog.presets();
        let width = catalog.presets().map(|preset| preset.name.len()).max().unwrap_or(0);
        Ok(match self.format {
            Form::Json => {
                pretty(&presets.map(|p| json!({ "name": p.name, "summary": p.summary })).collect())
            }
            Form::Text => presets.map(|p| format!("{:width$}  {}\n", p.name, p.summary)).collect(),
        })
    }
}

fn pretty(value: &Value) -> String {
    format!("{value:#}\n")
}
