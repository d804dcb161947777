import os
import time
from datetime import date, timedelta

import pytest

from sbtui.core.evidence import Filters
from tests.support.chats import open_chat, turn
from tests.support.model_server import Reply

NOTES = {
    "meetings/2025/kickoff.md": "---\ndate: 2025-03-01\nstatus: done\n---\n- [ ] send minutes\n\nSee [[plan]].",
    "meetings/2026/review.md": "---\ndate: 2026-03-01\n---\n- [ ] book a room\n\nDecision: ship in May",
    "2026/plan.md": "---\ndate: 2026-04-01\n---\n- [ ] hire",
    "templates/meeting.md": "---\ndate: 2020-01-01\n---\nAgenda",
}


@pytest.fixture
def results(vault, model_server):
    folder = vault(NOTES)
    os.utime(folder / "meetings/2025/kickoff.md", (time.time() - 10 * 86400,) * 2)

    async def of(*calls, filters=None):
        model_server.script(Reply(calls=list(calls)), "Done.")
        events = await turn(open_chat(antahkarana=False), "zzz", filters=filters or Filters())
        order = [call.call_id for call in events.of("tool.call")]
        return sorted(events.results, key=lambda result: order.index(result.call_id))[-len(calls) :]

    return of


def listed(result):
    return result.data["count"], [item["path"].rpartition("/")[2].removesuffix(".md") for item in result.data["items"]]


async def test_each_list_is_counted_and_narrowed(results):
    found = await results(
        ("list_notes", {"templates": False, "offset": 1}),
        ("list_notes", {"changed": True, "until": str(date.today() - timedelta(days=5))}),
        ("list_notes", {"where": {"status": "done"}}),
        ("open_loops", {"since": "2026-01-01", "topic": "rooms"}),
        ("open_loops", {"until": "2025-12-31"}),
        ("decisions", {}),
        ("backlinks", {"note": "plan"}),
    )
    kickoff, review = (1, ["kickoff"]), (1, ["review"])
    assert list(map(listed, found)) == [(3, ["review", "kickoff"]), kickoff, kickoff, review, kickoff, review, kickoff]


async def test_a_call_narrows_the_users_filters_and_never_drops_its_own(results):
    [inside] = await results(("list_notes", {"path": "2026"}), filters=Filters(paths=["meetings"]))
    assert listed(inside) == (1, ["review"])
    [clash] = await results(("list_notes", {"where": {"status": "open"}}), filters=Filters(where={"status": "done"}))
    assert (clash.status, "status=done" in clash.content) == ("error", True)
