"""Orders passages by words and by meaning, each judged for the passage and for its whole note."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from sbtui.core.config import load_settings
from sbtui.notes import signals
from sbtui.notes.dates import Period
from sbtui.notes.query import Query, term_match
from sbtui.notes.signals import Among, Scores, combined, note_of
from sbtui.store.sqlite import LISTED, listed

DEPTH = 100
SHORTLIST = 1500
OPENING_PASSAGES = 6
# A word in this share of the notes says almost nothing, and scoring all of them is most of a large search's time.
COMMON_SHARE, COMMON_ABOVE = 0.2, 3000
MEANING_SHARE = 0.5
NOTE_SHARE = 0.5
PAIR_WEIGHT = 0.4
# Feedback weighs a note by its score to this power, so that a clear winner is not diluted by those after it.
FEEDBACK_NOTES, FEEDBACK_WEIGHT, FEEDBACK_POWER = 5, 0.7, 6
COMPARED_NOTES, NEIGHBOURS, NEIGHBOUR_SHARE = 30, 5, 0.375
# What is added to a score between 0 and 1.
EXACT_BONUS, NAMED_BONUS, DATED_BONUS, MENTION_BONUS = 2.0, 1.0, 0.5, 0.35
NEXT_OF_SAME_NOTE = 0.85


@dataclass
class Hit:
    passage_id: int
    words: float = 0
    meaning: float | None = None
    """None if it is not embedded."""
    similarity: float | None = None
    """The cosine with the query as it was typed."""
    support: float = 1
    """The factor by which the scores of the notes most like its own raise or lower it."""
    bonuses: dict[str, float] = field(default_factory=dict)
    score: float = 0


def meaning_share(query: Query) -> float:
    """The default model reads English, and makes noise of Chinese."""
    is_default = load_settings().embedding.model.endswith("all-MiniLM-L6-v2")
    return MEANING_SHARE * (query.spaced_share if is_default else 1)


class Ranking:
    def __init__(self, query: Query, vector: bytes | None, share: float, depth: int) -> None:
        self._query, self._vector, self._depth = query, vector, max(DEPTH, depth)
        self._meaning_share = share if vector else 0
        self._by_words = self._meaning_share < 1
        notes, frequency = signals.note_count(), signals.frequencies(query.terms)
        self.rarity = {term: signals.rarity(count, notes) for term, count in frequency.items()}
        present = [term for term in query.terms if frequency[term]]
        telling = [term for term in present if frequency[term] <= max(COMMON_ABOVE, COMMON_SHARE * notes)]
        self._present, self._telling = (present, telling or present) if self._by_words else ([], [])

    def hits(self, among: Among) -> list[Hit]:
        """Best first."""
        self._passage_words: Scores = {}
        self._note_words: Scores = {}
        self._hits: dict[int, Hit] = {}
        self._gather(among)
        self._add_bonuses(among)
        hits = list(self._hits.values())
        passage_words, note_words = _scaled(self._passage_words), _scaled(self._note_words)
        for hit in hits:
            hit.words = _mix(passage_words.get(hit.passage_id, 0), note_words.get(note_of(hit.passage_id), 0))
        if self._vector:
            for passage_id, similarity in self._judge_meaning(self._vector, hits).items():
                self._hits[passage_id].similarity = similarity
            self._judge_meaning(self._toward_best(self._vector, self._best_notes(FEEDBACK_NOTES)), hits)
            self._ask_neighbours(self._best_notes(COMPARED_NOTES), hits)
        return self._ordered(hits)

    def _gather(self, among: Among) -> None:
        # Under a filter, a common word may be the only one that is there.
        terms = self._present if among.where else self._telling
        match = " OR ".join(map(term_match, terms))
        pairs = " OR ".join(f'"{first} {second}"' for first, second in self._query.pairs if {first, second} <= {*terms})
        passages = signals.passages_by_words(match, among, self._depth)
        notes = signals.notes_by_words(match, among, self._depth)
        for note_id, score in signals.notes_by_words(pairs, among, self._depth).items():
            if note_id in notes:
                notes[note_id] += PAIR_WEIGHT * score
        near = (
            signals.nearest_passages(self._vector, among, self._depth, SHORTLIST + self._depth) if self._vector else {}
        )
        self._passage_words |= passages
        self._note_words |= notes
        self._add([*passages, *near])
        self._cover(notes)

    def _add_bonuses(self, among: Among) -> None:
        query = self._query
        if query.period:
            self._add_date_bonuses(query.period, among)
        if not self._by_words:
            return
        for phrase in query.exact:
            self._add(signals.passages_with(phrase, among), f"has “{phrase}”", EXACT_BONUS)
        if query.typed and not (query.terms or query.period):
            self._add(signals.passages_with_signs(query.typed, among, self._depth), f"has “{query.typed}”", EXACT_BONUS)
        named = signals.notes_named(query.typed, among)
        self._add(signals.opening_passages(named, 1), "is named so", NAMED_BONUS)

    def _add_date_bonuses(self, period: Period, among: Among) -> None:
        """Those of the period are searched on their own too, or weak matches among them would never be seen."""
        where, parameters = signals.of_period(period)
        dated = among.also(where, *parameters)
        mentions = set() if period.changed else set(signals.passages_mentioning(period))
        mentioning = among.also(f"id IN {LISTED}", listed(map(note_of, mentions)))
        self._gather(dated)
        self._gather(mentioning)
        if not self._present:
            self._cover(signals.newest_notes(dated, self._depth))
            allowed = set(signals.newest_notes(mentioning, self._depth))
            self._add(sorted(mention for mention in mentions if note_of(mention) in allowed)[: 4 * self._depth])
        of_period = set(signals.newest_notes(dated, -1))
        self._add([key for key in self._hits if note_of(key) in of_period], "is of that date", DATED_BONUS)
        self._add(mentions.intersection(self._hits), "mentions that date", MENTION_BONUS)

    def _add(self, passage_ids: Iterable[int], reason: str = "", bonus: float = 0) -> None:
        for passage_id in passage_ids:
            if passage_id not in self._hits:
                self._hits[passage_id] = Hit(passage_id)
            if reason:
                self._hits[passage_id].bonuses[reason] = bonus

    def _cover(self, note_ids: Iterable[int]) -> None:
        """Gives each of these notes some passage to be found by."""
        covered = set(map(note_of, self._hits))
        missing = [note_id for note_id in note_ids if note_id not in covered]
        self._add(signals.opening_passages(missing, OPENING_PASSAGES if self._vector else 1))

    def _judge_meaning(self, vector: bytes, hits: list[Hit]) -> Scores:
        similarities = signals.passage_similarities(vector, self._hits)
        passages = _scaled(similarities, self._depth)
        notes = _scaled(signals.note_similarities(vector, set(map(note_of, self._hits))), self._depth)
        for hit in hits:
            if (own := passages.get(hit.passage_id)) is not None:
                hit.meaning = _mix(own, notes.get(note_of(hit.passage_id), own))
        return similarities

    def _likeness(self, hit: Hit) -> float:
        # A passage that is not embedded yet is taken to be as near in meaning as it is in words.
        meaning = hit.words if hit.meaning is None else hit.meaning
        return (1 - self._meaning_share) * hit.words + self._meaning_share * meaning

    def _best_notes(self, count: int) -> Scores:
        """Each by its best passage."""
        ascending = sorted((self._likeness(hit), note_of(hit.passage_id)) for hit in self._hits.values())
        best = Counter({note_id: score for score, note_id in ascending if score})
        return dict(best.most_common(count))

    def _toward_best(self, vector: bytes, best: Scores) -> bytes:
        """The best notes say more of the subject than the query does."""
        found = signals.note_vectors(best)
        total = sum(score**FEEDBACK_POWER for score in best.values())
        weights = [FEEDBACK_WEIGHT * best[note_id] ** FEEDBACK_POWER / total for note_id in found]
        return combined([vector, *found.values()], [1, *weights])

    def _ask_neighbours(self, best: Scores, hits: list[Hit]) -> None:
        """Notes that are alike tend to answer the same question, so each moves toward its neighbours' scores."""
        near = defaultdict(list)
        for one, other, cosine in signals.nearness(best):
            if cosine > 0:
                near[one].append((cosine**2, best[other]))
                near[other].append((cosine**2, best[one]))
        factors = {}
        for note_id, others in near.items():
            if len(others) >= NEIGHBOURS:
                nearest = sorted(others, reverse=True)[:NEIGHBOURS]
                theirs = sum(weight * score for weight, score in nearest) / sum(weight for weight, _ in nearest)
                factors[note_id] = 1 - NEIGHBOUR_SHARE + NEIGHBOUR_SHARE * theirs / best[note_id]
        for hit in hits:
            hit.support = factors.get(note_of(hit.passage_id), 1)

    def _ordered(self, hits: list[Hit]) -> list[Hit]:
        for hit in hits:
            hit.score = self._likeness(hit) * hit.support + sum(hit.bonuses.values())
        hits = sorted(hits, key=lambda hit: -hit.score)
        earlier = Counter[int]()
        for hit in hits:
            hit.score *= NEXT_OF_SAME_NOTE ** earlier[note_of(hit.passage_id)]
            earlier[note_of(hit.passage_id)] += 1
        return sorted(hits, key=lambda hit: -hit.score)


def _mix(of_passage: float, of_note: float) -> float:
    return (1 - NOTE_SHARE) * of_passage + NOTE_SHARE * of_note


def _scaled(scores: Scores, depth: int = DEPTH) -> Scores:
    """The best is 1. In a long list the one at `depth` is 0; in a short one, a score of nothing is."""
    ordered = sorted(scores.values(), reverse=True)
    low = ordered[depth - 1] if len(ordered) >= depth else 0
    if not ordered or ordered[0] <= low:
        return dict.fromkeys(scores, 1.0)
    return {key: max(0, (score - low) / (ordered[0] - low)) for key, score in scores.items()}
