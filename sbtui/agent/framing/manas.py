"""Manas notices what is asked: the intent, the dates, the notes named, and whether it follows from the last turn."""

import re
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, Literal

from sbtui.agent.framing.narrowing import excludes, narrowing_of, with_bounds
from sbtui.notes.dates import Period, find_period
from sbtui.notes.names import tags_in
from sbtui.notes.terms import is_unspaced, terms

Intent = Literal["tasks", "finished", "agenda", "decisions", "notes", "backlinks", "question", "action", "talk"]

MENTION = re.compile(r"\[\[([^\[\]\n]{1,300})\]\]|(?<![\w@])@([^\s@]{0,300}[^\s@.,;:!?)'\"])")
# Only the start of a long message, such as a paste with a question on top, and its end can say what is asked.
_ASKING_LENGTH = 2000
_INHERITED_TERMS = 12
_TALK = re.compile(
    r"\W*(?:hi|hello|hey|thanks?(?: you)?|thx|ok(?:ay)?|yes|no|sure|great|cool|bye|good (?:morning|evening|night)"
    r"|help|continue|go on|carry on|keep going|go ahead|try again|who are you|what (?:can|do) you do|how are you)"
    r"(?: there| please| a lot| for me| so much)?\W*|\W*(?:你好|您好|谢谢|再见|你是谁|你能做什么)\W*"
)
_LISTING = r"(?:what|which|list|show|give|any|all|every|how many|count|do i have|are there|my|top)"
_TASK = r"(?:open loops?|loops|tasks|to-?\s?dos?|action items|next (?:\d+ )?actions|deadlines)"
_WHICH_TASKS = r"(?:my|our|open|overdue|outstanding|pending|urgent|unfinished|remaining|all|every|many|top|list)"
_TASKS = re.compile(
    "|".join(
        [
            rf"^\W*{_TASK}(?:\W*$| (?:for|in|on|due|about)\b)",
            rf"\b{_WHICH_TASKS}(?: \w+){{0,2}} {_TASK}\b",
            rf"\b{_TASK} (?:are|aren't|is|do|does|did|have|remain)\b.{{0,30}}\b"
            r"(?:i|we|open|due|overdue|left|there|tagged|in progress|priority|deadline|undated"
            r"|not (?:done|finished))\b",
            rf"\b(?:what|which) (?:\w+[ -]priority|undated|in[ -]progress) {_TASK}\b",
            r"\b(?:highest|top)[ -]priority task\b",
            r"\bopen loops\b|\bon my plate\b|^\W*(?:(?:and )?which (?:ones |of them )?are )?overdue\W*$",
            r"(?:哪些|多少|列出|所有|我的|未完成的?|逾期的?).{0,6}(?:待办|任务)(?!管理)",
            r"\b(?:what(?:'s| is| else is)|anything) (?:still )?(?:over)?due\b(?! to\b)",
            r"\bwhat (?:should|do|must) i (?:need to |have to )?(?:do|work on|focus on)(?: \w+| this week)?\W*$",
        ]
    )
)
_FINISHED = re.compile(
    rf"\b(?:what|{_TASK}) (?:did|have) (?:i|we) (?:finish|complete|close|tick|check(?:ed)? off|get done|got done)"
    r"|\bwhat (?:got|was) (?:done|finished|completed)\b|完成了(?:哪些|什么|多少)"
    rf"|\b(?:finished|completed|closed|done) {_TASK}|\b{_TASK} (?:are|were|got) (?:finished|completed|closed|done)\b"
)
_AHEAD = re.compile(r"\bwhat\b.{0,20}\bcoming up\b|\bupcoming (?:dates|events)\b|\b(?:key|important) dates\b")
_PLANNED = re.compile(r"\bwhat(?:'s| is| else is) (?:happening|planned|scheduled|on)\b")
_DECISIONS = re.compile(
    rf"^\W*decisions\W*$|\b{_LISTING}(?: (?:are|were|me|the|of|our|my|all|recent|current|latest|open|accepted)){{0,4}}"
    r" (?:decisions|adrs)\b|\bwhat (?:(?:did|have) (?:we|i) decided?|was decided)\b"
    r"|(?:哪些|列出|所有).{0,4}(?:决定|决策)"
)
_NOTES = re.compile(
    r"\b(?:which|list|show|all|every|how many|count|what)(?: (?:me|the|of|my|our|all)){0,3} (?:notes?|pages|files)\b"
    r"(?! (?:say|says|tell))"
)
_BACKLINKS = re.compile(
    r"\W*(?:(?:what|which)(?: notes| pages)? links? to|(?:list |show )?(?:the )?backlinks (?:to|of|for))"
    r" [@\[]*(.+?)[\]?. ]*",
    re.IGNORECASE,
)
_BARE_TAG = re.compile(r"\btagged (?:with |as )?+(?=\w)", re.IGNORECASE)
_ABOUT_A_TIME = re.compile(r"\bwhat (?:did (?:i|we)|have (?:i|we)|happened|changed|has changed|was (?:i|going on))\b")
_ACTION = re.compile(
    r"\W*(?:please |can you |could you |now |then )*(?:add|append|change|commit|create|delete|edit|fix|implement"
    r"|install|make|move|record|refactor|remove|rename|replace|run|save|tidy|update(?! me| on)|write)\b"
)
# "How do I list my tasks?" asks for a method, not for the list.
_HOW_TO = re.compile(r"\W*(?:how (?:do|does|can|should|would|to)|why|what (?:happens|does))\b|.*(?:如何|怎么|怎样)")
_FOLLOWS = re.compile(r"\W*(?:and|but|so|also|then|what about|how about|what else|tell me more|more)\b|那|还有")
_REFERS_BACK = re.compile(
    r"\b(?:it|its|they|them|their|he|she|him|his|her|that one)\b|\b(?:that|this|those|there)\W*$|^[它他她]|呢\W*$"
)
_UNSPACED_LIST_WORDS = re.compile(
    r"[我你]们?|有|哪些|多少|列出|所有|未?完成|逾期|待办(?:事项)?|任务|决定|决策|做了|[的了个吗]"
)
# The words that ask for a list, as against those that say what it should be about.
_LIST_WORDS = frozenset(
    """action actions adr adrs best changed complete count current currently deadlines decide decided decision decisions
    dos due edited every files first focus give happened important items know latest left list loop loops made make many
    mention mentioning mentions need next note notes open outstanding overdue pages pending plate pressing priorities
    priority recent related remain remaining right show still tagged take taken task tasks things todo todos top
    unfinished updated urgent work worked write written wrote going far ones finish finished completed close closed get
    got tick ticked check checked coming upcoming dates events key happening planned scheduled
    highest yet""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Noticed:
    intent: Intent
    query: str
    """What to search for; a follow-up's has its subject in it."""
    follow_up: bool = False
    mentions: list[str] = field(default_factory=list)
    dates: Period | None = None
    topic: str = ""
    """For a list: the words that narrow it."""
    tags: list[str] = field(default_factory=list)
    overdue: bool = False
    narrowing: dict[str, Any] = field(default_factory=dict)
    """For a list: more arguments of its tool."""
    excludes: bool = False
    """It asks for what no list can give exactly, such as the notes without some tag."""


def notice(text: str, previous_query: str = "") -> Noticed:
    asked = text if len(text) <= 2 * _ASKING_LENGTH else f"{text[:_ASKING_LENGTH]} {text[-_ASKING_LENGTH:]}"
    plain = " ".join(asked.lower().replace("’", "'").split())
    if _TALK.fullmatch(plain):
        return Noticed("talk", previous_query)
    if len(asked) < _ASKING_LENGTH and (linked := _BACKLINKS.fullmatch(asked)):
        return Noticed("backlinks", asked, topic=linked[1])
    dates = find_period(asked)
    if not dates and _AHEAD.search(plain):
        asked = f"{asked} {'next 30 days' if 'coming' in plain else 'next 12 months'}"
        dates = find_period(asked)
    dates = dates and with_bounds(dates, asked)
    undated = _BARE_TAG.sub("tagged #", dates.rest if dates else asked).replace("’", "'")
    narrowing, undated = narrowing_of(undated, of_tasks=bool(_TASKS.search(plain)) and not _FINISHED.search(plain))
    tags, is_excluding = tags_in(undated), excludes(undated)
    undated = re.sub(r"(?<!\S)#(?!\d+\b[?.,]?(?!\S))(?:\[\[[^\]]*)?\S+", "", undated)
    undated = _UNSPACED_LIST_WORDS.sub(" ", MENTION.sub(_mentioned_name, undated))
    topic = [term for term in terms(undated) if term not in _LIST_WORDS and not (term.isdigit() and len(term) < 3)]
    intent = _intent(plain, dates, topic)
    if intent == "agenda" and dates and dates.start == date.min:
        dates = replace(dates, start=date.today())
    mentions = [match[1] or match[2] for match in MENTION.finditer(asked)]
    follow_up = bool(previous_query) and not mentions and _is_follow_up(asked, plain)
    inherited = [term for term in terms(previous_query) if term not in terms(asked)][:_INHERITED_TERMS]
    if follow_up and intent != "question" and not topic and _REFERS_BACK.search(plain):
        topic = [term for term in inherited if term not in _LIST_WORDS]
    query = " ".join([asked, *inherited]) if follow_up else asked
    overdue = bool(re.search("overdue|逾期", plain))
    return Noticed(intent, query, follow_up, mentions, dates, " ".join(topic), tags, overdue, narrowing, is_excluding)


def _mentioned_name(mention: re.Match[str]) -> str:
    return re.sub(r"\.\w+$", "", (mention[1] or mention[2]).rpartition("/")[2])


def _intent(plain: str, dates: Period | None, topic: list[str]) -> Intent:
    if _ACTION.match(plain):
        return "action"
    if _HOW_TO.match(plain):
        return "question"
    if _FINISHED.search(plain):
        return "finished"
    if _TASKS.search(plain):
        return "tasks"
    if dates and (_AHEAD.search(plain) or _PLANNED.search(plain)):
        return "agenda"
    if _DECISIONS.search(plain):
        return "decisions"
    if _NOTES.search(plain) or (dates and not topic and _ABOUT_A_TIME.search(plain)):
        return "notes"
    return "question"


def _is_follow_up(asked: str, plain: str) -> bool:
    """A short message that leans on the last one. One that names a subject of its own stands alone."""
    own = terms(asked)[:: 2 if is_unspaced(asked) else 1]  # there, terms are overlapping pairs of characters
    names_subject = bool(re.search(r"(?<=[\w,] )(?!I\b)[A-Z]", asked))
    if _FOLLOWS.match(plain):
        return len(own) <= (2 if names_subject else 4)
    return not own or (len(own) <= 3 and not names_subject and bool(_REFERS_BACK.search(plain)))
