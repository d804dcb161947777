import itertools
import json

import pytest

from sbtui.agent import approvals, health
from sbtui.cli.output import as_text
from sbtui.commands.table import run_command
from sbtui.core.errors import SbError
from sbtui.core.health import Reading
from sbtui.store.runtime import runtime
from sbtui.store.sessions import get_session
from tests.support.chats import open_chat, tool_call, turn
from tests.support.model_server import Reply

pytestmark = pytest.mark.usefixtures("notes")
TWO_CENTS = {"prompt_tokens": 4000, "completion_tokens": 1000}
FIVE_CENTS = {"max_cost_usd": 0.05}


@pytest.fixture
def runaway(model_server):
    """A model that bills $0.02 a call and never stops."""
    numbers = itertools.count()
    model_server.script(lambda _: Reply(calls=[("grep", {"pattern": f"x{next(numbers)}"})], **TWO_CENTS))
    return model_server


async def shown(chat, line):
    return as_text((await run_command(chat, line)).view)


async def test_a_runaway_is_halted_mid_turn_and_stays_halted_after_a_resume(runaway):
    chat = open_chat(health=FIVE_CENTS)
    events = await turn(chat)
    assert (events.end.status, events.end.usage.cost_usd) == ("paused", pytest.approx(0.06))
    assert "Cost: $0.06 of $0.05" in events.end.reason
    resumed = open_chat(get_session(chat.session.id))
    assert (await turn(resumed)).end.status == "paused"
    assert len(runaway.requests) == 3
    [waiting] = approvals.inbox().approvals
    assert waiting.id == events.of("health.gate")[0].approval_id
    assert f"Pending approval: {waiting.id}" in await shown(resumed, "/health")
    assert "Cost: $0.06 of $0.05 (--health-max-cost-usd)" in await shown(resumed, "/health risks")
    assert "--health-max-cost-usd 0.05" in await shown(resumed, "/health policy")


async def test_children_count_and_cannot_pass_the_budget_all_at_once(runaway):
    numbers = itertools.count()

    def reply(body):
        if "You are a sub-agent" in json.dumps(body["messages"]):
            return Reply(calls=[("grep", {"pattern": f"x{next(numbers)}"})], delay=0.1, **TWO_CENTS)
        return Reply(calls=[("delegate_task", {"goal": f"Task {n}"}) for n in range(4)], **TWO_CENTS)

    runaway.script(reply)
    end = (await turn(open_chat(health=FIVE_CENTS, subagents=True))).end
    assert (end.status, end.usage.cost_usd, approvals.inbox().count) == ("paused", pytest.approx(0.06), 1)


@pytest.mark.parametrize("through_inbox", [False, True])
async def test_approving_allows_one_more_budget_of_the_same_size(runaway, through_inbox):
    chat = open_chat(health=FIVE_CENTS)
    gate = (await turn(chat)).of("health.gate")[0]
    if through_inbox:
        assert approvals.decide(gate.approval_id, True).status == "approved"
    else:
        await run_command(chat, "/health approve")
    assert (await turn(chat)).end.session_usage.cost_usd == pytest.approx(0.10)
    checkpoints = runtime.rows("SELECT decision, fingerprint, approval_id, resume_turn FROM health_checkpoints")
    assert checkpoints[:2] == [(word, "cost_usd", gate.approval_id, gate.turn) for word in ("paused", "approve")]
    assert [event.decision for event in chat.events() if event.type == "health.decision"] == ["approve"]


async def test_resume_lasts_one_turn_and_observe_the_session(runaway):
    chat = open_chat(health=FIVE_CENTS | {"policy": "pause"}, max_steps=4)
    with pytest.raises(SbError, match="no gate"):
        await run_command(chat, "/health resume")
    assert ((await turn(chat)).end.status, approvals.inbox().count) == ("paused", 0)
    await run_command(chat, "/health resume")
    assert [(await turn(chat)).end.status for _ in range(2)] == ["max_steps", "paused"]
    await run_command(chat, "/health observe")
    events = await turn(open_chat(get_session(chat.session.id)))
    assert (events.end.status, len(events.of("notice"))) == ("max_steps", 1)
    assert health.report(chat.session, chat.settings.health).status == "over a limit"


async def test_a_higher_budget_opens_the_gate(runaway):
    chat = open_chat(health=FIVE_CENTS)
    await turn(chat)
    runaway.script("Done.")
    assert (await turn(open_chat(get_session(chat.session.id), health={"max_cost_usd": 1}))).end.status == "done"
    assert approvals.inbox().count == 0


async def test_a_model_that_repeats_a_call_is_halted_by_default_until_the_user_says(model_server):
    model_server.script(tool_call("grep", pattern="same"))
    chat = open_chat()
    assert (await turn(chat)).of("health.gate")[0].fingerprint == "repeated_calls"
    assert ((await turn(chat)).end.status, len(model_server.requests)) == ("paused", 5)
    await run_command(chat, "/health approve")
    model_server.script("Done.")
    assert (await turn(chat)).end.status == "done"


@pytest.mark.parametrize(
    ("signal", "budgets", "reply"),
    [
        ("total_tokens", {"max_total_tokens": 200}, tool_call("decisions")),
        ("context_pct", {"max_context_pct": 0.01}, "Done."),
        ("runtime_minutes", {"max_runtime_minutes": 0.001}, Reply(calls=[("decisions", {})], delay=0.1)),
        ("failed_tools", {"max_failed_tools": 2}, tool_call("read_file", path="missing")),
        ("slow_tools", {"max_slow_tools": 1, "slow_tool_s": 1e-9}, tool_call("local_search", query="alpha")),
        ("repeated_plans", {"max_repeated_plans": 2}, tool_call("update_plan", steps=["one"])),
        ("turns_without_evidence", {"max_turns_without_evidence": 1}, "Done."),
    ],
)
async def test_each_signal_closes_the_gate_and_approving_opens_it(model_server, signal, budgets, reply):
    model_server.script(reply)
    chat = open_chat(health=budgets, chat_mode="plan")
    await turn(chat)
    assert [gate.fingerprint for gate in (await turn(chat)).of("health.gate")] == [signal]
    await run_command(chat, "/health approve")
    assert health.report(chat.session, chat.settings.health).status != "paused"


async def test_the_daily_cap_holds_over_all_sessions_but_not_on_the_device(runaway, monkeypatch):
    monkeypatch.setenv("SB_HEALTH__MAX_DAILY_COST_USD", "0.05")
    assert [(await turn(open_chat(max_steps=2))).end.status for _ in range(3)] == ["max_steps", "paused", "paused"]
    assert len(runaway.requests) == 3
    assert (await turn(open_chat(provider="local"))).end.status == "done"


async def test_a_cost_budget_on_an_unpriced_model_is_refused_with_the_way_to_price_it(model_server, monkeypatch):
    assert (await turn(open_chat(model="scripted"))).end.usage.cost_usd is None
    assert "providers.openai.input_price" in (await turn(open_chat(model="scripted", health=FIVE_CENTS))).end.reason
    monkeypatch.setenv("SB_PROVIDERS__OPENAI", "{input_price: 1, output_price: 2}")
    assert (await turn(open_chat(model="scripted", health=FIVE_CENTS))).end.usage.cost_usd == pytest.approx(180e-6)


def test_from_a_script(sb, runaway):
    flags = ["--provider", "openai", "--model", "gpt-4o", "--session", "s", "--quota-max-cost-usd", "0.05"]
    assert sb("chat", *flags, "--json", "hello", code=3).json["subtype"] == "error_max_budget_usd"
    status = sb("quota", "status", "--session", "s", "--json").json
    assert (status["status"], status["total_tokens"], status["total_cost_usd"]) == (
        "paused",
        15_000,
        pytest.approx(0.06),
    )


async def test_costs_add_up_exactly_so_a_budget_that_is_met_allows_no_more(model_server):
    numbers, one_cent = itertools.count(), {"prompt_tokens": 4000, "completion_tokens": 0}
    model_server.script(lambda _: Reply(calls=[("grep", {"pattern": f"x{next(numbers)}"})], **one_cent))
    end = (await turn(open_chat(health={"max_cost_usd": 0.1}))).end
    assert (end.status, end.usage.cost_usd, len(model_server.requests)) == ("paused", 0.1, 10)


async def test_a_session_on_the_device_is_not_shown_as_paused_by_the_daily_cap(runaway):
    await turn(open_chat(health={"max_daily_cost_usd": 0.01}))
    chat = open_chat(provider="local", health={"max_daily_cost_usd": 0.01})
    assert (await turn(chat, "hello")).end.status == "done"
    assert health.report(chat.session, chat.settings.health).status == "over a limit"


@pytest.mark.parametrize(
    ("signal", "value", "limit", "text"),
    [
        ("cost_usd", 0.0149, 0.015, "$0.0149 of $0.0150"),
        ("cost_usd", 3.14159, 25, "$3.14 of $25.00"),
        ("runtime_minutes", 0.0031, 0.25, "0 min of 0.25 min"),
        ("context_pct", 97.64, 98, "97.6% of 98%"),
        ("total_tokens", 4120, 30_000_000, "4,120 of 30,000,000"),
    ],
)
def test_a_reading_is_not_rounded_up_to_its_budget(signal, value, limit, text):
    assert Reading(signal=signal, value=value, limit=limit).amounts() == text
