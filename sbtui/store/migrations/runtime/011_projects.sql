CREATE TABLE projects (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    description TEXT NOT NULL,
    instructions TEXT NOT NULL,
    edited_by TEXT NOT NULL,
    knowledge_mode TEXT NOT NULL,
    status TEXT NOT NULL,
    origin TEXT NOT NULL,
    created_at REAL NOT NULL,
    updated_at REAL NOT NULL
);

CREATE TABLE project_knowledge (
    project_id TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
    id TEXT NOT NULL,
    file TEXT NOT NULL,
    title TEXT NOT NULL,
    generated INTEGER NOT NULL,
    notes_json TEXT NOT NULL,
    UNIQUE (project_id, file)
);

CREATE TABLE project_members (
    project_id TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
    email TEXT NOT NULL,
    role TEXT NOT NULL,
    PRIMARY KEY (project_id, email)
) WITHOUT ROWID;

-- A session's project is one of its settings, so its branches and sub-agents have it too.
CREATE INDEX sessions_by_project ON chat_sessions (choices_json ->> 'project', updated_at);
