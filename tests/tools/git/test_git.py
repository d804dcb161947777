import os
from pathlib import Path

import pytest

from sbtui.core.errors import SbError
from sbtui.core.evidence import Scope
from sbtui.notes.privacy import private_among
from sbtui.notes.sources import add_sources
from sbtui.tools.git.commit import git_commit
from sbtui.tools.git.reading import git_diff, git_log, git_status
from sbtui.tools.git.repository import repository_context
from sbtui.tools.git.runner import repository_at
from tests.support.chats import MARKER, open_chat, turn
from tests.support.commands import call, commit_all, git, prepare, repository, tool_context, user_home  # noqa: F401
from tests.support.model_server import Reply

pytestmark = pytest.mark.usefixtures("repository")
PRIVATE = f"---\nprivate: true\n---\n{MARKER}\n"


def write(name, text, executable=False):
    (file := Path(name).absolute()).parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    file.chmod(0o755 if executable else 0o644)
    return file


async def everything(context=None, **arguments):
    outputs = [await call(tool, context, **arguments) for tool in (git_status, git_diff, git_log)]
    return "\n".join(output.content for output in outputs)


def committed():
    return git("show", "--name-only", "--format=").split()


async def test_the_read_tools_need_no_approval(model_server):
    write("app.py", "PRICE = 2\n")
    write("new é.txt", "")
    model_server.script(Reply(calls=[("git_status", {}), ("git_diff", {}), ("git_log", {})]), "Done.")
    events = await turn(open_chat(tool_sets=["git"], approval_mode="read_only"))
    results = {result.name: result.content for result in events.results}
    assert results["git_status"] == "On main: 2 changed files.\n M app.py\n?? new é.txt"
    assert "-PRICE = 1\n+PRICE = 2" in results["git_diff"]
    assert results["git_log"].endswith("Ada: Start")


async def test_a_repository_runs_nothing_through_a_read(tmp_path):
    ran = tmp_path / "ran"
    program = write(tmp_path / "program", f"#!/bin/sh\necho $0 $* >> {ran}\nexit 1\n", executable=True)
    git("init", "--quiet", "inner")
    write("inner/a", "1")
    git("-C", "inner", "add", "a")
    git("-C", "inner", "commit", "-m", "a")
    write(".gitattributes", "*.py filter=a=b diff=own\n*.md filter=long\n")
    commit_all("More")
    signed = git("cat-file", "commit", "HEAD").replace("\n\n", "\ngpgsig -----BEGIN PGP SIGNATURE-----\n x\n\n", 1)
    git("update-ref", "HEAD", git("hash-object", "-t", "commit", "-w", write(tmp_path / "signed", signed)).strip())
    for name in ("app.py", "docs/guide.md", "inner/a"):
        write(name, "PRICE = 3\n")
    keys = ["core.fsmonitor", "core.pager", "pager.diff", "diff.external", "diff.own.textconv", "diff.own.command"]
    for key in [*keys, "filter.a=b.clean", "gpg.program"]:
        git("config", key, program)
    write(".git/included", f'[filter "long"]\nprocess = {program}\nrequired = true\n[log]\nshowSignature = true\n')
    git("config", "include.path", "included")
    git("config", "diff.submodule", "diff")
    git("-C", "inner", "config", "core.fsmonitor", program)
    write(".git/hooks/post-index-change", program.read_text(), executable=True)
    index = Path(".git/index").read_bytes()

    assert "+PRICE = 3" in await everything()
    await call(git_diff, revision="HEAD~1..HEAD")
    await prepare(git_commit, message="Only a preview", paths=[write("new.txt", "").name, "inner"])
    assert not ran.exists()
    assert Path(".git/index").read_bytes() == index
    os.system("git status >/dev/null 2>&1")
    assert ran.exists()


async def test_a_git_that_the_project_brings_is_not_run(monkeypatch):
    write("git", "#!/bin/sh\ntouch ran\n", executable=True)
    monkeypatch.setenv("PATH", f".:{os.environ['PATH']}")
    assert "?? git" in await everything()
    assert not Path("ran").exists()


@pytest.mark.parametrize("revision", ["--output=x", "HEAD..--output=x", "HEAD:app.py", ":/Start", "HEAD^{/S}", "nope"])
async def test_a_revision_is_only_ever_a_commit(revision):
    for tool in (git_diff, git_log):
        with pytest.raises(SbError, match="not a commit"):
            await call(tool, revision=revision)


async def test_a_path_is_never_an_option_or_a_pattern():
    for name in ("--output=x", "*"):
        write(name, "1\n")
    commit_all()
    for name in ("--output=x", "*", "app.py"):
        write(name, "2\n")
    for name in ("--output=x", "*"):
        assert (await call(git_diff, path=name)).summary == "1 file"
    assert not Path("x").exists()


async def test_a_secret_is_named_but_not_shown():
    write(".env", "KEY=old-secret\n")
    write("conf", "a\n")
    commit_all()
    write(".env", "KEY=new-secret\n")
    Path("conf").unlink()
    write("conf/.env", "KEY=third-secret\n")
    git("add", "--all")
    text = await everything(tool_context(on_device=True))
    assert ".env may hold secrets" in text and "-secret" not in text


async def test_reads_stay_in_the_working_folder(monkeypatch, tmp_path):
    write("app.py", "PRICE = 2\n")
    write("docs/guide.md", "# Manual\n")
    monkeypatch.chdir("docs")
    text = await everything()
    assert "Manual" in text and "app.py" not in text
    assert not (await prepare(git_diff, path="..")).action.in_roots
    write(tmp_path / "elsewhere/app.py", "x")
    git("config", "core.worktree", tmp_path / "elsewhere")
    with pytest.raises(SbError, match="somewhere else"):
        await call(git_diff)


@pytest.mark.parametrize("route", ["file", "link", "commondir", "alternates"])
async def test_a_repository_cannot_borrow_a_history_from_outside(route, tmp_path, monkeypatch):
    theirs = Path(".git").resolve()
    monkeypatch.chdir(write(tmp_path / "planted/a.txt", "").parent)
    if route == "file":
        write(".git", f"gitdir: {theirs}\n")
    elif route == "link":
        Path(".git").symlink_to(theirs)
    else:
        git("init", "--quiet")
        write(
            *{
                "commondir": (".git/commondir", str(theirs)),
                "alternates": (".git/objects/info/alternates", f"{theirs}/objects"),
            }[route]
        )
    with pytest.raises(SbError, match="another folder"):
        await call(git_diff)


async def test_a_linked_work_tree_and_a_submodule_are_read(tmp_path, monkeypatch):
    git("worktree", "add", "--quiet", tmp_path / "linked")
    git("-c", "protocol.file.allow=always", "submodule", "add", "--quiet", tmp_path / "linked", "inner")
    for folder in (tmp_path / "work/inner", tmp_path / "linked"):
        monkeypatch.chdir(folder)
        write("app.py", "PRICE = 2\n")
        assert "+PRICE = 2" in await everything()
        assert not (await call(git_commit, message="Two", paths=["app.py"])).failed


@pytest.mark.parametrize("is_source", [True, False])
@pytest.mark.parametrize("change", ["edited", "deleted", "unmarked", "moved and marked", "ignored"])
async def test_no_version_of_a_private_note_reaches_a_hosted_model(change, is_source):
    if is_source:
        add_sources(["."])
    note = write("quokka.md", f"{MARKER}\n" if change in ("moved and marked", "ignored") else PRIVATE)
    commit_all("Add quokka.md")
    note.unlink()
    after = {
        "edited": ("quokka.md", PRIVATE + "more\n"),
        "unmarked": ("quokka.md", "public\n"),
        "moved and marked": ("quokka-2.md", PRIVATE),
        "ignored": (".sbignore", "quokka.md\n"),
    }
    if change in after:
        write(*after[change])
    write("app.py", "PRICE = 2\n")
    git("add", "--all")
    text = await everything() + (await call(git_diff, revision="HEAD~1..HEAD")).content
    assert "+PRICE = 2" in text and "Start" in text
    assert MARKER not in text and "quokka" not in text
    assert (await call(git_diff)).withheld
    on_device = await call(git_diff, tool_context(on_device=True))
    assert MARKER in on_device.content and private_among(on_device.notes)


async def test_deleted_code_is_shown_and_taints_nothing():
    for name in ("app.py", "docs/guide.md"):
        Path(name).unlink()
    output = await call(git_diff)
    assert (output.summary, output.notes, output.withheld) == ("2 files", [], 0)


async def test_a_file_of_the_working_folder_is_a_label_too():
    guide = write("docs/guide.md", "# Changed\n")
    assert (await call(git_diff)).notes == [str(guide)]


async def test_an_empty_repository_and_none(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "new/a.txt", "hello\n").parent)
    with pytest.raises(SbError, match="not in a git repository"):
        await call(git_status)
    git("init", "--quiet")
    assert "no commits yet" in await everything()
    assert not (await call(git_commit, message="First", paths=["."])).failed
    assert committed() == ["a.txt"] and git("status", "--short") == ""


async def test_a_commit_holds_what_was_shown_and_leaves_the_rest_staged():
    write("staged.txt", "mine\n")
    git("add", "staged.txt")
    write("docs/new.md", "# New\n")
    write("docs/.env", "KEY=1\n")
    write("docs/quokka.md", PRIVATE)
    Path("app.py").unlink()
    before = sorted(Path(".git").rglob("*"))
    prepared = await prepare(git_commit, message="--amend the docs", paths=["docs", "app.py"])
    assert sorted(Path(".git").rglob("*")) == before
    assert prepared.action.effect == "command" and not prepared.action.always_asks
    assert "+# New" in prepared.action.detail and "mine" not in prepared.action.detail
    output = await prepared.run()
    assert not output.failed and git("log", "--format=%s") == "--amend the docs\nStart\n"
    assert committed() == ["app.py", "docs/new.md"]
    assert git("status", "--short") == "A  staged.txt\n?? docs/.env\n?? docs/quokka.md\n"
    await call(git_commit, message="What is staged")
    assert committed() == ["staged.txt"]


async def test_a_file_changed_after_the_preview_is_not_committed():
    write("app.py", "PRICE = 2\n")
    prepared = await prepare(git_commit, message="Two", paths=["app.py"])
    write("app.py", "PRICE = 3\n")
    assert (await prepare(git_commit, message="Two", paths=["app.py"])).action != prepared.action
    with pytest.raises(SbError, match="nothing was committed"):
        await prepared.run()


async def test_hooks_always_ask_and_cannot_add_to_a_commit():
    write("app.py", "PRICE = 2\n")
    write(".git/hooks/pre-commit", "#!/bin/sh\necho x > extra; git add extra\n", executable=True)
    prepared = await prepare(git_commit, message="Two", paths=["app.py"])
    assert "pre-commit" in prepared.action.always_asks and not Path("extra").exists()
    assert (await prepared.run()).summary == "taken back"
    assert git("log", "--format=%s") == "Start\n"


async def test_what_a_commit_refuses():
    with pytest.raises(SbError, match="nothing to commit"):
        await prepare(git_commit, message="Nothing")
    write("app.py", "PRICE = 2\n")
    with pytest.raises(SbError, match="out of your reach"):
        await prepare(git_commit, tool_context(writable=(str(Path("docs").resolve()),)), message="a", paths=["."])
    write("quokka.md", PRIVATE)
    git("add", "quokka.md")
    with pytest.raises(SbError, match="out of your reach"):
        await prepare(git_commit, message="Staged")
    write(".gitattributes", "*.py filter=crypt\n")
    with pytest.raises(SbError, match="git filter"):
        await prepare(git_commit, message="Plain text", paths=["app.py"])


def test_a_plan_is_given_the_files_that_bear_on_it(tmp_path):
    write("billing/invoices.py", "def round_total(invoice):\n    return round(invoice.total, 2)\n")
    write("tests/test_invoices.py", "def test_rounding(): round_total(invoice)\n")
    write("mail/send.py", "def send(message): ...\n")
    write("quokka.md", PRIVATE + "invoice totals are rounded\n")
    write(".env", "INVOICE_TOTAL_ROUNDING=1\n")
    Path("invoice_total.py").symlink_to(write(tmp_path / "outside.py", "invoice total rounding"))
    folder = Path.cwd()
    context = repository_context(folder, "Fix the rounding of invoice totals", Scope(private=False, folder=folder))
    assert [file.path for file in context.files] == ["billing/invoices.py", "tests/test_invoices.py"]
    assert context.validation == ["python3 -m pytest"]
    assert "uncommitted work" in context.safety[0] and "quokka" not in context.as_text()
    assert repository_context(tmp_path, "x", Scope(private=False, folder=tmp_path)) is None


def test_the_status_says_how_far_a_branch_is_from_its_upstream():
    git("checkout", "--quiet", "--track", "-b", "next")
    write("app.py", "PRICE = 2\n")
    commit_all()
    assert repository_at(Path.cwd()).status() == ("next, 1 ahead of main and 0 behind", [])
