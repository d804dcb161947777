CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- Every file that was read. `problem` says why one has no row in `notes`.
CREATE TABLE files (
    source TEXT NOT NULL,  -- the absolute path that was registered
    path TEXT NOT NULL,
    stamp INTEGER NOT NULL,
    problem TEXT,
    PRIMARY KEY (source, path)
) WITHOUT ROWID;

CREATE TABLE notes (
    id INTEGER PRIMARY KEY,
    source TEXT NOT NULL,
    path TEXT NOT NULL UNIQUE,
    file TEXT NOT NULL,
    digest INTEGER NOT NULL,
    title TEXT NOT NULL,
    date TEXT NOT NULL,
    dated INTEGER NOT NULL,  -- 0 if `date` is only that of `mtime`
    mtime REAL NOT NULL,
    private INTEGER NOT NULL,
    names TEXT NOT NULL,  -- title, aliases and file name, folded, one a line
    labels TEXT NOT NULL,  -- folders, tags and property values, as searched
    tags TEXT NOT NULL,
    properties TEXT NOT NULL
);
CREATE INDEX notes_date ON notes (date);
CREATE INDEX notes_file ON notes (file);

-- The names by which a link reaches a note. `name` pairs with `links.name`.
CREATE TABLE link_names (
    note_id INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
    name TEXT NOT NULL,
    key TEXT NOT NULL,  -- the whole of a title or an alias; empty for the file's name
    PRIMARY KEY (note_id, name, key)
) WITHOUT ROWID;
CREATE INDEX link_names_name ON link_names (name);

-- Properties, and tags under the key `#`, folded for filters.
CREATE TABLE facets (
    note_id INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (note_id, key, value)
) WITHOUT ROWID;

-- The id is (note id << 20) + its place in the note, so a search knows a passage's note without a join.
CREATE TABLE passages (
    id INTEGER PRIMARY KEY,
    note_id INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
    digest INTEGER NOT NULL,  -- of the text that is embedded
    line INTEGER NOT NULL,
    end_line INTEGER NOT NULL,
    heading TEXT NOT NULL,
    fragment TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX passages_note ON passages (note_id);

-- Days that a passage names: 2027-05-14, or 05-14 where it gives no year.
CREATE TABLE mentions (
    passage_id INTEGER NOT NULL REFERENCES passages ON DELETE CASCADE,
    day TEXT NOT NULL,
    PRIMARY KEY (passage_id, day)
) WITHOUT ROWID;
CREATE INDEX mentions_day ON mentions (day);

CREATE VIRTUAL TABLE note_words USING fts5 (
    names, labels, body, content='', tokenize="porter unicode61 remove_diacritics 0 categories 'L* N* M*'"
);
CREATE VIRTUAL TABLE passage_words USING fts5 (
    names, heading, body, content='', tokenize="porter unicode61 remove_diacritics 0 categories 'L* N* M*'"
);

-- Kept by content, so that a moved or edited note finds its vectors again.
CREATE TABLE vectors (id INTEGER PRIMARY KEY, digest INTEGER NOT NULL UNIQUE, vector BLOB NOT NULL);

-- A passage is in `unembedded` or in `sketches`, which holds one bit a dimension and is small enough to scan.
CREATE TABLE unembedded (passage_id INTEGER PRIMARY KEY REFERENCES passages ON DELETE CASCADE);
CREATE TABLE sketches (
    passage_id INTEGER PRIMARY KEY REFERENCES passages ON DELETE CASCADE,
    vector_id INTEGER NOT NULL,
    bits BLOB NOT NULL
);

-- The mean of a note's vectors, once it has them all.
CREATE TABLE note_vectors (note_id INTEGER PRIMARY KEY REFERENCES notes ON DELETE CASCADE, vector BLOB NOT NULL);

CREATE TABLE tasks (
    note_id INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
    line INTEGER NOT NULL,
    fragment TEXT NOT NULL,
    text TEXT NOT NULL,
    status TEXT NOT NULL,
    priority TEXT NOT NULL,
    due TEXT,
    scheduled TEXT,
    start TEXT,
    finished TEXT,
    checkbox INTEGER NOT NULL
);
CREATE INDEX tasks_note ON tasks (note_id);

CREATE TABLE decisions (
    note_id INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
    line INTEGER NOT NULL,
    fragment TEXT NOT NULL,
    title TEXT NOT NULL,
    status TEXT NOT NULL,
    date TEXT,
    rationale TEXT NOT NULL,
    supersedes TEXT NOT NULL,
    superseded_by TEXT NOT NULL,
    record INTEGER NOT NULL
);
CREATE INDEX decisions_note ON decisions (note_id);

CREATE TABLE links (
    note_id INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
    line INTEGER NOT NULL,
    fragment TEXT NOT NULL,
    target TEXT NOT NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX links_note ON links (note_id);
CREATE INDEX links_name ON links (name);
