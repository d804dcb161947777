"""The keys that act on the row under the cursor: opening its evidence, and giving a verdict."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Literal, cast

from textual.actions import SkipAction

from sbtui.core.errors import SbError
from sbtui.core.findings import Evidence
from sbtui.core.text import shorten
from sbtui.store.workforces import Item, Run
from sbtui.tui.dialogs.picker import Picker
from sbtui.tui.panes.list_pane import ListPane
from sbtui.tui.widgets.choices import Choice
from sbtui.tui.workforces.board import Board
from sbtui.tui.workforces.evidence import APPROVALS, COMMANDS
from sbtui.tui.workforces.lists import PAGE, More, SpecPart, Summary
from sbtui.work.workforce import review

TITLE_IN_A_TOAST = 50


class Reviewing(Board):
    def __init__(self) -> None:
        super().__init__()
        self._settling: set[str] = set()

    async def action_open_evidence(self) -> None:
        match record := self.record:
            case Item() if (at := self.opened(record)) >= 0:
                await self._go_to(record.evidence[at])
            case Item():
                self.action_show_evidence(0)
            case Run():
                await self._open_run(record)
            case More():
                filters = self.filters[self.tab]
                self.filters[self.tab] = replace(filters, limit=filters.limit + PAGE)
                self.action_move(-1)
                self.refill()
            case SpecPart() if not self.workforce_id:
                self.show(record.workforce.id)
            case SpecPart() if record.line is not None and record.workforce.origin == "overlay":
                self.detail.open_outside()
                self.refill_all()
            case Summary() | SpecPart():
                self.action_zoom_details()

    def action_show_evidence(self, index: int) -> None:
        self.evidence = self.chosen(Item).id, index
        self.results.post_message(self.results.Moved())

    def action_next_evidence(self) -> None:
        self.action_show_evidence(self.opened(self.chosen(Item)) + 1)

    def action_close_evidence(self) -> None:
        if isinstance(self.record, Item) and self.opened(self.record) >= 0:
            self.evidence = None
            self.results.post_message(self.results.Moved())
        elif self.has_class("-zoomed"):
            self.action_zoom_details()
        else:
            raise SkipAction

    def action_move(self, by: int) -> None:
        self.evidence = None
        super().action_move(by)

    async def _go_to(self, evidence: Evidence) -> None:
        window, which = self.brain.window, evidence.record_id
        match evidence.record:
            case "":
                self.detail.open_outside()
            case kind if kind in APPROVALS:
                await window.action_pane("approvals")
                cast(ListPane, window.pane).go_to(APPROVALS.index(kind), which)
            case "proposal":
                self.show_item(await asyncio.to_thread(review.find_item, which))
            case "project":
                await window.action_command("/clear")
                await window.action_command(f"/project {which}")
            case "source":
                await window.action_index_status()
            case kind if kind in COMMANDS:
                await window.action_command(COMMANDS[kind].format(id=which))

    async def _open_run(self, run: Run) -> None:
        from sbtui.work.workforce import runs

        state = await asyncio.to_thread(runs.show_run, run.id)
        found = {item.id: item for item in state.top}
        begun = [role for role in state.roles if role.status == "running" or role.ended_at]
        choices = [
            *(Choice(role.session_id, f"The session of {role.role_id}", key=role.status) for role in begun),
            *(Choice(item.id, item.title, key=item.category) for item in state.top),
        ]
        if state.status == "running":
            choices.insert(0, Choice("", "Bring it up to date, and go on"))

        def use(value: str) -> None:
            if value in found:
                self.show_item(found[value])
            elif value:
                self.brain.attempt(self.brain.window.action_command(f"/session open {value}"))
            else:
                self.act(lambda: self._continue(run))

        self.pick(Picker(run.title, choices), use)

    def _continue(self, run: Run) -> str:
        from sbtui.commands.workforce import check_may_run
        from sbtui.work.workforce.runs import continue_run

        check_may_run(self.brain.chat)
        return f"{run.title}: {continue_run(run.id).status}."

    def _settle(self, item: Item, deed: Callable[[], str]) -> None:
        """Moves on to the next row at once, so that a run of keys takes one item each."""
        if item.id in self._settling:
            return
        self._settling.add(item.id)
        self.action_move(int(self.results.index + 1 < len(self.results.blocks)))
        if self.tab in self.filters:
            self.filters[self.tab] = replace(self.filters[self.tab], first="")

        def settle() -> str:
            try:
                return deed()
            finally:
                self._settling.discard(item.id)

        self.act(settle)

    def action_judge(self, status: Literal["reviewed", "rejected"]) -> None:
        item = self.chosen(Item)
        self._settle(item, lambda: _verdict(review.judge(item.id, status)))

    def action_promote_item(self) -> None:
        if (item := self.chosen(Item)).category != "lesson":
            raise SbError(f"Only a lesson becomes a memory. {self.brain.keymap.label('task_item')} makes this a task.")
        self._settle(item, lambda: _verdict(review.promote(item.id)))

    def action_task_item(self) -> None:
        from sbtui.commands.changes import check_writable
        from sbtui.views.changes import made

        item, chat = self.chosen(Item), self.brain.chat
        check_writable(chat)
        self._settle(item, lambda: made(review.add_as_task(item.id, chat.session, chat.folder)).plain)

    async def action_discuss_item(self) -> None:
        opening = await asyncio.to_thread(review.chat_opening, self.chosen(Item).id)
        window = self.brain.window
        await window.action_command("/clear")
        if opening.project_id or self.brain.chat.settings.project:
            await window.action_command(f"/project {opening.project_id or 'none'}")
        window.chat_pane.send(opening.message, on_device=opening.private)


def _verdict(item: Item) -> str:
    from sbtui.views.workforce_runs import judged

    return judged(item.model_copy(update={"title": shorten(item.title, TITLE_IN_A_TOAST)})).plain
