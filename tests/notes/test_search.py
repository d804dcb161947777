import os
import time
from datetime import date, timedelta
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from sbtui.core.evidence import OWNER, Filters, Scope
from sbtui.notes import vectors
from sbtui.notes.explain import explain
from sbtui.notes.ingest import ingest
from sbtui.notes.listing import find_notes, list_notes
from sbtui.notes.search import search

HOSTED = Scope(private=False)
NOTES = {
    "ticket.md": "The sensor fault is tracked as PIO-1384, among many other things that we saw this winter.",
    "near.md": "PIO 1384 PIO 1384 PIO-13840, release 2026.4.1 and 2026.4.10.2, and src a py, a.py in src.",
    "release.md": "We shipped 2026.4.10 after a fix to src/a.py and a long wait for the reviewers.",
    "phrase.md": "In the end the cold\n**room** door was replaced, with much else besides.",
    "scattered.md": "Door, door. A room, a cold room. Cold rooms door.",
    "Roadmap.md": "---\naliases: [North Star]\ntags: [plan/2027]\nowner: '[[Zoë Ito]]'\n---\nThree themes.",
    "talk.md": "The roadmap, the roadmap, the north star: we talked of the roadmap and its north star.",
    "empty-page.md": "",
    "food/cafe.md": "Crème brûlée at the CAFÉ in Łódź.",
    "zh.md": "我们讨论了知识管理的方法，还有我的猫。",
    "ja.md": "東京でデータベースを設計した。",
    "ko.md": "서울에서 회의를 했습니다",
    "car.md": "The automobile would not start, so a mechanic replaced its battery.",
    "languages.md": "We chose C++ for the firmware 🚀.",
    "vitamins.md": "Vitamin C, C and more C.",
}


@pytest.fixture
def notes(write_notes):
    ingest([write_notes(NOTES)])


def names(query, scope=OWNER, **options):
    return [Path(passage.path).stem for passage in search(query, scope, **options).results]


@pytest.mark.parametrize("mode", ["hybrid", "keyword"])
def test_the_meant_note_is_first(notes, mode):
    meant = {
        "PIO-1384": "ticket",
        "what is the state of pio-1384?": "ticket",
        "2026.4.10": "release",
        "src/a.py": "release",
        '"cold room door"': "phrase",
        "roadmap": "Roadmap",
        "north star": "Roadmap",
        "empty page": "empty-page",
        "zoe": "Roadmap",
        "creme brulee": "cafe",
        "lodz": "cafe",
        "知识": "zh",
        "猫": "zh",
        "知识管理": "zh",
        "データ": "ja",
        "회의": "ko",
        "C++": "languages",
        "🚀": "languages",
    }
    assert {query: next(iter(names(query, mode=mode)), None) for query in meant} == meant


def test_meaning_finds_what_words_cannot(notes):
    assert names("car trouble", mode="vector")[0] == names("vehicle trouble")[0] == "car"
    assert names("vehicle trouble", mode="keyword") == []


def test_the_last_word_may_be_unfinished_while_typing(notes):
    assert names("mecha", mode="keyword", typing=True) == ["car"]
    assert names("mecha ", mode="keyword", typing=True) == []


def test_relevance_tells_whether_the_notes_bear_on_the_query(notes):
    assert search("why would the automobile not start?", OWNER).relevance.confidence > 0.5
    assert search("who painted the Sistine Chapel?", OWNER).relevance.confidence < 0.5


def test_a_note_that_is_not_embedded_is_not_pushed_down(notes, write_notes, monkeypatch):
    monkeypatch.setattr(vectors, "catch_up", lambda: False)
    write_notes({"new.md": "Battery warranty: the battery has a warranty of two years."})
    assert names("battery warranty")[0] == "new"


def test_a_search_embeds_a_new_note(notes, write_notes):
    write_notes({"pet.md": "Our puppy chews the furniture."})
    assert names("dog behaviour")[0] == "pet"


def test_date_words_rank_and_only_filters_exclude(write_notes):
    yesterday, long_ago = date.today() - timedelta(days=1), date.today() - timedelta(days=400)
    files = {
        f"{yesterday}.md": "We met and spoke of the budget, the office and the weather.",
        "mention.md": f"---\ndate: {long_ago}\n---\nThe budget review with the board is on {yesterday}.",
        "old.md": f"---\ndate: {long_ago}\n---\nBudget talk.",
    }
    folder = write_notes(files)
    os.utime(folder / "old.md", (time.time() - 86400,) * 2)
    ingest([folder])
    assert names("budget yesterday") == [str(yesterday), "mention", "old"]
    assert names("budget yesterday", dates=False)[0] == "old"
    assert names("what changed yesterday?")[0] == "old"
    assert names("budget", filters=Filters(since=yesterday)) == [str(yesterday)]
    assert sorted(names("budget", filters=Filters(until=long_ago))) == ["mention", "old"]


@pytest.mark.parametrize(
    "filters",
    [
        Filters(tags=["#Client"]),
        Filters(where={"Status": "on hold"}),
        Filters(paths=["deals [old]"]),
        Filters(paths=["notes/**/wanted.md"]),
        Filters(paths=["cafe\u0301"]),
        Filters(paths=["CAFÉ"]),
        Filters(paths=["[V-X]ANTED.*"]),
    ],
)
def test_filters_apply_before_the_cut(write_notes, filters):
    crowd = {f"{number}.md": "budget budget #clients" for number in range(150)}
    wanted = "---\nstatus: On hold\ntags: [client/acme]\n---\nA long note that names the budget once."
    ingest([write_notes(crowd | {"deals [old]/café/wanted.md": wanted})], embed=False)
    assert names("budget", filters=filters, mode="keyword") == ["wanted"]
    assert list_notes(OWNER, filters).count == 1


def test_private_notes_are_withheld_before_the_cut_and_counted(write_notes, monkeypatch):
    monkeypatch.setenv("SB_PRIVACY__PRIVATE", "journal/")
    crowd = {f"journal/{number}.md": "salary salary" for number in range(150)}
    ingest([write_notes(crowd | {"open.md": "A long note that names the salary once."})], embed=False)
    result = search("salary", HOSTED, mode="keyword", top_k=5)
    assert ([passage.path for passage in result.results], result.withheld) == (["notes/open.md"], 5)
    assert list_notes(HOSTED, query="salary").withheld == 150
    write_notes({"open.md": "The salary. #private"})
    assert names("salary", HOSTED, mode="keyword", fresh=False) == []


def test_a_members_search_is_narrowed_to_their_files(write_notes):
    files = dict.fromkeys(["alpha/a.md", "alpha-2/b.md", "alpha0/c.md", "alpha.md", "one.md", "one.md.md"], "budget")
    ingest([folder := write_notes(files)], embed=False)
    member = Scope(private=False, within=(f"{folder}/alpha", f"{folder}/one.md"))
    result = search("budget", member, mode="keyword")
    assert (sorted(one.path for one in result.results), result.withheld) == (["notes/alpha/a.md", "notes/one.md"], 0)


def test_a_search_that_skips_the_walk_still_checks_what_it_returns(notes, write_notes):
    write_notes({"car.md": "Sold the mechanic a bicycle."})
    assert search("mechanic", OWNER, fresh=False).results[0].text == "Sold the mechanic a bicycle."


def test_a_reranker_that_cannot_load_is_reported(notes, monkeypatch, tmp_path):
    monkeypatch.setenv("SB_SEARCH__RERANKER", str(tmp_path / "no-model"))
    result = search("automobile", OWNER)
    assert result.results[0].path == "notes/car.md"
    assert "not reranked" in result.notices[0]


def test_explain_gives_the_reason(notes, write_notes):
    def why(note, filters=None):
        return " ".join(explain("automobile tyres", note, top_k=3, mode="hybrid", filters=filters).reasons)

    write_notes({".sbignore": "food/"})
    assert "has the words: automobile" in why("notes/car.md")
    assert "lacks the words: tyres" in why("car")
    assert "filters" in why("notes/car.md", Filters(tags=["plan"]))
    assert ".sbignore" in why("notes/food/cafe.md")
    assert ".sbignore" in why("food/cafe.md")


def test_completion_finds_notes_by_part_of_a_name(notes):
    assert [note.path for note in find_notes("north")] == ["notes/Roadmap.md"]
    assert [note.path for note in find_notes("food/ca")] == ["notes/food/cafe.md"]


@given(st.text(st.characters(exclude_categories=[])) | st.text("\"'*^:()-+{}. ORANDE猫é\u0301\0", max_size=12))
@example("NEAR(a b) AND " * 5000)
@example('"猫 \u0301" last week')
@example("\udcff.md")
def test_no_query_raises(notes, query):
    assert search(query, HOSTED, typing=True).model_dump_json()
    assert list_notes(OWNER, Filters(paths=[query], tags=[query]), query).count <= len(NOTES)
    assert len(find_notes(query)) <= len(NOTES)
