"""What an empty chat shows: how to start, and on the first start what was found on this machine."""

import asyncio
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from sbtui.core.config import file_values
from sbtui.tui import outside
from sbtui.tui.actions import OFFER_KEYS, Keymap
from sbtui.tui.dialogs.folders import short_path
from sbtui.tui.drawing.rows import ACCENT, BOLD, GOOD, MUTED, Row, bulleted, on_click, one_line, prefixed, wrap
from sbtui.tui.widgets.blockview import Block

if TYPE_CHECKING:
    from sbtui.tui.chat.pane import ChatPane

MOST_VAULTS = MOST_DEVICE_MODELS = 3
STEPS_BESIDE_LOGO = 5
"""With more, the logo is left out so that they fit in 24 rows."""
TAKEN = "✓ added"
LOGO = [
    ("┏━┓┏━╸┏━╸┏━┓┏┓╻╺┳┓", "┏┓ ┏━┓┏━┓╻┏┓╻"),
    ("┗━┓┣╸ ┃  ┃ ┃┃┗┫ ┃┃", "┣┻┓┣┳┛┣━┫┃┃┗┫"),
    ("┗━┛┗━╸┗━╸┗━┛╹ ╹╺┻┛", "┗━┛╹┗╸╹ ╹╹╹ ╹"),
]
SUGGESTIONS = ["What are my top open loops and the best next 3 actions?", "What changed last week?"]


@dataclass
class Offer:
    """A vault to add, or else a command to run."""

    name: str
    detail: str
    vault: Path | None = None
    command: str = ""
    taken: bool = False


def find_offers(with_providers: bool) -> tuple[bool, list[Offer]]:
    """Whether the sample notes are in use, and what could replace them or the built-in provider."""
    from sbtui.notes.sources import list_sources

    sample = list_sources()[0].sample
    vaults = outside.obsidian_vaults()[:MOST_VAULTS] if sample else []
    offers = [Offer(short_path(vault), "Obsidian vault", vault=vault) for vault in vaults]
    if with_providers and "provider" not in file_values():
        from sbtui.providers.overview import find_providers

        found = find_providers()
        spare = [each for each in found if each.provider == "ollama"][MOST_DEVICE_MODELS:]
        for each in (each for each in found if each not in spare):
            detail = each.detail if each.on_device else f"hosted · {each.detail}"
            command = f"/provider {each.provider} {each.model} --default"
            offers.append(Offer(f"{each.provider}/{each.model}", detail, command=command))
    return sample, offers[:OFFER_KEYS]


class Welcome(Block):
    def __init__(self, keymap: Keymap) -> None:
        self._keymap = keymap
        self.sample = False
        self.offers: list[Offer] = []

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
        width, steps = width - 2, self._steps()
        rows: list[Row] = [[]]
        if len(steps) <= STEPS_BESIDE_LOGO:
            rows += [[Segment(left, ACCENT), Segment(right, Style(color="magenta"))] for left, right in LOGO]
        rows += wrap(Text("Ask your notes. Check every answer.", BOLD), width)
        rows += wrap(Text("Each citation opens on the lines it came from.", MUTED), width)
        rows += [[], [Segment("Try", MUTED)]]
        for index, question in enumerate(SUGGESTIONS):
            rows += bulleted("› ", ACCENT, Text(question, on_click(f"chat.suggestion({index})")), width)
        if steps:
            rows += [[], [Segment("Found here: one key saves each" if self.offers else "Make it yours", MUTED)]]
        keys, names = (max((cell_len(step[part]) for step in steps), default=0) + 2 for part in (0, 1))
        for key, name, detail, action in steps:
            gap = " " * max(min(names, width // 2) - cell_len(name), 2)
            text = Text.assemble(name, gap, (detail, GOOD if detail == TAKEN else MUTED), style=on_click(action))
            rows += bulleted(key.ljust(keys), ACCENT + on_click(action), text, width)
        return [*prefixed(rows, Segment("  ")), []]

    def _steps(self) -> list[tuple[str, str, str, str]]:
        """The key, name, detail and action of each thing that could be set up."""
        label = self._keymap.label
        steps = [
            (label(f"offer_{n}"), one_line(offer.name), TAKEN if offer.taken else offer.detail, f"chat.offer({n})")
            for n, offer in enumerate(self.offers, 1)
        ]
        folder = label("add_folder"), "Add a folder of notes", "in place of the sample ones", "screen.add_folder"
        return [*steps, folder] if self.sample else steps
