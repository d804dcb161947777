"""The Workforces pane, with the keys that run, deploy and write a workforce."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from typing import TYPE_CHECKING, Any, cast

from rich.text import Text

from sbtui.core.errors import SbError
from sbtui.core.evidence import OWNER
from sbtui.core.text import did_you_mean, shorten
from sbtui.store.workforces import Item, Run
from sbtui.tui.dialogs.dialog import Sheet
from sbtui.tui.dialogs.picker import Picker
from sbtui.tui.dialogs.questions import ask_first
from sbtui.tui.drawing.rows import one_line
from sbtui.tui.widgets.bar import hints
from sbtui.tui.widgets.choices import Choice
from sbtui.tui.workforces.board import TABS
from sbtui.tui.workforces.dialogs import Ticks
from sbtui.tui.workforces.lists import SpecPart
from sbtui.tui.workforces.reviewing import Reviewing
from sbtui.views import workforces as views
from sbtui.views.schedules import schedule_words

if TYPE_CHECKING:
    from sbtui.tui.window import Window
    from sbtui.tui.workforces.draft import Draft
    from sbtui.work.workforce.catalog import Workforce

FOOTER_SPARE = 8


class WorkforcesPane(Reviewing):
    _starting = False

    def hinted(self) -> Sequence[str]:
        """The most wanted first."""
        if not isinstance(item := self.record, Item):
            if self.tab == "spec":
                return [
                    "new_workforce",
                    "edit_workforce",
                    "clone_workforce",
                    "deploy_workforce",
                    "switch_workforce",
                    "dry_run",
                ]
            first = ["open_evidence"] if isinstance(item, Run) else []
            if self.tab in self.filters:
                first.append("filter_items")
            return ["run_workforce", "next_list", *first, "dry_run", "scope_runs", "deploy_workforce", "new_workforce"]
        keys = ["open_evidence", "review_item", "reject_item", "discuss_item"]
        keys.append("promote_item" if item.category == "lesson" else "task_item")
        if self.opened(item) >= 0:
            keys[1:1] = ["close_evidence", "next_evidence"] if len(item.evidence) > 1 else ["close_evidence"]
        return [*keys, "filter_items", "next_list", "run_workforce"]

    def hints(self) -> Text:
        """As many as the footer has room for."""
        wanted = list(dict.fromkeys([*self.hinted(), "next_list"]))
        each = (hints(self.brain.keymap, *self.scopes, only=wanted[:count]) for count in range(len(wanted), 0, -1))
        return next((shown for shown in each if shown.cell_len <= self.app.size.width - FOOTER_SPARE), Text())

    async def _with_workforce(self, verb: str, then: Callable[["Workforce"], Coroutine[Any, Any, None]]) -> None:
        """Calls `then` with the workforce that is shown or under the cursor, and otherwise asks for one."""
        from sbtui.work.workforce.catalog import find_workforce

        async def use(workforce_id: str) -> None:
            await then(await asyncio.to_thread(find_workforce, workforce_id))

        if workforce_id := self._meant():
            await use(workforce_id)
        else:
            picker = Picker(f"{verb} which workforce?", await self.workforce_choices())
            self.pick(picker, lambda picked: self.brain.attempt(use(picked)))

    def _meant(self) -> str:
        return self.record.workforce.id if isinstance(self.record, SpecPart) else self.workforce_id

    def action_run_workforce(self) -> None:
        from sbtui.commands.workforce import check_may_run

        check_may_run(self.brain.chat)
        if not self._starting:
            self._starting = True
            self.brain.attempt(self._start(self._meant()))

    async def _start(self, workforce_id: str) -> None:
        from sbtui.work.workforce.runs import start_idle

        try:
            if self.tab != "runs":
                self.show(self.workforce_id, "overview")
            await asyncio.to_thread(start_idle, workforce_id, list(self.projects), self.brain.chat.folder)
            if self.tab == "runs":
                self.start_over()
        finally:
            self._starting = False
            self.refill()

    async def action_dry_run(self) -> None:
        from sbtui.views.workforce_runs import run
        from sbtui.work.workforce.runs import dry_run

        async def show(one: "Workforce") -> None:
            state = await asyncio.to_thread(dry_run, one.id, list(self.projects), folder=self.brain.chat.folder)
            self.app.push_screen(Sheet("Dry run", run(state)))

        await self._with_workforce("Try", show)

    async def action_scope_runs(self) -> None:
        from sbtui.notes.projects import known_projects

        names = {project.id: project.name for project in await asyncio.to_thread(known_projects, OWNER)}
        if not names and not self.projects:
            raise SbError("There are no projects yet. Keep them in a folder named projects, or `sb projects create`.")
        names = self.projects | names

        def use(ids: list[str]) -> None:
            self.projects = {project_id: names[project_id] for project_id in ids}
            self.show_title()

        choices = [Choice(project_id, name) for project_id, name in names.items()]
        self.app.push_screen(Ticks("Limit runs to these projects", choices, list(self.projects), use))

    async def action_deploy_workforce(self) -> None:
        from sbtui.work.workforce.deploying import deployed_with

        async def ask(one: "Workforce") -> None:
            if one.problems or not one.spec or one.spec.schedule == "manual":
                # Deploying says why it cannot be done.
                await self._deploy(one.id)
                return
            before = await asyncio.to_thread(deployed_with, one.id)
            model = "/".join(filter(None, [before.provider or one.spec.provider_policy.primary, before.model]))
            consequence = f"It runs {schedule_words(one.spec.schedule)}, on {model}"
            question = f"Put {one.title} on its schedule?"
            ask_first(self.app, question, "deploy", consequence, lambda: self.brain.attempt(self._deploy(one.id)))

        await self._with_workforce("Deploy", ask)

    async def _deploy(self, workforce_id: str) -> None:
        from sbtui.views.worker import service
        from sbtui.work.service import install_service
        from sbtui.work.workforce.deploying import redeploy

        done = await asyncio.to_thread(redeploy, workforce_id, self.brain.chat.folder)
        self.notify(one_line(views.deployed(done).plain), markup=False)
        self.refill_all()
        if not done.worker_installed:
            question, gain = "Start the worker at login?", "Schedules then go on after a restart"
            ask_first(self.app, question, "install", gain, lambda: self.act(lambda: service(install_service()).plain))

    async def action_switch_workforce(self) -> None:
        from sbtui.work.workforce.deploying import set_enabled

        async def switch(one: "Workforce") -> None:
            switched = await asyncio.to_thread(set_enabled, one.id, not one.enabled)
            self.notify(views.switched(switched).plain, markup=False)
            self.refill_all()

        await self._with_workforce("Enable or disable", switch)

    async def action_new_workforce(self) -> None:
        from sbtui.tui.workforces.draft import starts

        found = await asyncio.to_thread(starts)
        choices = [Choice(str(number), label, about) for number, (label, about, _) in enumerate(found)]
        self.pick(Picker("Start a workforce from", choices), lambda number: self._write(found[int(number)][2]))

    async def action_clone_workforce(self) -> None:
        from sbtui.tui.workforces.draft import cloning

        async def clone(one: "Workforce") -> None:
            self._write(await asyncio.to_thread(cloning, one.id))

        await self._with_workforce("Clone", clone)

    async def action_edit_workforce(self) -> None:
        from sbtui.tui.workforces.draft import editing

        async def edit(one: "Workforce") -> None:
            if one.origin != "overlay":
                key = self.brain.keymap.label("clone_workforce")
                raise SbError(f"{one.title} is built in. {key} makes a copy that you can change.")
            self._write(await asyncio.to_thread(editing, one))

        await self._with_workforce("Edit", edit)

    def _write(self, draft: "Draft") -> None:
        from sbtui.tui.workforces.wizard import Wizard

        def saved(one: "Workforce | None") -> None:
            if one:
                self.workforces[one.id] = one
                self.show(one.id, "spec")
                self.refill_all()
                self.notify(f"Saved {one.id}. {self.brain.keymap.label('run_workforce')} runs it.", markup=False)

        self.app.push_screen(Wizard(draft), saved)


async def open_workforces(window: "Window", workforce_id: str = "", tab: str = "overview") -> None:
    """Brings the pane up on that workforce, or on all of them, and on one of `TABS`."""
    from sbtui.work.workforce.catalog import file_of

    if (tab := shorten(tab, 40).lower()) not in TABS:
        raise SbError(f"There is no tab {tab}.{did_you_mean(tab, TABS)} Choose from {', '.join(TABS)}.")
    if workforce_id:
        await asyncio.to_thread(file_of, workforce_id)
    await window.action_pane("workforces")
    cast(WorkforcesPane, window.pane).show(workforce_id, tab)
