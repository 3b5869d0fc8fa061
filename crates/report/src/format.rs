use std::{fmt, path::Path, str::FromStr};

use astragal_core::{Error, Result, text::printable};

/// The forms in which a result can be printed or saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// For people, in a terminal of 80 columns.
    #[default]
    Text,
    /// The whole document.
    Json,
    /// Its tidy [`Table`](crate::Table).
    Csv,
    /// A report with charts, in one file that works offline.
    Html,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 4] = [Self::Text, Self::Json, Self::Csv, Self::Html];

    /// Its name on a command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Html => "html",
        }
    }

    /// The format that a file's extension names, in any letter case.
    pub fn of_path(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        extension.parse().map_err(|_| {
            let name = path.to_string_lossy();
            Error::input(format!("the name `{}` does not say which format", printable(&name)))
                .help("end it in .txt, .json, .csv or .html")
        })
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.trim().to_ascii_lowercase().as_str() {
            "text" | "txt" => Ok(Self::Text),
            "json" => Ok(Self::Json),
            "csv" => Ok(Self::Csv),
            "html" | "htm" => Ok(Self::Html),
            _ => Err(Error::input(format!("`{}` is not a format", printable(name)))
                .help("the formats are text, json, csv and html")),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
