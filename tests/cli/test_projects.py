import json

import pytest
from click.testing import CliRunner

from sbtui.cli.main import sb as command


@pytest.fixture
def run(notes):
    def invoke(*arguments):
        result = CliRunner().invoke(command, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if "--json" in arguments else result.stdout

    return invoke


def test_a_project_from_start_to_archive(run, tmp_path):
    assert "sb projects import" in run("projects", "list")
    (tmp_path / "rules.txt").write_bytes("Be brief.\r\nUse °C.".encode("utf-16"))
    made = run("projects", "create", "[b]Launch\x1b", "--instructions-file", str(tmp_path / "rules.txt"), "--json")
    assert made["id"].startswith("proj_")
    assert (made["instructions"], made["knowledge_mode"]) == ("Be brief.\nUse °C.", "retrieval")
    assert "[b]Launch␛" in run("projects", "list")
    run("projects", "update", made["id"], "--name", "Launch")
    assert "The plan" in run("projects", "knowledge", "add", "launch", "projects/alpha.md", "--title", "The plan")
    assert "can_edit" in run("projects", "members", "add", "launch", "ana@example.com", "--role", "can_edit")
    shown = run("projects", "show", "launch")
    assert all(part in shown for part in ("Use °C.", "notes/projects/alpha.md", "ana@example.com"))
    assert "sb workforce deploy" in run("projects", "context-audit", "launch")
    assert "sign the vendor contract" in run("projects", "brief", "launch")
    assert "└─ loop" in run("work", "graph")
    assert run("work", "graph", "--project", "launch", "--json")["counts"]["loop"] == 2

    assert run("loops", "--project", "launch", "--json")["count"] == 2
    assert run("decisions", "--project", "launch", "--json")["count"] == 0
    results = run("search", "alpha", "--mode", "keyword", "--project", "launch", "--json")["results"]
    assert {result["path"] for result in results} == {"notes/projects/alpha.md"}
    pack = run("pack", "warehouse vendor", "--project", "launch", "--json")
    assert pack["preferences"] == [made["instructions"]]
    assert {fact["path"] for fact in pack["relevant_facts"]} == {"notes/projects/alpha.md"}

    assert "2 projects created" in run("projects", "import")
    run("projects", "archive", "launch")
    assert [run("projects", "list", *flag, "--json")["count"] for flag in ([], ["--all"])] == [2, 3]


def test_ask_answers_within_the_project_and_links_its_session(sb, run):
    assert "Ines" not in sb("ask", "Who owns the warehouse prototype?", "--project", "alpha").out
    assert len(run("projects", "show", "alpha", "--json")["sessions"]) == 1
    assert "Did you mean Alpha?" in sb("chat", "-p", "hello", "--project", "alpa", code=1).err


def test_the_first_project_says_that_the_implied_ones_no_longer_stand_in(notes):
    first, second = (CliRunner().invoke(command, ["projects", "create", name]).stderr for name in ("One", "Two"))
    assert "sb projects import" in first and not second
