"""Plain text, and Org read as text with its headlines as headings."""

import re

from sbtui.notes.readers.document import Outline, numbered_matches, sections_of
from sbtui.notes.readers.frontmatter import read_properties
from sbtui.notes.readers.prose import org_blocks

_HEADLINE = re.compile(r"^(\*+)[ \xa0]+(\S.*)", re.MULTILINE)
_HEADLINE_TAGS = re.compile(r"\s:([\w@#%:/-]+):$")
_KEYWORD = re.compile(r"^#\+(\w+):(.*)", re.MULTILINE)
_FENCE = re.compile(r"^ {0,3}```[^`\n]*$", re.MULTILINE)


def read_plain(text: str) -> Outline:
    properties, body_start = read_properties(text)
    fences = [line for line, _ in numbered_matches(_FENCE, text)] if "```" in text else []
    code = [range(start - 1, end) for start, end in zip(fences[::2], fences[1::2], strict=False)]
    return Outline(text, properties=properties, body_line=text.count("\n", 0, body_start) + 1, code=code)


def read_org(text: str) -> Outline:
    note = read_plain(text)
    note.code += org_blocks(text)
    for key, value in _KEYWORD.findall(text):
        values = value.replace(":", " ").split() if key.lower() == "filetags" else [value.strip()]
        note.properties.setdefault(key.lower(), []).extend(values)
    in_code = {index for block in note.code for index in block}
    headings = []
    for line, match in numbered_matches(_HEADLINE, text):
        if line - 1 in in_code or line < note.body_line:
            continue
        name = match[2].rstrip()
        if tags := _HEADLINE_TAGS.search(name):
            note.properties.setdefault("tags", []).extend(tags[1].split(":"))
            name = name[: tags.start()].rstrip()
        headings.append((line, len(match[1]), name))
    note.sections = sections_of(headings)
    return note
