"""Reading a repository and committing to it, without running anything that it brings."""
