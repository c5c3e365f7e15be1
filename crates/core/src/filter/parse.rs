//! Reads a filter from JSON, in the dialects of Mem0's library and of its hosted service.

use std::cmp::Ordering;

use serde_json::{Map, Value};

use super::comparison::{Test, When};
use super::{Field, Node};
use crate::error::{Error, Result};
use crate::text;

const DEEPEST: usize = 16;
const OPERATORS: [&str; 10] = ["eq", "ne", "in", "nin", "gt", "gte", "lt", "lte", "contains", "icontains"];

pub(super) fn node(value: &Value, depth: usize) -> Result<Node> {
    let Value::Object(siblings) = value else {
        return Err(Error::invalid(r#"A filter is a JSON object, such as {"categories": "pets"}."#));
    };
    let sibling = |(key, value): (&String, &Value)| match key.as_str() {
        "AND" | "OR" | "NOT" => {
            let parts = value.as_array().filter(|parts| !parts.is_empty());
            let parts = parts.ok_or_else(|| Error::invalid(format!("{key} takes a list of one or more filters.")))?;
            let parts = parts.iter().map(|part| node(part, deeper(depth)?)).collect::<Result<_>>()?;
            Ok(match key.as_str() {
                "AND" => Node::All(parts),
                "OR" => Node::Any(parts),
                _ => Node::Not(Node::Any(parts).into()),
            })
        }
        "metadata" => metadata(&[], value, depth),
        // The hosted dialect's names.
        "memory_ids" => condition(&Field::Own("id".into()), value),
        "timestamp" => condition(&Field::Own("valid_from".into()), value),
        "keywords" if value.is_string() => operator(&Field::Own("memory".into()), "icontains", value),
        "keywords" => condition(&Field::Own("memory".into()), value),
        _ => condition(&Field::Own(key.clone()), value),
    };
    siblings.iter().map(sibling).collect::<Result<_>>().map(Node::All)
}

fn deeper(depth: usize) -> Result<usize> {
    match depth {
        DEEPEST.. => Err(Error::invalid(format!("The filter is nested more than {DEEPEST} deep. Flatten it."))),
        _ => Ok(depth + 1),
    }
}

/// Under `metadata`, an object holds further keys, unless it holds an operator.
fn metadata(path: &[String], value: &Value, depth: usize) -> Result<Node> {
    let has_keys = |map: &&Map<String, Value>| path.is_empty() || !map.keys().any(|key| OPERATORS.contains(&&**key));
    match value.as_object().filter(has_keys) {
        Some(keys) => (keys.iter())
            .map(|(key, value)| metadata(&[path, std::slice::from_ref(key)].concat(), value, deeper(depth)?))
            .collect::<Result<_>>()
            .map(Node::All),
        None if path.is_empty() => Err(Error::invalid(r#"metadata takes an object, such as {"topic": "pets"}."#)),
        None => condition(&Field::Metadata(path.into()), value),
    }
}

fn condition(field: &Field, value: &Value) -> Result<Node> {
    match value {
        Value::Object(operators) if operators.is_empty() => {
            Err(Error::invalid(format!("The condition on {:?} is empty. Give it an operator.", field.name())))
        }
        Value::Object(operators) => {
            operators.iter().map(|(name, value)| operator(field, name, value)).collect::<Result<_>>().map(Node::All)
        }
        Value::Array(_) => operator(field, "in", value),
        _ if value == "*" => Ok(Node::Test(field.clone(), Test::IsSet)),
        _ => operator(field, "eq", value),
    }
}

fn operator(field: &Field, name: &str, value: &Value) -> Result<Node> {
    use Ordering::{Equal, Greater, Less};
    let wants = |what: &str| Error::invalid(format!("The operator {name:?} on {:?} takes {what}.", field.name()));
    let is_scalar = |value: &Value| !value.is_array() && !value.is_object();
    let compares = |ways| match value.is_number() || value.as_str().and_then(When::read).is_some() {
        true => Ok(Test::Compares(value.clone(), ways)),
        false => Err(wants("a number, or a date such as 2024-02-29")),
    };
    let words = || value.as_str().ok_or_else(|| wants("a text"));
    let test = match name {
        "eq" | "ne" => {
            Test::OneOf(vec![Some(value).filter(|it| is_scalar(it)).ok_or_else(|| wants("one value"))?.clone()])
        }
        "in" | "nin" => {
            let values = value.as_array().filter(|values| values.iter().all(is_scalar));
            Test::OneOf(values.ok_or_else(|| wants("a list of values"))?.clone())
        }
        "gt" => compares(&[Greater])?,
        "gte" => compares(&[Greater, Equal])?,
        "lt" => compares(&[Less])?,
        "lte" => compares(&[Less, Equal])?,
        "contains" => Test::Contains(words()?.into()),
        "icontains" => Test::ContainsFolded(text::fold(words()?)),
        _ => {
            let known = OPERATORS.join(", ");
            return Err(Error::invalid(format!("The filter has an unknown operator {name:?}. Use one of: {known}.")));
        }
    };
    let test = Node::Test(field.clone(), test);
    Ok(if matches!(name, "ne" | "nin") { Node::Not(test.into()) } else { test })
}
