"""The turn loop, and the sessions, profiles and prompts around it."""
