"""What an empty chat shows: how to start, and on the first start what was found on this machine."""

import asyncio
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from sbtui.core.config import file_values
from sbtui.tui import outside
from sbtui.tui.actions import OFFER_KEYS, Keymap
from sbtui.tui.dialogs.folders import short_path
from sbtui.tui.drawing.rows import ACCENT, BOLD, GOOD, MUTED, Row, bulleted, on_click, one_line, prefixed, row, wrap
from sbtui.tui.widgets.bar import hint
from sbtui.tui.widgets.blockview import Block

if TYPE_CHECKING:
    from sbtui.tui.chat.pane import ChatPane

MOST_VAULTS = MOST_DEVICE_MODELS = 3
WIDTH, ROWS_BESIDE_STEPS = 70, 13
"""About what it takes, to place it by before the offers are known."""
TAKEN = "✓ added"
LOGO = [
    ("┏━┓┏━╸┏━╸┏━┓┏┓╻╺┳┓", "┏┓ ┏━┓┏━┓╻┏┓╻"),
    ("┗━┓┣╸ ┃  ┃ ┃┃┗┫ ┃┃", "┣┻┓┣┳┛┣━┫┃┃┗┫"),
    ("┗━┛┗━╸┗━╸┗━┛╹ ╹╺┻┛", "┗━┛╹┗╸╹ ╹╹╹ ╹"),
]
SUGGESTIONS = ["What are my top open loops and the best next 3 actions?", "What changed last week?"]
WAYS_AROUND = {
    "notes": "Search your notes, or go through open loops",
    "open_chat": "Open an earlier chat",
    "mode": "Let it plan or act",
}


class Shortcut(NamedTuple):
    key: str
    name: str
    detail: str
    action: str


@dataclass
class Found:
    """A vault to add, or else a command to run."""

    name: str
    detail: str
    vault: Path | None = None
    command: str = ""
    taken: bool = False


def find_offers(with_providers: bool) -> tuple[bool, list[Found]]:
    """Whether the sample notes are in use, and what could replace them or the built-in provider."""
    from sbtui.notes.sources import list_sources

    sample = list_sources()[0].sample
    vaults = outside.obsidian_vaults()[:MOST_VAULTS] if sample else []
    offers = [Found(short_path(vault), "Obsidian vault", vault=vault) for vault in vaults]
    if with_providers and "provider" not in file_values():
        from sbtui.providers.overview import find_providers

        found = find_providers()
        spare = [each for each in found if each.provider == "ollama"][MOST_DEVICE_MODELS:]
        for each in (each for each in found if each not in spare):
            detail = each.detail if each.on_device else f"hosted · {each.detail}"
            command = f"/provider {each.provider} {each.model} --default"
            offers.append(Found(f"{each.provider}/{each.model}", detail, command=command))
    return sample, offers[:OFFER_KEYS]


class Welcome(Block):
    def __init__(self, keymap: Keymap) -> None:
        self._keymap = keymap
        self.sample = False
        self._most_steps = 0
        self.offers: list[Found] = []

    async def look_around(self, pane: "ChatPane") -> None:
        self.sample, self.offers = await asyncio.to_thread(find_offers, pane.brain.chat.settings.provider == "local")
        self.changed()
        pane.transcript.settle()

    async def take(self, number: int, pane: "ChatPane") -> None:
        for offer in self.offers[number - 1 : number]:
            if offer.vault:
                await pane.brain.window.add_source(offer.vault)
                offer.taken = True
            else:
                pane.send(offer.command, echo=False)
        self.changed()
        pane.transcript.settle()

    def draw(self, width: int) -> list[Row]:
        margin = max((width - WIDTH) // 2, 2)
        width -= margin
        rows = wrap(Text("Ask your notes. Check every answer.", BOLD), width)
        rows += wrap(Text("Each citation opens on the lines it came from.", MUTED), width)
        rows += [[], [Segment("Try  ", MUTED), *row(hint(self._keymap.label("complete"), "fills one in"))]]
        for index, question in enumerate(SUGGESTIONS):
            rows += bulleted("› ", ACCENT, Text(question, on_click(f"chat.suggestion({index})")), width)
        heading, steps = self._steps()
        rows += [[], [Segment(heading, MUTED)], *_step_rows(steps, width)]
        # Neither the logo nor the top moves when a step is taken, or the next click would miss.
        self._most_steps = max(self._most_steps, len(steps))
        if self._most_steps + ROWS_BESIDE_STEPS <= self.room:
            rows[:0] = [[Segment(left, ACCENT), Segment(right, Style(color="magenta"))] for left, right in LOGO]
        above = max((self.room - ROWS_BESIDE_STEPS) // 3, 1)
        return [*[[]] * above, *prefixed(rows, Segment(" " * margin)), []]

    def _steps(self) -> tuple[str, list[Shortcut]]:
        """What could be set up, under a heading; or with nothing left, the ways around."""
        label = self._keymap.label
        steps = [
            Shortcut(label(f"offer_{n}"), one_line(one.name), TAKEN if one.taken else one.detail, f"chat.offer({n})")
            for n, one in enumerate(self.offers, 1)
        ]
        if self.sample:
            steps.append(
                Shortcut(
                    label("add_folder"), "Add a folder of notes", "in place of the sample ones", "screen.add_folder"
                )
            )
        if steps:
            return "Found here: one key saves each" if self.offers else "Make it yours", steps
        return "Or", [Shortcut(label(key), words, "", f"screen.perform('{key}')") for key, words in WAYS_AROUND.items()]


def _step_rows(steps: list[Shortcut], width: int) -> list[Row]:
    key_width = max(cell_len(step.key) for step in steps) + 2
    name_width = min(max(cell_len(step.name) for step in steps) + 2, width // 2)
    rows: list[Row] = []
    for step in steps:
        gap, click = " " * max(name_width - cell_len(step.name), 2), on_click(step.action)
        text = Text.assemble(step.name, gap, (step.detail, GOOD if step.detail == TAKEN else MUTED), style=click)
        rows += bulleted(step.key.ljust(key_width), ACCENT + click, text, width)
    return rows
