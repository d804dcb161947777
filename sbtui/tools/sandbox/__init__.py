"""What a command may see and change, and how the system enforces that."""
