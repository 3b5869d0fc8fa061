//! The routes that take a JSON body. Nothing here knows of HTTP.

mod body;
mod experiment;
mod form;
mod play;
mod reel;
mod watch;

use astragal::report::Format;
use astragal::{Design, Document, Error, Result};
use serde_json::{Value, json};

use self::body::Body;
use self::experiment::Experiment;
use self::play::{Play, Seated};
use self::watch::Watch;
use crate::job::Desk;
use crate::memo::Memo;
use crate::shelf::Kind;
use crate::{Shelf, limits};

pub const ROUTES: [&str; 10] =
    ["simulate", "compare", "sweep", "impact", "tune", "solve", "duel", "rules", "play", "watch"];

/// How a request wants its answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// All at once, as the command line prints it.
    File(Format),
    /// As lines of JSON while the work goes on.
    Stream,
}

impl Form {
    pub fn of_query(query: &str) -> Result<Self> {
        match query.strip_prefix("format=") {
            Some("ndjson") => Ok(Self::Stream),
            Some(name) => name.parse().map(Self::File).map_err(|e| e.help("ndjson gives a stream")),
            None if query.is_empty() => Ok(Self::File(Format::Json)),
            None => Err(Error::input("the only parameter is `format`")
                .help("everything else goes in the JSON body")),
        }
    }
}

/// A request that has been read, and is within the limits.
enum Call {
    Rules(Design),
    Play(Play),
    Watch(Watch),
    Experiment(Box<Experiment>),
}

impl Call {
    fn read(route: &str, body: &[u8], shelf: &Shelf) -> Result<Self> {
        let body = Body::parse(body)?;
        Ok(match route {
            "rules" => Self::Rules(body.into_design(&[], shelf)?),
            "play" => Self::Play(Play::read(body, shelf)?),
            "watch" => Self::Watch(Watch::read(body, shelf)?),
            command => Self::Experiment(Box::new(Experiment::read(command, body, shelf)?)),
        })
    }
}

/// Reads the `body` of a request to `/api/ROUTE` as the server does, and plays no game.
///
/// Any bytes give a verdict, never a panic, which makes this the way in for a fuzzer.
pub fn check_request(route: &str, body: &[u8], shelf: &Shelf) -> Result<()> {
    Call::read(route, body, shelf).map(drop)
}

pub struct Api {
    pub shelf: Shelf,
    results: Memo<Document>,
    matches: Memo<Seated>,
}

impl Api {
    pub fn new(shelf: Shelf) -> Self {
        let results = Memo::new(limits::REMEMBERED_BYTES);
        Self { shelf, results, matches: Memo::new(limits::REMEMBERED_MATCHES) }
    }

    /// The whole answer, or the last line of a stream.
    pub fn answer(&self, route: &str, body: &[u8], form: Form, desk: &Desk) -> Result<String> {
        let result = match Call::read(route, body, &self.shelf)? {
            Call::Experiment(experiment) => return experiment.answer(form, &self.results, desk),
            _ if !matches!(form, Form::Stream | Form::File(Format::Json)) => {
                return Err(Error::input(format!("`{route}` answers only as json or ndjson")));
            }
            Call::Rules(design) => rulebook(&design)?,
            Call::Play(play) => play.answer(&self.shelf, &self.matches, &desk.control)?,
            Call::Watch(watch) => watch.answer(&desk.control)?,
        };
        Ok(match form {
            Form::Stream => format!(r#"{{"result":{result}}}"#),
            Form::File(_) => format!("{result}\n"),
        })
    }
}

/// Checked rules, as a file and as a form.
fn rulebook(design: &Design) -> Result<Value> {
    let rules = design.check()?;
    Ok(json!({
        "game": rules.game(),
        "kind": Kind::of(&rules),
        "text": rules.to_toml(),
        "sections": form::sections(&design.schema(), &rules.to_json()),
    }))
}
