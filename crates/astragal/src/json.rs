//! Requests written as JSON, as the server and Python send them.

use std::str::FromStr;

use serde_json::{Map, Value};

use crate::pig::SolveOptions;
use crate::{
    Catalog, Command, CompareOptions, Design, Error, ImpactOptions, Request, Result, Seed, Setting,
    SimulateOptions, SweepOptions, Target, Try, TuneOptions, Vary, expand_values, typed,
};

const COMMANDS: [&str; 7] = ["simulate", "compare", "sweep", "impact", "tune", "solve", "duel"];

impl Request {
    /// Reads the JSON `body` of a `command`, such as `simulate`.
    ///
    /// Its fields are named as the command line's flags are, and take the same text or plain
    /// numbers, lists and objects. The game is `game` (a name, a path or an object of rules) or
    /// `rules` (the text of a rule file). An unknown field is an error, and null counts as absent.
    pub fn from_json(command: &str, body: &Value, catalog: &Catalog) -> Result<Self> {
        let mut fields = Fields::of(body)?;
        let design = fields.design(catalog)?;
        let command = fields.command(command, catalog)?;
        fields.refuse_others()?;
        Ok(Self::new(design, command))
    }
}

/// The game that the fields `game` or `rules`, and `set`, describe. Other fields are ignored.
pub fn design_from_json(body: &Value, catalog: &Catalog) -> Result<Design> {
    Fields::of(body)?.design(catalog)
}

struct Fields<'a> {
    body: &'a Map<String, Value>,
    asked_for: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    fn of(body: &'a Value) -> Result<Self> {
        let body = body.as_object().ok_or_else(|| Error::input("a request must be an object"))?;
        Ok(Self { body, asked_for: Vec::new() })
    }

    fn design(&mut self, catalog: &Catalog) -> Result<Design> {
        let design = match (self.value("game"), self.read("rules", text)?) {
            (Some(game), None) => load(game, catalog)?,
            (None, Some(rules)) => catalog.parse("rules.toml", &rules)?,
            _ => return Err(Error::input("give either `game` or `rules`")),
        };
        self.settle(design)
    }

    /// Rules given as data have no name, so they go by their place after the baseline.
    fn others(&mut self, catalog: &Catalog) -> Result<Vec<Design>> {
        let games = self.value("others").map_or(&[][..], items).iter().zip(2..);
        let other = |(game, place): (&Value, u32)| {
            let design = self.settle(load(game, catalog)?)?;
            Ok(if game.is_object() { design.named(&format!("game {place}")) } else { design })
        };
        games.map(other).collect()
    }

    fn settle(&mut self, mut design: Design) -> Result<Design> {
        for setting in self.read("set", settings)?.unwrap_or_default() {
            design.apply(&setting)?;
        }
        Ok(design)
    }

    fn command(&mut self, name: &str, catalog: &Catalog) -> Result<Command> {
        Ok(match name {
            "simulate" => Command::Simulate(SimulateOptions {
                games: self.read("games", count)?,
                seed: self.read("seed", seed)?,
                precision: self.read("precision", number)?,
                shard: self.read("shard", parsed)?,
            }),
            "compare" => {
                let others = self.others(catalog)?;
                let options = CompareOptions {
                    tries: self.read("try", tries)?.unwrap_or_default(),
                    games: self.read("games", count)?.unwrap_or(CompareOptions::default().games),
                    seed: self.read("seed", seed)?,
                };
                Command::Compare(others, options)
            }
            "sweep" => Command::Sweep(SweepOptions {
                vary: self.read("vary", varied)?.unwrap_or_default(),
                games: self.read("games", count)?.unwrap_or(SweepOptions::default().games),
                seed: self.read("seed", seed)?,
            }),
            "impact" => Command::Impact(ImpactOptions {
                metric: self.read("metric", text)?,
                steps: self.read("step", settings)?.unwrap_or_default(),
                games: self.read("games", count)?.unwrap_or(ImpactOptions::default().games),
                seed: self.read("seed", seed)?,
            }),
            "tune" => Command::Tune(TuneOptions {
                vary: self.read("vary", varied)?.unwrap_or_default(),
                targets: self.read("target", targets)?.unwrap_or_default(),
                tolerance: self.read("tolerance", number)?,
                games: self.read("games", count)?,
                seed: self.read("seed", seed)?,
            }),
            "solve" => Command::Solve(SolveOptions {
                at: self.read("at", position)?,
                against: self.read("against", text)?,
                policy: false,
            }),
            "duel" => {
                Command::Duel(self.read("strategies", |v| each(v, text))?.unwrap_or_default())
            }
            _ => {
                return Err(
                    Error::input(format!("unknown command `{name}`")).suggest(name, COMMANDS)
                );
            }
        })
    }

    fn value(&mut self, name: &'static str) -> Option<&'a Value> {
        if !self.asked_for.contains(&name) {
            self.asked_for.push(name);
        }
        self.body.get(name).filter(|value| !value.is_null())
    }

    fn read<T>(&mut self, name: &'static str, read: fn(&Value) -> Result<T>) -> Result<Option<T>> {
        self.value(name).map(read).transpose().map_err(|error| error.context(format!("`{name}`")))
    }

    fn refuse_others(&self) -> Result<()> {
        let mut given = self.body.iter().filter(|(_, value)| !value.is_null());
        match given.find(|(name, _)| !self.asked_for.contains(&name.as_str())) {
            Some((name, _)) => {
                Err(Error::input(format!("unknown field `{name}`")).suggest(name, &self.asked_for))
            }
            None => Ok(()),
        }
    }
}

fn load(game: &Value, catalog: &Catalog) -> Result<Design> {
    match game {
        Value::String(name) => catalog.load(name),
        Value::Object(_) => catalog.from_value(game),
        _ => Err(Error::input("a game must be a preset's name, a path or a table of rules")),
    }
}

/// A list's items, or the value as the only one.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn each<T>(value: &Value, read: impl Fn(&Value) -> Result<T>) -> Result<Vec<T>> {
    items(value).iter().map(read).collect()
}

/// An object's entries, each read by `entry`, or a list of what the command line takes.
fn keyed<T: FromStr<Err = Error>>(
    value: &Value,
    entry: impl Fn(&str, &Value) -> Result<T>,
) -> Result<Vec<T>> {
    match value {
        Value::Object(table) => table.iter().map(|(key, value)| entry(key, value)).collect(),
        _ => each(value, parsed),
    }
}

fn text(value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(number) => Ok(number.to_string()),
        _ => Err(Error::input("it must be text or a number")),
    }
}

fn parsed<T: FromStr<Err = Error>>(value: &Value) -> Result<T> {
    text(value)?.parse()
}

fn count(value: &Value) -> Result<u64> {
    typed::count(&text(value)?)
}

fn number(value: &Value) -> Result<f64> {
    typed::number(&text(value)?)
}

fn seed(value: &Value) -> Result<Seed> {
    parsed(value)
}

fn settings(value: &Value) -> Result<Vec<Setting>> {
    keyed(value, |key, value| Ok(Setting::new(key, value.clone())))
}

fn tries(value: &Value) -> Result<Vec<Try>> {
    each(value, |one| if one.is_object() { settings(one).map(Try::from) } else { parsed(one) })
}

fn varied(value: &Value) -> Result<Vec<Vary>> {
    keyed(value, |key, values| match values {
        Value::String(text) => Ok(Vary::new(key, expand_values(text)?)),
        _ => Ok(Vary::new(key, items(values).to_vec())),
    })
}

fn targets(value: &Value) -> Result<Vec<Target>> {
    keyed(value, |metric, aim| {
        let aim = text(aim)?;
        let relation = if aim.trim_start().starts_with(['=', '<', '>']) { "" } else { "=" };
        format!("{metric}{relation}{}", aim.trim_start()).parse()
    })
}

fn position(value: &Value) -> Result<[u32; 3]> {
    typed::position(&each(value, text)?.join(","))
}
