"""The Providers pane: what each can do, whether it is ready, its models, and switching to one."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.console import Group
from rich.text import Text

from sbtui.agent.models import describe_model
from sbtui.core.config import load_settings
from sbtui.core.text import counted, visible
from sbtui.providers.capabilities import ABILITIES, Capabilities
from sbtui.providers.catalog import capabilities
from sbtui.providers.overview import check_provider, list_models, list_providers
from sbtui.tui.drawing.rows import ACCENT, GOOD, MUTED, WARN, one_line
from sbtui.tui.panes.list_pane import Detail, Listed, Listing, ListPane, facts, has_words
from sbtui.tui.widgets.bar import Bar
from sbtui.tui.widgets.blockview import View
from sbtui.views.providers import SHORT_NAMES

NAME_CELLS, MODEL_CELLS = 11, 32
HEADINGS = [SHORT_NAMES.get(name, name) for name in ABILITIES]
ABILITY_CELLS = len(" ".join(["hosted", *HEADINGS]))


@dataclass(frozen=True)
class Model:
    provider: str
    name: str


def _columns(mark: Text, name: Text, model: Text, rest: Text, width: int) -> Text:
    name.truncate(NAME_CELLS, overflow="ellipsis", pad=True)
    model.truncate(min(max(width - NAME_CELLS - ABILITY_CELLS - 4, 4), MODEL_CELLS), overflow="ellipsis", pad=True)
    line = Text(" ").join([mark, name, model, rest])
    line.truncate(width)
    return line


class MatrixRow(Listed):
    def __init__(self, record: Capabilities, current: bool) -> None:
        super().__init__(record.provider, record, Text(record.provider))
        self._current = current

    def lines(self, width: int) -> list[Text]:
        record: Capabilities = self.record
        mark = Text("●", ACCENT) if self._current else Text("✓", GOOD) if record.ready else Text("○", WARN)
        cells = [Text("device", GOOD) if record.on_device else Text("hosted", MUTED)]
        for name, heading in zip(ABILITIES, HEADINGS, strict=True):
            able = getattr(record, name)
            cells.append(Text(("✓" if able else "·").center(cell_len(heading)), GOOD if able else MUTED))
        title = Text(one_line(record.provider), "bold" if self.chosen else "")
        model = Text(one_line(record.model or "not set up"), "" if record.ready else MUTED)
        return [_columns(mark, title, model, Text(" ").join(cells if record.model else []), width)]


class Headings(Bar):
    def on_resize(self) -> None:
        rest = Text(" ".join(["runs  ", *HEADINGS]))
        line = _columns(Text(" "), Text("provider"), Text("model"), rest, self.size.width - 1)
        line.stylize(MUTED)
        self.update([line])


def _describe(record: Capabilities) -> Detail:
    state = Text("✓ ready", GOOD) if record.ready else Text(f"○ {visible(record.setup)}", WARN)
    shown = {
        "model": record.model,
        "notes": "stay on this device, so private ones are read too"
        if record.on_device
        else "all but private ones may be sent to it",
        "window": f"{record.context_window:,} tokens" * (record.provider != "local"),
        "can do": record.abilities(),
    }
    return Detail(record.provider, [View(Group(state, *([facts(shown)] if record.model else [])), margin=1)])


class ProvidersPane(ListPane):
    SCOPE = "Providers"

    def __init__(self) -> None:
        keys = ["use_model", "default_model"]
        no_models = "This provider lists no model. In the chat, /provider NAME MODEL names one."
        super().__init__(
            Listing("Providers", "provider", self._providers, _describe, "", [*keys, "check_provider"]),
            Listing("Models", "model", self._models, self._model, no_models, keys, "Narrow the list…"),
        )
        self._headings = Headings()
        self._provider = self.brain.chat.settings.provider
        self._checked: dict[tuple[str, str], Capabilities] = {}
        self._listed: dict[str, tuple[list[str], str]] = {}
        self._default = ""

    async def on_mount(self) -> None:
        await self.finder.mount(self._headings, before=self.results)

    def enter(self) -> None:
        self._listed.clear()
        if self.record is None and self.listing is self.listings[0]:
            self.go_to(0, self.brain.chat.settings.provider)
        else:
            super().enter()

    def store_changed(self) -> None:
        """Nothing here is stored there."""

    def action_show_list(self, index: int) -> None:
        if isinstance(self.record, Capabilities):
            self._provider = self.record.provider
        self._headings.display = index == 0
        super().action_show_list(index)

    def _providers(self, _: str) -> list[Listed]:
        current = describe_model(self.brain.chat.settings)
        self._default = load_settings().provider
        records = [self._checked.get((one.provider, one.model), one) for one in list_providers("", current).providers]
        return [MatrixRow(one, one.provider == current.provider) for one in records]

    def _models(self, query: str) -> list[Listed]:
        """The server is asked once, not for each letter typed."""
        provider, chat = self._provider, self.brain.chat
        if not (listed := self._listed.get(provider)):
            found = list_models(provider)
            listed = self._listed[provider] = found.models, found.source
        used = chat.session.model if provider == chat.settings.provider else ""
        return [
            Listed(name, Model(provider, name), Text.assemble(("● " if name == used else "  ", ACCENT), one_line(name)))
            for name in listed[0]
            if has_words(query, name)
        ]

    def _model(self, model: Model) -> Detail:
        return _describe(capabilities(model.provider, model.name))

    def tally(self, found: Sequence[Listed], query: str) -> str:
        if self.listing is self.listings[0]:
            return f"● in use · ✓ ready · ○ not ready · default: {self._default}"
        source = self._listed.get(self._provider, ([], ""))[1]
        return f"{self._provider}: {counted(len(found), 'model')}, {source}"

    async def action_use_model(self, flag: str = "") -> None:
        if isinstance(record := self.record, Model):
            provider, model = record.provider, record.name
        else:
            provider, model = self.chosen(Capabilities).provider, record.model
        await self.brain.window.action_command(f"/provider {provider} {model} {flag}".strip())

    def action_check_provider(self) -> None:
        record = self.chosen(Capabilities)

        def check() -> str:
            checked = self._checked[record.provider, record.model] = check_provider(
                record.provider, record.model or None
            )
            return f"{record.provider} is ready." if checked.ready else checked.setup

        self.act(check)
