CREATE TABLE context_packs (
    id TEXT PRIMARY KEY,
    intent TEXT NOT NULL,
    pack_json TEXT NOT NULL,
    notes_json TEXT NOT NULL,
    created_at REAL NOT NULL
);
