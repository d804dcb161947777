CREATE TABLE disabled_workforces (workforce_id TEXT PRIMARY KEY);

CREATE TABLE workforce_runs (
    id TEXT PRIMARY KEY,
    workforce_id TEXT NOT NULL,
    status TEXT NOT NULL,
    run_json TEXT NOT NULL,
    created_at REAL NOT NULL
);
CREATE INDEX runs_by_workforce ON workforce_runs (workforce_id, created_at);
CREATE INDEX runs_by_time ON workforce_runs (created_at);

CREATE TABLE workforce_roles (
    run_id TEXT NOT NULL REFERENCES workforce_runs ON DELETE CASCADE,
    role_id TEXT NOT NULL,
    -- Chosen when the run starts; the session is made when the role's wave is launched.
    session_id TEXT NOT NULL UNIQUE,
    status TEXT NOT NULL,
    role_json TEXT NOT NULL,
    -- The keys of what it found.
    keys_json TEXT NOT NULL DEFAULT '[]',
    PRIMARY KEY (run_id, role_id)
);

-- Proposals, lessons and drafts.
CREATE TABLE workforce_items (
    id TEXT NOT NULL UNIQUE,
    workforce_id TEXT NOT NULL,
    key TEXT NOT NULL,
    category TEXT NOT NULL,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    rank REAL NOT NULL,
    project_id TEXT NOT NULL,
    -- The report that found it, or `judgement:<role>`.
    source TEXT NOT NULL,
    -- Of the run that first found it.
    run_id TEXT NOT NULL,
    role_id TEXT NOT NULL,
    session_id TEXT NOT NULL,
    -- Whether it was last found with private notes withheld, so that all it drew on was public then.
    hosted INTEGER NOT NULL,
    created_at REAL NOT NULL,
    -- When the report that last found it ran.
    seen_at REAL NOT NULL,
    updated_at REAL NOT NULL,
    finding_json TEXT NOT NULL,
    UNIQUE (key, workforce_id)
);
CREATE INDEX items_by_rank ON workforce_items (category, status, rank DESC);
CREATE INDEX items_by_time ON workforce_items (category, status, created_at DESC, rank DESC);
CREATE INDEX items_by_workforce ON workforce_items (workforce_id, category, status, rank DESC);
CREATE INDEX items_by_source ON workforce_items (workforce_id, source, status);

-- Kept by triggers, so that a dashboard counts nothing.
CREATE TABLE workforce_counts (
    workforce_id TEXT NOT NULL,
    category TEXT NOT NULL,
    status TEXT NOT NULL,
    project_id TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (workforce_id, category, status, project_id)
) WITHOUT ROWID;
CREATE TRIGGER count_new_item AFTER INSERT ON workforce_items BEGIN
    INSERT INTO workforce_counts VALUES (new.workforce_id, new.category, new.status, new.project_id, 1)
    ON CONFLICT DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER count_changed_item AFTER UPDATE ON workforce_items
WHEN (old.category, old.status, old.project_id) != (new.category, new.status, new.project_id) BEGIN
    UPDATE workforce_counts SET count = count - 1
    WHERE (workforce_id, category, status, project_id) = (old.workforce_id, old.category, old.status, old.project_id);
    INSERT INTO workforce_counts VALUES (new.workforce_id, new.category, new.status, new.project_id, 1)
    ON CONFLICT DO UPDATE SET count = count + 1;
END;

CREATE TABLE x_drafts (
    id TEXT PRIMARY KEY,
    -- The key of the finding that it came from, if a workforce wrote it.
    key TEXT UNIQUE,
    status TEXT NOT NULL,
    draft_json TEXT NOT NULL
);
CREATE TABLE x_draft_history (
    draft_id TEXT NOT NULL REFERENCES x_drafts ON DELETE CASCADE,
    status TEXT NOT NULL,
    notes TEXT NOT NULL,
    at REAL NOT NULL
);
CREATE INDEX history_by_draft ON x_draft_history (draft_id);
