use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text;

/// The result of anything in Astragal that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, where, and what to do about it.
///
/// It displays as the command line prints it, and is safe to write to a terminal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Details {
    kind: ErrorKind,
    message: String,
    help: Vec<String>,
    key: Option<String>,
    place: Option<Place>,
    game: Option<u64>,
    variant: Option<(String, Vec<String>)>,
}

/// Whose fault an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// Bad arguments, rules or input files.
    Input,
    /// Something failed while running.
    Failed,
    /// The work was asked to stop.
    Interrupted,
}

/// A spot in a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// The file's name.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1.
    pub column: usize,
    /// The file's name and the line with the spot marked, ready to print.
    pub excerpt: String,
}

impl Error {
    fn new(kind: ErrorKind, message: String) -> Self {
        let details = Details {
            kind,
            message,
            help: vec![],
            key: None,
            place: None,
            game: None,
            variant: None,
        };
        Self(Box::new(details))
    }

    /// Bad arguments, rules or input files.
    #[cold]
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message.into())
    }

    /// A failure while running.
    #[cold]
    pub fn failed(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Failed, message.into())
    }

    /// The work was asked to stop.
    #[cold]
    pub fn interrupted() -> Self {
        Self::new(ErrorKind::Interrupted, "interrupted".into())
    }

    /// Adds a line on what is allowed or what to do.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help.push(help.into());
        self
    }

    /// Adds "did you mean" if one of `known` is near `typed`, and lists what is allowed.
    #[must_use]
    pub fn suggest(mut self, typed: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Self {
        const MOST_LISTED: usize = 24;
        let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
        if let Some(nearest) = text::nearest(typed, &known) {
            self = self.help(format!("did you mean `{nearest}`?"));
        }
        if known.is_empty() {
            return self;
        }
        let listed = known[..known.len().min(MOST_LISTED)].join(", ");
        let more = if known.len() > MOST_LISTED { ", …" } else { "" };
        self.help(format!("allowed: {listed}{more}"))
    }

    /// Puts `context` before the message.
    #[must_use]
    pub fn context(mut self, context: impl fmt::Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    /// Names the rule at fault by its dotted path, so that its line can be marked.
    #[must_use]
    pub fn at_key(mut self, key: impl Into<String>) -> Self {
        self.0.key = Some(key.into());
        self
    }

    /// Names the spot in a file.
    #[must_use]
    pub fn at_place(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    /// Names the game of a simulation in which it happened.
    #[must_use]
    pub fn in_game(mut self, number: u64) -> Self {
        self.0.game = Some(number);
        self
    }

    /// Names the side of an experiment on which it happened: the game as it was typed, and the
    /// settings (`KEY=VALUE`) that the experiment added.
    #[must_use]
    pub fn in_variant(mut self, label: impl Into<String>, settings: Vec<String>) -> Self {
        self.0.variant = Some((label.into(), settings));
        self
    }

    /// Whose fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, without the place and the help.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The lines on what is allowed or what to do.
    pub fn helps(&self) -> &[String] {
        &self.0.help
    }

    /// The dotted path of the rule at fault.
    pub fn key(&self) -> Option<&str> {
        self.0.key.as_deref()
    }

    /// The spot in a file.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The game of a simulation in which it happened.
    pub fn game(&self) -> Option<u64> {
        self.0.game
    }

    /// The game and the added settings under which it happened.
    pub fn variant(&self) -> Option<(&str, &[String])> {
        self.0.variant.as_ref().map(|(label, settings)| (label.as_str(), settings.as_slice()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(number) = self.game() {
            write!(f, "game {number}: ")?;
        }
        let mut lines: Vec<String> = self.message().lines().map(str::to_owned).collect();
        lines.extend(self.place().iter().flat_map(|p| p.excerpt.lines()).map(str::to_owned));
        lines.extend(self.helps().iter().map(|help| format!("  help: {help}")));
        let lines: Vec<_> = lines.iter().map(|line| text::printable(line)).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {}
