"""What holds for every command."""

import os
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from sbtui import __version__
from sbtui.cli import main
from sbtui.core.errors import SbError
from tests.support.terminal import SB, Terminal

# These print a stream, speak a protocol or run until they are stopped.
NOT_REPORTS = {"sb mcp", "sb serve screen", "sb worker run"}


def leaves(command, path="sb"):
    if not isinstance(command, click.Group):
        yield path, command
        return
    for name in command.list_commands(None):
        yield from leaves(command.get_command(None, name), f"{path} {name}")


def test_every_command_that_reports_takes_json():
    without = {path for path, command in leaves(main.sb) if not any("--json" in one.opts for one in command.params)}
    assert without == NOT_REPORTS


def test_help_names_every_command_and_loads_none():
    code = "import sys; from sbtui.cli.main import sb; sb(['--help'], standalone_mode=False); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert all(f"\n  {name} " in printed for name in main.COMMANDS)
    assert [word for word in printed.split() if word.startswith("sbtui.cli.")] == ["sbtui.cli.main"]


def test_version():
    assert CliRunner().invoke(main.sb, ["--version"]).output == f"sb, version {__version__}\n"


def test_wrong_usage_exits_with_2_and_suggests_the_nearest(sb):
    assert "Did you mean search?" in sb("serch", "x", code=2).err


def test_a_closed_pipe_ends_it_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([SB, "config", "show"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("no_color", ["", "1"])
def test_no_color_takes_the_colour_out(no_color):
    with Terminal("providers", "list", variables={"NO_COLOR": no_color}) as terminal:
        assert terminal.exit_code() == 0
    colours = {cell.fg for row in terminal.screen.buffer.values() for cell in row.values()}
    assert "local" in terminal.text
    assert (colours == {"default"}) == bool(no_color)


def test_home_is_readable_by_its_owner_only(home):
    assert CliRunner().invoke(main.sb, ["config", "path"]).output == f"{home}/config.yaml\n"
    assert home.stat().st_mode & 0o777 == 0o700


def test_a_key_in_an_address_is_never_shown():
    run = CliRunner().invoke
    shown = run(
        main.sb, ["config", "set", "providers.mine.base_url", "http://me:SECRET@localhost/v1?key=SECRET"]
    ).output
    shown += run(main.sb, ["config", "set", "mcp_servers.db.args", '["postgres://me:SECRET@localhost/db"]']).output
    shown += run(main.sb, ["config", "show"]).output + run(main.sb, ["config", "get", "providers", "--json"]).output
    assert "localhost/v1" in shown and "localhost/db" in shown
    assert "SECRET" not in shown


@pytest.mark.parametrize("line", ["ask why", "sessions start why", "workforce run portfolio_scouts"])
def test_a_deleted_working_folder_is_named(line):
    Path.cwd().rmdir()
    error = CliRunner().invoke(main.sb, line.split()).exception
    assert isinstance(error, SbError) and "working folder has been deleted" in str(error)
