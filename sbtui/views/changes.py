"""File changes: as a diff, as just made, and as undone."""

from rich.text import Text

from sbtui.core.text import counted, visible
from sbtui.tools.files.undo import ChangedFile, Changes

MOST_LINES = 2000
COMMANDS_NAMED = 5
_STYLES = {"+": "green", "-": "red", "@": "dim", "\\": "dim"}
_UNDONE = {"created": "Removed", "edited": "Restored", "deleted": "Restored", "moved": "Moved back"}


def diff(changes: Changes) -> Text:
    lines = [Text(visible(changes.label), "dim")] if changes.label else []
    for file in changes.files:
        body = visible(file.diff).split("\n")[2:]
        added, removed = (sum(line.startswith(sign) for line in body) for sign in "+-")
        name = f"{file.moved_from} → {file.path}" if file.moved_from else file.path
        counts = [(f" +{added:,}" * bool(added), "green"), (f" −{removed:,}" * bool(removed), "red")]
        lines.append(Text.assemble((visible(name), "bold"), (f"  {file.kind}", "dim"), *counts))
        lines += [Text(line, _STYLES.get(line[:1], "")) for line in body[:MOST_LINES]]
        if len(body) > MOST_LINES:
            lines.append(Text(f"… and {counted(len(body) - MOST_LINES, 'more line')}", "dim"))
        if file.kept:
            lines.append(Text(f"⚠ /undo will leave this file: {file.kept}.", "yellow"))
        lines.append(Text())
    shown = lines[:-1] if changes.files else [Text("There are no file changes to show.")]
    return Text("\n").join([*shown, *_commands(changes, "shown")])


def undone(changes: Changes) -> Text:
    lines = [_undone(file) for file in changes.files] or [Text("There are no file changes to undo.")]
    return Text("\n").join([*lines, *_commands(changes, "undone")])


def made(changes: Changes) -> Text:
    return Text.assemble(visible(f"{changes.label}."), (" /undo takes it back.", "dim"))


def _undone(file: ChangedFile) -> Text:
    if file.kept:
        return Text(visible(f"⚠ Left {file.path} as it is: {file.kept}."), "yellow")
    return Text(visible(f"{_UNDONE[file.kind]} {file.moved_from or file.path}"))


def _commands(changes: Changes, verb: str) -> list[Text]:
    if not changes.commands:
        return []
    more = len(changes.commands) - COMMANDS_NAMED
    names = [*changes.commands[:COMMANDS_NAMED], *[f"… and {more:,} more"] * (more > 0)]
    heading = Text(f"⚠ {counted(len(changes.commands), 'command')} ran. What commands change is not {verb}:", "yellow")
    return [heading, *(Text(f"  {visible(name)}", "dim") for name in names)]
