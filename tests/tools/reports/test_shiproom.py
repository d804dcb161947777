from pathlib import Path

import pytest

from sbtui.tools.reports.tool import report
from sbtui.views.workforce_runs import outcome
from tests.support.chats import MARKER
from tests.support.commands import call, commit_all, git, tool_context
from tests.support.reports import proposed
from tests.support.workforces import run, titles

RELEASED = {
    "pyproject.toml": '[project]\nversion = "1.0"\n[tool.pytest.ini_options]\n',
    "CHANGELOG.md": "# 1.0\n",
    "README.md": "# Shop\n\nCall `old_total()`, or run shop/legacy.py.\n",
    "docs/tax.md": "# Tax\n\nThe rates are in `shop/tax.py`.\n",
    "shop/cart.py": "def old_total():\n    return 0  # FIXME: known at the release\n",
    "shop/tax.py": "RATE = 1\n",
    "shop/legacy.py": "print()\n",
    "tests/test_cart.py": "from shop import cart\n",
}


@pytest.fixture
def released(notes, user_home, write_notes):
    write_notes(RELEASED, "work")
    git("init", "-q")
    commit_all()
    git("tag", "v1.0")


async def test_developer_shiproom(released, write_notes):
    cart = "def total():\n    return 0  # FIXME: known at the release\n    breakpoint()\n"
    write_notes({"shop/cart.py": cart, "shop/tax.py": "RATE = 2\n", ".env": "KEY=hunter2\n"}, "work")
    Path("shop/legacy.py").unlink()
    commit_all("Raise the tax")
    write_notes({"scratch.txt": "later"}, "work")
    found = await proposed("developer_shiproom")
    assert [title.removeprefix("work: ") for title in found.titles] == [
        ".env may hold secrets, in git",
        "1 unfinished line came in since v1.0",
        "README.md still mentions old_total and shop/legacy.py, which the code no longer has",
        "1 file has changes that are not committed",
        "no test names shop/tax.py, changed since v1.0",
        "CHANGELOG.md says nothing of the last change to the code",
        "the version is still 1.0, which is already released",
        "a test plan for the 2 source files changed since v1.0",
        "docs/tax.md describes shop/tax.py, which has changed once since",
    ]
    assert found.lines("unfinished_code") == ["    breakpoint()"] and found.lines("version") == ['version = "1.0"']
    assert found.lines("doc_behind_code") == ["The rates are in `shop/tax.py`."]
    [(kind, commit)] = found.records("changelog")
    assert kind == "commit" and git("log", "-1", "--format=%s", commit).strip() == "Raise the tax"
    assert found.one("test_plan").detail == (
        "1. Run `python3 -m pytest`.\n2. For shop/cart.py, watch tests/test_cart.py.\n3. Try shop/tax.py by hand."
    )
    assert "hunter2" not in str(found)


async def test_a_commit_that_touches_a_private_note_is_withheld_or_labelled(released, write_notes):
    folder = write_notes({"shop/tax.py": "RATE = 2\n", "docs/quokka.md": "#private\n\nSee shop/legacy.py\n"}, "work")
    Path("shop/legacy.py").unlink()
    commit_all(f"Pay {MARKER}")
    write_notes({"docs/quokka.md": "#private\n\nSee shop/legacy.py again\n"}, "work")
    for name in ("release_readiness", "docs_lag", "test_plan"):
        hosted, own = [await call(report, tool_context(on_device), name=name) for on_device in (False, True)]
        assert MARKER not in str(hosted) and "quokka" not in str(hosted) and hosted.withheld
        telling = [finding for finding in own.data["findings"] if MARKER in str(finding)]
        assert telling and all(str(folder / "docs/quokka.md") in finding["notes"] for finding in telling)


async def test_outside_a_repository_it_says_so_and_closes_nothing(notes):
    result = await call(report, name="release_readiness")
    assert "not in a git repository" in result.content and result.data["complete"] is False


async def test_it_runs_from_a_subfolder_and_follows_several_repositories(released, write_notes, monkeypatch):
    first = Path.cwd()
    Path("scratch.txt").write_text("later")
    monkeypatch.chdir("shop")
    assert (await proposed("developer_shiproom")).titles == ["work: 1 file has changes that are not committed"]
    monkeypatch.chdir(write_notes({"README.md": "# Other\n"}, "other"))
    outside = await run("developer_shiproom")
    assert all("not in a git repository" in outcome(role) for role in outside.roles)
    git("init", "-q")
    commit_all()
    await run("developer_shiproom")
    assert titles() == ["work: 1 file has changes that are not committed"]
    (first / "scratch.txt").unlink()
    await run("developer_shiproom", folder=first)
    assert not titles()
