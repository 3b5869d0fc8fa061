//! A call as plain data.

use std::num::NonZeroUsize;

use astragal::script::Limits;
use astragal::{Bundle, Control, Error, Files, Request, Result, catalog, typed};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// All that a worker needs to make a request again, with no shared disk.
#[derive(Clone, Serialize, Deserialize)]
pub struct Brief {
    pub command: String,
    /// The call's keywords.
    pub body: Map<String, Value>,
    pub files: Bundle,
}

/// The keywords that are no part of a [`Request`].
pub struct Extras {
    pub threads: Option<NonZeroUsize>,
    /// The game to watch.
    pub number: Option<u64>,
    /// Where a tuning's rules or a solution's policy go.
    pub output: Option<String>,
}

impl Brief {
    /// The request, which reads from `files`.
    pub fn request(&self, files: Files) -> Result<(Request, Extras)> {
        let mut body = Keywords(self.body.clone());
        let usual = Limits::default();
        let depth = body.count("script_depth", Limits::MAX_DEPTH.into())?;
        let limits = Limits {
            steps: body.count("script_steps", u64::MAX)?.unwrap_or(usual.steps),
            megabytes: body.count("script_memory", u64::MAX)?.unwrap_or(usual.megabytes),
            depth: depth.map_or(usual.depth, |depth| depth as u32),
        };
        let threads = body.count("threads", Control::MAX_THREADS as u64)?;
        let extras = Extras {
            threads: threads.and_then(|threads| NonZeroUsize::new(threads as usize)),
            number: if self.command == "play" { body.count("number", u64::MAX)? } else { None },
            output: match &*self.command {
                "tune" => body.path("save", "toml")?,
                "solve" => body.path("policy", "csv")?,
                _ => None,
            },
        };
        // A game is watched as one of a simulation.
        let command = if self.command == "play" { "simulate" } else { &self.command };
        let mut request = Request::from_json(command, &body.0.into(), &catalog(files, limits))?;
        request.script_limits = limits;
        Ok((request, extras))
    }
}

struct Keywords(Map<String, Value>);

impl Keywords {
    fn take(&mut self, name: &str) -> Option<String> {
        match self.0.shift_remove(name)? {
            Value::Null => None,
            Value::String(text) => Some(text),
            other => Some(other.to_string()),
        }
    }

    fn count(&mut self, name: &str, most: u64) -> Result<Option<u64>> {
        let Some(text) = self.take(name) else { return Ok(None) };
        match typed::count(&text).map_err(|error| error.context(format!("`{name}`")))? {
            0 => Err(Error::input(format!("`{name}` must be at least 1"))),
            count if count > most => Err(Error::input(format!("`{name}` may be {most} at most"))),
            count => Ok(Some(count)),
        }
    }

    /// A file to write, which is checked now so that no work is lost.
    fn path(&mut self, name: &str, extension: &str) -> Result<Option<String>> {
        let Some(path) = self.take(name) else { return Ok(None) };
        if !path.to_lowercase().ends_with(&format!(".{extension}")) {
            return Err(Error::input(format!("`{name}` must name a .{extension} file")));
        }
        astragal::check_writable(path.as_ref())?;
        Ok(Some(path))
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("all keys are text")
}

/// Reads `json`. An error calls it `what`.
pub fn from_json<T: DeserializeOwned>(what: &str, json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|cause| Error::input(format!("cannot read {what}: {cause}")))
}
