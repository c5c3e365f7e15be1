//! A request's parameters. Each is taken out as it is read, so that one which nothing reads can be refused.

use std::collections::BTreeMap;
use std::str::FromStr;

use rosemary_memory::{Error, ErrorCode, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

const SHOWN_CHARS: usize = 60;

#[derive(Default)]
pub struct Params {
    given: BTreeMap<String, Value>,
    /// Those that were asked for, to name in a refusal.
    known: Vec<&'static str>,
}

impl Params {
    pub fn new(body: Map<String, Value>) -> Self {
        Self { given: body.into_iter().collect(), known: Vec::new() }
    }

    pub fn with_query(mut self, query: Vec<(String, String)>) -> Result<Self> {
        for (name, text) in query {
            let differs = match self.given.get(&name) {
                None | Some(Value::Null) => false,
                Some(Value::String(known)) => *known != text,
                Some(known) => from_text(&text).as_ref() != Some(known),
            };
            if differs {
                return Err(invalid(format!("The parameter {:?} is given twice. Give it once.", shortened(&name))));
            }
            self.given.insert(name, text.into());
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
            Some(value) => Option::<T>::deserialize(&value)
                .or_else(|error| respelt(&value).and_then(|value| serde_json::from_value(value).ok()).ok_or(error)),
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

    /// Reads parameters that a refusal need not offer.
    pub fn unlisted(&mut self, read: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let listed = self.known.len();
        read(self).map(|()| self.known.truncate(listed))
    }

    /// Refuses whatever has not been read.
    pub fn finish(self) -> Result<()> {
        let unread = self.given.into_iter().find(|(_, given)| !given.is_null());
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

/// The one other reading of a value that is not of its parameter's type. A query string has only texts, and models
/// write JSON inside a text, or 10.0 for 10.
fn respelt(value: &Value) -> Option<Value> {
    /// Up to here, a float holds every whole number.
    const EXACT: f64 = 9e15;
    let value = value.as_str().map_or_else(|| Some(value.clone()), from_text)?;
    let whole = value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < EXACT);
    Some(whole.map_or(value, |number| (number as i64).into()))
}

/// Mem0's Python client puts a dictionary into a query string as Python prints it.
fn from_text(text: &str) -> Option<Value> {
    match text.trim() {
        "" => Some(Value::Null),
        "True" => Some(true.into()),
        "False" => Some(false.into()),
        json if json.contains(['"', '\\']) => serde_json::from_str(json).ok(),
        printed => serde_json::from_str(&printed.replace('\'', "\"")).ok(),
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
    fn a_value_of_another_type_is_taken_only_if_it_has_one_reading() {
        let one = |value: Value| Params::new(Map::from_iter([("it".into(), value)]));
        for ten in [json!("10"), json!(10.0), json!(" 10.0")] {
            assert_eq!(one(ten).take::<usize>("it"), Ok(Some(10)));
        }
        for not_whole in [json!(10.5), json!("ten"), json!(-1.0), json!(1e30), json!([10])] {
            assert!(one(not_whole).take::<usize>("it").is_err());
        }
        assert_eq!(one(json!("[\"a\"]")).take("it"), Ok(Some(vec!["a".to_owned()])));
        assert_eq!(one(json!("[\"a\"]")).take("it"), Ok(Some("[\"a\"]".to_owned())));
        assert_eq!(one(json!("")).take::<Map<_, _>>("it"), Ok(None));
        assert!(one(json!("{\"a\": ")).take::<Map<_, _>>("it").is_err());
    }

    #[test]
    fn a_parameter_may_be_in_the_body_and_the_query_if_they_agree() {
        let both = |text: &str| {
            Params::new(Map::from_iter([("page".into(), json!(2))])).with_query(vec![("page".into(), text.into())])
        };
        assert_eq!(both("2").unwrap().take("page"), Ok(Some(2)));
        assert!(both("3").is_err());
    }

    #[test]
    fn what_is_not_read_is_refused_by_name_unless_it_is_null() {
        let params = |value: Value| Params::new(Map::from_iter([("prompt".into(), value)]));
        assert!(params(json!("Be brief.")).finish().unwrap_err().message.contains("\"prompt\""));
        assert_eq!(params(Value::Null).finish(), Ok(()));
    }
}
