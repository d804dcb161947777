"""New, Clone and Edit: one dialog that walks through identity, projects, roles, schedule and the final YAML."""

import asyncio
import time
from contextlib import suppress

import yaml
from rich.text import Text
from textual import events
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Static, TextArea

from sbtui.core.errors import SbError
from sbtui.core.text import counted, visible
from sbtui.tui.actions import ACTIONS, Keyed
from sbtui.tui.dialogs.picker import Picker
from sbtui.tui.dialogs.questions import ask_first
from sbtui.tui.drawing.rows import BAD, GOOD, MUTED, WARN, on_click, one_line
from sbtui.tui.panes.pane import Refresher
from sbtui.tui.widgets.bar import Bar, hint, tabs
from sbtui.tui.workforces.dialogs import Ticks
from sbtui.tui.workforces.draft import Draft, id_for
from sbtui.tui.workforces.form import ID, ROLE_ID, SCHEDULE, STEPS, TITLE, Answer, Question
from sbtui.views.schedules import schedule_words
from sbtui.views.workforces import when
from sbtui.work.schedule import parse_schedule, time_zone
from sbtui.work.workforce.authoring import draft_problems
from sbtui.work.workforce.catalog import Workforce
from sbtui.work.workforce.checks import Problem, Where

CHECK_PAUSE_S = 0.25
FAULTS_SHOWN = 3
Page = tuple[str, int]
"""A step, and for Roles which role."""
LAST: Page = ("YAML", 0)


class Editor(TextArea):
    def __init__(self) -> None:
        super().__init__(show_line_numbers=True, compact=True)
        self.cursor_blink = self.match_cursor_bracket = False

    def on_paste(self, event: events.Paste) -> None:
        event.text = visible(event.text.replace("\r\n", "\n").replace("\r", "\n"))
        event.stop()


class Wizard(Keyed, ModalScreen[Workforce | None]):
    """Gives the workforce that was saved, or None."""

    SCOPE = "Writing a workforce"
    BINDINGS = [
        # With priority the focus moves at once, ahead of whatever is typed behind the key.
        Binding("up,shift+tab", "move(-1)", priority=True),
        Binding("down,tab", "move(1)", priority=True),
        ("ctrl+c", "close_spec"),
    ]
    AUTO_FOCUS = ""
    DEFAULT_CLASSES = "-wizard"

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft, self.page = draft, LAST
        self._answers = [Answer() for _ in range(max(map(len, STEPS.values())))]
        self._form, self._editor = Vertical(*self._answers, id="form"), Editor()
        self._steps, self._roles, self._keys = Bar("steps"), Bar("roles"), Bar("keys")
        self._verdict = Static(id="verdict")
        self._check = Refresher(self, self._find_faults)
        self._faults: list[tuple[Problem, Page, Question | None]] = []
        self._answered: set[Page] = set(self._pages()) if draft.editing else set()
        """A page that is being filled in for the first time does not complain of what is still empty."""
        self._references: list[Where] = []
        self._yaml_stored = ""

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = Text(one_line(self.draft.heading))
            yield from (self._steps, self._roles, self._form, self._editor, self._verdict, self._keys)

    def on_mount(self) -> None:
        self._show(self._pages()[0])

    def on_unmount(self) -> None:
        self.draft.keep()

    def on_descendant_focus(self) -> None:
        self._show_bars()

    def _pages(self) -> list[Page]:
        if not self.draft.document:
            return [LAST]
        return [(step, n) for step in STEPS for n in range(len(self.draft.roles) if step == "Roles" else 1)]

    def _show(self, page: Page, focus: Question | None = None) -> None:
        self._answered.add(self.page)
        step, role = self.page = page
        self._form.display, self._editor.display, self._roles.display = page != LAST, page == LAST, step == "Roles"
        if page == LAST:
            if self._editor.text != visible(self.draft.text):
                self._editor.load_text(visible(self.draft.text))
            self._yaml_stored = self._editor.text
        for number, answer in enumerate(self._answers):
            answer.display = number < len(STEPS[step])
            if answer.display:
                question = STEPS[step][number]
                answer.ask(question, self.draft.get(question.where(role)), self.brain.keymap.label("choose_value"))
                answer.field.disabled = question is ID and self.draft.get(("id",)) == self.draft.editing != ""
        self._references = self.draft.references_to(role) if step == "Roles" else []
        fields = (each.field for each in self._shown() if focus in (None, each.question) and not each.field.disabled)
        self.set_focus(next(fields, self._editor if page == LAST else self._answers[0].field))
        self._show_faults()
        self._check()

    def _shown(self) -> list[Answer]:
        return self._answers[: len(STEPS[self.page[0]])]

    def _focused(self) -> Answer | None:
        return next((answer for answer in self._shown() if answer.field is self.focused), None)

    def _show_bars(self) -> None:
        step, role = self.page
        faulty = {page for _, page, _ in self._faults if page in self._answered}
        steps = [
            (_crossed(name, any(page[0] == name for page in faulty)), f"screen.step({number})")
            for number, name in enumerate(STEPS)
        ]
        self._steps.update([tabs(steps, list(STEPS).index(step))])
        if step == "Roles":
            roles = [
                (_crossed(one_line(str(each.get("id"))), (step, n) in faulty), f"screen.role({n})")
                for n, each in enumerate(self.draft.roles)
            ]
            add = Text("  + add", MUTED + on_click("screen.add_role"))
            place = Text(f"{role + 1} of {len(roles)}", MUTED)
            self._roles.update([tabs(roles, role) + add, tabs(roles[role:], 0) + add], [place])
        answer = self._focused()
        for each in self._answers:
            each.set_class(each is answer, "-here")
        hidden = {
            "next_step": self.page == LAST,
            "previous_step": step in ("Identity", "Roles"),
            "choose_value": not (answer and answer.question.choices),
            "add_role": step != "Roles",
            "remove_role": step != "Roles" or len(self.draft.roles) == 1,
        }
        keys = [
            hint(self.brain.keymap.label(each.id), each.hint, f"screen.{each.call or each.id}")
            for each in ACTIONS[self.SCOPE]
            if each.hint and not hidden.get(each.id)
        ]
        self._keys.update([Text()], [Text("  ").join(keys[skipped:]) for skipped in range(len(keys))])

    def on_input_changed(self) -> None:
        self._take_typing()

    def on_text_area_changed(self) -> None:
        self._take_typing()

    async def on_key(self, event: events.Key) -> None:
        # A key that turns the page or saves can overtake the news of what was typed just before it.
        self._take_typing()

    def _take_typing(self) -> None:
        for answer in self._shown():
            if answer.field.value != answer.stored:
                self._store(answer)
        if self.page == LAST and self._editor.text != self._yaml_stored:
            self.draft.text = self._yaml_stored = self._editor.text
            self._check(CHECK_PAUSE_S)

    def _store(self, answer: Answer) -> None:
        question, draft, answer.stored = answer.question, self.draft, answer.field.value
        value = question.read(answer.field.value.strip())
        changes = [(question.where(self.page[1]), value)]
        if question is ROLE_ID:
            changes += [(where, value) for where in self._references]
        elif question is TITLE and not draft.editing and draft.get(("id",)) == id_for(str(draft.get(("title",)) or "")):
            # The id follows the title until it is given one of its own.
            changes.append((("id",), id_for(value)))
            self._answers[1].fill(id_for(value))
        draft.put(*changes)
        self._check(CHECK_PAUSE_S)

    async def _find_faults(self) -> None:
        self.draft.keep()
        text = self.draft.text
        places = [(page, each) for page in self._pages() for each in STEPS[page[0]]]
        faults = await asyncio.to_thread(_placed, self.draft, text, places)
        if text == self.draft.text and self.is_attached:
            self._faults = faults
            self._show_faults()

    def _show_faults(self) -> None:
        here = {question: fault for fault, page, question in reversed(self._faults) if page == self.page}
        for answer in self._shown():
            if (fault := here.get(answer.question)) and (answer.field.value or self.page in self._answered):
                answer.explain(_said(fault), is_fault=True)
            else:
                answer.explain(self._help(answer))
        listed = [fault for fault, page, _ in self._faults if LAST in (page, self.page)]
        lines = [Text(one_line(f"✗ Line {each.line}: {_said(each)}"), BAD) for each in listed[:FAULTS_SHOWN]]
        if more := listed[FAULTS_SHOWN:]:
            lines.append(Text(f"  and {counted(len(more), 'more fault')}", BAD))
        if self.page == LAST and not listed:
            lines = [Text.assemble(("✓ No faults. ", GOOD), ("Its roles only read and propose.", MUTED))]
        if not self.draft.document:
            lines.append(Text("The other steps open once this is mended.", MUTED))
        if self.draft.note:
            lines.append(Text(f"{self.draft.note} {self.brain.keymap.label('discard_spec')} throws them away.", WARN))
        self._verdict.update(Text("\n").join(lines))
        self._verdict.display = bool(lines)
        self._show_bars()

    def _help(self, answer: Answer) -> str:
        if answer.question is SCHEDULE:
            with suppress(SbError):
                due = parse_schedule(answer.field.value).after(time.time(), None, time_zone())
                return f"Once deployed: {schedule_words(answer.field.value)}, from {when(due)}."
        return "An edit keeps it." if answer.field.disabled else answer.question.help

    def action_move(self, by: int) -> None:
        if self.page == LAST:
            raise SkipAction
        (self.focus_next if by > 0 else self.focus_previous)()

    def on_input_submitted(self) -> None:
        self._take_typing()
        if self._focused() is self._shown()[-1]:
            self.action_turn(1)
        else:
            self.focus_next()

    def action_turn(self, by: int) -> None:
        pages = self._pages()
        if not 0 <= (index := pages.index(self.page) + by) < len(pages):
            raise SkipAction
        self._show(pages[index])

    def action_step(self, number: int) -> None:
        if self.draft.document:
            self._show((list(STEPS)[number], 0))

    def action_role(self, number: int) -> None:
        self._show(("Roles", number))

    def action_add_role(self) -> None:
        if self.draft.document:
            self.draft.add_role()
            self._show(("Roles", len(self.draft.roles) - 1))

    def action_remove_role(self) -> None:
        step, role = self.page
        if step != "Roles":
            raise SkipAction
        if len(self.draft.roles) == 1:
            raise SbError("A workforce needs one role at least.")

        def remove() -> None:
            self.draft.remove_role(role)
            self._faults = []
            self._show((step, max(role - 1, 0)))

        ask_first(self.app, f"Remove the role {self.draft.roles[role].get('id')}?", "remove it", "", remove)

    async def action_choose_value(self) -> None:
        if not (answer := self._focused()) or not (offer := answer.question.choices):
            raise SkipAction
        question = answer.question
        if not (choices := await asyncio.to_thread(offer, self.draft, self.page[1])):
            raise SbError("There is nothing to choose from yet.")

        def use(value: str | list[str] | None) -> None:
            if value is not None:
                answer.fill(value)
                self._store(answer)

        if question.is_list:
            self.app.push_screen(Ticks(question.label, choices, question.read(answer.field.value), use))
        else:
            self.app.push_screen(Picker(question.label, choices, answer.field.value), use)

    async def action_save_spec(self) -> None:
        await self._find_faults()
        if self._faults:
            fault, page, question = self._faults[0]
            self._answered.update(self._pages())
            self._show(LAST if self.page == LAST else page, question)
            if self.page == LAST:
                self._editor.move_cursor((min(fault.line, self._editor.document.line_count) - 1, 0), center=True)
        elif self.is_current:
            self.dismiss(await asyncio.to_thread(self.draft.save))

    def action_close_spec(self) -> None:
        self.draft.keep()
        if self.draft.file.exists():
            key = self.brain.keymap.label("edit_workforce" if self.draft.editing else "new_workforce")
            self.notify(f"The draft is kept. {key} brings it back.", markup=False)
        self.dismiss()

    def action_discard_spec(self) -> None:
        def discard() -> None:
            self.draft.discard()
            self.dismiss()

        ask_first(self.app, "Throw the draft away?", "throw it away", "What is not saved is lost", discard)


def _crossed(name: str, is_faulty: bool) -> str:
    return f"{name} ✗" if is_faulty else name


def _said(fault: Problem) -> str:
    return f"{fault.problem[:1].upper()}{fault.problem[1:]} {fault.fix}"


def _placed(
    draft: Draft, text: str, places: list[tuple[Page, Question]]
) -> list[tuple[Problem, Page, Question | None]]:
    """Each fault with the question whose answer is on its line. The rest belong to the YAML."""
    problems = draft_problems(text, draft.editing)
    on_line: dict[int, tuple[Page, Question | None]] = {}
    if problems and places and (root := yaml.compose(text, yaml.CSafeLoader)):
        for page, question in places:
            on_line |= dict.fromkeys(_lines_of(root, question.where(page[1])), (page, question))
    return [(each, *on_line.get(each.line, (LAST, None))) for each in problems]


def _lines_of(node: yaml.Node, where: Where) -> set[int]:
    """The line of that key, and of each item if it holds a list."""
    key, *inner = where
    if isinstance(key, int):
        return _lines_of(node.value[key], tuple(inner))
    for name, value in node.value:
        if name.value == key:
            items = value.value if isinstance(value, yaml.SequenceNode) else []
            return _lines_of(value, tuple(inner)) if inner else {each.start_mark.line + 1 for each in (name, *items)}
    return set()
