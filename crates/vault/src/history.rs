//! Changes to memories. Each is written with its history event, in one transaction.

use rosemary_core::{Action, Actor, Event, Id, Memory, Result, Time};

use crate::columns::{json, name};
use crate::db::Db;
use crate::row::{Columns, Json, Name};

impl Db<'_> {
    pub fn add(&self, memory: &Memory, actor: Actor, at: Time) -> Result<()> {
        self.save(memory)?;
        let (after, client) = (memory.snapshot(), memory.client.clone());
        self.record(memory.id, &Event::new(Action::Added, None, after, actor, client, at))
    }

    /// An `edit` that changes nothing leaves no event.
    pub fn change(
        &self,
        id: Id<Memory>,
        event: (Action, Actor, Time),
        edit: impl FnOnce(&mut Memory),
    ) -> Result<Memory> {
        self.change_for(None, id, event, edit)
    }

    /// As [`Self::change`], for one that a client may have made or caused.
    pub fn change_for(
        &self,
        client: Option<&str>,
        id: Id<Memory>,
        (action, actor, at): (Action, Actor, Time),
        edit: impl FnOnce(&mut Memory),
    ) -> Result<Memory> {
        let before = self.memory(id)?;
        let mut after = before.clone();
        edit(&mut after);
        if after == before {
            return Ok(before);
        }
        after.updated_at = at;
        // A conflict is between words, so new ones are judged anew.
        if !after.standing.state().is_believed() || after.text != before.text {
            after.conflicts_with.clear();
        }
        self.save(&after)?;
        if after.standing.deleted_at != before.standing.deleted_at {
            // Recall masks the quotes of deleted memories, so those messages now read differently.
            let sql =
                "UPDATE messages SET changed = ?2 WHERE id IN (SELECT message_id FROM sources WHERE memory_id = ?1)";
            self.run(sql, (id, self.revision))?;
        }
        let is_refiled = after.text == before.text && after.filing() != before.filing();
        let [before, after] = [before, after].map(|memory| {
            let mut snapshot = memory.snapshot();
            snapshot.filing = is_refiled.then(|| memory.filing());
            snapshot
        });
        self.record(id, &Event::new(action, Some(before), after, actor, client.map(str::to_owned), at))?;
        self.memory(id)
    }

    pub fn record(&self, id: Id<Memory>, event: &Event) -> Result<()> {
        let Event { action, before, after, actor, client, at, .. } = event;
        let row = (id, Name(action), before.as_ref().map(Json), Json(after), Name(actor), at, client);
        let sql = "INSERT INTO history (memory_id, action, before, after, actor, at, client) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)";
        self.run(sql, row).map(drop)
    }

    /// Oldest first.
    pub fn history(&self, id: Id<Memory>) -> Result<Vec<Event>> {
        self.all("SELECT * FROM history WHERE memory_id = ?1 ORDER BY key", [id], |row| {
            Ok(Event::new(
                name(row, "action")?,
                row.column::<Option<Json<_>>>("before")?.map(|Json(before)| before),
                json(row, "after")?,
                name(row, "actor")?,
                row.column("client")?,
                row.column("at")?,
            ))
        })
    }

    /// The memory as it stood then, if it was there yet.
    pub fn as_known(&self, memory: Memory, then: Time) -> Result<Option<Memory>> {
        let last = self.history(memory.id)?.into_iter().rfind(|event| event.at <= then);
        Ok(last.map(|Event { after, at, .. }| Memory {
            superseded_by: memory.superseded_by.filter(|_| after.valid_to.is_some()),
            text: after.text,
            state: after.state,
            valid_from: after.valid_from,
            valid_to: after.valid_to,
            updated_at: at,
            ..memory
        }))
    }

    /// Every text that a memory has had, oldest first.
    pub fn revisions(&self, id: Id<Memory>) -> Result<Vec<String>> {
        let sql = "SELECT after ->> 'memory' FROM history WHERE memory_id = ?1 GROUP BY 1 ORDER BY min(key)";
        self.all(sql, [id], |row| row.column(0))
    }
}
