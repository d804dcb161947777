"""Branches. A fork copies nothing: the new session names the rows that it shares, so it is instant at any length."""

import re
from itertools import count

from sbtui.core import events as ev
from sbtui.core.errors import NotFound, SbError, UsageError
from sbtui.core.text import counted, did_you_mean
from sbtui.core.usage import Usage
from sbtui.store import history
from sbtui.store.events import append
from sbtui.store.runtime import runtime
from sbtui.store.sessions import NO_LIMIT, Session, family_of, save_session

FORKED = "Forked here, before the reply."
_VALID_NAME = re.compile(r"\w[\w .:@+/-]{0,39}")


def branches(session: Session) -> list[Session]:
    """All the branches that `session` is one of, oldest first."""
    return family_of(session) or [session]


def find_branch(session: Session, name: str) -> Session:
    """By name, in any case, or by session id."""
    family = branches(session)
    for branch in family:
        if name == branch.id or name.casefold() == branch.branch.casefold():
            return branch
    hint = did_you_mean(name, (branch.branch for branch in family))
    raise NotFound(f"There is no branch named {name}.{hint} /branch lists them, and /fork makes one.")


def message_at(session: Session, number: int) -> history.Message:
    """`number` counts from 1."""
    total = history.count_messages(session)
    if not 1 <= number <= total:
        raise UsageError(f"There is no message {number}: this session has {counted(total, 'message')}. See /fork list.")
    return history.messages(session, number, 1)[0]


def fork(session: Session, event_id: int | None = None, name: str = "") -> Session:
    """A new branch whose history ends with a message: a `turn.start` or a `turn.end`, by default the latest."""
    with runtime.write():
        message = _message(session, event_id)
        if isinstance(message, ev.TurnEnd):
            following = history.next_id(session, "turn.start", message.id)
            # A summary that was made of it afterwards need not be paid for again.
            return _branch(session, max([message.id, *history.latest_ids(session, "compaction", 1, following)]), name)
        context = history.context_of(session, message.id)
        branch = _branch(session, (context or message).id, name)
        append(branch, message.id, unanswered(session, message, bool(context), FORKED))
        runtime.rows("UPDATE chat_sessions SET updated_at = ? WHERE id = ?", branch.updated_at, branch.id)
        return branch


def fork_before(session: Session, event_id: int, name: str = "") -> Session:
    """A new branch that ends just before one of the user's messages, for another to be sent in its place."""
    with runtime.write():
        if not isinstance(message := _message(session, event_id), ev.TurnStart):
            raise UsageError("That message is a reply. Only your own can be edited; /fork list shows their numbers.")
        return _branch(session, message.id - 1, name)


def unanswered(session: Session, start: ev.TurnStart, framed: bool, reason: str) -> list[ev.Event]:
    """The events that close a turn of which only the message, and its context if it was `framed`, are kept."""
    from sbtui.agent.framing.manas import MENTION

    end = ev.TurnEnd(
        at=start.at,
        status="interrupted",
        text="",
        reason=reason,
        provider=session.provider,
        model=session.model,
        usage=Usage(),
        session_usage=Usage(),
        duration_ms=0,
    )
    # A model is shown a message through its context. Nobody has checked whether this one names a private note.
    return [end] if framed else [ev.TurnContext(at=start.at, said=MENTION.sub("(a note)", start.text)), end]


def _message(session: Session, event_id: int | None) -> ev.TurnStart | ev.TurnEnd:
    before = NO_LIMIT if event_id is None else event_id + 1
    ids = [found for kind in ("turn.start", "turn.end") for found in history.latest_ids(session, kind, 1, before)]
    if event_id is None and not ids:
        raise SbError("There is nothing to fork yet. Send a message first.")
    if event_id is not None and event_id not in ids:
        raise SbError("That message is not in this session. /fork list shows those that are.")
    message = history.event_by_id(max(ids))
    assert isinstance(message, ev.TurnStart | ev.TurnEnd)
    return message


def _branch(session: Session, last: int, name: str) -> Session:
    """Stores a branch that shares the events up to `last`."""
    shared = history.count_messages(session, last)
    sized = [found for kind in ("llm.result", "compaction") for found in history.latest_ids(session, kind, 1, last + 1)]
    branch = Session(
        **session.model_dump(include={"family_id", "provider", "model", "web_mode", "choices"}),
        origin="script" if session.origin == "script" else "chat",
        title=session.title if shared else "",
        branch=_free_name(session, name),
        lineage=history.segments_until(session, last),
        message_count=shared,
        context_pct=getattr(history.event_by_id(max(sized)), "context_pct", 0) if sized else 0,
    )
    save_session(branch)
    return branch


def _free_name(session: Session, name: str) -> str:
    taken = {branch.branch.casefold() for branch in branches(session)}
    if not name:
        return next(free for number in count(1) if (free := f"fork-{number}") not in taken)
    if not _VALID_NAME.fullmatch(name):
        raise UsageError("A branch's name is up to 40 letters, digits, spaces and . _ - : @ + /.")
    if name.casefold() in taken:
        raise SbError(f"There is already a branch named {name}. Switch to it with /branch, or pick another name.")
    return name
