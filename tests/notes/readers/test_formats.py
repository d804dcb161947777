import io
import json
import os
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sbtui.core import limits
from sbtui.core.errors import SbError
from sbtui.notes.readers import parse_note, read_text
from tests.support.documents import pdf, word

PDF = pdf("Lease of the café\nRent is 900.", "", "Notice is three months.", title="Lease")
WORD = word(
    ("Title", "Handbook"),
    ("Heading 2", "Time off"),
    ("Normal", "Ask Zoë first."),
    ("List Bullet", "TODO: book it"),
    table=[["Kind", "Days"], ["Holiday", "25"]],
)
HTML = """<html><head><title>Guide</title><style>p {color: red}</style></head><body><nav>Home</nav>
<h2>Set <em>up</em></h2><p>Caf&eacute; first,
then tea.<script>track()</script><ul><li><input type=checkbox> boil<li><p>pour</ul><pre>TODO: code\n  more</pre>"""
CANVAS = {
    "nodes": [
        {"id": "b", "type": "file", "file": "Plans/Alpha.md", "x": 0, "y": 90},
        {"id": "a", "type": "text", "text": "# Idea\n- [ ] try it\n```", "x": 0, "y": 0},
    ],
    "edges": [{"fromNode": "a", "toNode": "b", "label": "leads to"}],
}


@pytest.fixture
def read(write_notes):
    """Parses a file, and checks that its passages are where they say."""

    def read(name, content):
        file = write_notes({name: content}) / name
        note, lines = parse_note(file), read_text(file).split("\n")
        assert all(p.text in "\n".join(lines[p.line - 1 : p.end_line]) for p in note.passages)
        return note

    return read


def test_a_pdf_is_cited_by_page(read):
    note = read("scan 1.PDF", PDF)
    assert note.title == "Lease"
    assert [(p.fragment, p.text) for p in note.passages] == [
        ("page=1", "Lease of the café\nRent is 900."),
        ("page=3", "Notice is three months."),
    ]


def test_a_word_file_keeps_headings_lists_and_tables(read):
    note = read("a.docx", WORD)
    assert (note.title, [task.text for task in note.tasks]) == ("Handbook", ["book it"])
    assert [(p.fragment, p.text) for p in note.passages] == [
        ("time-off", "## Time off\n\nAsk Zoë first.\n\n- TODO: book it\n\nKind | Days\nHoliday | 25")
    ]


def test_html_gives_what_a_reader_sees(read):
    note = read("a.html", HTML)
    assert (note.title, [task.text for task in note.tasks]) == ("Guide", ["boil"])
    assert [(p.fragment, p.text) for p in note.passages] == [
        ("set-up", "## Set up\n\nCafé first, then tea.\n\n- [ ] boil\n- pour\n\nTODO: code\n  more")
    ]


def test_deep_html_loses_no_text(read):
    assert [p.text for p in read("a.html", "<div>" * 5000 + "deep").passages] == ["deep"]


def test_a_canvas_gives_its_cards_and_arrows(read):
    note = read("Map.canvas", json.dumps(CANVAS))
    assert (note.title, [task.text for task in note.tasks]) == ("Map", ["try it"])
    assert note.links[0].target == "Plans/Alpha.md"
    assert "Idea → leads to → [[Plans/Alpha.md]]" in note.passages[0].text


def test_an_empty_note_and_a_stray_control_character_are_fine(read):
    assert (read("Empty.md", "").title, read("Empty.md", "").passages) == ("Empty", [])
    assert read("a.md", "pasted\0 text").passages[0].text == "pasted\0 text"


def unpacks_to(size):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * size)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("cut.pdf", PDF[:300], "damaged or cut off"),
        ("scan.pdf", pdf("", ""), "no text"),
        ("cut.docx", WORD[:5000], "damaged"),
        ("bomb.docx", unpacks_to(3 * limits.MB), "unpacked, it is over the limit"),
        ("image.md", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", "binary"),
        ("image.html", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", "binary"),
        ("zip.md", WORD, "not text"),
        ("list.canvas", "[1]", "not a valid canvas"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_bad_file_gives_the_reason(read, monkeypatch, name, content, reason):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 2 * limits.MB)
    with pytest.raises(SbError, match=reason):
        read(name, content)


def test_what_is_too_large_or_no_file_is_refused_unread(tmp_path):
    for name, size in (("big.md", 20_000_001), ("big.pdf", 200_000_001)):
        (tmp_path / name).touch()
        os.truncate(tmp_path / name, size)
    os.mkfifo(tmp_path / "pipe.md")
    (tmp_path / "loop.md").symlink_to("loop.md")
    reasons = {"big.md": "20 MB", "big.pdf": "200 MB", "pipe.md": "regular", "loop.md": "links", "gone.md": "no such"}
    for name, reason in reasons.items():
        with pytest.raises(SbError, match=reason):
            parse_note(tmp_path / name)


@given(st.sampled_from([("a.pdf", PDF), ("a.docx", WORD)]), st.floats(0, 1), st.binary(max_size=9))
def test_a_damaged_document_gives_a_note_or_a_reason(tmp_path, sample, where, noise):
    name, data = sample
    at = int(where * len(data))
    try:
        assert parse_note(tmp_path / name, "", data[:at] + noise + data[at + 9 :]).title
    except SbError as error:
        assert str(error).endswith(".")
