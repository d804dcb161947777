from datetime import date

from rich.console import Console, Group

from sbtui.notes.ingest import ingest
from sbtui.views.lines import Lines, as_rich_text


def test_the_three_lists_as_text_and_json(sb, write_notes):
    notes = {
        "p/a.md": f"- [ ] [bold]call \x1b[2J 📅 {date.today()}\n- [ ] old 📅 2020-01-01\n- [x] paid\n\nSee [[b]].",
        "b.md": "---\ndate: 2026-05-14\n---\nDecision: ship",
    }
    ingest([write_notes(notes)], embed=False)

    first, second, *_, total = sb("loops").out.splitlines()
    assert first == "[p/a.md:1] [bold]call ␛[2J · due today"
    assert second.startswith("[p/a.md:2] old · stale · overdue")
    assert total == "2 open loops (1 stale)"
    assert [loop["status"] for loop in sb("loops", "--all", "--json").json["open_loops"]] == ["open", "open", "done"]
    assert sb("loops", "--due", "yesterday", "--json").json["count"] == 1
    assert sb("decisions").out.split()[:4] == ["2026-05-14", "decided", "ship", "notes/b.md:4"]
    assert sb("backlinks", "b").out.startswith("[notes/p/a.md:5] See [[b]].\n")
    assert "no note called" in sb("backlinks", "nothing", code=1).err


def test_lines_look_on_a_terminal_as_rich_text_would():
    lines = [(("[a.md:1]", "cyan"), (" short", "")), (), (("a long line that wraps", "dim"),), (("\x1b[2J", "red"),)]
    console = Console(width=16, force_terminal=True, color_system="standard", no_color=False)
    with console.capture() as quick:
        console.print(Lines(lines))
    with console.capture() as usual:
        console.print(Group(*map(as_rich_text, lines)))
    assert quick.get() == usual.get() and "\x1b[36m[a.md:1]" in quick.get()
