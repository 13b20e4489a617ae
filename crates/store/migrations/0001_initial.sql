CREATE TABLE conversations (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    updated TEXT NOT NULL,
    last_seq INTEGER NOT NULL,
    summary TEXT
) STRICT;
CREATE INDEX conversations_by_age ON conversations (last_seq);

-- Every `stored` is the system's time, so that a clock set for one command expires nothing.
CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    first_seq INTEGER,
    unfinished INTEGER NOT NULL DEFAULT 1,
    stored INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;
CREATE INDEX runs_in_order ON runs (conversation, first_seq);
CREATE INDEX runs_unfinished ON runs (first_seq) WHERE unfinished;
CREATE INDEX runs_by_age ON runs (stored);

CREATE TABLE events (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    at TEXT NOT NULL,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX events_by_run ON events (run);

-- It outlives deleted conversations, so it holds none of their text.
CREATE TABLE audit (
    seq INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    run TEXT NOT NULL,
    call_id TEXT NOT NULL,
    skill TEXT NOT NULL,
    allowed INTEGER NOT NULL,
    cause TEXT NOT NULL
) STRICT;

CREATE TABLE undo (
    seq INTEGER PRIMARY KEY,
    run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    call_id TEXT NOT NULL,
    body TEXT NOT NULL,
    stored INTEGER NOT NULL DEFAULT (unixepoch()),
    UNIQUE (run, call_id)
) STRICT;

CREATE TABLE items (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    topic TEXT NOT NULL,
    done INTEGER NOT NULL,
    due INTEGER,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX items_in_order ON items (kind, done, due, key DESC);

-- Open items only. Each Chinese character is stored as a word, so a query of any length is a phrase.
CREATE VIRTUAL TABLE item_words USING fts5 (kind, words, tokenize = 'porter unicode61');
INSERT INTO item_words (item_words, rank) VALUES ('secure-delete', 1);

CREATE TABLE settings (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
