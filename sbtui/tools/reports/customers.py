"""What customers were promised, and which of them need a call."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache, cached_property

from sbtui.context.sentences import split_sentences
from sbtui.core.findings import Finding
from sbtui.core.text import counted
from sbtui.notes.loops import Loop
from sbtui.notes.names import link_key, link_name
from sbtui.notes.readers.dates import date_in
from sbtui.notes.readers.links import targets_in
from sbtui.notes.terms import stem, terms
from sbtui.store.knowledge import knowledge
from sbtui.tools.findings import Report
from sbtui.tools.reports.lessons import lessons_in, notes_with_lessons
from sbtui.tools.reports.notebook import UPDATED, Note, Notebook, notes_report, task_evidence
from sbtui.tools.reports.statements import RISK
from sbtui.tools.reports.tasks import due_within, is_overdue, lasting_order, task_finding
from sbtui.tools.reports.wording import capital, days_since, distinct, fold_up, key, said, span, when

PROMISE_NOTICE_DAYS = 7
FOLLOW_UP_NOTICE_DAYS = 3
RENEWAL_NOTICE_DAYS = 45
QUIET_DAYS = 60
REMEMBERED_DAYS = 90
MOST = 10
CONTACTED = ("last contact", "last_contact", "last-contact", "contacted")
RENEWAL = ("renewal", "renews", "renewal_date", "renewal date")
_KINDS = ("customer", "customers", "client", "clients", "客户")
_FOLDER = re.compile(rf"/[\d\W_]{{0,8}}?(?:{'|'.join(_KINDS)})/(?P<name>[^/]+)", re.IGNORECASE)
_AT_RISK = re.compile(r"at[ -]risk|red|poor|bad|unhappy|churning|critical")
_GONE = re.compile(r"churned|lost|former|inactive")
_PROMISED = re.compile(r"\b(?:we|i)(?:'ve| have| had| also)? (?:promised|committed to)\b|^promised?\b|承诺", re.I)
_PROMISE_TASK = re.compile(r"#(?:promise|commitment)|\bpromised\b|承诺", re.IGNORECASE)
_PROMISE_SECTION = re.compile(r"#(?:promises?|commitments?|承诺)(?:-[\w-]*)?$")
_FILLER = {"promis", "commit", "send", "week", "month"}


def customer_notes(notebook: Notebook) -> dict[str, Note]:
    """By path: the notes that are tagged or typed as about a customer, or are in a customers folder."""
    in_folders = notebook.select(" OR ".join(f"path LIKE '%{kind}/%'" for kind in _KINDS))
    notes = [*notebook.marked(*_KINDS), *(note for note in in_folders if _FOLDER.search(note.path))]
    return {note.path: note for note in notes}


class Customers:
    def __init__(self, notebook: Notebook) -> None:
        self.notes = customer_notes(notebook)

    @cached_property
    def accounts(self) -> list[Note]:
        """Each current customer's own note, as against a call with them."""
        return [
            note
            for note in self.notes.values()
            if (note.value("type") in _KINDS or not (note.value("type") or date_in(note.path.rpartition("/")[2])))
            and link_name(note.path) not in (*_KINDS, "readme", "index")
            and not note.is_over
            and not _GONE.fullmatch(note.value("status"))
        ]

    @cached_property
    def _by_name(self) -> dict[str, Note]:
        return {name: note for note in self.accounts for name in (link_name(note.path), link_key(note.title))}

    def of(self, path: str, text: str) -> Note | None:
        """The customer that a line is about: the one whose note it is in, links to, or is filed under."""
        folder = _FOLDER.search(path)
        names = [path, *targets_in(text), *([folder["name"]] if folder else [])]
        return next(filter(None, (self._by_name.get(link_name(name)) for name in names)), None)

    def claims(self, task: Loop) -> bool:
        return task.path in self.notes or "#promise" in task.text.lower() or bool(self.of(task.path, task.text))

    def is_promise(self, task: Loop) -> bool:
        return self.claims(task) and bool(_PROMISE_TASK.search(task.text) or _PROMISE_SECTION.search(task.anchor))


@notes_report("Promises to customers that are late, due soon, undated or tracked by no task.", with_tasks=True)
def customer_promises(notebook: Notebook) -> Report:
    customers, findings = Customers(notebook), []
    promises = sorted(filter(customers.is_promise, notebook.tasks), key=lasting_order)
    for task in promises:
        customer = customers.of(task.path, task.text)
        start, rank = f"A promise to {customer.title}" if customer else "A promise", 0
        if task.due and task.due < date.today():
            start, rank = f"{start} is {span(days_since(task.due))} late", 28 if task.stale else 85
        elif task.due and due_within(task, PROMISE_NOTICE_DAYS):
            start, rank = f"{start} is due {when(task.due)}", 78 + 2 * days_since(task.due)
        elif not task.due:
            start, rank = f"{start} has no date", 22 if task.stale else 45
        if rank:
            finding = task_finding("promise", task, f"{start}: {said(task.text)}", rank, notebook.project_of(task))
            finding.notes = [customer.file] if customer else []
            findings.append(finding)
    findings = sorted(distinct([*findings, *_untracked(notebook, customers)]), key=lambda one: one.rank < 40)
    few = fold_up(findings, MOST, "", lambda count: f"{count:,} more promises need a look", "Go through the promises")
    return notebook.report(few, f"Checked {counted(len(promises), 'open promise')}.")


def _untracked(notebook: Notebook, customers: Customers) -> Iterator[Finding]:
    """Promises made in a sentence, of which no task, open or done, speaks."""
    notes = notebook.saying("promised OR committed OR 承诺", re.compile(r"promise|committed to|承诺", re.IGNORECASE))
    recent = (one for one in notes if not one.is_clipping and days_since(notebook.touched(one)) < REMEMBERED_DAYS)
    open_tasks = cache(lambda: [_stems(task.text) for task in notebook.tasks])
    for note, statement in notebook.statements(recent):
        customer = customers.of(note.path, statement.text)
        for start, end in split_sentences(statement.text):
            sentence = statement.text[start:end].strip()
            if not (promised := _PROMISED.search(sentence)):
                continue
            # Outside the customers' notes, "I promised" is as likely said to a child.
            if not (customer or note.path in customers.notes or promised[0].lower().startswith("we promised")):
                continue
            if _is_tracked(sentence, note, customer, open_tasks()):
                continue
            day = date_in(sentence)
            yield Finding(
                key=key("untracked_promise", note.path, said(sentence, 500)),
                kind="untracked_promise",
                title=f"No task tracks a promise{f' to {customer.title}' if customer else ''}: {said(sentence)}",
                detail=f"{said(sentence, 400)}.{f' That date is {when(day)}.' if day else ''}",
                action=f"Keep this promise: {said(sentence, 200)}",
                rank=80 if day and days_since(day) > -PROMISE_NOTICE_DAYS else 60,
                project_id=notebook.project_of(note),
                evidence=[note.quote(statement)],
                notes=[customer.file] if customer else [],
            )


def _is_tracked(sentence: str, note: Note, customer: Note | None, open_tasks: list[set[str]]) -> bool:
    """A task nearby must share one word besides the customer's name; a task elsewhere, three."""
    names = _stems(f"{customer.title} {customer.value('contact')}") if customer else set()
    wanted = _stems(said(sentence, 500)) - _FILLER
    near = knowledge.rows("SELECT text FROM tasks WHERE note_id IN (?, ?)", note.id, (customer or note).id)
    tracked_near = any((wanted - names) & _stems(text) for (text,) in near)
    return tracked_near or any(len(wanted & task) >= 3 for task in open_tasks)


def _stems(text: str) -> set[str]:
    return {stem(term) for term in terms(text) if not term.isdigit()}


@notes_report("Customers who are at risk, about to renew or gone quiet, and follow-ups that slip.", with_tasks=True)
def customer_follow_ups(notebook: Notebook) -> Report:
    customers, follow_ups = Customers(notebook), []
    accounts = [found for note in filter(notebook.covers, customers.accounts) if (found := _account(note, notebook))]
    for task in sorted(notebook.tasks, key=lasting_order):
        pressing = is_overdue(task) or due_within(task, FOLLOW_UP_NOTICE_DAYS)
        if task.due and pressing and customers.claims(task) and not customers.is_promise(task):
            customer, late = customers.of(task.path, task.text), is_overdue(task)
            state = f"{span(days_since(task.due))} late" if late else f"due {when(task.due)}"
            title = f"A follow-up{f' with {customer.title}' if customer else ''} is {state}: {said(task.text)}"
            follow_ups.append(task_finding("follow_up", task, title, 74 if late else 62, notebook.project_of(task)))
            follow_ups[-1].notes = [customer.file] if customer else []
    accounts.sort(key=lambda finding: -finding.rank)
    findings = [
        *fold_up(accounts, MOST, "", lambda count: f"{count:,} more customers need a call", "Call these customers"),
        *fold_up(follow_ups, MOST, "", lambda count: f"{count:,} more follow-ups are due", "Go through the follow-ups"),
    ]
    return notebook.report(findings, f"Checked {counted(len(customers.accounts), 'customer')}.")


def _account(note: Note, notebook: Notebook) -> Finding | None:
    """One finding a customer, for the weightiest of its signs."""
    marked = next((name for name in ("health", "status") if _AT_RISK.fullmatch(note.value(name))), "")
    renewal = note.day_of(*RENEWAL)
    renewal = renewal if renewal and -RENEWAL_NOTICE_DAYS <= days_since(renewal) <= 0 else None
    quiet = days_since(note.day_of(*CONTACTED) or notebook.touched(note))
    tasks = notebook.tasks_by_path[note.path]
    evidence, detail = [note.at_property(*RENEWAL)] if renewal else [], ""
    if marked:
        kind, rank = "customer_at_risk", 88 if renewal else 68
        title = f"is at risk{f', and renews {when(renewal)}' if renewal else ''}"
        risks = [at for _, at in notebook.statements([note]) if RISK.read(at)]
        evidence = [*map(note.quote, risks), note.at_property(marked), *evidence]
        detail = " ".join(f"{capital(said(RISK.read(at), 300))}." for at in risks)
    elif renewal and not tasks:
        kind, rank, title = "renewal", 64, f"renews {when(renewal)}, and nothing is planned"
    elif QUIET_DAYS <= quiet < 365:
        kind, rank, title = "quiet_customer", 38, f"has had no recorded contact for {span(quiet)}"
        evidence.append(note.at_property(*CONTACTED, *UPDATED))
    else:
        return None
    state = f"Its note last changed {when(notebook.touched(note))}, and has {counted(len(tasks), 'open task')}."
    return Finding(
        key=key(kind, note.path, renewal if kind == "renewal" else ""),
        kind=kind,
        title=f"{note.title} {title}",
        detail=f"{detail} {state}".strip(),
        action=f"Get in touch with {note.title}, and note the next step",
        rank=rank,
        project_id=notebook.project_of(note),
        evidence=[*evidence, *map(task_evidence, tasks[:3])],
    )


@notes_report("Lessons written in the notes about customers.")
def customer_lessons(notebook: Notebook) -> Report:
    theirs = customer_notes(notebook)
    notes = [note for note in notes_with_lessons(notebook) if note.path in theirs]
    checked = f"Checked {counted(len(theirs), 'note')} about customers for lessons."
    return notebook.report(lessons_in(notebook, notes, "customer_lesson"), checked)
