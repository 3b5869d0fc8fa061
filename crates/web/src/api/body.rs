use astragal::{Design, Error, Result, design_from_json};
use serde_json::{Map, Value};

use crate::{Shelf, limits};

/// The fields that say which rules are meant.
const OF_RULES: [&str; 3] = ["game", "rules", "set"];

/// A request's JSON object, from which the server takes the fields that are its own.
pub struct Body(Map<String, Value>);

impl Body {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let value = serde_json::from_str(&astragal_files::decode(bytes)?).map_err(|cause| {
            Error::input(format!("the body is not JSON: {cause}"))
                .help(r#"send an object, such as {"game": "rotla", "games": 1000}"#)
        })?;
        Self::of(value)
    }

    pub fn of(value: Value) -> Result<Self> {
        let Value::Object(mut fields) = value else {
            return Err(Error::input("a request must be an object"));
        };
        fields.retain(|_, value| !value.is_null());
        for (name, limit) in limits::LISTS {
            let length = match fields.get(name) {
                Some(Value::Array(items)) => items.len(),
                Some(Value::Object(entries)) => entries.len(),
                _ => 0,
            };
            limits::check(&format!("entries in `{name}`"), length as u64, limit)?;
        }
        Ok(Self(fields))
    }

    pub fn take(&mut self, name: &str) -> Option<Value> {
        self.0.shift_remove(name)
    }

    /// Takes a field that is text or a number, and reads it as the command line would.
    pub fn read<T>(&mut self, name: &str, parse: fn(&str) -> Result<T>) -> Result<Option<T>> {
        let read = |value| match value {
            Value::String(text) => parse(&text),
            Value::Number(number) => parse(&number.to_string()),
            _ => Err(Error::input("it must be text or a number")),
        };
        self.take(name).map(read).transpose().map_err(|error| error.context(format!("`{name}`")))
    }

    /// The game that it describes. It may have had the fields `taken` besides, and no others.
    pub fn into_design(self, taken: &[&str], shelf: &Shelf) -> Result<Design> {
        if let Some(name) = self.0.keys().find(|name| !OF_RULES.contains(&name.as_str())) {
            let known = OF_RULES.iter().chain(taken);
            return Err(Error::input(format!("unknown field `{name}`")).suggest(name, known));
        }
        design_from_json(&self.into_value(), &shelf.catalog)
    }

    pub fn into_value(self) -> Value {
        self.0.into()
    }
}
