"""Share links: a snapshot of a session's messages, up to the first turn that may hold something of a private note."""

import secrets

from sbtui.agent.sessions import existing_session
from sbtui.context.labels import Labels
from sbtui.context.markers import flag_warnings
from sbtui.core import events as ev
from sbtui.core.errors import NotFound, SbError
from sbtui.core.model import Record
from sbtui.core.text import shorten, well_formed
from sbtui.policy.taint import within
from sbtui.providers.catalog import LOCAL
from sbtui.store import history, served
from sbtui.store import shares as store
from sbtui.store.runtime import runtime
from sbtui.store.sessions import NO_LIMIT, TITLE_LENGTH, Session
from sbtui.store.shares import Share, SharedMessage, Snapshot

LINK_MARK = "/#share/"


class Preview(Record):
    title: str
    messages: list[SharedMessage]
    left_out: int
    """The messages from the first turn that drew on a private note."""


class Link(Share):
    url: str
    """Given only this once."""
    messages: int
    left_out: int
    server_running: bool


class Shares(Record):
    count: int
    shares: list[Share]


@runtime.snapshot()
def preview(session: Session, count: int = NO_LIMIT) -> Preview:
    """What a link to the session's first `count` messages would hold."""
    from sbtui.agent.framing.manas import MENTION

    title, rows = existing_session(session.id).title, history.messages(session, 1, count)
    if not rows:
        raise SbError("Nothing has been said in this session yet. Send a message, then share it.")
    turns = [history.turn_of(row.event_id) for row in rows]
    said, cut = history.context_by_turn(session, "said"), _first_private_turn(session, turns)
    ends, messages = history.turn_ends(session, rows), []
    for row, turn in zip(rows, turns, strict=True):
        if turn >= cut:
            break
        if row.role == "user":
            # As typed, a question may mention a private note; as it was passed on, it does not.
            text = said.get(turn) or MENTION.sub("(a note)", row.text)
        else:
            text = flag_warnings(row.text, ends[row.event_id].warnings)
        messages.append(SharedMessage(turn=turn, role=row.role, text=text))
    if not messages:
        raise SbError(
            "This session drew on a private note in its first turn, so none of it can be shared.\n"
            "Ask again in a new session: with a hosted provider, or in a project that has no private note."
        )
    if title == shorten(rows[0].text, TITLE_LENGTH):
        title = shorten(messages[0].text, TITLE_LENGTH)
    return Preview(title=title, messages=messages, left_out=len(rows) - len(messages))


def create_share(session: Session, count: int = NO_LIMIT, address: str | None = None) -> Link:
    shown, token = preview(session, count), secrets.token_urlsafe(24)
    snapshot = Snapshot(session_id=session.id, title=shown.title, messages=shown.messages)
    with runtime.write():
        existing_session(session.id)  # it may have been deleted since
        store.add_share(snapshot, token)
    running_at = address or served.running_address()
    address = running_at or f"http://127.0.0.1:{served.DEFAULT_PORT}"
    return Link(
        **snapshot.model_dump(exclude={"messages"}),
        url=f"{address}{LINK_MARK}{token}",
        messages=len(shown.messages),
        left_out=shown.left_out,
        server_running=bool(running_at),
    )


@runtime.snapshot()
def open_share(token: str) -> Snapshot:
    """Privacy is decided again, since a note may have been made private after the link was."""
    if snapshot := store.snapshot_for(token):
        cut = _first_private_turn(existing_session(snapshot.session_id), [one.turn for one in snapshot.messages])
        snapshot.messages = [message for message in snapshot.messages if message.turn < cut]
    if not snapshot or not snapshot.messages:
        raise NotFound("There is no conversation at this link. It may have been revoked.")
    return snapshot


def list_shares() -> Shares:
    found = store.all_shares()
    return Shares(count=len(found), shares=found)


def revoke_share(which: str) -> Share:
    """By its id or its link."""
    which = well_formed(which).strip()
    linked = store.snapshot_for(which.rpartition(LINK_MARK)[2])
    if share := store.delete_share(linked.id if linked else which):
        return share
    raise NotFound(f"There is no share {shorten(which, 100)}. `sb serve shares list` shows them.")


def _first_private_turn(session: Session, turns: list[int]) -> int:
    saw_private = Labels(session).private_turns()
    suspects = (turn for turn in sorted(set(turns)) if within(turn, saw_private))
    return next((turn for turn in suspects if not _quotes_only_public_notes(session, turn)), NO_LIMIT)


def _quotes_only_public_notes(session: Session, turn: int) -> bool:
    """A model may retell whatever it was shown. `local` cites or names each hit that it takes from."""
    from sbtui.agent.local.wording import title_of
    from sbtui.notes.privacy import private_among

    if (last := history.next_id(session, "turn.end", turn)) == NO_LIMIT:
        return False
    *events, end = history.read_events(session, turn, last + 1)
    assert isinstance(end, ev.TurnEnd)
    providers = {end.provider, *(event.provider for event in events if isinstance(event, ev.LlmCall))}
    used = {citation.passage.file for citation in end.citations}
    for event in events:
        if isinstance(event, ev.ToolResult) and event.name == "local_search":
            used.update(hit.file for hit in event.passages if title_of(hit) in end.text)
        elif isinstance(event, ev.ToolResult | ev.TurnContext):
            # What was mentioned, remembered, read whole or counted.
            used.update(event.notes)
    return providers == {LOCAL.provider} and not private_among(used - {""})
