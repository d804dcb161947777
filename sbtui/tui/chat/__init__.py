"""The Chat pane: writing, sending, and the transcript with its replies."""
