"""The full-screen app. It draws events and holds no rules of its own."""
