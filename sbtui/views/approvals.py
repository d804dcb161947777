"""Approvals and saved rules."""

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from sbtui.agent.approvals import Inbox, Rules
from sbtui.core.action import Action
from sbtui.core.text import visible
from sbtui.store.approvals import Approval, SavedRule

_DIFF_STYLES = {"+": "green", "-": "red", "@": "dim"}


def inbox(found: Inbox) -> RenderableType:
    if not found.approvals:
        return Text("Nothing is waiting for your approval.")
    return Group(*map(approval, found.approvals))


def approval(item: Approval) -> RenderableType:
    heading = Text.assemble((item.id, "bold"), f"  {item.status}", (f"  session {visible(item.session_id)}", "dim"))
    return Group(heading, *(Padding(action(one), (0, 0, 1, 2), expand=False) for one in item.actions))


def action(item: Action) -> Text:
    lines = [Text(visible(item.summary), "bold")]
    for line in visible(item.detail).splitlines():
        lines.append(Text(line, _DIFF_STYLES.get(line[:1], "") if item.syntax == "diff" else ""))
    cautions = [item.warning, item.always_asks and f"This always asks: {item.always_asks}."]
    return Text("\n").join([*lines, *(Text(f"⚠ {visible(caution)}", "yellow") for caution in cautions if caution)])


def decided(item: Approval) -> Text:
    return Text(visible(f"{item.status.capitalize()}: {'; '.join(one.summary for one in item.actions)}"))


def rules(found: Rules) -> RenderableType:
    if not found.rules:
        return Text("No rules are saved. Answer an approval with “always”, or use `sb approvals rules add`.")
    table = Table("id", "tool", "allowed on", "for", box=None, pad_edge=False, header_style="dim")
    for one in found.rules:
        table.add_row(*(Text(visible(cell)) for cell in (str(one.id), one.tool, one.target, holder(one))))
    return table


def rule(one: SavedRule) -> Text:
    return Text(visible(f"Rule {one.id}: {one.tool} on {one.target}, for {holder(one)}"))


def removed(one: SavedRule) -> Text:
    return Text.assemble("Removed. ", rule(one))


def holder(one: SavedRule) -> str:
    names = {"session": f"session {one.holder}", "agent": f"the {one.holder} profile", "person": "you"}
    return names.get(one.scope, "everyone")
