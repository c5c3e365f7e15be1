//! Writes the engine's answers as Mem0's clients expect them.

use rosemary_memory::internal::client::{Change, ChangeKind, Outcome, Owner, Shared, Status, Taken, Visit, VisitKind};
use rosemary_memory::{Hit, Id, Memory, Result};
use serde_json::{Value, json};

use super::messages::LeftOut;
use super::params::{invalid, shortened};

/// Mem0 calls the run `run_id` in some replies, and `session_id` in others.
pub fn record(memory: &Shared) -> Value {
    let mut record = json!(memory);
    record["session_id"] = record["run_id"].clone();
    record
}

pub fn records(memories: &[Shared]) -> Vec<Value> {
    memories.iter().map(record).collect()
}

/// With `fields`, each has only those.
pub fn hits(hits: &[Hit<Shared>], fields: Option<&[String]>) -> Result<Value> {
    const FIELDS: [&str; 15] = [
        "id",
        "memory",
        "user_id",
        "agent_id",
        "run_id",
        "session_id",
        "app_id",
        "metadata",
        "categories",
        "valid_from",
        "expiration_date",
        "created_at",
        "updated_at",
        "score",
        "score_details",
    ];
    if let Some(unknown) = fields.into_iter().flatten().find(|field| !FIELDS.contains(&field.as_str())) {
        return Err(invalid(format!("A result has no field {:?}. It has: {}.", shortened(unknown), FIELDS.join(", "))));
    }
    let hit = |hit: &Hit<Shared>| {
        let mut record = record(&hit.item);
        record["score"] = json!(hit.score);
        if let Some(explanation) = &hit.explanation {
            record["score_details"] = json!(explanation);
        }
        match fields {
            Some(fields) => fields.iter().map(|field| (field.clone(), record[field].clone())).collect(),
            None => record,
        }
    };
    Ok(json!({"results": hits.iter().map(hit).collect::<Vec<Value>>()}))
}

pub fn taken(taken: &Taken) -> Value {
    if taken.is_queued {
        return json!({"event_id": taken.visit, "status": "PENDING", "message": "The messages are stored, and queued."});
    }
    let event = |memory: &Shared, is_new| if taken.renewed.contains(&memory.id) { "UPDATE" } else { added(is_new) };
    let results: Vec<_> =
        taken.memories.iter().map(|(memory, is_new)| result(memory, event(memory, *is_new))).collect();
    let skipped: Vec<_> =
        taken.withheld.iter().map(|(index, reason)| json!({"index": index, "reason": reason})).collect();
    let done = match (results.is_empty(), taken.photos.described) {
        (true, 0) => "There was no new text to store.",
        (true, _) => "Each new photo is described. What a model saw in it waits for the user's review.",
        (false, _) => "The memories are stored.",
    };
    let message = taken.withheld.first().map_or(done, |(_, reason)| reason);
    json!({"event_id": taken.visit, "status": "SUCCEEDED", "message": message, "results": results, "skipped": skipped})
}

/// Adds to an add's reply how many messages were known, how many parts of them were not kept, and what became of its photos.
pub fn with_left_out(mut reply: Value, Taken { resent, photos, .. }: &Taken, left_out: LeftOut) -> Value {
    let reasons = [left_out.photos, photos.left_out.clone()].concat();
    let not_text = left_out.attachments + reasons.len();
    if resent + not_text > 0 {
        reply["left_out"] = json!({"sent_before": resent, "not_text": not_text});
    }
    if photos.described + photos.resent + reasons.len() > 0 {
        reply["photos"] = json!({"described": photos.described, "sent_before": photos.resent, "left_out": reasons});
    }
    reply
}

pub fn outcome(id: Id<Visit>, outcome: &Outcome) -> Value {
    let (status, message) = match &outcome.status {
        Status::Waiting(None) => ("PENDING", "The messages are stored, and still to be read.".into()),
        Status::Waiting(Some(cause)) => {
            ("PENDING", format!("The messages are stored, but cannot be read yet. {cause}"))
        }
        Status::Failed => ("FAILED", "A message could not be read. The user can retry it in Rosemary.".into()),
        Status::Done if !outcome.replaced.is_empty() => {
            ("SUCCEEDED", "Done. If a replaced memory is still true, the user can restore it in Rosemary.".into())
        }
        Status::Done if outcome.kind == VisitKind::Told && outcome.memories.is_empty() => {
            ("SUCCEEDED", "No fact was found, or the user's rules keep what was found from clients.".into())
        }
        Status::Done => ("SUCCEEDED", "Done.".into()),
    };
    let kind = match outcome.kind {
        VisitKind::Updated => "UPDATE",
        VisitKind::Deleted => "DELETE",
        _ => "ADD",
    };
    let event = |is_new| if kind == "ADD" { added(is_new) } else { kind };
    let results: Vec<_> = outcome.memories.iter().map(|(memory, is_new)| result(memory, event(*is_new))).collect();
    let replaced =
        outcome.replaced.iter().map(|(by, old)| json!({"id": old.id, "memory": old.text, "replaced_by": by}));
    json!({
        "id": id, "event_id": id, "event_type": kind, "status": status, "message": message, "results": results,
        "replaced": replaced.collect::<Vec<_>>(), "created_at": outcome.at,
    })
}

/// `memory` is none if the new text is withheld from clients.
pub fn updated(id: Id<Memory>, memory: Option<&Shared>) -> Value {
    let (mut reply, message) = match memory {
        Some(memory) => (record(memory), "Memory updated successfully!"),
        None => (json!({"id": id}), "The memory is updated, and the user's rules now keep it from clients."),
    };
    reply["message"] = message.into();
    reply
}

pub fn deleted((event, count): (Id<Visit>, usize)) -> Value {
    let message = if count == 1 { "Memory deleted successfully!" } else { "Memories deleted successfully!" };
    json!({"message": message, "event_id": event, "count": count})
}

pub fn history(id: Id<Memory>, changes: &[Change]) -> Value {
    let event = |(number, change): (usize, &Change)| {
        let kind = match change.kind {
            ChangeKind::Added => "ADD",
            ChangeKind::Updated => "UPDATE",
            ChangeKind::Deleted => "DELETE",
        };
        json!({
            "id": format!("{id}-{number}"), "memory_id": id, "event": kind, "input": [],
            "old_memory": change.before, "new_memory": change.after, "user_id": change.scope.user(),
            "is_deleted": change.kind == ChangeKind::Deleted, "created_at": change.at, "updated_at": change.at,
            "actor_id": null, "role": null,
        })
    };
    (1..).zip(changes).map(event).collect()
}

pub fn entities(owners: &[Owner]) -> Vec<Value> {
    let entity = |Owner { kind, name, memories, created_at, updated_at, .. }: &Owner| {
        json!({
            "id": name, "name": name, "type": kind, "total_memories": memories,
            "created_at": created_at, "updated_at": updated_at,
        })
    };
    owners.iter().map(entity).collect()
}

fn added(is_new: bool) -> &'static str {
    if is_new { "ADD" } else { "NOOP" }
}

/// The hosted API has the text under `data`, and the self-hosted one beside the id.
fn result(memory: &Shared, event: &str) -> Value {
    json!({"id": memory.id, "memory": memory.text, "data": {"memory": memory.text}, "event": event})
}
