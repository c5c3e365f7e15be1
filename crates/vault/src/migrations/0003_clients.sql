-- Other programs that may use the vault. A revoked one keeps its row, so that its visits can still be seen.
CREATE TABLE clients (
    name       TEXT PRIMARY KEY COLLATE NOCASE,
    token_hash BLOB UNIQUE, -- none once it is revoked
    user_id    TEXT,        -- none if it may use every user's memories
    read_only  INTEGER NOT NULL,
    shared     TEXT NOT NULL, -- the sensitive categories that it may read, as JSON
    created_at INTEGER NOT NULL,
    revoked_at INTEGER
) STRICT;

-- What clients did. It holds ids and no text, not even a query, so an erasure has nothing to look for here.
CREATE TABLE visits (
    key    INTEGER PRIMARY KEY AUTOINCREMENT,
    id     TEXT NOT NULL UNIQUE,
    client TEXT NOT NULL COLLATE NOCASE REFERENCES clients (name),
    number INTEGER NOT NULL, -- counts the client's visits, so that its oldest are found at once
    deed   TEXT NOT NULL,
    at     INTEGER NOT NULL,
    conversation_id TEXT REFERENCES conversations (id) ON DELETE SET NULL, -- what it gave to be learned from
    UNIQUE (client, number)
) STRICT;
CREATE INDEX visits_by_conversation ON visits (conversation_id) WHERE conversation_id IS NOT NULL;

CREATE TABLE visited (
    visit_key  INTEGER NOT NULL REFERENCES visits (key) ON DELETE CASCADE,
    memory_key INTEGER NOT NULL REFERENCES memories (key) ON DELETE CASCADE,
    PRIMARY KEY (visit_key, memory_key)
) STRICT, WITHOUT ROWID;
CREATE INDEX visited_by_memory ON visited (memory_key);

-- These name a client without pointing to its row: an export carries them, and no clients.
ALTER TABLE memories ADD COLUMN client TEXT; -- whose words it has now
ALTER TABLE history ADD COLUMN client TEXT;
ALTER TABLE jobs ADD COLUMN client TEXT;
CREATE INDEX jobs_by_client ON jobs (client) WHERE client IS NOT NULL;

-- What a client's update replaced, beside what its event's `before` holds.
CREATE TABLE overwritten (
    event_key  INTEGER PRIMARY KEY REFERENCES history (key) ON DELETE CASCADE,
    categories TEXT NOT NULL,
    attribute  TEXT,
    said_at    INTEGER,
    client     TEXT,
    pinned     INTEGER NOT NULL,
    metadata   TEXT -- none if it was not changed, or if an erasure has come since
) STRICT;
