//! Memories as JSON, in the shapes that Mem0 and its clients write.

use std::collections::HashSet;

use serde_json::Value;

use super::{Contents, Entry, Importer, Listed, Record, sample};
use crate::transfer::document::Document;
use crate::transfer::fields::{Fields, is_named};
use crate::{Error, Metadata, Result, Scope, text};

const TEXT_FIELDS: &[&str] = &["memory", "text", "content"];
/// Much other JSON has a `text` or a `content`. It is a memory only if it has no fields but these beside it.
const OTHER_FIELDS: &str = "id hash score metadata categories tags state user_id agent_id run_id app_id \
    created_at updated_at timestamp date expiration_date";

pub struct MemoryList;

impl Importer for MemoryList {
    fn name(&self) -> &'static str {
        r#"memories as JSON or JSON Lines ({"results": [{"memory": …}]})"#
    }

    fn read(&self, document: &Document, scope: &Scope) -> Result<Option<Contents>> {
        let items = document.items(&["results", "records", "memories"])?;
        if !sample(&items).any(|value| is_memory(&value)) {
            return Ok(None);
        }
        let (mut entries, mut owners) = (Vec::new(), Vec::new());
        for item in items {
            let read = item.value().and_then(|value| Ok((read_memory(&value)?, value.label(&["user_id"])?)));
            owners.push(read.as_ref().ok().and_then(|(_, owner)| owner.clone()));
            entries.push(Entry { place: item.place, record: read.map(|(memory, _)| Record::Memory(memory)) });
        }
        // One person's list may go to any user, but several people's memories are never mixed in one.
        if owners.iter().flatten().collect::<HashSet<_>>().len() > 1 {
            for (entry, owner) in entries.iter_mut().zip(owners) {
                if let Some(owner) = owner.filter(|owner| *owner != scope.user_id) {
                    let reason =
                        format!("The file has several users, and this is of {owner:?}. Import it as that user.");
                    entry.record = Err(Error::invalid(reason));
                }
            }
        }
        Ok(Some(Contents::Records(entries)))
    }
}

fn is_memory(value: &Value) -> bool {
    let is_expected =
        |key: &String| OTHER_FIELDS.split(' ').chain(TEXT_FIELDS.iter().copied()).any(|name| is_named(key, name));
    let is_sentence = |value: &Value| value.as_str().is_some_and(|text| text::words(text).len() > 1);
    match value {
        Value::Object(_) if value.field(&["memory"]).is_some_and(Value::is_string) => true,
        Value::Object(fields) => {
            value.field(TEXT_FIELDS).is_some_and(Value::is_string) && fields.keys().all(is_expected)
        }
        _ => is_sentence(value),
    }
}

fn read_memory(item: &Value) -> Result<Listed> {
    let text = item.field(TEXT_FIELDS).unwrap_or(item).as_str();
    let text = text.ok_or_else(|| Error::invalid("It has no text in a field named memory, text or content."))?;
    let state = item.label(&["state", "event"])?.map(|state| text::fold(&state));
    let is_current =
        matches!(state.as_deref(), None | Some("active" | "unreviewed" | "confirmed" | "add" | "update" | "none"));
    let is_flagged =
        item.field(&["deleted_at", "is_deleted"]).is_some_and(|flag| *flag != false && *flag != 0 && *flag != "");
    if !is_current || is_flagged {
        return Err(Error::invalid("The file marks it as deleted, or as not believed."));
    }
    let metadata = match item.field(&["metadata"]) {
        None => Metadata::new(),
        Some(Value::Object(metadata)) => metadata.clone(),
        Some(_) => return Err(Error::invalid("Its metadata must be a JSON object.")),
    };
    Ok(Listed {
        text: text.to_owned(),
        created: item.time()?.map(|time| time.moment),
        expires: item.label(&["expiration_date"])?.map(|date| date.parse()).transpose()?,
        metadata,
    })
}
