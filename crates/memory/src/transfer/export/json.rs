//! The JSON export: all that the vault holds but what can be made again, a record a line.

use rosemary_core::{Event, Id, Link, Memory, Message, Result, Scope, Standing, Time};
use rosemary_vault::{Db, Ending, Judgement, NotePart, Provenance, Stage, Subject};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Page;
use crate::audience;
use crate::transfer::sections::{FORMAT, Section, VERSION};

#[derive(Deserialize, Serialize)]
pub struct ExportedMemory {
    #[serde(flatten)]
    pub memory: Memory,
    pub standing: Standing,
    pub links: Vec<Link>,
    pub history: Vec<Event>,
    /// Those in which it is the earlier.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub judgements: Vec<Judgement>,
    /// The message whose ending superseded it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ended_by: Option<Id<Message>>,
}

#[derive(Deserialize, Serialize)]
pub struct ExportedMessage {
    #[serde(flatten)]
    pub message: Message,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub endings: Vec<Ending>,
    /// The version of the reader that has read it, or is to read it again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reader: Option<u32>,
    /// Whether its job is to read it again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub awaits_rereading: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part_of: Option<NotePart>,
    /// It is a reply that was cut short.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stopped: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub provenance: Option<Provenance>,
}

/// The array of one section.
struct List<'p, 'a> {
    page: &'p mut Page<'a>,
    separator: &'static str,
}

pub(super) fn write(db: &Db, scope: Option<&Scope>, now: Time, page: &mut Page) -> Result<()> {
    page.put(&format!(
        "{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {VERSION},\n  \"exported_at\": {}",
        json!(now)
    ))?;
    // A tombstone, a rule or a lifetime covers its whole user, and a receipt has no scope.
    let user = scope.map(|scope| scope.user_id.as_str());
    for section in Section::ALL {
        page.put(&format!(",\n  \"{}\": [", section.name()))?;
        let mut list = List { page, separator: "\n    " };
        match section {
            Section::Keys => list.extend(db.keys()?.all()),
            Section::Conversations => db.scoped_conversations(scope)?.into_iter().try_for_each(|mut conversation| {
                if conversation.audience.is_none() {
                    conversation.audience = audience::inferred(db, conversation.id)?;
                }
                list.push(conversation)
            }),
            Section::Messages => db.each_message(scope, &mut |message| {
                let (endings, reader) = (db.endings(message.id)?, db.reader_of(message.id)?);
                let awaits_rereading = db.is_reread(message.id)? && db.job(Subject::Message(message.id))?.is_some();
                let (part_of, stopped) = (db.note_part(message.id)?, db.was_stopped(message.id)?);
                let provenance = db.provenance(message.id)?;
                list.push(ExportedMessage { message, endings, reader, awaits_rereading, part_of, stopped, provenance })
            }),
            Section::Memories => db.each_memory(scope, &mut |memory| {
                let (links, history) = (db.links(memory.id)?, db.history(memory.id)?);
                let mut judgements = db.judgements(memory.id)?;
                judgements.retain(|judgement| judgement.earlier == memory.id);
                let (standing, ended_by) = (memory.standing.clone(), db.ended_by(memory.id)?);
                list.push(ExportedMemory { memory, standing, links, history, judgements, ended_by })
            }),
            Section::Uses => list.extend(db.uses(scope)?),
            // A restore queues a memory that has no claim by itself.
            Section::Jobs => {
                db.each_job(scope, &mut |job| if job.stage == Stage::Describe { Ok(()) } else { list.push(job) })
            }
            Section::Rules => list.extend(db.user_rules(user)?),
            Section::Lifetimes => list.extend(db.user_lifetimes(user)?),
            Section::Tombstones => list.extend(db.tombstones(user.map(Scope::of_user).as_ref())?),
            Section::Imports => db.each_import_mark(scope, &mut |mark| list.push(mark)),
            Section::Receipts => list.extend(db.receipts()?.into_iter().filter(|_| scope.is_none())),
        }?;
        page.put("\n  ]")?;
    }
    // No section, since it is not restored: a file that is imported must not choose which folders are read.
    let watches = db.watches(scope)?;
    if !watches.is_empty() {
        page.put(&format!(",\n  \"watched_folders\": {}", json!(watches)))?;
    }
    page.put("\n}\n")
}

impl List<'_, '_> {
    fn push(&mut self, record: impl Serialize) -> Result<()> {
        self.page.put(std::mem::replace(&mut self.separator, ",\n    "))?;
        self.page.with(|out| Ok(serde_json::to_writer(out, &record)?))
    }

    fn extend(&mut self, records: impl IntoIterator<Item: Serialize>) -> Result<()> {
        records.into_iter().try_for_each(|record| self.push(record))
    }
}
