from sbtui.agent.branches import FORKED
from tests.support.screen import make_app, using
from tests.support.sessions import stored


async def test_a_fork_at_the_users_message_shows_it_unanswered(notes):
    async with using(make_app(stored("first question", "first answer", "second question", "second answer"))) as user:
        await user.say("/fork 3")
        await user.until(FORKED)
        assert "second question" in user.sees
        assert "second answer" not in user.sees
        await user.say("/branch main")
        await user.until("second answer")
