from sbtui.cli.output import as_text
from sbtui.commands import notes
from sbtui.notes.ingest import ingest
from tests.support.chats import open_chat


def test_a_missing_source_is_reported_under_the_results(write_notes):
    ingest([folder := write_notes({"a.md": "- [ ] apple"})], embed=False)
    folder.rename(folder.with_name("away"))
    chat = open_chat(provider="local")
    for outcome in (notes.loops(chat, ""), notes.search(chat, "apple")):
        assert "is missing, so its notes are left out" in as_text(outcome.view)
