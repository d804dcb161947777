from datetime import date

import pytest

from sbtui.core.evidence import OWNER, Filters, Scope
from sbtui.notes.decisions import decisions
from sbtui.notes.ingest import ingest


def adr(title, status="Accepted", day="2026-01-01"):
    return f"# {title}\n\nDate: {day}\n\n## Status\n\n{status}\n\n## Context\n\nWhy.\n\n## Decision\n\nWe *will*.\n"


@pytest.fixture
def listed(write_notes):
    def listed(files, scope=OWNER, filters=None):
        ingest([write_notes(files)], embed=False)
        return decisions(scope, filters)

    return listed


def test_every_kind_of_record(listed):
    madr = '---\nstatus: "proposed"\ndate: 2026-09-01\n---\n# Madr\n## Decision Outcome\nChosen option: "X", because Y.'
    result = listed(
        {
            "docs/0001-a.md": adr("1. Nygard", day="14 May 2026"),
            "docs/b.md": madr,
            "c.md": "---\ntype: Decision\nstatus: rejected\n---\n# Typed\nToo dear.",
            "03_decisions/2026-03-01 Filed.md": "**Status:** Approved\n\nIt is cheap.",
            "03_decisions/README.md": "About this folder.",
            "templates/adr.md": adr("Template"),
            "2026-02-02.md": "- **Decision:** ship on Friday\n```\nDecision: code\n```\nThe decision: none",
        }
    )
    assert [(item.title, item.status, item.date, item.current, item.rationale) for item in result.decisions] == [
        ("1. Nygard", "accepted", date(2026, 5, 14), True, "We will."),
        ("2026-03-01 Filed", "approved", date(2026, 3, 1), True, "It is cheap."),
        ("ship on Friday", "decided", date(2026, 2, 2), True, ""),
        ("Madr", "proposed", date(2026, 9, 1), False, 'Chosen option: "X", because Y.'),
        ("Typed", "rejected", None, False, "Too dear."),
    ]
    assert len({item.decision_id for item in result.decisions}) == 5


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (adr("Old", "Superceded by [2. New](0002-new.md)"), adr("New")),
        (adr("Old", "Accepted\n\nSuperseded by ADR-0002"), adr("New")),
        (adr("Old", "~~Accepted~~ Superseded by\n[[0002-new]]"), adr("New")),
        ("---\nstatus: superseded by ADR-0002\n---\n# Old", adr("New")),
        ('---\nstatus: accepted\nsuperseded_by: "[[0002-new]]"\n---\n# Old', adr("New")),
        (adr("Old"), adr("New", "Accepted\n\nSupersedes [1. Old](0001-old.md)")),
        (adr("Old"), adr("New", "Accepted. Supersedes ADR 1.")),
        (adr("Old"), adr("New") + "\nThis decision supersedes [[0001-old]]."),
        (adr("Old"), "---\nsupersedes: [0001]\nsuperseded_by:\n---\n# New"),
        (adr("Old"), "---\nsupersedes: 0001-old\n---\n# New"),
    ],
)
def test_a_superseded_decision_is_never_current_whichever_record_says_so(listed, old, new):
    current, superseded = listed({"adr/0001-old.md": old, "adr/0002-new.md": new}).decisions
    assert (current.title, current.current) == ("New", True)
    assert (superseded.status, superseded.current) == ("superseded", False)
    assert [note.title for note in superseded.superseded_by] == ["New"]


def test_a_period_goes_by_the_decisions_own_date(listed):
    files = {"adr/1.md": adr("Old", day="2020-01-01"), "adr/2.md": adr("New", day="2026-03-01")}
    files["log.md"] = "# Log\n## 2026-03-02\nDecision: ship\n## 2026-04-01\nDecision: wait"
    march = listed(files, filters=Filters(since=date(2026, 3, 1), until=date(2026, 3, 31)))
    assert [item.title for item in march.decisions] == ["ship", "New"]


def test_a_proposal_supersedes_nothing_yet(listed):
    result = listed({"adr/1-old.md": adr("Old"), "adr/2-new.md": adr("New", "Proposed\n\nSupersedes ADR-1")})
    assert [(item.title, item.current) for item in result.decisions] == [("Old", True), ("New", False)]


def test_only_the_record_that_is_named_is_superseded(listed):
    status = "Accepted\n\n**Superseded by:** none\n\nSupersedes [1. A](1-a.md). See also [[2-b]]\nAmends [[2-b]]"
    result = listed({"adr/1-a.md": adr("A"), "adr/2-b.md": adr("B"), "adr/3-c.md": adr("C", status)})
    assert {item.title: item.current for item in result.decisions} == {"A": False, "B": True, "C": True}


def test_a_line_can_be_superseded(listed):
    result = listed({"a.md": "Decision: ~~red~~\nDecision: green (superseded by [[b]])", "b.md": "Decision: blue"})
    assert {item.title: item.current for item in result.decisions} == {
        "red": False,
        "green (superseded by b)": False,
        "blue": True,
    }


def test_a_line_about_replacing_something_else_is_current(listed):
    (item,) = listed({"a.md": "Decision: the pump is superseded by 2 smaller ones, see [[b]]", "b.md": ""}).decisions
    assert item.current


def test_a_private_or_filtered_out_successor_still_supersedes_but_is_not_named(listed):
    files = {
        "adr/1-old.md": adr("Old"),
        "adr/2-layoffs.md": adr("Layoffs", "Accepted\n\nSupersedes ADR-1") + "#private",
    }
    result = listed(files, Scope(private=False))
    assert ([item.status for item in result.decisions], result.count, result.withheld) == (["superseded"], 1, 1)
    assert "layoffs" not in result.model_dump_json().lower()
    assert [item.status for item in listed(files, filters=Filters(paths=["adr/1-*"])).decisions] == ["superseded"]
