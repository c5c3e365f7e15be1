//! Reads the fields of other programs' JSON, where any may be missing, null or spelled in another case.

use serde_json::Value;

use crate::{Error, Moment, Result};

const LONGEST_LABEL: usize = 256;
const TIME_FIELDS: &[&str] = &["created_at", "timestamp", "create_time", "date"];

/// A time, and how the file wrote it.
#[derive(Clone)]
pub struct Stated {
    pub moment: Moment,
    pub written: String,
}

pub trait Fields {
    /// The first of `names` that is there and not null.
    fn field(&self, names: &[&str]) -> Option<&Value>;

    /// A short text or number, such as an id or a name.
    fn label(&self, names: &[&str]) -> Result<Option<String>> {
        let label = match self.field(names) {
            None => return Ok(None),
            Some(Value::String(text)) if text.chars().count() <= LONGEST_LABEL => text.trim().to_owned(),
            Some(Value::Number(number)) => number.to_string(),
            Some(_) => {
                let name = names.join(" or ");
                return Err(Error::invalid(format!("Its {name} must be text of up to {LONGEST_LABEL} characters.")));
            }
        };
        Ok(Some(label).filter(|label| !label.is_empty()))
    }

    fn time(&self) -> Result<Option<Stated>> {
        self.label(TIME_FIELDS)?.map(|written| Ok(Stated { moment: written.parse()?, written })).transpose()
    }
}

impl Fields for Value {
    fn field(&self, names: &[&str]) -> Option<&Value> {
        let object = self.as_object()?;
        let named = |name: &&str| object.iter().find(|(key, value)| is_named(key, name) && !value.is_null());
        names.iter().find_map(named).map(|(_, value)| value)
    }
}

/// `createdAt`, `Created At` and `created_at` are one name.
pub fn is_named(key: &str, name: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
    }
    letters(key).eq(letters(name))
}
