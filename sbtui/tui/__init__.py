"""The full-screen app. It draws events and holds no rules of its own."""

import os

# Textual reads these on import. Its defaults hold a key's echo for up to 17 ms, and Esc for 100 ms.
os.environ.setdefault("TEXTUAL_FPS", "240")
os.environ.setdefault("ESCDELAY", "40")
