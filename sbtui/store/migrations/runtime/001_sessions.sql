CREATE TABLE chat_sessions (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    origin TEXT NOT NULL,
    -- Of a sub-agent, the session that started it and pays for it.
    parent_id TEXT REFERENCES chat_sessions ON DELETE CASCADE,
    -- Of a branch, the history that it shares: [[session id, id of the last shared event], …], oldest first.
    lineage_json TEXT NOT NULL,
    -- The same for a session and all that were forked from it, each of which has its own `branch` name.
    family_id TEXT NOT NULL,
    branch TEXT NOT NULL,
    provider TEXT NOT NULL,
    model TEXT NOT NULL,
    web_mode TEXT NOT NULL,
    choices_json TEXT NOT NULL,
    usage_json TEXT NOT NULL,
    context_pct REAL NOT NULL,
    message_count INTEGER NOT NULL,
    created_at REAL NOT NULL,
    updated_at REAL NOT NULL
);
CREATE INDEX sessions_by_time ON chat_sessions (origin, updated_at);
CREATE INDEX sessions_by_family ON chat_sessions (family_id);
CREATE INDEX sessions_by_parent ON chat_sessions (parent_id) WHERE parent_id IS NOT NULL;

-- The truth. The tables below are kept in step with it, and `event_id` names the event that implied a row.
CREATE TABLE session_events (
    event_id INTEGER PRIMARY KEY AUTOINCREMENT,
    session_id TEXT NOT NULL REFERENCES chat_sessions ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    type TEXT NOT NULL,
    payload_json TEXT NOT NULL
);
CREATE INDEX events_by_session ON session_events (session_id, event_id);
CREATE INDEX events_by_type ON session_events (session_id, type, event_id);

CREATE TABLE chat_messages (
    event_id INTEGER PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES chat_sessions ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    role TEXT NOT NULL,
    text TEXT NOT NULL,
    created_at REAL NOT NULL
);
CREATE INDEX messages_by_session ON chat_messages (session_id, event_id);

CREATE VIRTUAL TABLE chat_search USING fts5(
    text, content='', contentless_delete=1, tokenize='porter unicode61 remove_diacritics 2'
);
CREATE TRIGGER message_deleted AFTER DELETE ON chat_messages BEGIN
    DELETE FROM chat_search WHERE rowid = old.event_id;
END;

-- Only the titles that were given; the others are the start of a message.
CREATE VIRTUAL TABLE title_search USING fts5(title, id UNINDEXED, tokenize='porter unicode61 remove_diacritics 2');
CREATE TRIGGER session_deleted AFTER DELETE ON chat_sessions BEGIN
    DELETE FROM title_search WHERE id = old.id;
END;

CREATE TABLE tool_calls (
    event_id INTEGER PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES chat_sessions ON DELETE CASCADE,
    call_id TEXT NOT NULL,
    tool_name TEXT NOT NULL,
    tool_args_json TEXT NOT NULL,
    tool_result_json TEXT,
    status TEXT NOT NULL,
    latency_ms INTEGER
);
CREATE INDEX calls_by_session ON tool_calls (session_id, call_id);

CREATE TABLE session_passages (
    session_id TEXT NOT NULL REFERENCES chat_sessions ON DELETE CASCADE,
    n INTEGER NOT NULL,
    event_id INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (session_id, n, event_id)
) WITHOUT ROWID;
CREATE INDEX passages_by_digest ON session_passages (session_id, digest);

-- The labels: each file that a turn drew on.
CREATE TABLE session_notes (
    session_id TEXT NOT NULL REFERENCES chat_sessions ON DELETE CASCADE,
    event_id INTEGER NOT NULL,
    file TEXT NOT NULL,
    turn INTEGER NOT NULL,
    -- Lets a note be recognised after it is renamed.
    inode TEXT NOT NULL,
    PRIMARY KEY (session_id, event_id, file)
) WITHOUT ROWID;
CREATE INDEX notes_by_file ON session_notes (session_id, file, event_id, turn, inode);

-- Each of those files once, with the first event that drew on it: all that a privacy check usually has to read.
CREATE TABLE session_files (
    session_id TEXT NOT NULL REFERENCES chat_sessions ON DELETE CASCADE,
    file TEXT NOT NULL,
    event_id INTEGER NOT NULL,
    PRIMARY KEY (session_id, file)
) WITHOUT ROWID;

CREATE TABLE sent_notes (
    session_id TEXT NOT NULL REFERENCES chat_sessions ON DELETE CASCADE,
    provider TEXT NOT NULL,
    file TEXT NOT NULL,
    event_id INTEGER NOT NULL,
    on_device INTEGER NOT NULL,
    sent_at REAL NOT NULL,
    -- One provider can be on the device with one model and hosted with another, as Ollama is.
    PRIMARY KEY (session_id, provider, on_device, file)
) WITHOUT ROWID;

-- One row a model call. It holds no text, and outlives its session so that the day's spending stays true.
CREATE TABLE usage_ledger (
    event_id INTEGER PRIMARY KEY,
    session_id TEXT,
    -- The session whose budget this counts against.
    payer_id TEXT REFERENCES chat_sessions ON DELETE SET NULL,
    purpose TEXT NOT NULL,
    provider TEXT NOT NULL,
    model TEXT NOT NULL,
    prompt_tokens INTEGER NOT NULL,
    completion_tokens INTEGER NOT NULL,
    cached_tokens INTEGER NOT NULL,
    cache_write_tokens INTEGER NOT NULL,
    reasoning_tokens INTEGER NOT NULL,
    calls INTEGER NOT NULL,
    cost_usd REAL,
    estimated INTEGER NOT NULL,
    context_pct REAL NOT NULL,
    created_at REAL NOT NULL
);
CREATE INDEX ledger_by_payer ON usage_ledger (payer_id, event_id);
CREATE INDEX ledger_by_provider ON usage_ledger (provider) WHERE completion_tokens > 0;
CREATE INDEX ledger_by_time ON usage_ledger (created_at);
