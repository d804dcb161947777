"""Tools that make HTTP requests: search, pages and connectors."""
