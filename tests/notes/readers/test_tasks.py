from datetime import date

import pytest

MAY_1 = date(2026, 5, 1)


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("- [ ] ship it", "open"),
        ("* [x] ship it", "done"),
        ("+ [X] ship it", "done"),
        ("1. [/] ship it", "in_progress"),
        ("2) [-] ship it", "cancelled"),
        ("> > - [?] ship it", "open"),
        ("- [ ] ship it %% not yet %% ^block-1", "open"),
        ("- [\u00a0]\u00a0ship it", "open"),
        ("- LATER ship it", "open"),
        ("- DOING ship it", "in_progress"),
        ("- ## CANCELED ship it", "cancelled"),
        ("TODO: ship it", "open"),
        ("- **TODO:** ship it", "open"),
    ],
)
def test_ways_to_write_a_task(parse, line, status):
    assert [(task.line, task.text, task.status) for task in parse(f"intro\n\n{line}\n").tasks] == [
        (3, "ship it", status)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "```\n- [ ] a\n```",
        "- item\n  ~~~md\n  - [ ] a\n  ~~~",
        "> ```\n> - [ ] a\n> ```",
        "text\n\n    - [ ] a",
        "%%\n- [ ] a\n%%",
        "<!--\nTODO: a\n-->",
        "---\ntodo: a\n---",
        "- #+BEGIN_SRC\n  TODO: a\n  #+END_SRC",
        "- [x](a.md) link\n- [ ]\n- Now we go\n- TODOs pile up\n`TODO: a`\n[ ] a",
    ],
)
def test_what_is_not_a_task(parse, text):
    assert parse(text).tasks == []


def test_signs_of_a_comment_inside_code_or_left_open_hide_nothing(parse):
    assert [task.text for task in parse("`%%`\n- [ ] run `a %% b`\n\n100%% sure\n- [ ] b").tasks] == [
        "run `a %% b`",
        "b",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "- [ ] pay #home ⏫ 🔁 every week 🛫 2026-04-01 ⏳ 2026-04-20 📅 2026-05-01",
        "- [ ] pay 🗓️ 2026-05-01 #home ⏫\ufe0f ⌛2026-04-20 🛫 2026-04-01 🆔 a1 ⛔ b2,c3 ^x",
        "- [ ] pay [priority:: High] #home [due:: 2026-05-01], (scheduled:: [[2026-04-20]]) [start::2026-04-01]",
    ],
)
def test_fields_leave_the_text(parse, text):
    (task,) = parse(text).tasks
    assert (task.text, task.priority, task.due) == ("pay #home", "high", MAY_1)
    assert (task.scheduled, task.start) == (date(2026, 4, 20), date(2026, 4, 1))


@pytest.mark.parametrize("text", ["ask why 📅 2026-05-01 was chosen", "pay 📅 2026-02-31"])
def test_a_date_that_is_not_a_field_stays_in_the_text(parse, text):
    assert [(task.text, task.due) for task in parse(f"- [ ] {text}").tasks] == [(text, None)]


def test_logseq_blocks_under_a_heading(parse):
    text = "## Plan\n\t- TODO [#A] pay\n\t  id:: 1\n\t  DEADLINE: <2026-05-01 Fri 10:00 +1m>\n\t\t- NOW call\n"
    assert [(task.line, task.text, task.priority, task.due) for task in parse(text).tasks] == [
        (2, "pay", "high", MAY_1),
        (5, "call", "none", None),
    ]


def test_org_headlines(parse):
    text = "* Plan\n** TODO pay\nSCHEDULED: <2026-05-01 Fri>\n#+begin_src org\n* TODO no\n#+end_src\n"
    assert [(task.text, task.scheduled) for task in parse(text, "n/a.org").tasks] == [("pay", MAY_1)]


@pytest.mark.parametrize(
    ("text", "path"),
    [("- [ ] pay rent [due:: 2026-05-01]", "v/a.md"), ("* TODO pay rent\nDEADLINE: <2026-05-01 Fri>", "v/a.org")],
)
def test_a_no_break_space_is_a_space(parse, text, path):
    [task] = parse(text.replace(" ", "\xa0"), path).tasks
    assert (task.text, str(task.due)) == ("pay rent", "2026-05-01")
