"""What steers the model besides the user: skills, `AGENTS.md` files, and the trust that they need."""
