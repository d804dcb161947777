from datetime import date

import pytest

from sbtui.core.evidence import OWNER
from sbtui.notes.decisions import decisions

TODAY = date.today()
NYGARD = "# 7. Use MySQL\n\nDate: 2020-01-01\n\n## Status\n\nAccepted\n\n## Context\n\nx\n\n## Decision\n\ny\n"
MADR = "---\nstatus: accepted\n---\n# Old\n\n## Context and Problem Statement\n\nx\n\n## Decision Outcome\n\ny\n"
GIVEN = {"title": "Use Postgres/16", "decision": "We use it.", "why": "It is known.", "context": "We need one."}


@pytest.mark.parametrize(
    ("files", "path", "opening"),
    [
        ({"a.md": "a"}, "decisions/0001-use-postgres-16.md", f"# 1. Use Postgres/16\n\nDate: {TODAY}\n\n## Status"),
        ({"docs/adr/007-use-mysql.md": NYGARD}, "docs/adr/008-use-postgres-16.md", "# 8. Use Postgres/16\n"),
        (
            {"Decisions/ADR-12 Old one.md": MADR, "Decisions/README.md": "x"},
            "Decisions/ADR-13 Use Postgres 16.md",
            f"---\nstatus: accepted\ndate: {TODAY}\n---\n# Use Postgres/16\n\n## Context and Problem Statement\n\n"
            "We need one.\n\n## Decision Outcome\n\nWe use it. It is known.\n",
        ),
        ({"decisions/2020-01-01-old.md": MADR}, f"decisions/{TODAY}-use-postgres-16.md", "---\n"),
        (
            {"decisions/01-a.md": NYGARD, "decisions/02-b.md": "#private\n## Background\n"},
            "decisions/03-use-postgres-16.md",
            f"# 3. Use Postgres/16\n\nDate: {TODAY}\n\n## Status\n\nAccepted\n\n## Context\n",
        ),
    ],
)
async def test_a_record_follows_those_already_there(agent, vault, files, path, opening):
    notes = vault(files)
    await agent().call("record_decision", **GIVEN)
    assert (notes / path).read_text().startswith(opening)
    [found] = [one for one in decisions(OWNER).decisions if one.path == f"notes/{path}"]
    assert (found.current, found.date, found.rationale) == (True, TODAY, "We use it. It is known.")


async def test_records_of_one_step_are_numbered_in_turn_and_can_supersede(agent, vault):
    vault({"adr/0007-use-mysql.md": NYGARD})
    first, second = GIVEN | {"supersedes": "adr/0007-use-mysql.md"}, GIVEN | {"title": "Next"}
    await agent().steps([("record_decision", first), ("record_decision", second)])
    current = {one.title: one.current for one in decisions(OWNER).decisions}
    assert current == {"7. Use MySQL": False, "8. Use Postgres/16": True, "9. Next": True}


@pytest.mark.parametrize(
    ("older", "status", "after"),
    [
        (NYGARD, "accepted", NYGARD.replace("Accepted", "Superseded")),
        (MADR.replace("\n", "\r\n"), "accepted", MADR.replace("\n", "\r\n").replace("accepted", "superseded")),
        (MADR, "proposed", MADR),
    ],
)
async def test_the_older_record_says_that_it_is_superseded(agent, vault, older, status, after):
    file = vault({"adr/0007-old.md": older}) / "adr/0007-old.md"
    model = agent()
    await model.call("record_decision", **GIVEN, status=status, supersedes="adr/0007-old.md")
    assert file.read_bytes() == after.encode()
    await model.command("/undo")
    assert file.read_bytes() == older.encode()


@pytest.mark.parametrize("path", ["notes/a.md", "notes/adr", "../out.md"])
async def test_only_a_decision_can_be_superseded(agent, vault, tmp_path, path):
    notes = vault({"a.md": "status: active", "adr/0007-old.md": NYGARD})
    (tmp_path / "out.md").write_text(NYGARD)
    result = await agent().call("record_decision", **GIVEN, supersedes=path)
    assert "not the record of one decision" in result.content and len(list(notes.glob("adr/*"))) == 1
