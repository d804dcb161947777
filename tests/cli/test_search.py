import json
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from sbtui.cli.search import search
from sbtui.core.evidence import Passage
from sbtui.notes.ingest import ingest
from sbtui.views.search import EXCERPT_WIDTH, excerpt
from tests.conftest import SB


def test_ingest_search_and_sources(sb, write_notes):
    folder = write_notes(
        {"plan.md": "# Plan\n\nIntro.\n\n## Next steps\n\nShip [b]it\x1b[2J in spring.", "b.md": "Other"}
    )
    assert "2 notes indexed" in sb("ingest", folder, "--no-embed").out
    first, nothing = sb("search", "-", "--mode", "keyword", stdin="spring\n\n").lines
    place = {key: first["results"][0][key] for key in ("path", "anchor", "line", "end_line")}
    assert place == {"path": "notes/plan.md", "anchor": "notes/plan.md#next-steps", "line": 5, "end_line": 7}
    assert nothing["results"] == []
    assert "Ship [b]it␛[2J in spring." in sb("search", "spring").out
    assert sb("context", "index", "--json").json.items() >= {"updated": 2, "embedded": 0, "unembedded": 0}.items()
    assert "3 of 3" in sb("context", "status").out
    assert "ready" in sb("sources").out
    assert "Did you mean notes?" in sb("sources", "remove", "note", code=1).err
    assert sb("sources", "remove", folder, "--json").json["sources"][0]["sample"]


@pytest.mark.parametrize(
    ("flags", "found"),
    [
        (["--tag", "work"], ["a"]),
        (["--path", "sub"], ["b"]),
        (["--where", "status=done"], ["a"]),
        (["--since", "2026-02"], ["b"]),
        (["--until", "2026-01"], ["a"]),
        (["--project", "b"], ["b"]),
        (["--top-k", "1"], ["b"]),
    ],
)
def test_each_flag_narrows_the_search(write_notes, flags, found):
    files = {"a.md": "---\ndate: 2026-01-31\nstatus: done\n---\nThe budget, and much else. #work"}
    ingest([write_notes(files | {"sub/projects/b.md": "budget"})], embed=False)
    ran = CliRunner().invoke(search, ["budget", "--mode", "keyword", "--json", *flags], catch_exceptions=False)
    assert [Path(result["path"]).stem for result in json.loads(ran.stdout)["results"]] == found


def test_a_piped_query_finds_a_note_written_just_before_it(write_notes):
    ingest([write_notes({"a.md": "otter"})], embed=False)
    command = [SB, "search", "-", "--mode", "keyword"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as searching:
        for word in ("lynx", "stoat", "vole"):
            write_notes({f"{word}.md": word})
            print(word, file=searching.stdin, flush=True)
            assert json.loads(searching.stdout.readline())["results"][0]["path"] == f"notes/{word}.md"
        assert json.loads(searching.communicate("otter")[0])["query"] == "otter"


def test_explain_gives_the_rank(write_notes):
    ingest([write_notes({"a.md": "budget"})], embed=False)
    ran = CliRunner().invoke(search, ["budget", "--mode", "keyword", "--explain", "a"], catch_exceptions=False)
    assert ran.stdout.startswith("notes/a.md was found, at rank 1.")


def test_a_look_that_finds_no_change_loads_no_reader(write_notes):
    ingest([write_notes({"a.md": "- [ ] budget"})], embed=False)
    time.sleep(0.05)  # a file that was written just now is read once more
    ingest(embed=False)
    for command in (["loops"], ["search", "budget", "--mode", "keyword"]):
        ran = subprocess.run(
            [sys.executable, "-X", "importtime", "-m", "sbtui", *command], capture_output=True, text=True
        )
        assert ("budget" in ran.stdout, "notes.readers" in ran.stderr, "providers" in ran.stderr) == (
            True,
            False,
            False,
        )


def test_a_wrong_filter_is_wrong_usage(sb):
    assert "not a date" in sb("search", "x", "--since", "soonish", code=2).err
    assert "KEY=VALUE" in sb("search", "x", "--where", "status", code=2).err


def test_an_excerpt_starts_near_the_querys_words_and_marks_them():
    text = "filler " * 60 + "the Budgets were cut " + "filler " * 60
    line = excerpt(Passage.model_construct(text=text), ["budget"])
    assert [line.plain[span.start : span.end] for span in line.spans] == ["Budgets"]
    assert line.plain.startswith("…filler")
    assert len(line) == EXCERPT_WIDTH + 2
