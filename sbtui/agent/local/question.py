"""A question as words to look for, and the kind of thing that would answer it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from sbtui.agent.framing.manas import MENTION, Noticed
from sbtui.notes.terms import is_unspaced, stem, terms, words

_SUMMARY = re.compile(
    r"\b(?:(?:(?:write|make) (?:me )?an? )?(?:summary|overview|recap)|summari[sz]e|sum up|tl;?dr|gist|tell me about"
    r"|(?<=what do i )need(?: to \w+)? for|(?:brief|update) me|(?:going|doing)(?=\W*$))\b|总结|概括|介绍",
    re.IGNORECASE,
)
# These frame a question without saying what it is about.
_FRAMING = re.compile(
    r"\b(?:(?:my|the|our|this|these) notes?|notes? (?=says?\b)|says?|said|explain|describe|give me|show me|know|mean"
    r"|how (?:many|long|often|soon|fast|quickly)|(?:(?<=how do i )|(?<=how to ))(?:make|use|do)|cho(?:ose|se)|pick"
    r"|(?:last|take|left)(?=\W*$)|happen(?:s|ed)|exactly|currently|again|some(?:thing|where)|is there a way)\b"
    r"|是什么|什么是|什么意思|什么|为什么|怎么样?|如何|哪些|哪个|多少|是不是|有没有|请问|一下|我们?|[的是吗呢了有谁和与]",
    re.IGNORECASE,
)
_DATE = (
    r"\d{4}-\d\d|\b(?:19|20)\d\d\b|\d:\d\d|\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|\wday\b|\d ?[年月日]"
)
_NUMBER = r"(?<![\w-])\d[\d,.]*+(?!-\d\d)|\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve|half)\b"
_SPAN = r"\b(?:second|minute|hour|day|week|month|year)s?\b|\d:\d\d|\d ?(?:天|周|个月|年|小时|分钟)"
# What is asked, and what an answer to it has in it. A word in a group only names that: `$5` is a cost.
_EXPECTED = [
    (re.compile(asked, re.IGNORECASE), re.compile(answer))
    for asked, answer in [
        (r"^\W*(?:and |so |but )?when\b|\bwh(?:at|ich) (?:date|day|time|year)\b|什么时候|何时", _DATE),
        (r"\bhow (?:long|often|soon|fast|quickly)\b|多久", _SPAN),
        (
            r"\bhow much\b.*\b(?:(cost)|pay|charge|spend|money|cash)|\bwhat\b.*\b(?:(cost|price)|budget)\b|多少钱",
            r"[$€£¥元]",
        ),
        (r"\b(temperature)\b|\bhow (?:hot|cold|warm)\b", r"\d ?(?:°|[CF]\b|degrees)"),
        (r"\b(?:(shortcut|hotkey)|wh(?:at|ich) keys?)\b|快捷键", r"(?i)\b(?:ctrl|cmd|mod|alt|shift|press)\b|[⌘⌥⇧]"),
        (r"\bhow (?:many|much|big|old|far)\b|多少|几个", _NUMBER),
        (r"\bwhy\b|为什么|为何", r"(?i)\b(?:because|since|so that|due to|reason|caused?|in order to)\b|因为|由于|原因"),
        (
            r"\bwho(?:m|se)?\b(?!(?:'s| is| was) (?-i:[A-Z]))|谁",
            r"(?<=[a-z,:] )(?<!To do: )(?<!Done: )[A-Z][a-z]+|^[A-Z]\w+ (?:[A-Z]|is|was|has)",
        ),
    ]
]
# The property that a question asks for, where it does not use the property's name.
_PROPERTIES = [
    (re.compile(asked, re.IGNORECASE), keys.split())
    for asked, keys in [
        (
            r"\bwho(?:'s| is)? (?:owns|runs|leads|manages|responsible|in charge|looks after)|谁负责",
            "owner lead assignee",
        ),
        (r"\bwho (?:wrote|made|created)\b|作者", "author authors creator artist"),
        (r"\bwho (?:was (?:at|in)|attended|came)\b", "attendees people participants"),
        (r"\bwho (?:star(?:s|red)|act(?:s|ed)|plays)\b", "cast actors starring"),
        (r"\bhow long\b", "pages length duration runtime"),
        (r"\bwho decided\b", "decision-makers deciders"),
        (r"\b(?:state|progress)\b|状态|进展", "status health"),
        (r"\bwhen\b.*\b(?:was|did)\b|\bwhat year\b", "date year published start"),
        (r"\bwhere\b", "location loc address"),
    ]
]
_DEFINITION = re.compile(
    r"\W*(?:(?:what|who)(?:'s| is| are| was)|define|explain)\b|.*(?:什么是|是什么|是谁)", re.IGNORECASE
)
_METHOD = re.compile(r"\W*how (?:do|can|should|to)\b|.*(?:如何|怎么|怎样|步骤)", re.IGNORECASE)
UNKNOWN_WEIGHT = 3.0
# "Did I buy" is answered by "bought", which no stemmer knows.
_PRESENT = dict(
    pair.split(":")
    for pair in """ate:eat began:begin bought:buy broke:break brought:bring built:build came:come caught:catch
    chose:choose drank:drink drove:drive flew:fly forgot:forget found:find gave:give got:get grew:grow heard:hear
    held:hold kept:keep learnt:learn led:lead lent:lend lost:lose met:meet paid:pay ran:run saw:see sent:send
    slept:sleep sold:sell spent:spend spoke:speak swam:swim taught:teach took:take went:go won:win
    wrote:write""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Question:
    text: str
    weights: dict[str, float]
    """By stem, adding up to 1. A rare word weighs more."""
    words: dict[str, str]
    """The word that each stem came from."""
    pairs: frozenset[tuple[str, str]]
    """Its neighbouring words, small ones too: "on call" is not "a call"."""
    subject: frozenset[str]
    """The stems that a follow-up took over from the question before."""
    names: frozenset[str]
    """The stems of the words that it writes with a capital."""
    expected: re.Pattern[str] | None
    kind: frozenset[str]
    """The stems that only name what is `expected`."""
    properties: frozenset[str]
    wants_summary: bool
    wants_definition: bool
    wants_method: bool
    confidence: float
    """How sure the search is that the notes hold an answer."""
    similarity: float
    """That of the search's nearest passage; 0 unless the embedder is at hand and reads this language."""

    @classmethod
    def of(cls, said: str, noticed: Noticed, search: dict[str, Any], evidence: str) -> "Question":
        relevance = search.get("relevance", {})
        text = MENTION.sub(" ", noticed.query[: len(said)]).strip()
        rarity = {_root(term): weight for term, weight in relevance.get("weights", {}).items()}
        usual = min(rarity.values(), default=UNKNOWN_WEIGHT)
        # "14 May" may well be written in a note; "last week" there would mean another week.
        relative = noticed.dates.words if noticed.dates and not re.search(r"\d", noticed.dates.words) else ""
        own = _topic(text.replace(relative, " ") if relative else text) or _topic(text)
        weights = {term: max(rarity.get(term, usual), 0.1) for term in own - _straddling(own, evidence)}
        expected, kind = _expectation(text)
        total, meant = sum(weights.values()), _topic(text)
        return cls(
            text=text,
            weights={term: weight / total for term, weight in weights.items()},
            words={_root(word): word for word in words(text)},
            pairs=frozenset(pair for pair in word_pairs(text) if not meant.isdisjoint(pair)),
            subject=frozenset(_topic(noticed.query) - own) if noticed.follow_up else frozenset(),
            names=frozenset(_topic(" ".join(re.findall(r"(?<=\w )[A-Z]\w+", text)))),
            expected=expected,
            kind=frozenset(kind),
            properties=frozenset(key for asked, keys in _PROPERTIES if asked.search(text) for key in keys),
            wants_summary=bool(_SUMMARY.search(text)) or (noticed.follow_up and not own and not expected),
            wants_definition=bool(_DEFINITION.match(text)) and not expected,
            wants_method=bool(_METHOD.match(text)),
            confidence=relevance.get("confidence", 0.0),
            similarity=0.0 if is_unspaced(text) else relevance.get("similarity") or 0.0,
        )

    def share(self, found: Iterable[str]) -> float:
        """How much of the question these stems cover, from 0 to 1."""
        return sum(self.weights[term] for term in self.weights.keys() & found)

    def is_met_by(self, text: str) -> bool:
        """Whether `text` has the kind of thing that is asked for, such as a date or a price."""
        return bool(self.expected and self.expected.search(text))

    def is_unmet_by(self, text: str) -> bool:
        return bool(self.expected) and not self.is_met_by(text)

    def asks_for(self, key: str) -> set[str]:
        """The stems by which the question asks for the property `key`: "directed" asks for `director`."""
        names = stems(key)
        return {term for term in self.weights for name in names if name == term or (term[2:] and name.startswith(term))}


def stems(text: str) -> set[str]:
    return set(map(_root, words(text)))


def _expectation(text: str) -> tuple[re.Pattern[str] | None, set[str]]:
    for asking, answer in _EXPECTED:
        if asked := asking.search(text):
            return answer, stems(" ".join(asked.groups("")))
    return None, set()


def _root(word: str) -> str:
    return stem(_PRESENT.get(word, word))


def _straddling(asked: set[str], evidence: str) -> set[str]:
    """Chinese is matched in pairs of characters. A pair across two words is rare, and so looks important."""
    pairs = set(filter(is_unspaced, asked))
    found = {pair for pair in pairs if pair in evidence}
    return {pair for pair in pairs - found if not set("".join(found)).isdisjoint(pair)}


def word_pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(map(_root, words(text))))


def _topic(text: str) -> set[str]:
    return {_root(term) for term in terms(_FRAMING.sub(" ", _SUMMARY.sub(" ", MENTION.sub(" ", text))))}
