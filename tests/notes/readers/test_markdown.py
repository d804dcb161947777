from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sbtui.core.errors import SbError
from sbtui.notes.readers import SUFFIXES, anchor, markdown, outline, parse_note
from sbtui.notes.readers.passages import BYTES_PER_WORD, PASSAGE_WORDS

NOTE = """---
title: Café plan
tags: [Work/Alpha, q3]
aliases:
  - Plan, the first
date: 2026-05-14
owner: [[Zoë]]
---
# Plan

Costs £5 – see [[Budget#Totals|the budget]]. #Urgent

## Next steps
- [ ] call Zoë
"""


def test_a_note_is_read_whole(parse):
    note = parse(NOTE)
    assert (note.title, note.aliases, note.date) == ("Café plan", ["Plan, the first"], date(2026, 5, 14))
    assert note.tags == ["work/alpha", "q3", "urgent"]
    assert note.properties["owner"] == ["[[Zoë]]"]
    assert [(p.heading, p.fragment, p.line, p.end_line) for p in note.passages] == [
        ("Plan", "plan", 9, 11),
        ("Plan > Next steps", "next-steps", 13, 14),
    ]
    assert [(link.line, link.target) for link in note.links] == [(7, "Zoë"), (11, "Budget")]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_way_it_was_saved_changes_nothing(parse, codec, newline):
    assert parse(NOTE.replace("\n", newline).encode(codec)) == parse(NOTE)


@pytest.mark.parametrize(
    ("heading", "fragment"),
    [
        ("A - B", "a---b"),
        ("What's *next*? 🚀", "whats-next-"),
        ("[The docs](https://example.com/a) and `a_b`", "the-docs-and-a_b"),
        ("_Stressed_ R&amp;D ##", "stressed-rd"),
        ("Größe und 日本語 हिन्दी", "größe-und-日本語-हिन्दी"),
    ],
)
def test_anchors_are_github_slugs(parse, heading, fragment):
    assert parse(f"## {heading}\ntext").passages[0].fragment == fragment


def test_repeated_headings_get_numbers_and_only_real_ones_count(parse):
    text = "# A\n# A\n# A-1\n```\n# code\n```\n%%\n# hidden\n%%\n#tag\n\nUnder\n---\n- item\n  -\n"
    assert [section.fragment for section in parse(text).sections] == ["a", "a-1", "a-1-1", "under"]


def test_any_line_has_an_anchor(write_notes):
    note = outline(write_notes({"a#b.md": NOTE}) / "a#b.md")
    assert [anchor("n/a#b.md", note.fragment_at(line)) for line in (2, 12, 14)] == [
        "n/a#b.md",
        "n/a#b.md#plan",
        "n/a#b.md#next-steps",
    ]


@pytest.mark.parametrize(
    ("text", "path", "title"),
    [
        ("# Heading\ntext", "n/file.md", "Heading"),
        ("## Section\ntext", "n/file.md", "file"),
        ("# One\ntext\n# Two\ntext", "n/file.md", "file"),
        ("- block", "n/pages/a___b%3F.md", "a/b?"),
        ("text", "n/100%fair.md", "100%fair"),
        ("title:: Page\n\n- block", "n/pages/a.md", "Page"),
        ("#+TITLE: Org page\n* Head", "n/a.org", "Org page"),
    ],
)
def test_titles(parse, text, path, title):
    assert parse(text, path).title == title


@pytest.mark.parametrize(
    ("text", "path", "day"),
    [
        ("", "n/2026-05-14 standup.md", date(2026, 5, 14)),
        ("", "n/journals/2026_05_14.md", date(2026, 5, 14)),
        ("", "n/daily/2026/05/14.md", date(2026, 5, 14)),
        ("", "n/202605141230 idea.md", date(2026, 5, 14)),
        ("", "n/May 14th, 2026.md", date(2026, 5, 14)),
        ("---\nCreated: 14 May 2026\n---\n", "n/2020-01-01.md", date(2026, 5, 14)),
        ("---\ndate: 2026-13-45\n---\n", "n/2026-05-14.md", date(2026, 5, 14)),
        ("---\ndate: 01/02/2026\n---\n", "n/12345678.md", None),
    ],
)
def test_dates(parse, text, path, day):
    assert parse(text, path).date == day


def test_property_values_stay_as_written(parse):
    note = parse("---\nok: no\nat: 12:30\ntags: #a #b\nplace:\n  city: Oslo\nempty:\n---\n")
    assert note.properties == {"ok": ["no"], "at": ["12:30"], "tags": ["#a #b"], "place.city": ["Oslo"], "empty": []}
    assert note.tags == ["a", "b"]
    assert "city: Oslo" in note.passages[0].text


BOMB = "a: &a [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"{name}: &{name} [{f'*{last}, ' * 9}]\n" for last, name in zip("abcdefghi", "bcdefghij", strict=True)
)


@pytest.mark.parametrize("fault", ["made: {{date}}", "x: a: b", "x: [open", "\ttab: 1", "x: " + "[" * 999, BOMB])
def test_broken_frontmatter_costs_neither_the_note_nor_the_other_properties(parse, fault):
    note = parse(f"---\ntitle: Kept\ntags: [a, b]\n{fault}\n---\nThe body.")
    assert (note.title, note.tags, [passage.text for passage in note.passages]) == ("Kept", ["a", "b"], ["The body."])


@pytest.mark.parametrize(
    "text",
    ["---\nJust prose\n---\nmore", "---\ntitle: x\n\nJust prose\n", "---\nNote: this\n\nJust prose.\n\n---\nmore"],
)
def test_text_after_an_opening_rule_is_kept(parse, text):
    assert "Just prose" in "".join(passage.text for passage in parse(text).passages)


def test_tags(parse):
    text = "#a/b, #日本 #🚀go #123 x#no `#code` [t](#frag) https://e.com/#x #[[Two Words]]\n```\n#include\n```"
    assert parse(text).tags == ["a/b", "日本", "🚀go", "two words"]


def test_links(parse):
    text = (
        '[[A]] ![[dir/B.md#H]] | [[C\\|label]] | [t](My%20Note.md#x) [u](<../D E.md>) [v](F(1).md "title")\n'
        "[[#Here]] [w](https://example.com/G.md) `[[H]]` %% [[I]] %%"
    )
    assert [link.name for link in parse(text).links] == ["a", "b", "c", "my note", "d e", "f(1)"]


def test_long_sections_are_cut_between_paragraphs_else_between_sentences(parse):
    paragraph = "The quick brown foxes jumped over seven sleeping dogs. " * 12
    assert [(p.line, p.end_line) for p in parse("\n\n".join([paragraph] * 3)).passages] == [(1, 1), (3, 3), (5, 5)]
    pieces = [passage.text for passage in parse(paragraph * 9).passages]
    assert len(pieces) > 4
    assert all(piece.startswith("The") and piece.endswith("dogs.") for piece in pieces)


PIECES = [
    *["\n", "\n\n", "\r\n", "---\n", "# ", "## H\n", "- ", "\t", "    ", "> ", "```\n", "`", "%%", "<!--", "-->"],
    *[
        "[ ] ",
        "[[",
        "]]",
        "](",
        ")",
        "TODO ",
        "Decision: ",
        "status: ",
        "k:: ",
        "📅 2026-05-01",
        "#",
        ": ",
        "* ",
        "=\n",
    ],
    *[
        "Some words in a row. " * 20,
        "长句子" * 200,
        "x" * 1500,
        "\u2028",
        "\x0c",
        "é",
        "<p>",
        "<pre>",
        "{",
        "&a ",
        "*a",
    ],
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join)


@settings(max_examples=300)
@given(texts, st.sampled_from(["a.md", "pages/a.md", "adr/1.md", "a.txt", "a.org"]))
def test_every_passages_lines_hold_its_text(text, name):
    text = f"start{text}" if len(text) % 2 or text.startswith("\ufeff") else text
    try:
        note = parse_note(Path("/n", name), f"n/{name}", text.encode())
    except SbError as error:
        assert "binary" in str(error)
        return
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for passage in note.passages:
        held = lines[passage.line - 1 : passage.end_line]
        assert passage.text in "\n".join(held)
        assert passage.text.count("\n") == len(held) - 1
        assert 0 < len(passage.text) <= PASSAGE_WORDS * BYTES_PER_WORD * 1.4
    if text.startswith("start") and not note.sections:
        assert "".join("".join(passage.text for passage in note.passages).split()) == "".join(text.split())


@settings(max_examples=300)
@given(st.binary(max_size=200) | texts.map(str.encode), st.sampled_from(sorted(SUFFIXES)))
def test_any_bytes_give_a_note_or_a_reason(data, suffix):
    try:
        assert parse_note(Path(f"/n/a{suffix}"), "", data).title
    except SbError as error:
        assert str(error).startswith(("it ", "the "))


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*PIECES[:2], *PIECES[3:12], "=\n", "[ ] a\n", "word"]), max_size=60).map("".join))
def test_parsing_a_stretch_at_a_time_changes_nothing(text):
    whole = markdown.read_markdown(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(markdown, "STRETCH_CHARS", 10)
        assert markdown.read_markdown(text) == whole


@settings(max_examples=300)
@given(st.lists(st.sampled_from(["\n", "\n# ", "\n## ", *"# ->=*\\\xa0", "a", "1. ", "\t"]), max_size=12).map("".join))
def test_skipping_the_parser_for_a_simple_note_changes_nothing(text):
    quick = markdown.read_markdown(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(markdown, "_is_simple", lambda body: False)
        assert markdown.read_markdown(text) == quick
