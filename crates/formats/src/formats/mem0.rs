//! Memories as JSON, in the shapes that Mem0, its clients and OpenMemory write.

use rosemary_core::DateOrder;

use crate::importer::Out;
use crate::json::{Json, JsonFormat, Paging, Tree};
use crate::owners::{Owned, Owners};
use crate::plain::is_worded;
use crate::{Error, Found, Listed, Result};

const TEXT_FIELDS: &[&str] = &["memory", "text", "content"];
/// Much other JSON has a `text` or a `content`. It is a memory only if it has no fields but these beside it.
const OTHER_FIELDS: &str = "id hash score metadata categories tags state user_id agent_id run_id app_id \
    created_at updated_at timestamp date expiration_date";
/// Far more than the engine keeps, and little enough to parse.
const METADATA_BYTES: usize = 1 << 20;
/// How many memories `get_all` gives, in the library and on the hosted service.
const DEFAULT_LIMITS: [usize; 2] = [20, 100];
const THE_REST: &str = "To get the rest, call get_all with a larger top_k or limit, or on the hosted service for each \
    page until `next` is empty, and import those files too.";

#[derive(Default)]
pub struct Mem0 {
    owners: Owners<Owned>,
    /// Of the file's pages together: the greatest total, whether one is before its first, and one after its last.
    paging: Option<Paging>,
    items: usize,
}

/// Its backup is of one user, whom it knows by a number of its own.
pub struct OpenMemory;

impl JsonFormat for Mem0 {
    fn name(&self) -> &'static str {
        "Mem0"
    }

    fn description(&self) -> &'static str {
        r#"memories as JSON or JSON Lines ({"results": [{"memory": …}]})"#
    }

    fn claims(&self, record: Json) -> bool {
        let is_expected =
            |key: Json| OTHER_FIELDS.split(' ').chain(TEXT_FIELDS.iter().copied()).any(|name| key.is(name));
        // Rosemary's own memories have a standing, and must not come back without their tombstones.
        record.get("memory").is_text() && !record.get("standing").is_object()
            || record.first_of(TEXT_FIELDS).is_text() && record.fields().all(|(key, _)| is_expected(key))
            || record.text().is_some_and(|text| is_worded(&text))
    }

    fn read(&mut self, place: &str, record: Json, out: &mut Out) -> Result<()> {
        self.items += 1;
        let Some(user) = record.checked_label(&["user_id"])? else { return give(place, record, out) };
        let owned = Owned { place: place.to_owned(), user: user.clone(), written: record.written().to_owned() };
        let ready = self.owners.admit(owned, record.written().len(), Some(&user), out.importing);
        self.give_all(ready, out)
    }

    fn start_page(&mut self, page: Paging) {
        let first = self.paging.unwrap_or(page);
        self.paging = Some(Paging { total: first.total.max(page.total), has_next: page.has_next, ..first });
    }

    fn end_file(&mut self, out: &mut Out) -> Result<()> {
        let ready = self.owners.release();
        self.give_all(ready, out)?;
        self.shortfall().map_or(Ok(()), |shortfall| out.give("", Found::Remark(format!("{shortfall} {THE_REST}"))))
    }
}

impl Mem0 {
    fn shortfall(&self) -> Option<String> {
        let (items, Paging { total, has_next, has_previous }) = (self.items, self.paging?);
        match total {
            Some(total) if total > items => {
                Some(format!("It is one page of a longer list: {items} of {total} memories."))
            }
            _ if has_next || has_previous => Some("It is one page of a longer list.".into()),
            None if DEFAULT_LIMITS.contains(&items) => Some(format!(
                "It has exactly {items} memories, which is all that Mem0 gives unless it is asked for more."
            )),
            _ => None,
        }
    }

    fn give_all(&self, records: Vec<Owned>, out: &mut Out) -> Result<()> {
        records.into_iter().try_for_each(|Owned { place, user, written }| {
            let tree = self.owners.check(Some(&user), out.importing).and_then(|()| Tree::new(written.into_bytes()));
            let given = tree.and_then(|tree| give(&place, tree.root(), out));
            out.report(&place, given)
        })
    }
}

impl JsonFormat for OpenMemory {
    fn name(&self) -> &'static str {
        "OpenMemory"
    }

    fn description(&self) -> &'static str {
        "OpenMemory's backup"
    }

    fn claims(&self, record: Json) -> bool {
        let states = ["active", "paused", "archived", "deleted"];
        record.get("content").is_text()
            && states.iter().any(|state| record.get("state").is(state))
            && record.first_of(&["category_ids", "deleted_at", "archived_at", "app_name"]).exists()
    }

    fn read(&mut self, place: &str, record: Json, out: &mut Out) -> Result<()> {
        give(place, record, out)
    }
}

fn give(place: &str, item: Json, out: &mut Out) -> Result<()> {
    let text = item.first_of(TEXT_FIELDS).or(item).text().filter(|text| !text.trim().is_empty());
    let text = text.ok_or_else(|| Error::of("It has no text in a field named memory, text or content."))?;
    let is_flagged = ["deleted_at", "is_deleted"].iter().any(|flag| item.get(flag).is_set());
    let is_held = match item.checked_label(&["state", "event"])?.unwrap_or_default().to_lowercase().as_str() {
        "" | "active" | "unreviewed" | "confirmed" | "add" | "update" | "none" if !is_flagged => false,
        "held" | "paused" if !is_flagged => true,
        _ => return Err(Error::of("The file marks it as deleted, or as not believed.")),
    };
    let memory = Listed {
        text: text.trim().to_owned(),
        created: item.checked_time()?,
        expires: item
            .checked_label(&["expiration_date"])?
            .map(|date| DateOrder::Unsettled.period(&date))
            .transpose()?,
        metadata: metadata(item.get("metadata"))?,
        is_held,
    };
    out.give(place, Found::Memory(memory))
}

fn metadata(field: Json) -> Result<serde_json::Map<String, serde_json::Value>> {
    if field.written().len() > METADATA_BYTES {
        return Err(Error::of("Its metadata is larger than 1 MiB. Shorten it."));
    }
    let metadata = serde_json::from_str::<Option<_>>(field.written());
    metadata
        .map(Option::unwrap_or_default)
        .map_err(|error| Error::of(format!("Its metadata must be a JSON object: {error}.")))
}
