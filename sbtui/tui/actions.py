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
        Action("approvals", "f4", "Go to approvals, rules and memories", call="pane('approvals')"),
        Action("health", "f5", "Go to budgets and spending", call="pane('health')"),
        Action("providers", "f6", "Go to providers and models", call="pane('providers')"),
        Action("workforces", "f7", "Go to workforces and their proposals", call="pane('workforces')"),
        Action("sessions", "f8", "Go to chats, runs and automations", call="pane('sessions')"),
        Action("talk", "f9", "Talk, or mute the microphone", call="app.talk"),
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
        Action("continue", "ctrl+g", "Go on, try again, apply the plan, or take the offer"),
        Action("on_device", "ctrl+l", "Ask again on this device, with private notes"),
        Action("mode", "shift+tab", "Cycle Ask, Plan and Execute"),
        Action("next_branch", "ctrl+b", "Switch to the next branch", call="screen.next_branch"),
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
        Action("edit", "e", "Edit the question, to send on a new branch", "edit", "chat.edit"),
        Action("fork", "f", "Start a branch from this message", call="chat.fork"),
        Action("other_branch", "b", "Switch to the next branch", call="screen.next_branch"),
        Action("apply_plan", "a", "Apply the reply's plan", call="chat.apply_plan"),
        Action("unfold", "t,space", "Unfold the thinking, or a long message", "unfold"),
        Action("cost", "i", "Show the cost in detail", "cost"),
        Action("leave", "tab", "Back to writing", call="chat.leave"),
    ],
    "Approving": [
        Action("allow_once", "y", "Allow it once"),
        Action("allow_session", "s", "Allow its like for this session"),
        Action("allow_always", "a", "Always allow its like, for whom you pick"),
        Action("deny", "n,escape", "Deny it"),
        Action("deny_why", "r", "Deny it, and tell the model why"),
        Action("turn_to_request", "tab", "Turn from what you were typing to the request"),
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
    "Approvals": [
        Action("review", "enter", "Answer the request", "answer"),
        Action("remove_rule", "d,delete", "Remove the rule", "remove"),
        Action("keep_memory", "y,enter", "Approve the memory", "keep"),
        Action("forget_memory", "d,delete,n", "Forget the memory", "forget"),
    ],
    "Health": [
        Action("approve_gate", "a", "Open the gate for one more budget", call="open_gate('approve')"),
        Action("resume_gate", "r", "Open the gate for one turn", call="open_gate('resume')"),
        Action("observe_gate", "o", "Stop enforcing budgets in this session", call="open_gate('observe')"),
        Action("health_up", "up,pageup", "Scroll up", call="scroll_health(-1)"),
        Action("health_down", "down,pagedown", "Scroll down", "scroll", "scroll_health(1)"),
        Action("close_health", "escape", "Back to the chat", call="screen.pane('chat')"),
    ],
    "Providers": [
        Action("use_model", "enter", "Use it in this session", "use"),
        Action("default_model", "ctrl+d", "Use it, and make it the default", "default", "use_model('--default')"),
        Action("check_provider", "ctrl+t", "Ask the server whether it is ready", "test"),
    ],
    "Workforces": [
        Action("run_workforce", "r", "Run the workforce, or all that have a schedule", "run"),
        Action("open_evidence", "enter,ctrl+o", "Open the evidence; again to edit it", "open"),
        Action("next_evidence", "space", "Next piece of evidence", "next"),
        Action("close_evidence", "escape", "Back from the evidence", "back"),
        Action("review_item", "y", "Mark it reviewed", "seen", "judge('reviewed')"),
        Action("reject_item", "x", "Reject it for good", "reject", "judge('rejected')"),
        Action("promote_item", "p", "Make the lesson a memory", "promote"),
        Action("discuss_item", "c", "Open a chat with its evidence", "chat"),
        Action("task_item", "t", "Add it to today's note as a task", "task"),
        Action("filter_items", "f", "Filter by workforce, status or kind", "filter"),
        Action("newest_items", "l", "Go to one of the newest proposals"),
        Action("pick_workforce", "w", "Choose a workforce"),
        Action("next_workforce", "right", "Next workforce", call="turn(1)"),
        Action("previous_workforce", "left", "Previous workforce", call="turn(-1)"),
        Action("dry_run", "d", "Show what a run would do", "dry run"),
        Action("scope_runs", "s", "Choose the projects that runs cover", "scope"),
        Action("deploy_workforce", "D", "Run it on its schedule", "deploy"),
        Action("switch_workforce", "o", "Enable or disable it", "on/off"),
        Action("new_workforce", "n", "Write a new workforce", "new"),
        Action("clone_workforce", "C", "Clone it to a new id", "clone"),
        Action("edit_workforce", "e", "Edit it", "edit"),
        Action("zoom_details", "z", "Give the details the whole pane, or not"),
    ],
    "Writing a workforce": [
        Action("next_step", "pagedown", "Next step", "next", "turn(1)"),
        Action("previous_step", "pageup", "Previous step", "back", "turn(-1)"),
        Action("choose_value", "ctrl+o", "Choose the value from a list", "choose"),
        Action("add_role", "ctrl+n", "Add a role", "add role"),
        Action("remove_role", "ctrl+r", "Remove the role", "remove"),
        Action("save_spec", "ctrl+s", "Save, or go to the first fault", "save"),
        Action("discard_spec", "ctrl+g", "Throw the draft away"),
        Action("close_spec", "escape", "Close, and keep the draft", "later"),
    ],
    "Sessions": [
        Action("resume_session", "enter", "Open it in the chat", "open"),
        Action("rename_session", "ctrl+e", "Rename the chat", "rename"),
        Action("delete_session", "ctrl+d", "Delete it, after asking", "delete"),
        Action("cancel_run", "ctrl+x", "Cancel the background run", "cancel"),
        Action("retry_run", "ctrl+g", "Retry the background run", "retry"),
        Action("run_automation", "ctrl+g", "Run the automation now", "run now"),
        Action("toggle_automation", "ctrl+t", "Pause or resume the automation", "pause/resume"),
    ],
}
_NAMES = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "up": "↑", "down": "↓", "left": "←", "right": "→"}


class Keymap:
    """The table, with the user's `keys` setting laid over it."""

    def __init__(self, changes: Mapping[str, str]) -> None:
        keys = {action.id: action.keys for actions in ACTIONS.values() for action in actions}
        if name := next((name for name in changes if name not in keys), None):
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
