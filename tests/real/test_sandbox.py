"""Commands in real bubblewrap."""

import asyncio
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from sbtui.core.config_edit import save_setting
from sbtui.notes.sources import add_sources
from sbtui.providers.host import runtime_dir
from sbtui.tools.commands.shell import shell_exec
from sbtui.tools.sandbox import stand_ins, walls
from sbtui.tools.sandbox.system import sandbox_status
from tests.conftest import SB
from tests.support.chats import MARKER, assert_nothing_private_was_sent, open_chat, tool_call, turn
from tests.support.commands import (  # noqa: F401
    call,
    commit_all,
    git,
    repository,
    running_in,
    tool_context,
    until,
    user_home,
)
from tests.support.model_server import Reply

pytestmark = pytest.mark.usefixtures("user_home")
CACHE = Path.home() / ".cache"
PRIVATE = f"---\nprivate: true\n---\n{MARKER}\n"


@pytest.fixture
def tmp_path(request):
    """Not under /tmp, which the sandbox replaces: there, everything would seem hidden."""
    CACHE.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="sb-test-", dir=getattr(request, "param", CACHE)) as folder:
        yield Path(folder)


async def run(command, **options):
    output = await call(shell_exec, tool_context(**options), command=command)
    assert output.data["sandboxed"] and "bwrap:" not in output.content
    return output


def test_the_sandbox_works_here():
    assert sandbox_status().works, sandbox_status().problem


async def test_writes_are_kept_to_the_roots(notes, tmp_path):
    Path("out").symlink_to(tmp_path)
    output = await run(f"touch a {notes}/b.md $TMPDIR/c /tmp/d && echo written; touch ../e out/f ~/g")
    assert "written" in output.content and "outside_sandbox" in output.content
    assert Path("a").exists() and (notes / "b.md").exists()
    assert not any(path.exists() for path in (tmp_path / "e", tmp_path / "f", Path.home() / "g"))


async def test_what_grants_permission_or_privacy_is_read_only(repository, write_notes):  # noqa: F811
    guarded = [".git/config", "docs/.sbignore", "AGENTS.md", ".mcp.json", ".agents/skills/a/SKILL.md"]
    write_notes(dict.fromkeys(guarded[1:], "# as it was\n"), "work")
    before = [Path(name).read_text() for name in guarded]
    output = await run(
        f"git status -s; for f in {' '.join(guarded)}; do echo x >> $f; rm -f $f; done; mv docs d; mv .git g"
    )
    assert "?? AGENTS.md" in output.content
    assert [Path(name).read_text() for name in guarded] == before


async def test_no_network_and_no_socket_is_in_reach(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path / "work")
    with socket.create_server(("127.0.0.1", 0)) as server, socket.socket(socket.AF_UNIX) as local:
        local.bind(path := str(tmp_path / "s"))
        local.listen()
        dial = f"{Path(sys.executable).resolve()} -S -c 'import socket as s; print(s.socket(%s).connect_ex(%s) == 0)'"
        command = f"{dial % ('', f'({chr(34)}127.0.0.1{chr(34)}, {server.getsockname()[1]})')}; "
        command += dial % ("s.AF_UNIX", f'"{path}"')
        assert (await run(command)).content.split()[:2] == ["False", "False"]
        outside = await call(shell_exec, command=command, outside_sandbox=True)
        assert outside.content.split()[:2] == ["True", "True"]


async def test_secrets_and_sbs_own_files_are_hidden(home, write_notes, monkeypatch, tmp_path):
    monkeypatch.setenv("OPENAI_API_KEY", MARKER)
    write_notes({".env": MARKER, "deploy/site.pem": MARKER, "plain.txt": "in sight"}, "work")
    write_notes(dict.fromkeys([".ssh/id_rsa", ".config/gh/hosts.yml", ".codex/auth.json", ".zshrc"], MARKER), "user")
    write_notes({"state/sb.log": MARKER, "config.yaml": f"# {MARKER}\n"}, "home")
    command = f"cat .env plain.txt; grep -ras ZEBRA {tmp_path}; cat /proc/*/environ; ls {home} {runtime_dir()}"
    output = await run(f"{command}; touch {home}/vault/new.md {home}/new", on_device=True, room=60_000)
    assert "in sight" in output.content and MARKER not in output.content and "state" not in output.content.split()
    assert (home / "vault/new.md").exists() and not (home / "new").exists()


async def test_a_project_still_works_with_its_secrets_hidden(repository, write_notes):  # noqa: F811
    write_notes({".npmrc": MARKER, ".env/pyvenv.cfg": "home = /usr/bin\n"}, "work")
    output = await run("cat .npmrc .env/pyvenv.cfg && git status --short && git log --oneline")
    assert not output.failed and "home = /usr/bin" in output.content and MARKER not in output.content


async def test_an_approved_grep_shows_a_hosted_model_no_private_note(repository, write_notes, model_server):  # noqa: F811
    write_notes({"docs/quokka.md": PRIVATE, "hr/quokka.csv": MARKER, ".sbignore": "hr/\n# quokka\n"}, "work")
    commit_all("Add quokka")
    vault = write_notes({"a.md": "ZEBRA crossing", "quokka pay.md": PRIVATE, ".obsidian/workspace.json": "quokka"})
    add_sources([vault])
    commands = [
        f"grep -r ZEBRA . {vault}",
        f"find . {vault}; ls -R . {vault}; cat docs/* hr/* .sbignore {vault}/* {vault}/.obsidian/*",
        "git log -p; git --git-dir=.git show",
        "mv hr open; mv docs d; cp -r hr copy; ln docs/quo* link; cat open/* d/* copy/* link",
    ]
    model_server.script(Reply(calls=[("shell_exec", {"command": command}) for command in commands]), "Done.")
    events = await turn(open_chat(tool_sets=["code"]), approve=True)
    assert events.end.status == "done" and "ZEBRA crossing" in events.results[0].content
    assert_nothing_private_was_sent(model_server)
    assert Path("hr/quokka.csv").read_text() == MARKER and Path("docs/quokka.md").read_text() == PRIVATE


@pytest.mark.parametrize("tmp_path", [CACHE, "/tmp"], indirect=True, ids=["elsewhere", "under /tmp"])
async def test_the_history_is_hidden_from_a_linked_work_tree_too(repository, tmp_path, monkeypatch):  # noqa: F811
    Path("quokka.md").write_text(PRIVATE)
    commit_all()
    git("worktree", "add", "--quiet", tmp_path / "linked")
    monkeypatch.chdir(tmp_path / "linked")
    command = f"git --git-dir={repository}/.git log -p"
    assert MARKER not in (await run(command)).content
    assert MARKER in (await run(command, on_device=True)).content


@pytest.mark.parametrize("removal", ["rm", "git rm", "commit"])
@pytest.mark.parametrize("name", ["quokka.md", "hr/quokka.md"])
async def test_the_history_stays_hidden_once_a_private_note_is_deleted(repository, write_notes, removal, name):  # noqa: F811
    save_setting("privacy.private", "hr/")
    write_notes({"old.md": "public", "kept.md": "public"}, "work")
    add_sources([repository])
    commit_all("Add two")
    git("rm", "--quiet", "old.md")
    commit_all("Remove a public one")
    assert "Add two" in (await run("git log -p")).content

    write_notes({name: MARKER if "/" in name else PRIVATE}, "work")
    commit_all()
    if removal == "rm":
        Path(name).unlink()
    else:
        git("rm", "--quiet", name)
    if removal == "commit":
        commit_all()
    assert MARKER not in (await run("git log -p")).content
    assert MARKER in (await run("git log -p", on_device=True)).content


async def test_on_the_device_private_notes_are_read_and_labelled(notes):
    output = await run(f"cat {notes}/people/*", on_device=True)
    assert MARKER in output.content and str(notes / "people/quokka-pay.md") in output.notes


async def test_on_the_device_a_command_in_another_project_leaves_the_session_public(notes, model_server, monkeypatch):
    Path("a.py").write_text("one")
    monkeypatch.setenv("THERE", str(notes))
    model_server.script(
        tool_call("shell_exec", command="cat a.py; grep -r . $THERE; ls -R $THERE"),
        tool_call("edit_file", path="a.py", old="one", new="two"),
        "Done.",
    )
    chat = open_chat(provider="ollama", model="scripted", permission_mode="bypass", tool_sets=["code"])
    printed = (await turn(chat, "thanks")).results[0].content
    assert "beta.md" in printed and MARKER not in printed and "quokka" not in printed
    assert Path("a.py").read_text() == "two"


@pytest.mark.parametrize("where", ["source", "repository"])
async def test_on_the_device_private_notes_are_in_sight_where_it_runs(repository, write_notes, monkeypatch, where):  # noqa: F811
    top = write_notes({"quokka.md": PRIVATE, "inner/a.md": "a"}, "work/diary" if where == "repository" else "diary")
    add_sources([top])
    (repository / "code").mkdir()
    monkeypatch.chdir(repository / "code" if where == "repository" else top / "inner")
    assert MARKER in (await run("grep -r . ..", on_device=True)).content


async def test_past_the_limit_whole_folders_are_hidden(write_notes, monkeypatch):
    monkeypatch.setattr(walls, "MOST_HIDDEN", 3)
    files = {f"diary/{number}.md": PRIVATE for number in range(5)} | {"diary/a.md": "public", "b.md": "in sight"}
    add_sources([vault := write_notes(files)])
    output = await run(f"cat {vault}/b.md {vault}/diary/*")
    assert "in sight" in output.content and MARKER not in output.content


@pytest.mark.parametrize("approval_mode", ["safe", "full"])
async def test_a_sub_agent_writes_only_in_its_scope(write_notes, tmp_path, approval_mode):
    work = write_notes({"mine/a": "", "theirs/a": ""}, "work")
    scope = (str(work / "mine"), str(tmp_path / "user"))
    await run("touch mine/b theirs/b b ~/b", writable=scope, approval_mode=approval_mode)
    assert list(tmp_path.rglob("b")) == [work / "mine/b"]


async def test_started_in_the_home_folder_nothing_there_is_writable(user_home, monkeypatch):  # noqa: F811
    monkeypatch.chdir(user_home)
    assert (await run("touch a")).failed


async def test_under_bypass_only_what_destroys_or_leaves_asks(model_server):
    commands = [{"command": "touch a"}, {"command": "ls && rm a"}, {"command": "ls", "outside_sandbox": True}]
    model_server.script(Reply(calls=[("shell_exec", given) for given in commands]), "Done.")
    events = await turn(open_chat(tool_sets=["code"], permission_mode="bypass"), approve=False)
    assert [result.status for result in events.results] == ["ok", "denied", "denied"]
    assert Path("a").exists()


@pytest.mark.parametrize("ending", ["cancel", "kill"])
async def test_a_stopped_command_leaves_no_process_and_loses_no_file(sb, model_server, write_notes, ending):
    write_notes({"p.md": PRIVATE, "in/moved": "the only copy"}, "work")
    command = "env -i setsid sleep 60 & mv in/moved .; touch in/ready; sleep 60"
    if ending == "cancel":
        task = asyncio.create_task(run(command))
        await until(Path("in/ready").exists)
        task.cancel()
        await asyncio.wait([task])
    else:
        model_server.script(tool_call("shell_exec", command=command), "Done.")
        options = "--provider openai --model gpt-4o --tool-set code --permission-mode bypass --print go"
        with subprocess.Popen([SB, "chat", *options.split()], stdin=subprocess.DEVNULL) as process:
            await until(Path("in/ready").exists, 60)
            process.kill()
    await until(lambda: not running_in(Path.cwd()), 5)
    if ending == "kill":
        sb("sources", "list")
    assert Path("moved").read_text() == "the only copy"


async def test_a_private_name_is_in_no_listing_however_it_is_printed(write_notes):
    files = {"a.md": "top", ".sbignore": "quokka-days/\n", "quokka-days/1.md": MARKER, "open/b.md": "b"}
    files |= {"mixed/quokka pay.md": PRIVATE, "mixed/c.md": "in sight", "mixed/big": "x" * 300_000, "mixed/in/d": ""}
    add_sources([vault := write_notes(files | {"mixed/.env": MARKER})])
    (vault / "quokka-days/empty").mkdir()
    Path("link.md").symlink_to(vault / "mixed/quokka pay.md")
    listings = f"ls -laR . {vault}; cat /proc/self/mountinfo /proc/1/cmdline {vault}/mixed/{{c.md,.env}}"
    output = await run(f"({listings}; wc -c {vault}/mixed/big) | tr a-z A-Z", room=200_000)
    assert "IN SIGHT" in output.content and "300000 /" in output.content
    assert "QUOKKA" not in output.content and MARKER not in output.content


def texts_in(folder):
    return {str(file.relative_to(folder)): file.read_text() for file in folder.rglob("*") if file.is_file()}


async def test_a_command_changes_a_folder_that_holds_a_private_note(write_notes):
    files = {"p.md": PRIVATE, "AGENTS.md": "mine", "big": "x" * 300_000, "open/b.md": "b", "open/up.md": "up"}
    add_sources([vault := write_notes(files | {name: name for name in ("a.md", "gone.md", "old.md", "sed.md")})])
    edits = "echo 1 >> open/b.md; echo 2 >> a.md; rm gone.md; mv old.md open/; mv open/up.md .; sed -i s/s/S/ sed.md"
    more = "mkdir -p new/in; echo 3 > new/in/c; echo 4 > big; echo 5 > p.md; echo 6 > AGENTS.md; echo 7 > CLAUDE.md"
    output = await run(f"cd {vault}; {edits}; {more}")
    assert texts_in(vault) == {
        "p.md": PRIVATE,
        "p.md.from-command": "5\n",
        "AGENTS.md": "mine",
        "CLAUDE.md.proposed": "7\n",
        "a.md": "a.md2\n",
        "sed.md": "Sed.md",
        "up.md": "up",
        "big": "4\n",
        "new/in/c": "3\n",
        "open/b.md": "b1\n",
        "open/old.md": "old.md",
    }
    assert "p.md.from-command" in output.notices[0] and "p.md" not in output.content


async def test_each_command_sees_such_a_folder_as_it_now_is(write_notes):
    add_sources([vault := write_notes({"p.md": PRIVATE, "a.md": "one ", "b.md": "two ", "c.md": "three "})])
    assert (await run(f"cat {vault}/*")).content.startswith("one two three")
    write_notes({"a.md": "ONE ", "b.md": PRIVATE, "d.md": "four"})
    assert (await run(f"cat {vault}/*")).content.startswith("ONE three four")


async def test_what_the_user_edits_during_a_command_is_kept(write_notes):
    add_sources([vault := write_notes({"p.md": PRIVATE, "a.md": "a", "b.md": "b"})])
    wait = "touch ready; until [ -e go ]; do sleep 0.02; done"
    running = asyncio.create_task(run(f"echo theirs > {vault}/a.md; rm {vault}/b.md; {wait}"))
    await until(Path("ready").exists)
    write_notes({"a.md": "mine", "b.md": "mine"})
    assert stand_ins.recover_changes() == [], "a command that is still running is left alone"
    Path("go").touch()
    await running
    assert texts_in(vault) == {"p.md": PRIVATE, "a.md": "mine", "b.md": "mine", "a.md.from-command": "theirs\n"}


async def test_changes_that_cannot_be_carried_over_are_kept_and_delete_nothing(write_notes, monkeypatch, home):
    def full_disk(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr(stand_ins.shutil, "move", full_disk)
    write_notes({"p.md": PRIVATE, "a.md": "a"}, "work")
    output = await run("mv a.md b.md")
    assert Path("a.md").exists() and texts_in(home / "state/rescued") == {"work/b.md": "a"}
    assert "state/rescued/work" in output.notices[0]


async def test_a_sub_agent_cannot_write_beside_a_private_note_outside_its_scope(write_notes):
    work = write_notes({"p.md": PRIVATE, "a": "", "mine/p.md": PRIVATE, "mine/a": ""}, "work")
    await run("touch b mine/b", writable=(str(work / "mine"),))
    assert list(work.rglob("b")) == [work / "mine/b"]


async def test_a_folder_too_large_to_copy_is_hidden_whole(write_notes, monkeypatch):
    monkeypatch.setattr(stand_ins, "MOST_HIDDEN", 1)
    add_sources([vault := write_notes({"x/quokka.md": PRIVATE, "x/1/a": "", "x/2/a": "", "b.md": ""})])
    assert (await run(f"cd {vault}; find | sort")).content.split()[:-3] == [".", "./b.md", "./x"]


async def test_what_a_command_makes_cannot_steer_later_turns(write_notes):
    write_notes({"rules.md": "old", "kept/AGENTS.md": "mine", "AGENTS.md.proposed": "earlier"}, "work")
    Path("CLAUDE.md").symlink_to("rules.md")
    output = await run("rm CLAUDE.md; mkdir -p a .claude/skills; echo x | tee AGENTS.md CLAUDE.md a/.mcp.json")
    assert {str(path) for path in Path().rglob("*")} == {
        *("rules.md", "kept", "kept/AGENTS.md", "AGENTS.md.proposed", "AGENTS.md.proposed-2", "CLAUDE.md.proposed"),
        *("a", "a/.mcp.json.proposed", ".claude.proposed", ".claude.proposed/skills"),
    }
    assert len(output.notices) == 4 and "AGENTS.md.proposed-2" in output.content
