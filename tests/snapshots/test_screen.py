"""Pictures of each flow. After a change that is meant, look at the report and run with --snapshot-update."""

import json

import pytest

from sbtui.notes.ingest import ingest
from tests.support.model_server import Reply
from tests.support.screen import HOSTED, citing, make_app

SMALL, LARGE = (80, 24), (200, 60)
QUESTION = "When does Alpha ship, and with what launch budget?"
ANSWER = """\
## Launch

Alpha ships on **14 May**, once the vendor contract is signed {0}. The budget is 1,500 euros {1}, says the board [77].

| Step | Owner | Days |
|---|---|--:|
| Sign the contract | Priya | 3 |
| Book the `launch review` | 運用チーム | 12 |

```python
def ready(steps):
    return all(step.done for step in steps)  # "soon"
```
"""


@pytest.fixture
def answered(notes, model_server):
    model_server.script(citing(ANSWER, "Alpha ships", "The launch budget"))
    return lambda: make_app(prompt=QUESTION, **HOSTED)


def test_first_start(picture, account, write_notes):
    vault = write_notes({"idea.md": "Sell ice."}, "Documents/Work")
    write_notes({"obsidian.json": json.dumps({"vaults": {"a": {"path": str(vault)}}})}, ".config/obsidian")
    ingest(embed=False)
    picture(make_app(), SMALL)


def test_reply(picture, answered):
    picture(answered(), LARGE)


def test_thinking_and_cost_unfolded_in_the_light(picture, answered, monkeypatch):
    monkeypatch.setenv("SB_THEME", "secondbrain-light")
    picture(answered(), (100, 44), lambda user: user.press("tab", "t", "i"))


def test_source_without_colour(picture, answered, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    picture(answered(), SMALL, lambda user: user.press("ctrl+o"))


def test_half_a_code_block_and_a_queue(picture, notes, model_server):
    # Spaces at the end of a line are not drawn, so the reply goes on without changing.
    text = "Run this:\n\n```python\nfor room in rooms:\n    print(" + " " * 10_000
    model_server.script(Reply(text, pause=0.05))

    async def flow(user):
        await user.say("How do I list the rooms?", rest=False)
        await user.until("print(")
        await user.say("And the sensors?", rest=False)
        await user.until("queued")

    picture(make_app(**HOSTED), SMALL, flow)


def test_a_bound_with_notes_withheld(picture, notes, model_server):
    (notes / "pay.md").write_text("#private My salary is 97,000 euros.\n")
    model_server.script(Reply("It is not in these notes. I will look again.", calls=[("grep", {"pattern": "pay"})]))
    picture(make_app(prompt="What is my salary?", max_steps=1, **HOSTED), SMALL)


def test_completion(picture, notes):
    picture(make_app(), SMALL, lambda user: user.type("/provi"))


def test_picker(picture, notes):
    picture(make_app(), SMALL, lambda user: user.say("/web"))


def test_help(picture, notes):
    picture(make_app(), SMALL, lambda user: user.press("f1"))


def test_open_loops(picture, notes):
    picture(make_app(), (120, 30), lambda user: user.press("f3", "tab"))
