"""Calls a tool with no engine around it, and makes repositories to call it on."""

import asyncio
import subprocess
import time
from pathlib import Path

import psutil
import pytest

from sbtui.core.config import load_settings
from sbtui.core.evidence import Filters, Scope
from sbtui.store.sessions import Session, save_session
from sbtui.tools.base import ToolContext


def tool_context(on_device=False, shown=None, room=20_000, writable=None, session=None, **settings):
    save_session(session := session or Session())
    folder = Path.cwd().resolve()
    return ToolContext(
        session=session,
        turn=1,
        settings=load_settings().model_copy(update=settings),
        scope=Scope(private=on_device, folder=folder),
        folder=folder,
        filters=Filters(),
        room=room,
        show=([] if shown is None else shown).append,
        record=None,
        writable=writable,
    )


async def prepare(tool, context=None, **arguments):
    return await asyncio.to_thread(tool.prepare, tool.arguments(**arguments), context or tool_context())


async def call(tool, context=None, **arguments):
    return await (await prepare(tool, context, **arguments)).run()


def git(*arguments):
    return subprocess.run(["git", *map(str, arguments)], capture_output=True, text=True, check=True).stdout


def commit_all(message="Start"):
    git("add", "--all")
    git("commit", "--quiet", "--message", message)


@pytest.fixture
def user_home(tmp_path, monkeypatch):
    (folder := tmp_path / "user").mkdir()
    (folder / ".gitconfig").write_text("[user]\nname = Ada\nemail = ada@example.com\n[init]\ndefaultBranch = main\n")
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    return folder


@pytest.fixture
def repository(user_home, write_notes):
    """The working folder, as a repository with one commit."""
    folder = write_notes({"app.py": "PRICE = 1\n", "docs/guide.md": "# Guide\n"}, "work")
    git("init", "--quiet")
    commit_all()
    return folder


def running_in(folder):
    """The live processes whose working folder is `folder`, bar this one."""
    found = psutil.process_iter(["cwd", "status", "name"])
    here = [process for process in found if process.info["cwd"] == str(folder) and process != psutil.Process()]
    return [process.info["name"] for process in here if process.info["status"] != psutil.STATUS_ZOMBIE]


async def until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        await asyncio.sleep(0.02)
