import json

import pytest

from sbtui.context.memory import add_memory
from sbtui.context.pack import build_pack
from sbtui.core.errors import UsageError
from sbtui.core.evidence import Scope
from sbtui.core.settings import Settings
from sbtui.core.text import estimate_tokens
from sbtui.notes.ingest import ingest
from sbtui.store.runtime import runtime

SHARED = Scope(private=False)


@pytest.fixture(autouse=True)
def notes(write_notes):
    files = {
        "launch.md": "# Launch\n\nThe launch is in Lisbon.\n\n- [ ] Book the launch venue\n",
        "decisions/0001-paris.md": "# Launch in Paris\n\nThe launch will be in Paris.\n",
        "decisions/0002-lisbon.md": "# Launch in Lisbon\n\nSupersedes [[0001-paris]]\n\nVenues cost less there.\n",
        "secret.md": "---\nprivate: true\n---\nThe launch bonus is ZEBRA.\n\n- [ ] Pay the ZEBRA launch bonus\n",
        "garden.md": "- [ ] Water the tomatoes\n",
    }
    ingest([write_notes(files)], embed=False)


def test_a_pack_has_what_bears_on_the_intent_and_is_stored():
    add_memory("I prefer short answers")
    pack = build_pack("launch", SHARED, Settings(), 4000)
    assert pack.preferences == ["I prefer short answers"]
    assert pack.open_loops == ["[launch.md:5] Book the launch venue"]
    assert [decision.title for decision in pack.prior_decisions] == ["Launch in Lisbon"]
    paris = next(fact for fact in pack.relevant_facts if "paris" in fact.path)
    assert paris.text.startswith("(Not in force: superseded by Launch in Lisbon.)")
    assert [(step.step_id, step.dependencies) for step in pack.suggested_plan][:2] == [("s1", []), ("s2", ["s1"])]
    [(stored,)] = runtime.rows("SELECT pack_json FROM context_packs WHERE id = ?", pack.pack_id)
    assert stored == pack.model_dump_json()


def test_loops_come_by_their_own_words_or_all_when_work_is_asked_about():
    def loops(intent):
        pack = build_pack(intent, SHARED, Settings(top_k=1), 4000)
        return sorted(loop.partition("] ")[2] for loop in pack.open_loops)

    assert loops("my tasks for the tomato") == ["Water the tomatoes"]
    assert loops("launch tomatoes") == loops("my tasks") == ["Book the launch venue", "Water the tomatoes"]


@pytest.mark.parametrize("budget", [250, 350, 500])
def test_both_forms_keep_to_the_budget(budget):
    pack = build_pack("launch", SHARED, Settings(), budget)
    assert max(estimate_tokens(pack.markdown()), estimate_tokens(pack.model_dump_json())) <= budget
    assert pack.relevant_facts


@pytest.mark.parametrize(("intent", "budget", "message"), [(" ", 4000, "what the pack is for"), ("a", 9, "--budget")])
def test_a_pack_that_cannot_be_built_says_why(intent, budget, message):
    with pytest.raises(UsageError, match=message):
        build_pack(intent, SHARED, Settings(), budget)


def test_plan_mode_allows_no_writing():
    pack = build_pack("launch", SHARED, Settings(permission_mode="plan", web="auto"), 4000)
    assert (pack.allowed_actions, pack.policy_controls.permission_mode) == (["read", "plan"], "plan")
    assert pack.web_mode == "auto"


def test_private_notes_are_left_out_unless_asked_for(sb):
    ran = sb("pack", "launch bonus", "--json")
    assert "ZEBRA" not in ran.out
    assert "secret" not in ran.out
    assert "Left out 1 private note" in ran.err
    assert " ".join(json.loads(ran.out)) == (
        "schema_version pack_id created_at intent constraints preferences relevant_facts prior_decisions open_loops "
        "suggested_plan allowed_actions success_criteria policy_controls web_mode"
    )
    assert "> The launch bonus is ZEBRA." in sb("pack", "launch bonus", "--include-private").out
