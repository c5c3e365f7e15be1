-- Indexes for reading memories and conversations a page at a time.

-- Holds all that a list sorts and counts by, so that only the rows of one page are read. With `created_at`
-- second, SQLite would take it for its order in queries that a far narrower index answers.
CREATE INDEX memories_listed
    ON memories (user_id, pinned, created_at, said_at, trust, superseded_at, deleted_at, categories);
CREATE INDEX memories_held ON memories (user_id) WHERE trust = 'held' AND deleted_at IS NULL;
CREATE INDEX messages_by_time ON messages (conversation_id, created_at);

-- The imports from which the user wants no more suggestions for review.
CREATE TABLE dismissed_imports (import_id TEXT PRIMARY KEY REFERENCES imports (id) ON DELETE CASCADE) STRICT;
