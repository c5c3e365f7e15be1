-- Times are microseconds since 1970, in UTC. Dates are ISO text. Ids are UUID text.
-- `changed` is the revision at which a row last changed; indexes follow it.

CREATE TABLE vault (
    revision      INTEGER NOT NULL, -- rises with every write
    erasures      INTEGER NOT NULL, -- rises with every erasure; whatever was read before it is void
    scrub_pending INTEGER NOT NULL
) STRICT;
INSERT INTO vault VALUES (0, 0, 0);

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

-- The first key makes new digests. Restored exports bring the others.
CREATE TABLE digest_keys (position INTEGER PRIMARY KEY, secret BLOB NOT NULL UNIQUE) STRICT;

CREATE TABLE conversations (
    id TEXT PRIMARY KEY,
    user_id TEXT NOT NULL, agent_id TEXT, run_id TEXT, app_id TEXT
) STRICT;
CREATE INDEX conversations_by_user ON conversations (user_id);

CREATE TABLE messages (
    key             INTEGER PRIMARY KEY AUTOINCREMENT, -- also the order within a conversation
    id              TEXT NOT NULL UNIQUE,
    conversation_id TEXT NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    user_id         TEXT NOT NULL,
    external_id     TEXT,
    role            TEXT NOT NULL,
    name            TEXT,
    created_at      INTEGER NOT NULL,
    said_on         TEXT NOT NULL,
    changed         INTEGER NOT NULL,
    import_id       TEXT,
    content         TEXT NOT NULL -- last, so that the other columns are read without it
) STRICT;
CREATE INDEX messages_by_conversation ON messages (conversation_id);
CREATE INDEX messages_by_change ON messages (user_id, changed);
CREATE INDEX messages_by_day ON messages (user_id, said_on);
CREATE INDEX messages_by_import ON messages (import_id) WHERE import_id IS NOT NULL;

CREATE TABLE memories (
    key             INTEGER PRIMARY KEY AUTOINCREMENT,
    id              TEXT NOT NULL UNIQUE,
    user_id TEXT NOT NULL, agent_id TEXT, run_id TEXT, app_id TEXT,
    text            TEXT NOT NULL,
    digest          BLOB NOT NULL,
    trust           TEXT NOT NULL,
    held_reason     TEXT,
    superseded_at   INTEGER,
    superseded_by   TEXT REFERENCES memories (id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED,
    deleted_at      INTEGER,
    attributed_to   TEXT NOT NULL,
    pinned          INTEGER NOT NULL,
    valid_from      TEXT,
    valid_to        TEXT,
    expiration_date TEXT,
    said_at         INTEGER,
    created_at      INTEGER NOT NULL,
    updated_at      INTEGER NOT NULL,
    metadata        TEXT NOT NULL,
    categories      TEXT NOT NULL,
    attribute       TEXT,
    changed         INTEGER NOT NULL,
    import_id       TEXT -- none for an extracted memory, as long as its sources tell
) STRICT;
CREATE INDEX memories_by_change ON memories (user_id, changed);
CREATE INDEX memories_by_digest ON memories (digest);
CREATE INDEX memories_by_attribute ON memories (user_id, attribute) WHERE attribute IS NOT NULL;
CREATE INDEX memories_by_successor ON memories (superseded_by) WHERE superseded_by IS NOT NULL;
CREATE INDEX memories_by_deletion ON memories (user_id, deleted_at) WHERE deleted_at IS NOT NULL;
CREATE INDEX memories_by_import ON memories (import_id) WHERE import_id IS NOT NULL;

-- A quote may outlive its message, so `message_id` is no foreign key.
CREATE TABLE sources (
    key        INTEGER PRIMARY KEY,
    memory_id  TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    message_id TEXT NOT NULL,
    quote      TEXT NOT NULL,
    extractor  INTEGER NOT NULL
) STRICT;
CREATE INDEX sources_by_memory ON sources (memory_id);
CREATE INDEX sources_by_message ON sources (message_id);

CREATE TABLE history (
    key       INTEGER PRIMARY KEY,
    memory_id TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    action    TEXT NOT NULL,
    before    TEXT,
    after     TEXT NOT NULL,
    actor     TEXT NOT NULL,
    at        INTEGER NOT NULL
) STRICT;
CREATE INDEX history_by_memory ON history (memory_id);

-- Each way in which memories name an entity. `sketch` is the same for names that may be misspellings of each other.
CREATE TABLE names (
    key       INTEGER PRIMARY KEY AUTOINCREMENT,
    entity_id TEXT NOT NULL,
    user_id   TEXT NOT NULL,
    name      TEXT NOT NULL,
    kind      TEXT NOT NULL,
    relation  TEXT NOT NULL, -- empty if none is stated
    folded    TEXT NOT NULL,
    sketch    TEXT NOT NULL,
    UNIQUE (entity_id, user_id, name, kind, relation)
) STRICT;
CREATE INDEX names_by_spelling ON names (user_id, folded);
CREATE INDEX names_by_sketch ON names (user_id, sketch);

CREATE TABLE mentions (
    key       INTEGER PRIMARY KEY,
    memory_id TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    name_key  INTEGER NOT NULL REFERENCES names (key),
    UNIQUE (memory_id, name_key)
) STRICT;
CREATE INDEX mentions_by_name ON mentions (name_key);

CREATE TRIGGER name_unmentioned AFTER DELETE ON mentions
WHEN NOT EXISTS (SELECT 1 FROM mentions WHERE name_key = old.name_key)
BEGIN DELETE FROM names WHERE key = old.name_key; END;

-- `about` is a category or a topic, as JSON. `lifetime` is in days.
CREATE TABLE rules (
    user_id  TEXT NOT NULL,
    about    TEXT NOT NULL COLLATE NOCASE,
    handling TEXT NOT NULL,
    lifetime INTEGER,
    UNIQUE (user_id, about)
) STRICT;

CREATE TABLE lifetimes (user_id TEXT PRIMARY KEY, message_days INTEGER, deleted_days INTEGER, import_id TEXT) STRICT;

-- Each pair is stored both ways round.
CREATE TABLE conflicts (
    memory_id TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    other_id  TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    PRIMARY KEY (memory_id, other_id)
) STRICT;
CREATE INDEX conflicts_by_other ON conflicts (other_id);

-- What a reply was given: a memory, or an excerpt of a message.
CREATE TABLE uses (
    message_id   TEXT NOT NULL REFERENCES messages (id) ON DELETE CASCADE,
    memory_id    TEXT REFERENCES memories (id) ON DELETE CASCADE,
    excerpted_id TEXT REFERENCES messages (id) ON DELETE CASCADE,
    UNIQUE (message_id, memory_id),
    UNIQUE (message_id, excerpted_id),
    CHECK ((memory_id IS NULL) <> (excerpted_id IS NULL))
) STRICT;
CREATE INDEX uses_by_memory ON uses (memory_id);
CREATE INDEX uses_by_excerpt ON uses (excerpted_id);

-- Words that are not to be learned again. A tombstone covers its whole user; the rest of
-- its scope says which erasure of everything removes it.
CREATE TABLE tombstones (
    user_id TEXT NOT NULL, agent_id TEXT, run_id TEXT, app_id TEXT,
    digest    BLOB NOT NULL,
    words     INTEGER NOT NULL,
    cause     TEXT NOT NULL,
    memory_id TEXT REFERENCES memories (id) ON DELETE CASCADE
) STRICT;
CREATE INDEX tombstones_by_digest ON tombstones (digest);
CREATE INDEX tombstones_by_user ON tombstones (user_id, cause);
CREATE INDEX tombstones_by_memory ON tombstones (memory_id);

-- A restored export has no user. No file's name is kept, since erasure could not tell what it gives away.
CREATE TABLE imports (id TEXT PRIMARY KEY, user_id TEXT, imported_at INTEGER NOT NULL, formats TEXT NOT NULL) STRICT;

-- One digest for each imported message. It outlives an erasure of the message, so that importing the
-- same file does not bring it back.
CREATE TABLE import_marks (
    user_id TEXT NOT NULL, agent_id TEXT, run_id TEXT, app_id TEXT,
    digest          BLOB PRIMARY KEY,
    conversation_id TEXT NOT NULL,
    message_id      TEXT NOT NULL,
    import_id       TEXT NOT NULL
) STRICT;
CREATE INDEX import_marks_by_conversation ON import_marks (conversation_id);

-- Little-endian 32-bit floats, for a memory or a message. A vector goes whenever its text does.
-- A text has two only while the embedder is being changed.
CREATE TABLE vectors (
    serial  INTEGER PRIMARY KEY AUTOINCREMENT, -- by which indexes find those that came after their texts
    item_id TEXT NOT NULL,
    model   TEXT NOT NULL,
    vector  BLOB NOT NULL,
    UNIQUE (item_id, model)
) STRICT;

CREATE TRIGGER memory_rewritten AFTER UPDATE OF text ON memories WHEN old.text <> new.text
BEGIN DELETE FROM vectors WHERE item_id = old.id; END;
CREATE TRIGGER memory_removed AFTER DELETE ON memories
BEGIN DELETE FROM vectors WHERE item_id = old.id; END;
CREATE TRIGGER message_changed AFTER UPDATE OF changed ON messages
BEGIN DELETE FROM vectors WHERE item_id = old.id; END;
CREATE TRIGGER message_removed AFTER DELETE ON messages
BEGIN DELETE FROM vectors WHERE item_id = old.id; END;

-- A job extracts a message, or works out the categories of a memory that was kept as written.
CREATE TABLE jobs (
    key             INTEGER PRIMARY KEY AUTOINCREMENT,
    message_id      TEXT UNIQUE REFERENCES messages (id) ON DELETE CASCADE,
    memory_id       TEXT UNIQUE REFERENCES memories (id) ON DELETE CASCADE,
    urgent          INTEGER NOT NULL,
    metadata        TEXT NOT NULL,
    expiration_date TEXT,
    attempts        INTEGER NOT NULL,
    error           TEXT,
    read_to         INTEGER NOT NULL, -- the bytes of a long message that are done
    turn            INTEGER NOT NULL, -- its place among those that imports queued
    CHECK ((message_id IS NULL) <> (memory_id IS NULL))
) STRICT;
CREATE INDEX jobs_in_order ON jobs (urgent DESC, turn, key);
CREATE INDEX jobs_tried ON jobs (attempts) WHERE attempts > 0;

-- Counts only: a receipt holds no content.
CREATE TABLE receipts (id TEXT PRIMARY KEY, receipt TEXT NOT NULL) STRICT;
