"""What a turn did to files, and taking it back."""

import json
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Literal

from sbtui.core.errors import SbError
from sbtui.core.model import Record
from sbtui.core.text import shorten, well_formed
from sbtui.policy.secrets import is_secret
from sbtui.store import changes as journal
from sbtui.store import history
from sbtui.store.changes import Change, ChangeSet, Entry
from sbtui.store.sessions import Session
from sbtui.tools.files.text import unified_diff
from sbtui.tools.files.writing import Author, apply, carry_out, exclusively, holds
from sbtui.tools.paths import name_of

# What these do to files is not journalled.
COMMAND_TOOLS = ("shell_exec", "run_script", "run_tests", "install_library", "delegate_code", "git_commit", "mcp__*")


class ChangedFile(Record):
    path: str
    file: str
    kind: Literal["created", "edited", "deleted", "moved"]
    moved_from: str = ""
    diff: str
    kept: str = ""
    """Why an undo leaves it as it is."""


class Changes(Record):
    id: int = 0
    """For `undo_set`; 0 if there are no changes."""
    label: str = ""
    """What the user did; empty for a turn."""
    files: list[ChangedFile] = []
    commands: list[str] = []
    """Those that ran with or after the changes. What they did is neither shown nor undone."""


def by_user(label: str, changes: list[Change], session: Session | None) -> Changes:
    """Makes changes that the user asked for directly. They are undone on their own."""
    return _described(_existing(apply(changes, Author(session, label=well_formed(label)))))


def last_changes(session: Session, folder: Path | None = None) -> Changes:
    """What `undo` would take back. Paths are given from the working `folder`."""
    found = _next_to_undo(session)
    return _described(found, folder) if found else _nothing(session)


def undo(session: Session, folder: Path | None = None) -> Changes:
    """Takes back the session's latest changes; called again, those before them."""
    found = _next_to_undo(session)
    return undo_set(found.id, folder) if found else _nothing(session)


def undo_set(set_id: int, folder: Path | None = None) -> Changes:
    with exclusively():
        changes, entries = _described(_existing(set_id), folder), journal.entries(set_id)
        reversals, kept = _plan(entries)
        carry_out(reversals)
        journal.mark_undone(set_id, [entry.id for entry in entries if entry.change.file not in kept])
    return changes


def _existing(set_id: int) -> ChangeSet:
    if not (found := journal.get_set(set_id)):
        raise SbError("Those changes are no longer on record, so they cannot be undone.")
    return found


def _next_to_undo(session: Session) -> ChangeSet | None:
    """A set that an undo could not finish is passed over until more of it can be restored."""
    for found in journal.standing_sets(session.id):
        if found.undone_in_turn is None or _plan(journal.entries(found.id))[0]:
            return found
    return None


def _by_file(entries: list[Entry]) -> dict[Path, list[Change]]:
    by_file = defaultdict[Path, list[Change]](list)
    for entry in entries:
        by_file[entry.change.file].append(entry.change)
    return by_file


def _plan(entries: list[Entry]) -> tuple[list[Change], dict[Path, str]]:
    """The writes that restore the files, and why each of the others must stay."""
    reversals, kept = dict[Path, Change](), dict[Path, str]()
    moved_to = {entry.change.moved_from: entry.change.file for entry in entries}
    for file, steps in _by_file(entries).items():
        first = steps[0]
        if holds(file, first.before):
            continue
        # After a crash, the journal may end in a write that was never made.
        states = [first.before, *(step.after for step in steps)]
        reached = next((count for count in range(len(steps), 0, -1) if holds(file, states[count])), 0)
        in_between = any(step.before not in states[: count + 1] for count, step in enumerate(steps[:reached]))
        if not reached or in_between:
            kept[file] = "it has been changed since"
        else:
            reversals[file] = replace(first, before=states[reached], after=first.before, moved_from=moved_to.get(file))
    together = defaultdict[str, set[Path]](set)
    for entry in entries:
        together[entry.write_id].add(entry.change.file)
    # Half a move would leave two copies of a note, or links to none.
    while tied := {file for files in together.values() if not files.isdisjoint(kept) for file in files} - set(kept):
        kept |= dict.fromkeys(tied, "it goes with a file that has been changed since")
    # Newest first, so that a new folder is empty by the time its first file is removed.
    return [change for file, change in reversed(reversals.items()) if file not in kept], kept


def _moves(net: dict[Path, Change]) -> dict[Path, Path]:
    """For each file that is new and took the place of one that is gone: that one."""
    gone = {file for file, change in net.items() if change.before is not None and change.after is None}
    new = {file: change for file, change in net.items() if change.before is None and change.after is not None}
    return {file: change.moved_from for file, change in new.items() if change.moved_from and change.moved_from in gone}


def _described(found: ChangeSet, folder: Path | None = None) -> Changes:
    entries = journal.entries(found.id)
    kept = _plan(entries)[1]
    net = {file: replace(steps[0], after=steps[-1].after) for file, steps in _by_file(entries).items()}
    moves = _moves(net)
    files = []
    for file, change in net.items():
        if file in moves.values() or (change.before == change.after and file not in moves):
            continue
        origin = moves.get(file, file)
        name, old_name = (well_formed(name_of(path, folder)) for path in (file, origin))
        context = 0 if is_secret(str(file)) else 3
        files.append(
            ChangedFile(
                path=name,
                file=well_formed(str(file)),
                kind="moved" if file in moves else change.kind,
                moved_from=old_name if file in moves else "",
                diff=unified_diff(net[origin].before, change.after, old_name, name, context),
                kept=kept.get(file, ""),
            )
        )
    commands = _commands(found.session_id, found.since_event) if found.session_id else []
    return Changes(id=found.id, label=found.label, files=files, commands=commands)


def _nothing(session: Session) -> Changes:
    turns = history.latest_ids(session, "turn.start", 1)
    return Changes(commands=_commands(session.id, turns[0]) if turns else [])


def _commands(session_id: str, since_event: int) -> list[str]:
    return [
        shorten(str(arguments.get("command") or f"{name} {json.dumps(arguments, ensure_ascii=False)}"), 100)
        for name, arguments in journal.calls_since(session_id, since_event, COMMAND_TOOLS)
    ]
