//! What the indexes read to follow the vault, and the vectors that they keep in it.

use rosemary_core::{Conversation, Id, Memory, Message, Moment, Result, Role, Scope, text};
use rusqlite::Row;
use rusqlite::types::ValueRef;

use crate::columns;
use crate::db::Db;
use crate::memories::{read_memory, whole_memories};
use crate::messages::{DELETED_QUOTES, read_recallable};
use crate::params::Params;
use crate::row::Columns;

/// What an index keeps of a row, to filter and rank it without asking the vault.
pub trait Indexed: Sized {
    const TABLE: &str;
    /// Selects from `TABLE` whatever `read` needs.
    fn select() -> String;
    /// The item, and the text to embed.
    fn read(row: &Row) -> rusqlite::Result<(Self, String)>;
    /// Words that find the item, beside those of its text.
    fn extra_keywords(&self) -> String;
    /// The key of the row that it follows.
    fn previous(&self) -> Option<u32> {
        None
    }
}

pub struct IndexedMessage {
    pub id: Id<Message>,
    pub scope: Scope,
    pub conversation: Id<Conversation>,
    /// The key of the message before it. That of the next would go stale as the conversation grows.
    pub previous: Option<u32>,
    pub speaker: Option<String>,
    pub role: Role,
    pub external_id: Option<String>,
    pub said: Moment,
    pub bytes: usize,
    pub tells_when: bool,
}

pub struct Changed<T> {
    pub key: u32,
    pub item: T,
    pub text: String,
    /// `None` until the text has been embedded by the model that was asked for.
    pub vector: Option<Vec<f32>>,
    pub is_imported: bool,
    revision: i64,
}

impl<T> Changed<T> {
    pub fn new(key: u32, item: T, text: String) -> Self {
        Self { key, item, text, vector: None, is_imported: false, revision: 0 }
    }
}

impl Indexed for Memory {
    const TABLE: &str = "memories";

    fn select() -> String {
        whole_memories()
    }

    fn read(row: &Row) -> rusqlite::Result<(Self, String)> {
        Ok((read_memory(row)?, row.column("text")?))
    }

    /// The names of its categories and its slot, so that "my hobbies" finds what never says "hobby".
    fn extra_keywords(&self) -> String {
        let slot = self.slot().map(|slot| format!("{slot:?}"));
        self.categories.iter().map(|category| format!("{category:?}")).chain(slot).collect::<Vec<_>>().join(" ")
    }
}

impl Indexed for IndexedMessage {
    const TABLE: &str = "messages";

    fn select() -> String {
        format!(
            "messages.*, agent_id, run_id, app_id, {DELETED_QUOTES} AS deleted,
                (SELECT max(key) FROM messages other
                    WHERE other.conversation_id = messages.conversation_id AND other.key < messages.key) AS previous
             FROM messages JOIN conversations ON conversations.id = conversation_id"
        )
    }

    fn read(row: &Row) -> rusqlite::Result<(Self, String)> {
        let message = read_recallable(row)?;
        let said = message.said();
        let Message { id, conversation_id: conversation, name: speaker, role, external_id, content, .. } = message;
        let (bytes, tells_when) = (content.len(), text::english::tells_when(&content));
        let text = speaker.as_ref().map_or(content.clone(), |name| format!("{name}: {content}"));
        let (scope, previous) = (columns::scope(row)?, row.column("previous")?);
        Ok((Self { id, scope, conversation, previous, speaker, role, external_id, said, bytes, tells_when }, text))
    }

    fn extra_keywords(&self) -> String {
        self.said.day.strftime("%-d %B %Y").to_string()
    }

    fn previous(&self) -> Option<u32> {
        self.previous
    }
}

impl Db<'_> {
    /// The user's rows that changed after `revision`, in the order of their keys.
    pub fn changed_since<T: Indexed>(&self, user: &str, revision: i64, model: &str) -> Result<Vec<Changed<T>>> {
        let condition = format!("{}.user_id = ?2 AND changed > ?3", T::TABLE);
        let mut rows = self.indexed_where(&condition, (model, user, revision))?;
        rows.sort_unstable_by_key(|row| row.key);
        Ok(rows)
    }

    /// Up to `count` rows, of any user, that have no vector and a key below `key`. Highest key first.
    pub fn unembedded_below<T: Indexed>(&self, key: u32, count: u32, model: &str) -> Result<Vec<Changed<T>>> {
        let condition = format!("serial IS NULL AND {0}.key < ?2 ORDER BY {0}.key DESC LIMIT ?3", T::TABLE);
        self.indexed_where(&condition, (model, key, count))
    }

    pub fn indexed_memory(&self, id: Id<Memory>, model: &str) -> Result<Vec<Changed<Memory>>> {
        self.indexed_where("memories.id = ?2", (model, id))
    }

    /// It rises with every vector that is kept.
    pub fn last_serial(&self) -> Result<i64> {
        Ok(self.one("SELECT seq FROM sqlite_sequence WHERE name = 'vectors'", [], |row| row.column(0))?.unwrap_or(0))
    }

    /// The user's vectors that were kept after `serial`, with the keys of their rows.
    pub fn vectors_since<T: Indexed>(&self, user: &str, serial: i64, model: &str) -> Result<Vec<(u32, Vec<f32>)>> {
        let sql = format!(
            "SELECT key, vector FROM vectors CROSS JOIN {} ON id = item_id WHERE serial > ?1 AND model = ?2 AND user_id = ?3",
            T::TABLE
        );
        self.all(&sql, (serial, model, user), |row| Ok((row.column("key")?, read_vector(row)?.unwrap_or_default())))
    }

    /// The first parameter is the model's name.
    fn indexed_where<T: Indexed>(&self, condition: &str, params: impl Params) -> Result<Vec<Changed<T>>> {
        let (table, select) = (T::TABLE, T::select());
        let sql = format!(
            "SELECT vector, {select} LEFT JOIN vectors ON item_id = {table}.id AND model = ?1 WHERE {condition}"
        );
        self.all(&sql, params, |row| {
            let ((item, text), vector) = (T::read(row)?, read_vector(row)?);
            let is_imported = row.get_ref("import_id")? != ValueRef::Null;
            Ok(Changed { key: row.column("key")?, item, text, vector, is_imported, revision: row.column("changed")? })
        })
    }

    /// Stores a row's vector, unless the row has changed or gone since it was read.
    pub fn keep_vector<T: Indexed>(&self, row: &Changed<T>, model: &str) -> Result<()> {
        let bytes = vector_bytes(row.vector.as_deref().unwrap_or_default());
        let sql = format!(
            "INSERT OR REPLACE INTO vectors SELECT NULL, id, ?1, ?2 FROM {} WHERE key = ?3 AND changed = ?4",
            T::TABLE
        );
        self.run(&sql, (model, bytes, row.key, row.revision)).map(drop)
    }
}

pub(super) fn vector_bytes(vector: &[f32]) -> Vec<u8> {
    vector.iter().flat_map(|x| x.to_le_bytes()).collect()
}

pub(super) fn read_vector(row: &Row) -> rusqlite::Result<Option<Vec<f32>>> {
    let bytes = row.get_ref("vector")?.as_blob_or_null()?;
    Ok(bytes.map(|bytes| bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()))
}
