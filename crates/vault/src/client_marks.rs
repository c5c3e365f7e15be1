//! Digests of the messages that clients gave, by which a history that is sent again is known.

use rosemary_core::{Conversation, Id, Message, Result, Scope, Time, Visit};

use crate::db::Db;
use crate::row::Columns;
use crate::tombstones::Digest;

/// What a turn is known by.
#[derive(Clone, Copy)]
pub struct Fingerprint {
    pub digest: Digest,
    /// That of the turn before it in its request.
    pub previous: Option<Digest>,
    /// Of its request's time, expiry and metadata.
    pub options: Digest,
}

/// A turn that was stored. Its message may have been erased since.
#[derive(Clone, Copy)]
pub struct ClientMark {
    /// It rises with each mark.
    pub key: i64,
    pub fingerprint: Fingerprint,
    pub conversation: Id<Conversation>,
    pub message: Id<Message>,
    pub visit: Id<Visit>,
    pub received: Time,
}

impl Db<'_> {
    pub fn add_client_mark(
        &self,
        scope: &Scope,
        print: Fingerprint,
        message: &Message,
        visit: Id<Visit>,
    ) -> Result<()> {
        let Scope { user_id, agent_id, run_id, app_id } = scope;
        let (digest, previous, options) = (print.digest.0, print.previous.map(|it| it.0), print.options.0);
        self.run(
            "INSERT INTO client_marks VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)",
            (user_id, agent_id, run_id, app_id, digest, previous, options, message.conversation_id, message.id, visit),
        )
        .map(drop)
    }

    /// Newest first.
    pub fn client_marks(&self, digest: Digest) -> Result<Vec<ClientMark>> {
        let sql = "SELECT client_marks.*, at FROM client_marks JOIN visits ON visits.id = visit_id
            WHERE digest = ?1 ORDER BY client_marks.key DESC";
        self.all(sql, [digest.0], |row| {
            let previous = row.column::<Option<[u8; 32]>>("previous")?.map(Digest);
            Ok(ClientMark {
                key: row.column("key")?,
                fingerprint: Fingerprint { digest, previous, options: Digest(row.column("options")?) },
                conversation: row.column("conversation_id")?,
                message: row.column("message_id")?,
                visit: row.column("visit_id")?,
                received: row.column("at")?,
            })
        })
    }

    /// Whether any turn was given after a turn with this digest, in the same request.
    pub fn is_client_mark_followed(&self, digest: Digest) -> Result<bool> {
        self.exists("SELECT 1 FROM client_marks WHERE previous = ?1", [digest.0])
    }

    /// The latest visit that stored a message for this user.
    pub fn last_telling(&self, user: &str) -> Result<Option<Id<Visit>>> {
        let sql = "SELECT visit_id FROM client_marks WHERE user_id = ?1 ORDER BY key DESC LIMIT 1";
        self.one(sql, [user], |row| row.column(0))
    }
}
