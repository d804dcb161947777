"""The `codex` engine with the real Codex CLI."""

from pathlib import Path

import pytest

from sbtui.agent.approvals import decide, inbox
from sbtui.agent.sessions import existing_session
from sbtui.work.request import make_request
from sbtui.work.sessions import start_session
from tests.real.test_codex import codex_model, user_home  # noqa: F401
from tests.support.chats import MARKER, tool_call
from tests.support.jobs import artifacts, ran

# ruff: noqa: F811


async def asked(goal, **choices):
    job = await ran(start_session(make_request(goal, choices, engine="codex")).id)
    [approval] = inbox().approvals
    assert job.status == "waiting" and "private notes" in approval.actions[0].warning
    return job.id, approval.id


@pytest.mark.parametrize(("mode", "changes"), [("ask", False), ("auto_edit", True)])
async def test_codex_starts_only_once_approved_and_edits_only_in_an_editing_mode(codex_model, notes, mode, changes):
    patch = "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: made.txt\n+one\n*** End Patch\nEOF"
    codex_model.script(tool_call("exec_command", cmd=patch), "All done.")
    job_id, approval_id = await asked("Look at the Alpha vendor bonus", permission_mode=mode)
    assert not codex_model.requests
    decide(approval_id, True)
    assert (await ran(job_id)).status == "completed" and artifacts(job_id, "final_output")[0].startswith("All done.")
    assert Path("made.txt").exists() == changes and MARKER not in codex_model.everything_received
    assert [Path(file).name for file in artifacts(job_id, "claimed_file")] == ["made.txt"] * changes
    usage = existing_session(job_id).usage
    assert usage.tokens and usage.cost_usd is None


async def test_denied_it_never_starts(codex_model):
    job_id, approval_id = await asked("Review this")
    decide(approval_id, False)
    job = await ran(job_id)
    assert job.status == "failed" and "denied" in job.reason and not codex_model.requests
    assert not existing_session(job_id).usage.tokens
