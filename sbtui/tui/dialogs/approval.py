"""The approval dialog. The preview scrolls; the warnings and the answers stay put."""

import asyncio
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import Literal

from rich.console import Group
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen

from sbtui.agent import approvals
from sbtui.agent.approvals import Remember
from sbtui.core.text import shorten, visible
from sbtui.policy.permissions import rule_targets
from sbtui.store.approvals import RuleScope, SavedRule
from sbtui.tui.actions import Part
from sbtui.tui.dialogs.asking import Asking, Request
from sbtui.tui.dialogs.folders import short_path
from sbtui.tui.dialogs.previews import cautions
from sbtui.tui.dialogs.typeahead import TypeAhead
from sbtui.tui.drawing.rows import MUTED, WARN, one_line
from sbtui.tui.widgets.bar import hint
from sbtui.tui.widgets.blockview import BlockView, View
from sbtui.tui.widgets.choices import Field
from sbtui.tui.widgets.sized import SizedScreen
from sbtui.views.approvals import holder

Stage = Literal["answer", "always", "reason"]
HOLDERS: dict[str, RuleScope] = {"1": "agent", "2": "person", "3": "global"}
SCROLLS = {"up": "up", "down": "down", "pageup": "page_up", "pagedown": "page_down", "home": "home", "end": "end"}
FEW_LINES = 13
"""A longer preview gets the whole of a short terminal."""
ANSWERS = {
    "allow_once": "once",
    "allow_session": "this session",
    "allow_always": "always…",
    "deny": "deny",
    "deny_why": "say why not…",
}


class Preview(BlockView, can_focus=False):
    def settle(self) -> None:
        super().settle()
        if isinstance(dialog := self.parent, Vertical) and self.size:
            below = self.max_scroll_y - round(self.scroll_y)
            dialog.border_subtitle = Text("↓ more below · PgDn", WARN) if below > 0 else None


class ApprovalDialog(Part, ModalScreen[None], SizedScreen):
    SCOPE = "Approving"
    AUTO_FOCUS = ""

    def __init__(self, asking: Asking) -> None:
        super().__init__()
        self._asking = asking
        self.request: Request = next(iter(asking.waiting.values()))
        self.guard = TypeAhead(self.app, self._keep, self.brain.last_typed)
        self.guard.elsewhere = self.request.live and asking.interrupts
        self.stage: Stage = "answer"
        self._frame, self._preview = Vertical(classes="dialog"), Preview("preview")
        self._answers, self._reason = BlockView("answers"), Field(placeholder="What should it do instead?")
        self._choices = BlockView("choices")
        self._answers.can_focus = self._choices.can_focus = self._reason.display = False
        self._arming: asyncio.TimerHandle | None = None

    def compose(self) -> ComposeResult:
        with self._frame:
            yield from (self._preview, self._answers, self._reason, self._choices)

    def on_mount(self) -> None:
        self._show_request()

    def show_first(self) -> None:
        first = next(iter(self._asking.waiting.values()))
        if first is not self.request:
            self.guard.hide()
            self.request = first
            self._show_request()
        self._show_title()

    def _show_request(self) -> None:
        actions = self.request.approval.actions
        texts = [*(one.summary + "\n\n" + one.detail for one in actions), *(one.plain for one in cautions(actions))]
        likely_lines = sum(text.count("\n") + 1 + len(text) // 60 for text in texts)
        self._frame.set_class(likely_lines > FEW_LINES, "-long")
        self._frame.set_class(any(one.syntax == "diff" for one in actions), "-diff")
        self._preview.show(self.request.blocks)
        self._show_title()
        self.action_stage("answer")
        self.call_after_refresh(self._painted)

    def _painted(self) -> None:
        self.guard.shown()
        self._show_answers()

    def _show_title(self) -> None:
        asker, others = self.request.asker, len(self._asking.waiting) - 1
        parts = ["Allow this?", asker and shorten(asker, 44), f"{others} more waiting" * (others > 0)]
        self._frame.border_title = Text(one_line(" · ".join(filter(None, parts))))

    def _show_answers(self) -> None:
        approval = self.request.approval
        if self._arming:
            self._arming.cancel()
        waiting = self.guard.wait > 0 and self.stage != "reason"
        # A Textual timer that is late is skipped.
        later = asyncio.get_running_loop().call_later
        self._arming = later(self.guard.wait, self.call_later, self._show_answers) if waiting else None
        about, keys = self._about(), Text("   ").join(self._keys())
        if waiting or self.guard.elsewhere:
            keys.stylize("dim not bold default")
        if self.guard.elsewhere:
            turn = hint(self.brain.keymap.label("turn_to_request"), "to answer.", "screen.turn_to_request")
            about = Text.assemble(about, "\n", ("What you type goes to your draft. Press ", WARN), turn)
        self._answers.show([View(Group(*cautions(approval.actions), about), margin=1)])
        self._choices.show([View(keys, margin=1)])

    def _about(self) -> Text:
        approval = self.request.approval
        if self.stage == "reason":
            return Text("The model is told your reason.", MUTED)
        if not approvals.can_be_remembered(approval):
            return Text("It can be approved only once.", MUTED)
        if self.stage == "answer" and all(one.syntax == "bash" for one in approval.actions):
            return Text("A rule would cover only this exact command.", MUTED)
        targets: dict[str, list[str]] = defaultdict(list)
        for one in approval.actions:
            targets[one.tool] += [short_path(Path(each)) if one.writes else each for each in rule_targets(one)]
        covered = visible("; ".join(f"{tool} on {', '.join(dict.fromkeys(each))}" for tool, each in targets.items()))
        if self.stage == "always":
            return Text.assemble("Always allow ", (shorten(covered, 600), "bold"), ", for:")
        return Text(f"A rule would cover {shorten(covered, 200)}", MUTED)

    def _keys(self) -> list[Text]:
        label, approval = self.brain.keymap.label, self.request.approval
        back = hint("Esc", "back", "screen.stage('answer')")
        if self.stage == "reason":
            return [hint("Enter", "deny", "screen.deny"), back]
        if self.stage == "always":
            rules = {
                key: SavedRule(tool="", target="", scope=each, holder=approval.profile) for key, each in HOLDERS.items()
            }
            return [*(hint(key, visible(holder(rule)), f"screen.always('{key}')") for key, rule in rules.items()), back]
        keys = [hint(label(each), words, f"screen.{each}") for each, words in ANSWERS.items() if self._applies(each)]
        return keys if self.request.live else [*keys, hint("Esc", "later", "screen.later")]

    def _applies(self, action_id: str) -> bool:
        approval = self.request.approval
        if action_id in ("allow_session", "allow_always"):
            return approvals.can_be_remembered(approval)
        return action_id != "deny_why" or approval.kind == "tool"

    def intercept(self, event: events.Key | events.Paste) -> bool:
        """Sees all input before any widget does. False leaves it to the line for the reason."""
        key = event.key if isinstance(event, events.Key) else ""
        if key == "ctrl+c":
            self._cancel()
        elif self.stage == "reason":
            if key not in ("enter", "escape"):
                return False
            # Behind the letters that are still on their way to the line.
            self._reason.call_later(self.action_deny if key == "enter" else partial(self.action_stage, "answer"))
        elif key in SCROLLS:
            getattr(self._preview, f"scroll_{SCROLLS[key]}")(animate=False)
        elif self.guard.elsewhere and "turn_to_request" in self._bound(key):
            if self.guard.was_read(event.time):
                self.action_turn_to_request()
        else:
            self.guard.take(event, self._answer_of(key))
        return True

    def _bound(self, key: str) -> list[str]:
        return [action.id for action in self.brain.keymap.bound.get((self.SCOPE, key), ())]

    def _answer_of(self, key: str) -> "partial[None] | None":
        if self.stage == "always":
            if key == "escape":
                return partial(self.action_stage, "answer")
            return partial(self.action_always, key) if key in HOLDERS else None
        if key == "escape" and not self.request.live:
            return partial(self.action_later)
        for action_id in self._bound(key):
            if action_id in ANSWERS and self._applies(action_id):
                return partial(getattr(self, f"action_{action_id}"))
        return None

    def _keep(self, event: events.Key | events.Paste) -> None:
        # Who opens a request from the inbox is not in the middle of a message.
        if self.request.live and self.brain.window.chat_pane.composer.keep(event):
            self.guard.elsewhere = True
        if self.is_current:
            self._show_answers()

    def _cancel(self) -> None:
        if selected := self.get_selected_text():
            self.brain.copy(selected)
            self.clear_selection()
        elif self.request.live:
            self.brain.window.chat_pane.outbox.stop()
        else:
            self.action_later()

    def action_turn_to_request(self) -> None:
        self.guard.elsewhere = False
        self._asking.draft_set_aside = self.brain.window.chat_pane.composer.text
        self._show_answers()

    def action_stage(self, stage: Stage) -> None:
        # Only an answer leads to another stage.
        self.guard.elsewhere &= stage == "answer"
        self.stage, self._reason.display = stage, stage == "reason"
        self._reason.clear()
        self.set_focus(self._reason if stage == "reason" else None)
        self._show_answers()

    def action_allow_once(self) -> None:
        self._decide(True)

    def action_allow_session(self) -> None:
        self._decide(True, "session")

    def action_allow_always(self) -> None:
        self.action_stage("always")

    def action_always(self, key: str) -> None:
        self._decide(True, HOLDERS[key])

    def action_deny(self) -> None:
        self._decide(False, reason=self._reason.value.strip())

    def action_deny_why(self) -> None:
        self.action_stage("reason")

    def action_later(self) -> None:
        self._asking.drop(self.request.approval.id)

    def _decide(self, approved: bool, remember: Remember = "once", reason: str = "") -> None:
        approval_id = self.request.approval.id

        async def decide() -> None:
            # If this fails, the request stays, and may be answered again.
            await asyncio.to_thread(approvals.decide, approval_id, approved, remember, reason)
            self._asking.drop(approval_id)

        self.brain.attempt(decide())
