"""Commands about the session itself."""

import os
import re
import time
from pathlib import Path

from sbtui.agent import branches, exporting
from sbtui.agent import sessions as operations
from sbtui.agent.chat import Chat
from sbtui.agent.choices import STRICTEST_FIRST, no_looser, resolve, resumed
from sbtui.commands.outcome import Choice, Outcome, Picker, pick, plain, say
from sbtui.core.errors import UsageError
from sbtui.core.saving import WouldReplace
from sbtui.core.text import counted, shorten
from sbtui.store import history
from sbtui.store.sessions import Session, adopt, save_session
from sbtui.views import sessions as views

PICKED_FROM = 200
_NUMBER = re.compile(r"[0-9]{1,18}")


def clear(chat: Chat, _: str) -> Outcome:
    old = chat.session
    chat.switch(Session(origin="chat" if old.origin == "member" else old.origin), old.choices)
    _keep_place(chat)
    kept = f"The last one is kept as {old.id}." if old.message_count else ""
    return Outcome(plain(f"Started a new session. {kept}".strip()), session_changed=True)


async def compact(chat: Chat, _: str) -> Outcome:
    if chat.settings.provider == "local":
        return say("Nothing to compact: local has no window to fill.")

    from sbtui.agent import steps
    from sbtui.agent.turn import Turn

    async def summarise(turn: Turn) -> bool:
        return await steps.compact(turn, keep=0, everything=True)

    if not chat.session.message_count or not await chat.runner.between_turns(summarise):
        return say("There is nothing to compact yet.")
    return say(f"Compacted to {chat.session.context_pct:g}% of the window. The full history stays on record.")


def session(chat: Chat, argument: str) -> Outcome:
    verb, rest = _first_word(argument)
    if verb == "list":
        return Outcome(views.sessions(operations.search_sessions(rest) if rest else operations.list_sessions()))
    if verb not in ("", "open"):
        raise UsageError("Use /session list, or /session open [ID].")
    if rest:
        opened = operations.existing_session(rest)
        return _switch(chat, opened, f"Opened {opened.id}: {views.name(opened)}")
    found = operations.list_sessions(PICKED_FROM, with_scripts=not chat.can_ask)
    choices = [
        Choice(
            views.name(one),
            f"/session open {one.id}",
            f"{views.when(one.updated_at)} · {views.totals(one)}",
            one.id == chat.session.id,
        )
        for one in found.sessions
    ]
    return Outcome(views.sessions(found), picker=Picker("Resume a chat", choices) if choices else None)


def rename(chat: Chat, title: str) -> Outcome:
    return say(f"Session renamed to {operations.rename_session(chat.session, _unquoted(title)).title}")


def fork(chat: Chat, argument: str) -> Outcome:
    word, name = _first_word(argument)
    if word == "list" and not name:
        return _pick_message(chat)
    if _NUMBER.fullmatch(word):
        made = branches.fork(chat.session, branches.message_at(chat.session, int(word)).event_id, _unquoted(name))
    else:
        made = branches.fork(chat.session, None, _unquoted(argument))
    return _enter(chat, made, f"Forked after message {made.message_count}")


def edit(chat: Chat, argument: str) -> Outcome:
    word, text = _first_word(argument)
    if _NUMBER.fullmatch(word):
        event_id = branches.message_at(chat.session, int(word)).event_id
    elif word == "last" and (latest := history.latest_ids(chat.session, "turn.start", 1)):
        event_id = latest[0]
    else:
        raise UsageError("Name a message of yours, as in /edit 3 TEXT or /edit last TEXT. /fork list has the numbers.")
    made = branches.fork_before(chat.session, event_id)
    text = text or getattr(history.event_by_id(event_id), "text", "")
    return _enter(chat, made, f"Forked before message {made.message_count + 1}", send=text)


def branch(chat: Chat, name: str) -> Outcome:
    if name:
        chosen = branches.find_branch(chat.session, _unquoted(name))
        return _switch(chat, chosen, f"Switched to branch {chosen.branch} (session {chosen.id})")
    choices = [
        Choice(one.branch, f"/branch {one.branch}", f"{views.totals(one)} · {one.id}", one.id == chat.session.id)
        for one in branches.branches(chat.session)
    ]
    return pick("Branches", choices)


async def export(chat: Chat, argument: str) -> Outcome:
    import asyncio

    target, replace = re.subn(r"(?:^|\s)(?:--yes|-y)(?=\s|$)", "", argument)
    file, form = _destination(chat, target.strip())
    if not chat.session.message_count:
        return say("There is nothing to export yet.")
    await chat.recover()
    try:
        result = await asyncio.to_thread(exporting.export_session, chat.session, file, form, bool(replace))
    except WouldReplace as error:
        if not chat.can_ask:
            raise
        return Outcome(plain(str(error)), offer=Choice("replace it", f"/export {form} {file} --yes"))
    return Outcome(views.exported(result))


def _destination(chat: Chat, argument: str) -> tuple[Path, exporting.Form]:
    """`[FORMAT] [FILE]`. With no format, the file's ending says which; with no file, it is named for the session."""
    word, rest = _first_word(argument)
    form = exporting.FORMS.get(word)
    file = chat.folder / os.path.expanduser(_unquoted(rest if form else argument))  # noqa: PTH111
    if file.is_dir():
        stem = "-".join(re.findall(r"\w+", views.name(chat.session).lower()))[:50] or "session"
        file /= f"{stem}.{form or 'md'}"
    if not (form := form or exporting.form_of(file)):
        raise UsageError("End the file's name in .md, .json or .jsonl, to say which format you want.")
    return file, form


def _pick_message(chat: Chat) -> Outcome:
    if not (total := history.count_messages(chat.session)):
        return say("There is nothing to fork yet. Send a message first.")
    messages = history.messages(chat.session, max(1, total - PICKED_FROM + 1))
    said = {one.number: f"{'you' if one.role == 'user' else 'reply'}: {shorten(one.text, 80)}" for one in messages}
    earlier = f"{counted(total - len(said), 'earlier message')}: see `sb sessions show`." if total > len(said) else ""
    choices = [Choice(f"{number}  {line}", f"/fork {number}") for number, line in reversed(said.items())]
    view = plain(earlier, *(f"/fork {number}  {line}" for number, line in said.items()))
    return Outcome(view, picker=Picker("Fork after a message", choices))


def _enter(chat: Chat, made: Session, done: str, send: str = "") -> Outcome:
    """A new branch goes on with the settings in force."""
    back = chat.session.branch
    chat.switch(made, chat.session.choices)
    view = plain(f"{done}: branch {made.branch} (session {made.id}). /branch {back} goes back.")
    return Outcome(view, send=send, session_changed=True)


def _switch(chat: Chat, session: Session, done: str) -> Outcome:
    """The session's own settings come back, but they lift no restriction that the user has set here."""
    if session.id == chat.session.id:
        _keep_place(chat)
        return say(done)
    modes = {name: value for name, value in chat.session.choices.items() if name in STRICTEST_FIRST}
    theirs = resolve(resumed(session))[0].model_dump(include=set(modes))
    chat.switch(session, no_looser(modes, theirs))
    _keep_place(chat)
    return Outcome(plain(done), session_changed=True)


def _keep_place(chat: Chat) -> None:
    """So that --resume finds the session. A script ends after its one command, so there it becomes the latest."""
    if chat.can_ask:
        adopt(chat.session)
    else:
        chat.session.updated_at = time.time()
        save_session(chat.session, "updated_at")


def _first_word(text: str) -> tuple[str, str]:
    word, *rest = text.split(maxsplit=1) or [""]
    return word.lower(), "".join(rest)


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text
