"""Text, Markdown, code, diffs and charts as rows of styled cells. Nothing here is a widget."""
