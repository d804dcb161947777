"""SecondBrain: ask your notes in the terminal and get answers you can check."""

__version__ = "0.1.0"
