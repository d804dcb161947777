"""The API, a module for each subject. A route checks who is asking, and calls an operation."""
