//! Mem0's filters, with one meaning for each operator. A filter only ever narrows what its scope covers.

mod comparison;
mod parse;
#[cfg(test)]
mod tests;
mod users;

use std::str::FromStr;

use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::memory::Memory;
use crate::scope::Scope;
use crate::visibility::Visibility;
use comparison::Test;

const MOST_BYTES: usize = 64_000;

/// Parsed from JSON, such as `{"OR": [{"categories": "pets"}, {"created_at": {"gte": "2024-03"}}]}`.
#[derive(Clone, Debug)]
pub struct Filter {
    node: Node,
    /// That of the client who is asking.
    visibility: Option<Visibility>,
}

#[derive(Clone, Debug)]
enum Node {
    All(Vec<Node>),
    Any(Vec<Node>),
    Not(Box<Node>),
    Test(Field, Test),
}

#[derive(Clone, Debug)]
pub enum Field {
    Own(String),
    /// A path of keys into a memory's metadata.
    Metadata(Vec<String>),
}

impl FromStr for Filter {
    type Err = Error;

    fn from_str(json: &str) -> Result<Self> {
        if json.len() > MOST_BYTES {
            return Err(Error::invalid(format!("The filter is larger than {MOST_BYTES} bytes. Shorten it.")));
        }
        let value = serde_json::from_str(json).map_err(|error| {
            Error::invalid(format!(r#"The filter is not JSON: {error}. Write one like {{"categories": "pets"}}."#))
        })?;
        Ok(Self { node: parse::node(&value, 1)?, visibility: None })
    }
}

impl Filter {
    /// Takes only what a client may see, so that a search leaves the rest out before its cut.
    pub fn seen_by(visibility: Visibility, filter: Option<Self>) -> Self {
        Self { node: filter.map_or(Node::All(Vec::new()), |filter| filter.node), visibility: Some(visibility) }
    }

    /// `read` gives the value of a field, or null.
    pub fn accepts(&self, read: &dyn Fn(&Field) -> Value) -> bool {
        self.node.accepts(read)
    }

    pub fn accepts_memory(&self, memory: &Memory) -> bool {
        self.visibility.as_ref().is_none_or(|visibility| visibility.admits(memory))
            && self.accepts(&|field| of_memory(memory, field))
    }

    /// Refuses a filter on anything but these fields. `of` names what has them.
    pub fn keep_to(&self, fields: &[&str], of: &str) -> Result<()> {
        let Some(name) = self.fields().into_iter().find(|name| !fields.contains(name)) else { return Ok(()) };
        Err(Error::invalid(format!("{of} has no field {name:?}. Filter on one of: {}.", fields.join(", "))))
    }

    pub fn tests_any(&self, fields: &[&str]) -> bool {
        self.fields().iter().any(|name| fields.contains(name))
    }

    fn fields(&self) -> Vec<&str> {
        let (mut open, mut fields) = (vec![&self.node], Vec::new());
        while let Some(node) = open.pop() {
            match node {
                Node::All(nodes) | Node::Any(nodes) => open.extend(nodes),
                Node::Not(node) => open.push(node),
                Node::Test(field, _) => fields.push(field.name()),
            }
        }
        fields
    }
}

impl Field {
    pub fn name(&self) -> &str {
        match self {
            Self::Own(name) => name,
            Self::Metadata(_) => "metadata",
        }
    }
}

impl Node {
    fn accepts(&self, read: &dyn Fn(&Field) -> Value) -> bool {
        match self {
            Self::All(nodes) => nodes.iter().all(|node| node.accepts(read)),
            Self::Any(nodes) => nodes.iter().any(|node| node.accepts(read)),
            Self::Not(node) => !node.accepts(read),
            Self::Test(field, test) => match read(field) {
                Value::Array(values) => values.iter().any(|value| test.passes(value)),
                value => test.passes(&value),
            },
        }
    }
}

/// Any name that is no field of a memory is a key of its metadata.
fn of_memory(memory: &Memory, field: &Field) -> Value {
    let path = match field {
        Field::Own(name) => std::slice::from_ref(name),
        Field::Metadata(path) => path,
    };
    match field.name() {
        "id" => json!(memory.id),
        "memory" => json!(memory.text),
        "state" => json!(memory.state),
        "attributed_to" => json!(memory.attributed_to),
        "pinned" => json!(memory.pinned),
        "categories" => json!(memory.categories),
        "entities" => json!(memory.entities),
        "valid_from" => json!(memory.valid_from),
        "valid_to" => json!(memory.valid_to),
        "expiration_date" => json!(memory.expiration_date),
        "created_at" => json!(memory.created_at),
        "updated_at" => json!(memory.updated_at),
        name if Scope::FIELDS.contains(&name) => json!(memory.scope.field(name)),
        _ => {
            let top = path.first().and_then(|key| memory.metadata.get(key));
            path.iter().skip(1).fold(top, |value, key| value?.get(key)).cloned().unwrap_or_default()
        }
    }
}
