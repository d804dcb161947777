from textual.events import Paste

from sbtui.store.history import recent_prompts
from sbtui.tui.chat.draft import Draft
from tests.support.screen import make_app, using


async def test_completion_of_commands_and_notes(notes):
    async with using(make_app()) as user:
        composer = user.pane.composer
        await user.type("/top")
        assert "Set how many passages" in user.sees
        await user.press("tab")
        await user.say("9")
        assert "Top-k set to 9" in user.sees

        await user.type("compare @alp")
        await user.press("enter")
        await user.type("with [[budg")
        await user.press("tab")
        assert composer.text == "compare @notes/projects/alpha.md with [[notes/budget 2031.md]] "

        await user.type("for ana@alp")
        assert "Project Alpha" not in user.sees
        assert recent_prompts(1) == []


async def test_an_unknown_command_is_not_sent(notes):
    async with using(make_app()) as user:
        await user.say("/stauts now")
        assert "Did you mean /status?" in user.sees
    assert recent_prompts(1) == []


async def test_recall_reaches_earlier_sessions_and_never_replaces_typing(notes):
    async with using(make_app(prompt="When does Alpha ship?")) as user:
        await user.until("Local citations:")
    async with using(make_app()) as user:
        composer = user.pane.composer
        await user.say("/status")
        await user.press("up", "up")
        assert composer.text == "When does Alpha ship?"
        await user.press("down", "down")
        await user.type("mine")
        await user.press("up")
        assert composer.text == "mine"
        await user.press("ctrl+c", "up")
        assert composer.text == "mine"


async def test_a_long_paste_is_kept_whole_across_a_restart(notes):
    pasted = "\n".join(f"line {number}" for number in range(5000))
    async with using(make_app()) as user:
        user.app.post_message(Paste(pasted.replace("\n", "\r\n")))
        await user.until("[paste 1: 5,000 lines]")
    async with using(make_app()) as user:
        assert user.pane.composer.message == pasted


async def test_a_message_that_is_refused_comes_back(notes):
    async with using(make_app()) as user:
        user.app.post_message(Paste("x" * 2_000_001))
        await user.press("enter")
        assert "over the limit of 2 MB" in user.sees
        assert user.pane.composer.message == "x" * 2_000_001


def test_two_screens_keep_their_own_drafts():
    first, second = Draft(), Draft()
    first.save("", {})
    second.save("from the second", {})
    assert first.load() == ("", {})
    first.close()
    second.close()
    third = Draft()
    assert third.load() == ("from the second", {})
    third.close()
