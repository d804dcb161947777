"""Tells a model that the user has taken its file changes back."""

import os

from sbtui.core.text import well_formed
from sbtui.notes.privacy import private_among
from sbtui.store import changes, history
from sbtui.store.sessions import Session
from sbtui.tools.paths import name_of

FILES_NAMED = 20


def undo_notices(session: Session, turn: int) -> list[str]:
    """What the model of `turn` should know of undos since the turn before. No private file is named."""
    previous = history.latest_ids(session, "turn.start", 1, before=turn)
    restored = changes.undone_in(session.id, previous[0]) if previous else []
    if not restored:
        return []
    private = private_among(str(file) for file, _ in restored if os.path.lexists(file))
    names = [name_of(file) for file, was_private in restored if not was_private and str(file) not in private]
    sentences = ["The user has undone earlier file changes of yours."]
    if names:
        more = ", …" if len(names) > FILES_NAMED else ""
        sentences.append(f"These are as they were before: {', '.join(names[:FILES_NAMED])}{more}.")
    return [well_formed(" ".join([*sentences, "Do not make those changes again unless asked."]))]
