"""The pane's layout: which workforce and tab are shown, with the roster and the rail beside them."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.message import Message

from sbtui.core.errors import SbError
from sbtui.core.evidence import Passage
from sbtui.core.text import counted
from sbtui.store import workforces as store
from sbtui.store.workforces import Item, Run
from sbtui.tui.dialogs.picker import Picker
from sbtui.tui.drawing.rows import ACCENT, Row, one_line
from sbtui.tui.panes.list_pane import Detail, Listed, Listing, ListPane
from sbtui.tui.panes.pane import Refresher
from sbtui.tui.widgets.choices import Choice, Choices
from sbtui.tui.workforces import details, evidence, lists
from sbtui.tui.workforces.dialogs import ALL, FilterPicker, filtered
from sbtui.tui.workforces.lists import LESSONS, PROPOSALS, THIS, Filters, Line, More, SpecPart, Summary

if TYPE_CHECKING:
    from sbtui.work.workforce.catalog import Workforce

TABS = ("overview", "runs", "proposals", "lessons", "spec")
RAIL_ITEMS = 20
SIDE_PAUSE_S = 0.3
PAINT_PAUSE_S = 0.08
"""The roster and the dashboard read every spec, which would hold up the painting of the list."""
WIDE_ENOUGH_FOR_THREE = 150


class SideList(Choices):
    """A list for the mouse, whose cursor does not change the details."""

    def __init__(self, id: str, title: str, clicked: Callable[[Listed], None]) -> None:
        super().__init__(id)
        self.border_title, self._clicked = title, clicked
        self.add_class("box")

    def on_choices_moved(self, event: Message) -> None:
        event.stop()

    def on_choices_clicked(self, event: Message) -> None:
        event.stop()
        if isinstance(self.current, Listed):
            self._clicked(self.current)


class Unmarked(Line):
    """A row of the rail, which has no cursor."""

    def draw(self, width: int) -> list[Row]:
        self.chosen = False
        return super().draw(width)


def _side() -> tuple[list["Workforce"], Counter[str], list[Item]]:
    from sbtui.work.workforce.catalog import list_workforces

    return list_workforces().workforces, lists.waiting(), _newest()


def _newest() -> list[Item]:
    """Without the briefing's pointers to other proposals, which come last in a run and would fill the top."""
    found = store.list_items("proposal", status="proposed", limit=RAIL_ITEMS, newest_first=True)
    return [item for item in found if item.kind != "pending_proposals"]


class Board(ListPane):
    SCOPE = "Workforces"

    def __init__(self) -> None:
        self.workforce_id = ""
        """Empty for all of them."""
        self.workforces: dict[str, Workforce] = {}
        self.filters = {"proposals": Filters(), "lessons": Filters()}
        self.projects: dict[str, str] = {}
        """The names, by id, of the only projects that runs from here cover."""
        self.evidence: tuple[str, int] | None = None
        """The item whose evidence is open, and which piece."""
        self._squeezed = False
        self._catalog_read = asyncio.Event()
        run, narrow = self.brain.keymap.label("run_workforce"), self.brain.keymap.label("filter_items")
        none = "No {} here. " + f"{run} looks for some, and {narrow} changes the filter."
        tabs = [
            ("Overview", "row", lambda: lists.overview(self.workforce_id, run), ""),
            ("Runs", "run", lambda: lists.runs(self.workforce_id), f"No runs yet. {run} starts one."),
            ("Proposals", "proposal", lambda: self._items("proposals"), none.format("proposals")),
            ("Lessons", "lesson", lambda: self._items("lessons"), none.format("lessons")),
            ("Spec", "workforce", lambda: lists.spec(self.workforce_id), "There are no workforces."),
        ]
        super().__init__(*(Listing(name, noun, self._rows(find), self._detail, no) for name, noun, find, no in tabs))
        self._roster = SideList("roster", "Workforces", lambda row: self.show(row.key))
        self._rail = SideList("rail", "Newest proposals", lambda row: self.show_item(row.record))
        self._refill_side = Refresher(self, self._fill_side)

    def compose(self) -> ComposeResult:
        yield Vertical(self._roster, self._rail, id="beside")
        yield from super().compose()

    @property
    def tab(self) -> str:
        return self.listing.name.lower()

    def show(self, workforce_id: str, tab: str = "") -> None:
        if workforce_id != self.workforce_id:
            self.workforce_id = workforce_id
            self.filters = {name: Filters(status=each.status) for name, each in self.filters.items()}
        self.start_over()
        self._mark_roster()
        self.action_show_list(TABS.index(tab or self.tab))

    def show_item(self, item: Item) -> None:
        tab = "lessons" if item.category in LESSONS else "proposals"
        self.show(item.workforce_id if self.workforce_id and item.workforce_id in self.workforces else "", tab)
        self.filters[tab] = Filters(first=item.id)

    def start_over(self) -> None:
        """Empties the list, so that no key acts on a row that is about to go."""
        self.evidence = None
        self.results.fill([], "")
        # A reading that is under way is of the old list, and `_fill` drops one whose listing has been replaced.
        index = self.listings.index(self.listing)
        self.listing = replace(self.listing)
        self.listings = (*self.listings[:index], self.listing, *self.listings[index + 1 :])

    def action_show_list(self, index: int) -> None:
        self.evidence = None
        self.remove_class("-zoomed")
        super().action_show_list(index)
        self.show_title()

    def show_title(self) -> None:
        chosen = self.workforces.get(self.workforce_id)
        name = one_line(chosen.title if chosen else self.workforce_id or ALL)
        facts = [chosen.state] if chosen and chosen.state != "ready" else []
        if self.projects:
            facts.append(f"runs cover only {', '.join(self.projects.values())}")
        self.finder.border_title = Text(one_line(" · ".join([f"← {name} →", *facts])))

    def enter(self) -> None:
        self._fit()
        super().enter()
        self._refill_side(PAINT_PAUSE_S)

    def store_changed(self) -> None:
        super().store_changed()
        self._refill_side(SIDE_PAUSE_S)

    async def on_key(self, event: events.Key) -> None:
        if not (self.display and self.app.screen is self.screen):
            # It was typed behind a key that opened a dialog or the chat, and is meant for that: no `x` may reject.
            event.stop()
            event.prevent_default()
            self.app.screen.call_after_refresh(self.app.post_message, events.Key(event.key, event.character))

    def on_choices_moved(self) -> None:
        self._describe(PAINT_PAUSE_S if isinstance(self.record, Summary) else 0)

    def on_resize(self) -> None:
        before = self._squeezed
        self._fit()
        if before != self._squeezed:
            self.refill()

    def _fit(self) -> None:
        self._squeezed = self.app.size.height < self.brain.window.VERTICAL_BREAKPOINTS[-1][0]
        self.set_class(self.app.size.width < WIDE_ENOUGH_FOR_THREE, "-stacked")

    def _rows(self, find: Callable[[], list[Line]]) -> Callable[[str], Sequence[Listed]]:
        return lambda _: [line.squeeze() if self._squeezed else line for line in find()]

    def _items(self, tab: str) -> list[Line]:
        return lists.items(LESSONS if tab == "lessons" else PROPOSALS, self.workforce_id, self.filters[tab])

    def _detail(self, record: Item | Run | Summary | SpecPart | More) -> Detail | Passage:
        match record:
            case Item() if (at := self.opened(record)) >= 0:
                return evidence.opened(record.evidence[at])
            case Item():
                return details.item(record, brief=self._squeezed)
            case Run():
                return details.run(record)
            case Summary():
                return details.summary(record, self.brain.keymap)
            case SpecPart():
                return details.spec(record)
        return Detail(f"{self.brain.keymap.label('open_evidence')} lists more", [])

    def opened(self, item: Item) -> int:
        """Which piece of the item's evidence is open, or -1."""
        item_id, index = self.evidence or ("", 0)
        return index % len(item.evidence) if item_id == item.id else -1

    def tally(self, found: Sequence[Listed], query: str) -> str:
        if filters := self.filters.get(self.tab):
            total = sum(row.record.count if isinstance(row.record, More) else 1 for row in found)
            whose = "" if filters.workforce == THIS else filters.workforce or "all workforces"
            facts = [counted(total, self.listing.noun), filters.status or "any status", filters.kind, whose]
            return " · ".join(filter(None, facts))
        if self.tab == "overview":
            return "most pressing first" if any(isinstance(row.record, Item) for row in found) else ""
        return "" if self.tab == "spec" and self.workforce_id else super().tally(found, query)

    async def _fill_side(self) -> None:
        try:
            workforces, waiting, newest = await asyncio.to_thread(_side)
        finally:
            self._catalog_read.set()
        self.workforces = {one.id: one for one in workforces}
        rows = [Line("", None, Text.assemble(("▤ ", ACCENT), ALL))]
        for one in workforces:
            count = Text(f"{waiting[one.id]:,}" if waiting[one.id] else "", ACCENT)
            rows.append(Line(one.id, one, lists.marked(one.state, one.title), count))
        self._roster.fill(rows, "", in_place=True)
        self._mark_roster()
        titles = {one.id: one.title for one in workforces}
        rail = [
            Unmarked(one.id, one, lists.item_line(one).head, under=titles.get(one.workforce_id, "")) for one in newest
        ]
        self._rail.fill(rail, "None await review.")
        self.show_title()
        if self.workforce_id and self.workforce_id not in self.workforces:
            self.show("")

    def _mark_roster(self) -> None:
        if self.workforces and self.workforce_id in (ids := ["", *self.workforces]):
            self._roster.choose(ids.index(self.workforce_id))

    def refill_all(self) -> None:
        self.refill()
        self._refill_side()

    def pick(self, picker: Picker, then: Callable[[str], object]) -> None:
        def picked(value: str | None) -> None:
            if value is not None:
                then(value)

        self.app.push_screen(picker, picked)

    async def workforce_choices(self) -> list[Choice]:
        await self._catalog_read.wait()
        return [
            Choice(one.id, one.title, one.description, "" if one.state == "ready" else one.state)
            for one in self.workforces.values()
        ]

    async def action_pick_workforce(self) -> None:
        self.pick(Picker("Show", [Choice("", ALL), *await self.workforce_choices()], self.workforce_id), self.show)

    async def action_turn(self, by: int) -> None:
        ids = ["", *(choice.value for choice in await self.workforce_choices())]
        self.show(ids[(ids.index(self.workforce_id) + by) % len(ids)] if self.workforce_id in ids else "")

    async def action_newest_items(self) -> None:
        found = {item.id: item for item in await asyncio.to_thread(_newest)}
        if not found:
            raise SbError("No proposal awaits review.")
        choices = [Choice(item.id, item.title, key=item.workforce_id) for item in found.values()]
        self.pick(Picker("Newest proposals", choices), lambda item_id: self.show_item(found[item_id]))

    async def action_filter_items(self) -> None:
        tab = self.tab if self.tab in self.filters else "proposals"
        now, categories = self.filters[tab], LESSONS if tab == "lessons" else PROPOSALS
        kinds = await asyncio.to_thread(store.kinds, list(categories), now.workforce_id(self.workforce_id))
        titles = {choice.value: choice.label for choice in await self.workforce_choices()}

        async def use(picked: str) -> None:
            from sbtui.work.workforce.review import find_item

            if (wanted := filtered(now, picked)).first:
                self.show_item(await asyncio.to_thread(find_item, wanted.first))
            else:
                self.filters[tab] = wanted
                self.show(self.workforce_id, tab)

        self.pick(FilterPicker(now, titles, kinds), lambda picked: self.brain.attempt(use(picked)))

    def action_zoom_details(self) -> None:
        self.toggle_class("-zoomed")
