-- A row each time an MCP server is found to differ from when it was last seen.
CREATE TABLE mcp_seen (
    id INTEGER PRIMARY KEY,
    server TEXT NOT NULL,
    -- The folder whose .mcp.json names it; empty for the user's own.
    folder TEXT NOT NULL,
    tools_json TEXT NOT NULL,
    problem TEXT NOT NULL,
    seen_at REAL NOT NULL
);
CREATE INDEX mcp_seen_by_server ON mcp_seen (server, folder, id);
