"""The frame around the panes: header, tabs and footer, and the actions that work anywhere."""

import asyncio
import time
from pathlib import Path
from typing import TYPE_CHECKING, cast

from rich.text import Text
from textual.app import ComposeResult

from sbtui.tui.actions import ACTIONS, Keyed, Part
from sbtui.tui.chat import slash
from sbtui.tui.chat.composer import Composer
from sbtui.tui.chat.messages import Output
from sbtui.tui.chat.pane import ChatPane
from sbtui.tui.dialogs.folders import FolderPicker, short_path
from sbtui.tui.dialogs.picker import Picker
from sbtui.tui.drawing.rows import MUTED, WARN, one_line
from sbtui.tui.footer import chat_settings
from sbtui.tui.header import Standing, index_states, read_standing, titles
from sbtui.tui.panes.pane import PANES, Pane, Refresher, make_pane
from sbtui.tui.widgets.bar import DOT, Bar, hint, hints, tabs
from sbtui.tui.widgets.choices import Choice
from sbtui.tui.widgets.sized import SizedScreen
from sbtui.views.reply import dollars, tokens

if TYPE_CHECKING:
    from sbtui.notes.status import IndexStatus

QUIT_WITHIN_S = 2
NOT_IN_PALETTE = {"palette", "offer_1", "cancel"}


class Window(Part, SizedScreen):
    AUTO_FOCUS = "Composer"

    def __init__(self) -> None:
        super().__init__()
        self.pane = make_pane("chat")
        self.chat_pane = cast(ChatPane, self.pane)
        self.panes: dict[str, Pane] = {"chat": self.pane}
        self.index: IndexStatus | None = None
        self._header, self._tabs, self._footer = Bar("header"), Bar("tabs"), Bar("footer")
        self._quit_by = 0.0
        self._standing = Standing()
        self.pending: set[str] | None = None
        self.check_session = Refresher(self, self._read_standing)

    def compose(self) -> ComposeResult:
        yield from (self._header, self._tabs, self.pane, self._footer)

    def on_mount(self) -> None:
        self.show_bars()

    def on_resize(self) -> None:
        self.call_next(self.show_bars)

    def on_descendant_focus(self) -> None:
        self.show_bars()

    def show_index(self, index: "IndexStatus") -> None:
        self.index = index
        self.show_bars()
        for pane in self.panes.values():
            pane.notes_changed()

    def store_changed(self, pending: set[str]) -> None:
        before, self.pending = self.pending, pending
        self.brain.asking.inbox_read(pending)
        self.pane.store_changed()
        # A turn that runs here shows its own requests, and reads the session when it ends.
        if not self.chat_pane.outbox.busy:
            self.check_session()
            if before is not None and pending - before:
                self.brain.alert("SecondBrain has a request in its inbox")
        self.show_bars()

    def show_bars(self) -> None:
        session = self.brain.chat.session
        stored = self._standing.stored(session)
        if self.chat_pane.outbox.turn_began or stored.updated_at > session.updated_at:
            session = stored
        totals = Text(f"{tokens(session.usage.tokens)} · {dollars(session.usage.cost_usd)}", MUTED)
        state = [totals, Text(f"ctx {session.context_pct:.0f}%", MUTED), *filter(None, [self._standing.health])]
        self._header.update(titles(session, self._standing), [DOT.join(state)])
        self._show_tabs()
        self._show_footer()

    def _show_tabs(self) -> None:
        plain, with_keys = [], []
        for name, (label, _) in PANES.items():
            waiting = f" {len(self.pending)}" if name == "approvals" and self.pending else ""
            action = f"screen.pane('{name}')"
            plain.append((label + waiting, action))
            with_keys.append((f"{self.brain.keymap.label(name)} {label}{waiting}".strip(), action))
        current = list(PANES).index(self.pane.id or "")
        rows = [tabs(plain, current), tabs(plain, current, gap="")]
        if self.has_class("-wide"):
            rows.insert(0, tabs(with_keys, current))
        if self.pane.id != "approvals":
            for row in rows:
                row.highlight_regex(r"Approvals \d+", "not dim bold yellow")
        self._tabs.update(rows, [*(index_states(self.index) if self.index else []), Text()])

    def _show_footer(self) -> None:
        keymap = self.brain.keymap
        here, always = self.pane.hints(), hints(keymap, "Anywhere")
        if time.monotonic() < self._quit_by:
            here = hint(keymap.label("cancel"), "again to quit")
        keys = [Text("  ").join(filter(None, [here, always])), here or always]
        self._footer.update(chat_settings(self.brain.chat), keys)

    async def _read_standing(self) -> None:
        self._standing = await asyncio.to_thread(read_standing, self.brain.chat)
        self.show_bars()

    async def action_branch(self, index: int) -> None:
        await self.action_command(f"/branch {self._standing.branches[index].id}")

    async def action_next_branch(self) -> None:
        ids, current = [one.id for one in self._standing.branches], self.brain.chat.session.id
        if len(ids) < 2 or current not in ids:
            self.notify("This chat has no other branch. /fork makes one.")
        else:
            await self.action_branch((ids.index(current) + 1) % len(ids))

    async def action_pane(self, name: str) -> None:
        # Or a pane that is being mounted is painted once below the one before it.
        with self.app.batch_update():
            if name not in self.panes:
                self.panes[name] = make_pane(name)
                await self.mount(self.panes[name], before=self._footer)
            self.pane = self.panes[name]
            for pane in self.panes.values():
                pane.display = pane is self.pane
            self.pane.enter()
            self.show_bars()

    async def action_command(self, line: str) -> None:
        await self.action_pane("chat")
        self.chat_pane.send(line, echo=False)

    async def action_find(self) -> None:
        await self.action_pane("chat")
        await self.chat_pane.find()

    async def action_index_status(self) -> None:
        from sbtui.views.index import status

        if self.index:
            await self.action_pane("chat")
            notices = [Text(one_line(notice), WARN) for notice in self.index.notices]
            self.chat_pane.transcript.following = True
            self.chat_pane.transcript.add(*map(Output, [status(self.index), *notices]))

    async def action_perform(self, action_id: str) -> None:
        """Does what the action's key would."""
        scope, action = next((scope, each) for scope in ACTIONS for each in ACTIONS[scope] if each.id == action_id)
        nodes = (self.focused or self.pane).ancestors_with_self
        target = next((node for node in nodes if isinstance(node, Keyed) and scope in node.scopes), self)
        await self.app.run_action(action.call or action.id, target)

    def _scopes(self) -> list[str]:
        """Those whose keys work now, the innermost first."""
        nodes = (self.focused or self.pane).ancestors_with_self
        return [*(scope for node in nodes if isinstance(node, Keyed) for scope in node.scopes), "Anywhere"]

    def action_help(self) -> None:
        from sbtui.tui.dialogs.help import Help

        self.app.push_screen(Help(self.brain.keymap, slash.choices(), self._scopes()))

    def action_palette(self) -> None:
        label = self.brain.keymap.label
        scopes = [scope for scope in self._scopes() if scope != Composer.SCOPE]
        actions = [each for scope in scopes for each in ACTIONS[scope] if each.help and each.id not in NOT_IN_PALETTE]
        choices = [Choice(each.id, each.help, key=label(each.id)) for each in actions]
        choices += [Choice(command.value, command.detail, key=command.value) for command in slash.choices()]

        async def run(value: str | None) -> None:
            if value:
                await self.app.run_action(f"{'command' if value[0] == '/' else 'perform'}({value!r})", self)

        self.app.push_screen(Picker("Actions and commands", choices), run)

    def action_add_folder(self) -> None:
        def picked(path: str | None) -> None:
            if path:
                self.brain.attempt(self.add_source(Path(path)))

        self.app.push_screen(FolderPicker(), picked)

    async def add_source(self, path: Path) -> None:
        from sbtui.notes.sources import add_sources

        await asyncio.to_thread(add_sources, [path])
        self.notify(f"Reading {one_line(short_path(path))}. You can ask already.", markup=False)

    def action_cancel(self) -> None:
        composer = self.chat_pane.composer
        selected = getattr(self.focused, "selected_text", "") or self.get_selected_text()
        if selected:
            self.brain.copy(selected)
            self.clear_selection()
        elif self.chat_pane.outbox.busy:
            self.chat_pane.outbox.stop()
        elif time.monotonic() < self._quit_by:
            self.app.exit()
        elif composer.has_focus and composer.text:
            composer.set_aside()
        else:
            self._quit_by = time.monotonic() + QUIT_WITHIN_S
            self.show_bars()
            self.set_timer(QUIT_WITHIN_S, self.show_bars)
