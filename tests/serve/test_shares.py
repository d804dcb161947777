"""`/share`, and what a link shows."""

import pytest

from sbtui.agent import sharing
from sbtui.agent.sessions import delete_sessions
from sbtui.cli.output import as_text
from sbtui.commands.table import run_command
from sbtui.core.errors import SbError
from sbtui.serve.rendering import from_markdown
from sbtui.store import served
from sbtui.store.backup import back_up, restore
from sbtui.store.runtime import runtime
from sbtui.store.sqlite import Database
from tests.support.chats import MARKER, open_chat, turn


def path_of(link):
    return "/share/" + link.partition("/#share/")[2]


async def test_the_user_sees_what_a_link_will_hold_and_can_revoke_it(site, notes, model_server):
    chat = open_chat()
    await turn(chat, "Compare Beta with [[quokka-pay]]")
    shown = await run_command(chat, "/share")
    assert "Compare Beta with (a note)" in as_text(shown.view) and not shown.copy and not sharing.list_shares().count
    await turn(chat, "Something said after the preview")

    made = await run_command(chat, shown.offer.command)
    assert "No server is running" in as_text(made.view)
    page = await site.stranger.call("GET", path_of(made.copy))
    assert [message["text"] for message in page["messages"]] == ["Compare Beta with (a note)", "Done."]
    assert "quokka" not in str(page) and chat.session.id not in str(page)
    assert path_of(made.copy)[7:] not in str(runtime.rows("SELECT * FROM shares"))
    await run_command(chat, f"/share revoke {made.copy}")
    await site.stranger.call("GET", path_of(made.copy), status=404)

    with served.announcing(site.url, 1):
        again = await run_command(chat, "/share --yes")
    assert again.copy.startswith(f"{site.url}/#share/") and "only on this machine" in as_text(again.view)
    assert served.running_address() is None
    delete_sessions([chat.session.id])
    await site.stranger.call("GET", path_of(again.copy), status=404)


async def test_a_link_ends_at_the_first_private_turn_also_of_a_note_made_private_later(site, notes, monkeypatch):
    monkeypatch.setenv("SB_TOP_K", "1")
    for text in ("hello", "Who owns the warehouse prototype?", "What is the vendor bonus?", "thanks"):
        await site.owner.chat(text, session_id="s")
    assert MARKER in str(await site.owner.call("GET", "/api/v1/history/s"))
    link = await site.owner.call("POST", "/api/v1/sessions/s/share", {"messages": 8}, 201)
    page = await site.stranger.call("GET", path_of(link["url"]))
    assert (link["messages"], link["left_out"]) == (4, 4) and "Ines" in str(page) and MARKER not in str(page)
    (notes / "projects/beta.md").write_text("#private\n")
    page = await site.stranger.call("GET", path_of(link["url"]))
    assert len(page["messages"]) == 2 and "Ines" not in str(page)

    chat = open_chat(provider="local")
    await turn(chat, "What is the vendor bonus?")
    with pytest.raises(SbError, match="none of it can be shared"):
        await run_command(chat, "/share --yes")


async def test_a_private_note_that_was_only_found_stops_a_models_share_but_not_locals(notes, model_server):
    chat = open_chat(provider="local")
    events = await turn(chat, "When does Alpha ship?")
    assert MARKER in str(events.of("tool.result"))
    await turn(chat, "Who owns the warehouse prototype?")
    chat.choose(provider="ollama", model="scripted")
    await turn(chat, "thanks")
    shown = sharing.preview(chat.session)
    assert (len(shown.messages), shown.left_out) == (4, 2) and "2031-05-14" in shown.messages[1].text

    token = sharing.create_share(chat.session).url.rpartition("/")[2]
    assert len(sharing.open_share(token).messages) == 4
    (notes / "projects/beta.md").write_text("#private\n")
    assert len(sharing.open_share(token).messages) == 2


@pytest.mark.parametrize(
    "question",
    ["What is the vendor bonus?", "Sum up [[quokka-pay]]", "List my open tasks", "bonus pension"],
)
async def test_local_cannot_share_a_private_note_that_it_quoted_read_counted_or_named(notes, question):
    chat = open_chat(provider="local")
    await turn(chat, question)
    with pytest.raises(SbError, match="Ask again in a new session"):
        sharing.preview(chat.session)


async def test_a_citation_that_failed_is_flagged_for_the_links_readers_too(notes, model_server):
    model_server.script("It ships on 2040-01-02 [1].")
    await turn(chat := open_chat(), "When does Alpha ship?")
    assert sharing.preview(chat.session).messages[1].text == "It ships on 2040-01-02 [1] (⚠ not in the source)."


async def test_a_restore_does_not_bring_back_a_revoked_link(notes, tmp_path):
    await turn(chat := open_chat(provider="local"), "hello")
    link = sharing.create_share(chat.session)
    back_up(tmp_path / "backup.tar.gz")
    sharing.revoke_share(link.id)
    for database in Database.opened:
        database.close_all()
    restore(tmp_path / "backup.tar.gz")
    with pytest.raises(SbError, match="revoked"):
        sharing.open_share(link.url.rpartition("/")[2])


@pytest.mark.parametrize(
    "text",
    [
        "<script>x</script> <img src=x onerror=y>",
        "[a](javascript:x) [b](JaVaScRiPt&colon;x) <javascript:x> [c](data:text/html,x) [d](//elsewhere) [e](/ui)",
        '![<b>"](https://elsewhere/x.png) ![a][b]\n\n[b]: https://elsewhere/x.png',
        '```html"><script>\n<script>x</script>\n```\n```html\n<script>x</script>\n```',
    ],
)
def test_markdown_runs_and_loads_nothing(text):
    html = from_markdown(text)
    assert html and not any(tag in html for tag in ("<script", "<img", "<a", "<b>"))
