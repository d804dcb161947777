"""Picks the sentences to speak out of a reply's Markdown, as it arrives."""

import re
from typing import Literal

from markdown_it import MarkdownIt

from sbtui.context.markers import FLAGS, find_markers
from sbtui.context.sentences import split_sentences

LONGEST_SENTENCE = 400
TELLING_CHARACTERS = 16
"""So much of a line shows what kind of line it is."""
CAUTION = "Caution, "
"""Begins a sentence whose citation did not hold up."""

_FLAG = re.compile("|".join(map(re.escape, FLAGS.values())))
_FENCE = re.compile(r"[ \t>]*(?:[-*+] +|\d+[.)] +)?(`{3,}(?!.*`)|~{3,}|\$\$\s*$)")
# A table's row, a link's definition, a blank line, a rule, the heading of a list of sources, or one of those.
_NOT_PROSE = re.compile(
    r"[\s>]*(?:\||\[[^\]]+\]:|$)|[\s|:=*_-]+$"
    r"|[\s#*_]*(?i:(?:local |web )?(?:citations|sources|references))[*_]*:[\s*_]*$"
    r"|\[\d+\] .*\.[a-z]{2,6}(?:#\S*)?\s*$"
)
_SOURCE = re.compile(r"\[\d+\] ")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:-]+$")
# What stands before a line's words: quote marks, bullets, numbers, a heading's marks, a checkbox or a callout.
_LEAD = re.compile(
    r"(?:[\s>]*(?P<item>[-*+•] |\d{1,9}[.)] ))*[\s>]*(?:(?P<heading>#{1,6} )|(?(item)\[.\] |(?!))|\[![\w-]+\][+-]?)?"
)
_SPAN = re.compile(
    r"(?<!`)(`+)(?!`)(?P<code>.+?)(?<!`)\1(?!`)|<!--.*?-->|%%.*?%%|<(pre|code|sup)\b.*?</\3>"
    r"|\$\$.+?\$\$|\\\[.*?\\\]|\\\(.*?\\\)|\$(?=[^$\s]*[\\^_])[^$\s]+\$"
)
"""Code, comments and formulas, whose full stops end no sentence."""
_OPEN_SPAN = re.compile(r"`|<!--|%%|<(?:pre|code|sup)\b|\$\$|\\[\[(]|\((?:⚠[^)]*)?$")
_WIKILINK = re.compile(r"!?\[\[(?:[^\[\]|]*\|)?([^\[\]|#]*)[^\[\]]*\]\]")
# A note in brackets, a footnote, a link's label, a block's id, or a run of citation markers (NUL stands for one).
_REFERENCE = re.compile(
    r"\[[^\[\]]*\.(?:\w+[:#][^\[\]]*|md)\](?!\()|\[\^\w+\]|(?<=\])\[[\w-]+\]|(?<!\S)\^[\w-]+\s*$"
    r"|(?:\x00|\[\d+\](?=\())(?:\([^\s()]*\))?(?:[ ,;]*\x00)*"
)
# A web address, a path, or a note's heading.
_ADDRESS = re.compile(
    r"\(?(?:https?://|www\.)\S*[^\s.,;:!?]|(?<!\S)\(?[\w.~/-]*/[\w-]+\.[a-z]{1,6}\b(?:[#:][\w=-]+)?\)?"
    r"|(?<!\S)(?:~?/[\w.-]+/|[A-Z]:\\)\S*[^\s.,;:!?]|(?<=\.md)#[\w-]+"
)
_EMPTIED = re.compile(r"\((?:see|sources?|cf)?[\s,;:.]*\)", re.IGNORECASE)
_NAME = re.compile(r"\w[\w .-]{0,40}")
# Markdown that is left over, controls, arrows and emoji.
_SIGNS = re.compile(r"(?<![A-Z])#|==|[*_`~|\[\]\\\x00-\x1f\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]")
_inline = MarkdownIt("commonmark").enable("strikethrough")


class Prose:
    def __init__(self) -> None:
        self._line = ""
        self._kind: Literal["", "text", "heading"] = ""
        """Of the line that is arriving. While it is not known to be prose, the line gathers in `_line`."""
        self._paragraph = self._fence = ""
        self._in_table = False
        self._list_indent = 0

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
        self._fence, self._in_table, self._list_indent = "", False, 0
        return sentences

    def _sort_line(self, ended: bool) -> list[str]:
        """Moves a line of prose to the paragraph. Returns the rest of a paragraph that the line ends."""
        line, fence = self._line, _FENCE.match(self._line)
        end_tells = (self._in_table or _SOURCE.match(line)) and len(line) < LONGEST_SENTENCE // 2
        if not ended and (self._fence or fence or end_tells or len(line.strip()) < TELLING_CHARACTERS):
            return []
        if self._fence:
            if fence and fence[1].startswith(self._fence) and not line[fence.end() :].strip():
                self._fence = ""
            return []
        lead = _LEAD.match(line)
        assert lead
        self._in_table = bool(_TABLE_RULE.match(line)) or (self._in_table and "|" in line)
        if self._in_table and "|" in self._paragraph:  # only now does that prove to be the table's head
            self._paragraph = ""
        indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
        indented = indent >= self._list_indent + 4 and not (self._paragraph or lead["item"])
        if fence or indented or self._in_table or _NOT_PROSE.match(line):
            self._fence = fence[1].strip() if fence else ""
            return self._take(everything=True)
        before = self._take(everything=True) if lead["heading"] or lead["item"] else []
        self._list_indent = (
            len(line[: lead.end("item")].expandtabs(4)) if lead["item"] else min(self._list_indent, indent)
        )
        self._kind = "heading" if lead["heading"] else "text"
        self._paragraph += line[lead.end() :]
        return before

    def _take(self, everything: bool) -> list[str]:
        """The last sentence may yet go on, so it stays unless `everything` is wanted."""
        text = self._paragraph.replace("\r", "").replace("\n", " ")
        for marker in reversed(find_markers(text)):
            text = f"{text[: marker.start]}\x00{text[marker.end :]}"
        text, unclosed = _SPAN.sub(_span_spoken, text), ""
        if not everything and (opening := _OPEN_SPAN.search(text)):
            text, unclosed = text[: opening.start()], text[opening.start() :]
        # A flag stays with the sentence before it, as a marker does.
        spans = split_sentences(_FLAG.sub(lambda flag: "\x00" * len(flag[0]), text))
        sentences = [text[start:end] for start, end in spans]
        rest = "" if everything else text[sum(map(len, sentences[:-1])) :] + unclosed
        sentences = sentences if everything else sentences[:-1]
        if len(rest) > LONGEST_SENTENCE:
            cut = max(rest.rfind(" "), LONGEST_SENTENCE // 2)
            sentences, rest = [*sentences, rest[:cut]], rest[cut:]
        self._paragraph = rest
        return [spoken for spoken in map(_spoken, sentences) if re.search(r"\w", spoken)]


def sentences_of(markdown: str) -> list[str]:
    prose = Prose()
    return prose.feed(markdown) + prose.finish()


def _span_spoken(span: re.Match[str]) -> str:
    """Of inline code, only what reads as a name or a few words is kept."""
    return f"<i>{span['code']}</i>" if _NAME.fullmatch(span["code"] or "") else ""  # the tags keep it from what follows


def _spoken(sentence: str) -> str:
    if flag := _FLAG.search(sentence):
        return f"{CAUTION}{flag[0].strip('(⚠ )')}: {_spoken(_FLAG.sub('', sentence))}"
    [inline] = _inline.parseInline(_REFERENCE.sub("", _WIKILINK.sub(r"\1", sentence)).strip())
    kept = [
        token.content if token.type == "text" else " "
        for token in inline.children or []
        if token.type == "text" or token.content.startswith("<br")
    ]
    text = " ".join(_EMPTIED.sub("", _SIGNS.sub(" ", _ADDRESS.sub("", "".join(kept)))).split())
    return re.sub(r" (?=[.,;:!?](?: |$))", "", text)
