"""How `local` writes: its few words of its own, and text with its citation."""

import re

from sbtui.agent.local.cleaning import clean
from sbtui.agent.local.pieces import Piece
from sbtui.context.standing import standing_of
from sbtui.core.evidence import Passage
from sbtui.core.text import shorten

LONGEST_TEXT = 600
HELP = """\
I answer from your notes, in their own words, and cite the lines. Try:

- a question, and then a follow-up such as *and who owns it?*
- *What are my top open loops and the best next 3 actions?*
- *What is due this week?*, *What is coming up?* or *What changed yesterday?*
- *List my decisions*
- *Summarise* and a note's name, or `@` to pick one

I am no language model, so I quote rather than write. `/provider` picks one that does."""
_PHRASES = {
    "also": ("Also in your notes:", "其他相关内容："),
    "nearest": ("I found no direct answer. This comes nearest:", "没有找到直接的答案，最接近的是："),
    "other words": ("Going by meaning rather than by your words:", "按意思而非字面查找："),
    "no answer": ("I found no answer to that in your notes.", "笔记里没有找到这个问题的答案。"),
    "closest": ("The closest notes are {}.", "最接近的笔记：{}。"),
    "goes on": ("The note has more on this.", "笔记中还有更多内容。"),
    "remembered": ("You asked me to remember: {}", "你让我记住：{}"),
    "cannot exclude": (
        "I cannot list by “not” or “or”. Ask for one thing that they have, or pick a language model with `/provider`.",
        "我无法按“不是”或“或者”来列出。请只按一个条件提问，或用 `/provider` 选择语言模型。",
    ),
    "cannot remember": (
        "I have not kept that. To keep it, use `/remember TEXT` or `sb memory add TEXT`.",
        "我没有记下这条。如需保存，请用 `/remember TEXT` 或 `sb memory add TEXT`。",
    ),
    "no memories": (
        "I remember nothing yet. `/remember TEXT` keeps something.",
        "还没有记忆。可用 `/remember TEXT` 添加。",
    ),
    "read only": (
        "I can only read and quote your notes. To write or act, pick a language model with `/provider`.",
        "我只能查阅和引用笔记。如需写作或执行操作，请用 `/provider` 选择语言模型。",
    ),
}


def phrase(name: str, said: str) -> str:
    """In Chinese for a question in Chinese, else in English."""
    english, other = _PHRASES[name]
    is_chinese = re.search(r"[\u4e00-\u9fff]{2}", said) and not re.search(r"[\u3041-\u30ff]|(?:[a-z]+ ){3}", said)
    return other if is_chinese else english


def cited(text: str, passage: Passage) -> str:
    """`text` with its marker, safe to start a line."""
    if len(text) > LONGEST_TEXT:
        # Cutting inside a figure would change it.
        text = re.sub(r"[!-~]*\Z", "", text[:LONGEST_TEXT], count=1).rstrip() + " …"
    text = re.sub(r"^(?:[>+*=~-]+|#+ )\s*(?![\d~])", "", text)
    text = text if text.count("`") % 2 == 0 else text.replace("`", "")
    return f"{text} [{passage.n}]"


def run_on(line: str, text: str, passage: Passage) -> str:
    """`line` and then `text`, with one marker for both if they share a passage."""
    line = line.removesuffix(f" [{passage.n}]")
    return f"{line}{'' if line.endswith(('。', '！', '？')) else ' '}{cited(text, passage)}".strip()


def title_of(passage: Passage) -> str:
    return clean(shorten(passage.title, 200)).replace("*", "").replace("`", "") or "Untitled"


def heading_of(piece: Piece) -> str:
    """Where a piece stands, as the line above it."""
    section = f" › {piece.heading.replace('*', '')}" if piece.heading else ""
    return f"**{title_of(piece.passage)}{section}**{_standing(piece.passage, piece.text)}"


def bullet(text: str, piece: Piece, same_note: bool) -> str:
    """`text` under its note's title or, if that was just given, under its heading."""
    place = piece.heading.replace("*", "") if same_note else title_of(piece.passage)
    label = ((f"**{place}**" if place else "") + _standing(piece.passage, text)).strip()
    return f"- {label}: {cited(text, piece.passage)}" if label else f"- {cited(text, piece.passage)}"


def joined(pieces: list[Piece]) -> str:
    """On one line."""
    ended = [piece.text if piece.text[-1] in '.!?:。！？："”' else f"{piece.text};" for piece in pieces]
    return " ".join(ended).removesuffix(";")


def _standing(passage: Passage, text: str) -> str:
    return f" ({clean(standing)})" if (standing := standing_of(passage, text)) else ""
