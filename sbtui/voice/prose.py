"""Picks the sentences to speak out of a reply's Markdown, as it arrives."""

import re
from typing import Literal

from markdown_it import MarkdownIt

from sbtui.context.markers import find_markers
from sbtui.context.sentences import split_sentences

LONGEST_SENTENCE = 400
TELLING_CHARACTERS = 16
"""So much of a line shows what kind of line it is."""

_FENCE = re.compile(r"[ \t>]*(?:[-*+] +|\d+[.)] +)?(`{3,}(?!.*`)|~{3,}|\$\$\s*$)")
_NOT_PROSE = re.compile(r"[\s>]*(?:\||\[[^\]]+\]:|$)|[\s|:=*_-]+$")
_LEAD = re.compile(r"[\s>]*(?:(?P<heading>#{1,6} )|(?P<item>[-*+•] |\d{1,9}[.)] ) *(?:\[.\] )?|\[![\w-]+\])?")
_WIKILINK = re.compile(r"!?\[\[(?:[^\[\]|]*\|)?([^\[\]|#]*)[^\[\]]*\]\]")
_REFERENCE = re.compile(r"\[[^\[\]]*\.\w+[:#][^\[\]]*\](?!\()|\[\^\w+\]|\x00")
_ADDRESS = re.compile(
    r"\(?(?:https?://|www\.)\S*[^\s.,;:!?]|(?<!\S)\(?[\w.~/-]*/[\w-]+\.[a-z]{2,6}\b(?:[#:][\w=-]+)?\)?"
)
_NAME = re.compile(r"\w[\w .-]{0,40}")
_SIGNS = re.compile(r"(?<![A-Z])#|[*_`~|\[\]\\\x00-\x1f\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]")
_inline = MarkdownIt("commonmark").enable("strikethrough")


class Prose:
    def __init__(self) -> None:
        self._line = ""
        self._kind: Literal["", "text", "heading"] = ""
        """Of the line that is arriving. While it is not known to be prose, the line gathers in `_line`."""
        self._paragraph = self._fence = ""
        self._in_list = False

    def feed(self, text: str) -> list[str]:
        """The sentences that `text` completes."""
        sentences: list[str] = []
        for piece in re.findall(r"[^\n]{1,200}\n?|\n", text):
            if self._kind:
                self._paragraph += piece
            else:
                self._line = (self._line + piece)[:LONGEST_SENTENCE]
                sentences += self._sort_line(ended=piece.endswith("\n"))
            sentences += self._take(everything=self._kind == "heading" and piece.endswith("\n"))
            if piece.endswith("\n"):
                self._line = self._kind = ""
        return sentences

    def finish(self) -> list[str]:
        sentences = self.feed("\n") + self._take(everything=True)
        self._fence, self._in_list = "", False
        return sentences

    def _sort_line(self, ended: bool) -> list[str]:
        """Moves a line of prose to the paragraph. Returns the rest of a paragraph that the line ends."""
        line, fence = self._line, _FENCE.match(self._line)
        if not ended and (self._fence or fence or len(line.strip()) < TELLING_CHARACTERS):
            return []
        if self._fence:
            if fence and fence[1].startswith(self._fence) and not line[fence.end() :].strip():
                self._fence = ""
            return []
        lead = _LEAD.match(line)
        assert lead
        indented = line.startswith(("    ", "\t")) and not (self._in_list or self._paragraph or lead["item"])
        if fence or indented or _NOT_PROSE.match(line):
            self._fence = fence[1].strip() if fence else ""
            return self._take(everything=True)
        before = self._take(everything=True) if lead["heading"] or lead["item"] else []
        self._in_list = bool(lead["item"]) or (self._in_list and line[0].isspace())
        self._kind = "heading" if lead["heading"] else "text"
        self._paragraph += line[lead.end() :]
        return before

    def _take(self, everything: bool) -> list[str]:
        """The last sentence may yet go on, so it stays unless `everything` is wanted."""
        text = self._paragraph.replace("\r", "").replace("\n", " ")
        for marker in reversed(find_markers(text)):
            text = f"{text[: marker.start]}\x00{text[marker.end :]}"
        sentences = [text[start:end] for start, end in split_sentences(text)]
        rest = "" if everything or not sentences else text[sum(map(len, sentences[:-1])) :]
        sentences = sentences if everything else sentences[:-1]
        if len(rest) > LONGEST_SENTENCE:
            cut = max(rest.rfind(" "), LONGEST_SENTENCE // 2)
            sentences, rest = [*sentences, rest[:cut]], rest[cut:]
        self._paragraph = rest
        return [spoken for spoken in map(_spoken, sentences) if re.search(r"\w", spoken)]


def sentences_of(markdown: str) -> list[str]:
    prose = Prose()
    return prose.feed(markdown) + prose.finish()


def _spoken(sentence: str) -> str:
    """Of inline code, only what reads as a name or a few words is kept."""
    [inline] = _inline.parseInline(_REFERENCE.sub("", _WIKILINK.sub(r"\1", sentence)).strip())
    kept = [
        token.content
        for token in inline.children or []
        if token.type == "text" or (token.type == "code_inline" and _NAME.fullmatch(token.content))
    ]
    text = " ".join(_SIGNS.sub(" ", _ADDRESS.sub("", "".join(kept))).split())
    return re.sub(r" (?=[.,;:!?](?: |$))", "", text)
