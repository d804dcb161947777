CREATE TABLE memories (
    id TEXT PRIMARY KEY,
    text TEXT NOT NULL,
    status TEXT NOT NULL,
    source TEXT NOT NULL,
    -- The files that it drew on, so that a note made private later takes the memory with it.
    notes_json TEXT NOT NULL,
    created_at REAL NOT NULL
);
