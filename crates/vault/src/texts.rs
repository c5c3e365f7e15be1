//! Every text that anyone gave the vault, for a receipt to search.

use rosemary_core::{Result, Scope};

use crate::columns;
use crate::db::{Db, Take};
use crate::row::Columns;

pub struct StoredText {
    /// The id of the memory or message that it is a part of. Any other text stands for itself.
    pub holder: String,
    /// `None` for the name of a scope or a client.
    pub scope: Option<Scope>,
    pub text: String,
}

const MEMORIES: &str = "memories.id AS holder, memories.user_id, agent_id, run_id, app_id";
const MESSAGES: &str = "messages.id AS holder, messages.user_id, agent_id, run_id, app_id";
const IN_CONVERSATION: &str = "JOIN conversations ON conversations.id = conversation_id";
/// Each key and value of `json_tree`.
const NODE: &str = "concat(iif(typeof(node.key) = 'text', node.key, ''), '. ', node.atom)";

impl Db<'_> {
    /// Of every user.
    pub fn each_text(&self, take: Take<StoredText>) -> Result<()> {
        let scoped = [
            format!("{MEMORIES}, text FROM memories"),
            format!("{MEMORIES}, attributed_to FROM memories WHERE attributed_to NOT IN ('user', 'assistant')"),
            format!("{MEMORIES}, {NODE} FROM memories, json_tree(metadata) node WHERE metadata <> '{{}}'"),
            format!("{MEMORIES}, quote FROM sources JOIN memories ON memories.id = memory_id"),
            format!(
                "{MEMORIES}, after ->> 'memory' FROM history JOIN memories ON memories.id = memory_id
                 WHERE after ->> 'memory' <> text"
            ),
            format!(
                "{MEMORIES}, concat(name, '. ', relation) FROM names JOIN mentions ON name_key = names.key
                 JOIN memories ON memories.id = memory_id"
            ),
            format!("{MESSAGES}, concat(name, '. ', external_id, '. ', content) FROM messages {IN_CONVERSATION}"),
            format!(
                "{MESSAGES}, concat(error, '. ', {NODE}) FROM jobs JOIN messages ON messages.id = message_id
                 {IN_CONVERSATION}, json_tree(jobs.metadata) node WHERE jobs.metadata <> '{{}}' OR error NOT NULL"
            ),
            format!(
                "concat(messages.user_id, '/', file) AS holder, messages.user_id, agent_id, run_id, app_id, file
                 FROM provenances JOIN messages ON messages.id = message_id {IN_CONVERSATION} WHERE file NOT NULL"
            ),
            "id AS holder, user_id, agent_id, run_id, app_id, concat(path, '. ', me) FROM watches".into(),
            "hex(note) AS holder, user_id, agent_id, run_id, app_id, concat(name, '. ', watched_files.fault)
             FROM watched_files JOIN watches ON watches.id = watch_id WHERE name NOT NULL"
                .into(),
            "about AS holder, user_id, NULL AS agent_id, NULL AS run_id, NULL AS app_id, about ->> 'topic' FROM rules
             WHERE about ->> 'topic' NOT NULL"
                .into(),
        ];
        for query in scoped {
            let read = |row: &rusqlite::Row| {
                Ok(StoredText { holder: row.column(0)?, scope: Some(columns::scope(row)?), text: row.column(5)? })
            };
            self.each(&format!("SELECT {query}"), [], read, take)?;
        }
        let scopes = ["memories", "conversations", "tombstones", "import_marks", "watches"]
            .map(|table| format!("SELECT user_id, agent_id, run_id, app_id FROM {table}"))
            .join(" UNION ");
        let labels = format!(
            "SELECT value FROM ({scopes}), json_each(json_array(user_id, agent_id, run_id, app_id)) WHERE value NOT NULL
             UNION SELECT user_id FROM rules UNION SELECT user_id FROM lifetimes UNION SELECT name FROM clients
             UNION SELECT client FROM history WHERE client NOT NULL"
        );
        let read = |row: &rusqlite::Row| Ok(StoredText { holder: row.column(0)?, scope: None, text: row.column(0)? });
        self.each(&labels, [], read, take)
    }
}
