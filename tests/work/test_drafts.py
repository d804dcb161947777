import pytest

from sbtui.core.errors import SbError
from sbtui.core.findings import Evidence, Finding
from sbtui.work import drafts


@pytest.mark.parametrize(
    ("text", "length"),
    [
        ("plain — “text”", 14),
        ("cafe\u0301", 4),
        ("日本語…", 8),
        ("👨‍👩‍👧‍👦👍🏽🇩🇪1️⃣❤️🙂", 12),
        ("See https://example.com/" + "long/" * 40, 27),
        ("See example.dev, then a.io.", 4 + 23 + 7 + 23 + 1),
        ("🙂 example.com", 26),
        ("me@example.com and v1.2", 23),
    ],
)
def test_length_is_counted_as_x_counts_it(text, length):
    assert drafts.x_length(text) == length


def test_only_what_fits_is_taken():
    assert drafts.create_draft("x" * 280 + "\r\n", "agents", "post").length == 280
    assert drafts.create_draft(f"{'x' * 200}\r\n---\r\n{'y' * 250}", "agents", "thread").length == 250
    for text, cause in (("語" * 141, "282 characters"), (" \n", "empty")):
        with pytest.raises(SbError, match=cause):
            drafts.create_draft(text, "agents", "post")
    assert drafts.list_drafts().count == 2
    assert drafts.create_draft("One.  \nTwo.", "agents", "post").text == "One.\nTwo."


def test_only_an_approved_draft_is_queued():
    draft = drafts.create_draft("Hello", "agents", "post")
    for decision in (None, "reject"):
        if decision:
            drafts.review_draft(draft.id, decision, "too short")
        with pytest.raises(SbError, match="Only an approved"):
            drafts.queue_draft(draft.id)
    drafts.review_draft(draft.id, "approve")
    assert drafts.queue_draft(draft.id).status == drafts.queue_draft(draft.id).status == "queued"
    steps = [(step.status, step.notes) for step in drafts.draft_history(draft.id).history]
    assert steps == [("draft", ""), ("rejected", "too short"), ("approved", ""), ("queued", "")]


def test_a_workforces_draft_is_added_once_and_not_approved_if_too_long():
    evidence = [Evidence(title="A note", record="memory")]
    finding = Finding(key="post:1", kind="post", category="draft", title="T", detail="x" * 300, evidence=evidence)
    drafts.draft_from(finding, "team")
    drafts.draft_from(finding, "team")
    [draft] = drafts.list_drafts().drafts
    with pytest.raises(SbError, match="20 over"):
        drafts.review_draft(draft.id, "approve")


def test_a_draft_from_a_private_note_is_never_taken_approved_or_queued(write_notes):
    note = write_notes({"agents.md": "Agents propose.\n"}) / "agents.md"

    def written(key):
        evidence = [Evidence(title="Agents", file=str(note))]
        return Finding(key=key, kind="post", category="draft", title="Agents propose.", evidence=evidence)

    assert drafts.draft_from(written("early"), "team")
    [draft] = drafts.list_drafts().drafts
    drafts.review_draft(draft.id, "approve")
    note.write_text("#private\n\nAgents propose.\n")
    assert not drafts.draft_from(written("late"), "team") and drafts.list_drafts().count == 1
    for step in (drafts.queue_draft, lambda draft_id: drafts.review_draft(draft_id, "approve")):
        with pytest.raises(SbError, match="now private"):
            step(draft.id)
    assert drafts.review_draft(draft.id, "reject").status == "rejected"


def test_the_commands(sb, tmp_path):
    (file := tmp_path / "post.txt").write_text("Café [bold] example.com\n", encoding="utf-16")
    made = sb(
        "social", "x", "drafts", "create", "--text-file", file, "--pillar", "agents", "--format", "post", "--json"
    )
    assert made.json["length"] == 35
    sb("social", "x", "drafts", "review", made.json["id"], "--decision", "approve", "--notes", "good")
    assert "Café [bold]" in sb("social", "x", "drafts", "queue-publish", made.json["id"]).out
    assert "approved  good" in sb("social", "x", "drafts", "history", made.json["id"]).out
