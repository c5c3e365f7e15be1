-- A claim, as JSON, takes the place of an attribute. It is none until the memory's text has been read.
DROP INDEX memories_by_attribute;
UPDATE memories SET attribute = NULL WHERE attribute IS NOT NULL;
ALTER TABLE memories RENAME COLUMN attribute TO claim;
ALTER TABLE overwritten DROP COLUMN attribute;
CREATE INDEX memories_by_slot ON memories (
    user_id, agent_id, run_id, app_id, attributed_to,
    json_extract(claim, '$.slot'), json_extract(claim, '$.subject'), said_at
);
CREATE INDEX memories_by_category ON memories (
    user_id, agent_id, run_id, app_id, attributed_to, json_extract(categories, '$[0]'), said_at
);

-- What is next for a memory's job. The memories that are here already get their claims after all other work.
ALTER TABLE jobs ADD COLUMN stage TEXT NOT NULL DEFAULT 'label';
INSERT OR IGNORE INTO jobs (memory_id, urgent, metadata, attempts, read_to, turn, stage)
SELECT id, 0, '{}', 0, 0, 1 << 40, 'describe' FROM memories WHERE deleted_at IS NULL ORDER BY key DESC;

-- How a memory bears on an earlier one. A pair that was judged to hold together has no row.
CREATE TABLE judgements (
    earlier_id TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    later_id   TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    bearing    TEXT NOT NULL,
    PRIMARY KEY (earlier_id, later_id)
) STRICT;
CREATE INDEX judgements_by_later ON judgements (later_id);
CREATE TRIGGER judged_memory_rewritten AFTER UPDATE OF text ON memories WHEN old.text <> new.text
BEGIN DELETE FROM judgements WHERE earlier_id = old.id OR later_id = old.id; END;

-- A sentence that may end or take back a fact, as a span of its message in bytes. It goes when any of that is erased.
CREATE TABLE endings (
    message_id  TEXT NOT NULL REFERENCES messages (id) ON DELETE CASCADE,
    starts_at   INTEGER NOT NULL,
    ends_at     INTEGER NOT NULL,
    may_end     INTEGER NOT NULL,
    may_retract INTEGER NOT NULL,
    user_id     TEXT NOT NULL,
    said_at     INTEGER NOT NULL,
    model       TEXT,
    vector      BLOB,
    PRIMARY KEY (message_id, starts_at)
) STRICT;
CREATE INDEX endings_by_time ON endings (user_id, said_at);
CREATE TRIGGER ending_message_rewritten AFTER UPDATE OF content ON messages WHEN old.content <> new.content
BEGIN DELETE FROM endings WHERE message_id = old.id; END;

-- The message whose ending superseded a memory that has no successor.
CREATE TABLE ended (
    memory_id  TEXT PRIMARY KEY REFERENCES memories (id) ON DELETE CASCADE,
    message_id TEXT NOT NULL REFERENCES messages (id) ON DELETE CASCADE
) STRICT;
CREATE INDEX ended_by_message ON ended (message_id);

-- A relation in one spelling, by which its bearers are found. Those stored so far were spelt so, but for the owner.
ALTER TABLE names ADD COLUMN role TEXT NOT NULL DEFAULT '';
UPDATE names SET role = lower(replace(replace(relation, '''s ', ' '), '’s ', ' ')) WHERE relation <> '';
CREATE INDEX names_by_role ON names (user_id, role);
-- The links of a released vault hold the user's merges and splits, so they are settled.
ALTER TABLE mentions ADD COLUMN certainty TEXT NOT NULL DEFAULT 'settled';
CREATE INDEX undecided_mentions ON mentions (key) WHERE certainty = 'undecided';

-- Whom an imported conversation was held with. None if an earlier Rosemary stored it, which did not note that.
ALTER TABLE conversations ADD COLUMN audience TEXT;
CREATE INDEX import_marks_by_message ON import_marks (message_id);

-- Which version of the reader has read a message. One that version 1 read has no row.
CREATE TABLE readings (
    message_id  TEXT PRIMARY KEY REFERENCES messages (id) ON DELETE CASCADE,
    reader      INTEGER NOT NULL,
    is_again    INTEGER NOT NULL, -- it was queued to be read again, and may still have that job
    since_event INTEGER           -- while its facts are being stored: the last key of `history` before that
) STRICT;
CREATE INDEX readings_open ON readings (since_event) WHERE since_event IS NOT NULL;

-- The events that reading again caused, so that it can be undone. `before` is JSON, and holds no words.
CREATE TABLE reread_events (event_key INTEGER PRIMARY KEY REFERENCES history (key) ON DELETE CASCADE, before TEXT) STRICT;

-- The day that the clock last showed, and the day that a user's lifetimes took it for. They part when the clock jumps.
ALTER TABLE lifetimes ADD COLUMN seen_on TEXT;
ALTER TABLE lifetimes ADD COLUMN counted_to TEXT;
-- One digest for each message that a client gave, so that a history which it sends again is known. Like an import's
-- mark, it outlives an erasure of the message.
CREATE TABLE client_marks (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id TEXT NOT NULL, agent_id TEXT, run_id TEXT, app_id TEXT,
    digest          BLOB NOT NULL,
    previous        BLOB,          -- the digest of the turn before it in its request
    options         BLOB NOT NULL, -- a digest of that request's time, expiry and metadata
    conversation_id TEXT NOT NULL,
    message_id      TEXT NOT NULL UNIQUE,
    visit_id        TEXT NOT NULL REFERENCES visits (id) ON DELETE CASCADE
) STRICT;
CREATE INDEX client_marks_by_digest ON client_marks (digest);
CREATE INDEX client_marks_by_previous ON client_marks (previous);
CREATE INDEX client_marks_by_user ON client_marks (user_id);
CREATE INDEX client_marks_by_visit ON client_marks (visit_id);
-- The note that a message was last imported from, as a digest. `outdated_by` is the import that found it gone from there.
CREATE TABLE note_parts (
    message_id  TEXT PRIMARY KEY REFERENCES messages (id) ON DELETE CASCADE,
    note        BLOB NOT NULL,
    outdated_by TEXT
) STRICT;
CREATE INDEX note_parts_by_note ON note_parts (note);
-- Lets a search pass over a run of words without digesting it. None on those that an earlier Rosemary made.
ALTER TABLE tombstones ADD COLUMN fingerprint INTEGER;
DROP INDEX tombstones_by_user;
CREATE INDEX tombstones_by_user ON tombstones (user_id, cause, words, fingerprint, digest);
-- What the user has put right about a memory, as JSON with no words in it. None if nothing.
ALTER TABLE memories ADD COLUMN repairs TEXT;
-- The names that the user has given to entities.
CREATE INDEX chosen_mentions ON mentions (name_key) WHERE certainty = 'chosen';

-- The replies that were cut short.
CREATE TABLE stopped_replies (message_id TEXT PRIMARY KEY REFERENCES messages (id) ON DELETE CASCADE) STRICT;
-- A message that gave the words of a deleted or corrected memory again, so that the memory can be offered back.
CREATE TABLE retellings (
    message_id TEXT NOT NULL REFERENCES messages (id) ON DELETE CASCADE,
    memory_id  TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    PRIMARY KEY (message_id, memory_id)
) STRICT;
CREATE INDEX retellings_by_memory ON retellings (memory_id);
-- Texts that were typed only to add memories. They are listed as conversations once the user goes on in them.
CREATE TABLE unlisted (conversation_id TEXT PRIMARY KEY REFERENCES conversations (id) ON DELETE CASCADE) STRICT;
-- A revoked client that the user took off the list. Its visits stay, since erased messages are known by their marks.
ALTER TABLE clients ADD COLUMN is_removed INTEGER NOT NULL DEFAULT 0;
CREATE INDEX memories_expiring ON memories (user_id, expiration_date) WHERE expiration_date IS NOT NULL;
-- How a message came, if not in a chat. `file` is the name of its note or document.
CREATE TABLE provenances (
    message_id TEXT PRIMARY KEY REFERENCES messages (id) ON DELETE CASCADE,
    origin     TEXT NOT NULL,
    format     TEXT,
    file       TEXT
) STRICT;
-- A folder that is kept in step. All that it brings is credited to one import, whose id it has. One that is no longer
-- watched loses its path and keeps its digests, so that watching it again goes on from there.
CREATE TABLE watches (
    id TEXT PRIMARY KEY,
    user_id TEXT NOT NULL, agent_id TEXT, run_id TEXT, app_id TEXT,
    place    BLOB NOT NULL UNIQUE, -- a digest of its scope and path
    path     TEXT,
    me       TEXT NOT NULL,
    identity TEXT,
    fault    TEXT
) STRICT;
-- A file is known by a digest, as in `note_parts`, and has a name here only while something is wrong with it.
CREATE TABLE watched_files (
    watch_id TEXT NOT NULL REFERENCES watches (id) ON DELETE CASCADE,
    note     BLOB NOT NULL,
    stamp    TEXT,
    name     TEXT,
    fault    TEXT,
    PRIMARY KEY (watch_id, note)
) STRICT, WITHOUT ROWID;
CREATE INDEX watched_files_by_note ON watched_files (note);
CREATE INDEX faulty_files ON watched_files (watch_id) WHERE fault IS NOT NULL;
-- Watched notes that have the same passage as the one in `note_parts`.
CREATE TABLE note_copies (
    message_id TEXT NOT NULL REFERENCES messages (id) ON DELETE CASCADE,
    note       BLOB NOT NULL,
    PRIMARY KEY (message_id, note)
) STRICT, WITHOUT ROWID;
CREATE INDEX note_copies_by_note ON note_copies (note);
