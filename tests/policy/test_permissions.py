from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sbtui.core.action import Action
from sbtui.policy.permissions import Rights, Rule, authorize

MODES, CEILINGS = ["plan", "ask", "auto_edit", "bypass"], ["read_only", "safe", "full"]
READ = Action(tool="read_file", effect="read", targets=["/notes"])
EDIT = Action(tool="edit_file", effect="edit", targets=["/notes/a"], writes=["/notes/a/b.md"])
COMMAND = Action(tool="shell_exec", effect="command", targets=["git status"])
FETCH = Action(tool="web_fetch", effect="network", targets=["example.org"])
# Each row: the answers under plan, ask, auto_edit and bypass; first under `safe`, then under `full`.
TABLE = [
    (READ, "yes yes yes yes", "yes yes yes yes"),
    (EDIT, "no ask yes yes", "no ask yes yes"),
    (COMMAND, "no ask ask yes", "no ask ask yes"),
    (FETCH, "no ask ask yes", "no ask ask yes"),
    (READ.model_copy(update={"in_roots": False}), "no ask ask yes", "no ask ask yes"),
    (EDIT.model_copy(update={"in_roots": False}), "no no no no", "no ask ask yes"),
    (EDIT.model_copy(update={"effect": "destroy"}), "no ask ask ask", "no ask ask yes"),
    (COMMAND.model_copy(update={"effect": "destroy"}), "no ask ask ask", "no ask ask yes"),
    (READ.model_copy(update={"always_asks": "a secret"}), "ask ask ask ask", "ask ask ask ask"),
    (EDIT.model_copy(update={"always_asks": "in .git"}), "no ask ask ask", "no ask ask ask"),
    (FETCH.model_copy(update={"permitted": True}), "no yes yes yes", "no yes yes yes"),
]


@pytest.mark.parametrize(("action", "safe", "full"), TABLE)
def test_the_whole_table(action, safe, full):
    expected = {"read_only": [safe.split()[0]] * 4, "safe": safe.split(), "full": full.split()}
    for (index, mode), ceiling in product(enumerate(MODES), CEILINGS):
        assert authorize(action, Rights(mode, ceiling)).answer == expected[ceiling][index], (mode, ceiling)


names, targets = st.sampled_from(["edit_file", "shell_exec", "*"]), st.sampled_from(["/", "/notes", "git status"])


@settings(max_examples=300)
@given(
    action=st.builds(
        Action,
        tool=names,
        targets=st.lists(targets, max_size=2),
        writes=st.lists(targets, max_size=1),
        in_roots=st.booleans(),
        permitted=st.booleans(),
        always_asks=st.sampled_from(["", "why"]),
    ),
    mode=st.sampled_from(MODES),
    confirmed=st.frozensets(names),
    writable=st.none() | st.tuples(targets),
    rules=st.lists(st.builds(Rule, names, targets)),
)
def test_nothing_gets_past_read_only(action, mode, confirmed, writable, rules):
    answer = authorize(action, Rights(mode, "read_only", confirmed, writable), rules).answer
    assert answer == "no" or (action.effect == "read" and action.in_roots)


@pytest.mark.parametrize("confirmed", ["read_file", "*"])
def test_confirm_tools_turns_a_yes_into_an_ask_that_a_rule_can_answer(confirmed):
    rights = Rights("bypass", "full", frozenset({confirmed}))
    assert authorize(READ, rights).answer == "ask"
    assert authorize(READ, rights, [Rule("read_file", "/notes")]).answer == "yes"


@pytest.mark.parametrize(
    ("action", "rule", "answer"),
    [
        (EDIT, Rule("edit_file", "/notes"), "yes"),
        (EDIT, Rule("edit_file", "/not"), "ask"),
        (EDIT, Rule("edit_file", "/notes/a/deeper"), "ask"),
        (EDIT, Rule("write_file", "/notes"), "ask"),
        (EDIT.model_copy(update={"targets": ["/notes/a", "/other"]}), Rule("edit_file", "/notes"), "ask"),
        (EDIT.model_copy(update={"always_asks": "in .git"}), Rule("edit_file", "/notes"), "ask"),
        (EDIT.model_copy(update={"in_roots": False}), Rule("edit_file", "/notes"), "no"),
        (COMMAND, Rule("shell_exec", "git status"), "yes"),
        (COMMAND, Rule("shell_exec", "git"), "ask"),
        (COMMAND.model_copy(update={"targets": ["/bin/ls/../rm x"]}), Rule("shell_exec", "/bin/ls"), "ask"),
        (FETCH.model_copy(update={"targets": ["evil.example.org"]}), Rule("web_fetch", "example.org"), "ask"),
    ],
)
def test_a_rule_covers_one_tool_and_what_its_approval_showed(action, rule, answer):
    assert authorize(action, Rights("ask", "safe"), [rule]).answer == answer


def test_a_sub_agent_changes_only_what_it_owns():
    def answer(action, *writable):
        return authorize(action, Rights("bypass", "full", writable=writable)).answer

    assert answer(EDIT, "/notes/a") == "yes"
    assert answer(EDIT, "/notes/ab") == answer(EDIT) == answer(COMMAND) == "no"
    assert answer(READ) == "yes"


@pytest.mark.parametrize(("tool", "answer"), [("mcp__time__now", "yes"), ("shell_exec", "ask")])
def test_only_an_mcp_tool_can_be_allowed_wherever_it_runs(tool, answer):
    action = Action(tool=tool, effect="command", targets=["uvx time"])
    assert authorize(action, Rights("ask", "safe"), [Rule(tool, tool)]).answer == answer
