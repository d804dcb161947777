"""The files of a repository that bear most on a request, found by its words."""

import os
import re
from collections import Counter
from math import log
from pathlib import Path

from sbtui.core.evidence import Scope
from sbtui.core.model import Record
from sbtui.core.text import shorten, well_formed
from sbtui.policy.secrets import is_secret
from sbtui.tools.git.runner import Repository
from sbtui.tools.paths import is_hidden

MOST_FILES = 8
MOST_TERMS = 24
FILE_BYTES = 300_000
TOTAL_BYTES = 60_000_000
_FILLER = (
    "a about add after all also an and any are as at be before but by can change could do does each fix for from get "
    "has have how i if implement in instead into is it its let make me more my need new not of on or our plan please "
    "should so support than that the their them then there this to too up us use want was we what when where which "
    "while why will with without would you"
)
_GENERATED = re.compile(r"(^|/)(vendor|node_modules|dist|__snapshots__)/|[.-]lock\b|\.(min\.\w+|map|svg|sum)$")
_SUPPORTING = re.compile(r"(^|/)(tests?|specs?|docs?|bench|examples?)/|(^|/)test_|[._](test|spec)\.|\.(md|txt|ya?ml)$")
_DEFINITION = re.compile(rb"^[ \t]*(?:\w+ ){0,2}(?:def|class|function|fn|func|struct|interface|type) [^\n]{0,80}", re.M)


class RelevantFile(Record):
    path: str
    """Relative to the working folder."""
    line: int
    text: str
    """The line that has most of the request's words."""
    matched: list[str]


def relevant_files(repository: Repository, folder: Path, request: str, scope: Scope) -> list[RelevantFile]:
    terms = _terms(request)
    listing = ("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", repository.inside(folder))
    skip = len(f"{folder}/") - len(f"{repository.top}/")
    names = {name[skip:] for name in repository.text(*listing).split("\0") if name and not _GENERATED.search(name)}
    found: list[RelevantFile] = []
    ranked = _ranked(folder, names, terms)
    for score, name, matched in ranked:
        if len(found) == MOST_FILES or score < ranked[0][0] / 3:
            break
        file = folder / name
        if file.resolve() == file and not is_secret(str(file)) and not is_hidden(file, scope):
            lines = _start_of(file).decode(errors="replace").split("\n")
            best = max(range(len(lines)), key=lambda at: sum(term in lines[at].lower() for term in matched))
            words = [terms[term] for term in matched]
            found.append(
                RelevantFile(path=well_formed(name), line=best + 1, text=shorten(lines[best], 120), matched=words)
            )
    return found


def _terms(request: str) -> dict[str, str]:
    """Each stem to look for, with the word it came from. An identifier or a path also counts whole."""
    terms = {}
    for token in re.findall(r"\w+(?:[./-]\w+)*", request[:4000]):
        parts = re.split(r"[\W_]+|(?<=[a-z])(?=[A-Z])", token)
        if len(parts) > 1:
            terms[token.lower()] = token
        for word in map(str.lower, parts):
            if len(word) > 2 and word not in _FILLER.split():
                terms[re.sub(r"(?<=\w{4})(ations?|ions?|ing|ies|ed|es|[esy])$|(?<=\w{3})(?<!s)s$", "", word)] = word
    return dict(list(terms.items())[:MOST_TERMS])


def _ranked(folder: Path, names: set[str], terms: dict[str, str]) -> list[tuple[float, str, list[str]]]:
    """BM25 over the text, plus the words in a file's path, its opening and the names that it defines."""
    counts: dict[str, tuple[int, dict[str, tuple[int, float]]]] = {}
    budget = TOTAL_BYTES
    # In a repository too big to read whole, the files with a promising path are read first.
    for name in sorted(names, key=lambda name: (-sum(term in name.lower() for term in terms), name)):
        text = _start_of(f"{folder}/{name}").lower() if budget > 0 else b""
        budget -= len(text) + 2000
        path, base = name.lower(), name.lower().rpartition("/")[2]
        present = [term for term in terms if term in path or term.encode() in text]
        defined = b" ".join(_DEFINITION.findall(text)) if present else b""
        hits = {}
        for term in present:
            in_path = 2.0 if term in base or ("/" in term and term in path) else 1.0 * (term in path)
            prominence = in_path + 0.6 * (term.encode() in defined) + 0.6 * (term.encode() in text[:160])
            hits[term] = text.count(term.encode()), prominence
        counts[name] = len(text), hits
    spread = Counter(term for _, hits in counts.values() for term in hits)
    usual = sum(size for size, _ in counts.values()) / max(len(counts), 1) or 1
    ranked = []
    for name, (size, hits) in counts.items():
        damping = 1.2 * (0.4 + 0.6 * size / usual)
        score = sum(
            log(1 + len(counts) / spread[term]) * (2.2 * count / (count + damping) + prominence)
            for term, (count, prominence) in hits.items()
        )
        if hits:
            ranked.append((score * (0.65 if _SUPPORTING.search(name) else 1), name, list(hits)))
    return sorted(ranked, key=lambda entry: (-entry[0], entry[1]))


def _start_of(file: Path | str) -> bytes:
    """Empty for a link, a pipe or a binary file."""
    try:
        with os.fdopen(os.open(file, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as stream:
            data = stream.read(FILE_BYTES) or b""
    except OSError:
        return b""
    return b"" if b"\0" in data[:2000] else data
