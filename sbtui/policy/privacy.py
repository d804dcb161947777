"""What makes a note private."""

import re
from collections.abc import Iterable, Mapping

_FALSE = {"false", "no", "off", "0", "nil"}
# Read from the raw text as well, so that neither broken YAML nor a repeated key can hide the mark.
_PROPERTY = re.compile(r"""(?:^|[{,])[ \t>-]*+["']?private["']?[ \t]*[:=：]:?([^,}\n]{0,200})""", re.MULTILINE | re.I)
_TAGS = re.compile(r"""^[ \t]*+["']?tags?["']?[ \t]*:(.*(?:\n[ \t]*+-.*)*)""", re.MULTILINE | re.IGNORECASE)
_INLINE_PROPERTY = re.compile(r"(?<![\w-])private(?:\*\*)?::([^\])\n]{0,200})|^[ \t]*+:private:(.*)", re.M | re.I)
_INLINE_TAGS = re.compile(r"(?<![\w-])tags?::(.*)", re.IGNORECASE)
_TAG_WORD = re.compile(r"[\w/-]+")
_TAG_IN_BRACKETS = re.compile(r"""(?<!\])(?<!\]\()[(\[{"'“‘（:]#private(?![\w-])""", re.IGNORECASE)
# Frontmatter that is not recognised as such: text got in front of it, or a rule is missing or mistyped.
_STRAY_PROPERTY = re.compile(
    r"^[ \t]*+private[ \t]*[:=][ \t]*[\"']?(?:true|yes|on|1)[\"']?[ \t]*$", re.MULTILINE | re.I
)


def marks_private(properties: Mapping[str, list[str]], tags: Iterable[str], frontmatter: str, body: str) -> bool:
    """Whether a note marks itself private. `body` is its text without code."""
    if any(map(is_private_tag, tags)):
        return True
    if "private" in properties and not all(map(_is_false, properties["private"] or [""])):
        return True
    if "private" not in frontmatter.lower() and "private" not in body.lower():
        return False
    values = _PROPERTY.findall(frontmatter) + [logseq or org for logseq, org in _INLINE_PROPERTY.findall(body)]
    tag_lists = _TAGS.findall(frontmatter) + _TAGS.findall(body) + _INLINE_TAGS.findall(body)
    return (
        not all(map(_is_false, values))
        or any(is_private_tag(word) for listed in tag_lists for word in _TAG_WORD.findall(listed))
        or bool(_TAG_IN_BRACKETS.search(body) or _STRAY_PROPERTY.search(body))
    )


def is_private_tag(tag: str) -> bool:
    """`private`, or a tag with that as any of its parts: `private/health`, `work/private`."""
    return "private" in tag.lower().strip("_").split("/")


def _is_false(value: str) -> bool:
    return value.partition(" #")[0].strip(" \t\"'").lower() in _FALSE
