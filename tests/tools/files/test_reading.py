import subprocess
from pathlib import Path
from threading import Event

import pytest
import regex
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from sbtui.tools.files.matching import clues_of
from sbtui.tools.files.walking import files_under, folders_under


def places(result):
    return [(passage.path, passage.line) for passage in result.passages]


@settings(max_examples=400)
@given(
    st.lists(
        st.sampled_from([*"ab|?*+.()[]^ ", "ab", "ba", "{0}", "{1,2}", r"\b", r"\.", "(?i)", "{e<=1}"]), max_size=7
    ),
    st.text("abAB. ", max_size=6),
)
def test_a_clue_never_rules_out_a_match(pieces, text):
    try:
        found = regex.search(pattern := "".join(pieces), text)
    except regex.error:
        assume(False)
    clues = clues_of(pattern)
    assert not found or not clues or any(clue in text for clue in clues)


@pytest.mark.parametrize(
    ("pattern", "clues"), [(r"def \w+_handler\(", ["_handler("]), ("colou?r|hue", ["colo", "hue"]), (r"\d+", [])]
)
def test_clues(pattern, clues):
    assert clues_of(pattern) == clues


def test_the_walk_leaves_out_what_git_does(write_notes):
    ignores = "*.log\n!keep.log\n/top.txt\nbuild/\ndocs/**/gen\n**/tmp\nv[0-9].txt\nout/*\n!out/a.txt\n\\#x\n!\n"
    names = "a.log keep.log top.txt s/top.txt build/a s/build docs/x/gen/a docs/gen s/tmp/a v1.txt vx.txt out/a.txt"
    names += " out/b.txt #x s/deep/a.log s/deep/b.py s/c.py"
    files = dict.fromkeys(names.split(), "x") | {".gitignore": ignores, "s/.gitignore": "!a.log\r\n/c.py\r\n"}
    top = write_notes(files)
    subprocess.run(["git", "init", "-q", top], check=True)
    for folder in (top, top / "s"):
        listed = subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard"], cwd=folder, text=True)
        assert set(files_under([folder])) == {f"{folder}/{name}" for name in listed.split() if ".gitignore" not in name}
    assert list(files_under([top / "build"])) == [f"{top}/build/a"]


def test_a_walk_ends_when_it_is_stopped(write_notes):
    walk = folders_under(write_notes({"a/a": "", "b/b": ""}), stop=(stop := Event()))
    next(walk)
    stop.set()
    assert list(walk) == []


async def test_grep_reads_every_encoding_and_shows_the_match_in_a_long_line(agent, vault):
    files = {"a.md": "x\r\nNeedle\r\n".encode("utf-16"), "b.md": b"\xe9 needle\r\n", "c.bin": b"\0\1\2needle" * 9}
    vault(files | {"d.txt": "x" * 5000 + "needle", "e.txt": "need\nle"})
    found, cased, spanning, in_glob, bad = await agent().steps(
        [
            ("grep", {"pattern": "needle$"}),
            ("grep", {"pattern": "Needle"}),
            ("grep", {"pattern": r"need\sle"}),
            ("grep", {"pattern": "needle", "glob": "*.txt"}),
            ("grep", {"pattern": "("}),
        ]
    )
    assert places(found) == [("notes/a.md", 2), ("notes/b.md", 1), ("notes/d.txt", 1)]
    assert found.passages[2].text.endswith("xneedle")
    assert (places(cased), places(spanning), places(in_glob)) == ([("notes/a.md", 2)], [], [("notes/d.txt", 1)])
    assert "not a valid regular expression" in bad.content


async def test_long_results_go_on_from_an_offset(agent, vault):
    vault({f"{number:03}.py": "x = 1" for number in range(510)})
    matches, files, rest = await agent().steps(
        ("grep", {"pattern": "x", "offset": 5}), ("list_files", {}), ("list_files", {"offset": 500})
    )
    assert matches.passages[0].path == "notes/005.py" and matches.content.endswith("offset=205.")
    assert files.content.endswith("notes/499.py\n500 files and more. Go on with offset=500.")
    assert rest.content.startswith("notes/500.py") and rest.content.endswith("\n10 files.")


async def test_no_read_tool_gives_a_hosted_model_a_private_note_or_a_secret(agent, vault, model_server, home):
    private = {"pay.md": "#private pay MARKER", "hr/MARKER.md": "pay", "pay.md.bak": "#private pay MARKER"}
    copies = {".trash/old.md": "pay MARKER", "logseq/bak/a.md": "pay MARKER", "secrets.yaml": "pay: MARKER"}
    notes = vault(private | copies | {".sbignore": "hr/MARKER.md\n", "open.md": "pay day"})
    Path("link.md").symlink_to(notes / "pay.md")
    paths = ["notes/pay.md", "link.md", "notes/.trash/old.md", "notes/logseq/bak/a.md", "notes/.sbignore"]
    calls = [("read_file", {"path": path}) for path in [*paths, f"{home}/state/runtime.db"]]
    calls += [
        (tool, {"path": path} | more)
        for path in (None, "notes/.trash", "notes/hr", "link.md")
        for tool, more in (("list_files", {}), ("grep", {"pattern": "pay"}))
    ]
    results = await agent().steps(calls)
    assert results[6].content == "notes/open.md\nnotes/secrets.yaml\n2 files."
    assert (results[7].content, results[7].withheld) == ("1 match.", 3)
    assert "MARKER" not in str(model_server.everything_received)
    assert len((await agent(on_device=True).call("grep", pattern="pay")).passages) == 4


async def test_started_in_the_home_folder_nothing_there_is_read_unasked(agent, vault, monkeypatch):
    vault({"a.md": "a"})
    monkeypatch.setenv("HOME", str(Path.cwd()))
    Path("diary.txt").write_text("MARKER")
    everywhere = [("grep", {"pattern": "MARKER"}), ("list_files", {})]
    here = [("read_file", {"path": "diary.txt"}), ("grep", {"pattern": "MARKER", "path": "."})]
    results = await agent().steps([*everywhere, *here, ("list_files", {"path": "~"})], approve=False)
    assert [result.content for result in results[:2]] == ["0 matches.", "notes/a.md\n1 file."]
    assert {result.status for result in results[2:]} == {"denied"}
