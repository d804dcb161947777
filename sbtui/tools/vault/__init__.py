"""Edits that know what a note is: tasks, decisions, links, and where a new note goes."""
