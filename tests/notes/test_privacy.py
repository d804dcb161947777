import os
import time
from pathlib import Path

import pytest

from sbtui.notes.ingest import ingest
from sbtui.notes.privacy import SETTLING_NS, is_private, pattern_warnings, private_among, private_files
from sbtui.notes.readers import parse_note
from sbtui.notes.sources import add_sources
from tests.support.documents import pdf, word

MARKED = [
    "---\nprivate: true\n---\n",
    "---\nPrivate: maybe\n---\n",
    "---\nprivate:\n---\n",
    '---\n{"private": true}\n---\n',
    "---\nbroken: [\nprivate: true\n---\n",
    "---\nprivate:true\n---\n",
    "---\nprivate: true\nprivate: false\n---\n",
    "---\ntitle: never closed\n\nprivate: 1\n",
    "\n\n---\nprivate: true\n---\n",
    "# Title first\n---\nprivate: true\n---\n",
    "# Title first\n---\ntags:\n  - private\n---\n",
    "+++\nprivate = true\n+++\n",
    "private:: true\n",
    "- a block\n  private:: true\n",
    "Text [private:: yes]",
    "---\ntags: [a, Private]\n---\n",
    "---\ntags:\n  - a\n  - #private\n---\n",
    "---\nx: {{y}}: z\ntag: private/health\n---\n",
    "tags:: a, [[Private]]\n",
    "Text #PRIVATE/health.",
    "#work/private",
    "Text (#private)",
    "%% #private %%",
    "%%#private%%",
    "- #[[private]]",
    "Text\n\n    #private",
    "---\r\nprivate: true\r\n---\r\n".encode("utf-16"),
    b"\xef\xbb\xbf---\nprivate: true\n---\n",
]
UNMARKED = [
    "---\nprivate: false\n---\n",
    "---\nprivate: No # for now\n---\n",
    "private:: false\n",
    "---\ntitle: Private equity\ntags: [private-equity]\n---\n",
    "A private matter. #privateer [see](#private) https://example.com/#private [[Note#private]]",
    "Use `#private` or\n```\nprivate: true\n#private\n```\n",
]


@pytest.fixture
def vault(write_notes):
    def make(files):
        folder = write_notes(files)
        add_sources([folder])
        return folder

    return make


def private_names(folder):
    return {file.relative_to(folder).as_posix() for file in private_files()}


@pytest.mark.parametrize(("text", "private"), [(text, text in MARKED) for text in MARKED + UNMARKED])
def test_marks_in_a_note(vault, text, private):
    file = vault({"a.md": text}) / "a.md"
    assert is_private(file) == parse_note(file).private == private


def test_marks_in_other_formats_and_in_copies(vault):
    marked = {
        "a.txt": "#private",
        "a.org": "#+FILETAGS: :work:private:",
        "b.org": "* Head :private:",
        "c.org": ":PROPERTIES:\n:private: t\n:END:",
        "a.canvas": '{"nodes": [{"text": "a\\n#private"}]}',
        "a.html": "<p>#private</p>",
        "b.html": "---\nprivate: true\n---\n<p>text</p>",
        "a.pdf": pdf("#private"),
        "a.docx": word(("Normal", "text"), keywords="hr; Private"),
        ".trash/a.md": "#private",
        "a.md.bak": "#private",
        "a.md~": "#private",
        "diary": "---\nprivate: true\n---\n",
    }
    others = {"b.pdf": pdf("public"), "a.py": "#private", "package.json": '{"private": true}', "a.png": b"\x89\0\x81"}
    folder = vault(marked | others)
    assert private_names(folder) == set(marked)


@pytest.mark.parametrize(
    "pattern", ["hr/", "hr", "/hr", "hr/**", "notes/hr/", "/notes/hr/*", "*/hr/", "./hr", "HR/", "pay*.md", "{root}/hr"]
)
def test_patterns_in_the_settings(vault, monkeypatch, pattern):
    folder = vault({"hr/2026/pay.md": "", "hr.md": "", "other/a.md": ""})
    monkeypatch.setenv("SB_PRIVACY__PRIVATE", f'["{pattern.format(root=folder)}"]')
    assert private_names(folder) == {"hr/2026/pay.md"}
    assert pattern_warnings() == []


def test_a_pattern_that_matches_nothing_is_warned_of(vault, monkeypatch):
    vault({"journal/a.md": ""})
    monkeypatch.setenv("SB_PRIVACY__PRIVATE", '["notes", "jornal/", "!x"]')
    (warning,) = pattern_warnings()
    assert "jornal/" in warning


def test_ignore_files_at_any_depth(vault):
    ignore = "# comment\r\n!\r\nnotes/hr/\r\n*.key\r\n!open.key\r\n!hr/b.md\r\n".encode("utf-16")
    names = ["hr/a.md", "hr/b.md", "x.key", "open.key", "deep/a.md", "deep/b.md", "a.md"]
    folder = vault({".sbignore": ignore, "deep/.sbignore": "/a.md"} | dict.fromkeys(names, ""))
    assert private_names(folder) == {"hr/a.md", "hr/b.md", "x.key", "deep/a.md"}


def test_an_ignore_file_matches_no_more_than_git_would(vault):
    folder = vault({".sbignore": "notes/\n*/drafts/", "notes/a.md": "", "drafts/b.md": "", "c.md": ""})
    assert private_names(folder) == {"notes/a.md"}


def test_files_outside_the_sources(vault, write_notes, monkeypatch):
    vault({"a.md": ""})
    other = write_notes({"a.md": "#private", "b.md": "", "c.md": "", "hr/d.md": "", ".sbignore": "b.md"}, "other")
    monkeypatch.setenv("SB_PRIVACY__PRIVATE", "hr/")
    monkeypatch.chdir(other)
    assert private_among(["a.md", "b.md", "c.md", "hr/d.md", "hr/../b.md"]) == {"a.md", "b.md", "hr/d.md", "hr/../b.md"}


def test_links_hide_nothing_in_either_direction(vault, write_notes, monkeypatch):
    folder, outside = vault({"hr/pay.md": "", "tagged.md": "#private"}), write_notes({"day.md": ""}, "outside")
    monkeypatch.setenv("SB_PRIVACY__PRIVATE", '["/hr", "/journal"]')
    (folder / "journal").symlink_to(outside)
    (folder / "again").symlink_to(folder)
    Path("pay.md").symlink_to(folder / "hr/pay.md")
    Path("code.py").symlink_to(folder / "tagged.md")
    Path("people").symlink_to(folder / "hr")
    files = {"pay.md", "code.py", "people/pay.md", str(outside / "day.md"), str(folder / "again/hr/pay.md")}
    assert private_among(files) == files
    assert set(private_files()) == {folder / "hr/pay.md", folder / "tagged.md", outside / "day.md"}


def test_a_change_counts_at_once_even_with_the_same_size_and_time(vault, home):
    folder = vault({"a.md": "#privatx", "b.md": "", "c.md": ""})
    files = {str(folder / name) for name in ("a.md", "b.md", "c.md")}
    time.sleep(SETTLING_NS / 1e9 * 1.5)
    assert private_among(files) == set()
    before = (folder / "a.md").stat()
    (folder / "a.md").write_text("#private")
    os.utime(folder / "a.md", ns=(before.st_atime_ns, before.st_mtime_ns))
    (folder / ".sbignore").write_text("b.md")
    (home / "config.yaml").write_text("privacy:\n  private: [c.md]\n")
    assert private_among(files) == files


def test_an_indexed_document_is_judged_again_once_it_changes(vault):
    folder = vault({"a.pdf": pdf("public"), "b.pdf": pdf("#private")})
    time.sleep(SETTLING_NS / 1e9 * 1.5)
    ingest(embed=False)
    assert private_names(folder) == {"b.pdf"}
    (folder / "a.pdf").write_bytes(pdf("#private"))
    assert private_names(folder) == {"a.pdf", "b.pdf"}


def test_what_cannot_be_judged_is_private(vault):
    folder = vault({"cut.pdf": b"%PDF-1.4", "odd/.sbignore": b"\x81\0", "odd/a.md": "", "fine.md": ""})
    (folder / "loop.md").symlink_to("loop.md")
    doubtful = {str(folder / name) for name in ("cut.pdf", "odd/a.md", "loop.md", "deleted.md", "nul\0.md")}
    assert private_among({*doubtful, str(folder / "fine.md"), str(folder)}) == doubtful
