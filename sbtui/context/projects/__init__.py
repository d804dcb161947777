"""Projects: their instructions, knowledge and members, and how each of them stands."""
