"""Links between notes, and tags."""

import re
from urllib.parse import unquote

from sbtui.notes.names import link_name, tags_in
from sbtui.notes.readers.document import Outline, numbered_matches
from sbtui.notes.readers.frontmatter import listed
from sbtui.notes.readers.parsed import ParsedLink

CONTEXT_CHARS = 160
LINK = re.compile(
    r"\[\[(?P<page>[^\[\]\n]{1,500})\](?:\[[^\[\]\n]{0,500}\])?\]"
    r"|\]\((?:<(?P<bracketed>[^<>\n]{1,500})>|(?P<address>(?:[^\s()\[]|\([^\s()]{0,100}\)){1,500}+))"
    r"(?: \"[^\"\n]{0,200}\")?\)"
)
_EXTERNAL = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)


def links_of(note: Outline, prose: str) -> list[ParsedLink]:
    """The links in the frontmatter and the prose, one for each line and target."""
    links: dict[tuple[int, str], ParsedLink] = {}
    for text in ("\n".join(note.lines[: note.body_line - 1]), prose):
        line_start, last_line = 0, 1
        for line, match in numbered_matches(LINK, text) if "]" in text else ():
            if not (target := target_of(match)) or (line, target) in links:
                continue
            if line != last_line:
                line_start, last_line = text.rfind("\n", 0, match.start()) + 1, line
            start = max(0, match.start() - line_start - CONTEXT_CHARS)
            around = note.lines[line - 1][start : match.end() - line_start + CONTEXT_CHARS].strip()
            links[line, target] = ParsedLink(line, note.fragment_at(line), target, link_name(target), around)
    return list(links.values())


def targets_in(text: str) -> list[str]:
    return [target for match in LINK.finditer(text) if (target := target_of(match))]


def target_of(match: re.Match[str]) -> str:
    if page := match["page"]:
        page = page.partition("|")[0].partition("#")[0].rstrip("\\").removeprefix("file:").strip()
        return "" if "://" in page else page
    address = match["bracketed"] or match["address"]
    return "" if _EXTERNAL.match(address) else unquote(address.partition("#")[0])


def tags_of(note: Outline, text: str) -> list[str]:
    """The tags in the properties and in `text`, which has no code."""
    tags = []
    for item in listed(note.properties, "tags", "tag", "filetags"):
        tags += [word.strip("#[]") for word in item.split()]
    tags += tags_in(text)
    return list(dict.fromkeys(filter(None, (tag.strip("/").lower() for tag in tags))))
