"""Takes the findings out of a role's finished session, and closes those whose cause is gone."""

import hashlib
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from sbtui.context.markers import find_markers
from sbtui.core import events as ev
from sbtui.core.errors import SbError
from sbtui.core.findings import Evidence, Finding
from sbtui.core.text import shorten
from sbtui.notes import readers
from sbtui.notes.privacy import private_among
from sbtui.store import history
from sbtui.store import workforces as store
from sbtui.store.background import Job
from sbtui.store.sessions import get_session
from sbtui.store.workforces import Item, RoleRun, Run
from sbtui.tools.findings import as_evidence
from sbtui.work.drafts import draft_from

JUDGEMENT = "judgement"
MOST_JUDGEMENTS = 10
JUDGEMENT_RANK = 60
LONGEST_SUMMARY = 1200
_LINE = re.compile(r"(?im)^[-*+>#\d.) \t]*(proposal|lesson|draft)\**[ \d]*:\** *(.*)$")


@dataclass
class Batch:
    """What one report, or one model, found."""

    source: str
    findings: list[Finding]
    at: float
    complete: bool


@dataclass
class Harvest:
    failure: str = ""
    caveat: str = ""
    summary: str = ""
    hosted: bool = False
    batches: list[Batch] = field(default_factory=list)
    remarks: dict[str, Finding] = field(default_factory=dict)
    """What a model said of a known finding, by that one's key."""
    unsupported: int = 0


def harvest(role: RoleRun, job: Job | None) -> Harvest:
    """Stores nothing, so that it can run outside the transaction of `keep`."""
    if not job or not (session := get_session(job.id)):
        return Harvest("Its session was deleted.")
    found = Harvest("" if job.status == "completed" else job.reason or f"Its session was {job.status}.")
    events = history.read_turns(session, 1)
    context = next((event for event in events if isinstance(event, ev.TurnContext)), None)
    if not context:
        return found
    found.hosted = context.hosted
    # A report that the model called may have had a narrower scope, so only the engine's own calls count.
    started = {event.call_id: event.at for event in events if isinstance(event, ev.ToolCall) and event.automatic}
    results = [event for event in events if isinstance(event, ev.ToolResult) and event.call_id in started]
    shown: list[Finding] = []
    for result in results:
        findings = [Finding.model_validate(each) for each in result.data.get("findings", [])]
        shown += findings
        if result.status != "ok":
            found.failure = found.failure or f"{result.name} failed: {result.content}"
        elif result.name in role.reports:
            found.batches.append(Batch(result.name, findings, started[result.call_id], result.data["complete"]))
            if not result.data["complete"]:
                found.caveat = f"Not all could be checked. {result.data['checked']}"
    end = events[-1]
    if isinstance(end, ev.TurnEnd) and not found.failure:
        found.summary = _without_markers(_LINE.sub("", end.text)).strip()[:LONGEST_SUMMARY]
        if end.provider != "local":
            _add_judgement(found, role, end, shown, [file for file, _ in history.files_drawn_on(session)])
    return found


def keep(run: Run, role: RoleRun, found: Harvest) -> None:
    """Stores the role's end with all that follows from it. The caller holds the transaction."""
    role.status, role.reason = "failed" if found.failure else "completed", found.failure or found.caveat
    role.summary, role.unsupported = found.summary, found.unsupported
    role.new = role.closed = 0
    for batch in found.batches:
        if batch.findings and batch.source.startswith(JUDGEMENT):
            _merge_repeats(batch.findings)
        fit = [one for one in batch.findings if one.category != "draft" or draft_from(one, run.workforce_id)]
        role.unsupported += len(batch.findings) - len(fit)
        batch.findings = fit
        role.new += store.keep_findings(run, role, batch.source, fit, found.hosted, batch.at)
    for key, remark in found.remarks.items():
        _add_remark(run.workforce_id, key, remark)
    for batch in found.batches:
        if batch.complete and not found.failure and not run.scope.only:
            solved = _solved(run, role, batch, found.hosted)
            store.close_items([item.id for item in solved], batch.at)
            role.closed += len(solved)
    keys = {finding.key for batch in found.batches for finding in batch.findings}
    role.found = len(keys)
    store.save_role(role, keys)


def _merge_repeats(judgements: list[Finding]) -> None:
    """A lesson or a draft is its words, so one that is said again of other evidence is the same one."""
    keys = {(one.category, one.title.casefold()): one.key for one in store.list_items(kind=JUDGEMENT)}
    for one in judgements:
        if one.category != "proposal":
            one.key = keys.setdefault((one.category, one.title.casefold()), one.key)


def _solved(run: Run, role: RoleRun, batch: Batch, hosted: bool) -> list[Item]:
    skipped = set(run.skipped_projects)
    missed = store.not_seen_since(run.workforce_id, batch.source, batch.at)
    missed = [item for item in missed if item.project_id not in skipped and not _is_elsewhere(item, role)]
    private = private_among({file for item in missed for file in item.labels}) if hosted and missed else set()

    def out_of_sight(item: Item) -> bool:
        # A missing file counts as private, but one that a hosted run has seen was merely deleted.
        return any(file in private and (not item.hosted or os.path.lexists(file)) for file in item.labels)

    return [item for item in missed if not out_of_sight(item) and not (item.kind == JUDGEMENT and _still_holds(item))]


def _is_elsewhere(item: Item, role: RoleRun) -> bool:
    """Whether it is about another repository than the one that the role looked at."""
    repository = item.facts.get("repository", role.request.folder)
    return repository != role.request.folder and os.path.lexists(repository)


def _still_holds(item: Item) -> bool:
    """A model does not say the same thing each time, so its judgement lasts as long as what it first cited."""
    if follows := item.facts.get("follows"):
        return bool((cause := store.item_with_key(item.workforce_id, follows)) and cause.status != "closed")
    evidence = item.evidence[0]
    if not evidence.file:
        return True
    try:
        text = readers.outline(Path(evidence.file)).text
    except (SbError, OSError):
        return os.path.lexists(evidence.file)
    return evidence.text.removesuffix("…") in " ".join(text.split())


def _add_judgement(found: Harvest, role: RoleRun, end: ev.TurnEnd, shown: list[Finding], files: list[str]) -> None:
    """What a model says of one finding that it was `shown` is added to that, so that one cause makes one proposal."""
    reported = {_identity(evidence): finding for finding in reversed(shown) for evidence in finding.evidence}
    judged = Batch(f"{JUDGEMENT}:{role.role_id}", [], end.at, True)
    for finding in list(_judgements(end, found))[:MOST_JUDGEMENTS]:
        # Its words can come from anything that the model was shown.
        finding.notes = files
        known, *others = (reported.get(_identity(evidence)) for evidence in finding.evidence)
        if known and known.category == finding.category != "draft" and all(other is known for other in others):
            found.remarks[known.key] = finding
            continue
        if known:
            finding.project_id, finding.facts = known.project_id, {"follows": known.key}
        judged.findings.append(finding)
    found.batches.append(judged)


def _add_remark(workforce_id: str, key: str, remark: Finding) -> None:
    if item := store.item_with_key(workforce_id, key):
        item.facts[JUDGEMENT] = " — ".join(filter(None, [remark.title, remark.detail, remark.action]))
        item.notes = sorted({*item.notes, *remark.notes})
        store.reword(item)


def _judgements(end: ev.TurnEnd, found: Harvest) -> Iterator[Finding]:
    supplied = {each.passage.n: place for each in end.citations if (place := as_evidence(each.passage))}
    for line in _LINE.finditer(end.text):
        numbers = dict.fromkeys(number for marker in find_markers(line[2]) for number in marker.numbers)
        evidence = [supplied[number] for number in numbers if number in supplied]
        flagged = any(line.start() <= warning.offset < line.end() for warning in end.warnings)
        category, said = line[1].lower(), _without_markers(line[2]).strip()
        parts = [part.strip() for part in said.split("|", 2)] if category == "proposal" else [said, said]
        title, detail, action = [*parts, "", ""][:3]
        if flagged or not evidence or not title:
            found.unsupported += 1
            continue
        yield Finding.model_validate(
            {
                "key": f"{JUDGEMENT}:{category}:{_identity(evidence[0])}",
                "kind": JUDGEMENT,
                "category": category,
                "title": shorten(title, 200),
                "detail": "" if category == "lesson" and len(detail) <= 200 else detail[:1000],
                "action": shorten(action, 300),
                "rank": JUDGEMENT_RANK,
                "evidence": evidence,
            }
        )


def _identity(evidence: Evidence) -> str:
    named = evidence.place if evidence.record else f"{evidence.file}\n{shorten(evidence.text, 100)}"
    return hashlib.blake2b(named.encode(), digest_size=10).hexdigest()


def _without_markers(text: str) -> str:
    for marker in reversed(find_markers(text)):
        text = text[: marker.start].rstrip(" ") + text[marker.end :]
    return text
