"""A note's properties: YAML or JSON frontmatter, and Logseq's `key:: value` lines."""

import re
from collections.abc import Iterator
from typing import Any

from sbtui.core import limits
from sbtui.notes.readers.parsed import Properties

_OPENING = re.compile(r"\s{0,20}---[ \t]*\n")
_CLOSING = re.compile(r"^(?:---+|\.\.\.)[ \t]*$", re.MULTILINE)
_LOOSE_LINE = re.compile(r"""[ \t]*(?:- +(?P<item>.*)|["']?(?P<key>\w[\w .-]{0,80}?)["']? ?::?(?P<value>.*))""")
_PROSE_LINE = re.compile(r"^\w[^:\n]*+$", re.MULTILINE)
_PAGE_PROPERTY = re.compile(r"[ \t]*(?:- )?([\w./-]{1,80}):: ?(.*)\n?")
_LIST_ITEM = re.compile(r"\[\[([^\[\]]+)\]\]|([^,，\s][^,，]*)")


def read_properties(text: str) -> tuple[Properties, int]:
    """The properties, and the offset at which the frontmatter ends."""
    properties: Properties = {}
    end = 0
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    if opening := _OPENING.match(text):
        if closing := _CLOSING.search(text, opening.end()):
            block = text[opening.end() : closing.start()]
            valid = _from_yaml(block)
            properties = valid or _line_by_line(block)
            # Prose between two rules is part of the note.
            if valid or not block.strip() or (properties and not _PROSE_LINE.search(block)):
                end = min(closing.end() + 1, len(text))
        else:
            properties = _line_by_line(text[opening.end() :].lstrip().partition("\n\n")[0])
    position = end
    while line := _PAGE_PROPERTY.match(text, position):
        properties.setdefault(line[1].lower(), []).append(line[2].strip())
        position = line.end()
    return properties, end


def listed(properties: Properties, *keys: str) -> list[str]:
    """The items of properties that may be written as a list or as `a, [[b]]`."""
    values = (value for key in keys for value in properties.get(key, ()))
    return [(link or plain).strip() for value in values for link, plain in _LIST_ITEM.findall(value)]


def first(properties: Properties, *keys: str) -> str:
    return next((value for key in keys for value in properties.get(key, ()) if value), "")


def _from_yaml(block: str) -> Properties:
    import yaml

    from sbtui.core.yamlfile import check_bounds

    if len(block) > limits.YAML_BYTES:
        return {}
    try:
        check_bounds(block)
        # This loader leaves every value as text, so `no`, `12:30` and `2026-13-45` stay what was written.
        values = yaml.load(block, yaml.CBaseLoader)
    except (yaml.YAMLError, ValueError):
        return {}
    properties: Properties = {}
    if isinstance(values, dict):
        for key, value in _flattened("", values):
            properties.setdefault(key, []).extend([value] if value else [])
    # To YAML, `tags: #a #b` is a comment.
    if properties.get("tags") == []:
        properties["tags"] = _line_by_line(block).get("tags", [])
    return properties


def _flattened(key: str, value: Any) -> Iterator[tuple[str, str]]:
    match value:
        case dict():
            for name, inner in value.items():
                yield from _flattened(f"{key}.{name.lower()}" if key else name.lower(), inner)
        case [[str(link)]]:
            yield key, f"[[{link}]]"
        case list():
            for item in value or [""]:
                yield from _flattened(key, item)
        case _:
            yield key, value.strip()


def _line_by_line(block: str) -> Properties:
    """What can still be read of frontmatter that is not valid YAML."""
    properties: Properties = {}
    values: list[str] = []
    for line in block.split("\n"):
        if not (match := _LOOSE_LINE.match(line)):
            continue
        if match["key"]:
            values = properties.setdefault(match["key"].lower(), [])
        value = (match["item"] or match["value"] or "").strip()
        is_list = value.startswith("[") and not value.startswith("[[")
        items = value.strip("[]").split(",") if is_list else [value]
        values.extend(filter(None, (item.strip(" \t\"'") for item in items)))
    return properties
