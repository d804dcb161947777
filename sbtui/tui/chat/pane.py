"""The Chat pane: the transcript, the thinking and the source beside it, and the composer."""

import asyncio
import time

from rich.text import Text
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.timer import Timer
from textual.widgets import Static

from sbtui.agent import health
from sbtui.agent.chat import CONTINUE
from sbtui.commands.settings import cycle_mode
from sbtui.core.events import TurnStart
from sbtui.core.evidence import Passage
from sbtui.core.text import counted
from sbtui.store import history
from sbtui.tui.chat import slash
from sbtui.tui.chat.composer import Composer
from sbtui.tui.chat.finding import FindBar
from sbtui.tui.chat.messages import Offer, Reply
from sbtui.tui.chat.outbox import Outbox, Outgoing
from sbtui.tui.chat.transcript import Transcript
from sbtui.tui.chat.welcome import SUGGESTIONS, Welcome
from sbtui.tui.dialogs.asking import asker_of
from sbtui.tui.drawing.rows import ACCENT, WARN, one_line
from sbtui.tui.panes.pane import Pane, Refresher
from sbtui.tui.widgets.bar import hint, hints
from sbtui.tui.widgets.blockview import BlockView, Empty
from sbtui.tui.widgets.choices import Choices
from sbtui.tui.widgets.source import SourceView

SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"
SPINS_A_SECOND = 8


class Steps(BlockView, can_focus=False):
    FOLLOWS = True


class ChatPane(Pane):
    SCOPE = "Chat"

    def __init__(self) -> None:
        super().__init__()
        self.transcript, self.source, self.outbox = Transcript(), SourceView(), Outbox(self)
        self._thinking, self._completions, self._queue = Steps("thinking"), Choices("completions"), Static(id="queue")
        self.composer = Composer(self._completions, slash.choices())
        self.welcome: Welcome | None = None
        self.loaded = asyncio.Event()
        """No turn starts before this is set, or the history would show it a second time."""
        self.offer: Offer | None = None
        """The next step that the last command offered."""
        self._finding: FindBar | None = None
        self._spinner: Timer | None = None
        self._thoughts = 0
        self._follow = Refresher(self, self._read_later_events)
        self._beside: tuple[Reply | None, bool] | None = None  # the reply in the side panes, and if it had ended

    def compose(self) -> ComposeResult:
        self._thinking.border_title = "Thinking"
        label = self.brain.keymap.label
        self._completions.border_subtitle = Text(f"↑↓ move · {label('complete')} fill · {label('stop')} close")
        with Container(id="chat-body"):
            yield self.transcript
            with Vertical(id="side"):
                yield self._thinking
                yield self.source
            yield self._completions
        yield self._queue
        with Horizontal(id="writing", classes="box"):
            yield Static("›", classes="lead")
            yield self.composer

    def on_mount(self) -> None:
        self._blank_session()

    def enter(self) -> None:
        self.transcript.point_at(None)
        self.screen.set_focus(self.composer)
        self._follow()

    def store_changed(self) -> None:
        self._follow()

    async def _read_later_events(self) -> None:
        chat, reply = self.brain.chat, self.transcript.latest
        if not reply or self.outbox.busy:
            return
        if not reply.end:
            await chat.recover()
        stored = await asyncio.to_thread(history.read_events, chat.session, reply.last_id + 1)
        # A turn that began here meanwhile shows its own events.
        if stored and reply is self.transcript.latest and not self.outbox.busy:
            self.transcript.catch_up(stored)
            self.show_reply()

    def _blank_session(self) -> None:
        chat = self.brain.chat
        self.welcome = None if chat.session.message_count else Welcome(self.brain.keymap)
        self.transcript.begin(None if self.welcome else chat.events, [self.welcome] if self.welcome else [])
        self.remove_class("-source")
        self._show_beside()

    async def load_session(self, changed: bool = True) -> None:
        """Fills in the session's history, or what the first start has to offer."""
        if changed:
            self._blank_session()
            self.brain.window.check_session()
        try:
            await self.brain.chat.recover()
            await self.transcript.load_earlier()
        finally:
            self.loaded.set()
        if self.welcome:
            self.brain.attempt(self.welcome.look_around(self))

    def send(self, text: str, on_device: bool = False, plan_id: str = "", echo: bool = True) -> None:
        self._withdraw_offer()
        self.transcript.following = True
        self.outbox.submit(Outgoing(text, on_device, plan_id, echo))

    def _withdraw_offer(self) -> None:
        if self.offer:
            self.offer.withdraw()
        self.offer = None

    def on_composer_sent(self, event: Composer.Sent) -> None:
        self.send(event.text)

    def start_turn(self, start: TurnStart) -> Reply:
        self._withdraw_offer()
        if self.welcome in self.transcript.blocks:
            self.transcript.blocks.remove(self.welcome)
        self.remove_class("-source")
        reply = self.transcript.start_turn(start)
        reply.live, reply.streams = True, self.brain.chat.settings.stream
        self.show_state()
        return reply

    def show_reply(self) -> None:
        self.transcript.settle()
        self._show_beside()

    def on_transcript_looked(self) -> None:
        self._show_beside()

    def _show_beside(self) -> None:
        reply = self.transcript.reply
        shown, self._beside = self._beside, (reply, bool(reply and reply.end))
        if reply and shown and shown[0] is reply:
            if self._thoughts != reply.thinking.changes:
                self._thinking.blocks = list(reply.thinking.steps)
                self._thinking.settle()
        else:
            empty = Empty("Nothing asked yet. Each search, tool and model call shows here as it happens.")
            self._thinking.show(reply.thinking.steps if reply else [empty])
        self._thoughts = reply.thinking.changes if reply else 0
        if shown != self._beside and not (reply and reply.cited):
            if reply and reply.citations:
                self._preview(reply.citations[0].passage)
            else:
                self.source.clear("Nothing cited yet. A cited passage shows here, in its note.")

    def _preview(self, passage: Passage) -> None:
        self.source.load(passage)
        self._show_source_keys()

    def _show_source_keys(self) -> None:
        label, passage = self.brain.keymap.label, self.source.passage
        keys = [hint(label("source"), "open", "chat.source")] if passage and passage.kind != "total" else []
        if self.has_class("-source"):
            keys.append(hint(label("stop"), "close", "chat.leave"))
        self.source.border_subtitle = Text("  ").join(keys) or None

    def on_transcript_cited(self, event: Transcript.Cited) -> None:
        self.add_class("-source")
        self._preview(event.passage)

    def on_choices_clicked(self) -> None:
        self.composer.accept_completion()

    def show_state(self) -> None:
        """Brings the queue, the draft and the bars up to date with the outbox."""
        waiting = self.outbox.waiting
        if waiting:
            self._queue.update(Text(f"{counted(len(waiting), 'message')} queued: {one_line(waiting[0].text)}"))
        self._queue.display = bool(waiting)
        self.composer.unsent = self.outbox.unsent
        self.composer.save_soon()
        if self.outbox.busy and not self._spinner and self.app.animation_level != "none":
            self._spinner = self.set_interval(1 / SPINS_A_SECOND, self.brain.window.show_bars)
        elif self._spinner and not self.outbox.busy:
            self._spinner.stop()
            self._spinner = None
        self.brain.window.show_bars()

    def notes_changed(self) -> None:
        if self.welcome and (index := self.brain.window.index) and self.welcome.sample != index.sample:
            self.welcome.sample = index.sample
            self.welcome.changed()
            self.transcript.settle()

    def hints(self) -> Text:
        keymap, reply = self.brain.keymap, self.transcript.latest
        if self._finding and self._finding.field.has_focus:
            return hints(keymap, FindBar.SCOPE)
        if self.transcript.has_focus:
            return hints(keymap, Transcript.SCOPE)
        if self.brain.asking.holds_turn:
            return Text.assemble(("? waits for you  ", WARN), hint(keymap.label("cancel"), "stop"))
        if self.outbox.busy:
            seconds = time.monotonic() - (self.outbox.turn_began or 0)
            spin = SPINNER[int(seconds * SPINS_A_SECOND) % len(SPINNER)] if self._spinner else "●"
            elapsed = f" {seconds:.0f}s" if self._spinner and self.outbox.turn_began else ""
            return Text.assemble(
                (f"{spin} working{elapsed}  ", ACCENT), hint(keymap.label("stop"), "stop", "chat.stop")
            )
        if reply and reply.citations:
            return hint(keymap.label("complete"), "citations", "chat.walk")
        return Text()

    def action_stop(self) -> None:
        if self.brain.voice:
            self.brain.voice.talk.hush()
        if self._completions.display:
            self._completions.display = False
        elif self.outbox.busy:
            self.outbox.stop()
        else:
            self.action_leave()

    def action_leave(self) -> None:
        self.screen.clear_selection()
        self.remove_class("-source")
        self._show_source_keys()
        self.enter()

    def on_composer_left(self) -> None:
        if self.welcome in self.transcript.blocks and self.composer.text in ("", *SUGGESTIONS):
            self._suggest_next()
        else:
            self.action_walk()

    def _suggest_next(self) -> None:
        """Puts the next of the questions to try in the composer, and none after the last."""
        in_turn = ["", *SUGGESTIONS, ""]
        question = in_turn[in_turn.index(self.composer.text) + 1]
        self.composer.clear()
        self.composer.insert(question)

    def action_walk(self) -> None:
        self.screen.set_focus(self.transcript)

    def action_page(self, by: int) -> None:
        (self.source if self.has_class("-source") else self.transcript).page(by)

    def action_source(self) -> None:
        reply = self.transcript.reply
        if self.has_class("-source") or (self.source.passage and self.source.region and self.composer.has_focus):
            self.source.open_outside()
        elif reply and reply.citations:
            self.action_walk()
            self.transcript.action_step(1)
        else:
            self.notify("This reply cites no note.")

    def action_obsidian(self) -> None:
        self.source.open_outside(in_obsidian=True)

    async def action_edit(self) -> None:
        if not (cursor := self.transcript.cursor) or not cursor.question:
            return
        lead = ""
        if cursor.question_id:
            number = await asyncio.to_thread(history.count_messages, self.brain.chat.session, cursor.question_id)
            lead = f"/edit {number} "
        self.composer.start_over(lead, cursor.question)
        self.action_leave()

    def action_apply_plan(self) -> None:
        if (reply := self.transcript.reply) and reply.plan:
            self.action_leave()
            self.send(f"/apply {reply.plan.plan_id}", echo=False)

    async def action_fork(self) -> None:
        if (cursor := self.transcript.cursor) and cursor.event_id:
            number = await asyncio.to_thread(history.count_messages, self.brain.chat.session, cursor.event_id)
            self.action_leave()
            self.send(f"/fork {number}")

    def action_thinking(self) -> None:
        if not self.screen.has_class("-narrow"):
            self.toggle_class("-no-thinking")
        elif reply := self.transcript.reply:
            reply.unfold()
            self.transcript.settle()

    async def action_continue(self) -> None:
        reply, chat = self.transcript.latest, self.brain.chat
        if self.offer:
            self.send(self.offer.command, echo=False)
        elif not reply or self.outbox.busy:
            return
        elif not reply.end:
            for request in list(reply.unanswered.values()):
                await self.brain.asking.ask(request.approval_id, asker_of(request), live=False)
        elif reply.end.status == "paused":
            # The gate may have been opened from another terminal.
            if (await asyncio.to_thread(health.report, chat.session, chat.settings.health)).status == "paused":
                self.send("/health approve", echo=False)
            self.send(CONTINUE, plan_id=reply.applying)
        elif reply.can_continue:
            self.send(reply.question if reply.end.status == "failed" else CONTINUE, plan_id=reply.applying)
        elif reply.plan:
            self.send(f"/apply {reply.plan.plan_id}", echo=False)

    def action_on_device(self) -> None:
        reply = self.transcript.reply
        if not (reply and reply.end) or self.outbox.busy:
            raise SkipAction
        self.send(reply.question, on_device=True)

    async def action_mode(self) -> None:
        await asyncio.to_thread(cycle_mode, self.brain.chat)
        self.brain.window.show_bars()

    async def find(self) -> None:
        if not self._finding:
            self._finding = FindBar(self.transcript)
            await self.mount(self._finding, before=self._queue)
        self.screen.set_focus(self._finding.field)

    async def on_find_bar_closed(self) -> None:
        finding, self._finding = self._finding, None
        self.enter()
        if finding:
            await finding.remove()

    def action_offer(self, number: int) -> None:
        if self.welcome and self.welcome in self.transcript.blocks:
            self.brain.attempt(self.welcome.take(number, self))

    def action_suggestion(self, index: int) -> None:
        self.send(SUGGESTIONS[index])
