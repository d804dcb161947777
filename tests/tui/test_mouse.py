"""The mouse, as the sequences that a terminal sends for it."""

from sbtui.store.sessions import get_session
from tests.support.screen import HOSTED, make_app, using
from tests.support.sessions import stored

MOVE, WHEEL_UP = "35M", "64M"


async def test_completing_citing_and_closing(notes):
    async with using(make_app()) as user:
        await user.type("When does Alpha ship? @alp")
        await user.click("Project Alpha")
        assert user.pane.composer.text == "When does Alpha ship? @notes/projects/alpha.md "
        await user.press("enter")
        await user.click("alpha.md#")
        assert "## Next steps" in user.sees
        await user.click("close")
        assert "## Next steps" not in user.sees

        await user.click("citations  F1")
        await user.click("When does Alpha ship? @notes/projects/alpha.md")
        assert "▌› When does" in user.sees

        for way_out in ("Esc close", "SecondBrain"):
            await user.click("help")
            assert "Keys and commands" in user.sees
            await user.click(way_out)
            assert user.app.screen is user.app.window


async def test_a_long_reply_is_scrolled_and_its_cost_shows_on_hover(notes, model_server):
    model_server.script("The gist.\n\n" + "".join(f"- point {n}\n" for n in range(25)))
    async with using(make_app(**HOSTED)) as user:
        await user.say("Tell me all")
        await user.mouse("+150 tok", MOVE)
        assert "120 prompt · 30 completion" in str(user.pane.transcript.tooltip)
        await user.mouse("point 24", WHEEL_UP, WHEEL_UP)
        assert "+150 tok" not in user.sees
        await user.click("PgDn more")
        await user.click("to its start")
        assert "The gist." in user.sees


async def test_a_double_click_opens_a_row_and_a_click_confirms(notes):
    old, _ = stored("About the depot", "The **freezer** is broken."), stored("Lunch", "Soup.")
    async with using(make_app(), (120, 30)) as user:
        await user.click("Sessions")
        await user.click("About the depot")
        assert "The freezer is broken." in user.sees
        await user.click("delete")
        await user.click("Yes, delete it")
        assert get_session(old.id) is None
        await user.click("▌Lunch", times=2)
        assert user.app.chat.session.title == "Lunch"
