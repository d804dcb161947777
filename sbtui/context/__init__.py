"""Citations and context packs."""
