"""Reading, searching and changing files, and taking a change back."""
