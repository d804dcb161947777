"""Running programs: shell commands, tests and Codex."""
