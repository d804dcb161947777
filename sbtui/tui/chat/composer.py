"""Where the user writes: sending, recall, completion, pastes and the draft."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rich.style import Style
from textual import events
from textual.actions import SkipAction
from textual.content import Content
from textual.message import Message
from textual.widgets import TextArea

from sbtui.core.text import counted, visible
from sbtui.tui.actions import Keyed
from sbtui.tui.chat.draft import Draft
from sbtui.tui.widgets.choices import Choice, Choices
from sbtui.tui.widgets.matching import best_matches

PASTE_LINES, PASTE_CHARS = 10, 2000
MOST_OFFERED = 50
SAVE_SECONDS = 0.1
_MENTION = re.compile(r"(?:(?<![^\s(])@([^\s@]{0,200})|\[\[([^\[\]]{0,200}))\Z")
_PASTE_MARKER = re.compile(r"\[paste \d+: [\d,]+ \w+\]")


def mention(path: str) -> str:
    return f"[[{path}]]" if re.search(r"\s", path) else f"@{path}"


def _with_newlines(pasted: str) -> str:
    return pasted.replace("\r\n", "\n").replace("\r", "\n")


def _notes(typed: str) -> list[Choice]:
    from sbtui.notes.listing import find_notes

    return [
        Choice(visible(mention(note.path)), note.title, note.path.rpartition("/")[0])
        for note in find_notes(typed, limit=MOST_OFFERED)
    ]


class Composer(Keyed, TextArea):
    SCOPE = "Writing"

    @dataclass
    class Sent(Message):
        text: str

    class Left(Message):
        """The user wants the keys to go to the messages."""

    def __init__(self, completions: Choices, commands: Sequence[Choice]) -> None:
        self._looks: dict[tuple[tuple[str, ...], bool], Style] = {}
        hint = Content("Ask your notes…   / commands   @ notes")
        super().__init__(placeholder=hint, highlight_cursor_line=False, compact=True)
        self.cursor_blink = self.match_cursor_bracket = False
        self.earlier: list[str] = []
        """What Up recalls, oldest first."""
        self.unsent: list[str] = []
        """Messages that have left the composer but are not stored yet. They stay in the draft."""
        self._completions, self._commands = completions, commands
        self._completing = 0  # the column at which the word being completed starts
        self._offered_for = ""
        self._recalled = 0  # steps back from the newest message
        self._pastes: dict[str, str] = {}
        self._draft = Draft()
        self._saving = False

    def on_mount(self) -> None:
        text, self._pastes = self._draft.load()
        self.insert(visible(text))

    def get_component_rich_style(self, *names: str, partial: bool = False, default: Style | None = None) -> Style:
        # `TextArea` works out six styles afresh for each key, which is a quarter of the time to its echo.
        if (names, partial) not in self._looks:
            self._looks[names, partial] = super().get_component_rich_style(*names, partial=partial, default=default)
        return self._looks[names, partial]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._looks.clear()

    def on_unmount(self) -> None:
        self._save()
        self._draft.close()

    @property
    def message(self) -> str:
        return _PASTE_MARKER.sub(lambda marker: self._pastes.get(marker[0], marker[0]), self.text)

    def put(self, text: str) -> None:
        """Adds `text` above whatever is typed already."""
        self.insert(self._folded(text) + "\n" * bool(self.text), (0, 0), maintain_selection_offset=False)
        self._completions.display = False

    def keep(self, event: events.Key | events.Paste) -> bool:
        """Takes input that a dialog came in the way of. Enter sends nothing. False if it was not text."""
        if isinstance(event, events.Paste):
            self.insert(self._folded(_with_newlines(event.text)))
        elif event.is_printable and event.character:
            self.insert(event.character)
        elif event.key == "backspace":
            self.action_delete_left()
        else:
            return False
        return True

    def start_over(self, lead: str, text: str) -> None:
        """Sets aside what is typed, for `text` behind a command. It is folded only if it cannot be shown."""
        self.set_aside()
        self.insert(lead + (text if visible(text) == text else self._folded(text)))

    def _folded(self, text: str) -> str:
        """A marker for `text` if it is long or holds escapes, which keeps it whole and typing quick."""
        lines = text.count("\n") + 1
        if lines <= PASTE_LINES and len(text) <= PASTE_CHARS and visible(text) == text:
            return text
        size = counted(lines, "line") if lines > 1 else counted(len(text), "character")
        marker = f"[paste {len(self._pastes) + 1}: {size}]"
        self._pastes[marker] = text
        return marker

    def on_paste(self, event: events.Paste) -> None:
        event.text = self._folded(_with_newlines(event.text))
        event.stop()

    def on_text_area_changed(self, event: TextArea.Changed) -> None:
        event.stop()
        self._offer()
        self.save_soon()

    def on_blur(self) -> None:
        self._completions.display = False

    def save_soon(self) -> None:
        if not self._saving:
            self._saving = True
            self.set_timer(SAVE_SECONDS, self._save)

    def _save(self) -> None:
        self._saving = False
        text = "\n".join(filter(None, [*self.unsent, self.text]))
        self._draft.save(text, {marker: paste for marker, paste in self._pastes.items() if marker in text})

    def _offer(self) -> None:
        line, column = self.cursor_location
        before = self.document[line][:column]
        if before == self._offered_for:
            return
        self._offered_for = before
        choices: Sequence[Choice] = ()
        # An open list would take the arrows from recall.
        typed = not self._recalled or self.message != self.earlier[-self._recalled]
        if typed and before.startswith("/") and " " not in before and self.document.line_count == 1:
            self._completing = 0
            choices = best_matches(before[1:], self._commands, lambda choice: choice.value)
            choices.sort(key=lambda choice: choice.value != before)
        elif typed and (found := _MENTION.search(before, max(0, column - 204))):
            self._completing = found.start()
            choices = _notes(found[1] or found[2] or "")
        if choices or self._completions.display:
            self._completions.display = bool(choices)
            self._completions.offer(choices)

    def accept_completion(self) -> bool:
        # The list lags behind keys that came in a burst, and behind the cursor.
        self._offer()
        if not (self._completions.display and (item := self._completions.current)):
            return False
        line, column = self.cursor_location
        self._completions.display = False
        self.replace(item.choice.value + " ", (line, self._completing), (line, column), maintain_selection_offset=False)
        return True

    def action_send(self) -> None:
        if self.accept_completion() and not self.text.startswith("/"):
            return
        if text := self.set_aside():
            self.post_message(self.Sent(text))

    def set_aside(self) -> str:
        """Empties the composer. Up brings the text back."""
        if (text := self.message.strip()) and self.earlier[-1:] != [text]:
            self.earlier.append(text)
        self._recalled = 0
        self.clear()
        return text

    def action_complete(self) -> None:
        if not self.accept_completion():
            self.post_message(self.Left())

    def action_newline(self) -> None:
        self.replace("\n", *self.selection, maintain_selection_offset=False)

    def action_end(self) -> None:
        if self.text:
            raise SkipAction
        self.app.exit()

    def action_recall(self, by: int) -> None:
        if self._completions.display:
            self._completions.move(by)
            return
        at_edge = self.navigator.is_first_wrapped_line if by < 0 else self.navigator.is_last_wrapped_line
        shown = self.earlier[-self._recalled] if self._recalled else ""
        # Recall never replaces something that the user wrote.
        if not self.text:
            self._recalled = 0
        elif self.message != shown or not at_edge(self.cursor_location):
            raise SkipAction
        if 0 <= self._recalled - by <= len(self.earlier):
            self._recalled -= by
            self.clear()
            self.put(self.earlier[-self._recalled] if self._recalled else "")
