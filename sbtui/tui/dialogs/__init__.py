"""What opens over the window: pickers, questions, the help and approvals."""
