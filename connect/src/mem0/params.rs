//! A request's parameters. Each is taken out as it is read, so that one which nothing reads can be refused.

use std::collections::BTreeMap;
use std::str::FromStr;

use rosemary_memory::{Error, ErrorCode, Result};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

const SHOWN_CHARS: usize = 60;

#[derive(Default)]
pub struct Params {
    given: BTreeMap<String, Given>,
    /// Those that were asked for, to name in a refusal.
    known: Vec<&'static str>,
}

enum Given {
    Json(Value),
    /// From a query string, which has no types.
    Text(String),
}

impl Params {
    pub fn new(body: Map<String, Value>) -> Self {
        Self { given: body.into_iter().map(|(name, value)| (name, Given::Json(value))).collect(), known: Vec::new() }
    }

    pub fn with_query(mut self, query: Vec<(String, String)>) -> Result<Self> {
        for (name, text) in query {
            if self.given.insert(name.clone(), Given::Text(text)).is_some() {
                return Err(invalid(format!("The parameter {:?} is given twice. Give it once.", shortened(&name))));
            }
        }
        Ok(self)
    }

    /// Null counts as not given.
    pub fn take<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<Option<T>> {
        Ok(self.take_nullable(name)?.flatten())
    }

    pub fn take_nullable<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<Option<Option<T>>> {
        self.known.push(name);
        let read = match self.given.remove(name) {
            None => return Ok(None),
            Some(Given::Json(value)) => serde_json::from_value(value),
            Some(Given::Text(text)) => serde_json::from_value(text.clone().into())
                .or_else(|error| serde_json::from_str(&as_json(&text)).map_err(|_| error)),
        };
        read.map(Some).map_err(|error| invalid(format!("Cannot read {name}: {}.", without_value(&error))))
    }

    pub fn require<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<T> {
        self.take(name)?.ok_or_else(|| invalid(format!("The parameter {name} is missing.")))
    }

    /// A text or a number that the engine reads, such as a date.
    pub fn parse<T: FromStr<Err = Error>>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.take(name)?.map(|value| parsed(name, value)).transpose()
    }

    /// For an option of which Rosemary has one setting.
    pub fn only(&mut self, name: &'static str, setting: Value) -> Result<()> {
        let is_other = match setting.as_bool() {
            Some(setting) => self.take::<bool>(name)?.is_some_and(|given| given != setting),
            None => self.take::<Value>(name)?.is_some_and(|given| given != setting),
        };
        if is_other { Err(invalid(format!("Rosemary supports {name} only as {setting}."))) } else { Ok(()) }
    }

    /// Refuses whatever has not been read.
    pub fn finish(self) -> Result<()> {
        let unread = self.given.into_iter().find(|(_, given)| !matches!(given, Given::Json(Value::Null)));
        let Some((name, _)) = unread else { return Ok(()) };
        let known = if self.known.is_empty() { "none".into() } else { self.known.join(", ") };
        Err(invalid(format!("Rosemary does not support the parameter {:?} here. It takes: {known}.", shortened(&name))))
    }
}

pub fn parsed<T: FromStr<Err = Error>>(name: &str, value: Value) -> Result<T> {
    let text = match value {
        Value::String(text) => text,
        other => other.to_string(),
    };
    text.parse().map_err(|error| invalid(format!("Cannot read {name}. {error}")))
}

pub fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorCode::InvalidInput, message)
}

pub fn shortened(text: &str) -> String {
    text.chars().take(SHOWN_CHARS).collect()
}

/// Mem0's Python client puts a dictionary into a query string as Python prints it.
fn as_json(text: &str) -> String {
    match text {
        "True" | "False" => text.to_lowercase(),
        _ if text.contains(['"', '\\']) => text.to_owned(),
        _ => text.replace('\'', "\""),
    }
}

/// Serde quotes the value, which may be long.
fn without_value(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let expected = message.rsplit_once("expected ").map_or(message.as_str(), |(_, expected)| expected);
    let plain = match expected {
        "usize" => "a whole number that is not negative",
        "f32" => "a number",
        "a map" => "an object",
        "a sequence" => "a list",
        other => other,
    };
    format!("expected {plain}")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn query(pairs: &[(&str, &str)]) -> Result<Params> {
        Params::default().with_query(pairs.iter().map(|(name, text)| (name.to_string(), text.to_string())).collect())
    }

    #[test]
    fn a_query_string_is_read_as_the_type_that_is_asked_for() {
        let mut params = query(&[("user_id", "7"), ("page", "7"), ("all", "True"), ("f", "{'a': 'b'}")]).unwrap();
        assert_eq!(params.take("user_id"), Ok(Some("7".to_owned())));
        assert_eq!(params.take("page"), Ok(Some(7)));
        assert_eq!(params.take("all"), Ok(Some(true)));
        assert_eq!(params.require::<Map<_, _>>("f").map(Value::from), Ok(json!({"a": "b"})));
        assert_eq!(params.finish(), Ok(()));
        assert!(query(&[("page", "1"), ("page", "2")]).is_err());
    }

    #[test]
    fn what_is_not_read_is_refused_by_name_unless_it_is_null() {
        let params = |value: Value| Params::new(Map::from_iter([("prompt".into(), value)]));
        assert!(params(json!("Be brief.")).finish().unwrap_err().message.contains("\"prompt\""));
        assert_eq!(params(Value::Null).finish(), Ok(()));
    }
}
