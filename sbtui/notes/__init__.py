"""Reading, indexing and searching notes."""
