"""The questions of each step, and the line on which one is answered."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from sbtui.core.text import visible
from sbtui.tui.drawing.rows import BAD, MUTED, one_line
from sbtui.tui.widgets.choices import Choice, Field
from sbtui.tui.workforces.draft import Draft
from sbtui.views.schedules import schedule_words
from sbtui.work.workforce.authoring import capabilities
from sbtui.work.workforce.checks import Where
from sbtui.work.workforce.spec import Role

SCHEDULES = ["manual", "cron:0 9 * * 1-5", "cron:0 8 * * *", "cron:0 9 * * 1", "cron:0 16 * * 5", "interval:4h"]


def _names(typed: str) -> list[str]:
    return typed.replace(",", " ").split()


def _number(typed: str) -> int | str | None:
    """What is no number is kept as typed, for the check to name."""
    return int(typed) if typed.isdecimal() and len(typed) < 10 else typed or None


def _yes_or_no(typed: str) -> bool | str | None:
    return {"yes": True, "y": True, "no": False, "n": False, "": None}.get(typed.lower(), typed)


def _skills(_: Draft, __: int) -> list[Choice]:
    """Those with reports first, since they find things without a model."""
    skills = sorted(capabilities().skills, key=lambda skill: not skill.reports)
    return [Choice(skill.name, skill.name, skill.description) for skill in skills]


def _tool_sets(_: Draft, __: int) -> list[Choice]:
    return [Choice(name, name, ", ".join(tools)) for name, tools in capabilities().toolsets.items()]


def _other_roles(draft: Draft, index: int) -> list[Choice]:
    others = (role for number, role in enumerate(draft.roles) if number != index)
    return [Choice(str(role.get("id")), str(role.get("id")), str(role.get("goal", ""))) for role in others]


def _schedules(_: Draft, __: int) -> list[Choice]:
    return [Choice(each, schedule_words(each), each) for each in SCHEDULES]


@dataclass(frozen=True, eq=False)
class Question:
    label: str
    keys: tuple[str, ...]
    help: str
    read: Callable[[str], Any] = str
    """From what is typed to what is stored."""
    default: Any = ""
    choices: Callable[[Draft, int], list[Choice]] | None = None

    @property
    def is_list(self) -> bool:
        return self.read is _names

    def where(self, role: int) -> Where:
        return ("roles", role, *self.keys[1:]) if self.keys[0] == "roles" else self.keys

    def shown(self, value: Any) -> str:
        value = self.default if value is None else value
        if isinstance(value, bool):
            return "yes" if value else "no"
        return visible(" ".join((", ".join(map(str, value)) if isinstance(value, list) else str(value)).split()))


TITLE = Question("Title", ("title",), "A few words, such as Supplier watch.")
ID = Question("Id", ("id",), "Its name in commands, and its file's.")
ROLE_ID = Question("Role", ("roles", "id"), "Lower-case letters, digits, _ and -.")
SCHEDULE = Question(
    "Schedule", ("schedule",), "manual, cron:0 9 * * 1-5 or interval:4h.", default="manual", choices=_schedules
)
STEPS = {
    "Identity": [TITLE, ID, Question("Description", ("description",), "What it finds.", lambda typed: typed or None)],
    "Projects": [
        Question("Only active", ("project_selector", "active"), "Type no to add archived ones.", _yes_or_no, True),
        Question("At most", ("project_selector", "limit"), "How many projects a run covers; empty for all.", _number),
    ],
    "Roles": [
        ROLE_ID,
        Question("Goal", ("roles", "goal"), "What it should look for."),
        Question(
            "Skills", ("roles", "skills"), "With none, it searches the notes for its goal.", _names, choices=_skills
        ),
        Question(
            "Tool sets",
            ("roles", "toolsets"),
            "What its model may read with. No role writes.",
            _names,
            Role.model_fields["toolsets"].default,
            _tool_sets,
        ),
        Question(
            "After", ("roles", "depends_on"), "The roles whose findings it is handed.", _names, choices=_other_roles
        ),
    ],
    "Schedule": [SCHEDULE],
    "YAML": [],
}


class _AnswerField(Field):
    def watch_has_focus(self, has_focus: bool) -> None:
        super().watch_has_focus(has_focus)
        self.place_cursor(has_focus)

    def place_cursor(self, has_focus: bool) -> None:
        """A long answer is read from its start, and typed at its end."""
        self.cursor_position = len(self.value) if has_focus else 0


class Answer(Vertical):
    """A label and a field, over a line of help that a fault replaces."""

    question = TITLE
    stored = ""
    """What the field held when the draft last agreed with it."""

    def __init__(self) -> None:
        super().__init__()
        self.field = _AnswerField(select_on_focus=False)
        self._label, self._note = Static(classes="label"), Static(classes="note")

    def compose(self) -> ComposeResult:
        yield Horizontal(self._label, self.field)
        yield self._note

    def ask(self, question: Question, value: Any, choose_key: str) -> None:
        self.question = question
        self._label.update(Text(question.label))
        self.field.placeholder = f"Type, or choose with {choose_key}" if question.choices else ""
        self.fill(value)
        self.explain(question.help)

    def fill(self, value: Any) -> None:
        self.field.value = self.stored = self.question.shown(value)
        self.field.place_cursor(self.field.has_focus)

    def explain(self, words: str, is_fault: bool = False) -> None:
        self._note.update(Text(f"✗ {one_line(words)}", BAD) if is_fault else Text(one_line(words), MUTED))
