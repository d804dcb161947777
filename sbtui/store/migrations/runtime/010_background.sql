-- The queue. Each row is one chat session; what happened in it is in that session's events.
CREATE TABLE background_agent_sessions (
    id TEXT PRIMARY KEY REFERENCES chat_sessions ON DELETE CASCADE,
    status TEXT NOT NULL,
    reason TEXT NOT NULL,
    engine TEXT NOT NULL,
    runner_kind TEXT NOT NULL,
    request_json TEXT NOT NULL,
    kind TEXT NOT NULL,
    group_id TEXT NOT NULL,
    parent_session_id TEXT REFERENCES chat_sessions ON DELETE SET NULL,
    branch TEXT NOT NULL,
    -- The session's last event before the turn in hand.
    after_event INTEGER NOT NULL,
    retries INTEGER NOT NULL,
    crashes INTEGER NOT NULL,
    approval_ids_json TEXT NOT NULL,
    cancelling INTEGER NOT NULL,
    -- Set once it is over and its kind has been told.
    closed INTEGER NOT NULL,
    created_at REAL NOT NULL,
    started_at REAL,
    heartbeat_at REAL,
    expires_at REAL,
    finished_at REAL
);
CREATE INDEX open_jobs ON background_agent_sessions (created_at) WHERE NOT closed;
CREATE INDEX jobs_by_group ON background_agent_sessions (group_id);
CREATE INDEX jobs_by_parent ON background_agent_sessions (parent_session_id) WHERE parent_session_id IS NOT NULL;

-- One row each time a job's status changes, with the event that it had reached.
CREATE TABLE background_agent_checkpoints (
    id INTEGER PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES background_agent_sessions ON DELETE CASCADE,
    status TEXT NOT NULL,
    reason TEXT NOT NULL,
    event_id INTEGER NOT NULL,
    created_at REAL NOT NULL
);
CREATE INDEX job_checkpoints ON background_agent_checkpoints (session_id);

CREATE TABLE background_agent_artifacts (
    id INTEGER PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES background_agent_sessions ON DELETE CASCADE,
    kind TEXT NOT NULL,
    content TEXT NOT NULL
);
CREATE INDEX job_artifacts ON background_agent_artifacts (session_id);

CREATE TABLE automations (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    status TEXT NOT NULL,
    schedule TEXT NOT NULL,
    timezone TEXT NOT NULL,
    request_json TEXT NOT NULL,
    kind TEXT NOT NULL,
    payload_json TEXT NOT NULL,
    next_run_at REAL,
    last_run_at REAL,
    last_run_id TEXT NOT NULL,
    runs INTEGER NOT NULL,
    problem TEXT NOT NULL,
    created_at REAL NOT NULL
);

-- One row for each request or job served. It holds no text.
CREATE TABLE observation_envelopes (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    outcome TEXT NOT NULL,
    session_id TEXT REFERENCES chat_sessions ON DELETE SET NULL,
    started_at REAL NOT NULL,
    duration_ms INTEGER NOT NULL
);
CREATE INDEX envelopes_by_session ON observation_envelopes (session_id) WHERE session_id IS NOT NULL;
