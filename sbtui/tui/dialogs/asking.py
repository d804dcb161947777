"""The requests that wait for an answer on this screen, which the approval dialog shows one at a time."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from sbtui.core.events import ToolConfirm
from sbtui.store.approvals import Approval, get_approval
from sbtui.tui.widgets.blockview import Block

if TYPE_CHECKING:
    from sbtui.tui.app import SecondBrain
    from sbtui.tui.dialogs.approval import ApprovalDialog


@dataclass(frozen=True)
class Request:
    approval: Approval
    asker: str
    live: bool
    """Whether the turn on this screen waits for it. Any other was opened from the inbox."""
    blocks: Sequence[Block]


def asker_of(request: ToolConfirm) -> str:
    return request.agent and f"sub-agent: {request.agent}"


def _read(approval_id: str, asker: str, live: bool) -> Request | None:
    import_module("sbtui.tui.dialogs.approval")
    from sbtui.tui.dialogs.previews import action_blocks

    approval = get_approval(approval_id)
    if not approval or approval.status != "pending":
        return None
    return Request(approval, asker, live, action_blocks(approval.actions))


class Asking:
    def __init__(self, app: "SecondBrain") -> None:
        self._app = app
        self.waiting: dict[str, Request] = {}
        self.dialog: ApprovalDialog | None = None
        self.draft_set_aside = ""
        """The draft as it was when the user last turned from it to a request."""

    @property
    def holds_turn(self) -> bool:
        return any(request.live for request in self.waiting.values())

    @property
    def interrupts(self) -> bool:
        """Whether letters have a use now: in a message that is half written, or as the keys of a pane or dialog."""
        window = self._app.window
        composer = window.chat_pane.composer
        in_composer = self._app.screen is window and window.focused is composer
        return not in_composer or composer.text not in ("", self.draft_set_aside)

    async def ask(self, approval_id: str, asker: str, live: bool) -> None:
        if request := await asyncio.to_thread(_read, approval_id, asker, live):
            self.waiting.setdefault(approval_id, request)
            self._show()
            if live:
                self._app.alert("SecondBrain waits for your approval")

    def drop(self, *approval_ids: str) -> None:
        dropped = self.waiting.keys() & approval_ids
        for each in dropped:
            del self.waiting[each]
        if dropped:
            self._show()

    def turn_ended(self) -> None:
        self.drop(*(each for each, request in self.waiting.items() if request.live))

    def inbox_read(self, pending: Collection[str]) -> None:
        """A live request may be newer than this list, and its turn tells of its answer."""
        self.drop(*(each for each, request in self.waiting.items() if not request.live and each not in pending))

    def _show(self) -> None:
        from sbtui.tui.dialogs.approval import ApprovalDialog

        self._app.check_store()
        self._app.window.show_bars()
        if self.waiting and not self.dialog:
            self.dialog = ApprovalDialog(self)
            self._app.push_screen(self.dialog)
        elif self.waiting and self.dialog:
            self.dialog.show_first()
        elif dialog := self.dialog:
            self.dialog = None
            dialog.guard.hide()
            while dialog in self._app.screen_stack:
                self._app.pop_screen()
