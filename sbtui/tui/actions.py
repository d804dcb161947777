"""Everything a key can do. The keys themselves, the help, the palette and the footer all come from this table."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, cast

from textual import events

from sbtui.core.errors import SbError
from sbtui.core.text import did_you_mean

if TYPE_CHECKING:
    from textual.widget import Widget as Mixin

    from sbtui.tui.app import SecondBrain
else:
    # A widget inherits styles and bindings only from its first base that is a widget.
    Mixin = object


@dataclass(frozen=True)
class Action:
    id: str
    """Its name in the `keys` setting."""
    keys: str
    help: str
    """Empty for a key that the one before it explains."""
    hint: str = ""
    """A word for the footer."""
    call: str = ""
    """The Textual action to run, if it is not the one named `id`."""


OFFER_KEYS = 9
# By scope: the widgets that name one as their `SCOPE` get its keys, the innermost first.
ACTIONS = {
    "Anywhere": [
        Action("help", "f1", "Show the keys and commands", "help"),
        Action("palette", "ctrl+p", "Find any action or command", "palette"),
        Action("chat", "f2", "Go to the chat", call="pane('chat')"),
        Action("notes", "f3", "Go to notes, loops and decisions", call="pane('notes')"),
        Action("find", "ctrl+f", "Find in the chat"),
        Action("add_folder", "ctrl+s", "Add a folder of notes"),
        Action("index_status", "", "Show the index and skipped files"),
        Action("new_chat", "ctrl+n", "Start a new chat", call="command('/clear')"),
        Action("open_chat", "ctrl+r", "Open an earlier chat", call="command('/session open')"),
        *(
            Action(f"offer_{n}", f"alt+{n}", "Take an offer of the first start" * (n == 1), call=f"chat.offer({n})")
            for n in range(1, OFFER_KEYS + 1)
        ),
        Action("cancel", "ctrl+c", "Copy, stop or clear; twice to quit"),
        Action("quit", "ctrl+q", "Quit", call="app.quit"),
    ],
    "Chat": [
        Action("stop", "escape", "Stop the turn, or close what is open"),
        Action("source", "ctrl+o", "Show the source; again to edit it"),
        Action("thinking", "ctrl+t", "Show or hide how the reply was reached"),
        Action("continue", "ctrl+g", "Go on, try again, or take the offer"),
        Action("on_device", "ctrl+l", "Ask again on this device, with private notes"),
        Action("mode", "shift+tab", "Cycle Ask, Plan and Execute"),
        Action("page_up", "pageup", "Scroll up", call="page(-1)"),
        Action("page_down", "pagedown", "Scroll down", call="page(1)"),
    ],
    "Writing": [
        Action("send", "enter", "Send; during a turn, queue"),
        Action("newline", "ctrl+j,shift+enter", "Break the line"),
        Action("earlier", "up", "Recall an earlier message", call="recall(-1)"),
        Action("later", "down", "Recall a later message", call="recall(1)"),
        Action("complete", "tab", "Complete, or walk through the messages"),
        Action("end", "ctrl+d", "Quit, if nothing is typed"),
    ],
    "Messages": [
        Action("previous_message", "up,k", "Previous message", call="walk(-1)"),
        Action("next_message", "down,j", "Next message", call="walk(1)"),
        Action("next_citation", "right,l", "Next citation", "cite", "step(1)"),
        Action("previous_citation", "left,h", "Previous citation", call="step(-1)"),
        Action("open", "enter,o", "Show the source; again to edit it", "open", "chat.source"),
        Action("obsidian", "O", "Open the cited note in Obsidian", call="chat.obsidian"),
        Action("copy", "c,y", "Copy the message as Markdown", "copy"),
        Action("edit", "e", "Edit the question and send it again", "edit", "chat.edit"),
        Action("fork", "f", "Start a branch from this message", call="chat.fork"),
        Action("unfold", "t,space", "Unfold the thinking, or a long message", "unfold"),
        Action("cost", "i", "Show the cost in detail", "cost"),
        Action("leave", "tab", "Back to writing", call="chat.leave"),
    ],
    "Finding": [
        Action("find_earlier", "enter,up", "Earlier match", "earlier", "next(-1)"),
        Action("find_later", "down,shift+enter", "Later match", "later", "next(1)"),
        Action("find_close", "escape", "Stop finding", "close"),
    ],
    "Lists": [
        Action("next_list", "tab", "Next list of the pane", "list", "list(1)"),
        Action("previous_list", "shift+tab", "Previous list", call="list(-1)"),
        Action("previous_row", "up", "Previous row", call="move(-1)"),
        Action("next_row", "down", "Next row", call="move(1)"),
        Action("preview_up", "pageup", "Scroll the details up", call="page(-1)"),
        Action("preview_down", "pagedown", "Scroll the details down", call="page(1)"),
        Action("close_pane", "escape", "Back to the chat", call="screen.pane('chat')"),
    ],
    "Notes": [
        Action("edit_note", "enter,ctrl+o", "Open the note in the editor", "edit"),
        Action("obsidian_note", "ctrl+l", "Open the note in Obsidian"),
        Action("ask_note", "ctrl+g", "Ask about the note", "ask"),
        Action("complete_loop", "ctrl+t", "Tick off the open loop", "tick"),
        Action("move_loop", "ctrl+d", "Move the open loop to another day", "date"),
        Action("undo_loop", "ctrl+z", "Take back the last tick or move"),
    ],
}
_NAMES = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "up": "↑", "down": "↓", "left": "←", "right": "→"}


class Keymap:
    """The table, with the user's `keys` setting laid over it."""

    def __init__(self, changes: Mapping[str, str]) -> None:
        keys = {action.id: action.keys for actions in ACTIONS.values() for action in actions}
        for name in changes.keys() - keys.keys():
            raise SbError(f"keys.{name}: no such action.{did_you_mean(name, keys)} F1 in the chat lists them.")
        self._keys = {name: _split(listed) for name, listed in (keys | dict(changes)).items()}
        self.bound: dict[tuple[str, str], list[Action]] = defaultdict(list)
        for scope, actions in ACTIONS.items():
            # Where two actions share a key, the user's choice goes first.
            for action in sorted(actions, key=lambda action: action.id not in changes):
                for key in self._keys[action.id]:
                    self.bound[scope, key].append(action)

    def label(self, action_id: str, every: bool = False) -> str:
        """The action's first key as it is shown, such as `^P`; or all of them, spelled out."""
        labels = [_label(key) for key in self._keys[action_id]]
        return ", ".join(labels) if every else "".join(labels[:1]).replace("Ctrl+", "^")


def _split(listed: str) -> list[str]:
    return [key if len(key) == 1 else key.lower() for key in listed.replace(" ", "").split(",") if key]


def _label(key: str) -> str:
    return key if len(key) == 1 else "+".join(_NAMES.get(part, part.title()) for part in key.split("+"))


class Part(Mixin):
    """A widget that knows which app it is in."""

    @property
    def brain(self) -> "SecondBrain":
        return cast("SecondBrain", self.app)


class Keyed(Part):
    """Runs its scope's actions. Textual's bindings would run later, behind keys that were typed after this one."""

    SCOPE: ClassVar[str] = ""

    @property
    def scopes(self) -> Sequence[str]:
        return [self.SCOPE]

    async def on_key(self, event: events.Key) -> None:
        for scope in self.scopes:
            if await self.brain.press(event.key, scope, self):
                event.stop()
                event.prevent_default()
                return
