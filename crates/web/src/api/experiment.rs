//! The routes that answer with one of the command line's documents.

use std::sync::Arc;

use astragal::report::{Context, html, render};
use astragal::results::Simulation;
use astragal::{Command, Design, Document, Error, Request, Result, simulate_live};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Body, Form};
use crate::job::Desk;
use crate::memo::Memo;
use crate::{Shelf, limits};

pub struct Experiment {
    own: Task,
    /// A simulation to draw beside a simulation.
    baseline: Option<Task>,
}

struct Task {
    request: Request,
    /// Equal keys give equal documents.
    key: String,
}

/// The last line of a stream.
#[derive(Serialize)]
struct Finding<'a> {
    result: &'a Document,
    report: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    figures: Option<Value>,
}

impl Experiment {
    pub fn read(command: &str, mut body: Body, shelf: &Shelf) -> Result<Self> {
        let baseline = (command == "simulate").then(|| body.take("baseline")).flatten();
        let own = Task::read(command, body, shelf)?;
        let baseline = baseline.map(|body| Task::read(command, Body::of(body)?, shelf));
        Ok(Self { own, baseline: baseline.transpose().map_err(|e| e.context("the baseline"))? })
    }

    pub fn answer(&self, form: Form, memo: &Memo<Document>, desk: &Desk) -> Result<String> {
        // The rules that a sweep starts from need not be legal, and a report can do without them.
        let context = || self.own.request.context().unwrap_or_default();
        if let Form::File(format) = form {
            if self.baseline.is_some() {
                return Err(Error::input("a `baseline` is drawn only with `?format=ndjson`"));
            }
            return Ok(render(&*self.own.run(memo, desk, |_| {})?, format, &context()));
        }
        let (result, baseline) = self.follow(memo, desk)?;
        let finding = Finding {
            result: &result,
            report: html::report(&result, &Context { rules: String::new(), ..context() }),
            figures: simulation(&result).map(|own| figures(own, baseline.as_deref())),
        };
        serde_json::to_string(&finding).map_err(|cause| Error::failed(cause.to_string()))
    }

    /// Runs both tasks and shows their figures. The baseline comes second, and is often remembered.
    fn follow(
        &self,
        memo: &Memo<Document>,
        desk: &Desk,
    ) -> Result<(Arc<Document>, Option<Arc<Document>>)> {
        let known = self.baseline.as_ref().and_then(|task| memo.get(&task.key));
        let result = self.own.run(memo, desk, |so_far| {
            desk.show(figures(&so_far, known.as_deref()));
        })?;
        let (Some(task), Some(own)) = (&self.baseline, simulation(&result)) else {
            return Ok((result, None));
        };
        let baseline =
            task.run(memo, desk, |so_far| desk.show(figures(own, Some(&so_far.into()))))?;
        Ok((result, Some(baseline)))
    }
}

impl Task {
    fn read(command: &str, body: Body, shelf: &Shelf) -> Result<Self> {
        let body = body.into_value();
        let mut request = Request::from_json(command, &body, &shelf.catalog)?;
        request.script_limits = shelf.script_limits;
        check_size(&request)?;
        Ok(Self { key: format!("{command} {:?} {body}", request.seed()), request })
    }

    /// The document. A simulation hands `show` its figures on the way.
    fn run(
        &self,
        memo: &Memo<Document>,
        Desk { control, .. }: &Desk,
        show: impl Fn(Simulation),
    ) -> Result<Arc<Document>> {
        if let Some(known) = memo.get(&self.key) {
            return Ok(known);
        }
        let request = &self.request;
        let document = match &request.command {
            Command::Simulate(options) => {
                let show = |so_far| {
                    show(so_far);
                    Ok(())
                };
                let result = simulate_live(&request.design, options, control, show);
                result.map_err(|error| request.with_replay(error))?.into()
            }
            _ => request.run(control)?,
        };
        // What a stopped run has is partial, and must not be remembered.
        control.check()?;
        let weight = self.key.len() + serde_json::to_vec(&document).map_or(0, |json| json.len());
        Ok(memo.keep(self.key.clone(), document, weight))
    }
}

fn simulation(document: &Document) -> Option<&Simulation> {
    if let Document::Simulation(result) = document { Some(result) } else { None }
}

fn figures(result: &Simulation, baseline: Option<&Document>) -> Value {
    let chart = html::outcomes(result, baseline.and_then(simulation));
    json!({ "games": result.games, "outcomes": result.outcomes, "chart": chart })
}

/// Refuses work that is past the server's limits.
fn check_size(Request { design, command, .. }: &Request) -> Result<()> {
    let games = |games| limits::check("games", games, limits::GAMES);
    let numbers = numbers_in(design)?;
    match command {
        Command::Simulate(options) => games(options.games.unwrap_or(0)),
        Command::Impact(options) => games(options.games),
        Command::Compare(others, options) => {
            others.iter().try_for_each(|other| numbers_in(other).map(drop))?;
            games(options.games)
        }
        Command::Sweep(options) => {
            let sizes = options.vary.iter().map(|axis| axis.values.len() as u64);
            let points = sizes.fold(1, u64::saturating_mul);
            limits::check("points", points, limits::POINTS)?;
            limits::check(
                "points × numbers in the rules",
                points * numbers,
                limits::POINT_NUMBERS,
            )?;
            games(options.games)
        }
        Command::Tune(options) => {
            let most = options.vary.iter().map(|axis| axis.values.len() as u64).max();
            limits::check("values of one rule", most.unwrap_or(0), limits::POINTS)?;
            games(options.games.unwrap_or(0))
        }
        _ => {
            let goal = astragal::pig::PigRules::of(&design.check()?)?.goal;
            limits::check("the goal", goal.into(), limits::SOLVED_GOAL)
        }
    }
}

/// How many numbers the rules have. If they are illegal, the experiment says so or mends them.
fn numbers_in(design: &Design) -> Result<u64> {
    let numbers = design.check().map_or(0, |rules| rules.knobs().len() as u64);
    limits::check("numbers in the rules", numbers, limits::NUMBERS).map(|()| numbers)
}
