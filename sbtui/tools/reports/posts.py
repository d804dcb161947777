"""Draft posts on governed agents, in the words of the user's own notes."""

import re
from collections.abc import Iterator
from itertools import groupby

from sbtui.context.sentences import split_sentences
from sbtui.core.findings import Finding
from sbtui.core.text import counted, shorten
from sbtui.notes.privacy import private_among
from sbtui.notes.readers.prose import plain
from sbtui.tools.findings import Report
from sbtui.tools.reports.lessons import LESSON
from sbtui.tools.reports.notebook import Note, Notebook, first_and_cited, notes_report
from sbtui.tools.reports.statements import Statement, statements_of
from sbtui.tools.reports.wording import LAST_TAGS, capital, distinct, key, split_off

LONGEST = 280
SHORTEST = 70
MOST = 6
MOST_NOTES = 50
_RANKS = {"result": 46, "lesson": 44, "list": 42, "insight": 38}
_AGENTS = re.compile(r"(?<![a-z-])(?:agents?|agentic|LLMs?|copilots?)(?![a-z])|智能体", re.IGNORECASE)
# Estate agents and user agents are no subject for these posts.
_SOFTWARE = re.compile(
    r"(?<![a-z])(?:AI|LLMs?|prompts?|tool calls?|sandbox\w*|guardrails?|coding)(?![a-z])|智能体", re.I
)
_PILLARS = {
    "human review": r"\b(?:review\w*|approv\w+|human[ -]in|only a person|sign[ -]off)\b|审批|人工审核",
    "guardrails": r"\b(?:guardrails?|sandbox\w*|permissions?|budgets?|read-only|govern\w+)\b|护栏|沙箱",
    "evidence": r"\b(?:cites?|citations?|audit\w*|evals?|provenance|trial)\b|审计|可追溯",
}
_GOVERNANCE = {name: re.compile(pattern, re.IGNORECASE) for name, pattern in _PILLARS.items()}
_UNFIT = re.compile(
    r"https?:|\w\.[a-z]{2,}\b|@\w|\[\^|\{\{|::|`|[A-Za-z\d_-]{24}|\b(?:TODO|TBD|confidential)\b"
    r"|see (?:above|below)|^(?:See|Risk:|Decision:|Question:)|[:：]$|[:;,] see ",
)
_LEANS_ON_EARLIER = re.compile(r"(?:It|This|That|These|Those|They|He|She|But|And|So|Also|However|Then)\b|[它这那但]")


@notes_report("Whole posts for X on governed agents, from the user's own notes that are not private.")
def post_drafts(notebook: Notebook) -> Report:
    titled = [*notebook.select("names LIKE '%agent%'"), *notebook.marked("agent", "agents", "ai-agents")]
    found = {note.path: note for note in [*titled, *notebook.saying("agent OR llm OR agentic OR 智能", _AGENTS)]}
    notes = [note for note in found.values() if _may_be_shared(note)]
    # A post is for the public, whoever writes it.
    private = private_among(note.file for note in notes)
    notes = sorted((note for note in notes if note.file not in private), key=notebook.touched, reverse=True)
    governed = list(filter(_is_on_topic, first_and_cited(notes, 10 * MOST_NOTES, "post")))
    governed = first_and_cited(governed, MOST_NOTES, "post")
    drafts = distinct(draft for note in governed for draft in _drafts(note))
    drafts.sort(key=lambda draft: -draft.rank)
    return notebook.report(split_off(drafts, MOST)[0], f"Read {counted(len(governed), 'note')} on governed agents.")


def _may_be_shared(note: Note) -> bool:
    withheld = note.value("publish", "public") == "false" or not note.tags.isdisjoint({"confidential", "internal"})
    about_people = note.value("type") in ("customer", "client", "meeting", "person")
    instructions = note.path.endswith(("/AGENTS.md", "/CLAUDE.md", "/SKILL.md"))
    return not (withheld or about_people or instructions or note.is_clipping)


def _is_on_topic(note: Note) -> bool:
    text = note.outline().text
    return bool(_SOFTWARE.search(text) and _pillar(text))


def _pillar(text: str) -> str:
    """The subject that it has most words of; empty if it has none."""
    count, name = max((len(pattern.findall(text)), name) for name, pattern in _GOVERNANCE.items())
    return name if count else ""


def _drafts(note: Note) -> Iterator[Finding]:
    whole_note = bool(_AGENTS.search(" ".join([note.title, *note.tags])))
    statements = (statement for statement in statements_of(note.outline()) if not statement.nested)
    for (_, is_list), group in groupby(statements, lambda one: (one.fragment, one.item and not LESSON.read(one))):
        together = list(group)
        candidates = [_list(note, together)] if is_list else [_paragraph(note, one) for one in together]
        for used, form, post in candidates:
            own = " ".join(statement.text for statement in used)
            on_agents = whole_note or _AGENTS.search(own)
            pillar = _pillar(f"{used[0].heading} {own}") if used else ""
            if on_agents and pillar and SHORTEST <= _length(post) <= LONGEST:
                yield Finding(
                    key=key("post", post),
                    kind="post",
                    category="draft",
                    title=f"Draft post: {shorten(capital(_text(LESSON.read(used[0]) or used[0].text)), 100)}",
                    detail=post,
                    action="Review the draft",
                    rank=_RANKS[form] if whole_note else _RANKS[form] - 10,
                    evidence=[note.quote(statement) for statement in used],
                    facts={"pillar": pillar, "format": form},
                )


def _list(note: Note, items: list[Statement]) -> tuple[list[Statement], str, str]:
    """As many whole items as fit, under their heading. Fewer than two are no list."""
    heading, used = plain(items[0].heading), list[Statement]()
    post = f"{note.title}{f': {_lowered(heading)}' if heading and heading != note.title else ''}\n"
    for item in items:
        text = _text(item.text)
        if not _UNFIT.search(text) and _length(text) >= 25 and _length(longer := f"{post}\n• {text}") <= LONGEST:
            post, used = longer, [*used, item]
    return (used, "list", post) if len(used) > 1 and not _UNFIT.search(note.title) else ([], "list", "")


def _paragraph(note: Note, statement: Statement) -> tuple[list[Statement], str, str]:
    """Its first sentences, whole. One that does not name its subject gets the note's title above it."""
    lesson = LESSON.read(statement)
    text = capital(_text(lesson or statement.text))
    form = "lesson" if lesson else "result" if len(re.findall(r"\d+", text)) > 1 else "insight"
    start = "" if _AGENTS.search(text) else f"{note.title}{', a lesson' if lesson else ''}:\n\n"
    ends = [end for _, end in split_sentences(text) if _length(start + text[:end]) <= LONGEST]
    body = text[: ends[-1]].strip() if ends else ""
    whole = body.endswith((".", "!", "。", "！")) and not _LEANS_ON_EARLIER.match(body)
    fit = whole and not _UNFIT.search(body) and not _UNFIT.search(note.title if start else "")
    return ([statement], form, start + body) if fit else ([], form, "")


def _text(markdown: str) -> str:
    return LAST_TAGS.sub("", " ".join(plain(markdown).split()))


def _lowered(heading: str) -> str:
    return heading[0].lower() + heading[1:] if heading[1:].islower() else heading


def _length(post: str) -> int:
    """Never less than X counts for a text with no address in it."""
    return sum(1 if ord(letter) < 0x1100 else 2 for letter in post)
