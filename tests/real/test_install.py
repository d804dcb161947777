"""The package, installed away from the checkout in each way that users install it, does the main job."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.terminal import READY, Terminal

ROOT = Path(__file__).parents[2]
UV = str(Path(sys.executable).with_name("uv"))
PINNED = ("-c", ROOT / "constraints.txt")

pytestmark = pytest.mark.timeout(600)


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    """A wheel and a git address, both of the tracked files as they are now."""
    folder = tmp_path_factory.mktemp("packages")
    source = folder / "source"
    for name in run("git", "-C", ROOT, "ls-files", "-z").split("\0")[:-1]:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, source / name)
    git = ("git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.com")
    run(*git, "init", "-q")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "-qm", "Everything")
    run("git", "clone", "-q", "--bare", source, folder / "sbtui.git")
    run(UV, "build", "--wheel", "-o", folder / "dist", source)
    shutil.rmtree(source)
    return {"wheel": next(folder.glob("dist/*.whl")), "git": f"git+file://{folder}/sbtui.git"}


@pytest.fixture(scope="module", params=["3.11", "3.13"])
def python(request):
    return run(f"python{request.param}", "-c", "import sys; print(sys.executable)").strip()


@pytest.fixture(scope="module")
def venv(python, tmp_path_factory):
    """Shared, so that pip installs the dependencies once for each Python."""
    folder = tmp_path_factory.mktemp("venv")
    run(python, "-m", "venv", folder)
    yield folder
    shutil.rmtree(folder)


def check_main_job(sb):
    answer = json.loads(run(sb, "ask", "When does Alpha ship?", "--json"))
    assert "vault/01_projects/project-alpha.md" in [cited["path"] for cited in answer["local_citations"]]

    offered = json.loads(run(sb, "workforce", "capabilities", "--json"))
    assert all(skill.parent.name in str(offered["skills"]) for skill in ROOT.glob("ops/skills/*/SKILL.md"))
    listed = run(sb, "workforce", "list")
    assert all(spec.stem in listed for spec in ROOT.glob("ops/workforces/*.yaml"))
    run(sb, "workforce", "run", "context_gardeners", "--no-detach")
    assert json.loads(run(sb, "workforce", "proposals", "list", "--json"))["items"]

    # The screen does not start without its style sheets.
    with Terminal(program=sb) as terminal:
        terminal.wait_for(READY)
        terminal.type("When does Alpha ship?\r")
        terminal.wait_for("project-alpha.md")


@pytest.mark.parametrize("package", ["wheel", "git"])
def test_pip(venv, packages, package):
    pip = (venv / "bin/python", "-m", "pip", "-q", "--disable-pip-version-check")
    run(*pip, "uninstall", "-y", "sbtui")
    run(*pip, "install", "--no-compile", *PINNED, packages[package])
    check_main_job(venv / "bin/sb")


@pytest.mark.parametrize("package", ["wheel", "git"])
def test_uv_tool(python, packages, package, tmp_path):
    places = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    run(UV, "tool", "install", "-p", python, *PINNED, packages[package], env=os.environ | places)
    check_main_job(tmp_path / "bin/sb")
