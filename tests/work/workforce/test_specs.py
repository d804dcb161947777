import pytest

from sbtui.core.errors import SbError
from sbtui.work.automations import list_automations
from sbtui.work.workforce import authoring, catalog, deploying, runs
from sbtui.work.workforce.checks import RESERVED_IDS
from tests.support.workforces import overlay

ROLE = {"id": "reader", "goal": "Read."}
SPEC = "id: mine\ntitle: Mine\nroles:\n  - id: first\n    goal: Look.\n"
BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)


@pytest.mark.parametrize(
    ("text", "line", "cause", "fix"),
    [
        (SPEC.replace("mine", "../x"), 1, "unsafe path", "lower-case"),
        (SPEC.replace("mine", "My Team"), 1, "not valid", "lower-case"),
        (SPEC.replace("mine", "dashboard"), 1, "is reserved", "my_dashboard"),
        (SPEC.replace("title", "titel"), 2, "no key titel", "Did you mean title?"),
        (SPEC.replace("    goal: Look.\n", ""), 4, "goal is missing", "Add `goal:`"),
        (SPEC + "    depend_on: [first]", 6, "no key depend_on", "Did you mean depends_on?"),
        (SPEC + "    engine: codex", 6, "bridge engine", "engine: native"),
        (SPEC + "    runner_kind: shell", 6, "chat session", "runner_kind: chat"),
        (SPEC + "    provider: openai", 6, "not on this device", "--provider openai"),
        (SPEC + "provider_policy:\n  primary: anthropic", 7, "not on this device", "local"),
        (SPEC + "    provider: olama", 6, "Unknown provider", "Did you mean ollama?"),
        (SPEC + "    permission_mode: bypass", 6, "only mode is ask", "permission_mode: ask"),
        (SPEC + "    approval_mode: full", 6, "only mode is ask", "approval_mode: ask"),
        (SPEC + "    write_capable: yes", 6, "never writes", "write_capable: false"),
        (SPEC + "    produces_artifacts:\n      - a.md\n      - ../b.md", 8, "unsafe path", "relative"),
        (SPEC + "    ownership_scope: /etc", 6, "unsafe path", "relative"),
        (SPEC + "    skills: [juggling-chainsaws]", 6, "unknown skill, juggling-chainsaws", ""),
        (SPEC + "    toolsets: [reserch]", 6, "unknown tool set", "Did you mean research?"),
        (SPEC + "    depends_on: [frist]", 6, "unknown role", "Did you mean first?"),
        (SPEC + "    consumes_artifacts: [digest]", 6, "consumes digest", "depends_on"),
        (SPEC + "    depends_on: b\n  - {id: b, goal: G, depends_on: first}", 6, "first → b → first", "Remove"),
        (SPEC + "  - {id: first, goal: Again.}", 6, "two roles", "Rename"),
        (SPEC + "schedule: cron:61 * * * *", 6, "bad schedule", "manual"),
        (SPEC + "title: Twice", 6, "given twice", "Fix the YAML"),
        (SPEC + "  - just words", 6, "expected `name: value`", "templates"),
        (BOMB + SPEC, 6, "aliases expanded", "Fix the YAML"),
        ("", 1, "id is missing", "Add `id:`"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_each_rejection_names_its_file_line_cause_and_fix(tmp_path, home, text, line, cause, fix):
    (file := tmp_path / "spec.yaml").write_text(text)
    problem = catalog.validate(file).problems[0]
    assert (problem.file, problem.line) == (str(file), line)
    assert cause in problem.problem and fix in str(problem)
    with pytest.raises(SbError, match=f"line {line}"):
        authoring.create_workforce(file)
    assert not list(home.rglob("*.yaml"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_id_a_title_and_one_role_are_enough_however_the_file_is_saved(tmp_path, encoding):
    (file := tmp_path / "any name.yml").write_bytes(
        f"# Café\n{SPEC}schedule: off\n".replace("\n", "\r\n").encode(encoding)
    )
    made = authoring.create_workforce(file)
    assert (made.id, made.state, made.spec.schedule) == ("mine", "ready", "manual") and "# Café" in made.text
    with pytest.raises(SbError, match="mine is in use"):
        authoring.create_workforce(file)


def test_an_overlay_wins_by_id_and_a_broken_one_hides_no_other():
    overlay(ROLE, name="portfolio_scouts")
    overlay(ROLE, name="broken").write_bytes(b"\x00\xff{{{")
    overlay(ROLE, name="cut").write_text("id: [cut")
    overlay(ROLE, name="copied", id="portfolio_scouts")
    found = {each.id: each for each in catalog.list_workforces().workforces}
    assert (found["portfolio_scouts"].origin, found["portfolio_scouts"].title) == ("overlay", "The team")
    assert [name for name, each in found.items() if each.state != "ready"] == ["broken", "copied", "cut"]
    assert found["cut"].text == "id: [cut"
    assert "context_gardeners" in found and len(catalog.lint().problems) == 3
    with pytest.raises(SbError, match="not its file's name"):
        runs.dry_run("copied")


def test_a_built_in_is_cloned_with_its_schedule_off_and_never_edited_or_replaced():
    original = catalog.find_workforce("portfolio_scouts")
    with pytest.raises(SbError, match="built in"):
        authoring.update_workforce(original.id, original.text)
    with pytest.raises(SbError, match="in use"):
        authoring.create_workforce(original.text)
    clone = authoring.clone_workforce(original.id, "mine")
    assert clone.spec.schedule == "manual"
    assert [role.skills for role in clone.spec.roles] == [role.skills for role in original.spec.roles]
    assert clone.text.count("write_capable: false") == len(original.spec.roles)
    with pytest.raises(SbError, match="keeps the id"):
        authoring.update_workforce("mine", SPEC.replace("mine", "other"))
    assert authoring.update_workforce("mine", SPEC).title == "Mine"


def test_every_template_can_be_created_and_uses_only_what_capabilities_lists():
    offered, starters = authoring.capabilities(), authoring.templates().templates
    assert offered.providers == ["local", "ollama"] and "write_file" not in str(offered.toolsets)
    assert len(starters) >= 3
    for starter in starters:
        for role in authoring.create_workforce(starter.text).spec.roles:
            assert {*role.skills} <= {skill.name for skill in offered.skills} and {*role.toolsets} <= {
                *offered.toolsets
            }


def test_deploy_keeps_one_automation_which_follows_edits_and_disabling():
    def deployed():
        return [(each.schedule, each.status, each.payload["provider"]) for each in list_automations().automations]

    text = overlay(ROLE, schedule="cron:0 9 * * 1").read_text()
    deploying.deploy("team")
    with pytest.raises(deploying.NeedsConfirmation, match="openai"):
        deploying.deploy("team", "openai", "gpt-4o")
    assert deployed() == [("cron:0 9 * * 1", "active", None)]
    deploying.deploy("team", "openai", "gpt-4o", confirmed=True)
    assert deploying.set_enabled("team", False).state == "disabled"
    for refused in (runs.start_run, deploying.deploy):
        with pytest.raises(SbError, match="is disabled"):
            refused("team")
    authoring.update_workforce("team", text.replace("0 9", "0 7"))
    assert deployed() == [("cron:0 7 * * 1", "paused", "openai")]
    assert deploying.set_enabled("team", True).state == "deployed"
    authoring.update_workforce("team", text.replace("cron:0 9 * * 1", "manual"))
    assert deployed() == []
    with pytest.raises(SbError, match="no schedule"):
        deploying.deploy("team")


def test_a_new_workforce_inherits_nothing_from_a_deleted_one_of_its_id():
    file = overlay(ROLE, schedule="interval:1h")
    deploying.deploy("team", "openai", "gpt-4o", confirmed=True)
    deploying.set_enabled("team", False)
    text = file.read_text()
    file.unlink()
    assert authoring.create_workforce(text).state == "ready" and not list_automations().automations


def test_every_fixed_route_is_a_reserved_id():
    from sbtui.serve.routes.workforces import router

    segments = {route.path.split("/")[2] for route in router.routes if route.path != "/workforces"}
    assert segments == {*RESERVED_IDS, "{workforce_id}"}
