"""Events, settings, errors and limits."""
