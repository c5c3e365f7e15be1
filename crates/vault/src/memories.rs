//! Reads and writes memories, with their sources, entities and conflicts.

use rosemary_core::{Category, Conversation, Error, ErrorCode, Id, Memory, Message, Result, Scope, Standing, State};
use rusqlite::{Row, named_params};

use crate::columns::{self, covered_by, json, name, optional_json, optional_name};
use crate::db::{Db, Take};
use crate::entities::ENTITY_NAMES;
use crate::params::{Params, ToColumn};
use crate::row::{Columns, Json, Name};

/// What follows `SELECT`, for `read_memory`.
pub(super) const BARE_MEMORIES: &str = "*, '[]' AS entities, '[]' AS sources, '[]' AS conflicts FROM memories";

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

    /// One outside the scope is not found. No scope covers every memory.
    pub fn memory_within(&self, scope: Option<&Scope>, id: Id<Memory>) -> Result<Memory> {
        let Some(scope) = scope else { return self.memory(id) };
        self.find_memory(id)?.filter(|memory| scope.covers(&memory.scope)).ok_or_else(|| {
            let message = format!("No memory here has the id {id}. It may have been erased, or be of another profile.");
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

    pub fn each_memory(&self, scope: Option<&Scope>, take: Take<Memory>) -> Result<()> {
        let (covered, params) = covered_by(scope);
        let sql = format!("SELECT id FROM memories WHERE {covered} ORDER BY created_at, id");
        self.each(&sql, params, |row| row.column(0), &mut |id| take(self.memory(id)?))
    }

    /// The user's memories that say this, whatever the letter case and punctuation.
    pub fn memories_saying(&self, user: &str, text: &str) -> Result<Vec<Memory>> {
        self.memories_where("digest = ?1", [self.keys()?.of_text(user, text).0])
    }

    pub fn memories_in(&self, user: &str, category: Category) -> Result<Vec<Memory>> {
        self.memories_where("user_id = ?1 AND instr(categories, ?2)", (user, Json(category)))
    }

    pub fn memories_replaced_by(&self, successor: Id<Memory>) -> Result<Vec<Memory>> {
        self.memories_where("superseded_by = ?1", [successor])
    }

    /// Without those that are held or deleted as well.
    pub fn still_replaced_by(&self, successors: impl IntoIterator<Item = Id<Memory>>) -> Result<Vec<Memory>> {
        let successors: Vec<_> = successors.into_iter().collect();
        let is_replaced =
            "superseded_by IN (SELECT value FROM json_each(?1)) AND trust <> 'held' AND deleted_at IS NULL";
        self.memories_where(is_replaced, [Json(&successors)])
    }

    /// What a message ended, with the memories that it gave or with no new fact.
    pub fn replaced_through(
        &self,
        message: Id<Message>,
        given: impl IntoIterator<Item = Id<Memory>>,
    ) -> Result<Vec<Memory>> {
        let mut replaced = self.memories_ended_by(message)?;
        replaced.retain(|memory| memory.state == State::Superseded);
        replaced.extend(self.still_replaced_by(given)?);
        Ok(replaced)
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

    /// Those that it may repeat: it was given them, or an excerpt of a reply that may repeat them.
    pub fn memories_behind(&self, reply: Id<Message>) -> Result<Vec<Memory>> {
        self.memories_where(
            "id IN (WITH RECURSIVE behind (message) AS (SELECT ?1
                UNION SELECT excerpted_id FROM uses JOIN behind ON message_id = message)
                SELECT memory_id FROM uses JOIN behind ON message_id = message)",
            [reply],
        )
    }

    /// Those that are pinned, or that tell the assistant how to behave. In every state.
    pub fn memories_for_every_chat(&self, scope: &Scope) -> Result<Vec<Memory>> {
        let (covered, params) = covered_by(Some(scope));
        self.memories_where(
            &format!(
                r#"{covered} AND (pinned OR instr(categories, '"instructions"') OR instr(claim, '"instruction"'))"#
            ),
            params,
        )
    }

    pub(super) fn memories_where(&self, condition: &str, params: impl Params) -> Result<Vec<Memory>> {
        let sql = format!("SELECT {} WHERE {condition} ORDER BY created_at, id", whole_memories());
        self.all(&sql, params, read_memory)
    }

    /// Writes a memory with no history event: for a restore, a label or an erased quote. Changes go through `change`.
    pub fn save(&self, memory: &Memory) -> Result<()> {
        let Memory { id, scope, standing, .. } = memory;
        self.note_before(*id)?;
        let sql =
            "INSERT INTO memories VALUES (NULL, :id, :user, :agent, :run, :app, :text, :digest, :trust, :held_reason,
                :superseded_at, :superseded_by, :deleted_at, :attributed_to, :pinned, :valid_from, :valid_to,
                :expiration_date, :said_at, :created_at, :updated_at, :metadata, :categories, :claim, :changed, NULL,
                :client, :repairs)
             ON CONFLICT (id) DO UPDATE SET text = :text, digest = :digest, trust = :trust, held_reason = :held_reason,
                superseded_at = :superseded_at, superseded_by = :superseded_by, deleted_at = :deleted_at,
                attributed_to = :attributed_to, pinned = :pinned, valid_from = :valid_from, valid_to = :valid_to,
                expiration_date = :expiration_date, said_at = :said_at, updated_at = :updated_at, metadata = :metadata,
                categories = :categories, claim = :claim, changed = :changed, client = :client, repairs = :repairs";
        let digest = self.keys()?.of_text(&scope.user_id, &memory.text);
        self.prepared(sql, |statement| {
            statement.execute(named_params! {
                ":id": id.write()?,
                ":user": scope.user_id.write()?,
                ":agent": scope.agent_id.write()?,
                ":run": scope.run_id.write()?,
                ":app": scope.app_id.write()?,
                ":text": memory.text.write()?,
                ":digest": digest.0.write()?,
                ":trust": Name(standing.trust).write()?,
                ":held_reason": memory.held_reason.map(Name).write()?,
                ":superseded_at": standing.superseded_at.write()?,
                ":superseded_by": memory.superseded_by.write()?,
                ":deleted_at": standing.deleted_at.write()?,
                ":attributed_to": memory.attributed_to.write()?,
                ":client": memory.client.write()?,
                ":pinned": memory.pinned.write()?,
                ":valid_from": memory.valid_from.write()?,
                ":valid_to": memory.valid_to.write()?,
                ":expiration_date": memory.expiration_date.write()?,
                ":said_at": standing.said_at.write()?,
                ":created_at": memory.created_at.write()?,
                ":updated_at": memory.updated_at.write()?,
                ":metadata": Json(&memory.metadata).write()?,
                ":categories": Json(&memory.categories).write()?,
                ":claim": memory.claim.map(Json).write()?,
                ":repairs": Some(standing.repairs).filter(|repairs| !repairs.is_empty()).map(Json).write()?,
                ":changed": self.revision.write()?,
            })
        })?;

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
        Ok(self.one(sql, [user], |row| row.column(0))?.unwrap_or(0))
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
        superseded_at: row.column("superseded_at")?,
        deleted_at: row.column("deleted_at")?,
        said_at: row.column("said_at")?,
        repairs: optional_json(row, "repairs")?.unwrap_or_default(),
    })
}

pub(super) fn read_memory(row: &Row) -> rusqlite::Result<Memory> {
    let standing = read_standing(row)?;
    Ok(Memory {
        id: row.column("id")?,
        text: row.column("text")?,
        state: standing.state(),
        held_reason: optional_name(row, "held_reason")?,
        scope: columns::scope(row)?,
        attributed_to: row.column("attributed_to")?,
        client: row.column("client")?,
        pinned: row.column("pinned")?,
        valid_from: row.column("valid_from")?,
        valid_to: row.column("valid_to")?,
        expiration_date: row.column("expiration_date")?,
        created_at: row.column("created_at")?,
        updated_at: row.column("updated_at")?,
        metadata: json(row, "metadata")?,
        categories: json(row, "categories")?,
        claim: optional_json(row, "claim")?,
        entities: json(row, "entities")?,
        mentions: Vec::new(),
        sources: json(row, "sources")?,
        superseded_by: row.column("superseded_by")?,
        conflicts_with: json(row, "conflicts")?,
        standing,
    })
}
