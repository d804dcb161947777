from pathlib import Path

import pytest

from sbtui.notes.readers import parse_note


@pytest.fixture
def parse():
    def parse(content, path="notes/note.md"):
        return parse_note(Path("/", path), path, content if isinstance(content, bytes) else content.encode())

    return parse
