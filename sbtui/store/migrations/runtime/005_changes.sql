-- What one `/undo` takes back: the file changes of a turn, or of one thing that the user did.
CREATE TABLE change_sets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    session_id TEXT REFERENCES chat_sessions ON DELETE CASCADE,
    turn INTEGER,
    label TEXT NOT NULL,
    -- The session's events from this one on came with or after the changes.
    since_event INTEGER NOT NULL,
    -- The session's latest turn when an undo was last tried.
    undone_in_turn INTEGER,
    created_at REAL NOT NULL,
    UNIQUE (session_id, turn)
);

-- A row is stored before its file is written. NULL content means that there is no such file.
CREATE TABLE file_changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    set_id INTEGER NOT NULL REFERENCES change_sets ON DELETE CASCADE,
    -- Shared by files that change together, as a moved note and the links to it do.
    write_id TEXT NOT NULL,
    file BLOB NOT NULL,
    moved_from BLOB,
    mode INTEGER,
    new_folders INTEGER NOT NULL,
    private INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    before BLOB,
    after BLOB
);
CREATE INDEX changes_by_set ON file_changes (set_id);
