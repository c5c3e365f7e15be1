//! Reads and writes memories, with their sources, entities and conflicts.

use rusqlite::{Params, Row, named_params};

use super::columns::{self, Json, Name, covered_by, json, name, optional_name};
use super::entities::ENTITY_NAMES;
use super::{Db, Take};
use crate::category::Attribute;
use crate::memory::Standing;
use crate::{Category, Conversation, Error, ErrorCode, Id, Memory, Message, Result, Scope};

/// What follows `SELECT`, for `read_memory`.
const BARE_MEMORIES: &str = "*, '[]' AS entities, '[]' AS sources, '[]' AS conflicts FROM memories";

impl Db<'_> {
    pub fn find_memory(&self, id: Id<Memory>) -> Result<Option<Memory>> {
        Ok(self.memories_where("id = ?1", [id])?.pop())
    }

    pub fn memory(&self, id: Id<Memory>) -> Result<Memory> {
        self.find_memory(id)?.ok_or_else(|| {
            let message =
                format!("No memory has the id {id}. It may have been erased; list your memories to see their ids.");
            Error::new(ErrorCode::NotFound, message)
        })
    }

    /// In every state.
    pub fn memories(&self, scope: Option<&Scope>) -> Result<Vec<Memory>> {
        let (covered, params) = covered_by(scope);
        self.memories_where(covered, params)
    }

    /// Without their sources, entities and conflicts, which take most of the time to read. In no order.
    pub fn bare_memories(&self, scope: &Scope) -> Result<Vec<Memory>> {
        let (covered, params) = covered_by(Some(scope));
        self.all(&format!("SELECT {BARE_MEMORIES} WHERE {covered}"), params, read_memory)
    }

    /// The other believed memories of its exact scope that share a category or its attribute. Bare, and by id.
    pub fn believed_alike(&self, memory: &Memory) -> Result<Vec<Memory>> {
        let Scope { user_id, agent_id, run_id, app_id } = &memory.scope;
        let sql = format!(
            "SELECT {BARE_MEMORIES} WHERE user_id = ?1 AND agent_id IS ?2 AND run_id IS ?3 AND app_id IS ?4 AND id <> ?5
                AND trust <> 'held' AND superseded_at IS NULL AND deleted_at IS NULL
                AND (attribute = ?6 OR EXISTS (SELECT 1 FROM json_each(?7) WHERE instr(categories, json_quote(value))))"
        );
        let (attribute, categories) = (memory.standing.attribute.map(Name), Json(&memory.categories));
        let row = (user_id, agent_id, run_id, app_id, memory.id, attribute, categories);
        let mut alike = self.all(&sql, row, read_memory)?;
        alike.sort_by_key(|other| other.id);
        Ok(alike)
    }

    pub fn each_memory(&self, scope: Option<&Scope>, take: Take<Memory>) -> Result<()> {
        let (covered, params) = covered_by(scope);
        let sql = format!("SELECT id FROM memories WHERE {covered} ORDER BY created_at, id");
        self.each(&sql, params, |row| row.get(0), &mut |id| take(self.memory(id)?))
    }

    /// The user's memories that say this, whatever the letter case and punctuation.
    pub fn memories_saying(&self, user: &str, text: &str) -> Result<Vec<Memory>> {
        self.memories_where("digest = ?1", [self.keys()?.of_text(user, text).0])
    }

    pub fn memories_giving(&self, user: &str, attribute: Attribute) -> Result<Vec<Memory>> {
        self.memories_where("user_id = ?1 AND attribute = ?2", (user, Name(attribute)))
    }

    pub fn memories_in(&self, user: &str, category: Category) -> Result<Vec<Memory>> {
        self.memories_where("user_id = ?1 AND instr(categories, ?2)", (user, Json(category)))
    }

    pub fn memories_replaced_by(&self, successor: Id<Memory>) -> Result<Vec<Memory>> {
        self.memories_where("superseded_by = ?1", [successor])
    }

    pub fn memories_from(&self, message: Id<Message>) -> Result<Vec<Memory>> {
        self.memories_where("id IN (SELECT memory_id FROM sources WHERE message_id = ?1)", [message])
    }

    pub fn memories_from_conversation(&self, id: Id<Conversation>) -> Result<Vec<Memory>> {
        self.memories_where(
            "id IN (SELECT memory_id FROM sources JOIN messages ON messages.id = message_id WHERE conversation_id = ?1)",
            [id],
        )
    }

    pub fn memories_given_to(&self, reply: Id<Message>) -> Result<Vec<Memory>> {
        self.memories_where("id IN (SELECT memory_id FROM uses WHERE message_id = ?1)", [reply])
    }

    /// Those that are pinned, or that tell the assistant how to behave. In every state.
    pub fn memories_for_every_chat(&self, scope: &Scope) -> Result<Vec<Memory>> {
        let (covered, params) = covered_by(Some(scope));
        self.memories_where(&format!(r#"{covered} AND (pinned OR instr(categories, '"instructions"'))"#), params)
    }

    fn memories_where(&self, condition: &str, params: impl Params) -> Result<Vec<Memory>> {
        let sql = format!("SELECT {} WHERE {condition} ORDER BY created_at, id", whole_memories());
        self.all(&sql, params, read_memory)
    }

    /// Writes a memory with no history event: for a restore, a label or an erased quote. Changes go through `change`.
    pub fn save(&self, memory: &Memory) -> Result<()> {
        let Memory { id, scope, standing, .. } = memory;
        self.note_before(*id)?;
        self.run(
            "INSERT INTO memories VALUES (NULL, :id, :user, :agent, :run, :app, :text, :digest, :trust, :held_reason,
                :superseded_at, :superseded_by, :deleted_at, :attributed_to, :pinned, :valid_from, :valid_to,
                :expiration_date, :said_at, :created_at, :updated_at, :metadata, :categories, :attribute, :changed, NULL,
                :client)
             ON CONFLICT (id) DO UPDATE SET text = :text, digest = :digest, trust = :trust, held_reason = :held_reason,
                superseded_at = :superseded_at, superseded_by = :superseded_by, deleted_at = :deleted_at,
                attributed_to = :attributed_to, pinned = :pinned, valid_from = :valid_from, valid_to = :valid_to,
                expiration_date = :expiration_date, said_at = :said_at, updated_at = :updated_at, metadata = :metadata,
                categories = :categories, attribute = :attribute, changed = :changed, client = :client",
            named_params! {
                ":id": id,
                ":user": scope.user_id,
                ":agent": scope.agent_id,
                ":run": scope.run_id,
                ":app": scope.app_id,
                ":text": memory.text,
                ":digest": self.keys()?.of_text(&scope.user_id, &memory.text).0,
                ":trust": Name(standing.trust),
                ":held_reason": memory.held_reason.map(Name),
                ":superseded_at": standing.superseded_at,
                ":superseded_by": memory.superseded_by,
                ":deleted_at": standing.deleted_at,
                ":attributed_to": memory.attributed_to,
                ":client": memory.client,
                ":pinned": memory.pinned,
                ":valid_from": memory.valid_from,
                ":valid_to": memory.valid_to,
                ":expiration_date": memory.expiration_date,
                ":said_at": standing.said_at,
                ":created_at": memory.created_at,
                ":updated_at": memory.updated_at,
                ":metadata": Json(&memory.metadata),
                ":categories": Json(&memory.categories),
                ":attribute": standing.attribute.map(Name),
                ":changed": self.revision,
            },
        )?;

        self.run("DELETE FROM sources WHERE memory_id = ?1", [id])?;
        for source in &memory.sources {
            let row = (id, source.message_id, &source.quote, source.extractor);
            self.run("INSERT INTO sources VALUES (NULL, ?1, ?2, ?3, ?4)", row)?;
        }

        self.link(memory, &self.links(*id)?)?;

        self.run("DELETE FROM conflicts WHERE memory_id = ?1 OR other_id = ?1", [id])?;
        for other in &memory.conflicts_with {
            self.run(
                "INSERT OR IGNORE INTO conflicts SELECT ?1, id FROM memories WHERE id = ?2
                 UNION ALL SELECT id, ?1 FROM memories WHERE id = ?2",
                (id, other),
            )?;
        }
        Ok(())
    }

    /// The revision at which any memory of the user last changed.
    pub fn last_change(&self, user: &str) -> Result<i64> {
        let sql = "SELECT coalesce(max(changed), 0) FROM memories WHERE user_id = ?1";
        Ok(self.one(sql, [user], |row| row.get(0))?.unwrap_or(0))
    }
}

/// What follows `SELECT`, for `read_memory`.
pub(super) fn whole_memories() -> String {
    format!(
        "memories.*, {ENTITY_NAMES} AS entities,
            (SELECT json_group_array(json_object('message_id', message_id, 'quote', quote, 'extractor', extractor)
                ORDER BY key) FROM sources WHERE memory_id = memories.id) AS sources,
            (SELECT json_group_array(other_id ORDER BY other_id) FROM conflicts WHERE memory_id = memories.id)
                AS conflicts
         FROM memories"
    )
}

fn read_standing(row: &Row) -> rusqlite::Result<Standing> {
    Ok(Standing {
        trust: name(row, "trust")?,
        superseded_at: row.get("superseded_at")?,
        deleted_at: row.get("deleted_at")?,
        attribute: optional_name(row, "attribute")?,
        said_at: row.get("said_at")?,
    })
}

pub(super) fn read_memory(row: &Row) -> rusqlite::Result<Memory> {
    let standing = read_standing(row)?;
    Ok(Memory {
        id: row.get("id")?,
        text: row.get("text")?,
        state: standing.state(),
        held_reason: optional_name(row, "held_reason")?,
        scope: columns::scope(row)?,
        attributed_to: row.get("attributed_to")?,
        client: row.get("client")?,
        pinned: row.get("pinned")?,
        valid_from: row.get("valid_from")?,
        valid_to: row.get("valid_to")?,
        expiration_date: row.get("expiration_date")?,
        created_at: row.get("created_at")?,
        updated_at: row.get("updated_at")?,
        metadata: json(row, "metadata")?,
        categories: json(row, "categories")?,
        entities: json(row, "entities")?,
        sources: json(row, "sources")?,
        superseded_by: row.get("superseded_by")?,
        conflicts_with: json(row, "conflicts")?,
        standing,
    })
}
