from datetime import date, timedelta

import pytest

from sbtui.core.errors import SbError
from sbtui.tui import outside
from sbtui.tui.panes.loop_edits import DayPicker, coming_day
from tests.support.screen import ALPHA, make_app, using


async def test_search_loops_and_decisions_follow_the_files(notes):
    async with using(make_app(), (120, 30)) as user:
        await user.press("f3")
        await user.type("trade fa")
        assert "▌3 The launch budget" in user.sees
        await user.press("tab")
        assert "2 open loops" in user.sees
        (notes / "[red]\x1b[2J.md").write_text("- [ ] [bold]water[/b] the plants\n")
        await user.until("3 open loops")
        await user.type("plants")
        assert "☐ [bold]water[/b] the plants" in user.sees
        assert "[red]␛[2J.md" in user.sees
        await user.press("tab")
        assert "accepted  2020-03-02" in user.sees
        await user.press("ctrl+g")
        assert user.pane.composer.text == "@notes/decisions/0001-pricing.md "


async def test_a_loop_is_ticked_moved_and_taken_back(notes):
    note, began = notes / "projects/alpha.md", date.today()
    async with using(make_app()) as user:
        await user.press("f3", "tab", "ctrl+t")
        assert "- [x] sign the vendor contract" in note.read_text()
        assert "1 open loop" in user.sees
        await user.press("ctrl+d")
        await user.say("tomor")
        # Midnight may have passed.
        assert any(str(day + timedelta(1)) in note.read_text().splitlines()[-1] for day in (began, date.today()))
        await user.press("ctrl+z", "ctrl+z")
        assert note.read_text() == ALPHA
        assert "▌☐ sign the vendor contract" in user.sees

        await user.press("f2", "shift+tab", "f3", "ctrl+t")
        assert "read-only" in user.sees
        assert note.read_text() == ALPHA


@pytest.mark.parametrize(
    ("editor", "ending"),
    [("nano", ["+7", "/a b.md"]), ("code -w", ["-w", "--goto", "/a b.md:7"]), ("hx", ["/a b.md:7"])],
)
def test_each_editor_is_told_the_line_in_its_own_way(editor, ending, tmp_path, monkeypatch):
    (tmp_path / editor.split()[0]).touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("VISUAL", editor)
    assert outside.editor_command(tmp_path / "/a b.md", 7)[1:] == ending


def test_obsidian_opens_only_what_is_in_a_vault(write_notes):
    vault = write_notes({".obsidian/app.json": "{}"})
    assert outside.obsidian_address(vault / "Q&A #1.md").endswith("%2Fnotes%2FQ%26A%20%231.md")
    with pytest.raises(SbError, match="not in an Obsidian vault"):
        outside.obsidian_address(vault.parent / "other.md")


async def test_a_cut_list_is_searched_whole_and_follows_an_edit(notes, monkeypatch):
    monkeypatch.setattr("sbtui.tui.panes.notes.MOST_LOOPS", 1)
    async with using(make_app()) as user:
        await user.press("f3", "tab")
        assert "the 1 most urgent" in user.sees and "☐ book" not in user.sees
        await user.type("review")
        assert "☐ book the launch review" in user.sees
        (notes / "projects/alpha.md").write_text(ALPHA.replace("book the launch", "hold the launch"))
        await user.until("☐ hold the launch review")


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("friday", "2027-01-08"),
        ("next monday", "2027-01-04"),
        ("14 may", "2027-05-14"),
        ("in 3 days", "2027-01-05"),
        ("2w", "2027-01-16"),
        ("2027-02-01", "2027-02-01"),
        ("yesterday", "None"),
        ("friday or so", "None"),
    ],
)
def test_a_day_to_move_a_task_to_lies_ahead(typed, day):
    assert str(coming_day(typed, date(2027, 1, 2))) == day


async def test_the_start_of_a_weekday_is_enough(notes):
    async with using(make_app()):
        assert [choice.label for choice in DayPicker("").matching("fri")] == ["friday"]


async def test_a_template_is_not_among_the_notes_changed_lately(notes):
    (notes / "templates").mkdir()
    (notes / "templates/meeting.md").write_text("# {{title}}\n")
    async with using(make_app(), (120, 30)) as user:
        await user.until("4 notes")
        await user.press("f3")
        assert "Project Alpha" in user.sees and "{{title}}" not in user.sees


async def test_the_marked_line_stays_in_sight_when_the_terminal_shrinks(notes):
    (notes / "projects/alpha.md").write_text("Words.\n" * 60 + "- [ ] the last thing\n")
    async with using(make_app(), (160, 48)) as user:
        await user.press("f3", "tab")
        await user.until("▌61 - [ ] the last thing")
        await user.pilot.resize_terminal(80, 24)
        await user.rest()
        assert "▌61 - [ ] the last thing" in user.sees
