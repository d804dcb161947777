"""Highlighted code blocks."""

from functools import cache, lru_cache

from pygments.lexer import Lexer
from pygments.lexers import get_all_lexers, get_lexer_by_name
from pygments.token import Token
from rich.segment import Segment
from rich.style import Style
from rich.syntax import ANSISyntaxTheme
from rich.text import Text

from sbtui.tui.drawing.rows import ACCENT, BAD, BOLD, GOOD, MUTED, SHADE, WARN, Row, filled, prefixed, wrap

SLAB_LINES = 30
MAX_HIGHLIGHTED_CHARS = 50_000
_THEME = ANSISyntaxTheme(
    {
        Token.Comment: MUTED + Style(italic=True),
        Token.Keyword: Style(color="magenta"),
        Token.Operator.Word: Style(color="magenta"),
        Token.Name.Builtin: Style(color="cyan"),
        Token.Name.Attribute: Style(color="cyan"),
        Token.Name.Function: ACCENT,
        Token.Name.Tag: ACCENT,
        Token.Name.Class: WARN,
        Token.Name.Decorator: WARN,
        Token.Number: WARN,
        Token.String: GOOD,
        Token.Generic.Inserted: GOOD,
        Token.Generic.Deleted: BAD,
        Token.Generic.Heading: BOLD,
    }
)


def code_rows(code: str, language: str, width: int, growing: bool) -> list[Row]:
    """While a block grows it is highlighted a slab at a time, so that each piece costs the same."""
    lines = code.removesuffix("\n").split("\n")
    step = SLAB_LINES if growing or len(code) > MAX_HIGHLIGHTED_CHARS else len(lines)
    slabs = ("\n".join(lines[start : start + step]) for start in range(0, len(lines), step))
    return [line for slab in slabs for line in _slab_rows(slab, language.lower(), width)]


@lru_cache(maxsize=256)
def _slab_rows(code: str, language: str, width: int) -> list[Row]:
    text = Text(code)
    if len(code) <= MAX_HIGHLIGHTED_CHARS and (lexer := _lexer(language)):
        text = Text.assemble(*((value, _THEME.get_style_for_token(kind)) for kind, value in lexer.get_tokens(code)))
    return filled(prefixed(wrap(text, width - 2), Segment(" ")), width, SHADE)


@cache
def _lexer(language: str) -> Lexer | None:
    # Asked for a name it lacks, Pygments searches every installed package for a plug-in.
    known = any(language in aliases for _, aliases, _, _ in get_all_lexers(plugins=False))
    return get_lexer_by_name(language, stripnl=False, ensurenl=False) if known else None
