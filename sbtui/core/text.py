"""Small text helpers used at every layer."""

from collections.abc import Iterable
from difflib import get_close_matches

_CONTROL_PICTURES = (
    {code: chr(0x2400 + code) for code in range(0x20) if chr(code) not in "\n\t"}
    | {0x7F: "␡"}
    | dict.fromkeys([*range(0x80, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A), *range(0xD800, 0xE000)], "�")
)
CHARS_PER_TOKEN = 4


def visible(text: str) -> str:
    """`text` with terminal escapes and direction overrides turned into harmless signs."""
    # A last \r is taken for half of a CRLF, since callers hand in single lines and pieces of a stream.
    return text.replace("\r\n", "\n").removesuffix("\r").translate(_CONTROL_PICTURES)


def estimate_tokens(text: str) -> int:
    """Counts bytes, so that scripts such as Chinese, which take a token a character, are not undercounted."""
    return -(-len(text.encode(errors="replace")) // CHARS_PER_TOKEN)


def shorten(text: str, width: int) -> str:
    """`text` on one line of at most `width` characters."""
    line = " ".join(text[: width * 8].split())
    return line if len(line) <= width else line[: width - 1].rstrip() + "…"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence, with its leading space, that names the nearest choice; empty if none is near."""
    nearest = get_close_matches(word, list(choices), n=1, cutoff=0.5)
    return f" Did you mean {nearest[0]}?" if nearest else ""


def well_formed(text: str) -> str:
    """`text` without the lone surrogates that stand for undecodable bytes, and that JSON and SQLite refuse."""
    return text.encode(errors="replace").decode()
