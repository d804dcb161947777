import os
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sbtui.core.errors import SbError
from sbtui.core.evidence import OWNER
from sbtui.notes import background, catching_up, refresh, vectors, writer
from sbtui.notes.backlinks import backlinks
from sbtui.notes.changes import Look
from sbtui.notes.decisions import decisions
from sbtui.notes.ingest import ingest, remove_source
from sbtui.notes.listing import list_notes
from sbtui.notes.loops import open_loops
from sbtui.notes.sample import sample_folder
from sbtui.notes.search import search
from sbtui.notes.sources import add_sources, file_of, list_sources, path_of
from sbtui.notes.status import status
from sbtui.notes.walk import Walk
from sbtui.notes.watch import watch
from sbtui.store.knowledge import knowledge
from tests.conftest import SB


def indexed():
    return sorted(note.path for note in list_notes(OWNER).notes)


def found(query):
    return [passage.path for passage in search(query, OWNER, mode="keyword").results]


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_second_ingest_reads_only_what_changed(write_notes):
    folder = write_notes({"a.md": "apple", "b.md": "banana", "c.md": "cherry", "same.md": "same"})
    assert ingest([folder], embed=False).added == 4
    write_notes({"a.md": "apricot", "d.md": "date", "same.md": "same"})
    (folder / "b.md").unlink()
    report = ingest(embed=False)
    assert (report.added, report.updated, report.removed, report.unchanged) == (1, 1, 1, 2)
    assert ingest(embed=False, full=True).updated == 4


def test_a_search_sees_an_edit_that_keeps_size_and_time(write_notes):
    folder = write_notes({"a.md": "apple"})
    ingest([folder], embed=False)
    before = (folder / "a.md").stat()
    (folder / "a.md").write_text("mango")
    os.utime(folder / "a.md", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (found("mango"), found("apple")) == (["notes/a.md"], [])


def test_a_read_made_during_the_look_stands_only_if_nothing_changed(write_notes):
    ingest([write_notes({"a.md": "apple"})], embed=False)
    wait_for(lambda: refresh.refresh() and knowledge.rows("SELECT 1 FROM files WHERE stamp"))
    reads = []

    def read(freshness):
        reads.append(knowledge.rows("SELECT text FROM passages")[0][0])
        return reads[-1]

    assert (refresh.read_fresh(read), reads) == ("apple", ["apple"])

    def read_while_another_indexes(freshness):
        text = read(freshness)
        other = threading.Thread(target=refresh.refresh)
        other.start()
        other.join()
        return text

    write_notes({"a.md": "mango"})
    time.sleep(0.05)  # so that the other's stamp is a settled one, and this look finds nothing to do
    assert refresh.read_fresh(read_while_another_indexes) == "mango"


def test_looks_asked_for_at_once_share_one_that_began_after_they_asked(write_notes, monkeypatch):
    ingest([folder := write_notes({"a.md": "apple"})], embed=False)
    walk, walked = Walk.run, []

    def slow(self):
        walk(self)
        walked.append(self)
        time.sleep(0.3)

    monkeypatch.setattr(Walk, "run", slow)
    with ThreadPoolExecutor(6) as pool:
        pool.submit(refresh.refresh)
        while not walked:
            time.sleep(0.01)
        (folder / "b.md").write_text("banana")
        counts = list(pool.map(lambda _: list_notes(OWNER).count, range(5)))
    assert counts == [2] * 5 and len(walked) == 2


def test_hidden_tool_and_excluded_files_are_left_out(write_notes):
    left_out = [".trash/a.md", "node_modules/a.md", "logseq/bak/a.md", "env/a.md", "drafts/a.md", "Old/a.md"]
    left_out += ["x.tmp.md", "deep/skip.md"]
    rules = {".sbignore": "drafts/\n!\n", "deep/.sbignore": "skip.md", "env/pyvenv.cfg": ""}
    rules[".obsidian/app.json"] = r'{"userIgnoreFilters": ["Old/", "/\\.tmp\\./", "/(/"]}'
    ingest([write_notes(dict.fromkeys([*left_out, "skip.md", "deep/keep.md"], "text") | rules)], embed=False)
    assert indexed() == ["notes/deep/keep.md", "notes/skip.md"]


def test_each_file_that_cannot_be_read_is_named_and_the_rest_goes_on(write_notes):
    folder = write_notes({"good.md": "fine", "binary.md": bytes(range(256)) * 8, "cut.pdf": b"%PDF-1.7\n1 0 obj"})
    write_notes({"secret.md": "outside"}, "elsewhere")
    (folder / "loop").symlink_to(folder)
    (folder / "out.md").symlink_to(folder.parent / "elsewhere/secret.md")
    os.mkfifo(folder / "pipe.md")
    with (folder / "huge.md").open("wb") as file:
        file.truncate(21_000_000)
    time.sleep(0.05)  # until the files' stamps have settled
    for report in (ingest([folder], embed=False), ingest(embed=False), status()):
        names = [Path(file.path).name for file in report.skipped]
        assert names == ["binary.md", "cut.pdf", "huge.md", "loop", "out.md", "pipe.md"]
    revision = knowledge.revision()
    writer.write([writer.read(list_sources()[0], "notes/binary.md", None)])
    assert knowledge.revision() == revision
    assert indexed() == ["notes/good.md"]


def test_sources_of_one_name_stay_distinct(write_notes):
    work, own = (write_notes({"a.md": "text"}, f"{name}/notes") for name in ("work", "own"))
    ingest([work, own], embed=False)
    assert indexed() == ["notes-2/a.md", "notes/a.md"]
    assert (file_of("notes-2/a.md"), path_of(own / "a.md")) == (own / "a.md", "notes-2/a.md")
    assert file_of("notes/../../own/notes/a.md") is None
    remove_source("notes")
    assert indexed() == ["notes-2/a.md"]
    assert (work / "a.md").exists()


def test_overlapping_sources_index_a_note_once(write_notes):
    folder = write_notes({"a.md": "text", "b.md": "text", "inner/c.md": "text"})
    ingest([folder / "a.md", folder / "inner"], embed=False)
    assert indexed() == ["inner/c.md", "notes/a.md"]
    ingest([folder, folder / "b.md"], embed=False)
    assert indexed() == ["inner/c.md", "notes/a.md", "notes/b.md"]
    remove_source("inner")
    assert indexed() == ["notes/a.md", "notes/b.md", "notes/inner/c.md"]


def test_a_wrong_path_adds_nothing(write_notes):
    with pytest.raises(SbError, match="no folder or file at nowhere"):
        ingest([write_notes({"a.md": "text"}), "nowhere"])
    assert list_sources()[0].sample


def test_the_sample_notes_serve_until_a_source_is_added(write_notes):
    assert "sample notes" in search("launch", OWNER, mode="keyword").notices[0]
    assert len(indexed()) > 30
    add_sources([write_notes({"a.md": "text"})])
    assert not search("launch", OWNER, mode="keyword", fresh=False).results
    assert indexed() == ["notes/a.md"]


def test_the_sample_notes_follow_the_calendar_until_they_are_edited():
    def newest_day(today):
        return max(file.stem for file in sample_folder(today).rglob("????-??-??.md"))

    assert "2031-06-02" <= newest_day(date(2031, 6, 11)) <= "2031-06-09"
    assert "2031-06-09" < newest_day(date(2031, 7, 2)) <= "2031-06-30"
    (sample_folder(date(2031, 7, 2)) / "mine.md").write_text("keep me")
    assert (sample_folder(date(2032, 1, 1)) / "mine.md").exists()


@pytest.mark.parametrize(("leave_folder", "why"), [(False, "is missing"), (True, "is suddenly empty")])
def test_a_source_that_is_away_keeps_its_index(write_notes, leave_folder, why):
    folder = write_notes({"a.md": "apple"})
    ingest([folder])
    away = folder.rename(folder.with_name("away"))
    if leave_folder:
        folder.mkdir()
    result = search("apple", OWNER)
    assert not result.results
    assert why in result.notices[0]
    assert ingest().removed == 0
    away.replace(folder)
    report = ingest()
    assert (report.added, report.embedded, found("apple")) == (0, 0, ["notes/a.md"])


def test_advice_can_be_pasted_into_a_shell(write_notes):
    folder = write_notes({"a.md": "apple"}, "My Notes")
    ingest([folder], embed=False)
    folder.rename(folder.with_name("away"))
    assert "`sb sources remove 'My Notes'`" in search("apple", OWNER, mode="keyword").notices[0]


def test_a_stall_of_the_whole_process_is_no_silence_of_the_source(write_notes, monkeypatch):
    ingest([write_notes({"a.md": "apple"})], embed=False)
    stalled, run, join = threading.Event(), Walk.run, threading.Thread.join

    def stall_once(thread, timeout=None):
        time.sleep(1.1)
        threading.Timer(0.05, stalled.set).start()
        monkeypatch.setattr(threading.Thread, "join", join)

    monkeypatch.setattr(Walk, "run", lambda walk: (stalled.wait(), run(walk)))
    monkeypatch.setattr(threading.Thread, "join", stall_once)
    assert search("apple", OWNER, mode="keyword").results


def test_a_source_that_hangs_is_left_out(write_notes, monkeypatch):
    ingest([write_notes({"a.md": "apple"}, "mount"), write_notes({"b.md": "apple"})], embed=False)
    released, run = threading.Event(), Walk.run
    monkeypatch.setattr(Walk, "run", lambda walk: (walk.source.name == "mount" and released.wait(), run(walk)))
    try:
        result = search("apple", OWNER, mode="keyword")
    finally:
        released.set()
    assert [passage.path for passage in result.results] == ["notes/b.md"]
    assert "not answering" in result.notices[0]


def test_changes_there_is_no_time_for_are_counted_and_never_shown_stale(write_notes, monkeypatch):
    folder = write_notes({"a.md": "- [ ] apple [[b]]\n\nDecision: go", "b.md": "apple"})
    ingest([folder], embed=False)
    monkeypatch.setattr(catching_up, "LARGE_FILE_BYTES", 20)
    write_notes({"a.md": "now a long note about mangoes"})
    with background.ingest_lock("reading"):
        lists = [open_loops(OWNER), decisions(OWNER), backlinks("b", OWNER)]
    assert [(listed.count, "1 change still pending" in listed.notices[0]) for listed in lists] == [(0, True)] * 3
    result = search("apple", OWNER, mode="keyword")
    assert (result.pending, [passage.path for passage in result.results]) == (1, ["notes/b.md"])
    wait_for(lambda: not background.is_indexing())
    assert found("mangoes") == ["notes/a.md"]


def test_a_moved_note_keeps_its_embeddings(write_notes):
    folder = write_notes({"a.md": "# Plan\n\nShip in spring.", "sub/other.md": "Other"})
    assert ingest([folder]).embedded == 2
    (folder / "a.md").rename(folder / "sub/b.md")
    report = ingest()
    assert (report.added, report.embedded, report.unembedded) == (1, 0, 0)


def test_a_model_that_cannot_load_leaves_keyword_search_and_the_old_vectors(write_notes, monkeypatch, tmp_path):
    ingest([write_notes({"a.md": "apple"})])
    monkeypatch.setenv("SB_EMBEDDING__MODEL", str(tmp_path / "no-model"))
    result = search("apple", OWNER)
    assert (result.mode, len(result.results), vectors.unembedded_count()) == ("keyword", 1, 1)
    assert "by keyword" in result.notices[0]
    monkeypatch.delenv("SB_EMBEDDING__MODEL")
    assert status().embedded == 1


def test_a_change_of_model_embeds_again(write_notes):
    ingest([write_notes({"a.md": "apple"})])
    knowledge.set_fact("model", "the-one-before")
    knowledge.rows("UPDATE vectors SET vector = zeroblob(64)")
    assert status().embedded == 0
    assert search("fruit", OWNER).relevance.similarity > 0.3


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"junk" * 5000, lambda data: data[:9000], lambda data: data[:8192] + b"\xff" * (len(data) - 8192)],
)
def test_a_damaged_index_rebuilds_itself(write_notes, damage):
    ingest([write_notes({"a.md": "apple"})], embed=False)
    knowledge.close_all()
    knowledge.path.write_bytes(damage(knowledge.path.read_bytes()))
    assert found("apple") == ["notes/a.md"]


def test_a_killed_ingest_is_finished_by_two_at_once(write_notes):
    folder = write_notes({f"{number}.md": f"# Note {number}\n\nword{number} " * 5 for number in range(1200)})
    command = [SB, "ingest", str(folder), "--no-embed"]
    count = "SELECT count(*) FROM notes"
    knowledge.rows(count)
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as first:
        wait_for(lambda: knowledge.rows(count) != [(0,)])
        first.send_signal(signal.SIGKILL)
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as second:
        assert ingest(embed=False).notes == 1200
    assert (second.returncode, knowledge.is_sound(), set(found("word7"))) == (0, True, {"notes/7.md"})


def test_the_watcher_reports_a_new_note(write_notes):
    add_sources([write_notes({"a.md": "apple"})])
    seen = []
    watcher = watch(lambda index: seen.append(index.notes))
    try:
        wait_for(lambda: seen == [1])
        write_notes({"b.md": "banana"})
        wait_for(lambda: seen[-1] == 2)
    finally:
        watcher.stop()


NAMES = st.sampled_from(["a.md", "b.md", "sub/a.md", "sub/笔记 #1.md", "c.txt"])
LINES = [
    "# Café plan",
    "## Next",
    "- [ ] ship 📅 2027-05-14",
    "see [[a]] #tag",
    "知识管理 ship",
    "Decision: go",
    "",
    "\0" * 9,
]
TEXTS = st.lists(st.sampled_from(LINES), max_size=6).map("\n".join)
EDITS = st.tuples(st.sampled_from(["write", "write", "delete", "move"]), NAMES, NAMES, TEXTS)


def contents():
    tables = {"passages": "line, text", "tasks": "line, text, due", "links": "line, name", "facets": "key, value"}
    tables["link_names"] = "name, key"
    sql = "SELECT path, title, date, {} FROM {} JOIN notes ON notes.id = note_id"
    scores = "SELECT path, rank FROM note_words('ship OR cafe') LEFT JOIN notes ON id = note_words.rowid"
    queries = [*(sql.format(columns, table) for table, columns in tables.items()), scores]
    return [sorted(map(repr, knowledge.rows(query))) for query in [*queries, "SELECT path, problem FROM files"]]


@settings(max_examples=20)
@given(st.lists(EDITS, max_size=10))
def test_any_run_of_edits_ends_as_a_fresh_ingest_would(tmp_path, edits):
    folder = Path(tempfile.mkdtemp(dir=tmp_path))
    (folder / "sub").mkdir()
    (folder / "kept.md").write_text("ship")
    add_sources([folder])
    for action, name, other, text in edits:
        if action == "write":
            (folder / name).write_text(text)
        elif action == "delete":
            (folder / name).unlink(missing_ok=True)
        elif (folder / name).exists():
            shutil.move(folder / name, folder / other)
        refresh.refresh()
    ingest(embed=False)
    incremental = contents()
    knowledge.discard()
    ingest(embed=False)
    assert incremental == contents()


def test_a_slow_look_does_not_drop_a_note_that_another_has_indexed_since(write_notes):
    folder = write_notes({"a.md": "one", "b.md": "two"})
    ingest([folder], embed=False)
    look = Look()
    look.changes(5)
    write_notes({"late.md": "three"})
    refresh.refresh()
    assert look.changes(5).gone == {}


def test_a_renamed_folder_is_seen_after_a_look_that_found_no_change(write_notes):
    folder = write_notes({"old/a.md": "one"})
    time.sleep(0.05)  # a file that was written just now is read once more
    ingest([folder], embed=False)
    assert Look().changes(5).changed == []
    (folder / "old").rename(folder / "new")
    assert indexed() == ["notes/new/a.md"]
