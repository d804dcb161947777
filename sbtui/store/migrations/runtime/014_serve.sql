-- A secret is kept only as its SHA-256. Revoking a token or a share deletes its row.
CREATE TABLE api_tokens (
    id TEXT PRIMARY KEY,
    digest TEXT NOT NULL,
    -- A member's email address; empty for the machine's owner.
    member TEXT NOT NULL,
    name TEXT NOT NULL,
    created_at REAL NOT NULL
);

CREATE TABLE shares (
    id TEXT PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    session_id TEXT NOT NULL REFERENCES chat_sessions ON DELETE CASCADE,
    title TEXT NOT NULL,
    messages_json TEXT NOT NULL,
    created_at REAL NOT NULL
);
CREATE INDEX shares_by_session ON shares (session_id);

-- Who began a session over HTTP. `user_id` is the client's own label, and grants nothing.
CREATE TABLE served_sessions (
    session_id TEXT PRIMARY KEY REFERENCES chat_sessions ON DELETE CASCADE,
    member TEXT NOT NULL,
    user_id TEXT NOT NULL
);
CREATE INDEX served_by_member ON served_sessions (member);
