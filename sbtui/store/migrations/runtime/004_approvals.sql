CREATE TABLE approvals (
    id TEXT PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES chat_sessions ON DELETE CASCADE,
    kind TEXT NOT NULL,
    profile TEXT NOT NULL,
    actions_json TEXT NOT NULL,
    status TEXT NOT NULL,
    reason TEXT NOT NULL,
    created_at REAL NOT NULL,
    decided_at REAL
);
CREATE INDEX approvals_by_status ON approvals (status, created_at);
CREATE INDEX approvals_by_session ON approvals (session_id);

CREATE TABLE approval_rules (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tool TEXT NOT NULL,
    target TEXT NOT NULL,
    scope TEXT NOT NULL,
    -- The session, profile or person that the scope names; empty for everyone.
    holder TEXT NOT NULL,
    created_at REAL NOT NULL,
    UNIQUE (tool, target, scope, holder)
);
