"""The pane's small dialogs: ticking several of a list, the filters, and a page to read."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import get_args

from textual.message import Message

from sbtui.store.workforces import ID_PREFIXES, ItemStatus
from sbtui.tui.dialogs.picker import Picker
from sbtui.tui.widgets.choices import Choice
from sbtui.tui.workforces.lists import PAGE, THIS, Filters, kind_words

ALL = "All workforces"


class Ticks(Picker):
    """Tells `changed` of each tick at once, so that closing it in any way loses none."""

    KEYS = "↑↓ move · Enter tick"

    def __init__(
        self, title: str, choices: Sequence[Choice], ticked: Sequence[str], changed: Callable[[list[str]], None]
    ) -> None:
        super().__init__(title, choices)
        self._ticked, self._changed = list(ticked), changed

    def matching(self, typed: str) -> Sequence[Choice]:
        return [
            replace(choice, label=f"{'☑' if choice.value in self._ticked else '☐'} {choice.label}")
            for choice in super().matching(typed)
        ]

    def on_input_submitted(self, event: Message | None = None) -> None:
        if event:
            # Or the picker would close.
            event.prevent_default()
        if self.list.current:
            value = self.list.current.choice.value
            if value in self._ticked:
                self._ticked.remove(value)
            else:
                self._ticked.append(value)
            self._changed(list(self._ticked))
            self.list.offer(self.matching(self.field.value), self.list.index)


class FilterPicker(Picker):
    """Its values are a field of `Filters`, a colon, and what to set it to."""

    PLACEHOLDER = "Type a status, a kind, a workforce, or a proposal's id"

    def __init__(self, now: Filters, titles: dict[str, str], kinds: Sequence[str]) -> None:
        options = {
            "status": {**{name: name for name in get_args(ItemStatus)}, "": "any"},
            "kind": {"": "any", **{kind: kind_words(kind) for kind in kinds}},
            "workforce": {THIS: "this one", "": "all", **{name: name for name in titles}},
        }
        choices = []
        for field, labels in options.items():
            for value, label in labels.items():
                tick = "✓" if getattr(now, field) == value else ""
                choices.append(Choice(f"{field}:{value}", f"{field}: {label}", titles.get(value, ""), tick))
        super().__init__("Filter", choices)

    def matching(self, typed: str) -> Sequence[Choice]:
        typed = typed.strip()
        is_id = typed.startswith(tuple(f"{prefix}_" for prefix in ID_PREFIXES.values()))
        by_id = [Choice(f"first:{typed}", f"go to {typed}")] if is_id else []
        return [*super().matching(typed), *by_id]


def filtered(filters: Filters, picked: str) -> Filters:
    field, _, value = picked.partition(":")
    return replace(filters, **{"limit": PAGE, "first": "", field: value})  # type: ignore[arg-type]
