-- Command output that was too long for its result. It may hold private text, so it goes with its session.
CREATE TABLE command_outputs (
    id TEXT PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES chat_sessions (id) ON DELETE CASCADE,
    on_device INTEGER NOT NULL,
    notes_json TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX command_outputs_by_session ON command_outputs (session_id);
