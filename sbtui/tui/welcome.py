"""What an empty chat shows: how to start, and on the first start what was found on this machine."""

import asyncio
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from sbtui.core.config import file_values
from sbtui.tui import outside
from sbtui.tui.actions import OFFER_KEYS, Keymap
from sbtui.tui.blockview import Block
from sbtui.tui.folders import short_path
from sbtui.tui.picker import one_line
from sbtui.tui.rows import ACCENT, BOLD, GOOD, MUTED, Row, bulleted, on_click, prefixed, wrap

if TYPE_CHECKING:
    from sbtui.tui.chat_pane import ChatPane

MOST_VAULTS = MOST_DEVICE_MODELS = 3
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
            detail = each.detail if each.on_device else f"{each.detail}; it is sent the notes it needs"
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
        label, width = self._keymap.label, width - 2
        rows: list[Row] = [
            [],
            *([Segment(left, ACCENT), Segment(right, Style(color="magenta"))] for left, right in LOGO),
        ]
        rows += wrap(Text("Ask your notes. Check every answer.", BOLD), width)
        rows += wrap(Text("Each citation opens on the lines it came from.", MUTED), width)
        rows += [[], [Segment("Try", MUTED)]]
        for index, question in enumerate(SUGGESTIONS):
            rows += bulleted("› ", ACCENT, Text(question, on_click(f"chat.suggestion({index})")), width)
        steps = []
        for number, offer in enumerate(self.offers, 1):
            text = Text.assemble(one_line(offer.name), (f"  {offer.detail}", MUTED), ("  ✓" * offer.taken, GOOD))
            steps.append((label(f"offer_{number}"), text, f"chat.offer({number})"))
        if self.sample:
            text = Text.assemble("Add a folder of notes", ("  until then, sb answers from sample notes", MUTED))
            steps.append((label("add_folder"), text, "screen.add_folder"))
        if steps:
            rows += [
                [],
                [Segment("Found here: one key makes it the default" if self.offers else "Make it yours", MUTED)],
            ]
        for key, text, action in steps:
            text.style = on_click(action)
            rows += bulleted(key.ljust(max(len(step[0]) for step in steps) + 2), ACCENT + on_click(action), text, width)
        return [*prefixed(rows, Segment("  ")), []]
