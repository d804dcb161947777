"""Workforces: teams of read-only roles that turn the notes and records into proposals to review."""
