"""Turns that act, and the answers to them."""

import json

from tests.support.model_server import Reply
from tests.support.screen import HOSTED, make_app

EDIT = ("edit_file", {"path": "notes/projects/alpha.md", "old": "14 May", "new": "21 May"})
EDIT_BUDGET = ("edit_file", {"path": "notes/budget 2031.md", "old": "1,200", "new": "1,500"})
PLAN = {
    "goal": "Move the launch",
    "summary": "Alpha slips by a week.",
    "steps": ["Change the date", "Raise the budget"],
    "expected_changes": ["notes/projects/alpha.md"],
    "risks": ["The trade fair comes first"],
}


def acting_app(session=None, **choices):
    return make_app(session, tool_sets=["research", "workflow", "code"], **HOSTED, **choices)


async def asked(user, text="Allow this?"):
    """Waits until the dialog shows `text`, and a key would answer it."""
    await user.until(text)
    dialog = user.app.asking.dialog
    await user.until(lambda: not dialog.guard.wait and not dialog._arming)


async def answer(user, key, text="Allow this?"):
    await asked(user, text)
    await user.press(key, rest=False)


def two_children(body):
    """A parent that hands one edit to each of two sub-agents."""
    said, step = json.dumps(body["messages"]), sum(message["role"] == "assistant" for message in body["messages"])
    if step:
        return "Done."
    if "You are a sub-agent" in said:
        return Reply(calls=[EDIT if "Move the date" in said else EDIT_BUDGET])
    tasks = [("Move the date", "notes/projects"), ("Raise the budget", "notes/budget 2031.md")]
    return Reply(calls=[("delegate_task", {"goal": goal, "ownership_scope": scope}) for goal, scope in tasks])
