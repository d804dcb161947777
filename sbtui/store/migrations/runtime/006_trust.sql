CREATE TABLE trusted_folders (
    folder TEXT NOT NULL,
    -- 'instructions' (skills and AGENTS.md) or 'mcp'.
    subject TEXT NOT NULL,
    -- Of the MCP config that was trusted; another config is not.
    digest TEXT NOT NULL,
    trusted_at REAL NOT NULL,
    PRIMARY KEY (folder, subject)
) WITHOUT ROWID;
