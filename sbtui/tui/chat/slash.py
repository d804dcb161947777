"""Runs a slash command and carries out what it hands back."""

import asyncio
from typing import TYPE_CHECKING

from rich.console import RenderableType
from rich.text import Text

from sbtui.commands import outcome as outcomes
from sbtui.commands.table import COMMANDS, is_command, parse, run_command
from sbtui.core.errors import UsageError, explain
from sbtui.tui.chat.messages import Offer, Output, Problem, Prompt
from sbtui.tui.dialogs.picker import Picker
from sbtui.tui.widgets.choices import Choice

if TYPE_CHECKING:
    from sbtui.tui.app import SecondBrain
    from sbtui.tui.chat.pane import ChatPane


def choices() -> list[Choice]:
    return [Choice(f"/{each.name}", f"/{each.name} {each.usage}".strip(), each.help) for each in COMMANDS]


def runs_mid_turn(line: str) -> bool:
    try:
        return is_command(line) and parse(line)[0].mid_turn
    except UsageError:
        return True


async def run(pane: "ChatPane", line: str, echo: bool) -> None:
    app, view = pane.brain, None
    try:
        outcome = await run_command(app.chat, line)
        view = await _carry_out(pane, outcome)
    except Exception as error:
        pane.transcript.add(Prompt(line), Problem(explain(error)))
        return
    if view:
        # A line that starts a turn shows as that turn's question.
        if echo and not outcome.session_changed and not outcome.send:
            pane.transcript.add(Prompt(line))
        pane.transcript.add(Output(view))
    if outcome.offer:
        pane.offer = Offer(outcome.offer.command, outcome.offer.label, app.keymap)
        pane.transcript.add(pane.offer)
    app.window.show_bars()
    await app.warm_provider()


async def _carry_out(pane: "ChatPane", outcome: outcomes.Outcome) -> RenderableType | None:
    """Returns what is left to show."""
    app = pane.brain
    if outcome.exit:
        app.exit()
    if outcome.session_changed:
        await pane.load_session()
    if outcome.copy:
        app.copy(outcome.copy)
    if outcome.send:
        pane.send(outcome.send, plan_id=outcome.plan_id)
    if outcome.picker:
        _pick(pane, outcome.picker)
    elif outcome.voice is not None:
        await app.use_voice(outcome.voice)
    elif outcome.theme == "":
        _pick_theme(pane)
    elif outcome.theme:
        return await _set_theme(app, outcome.theme)
    else:
        return outcome.view
    return None


def _pick(pane: "ChatPane", picker: outcomes.Picker) -> None:
    listed = [Choice(each.command, each.label, each.detail, "current" * each.current) for each in picker.choices]
    current = next((each.command for each in picker.choices if each.current), "")

    def picked(line: str | None) -> None:
        # The line may name what was picked by an id, which the user never saw.
        if line:
            pane.send(line, echo=False)

    pane.app.push_screen(Picker(picker.title, listed, current), picked)


def _pick_theme(pane: "ChatPane") -> None:
    app, before = pane.brain, pane.app.theme
    names = sorted(app.available_themes, key=lambda name: (not name.startswith("secondbrain"), name))
    shades = {name: "dark" if theme.dark else "light" for name, theme in app.available_themes.items()}
    listed = [Choice(name, name, shades[name], "current" * (name == before)) for name in names]

    def picked(name: str | None) -> None:
        if name:
            pane.send(f"/theme {name}")
        else:
            app.use_theme(before)

    app.push_screen(Picker("Theme", listed, before, preview=app.use_theme), picked)


async def _set_theme(app: "SecondBrain", name: str) -> Text:
    from sbtui.core.config_edit import save_setting

    app.use_theme(name)
    await asyncio.to_thread(save_setting, "theme", name)
    return Text(f"Theme set to {name}")
