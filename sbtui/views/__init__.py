"""One Rich view of each result, for every door."""
