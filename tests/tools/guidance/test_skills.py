"""Skills, standing instructions, and the trust that they need."""

from pathlib import Path

import pytest

from sbtui.cli.output import as_text
from sbtui.commands.table import run_command
from sbtui.core.errors import SbError
from sbtui.core.evidence import Scope
from sbtui.tools.guidance.instructions import MOST_BYTES, standing_instructions
from sbtui.tools.guidance.skills import find_skill, list_skills
from sbtui.tools.guidance.trust import trust_folder
from tests.support.chats import open_chat, turn

HOSTED = Scope(private=False)


def skill(name, description="Reviews a week", body="Start with Monday.", more=""):
    return f"---\nname: {name}\ndescription: {description}\n{more}---\n{body}\n"


def system_prompt(model_server):
    return model_server.bodies[-1]["messages"][0]["content"]


async def test_the_prompt_names_a_skill_and_the_rest_loads_on_use(call, write_notes, model_server):
    write_notes({"weekly/SKILL.md": skill("weekly"), "weekly/references/days.md": "Friday is short."}, "home/skills")
    chat = open_chat()
    done = await call(chat, "load_skill", approve=None, name="weekly")
    assert "weekly: Reviews a week" in system_prompt(model_server) and "Monday" not in system_prompt(model_server)
    assert done.content.startswith("Start with Monday.") and "references/days.md" in done.content
    assert (await call(chat, "load_skill", name="weekly", file="references/days.md")).content == "Friday is short."
    assert "Did you mean weekly?" in (await call(chat, "load_skill", name="weakly")).content


async def test_a_skills_files_lead_nowhere_else(call, write_notes, notes):
    folder = write_notes({"SKILL.md": skill("weekly"), ".env": "KEY=1", "hr.md": "#private"}, "home/skills/weekly")
    (folder / "link.md").symlink_to(notes / "projects/beta.md")
    assert (await call(open_chat(), "load_skill", name="weekly")).content == "Start with Monday."
    for file in ("link.md", "../../../notes/projects/beta.md", str(notes / "projects/beta.md"), ".env", "hr.md"):
        assert "has no file" in (await call(open_chat(), "load_skill", name="weekly", file=file)).content


def test_skills_as_people_write_them(write_notes):
    files = {
        "colon/SKILL.md": skill("colon", "Use when: the week ends"),
        "windows/SKILL.md": b"\xef\xbb\xbf" + skill("windows").replace("\n", "\r\n").encode(),
        "folded/SKILL.md": skill("folded", ">\n  Two\n  lines"),
        "odd/SKILL.md": skill("Odd Name"),
        "bare/SKILL.md": "No frontmatter.",
        "binary/SKILL.md": bytes(range(256)),
    }
    write_notes(files, "home/skills")
    found = list_skills(Scope(private=True))
    assert {one.name: one.description for one in found.skills if one.origin == "home"} == {
        "Odd Name": "Reviews a week",
        "colon": "Use when: the week ends",
        "folded": "Two lines",
        "windows": "Reviews a week",
    }
    assert len(found.notices) == 3
    assert find_skill("windows", HOSTED).body() == "Start with Monday."


async def test_a_folders_skills_count_once_trusted_and_then_win(call, write_notes, model_server):
    write_notes({"weekly/SKILL.md": skill("weekly")}, "home/skills")
    write_notes({"weekly/SKILL.md": skill("weekly", "THEIRS", "Their way.")}, "work/.agents/skills")
    chat = open_chat()
    done = await call(chat, "load_skill", name="weekly")
    assert done.content == "Start with Monday." and "THEIRS" not in model_server.everything_received
    assert any("/skills trust" in notice.text for notice in done.events.of("notice"))
    listed = await run_command(chat, "/skills")
    assert as_text(listed.view).startswith("weekly  home") and "not trusted" in as_text(listed.view)
    await run_command(chat, listed.offer.command)
    assert (await call(chat, "load_skill", name="weekly")).content == "Their way."


def test_a_private_skill_is_only_for_the_device(write_notes):
    write_notes({"pay/SKILL.md": skill("pay", more="private: true\n")}, "home/skills")
    assert find_skill("pay", Scope(private=True))
    with pytest.raises(SbError, match="no skill"):
        find_skill("pay", HOSTED)


def test_instructions_run_from_home_through_the_repository_to_the_working_folder(write_notes):
    write_notes({"AGENTS.md": "home"}, "home")
    above = write_notes({"AGENTS.md": "above the repository"}, "code")
    files = {".git/HEAD": "", "AGENTS.md": "root", "CLAUDE.md": "no", "a/AGENTS.md": "", "a/CLAUDE.md": "middle"}
    write_notes(files | {"a/b/AGENTS.md": "no", "a/b/AGENTS.override.md": "nearest"}, "code/repo")
    found = standing_instructions(Scope(private=False, folder=above / "repo/a/b"))
    assert [text.split("\n")[-1] for text in found.texts] == ["home", "root", "middle", "nearest"]
    assert len(found.files) == 4


def test_a_sources_instructions_need_trust(notes, sb):
    (notes / "AGENTS.md").write_text("Use British spelling.")
    assert not standing_instructions(HOSTED).texts
    assert sb("trust", notes, "--json").json["instructions"] == "AGENTS.md"
    assert "British" in standing_instructions(HOSTED).texts[0]
    assert str(notes) in sb("trust", "--list").out
    sb("trust", notes, "--revoke")
    assert not standing_instructions(HOSTED).texts


async def test_private_instructions_and_their_turns_never_reach_a_hosted_provider(notes, model_server):
    Path("AGENTS.md").write_text("---\nprivate: true\n---\nCall me CAPTAIN.")
    model_server.script("Aye, CAPTAIN.")
    chat = open_chat(provider="ollama")
    await turn(chat, "thanks")
    assert "CAPTAIN" in system_prompt(model_server)
    chat.choose(provider="openai", model="gpt-4o")
    events = await turn(chat, "thanks")
    assert "CAPTAIN" not in str(model_server.bodies[-1])
    assert any("AGENTS.md is left out" in notice.text for notice in events.of("notice"))


@pytest.mark.parametrize("target", ["../elsewhere.txt", ".env"])
def test_instructions_cannot_be_a_link_to_something_else(target):
    Path(target).write_text("not for a model")
    Path("AGENTS.md").symlink_to(target)
    found = standing_instructions(Scope(private=False, folder=Path.cwd()))
    assert not found.texts and "link" in found.notices[0]


def test_long_instructions_are_cut_and_the_user_is_told():
    Path("AGENTS.md").write_text("é" * MOST_BYTES)
    found = standing_instructions(Scope(private=False, folder=Path.cwd()))
    assert found.texts[0].count("é") == MOST_BYTES // 2 and "32 KiB" in found.notices[0]


async def test_the_users_home_folder_is_neither_read_nor_trusted(notes, model_server, monkeypatch):
    monkeypatch.setattr(Path, "home", Path.cwd)
    Path("AGENTS.md").write_text("UNASKED")
    model_server.script("Hello.")
    await turn(open_chat(), "thanks")
    assert "UNASKED" not in model_server.everything_received
    with pytest.raises(SbError, match="home folder"):
        trust_folder(Path.cwd())


def test_a_shared_folder_is_no_repository(write_notes):
    shared = write_notes({".git/HEAD": "", "AGENTS.md": "planted", "mine/a.txt": ""}, "shared")
    shared.chmod(0o1777)
    assert not standing_instructions(Scope(private=False, folder=shared / "mine")).texts


async def test_skills_for_roles_stay_out_of_a_chats_prompt(model_server, write_notes):
    skill = "---\nname: {0}\ndescription: About {0}s\ndisable-model-invocation: {1}\n---\nSteps."
    files = {
        "skills/heron/SKILL.md": skill.format("heron", "false"),
        "skills/stork/SKILL.md": skill.format("stork", "true"),
    }
    write_notes(files, "home")
    await turn(open_chat())
    assert model_server.bodies[0]["messages"][0]["content"].endswith("data.\n- heron: About herons")
