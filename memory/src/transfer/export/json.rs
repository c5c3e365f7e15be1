//! The JSON export: all that the vault holds but what can be made again, a record a line.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Page;
use crate::entity::Link;
use crate::memory::Standing;
use crate::transfer::sections::{FORMAT, Section, VERSION};
use crate::vault::Db;
use crate::{Event, Memory, Result, Scope, Time};

#[derive(Deserialize, Serialize)]
pub struct ExportedMemory {
    #[serde(flatten)]
    pub memory: Memory,
    pub standing: Standing,
    pub links: Vec<Link>,
    pub history: Vec<Event>,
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
            Section::Conversations => list.extend(db.scoped_conversations(scope)?),
            Section::Messages => db.each_message(scope, &mut |message| list.push(message)),
            Section::Memories => db.each_memory(scope, &mut |memory| {
                let (links, history) = (db.links(memory.id)?, db.history(memory.id)?);
                list.push(ExportedMemory { standing: memory.standing.clone(), links, history, memory })
            }),
            Section::Uses => list.extend(db.uses(scope)?),
            Section::Jobs => db.each_job(scope, &mut |job| list.push(job)),
            Section::Rules => list.extend(db.user_rules(user)?),
            Section::Lifetimes => list.extend(db.user_lifetimes(user)?),
            Section::Tombstones => list.extend(db.tombstones(user.map(Scope::of_user).as_ref())?),
            Section::Imports => db.each_import_mark(scope, &mut |mark| list.push(mark)),
            Section::Receipts => list.extend(db.receipts()?.into_iter().filter(|_| scope.is_none())),
        }?;
        page.put("\n  ]")?;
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
