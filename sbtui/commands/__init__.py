"""Slash commands, shared by the screen and headless mode."""
