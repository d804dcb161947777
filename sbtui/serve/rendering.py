"""The server's two pages, and Markdown as HTML that can neither run nor load anything."""

import base64
import hashlib
import re
from collections.abc import Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound
from starlette.responses import HTMLResponse

# Anyone with a link can have its code coloured, and some lexers are slow on long text.
LONGEST_COLOURED = 10_000
POLICY = "default-src 'none'; style-src 'self' 'unsafe-inline'; connect-src 'self'; frame-ancestors 'none'"


def page(name: str, status: int = 200, assets: bool = False) -> HTMLResponse:
    """Only the page's own script may run and, with `assets`, those that this server holds."""
    text, digest = _read(name)
    more = " 'self'; font-src 'self'; img-src data:" if assets else ""
    policy = f"{POLICY}; base-uri 'none'; form-action 'none'; script-src 'sha256-{digest}'{more}"
    return HTMLResponse(text, status, {"Content-Security-Policy": policy})


def from_markdown(text: str) -> str:
    return str(_markdown().render(text))


@cache
def _read(name: str) -> tuple[str, str]:
    text = (Path(__file__).parent / "pages" / f"{name}.html").read_text(encoding="utf-8")
    [script] = re.findall(r"<script>(.*?)</script>", text, re.DOTALL)
    return text, base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("https://", "http://", "mailto:"))


@cache
def _markdown() -> MarkdownIt:
    markdown = _Markdown("js-default", {"html": False, "breaks": True, "highlight": _coloured})
    markdown.add_render_rule("image", _image)
    return markdown


def _image(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    return f'<span class="image">image: {escape(tokens[index].content or "not loaded")}</span>'


def _coloured(code: str, language: str, _: str) -> str:
    """Empty for code that is to be left plain."""
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        return ""
    return highlight(code, lexer, HtmlFormatter(nowrap=True)) if len(code) <= LONGEST_COLOURED else ""
