//! The graph of the MCP reference memory server: entities with observations, and relations between them.

use crate::importer::Out;
use crate::json::{Json, JsonFormat};
use crate::{Error, Found, Listed, Result};

pub struct McpMemory;

impl JsonFormat for McpMemory {
    fn name(&self) -> &'static str {
        "MCP memory"
    }

    fn description(&self) -> &'static str {
        "the MCP memory server's file"
    }

    fn claims(&self, record: Json) -> bool {
        is_entity(record) || is_relation(record) || members(record).any(|one| is_entity(one) || is_relation(one))
    }

    fn read(&mut self, place: &str, record: Json, out: &mut Out) -> Result<()> {
        if record.get("entities").or(record.get("relations")).is_list() {
            return (1..).zip(members(record)).try_for_each(|(number, member)| {
                let place = format!("item {number}");
                let read = read_member(&place, member, out);
                out.report(&place, read)
            });
        }
        read_member(place, record, out)
    }
}

fn is_entity(record: Json) -> bool {
    record.get("name").is_text() && (record.get("observations").is_list() || record.get("type").is("entity"))
}

fn is_relation(record: Json) -> bool {
    record.get("relationType").is_text() && record.get("from").exists()
}

/// The server's `read_graph` gives the whole graph as one object.
fn members(graph: Json<'_>) -> impl Iterator<Item = Json<'_>> {
    graph.get("entities").items().chain(graph.get("relations").items())
}

fn read_member(place: &str, member: Json, out: &mut Out) -> Result<()> {
    let mut give = |text| out.give(place, Found::Memory(Listed { text, created: member.time(), ..Listed::default() }));
    if let (Some(from), Some(verb), Some(to)) =
        (name(member.get("from")), member.get("relationType").label(), name(member.get("to")))
    {
        return give(format!("{from} {} {}.", spelled_out(&verb), to.trim_end_matches('.')));
    }
    let subject = name(member.get("name"))
        .ok_or_else(|| Error::of("It is neither an entity with a name nor a relation with both of its ends."))?;
    let observations =
        member.get("observations").items().filter_map(|one| one.first_of(&["content", "text"]).or(one).text());
    observations.filter(|text| !text.trim().is_empty()).try_for_each(|text| {
        let text = text.trim();
        let has_subject = text.strip_prefix(&subject).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric));
        give(if has_subject { text.to_owned() } else { format!("{subject}: {text}") })
    })
}

/// The server's own prompt names people as `Ada_Moss` and `default_user`. Other underscores may be a program's.
fn name(field: Json) -> Option<String> {
    let name = field.label()?;
    Some(match name.as_str() {
        "default_user" | "user" => "User".into(),
        _ if name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase) => name.replace('_', " "),
        _ => name,
    })
}

/// `works_at`, `WORKS_AT` and `worksAt` are "works at".
fn spelled_out(verb: &str) -> String {
    if verb.contains(' ') {
        return verb.to_owned();
    }
    let mut words = String::new();
    for (letter, before) in verb.chars().zip(" ".chars().chain(verb.chars())) {
        words.extend((letter.is_uppercase() && before.is_lowercase()).then_some(' '));
        words.extend(if letter == '_' { ' ' } else { letter }.to_lowercase());
    }
    words
}
