"""The Sessions pane: chats and their branches, background runs, and automations."""

import asyncio
from collections.abc import Sequence

from rich.text import Text

from sbtui.agent import sessions
from sbtui.core.text import counted
from sbtui.store import history
from sbtui.store.automations import Automation
from sbtui.store.background import Job
from sbtui.store.sessions import Session
from sbtui.tui.chat.messages import stored_turns
from sbtui.tui.dialogs.questions import ask_first, ask_line
from sbtui.tui.drawing import times
from sbtui.tui.drawing.rows import ACCENT, BAD, BOLD, GOOD, MUTED, WARN, one_line
from sbtui.tui.panes.list_pane import Detail, Listed, Listing, ListPane, facts, has_words
from sbtui.tui.widgets.blockview import View
from sbtui.views import sessions as views
from sbtui.views.schedules import schedule_words

MOST_LISTED = 100
PREVIEWED_TURNS = 3
LOG_LINES = 200


def runs(query: str) -> list[Listed]:
    """Routine runs would bury the ones that the user started, so only typing finds them."""
    from sbtui.views.background import status
    from sbtui.work.sessions import list_jobs

    rows = []
    for job in list_jobs(MOST_LISTED, routine=bool(query)).sessions:
        if has_words(query, title := job.request.title or job.request.goal, job.status, job.id):
            under = Text.assemble(
                "  ", status(job), (f"  {times.clock(job.created_at)}  {one_line(job.reason)}", MUTED)
            )
            rows.append(Listed(job.id, job, Text(one_line(title)), under))
    return rows


def _run(job: Job) -> Detail:
    from sbtui.views import background
    from sbtui.work.sessions import session_logs, show_session

    log = list(filter(None, map(background.log_line, session_logs(job.id).entries)))
    earlier = f"  the last {LOG_LINES} of {len(log):,} lines" * (len(log) > LOG_LINES)
    shown = [
        background.job(show_session(job.id, 2)),
        Text.assemble(("\nLog", BOLD), (earlier, MUTED)),
        *log[-LOG_LINES:],
    ]
    return Detail(job.id, [View(each, margin=1) for each in shown])


def automations(query: str) -> list[Listed]:
    from sbtui.views.automations import next_run
    from sbtui.work.automations import list_automations

    rows = []
    for one in list_automations().automations:
        if has_words(query, one.name, one.status, one.id):
            state = ("  failing", BAD) if one.problem else (f"  {one.status}", GOOD if one.status == "active" else WARN)
            due = f"  next {next_run(one)}" * (one.status == "active")
            under = Text.assemble(state, (f"  {one_line(schedule_words(one.schedule))}{due}", MUTED))
            rows.append(Listed(one.id, one, Text(one_line(one.name)), under))
    return rows


def _automation(one: Automation) -> Detail:
    from sbtui.store.worker import worker_pid
    from sbtui.views.automations import next_run
    from sbtui.views.background import NO_WORKER

    shown = {
        "does": one.request.goal if one.request else one.kind,
        "schedule": f"{one.schedule} ({one.timezone})",
        "next run": next_run(one),
        "last run": f"{times.clock(one.last_run_at)}  {one.last_run_id}" if one.last_run_at else "none yet",
        "runs": f"{one.runs:,}",
        "problem": one.problem,
    }
    stuck = [View(Text(f"\n{NO_WORKER}", WARN), margin=1)] if one.status == "active" and worker_pid() is None else []
    return Detail(one.name, [View(facts(shown), margin=1), *stuck])


class SessionsPane(ListPane):
    SCOPE = "Sessions"

    def __init__(self) -> None:
        narrow, chat_keys = "Narrow the list…", ["resume_session", "rename_session", "delete_session"]
        no_chats = "No chats yet. Each one is kept here from its first message."
        no_runs = "No background runs. Start one in a shell: sb sessions start GOAL"
        no_automations = "No automations. Make one: sb sessions automations create GOAL --schedule interval:1d"
        super().__init__(
            Listing("Chats", "chat", self._chats, self._chat, no_chats, chat_keys, "Find in titles and messages…"),
            Listing("Background", "run", runs, _run, no_runs, prompt=narrow),
            Listing("Automations", "automation", automations, _automation, no_automations, prompt=narrow),
        )

    def _chats(self, query: str) -> list[Listed]:
        wanted = query.strip()
        found = sessions.search_sessions(wanted, MOST_LISTED, True) if wanted else sessions.list_sessions(MOST_LISTED)
        rows = []
        for one in found.sessions:
            branch = f"  ⑂{one_line(one.branch)}" * (one.branch != "main")
            head = Text.assemble(
                ("● " * (one.id == self.brain.chat.session.id), ACCENT),
                one_line(one.title or "(no messages)"),
                (branch, ACCENT),
            )
            under = Text(f"  {times.clock(one.updated_at)}  {one_line(one.excerpt) or views.totals(one)}", MUTED)
            if one.excerpt:
                under.highlight_words(wanted.split(), "not dim yellow", case_sensitive=False)
            rows.append(Listed(one.id, one, head, under))
        return rows

    def _chat(self, session: Session) -> Detail:
        model = "/".join(filter(None, [session.provider, session.model]))
        about = f"{session.id} · {model} · {views.totals(session)}"
        head = View(Text(one_line(about) + "\n", MUTED), margin=1)
        turns = stored_turns(history.read_turns(session, PREVIEWED_TURNS), self.brain.keymap)
        return Detail(views.name(session), [head, *turns])

    def tally(self, found: Sequence[Listed], query: str) -> str:
        cut = len(found) == MOST_LISTED and self.listing.find is not automations
        return f"the latest {counted(len(found), self.listing.noun)}" if cut else super().tally(found, query)

    def hinted(self) -> Sequence[str]:
        match self.record:
            case Job(is_over=False):
                return ["cancel_run"]
            case Job() as job:
                return ["resume_session", "delete_session", *["retry_run"] * (job.status != "completed")]
            case Automation():
                return ["run_automation", "toggle_automation", "delete_session"]
        return super().hinted()

    def _session_id(self) -> str:
        return (self.record if isinstance(self.record, Job) else self.chosen(Session)).id

    async def action_resume_session(self) -> None:
        await self.brain.window.action_command(f"/session open {self._session_id()}")

    def action_rename_session(self) -> None:
        chosen, current = self.chosen(Session), self.brain.chat.session
        session = current if chosen.id == current.id else chosen

        def rename(title: str) -> None:
            self.act(lambda: f"Renamed to {sessions.rename_session(session, title).title}")

        ask_line(self.app, "Rename the chat", rename, chosen.title)

    def action_delete_session(self) -> None:
        if isinstance(one := self.record, Automation):
            from sbtui.views.automations import deleted
            from sbtui.work.automations import delete_automation

            def remove() -> None:
                self.act(lambda: deleted(delete_automation(one.id)).plain)

            ask_first(self.app, f"Delete “{one.name}”?", "delete it", "Its runs stay on record.", remove)
            return
        session_id = self._session_id()
        name = views.name(one) if isinstance(one, Session) else session_id
        gone = "Its messages cannot be brought back."
        ask_first(
            self.app, f"Delete “{name}”?", "delete it", gone, lambda: self.brain.attempt(self._delete(session_id))
        )

    async def _delete(self, session_id: str) -> None:
        done = await asyncio.to_thread(sessions.delete_sessions, [session_id])
        if session_id == self.brain.chat.session.id:
            # `/clear` would say that the last one is kept.
            self.brain.chat.session.message_count = 0
            self.brain.window.chat_pane.send("/clear", echo=False)
        self.notify(one_line(views.deleted(done).plain), markup=False)
        self.refill()

    def action_cancel_run(self) -> None:
        from sbtui.work.sessions import cancel_session

        job = self.chosen(Job)

        def cancel() -> None:
            self.act(lambda: f"{job.id} is {cancel_session(job.id).status}.")

        ask_first(
            self.app, f"Cancel “{job.request.title or job.request.goal}”?", "cancel it", "It can be retried.", cancel
        )

    def action_retry_run(self) -> None:
        from sbtui.work.sessions import retry_session

        job = self.chosen(Job)
        self.act(lambda: f"{job.id} is {retry_session(job.id).status} again.")

    def action_run_automation(self) -> None:
        from sbtui.work.automations import run_automation

        one = self.chosen(Automation)
        self.act(lambda: f"Started {run_automation(one.id).name}. It shows under Background.")

    def action_toggle_automation(self) -> None:
        from sbtui.views.automations import automation
        from sbtui.work.automations import pause_automation, resume_automation

        one = self.chosen(Automation)
        self.act(lambda: automation((pause_automation if one.status == "active" else resume_automation)(one.id)).plain)
