"""Keeps links leading to the same files when one of them moves, each in the style that it was written in."""

import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote, unquote

from sbtui.notes import readers
from sbtui.notes.names import link_key, link_name, page_name
from sbtui.notes.readers.links import LINK, target_of
from sbtui.notes.readers.prose import without_code

_DEFINITION = re.compile(r"^ {0,3}\[[^\[\]\n^]+\]: *(?:<(?P<bracketed>[^<>\n]+)>|(?P<address>[^\s\[]\S*))", re.M)
_CARD = re.compile(r'("file"\s*:\s*)("(?:[^"\\]|\\.)*")')
_NEEDS_ESCAPE = re.compile(r"[ ()%#<>]")


def _links_in(text: str) -> list[re.Match[str]]:
    return [*LINK.finditer(text), *(_DEFINITION.finditer(text) if "]:" in text else ())]


def _target_of(link: re.Match[str]) -> str:
    return target_of(link) if link.re is LINK else unquote((link["bracketed"] or link["address"]).partition("#")[0])


class Files:
    """The files of a vault, as paths inside it."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_name = defaultdict[str, list[str]](list)
        for path in paths:
            self._by_name[link_name(path.rpartition("/")[2])].append(path)

    def resolve(self, target: str, origin: str) -> tuple[str, str]:
        """The file that a link in `origin` leads to, and how: `relative`, `root` or `name`. Empty if to none."""
        named = sorted(
            self._by_name.get(link_name(target), ()),
            key=lambda path: (
                not path.endswith((posixpath.basename(target), f"{posixpath.basename(target)}.md")),
                path.count("/"),
                path,
            ),
        )
        exact = {"relative": posixpath.join(posixpath.dirname(origin), target), "root": target.lstrip("/")}
        for how, meant in exact.items():
            for path in named:
                if link_key(path) == link_key(posixpath.normpath(meant)):
                    return path, how
        for path in named:
            # The second test keeps [[b]] from meaning Logseq's page a/b.
            if f"/{link_key(path)}".endswith(f"/{link_key(target)}") and len(link_key(target)) >= len(
                link_key(posixpath.basename(path))
            ):
                return path, "name"
        return "", ""


class Move:
    """One file's move inside a vault. All paths are relative to the vault."""

    def __init__(self, old: str, new: str, paths: list[str]) -> None:
        self._old, self._new = old, new
        self._before = Files(paths)
        self._after = Files(new if path == old else path for path in paths)
        self._names = {link_name(old), link_name(new)}
        # A link may escape or compose the rest of a name in several ways, but not its plain letters.
        self._words = [max(re.split(r"[^a-z0-9]|ss", name), key=len) for name in self._names]

    def may_touch(self, text: str) -> bool:
        """A quick test of another note, which spares parsing most."""
        folded = text.lower()
        if not any(word in folded for word in self._words):
            return False
        return '"file"' in text or any(link_name(_target_of(link)) in self._names for link in _links_in(text))

    def relinked(self, text: str, origin: str) -> tuple[str, int]:
        """The text of the note at `origin` with its links mended, and how many needed it."""
        if origin.lower().endswith(".canvas"):
            cards = [card for card in _CARD.finditer(text) if card[2][1:-1] in (self._old, json.dumps(self._old)[1:-1])]
            fixes = [(*card.span(2), json.dumps(self._new, ensure_ascii=False)) for card in cards]
        else:
            note = readers.outline_of(Path(origin), text.encode(), Path(origin).suffix.lower())
            # Both keep each line where it is, but a line of code is emptied.
            shown = [*note.lines[: note.body_line - 1], *without_code(note).split("\n")[note.body_line - 1 :]]
            code = {index for block in note.indented_code for index in block}
            prose = "\n".join(
                " " * len(line) if index in code else part.ljust(len(line))
                for index, (part, line) in enumerate(zip(shown, text.split("\n"), strict=True))
            )
            fixes = sorted(filter(None, (self._fix(link, origin) for link in _links_in(prose))))
        pieces, position = [], 0
        for start, end, target in fixes:
            pieces += [text[position:start], target]
            position = end
        return "".join(pieces) + text[position:], len(fixes)

    def _fix(self, link: re.Match[str], origin: str) -> tuple[int, int, str] | None:
        kind, target = next(name for name, value in link.groupdict().items() if value), _target_of(link)
        if not target or (origin != self._old and link_name(target) not in self._names):
            return None
        if not (wanted := self._retargeted(target, origin, is_wiki=kind == "page")):
            return None
        if kind == "page":
            start = link.start(kind) + link[kind].index(target)
            return start, start + len(target), wanted
        written = link[kind].partition("#")[0]
        if kind == "address":
            plain = not written.isascii() or target.isascii()
            wanted = _NEEDS_ESCAPE.sub(lambda sign: quote(sign[0]), wanted) if plain else quote(wanted)
        return link.start(kind), link.start(kind) + len(written), wanted

    def _retargeted(self, target: str, origin: str, is_wiki: bool) -> str:
        """What the link must say from now on; empty if it can stay."""
        meant, how = self._before.resolve(target, origin)
        if not meant:
            return ""
        meant, origin = (self._new if path == self._old else path for path in (meant, origin))
        is_bare = "/" not in target or target.casefold() == page_name(Path(self._old).stem).casefold()
        if is_wiki and not target.startswith("."):
            how = "name" if is_bare else "root"
        found, found_how = self._after.resolve(target, origin)
        if found == meant and (is_wiki or found_how == how or how == "name"):
            return ""
        path = meant if Path(meant).suffix.lower() == Path(target).suffix.lower() else posixpath.splitext(meant)[0]
        if how == "relative":
            relative = posixpath.relpath(f"/{path}", f"/{posixpath.dirname(origin)}")
            return "./" * (target.startswith("./") and not relative.startswith("../")) + relative
        name = page_name(posixpath.basename(path)) if is_wiki else posixpath.basename(path)
        if how == "name" and self._after.resolve(name, origin)[0] == meant:
            return name
        rooted = "/" * target.startswith("/") + path
        return rooted if self._after.resolve(rooted, origin)[0] == meant else f"/{path}"
