CREATE TABLE session_health (
    session_id TEXT PRIMARY KEY REFERENCES chat_sessions ON DELETE CASCADE,
    state_json TEXT NOT NULL
);

-- One row each time a gate closes or is decided: the evidence, the approval, and the place to resume.
CREATE TABLE health_checkpoints (
    id INTEGER PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES chat_sessions ON DELETE CASCADE,
    event_id INTEGER NOT NULL,
    decision TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    evidence_json TEXT NOT NULL,
    approval_id TEXT NOT NULL,
    resume_turn INTEGER NOT NULL,
    created_at REAL NOT NULL
);
CREATE INDEX checkpoints_by_session ON health_checkpoints (session_id);

CREATE INDEX ledger_spending ON usage_ledger (created_at, cost_usd) WHERE cost_usd > 0;
