"""Antahkarana: frames each turn before a model is called, with no model and the same way every time."""
