"""Text as search sees it: no case, no accents, and Chinese, Japanese and Korean in pairs of characters."""

import re
import threading
import unicodedata
from functools import cache, lru_cache

import cysqlite

STOP_WORDS = frozenset(
    """a about above after again against all also am an and any anyone anything are as at be because been before being
    below between both but by can could d did do does doing don done down during each else few for from further had has
    have having he her here hers herself him himself his how i if in into is it its itself just ll m me might more most
    much must my myself no nor not of off on once only or other our ours ourselves out over own please re s same
    shall she should so some such t tell than that the their theirs them themselves then there these they this those
    through to too under until up us ve very was we were what when where whether which while who whom whose why will
    with would you your yours yourself yourselves 什么 怎么 如何 是什 为什 哪些""".split()  # noqa: SIM905
)
CJK = "\u1100-\u11ff\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af\U00020000-\U000323af"
# Letters whose stroke or ligature Unicode does not decompose.
_PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'", "‐": "-", "–": "-"}
_ACCENT = re.compile(f"[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u00ad\ufe0f{''.join(_PLAIN)}]")
_ASCII_WORD = re.compile("[a-z0-9]+")
_stemmer_lock = threading.Lock()


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    apart = unicodedata.normalize("NFKD", text.replace("™", " ")).casefold()
    return unicodedata.normalize("NFC", _ACCENT.sub(lambda mark: _PLAIN.get(mark[0], ""), apart))


def facet(value: str) -> str:
    """A tag or property value as filters compare it: `[[Ana]]` is `ana`."""
    return fold(value).strip().removeprefix("[[").removesuffix("]]").removeprefix("#")


def searchable(text: str) -> str:
    """`text` as it is given to the full-text index, which splits at spaces and punctuation."""
    if text.isascii():
        return text
    # The last character stands alone too, so that every character begins a word and a prefix search finds it.
    return _unspaced().sub(lambda run: f" {' '.join(_pairs(run[0]))} {run[0][-1]} ", _emoji().sub(" ", fold(text)))


def words(text: str) -> list[str]:
    folded = fold(text)
    if folded.isascii():
        return _ASCII_WORD.findall(folded)
    paired = _unspaced().sub(lambda run: f" {' '.join(_pairs(run[0])) or run[0]} ", folded)
    return "".join(letter if unicodedata.category(letter)[0] in "LNM" else " " for letter in paired).split()


def terms(text: str) -> list[str]:
    """The words that carry meaning, each once, in order."""
    return [word for word in dict.fromkeys(words(text)) if word not in STOP_WORDS]


def term_stems(text: str) -> frozenset[str]:
    """What two texts are compared by: the stems of their terms."""
    return frozenset(map(stem, terms(text)))


def is_unspaced(text: str) -> bool:
    """Whether `text` has a character of a script that is written without spaces."""
    return not text.isascii() and bool(_unspaced().search(text))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """The Porter stem of a folded word: `shipping` and `ships` both give `ship`."""
    if not (word.isascii() and word.isalpha() and len(word) <= 20):
        return word
    with _stemmer_lock:
        return str(_stemmer().execute_scalar("SELECT token FROM stems WHERE input = ?", (word,)))


def _pairs(run: str) -> list[str]:
    return [run[start : start + 2] for start in range(len(run) - 1)]


@cache
def _unspaced() -> re.Pattern[str]:
    # Compiling these ranges takes milliseconds that an English query need not pay.
    return re.compile(f"[{CJK}]+")


@cache
def _emoji() -> re.Pattern[str]:
    # SQLite takes the emoji that are newer than its Unicode tables for letters.
    return re.compile("[\u2300-\u2bff\U0001f000-\U0001faff]")


@cache
def _stemmer() -> cysqlite.Connection:
    connection = cysqlite.connect(":memory:")
    connection.execute("CREATE VIRTUAL TABLE stems USING fts3tokenize(porter)")
    return connection
