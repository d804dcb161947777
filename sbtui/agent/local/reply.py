"""Picks the form of the reply, and the reads that it needs."""

import re

from sbtui.agent.framing.buddhi import Read, first_reads
from sbtui.agent.local import lists
from sbtui.agent.local.agenda import other_dates
from sbtui.agent.local.cleaning import clean
from sbtui.agent.local.exchange import Exchange
from sbtui.agent.local.kinds import list_of_kind
from sbtui.agent.local.lookup import CONFIDENT, look_up
from sbtui.agent.local.paraphrase import WIDER, may_be_paraphrased
from sbtui.agent.local.pieces import pieces_of
from sbtui.agent.local.question import stems
from sbtui.agent.local.ranking import has_method, names_of
from sbtui.agent.local.summary import summarise
from sbtui.agent.local.wording import HELP, phrase
from sbtui.context.citations import check_citations
from sbtui.core.evidence import Passage
from sbtui.notes.terms import STOP_WORDS

LISTS = {
    "tasks": "open_loops",
    "finished": "open_loops",
    "agenda": "open_loops",
    "decisions": "decisions",
    "notes": "list_notes",
    "backlinks": "backlinks",
}
WRITERS = {
    "open_loops": lists.list_tasks,
    "decisions": lists.list_decisions,
    "list_notes": lists.list_notes,
    "backlinks": lists.list_backlinks,
}
MOST_WIDENED = 16
MOST_GISTS = 12
MOST_SUMMARIES = 5
UNQUOTABLE = "This is best read in the note itself."
_THANKS = re.compile(r"\W*(?:thank|thx|great|cool|ok|bye|good night|谢)", re.IGNORECASE)
_TO_REMEMBER = re.compile(r"\W*(?:please )?remember(?: that| i| my| to|:)(?!\w)[^?]*|请?记住[^？?]*", re.IGNORECASE)
_OF_MEMORIES = re.compile(
    r"\W*what (?:do you (?:remember(?: about me)?|know about me)|did i ask you to remember)\W*|你记得什么\W*",
    re.IGNORECASE,
)


def reads_needed(exchange: Exchange) -> list[Read]:
    """With framing off, the reads that it would have made. Then the notes to read whole."""
    done = {result.name for result in exchange.results}
    search = exchange.result_of("local_search")
    if search and exchange.noticed.follow_up and search.data["query"] == exchange.said != exchange.noticed.query:
        done.remove("local_search")
    if missing := [read for read in first_reads(exchange.noticed, "ask") if read[0] not in done]:
        return missing
    listed, of_kind = exchange.result_of("list_notes"), list_of_kind(exchange)
    if of_kind and "list_notes" not in done:
        return [of_kind]
    if listed and (exchange.noticed.intent == "notes" or of_kind in exchange.asked):
        notes = listed.passages[:-1] if listed.data["count"] <= MOST_GISTS else []
    else:
        notes = list(filter(None, [_note_in_question(exchange)]))
    if not notes and _needs_more_passages(exchange):
        return [("local_search", {"query": exchange.noticed.query, "top_k": WIDER * len(exchange.found)})]
    read = {note.path for note in exchange.read}
    return [("read_file", {"path": note.file}) for note in notes if note.path not in read]


def _needs_more_passages(exchange: Exchange) -> bool:
    noticed, question = exchange.noticed, exchange.question
    if noticed.mentions or noticed.follow_up or not 0 < len(exchange.found) <= MOST_WIDENED:
        return False
    is_in_doubt = noticed.intent == "question" and question.confidence < CONFIDENT
    return noticed.intent == "agenda" or (is_in_doubt and may_be_paraphrased(question))


def write_reply(exchange: Exchange) -> str:
    supplied = [*(each for result in exchange.results for each in result.passages), exchange.last_cited]
    return _checked(_lines(exchange), {passage.n: passage for passage in supplied if passage})


def _lines(exchange: Exchange) -> list[str]:
    intent = exchange.noticed.intent
    if intent == "talk":
        return ["Glad to help. Ask again whenever you like." if _THANKS.match(exchange.said) else HELP]
    if _TO_REMEMBER.fullmatch(exchange.said):
        return [phrase("cannot remember", exchange.said)]
    if _OF_MEMORIES.fullmatch(exchange.said):
        remembered = [f"{phrase('remembered', exchange.said).format(clean(text))}\n" for text in exchange.memories]
        return remembered or [phrase("no memories", exchange.said)]
    if exchange.noticed.excludes and (intent in LISTS or list_of_kind(exchange)):
        return [phrase("cannot exclude", exchange.said)]
    if not exchange.results:
        return ["I cannot search your notes here: this profile does not have the `research` tool set."]
    if all(result.status != "ok" for result in exchange.results):
        return [f"I could not look that up. {exchange.results[0].content}"]
    main = exchange.result_of("list_notes" if list_of_kind(exchange) in exchange.asked else LISTS.get(intent, ""))
    # With no note of that day or decision on that topic, some other note may still speak of it.
    dates = exchange.noticed.dates
    may_be_mentioned = exchange.noticed.topic or (dates and any(map(str.isdigit, dates.words)))
    if main and (main.data["count"] or not may_be_mentioned or intent in ("tasks", "agenda", "backlinks")):
        lines = WRITERS[main.name](exchange, main)
    else:
        lines = _summaries(exchange) or look_up(exchange)
    if intent == "agenda" and dates:
        lines += other_dates(exchange, dates)
    # A chat mode adds a list of its own, such as earlier decisions to weigh against.
    for name, write in WRITERS.items():
        if (extra := exchange.result_of(name)) and extra is not main and extra.data["count"]:
            lines += ["", *write(exchange, extra)]
    is_request = intent == "action" and not exchange.question.wants_summary
    return [phrase("read only", exchange.said), "", *lines] if is_request else lines


def _summaries(exchange: Exchange) -> list[str]:
    if exchange.noticed.mentions:
        notes = exchange.read if exchange.question.wants_summary or not exchange.question.weights else []
    else:
        named = _note_in_question(exchange)
        notes = [note for note in exchange.read if named and note.path == named.path and pieces_of(note)]
        if exchange.question.wants_method and any(map(has_method, notes)):
            return []
    return [line for note in notes[:MOST_SUMMARIES] for line in [*summarise(note, exchange.found), ""]]


def _note_in_question(exchange: Exchange) -> Passage | None:
    """The note whose name is all that the question says: "Tell me about Kestrel"."""
    question = exchange.question
    if exchange.noticed.mentions or exchange.noticed.intent in LISTS or question.expected or question.properties:
        return None
    if not question.weights:
        return exchange.last_cited if question.wants_summary else None
    asked = set(question.weights)
    named = [passage for passage in exchange.found if asked <= names_of(passage)]
    # Of "Alpha trial retro" and "Project Alpha", the one with the fewest other words in a name.
    spare = {passage.n: _spare_words(passage, asked) for passage in named}
    best = min(named, key=lambda passage: spare[passage.n], default=None)
    return best if best and spare[best.n] <= (2 if question.wants_summary else 0) else None


def _spare_words(passage: Passage, asked: set[str]) -> int:
    aliases = re.findall(r"^alias(?:es)?: (.*)", passage.about, re.MULTILINE)
    names = [stems(name) - STOP_WORDS for name in [passage.title, *", ".join(aliases).split(", ")]]
    return min((len(name - asked) for name in names if asked <= name), default=len(names_of(passage) - asked))


def _checked(lines: list[str], passages: dict[int, Passage]) -> str:
    """The reply. Should cleaning or cutting have left a line saying what its passage does not, it only points there."""
    while True:
        reply = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
        _, warnings = check_citations(reply, lambda _: passages, lambda _: False)
        if not warnings:
            return reply
        lines = reply.split("\n")
        for number in {reply.count("\n", 0, warning.offset) for warning in warnings}:
            own = re.search(r" \[(\d+)\]$", lines[number])
            pointer = f"- {UNQUOTABLE}{own[0]}" if own and int(own[1]) in passages else ""
            lines[number] = "" if lines[number] == pointer else pointer
