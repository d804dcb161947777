"""Models: the catalog, litellm, embedders and the host process that keeps them loaded."""
