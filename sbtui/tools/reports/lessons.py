"""Lessons that the user wrote down."""

from collections.abc import Iterable

from sbtui.core.findings import Finding
from sbtui.tools.reports.notebook import Note, Notebook, first_and_cited
from sbtui.tools.reports.statements import Label
from sbtui.tools.reports.wording import capital, distinct, key, said, split_off

LESSON = Label(
    "lesson OR learned OR learnt OR 教训",
    "lessons?(?: learn(?:ed|t))?|learn(?:ed|t|ing)|(?:经验)?教训",
    "lessons?(?: learn(?:ed|t))?|(?:key )?learnings|what (?:we|i) learn(?:ed|t)|(?:经验)?教训",
)
MOST_NOTES_ELSEWHERE = 30
MOST_IN_A_NOTE = 12
SHORTEST_BYTES = 20


def notes_with_lessons(notebook: Notebook) -> list[Note]:
    return [note for note in notebook.saying(LESSON.words, LESSON.hint) if not note.is_clipping]


def lessons_in(notebook: Notebook, notes: Iterable[Note], kind: str) -> list[Finding]:
    """A lesson is its words, so one that is moved or written twice is still one."""
    findings = []
    latest = sorted(notes, key=notebook.touched, reverse=True)
    elsewhere = [note for note in latest if not notebook.project_of(note)]
    for note in [*filter(notebook.project_of, latest), *first_and_cited(elsewhere, MOST_NOTES_ELSEWHERE, kind)]:
        written = ((LESSON.read(statement), statement) for _, statement in notebook.statements([note]))
        # Anything shorter is the name of a lesson in a course.
        lessons = [(said(text, 500), at) for text, at in written if len(said(text).encode()) >= SHORTEST_BYTES]
        found = [
            Finding(
                key=key("lesson", text),
                kind=kind,
                category="lesson",
                title=capital(said(text, 140)),
                detail=f"{capital(text)}." if len(text) > 140 else "",
                rank=30,
                project_id=notebook.project_of(note),
                evidence=[note.quote(statement)],
            )
            for text, statement in lessons
        ]
        findings += split_off(found, MOST_IN_A_NOTE)[0]
    return distinct(findings)
